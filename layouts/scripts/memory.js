// Keeps the tracker's place in the browser, in terms that outlast a new revision of the game.

import { game } from "./game.js";
import { store, stored } from "./storage.js";

const KEY = `aidcard ${game.game}`;
const MOST_PLACES = 300;
const { steps, moves, clocks, sequences, sides } = game.tracker;
const blockOf = (anchor) => anchor.split(".")[0];

// What this tab last read or wrote.
let known = null;

/** Whether another tab has changed the place since this one saw it. */
export function isStale() {
  return stored(KEY) !== known;
}

/** `open` is whether the tracker shows; `trail` has the places so far, the latest last. */
export function remember({ open, side, trail }) {
  const named = (at) => [steps[moves[at].step]?.anchor ?? moves[at].block, moves[at].do];
  const packed = ({ root, at, calls, times, owed, back }) => ({
    root,
    at: named(at),
    calls: calls.map(named),
    times: Object.entries(times).map(([id, place]) => [id, clocks[id].values[place]]),
    owed,
    back,
  });
  const outline = steps.map(({ anchor, at, name }) => ({ anchor, at, name }));
  store(KEY, { open, side, trail: trail.slice(-MOST_PLACES).map(packed), outline });
  known = stored(KEY);
}

export function recall() {
  known = stored(KEY);
  try {
    return unpacked(JSON.parse(known));
  } catch {
    return { open: false, side: "", trail: [] };
  }
}

/** For each old anchor: the same step, known by its anchor, its words or its address. */
function successors(outline) {
  const old = new Set(outline.map((step) => step.anchor));
  const now = new Set(steps.map((step) => step.anchor));
  const added = steps.filter((step) => !old.has(step.anchor));
  const found = new Map();
  for (const { anchor, at, name } of outline) {
    const alike = now.has(anchor)
      ? [{ anchor }]
      : added.filter((step) => step.name === name && blockOf(step.anchor) === blockOf(anchor));
    found.set(anchor, (alike.find((step) => step.at === at) ?? alike[0])?.anchor);
  }
  const taken = new Set(found.values());
  for (const { anchor, at } of outline.filter((step) => !found.get(step.anchor))) {
    found.set(anchor, added.find((step) => step.at === at && !taken.has(step.anchor))?.anchor);
  }
  return found;
}

/**
 * Earlier versions of aidcard kept a trail for each sequence, and `open` named one.
 * @param {string | null} open @param {[string, object[]][]} trails
 */
function onlyTrail(open, trails) {
  const [root, places] = trails.find(([id]) => id === open) ?? trails[0];
  return places.map((place) => ({ ...place, root }));
}

function unpacked({ open, side, trails, trail = onlyTrail(open, trails), outline }) {
  const heirs = successors(outline);
  const numbers = new Map(
    moves.map((move, at) => [`${steps[move.step]?.anchor ?? move.block} ${move.do}`, at]),
  );
  const moveAt = ([anchor, kind]) =>
    numbers.get(`${kind === "end" ? anchor : heirs.get(anchor)} ${kind}`);
  const nearest = ([anchor], root) => {
    const later = outline.slice(outline.findIndex((step) => step.anchor === anchor));
    const own = later.filter((step) => blockOf(step.anchor) === blockOf(anchor));
    const found = own.map((step) => moveAt([step.anchor, "enter"])).find((at) => at !== undefined);
    return found ?? moveAt([blockOf(anchor), "end"]) ?? sequences[root].start;
  };
  const place = (old) => {
    const plain = old.times.filter(([id]) => Object.hasOwn(clocks, id) && !clocks[id].follows);
    const times = plain.map(([id, value]) => [id, Math.max(0, clocks[id].values.indexOf(value))]);
    const at = moveAt(old.at) ?? moveAt([old.at[0], "enter"]);
    return {
      root: old.root,
      back: old.back,
      at: at ?? nearest(old.at, old.root),
      calls: old.calls.map(moveAt).filter((call) => call !== undefined),
      times: Object.fromEntries(times),
      owed: old.owed.filter((id) => Object.hasOwn(clocks, id)),
      notes: at === undefined ? [["web-lost", {}]] : [],
    };
  };
  const places = trail.filter(({ root }) => Object.hasOwn(sequences, root)).map(place);
  return {
    open: Boolean(open),
    side: Object.hasOwn(sides, side) ? side : "",
    // Going back passes over the steps that are gone.
    trail: places.filter((each, n) => !each.notes.length || n === places.length - 1),
  };
}
