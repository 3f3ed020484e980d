// Each table's tool: pick, tick, roll, and read the answer.

import { button, el, field, fill } from "./dom.js";
import { addTool, changed } from "./form-memory.js";
import { game, say } from "./game.js";
import { Grid, widen } from "./grid.js";
import { aim, answer, chances, randomThrow } from "./lookup.js";
import { numberBox, throwIn } from "./numbers.js";
import { answerView, chancesView, sums } from "./table-answer.js";
import { tableForm } from "./table-form.js";

const tools = new Map();

export function addTableTools() {
  for (const [id, table] of Object.entries(game.tables)) {
    const panel = document.getElementById(id);
    const grid = panel?.querySelector("table");
    if (!grid) continue;
    widen(grid);
    const words = say(table.rolled ? "web-use" : "web-look-up");
    const toggled = (open) => grid.classList.toggle("in-use", open);
    tools.set(
      id,
      addTool(panel, words, table, () => tool(table, grid), toggled),
    );
  }
}

function tool(table, element) {
  const { dice } = table;
  const [form, grid] = [tableForm(table), new Grid(element, table)];
  const said = el("div", { class: "answer", role: "status" });
  const bars = dice && el("figure", { class: "chances" });
  const thrown = dice && numberBox(dice.throws[0][0] < 0, { class: "thrown" });

  const show = () => {
    const question = form.read();
    if (question.waiting) throw new RangeError(`${table.target}?`);
    const [number, step] = (dice && throwIn(thrown, dice)) ?? [];
    const found = dice && step === undefined ? aim(table, question) : answer(table, question, step);
    const follow = (id) => tools.get(id)?.show(true);
    const moved = question.typed || question.applied.some(({ to }) => to in found);
    if (found.result) fill(said, answerView(table, question, found, number, follow));
    else fill(said, moved && sums(table, question, found));
    if (dice) fill(bars, chancesView(chances(table, question), found.value?.text));
    grid.light(found.row?.place, found.column?.place, question.part);
  };
  const update = () => {
    try {
      show();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      fill(said, el("p", {}, error.message));
      grid.light();
    }
  };
  const roll = () => {
    thrown.value = randomThrow(dice)[0];
    changed(own);
  };
  const clear = () => {
    own.reset();
    changed(own);
  };
  element.addEventListener("click", ({ target }) => {
    if (own.hidden || target.closest("a")) return;
    form.pick(grid.picked(target.closest("td, th")));
    changed(own);
  });

  const rolling = dice && [
    button(say("web-roll", { roll: dice.name }), roll, { class: "main" }),
    field(say("web-thrown"), thrown),
  ];
  const buttons = el("div", { class: "fields" }, rolling, button(say("web-clear"), clear));
  const halves = [form.elements, dice ? [bars, buttons, said] : [said, buttons]];
  const own = el(
    "form",
    { class: "tool", oninput: update },
    el(
      "div",
      { class: "halves" },
      halves.map((half) => el("div", { class: "half" }, half)),
    ),
  );
  return own;
}
