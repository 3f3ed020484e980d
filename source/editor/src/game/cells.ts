// Moves between the cells of a grid, and copies and pastes them as a spreadsheet does.

import { act, cursor, selectedSpans } from "./selection";
import { addressOf, type Cell, gridAt, textAt } from "./tree";

/** Return the cell that is some rows and columns away. With `wraps`, a row's end leads on. */
export function neighbour(from: Cell, down: number, across: number, wraps = false): Cell | null {
  const { cells, parts } = gridAt(from.grid) ?? { cells: [], parts: 1 };
  let [row, column] = [from.row + down, from.column + across];
  // A split column has one key above several cells.
  if (column && from.row === 0 && row === 1) column = (column - 1) * parts + 1;
  if (column && from.row === 1 && row === 0) column = Math.ceil(column / parts);
  if (wraps && column >= (cells[row]?.length ?? 0)) [row, column] = [row + 1, 0];
  if (wraps && column < 0) [row, column] = [row - 1, (cells[row - 1]?.length ?? 0) - 1];
  return cells[row]?.[column] === undefined ? null : { grid: from.grid, row, column };
}

export const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function selectedCells(): string[][] {
  const { rows, columns } = selectedSpans();
  const cells = gridAt(cursor.value?.cell.grid ?? "")?.cells ?? [];
  return cells.slice(rows[0], rows[1] + 1).map((row) => row.slice(columns[0], columns[1] + 1));
}

export function copiedCells(): string {
  const quoted = (text: string) =>
    /["\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  const rows = selectedCells().map((row) => row.map((at) => quoted(textAt(at) ?? "")).join("\t"));
  return rows.join("\n");
}

export function pasteCells(text: string): void {
  const cell = cursor.value?.cell;
  if (!cell || !addressOf(cell)) return;
  const { rows, columns } = selectedSpans();
  act({ do: "Paste", at: cell.grid, row: rows[0], column: columns[0], text });
}

export function clearCells(): void {
  pasteCells(
    `${selectedCells()
      .map((row) => "\t".repeat(row.length - 1))
      .join("\n")}\n`,
  );
}
