// One page: a picture of the PDF, its words as real text, and marks for the selection and findings.

import { useComputed } from "@preact/signals";
import { GripHorizontal } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { selectedCells } from "../game/cells";
import { dropPictures, isPicture } from "../game/files";
import {
  cursor,
  keepTyping,
  pointing,
  select,
  selected,
  startTyping,
  typing,
} from "../game/selection";
import { blockOf, cellAt, lastPart } from "../game/tree";
import { sentence } from "../game/words";
import { withTitles } from "../panels/controls";
import { findingsOpen } from "../panels/Findings";
import { reorderedAt } from "../server/edits";
import { editable, game, source } from "../server/state";
import type { Page, PageSources, Rect, SourceText } from "../server/types";
import { isOurs, landingAt, placeOnView, startDrag } from "./dragging";
import {
  hitAt,
  isPanel,
  type LoadedPage,
  loadedPages,
  placed,
  rectsNear,
  rectsOf,
  scale,
  setLoaded,
} from "./loaded";
import { ShopGuides, viewedShop } from "./ShopView";

// Pictures come in steps of this many pixels, so that a small zoom needs no new one.
const WIDTH_STEP = 400;

interface Props {
  document: string;
  page: Page;
  number: number;
  save: number;
}

/** Load a page while it is near the screen. Its picture and its texts change together. */
function useLoaded(
  { document, page, number, save }: Props,
  paper: { current: HTMLElement | null },
): void {
  const [isNear, setNear] = useState(false);
  const width =
    Math.ceil((page.width * scale.value * Math.max(devicePixelRatio, 1.5)) / WIDTH_STEP) *
    WIDTH_STEP;
  // A house colour changes the proof but not the page, so each save gets its own address.
  const proof = viewedShop.value?.converts ? `&shop=${viewedShop.value.name}&save=${save}` : "";
  useEffect(() => {
    const options = { root: paper.current?.closest("#pages"), rootMargin: "100%" };
    const observer = new IntersectionObserver(
      (seen) => setNear(seen.at(-1)?.isIntersecting ?? false),
      options,
    );
    if (paper.current) observer.observe(paper.current);
    return () => {
      observer.disconnect();
      setLoaded(number, null);
    };
  }, []);
  useEffect(() => {
    if (!isNear) return setLoaded(number, null);
    let isWanted = true;
    const id = encodeURIComponent(document);
    const picture = Object.assign(new Image(), {
      src: `picture/${id}/${page.fingerprint}?width=${width}${proof}`,
    });
    const known = loadedPages.peek().get(number);
    const sources: Promise<PageSources> | PageSources =
      known?.digest === page.sources
        ? known
        : fetch(`sources/${id}/${page.sources}`).then((response) => response.json());
    const facts = { number, picture, save, digest: page.sources, retyped: page.retyped };
    Promise.all([sources, picture.decode()]).then(
      ([texts]) => isWanted && setLoaded(number, { ...texts, ...facts, width: page.width }),
      // The server has a newer page already, which the next state will bring.
      () => null,
    );
    return () => {
      isWanted = false;
    };
  }, [isNear, page.fingerprint, page.sources, width, save, proof, page.retyped?.[1]]);
}

export function Sheet(props: Props): JSX.Element {
  const { page, number } = props;
  const paper = useRef<HTMLDivElement>(null);
  const [line, setLine] = useState<Rect | null>(null);
  useLoaded(props, paper);
  const loaded = useComputed(() => loadedPages.value.get(number)).value;
  const isCurrent = loaded && loaded.save >= reorderedAt.value;
  const pointOf = ({ clientX, clientY }: MouseEvent): [number, number] => {
    const { left = 0, top = 0 } = paper.current?.getBoundingClientRect() ?? {};
    return [(clientX - left) / scale.value, (clientY - top) / scale.value];
  };
  const onDragOver = (event: DragEvent) => {
    const landing = isOurs(event) && loaded ? landingAt(loaded, ...pointOf(event)) : null;
    if (landing) event.preventDefault();
    setLine(landing?.line ?? null);
  };
  const onDrop = (event: DragEvent) => {
    const pictures = [...(event.dataTransfer?.files ?? [])].filter(isPicture);
    setLine(null);
    if (!loaded || !editable.value || !(isOurs(event) || pictures.length)) return;
    event.preventDefault();
    event.stopPropagation();
    if (isOurs(event)) landingAt(loaded, ...pointOf(event))?.drop();
    else dropPictures(pictures, hitAt(loaded, ...pointOf(event))?.at ?? "");
  };
  const fullness = page.fullness === null ? "" : ` · ${Math.round(page.fullness * 100)}% full`;
  return (
    <figure>
      <figcaption>
        <b>{page.name || `Page ${number + 1}`}</b>{" "}
        {page.fontSize > 0 && `${+page.fontSize.toFixed(1)} pt text${fullness}`}
      </figcaption>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: `Pages` handles the keyboard. */}
      <div
        ref={paper}
        id={`page-${number}`}
        class={`paper ${isCurrent ? "" : "waiting"}`}
        style={{ width: page.width * scale.value, height: page.height * scale.value }}
        onMouseDown={(event) => isCurrent && press(event, loaded, pointOf)}
        onDragOver={onDragOver}
        onDragLeave={() => setLine(null)}
        onDrop={onDrop}
      >
        {loaded && <img src={loaded.picture.src} alt="" draggable={false} />}
        <ShopGuides />
        {loaded && <Words page={loaded} />}
        {isCurrent && <Marks page={loaded} />}
        {line && <div class="landing" style={placed(line)} />}
      </div>
    </figure>
  );
}

