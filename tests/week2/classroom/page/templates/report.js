"use strict";

// The page is whole without this script, which shows one view at a time, sorts and filters.
document.documentElement.classList.add("js");

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Escape: "back" };
const collator = new Intl.Collator(undefined, { numeric: true });
const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

let openStudent = null;
let lastFocus = null;

document.addEventListener("DOMContentLoaded", () => {
  for (const board of all(".board")) {
    byId("by-problem").add(new Option(board.dataset.label));
  }
  for (const button of all("thead button")) {
    button.addEventListener("click", () => sortBy(button.parentElement));
  }
  for (const button of all("[data-cause]")) {
    button.addEventListener("click", () => showCause(button.dataset.cause));
  }
  byId("class").addEventListener("input", filter);
  addEventListener("hashchange", route);
  addEventListener("keydown", followKey);
  filter();
  route();
});

// The table

function currentBoard() {
  return all(".board")[byId("by-problem").selectedIndex];
}

function rowsOf(board) {
  return all("tbody tr", board);
}

function withoutAccents(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function filter() {
  const name = withoutAccents(byId("by-name").value.trim());
  const status = byId("by-status").value;
  const cause = byId("by-cause").value;
  for (const kind of [".histogram", ".board"]) {
    for (const [index, element] of all(kind).entries()) {
      element.classList.toggle("open", index === byId("by-problem").selectedIndex);
    }
  }
  const rows = rowsOf(currentBoard());
  for (const row of rows) {
    const hasName = withoutAccents(row.firstChild.textContent).includes(name);
    const hasStatus = !status || row.lastChild.textContent.trim().split(", ").includes(status);
    const hasCause = !cause || row.dataset.causes.split(" ").includes(cause);
    row.hidden = !(hasName && hasStatus && hasCause);
  }
  const shown = rows.filter((row) => !row.hidden);
  byId("count").textContent = `${shown.length} of ${rows.length} shown`;
}

function showCause(cause) {
  // A set's first table is that of all problems, so a problem's number is its table's index
  const isSet = byId("by-problem").length > 1;
  byId("by-problem").selectedIndex = isSet ? parseInt(cause) : 0;
  byId("by-name").value = byId("by-status").value = "";
  byId("by-cause").value = cause;
  filter();
  byId("filters").scrollIntoView();
  byId("by-cause").focus();
}

function sortBy(heading) {
  const table = heading.closest("table");
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction === 1 ? "ascending" : "descending");

  const isText = heading.cellIndex === 0 || !heading.nextElementSibling;
  const text = (row) => row.cells[heading.cellIndex].textContent.trim();
  const points = (row) => (isNaN(text(row)) ? -1 : Number(text(row)));
  const compare = (one, other) =>
    isText ? collator.compare(text(one), text(other)) : points(one) - points(other);
  const rows = rowsOf(table).sort((one, other) => direction * compare(one, other));
  table.tBodies[0].replaceChildren();
  table.tBodies[0].append(...rows);
}

// One student

// An address is #student-NAME, then /PROBLEM and /LINE if it leads to one
function studentOf(link) {
  const element = byId(link.hash.slice(1).split("/")[0]);
  return element?.matches(".student") ? element : null;
}

function tableLinks() {
  return all("tbody a", currentBoard());
}

// Show the student that the address lies in, or else the overview
function route() {
  const previous = openStudent;
  openStudent = studentOf(location);
  if (!previous) {
    lastFocus = document.activeElement;
  }
  previous?.classList.remove("open");
  document.body.classList.toggle("one-student", openStudent !== null);
  if (openStudent) {
    showStudent();
  } else if (previous) {
    returnFrom(previous);
  }
}

// Lead back to the student's row, or else to the link that led away from the overview
function returnFrom(student) {
  byId(location.hash.slice(1))?.scrollIntoView();
  const row = tableLinks().find((link) => studentOf(link) === student);
  (location.hash === "#class" ? row : lastFocus)?.focus();
}

function showStudent() {
  unpack(openStudent);
  openStudent.classList.add("open");
  pointPager();
  const target = byId(location.hash.slice(1)) ?? openStudent;
  if (target.matches("li")) {
    target.scrollIntoView({ block: "center" });
    return;
  }
  for (const code of all(".code", openStudent)) {
    const line = code.querySelector("mark") ?? all("li", code)[code.dataset.start - 1];
    code.scrollTop = line ? line.offsetTop - code.clientHeight / 3 : 0;
  }
  openStudent.querySelector("h2").focus();
  target.scrollIntoView();
}

// Turn the markup that waits in noscript into elements. Students' text in it is escaped.
function unpack(student) {
  const packed = student.querySelector("noscript");
  if (packed) {
    packed.outerHTML = packed.textContent;
    all("[data-fold]", student).forEach(unfold);
  }
}

// Put our script's lines in place of the link that stands for them
function unfold(link) {
  const [first, last, origin] = link.dataset.fold.split(" ").map(Number);
  const lines = all("li", byId(link.hash.slice(1))).slice(origin - 1, origin + last - first);
  const list = document.createElement("ol");
  list.start = first;
  list.append(...lines.map((line) => line.cloneNode(true)));
  link.replaceWith(list);
}

// Previous and next follow the table as it is sorted and filtered
function pointPager() {
  const isOpen = (link) => studentOf(link) === openStudent;
  const shown = tableLinks().filter((link) => !link.closest("tr").hidden);
  const links = shown.some(isOpen) ? shown : tableLinks();
  const index = links.findIndex(isOpen);
  byId("position").textContent = `${index + 1} of ${links.length}`;
  point(byId("previous"), links[index - 1]);
  point(byId("next"), links[index + 1]);
}

function point(button, link) {
  if (link) {
    button.href = link.hash;
  } else {
    button.removeAttribute("href");
  }
}

function followKey(event) {
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
  if (openStudent && isPlain && event.key in KEYS) {
    event.preventDefault();
    byId(KEYS[event.key]).click();
    route(); // At once, as the next key may come before hashchange does
  }
}
