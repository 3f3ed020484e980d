// Steps or rules as an outline, in which they can be dragged.

import { signal } from "@preact/signals";
import { ChevronDown, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { beside, moveTo, NESTING } from "../game/outline";
import { reveal, selected } from "../game/selection";
import { ancestry, childrenAt } from "../game/tree";
import { titleOf } from "../game/words";
import { dragged, isOurs, startDrag } from "../page/dragging";
import { editable, game } from "../server/state";
import type { TreeNode } from "../server/types";
import { IconButton } from "./controls";

/** Whether each entry is unfolded. It stays so while something else is selected or on view. */
const opened = signal<Record<string, boolean>>({});

export function ItemTree({
  at,
  unfolded = false,
}: {
  at: string;
  unfolded?: boolean;
}): JSX.Element {
  return (
    <ul class="tree">
      {childrenAt(at).map((node) => (
        <Entry key={node.at} node={node} unfolded={unfolded} />
      ))}
    </ul>
  );
}

type Zone = "before" | "inside" | "after";

export function zoneOf(event: DragEvent, hasInside: boolean): Zone {
  const { top, height } = (event.currentTarget as Element).getBoundingClientRect();
  const [share, edge] = [(event.clientY - top) / height, hasInside ? 0.3 : 0.5];
  return share < edge ? "before" : share >= 1 - edge ? "after" : "inside";
}

function Entry({ node, unfolded }: { node: TreeNode; unfolded: boolean }): JSX.Element {
  const inner = `${node.at}/${NESTING[node.shape]}`;
  const around = ancestry(selected.value).filter(({ shape }) => shape === node.shape);
  const [zone, setZone] = useState<Zone | null>(null);
  const [key, isAround] = [`${game.value?.file} ${node.at}`, around.includes(node)];
  const isOpen = opened.value[key] ?? unfolded;
  const setOpen = (open: boolean) => {
    opened.value = { ...opened.peek(), [key]: open };
  };
  useEffect(() => {
    if (isAround) setOpen(true);
  }, [isAround, key]);
  const hasInner = childrenAt(inner).length > 0;
  const accepts = (event: DragEvent) =>
    isOurs(event) &&
    dragged.item?.shape === node.shape &&
    !ancestry(node.at).includes(dragged.item);
  const onDragOver = (event: DragEvent) => {
    if (!accepts(event)) return;
    event.preventDefault();
    setZone(zoneOf(event, true));
  };
  const onDrop = (event: DragEvent) => {
    const where = zoneOf(event, true);
    setZone(null);
    if (dragged.item && accepts(event))
      moveTo(dragged.item, where === "inside" ? { into: inner } : beside(node, where === "after"));
  };
  return (
    <li>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: The toolbar moves items by keyboard. */}
      <div
        class={`entry ${zone ?? ""}`}
        draggable={editable.value}
        onDragStart={(event) => startDrag(event, { item: node })}
        onDragOver={onDragOver}
        onDragLeave={() => setZone(null)}
        onDrop={onDrop}
      >
        {hasInner ? (
          <IconButton
            label={`${isOpen ? "Fold" : "Unfold"} ${titleOf(node)}`}
            icon={isOpen ? ChevronDown : ChevronRight}
            run={() => setOpen(!isOpen)}
          />
        ) : (
          <span class="gap" />
        )}
        <button type="button" aria-current={around[0] === node} onClick={() => reveal(node.at)}>
          {titleOf(node)}
        </button>
      </div>
      {hasInner && isOpen && <ItemTree at={inner} unfolded={unfolded} />}
    </li>
  );
}
