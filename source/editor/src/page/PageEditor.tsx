// Edits a text where it is printed. The editor covers the old words until the page is fitted again.

import { Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { effect, signal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { neighbour, pasteCells, STEPS } from "../game/cells";
import * as outline from "../game/outline";
import {
  act,
  dropped,
  hasTyped,
  keepTyping,
  placeholderIn,
  select,
  selectedItem,
  startTyping,
  type Typing,
  typing,
} from "../game/selection";
import {
  addressOf,
  cellAt,
  itemsAround,
  lastPart,
  shapeNamed,
  targetAt,
  textAt,
} from "../game/tree";
import { isPlaceholder, labelOf, withoutMarkup } from "../game/words";
import { reorderedAt, retype, saveValue, tryOut, withVersion } from "../server/edits";
import { post } from "../server/requests";
import { source } from "../server/state";
import { createEditor, forget } from "../text/editor";
import { softBreaks, tidied } from "../text/markup";
import { caretIn, type Frame, frameOf, frameStyle } from "./frame";
import { loadedPages, scale } from "./loaded";

// How long typing must pause before the page is fitted again.
const PAUSE_MS = 300;
// A book's page follows by itself first. The whole book waits for a longer pause, as it takes longer.
const BOOK_PAUSE_MS = 1500;
// The longest that saving waits for that page's picture, since the server is slow while it saves.
const PICTURE_MS = 400;

/** A text that has been kept, which is shown over the old one until the page has it. */
interface Kept {
  at: string;
  text: string;
  frame: Frame;
  save: number;
}

const kept = signal<Kept[]>([]);
let lastFrame: Frame | null = null;

const pages = (): HTMLElement | null => document.getElementById("pages");

function styleOf(frame: Frame): Record<string, string> {
  const paper = document.getElementById(`page-${frame.page}`);
  return frameStyle(frame, scale.value, paper?.offsetLeft ?? 0, paper?.offsetTop ?? 0);
}

function isOnPage({ at, text, frame }: Kept): boolean {
  const retyped = loadedPages.value.get(frame.page)?.retyped;
  return retyped?.[0] === at && retyped[1] === text;
}

function seenOnPage(text: Kept): Promise<void> {
  let stop = () => {};
  return new Promise<void>((done) => {
    setTimeout(done, PICTURE_MS);
    stop = effect(() => void (isOnPage(text) && done()));
  }).then(() => stop());
}

export function TypingLayer(): JSX.Element {
  useSignalEffect(() => {
    const waiting = kept.value.filter(
      ({ frame, save }) => (loadedPages.value.get(frame.page)?.save ?? save) < save,
    );
    if (waiting.length < kept.value.length) kept.value = waiting;
  });
  return (
    <>
      {kept.value
        .filter((text) => !isOnPage(text))
        .map(({ at, text, frame }) => (
          <div key={at} class={`typed kept ${frame.isBox ? "box" : ""}`} style={styleOf(frame)}>
            <div>{withoutMarkup(text.replace(softBreaks(at.includes("/grid/")), " "))}</div>
          </div>
        ))}
      {typing.value && <PageEditor key={typing.value} wanted={typing.value} />}
      {typing.value && (
        <p id="keys">
          <kbd>Enter</kbd> keeps · <kbd>Shift+Enter</kbd> new line · <kbd>Esc</kbd> drops
        </p>
      )}
    </>
  );
}

/** Until the page has a new text, it is typed just below the last one, or in the middle. */
function standIn(): Frame {
  const [page] = loadedPages.value.values();
  const font = {
    align: "left",
    style: "normal 400",
    family: "aidcard-text",
    colour: "#16181c",
    size: 11,
    leading: 14,
  };
  const look = { indent: 0, isBox: false, font, background: "#fff" };
  const last = lastFrame && loadedPages.value.has(lastFrame.page) ? lastFrame : null;
  const [x, y] = last ? [last.rect.x, last.rect.y + last.rect.height] : [40, 80];
  const width = Math.max(last?.rect.width ?? 0, 120);
  return { ...look, page: last?.page ?? page?.number ?? 0, rect: { x, y, width, height: 14 } };
}

function PageEditor({ wanted }: { wanted: Typing }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const shown = useRef<{ frame: Frame; isExact: boolean; top?: number } | null>(null);
  const at = () => (wanted.cell && addressOf(wanted.cell)) ?? wanted.at;
  // A block with no title prints its id, which has the block's own address.
  const printedAs = textAt(wanted.at) === undefined ? wanted.at.replace(/\/title$/, "") : at();
  const current = [...loadedPages.value.values()].filter((page) => page.save >= reorderedAt.value);
  const last = shown.current;
  const near = last?.isExact ? { page: last.frame.page, y: last.frame.rect.y } : wanted;
  const exact = frameOf(current, [at(), printedAs], near);
  const frame = exact ?? last?.frame ?? standIn();
  shown.current = {
    frame,
    isExact: Boolean(exact ?? last?.isExact),
    top: last?.isExact ? last.top : undefined,
  };
  lastFrame = frame;

  // If fitting moves the text, the view moves with it, so that the caret stays where it is.
  useLayoutEffect(() => {
    const [top = 0, state] = [host.current?.offsetTop, shown.current];
    if (state?.top !== undefined) pages()?.scrollBy(0, top - state.top);
    else host.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (state) state.top = top;
  });
  useLayoutEffect(() => {
    if (host.current) return edit(host.current, wanted, at, () => shown.current?.frame ?? frame);
  }, []);
  return <div ref={host} class={`typed ${frame.isBox ? "box" : ""}`} style={styleOf(frame)} />;
}

/** Start an editor in `parent`, and return a function that removes it. */
function edit(
  parent: HTMLElement,
  wanted: Typing,
  at: () => string,
  frame: () => Frame,
): () => void {
  const isUnsaved = (text: Kept) => text.at === wanted.at && text.save === Number.POSITIVE_INFINITY;
  const was = kept.peek().find(isUnsaved)?.text ?? textAt(wanted.at) ?? "";
  const start =
    was || (wanted.at.endsWith("/title") && targetAt(wanted.at.slice(0, -6))?.title) || "";
  const key = shapeNamed(itemsAround(wanted.at)[0]?.shape ?? "")?.keys.find(
    ({ name }) => name === lastPart(wanted.at),
  );
  let [isOpen, hasTried, timer] = [true, false, 0];
  const action = () => ({
    do: "SetValue" as const,
    at: at(),
    value: tidied(view.state.doc.toString()),
    was,
  });
  const isChanged = () => view.state.doc.toString() !== start;

  const close = (keeps: boolean): boolean => {
    if (!isOpen) return true;
    isOpen = false;
    clearTimeout(timer);
    if (keeps && isChanged()) keep(at, action().value, was, frame());
    else if (hasTried) tryOut(() => null, retype(at(), was));
    if (!keeps && isChanged()) {
      const words = { ...wanted, at: at(), typed: view.state.doc.toString() };
      dropped.value = { words, version: source.peek()?.version };
    }
    hasTyped.value = false;
    if (view.hasFocus) pages()?.focus({ preventScroll: true });
    if (typing.peek() === wanted) typing.value = null;
    return true;
  };
  const onChange = () => {
    hasTyped.value = isOpen && isChanged();
    clearTimeout(timer);
    const started = setTimeout(async () => {
      hasTried = true;
      const isShown = await retype(at(), action().value);
      const tryIt = () => tryOut(() => (action().value ? action() : null));
      if (isOpen && timer === started) timer = setTimeout(tryIt, isShown ? BOOK_PAUSE_MS : 0);
    }, PAUSE_MS);
    timer = started;
  };
  const onUnload = () => {
    if (isOpen && isChanged()) post("edit", withVersion(action())).catch(() => null);
    isOpen = false;
  };
  const view = createEditor({
    parent,
    text: wanted.typed || start,
    at,
    label: wanted.cell ? "Cell" : labelOf(lastPart(wanted.at)),
    isProse: Boolean(wanted.cell) || key?.type.field === "prose",
    onLeave: () => close(true),
    extensions: [
      Prec.high([keymap.of(keysFor(wanted, close)), pasting(wanted, close)]),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    ],
  });
  const end = view.state.doc.length;
  const clicked =
    wanted.caret === "all" || isPlaceholder(start) ? null : caretIn(start, wanted.caret);
  const caret = wanted.typed ? end : clicked;
  view.dispatch({ selection: { anchor: caret ?? 0, head: caret ?? end } });
  view.focus();
  if (wanted.typed) onChange();
  keepTyping.current = () => void close(true);
  addEventListener("pagehide", onUnload);
  return () => {
    close(true);
    removeEventListener("pagehide", onUnload);
    forget(view);
    view.destroy();
  };
}

async function keep(at: () => string, text: string, was: string, frame: Frame): Promise<void> {
  const entry = { at: at(), text, frame, save: Number.POSITIVE_INFINITY };
  kept.value = [...kept.value.filter((other) => other.at !== entry.at), entry];
  const shown = retype(at(), text).then((isShown) => (isShown ? seenOnPage(entry) : null));
  const changed = await saveValue(at, text, was, shown);
  // An emptied text is removed, so what follows it gets other addresses.
  if (changed && !text && !cellAt(at())) reorderedAt.value = changed.save;
  kept.value = kept.value.map((other) =>
    other === entry ? { ...entry, save: changed?.save ?? 0 } : other,
  );
}

type Close = (keeps: boolean) => boolean;

function keysFor({ at, cell }: Typing, close: Close) {
  // After the title of a new step or rule, its text is next.
  const goOn = () => {
    const next =
      at.endsWith("/title") && outline.selectedEntry() && placeholderIn(at.slice(0, -6), at);
    if (next) startTyping(next);
    return true;
  };
  const usual = [
    { key: "Escape", run: () => close(false), stopPropagation: true },
    { key: "Enter", run: () => close(true) && goOn(), stopPropagation: true },
  ];
  if (cell) {
    const go = (down: number, across: number, wraps = false) => {
      const at = addressOf(neighbour(cell, down, across, wraps) ?? { ...cell, row: -1 });
      if (at) startTyping(at);
      return Boolean(at) || wraps;
    };
    const arrows = Object.entries(STEPS).map(([key, [down, across]]) => ({
      key,
      run: (view: EditorView) => isAtEdge(view, down, across) && go(down, across),
    }));
    const below = () =>
      close(true) && Boolean(select(addressOf(neighbour(cell, 1, 0) ?? cell) ?? "") ?? true);
    const addRow = () =>
      act({ do: "AddLine", at: cell.grid, axis: "row", index: cell.row + 1 }, true);
    const next = () => (neighbour(cell, 0, 1, true) ? go(0, 1, true) : Boolean(addRow()));
    const tab = { key: "Tab", run: next, shift: () => go(0, -1, true) };
    return [{ key: "Enter", run: below }, tab, ...arrows, ...usual].map((key) => ({
      ...key,
      stopPropagation: true,
    }));
  }
  const move = (where: typeof outline.indented) => () => {
    const entry = outline.selectedEntry();
    if (entry) outline.moveTo(entry, where(entry), true);
    return Boolean(entry);
  };
  // Elsewhere in a step or a rule, Tab does nothing, so that the caret stays in the text.
  const indent = (where: typeof outline.indented) => () => {
    const entry = outline.selectedEntry();
    return entry && !outline.isHeading(entry, at) ? true : move(where)();
  };
  const addNext = () => {
    const item = selectedItem.value;
    if (item && ["Step", "Rule", "Modifier", "Remark"].includes(item.shape)) outline.addAfter(item);
    return true;
  };
  return [
    ...usual,
    { key: "Mod-Enter", run: addNext, stopPropagation: true },
    { key: "Tab", run: indent(outline.indented), shift: indent(outline.outdented) },
    { key: "Alt-ArrowUp", run: move((entry) => outline.shifted(entry, -1)), stopPropagation: true },
    {
      key: "Alt-ArrowDown",
      run: move((entry) => outline.shifted(entry, 1)),
      stopPropagation: true,
    },
  ];
}

/** Return whether an arrow key would take the caret out of its text. */
function isAtEdge(view: EditorView, down: number, across: number): boolean {
  const { from, to, head, empty } = view.state.selection.main;
  const end = view.state.doc.length;
  if (!empty) return from === 0 && to === end;
  if (across) return head === (across < 0 ? 0 : end);
  const [here, edge] = [view.coordsAtPos(head), view.coordsAtPos(down < 0 ? 0 : end)];
  return !here || !edge || Math.abs(here.top - edge.top) < 3;
}

function pasting({ cell }: Typing, close: Close) {
  return EditorView.domEventHandlers({
    paste: (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (!cell || !/\t|\n./.test(text)) return false;
      event.stopPropagation();
      close(false);
      pasteCells(text);
      return true;
    },
  });
}
