// Numbers that a player types.

import { el } from "./dom.js";
import { say } from "./game.js";
import { figure } from "./modifiers.js";

/** `signed` keeps the whole keyboard, since a phone's number pad may have no minus. */
export function numberBox(signed, attributes = {}) {
  const inputmode = signed ? "text" : "decimal";
  return el("input", { type: "text", inputmode, autocomplete: "off", size: 4, ...attributes });
}

/** NaN for what is no number, and for `1,500` unless we know the `decimal` mark. */
function typedNumber(text, decimal) {
  const [, sign, digits] = text.match(/^([+-]?)(.*)$/s);
  const size = () => {
    const spelled = digits.replace(/[¼-¾⅐-⅞]/, " $&").normalize("NFKC");
    const fraction = spelled.match(/^(\d{1,9} +| )?(\d{1,6})[/⁄]([1-9]\d{0,5})$/);
    if (fraction) return Number(fraction[1] ?? 0) + fraction[2] / fraction[3];
    const grouped = digits.match(/^([1-9]\d{0,2}([.,\s'’])\d{3}(?:\2\d{3}){0,2})([.,]\d+)?$/);
    if (grouped) {
      const [, whole, mark, decimals = ""] = grouped;
      const doubtful = /^\d+[.,]\d+$/.test(digits);
      if (decimals.startsWith(mark) || (doubtful && !decimal)) return NaN;
      if (!doubtful || mark !== decimal) {
        return Number(whole.replace(/\D/g, "") + decimals.replace(",", "."));
      }
    }
    return /^(\d{1,9}[.,]?|\d{0,9}[.,]\d+)$/.test(digits) ? Number(digits.replace(",", ".")) : NaN;
  };
  return sign === "-" ? -size() : size();
}

/** Undefined if the box is empty. What is no number that `fits` is flagged, and thrown. */
export function numberIn(box, fits = Number.isInteger, decimal = "") {
  const text = box.value.trim().replace(/[−–]/, "-");
  const number = typedNumber(text, decimal);
  const sound = !Number.isNaN(number) && fits(number);
  const empty = /^[+-]?$/.test(text);
  box.setAttribute("aria-invalid", !sound && !empty);
  if (sound || empty) return sound ? number : undefined;
  throw new RangeError(say("web-not-a-number", { text: box.value }));
}

export function throwIn(box, dice) {
  const typed = numberIn(box);
  if (typed === undefined) return undefined;
  const found = dice.throws.find(([number]) => number === (typed || dice.zero));
  if (found) return found;
  box.setAttribute("aria-invalid", true);
  throw new RangeError(say("web-impossible", { roll: dice.name, number: figure(typed) }));
}
