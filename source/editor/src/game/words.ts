// How the editor names the game's parts and the format's keys.

import { format } from "../server/state";
import type { TreeNode } from "../server/types";
import { shapeNamed, targetAt, targets, textAt } from "./tree";

// Keys and choices whose own names would not be clear as labels.
const LABELS: Record<string, string> = {
  roll: "Dice",
  rule: "Rule references",
  id: "Name for links",
  base: "Theme",
  primary: "Main colour",
  accent: "Second colour",
  type: "Font size",
  "min-type": "Smallest font size",
  "max-type": "Largest font size",
  url: "Web address",
  qr: "QR code",
  ask: "Question",
  exits: "Answers",
  nodes: "Boxes",
  spans: "Merged cells",
  allow: "Accepted findings",
  callouts: "Call-outs",
  sidebar: "Side box",
  as: "Print as",
  show: "Blocks printed here",
  "default-card": "Automatic card",
  a3: "A3",
  a4: "A4",
  a5: "A5",
};

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function labelOf(name: string): string {
  return LABELS[name] ?? sentence(name.replaceAll("-", " "));
}

/** Return the label that the forms show for `key`, `key: value` or a yes or no, if it is one. */
export function settingLabel(typed: string): string | undefined {
  const answers: Record<string, string> = { true: "Yes", false: "No" };
  const [, name = "", value] = typed.match(/^([a-z-]+)(?::(?: (.+))?)?$/) ?? [];
  const shapes = Object.values(format.value?.shapes ?? {});
  const keys = shapes.flatMap((shape) => shape.keys);
  const isChoice = (word: string) =>
    keys.some(({ type }) => type.field === "choice" && type.choices.includes(word));
  const chosen = (word: string) =>
    Object.hasOwn(answers, word) ? answers[word] : isChoice(word) ? sentence(word) : undefined;
  if (!keys.some((key) => key.name === name)) return chosen(typed);
  return value ? `${labelOf(name)}: ${chosen(value) ?? value}` : labelOf(name);
}

/** Return the words that a new item starts with. A check reports any that are left. */
export const placeholder = (what: "title" | "text" | "label" | "condition"): string =>
  `Type the ${what} here`;

export const isPlaceholder = (text: string): boolean =>
  format.value !== null && new RegExp(format.value.placeholder).test(text);

export function nounOf(shape: string): string {
  if (shape === "Node") return "box";
  if (shape === "Flow") return "flow chart";
  return shapeNamed(shape)?.noun.replaceAll("`", "") ?? "item";
}

/** Return what `[[name]]` prints, or near enough. */
export function linkLabel(name: string): string {
  const target = targets().find(({ link, id }) => link === name || id === name);
  if (!target) return name.replace(/^icon:/, "");
  return target.kind === "value"
    ? (textAt(`${target.at}/text`) ?? name)
    : target.number || target.title;
}

export function withoutMarkup(text: string): string {
  return text
    .replace(/\[\[([^\]|]+)(?:\|([^\]]*))?\]\]/g, (_, name, words) => words || linkLabel(name))
    .replace(/!\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/\[([^\]]*)\](?:\{[^}]*\}|\([^)]*\))/g, "$1")
    .replace(/\*\*|\{(?:height|width|left|right|colou?r)[^}]*\}/g, "")
    .replace(/<br ?\/?>/gi, "\n");
}

const NAMING_KEYS = ["title", "ask", "text", "label", "box", "when", "block", "hex", "image", "to"];

export function titleOf(node: TreeNode): string {
  const target = targetAt(node.at);
  if (target?.title) return `${target.number} ${target.title}`.trim();
  const typed = NAMING_KEYS.map((key) => textAt(`${node.at}/${key}`)).find(Boolean);
  return withoutMarkup(typed ?? "") || sentence(node.name || nounOf(node.shape));
}
