// Sends changes to the server, one at a time and in order.

import { batch, signal } from "@preact/signals";
import { dismissPast, orTell, post, Refusal, tell } from "./requests";
import { changes, game, source } from "./state";
import type { Action, Source } from "./types";

export interface Changed {
  /** The number of the save from which the pages show the change. */
  save: number;
  select: string | null;
  warning: string;
  source: Source;
}

/** How many changes are on their way. */
export const saving = signal(0);
export const lastSave = signal(0);
/** Pages from before this save have addresses that may now mean something else. */
export const reorderedAt = signal(0);

/** Call `send` after the earlier changes, and after `first`. */
export function inTurn<T>(send: () => Promise<T>, first?: Promise<unknown>): Promise<T> {
  const result = Promise.all([changes.sent, first]).then(send);
  changes.sent = result.catch(() => null);
  return result;
}

/** `data` is called when the earlier changes are done, since they may change addresses. */
export function change(
  path: string,
  data: () => object = () => ({}),
  first?: Promise<unknown>,
): Promise<Changed> {
  saving.value++;
  return inTurn(async () => {
    try {
      const changed = await post<Changed>(path, data());
      source.value = changed.source;
      lastSave.value = changed.save;
      dismissPast();
      if (changed.warning) tell({ message: changed.warning, hint: "undo takes this back" });
      return changed;
    } finally {
      saving.value--;
    }
  }, first);
}

export function withVersion(action: Action | null): object {
  return { version: source.value?.version, action };
}

/** Make a change that may add, remove or move things. If it is refused, tell the user. */
export async function restructure(path: string, data?: () => object): Promise<Changed | null> {
  const changed = await orTell(change(path, data));
  if (changed) reorderedAt.value = changed.save;
  return changed;
}

/** Save a value, given the text that the user saw there. Typed text is never dropped. */
export async function saveValue(
  at: () => string,
  value: unknown,
  was?: string,
  first?: Promise<unknown>,
): Promise<Changed | null> {
  try {
    return await change("edit", () => withVersion({ do: "SetValue", at: at(), value, was }), first);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const retry = () => saveValue(at, value, error.conflict ? undefined : was);
    const unsaved = typeof value === "string" && value ? { text: value, retry } : undefined;
    batch(() => {
      tell({ message: error.message, hint: error.hint, unsaved });
      tryOut(() => null);
    });
    return null;
  }
}

/** Show a text of the book on view on its page, unchecked and unsaved. Return whether it is there. */
export async function retype(at: string, text: string): Promise<boolean> {
  const { id: book, save = 0 } = game.peek()?.viewed ?? {};
  if (!text || save < reorderedAt.peek() || !at.startsWith(`books/${book}/rules/`)) return false;
  const answer = await post<{ shown: boolean }>("retype", { book, at, text }).catch(() => null);
  return answer?.shown ?? false;
}

/** Show the pages as they would be after an action, or as they are saved if there is none. */
export function tryOut(action: () => Action | null, first?: Promise<unknown>): void {
  // A half-typed text may well be refused, and that is not worth a notice.
  inTurn(() => post("try", withVersion(action())), first).catch(() => null);
}
