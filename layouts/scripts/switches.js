// @ts-check
// Keeps the reader's place when they switch to another language, or switch an expansion.

import { targetOf } from "./dom.js";

const PLACES = "main :is(.passage, .panel, .steps > li)[id]";
// The other page may lack the place itself, so the link also names this many before it.
const MOST_BEFORE = 12;

export function addSwitches() {
  const links = /** @type {NodeListOf<HTMLAnchorElement>} */ (
    document.querySelectorAll(".switches a")
  );
  for (const link of links) link.addEventListener("click", () => leadHere(link));
  if (targetOf(location.hash)) return;
  const near = new URLSearchParams(location.search).getAll("near");
  const found = near.find((id) => document.getElementById(id));
  if (found) history.replaceState(null, "", `${location.pathname}#${encodeURIComponent(found)}`);
}

/** @param {HTMLAnchorElement} link */
function leadHere(link) {
  const places = [...document.querySelectorAll(PLACES)].filter((each) => each.clientHeight);
  const margin =
    Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
  const distance = (/** @type {Element} */ place) =>
    Math.abs(place.getBoundingClientRect().top - margin);
  const here = places.toSorted((a, b) => distance(a) - distance(b))[0];
  const n = here && scrollY ? places.indexOf(here) : -1;
  const before = places.slice(Math.max(n - MOST_BEFORE, 0), Math.max(n, 0)).reverse();
  link.search = String(new URLSearchParams(before.map(({ id }) => ["near", id])));
  link.hash = here && n >= 0 ? encodeURIComponent(here.id) : "";
}
