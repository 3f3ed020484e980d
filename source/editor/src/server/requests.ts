// Requests to the server, and the notices that tell the user when one is refused.

import { signal } from "@preact/signals";

export class Refusal extends Error {
  constructor(
    message: string,
    readonly hint: string,
    readonly conflict = false,
  ) {
    super(message);
  }
}

export interface Notice {
  message: string;
  hint: string;
  /** Text that could not be saved. The notice stays until the user deals with it. */
  unsaved?: { text: string; retry: () => void };
}

export const notices = signal<Notice[]>([]);

/** Remove the notices about earlier attempts. Those that hold unsaved text stay. */
export function dismissPast(): void {
  notices.value = notices.value.filter((old) => old.unsaved);
}

export function tell(notice: Notice): void {
  dismissPast();
  notices.value = [...notices.value, notice];
}

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

async function answer<T>(path: string, options?: RequestInit): Promise<T> {
  const response = await fetch(path, options).catch(() => null);
  const json = await response?.json().catch(() => null);
  if (!json) throw new Refusal("aidcard is not running", "start it again");
  if (json.error) throw new Refusal(json.error, json.hint, json.conflict);
  return json;
}

type Query = Record<string, string | number>;

export function address(path: string, query: Query): string {
  const pairs = Object.entries(query).map(([key, value]) => [key, String(value)]);
  return `${path}?${new URLSearchParams(pairs)}`;
}

export function get<T>(path: string, query: Query = {}, signal?: AbortSignal): Promise<T> {
  return answer(address(path, query), { signal });
}

// Browsers finish a request of up to 64 kB after its tab has closed.
const MAX_KEEPALIVE = 15_000;

export function post<T>(path: string, data: object = {}): Promise<T> {
  const body = data instanceof Blob || data instanceof FormData ? data : JSON.stringify(data);
  const keepalive =
    ["edit", "translation"].includes(path) &&
    typeof body === "string" &&
    body.length < MAX_KEEPALIVE;
  return answer(path, { method: "POST", body, keepalive });
}

/** Wait for a request. If it is refused, tell the user why and return null. */
export async function orTell<T>(request: Promise<T>): Promise<T | null> {
  try {
    return await request;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell({ message: error.message, hint: error.hint });
    return null;
  }
}
