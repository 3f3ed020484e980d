// The controls for single values. Each saves its value as soon as it is complete.

import { isolateHistory } from "@codemirror/commands";
import { Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { useSignal } from "@preact/signals";
import { Search, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { colourOf, pickColour } from "../dialogs/colours";
import { pickFont, sampleFont } from "../dialogs/looks";
import { pickIcon } from "../dialogs/pictures";
import { pickTarget } from "../dialogs/targets";
import { chooseFiles, FONTS, PICTURES, upload } from "../game/files";
import { select, selected } from "../game/selection";
import { around, blockOf, childrenAt, nodeAt, textAt } from "../game/tree";
import { labelOf, linkLabel, sentence, titleOf } from "../game/words";
import { IconButton } from "../panels/controls";
import { reorderedAt, saveValue, withVersion } from "../server/edits";
import { post } from "../server/requests";
import { format } from "../server/state";
import type { Key, TreeNode } from "../server/types";
import { createEditor, forget, newLine } from "../text/editor";
import { tidied } from "../text/markup";

interface Props {
  at: string;
  of: Key;
  label: string;
}

export async function save(at: string, value: unknown, was?: string): Promise<void> {
  const changed = await saveValue(() => at, value, was);
  const [owner, renamed] = [at, changed?.select ?? at].map((address) =>
    address.replace(/\/?[^/]*$/, ""),
  );
  if (!changed || (value !== "" && owner === renamed)) return;
  // A new id or name gives the item another address.
  reorderedAt.value = changed.save;
  if (value !== "" && owner && selected.value.startsWith(owner)) select(renamed ?? "");
}

export function ValueField(props: Props): JSX.Element {
  const { at, of: key, label } = props;
  const value = textAt(at) ?? "";
  switch (key.type.field) {
    case "line":
    case "prose":
      return <RichField key={at} at={at} label={label} isProse={key.type.field === "prose"} />;
    case "bool":
      return (
        <Choices
          {...props}
          choices={["true", "false"]}
          words={(word) => (word === "true" ? "Yes" : "No")}
        />
      );
    case "choice":
      return key.name === "base" ? (
        <Themes at={at} />
      ) : (
        <Choices {...props} choices={key.type.choices} words={sentence} />
      );
    case "paper":
      return <Papers {...props} />;
    case "series":
      return <SeriesField {...props} />;
    case "colour": {
      const choose = async () => {
        const colour = await pickColour(!at.startsWith("theme/") && !at.startsWith("colours/"));
        if (colour !== null) save(at, colour);
      };
      return (
        <button
          type="button"
          class="colour"
          aria-label={`${label}: ${value || "none"}`}
          onClick={choose}
        >
          <span class="swatch" style={{ background: colourOf(value) }} /> {value || "Choose…"}
        </button>
      );
    }
    case "file":
    case "picture":
    case "ref":
      return boxesFor(at).some(({ name }) => name === value) ? (
        <BoxChoice {...props} />
      ) : (
        <div class="row">
          <PlainField {...props} />
          <Pickers at={at} of={key} use={(picked) => save(at, picked)} />
        </div>
      );
    default:
      return <PlainField {...props} />;
  }
}

/** Return the boxes of a chart, if `at` is where one of its arrows leads. */
function boxesFor(at: string): TreeNode[] {
  return around(at, "Node") && at.endsWith("/to") ? childrenAt(`${blockOf(at)}/nodes`) : [];
}

/** A box's id is made for it and never printed, so the user knows it only by its words. */
function BoxChoice({ at, of: key, label }: Props): JSX.Element {
  return (
    <div class="row">
      <select
        aria-label={label}
        value={textAt(at)}
        onChange={(event) => save(at, event.currentTarget.value)}
      >
        {boxesFor(at).map((box) => (
          <option key={box.at} value={box.name}>
            {titleOf(box)}
          </option>
        ))}
      </select>
      <Pickers at={at} of={key} use={(picked) => save(at, picked)} />
    </div>
  );
}

const BLOCK = (kind: string) =>
  !["rule", "step", "node", "figure", "book", "card", "value", "icon", "side", "clock"].includes(
    kind,
  );
const only = (wanted: string) => (kind: string) => kind === wanted;
// What each key can refer to.
export const KINDS: Record<string, (kind: string) => boolean> = {
  ...Object.fromEntries(["each", "advance", "follows", "bands"].map((key) => [key, only("clock")])),
  ...Object.fromEntries(["call", "show", "block", "blocks"].map((key) => [key, BLOCK])),
  rule: only("rule"),
  side: only("side"),
  use: only("table"),
  about: () => true,
  to: (kind) => BLOCK(kind) || ["step", "node"].includes(kind),
};

/** Buttons that choose a file, an icon or a target, for the keys that take one. */
export function Pickers({
  at,
  of: key,
  use,
}: {
  at: string;
  of: Key;
  use: (value: string) => void;
}): JSX.Element {
  const { field } = key.type;
  const pick = (ask: () => Promise<string | null | undefined>) => async () => {
    const value = await ask();
    if (value) use(value);
  };
  const file = async () => {
    const [chosen] = await chooseFiles(key.name.includes("font") ? FONTS : PICTURES);
    return chosen && upload(chosen, at);
  };
  const kinds = at.startsWith("tables/") && key.name === "to" ? undefined : KINDS[key.name];
  const isFile = ["file", "picture"].includes(field) && !["include", "layouts"].includes(key.name);
  return (
    <>
      {isFile && (
        <button type="button" onClick={pick(file)}>
          File…
        </button>
      )}
      {field === "picture" && (
        <button type="button" onClick={pick(pickIcon)}>
          Icon…
        </button>
      )}
      {field === "ref" && kinds && (
        <IconButton
          label={`Search for ${labelOf(key.name).toLowerCase()}`}
          icon={Search}
          run={pick(() => pickTarget(kinds))}
        />
      )}
    </>
  );
}

const DICE = ["d6", "2d6", "3d6", "d8", "d10", "2d10", "d12", "d20", "d66", "d100"];

export function PlainField({ at, of: key, label }: Props): JSX.Element {
  const [value, list] = [textAt(at) ?? "", useId()];
  const examples = key.name === "roll" ? DICE : key.examples;
  const typing = useTyping(value, (text, was) => save(at, text.trim(), was));
  const isLink = key.type.field === "ref" && value && linkLabel(value) !== value;
  return (
    <>
      <input
        aria-label={label}
        title={isLink ? linkLabel(value) : undefined}
        placeholder={key.usual}
        list={examples.length ? list : undefined}
        inputMode={key.type.field === "number" ? "numeric" : undefined}
        {...typing}
      />
      {examples.length > 0 && (
        <datalist id={list}>
          {examples.map((example) => (
            <option key={example} value={example} />
          ))}
        </datalist>
      )}
    </>
  );
}

/** Return the attributes of an input that keeps what is typed while the game changes around it. */
export function useTyping(value: string, keep: (text: string, was: string) => Promise<unknown>) {
  const draft = useSignal<{ text: string; was: string; isSent?: boolean } | null>(null);
  const setDraft = (next: typeof draft.value) => {
    draft.value = next;
  };
  const finish = async () => {
    const typed = draft.value;
    if (!typed || typed.isSent) return;
    typed.isSent = true;
    await keep(typed.text, typed.was);
    if (draft.value === typed) setDraft(null);
  };
  // The text that Escape dropped. The browser's own undo forgets it when the value is replaced.
  const dropped = useRef<string | null>(null);
  const type = (text: string) => {
    dropped.current = null;
    setDraft({
      text,
      was: draft.value?.isSent ? draft.value.text.trim() : (draft.value?.was ?? value),
    });
  };
  type Typed = JSX.TargetedEvent<HTMLInputElement | HTMLTextAreaElement>;
  return {
    value: draft.value?.text ?? value,
    onInput: (event: Typed) => type(event.currentTarget.value),
    onChange: finish,
    onBlur: finish,
    onKeyDown: (event: KeyboardEvent) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && !event.shiftKey;
      if (event.key === "Escape" && draft.value && !draft.value.isSent) {
        dropped.current = draft.value.text;
        setDraft(null);
      } else if (isUndo && dropped.current !== null) {
        event.preventDefault();
        type(dropped.current);
      } else if (event.key === "Enter" && event.target instanceof HTMLInputElement) finish();
    },
  };
}

function SeriesField({ at, label }: Props): JSX.Element {
  const value =
    nodeAt(at)?.range ??
    childrenAt(at)
      .map((child) => textAt(child.at))
      .join("\n");
  const typing = useTyping(value, (text) => {
    const values = text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    return save(at, values.length > 1 ? values : (values[0] ?? ""));
  });
  return (
    <textarea
      aria-label={label}
      rows={Math.min(typing.value.split("\n").length + 1, 8)}
      placeholder="A range such as 1-10, or one on each line"
      {...typing}
    />
  );
}

function Choices({
  at,
  of: key,
  label,
  choices,
  words,
}: Props & { choices: string[]; words: (word: string) => string }): JSX.Element {
  const typed = (textAt(at) ?? "").toLowerCase();
  const value =
    { yes: "true", on: "true", no: "false", off: "false", gray: "grey" }[typed] ?? typed;
  return (
    <select
      aria-label={label}
      value={value === key.usual ? "" : value}
      onChange={(event) => save(at, event.currentTarget.value)}
    >
      <option value="">{key.usual ? words(key.usual) : "Automatic"}</option>
      {choices
        .filter((choice) => choice !== key.usual)
        .map((choice) => (
          <option key={choice} value={choice}>
            {words(choice)}
          </option>
        ))}
    </select>
  );
}

export function RichField({
  at,
  label,
  isProse,
}: {
  at: string;
  label: string;
  isProse: boolean;
}): JSX.Element {
  const [host, editor] = [useRef<HTMLDivElement>(null), useRef<EditorView>()];
  const value = textAt(at) ?? "";
  // The saved text from which the user started.
  const was = useRef(value);
  const show = (text: string) => {
    was.current = text;
    editor.current?.dispatch({
      changes: { from: 0, to: editor.current.state.doc.length, insert: text },
      annotations: isolateHistory.of("full"),
    });
    return true;
  };
  useEffect(() => {
    if (!host.current) return;
    const take = (): [string, string] | null => {
      if (view.state.doc.toString() === was.current) return null;
      const [text, old] = [tidied(view.state.doc.toString()), was.current];
      show(text);
      return [text, old];
    };
    const keep = () => {
      const typed = take();
      if (typed) save(at, ...typed);
      return true;
    };
    const onUnload = () => {
      const [value, was] = take() ?? [];
      if (was !== undefined)
        post("edit", withVersion({ do: "SetValue", at, value, was })).catch(() => null);
    };
    const hasParagraphs = isProse && !at.includes("/grid/");
    const keys = [
      { key: "Enter", run: () => (hasParagraphs ? newLine(view, true) : keep()) },
      { key: "Mod-Enter", run: keep },
      { key: "Escape", run: () => show(textAt(at) ?? "") },
    ];
    const view = createEditor({
      parent: host.current,
      text: was.current,
      at: () => at,
      label,
      isProse,
      onLeave: keep,
      extensions: Prec.high(keymap.of(keys)),
    });
    editor.current = view;
    addEventListener("pagehide", onUnload);
    return () => {
      keep();
      removeEventListener("pagehide", onUnload);
      forget(view);
      view.destroy();
    };
  }, []);
  useEffect(() => {
    if (editor.current?.state.doc.toString() === was.current && value !== was.current) show(value);
  }, [value]);
  return <div ref={host} class="rich" />;
}

function Themes({ at }: { at: string }): JSX.Element {
  const chosen = textAt(at) ?? "modern";
  return (
    <div class="samples">
      {Object.entries(format.value?.themes ?? {}).map(
        ([name, { primary, accent, paper, tint, font }]) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === chosen}
            onClick={() => save(at, name)}
          >
            <span
              class={`theme ${name}`}
              aria-hidden
              style={{
                "--primary": primary,
                "--second": accent,
                "--paper": paper,
                "--tint": tint,
                fontFamily: sampleFont(font),
              }}
            >
              <b>Aid</b>
              <i />
              <i />
              <i />
              <i />
            </span>
            {labelOf(name)}
          </button>
        ),
      )}
    </div>
  );
}

