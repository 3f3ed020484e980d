// Adds, indents and moves the items of a list, such as steps and rules.

import type { TreeNode } from "../server/types";
import { act, selected } from "./selection";
import { around, childrenAt, itemsAround, parentOf, sibling, textAt } from "./tree";
import { placeholder } from "./words";

// For each kind of item that can contain its own kind: the key of that list.
export const NESTING: Record<string, string> = { Step: "steps", Rule: "rules" };

export function selectedEntry(): TreeNode | undefined {
  return around(selected.value, ...Object.keys(NESTING));
}

/** Return whether a text heads an item: it is its title, or the text of a step that has none. */
export function isHeading(item: TreeNode, at: string): boolean {
  const isPlainStep = item.shape === "Step" && textAt(`${item.at}/title`) === undefined;
  return at === `${item.at}/title` || (isPlainStep && at === `${item.at}/text`);
}

/** Return a value for a new item that looks like `like`. */
function blank(like: TreeNode, inside: boolean): unknown {
  const model = inside ? childrenAt(`${like.at}/${NESTING[like.shape]}`).at(-1) : like;
  const isTitled = model ? textAt(`${model.at}/title`) !== undefined : like.shape === "Rule";
  const [title, text] = [placeholder("title"), `${placeholder("text")}.`];
  if (like.shape === "Modifier") return `+1 ${placeholder("condition")}`;
  if (!isTitled || !(like.shape in NESTING)) return text;
  const hasText = like.shape === "Rule" && (!model || textAt(`${model.at}/text`) !== undefined);
  return hasText ? { title, text } : { title };
}

export function addAfter(node: TreeNode): void {
  const [at, before] = [parentOf(node)?.at ?? "", sibling(node, 1)?.at];
  act({ do: "AddItem", at, value: blank(node, false), before }, true);
}

export function addInside(node: TreeNode): void {
  act({ do: "AddItem", at: `${node.at}/${NESTING[node.shape]}`, value: blank(node, true) }, true);
}

type Destination = { into: string; before?: string } | undefined;

export function beside(node: TreeNode, after: boolean): Destination {
  return { into: parentOf(node)?.at ?? "", before: after ? sibling(node, 1)?.at : node.at };
}

export function indented(node: TreeNode): Destination {
  const above = sibling(node, -1);
  return above && { into: `${above.at}/${NESTING[node.shape]}` };
}

export function outdented(node: TreeNode): Destination {
  const outer = itemsAround(node.at)[1];
  return outer?.shape === node.shape ? beside(outer, true) : undefined;
}

export function shifted(node: TreeNode, offset: 1 | -1): Destination {
  const other = sibling(node, offset);
  return other && beside(other, offset > 0);
}

export function moveTo(node: TreeNode, destination: Destination, thenType = false): void {
  if (destination) act({ do: "MoveItem", at: node.at, ...destination }, thenType);
}
