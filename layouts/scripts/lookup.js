// Reading a table from Python's lists. It knows nothing of the page, nor of dice or keys.
//
// A question has the `row`, `column` and `part` that were picked, any `target`, and `applied`:
// the modifiers in force, each with what it goes `to`, and an amount to `add` or `times`.

import { exact, modified } from "./modifiers.js";

/** The column that a typed value, or a ratio of two strengths, falls in. */
export function columnAt(cuts, value) {
  // 0.3 against 0.1 is three to one, whatever binary fractions say.
  const reached = ([from, strict]) => {
    const edge = from === null ? -Infinity : exact(from);
    return strict ? exact(value) > edge : exact(value) >= edge;
  };
  return cuts.findLast(reached)?.[2] ?? null;
}

export function amountsTo(question, to) {
  return question.applied.filter((each) => each.to === to && each.add);
}

function total(question, to) {
  return amountsTo(question, to).reduce((sum, each) => sum + each.add, 0);
}

/** A place on an axis, or else the result that stands for one past its end. */
function within(table, axis, place) {
  if (place === null) return { result: table.off };
  const last = axis.keys.length - 1;
  if (place >= 0 && place <= last) return { place };
  const end = axis.ends[place < 0 ? 0 : 1];
  if (end !== "nearest") return { result: end ?? table.off };
  return { place: place < 0 ? 0 : last, nearest: true };
}

function shifted(table, question, name, start) {
  const from = within(table, table[name], start);
  if (from.place === undefined) return from;
  const way = amountsTo(question, name).reduce((sum, each) => sum + each.add * each.way, 0);
  const to = within(table, table[name], from.place + way);
  return { ...to, from: from.place, nearest: from.nearest || to.nearest };
}

/** Where a question leads before the roll: to a `row`, a `column`, or both. */
export function aim(table, question) {
  const picked = ["row", "column"].filter((name) => name !== table.rolled);
  return Object.fromEntries(
    picked.map((name) => [name, shifted(table, question, name, question[name])]),
  );
}

export function hasRolls(table, place, part) {
  return !table.rolled || table.lanes[place * (table.parts.length || 1) + part] !== null;
}

/** The keys such as "Doubles" in the lane that was picked, each with its result. */
export function namedKeys(table, question, found) {
  const place = found[table.rolled === "row" ? "column" : "row"]?.place;
  const named = table.named?.[place * (table.parts.length || 1) + question.part] ?? [];
  return named.map(([key, result]) => [key, table.results[result]]);
}

/**
 * `step` is the throw's, as Python lists it; a table with no roll needs none. The answer has the
 * `result` as printed, and its `value` after the `changes` that modifiers make.
 */
export function answer(table, question, step) {
  const found = aim(table, question);
  const parts = table.parts.length || 1;
  const ends = () => [found.row, found.column].find((each) => each?.result !== undefined);
  if (table.rolled && !ends()) {
    const scale =
      table.scales[table.lanes[(found.row ?? found.column).place * parts + question.part]];
    found.step = step + total(question, "roll");
    const counted = found.step - (question.target ?? 0);
    const stretch = scale?.findLast(({ from }) => from === null || from <= counted) ?? {};
    found.nearest = stretch.nearest;
    found[table.rolled] =
      stretch.place === undefined
        ? { result: stretch.result ?? table.off }
        : shifted(table, question, table.rolled, stretch.place);
  }
  if (ends()) {
    const result = table.results[ends().result];
    return { ...found, result, value: result, changes: [] };
  }
  const [row, across] = [table.cells[found.row.place], found.column.place * parts + question.part];
  const [cell, result] = [found.row.place * row.length + across, table.results[row[across]]];
  const changes = question.applied.filter(
    ({ to, cells }) => to === "result" && (!cells || cells.includes(cell)),
  );
  return { ...found, cell, result, changes, value: modified(result, changes, table.codes) };
}

/** Each result's chance, in the order of the rolls. */
export function chances(table, question) {
  const found = new Map();
  for (const [, step, chance] of table.dice.throws) {
    const { text } = answer(table, question, step).value;
    found.set(text, (found.get(text) ?? 0) + chance);
  }
  return found;
}

export function randomThrow({ throws }) {
  let left = Math.random();
  for (const each of throws) {
    left -= each[2];
    if (left < 0) return each;
  }
  return throws.at(-1);
}
