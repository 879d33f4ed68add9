"use strict";

const table = document.querySelector("table");
const body = table.tBodies[0];
const rows = [...body.rows];
const headings = [...table.tHead.rows[0].cells];
const alphabet = new Intl.Collator(undefined, { numeric: true });

function compare(a, b) {
  return "order" in a.dataset
    ? a.dataset.order - b.dataset.order
    : alphabet.compare(a.textContent, b.textContent);
}

function sortBy(heading) {
  const ascending = heading.getAttribute("aria-sort") !== "ascending";
  const column = heading.cellIndex;
  const sign = ascending ? 1 : -1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  // Always from the original order, so that ties stay alphabetical.
  body.replaceChildren(...[...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
}

for (const heading of headings) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading));
  heading.append(button);
}

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const search = document.querySelector("input");
search.closest("label").hidden = false;
search.addEventListener("input", () => {
  const wanted = plain(search.value.trim());
  for (const row of rows) row.hidden = !plain(row.textContent).includes(wanted);
  const shown = rows.filter((row) => !row.hidden).length;
  document.querySelector("[role=status]").textContent = wanted && `Showing ${shown} of ${rows.length}.`;
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#student-']");
  if (link) {
    event.preventDefault();
    document.getElementById(link.hash.slice(1)).showModal();
  }
});
