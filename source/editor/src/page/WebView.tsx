// Shows a web page in a frame. A new version loads hidden, and then appears at the same position.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { select } from "../game/selection";
import { blockNamed, targets } from "../game/tree";
import { view } from "../server/state";

const MAX_ANCHORS = 10;

export function WebView({ name, version }: { name: string; version: string }): JSX.Element {
  const stage = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!version) return;
    const src = `web/${encodeURIComponent(name)}`;
    const next = Object.assign(document.createElement("iframe"), {
      src,
      title: "Web reference",
      className: "loading",
    });
    const swap = async () => {
      await next.contentDocument?.fonts.ready;
      const old = stage.current?.querySelector<HTMLIFrameElement>("iframe:not(.loading)");
      if (!next.isConnected) return;
      if (old?.src === next.src) copyScroll(old, next);
      old?.remove();
      next.contentDocument?.addEventListener("click", (event) => onClick(event, next));
      next.className = "";
    };
    next.addEventListener("load", swap, { once: true });
    stage.current?.append(next);
    return () => next.className && next.remove();
  }, [name, version]);
  return <div ref={stage} id="web" />;
}

function onClick(event: MouseEvent, frame: HTMLIFrameElement): void {
  const target = event.target as Element;
  const href = target.closest("a[href]")?.getAttribute("href");
  if (href && !href.startsWith("#")) {
    event.preventDefault();
    const url = new URL(href, frame.src);
    const name = url.origin === location.origin && url.pathname.match(/\/web\/(.+\.html)$/)?.[1];
    if (name) view(decodeURIComponent(name));
    else if (/^(https?|mailto):$/.test(url.protocol)) open(url, "_blank", "noreferrer");
  } else if (!target.closest("a, button, .tool, .in-use")) {
    // Only the first paragraph of a rule has an anchor.
    let first = target.closest(".panel, .passage");
    while (first?.matches(".passage") && !first.id) first = first.previousElementSibling;
    const [home, ...rest] = (first?.id ?? "").split(".");
    const isRule = (t: { at: string; id: string; number: string }) =>
      t.at.startsWith(`books/${home}/`) &&
      (t.id === rest.join(".") || t.number.replace(/^\D+ ?/, "") === rest.join("."));
    const found = rest.length ? targets().find(isRule) : blockNamed(home);
    if (found) select(found.at);
  }
}

/** Keep the position relative to nearby anchors, since an edit above them may move them. */
function copyScroll(old: HTMLIFrameElement, next: HTMLIFrameElement): void {
  const [from, to] = [old.contentDocument, next.contentDocument];
  if (!from || !to) return;
  for (const box of from.querySelectorAll(".panel[id] > .scroll, .contents")) {
    const same = to.getElementById(box.closest("[id]")?.id ?? "");
    (same?.querySelector(":scope > .scroll") ?? same)?.scrollTo(box.scrollLeft, box.scrollTop);
  }
  const scrolled = old.contentWindow?.scrollY ?? 0;
  const anchor = [...from.querySelectorAll("main :is(.panel, .passage, li)[id]")]
    .map((element) => ({
      same: to.getElementById(element.id),
      box: element.getBoundingClientRect(),
    }))
    .filter(({ box }) => box.bottom > 0 && box.height)
    .sort((a, b) => Math.abs(a.box.top) - Math.abs(b.box.top))
    .slice(0, MAX_ANCHORS)
    .find(({ same }) => same);
  const top =
    anchor?.same && scrolled ? anchor.same.getBoundingClientRect().top - anchor.box.top : scrolled;
  next.contentWindow?.scrollTo(0, top);
}