function press(
  event: MouseEvent,
  page: LoadedPage,
  pointOf: (event: MouseEvent) => [number, number],
): void {
  if (event.button || (event.target as Element).closest("button, .grip")) return;
  const [x, y] = pointOf(event);
  const hit = hitAt(page, x, y);
  if (pointing.value) {
    const rect = page.areas.findLast(
      ({ rect }) =>
        x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height,
    );
    const at = rect?.at.includes("/pictures/") ? rect.at : hit?.at;
    if (at && rect)
      pointing.value.use(
        at,
        (x - rect.rect.x) / rect.rect.width,
        (y - rect.rect.y) / rect.rect.height,
      );
    return;
  }
  if (!hit?.isText || !editable.value) {
    keepTyping.current();
    select(hit?.at ?? "");
    return;
  }
  // The browser would take the focus away from the editor that is about to open.
  event.preventDefault();
  const cell = cellAt(hit.at);
  if (cell && event.shiftKey && cursor.value?.cell.grid === cell.grid) extendTo(hit.at);
  else startTyping(hit.at, { caret: caretAt(hit.words, x), page: page.number, y });
  if (!cell) return;
  const onMove = (moved: MouseEvent) => {
    const over = hitAt(page, ...pointOf(moved))?.at;
    if (over && (over !== hit.at || !typing.value)) extendTo(over);
  };
  addEventListener("mousemove", onMove);
  addEventListener("mouseup", () => removeEventListener("mousemove", onMove), { once: true });
}

function extendTo(at: string): void {
  const [to, from] = [cellAt(at), cursor.value?.cell];
  if (!to || to.grid !== from?.grid) return;
  keepTyping.current();
  document.getElementById("pages")?.focus({ preventScroll: true });
  cursor.value = { cell: from, to };
}

function caretAt(
  words: SourceText | undefined,
  x: number,
): { before: string; after: string } | "all" {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  // A click beside a cell's words selects them all, as in a spreadsheet.
  if (!words || !context) return "all";
  context.font = `${words.style} 100px ${words.family}`;
  const { text, rect } = words;
  const wanted = ((x - rect.x) / rect.width) * context.measureText(text).width;
  const errors = Array.from({ length: text.length + 1 }, (_, n) =>
    Math.abs(context.measureText(text.slice(0, n)).width - wanted),
  );
  const n = errors.indexOf(Math.min(...errors));
  return { before: text.slice(0, n), after: text.slice(n) };
}

function Words({ page }: { page: LoadedPage }): JSX.Element {
  const { base, own = [] } = source.value?.game ?? {};
  return useMemo(
    () => (
      <div class="words">
        {page.texts.map(({ at, text, rect, style, size, family }, n) => (
          <span
            key={n}
            data-at={at}
            class={base && !own.includes(at) ? "inherited" : undefined}
            style={{ ...placed(rect), font: `${style} calc(var(--point) * ${size})/1.2 ${family}` }}
          >
            {text}
          </span>
        ))}
      </div>
    ),
    [page.texts, base && own],
  );
}

function Marks({ page }: { page: LoadedPage }): JSX.Element {
  const at = selected.value;
  const chosen = cursor.value
    ? selectedCells()
        .flat()
        .flatMap((cell) => rectsOf(page, cell))
    : rectsNear(page, at);
  const findings = (game.value?.findings ?? []).filter(({ severity }) => severity !== "note");
  return (
    <>
      {page.areas.filter(isPanel).map((panel) => (
        <div
          key={`${panel.at} ${panel.rect.x}`}
          class={`panel ${blockOf(at) === panel.at ? "chosen" : ""}`}
          style={placed(panel.rect)}
        >
          {editable.value && placeOnView(panel.at) && (
            // biome-ignore lint/a11y/noStaticElementInteractions: The block's form does the same by keyboard.
            <div
              class="grip"
              title="Drag to move this block"
              draggable
              data-block={lastPart(panel.at)}
              onMouseDown={() => select(panel.at)}
              onDragStart={(event) =>
                startDrag(event, { block: lastPart(panel.at), source: placeOnView(panel.at) })
              }
            >
              <GripHorizontal size={16} />
            </div>
          )}
        </div>
      ))}
      {!typing.value &&
        chosen.map((rect) => (
          <div key={`${rect.x} ${rect.y}`} class="selection" style={placed(rect)} />
        ))}
      {findings.map(({ at, severity, message, line }) => {
        const [rect] = at ? rectsNear(page, at) : [];
        const show = () => {
          keepTyping.current();
          select(at ?? "");
          findingsOpen.value = true;
        };
        const words = sentence(withTitles(message));
        return (
          rect && (
            <div key={`${line} ${message}`} class={`flagged ${severity}`} style={placed(rect)}>
              <button type="button" title={words} aria-label={words} onClick={show}>
                !
              </button>
            </div>
          )
        );
      })}
    </>
  );
}
