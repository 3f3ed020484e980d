// Asks what to add to the game, and adds it.

import * as icons from "lucide-preact";
import { act, placeholderIn, selected, startTyping } from "../game/selection";
import { around, blockOf, childrenAt, facesOf, nodeAt, placesOf } from "../game/tree";
import { game } from "../server/state";
import { ask, askTitle } from "./Dialog";

const KINDS: [kind: string, name: string, about: string, icon: icons.LucideIcon][] = [
  ["dice", "Dice table", "Roll, and read the result", icons.Dices],
  ["table", "Table", "Terrain, costs or units", icons.Table],
  ["sequence", "Sequence of play", "Phases and steps", icons.ListOrdered],
  ["note", "Note", "Text and lists", icons.StickyNote],
  ["flow", "Flow chart", "Boxes and questions", icons.Workflow],
  ["display", "Track", "Spaces for counters", icons.RectangleEllipsis],
  ["set-up", "Set-up", "Counters in boxes", icons.LayoutGrid],
  ["call-outs", "Labelled picture", "How to read a counter", icons.Tags],
  ["procedure", "Procedure", "Several tables in a row", icons.Swords],
];

/** Return where a new block goes: near the selection, on the card or in the book on view. */
function usualPlace(): string {
  const viewed = game.value?.viewed.id ?? "";
  const cards = childrenAt("cards");
  const card =
    cards.find(({ name }) => name === viewed) ??
    cards.find(({ name }) => viewed.startsWith(`${name}-`));
  const rule = around(selected.value, "Rule") ?? childrenAt(`books/${viewed}/rules`).at(-1);
  if (!card) return nodeAt(`books/${viewed}`) ? (rule?.at ?? "") : "";
  const block = nodeAt(blockOf(selected.value));
  const near = [selected.value, ...(block ? placesOf(block).map(({ at }) => at) : [])];
  const faces = facesOf(card);
  return faces.find((face) => near.some((at) => at.startsWith(face))) ?? faces[0] ?? "";
}

export async function addBlock(at = usualPlace()): Promise<void> {
  const chosen = await ask<(typeof KINDS)[number]>("Add a block", ({ answer }) => (
    <div class="tiles">
      {KINDS.map((entry, n) => {
        const [kind, name, about, Icon] = entry;
        return (
          <button
            key={kind}
            type="button"
            class="tile"
            data-first={n === 0 || undefined}
            onClick={() => answer(entry)}
          >
            <Icon size={26} />
            <b>{name}</b>
            <small>{about}</small>
          </button>
        );
      })}
    </div>
  ));
  const title = chosen && (await askTitle(`Add a ${chosen[1].toLowerCase()}`, chosen[1]));
  if (!title || !(await act({ do: "AddBlock", at, kind: chosen[0], title }))) return;
  // A picture comes before its labels.
  const first = !selected.value.startsWith("diagrams/") && placeholderIn(selected.value);
  if (first) startTyping(first);
}

export async function addDocument(kind: "card" | "book"): Promise<void> {
  const title = await askTitle(`Add a ${kind}`, kind === "card" ? "Player Aid" : "Rules of Play");
  if (title) act({ do: kind === "card" ? "AddCard" : "AddBook", at: "", title });
}
