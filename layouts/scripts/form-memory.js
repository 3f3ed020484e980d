// @ts-check
// Keeps what is in a tool's form while the tab is open, so that a reload loses nothing.

import { actionsOf, disclosure } from "./dom.js";
import { game } from "./game.js";

/** @typedef {(string | boolean)[]} Values */

/** @param {HTMLFormElement} form @returns {HTMLInputElement[]} */
const controlsOf = (form) => [...form.querySelectorAll(/** @type {"input"} */ ("input, select"))];

/** @param {HTMLFormElement} form @returns {Values} */
export function valuesOf(form) {
  return controlsOf(form).map((each) => (each.type === "checkbox" ? each.checked : each.value));
}

/** @param {HTMLFormElement} form @param {Values} values */
export function restore(form, values) {
  for (const [n, control] of controlsOf(form).entries()) {
    const value = values[n];
    if (typeof value === "boolean") control.checked = value;
    else control.value = value;
  }
}

/**
 * Adds a button that opens a form under a panel's title. The form updates itself on `input`.
 * Its values are kept with the `data` that it was made from, so a new revision starts afresh.
 * @param {HTMLElement} panel @param {string} words @param {unknown} data
 * @param {() => HTMLFormElement} make @param {(open: boolean) => void} [toggled]
 */
export function addTool(panel, words, data, make, toggled = () => {}) {
  const key = `aidcard ${game.game} ${panel.id}`;
  /** @type {HTMLFormElement} */
  let form;
  /** @type {{ open: boolean, data: string, values: Values } | null} */
  let kept = null;
  // A private window may refuse storage. The form then lasts as long as the page.
  try {
    kept = JSON.parse(sessionStorage.getItem(key) ?? "null");
    if (kept && kept.data !== JSON.stringify(data)) kept = null;
  } catch {}
  const keep = () => {
    const state = { open: !form.hidden, data: JSON.stringify(data), values: valuesOf(form) };
    try {
      sessionStorage.setItem(key, JSON.stringify(state));
    } catch {}
  };
  const start = () => {
    form = make();
    if (kept) restore(form, kept.values);
    form.addEventListener("input", keep);
    form.addEventListener("submit", (event) => event.preventDefault());
    actionsOf(panel).after(form);
    return form;
  };
  const tool = disclosure(words, start, (/** @type {boolean} */ open = false) => {
    toggled(open);
    if (open) changed(form);
    else keep();
  });
  actionsOf(panel).append(tool.control);
  if (kept?.open) tool.show(true);
  return tool;
}

/** Tells a form that a script has changed its values. @param {HTMLFormElement} form */
export function changed(form) {
  form.dispatchEvent(new Event("input"));
}
