// The panel at the right: the findings and the settings of whatever is selected.

import { ChevronRight, Copy, X } from "lucide-preact";
import type { JSX } from "preact";
import { Form } from "../forms/Form";
import { act, reveal, select, selected } from "../game/selection";
import {
  around,
  blockOf,
  childrenAt,
  facesOf,
  isBlock,
  itemsAround,
  lastPart,
  nodeAt,
  placesOf,
} from "../game/tree";
import { nounOf, sentence, titleOf } from "../game/words";
import { editable } from "../server/state";
import type { GameState, TreeNode } from "../server/types";
import { IconButton } from "./controls";
import { FindingList } from "./Findings";
import { ItemTree } from "./ItemTree";
import { Odds } from "./Odds";
import { Overrides } from "./Overrides";

const MAX_FINDINGS = 4;
// A game need not have a `theme` key for its look to be chosen.
const THEME: TreeNode = {
  at: "theme",
  name: "Look",
  shape: "Theme",
  file: "",
  line: 0,
  children: [],
};

export function Inspector({ state }: { state: GameState }): JSX.Element {
  const items = selected.value === "theme" ? [THEME] : itemsAround(selected.value);
  const [item] = items;
  const top = nodeAt(blockOf(selected.value));
  const findings = state.findings.filter(
    ({ at, code, face }) =>
      // These are plain to see on the page.
      code !== "placeholder" &&
      !face &&
      top?.at &&
      at &&
      blockOf(at) === top.at &&
      (top.shape !== "Book" || at.startsWith(item?.at ?? "")),
  );
  const outer = items.slice(1, -1).reverse();
  return (
    <aside id="inspector" aria-label="Settings">
      {outer.length > 0 && (
        <nav class="crumbs" aria-label="Around the selection">
          {outer.map((node) => (
            <button key={node.at} type="button" class="plain" onClick={() => select(node.at)}>
              {titleOf(node)} <ChevronRight size={12} aria-hidden />
            </button>
          ))}
        </nav>
      )}
      {item && <h2>{item === THEME ? "Look" : sentence(nounOf(item.shape))}</h2>}
      <Overrides state={state} item={item} />
      {top?.shape === "Table" && <Odds key={top.at} table={top.name} />}
      {item &&
        (editable.value ? (
          <Form key={`${item.at} ${item.shape}`} at={item.at} shape={item.shape} />
        ) : (
          <Origin item={item} folder={state.folder} />
        ))}
      {top?.shape === "Sequence" && (
        <section>
          <h3>Steps</h3>
          <ItemTree at={`${top.at}/steps`} unfolded />
        </section>
      )}
      {item && editable.value && isBlock(item) && <Places block={item} />}
      {findings.length > 0 && <FindingList findings={findings.slice(0, MAX_FINDINGS)} />}
    </aside>
  );
}

function Origin({ item, folder }: { item: TreeNode; folder: string }): JSX.Element {
  if (!item.at) return <p class="quiet">Click anything on a page to see where it is typed.</p>;
  const copy = () => navigator.clipboard.writeText(`${item.file}:${item.line}`);
  return (
    <div id="place">
      <p>
        <b>{titleOf(item)}</b>
      </p>
      <p class="row">
        <code>
          {item.file.replace(folder, "")}:{item.line}
        </code>
        <IconButton label="Copy the path and the line" icon={Copy} run={copy} />
      </p>
    </div>
  );
}

function faceName(face: string): string {
  const card = nodeAt(blockOf(face));
  return `${card ? titleOf(card) : ""}${face === card?.at ? "" : `, ${lastPart(face)}`}`;
}

function Places({ block }: { block: TreeNode }): JSX.Element {
  const faces = childrenAt("cards").flatMap(facesOf);
  const choices = (source: string | undefined, value: string, label: string) => (
    <select
      aria-label={label}
      value={value}
      onChange={(event) =>
        act({ do: "PlaceBlock", at: event.currentTarget.value, block: block.name, source })
      }
    >
      {!value && <option value="">{label}…</option>}
      {faces.map((face) => (
        <option key={face} value={face}>
          {faceName(face)}
        </option>
      ))}
    </select>
  );
  const places = placesOf(block);
  return (
    <section>
      <h3>Printed on</h3>
      {places.map((place) => {
        const rule = around(place.at, "Rule");
        const remove = async () => (await act({ do: "Delete", at: place.at })) && reveal(block.at);
        return (
          <div key={place.at} class="row">
            {rule ? (
              <span class="summary">{titleOf(rule)}</span>
            ) : (
              choices(place.at, around(place.at, "Face", "Card")?.at ?? "", "Move to")
            )}
            {!rule && (
              <IconButton
                label="Its column and width there"
                icon={ChevronRight}
                run={() => select(place.at)}
              />
            )}
            <IconButton label="Do not print it there" icon={X} run={remove} />
          </div>
        );
      })}
      {faces.length > 0 && choices(undefined, "", places.length ? "Also print on" : "Print on")}
    </section>
  );
}
