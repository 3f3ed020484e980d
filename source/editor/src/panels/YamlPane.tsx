// The game's files as text, for those who want it, and for repairing a file that does not load.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { signal, untracked, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { selected } from "../game/selection";
import { ancestry } from "../game/tree";
import { change, reorderedAt } from "../server/edits";
import { Refusal } from "../server/requests";
import { editable, game, source } from "../server/state";
import type { Finding, GameFile } from "../server/types";
import { Message } from "./controls";

const PAUSE_MS = 600;
const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
]);

export const yamlOpen = signal(false);
/** Whether the pane has text that is not saved. */
export const yamlChanged = signal(false);
const wanted = signal<{ file: string; line: number } | null>(null);

export function showLine(file: string, line: number): void {
  wanted.value = { file, line };
  yamlOpen.value = true;
}

export function YamlPane(): JSX.Element {
  const files = source.value?.files ?? [];
  useSignalEffect(() => {
    const at = selected.value;
    const node = at ? untrackedNode(at) : undefined;
    if (node && !wanted.peek()) wanted.value = { file: node.file, line: node.line };
  });
  const [name, setName] = useState("");
  const place = wanted.value;
  const requested = files.find(({ path, name }) => [path, name].includes(place?.file ?? ""));
  const file = requested ?? files.find((each) => each.name === name) ?? files[0];
  useEffect(() => {
    if (requested) setName(requested.name);
    else if (place) wanted.value = null;
  }, [requested, place]);
  return (
    <aside id="yaml" aria-label="YAML">
      <select
        aria-label="File"
        value={file?.name}
        onChange={(event) => setName(event.currentTarget.value)}
      >
        {files.map((each) => (
          <option key={each.path}>{each.name}</option>
        ))}
      </select>
      {file && <FileEditor key={file.path} file={file} />}
    </aside>
  );
}

/** Return the node at an address without following the source, which changes at every key. */
function untrackedNode(at: string) {
  return untracked(() => ancestry(at)[0]);
}

function FileEditor({ file }: { file: GameFile }): JSX.Element {
  const [host, editor] = [useRef<HTMLDivElement>(null), useRef<EditorView>()];
  // The saved text on which the user's typing is based.
  const base = useRef(file.text);
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const typed = () => editor.current?.state.doc.toString() ?? base.current;

  const save = async () => {
    let text = typed();
    if (text === base.current) return;
    try {
      const changed = await change("file", () => {
        text = typed();
        return { path: file.path, text, was: base.current };
      });
      [base.current, reorderedAt.value, yamlChanged.value] = [text, changed.save, typed() !== text];
      setRefusal(null);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setRefusal(error);
    }
  };
  const takeTheirs = () => {
    const changes = difference(typed(), file.text);
    base.current = file.text;
    editor.current?.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
    setRefusal(null);
  };
  const keepMine = () => {
    base.current = file.text;
    save();
  };

  useLayoutEffect(() => {
    let timer = 0;
    const onChange = () => {
      yamlChanged.value = typed() !== base.current;
      clearTimeout(timer);
      timer = setTimeout(save, PAUSE_MS);
    };
    const view = new EditorView({
      parent: host.current ?? undefined,
      doc: file.text,
      extensions: [
        lineNumbers(),
        highlightActiveLine(),
        history(),
        yaml(),
        syntaxHighlighting(COLOURS),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
        EditorState.readOnly.of(!editable.value),
        EditorView.contentAttributes.of({
          "aria-label": `${file.name}. Escape and then Tab leaves it.`,
        }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      ],
    });
    editor.current = view;
    return () => {
      clearTimeout(timer);
      save();
      yamlChanged.value = false;
      view.destroy();
    };
  }, []);
  useEffect(() => {
    if (typed() === base.current && file.text !== base.current) takeTheirs();
  }, [file.text]);
  useEffect(() => {
    const view = editor.current;
    const findings = (game.value?.findings ?? []).filter((finding) => finding.file === file.name);
    view?.dispatch(
      setDiagnostics(
        view.state,
        findings.map((finding) => diagnostic(view, finding)),
      ),
    );
  }, [game.value?.findings]);
  useEffect(() => {
    const [view, place] = [editor.current, wanted.value];
    if (!view || !place || ![file.path, file.name].includes(place.file)) return;
    const anchor = view.state.doc.line(Math.min(place.line, view.state.doc.lines)).from;
    view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    wanted.value = null;
  }, [wanted.value]);
  return (
    <>
      {refusal && (
        <div class="banner error" role="alert">
          <p>
            <Message text={refusal.message} /> Your typing is not saved.
          </p>
          <button type="button" onClick={refusal.conflict ? keepMine : save}>
            {refusal.conflict ? "Keep my version" : "Try again"}
          </button>
          <button type="button" onClick={takeTheirs}>
            Use the saved version
          </button>
        </div>
      )}
      <div ref={host} class="code" />
    </>
  );
}

function diagnostic(
  { state: { doc } }: EditorView,
  { line, column, length, severity, message, hint }: Finding,
) {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  const start = Math.min(from + column - 1, to);
  const kind = severity === "note" ? ("info" as const) : severity;
  return {
    from: start,
    to: Math.min(start + length, to),
    severity: kind,
    message: `${message}; ${hint}`,
  };
}

/** Return one change that turns a text into another, and leaves their equal ends alone. */
function difference(old: string, next: string): { from: number; to: number; insert: string } {
  let [from, to, end] = [0, old.length, next.length];
  while (from < to && from < end && old[from] === next[from]) from++;
  while (to > from && end > from && old[to - 1] === next[end - 1]) [to, end] = [to - 1, end - 1];
  return { from, to, insert: next.slice(from, end) };
}
