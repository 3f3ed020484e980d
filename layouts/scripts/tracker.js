// The turn tracker: a bar at the foot of the screen, which stays while the player reads elsewhere.

import { labelFor, placeOf } from "./clocks.js";
import { actionsOf, button, el, field, fill, refill, select } from "./dom.js";
import { game, say } from "./game.js";
import { isStale, recall, remember } from "./memory.js";
import { Play, quiet } from "./play.js";
import { clocksView, markSteps, nameOf, placeView, titleAt } from "./tracker-view.js";

/** @import { Place } from "./play.js" */

const WORDS = {
  next: "web-next",
  skip: "web-skip",
  again: "web-again",
  yes: "chart-yes",
  no: "chart-no",
  repeat: "chart-repeat",
  done: "chart-done",
};

export function addTracker() {
  const tracker = new Tracker();
  for (const id of Object.keys(game.tracker.sequences)) {
    const panel = document.getElementById(id);
    if (panel) actionsOf(panel).prepend(button(say("web-track"), () => tracker.open(id)));
  }
  tracker.show(false);
}

class Tracker {
  constructor() {
    this.state = recall();
    this.clocks = el("ul", { class: "clocks" });
    this.now = el("div", { class: "now", role: "status", tabindex: 0 });
    this.scope = el("div", { class: "scope" });
    this.answers = el("div", { class: "answers" });
    this.settings = el("div", { class: "fields", hidden: "" });
    const toggle = () => {
      this.settings.hidden = !this.settings.hidden;
      options.setAttribute("aria-expanded", !this.settings.hidden);
      this.show(false);
    };
    const options = button(say("web-settings"), toggle, { "aria-expanded": "false" });
    const close = button("✕", () => this.close(), { "aria-label": say("web-close") });
    const more = el("div", { class: "more" }, options, close);
    const top = el("div", { class: "top" }, this.clocks, more);
    this.element = el(
      "section",
      { class: "tracker", "aria-label": say("web-tracker") },
      el("div", {}, top, this.settings, this.scope, this.now, this.answers),
    );
    document.querySelector("main").after(this.element);
    new ResizeObserver(() => this.makeRoom()).observe(this.element);
    for (const kind of ["storage", "pageshow", "visibilitychange"]) {
      addEventListener(kind, () => this.catchUp());
    }
    // A phone puts a tab to sleep, and it hears nothing. A tap there was meant for an old place.
    for (const kind of ["click", "change"]) {
      this.element.addEventListener(
        kind,
        (event) => this.catchUp() && event.stopPropagation(),
        true,
      );
    }
  }

  get play() {
    return new Play(game.tracker, this.state.side);
  }

  get trail() {
    return this.state.trail;
  }

  /** Takes the place that another tab has moved to, and tells whether there was one. */
  catchUp() {
    if (!isStale()) return false;
    this.state = recall();
    this.show(false);
    return true;
  }

  open(id) {
    this.catchUp();
    this.state.open = true;
    this.change(this.play.open(this.trail.at(-1), id));
    this.answers.lastElementChild.focus({ preventScroll: true });
  }

  close() {
    const panel = document.getElementById(game.tracker.moves[this.trail.at(-1).at].block);
    this.state.open = false;
    this.change();
    panel?.querySelector(".actions button").focus({ preventScroll: true });
  }

  /** Goes on to a place, if one is given, and keeps the state. */
  change(place) {
    if (place) this.trail.push(place);
    this.show(true);
    remember(this.state);
  }

  makeRoom() {
    document.documentElement.style.setProperty("--dock", `${this.element.offsetHeight}px`);
  }

  show(scroll) {
    const { trail, play } = this;
    this.element.hidden = !this.state.open || !trail.length;
    // After a new revision, or a change of side, the last place may be none to stop at.
    const place = !this.element.hidden && play.settle(trail.pop());
    const step = markSteps(place, this.state.side);
    if (!place) return;
    trail.push(place);
    fill(this.clocks, clocksView(place));
    fill(this.now, placeView(place));
    const move = play.moves[place.at];
    this.now.classList.toggle("asking", Boolean(move.asks) || move.do === "until");
    this.now.scrollTop = 0;
    const options = Object.entries(play.options(place)).map(([name, act], n, all) =>
      button(say(WORDS[name]), () => this.change(act()), { class: n === all.length - 1 && "main" }),
    );
    const back = () => trail.length > 1 && trail.pop() && this.change();
    const first = String(trail.length < 2);
    refill(this.answers, [button(say("web-back"), back, { "aria-disabled": first }), options]);
    this.showScope(place, trail.at(-2));
    if (!this.settings.hidden) this.showSettings(place);
    if (!scroll) return;
    this.makeRoom();
    step?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Says which called sequence the player is inside, or has just come back from.
   * @param {Place} place @param {Place} [before]
   */
  showScope(place, before) {
    const { play } = this;
    const held = this.scope.contains(document.activeElement);
    const act = (words, to) => button(say(words), () => this.change(to()));
    const text = (words, blanks) => el("p", { role: "status" }, say(words, blanks));
    const isBack = Boolean(place.back) && before?.calls.length > place.calls.length;
    this.scope.classList.toggle("back", isBack);
    fill(
      this.scope,
      isBack
        ? [
            text("web-returned", { name: titleAt(before.at), outer: titleAt(place.at) }),
            act("chart-repeat", () => play.repeat(before)),
          ]
        : place.calls.length && [
            text("web-inside", { name: titleAt(place.at) }),
            act("chart-repeat", () => play.repeat(place)),
            act("web-leave", () => play.leave(place)),
          ],
    );
    if (held) this.answers.lastElementChild.focus({ preventScroll: true });
  }

  showSettings(place) {
    const { clocks, sides, steps, moves } = game.tracker;
    const list = (label, options, value, chosen) => {
      const own = select(options, { onchange: () => chosen(own.value) });
      own.value = value;
      return field(label, own);
    };
    const side = (value) => {
      this.state.side = value;
      this.change();
    };
    const plain = Object.keys(clocks).filter((id) => !clocks[id].follows);
    const set = (id) => (value) => {
      this.change({ ...quiet(place), times: { ...place.times, [id]: Number(value) } });
    };
    const { block, step } = moves[place.at];
    const entries = [...moves.entries()].filter(([, m]) => m.do === "enter" && m.block === block);
    const jump = (at) => this.change({ ...quiet(place), at: Number(at) });
    const controls = () => [...this.settings.querySelectorAll("select, button")];
    const focused = controls().indexOf(document.activeElement);
    fill(
      this.settings,
      Object.keys(sides).length &&
        list(
          say("web-side"),
          [["", say("web-all-sides")], ...Object.entries(sides)],
          this.state.side,
          side,
        ),
      plain.map((id) =>
        list(
          clocks[id].title,
          clocks[id].values.map((value, n) => [n, labelFor(clocks[id], value)]),
          placeOf(clocks, place.times, id),
          set(id),
        ),
      ),
      list(
        say("web-step"),
        entries.map(([at, move]) => [at, nameOf(steps[move.step])]),
        entries.find(([, move]) => move.step === step)?.[0],
        jump,
      ),
      button(say("web-again"), () => this.change(this.play.start(place.root))),
    );
    controls()[focused]?.focus();
  }
}
