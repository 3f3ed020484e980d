// Small controls that many panels use.

import type { JSX } from "preact";
import type { Command } from "../game/commands";
import { sentence } from "../game/words";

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

/** Show one of aidcard's messages as a sentence. Words in backticks are names or things to type. */
export function Message({ text }: { text: string }): JSX.Element {
  const parts = sentence(/[.?!:]$/.test(text) ? text : `${text}.`).split("`");
  return <>{parts.map((part, n) => (n % 2 ? <code key={n}>{part}</code> : part))}</>;
}
