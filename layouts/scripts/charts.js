// A flow chart's tools: zooming, and a walk from box to box.

import { actionsOf, button, centre, disclosure, el } from "./dom.js";
import { game, say } from "./game.js";
import { Walk } from "./walk.js";

const [ZOOM, NARROWEST, WIDEST] = [1.3, 200, 6000];

export function addChartTools() {
  for (const [id, boxes] of Object.entries(game.charts)) {
    const panel = document.getElementById(id);
    const drawing = panel?.querySelector(".drawn > svg");
    if (!drawing) continue;
    centre(drawing.parentNode, drawing.querySelector('[data-part="box0"]') ?? drawing);
    const walk = new Walk(id, boxes, drawing);
    const make = () => drawing.parentNode.insertAdjacentElement("beforebegin", walk.element);
    const { control, show } = disclosure(say("web-walk"), make, (open) => walk.toggle(open));
    actionsOf(panel).append(control, zoomOf(drawing));
    if (walk.isOpen) show(true);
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
