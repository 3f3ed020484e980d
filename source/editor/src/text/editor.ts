// A small editor for one text, on the page or in a form, and the commands that format its words.

import { defaultKeymap, history, historyKeymap, insertNewline } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { signal } from "@preact/signals";
import * as icons from "lucide-preact";
import { pickColour } from "../dialogs/colours";
import { dialogs } from "../dialogs/Dialog";
import { adjustPicture, pickIcon } from "../dialogs/pictures";
import { pickTarget } from "../dialogs/targets";
import type { Command } from "../game/commands";
import { chooseFiles, isPicture, PICTURES, pictureMarkup, upload } from "../game/files";
import { inCell, leaveSigns, markup, PICTURE, style, toggle } from "./markup";

interface Options {
  parent: HTMLElement;
  text: string;
  at: () => string;
  label: string;
  /** A line breaks with `<br>`, and only prose can have paragraphs. */
  isProse: boolean;
  extensions: Extension;
  onLeave: () => void;
}

/** The editor that has the focus, or that will get it back from a dialog. */
export const activeText = signal<{ view: EditorView; at: () => string } | null>(null);
let isChoosing = false;

export function createEditor({ parent, text, at, label, isProse, extensions, onLeave }: Options) {
  const view: EditorView = new EditorView({
    parent,
    doc: text,
    extensions: [
      extensions,
      markup,
      inCell.of(at().includes("/grid/")),
      history(),
      keymap.of([
        { key: "Shift-Enter", run: (view) => newLine(view, isProse) },
        { key: "Mod-k", run: () => Boolean(addLink(view)), preventDefault: true },
        ...historyKeymap,
        ...defaultKeymap.filter(({ key }) => !key?.includes("Enter") && !key?.startsWith("Alt-")),
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, spellcheck: "true" }),
      EditorView.domEventHandlers({
        focus: () => {
          activeText.value = { view, at };
        },
        blur: () => {
          // Going to another window, perhaps to copy something, is not leaving the text.
          if (isChoosing || dialogs.value.length || !document.hasFocus()) return;
          forget(view);
          onLeave();
        },
        dblclick: (event) => {
          if ((event.target as Element).matches(".chip.picture")) resizePicture(view, event);
        },
        paste: (event) => addPictures(view, at(), [...(event.clipboardData?.files ?? [])], event),
        drop: (event) => addPictures(view, at(), [...(event.dataTransfer?.files ?? [])], event),
      }),
    ],
  });
  return view;
}

/** Start a new line, paragraph or bullet. On an empty bullet, end the list. */
export function newLine(view: EditorView, isProse: boolean): boolean {
  leaveSigns(view);
  if (!isProse) return insert(view, "<br>");
  const { from, to, text } = view.state.doc.lineAt(view.state.selection.main.head);
  const isCell = view.state.facet(inCell).includes(true);
  if (/^\s*[-*] +$/.test(text)) {
    view.dispatch({ selection: { anchor: from, head: to } });
    return insert(view, from && !isCell ? "\n" : "");
  }
  // A single new line would be joined to the last, except in a list or a cell.
  if (/^\s*[-*] /.test(text)) return insert(view, "\n- ");
  return isCell ? insertNewline(view) : insert(view, "\n\n");
}

export function forget(view: EditorView): void {
  if (activeText.value?.view === view) activeText.value = null;
}

function insert(view: EditorView, text: string): boolean {
  view.dispatch(view.state.replaceSelection(text));
  return true;
}

/** Ask the user for something without leaving the text, and use the answer if there is one. */
async function choose<T>(
  view: EditorView,
  ask: () => Promise<T | null | undefined>,
  use: (answer: T) => void,
) {
  isChoosing = true;
  const answer = await ask().finally(() => {
    isChoosing = false;
  });
  if (answer != null) use(answer);
  view.focus();
}

function addLink(view: EditorView): Promise<void> {
  const { from, to } = view.state.selection.main;
  const words = view.state.sliceDoc(from, to);
  const label = /^[^[\]|*\n]+$/.test(words) && words !== view.state.doc.toString() ? words : "";
  const space = label.slice(label.trimEnd().length);
  return choose(view, pickTarget, (link) => {
    if (words && !label) view.dispatch({ selection: { anchor: to } });
    insert(view, label ? `[[${link}|${label.trim()}]]${space}` : `[[${link}]]`);
  });
}

function addPictures(view: EditorView, at: string, files: File[], event: Event): boolean {
  // A spreadsheet copies a picture of its cells too.
  if (event instanceof ClipboardEvent && event.clipboardData?.getData("text/plain")) return false;
  const [file] = files.filter(isPicture);
  if (!file) return false;
  event.stopPropagation();
  choose(
    view,
    () => upload(file, at),
    (name) => insert(view, pictureMarkup(name)),
  );
  return true;
}

function resizePicture(view: EditorView, event: MouseEvent): void {
  const position = view.posAtDOM(event.target as Node);
  const pictures = [...view.state.doc.toString().matchAll(PICTURE)];
  const found = pictures.findLast(({ index }) => index <= position);
  if (!found) return;
  const [from, to] = [found.index + (found[1]?.length ?? 0), found.index + found[0].length];
  choose(
    view,
    () => adjustPicture(found[5] ?? ""),
    (insert) => view.dispatch({ changes: { from, to, insert } }),
  );
}

export function textCommands(): Command[] {
  const active = activeText.value;
  if (!active) return [];
  const { view, at } = active;
  const sized = async (picture: string | null | undefined, usual: string) => {
    const settings = picture ? await adjustPicture(usual) : null;
    return settings === null ? null : `${picture}${settings}`;
  };
  const picture = async () => {
    const [file] = await chooseFiles(PICTURES);
    const name = file && (await upload(file, at()));
    return sized(name && pictureMarkup(name).replace(/\{.*/, ""), "height=12mm");
  };
  const icon = async () => {
    const name = await pickIcon();
    return name && `[[${name}]]`;
  };
  const add = (ask: () => Promise<string | null>) => () => {
    const { from, to } = view.state.selection.main;
    // A text that opened with all its words selected must not be replaced by a picture.
    if (to - from === view.state.doc.length) view.dispatch({ selection: { anchor: 0 } });
    choose(view, ask, (text) => insert(view, text));
  };
  const colour = () => choose(view, pickColour, (name) => style(view, name && `colour=${name}`));
  return [
    { label: "Bold", icon: icons.Bold, run: () => toggle(view, "**"), keys: "Ctrl+B" },
    { label: "Italic", icon: icons.Italic, run: () => toggle(view, "*"), keys: "Ctrl+I" },
    { label: "Colour words", icon: icons.Baseline, run: colour },
    { label: "Highlight", icon: icons.Highlighter, run: () => style(view, "highlight") },
    { label: "Link", icon: icons.Link, run: () => addLink(view), keys: "Ctrl+K" },
    { label: "Insert a picture", icon: icons.Image, run: add(picture) },
    { label: "Insert an icon or a die", icon: icons.Dices, run: add(icon) },
  ];
}
