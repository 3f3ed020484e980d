// The card or book on view: its pages, zoom, and the reader's place in them.

import { signal, useSignalEffect } from "@preact/signals";
import { Maximize, ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { copiedCells, pasteCells } from "../game/cells";
import { cursor, pointing, revealing, typing } from "../game/selection";
import { itemsAround } from "../game/tree";
import { IconButton } from "../panels/controls";
import { reorderedAt } from "../server/edits";
import { editable, game } from "../server/state";
import type { GameState } from "../server/types";
import { onKey } from "./keys";
import { loadedPages, rectsNear, scale } from "./loaded";
import { TypingLayer } from "./PageEditor";
import { Sheet } from "./Sheet";
import { ShopChoice } from "./ShopView";

const PIXELS_PER_POINT = 96 / 72;
const [MARGIN, MAX_FITTED, ZOOM_STEP] = [56, 2.4, 1.25];

/** The scale that the user chose, or 0 to fit the page's width. */
const zoom = signal(Number(sessionStorage.getItem("zoom")) || 0);
const pageNumber = signal(0);

function setZoom(value: number): void {
  zoom.value = value && Math.min(Math.max(value, 0.3), 6);
  sessionStorage.setItem("zoom", String(zoom.value));
}

const paperOf = (number: number): HTMLElement | null => document.getElementById(`page-${number}`);

function scrollTo(place: number): void {
  const paper = paperOf(Math.max(Math.floor(place), 0));
  const top =
    paper && paper.offsetTop + paper.offsetHeight * (place - Math.max(Math.floor(place), 0));
  document.getElementById("pages")?.scrollTo({ top: top ?? 0 });
}

export function Pages({ viewed }: { viewed: GameState["viewed"] }): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(0);
  const widest = Math.max(...viewed.pages.map((page) => page.width), 1);
  const placeKey = `place ${game.value?.file} ${viewed.id}`;
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(box.current?.offsetWidth ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const wanted = zoom.value || Math.min(Math.max((width - MARGIN) / widest, 0.3), MAX_FITTED);
  useLayoutEffect(() => {
    scale.value = wanted;
  }, [wanted]);
  // The place is a page's number and a share of its height, so it outlasts a zoom and a reload.
  const isReady = width > 0 && viewed.pages.length > 0 && scale.value === wanted;
  useLayoutEffect(() => {
    if (isReady) scrollTo(Number(sessionStorage.getItem(placeKey) ?? -1));
  }, [isReady, scale.value]);
  const onScroll = () => {
    const top = box.current?.scrollTop ?? 0;
    const pageAt = (y: number) =>
      Math.max(
        viewed.pages.findLastIndex((_, n) => (paperOf(n)?.offsetTop ?? 0) <= y),
        0,
      );
    const paper = paperOf(pageAt(top));
    pageNumber.value = pageAt(top + (box.current?.clientHeight ?? 0) / 3);
    if (paper && isReady)
      sessionStorage.setItem(
        placeKey,
        String(pageAt(top) + (top - paper.offsetTop) / paper.offsetHeight),
      );
  };
  useSignalEffect(scrollToRevealed);
  const isOwn = (event: Event) =>
    !typing.value && !(event.target as Element).closest("button, .typed");
  const clipboard = (use: (data: DataTransfer) => void) => (event: ClipboardEvent) => {
    const isFree = box.current === document.activeElement && cursor.value && event.clipboardData;
    if (!isFree) return;
    event.preventDefault();
    use(event.clipboardData);
  };
  useLayoutEffect(() => {
    // Without a text selection, browsers send these to the document and not to the focused element.
    const copy = clipboard((data) => data.setData("text/plain", copiedCells()));
    const paste = clipboard(
      (data) =>
        editable.value && data.getData("text/plain") && pasteCells(data.getData("text/plain")),
    );
    document.addEventListener("copy", copy);
    document.addEventListener("paste", paste);
    return () => {
      document.removeEventListener("copy", copy);
      document.removeEventListener("paste", paste);
    };
  }, []);
  return (
    <section
      ref={box}
      id="pages"
      aria-label="Pages. The arrow keys select a text, and Enter edits it."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, and it takes the page's keys.
      tabIndex={0}
      class={pointing.value ? "pointing" : editable.value ? "editable" : ""}
      style={{ "--point": `${scale.value}px` }}
      onScroll={onScroll}
      onKeyDown={(event) => isOwn(event) && onKey(event) && event.preventDefault()}
    >
      {viewed.pages.map((page, number) => (
        <Sheet key={number} document={viewed.id} page={page} number={number} save={page.save} />
      ))}
      {!viewed.pages.length && (
        <p class={viewed.current ? "empty" : "empty working"}>
          {viewed.current ? "Nothing is printed here yet." : "Making the pages…"}
        </p>
      )}
      <TypingLayer />
    </section>
  );
}

function scrollToRevealed(): void {
  const [at, viewed] = [revealing.value, game.value?.viewed];
  if (at === null || !viewed || viewed.save < reorderedAt.value) return;
  const items = itemsAround(at).map((item) => item.at);
  const numbers = items.map((item) => viewed.pages.findIndex((page) => page.items.includes(item)));
  // A rule's title is in the contents and the index too, but it belongs where its text is.
  const home = items.find((_, n) => numbers[n] !== -1) ?? "";
  const isHome = (n: number) => !home.startsWith("books/") || viewed.pages[n]?.items.includes(home);
  const onScreen = [...loadedPages.value.values()].find(
    (page) => page.save >= viewed.save && isHome(page.number) && rectsNear(page, at).length,
  );
  const number = onScreen?.number ?? numbers.find((n) => n >= 0);
  if (number === undefined) return;
  const [page, box, paper] = [
    loadedPages.value.get(number),
    document.getElementById("pages"),
    paperOf(number),
  ];
  if (!page) scrollTo(number);
  if (!page || page.save < viewed.save || !box || !paper) return;
  revealing.value = null;
  const [rect] = rectsNear(page, at);
  if (!rect || typing.peek()) return;
  const top = paper.offsetTop + rect.y * scale.peek();
  const bottom = top + Math.min(rect.height * scale.peek(), box.clientHeight / 2);
  if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight)
    box.scrollTo({ top: top - box.clientHeight / 4 });
}

export function ViewControls({ count }: { count: number }): JSX.Element {
  const go = (event: JSX.TargetedEvent<HTMLInputElement>) => {
    scrollTo(Math.min(Math.max(event.currentTarget.valueAsNumber || 1, 1), count) - 1);
  };
  // With a `value`, any update of the game would replace a number that is being typed.
  const [box, shown] = [useRef<HTMLInputElement>(null), Math.min(pageNumber.value + 1, count)];
  useLayoutEffect(() => {
    if (box.current) box.current.value = String(shown);
  }, [box, shown]);
  return (
    <div class="row">
      <ShopChoice />
      <label class="inline">
        Page
        <input
          type="number"
          min={1}
          max={count}
          ref={box}
          onFocus={(event) => event.currentTarget.select()}
          onChange={go}
          onKeyDown={(event) => event.key === "Enter" && go(event)}
        />
        of {count}
      </label>
      <IconButton label="Zoom out" icon={ZoomOut} run={() => setZoom(scale.value / ZOOM_STEP)} />
      <span class="zoom">{Math.round((scale.value / PIXELS_PER_POINT) * 100)}%</span>
      <IconButton label="Zoom in" icon={ZoomIn} run={() => setZoom(scale.value * ZOOM_STEP)} />
      <IconButton label="Fit to the window" icon={Maximize} run={() => setZoom(0)} />
    </div>
  );
}
