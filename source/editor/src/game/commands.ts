// The toolbar's commands for whatever is selected.

import * as icons from "lucide-preact";
import { pickColour } from "../dialogs/colours";
import type { Action, Axis, TreeNode } from "../server/types";
import { chooseFiles, dropPictures, PICTURES } from "./files";
import * as outline from "./outline";
import {
  act,
  cursor,
  keepTyping,
  pointing,
  selected,
  selectedSpans,
  startTyping,
} from "./selection";
import {
  around,
  childrenAt,
  gridAt,
  isBlock,
  itemsAround,
  nodeAt,
  parentOf,
  textAt,
  unescaped,
} from "./tree";
import { nounOf, placeholder } from "./words";

export interface Command {
  label: string;
  icon: icons.LucideIcon;
  /** Left out if the command cannot be used now. */
  run?: () => void;
  /** A shorter label that the button shows. Without it, the button has only its icon. */
  words?: string;
  keys?: string;
}

export function commandGroups(): Command[][] {
  const at = selected.value;
  const [item] = itemsAround(at);
  if (cursor.value) return cellCommands(cursor.value.cell.grid);
  if (!item?.at) return [];
  const own = [chartCommands(at), spaceCommands(at), pictureCommands(at), listCommands(item)];
  return [...own, itemCommands(item)].filter((group) => group.length);
}

function cellCommands(at: string): Command[][] {
  const { rows, columns } = selectedSpans();
  const { cells, parts } = gridAt(at) ?? { cells: [], parts: 1 };
  const keyOf = (column: number) => (rows[0] ? Math.ceil(column / parts) : column);
  const lines = (axis: Axis, [before, after, back, on]: Pick<Command, "label" | "icon">[]) => {
    const [first = 0, last = 0] = axis === "row" ? rows : columns.map(keyOf);
    const count = (axis === "row" ? cells.length : (cells[0]?.length ?? 0)) - 1;
    const add = (index: number) => () => act({ do: "AddLine", at, axis, index }, true);
    const move = (to: number) => {
      const isPossible = first > 0 && to > 0 && to <= count;
      return isPossible ? () => act({ do: "MoveLine", at, axis, index: first, to }) : undefined;
    };
    const remove = () => act({ do: "RemoveLines", at, axis, span: [first, last] });
    return [
      { ...after, words: axis === "row" ? "Row" : "Column", run: add(last + 1) },
      { ...before, run: first ? add(first) : undefined },
      { ...back, run: move(first - 1) },
      { ...on, run: move(first + 1) },
      { label: `Delete ${axis}`, icon: icons.Trash2, run: last ? remove : undefined },
    ] as Command[];
  };
  const isInside = at.startsWith("tables/") && rows[1] > 0 && columns[1] > 0;
  const colour = async () => {
    keepTyping.current();
    const colour = await pickColour();
    if (colour !== null) act({ do: "ColourCells", at, rows, columns, colour });
  };
  const merge = () => act({ do: "Merge", at, rows, columns });
  return [
    lines("row", [
      { label: "Insert row above", icon: icons.BetweenHorizontalEnd },
      { label: "Insert row below", icon: icons.Plus },
      { label: "Move row up", icon: icons.ArrowUp },
      { label: "Move row down", icon: icons.ArrowDown },
    ]),
    lines("column", [
      { label: "Insert column left", icon: icons.BetweenVerticalEnd },
      { label: "Insert column right", icon: icons.Plus },
      { label: "Move column left", icon: icons.ArrowLeft },
      { label: "Move column right", icon: icons.ArrowRight },
    ]),
    [
      {
        label: "Merge or split cells",
        icon: icons.TableCellsMerge,
        run: isInside ? merge : undefined,
      },
      { label: "Colour cells", icon: icons.PaintBucket, run: isInside ? colour : undefined },
    ],
  ];
}

function listCommands(item: TreeNode): Command[] {
  const [parent, noun] = [parentOf(item), nounOf(item.shape)];
  if (
    !parent ||
    parent.shape ||
    isBlock(item) ||
    ["Node", "Card", "Book", "Callout"].includes(item.shape)
  )
    return [];
  const mover = (to: ReturnType<typeof outline.beside>) => to && (() => outline.moveTo(item, to));
  const commands: Command[] = [];
  if (["Step", "Rule", "Modifier", "Remark"].includes(item.shape)) {
    const run = () => outline.addAfter(item);
    const words = noun.charAt(0).toUpperCase() + noun.slice(1);
    commands.push({ label: `Add ${noun} after`, words, icon: icons.Plus, run, keys: "Ctrl+Enter" });
  }
  if (item.shape in outline.NESTING) {
    const [indent, outdent] = [outline.indented(item), outline.outdented(item)].map(mover);
    commands.push(
      {
        label: `Add ${noun} inside`,
        icon: icons.CornerDownRight,
        run: () => outline.addInside(item),
      },
      { label: "Outdent", icon: icons.Outdent, run: outdent, keys: "Shift+Tab" },
      { label: "Indent", icon: icons.Indent, run: indent, keys: "Tab" },
    );
  }
  return [
    ...commands,
    { label: "Move up", icon: icons.ArrowUp, run: mover(outline.shifted(item, -1)), keys: "Alt+↑" },
    {
      label: "Move down",
      icon: icons.ArrowDown,
      run: mover(outline.shifted(item, 1)),
      keys: "Alt+↓",
    },
  ];
}

