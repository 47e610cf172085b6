// Sorts the class report's table by any column, and finds a name in it.
(() => {
  "use strict";
  const table = document.querySelector("#students");
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  const { compare } = new Intl.Collator(undefined, { numeric: true });

  function sortBy(column) {
    const heading = headings[column];
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";

    const numeric = column > 0 && column < headings.length - 1;
    const keyed = rows.map((row) => {
      const text = row.cells[column].textContent;
      // A held or empty cell sorts below every number.
      return { row, text, number: Number.isNaN(parseFloat(text)) ? -1 : parseFloat(text) };
    });
    keyed.sort((a, b) => sign * (numeric ? a.number - b.number : compare(a.text, b.text)));
    table.tBodies[0].replaceChildren();
    table.tBodies[0].append(...keyed.map(({ row }) => row));
  }

  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortBy(column));
    heading.append(button);
  });

  const search = document.querySelector("input[type=search]");
  search.hidden = false;
  search.addEventListener("input", () => {
    const wanted = search.value.trim().toLowerCase();
    for (const row of rows) row.hidden = !row.cells[0].textContent.toLowerCase().includes(wanted);
  });
})();
