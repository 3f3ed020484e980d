// @ts-check
// Following a procedure through its tables. It knows nothing of the page.
// `analysis/odds/procedures.py` does the same for `aidcard odds`.

import { answer, columnAt } from "./lookup.js";
import { applying, matches } from "./modifiers.js";

/**
 * @import { Choice, Group, Known, Name, Picks, Test, Value } from "./modifiers.js"
 * @typedef {{ from: string[], keys: [string, number][], cuts: unknown[], odds: boolean }} Pick
 * @typedef {{
 *   name: string, table: string, title: string, if: Test[], picks: Record<string, Pick>,
 *   ends: Name[], kept: boolean
 * }} Step
 * @typedef {{ step: Step, table: any, groups: Group[], chosen: Map<Choice, number> }} Stage
 * @typedef {{ stage: Stage, question: any, found: any }} Reading One table, looked up.
 */

const MOST_PATHS = 20000;

/** @param {Pick} pick @param {Known} known @returns {number | null} */
function placeOf({ from, keys, cuts, odds }, known) {
  const values = from.map((name) => known.get(name));
  const named = values.length === 1 && keys.find(([key]) => key === values[0]?.folded);
  if (named) return named[1];
  const numbers = values.flatMap((value) => value?.number ?? []);
  if (numbers.length < values.length || !cuts.length) return null;
  const [first, second] = numbers;
  if (second === undefined) return columnAt(cuts, first);
  return columnAt(cuts, odds ? (second ? first / second : Infinity) : first - second);
}

/** @param {Step} step @param {Known} known @returns {Picks} */
export function picksOf(step, known) {
  const own = Object.entries(step.picks).map(([axis, pick]) => [axis, placeOf(pick, known)]);
  const picks = { row: 0, column: 0, ...Object.fromEntries(own) };
  return { ...picks, part: picks.part ?? 0 };
}

/** Whether a step can still happen. A name that is not known yet may have any value.
 * @param {Step} step @param {Known} known */
export function mayHappen(step, known) {
  return step.if.every(([id, names]) => !known.has(id) || matches(known.get(id), names));
}

/**
 * @param {Stage} stage @param {Known} known @param {number} [thrown] The throw's step on the scale.
 * @returns {Reading}
 */
export function read(stage, known, thrown) {
  const picks = picksOf(stage.step, known);
  const from = stage.step.picks.column?.from ?? [];
  const numbers = from.flatMap((name) => known.get(name)?.number ?? []);
  const question = {
    ...picks,
    applied: applying(stage.groups, picks, known, stage.chosen),
    typed: numbers.length && numbers.length === from.length ? numbers : undefined,
    between: stage.step.picks.column?.odds ? " : " : " − ",
  };
  return { stage, question, found: answer(stage.table, question, thrown) };
}

/** @param {Reading} reading */
export function isLast({ stage, found }) {
  return found.cell === undefined || matches(found.value, stage.step.ends);
}

/** The readings whose results a player is left with. @param {Reading[]} readings */
export function finalOf(readings) {
  return readings.filter(({ stage }, n) => stage.step.kept || n === readings.length - 1);
}

/** @param {Reading[]} readings */
export function finalText(readings) {
  const texts = finalOf(readings).map(({ found }) => found.value.text);
  return texts.join("; ") || "–";
}

/**
 * The chance of each final result before any roll, or null if there are too many ways to it.
 * @param {Stage[]} stages @param {Known} inputs @returns {Map<string, number> | null}
 */
export function finalChances(stages, inputs) {
  /** @type {Map<string, number>} */
  const finals = new Map();
  /** @param {Reading[]} readings @param {number} chance */
  const finish = (readings, chance) => {
    const text = finalText(readings);
    finals.set(text, (finals.get(text) ?? 0) + chance);
  };
  let paths = [{ known: inputs, readings: /** @type {Reading[]} */ ([]), chance: 1 }];
  for (const stage of stages) {
    /** @type {typeof paths} */
    const longer = [];
    for (const { known, readings, chance } of paths) {
      if (!mayHappen(stage.step, known)) {
        longer.push({ known: new Map(known).set(stage.step.name, null), readings, chance });
        continue;
      }
      for (const { reading, share } of outcomes(stage, known)) {
        const path = { readings: [...readings, reading], chance: chance * share };
        if (isLast(reading)) finish(path.readings, path.chance);
        else
          longer.push({ ...path, known: new Map(known).set(stage.step.name, reading.found.value) });
      }
      if (longer.length > MOST_PATHS) return null;
    }
    paths = longer;
  }
  for (const { readings, chance } of paths) finish(readings, chance);
  return finals;
}

/** @param {Stage} stage @param {Known} known */
function outcomes(stage, known) {
  /** @type {Map<string, { reading: Reading, share: number }>} */
  const found = new Map();
  for (const [, thrown, chance] of stage.table.dice?.throws ?? [[0, undefined, 1]]) {
    const reading = read(stage, known, thrown);
    const key = `${isLast(reading)} ${reading.found.value.text}`;
    found.set(key, { reading, share: (found.get(key)?.share ?? 0) + chance });
  }
  return found.values();
}