function Papers(props: Props): JSX.Element {
  const chosen = (textAt(props.at) ?? props.of.usual).toLowerCase();
  const isOffered = ([, size]: [string, number[]]) =>
    !props.at.startsWith("books/") || Math.min(...size) >= (format.value?.smallestPage ?? 0);
  return (
    <>
      <div class="samples">
        {Object.entries(format.value?.papers ?? {})
          .filter(isOffered)
          .map(([name, [width, height]]) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === chosen}
              title={`${Math.round(width / 2.835)} × ${Math.round(height / 2.835)} mm`}
              onClick={() => save(props.at, name)}
            >
              <span class="size" style={{ width: width / 28, height: height / 28 }} />
              {labelOf(name)}
            </button>
          ))}
      </div>
      <PlainField {...props} />
    </>
  );
}

export function FontField({ at, label }: { at: string; label: string }): JSX.Element {
  const forTitles = at.endsWith("title-font");
  const file = textAt(childrenAt(at)[0]?.at ?? at);
  const choose = async () => {
    const files = await pickFont(forTitles);
    if (files) save(at, forTitles ? files[0] : files);
  };
  return (
    <div class="row">
      <button
        type="button"
        class="colour"
        aria-label={`Choose the ${label.toLowerCase()}`}
        onClick={choose}
      >
        {file?.replace(/^.*\/|[-.][^/]*$/g, "") ?? "The theme's font…"}
      </button>
      {file && (
        <IconButton
          label={`Use the theme's ${label.toLowerCase()}`}
          icon={X}
          run={() => save(at, "")}
        />
      )}
    </div>
  );
}
