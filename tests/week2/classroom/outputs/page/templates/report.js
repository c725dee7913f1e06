"use strict";

// The page is whole without this script, which shows one view at a time, sorts and filters.
// All that is shown follows from the address: #PLACE?STATE. The place is an element's id, and that
// of a student is student-NAME, then /PROBLEM and /LINE. The state holds the filters, the column
// to sort by, and the list that the student was opened from.
document.documentElement.classList.add("js");

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Escape: "back" };
const collator = new Intl.Collator(undefined, { numeric: true });
const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

const firstOrder = new Map(); // Each table's rows, as the page has them
let sharedLines = null;
let open = null; // The student who is shown, and the links of their list

document.addEventListener("DOMContentLoaded", () => {
  for (const board of all(".board")) {
    firstOrder.set(board, all("tbody tr", board));
  }
  byId("filters").addEventListener("input", ({ target }) => change(target.name, target.value));
  addEventListener("click", followClick);
  addEventListener("keydown", followKey);
  addEventListener("popstate", show);
  show();
});

// The address

function readAddress() {
  const [place, query] = location.hash.slice(1).split("?");
  return { place, state: new URLSearchParams(query) };
}

function toAddress(place, state) {
  const query = new URLSearchParams([...state].filter(([, value]) => value)).toString();
  return query ? `#${place}?${query}` : `#${place}`;
}

// Filtering and sorting add no step for Back to undo
function change(name, value) {
  const { state } = readAddress();
  state.set(name, value);
  history.replaceState(null, "", toAddress("class", state));
  showTable(state);
}

function followClick(event) {
  const heading = event.target.closest(".board thead th");
  const link = event.target.closest("a[href^='#']");
  if (heading) {
    const isAscending = heading.getAttribute("aria-sort") === "ascending";
    change("sort", `${isAscending ? "-" : ""}${heading.cellIndex}`);
  } else if (link && isPlain(event)) {
    event.preventDefault();
    history.pushState(null, "", addressFor(link));
    show();
  }
}

function addressFor(link) {
  const { state } = readAddress();
  const place = link.hash.slice(1).split("?")[0];
  if ("filters" in link.dataset) {
    return toAddress("class", new URLSearchParams(link.dataset.filters));
  }
  if (!studentAt(place)) {
    state.delete("from");
  } else if (link.closest("#overview")) {
    state.set("from", link.closest("[data-list]")?.id ?? "");
  }
  return toAddress(place, state);
}

function followKey(event) {
  if (open && isPlain(event) && event.key in KEYS) {
    event.preventDefault();
    byId(KEYS[event.key]).click();
  }
}

function isPlain(event) {
  return !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
}

function show() {
  const { place, state } = readAddress();
  const left = open;
  const student = studentAt(place);
  showTable(state);
  left?.student.classList.remove("open");
  document.body.classList.toggle("one-student", student !== null);
  open = student && { student, links: linksAround(student, state) };
  if (student) {
    showStudent(place, state);
  } else {
    const row = left?.links.find((link) => studentOf(link) === left.student);
    reveal(row ?? byId(place), row ? "center" : "start");
  }
}

function reveal(element, block) {
  const fold = element?.closest("details");
  if (fold) {
    fold.open = true;
  }
  element?.scrollIntoView({ block });
  element?.focus({ preventScroll: true });
}

// The table

function showTable(state) {
  for (const control of all("#filters [name]")) {
    const value = state.get(control.name) ?? "";
    if (control.value !== value) {
      control.value = value;
    }
    if (control.selectedIndex < 0) {
      control.selectedIndex = 0; // After a regrade, a cause may be gone
    }
  }
  const problem = byId("by-problem")?.value ?? "";
  for (const board of firstOrder.keys()) {
    board.classList.toggle("open", board.dataset.problem === problem);
  }
  const board = document.querySelector(".board.open");
  sort(board, state.get("sort") ?? "");
  filter(firstOrder.get(board));
}

function wordsOf(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().split(/[^\p{L}\p{N}]+/u);
}

