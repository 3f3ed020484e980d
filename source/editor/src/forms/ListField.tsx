// A list of values or of items, with a small form that adds one.

import { ChevronRight, Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { submitting } from "../dialogs/Dialog";
import { reveal } from "../game/selection";
import { childrenAt, nodeAt, shapeNamed, textAt } from "../game/tree";
import { labelOf, nounOf, sentence, titleOf } from "../game/words";
import { IconButton } from "../panels/controls";
import { restructure, withVersion } from "../server/edits";
import type { Action, FieldType, Key, TreeNode } from "../server/types";
import { Pickers, PlainField, ValueField } from "./values";

type ListType = Extract<FieldType, { field: "list" }>;

/** Change a list without changing the selection, so that its form stays open. */
const changeList = (action: Action) => restructure("edit", () => withVersion(action));

export function ListField({
  at,
  of: key,
  type,
}: {
  at: string;
  of: Key;
  type: ListType;
}): JSX.Element {
  return (
    <div class="list">
      {childrenAt(at).map((item) => (
        <div key={item.at} class="row">
          {item.shape ? (
            <Item node={item} by={type.by} />
          ) : (
            <ValueField at={item.at} of={{ ...key, type: type.item }} label={labelOf(key.name)} />
          )}
          <IconButton
            label={`Delete ${titleOf(item)}`}
            icon={X}
            run={() => changeList({ do: "Delete", at: item.at })}
          />
        </div>
      ))}
      <NewItem at={at} of={key} type={type} />
    </div>
  );
}

function Item({ node, by }: { node: TreeNode; by?: string }): JSX.Element {
  const shape = shapeNamed(node.shape);
  const keyNamed = (name?: string) => shape?.keys.find((key) => key.name === name);
  const [name, short] = [by === "id" ? undefined : keyNamed(by), keyNamed(shape?.short)];
  const isTyped =
    short && textAt(`${node.at}/${short.name}`) !== undefined && node.shape !== "Node";
  const colour = node.shape === "Code" && keyNamed("colour");
  return (
    <>
      {name && (
        <div class="name">
          <PlainField at={`${node.at}/${name.name}`} of={name} label={labelOf(name.name)} />
        </div>
      )}
      {by === "id" && isTyped && <small>{node.name}</small>}
      {isTyped ? (
        <ValueField
          at={`${node.at}/${short.name}`}
          of={short}
          label={`${sentence(nounOf(node.shape))} ${node.name}`.trim()}
        />
      ) : (
        <span class="summary">{titleOf(node)}</span>
      )}
      {colour && (
        <ValueField at={`${node.at}/colour`} of={colour} label={`Colour of ${node.name}`} />
      )}
      <IconButton
        label={`Settings of ${titleOf(node)}`}
        icon={ChevronRight}
        run={() => reveal(node.at)}
      />
    </>
  );
}

/** One value to ask for, and the keys that lead to it in the new item. */
interface Question {
  path: string[];
  key: Key;
}

/** Return the fewest values that make a valid item of a type. `first` picks among its `needs`. */
function questionsFor(type: FieldType, key: Key, given?: string, first?: string): Question[] {
  if (type.field === "either") return questionsFor(type.options[0] ?? { field: "word" }, key);
  if (type.field === "list") return questionsFor(type.item, key);
  const shape = type.field === "shape" && shapeNamed(type.shape);
  if (!shape) return [{ path: [], key: { ...key, type } }];
  const main = first ?? (shape.short || shape.needs[0]);
  const needed = shape.keys.filter(
    ({ name, required }) => name !== given && (required || name === main),
  );
  const isShort = needed.length === 1 && needed[0]?.name === shape.short;
  return needed.flatMap((inner) =>
    questionsFor(inner.type, inner).map(({ path, key }) => ({
      key,
      path: isShort && !path.length ? [] : [inner.name, ...path],
    })),
  );
}

function built(questions: Question[], answers: (string | undefined)[]): unknown {
  const top: Record<string, unknown> = {};
  for (const [n, { path }] of questions.entries()) {
    const keys = ["value", ...path];
    let holder = top;
    for (const key of keys.slice(0, -1)) {
      holder[key] ??= {};
      holder = holder[key] as Record<string, unknown>;
    }
    holder[keys.at(-1) ?? ""] = answers[n];
  }
  return top.value;
}

/** Return each form that a new item can take: its type, and the key that it starts from. */
function formsOf(item: FieldType): { label: string; type: FieldType; first?: string }[] {
  const options = item.field === "either" ? item.options : [item];
  return options.flatMap((type) => {
    const shape = type.field === "shape" ? shapeNamed(type.shape) : undefined;
    const label = type.field === "shape" ? sentence(nounOf(type.shape)) : "";
    // A part of a display is a box, a track or a grid, and cannot change from one to another.
    const isOneOf = type.field === "shape" && type.shape === "Part";
    return isOneOf && shape
      ? shape.needs.map((first) => ({ label: labelOf(first), type, first }))
      : [{ label, type }];
  });
}

function NewItem({ at, of: key, type }: { at: string; of: Key; type: ListType }): JSX.Element {
  const [chosen, setChosen] = useState<number | null>(null);
  const element = useRef<HTMLFormElement>(null);
  const forms = formsOf(type.item);
  const form = forms[chosen ?? 0] ?? { label: "", type: type.item };
  const noun =
    type.item.field === "shape"
      ? nounOf(type.item.shape)
      : key.name
          .replace(/s$/, "")
          .replace(/^show$/, "block")
          .replaceAll("-", " ");
  if (chosen === null) {
    const open = () => {
      setChosen(0);
      requestAnimationFrame(() => element.current?.querySelector("input")?.focus());
    };
    return (
      <button type="button" class="plain" onClick={open}>
        <Plus size={14} /> Add {noun}
      </button>
    );
  }
  const questions = questionsFor(form.type, key, type.by, form.first);
  // Some mappings may be typed as lists, whose items then have their names as keys.
  const isListed = nodeAt(at)?.children[0]?.name === "";
  const add = async (fields: Record<string, string>) => {
    const value = built(
      questions,
      questions.map((_, n) => fields[n]),
    );
    const name =
      type.by === "id"
        ? fields.name
            ?.trim()
            .toLowerCase()
            .replace(/[^\p{L}\p{N}]+/gu, "-")
        : fields.name;
    const listed = { [type.by ?? ""]: name, [questions[0]?.key.name ?? ""]: fields[0] };
    if (
      !(await changeList(
        type.by && isListed
          ? { do: "AddItem", at, value: listed }
          : { do: "AddItem", at, value, name },
      ))
    )
      return;
    element.current?.reset();
    element.current?.querySelector("input")?.focus();
  };
  return (
    <form
      ref={element}
      class="new"
      aria-label={`New ${noun}`}
      onSubmit={submitting(add)}
      onKeyDown={(event) => event.key === "Escape" && setChosen(null)}
    >
      {forms.length > 1 && (
        <select
          aria-label="Kind"
          value={chosen}
          onChange={(event) => setChosen(Number(event.currentTarget.value))}
        >
          {forms.map(({ label }, n) => (
            <option key={label} value={n}>
              {label}
            </option>
          ))}
        </select>
      )}
      {type.by && (
        <input
          name="name"
          required
          aria-label="Name"
          placeholder={key.name === "legend" ? "Code, such as DE" : "Name"}
        />
      )}
      {questions.map(({ key: asked, path }, n) => {
        const use = (value: string) => {
          const input = element.current?.elements.namedItem(String(n));
          if (input instanceof HTMLInputElement) input.value = value;
          if (questions.length === 1 && !type.by) element.current?.requestSubmit();
        };
        const label = labelOf(path.at(-1) ?? asked.name);
        return (
          <div key={path.join()} class="row">
            <input
              name={String(n)}
              required
              aria-label={label}
              title={asked.about.replaceAll("`", "")}
              placeholder={form.label === "Modifier" ? "+1 in rain" : label}
            />
            <Pickers at={at} of={asked} use={use} />
          </div>
        );
      })}
      <div class="row">
        <button type="submit">Add</button>
        <button type="button" class="plain" onClick={() => setChosen(null)}>
          Close
        </button>
      </div>
    </form>
  );
}
