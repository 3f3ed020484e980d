import { useState } from "preact/hooks";
import { targets } from "../game/tree";
import { ask, submitting } from "./Dialog";

const MAX_SHOWN = 60;

/** Ask for something in the game, of some kinds or of any, and return how a link names it. */
export function pickTarget(kinds?: (kind: string) => boolean): Promise<string | null> {
  const all = targets().filter(({ kind }) => (kinds ? kinds(kind) : kind !== "clock"));
  return ask<string>("Link to", ({ answer }) => {
    const [typed, setTyped] = useState("");
    const words = typed.toLowerCase().split(/\s+/);
    const has = (text: string) => words.every((word) => text.toLowerCase().includes(word));
    const best = all.filter(({ number, title }) => has(`${number} ${title}`));
    const others = all.filter((t) => has(`${t.number} ${t.title} ${t.kind} ${t.home} ${t.id}`));
    const found = [...new Set([...best, ...others])].slice(0, MAX_SHOWN);
    return (
      <form onSubmit={submitting(() => found[0] && answer(found[0].link))}>
        <input
          type="search"
          aria-label="Search"
          placeholder="Search by title or number"
          data-first
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <ul class="choices">
          {found.map(({ at, link, number, title, kind, home }) => (
            <li key={at}>
              <button type="button" onClick={() => answer(link)}>
                <span>
                  <b>{number}</b> {title}
                </span>
                <small>{home ? `${kind} in ${home}` : kind}</small>
              </button>
            </li>
          ))}
          {!found.length && <li class="quiet">Nothing has those words.</li>}
        </ul>
      </form>
    );
  });
}
