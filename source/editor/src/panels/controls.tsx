// Small controls that many panels use.

import type { JSX } from "preact";
import type { Command } from "../game/commands";
import { allBlocks, childrenAt } from "../game/tree";
import { sentence, settingLabel, titleOf } from "../game/words";
import { editable } from "../server/state";
import type { TreeNode, WordChanges } from "../server/types";

export function IconButton({
  label,
  icon: Icon,
  run,
  words,
  keys,
  pressed,
  keepsFocus,
}: Command & { pressed?: boolean; keepsFocus?: boolean }): JSX.Element {
  const shortcut = /Mac/.test(navigator.userAgent) ? keys?.replace("Ctrl+", "⌘") : keys;
  return (
    <button
      type="button"
      class="icon"
      aria-label={label}
      aria-pressed={pressed}
      title={shortcut ? `${label} (${shortcut})` : label}
      disabled={!run}
      onMouseDown={(event) => keepsFocus && event.preventDefault()}
      onClick={() => run?.()}
    >
      <Icon size={17} aria-hidden />
      {words}
    </button>
  );
}

/** Return the title of the block, card or book with an id. */
function titleFor(id: string): string | undefined {
  const isNamed = ({ name }: TreeNode) => name === id;
  const node = [...allBlocks(), ...childrenAt("cards"), ...childrenAt("books")].find(isNamed);
  return node && `“${titleOf(node)}”`;
}

/**
 * Show one of aidcard's messages as a sentence. Words in backticks are names or things to type.
 *
 * `names` says which of them to show as the editor does: keys by their labels, or ids by their
 * titles too. Whoever corrects the YAML needs them as they are.
 */
export function Message({
  text,
  names = "keys",
}: {
  text: string;
  names?: "keys" | "ids" | "none";
}): JSX.Element {
  const parts = sentence(/[.?!:]$/.test(text) ? text : `${text}.`).split("`");
  const name = (typed: string, n: number) => {
    const isShown = editable.value && names !== "none";
    const label = isShown && settingLabel(typed);
    return (
      (isShown && names === "ids" && titleFor(typed)) ||
      (label ? <em key={n}>{label}</em> : <code key={n}>{typed}</code>)
    );
  };
  return <>{parts.map((part, n) => (n % 2 ? name(part, n) : part))}</>;
}

export function Changes({ parts }: { parts: WordChanges }): JSX.Element {
  const part = ([kind, words]: WordChanges[number], n: number) =>
    kind === "old" ? <del key={n}>{words}</del> : kind ? <ins key={n}>{words}</ins> : words;
  return <>{parts.map(part)}</>;
}

/** Return a label in which the ids in backticks are replaced by their titles. */
export function withTitles(text: string): string {
  return text.replace(/`([^`]*)`/g, (_, id) => titleFor(id) ?? `“${id}”`);
}
