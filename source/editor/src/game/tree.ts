// Looks things up in the game's source, by address.

import { computed } from "@preact/signals";
import { format, source } from "../server/state";
import type { Grid, Shape, Target, TreeNode } from "../server/types";

export interface Cell {
  grid: string;
  row: number;
  column: number;
}

const index = computed(() => {
  const game = source.value?.game;
  const nodes = new Map<string, TreeNode>();
  const parents = new Map<TreeNode, TreeNode>();
  const visit = (node: TreeNode) => {
    if (!nodes.has(node.at)) nodes.set(node.at, node);
    for (const child of node.children) {
      parents.set(child, node);
      visit(child);
    }
  };
  if (game) visit(game.root);
  const cells = new Map<string, Cell>();
  for (const [grid, { cells: rows }] of Object.entries(game?.grids ?? {})) {
    for (const [row, addresses] of rows.entries()) {
      for (const [column, at] of addresses.entries()) cells.set(at, { grid, row, column });
    }
  }
  const targets = new Map(game?.targets.map((target) => [target.at, target]));
  return { nodes, parents, cells, targets, texts: new Map(Object.entries(game?.texts ?? {})) };
});

export const nodeAt = (at: string): TreeNode | undefined => index.value.nodes.get(at);
export const parentOf = (node: TreeNode): TreeNode | undefined => index.value.parents.get(node);
export const cellAt = (at: string): Cell | undefined => index.value.cells.get(at);
export const textAt = (at: string): string | undefined => index.value.texts.get(at);
export const targetAt = (at: string): Target | undefined => index.value.targets.get(at);
export const gridAt = (at: string): Grid | undefined => source.value?.game?.grids[at];
export const childrenAt = (at: string): TreeNode[] => nodeAt(at)?.children ?? [];
export const shapeNamed = (name: string): Shape | undefined => format.value?.shapes[name];
export const targets = (): Target[] => source.value?.game?.targets ?? [];

export const join = (at: string, key: string): string => (at ? `${at}/${key}` : key);
export const blockOf = (at: string): string => at.split("/").slice(0, 2).join("/");
export const lastPart = (at: string): string => at.slice(at.lastIndexOf("/") + 1);

export function unescaped(part: string): string {
  return part.replaceAll("%2F", "/").replaceAll("%25", "%");
}

export function addressOf({ grid, row, column }: Cell): string | undefined {
  return gridAt(grid)?.cells[row]?.[column];
}

/** Return the node at an address and those around it, innermost first. */
export function ancestry(at: string): TreeNode[] {
  let known = at;
  while (known && !nodeAt(known)) known = known.slice(0, Math.max(known.lastIndexOf("/"), 0));
  const nodes: TreeNode[] = [];
  for (let node = nodeAt(known); node; node = parentOf(node)) nodes.push(node);
  return nodes;
}

// These are shown inside the form of what contains them.
const SETTINGS = ["Columns", "Target", "Beyond", "Goto", "Stretch", "Area", "SpaceGrid"];

/** Return the things around an address that have a form of their own, innermost first. */
export function itemsAround(at: string): TreeNode[] {
  return ancestry(at).filter((node) => node.shape && !SETTINGS.includes(node.shape));
}

export function around(at: string, ...shapes: string[]): TreeNode | undefined {
  return ancestry(at).find((node) => shapes.includes(node.shape));
}

export function isBlock(node: TreeNode): boolean {
  const keys = shapeNamed(node.shape)?.keys ?? [];
  return (
    node.at === blockOf(node.at) && keys.some((key) => key.name === "publish") && !isSide(node)
  );
}

const isSide = (node: TreeNode): boolean => ["Side", "Term"].includes(node.shape);

export function allBlocks(): TreeNode[] {
  return childrenAt("").flatMap((section) => section.children.filter(isBlock));
}

export function blockNamed(id: string | undefined): TreeNode | undefined {
  return allBlocks().find((block) => block.name === id);
}

export function siblingsOf(node: TreeNode): TreeNode[] {
  return parentOf(node)?.children ?? [];
}

export function sibling(node: TreeNode, offset: number): TreeNode | undefined {
  const siblings = siblingsOf(node);
  return siblings[siblings.indexOf(node) + offset];
}

/** Return the places where a block is printed: on cards, and under rules. */
export function placesOf(block: TreeNode): TreeNode[] {
  return [...index.value.nodes.values()].filter((node) =>
    node.shape === "Place"
      ? textAt(`${node.at}/block`) === block.name
      : parentOf(node)?.name === "show" && textAt(node.at) === block.name,
  );
}

/** Return the faces of a card, as addresses that have a `blocks` key. */
export function facesOf(card: TreeNode): string[] {
  if (nodeAt(`${card.at}/blocks`)) return [card.at];
  const names = nodeAt(`${card.at}/inside`) ? ["front", "inside", "back"] : ["front", "back"];
  return names.map((name) => `${card.at}/${name}`);
}
