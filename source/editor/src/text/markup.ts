// Shows a text's markup as what it means: bold words, links and pictures.
//
// The document stays exactly as it is typed in the YAML, so editing a word changes nothing else.

import { type EditorState, type Extension, Facet, type Range, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, WidgetType } from "@codemirror/view";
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
const ITALIC = /(?<![\w*)\]%\\])(\*)(?=[^\s*])([^*\n]+)(\*)(?![\w*])/g;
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

export const markup: Extension = [
  shown,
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

/** Put signs around the selected words, in place of any that match `old` there. */
function surround(
  view: EditorView,
  old: RegExp,
  open: string,
  close: string,
  toggles: boolean,
): boolean {
  let { from, to } = selectedWords(view);
  let words = view.state.sliceDoc(from, to);
  for (const { index, 0: all, 2: inner = "" } of view.state.doc.toString().matchAll(old)) {
    if (index <= from && to <= index + all.length) {
      [from, to, words] = [index, index + all.length, inner];
      if (toggles) [open, close] = ["", ""];
    }
  }
  const selection = { anchor: from + open.length, head: from + open.length + words.length };
  if (words) view.dispatch({ changes: { from, to, insert: open + words + close }, selection });
  return true;
}

export function toggle(view: EditorView, sign: "**" | "*"): boolean {
  return surround(view, sign === "**" ? BOLD : ITALIC, sign, sign, true);
}

export function style(view: EditorView, setting: string): void {
  surround(view, STYLED, setting && "[", setting && `]{${setting}}`, false);
}

/** Remove what typing can leave behind, and would then print: empty or loose pairs of signs. */
export function tidied(text: string): string {
  return text
    .replace(BOLD, (_, open, words: string, close) => {
      return open + words.trimEnd() + close + words.slice(words.trimEnd().length);
    })
    .replace(/(?<!\*)\*{4}(?!\*)|\[\]\{(?:colou?r|highlight|small)[^{}]*\}/g, "")
    .trim();
}
