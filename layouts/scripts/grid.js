// A table's grid on the page: where its cells are, and lighting them.

import { centre, el } from "./dom.js";

// A grid of more columns than this scrolls on most screens, and gets more air.
const BROAD = 16;

export function widen(grid) {
  if (grid.querySelectorAll("col").length <= BROAD) return;
  grid.classList.add("broad");
  grid.caption?.append(el("span", {}, [...grid.caption.childNodes]));
}

/** By row and column, the cell that covers each place. The row keys are column 0. */
function places(section) {
  const found = [...section.rows].map(() => []);
  for (const [r, row] of [...section.rows].entries()) {
    let c = 0;
    for (const cell of row.querySelectorAll(":scope > :not(.label-cell)")) {
      while (found[r][c]) c += 1;
      for (const line of found.slice(r, r + cell.rowSpan)) {
        for (let n = 0; n < cell.colSpan; n += 1) line[c + n] = cell;
      }
    }
  }
  return found;
}

export class Grid {
  constructor(element, table) {
    this.element = element;
    this.parts = table.parts.length || 1;
    this.head = places(element.tHead);
    this.body = places(element.tBodies[0]).slice(0, table.cells.length);
  }

  /** What a tap on a cell picks. */
  picked(cell) {
    const line = [...this.body, ...this.head].find((each) => each.includes(cell));
    const [row, c] = [this.body.indexOf(line), line ? line.indexOf(cell) - 1 : -1];
    const column = { column: Math.floor(c / this.parts) };
    const part = cell?.colSpan === 1 && { part: c % this.parts };
    return { ...(row >= 0 && { row }), ...(c >= 0 && { ...column, ...part }) };
  }

  /** Lights a row, a column, or both and the cell where they meet. */
  light(row, column, part) {
    for (const each of this.element.querySelectorAll(".lane, .lit")) {
      each.classList.remove("lane", "lit");
    }
    const c = 1 + column * this.parts + part;
    const down = this.body[0].length > 2 || row === undefined ? [...this.head, ...this.body] : [];
    const lane = [...down.map((line) => line[c]), ...(this.body[row] ?? [])];
    for (const cell of lane) cell?.classList.add("lane");
    const cell = this.body[row]?.[c];
    cell?.classList.add("lit");
    const shown = cell ?? this.head.at(-1)[c];
    if (shown) centre(this.element.parentNode, shown);
  }
}
