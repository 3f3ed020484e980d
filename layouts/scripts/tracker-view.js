// What the turn tracker shows of a place: in its own bar, and in the sequences on the page.

import { applies, labelFor, reading } from "./clocks.js";
import { el, rich } from "./dom.js";
import { game, say } from "./game.js";
import { isFor } from "./play.js";

const { steps, moves, clocks, sequences } = game.tracker;

export function nameOf(step) {
  return `${step.number} ${step.name}`.trim();
}

/**
 * The title of the sequence that a move is in.
 * @param {number} at
 */
export function titleAt(at) {
  return sequences[moves[at].block].title;
}

function lineage(n) {
  return n === null ? [] : [...lineage(steps[n].above), steps[n]];
}

export function clocksView({ times }) {
  return Object.keys(clocks).map((id) => {
    const value = labelFor(clocks[id], reading(clocks, times, id));
    return value !== null && el("li", {}, `${clocks[id].title} `, el("b", {}, value));
  });
}

export function placeView(place) {
  const move = moves[place.at];
  const step = steps[move.step];
  const trail = [
    ...[...place.calls, place.at].map(titleAt),
    ...lineage(step?.above ?? null).map((each) => each.name),
  ];
  const name = step && el("p", { class: "name" }, el("b", {}, step.number), " ", rich(step.head));
  const body = move.words ? el("p", {}, rich(move.words)) : step && rich(step.body);
  return [
    el("p", { class: "trail" }, trail.filter(Boolean).join(" › ")),
    place.notes?.map(([phrase, blanks]) => el("p", { class: "cue" }, say(phrase, blanks))),
    step ? [name, body] : el("p", { class: "name" }, el("b", {}, say("chart-end"))),
    move.asks && el("p", { class: "cue ask" }, say("web-applies")),
  ];
}

/** Marks the current step and those that do not apply, and hides the other sides'. */
export function markSteps(place, side) {
  const current = place && steps[moves[place.at].step];
  let shown;
  for (const step of steps) {
    const element = document.getElementById(step.anchor);
    if (!element?.matches("li")) continue;
    const theirs = Boolean(place) && !isFor(step, side);
    const passed = Boolean(place) && !step.each && !applies(clocks, place.times, step);
    element.classList.toggle("theirs", theirs);
    element.classList.toggle("passed-over", passed);
    element.removeAttribute("aria-current");
    if (step === current) shown = element;
  }
  shown?.setAttribute("aria-current", "step");
  return shown?.firstElementChild;
}
