// The small form that adds an item to a list. The server says what to ask, and makes the item.

import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { submitting } from "../dialogs/Dialog";
import { blockOf, gridAt, shapeNamed, targets, textAt } from "../game/tree";
import { labelOf, nounOf, sentence, withoutMarkup } from "../game/words";
import { Message } from "../panels/controls";
import { restructure, withVersion } from "../server/edits";
import type { Action, FieldType, Key } from "../server/types";
import { KINDS, Pickers } from "./values";

export type ListType = Extract<FieldType, { field: "list" }>;

/** Change a list without changing the selection, so that its form stays open. */
export const changeList = (action: Action) => restructure("edit", () => withVersion(action));

// What one item is called, in the lists whose key or shape does not say it.
const NOUNS: Record<string, string> = {
  about: "changed part",
  allow: "accepted finding",
  aside: "aside",
  bands: "band for a clock",
  columns: "column width",
  "design-note": "design note",
  example: "example",
  exception: "exception",
  exits: "answer",
  footnotes: "footnote",
  include: "file",
  index: "index entry",
  notes: "note",
  only: "condition",
  "play-note": "play note",
  procedure: "step",
  rule: "rule reference",
  shifts: "column shift",
  show: "block",
  spans: "merged cells",
  split: "part",
};

function itemNoun({ name }: Key, item: FieldType): string {
  const plain = name.replace(/s$/, "").replaceAll("-", " ");
  return NOUNS[name] ?? (item.field === "shape" ? nounOf(item.shape) : plain);
}

/** Return the type of one value: of an item, if it is a list. */
function single(type: FieldType): FieldType {
  if (type.field === "either") return single(type.options[0] ?? { field: "word" });
  return type.field === "list" ? single(type.item) : type;
}

function keyIn(type: FieldType, name?: string): Key | undefined {
  const shape = type.field === "shape" ? shapeNamed(type.shape) : undefined;
  return shape?.keys.find((key) => key.name === (name ?? shape.short));
}

interface Question {
  path: string;
  key: Key;
  label: string;
  isOptional?: boolean;
}

function question(type: FieldType, ask: string): Question[] {
  const path = ask.replace("?", "");
  const names = path.split("/");
  let key: Key | undefined;
  for (const name of names) key = keyIn(key ? single(key.type) : type, name);
  if (!key) return [];
  const own = single(key.type);
  const end = { from: "First", to: "Last" }[key.name];
  const label = end && names.length > 1 ? `${end} ${names.at(-2)}` : labelOf(key.name);
  const typed = single(keyIn(own)?.type ?? own);
  return [{ path, label, key: { ...key, type: typed }, isOptional: path !== ask }];
}

interface Way {
  label: string;
  questions: Question[];
  shape?: string;
  recipe: number;
}

/** Return each way in which a new item can start. */
function waysToAdd(list: Key, { item, by }: ListType): Way[] {
  return (item.field === "either" ? item.options : [item]).flatMap((type): Way[] => {
    if (type.field !== "shape") {
      const label = sentence(itemNoun(list, item));
      return [{ label, recipe: 0, questions: [{ path: "value", label, key: { ...list, type } }] }];
    }
    // A chart's box gets its id without asking.
    const naming = by && type.shape !== "Node" ? [by] : [];
    return (shapeNamed(type.shape)?.recipes ?? []).map(({ label, asks }, recipe) => ({
      label: label || sentence(nounOf(type.shape)),
      questions: [...new Set([...naming, ...asks])].flatMap((ask) => question(type, ask)),
      shape: type.shape,
      recipe,
    }));
  });
}

