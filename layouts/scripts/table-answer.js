// A table's answer in words, with its arithmetic; and its chances as bars.

import { el, rich } from "./dom.js";
import { say } from "./game.js";
import { amountsTo, namedKeys } from "./lookup.js";
import { figure, labelOf } from "./modifiers.js";

/**
 * @import { Applied, Value } from "./modifiers.js"
 * @typedef {{ legend: [string, unknown[]][], codes?: [string, string][], notes: [unknown[], number[]][] }} Table
 * @typedef {{ applied: Applied[] }} Question
 * @typedef {Value & { words: unknown[], means: [string, unknown[]][] }} Result
 * @typedef {{ result: Result, value: Value, changes: Applied[], cell?: number }} Found
 */

const signed = (amount) => `${amount < 0 ? "−" : "+"} ${Math.abs(amount)}`;

export function answerView(table, question, found, thrown, follow) {
  return [
    resultView(table, question, found),
    workingView(table, question, found, thrown),
    found.result.leads.map(([id, title]) => {
      const own = { class: "button", href: `#${id}`, onclick: () => follow(id) };
      return el("a", own, `${say("goto")} ${title} →`);
    }),
  ];
}

/**
 * The result, what it means, and whatever the players must still do themselves.
 * @param {Table} table @param {Question} question @param {Found} found
 */
export function resultView(table, question, found) {
  const { result, value, changes } = found;
  const shown = value === result ? rich(result.words) : value.text;
  const left = [
    ...question.applied.filter(({ to, times }) => to !== "result" && times !== undefined),
    ...changes.filter(({ of }) => !of && result.number === null && result.folded !== "-"),
  ];
  return [
    el("p", { class: value.text.length > 24 ? "result long" : "result" }, shown),
    meanings(table, found).map(([code, words]) =>
      el("p", { class: "means" }, el("b", {}, code), " ", rich(words)),
    ),
    left.map(({ amount, add, words }) =>
      el("p", {}, `${say("web-also")} `, el("b", {}, add ? signed(add) : amount), " ", rich(words)),
    ),
    namedKeys(table, question, found).map(([key, { words }]) =>
      el("p", {}, `${say("web-also-check")} `, el("b", {}, key), " → ", rich(words)),
    ),
  ];
}

/** @param {Table} table @param {Found} found */
function meanings(table, { result, value }) {
  if (value.sides === result.sides) return result.means;
  const legend = new Map(table.legend);
  const counted = value.sides.flat().map(([code, n]) => {
    const label = labelOf(table.codes, code);
    if (n === 1) return [label, legend.get(code)];
    return [figure(n) + label, [`${figure(n)} × `, ...legend.get(code)]];
  });
  return counted.length ? counted : [["", [say("web-nil")]]];
}

/** @param {Table} table @param {Question} question @param {Found} found @param {number} [thrown] */
export function workingView(table, question, found, thrown) {
  const notes = table.notes.filter(([, cells]) => cells.includes(found.cell));
  const remarks = notes.map(([words]) => el("p", { class: "remark" }, rich(words)));
  return [sums(table, question, found, thrown), remarks];
}

function line(name, start, terms, end, nearest) {
  const sum = terms.length ? `${[start, ...terms].join(" ")} = ` : "";
  const last = el("b", {}, terms.length ? end : start);
  return el(
    "p",
    { class: "sum" },
    `${say("colon", { words: name })} ${sum}`,
    last,
    nearest && ` (${say("web-nearest")})`,
  );
}

export function sums(table, question, found, thrown) {
  const amounts = (to) => amountsTo(question, to).map((each) => signed(each.add));
  const axis = (name) => {
    const [own, { keys, title }] = [found[name], table[name]];
    const plain = name === table.rolled || keys.length < 2;
    if (own?.from === undefined || (plain && !amounts(name).length)) return null;
    const part = name === "column" && table.parts.length ? ` ${table.parts[question.part]}` : "";
    const typed = name === "column" && question.typed?.map(figure).join(question.between ?? " : ");
    const key = keys[own.from];
    const start = typed && typed !== key.replace(/^\+/, "") ? `${typed} → ${key}` : key;
    const end = own.place === undefined ? say("web-off") : keys[own.place] + part;
    const label = title || say(`web-${name}`);
    return line(label, start + (amounts(name).length ? "" : part), amounts(name), end, own.nearest);
  };
  const roll = () => {
    if (found.step === undefined) return null;
    const { bonus, numbers } = table.dice;
    const terms = [...(bonus ? [signed(bonus)] : []), ...amounts("roll")];
    const end = numbers ? (numbers[found.step] ?? "…") : found.step;
    return line(say("roll"), figure(thrown), terms, figure(end), found.nearest);
  };
  const result = () => {
    const { result: printed, value, changes } = found;
    if (value === printed) return [];
    const arithmetic = (number, code) => {
      const own = changes.filter(({ of }) => of === code);
      const sum = own.reduce(
        (start, { add, amount, round }, n) => {
          const term =
            add === undefined ? `${n ? `(${start})` : start} ${amount}` : `${start} ${signed(add)}`;
          return round ? `${term} (${say(`round-${round}`)})` : term;
        },
        figure(number) + labelOf(table.codes, code ?? ""),
      );
      return own.length && sum;
    };
    if (value.number !== null)
      return line(say("result"), arithmetic(printed.number), [""], value.text);
    return printed.sides.flatMap((side, n) =>
      side.map(([code, count]) => {
        const [sum, end] = [arithmetic(count, code), new Map(value.sides[n]).get(code) ?? 0];
        const total = figure(end) + labelOf(table.codes, code);
        return sum && line(`${say("result")} ${printed.text}`, sum, [""], total);
      }),
    );
  };
  const picked = ["row", "column"].filter((name) => name !== table.rolled);
  const lines = [...picked.map(axis), roll(), table.rolled && axis(table.rolled), result()];
  return lines.flat().filter(Boolean);
}

export function chancesView(chances, lit) {
  const most = Math.max(...chances.values());
  const bars = [...chances].map(([text, chance]) =>
    el(
      "li",
      { class: text === lit && "lit", "data-chance": chance },
      el("span", {}, text || "–"),
      el("i", { style: `width:${(100 * chance) / most}%` }),
      el("span", {}, say("percent", { number: percent(chance).replace(".", say("decimal-mark")) })),
    ),
  );
  return [el("figcaption", {}, say("web-chances")), el("ul", {}, bars)];
}

/** As on the cards: a tenth of a percent only near either end. */
function percent(chance) {
  const exact = Number((100 * chance).toPrecision(12));
  if (exact < 0.1 || (exact > 99.9 && exact < 100)) return exact < 50 ? "<0.1" : ">99.9";
  return `${exact >= 10 && exact <= 99 ? Math.round(exact) : Math.round(exact * 10) / 10}`;
}
