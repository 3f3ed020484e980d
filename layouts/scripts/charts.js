// A flow chart's tools: zooming, and a walk from box to box.

import { actionsOf, button, centre, disclosure, el, fill, refill, rich } from "./dom.js";
import { game, say } from "./game.js";

const [ZOOM, NARROWEST, WIDEST] = [1.3, 200, 6000];

export function addChartTools() {
  for (const [id, boxes] of Object.entries(game.charts)) {
    const panel = document.getElementById(id);
    const drawing = panel?.querySelector(".drawn > svg");
    if (!drawing) continue;
    centre(drawing.parentNode, drawing.querySelector('[data-part="box0"]') ?? drawing);
    const walk = walkOf(boxes, drawing);
    const make = () => drawing.parentNode.insertAdjacentElement("beforebegin", walk.element);
    actionsOf(panel).append(disclosure(say("web-walk"), make, walk.show).control, zoomOf(drawing));
  }
}

function zoomOf(drawing) {
  const box = drawing.parentNode;
  const resize = (width) => {
    const factor = width / drawing.getBoundingClientRect().width;
    const [x, y] = [box.scrollLeft + box.clientWidth / 2, box.scrollTop + box.clientHeight / 2];
    Object.assign(drawing.style, { width: `${width}px`, minWidth: 0, maxWidth: "none" });
    box.scrollLeft = x * factor - box.clientWidth / 2;
    box.scrollTop = y * factor - box.clientHeight / 2;
  };
  const by = (factor) => () => {
    const width = drawing.getBoundingClientRect().width * factor;
    resize(Math.max(NARROWEST, Math.min(width, WIDEST)));
  };
  const fit = () => Object.assign(drawing.style, { width: "100%", minWidth: 0, maxWidth: "" });
  return el(
    "div",
    { class: "zoom" },
    button("−", by(1 / ZOOM), { "aria-label": say("web-zoom-out") }),
    button("+", by(ZOOM), { "aria-label": say("web-zoom-in") }),
    button(say("web-zoom-fit"), fit),
  );
}

function walkOf(boxes, drawing) {
  const question = el("div", { class: "question", role: "status" });
  const answers = el("div", { class: "answers" });
  const trail = el("p", { class: "trail" });
  // The exits that were taken.
  let path = [];
  const parts = (name) => [...drawing.querySelectorAll(`[data-part~="${name}"]`)];
  const go = (taken) => () => {
    path = taken;
    show(true);
  };
  const show = (open) => {
    for (const each of drawing.querySelectorAll("[data-part]")) {
      each.classList.remove("passed", "current");
    }
    drawing.parentNode.classList.toggle("held", open);
    if (!open) return;
    const passed = ["box0", ...path.flatMap(({ link, to }) => [`link${link}`, `box${to}`])];
    for (const each of passed.flatMap(parts)) each.classList.add("passed");
    const [current] = parts(passed.at(-1));
    current?.classList.add("current");
    if (current) centre(drawing.parentNode, current);

    const { within, body, exits } = boxes[path.at(-1)?.to ?? 0];
    const above = within.length && el("p", { class: "trail" }, within.join(" › "));
    const end = !exits.length && el("p", { class: "cue" }, say("chart-end"));
    fill(question, above, rich(body), end);
    const labels = path.map((exit) => exit.label).filter(Boolean);
    fill(trail, labels.join(" › "));
    trail.hidden = !labels.length;
    const unnamed = (exit) => (exits.length > 1 ? nameOf(boxes[exit.to]) : say("web-next"));
    refill(answers, [
      exits.map((exit) =>
        button(exit.label || unnamed(exit), go([...path, exit]), { class: "main" }),
      ),
      path.length && [
        button(say("web-back"), go(path.slice(0, -1))),
        button(say("web-again"), go([])),
      ],
    ]);
  };
  return { element: el("div", { class: "tool walk" }, question, answers, trail), show };
}

function nameOf(box) {
  return el("div", {}, rich(box.body.slice(0, 1))).textContent;
}
