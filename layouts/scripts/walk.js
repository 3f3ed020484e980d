// A walk through a flow chart, from box to box. Its buttons stay where they are, because a second
// tap must not land on another one.

import { button, centre, el, fill, refill, rich } from "./dom.js";
import { game, say } from "./game.js";
import { store, stored } from "./storage.js";

/** @typedef {{link: number, to: number, label: string}} Exit */
/** @typedef {{within: string[], body: unknown[], exits: Exit[]}} Box */

export class Walk {
  /**
   * @param {string} id
   * @param {Box[]} boxes
   * @param {SVGSVGElement} drawing
   */
  constructor(id, boxes, drawing) {
    Object.assign(this, { boxes, drawing, key: `aidcard-walk ${id} ${game.game}` });
    this.recall();
    this.back = button("", () => this.goBack());
    this.again = button(say("web-again"), () => this.startAgain());
    this.trail = el("ol", { class: "trail", tabindex: 0 });
    this.question = el("div", { class: "question", role: "status", tabindex: -1 });
    this.answers = el("div", { class: "answers" });
    const controls = el("div", { class: "controls" }, this.back, this.again);
    const parts = [controls, this.trail, this.question, this.answers];
    this.element = el("div", { class: "tool walk" }, parts);
    addEventListener("resize", () => this.isOpen && this.makeRoom());
  }

  /** A new revision keeps as much of the path as still reads the same. */
  recall() {
    const retraced = (signs) => {
      const path = [];
      for (const sign of signs) {
        const exit = this.boxAfter(path).exits.find((each) => this.signOf(each) === sign);
        if (!exit) break;
        path.push(exit);
      }
      return path;
    };
    // `path` has the exits that were taken, and `cleared` those before the last new start.
    try {
      const { isOpen, path, cleared } = JSON.parse(stored(this.key));
      Object.assign(this, { isOpen, path: retraced(path), cleared: retraced(cleared) });
    } catch {
      Object.assign(this, { isOpen: false, path: [], cleared: [] });
    }
  }

  remember() {
    const [path, cleared] = [this.path, this.cleared].map((own) => own.map(this.signOf, this));
    store(this.key, { isOpen: this.isOpen, path, cleared });
  }

  /** @param {Exit} exit */
  signOf(exit) {
    return `${exit.label}\n${nameOf(this.boxes[exit.to])}`;
  }

  /** @param {Exit[]} path */
  boxAfter(path) {
    return this.boxes[path.at(-1)?.to ?? 0];
  }

  /** @param {boolean} open */
  toggle(open) {
    const opened = open && !this.isOpen;
    this.isOpen = open;
    this.drawing.parentNode.classList.toggle("held", open);
    if (open) this.makeRoom();
    if (opened) this.element.scrollIntoView({ block: "start" });
    this.show();
    this.remember();
  }

  /** @param {Exit[]} path */
  go(path) {
    this.path = path;
    this.show();
    this.question.scrollIntoView({ block: "nearest" });
    this.remember();
  }

  goBack() {
    if (this.path.length) this.go(this.path.slice(0, -1));
    else this.go(this.cleared.splice(0));
  }

  startAgain() {
    if (!this.path.length) return;
    this.cleared = this.path;
    this.go([]);
  }

  /** Makes room for the tallest box, and leaves the rest of the screen to the chart. */
  makeRoom() {
    const samples = this.boxes.map((box) => el("div", { class: "question" }, boxView(box)));
    this.element.style.removeProperty("--tallest");
    this.element.append(...samples);
    const tallest = Math.max(0, ...samples.map((sample) => sample.offsetHeight));
    for (const sample of samples) sample.remove();
    this.element.style.setProperty("--tallest", `${tallest + 1}px`);
    this.drawing.parentNode.style.setProperty("--walk", `${this.element.offsetHeight}px`);
  }

  show() {
    const { path, boxes } = this;
    const box = this.boxAfter(path);
    const undoes = !path.length && this.cleared.length > 0;
    fill(this.back, say(undoes ? "web-undo" : "web-back"));
    this.back.setAttribute("aria-disabled", !path.length && !undoes);
    this.again.setAttribute("aria-disabled", !path.length);
    fill(
      this.trail,
      path.map(({ label }, n) =>
        el("li", {}, nameOf(boxes[path[n - 1]?.to ?? 0]), label && [" ", el("b", {}, label)]),
      ),
    );
    this.trail.scrollTop = this.trail.scrollHeight;
    fill(this.question, boxView(box));
    const unnamed = (exit) => (box.exits.length > 1 ? nameOf(boxes[exit.to]) : say("web-next"));
    const answers = box.exits.map((exit) =>
      button(exit.label || unnamed(exit), () => this.go([...path, exit]), { class: "main" }),
    );
    if (!answers.length && this.answers.contains(document.activeElement)) {
      this.question.focus({ preventScroll: true });
    }
    refill(this.answers, answers);
    this.light();
  }

  light() {
    const { drawing } = this;
    for (const each of drawing.querySelectorAll("[data-part]")) {
      each.classList.remove("passed", "current");
    }
    if (!this.isOpen) return;
    const parts = (name) => [...drawing.querySelectorAll(`[data-part~="${name}"]`)];
    const passed = ["box0", ...this.path.flatMap(({ link, to }) => [`link${link}`, `box${to}`])];
    for (const each of passed.flatMap(parts)) each.classList.add("passed");
    const [current] = parts(passed.at(-1));
    current?.classList.add("current");
    if (current) centre(drawing.parentNode, current);
  }
}

/** @param {Box} box */
function boxView({ within, body, exits }) {
  return [
    within.length && el("p", { class: "trail" }, within.join(" › ")),
    rich(body),
    !exits.length && el("p", { class: "cue" }, say("chart-end")),
  ];
}

/** @param {Box} box */
function nameOf(box) {
  return el("div", {}, rich(box.body.slice(0, 1))).textContent;
}
