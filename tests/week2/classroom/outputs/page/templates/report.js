"use strict";

// The page is whole without this script, which shows one view at a time, sorts and filters.
// All that is shown follows from the address: #PLACE?STATE. The place is an element's id, or
// "rows" for the table's first row. That of a student is student-NAME, then /PROBLEM and /LINE.
// The state holds the filters, the column to sort by, the list that the student was opened from,
// and the problem that the teacher switched to.
document.documentElement.classList.add("js");

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Escape: "back" };
const collator = new Intl.Collator(undefined, { numeric: true });
const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

const firstOrder = new Map(); // Each table's rows, as the page has them
let packedViews = []; // In a large class, the markup of each student's work
let open = null; // The student who is shown, and the links of their list

document.addEventListener("DOMContentLoaded", async () => {
  if (byId("packed").textContent) {
    packedViews = (await decompress(byId("packed").textContent)).split("<hr>");
  }
  for (const board of all(".board")) {
    firstOrder.set(board, all("tbody tr", board));
  }
  byId("filters").addEventListener("input", ({ target }) => change(target.name, target.value));
  addEventListener("click", followClick);
  addEventListener("keydown", followKey);
  addEventListener("popstate", show);
  addEventListener("scroll", placeHeadings);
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
  if (name === "problem") {
    state.set("sort", sameOrderIn(boardOf(value)));
  }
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
    return toAddress("rows", new URLSearchParams(link.dataset.filters));
  }
  if (place === "by-name") {
    return link.hash; // A search starts from everyone
  }
  if (!studentAt(place)) {
    state.delete("from");
    state.delete("switched");
  } else if (link.closest("#overview")) {
    state.set("from", link.closest("[data-list]")?.id ?? "");
  } else if (link.closest(".switch")) {
    state.set("switched", place.split("/")[1]);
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
  const name = left?.links.find((link) => studentOf(link) === left.student);
  if (student) {
    showStudent(place, state);
  } else if (name) {
    jump(name, "center");
  } else if (place === "rows") {
    jump(byId("class"), "start");
    jump(document.querySelector(".board.open tbody tr:not([hidden]) a"), "nearest");
  } else {
    jump(byId(place), "start");
  }
  placeHeadings();
}

// Unfold element, scroll to it, and give the focus to it or to its heading
function jump(element, block) {
  if (!element) {
    return;
  }
  const fold = element.closest("details");
  if (fold) {
    fold.open = true;
  }
  const target = element.querySelector(":scope > :is(h2, summary)") ?? element;
  if (target.tabIndex < 0) {
    target.tabIndex = -1; // This lets it take the focus, and adds no stop for Tab
  }
  element.scrollIntoView({ block });
  target.focus({ preventScroll: true });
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
  const board = boardOf(byId("by-problem")?.value ?? "");
  for (const other of firstOrder.keys()) {
    other.classList.toggle("open", other === board);
  }
  sort(board, state.get("sort") ?? "");
  filter(firstOrder.get(board));
}

function boardOf(problem) {
  return all(".board").find((board) => board.dataset.problem === problem);
}

// In a box that scrolls sideways, headings stick to the box. So tell them where the window starts.
function placeHeadings() {
  const box = document.querySelector(".board.open .scroller");
  const above = Math.max(0, -box.getBoundingClientRect().top);
  box.querySelector("thead").style.setProperty("--above-window", `${above}px`);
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

// Return the order that sorts board as the open table is sorted, or none if it lacks that column
function sameOrderIn(board) {
  const sorted = document.querySelector(".board.open [aria-sort][data-column]");
  const heading = sorted && board.querySelector(`[data-column="${sorted.dataset.column}"]`);
  return heading ? `${sorted.ariaSort === "descending" ? "-" : ""}${heading.cellIndex}` : "";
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
  const work = byId(place)?.closest("article") ?? firstWork();
  for (const article of all("article", student)) {
    article.classList.toggle("open", article === work);
  }
  for (const link of all(".switch a", student)) {
    link.ariaCurrent = link.hash === `#${work.id}` ? "page" : null;
  }
  pointPager(state);

  if (byId(place)?.matches("li")) {
    jump(byId(place), "center");
    return;
  }
  for (const code of all(".code", work)) {
    const line = code.querySelector("mark") ?? all("li", code)[code.dataset.start - 1];
    code.scrollTop = line ? line.offsetTop - code.clientHeight / 3 : 0;
  }
  jump(student, "start");
}

// A table that is filtered by a cause opens its students on that cause's problem
function firstWork() {
  const { student, links } = open;
  const problem = links[0].closest(".board") && byId("by-cause").selectedOptions[0].dataset.problem;
  return byId(problem ? `${student.id}/${problem}` : student.dataset.first);
}

// Turn the markup that waits as text into elements. Students' text in it is escaped.
function unpack(student) {
  const packed = student.querySelector("noscript");
  if (packed) {
    packed.outerHTML = packed.textContent;
  }
  for (const view of all("[data-view]", student)) {
    view.outerHTML = packedViews[view.dataset.view];
  }
}

function decompress(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).text();
}

// A problem that the teacher switched to stays, whichever one the list leads to
function pointPager(state) {
  const { student, links } = open;
  const index = links.findIndex((link) => studentOf(link) === student);
  const problem = state.get("switched");
  for (const [id, link] of [["previous", links[index - 1]], ["next", links[index + 1]]]) {
    byId(id).removeAttribute("href");
    if (link) {
      const place = problem ? `${studentOf(link).id}/${problem}` : link.hash.slice(1);
      byId(id).href = toAddress(place, state);
    }
  }
  const list = links[index].closest("[data-list]");
  byId("back").href = toAddress(list?.id ?? "class", state);
  byId("list").textContent = ` to: ${list?.dataset.list ?? "The class"}`;
  byId("position").textContent = `${index + 1} of ${links.length}`;
}
