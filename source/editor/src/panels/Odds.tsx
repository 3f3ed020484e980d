// The chance of each result of a table. It follows the cell that is being typed.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { cursor } from "../game/selection";
import { get } from "../server/requests";
import { game, source } from "../server/state";

interface Column {
  key: string;
  chances: [string, number][];
}

export function Odds({ table }: { table: string }): JSX.Element | null {
  const [columns, setColumns] = useState<Column[]>([]);
  const [modifier, setModifier] = useState(0);
  const [chosen, setChosen] = useState(0);
  const cell = cursor.value?.cell;
  useEffect(() => {
    const request = new AbortController();
    get<Column[]>("odds", { table, modifier }, request.signal).then(setColumns, () => null);
    return () => request.abort();
  }, [table, modifier, game.value?.checked, source.value?.version]);
  useEffect(() => {
    if (cell?.column) setChosen(cell.column - 1);
  }, [cell?.column]);
  const column = columns[chosen] ?? columns[0];
  if (!column) return null;
  return (
    <section class="odds" aria-label="Odds">
      <div class="row">
        <h3>Odds</h3>
        {columns.length > 1 && (
          <select
            aria-label="Odds for"
            value={columns.indexOf(column)}
            onChange={(event) => setChosen(Number(event.currentTarget.value))}
          >
            {columns.map(({ key }, n) => (
              <option key={key} value={n}>
                {key}
              </option>
            ))}
          </select>
        )}
        <label class="inline">
          Modifier
          <input
            type="number"
            min={-99}
            max={99}
            defaultValue="0"
            onInput={(event) => setModifier(Math.trunc(event.currentTarget.valueAsNumber) || 0)}
          />
        </label>
      </div>
      <ul>
        {column.chances.map(([result, chance]) => (
          <li key={result}>
            <span>{result || "(empty)"}</span>
            <meter value={chance} aria-label={result || "Empty"} />
            <b>{+(chance * 100).toFixed(1)}%</b>
          </li>
        ))}
      </ul>
    </section>
  );
}
