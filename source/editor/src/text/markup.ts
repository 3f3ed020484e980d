// Shows a text's markup as what it means: bold words, links and pictures.
//
// The document stays exactly as it is typed in the YAML, so editing a word changes nothing else.

import {
  type EditorState,
  type Extension,
  Facet,
  type Range,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  ViewPlugin,
  WidgetType,
} from "@codemirror/view";
import { colourOf } from "../dialogs/colours";
import { linkLabel } from "../game/words";

class Chip extends WidgetType {
  constructor(
    readonly label: string,
    readonly kind: string,
  ) {
    super();
  }

  eq(other: Chip): boolean {
    return other.label === this.label && other.kind === this.kind;
  }

  toDOM(): HTMLElement {
    const className = `chip ${this.kind}`;
    return Object.assign(document.createElement("span"), { className, textContent: this.label });
  }

  ignoreEvent(): boolean {
    return false;
  }
}

const SETTINGS = String.raw`(?: ?\{\s*(?:height|width|left|right|colou?r)[^{}]*\})?`;
export const PICTURE = new RegExp(
  String.raw`(!\[([^\]]*)\]\(([^)]*)\)|\[\[((?:icon|d\d+):[^\]|]+)\]\])(${SETTINGS})`,
  "g",
);
const LINK = new RegExp(String.raw`\[\[([^\[\]|]+?)(?:\\?\|([^\[\]]*))?\]\]${SETTINGS}`, "g");
// Each has the opening sign, the words and the closing sign.
const BOLD = /(\*\*)(?=\S)((?:(?!\*\*|\n\n).)*?\S *)(\*\*)(?!\*)/gs;
const ITALIC =
  /(?<![\w)\]%\\]|(?<!\*)\*|\*{3})(\*)(?=[^\s*])((?:[^*\n]|\*\*[^*\n]+\*\*)+)(\*)(?!\w|\*(?!\*))/g;
