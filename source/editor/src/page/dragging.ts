// Drags blocks between the faces and columns of a card.

import { act } from "../game/selection";
import { childrenAt, facesOf, lastPart, nodeAt, placesOf, textAt } from "../game/tree";
import { game } from "../server/state";
import type { Rect, TreeNode } from "../server/types";
import { isPanel, type LoadedPage } from "./loaded";

/** What is being dragged: a block and the place that it comes from, or an item of a list. */
export const dragged: { block?: string; source?: string; item?: TreeNode } = {};

export function startDrag(event: DragEvent, what: typeof dragged): void {
  Object.assign(dragged, { block: undefined, source: undefined, item: undefined }, what);
  event.stopPropagation();
  // Firefox starts a drag only if it has data.
  event.dataTransfer?.setData("application/x-aidcard", "move");
}

export const isOurs = (event: DragEvent): boolean =>
  event.dataTransfer?.types.includes("application/x-aidcard") ?? false;

export function viewedCard(): TreeNode | undefined {
  const [id = "", cards] = [game.value?.viewed.id, childrenAt("cards")];
  return (
    cards.find(({ name }) => name === id) ?? cards.find(({ name }) => id.startsWith(`${name}-`))
  );
}

/** Return a block's place on the card that is on view. */
export function placeOnView(block: string): string | undefined {
  const [node, card] = [nodeAt(block), viewedCard()];
  return node && placesOf(node).find(({ at }) => at.startsWith(`${card?.at}/`))?.at;
}

export interface Landing {
  /** A line that shows where the block will go. */
  line: Rect;
  drop: () => void;
}

/** Return where the dragged block would go: above or below the panel nearest to the pointer. */
export function landingAt(page: LoadedPage, x: number, y: number): Landing | null {
  const [card, { block, source }] = [viewedCard(), dragged];
  const panels = page.areas.filter(isPanel);
  const others = panels.filter(({ at }) => lastPart(at) !== block);
  const away = ({ rect }: { rect: Rect }) =>
    Math.max(rect.x - x, x - rect.x - rect.width, 0) * 10 +
    Math.max(rect.y - y, y - rect.y - rect.height, 0);
  const [target] = others.toSorted((a, b) => away(a) - away(b));
  const face =
    card && target && facesOf(card).find((at) => blocksOn(at).includes(lastPart(target.at)));
  if (!block || !face) return null;
  const isBelow = y > target.rect.y + target.rect.height / 2;
  // A face with several pages keeps its order. One page is reordered as it looks now.
  const shown = [...new Set(panels.map(({ at }) => lastPart(at)))].filter((id) =>
    blocksOn(face).includes(id),
  );
  const order = (shown.length === blocksOn(face).length ? shown : blocksOn(face)).filter(
    (id) => id !== block,
  );
  order.splice(order.indexOf(lastPart(target.at)) + Number(isBelow), 0, block);
  const lefts = [
    ...new Set(
      panels.filter(({ at }) => shown.includes(lastPart(at))).map(({ rect }) => Math.round(rect.x)),
    ),
  ].sort((a, b) => a - b);
  const isInColumn = lefts.length > 1 && target.rect.width < (page.width / lefts.length) * 1.3;
  const column = isInColumn ? lefts.indexOf(Math.round(target.rect.x)) + 1 : undefined;
  return {
    line: { ...target.rect, y: target.rect.y + (isBelow ? target.rect.height : -3), height: 3 },
    drop: () => act({ do: "PlaceBlock", at: face, block, source, order, column }),
  };
}

export function blocksOn(face: string): string[] {
  return childrenAt(`${face}/blocks`).map(({ at }) => textAt(`${at}/block`) ?? "");
}
