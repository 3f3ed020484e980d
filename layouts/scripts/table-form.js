// What a player tells a table: its row and column, and the modifiers that apply.

import { el, field, select } from "./dom.js";
import { say } from "./game.js";
import { columnAt, hasRolls } from "./lookup.js";
import { modifierForm } from "./modifier-form.js";
import { applying } from "./modifiers.js";
import { numberBox, numberIn } from "./numbers.js";

export function tableForm(table) {
  const [picks, modifiers] = [pickers(table), modifierForm(table)];
  const read = () => {
    const [question, known] = [picks.read(), new Map()];
    modifiers.offer(question, known);
    return {
      ...question,
      applied: applying(modifiers.groups, question, known, modifiers.chosen()),
    };
  };
  return { elements: [picks.element, modifiers.elements], read, pick: picks.pick };
}

function pickers(table) {
  const lists = {};
  const fields = [];
  for (const name of ["row", "column"].filter((each) => each !== table.rolled)) {
    const { keys, title } = table[name];
    const usable = [...keys.entries()].filter(([place]) =>
      (table.parts.length ? table.parts : [""]).some((_, part) => hasRolls(table, place, part)),
    );
    lists[name] = select(usable);
    if (usable.length > 1) fields.push(field(title || say(`web-${name}`), lists[name]));
  }
  lists.part = select([...table.parts.entries()]);
  if (table.parts.length) fields.push(field(say("web-part"), lists.part));

  const { odds, numbers, decimal } = table.column;
  const names = odds?.length ? ["attack", "defence"] : numbers?.length ? ["value"] : [];
  const boxes = names.map(() => numberBox(!odds));
  fields.push(names.map((name, n) => field(say(`web-${name}`), boxes[n])));
  const target = table.target !== undefined && numberBox(true);
  if (target) fields.push(field(table.target, target));

  const untype = () => {
    for (const box of boxes) box.value = "";
  };
  lists.column?.addEventListener("input", untype);
  const typed = () => {
    const values = boxes.map((box) => numberIn(box, (number) => !odds || number >= 0, decimal));
    if (!values.length || values.includes(undefined) || (odds && !values.some(Boolean))) return {};
    const column = columnAt(odds ?? numbers, odds ? values[0] / values[1] : values[0]);
    const last = table.column.keys.length - 1;
    if (column !== null) lists.column.value = Math.max(0, Math.min(column, last));
    return { column, typed: values };
  };
  const read = () => {
    const picked = Object.entries(lists).map(([name, list]) => [name, Number(list.value)]);
    const reach = target ? numberIn(target) : undefined;
    return {
      ...Object.fromEntries(picked),
      ...typed(),
      target: stepOf(table, reach),
      waiting: target && reach === undefined,
    };
  };
  const pick = (places) => {
    for (const [name, place] of Object.entries(places)) {
      if (!lists[name]?.querySelector(`[value="${place}"]`)) continue;
      lists[name].value = place;
      if (name === "column") untype();
    }
  };
  return { element: fields.flat().length && el("div", { class: "fields" }, fields), read, pick };
}

/** On a d66, a number is not its own place among the rolls. */
function stepOf({ dice }, number) {
  if (number === undefined || !dice.numbers) return number;
  const steps = Object.keys(dice.numbers).map(Number);
  return Math.min(...steps.filter((step) => dice.numbers[step] >= number));
}