/** Return the values, and their labels, if the answer must be one of a few. */
function choicesFor(at: string, { path, key }: Question): [string, string][] | undefined {
  if (key.type.field === "choice") return key.type.choices.map((word) => [word, sentence(word)]);
  if (key.type.field !== "ref") return undefined;
  const kinds = ["bands", "side", "use", "show", "block"].includes(key.name) && KINDS[key.name];
  if (kinds) {
    const others = targets().filter((target) => kinds(target.kind) && target.at !== blockOf(at));
    return others.map(({ link, title }) => [link, title || link]);
  }
  const axis = `${at}/${path}`.match(/\/(row|column)\/?(?:from|to)?$/)?.[1];
  const [head, ...rows] = gridAt(`${blockOf(at)}/grid`)?.cells ?? [];
  if (!axis || !head) return undefined;
  const keys = axis === "row" ? rows.map(([first = ""]) => first) : head.slice(1);
  const names = keys.map(
    (cell) =>
      withoutMarkup(textAt(cell) ?? "")
        .trim()
        .split("\n")[0] ?? "",
  );
  return [...new Set(names)].filter(Boolean).map((name) => [name, name]);
}

function exampleFor(shape: string | undefined, { path }: Question): string | undefined {
  if (shape === "Code" && path === "name") return "Code, such as DE";
  const isModifier = shape === "Modifier" || ["modifiers", "one-of"].includes(path);
  return isModifier ? "+1 in rain" : undefined;
}

export function NewItem({
  at,
  of: key,
  type,
}: {
  at: string;
  of: Key;
  type: ListType;
}): JSX.Element {
  const [chosen, setChosen] = useState<number | null>(null);
  const element = useRef<HTMLFormElement>(null);
  const ways = waysToAdd(key, type);
  const [way, noun] = [ways[chosen ?? -1], itemNoun(key, type.item)];
  const focus = () => element.current?.querySelector<HTMLElement>("[name]")?.focus();
  if (!way) {
    const open = () => {
      setChosen(0);
      requestAnimationFrame(focus);
    };
    return (
      <button type="button" class="plain" onClick={open}>
        <Plus size={14} /> Add {noun}
      </button>
    );
  }
  const { shape, recipe, questions } = way;
  const add = async (answers: Record<string, string>) => {
    const action: Action = shape
      ? { do: "NewItem", at, shape, recipe, answers, by: type.by }
      : { do: "AddItem", at, value: answers.value };
    if (!(await changeList(action))) return;
    for (const input of element.current?.querySelectorAll("input") ?? []) input.value = "";
    focus();
  };
  const field = (asked: Question) => {
    const { path, label, isOptional } = asked;
    const choices = choicesFor(at, asked);
    const use = (value: string) => {
      const input = element.current?.elements.namedItem(path);
      if (input instanceof HTMLInputElement) input.value = value;
      if (questions.length === 1) element.current?.requestSubmit();
    };
    const common = { name: path, required: !isOptional, "aria-label": label };
    return (
      <div key={`${chosen} ${path}`}>
        <small>
          <b>{label}</b> <Message text={asked.key.about} />
        </small>
        <div class="row">
          {choices ? (
            <select {...common}>
              {!choices.length && <option value="">The game has none yet</option>}
              {choices.map(([value, words]) => (
                <option key={value} value={value}>
                  {words}
                </option>
              ))}
            </select>
          ) : (
            <>
              <input {...common} placeholder={exampleFor(shape, asked)} />
              <Pickers at={at} of={asked.key} use={use} />
            </>
          )}
        </div>
      </div>
    );
  };
  return (
    <form
      ref={element}
      class="new"
      aria-label={`New ${noun}`}
      onSubmit={submitting(add)}
      onKeyDown={(event) => event.key === "Escape" && setChosen(null)}
    >
      {ways.length > 1 && (
        <select
          aria-label="Kind"
          value={chosen ?? 0}
          onChange={(event) => setChosen(Number(event.currentTarget.value))}
        >
          {ways.map(({ label }, n) => (
            <option key={label} value={n}>
              {label}
            </option>
          ))}
        </select>
      )}
      {questions.map(field)}
      <div class="row">
        <button type="submit">Add</button>
        <button type="button" class="plain" onClick={() => setChosen(null)}>
          Close
        </button>
      </div>
    </form>
  );
}