function itemCommands(item: TreeNode): Command[] {
  const [at, noun] = [item.at, nounOf(item.shape)];
  const copy = {
    label: `Duplicate ${noun}`,
    icon: icons.Copy,
    run: () => act({ do: "Duplicate", at }),
  };
  const remove = {
    label: `Delete ${noun}`,
    icon: icons.Trash2,
    run: () => act({ do: "Delete", at }),
  };
  if (item.shape === "Theme") return [];
  return parentOf(item)?.shape || item.shape === "Callout" ? [remove] : [copy, remove];
}

/** Return a function that asks for a click on the page, and does an action with it. */
function byPointing(
  prompt: string,
  action: (at: string, point: string) => Action | undefined,
  thenType = false,
): () => void {
  const use = (at: string, across: number, down: number) => {
    const wanted = action(at, `${Math.round(across * 100)}% ${Math.round(down * 100)}%`);
    if (!wanted) return;
    pointing.value = null;
    act(wanted, thenType);
  };
  return () => {
    keepTyping.current();
    pointing.value = { prompt, use };
  };
}

function chartCommands(selectedAt: string): Command[] {
  const [at, arrow] = [around(selectedAt, "Node")?.at, around(selectedAt, "Arrow")];
  if (!at) return [];
  const add = (question: boolean) => () => act({ do: "AddNode", at, question }, true);
  const connect = byPointing(
    "Click the box that the arrow leads to.",
    (clicked) => {
      const to = around(clicked, "Node");
      if (to && arrow) return { do: "SetValue", at: `${arrow.at}/to`, value: to.name };
      return to && { do: "Connect", at, to: to.at };
    },
    !arrow && nodeAt(`${at}/ask`) !== undefined,
  );
  const label = arrow ? "Lead this arrow to another box" : "Draw an arrow to another box";
  return [
    { label: "Add a box after this", words: "Box", icon: icons.SquarePlus, run: add(false) },
    {
      label: "Add a question after this",
      words: "Question",
      icon: icons.DiamondPlus,
      run: add(true),
    },
    { label, words: "Arrow", icon: icons.Spline, run: connect },
  ];
}

function spaceCommands(at: string): Command[] {
  const part = around(at, "Part");
  if (!part || !at.startsWith(`${part.at}/spaces/`)) return [];
  const [name = "", column] = at.slice(`${part.at}/spaces/`.length).split("/").map(unescaped);
  const where = column === undefined ? { spaces: name } : { row: name, column };
  const isHere = (mark: TreeNode) =>
    Object.entries(where).every(([key, value]) => {
      const names = childrenAt(`${mark.at}/${key}`).map((child) => textAt(child.at));
      return names.length === 1 && names[0] === value;
    });
  const colour = async () => {
    const [value, mark] = [await pickColour(), childrenAt(`${part.at}/marks`).find(isHere)];
    if (mark && value === "") act({ do: "Delete", at: mark.at });
    else if (mark && value) act({ do: "SetValue", at: `${mark.at}/colour`, value });
    else if (value)
      act({ do: "AddItem", at: `${part.at}/marks`, value: { ...where, colour: value } });
  };
  const write = () => {
    const note = childrenAt(`${part.at}/notes`).find((child) => child.name === name);
    if (note) startTyping(`${note.at}/text`);
    else act({ do: "AddItem", at: `${part.at}/notes`, name, value: placeholder("text") }, true);
  };
  return [
    {
      label: "Write in this space",
      words: "Note",
      icon: icons.Pencil,
      run: column ? undefined : write,
    },
    { label: "Colour this space", icon: icons.PaintBucket, run: colour },
  ];
}

function pictureCommands(at: string): Command[] {
  const [picture, callout] = [around(at, "DiagramPicture"), around(at, "Callout")];
  const holder = around(at, "DiagramBox", "Diagram");
  if (!holder) return [];
  const add = async () => dropPictures(await chooseFiles(PICTURES, true), holder.at);
  const isOn = (clicked: string) => picture && around(clicked, "DiagramPicture")?.at === picture.at;
  const label = byPointing(
    "Click the part of the picture that the label names.",
    (clicked, name) =>
      isOn(clicked)
        ? { do: "AddItem", at: `${picture?.at}/callouts`, name, value: placeholder("label") }
        : undefined,
    true,
  );
  const move = byPointing("Click where the arrow should end.", (clicked, value) =>
    isOn(clicked) ? { do: "SetValue", at: `${callout?.at}/to`, value } : undefined,
  );
  return [
    { label: "Add pictures", words: "Pictures", icon: icons.ImagePlus, run: add },
    ...(picture
      ? [{ label: "Add a call-out", words: "Call-out", icon: icons.Tag, run: label }]
      : []),
    ...(callout
      ? [{ label: "Move its arrow", words: "Arrow", icon: icons.Crosshair, run: move }]
      : []),
  ];
}
