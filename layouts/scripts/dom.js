// Making elements. Text only ever becomes text nodes, so no markup in a game can act.

const SVG = "http://www.w3.org/2000/svg";
let made = 0;

function uniqueId() {
  made += 1;
  return `index.${made}`;
}

/** An attribute whose name starts with `on` is a listener; one that is false is left out. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false) element.setAttribute(name, value);
  }
  fill(element, children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

/** Words as Python hands them over: strings, and lists of a tag, attributes and children. */
export function rich(nodes) {
  return nodes.map((node) => {
    if (typeof node === "string") return node;
    return node[0] === "picture" ? picture(node[1]) : el(node[0], node[1], rich(node.slice(2)));
  });
}

/** A picture that the page holds as a symbol. Its size is in em. */
function picture({ picture: id, alt, width, height }) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS(SVG, tag));
  use.setAttribute("href", `#${id}`);
  svg.append(use);
  svg.setAttribute("class", "img");
  svg.setAttribute("style", `width:${width}em;height:${height}em`);
  svg.setAttribute("role", alt ? "img" : "none");
  if (alt) svg.setAttribute("aria-label", alt);
  return svg;
}

export function button(words, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, words);
}

export function field(label, control) {
  control.id = uniqueId();
  return el("div", { class: "field" }, el("label", { for: control.id }, label), control);
}

/** `options` are pairs of a value and its words. */
export function select(options, attributes = {}) {
  const listed = options.map(([value, words]) => el("option", { value }, words));
  return el("select", attributes, listed);
}

/** A button that shows and hides something, which is made when it is first wanted. */
export function disclosure(words, make, toggled = () => {}) {
  let shown;
  const show = (open) => {
    shown ??= make();
    shown.hidden = !open;
    control.setAttribute("aria-expanded", open);
    toggled(open);
  };
  const control = button(words, () => show(!shown || shown.hidden), { "aria-expanded": "false" });
  return { control, show };
}

/** The row of buttons under a panel's title. */
export function actionsOf(panel) {
  let row = panel.querySelector(":scope > .actions");
  if (!row) {
    row = el("div", { class: "actions" });
    panel.insertBefore(row, panel.querySelector(":scope > h2")?.nextSibling ?? panel.firstChild);
  }
  return row;
}

/** Replaces a row's buttons. The focus stays on the one with the same text, or the main one. */
export function refill(row, buttons) {
  const held = row.contains(document.activeElement) && document.activeElement.textContent;
  fill(row, buttons);
  if (held === false) return;
  const like = [...row.children].find((each) => each.textContent === held);
  (like ?? row.querySelector(".main") ?? row.lastElementChild).focus({ preventScroll: true });
}

/** Scrolls a box, and not the page, so that something in it is in the middle. */
export function centre(box, element) {
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  box.scrollLeft += inner.left + inner.width / 2 - outer.left - outer.width / 2;
  box.scrollTop += inner.top + inner.height / 2 - outer.top - outer.height / 2;
}

export function targetOf(href) {
  try {
    return document.getElementById(decodeURIComponent(href.slice(1)));
  } catch {
    return null;
  }
}