const STYLED = /(?<![[!\\])(\[)([^[\]]+)(\]\{(?:colou?r|highlight|small-?caps)[^{}]*\})/g;

export const inCell = Facet.define<boolean>();

interface Shown {
  all: DecorationSet;
  /** The ranges that the caret skips. */
  atoms: DecorationSet;
}

/** Return the line ends that print as a space: those that only keep a YAML file's lines short. */
export function softBreaks(isCell: boolean): RegExp {
  const notAnItem = String.raw`(?!\s|(?:[-*+]|\d+[.)]) )`;
  const unindented = String.raw`|\n(?!\*\*)${notAnItem}`;
  return new RegExp(String.raw`(?<=\S)(?:\n +${notAnItem}${isCell ? "" : unindented})(?=\S)`, "g");
}

function decorate(state: EditorState): Shown {
  const text = state.doc.toString();
  const [atoms, marks]: [Range<Decoration>[], Range<Decoration>[]] = [[], []];
  const replace = (from: number, length: number, widget?: Chip) => {
    const isFree = !atoms.some((atom) => atom.from < from + length && from < atom.to);
    if (isFree) atoms.push(Decoration.replace({ widget }).range(from, from + length));
  };
  for (const { index, 0: all, 2: words, 3: file, 4: ours } of text.matchAll(PICTURE)) {
    const name = words || (file ?? ours ?? "").replace(/^icon:|^.*\//, "");
    replace(index, all.length, new Chip(name, "picture"));
  }
  for (const { index, 0: all, 1: name = "", 2: words } of text.matchAll(LINK)) {
    replace(index, all.length, new Chip(words || linkLabel(name.trim()), "link"));
  }
  for (const { index, 0: all } of text.matchAll(/<br ?\/?>/gi)) {
    replace(index, all.length, new Chip("↵", "break"));
  }
  for (const { index, 0: all } of text.matchAll(softBreaks(state.facet(inCell).includes(true)))) {
    replace(index, all.length, new Chip(" ", "space"));
  }
  for (const pattern of [BOLD, ITALIC, STYLED]) {
    for (const { index, 1: open = "", 2: words = "", 3: close = "" } of text.matchAll(pattern)) {
      const [from, to] = [index + open.length, index + open.length + words.length];
      replace(index, open.length);
      replace(to, close.length);
      marks.push(Decoration.mark({ attributes: { style: styleOf(close) } }).range(from, to));
    }
  }
  return { all: Decoration.set([...atoms, ...marks], true), atoms: Decoration.set(atoms, true) };
}

function styleOf(closing: string): string {
  if (closing[0] === "*") return closing === "**" ? "font-weight:600" : "font-style:italic";
  const colour = colourOf(closing.match(/colou?r=([^\s}]+)/)?.[1] ?? "");
  return [
    colour && `color:${colour}`,
    closing.includes("highlight") && "background:#fbeea6;color:#16181c",
    closing.includes("caps") && "font-variant:small-caps",
  ]
    .filter(Boolean)
    .join(";");
}

const shown = StateField.define<Shown>({
  create: decorate,
  update: (old, change) => (change.docChanged ? decorate(change.state) : old),
  provide: (field) => [
    EditorView.decorations.from(field, (value) => value.all),
    EditorView.atomicRanges.of((view) => view.state.field(field).atoms),
  ],
});

/** Step over a hidden sign, so that Backspace or Delete takes a letter and not half of a pair. */
function skipSign(view: EditorView, forward: boolean): boolean {
  const { head, empty } = view.state.selection.main;
  view.state.field(shown).atoms.between(head, head, (from, to, { spec }) => {
    if (empty && !spec.widget && head === (forward ? from : to)) {
      view.dispatch({ selection: { anchor: forward ? to : from } });
    }
  });
  return false;
}

/** Move the caret past the signs that close its words, since a pair cannot span a new line. */
export function leaveSigns(view: EditorView): void {
  const { head, empty } = view.state.selection.main;
  const ends = [BOLD, ITALIC, STYLED].flatMap((pattern) => {
    const pair = empty ? pairAround(view, pattern, head, head) : undefined;
    return pair && /^\**$/.test(view.state.sliceDoc(head, pair.end)) ? [pair.to] : [];
  });
  if (ends.length) view.dispatch({ selection: { anchor: Math.max(...ends) } });
}

type Sign = "**" | "*";
const setWaiting = StateEffect.define<Sign[]>();

/** The signs for the next letter that is typed. An empty pair in the text would not be markup. */
const waiting = StateField.define<Sign[]>({
  create: () => [],
  update(signs, change) {
    for (const effect of change.effects) if (effect.is(setWaiting)) return effect.value;
    return change.docChanged || !change.newSelection.eq(change.startState.selection) ? [] : signs;
  },
});

function typeInSigns(
  view: EditorView,
  from: number,
  to: number,
  text: string,
  signs: Sign[],
): boolean {
  if (!signs.length || view.compositionStarted) return false;
  const sign = text.trim() ? signs.join("") : "";
  view.dispatch({
    changes: { from, to, insert: sign + text + sign },
    selection: { anchor: from + sign.length + text.length },
    effects: setWaiting.of(sign ? [] : signs),
    userEvent: "input.type",
  });
  return true;
}

/** Put the signs around composed letters afterwards, since any change would end the composition. */
const composeInSigns = ViewPlugin.define(() => ({ signs: [] as Sign[], from: 0 }), {
  eventObservers: {
    compositionstart(_, { state }) {
      [this.signs, this.from] = [state.field(waiting), state.selection.main.from];
    },
    compositionend({ data }, view) {
      const { signs, from } = this;
      // The editor reads the last letters from the page only after this event.
      const finish = () => {
        const to = view.state.selection.main.head;
        if (!signs.length || to < from || !view.state.sliceDoc(from).startsWith(data)) return;
        if (view.compositionStarted) Object.assign(this, { signs, from });
        else typeInSigns(view, from, to, view.state.sliceDoc(from, to), signs);
      };
      setTimeout(finish);
    },
  },
});

export const markup: Extension = [
  shown,
  waiting,
  composeInSigns,
  EditorView.inputHandler.of((view, from, to, text) =>
    typeInSigns(view, from, to, text, view.state.field(waiting)),
  ),
  keymap.of([
    { key: "Backspace", run: (view) => skipSign(view, false) },
    { key: "Delete", run: (view) => skipSign(view, true) },
    { key: "Mod-b", run: (view) => toggle(view, "**") },
    { key: "Mod-i", run: (view) => toggle(view, "*") },
  ]),
];

/** Return the selection without the spaces at its ends, or else the word at the caret. */
function selectedWords({ state }: EditorView): { from: number; to: number } {
  const { main } = state.selection;
  const { from, to } = main.empty ? (state.wordAt(main.head) ?? main) : main;
  const text = state.sliceDoc(from, to);
  return { from: from + text.length - text.trimStart().length, to: from + text.trimEnd().length };
}

/** A pair of signs. Its words are from `start` to `end`. */
interface Pair {
  from: number;
  start: number;
  end: number;
  to: number;
}

function pairAround(view: EditorView, pattern: RegExp, from: number, to: number): Pair | undefined {
  return [...view.state.doc.toString().matchAll(pattern)]
    .map(({ index, 0: all, 1: open = "", 2: words = "" }) => {
      const start = index + open.length;
      return { from: index, start, end: start + words.length, to: index + all.length };
    })
    .find((pair) => pair.from <= from && to <= pair.to);
}

/** Put signs around some words, inside any spaces at their ends. */
function wrapped(words: string, open: string, close: string): string {
  return words.replace(/\S(?:.*\S)?/s, (inner) => open + inner + close);
}

/** Work as in a word processor: on the selection, on the word around the caret, or on what is typed next. */
export function toggle(view: EditorView, sign: Sign): boolean {
  const { state } = view;
  const { head, empty } = state.selection.main;
  const word = state.wordAt(head);
  const signs = state.field(waiting);
  const wait = (next: Sign[]) => view.dispatch({ effects: setWaiting.of(next) });
  const pattern = sign === "**" ? BOLD : ITALIC;
  const pair = pairAround(view, pattern, head, head);
  // A star straight after a letter is a footnote's sign, so only a whole word can be in italics.
  const isInWord = word && word.from < head && (head < word.to || (sign === "*" && !pair));
  if (signs.includes(sign)) wait(signs.filter((other) => other !== sign));
  else if (!empty || isInWord) toggleWords(view, pattern, sign);
  else if (!pair) wait([...signs, sign]);
  else if (!crossSign(view, pair, sign)) toggleWords(view, pattern, sign);
  return true;
}

/** At either end of a pair, take the caret to the other side of the sign. */
function crossSign(view: EditorView, { from, start, end, to }: Pair, sign: Sign): boolean {
  const { state } = view;
  const { head } = state.selection.main;
  const inner = state.sliceDoc(head, end);
  if (head <= start || head === to) {
    view.dispatch({ selection: { anchor: head === to ? end : head === from ? start : from } });
    return true;
  }
  if (!/^\**$/.test(inner)) return false;
  const spaces = state.sliceDoc(start, head).match(/ *$/)?.[0] ?? "";
  view.dispatch({
    changes: { from: head - spaces.length, to, insert: inner + sign + spaces },
    selection: { anchor: to },
    // The caret has left the inner pair too, whose style goes on.
    effects: setWaiting.of(inner ? [inner as Sign] : []),
  });
  return true;
}

function toggleWords(view: EditorView, pattern: RegExp, sign: Sign): void {
  const { state } = view;
  const { head, empty } = state.selection.main;
  let { from, to } = selectedWords(view);
  if (from > to) return;
  const pair = pairAround(view, pattern, from, to);
  let [before, words, after] = [sign as string, state.sliceDoc(from, to), sign as string];
  const offset = head - from;
  if (pair) {
    [from, to] = [Math.max(from, pair.start), Math.min(to, pair.end)];
    const [left, right] = [state.sliceDoc(pair.start, from), state.sliceDoc(to, pair.end)];
    // Stars there belong to a pair of the other kind, which stays as it is.
    const rest = (text: string) => (/^\**$/.test(text) ? text : wrapped(text, sign, sign));
    [before, words, after] = [rest(left), state.sliceDoc(from, to), rest(right)];
    [from, to] = [pair.from, pair.to];
  } else words = words.replace(pattern, "$2");
  if (!words && !pair) return;
  const start = from + before.length;
  view.dispatch({
    changes: { from, to, insert: before + words + after },
    selection: empty ? { anchor: start + offset } : { anchor: start, head: start + words.length },
  });
}

/** Give the selected words a setting, in place of any that they have. */
export function style(view: EditorView, setting: string): void {
  const chosen = selectedWords(view);
  const pair = pairAround(view, STYLED, chosen.from, chosen.to);
  const { from, to } = pair ?? chosen;
  const words = view.state.sliceDoc(pair?.start ?? from, pair?.end ?? to);
  const [open, close] = setting ? ["[", `]{${setting}}`] : ["", ""];
  const selection = { anchor: from + open.length, head: from + open.length + words.length };
  if (words) view.dispatch({ changes: { from, to, insert: open + words + close }, selection });
}

/** Remove what typing can leave behind, and would then print: empty or loose pairs of signs. */
export function tidied(text: string): string {
  const tight = (_: string, sign: string, words: string) => wrapped(words, sign, sign);
  return text
    .replace(ITALIC, tight)
    .replace(BOLD, tight)
    .replace(/(?<!\*)\*{4}(?!\*)|\[\]\{(?:colou?r|highlight|small)[^{}]*\}/g, "")
    .trim();
}