function filter(rows) {
  const words = wordsOf(byId("by-name").value);
  const choices = all("#by-status, #by-band, #by-cause").filter((choice) => choice.value);
  for (const row of rows) {
    const names = wordsOf(row.dataset.name).join(" ");
    const hasChoice = ({ name, value }) => row.dataset[name].split("|").includes(value);
    row.hidden = !(words.every((word) => names.includes(word)) && choices.every(hasChoice));
  }
  const shown = rows.filter((row) => !row.hidden);
  byId("count").textContent = `${shown.length} of ${rows.length} shown`;
}

// The order is a column's index, with a minus for descending
function sort(board, order) {
  if ((board.dataset.order ?? "") === order) {
    return;
  }
  board.dataset.order = order;
  board.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  const rows = [...firstOrder.get(board)];
  const heading = all("thead th", board)[order.replace("-", "")];
  if (heading) {
    const direction = order.startsWith("-") ? -1 : 1;
    heading.setAttribute("aria-sort", direction === 1 ? "ascending" : "descending");
    const isText = heading.cellIndex === 0 || !heading.nextElementSibling;
    const text = (row) => row.cells[heading.cellIndex].textContent.trim();
    const points = (row) => (isNaN(text(row)) ? -1 : Number(text(row)));
    const compare = (one, other) =>
      isText ? collator.compare(text(one), text(other)) : points(one) - points(other);
    rows.sort((one, other) => direction * compare(one, other));
  }
  board.querySelector("tbody").replaceChildren(...rows);
}

// One student

function studentAt(place) {
  const element = byId(place.split("/")[0]);
  return element?.matches(".student") ? element : null;
}

function studentOf(link) {
  return studentAt(link.hash.slice(1));
}

// Return a link to each student of the list that student was opened from, or else of the table
function linksAround(student, state) {
  const list = byId(state.get("from"));
  const lists = [
    list ? all(":is(dt, .names) a", list) : [],
    all(".board.open tbody tr:not([hidden]) a"),
    all(".board.open tbody a"),
  ];
  return lists.find((links) => links.some((link) => studentOf(link) === student));
}

function showStudent(place, state) {
  const { student } = open;
  unpack(student);
  student.classList.add("open");
  const work = byId(place)?.closest("article") ?? byId(student.dataset.first);
  for (const article of all("article", student)) {
    article.classList.toggle("open", article === work);
  }
  for (const link of all(".switch a", student)) {
    link.ariaCurrent = link.hash === `#${work.id}` ? "page" : null;
  }
  pointPager(place, state);

  if (byId(place)?.matches("li")) {
    byId(place).scrollIntoView({ block: "center" });
    return;
  }
  for (const code of all(".code", work)) {
    const line = code.querySelector("mark") ?? all("li", code)[code.dataset.start - 1];
    code.scrollTop = line ? line.offsetTop - code.clientHeight / 3 : 0;
  }
  student.querySelector("h2").focus();
  scrollTo(0, 0);
}

// Turn the markup that waits as text into elements. Students' text in it is escaped.
function unpack(student) {
  const packed = student.querySelector("noscript");
  if (packed) {
    packed.outerHTML = packed.textContent;
  }
  for (const view of all("[data-lines]", student)) {
    sharedLines ??= byId("lines").textContent.split("\n");
    const runs = view.dataset.lines.split(" ").map((run) => run.split("+").map(Number));
    const lines = runs.flatMap(([start, length]) => sharedLines.slice(start, start + length));
    view.outerHTML = lines.join("\n");
  }
}

// A problem that the teacher switched to stays, unless the list leads to one of its own
function pointPager(place, state) {
  const { student, links } = open;
  const index = links.findIndex((link) => studentOf(link) === student);
  const problem = place.split("/")[1];
  for (const [id, link] of [["previous", links[index - 1]], ["next", links[index + 1]]]) {
    byId(id).removeAttribute("href");
    if (link) {
      const other = link.hash.slice(1);
      const isKept = problem && !other.includes("/");
      byId(id).href = toAddress(isKept ? `${other}/${problem}` : other, state);
    }
  }
  const list = links[index].closest("[data-list]");
  byId("back").href = toAddress(list?.id ?? "class", state);
  byId("list").textContent = `Back to: ${list?.dataset.list ?? "The class"}`;
  byId("position").textContent = `${index + 1} of ${links.length}`;
}
