// What the server has said last. `follow` keeps it up to date.

import { batch, computed, signal } from "@preact/signals";
import { get } from "./requests";
import type { Format, Source, State } from "./types";

const RETRY_MS = 1500;

export const state = signal<State | null>(null);
export const source = signal<Source | null>(null);
export const format = signal<Format | null>(null);
export const offline = signal(false);

export const game = computed(() => (state.value?.mode === "start" ? null : state.value));
/** A translated page is changed only in the list beside it. */
export const editable = computed(() => game.value?.mode === "edit" && !game.value.language);

/** Resolves when all the changes so far have their answers. */
export const changes: { sent: Promise<unknown> } = { sent: Promise.resolve() };

let polling = new AbortController();

function wantedDocument(): string {
  return new URLSearchParams(location.hash.slice(1)).get("view") ?? "";
}

/** Show a card, a book or a web page. The address bar remembers it. */
export function view(id: string): void {
  location.hash = new URLSearchParams({ view: id }).toString();
}

export async function follow(): Promise<never> {
  addEventListener("hashchange", () => polling.abort());
  for (let after = ""; ; ) {
    polling = new AbortController();
    try {
      format.value ??= await get<Format>("format");
      const next = await get<State>("state", { viewed: wantedDocument(), after }, polling.signal);
      await accept(next);
      after = next.stamp;
    } catch {
      after = "";
      if (polling.signal.aborted) continue;
      offline.value = true;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

async function accept(next: State): Promise<void> {
  // The answer to a change brings its source, which is large for a long book.
  if (next.mode !== "start" && next.version !== source.value?.version) await changes.sent;
  const known = source.value;
  let newest = next.mode === "start" ? null : known;
  if (next.mode !== "start" && next.version !== known?.version) newest = await get("source");
  batch(() => {
    // The answer to an edit may have brought a newer source meanwhile.
    if (source.value === known) source.value = newest;
    state.value = next;
    offline.value = false;
  });
}
