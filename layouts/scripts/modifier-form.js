// @ts-check
// A table's modifiers as ticks and boxes. It offers only those that the player must decide.

import { el, rich, select } from "./dom.js";
import { say } from "./game.js";
import { amountOf, figure, timesApplied } from "./modifiers.js";
import { numberBox, numberIn } from "./numbers.js";

/** @import { Choice, Group, Known, Picks } from "./modifiers.js" */

/** @param {{ groups: Group[], rolled: string | null }} table */
export function modifierForm(table) {
  const groups = withOthers(table);
  const sections = groups.map(sectionOf);
  const rows = sections.flatMap((section) => section.rows);
  return {
    groups,
    elements: sections.map((section) => section.element),
    /** @param {Picks} picks @param {Known} known */
    offer(picks, known) {
      for (const row of rows) row.show(timesApplied(row.choice, picks, known));
      for (const { element, rows: own } of sections) {
        element.hidden = own.every((row) => row.element.hidden);
      }
    },
    chosen: () => new Map(rows.map((row) => [row.choice, row.count()])),
  };
}

/**
 * Prose, and rules that are printed elsewhere, may move a roll or a column too.
 * @param {{ groups: Group[], rolled: string | null }} table @returns {Group[]}
 */
function withOthers({ groups, rolled }) {
  /** @param {string} to @param {string} words @returns {Group} */
  const other = (to, words) => ({
    to,
    way: 1,
    sets: [[{ amount: "±", add: 1, takes: "number", words: [say(words)] }]],
  });
  const shifts = groups.some((group) => group.to === "column" && group.way > 0);
  return [
    ...groups,
    ...(shifts ? [other("column", "web-other-shift")] : []),
    ...(rolled ? [other("roll", "web-other")] : []),
  ];
}

/** @param {Group} group */
function sectionOf({ title, sets }) {
  const rows = sets.map((set) => set.map(rowOf));
  for (const set of rows) {
    for (const row of set) {
      row.element.addEventListener("input", () => {
        for (const other of set) if (other !== row) other.clear();
      });
    }
  }
  const listed = rows.map((set) => {
    const own = set.map((row) => row.element);
    return set.length > 1 ? el("div", { class: "either" }, own) : own;
  });
  const legend = title && el("legend", {}, rich(title));
  return { element: el(title ? "fieldset" : "div", {}, legend, listed), rows: rows.flat() };
}

/** @param {Choice} choice */
function boxFor({ takes, amounts = [], add = 1 }) {
  if (!takes) return el("input", { type: "checkbox" });
  if (takes === "pick") {
    return select([["", "–"], ...amounts.map((n) => [n * add, n > 0 ? `+${n}` : figure(n)])]);
  }
  return numberBox(takes === "number", { placeholder: takes === "count" ? "0" : "?" });
}

/** @param {Choice} choice */
function rowOf(choice) {
  const { amount, words, add, times, takes, counts } = choice;
  const hasAmount = add !== undefined || times !== undefined;
  const [box, size, hint] = [boxFor(choice), el("b", {}, amount), el("small")];
  const done = el("i", { "aria-hidden": true }, "✓");
  const element = hasAmount
    ? el("label", { class: "tick" }, box, done, size, " ", el("span", {}, rich(words), " ", hint))
    : el("p", {}, amount && `${amount} `, rich(words));
  /** @param {number} n */
  const fits = (n) => Number.isInteger(n) && (takes !== "count" || n >= 0);
  return {
    choice,
    element,
    /** @param {number | null} automatic */
    show(automatic) {
      const total = automatic && amountOf(choice, automatic);
      // Whether the cell has a mark may depend on the roll, so only the working shows those.
      element.hidden = total === 0 || Boolean(automatic && choice.cells);
      box.hidden = box.disabled = automatic !== null;
      done.hidden = !automatic;
      size.textContent = total ? (total > 0 ? "+" : "") + figure(total) : amount;
      const asked = counts ? say("web-how-many", { things: counts }) : "";
      hint.textContent = automatic ? say("web-automatic") : asked;
    },
    /** @returns {number} */
    count() {
      if (box.disabled) return 0;
      return takes ? (numberIn(box, fits) ?? 0) : Number(box.checked);
    },
    clear() {
      if (takes) box.value = "";
      else box.checked = false;
    },
  };
}
