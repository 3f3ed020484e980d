// The list at the left: the game's cards with their blocks, and its books with their rules.

import * as icons from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { addBlock, addDocument } from "../dialogs/adding";
import { beside, moveTo } from "../game/outline";
import { act, keepTyping, reveal, select, selected } from "../game/selection";
import {
  allBlocks,
  blockNamed,
  blockOf,
  childrenAt,
  facesOf,
  lastPart,
  nodeAt,
  parentOf,
  textAt,
} from "../game/tree";
import { sentence, titleOf } from "../game/words";
import { dragged, isOurs, startDrag } from "../page/dragging";
import { editable, view } from "../server/state";
import type { GameDocument, GameState, TreeNode } from "../server/types";
import { IconButton } from "./controls";
import { ItemTree, zoneOf } from "./ItemTree";
import { startExpansion } from "./Overrides";

const BLOCK_ICONS: Record<string, icons.LucideIcon> = {
  Table: icons.Table,
  Sequence: icons.ListOrdered,
  Flow: icons.Workflow,
  Display: icons.RectangleEllipsis,
  Diagram: icons.LayoutGrid,
  Procedure: icons.Swords,
};

export function Outline({ state }: { state: GameState }): JSX.Element {
  const of = (kind: string) => state.documents.filter((document) => document.kind === kind);
  const entries = (kind: string) =>
    of(kind).map((document) => (
      <DocumentEntry key={document.id} document={document} state={state} />
    ));
  const setting = (at: string, label: string, Icon: icons.LucideIcon, open = select) => (
    <button
      type="button"
      class="document"
      aria-current={selected.value === at}
      onClick={() => {
        keepTyping.current();
        open(at);
      }}
    >
      <Icon size={16} aria-hidden /> {label}
    </button>
  );
  const heading = (words: string, kind: "card" | "book") => (
    <h2>
      {words}
      {editable.value && (
        <IconButton label={`Add a ${kind}`} icon={icons.Plus} run={() => addDocument(kind)} />
      )}
    </h2>
  );
  const printed = new Set(state.unplaced);
  const elsewhere = allBlocks().filter(
    (block) => textAt(`${block.at}/elsewhere`) && !printed.has(block.name),
  );
  return (
    <nav id="outline" aria-label="Parts of the game">
      {editable.value && setting("", "Title and details", icons.Settings2)}
      {editable.value && setting("theme", "Look", icons.Palette)}
      {heading("Cards", "card")}
      {entries("card")}
      {heading("Books", "book")}
      {entries("book")}
      {childrenAt("books")
        .filter(({ name }) => !of("book").some(({ id }) => id === name))
        .map((book) => setting(book.at, titleOf(book), icons.BookDashed, reveal))}
      <h2>More</h2>
      {entries("unplaced")}
      {entries("web")}
      {editable.value && (
        <button type="button" class="document" onClick={startExpansion}>
          <icons.CopyPlus size={16} aria-hidden /> Start an expansion
        </button>
      )}
      {elsewhere.length > 0 && (
        <details>
          <summary>Printed elsewhere</summary>
          <ul class="tree">
            {elsewhere.map((block) => (
              <BlockEntry key={block.at} block={block} />
            ))}
          </ul>
        </details>
      )}
    </nav>
  );
}

const DOCUMENT_ICONS = {
  card: icons.RectangleVertical,
  book: icons.BookOpen,
  web: icons.Globe,
  unplaced: icons.Inbox,
};

