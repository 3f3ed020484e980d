// @ts-check
// Which modifiers apply, and what they make of a result. It knows nothing of the page.
// `analysis/odds/values.py` and `reading.py` do the same for `aidcard odds`.

/**
 * @typedef {[code: string, count: number][]} Counts
 * @typedef {{ text: string, folded: string, number: number | null, sides: Counts[] }} Value
 * @typedef {{ code: string, folded: string, ranges: (number | null)[][] }} Name
 * @typedef {[id: string, names: Name[]]} Test
 * @typedef {Map<string, Value | null>} Known Null is the result of a step that did not happen.
 * @typedef {Record<string, number | null | undefined>} Picks The row, the column and the part.
 * @typedef {{
 *   amount: string, words: unknown[], add?: number, times?: number, of?: string, by?: string,
 *   round?: "down" | "up" | "nearest", takes?: "count" | "number" | "pick", amounts?: number[],
 *   most?: number | null, every?: number, counts?: string, automatic?: boolean, if?: Test[],
 *   places?: Record<string, number[]>, cells?: number[]
 * }} Choice
 * @typedef {{ title?: unknown[], to: string, way: number, sets: Choice[][] }} Group
 * @typedef {Choice & { to: string, way: number }} Applied Its `add` is the whole amount.
 */

const ROUNDINGS = { down: Math.floor, up: Math.ceil, nearest: Math.round };

/** Removes the error of binary fractions. @param {number} number */
export function exact(number) {
  return Number(number.toPrecision(12));
}

/** @param {number} number */
export function figure(number) {
  return String(Math.round(exact(number * 100)) / 100).replace("-", "−");
}

/** @param {Value | null | undefined} value @param {Name[]} names */
export function matches(value, names) {
  if (!value) return false;
  const { number, sides } = value;
  return names.some(
    ({ code, folded, ranges }) =>
      folded === value.folded ||
      sides.flat().some(([own]) => own === code) ||
      (number !== null &&
        ranges.some(([low, high]) => (low ?? number) <= number && number <= (high ?? number))),
  );
}

/**
 * How often a modifier applies by itself, or null if the player must say.
 * @param {Choice} choice @param {Picks} picks @param {Known} known
 */
export function timesApplied(choice, picks, known) {
  const [places, tests] = [Object.entries(choice.places ?? {}), choice.if ?? []];
  if (places.some(([axis, own]) => !own.includes(picks[axis] ?? -1))) return 0;
  if (tests.some(([id, names]) => known.has(id) && !matches(known.get(id), names))) return 0;
  if (tests.some(([id]) => !known.has(id))) return null;
  if (choice.by && known.has(choice.by)) return Math.floor(known.get(choice.by)?.number ?? 0);
  return choice.automatic && !choice.takes && (choice.add ?? choice.times) !== undefined ? 1 : null;
}

/** @param {Choice} choice @param {number} count */
export function amountOf({ add, takes, every = 1, most }, count) {
  if (add === undefined) return undefined;
  if (takes === "number" || takes === "pick") return add * count;
  return add * Math.min(Math.floor(Math.max(count, 0) / every), takes ? (most ?? Infinity) : 1);
}

/**
 * @param {Group[]} groups @param {Picks} picks @param {Known} known
 * @param {Map<Choice, number>} chosen What the player has ticked or typed.
 * @returns {Applied[]}
 */
export function applying(groups, picks, known, chosen) {
  return groups.flatMap(({ to, way, sets }) =>
    sets.flat().flatMap((choice) => {
      const count = timesApplied(choice, picks, known) ?? chosen.get(choice);
      return count ? [{ ...choice, add: amountOf(choice, count), to, way }] : [];
    }),
  );
}

/**
 * A result after its modifiers, in order. It is the same object if they do not touch it.
 * @param {Value} value @param {Applied[]} changes
 * @param {[string, string][]} [codes] What a translation prints for each code.
 * @returns {Value}
 */
export function modified(value, changes, codes) {
  /** @param {number} start @param {string} [code] */
  const changed = (start, code) =>
    changes
      .filter(({ of }) => of === code)
      .reduce((number, { times = 1, add = 0, round }) => {
        const sum = exact(number * times + add);
        return round ? ROUNDINGS[round](sum) : sum;
      }, start);
  /** @param {string} text */
  const named = (text) => ({
    text,
    folded: text.replace("−", "-").replace(/ /g, "").toLowerCase(),
  });

  if (value.number !== null && changes.some(({ of }) => !of)) {
    const number = changed(value.number);
    return { ...named(figure(number)), number, sides: value.sides };
  }
  /** @type {Counts[]} */
  const counted = value.sides.map((side) => side.map(([code, n]) => [code, changed(n, code)]));
  const sides = counted.map((side) => side.filter(([, n]) => n > 0));
  if (JSON.stringify(sides) === JSON.stringify(value.sides)) return value;
  const text = (labels = codes) => sides.map((side) => sideText(side, labels)).join("/");
  return { ...named(text([])), text: text(), number: null, sides };
}

/** @param {[string, string][] | undefined} codes @param {string} code */
export function labelOf(codes, code) {
  return new Map(codes).get(code) ?? code;
}

/** @param {Counts} counts @param {[string, string][]} [codes] */
function sideText(counts, codes) {
  /** @type {Counts} */
  const side = counts.map(([code, n]) => [labelOf(codes, code), n]);
  const gap = side.some(([code]) => [...code].length > 1) ? " " : "";
  return side.map(([code, n]) => (n === 1 ? "" : figure(n)) + code).join(gap) || "–";
}
