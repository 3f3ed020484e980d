// The keyboard on the page, while no text is being typed.

import { clearCells, neighbour, STEPS } from "../game/cells";
import * as outline from "../game/outline";
import {
  act,
  cursor,
  pointing,
  reveal,
  select,
  selected,
  selectedItem,
  startTyping,
  textOf,
} from "../game/selection";
import { addressOf, itemsAround, textAt } from "../game/tree";
import { editable } from "../server/state";
import { loadedPages } from "./loaded";

/** Handle a key, and return whether it meant anything. */
export function onKey(event: KeyboardEvent): boolean {
  const { key } = event;
  const [at, step, item] = [selected.value, STEPS[key], selectedItem.value];
  if (key === "Escape") {
    if (!pointing.value) select(itemsAround(at).find((outer) => outer.at !== at)?.at ?? "");
    pointing.value = null;
    return true;
  }
  if (cursor.value && (step || key === "Tab")) return moveCursor(event, step);
  if (step?.[0] && event.altKey && item && editable.value) {
    outline.moveTo(item, outline.shifted(item, step[0] as 1 | -1));
    return true;
  }
  if (step?.[0]) return selectNextText(step[0]);
  if (!editable.value || !at) return false;
  const text = textOf(at);
  if (key === "Enter" && pointing.value) pointing.value.use(at, 0.5, 0.5);
  else if (key === "Enter" && (event.ctrlKey || event.metaKey) && outline.selectedEntry() && item)
    outline.addAfter(item);
  else if (["Enter", "F2"].includes(key) && text) startTyping(text);
  else if (["Delete", "Backspace"].includes(key) && cursor.value) clearCells();
  else if (key === "Delete" && item?.at === at) act({ do: "Delete", at });
  else if (key.length === 1 && cursor.value && !isShortcut(event)) startTyping(at, { typed: key });
  else return false;
  return true;
}

// On Windows, AltGr arrives as Ctrl and Alt together.
const isShortcut = (event: KeyboardEvent): boolean =>
  event.metaKey || (event.ctrlKey && !event.altKey);

function moveCursor(event: KeyboardEvent, step?: [number, number]): boolean {
  if (!cursor.value) return false;
  const { cell, to } = cursor.value;
  if (step && event.shiftKey) {
    cursor.value = { cell, to: neighbour(to, ...step) ?? to };
    return true;
  }
  const next = step ? neighbour(cell, ...step) : neighbour(cell, 0, event.shiftKey ? -1 : 1, true);
  const at = next && addressOf(next);
  if (at) reveal(at);
  return Boolean(at) || (step?.[0] ? selectNextText(step[0], `${cell.grid}/`) : Boolean(step));
}

/** Select the next or the previous text of the pages, outside the address `skipped`. */
function selectNextText(direction: number, skipped = "\0"): boolean {
  const pages = [...loadedPages.value.values()].sort((a, b) => a.number - b.number);
  const all = [...new Set(pages.flatMap(({ texts }) => texts.map(({ at }) => at)))];
  const order = direction > 0 ? all : all.reverse();
  const here = order.findIndex(
    (at) => at === selected.value || at.startsWith(`${selected.value}/`) || at.startsWith(skipped),
  );
  const next = order
    .slice(here + 1)
    .find((at) => textAt(at) !== undefined && !at.startsWith(skipped));
  if (next) reveal(next);
  return Boolean(next);
}
