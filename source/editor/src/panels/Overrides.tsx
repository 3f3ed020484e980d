// For a game that extends another: what is inherited, and the overrides of what is selected.

import { Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask, submitting } from "../dialogs/Dialog";
import { act, reveal, selected } from "../game/selection";
import { blockOf, nodeAt } from "../game/tree";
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
  return (
    <section class="overrides" aria-label="Overrides">
      <h3>{item?.at ? "" : `Overrides (${all.length})`}</h3>
      <p class="quiet">
        {!item?.at
          ? `This game extends ${base}.`
          : item.inherited
            ? `Inherited from ${base}. What you change here becomes an override.`
            : "Only this game has it."}
      </p>
      <ul>
        {listed.map((override) => (
          <Item key={override.name} override={override} />
        ))}
      </ul>
    </section>
  );
}

function Item({ override }: { override: Override }): JSX.Element {
  const { name, kind, at, text, base, state, change } = override;
  const block = nodeAt(blockOf(at));
  const isFlagged = state === "changed" || state === "gone";
  return (
    <li class={isFlagged ? "stale" : ""}>
      <button type="button" class="plain" onClick={() => reveal(at)}>
        {VERBS[kind]}: {block?.at ? titleOf(block) : name}
      </button>
      <p>
        {kind !== "adds" && base && <del>{short(base)}</del>} {text && <ins>{short(text)}</ins>}
      </p>
      {isFlagged && (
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
          {isFlagged && (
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
