// What is selected, and which text is being typed on the page.

import { batch, computed, effect, signal } from "@preact/signals";
import { restructure, withVersion } from "../server/edits";
import { game, source, view } from "../server/state";
import type { Action, Span } from "../server/types";
import {
  addressOf,
  ancestry,
  around,
  blockOf,
  type Cell,
  cellAt,
  isBlock,
  itemsAround,
  join,
  nodeAt,
  placesOf,
  shapeNamed,
  textAt,
} from "./tree";
import { isPlaceholder } from "./words";

const chosen = signal("");
/** Cells are selected by position, since a new key gives a whole row new addresses. */
export const cursor = signal<{ cell: Cell; to: Cell } | null>(null);
export const selected = computed(
  () => (cursor.value && addressOf(cursor.value.cell)) ?? chosen.value,
);
/** An address that the pages should scroll to, as soon as they have it. */
export const revealing = signal<string | null>(null);

export interface Typing {
  at: string;
  cell?: Cell;
  /** Where the caret starts: after some printed words, or with everything selected. */
  caret: { before: string; after: string } | "all";
  /** Letters that replace the text. */
  typed?: string;
  page?: number;
  y?: number;
}

export const typing = signal<Typing | null>(null);
/** Whether the text that is being typed differs from the saved one. */
export const hasTyped = signal(false);
/** Words that Escape dropped, and the version of the game at the time. */
export const dropped = signal<{ words: Typing; version?: string } | null>(null);
/** The dropped words are the next thing to undo, until the game changes. */
export const restorable = computed(() =>
  dropped.value?.version === source.value?.version ? dropped.value?.words : undefined,
);
/** Set by the page's editor, to keep what has been typed. */
export const keepTyping = { current: () => {} };

/** While this is set, the next click on the page is given to it. */
export const pointing = signal<{
  prompt: string;
  use: (at: string, across: number, down: number) => void;
} | null>(null);

export function select(at: string): void {
  const cell = cellAt(at);
  batch(() => {
    chosen.value = at;
    cursor.value = cell ? { cell, to: cell } : null;
  });
}

export function selectedSpans(): { rows: Span; columns: Span } {
  const { cell, to } = cursor.value ?? { cell: { row: 0, column: 0 }, to: { row: 0, column: 0 } };
  const span = (a: number, b: number): Span => [Math.min(a, b), Math.max(a, b)];
  return { rows: span(cell.row, to.row), columns: span(cell.column, to.column) };
}

/** Return the address of the text to type for an address, if it has one. */
export function textOf(at: string): string | undefined {
  if (textAt(at) !== undefined) return at.endsWith("/id") ? undefined : at;
  const shape = shapeNamed(nodeAt(at)?.shape ?? "");
  const keys = ["title", "ask", "text", "label", "box"].map((key) => join(at, key));
  const hasTitle = shape?.keys.some((key) => key.name === "title");
  const isTop = at === blockOf(at) && hasTitle;
  return isTop ? join(at, "title") : shape && keys.find((key) => textAt(key) !== undefined);
}

/** Return the address of the first text in an item that the user has not yet typed over. */
export function placeholderIn(item: string, except = ""): string | undefined {
  const isLeft = ([at, text]: [string, string]) =>
    at.startsWith(`${item}/`) && at !== except && isPlaceholder(text);
  const lineOf = (at: string) => ancestry(at)[0]?.line ?? 0;
  const left = Object.entries(source.value?.game?.texts ?? {}).filter(isLeft);
  return left.map(([at]) => at).toSorted((a, b) => lineOf(a) - lineOf(b))[0];
}

export function startTyping(at: string, how: Partial<Typing> = {}): void {
  keepTyping.current();
  batch(() => {
    select(at);
    typing.value = { at, cell: cellAt(at), caret: "all", ...how };
  });
}

/** Select something, and show the card or book that prints it. */
export function reveal(at: string): void {
  keepTyping.current();
  select(at);
  revealing.value = at;
}

effect(() => {
  const top = revealing.value === null ? undefined : nodeAt(blockOf(revealing.value));
  const state = game.value;
  if (!top || !state) return;
  const homes = (isBlock(top) ? placesOf(top) : [top]).map((node) =>
    around(node.at, "Card", "Book"),
  );
  // A card for several sides is printed once for each, with the side after its id.
  const ids = state.documents.map(({ id }) => id);
  const exact = homes.flatMap((home) => ids.filter((id) => id === home?.name));
  const bySide = homes.flatMap((home) => ids.filter((id) => id.startsWith(`${home?.name}-`)));
  const spare = state.documents.find(({ kind }) => kind === "unplaced");
  const isUnplaced = spare && !homes.length && state.unplaced.includes(top.name);
  const wanted = isUnplaced ? [spare.id] : exact.length ? exact : bySide;
  if (wanted[0] && !wanted.includes(state.viewed.id)) view(wanted[0]);
});

/** Collect the letters that are typed until the returned function is called, which returns them. */
function typeAhead(): () => string {
  let letters = "";
  const collect = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key.length === 1) letters += event.key;
    if (event.key === "Backspace") letters = letters.slice(0, -1);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", collect, true);
  return () => {
    removeEventListener("keydown", collect, true);
    return letters;
  };
}

/** Do an action, and select its result. With `thenType`, start typing that result's text. */
export async function act(action: Action, thenType = false): Promise<boolean> {
  keepTyping.current();
  const takeLetters = thenType ? typeAhead() : () => "";
  const changed = await restructure("edit", () => withVersion(action));
  const typed = takeLetters();
  if (changed?.select == null) return false;
  const text = thenType ? textOf(changed.select) : undefined;
  reveal(changed.select);
  // A text that was only moved keeps its words, and typing goes on at its end.
  const isMoved = action.do === "MoveItem";
  const caret = isMoved ? { before: "", after: "" } : "all";
  if (text) startTyping(text, { caret, typed: typed && (isMoved ? textAt(text) + typed : typed) });
  return true;
}

export const selectedItem = computed(() => itemsAround(selected.value)[0]);
