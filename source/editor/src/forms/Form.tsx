// A form for any part of a game, made from the format's description of its keys.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { childrenAt, gridAt, join, nodeAt, shapeNamed, textAt } from "../game/tree";
import { labelOf } from "../game/words";
import { Message } from "../panels/controls";
import type { FieldType, Key } from "../server/types";
import { GridField } from "./GridField";
import { ListField } from "./ListField";
import { FontField, ValueField } from "./values";

// These are shown even while they are empty. The others wait under "More settings".
const USUAL: Record<string, string[]> = {
  "": ["title", "colour"],
  Game: ["revision", "credit", "language", "terms", "values", "sides"],
  Theme: ["base", "primary", "accent", "font", "title-font", "logo", "banner", "background"],
  Table: ["roll", "legend", "modifiers", "notes"],
  Card: ["size", "landscape"],
  Face: ["landscape", "columns"],
  Book: ["size", "columns", "cover"],
  Rule: ["text", "example", "show"],
  Step: ["text", "rule", "side"],
  Node: ["text"],
  DiagramPicture: ["hex", "count", "height"],
};
// Few games need these.
const LAST = ["id", "unsure", "allow"];
// The outline lists these, and adds them with some content to start from.
const IN_OUTLINE = [
  "books",
  "sequences",
  "tables",
  "notes",
  "flows",
  "displays",
  "diagrams",
  "procedures",
  "cards",
];
// The outline and the page are better places to edit these.
const ELSEWHERE: Record<string, string[]> = {
  "": ["grid", "steps", "rules", "id"],
  Game: ["format", "include", "theme", ...IN_OUTLINE],
  Card: ["front", "inside", "back", "blocks"],
};

export function Form({ at, shape }: { at: string; shape: string }): JSX.Element {
  const { keys = [], either = [], with: needs = {} } = shapeNamed(shape) ?? {};
  const listed = (table: Record<string, string[]>, name: string) =>
    [...(table[""] ?? []), ...(table[shape] ?? [])].includes(name);
  const isSet = (name: string) => nodeAt(join(at, name)) || textAt(join(at, name)) !== undefined;
  const isAllowed = ({ name }: Key) =>
    isSet(name) ||
    (!either.some((names) => names.includes(name) && names.some(isSet)) &&
      (needs[name]?.some(isSet) ?? true));
  const isShown = ({ name, required }: Key) =>
    !listed(ELSEWHERE, name) && (required || isSet(name) || listed(USUAL, name));
  const isSmall = keys.length < 8;
  // A key that the user fills in under "More settings" must not jump away.
  const [first] = useState(
    () => new Set(keys.filter((key) => isShown(key) || (isSmall && !LAST.includes(key.name)))),
  );
  const rank = ({ name, required }: Key) =>
    required ? -1 : ["title", "text", ...(USUAL[shape] ?? []), name].indexOf(name);
  const fields = (wanted: Key[]) =>
    wanted
      .filter(isAllowed)
      .map((key) => <Field key={key.name} at={join(at, key.name)} of={key} />);
  const rest = keys
    .filter((key) => !first.has(key) && !(shape === "Game" && IN_OUTLINE.includes(key.name)))
    .sort((a, b) => LAST.indexOf(a.name) - LAST.indexOf(b.name));
  return (
    <>
      {fields([...first].sort((a, b) => rank(a) - rank(b)))}
      {rest.length > 0 && <Folded label="More settings">{() => fields(rest)}</Folded>}
    </>
  );
}

/** Content that is made only once it is opened, since forms can contain each other without end. */
function Folded(props: {
  label: string;
  about?: string;
  open?: boolean;
  children: () => JSX.Element | JSX.Element[];
}): JSX.Element {
  const [isOpen, setOpen] = useState(props.open ?? false);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary title={props.about?.replaceAll("`", "")}>{props.label}</summary>
      {isOpen && <div class="inside">{props.children()}</div>}
    </details>
  );
}

/** Return the types that a value may have: only its own, if it is there already. */
function typesOf(type: FieldType, at: string): FieldType[] {
  if (type.field !== "either") return [type];
  const node = nodeAt(at);
  const kind = gridAt(at)
    ? "grid"
    : node?.shape
      ? "shape"
      : childrenAt(at)[0]?.shape
        ? "list"
        : "series";
  return node ? type.options.filter(({ field }) => field === kind) : type.options;
}

function Field({ at, of: key }: { at: string; of: Key }): JSX.Element {
  const label = labelOf(key.name);
  const control = (type: FieldType) => {
    if (type.field === "shape") {
      return (
        <Folded label={label} about={key.about}>
          {() => <Form at={at} shape={type.shape} />}
        </Folded>
      );
    }
    if (type.field === "grid") return <Folded label="Cells">{() => <GridField at={at} />}</Folded>;
    const isFont = ["font", "title-font"].includes(key.name);
    return (
      <fieldset class={`field of-${type.field}`}>
        <legend>{label}</legend>
        {isFont ? (
          <FontField at={at} label={label} />
        ) : type.field === "list" ? (
          <ListField at={at} of={key} type={type} />
        ) : (
          <ValueField at={at} of={{ ...key, type }} label={label} />
        )}
        <small class="about">
          <Message text={key.about} />
        </small>
      </fieldset>
    );
  };
  return <>{typesOf(key.type, at).map(control)}</>;
}
