// Works out where the page's editor goes, and how it looks, so that it matches the printed text.

import type { Typing } from "../game/selection";
import type { Rect, SourceText } from "../server/types";
import { backgroundOf, byColumn, type LoadedPage, union } from "./loaded";

export interface Frame {
  page: number;
  rect: Rect;
  /** How far the first line starts from the left, after a number or a title. */
  indent: number;
  /** It is as wide as its words need, and its lines are centred from top to bottom. */
  isBox: boolean;
  font: Pick<SourceText, "align" | "style" | "family" | "colour" | "size" | "leading">;
  background: string;
}

const PLAIN: Frame["font"] = {
  align: "center",
  style: "normal 400",
  family: "aidcard-text",
  colour: "",
  size: 10,
  leading: 12,
};

/** Return the frame of the printing of a text that is nearest to where the user clicked. */
export function frameOf(
  pages: LoadedPage[],
  addresses: string[],
  near: Pick<Typing, "page" | "y">,
): Frame | null {
  const frames = pages.flatMap((page) => {
    const texts = page.texts.filter((text) => addresses.includes(text.at));
    const cells = page.areas.filter(({ at }) => addresses.includes(at) && at.includes("/grid/"));
    const cell = cells.reduce(
      (a, b) => (b.rect.height > a.rect.height ? b : a),
      cells[0] ?? { at: "", rect: union([]) },
    );
    if (!cell.at)
      return byColumn(texts).map((group) => ({
        page,
        texts: group,
        cell: undefined as Rect | undefined,
      }));
    return [{ page, texts, cell: cell.rect }];
  });
  const away = ({ page, texts, cell }: (typeof frames)[number]) => {
    const rect = cell ?? union(texts.map((text) => text.rect));
    const y = near.y ?? rect.y;
    return (
      Math.abs(page.number - (near.page ?? page.number)) * 1e4 +
      Math.max(rect.y - y, y - rect.y - rect.height, 0)
    );
  };
  const [best] = frames.sort((a, b) => away(a) - away(b));
  return best ? fitted(best.page, best.texts, best.cell) : null;
}

function fitted(page: LoadedPage, texts: SourceText[], cell?: Rect): Frame {
  const words = cell ?? union(texts.map(({ rect }) => rect));
  const [red, green, blue] = backgroundOf(page, words);
  const byLength = texts.toSorted((a, b) => b.text.length - a.text.length);
  const neighbour =
    cell && page.texts.find(({ rect }) => rect.y >= cell.y && rect.y < cell.y + cell.height);
  const usual = byLength[0] ?? {
    ...PLAIN,
    size: neighbour?.size ?? 10,
    leading: neighbour?.leading ?? 12,
  };
  const ink = red * 0.3 + green * 0.6 + blue * 0.1 > 130 ? "#16181c" : "#fff";
  const { align, style, family, size, leading } = usual;
  const font = { align, style, family, size, leading, colour: usual.colour || ink };
  const look = { page: page.number, font, background: `rgb(${red} ${green} ${blue})` };
  const [first] = texts;
  if (cell || !first?.colour) return { ...look, rect: words, indent: 0, isBox: true };
  const left = Math.min(words.x, ...texts.map(({ column }) => column[0]));
  const right = Math.max(words.x + words.width, ...texts.map(({ column }) => column[1]));
  const above = (leading - first.rect.height) / 2;
  const rect = {
    x: left,
    y: words.y - above,
    width: right - left,
    height: words.height + 2 * above,
  };
  const isFlush = ["left", "start", "justify"].includes(align);
  return {
    ...look,
    rect,
    indent: isFlush ? first.rect.x - left : 0,
    isBox: right - left < size * 6,
  };
}

/** Return the CSS of an element that covers a frame. `top` and `left` are its page's position. */
export function frameStyle(
  frame: Frame,
  point: number,
  left: number,
  top: number,
): Record<string, string> {
  const { rect, font } = frame;
  const px = (points: number) => `${points * point}px`;
  const isNarrow =
    frame.isBox && rect.width < font.size * (font.colour && font.align !== "center" ? 6 : 12);
  return {
    left: `${left + rect.x * point}px`,
    top: `${top + rect.y * point}px`,
    minWidth: px(rect.width),
    maxWidth: px(isNarrow ? font.size * 16 : rect.width + (frame.isBox ? font.size / 2 : 0)),
    minHeight: px(rect.height),
    font: `${font.style} ${px(font.size)} / ${px(font.leading)} ${font.family}`,
    color: font.colour,
    textAlign: font.align,
    "--indent": px(frame.indent),
    "--leading": px(font.leading),
    "--ground": frame.background,
  };
}

/** Find the place in a text as typed that matches some printed words around the caret. */
export function caretIn(
  source: string,
  { before, after }: { before: string; after: string },
): number {
  const plain = (text: string) =>
    text
      .replace(/[‘’′]/g, "'")
      .replace(/[“”„″]/g, '"')
      .replace(/[−–]/g, "-")
      .replace(/\s/g, " ");
  const [text, left, right] = [plain(source), plain(before), plain(after)];
  for (const length of [40, 12, 5, 2]) {
    const [head, tail] = [left.slice(-length), right.slice(0, length)];
    const found = text.indexOf(head + tail);
    if (found >= 0 && head + tail) return found + head.length;
  }
  return source.length;
}
