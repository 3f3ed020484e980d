// For a game that extends another: what is inherited, and the overrides of what is selected.

import { Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask, submitting } from "../dialogs/Dialog";
import { act, reveal, selected } from "../game/selection";
import { around, blockOf, nodeAt } from "../game/tree";
import { titleOf } from "../game/words";
import { get, orTell, post } from "../server/requests";
import { editable, source } from "../server/state";
import type { GameState, TreeNode, WordChanges } from "../server/types";
import { Changes } from "./controls";

interface Override {
  name: string;
  kind: "changes" | "adds" | "removes" | "names";
  at: string;
  text: string;
  base: string | null;
  isOwn: boolean;
  state: "same" | "changed" | "gone" | "unrecorded";
  change: WordChanges;
}

const VERBS = { changes: "Changed", adds: "Added", removes: "Removed", names: "Changed" };
const isFlagged = ({ state }: Override) => state === "changed" || state === "gone";
const LONGEST = 160;
const short = (text: string) => (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text);

/** With a block or a rule selected, only its overrides are listed. */
export function Overrides({
  state,
  item,
}: {
  state: GameState;
  item?: TreeNode;
}): JSX.Element | null {
  const base = source.value?.game?.base;
  const [all, setAll] = useState<Override[]>([]);
  useEffect(() => {
    if (!base) return;
    let isWanted = true;
    orTell(get<{ overrides: Override[] }>("overrides")).then(
      (answer) => isWanted && setAll(answer?.overrides ?? []),
    );
    return () => {
      isWanted = false;
    };
  }, [base, state.checked, source.value?.version]);
  if (!base) return null;
  const top = blockOf(selected.value);
  const isHere = ({ at }: Override) =>
    top.startsWith("books/") && item ? `${at}/`.startsWith(`${item.at}/`) : blockOf(at) === top;
  const listed = item?.at ? all.filter(isHere) : all;
  const list = (
    <ul>
      {listed.map((override) => (
        <Item key={override.name} override={override} />
      ))}
    </ul>
  );
  if (!item?.at) {
    return (
      <section class="overrides" aria-label="Overrides">
        <p class="quiet">This game extends {base}.</p>
        <details open={all.some(isFlagged) || undefined}>
          <summary>Overrides ({all.length})</summary>
          {list}
        </details>
      </section>
    );
  }
  return (
    <section class="overrides" aria-label="Overrides">
      <p class="quiet">
        {item.inherited
          ? `Inherited from ${base}. What you change here becomes an override.`
          : "Only this game has it."}
      </p>
      {list}
    </section>
  );
}

/** Name the block or the rule, and for a cell its row and column. */
function placeOf({ name, at }: Override): string {
  const owner = around(at, "Rule") ?? nodeAt(blockOf(at));
  const cell = /\/((?:row|column) [^/]*)$/.exec(name)?.[1];
  const title = owner?.shape === "Term" ? owner.name : owner?.at ? titleOf(owner) : name;
  return cell ? `${title}, ${cell}` : title;
}

function Item({ override }: { override: Override }): JSX.Element {
  const { name, kind, at, text, base, state, change } = override;
  const node = nodeAt(at);
  const flagged = isFlagged(override);
  const now = kind === "adds" && node?.children.length ? titleOf(node) : text;
  const was = kind === "adds" ? "" : (base ?? "");
  return (
    <li class={flagged ? "stale" : ""}>
      <button type="button" class="plain" onClick={() => reveal(at)}>
        {VERBS[kind]}: {placeOf(override)}
      </button>
      <p>
        {was && <del>{short(was)}</del>}
        {was && now && " → "}
        {now !== placeOf(override) && <ins>{short(now)}</ins>}
      </p>
      {flagged && (
        <p class="problem">
          {state === "gone" ? "The base no longer has this." : "The base has changed since: "}
          {state === "changed" && <Changes parts={change} />}
        </p>
      )}
      {editable.value && (
        <p class="row">
          {override.isOwn && (
            <button type="button" onClick={() => act({ do: "Revert", at: "", name })}>
              <Undo2 size={15} aria-hidden /> Revert
            </button>
          )}
          {flagged && (
            <button type="button" onClick={() => orTell(post("accept", { name }))}>
              Keep mine
            </button>
          )}
        </p>
      )}
    </li>
  );
}

export function startExpansion(): Promise<true | null> {
  return ask<true>("New expansion", ({ answer }) => {
    const create = async ({ name }: Record<string, string>) => {
      if (await orTell(post("extend", { name }))) answer(true);
    };
    return (
      <form onSubmit={submitting(create)}>
        <p>An expansion starts as this game. What you change in it does not change this game.</p>
        <label class="field">
          Title
          <input name="name" required data-first />
        </label>
        <footer>
          <button type="submit" class="primary">
            Create
          </button>
        </footer>
      </form>
    );
  });
}