function DocumentEntry({
  document,
  state,
}: {
  document: GameDocument;
  state: GameState;
}): JSX.Element {
  const { id, kind, title, current, hasErrors } = document;
  const section = childrenAt(`${kind}s`);
  const node =
    section.find(({ name }) => name === id) ??
    section.find(({ name }) => id.startsWith(`${name}-`));
  const [Icon, isViewed] = [DOCUMENT_ICONS[kind], id === state.viewed.id];
  const open = () => {
    keepTyping.current();
    view(id);
    select(node?.at ?? "");
  };
  const loose =
    kind === "unplaced"
      ? state.unplaced.map(blockNamed)
      : kind === "card" && !node
        ? allBlocks()
        : [];
  return (
    <div>
      <button
        type="button"
        class={`document ${isViewed ? "viewed" : ""}`}
        aria-current={isViewed && selected.value === node?.at}
        onClick={open}
      >
        <Icon size={16} aria-hidden /> <span>{title}</span>
        {(hasErrors || (!current && (isViewed || kind !== "web"))) && (
          <span
            class={hasErrors ? "dot error" : "dot"}
            title={hasErrors ? "It has errors" : "It is being made"}
          />
        )}
      </button>
      {node &&
        kind === "card" &&
        isViewed &&
        facesOf(node).map((face) => <Face key={face} at={face} />)}
      {node && kind === "card" && isViewed && editable.value && <MorePages at={node.at} />}
      {node && kind === "book" && isViewed && <ItemTree at={`${node.at}/rules`} />}
      {loose.length > 0 && (
        <ul class="tree">
          {loose.map((block) => block && <BlockEntry key={block.at} block={block} />)}
        </ul>
      )}
    </div>
  );
}

function MorePages({ at }: { at: string }): JSX.Element | null {
  if (nodeAt(`${at}/inside`)) return null;
  return (
    <div class="more-pages">
      <button type="button" class="plain" onClick={() => act({ do: "AddPage", at })}>
        Add a page
      </button>
      {nodeAt(`${at}/front`) && (
        <button
          type="button"
          class="plain"
          title="Print it on a sheet of twice the width, with two more pages inside the fold"
          onClick={() => act({ do: "AddInside", at })}
        >
          Add a fold
        </button>
      )}
    </div>
  );
}

function Face({ at }: { at: string }): JSX.Element {
  const [isOver, setOver] = useState(false);
  const name = nodeAt(at)?.shape === "Card" ? "Pages" : sentence(lastPart(at));
  const onDragOver = (event: DragEvent) => {
    if (!isOurs(event) || !dragged.block) return;
    event.preventDefault();
    setOver(true);
  };
  const onDrop = () => {
    setOver(false);
    if (dragged.block) act({ do: "PlaceBlock", at, block: dragged.block, source: dragged.source });
  };
  if (!nodeAt(at) && !editable.value) return <span />;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: A block's form moves it by keyboard.
    <div
      class={`face ${isOver ? "over" : ""}`}
      data-face={at}
      onDragOver={onDragOver}
      onDragLeave={() => setOver(false)}
      onDrop={onDrop}
    >
      <div class="entry">
        <button
          type="button"
          class="quiet"
          disabled={!nodeAt(at)}
          aria-current={selected.value === at}
          onClick={() => reveal(at)}
        >
          {name}
        </button>
        {editable.value && (
          <IconButton
            label={`Add a block to the ${name.toLowerCase()}`}
            icon={icons.Plus}
            run={() => addBlock(at)}
          />
        )}
      </div>
      <ul class="tree">
        {childrenAt(`${at}/blocks`).map((place) => {
          const block = blockNamed(textAt(`${place.at}/block`));
          return block && <BlockEntry key={place.at} block={block} place={place} />;
        })}
      </ul>
    </div>
  );
}

function BlockEntry({ block, place }: { block: TreeNode; place?: TreeNode }): JSX.Element {
  const Icon = BLOCK_ICONS[block.shape] ?? icons.StickyNote;
  const onDrop = (event: DragEvent) => {
    const moved = nodeAt(dragged.source ?? "\0");
    // From another face, the face itself takes the drop.
    if (!place || !moved || parentOf(moved) !== parentOf(place)) return;
    const where = beside(place, zoneOf(event, false) === "after");
    dragged.block = undefined;
    moveTo(moved, where);
  };
  return (
    <li
      class="entry"
      draggable={editable.value}
      onDragStart={(event) => startDrag(event, { block: block.name, source: place?.at })}
      onDrop={onDrop}
    >
      <button
        type="button"
        aria-current={blockOf(selected.value) === block.at}
        onClick={() => reveal(block.at)}
      >
        <Icon size={14} aria-hidden /> {titleOf(block)}
      </button>
    </li>
  );
}
