// A grid's cells as plain inputs, for cells that are not on a page, such as those under a merge.

import type { JSX } from "preact";
import { gridAt, textAt } from "../game/tree";
import { save, useTyping } from "./values";

const EMPTY_GRID = [
  ["Name", "Value"],
  ["First", "1"],
];

export function GridField({ at }: { at: string }): JSX.Element {
  const grid = gridAt(at);
  if (!grid)
    return (
      <button type="button" onClick={() => save(at, EMPTY_GRID)}>
        Add cells
      </button>
    );
  return (
    <div class="cells">
      <table>
        <tbody>
          {grid.cells.map((row, r) => (
            <tr key={row[0]}>
              {row.map((cell, c) => (
                <td key={cell} colSpan={r || !c ? 1 : grid.parts}>
                  <CellField at={cell} label={`Row ${r}, column ${c}`} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function CellField({ at, label }: { at: string; label: string }): JSX.Element {
  const typing = useTyping(textAt(at) ?? "", (text, was) => save(at, text.trim(), was));
  return <textarea aria-label={label} rows={1} {...typing} />;
}
