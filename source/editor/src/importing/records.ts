// The records of an import: what it guessed or left out, and where that is in the source.

import { signal } from "@preact/signals";
import { reveal } from "../game/selection";
import { orTell, post } from "../server/requests";
import { source } from "../server/state";

export interface ImportRecord {
  id: string;
  kind: string;
  file: string;
  line: number;
  page: number;
  /** Left, top, right and bottom on the page, in points. */
  box: [number, number, number, number] | null;
  message: string;
  subject: string;
  chosen: string;
  alternatives: string[];
  corrected: boolean;
}

export interface SourceFile {
  name: string;
  /** The width and the height of each page of a PDF. */
  pages: [number, number][];
}

export interface Review {
  /** It stays the same while the same files are corrected. */
  key: string;
  summary: string;
  files: SourceFile[];
  records: ImportRecord[];
  groups: { title: string; ids: string[] }[];
}

// A correction makes a new game and a new window, so these are kept outside the components.
export const review = signal<Review | null>(null);
export const pickedId = signal("");
export const correcting = signal(false);

const CHOICES: Record<string, string> = {
  "left-out": "Leave out",
  item: "List item",
  aid: "Player aid",
  book: "Rulebook",
  joined: "Join the lines",
  apart: "Keep the lines apart",
};

export function choiceName(choice: string): string {
  if (/^\d*d\d/.test(choice)) return choice;
  return CHOICES[choice] ?? choice.replace("-", " ").replace(/^./, (first) => first.toUpperCase());
}

export function placeName({ file, page, line }: ImportRecord): string {
  if (page) return `page ${page}`;
  return line ? `line ${line}` : file;
}

/** Return the paragraph, heading or table of the source that a record is about. */
export function partOf(record: ImportRecord, records: ImportRecord[]): ImportRecord {
  if (record.kind === "role" || !(record.line || record.box)) return record;
  const parts = records.filter(({ kind, file }) => kind === "role" && file === record.file);
  if (record.page) {
    const box = String(record.box);
    return parts.find((part) => part.page === record.page && String(part.box) === box) ?? record;
  }
  const before = parts.filter(({ line }) => line <= record.line);
  const last = before.filter(({ line }) => line === before.at(-1)?.line);
  const isOfTable = record.kind === "die" || record.kind === "header";
  return (isOfTable && last.find(({ chosen }) => chosen === "table")) || (last[0] ?? record);
}

function letters(text: string): string {
  return text.replace(/\]\([^)]*\)(\{[^}]*\})?|<br>|[^\p{L}]/gu, "").toLowerCase();
}

/** Select a record, and show in the result the text that it became. */
export function pick(record: ImportRecord): void {
  pickedId.value = record.id;
  const cells = record.subject.split(/\n| \| /).map(letters);
  const wanted = cells.reduce((a, b) => (b.length > a.length ? b : a), "").slice(0, 30);
  const texts = Object.entries(source.value?.game?.texts ?? {}).filter(([at]) => at.includes("/"));
  const found =
    texts.find(([, text]) => letters(text) === wanted) ??
    texts.find(([, text]) => letters(text).includes(wanted));
  if (wanted && found) reveal(found[0]);
}

export async function correct(record: ImportRecord, choice: string): Promise<void> {
  correcting.value = true;
  await orTell(post("correct-import", { guess: record.id, choice }));
  correcting.value = false;
}
