// The pages that are on screen, and where the game's texts are on them.

import { signal } from "@preact/signals";
import { textOf } from "../game/selection";
import { blockOf, cellAt, itemsAround, nodeAt, textAt } from "../game/tree";
import type { Page, PageSources, Rect, SourceArea, SourceText } from "../server/types";

export interface LoadedPage extends PageSources {
  number: number;
  width: number;
  picture: HTMLImageElement;
  /** The save that it shows. */
  save: number;
  /** That of its texts and areas. */
  digest: string;
  retyped: Page["retyped"];
}

export const loadedPages = signal<ReadonlyMap<number, LoadedPage>>(new Map());
/** CSS pixels for each point. */
export const scale = signal(1);

export function setLoaded(number: number, page: LoadedPage | null): void {
  const pages = new Map(loadedPages.peek());
  if (page) pages.set(number, page);
  else pages.delete(number);
  loadedPages.value = pages;
}

export function union(rects: Rect[]): Rect {
  const [x, y] = [Math.min(...rects.map((r) => r.x)), Math.min(...rects.map((r) => r.y))];
  const right = Math.max(...rects.map((r) => r.x + r.width));
  return { x, y, width: right - x, height: Math.max(...rects.map((r) => r.y + r.height)) - y };
}

function distance({ x: left, y: top, width, height }: Rect, x: number, y: number): number {
  return Math.hypot(
    Math.max(left - x, x - left - width, 0),
    Math.max(top - y, y - top - height, 0),
  );
}

/** Return the CSS that puts an element over a rectangle of its page. */
export function placed({ x, y, width, height }: Rect): Record<string, string> {
  const length = (points: number) => `calc(var(--point) * ${points.toFixed(2)})`;
  return { left: length(x), top: length(y), width: length(width), height: length(height) };
}

export const isPanel = ({ at }: SourceArea): boolean =>
  at === blockOf(at) && !at.startsWith("books/");

export interface Hit {
  at: string;
  /** Whether `at` is a text that can be typed. */
  isText: boolean;
  words?: SourceText;
  area?: SourceArea;
}

// In points: how far from a text a click still means that text.
const REACH = 7;

export function hitAt(page: PageSources, x: number, y: number): Hit | null {
  const areas = page.areas.filter(({ rect }) => !distance(rect, x, y));
  const area = areas.at(-1);
  const holder = areas.findLast(({ at }) => textAt(at) === undefined || cellAt(at));
  const isSpace = area?.at.includes("/spaces/");
  const near = page.texts
    .filter((text) =>
      isSpace
        ? text.at.includes("/notes/") || cellAt(text.at)
        : text.at && !text.at.startsWith("words/"),
    )
    .map((text) => ({ text, away: distance(text.rect, x, y) }))
    .filter(({ away }) => away < (isSpace ? 1 : REACH))
    .sort((a, b) => a.away - b.away);
  const cell = areas.findLast(({ at }) => cellAt(at));
  if (cell)
    return {
      at: cell.at,
      isText: true,
      words: near.find(({ text }) => text.at === cell.at)?.text,
      area: cell,
    };
  if (area && area !== holder) return { at: area.at, isText: true, area };
  const words = near[0]?.text;
  // A number has the address of its step or rule, which is selected but not typed.
  const isNumber = words && nodeAt(words.at)?.shape && words.at !== blockOf(words.at);
  const typed = words && !isNumber ? textOf(words.at) : undefined;
  if (words && (typed || isNumber))
    return { at: typed ?? words.at, isText: Boolean(typed), words, area: holder };
  return holder ? { at: holder.at, isText: false, area: holder } : null;
}

/** Return the rectangles of a page that show an address. */
export function rectsOf(page: PageSources, at: string): Rect[] {
  const areas = page.areas.filter((area) => area.at === at);
  if (areas.length && (textAt(at) === undefined || cellAt(at)))
    return areas.map(({ rect }) => rect);
  const inside = page.texts.filter((text) => text.at === at || text.at.startsWith(`${at}/`));
  return byColumn(inside).map((texts) => union(texts.map(({ rect }) => rect)));
}

/** Like `rectsOf`, but if the address is not printed, use the nearest thing around it that is. */
export function rectsNear(page: PageSources, at: string): Rect[] {
  const wider = itemsAround(at).filter((item) => item.at && !["Book", "Card"].includes(item.shape));
  for (const address of [at, ...wider.map((item) => item.at)]) {
    const rects = address ? rectsOf(page, address) : [];
    if (rects.length) return rects;
    if (address.startsWith("books/") && nodeAt(address)?.shape) break;
  }
  return [];
}

/** Split texts where they continue in another column, or are printed a second time. */
export function byColumn(texts: SourceText[]): SourceText[][] {
  const groups: SourceText[][] = [];
  for (const text of texts) {
    const last = groups.at(-1)?.at(-1);
    const drop = last ? text.rect.y - last.rect.y : Number.POSITIVE_INFINITY;
    const isFar = last && Math.abs(text.column[0] - last.column[0]) > text.size * 14;
    if (drop > -text.size && drop < text.size * 5 && !isFar) groups.at(-1)?.push(text);
    else groups.push([text]);
  }
  return groups;
}

/** Return the most common colour in a part of a page, which is that of the background. */
export function backgroundOf({ picture, width }: LoadedPage, rect: Rect): [number, number, number] {
  const [factor, side] = [picture.naturalWidth / width, 24];
  const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  if (!context) return [255, 255, 255];
  context.imageSmoothingEnabled = false;
  const [x, y] = [rect.x * factor, rect.y * factor];
  context.drawImage(
    picture,
    x,
    y,
    rect.width * factor || 1,
    rect.height * factor || 1,
    0,
    0,
    side,
    side,
  );
  const counts = new Map<number, number>();
  for (const pixel of new Uint32Array(context.getImageData(0, 0, side, side).data.buffer)) {
    counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
  }
  const [best] = [...counts].reduce((a, b) => (b[1] > a[1] ? b : a));
  return [best & 255, (best >> 8) & 255, (best >> 16) & 255];
}
