// @ts-check
// Each procedure's tool: answer once, roll each table in turn, and read the final result.

import { button, el, field, fill, select } from "./dom.js";
import { addTool, changed, restore, valuesOf } from "./form-memory.js";
import { game, say } from "./game.js";
import { randomThrow } from "./lookup.js";
import { modifierForm } from "./modifier-form.js";
import { numberBox, throwIn } from "./numbers.js";
import {
  finalChances,
  finalOf,
  finalText,
  isLast,
  mayHappen,
  picksOf,
  read,
} from "./procedure-steps.js";
import { chancesView, resultView, workingView } from "./table-answer.js";

/**
 * @import { Known, Value } from "./modifiers.js"
 * @import { Reading, Stage, Step } from "./procedure-steps.js"
 * @import { Values } from "./form-memory.js"
 * @typedef {{ id: string, title: string, answers: Value[], start: number, tick: boolean }} Input
 * @typedef {{ inputs: Input[], steps: Step[] }} Procedure
 * @typedef {ReturnType<typeof stepView>} StepView
 */

export function addProcedureTools() {
  for (const [id, procedure] of /** @type {[string, Procedure][]} */ (
    Object.entries(game.procedures)
  )) {
    const panel = document.getElementById(id);
    const data = [procedure, procedure.steps.map((step) => game.tables[step.table])];
    if (panel) addTool(panel, say("web-resolve"), data, () => tool(procedure));
  }
}

/** @param {Input} input */
function inputView({ id, title, answers, start, tick }) {
  const control = tick
    ? el("input", { type: "checkbox", checked: start > 0 && "" })
    : select(answers.map(({ text }, n) => [n, text]));
  if (!tick) control.options[start].defaultSelected = true;
  return {
    element: tick ? el("label", { class: "switch" }, control, title) : field(title, control),
    /** @returns {[string, Value]} */
    read: () => [id, answers[Number(tick ? control.checked : control.value)]],
  };
}

/** @param {Step} step @param {() => void} update */
function stepView(step, update) {
  const table = game.tables[step.table];
  const [modifiers, working] = [modifierForm(table), el("div", { class: "answer" })];
  const { dice } = table;
  const box = dice && numberBox(dice.throws[0][0] < 0, { class: "thrown" });
  const roll = () => {
    box.value = randomThrow(dice)[0];
  };
  const rolled = () => {
    roll();
    update();
  };
  const list = el("details", {}, el("summary", {}, say("modifiers-roll")), modifiers.elements);
  const element = el(
    "li",
    {},
    el("h3", {}, el("a", { href: `#${encodeURIComponent(step.table)}` }, step.title)),
    modifiers.groups.length && list,
    dice &&
      el(
        "div",
        { class: "fields" },
        button(say("web-roll", { roll: dice.name }), rolled),
        field(say("web-thrown"), box),
      ),
    working,
  );
  /** @returns {Stage} */
  const stage = () => ({ step, table, groups: modifiers.groups, chosen: modifiers.chosen() });
  return { step, dice, box, element, working, modifiers, roll, stage };
}

/**
 * Shows each step as far as the throws go. Returns the readings, and the step that needs a throw.
 * @param {StepView[]} views @param {Known} inputs
 */
function follow(views, inputs) {
  const known = new Map(inputs);
  /** @type {Reading[]} */
  const readings = [];
  /** @type {StepView | undefined} */
  let waiting;
  let ended = false;
  const notYet = views.map(({ step }) => /** @type {const} */ ([step.name, null]));
  for (const view of views) {
    const { step } = view;
    fill(view.working);
    view.element.hidden = ended || !mayHappen(step, known);
    if (view.element.hidden) {
      known.set(step.name, null);
      continue;
    }
    view.modifiers.offer(picksOf(step, known), new Map([...notYet, ...known]));
    const [number, thrown] = (view.dice && throwIn(view.box, view.dice)) ?? [];
    if (view.dice && thrown === undefined) waiting ??= view;
    if (waiting) continue;
    const reading = read(view.stage(), known, thrown);
    const { stage, question, found } = reading;
    const result = el("p", { class: "outcome" }, found.value.text);
    fill(view.working, result, workingView(stage.table, question, found, number));
    readings.push(reading);
    known.set(step.name, found.value);
    ended = isLast(reading);
  }
  return { readings, waiting };
}

/** @param {Procedure} procedure @returns {HTMLFormElement} */
function tool(procedure) {
  const update = () => changed(form);
  const inputs = procedure.inputs.map(inputView);
  const views = procedure.steps.map((step) => stepView(step, update));
  const said = el("div", { class: "answer final", role: "status" });
  const bars = el("figure", { class: "chances" });
  /** The form's values after each change, the latest last. @type {Values[]} */
  const history = [];
  const answers = () => new Map(inputs.map((input) => input.read()));

  const show = () => {
    const { readings, waiting } = follow(views, answers());
    const results = finalOf(readings).map(({ stage, question, found }) =>
      found.value.folded === "-"
        ? el("p", { class: "result" }, say("web-nil"))
        : resultView(stage.table, question, found),
    );
    const next = waiting && el("p", {}, say("roll-on", { table: waiting.step.title }));
    fill(said, next || [el("h3", {}, say("web-final")), results.length ? results : "–"]);
    rest.setAttribute("aria-disabled", !waiting);
    const stages = views.map((view) => view.stage());
    const chances = finalChances(stages, answers());
    fill(bars, chances && chancesView(chances, !waiting && finalText(readings)));
  };
  /** @param {() => void} work */
  const reporting = (work) => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      fill(said, el("p", {}, error.message));
      fill(bars);
    }
  };
  const oninput = () => {
    const values = valuesOf(form);
    if (JSON.stringify(values) !== JSON.stringify(history.at(-1))) history.push(values);
    undo.setAttribute("aria-disabled", history.length < 2);
    reporting(show);
  };
  /** @param {string} words @param {() => void} work @param {object} [attributes] */
  const action = (words, work, attributes) => {
    const onclick = () => {
      reporting(work);
      update();
    };
    return button(say(words), onclick, attributes);
  };
  const undo = action("web-undo", () => {
    if (history.length > 1) restore(form, history.splice(-2)[0]);
  });
  const again = action("web-new-roll", () => {
    for (const { box } of views) if (box) box.value = "";
  });
  const rollRest = () => {
    for (const view of views) if (follow(views, answers()).waiting === view) view.roll();
  };
  const rest = action("web-roll-rest", rollRest, { class: "main" });
  const fields = inputs.map((input) => input.element);
  const steps = views.map((view) => view.element);
  const form = el(
    "form",
    { class: "tool procedure-tool", oninput },
    el(
      "div",
      { class: "fields" },
      fields,
      action("web-clear", () => form.reset()),
    ),
    el("ol", {}, steps),
    bars,
    el("div", { class: "finish" }, said, el("div", { class: "fields" }, undo, again, rest)),
  );
  return form;
}
