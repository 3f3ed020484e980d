// Following the moves that Python made of the sequences. It knows nothing of the page.
//
// A place has the `root` sequence that it started from, the move that it is `at`, the `calls` to
// come back from, the clocks' `times`, and the clocks that are `owed` a step. It is `back` if a
// sequence has just returned to it. Places are never changed, so going back is keeping old ones.
//
// A call that is no `call` move is a detour: the player left that stop, and comes back to it.

import { advanced, applies, labelFor, leaderOf, reading, rewound } from "./clocks.js";

/**
 * @typedef {{
 *   root: string, at: number, calls: number[], times: Record<string, number>, owed: string[],
 *   back?: boolean, notes?: unknown[]
 * }} Place
 * @typedef {{ do: string, block: string, step?: number, to?: number | null }} Move
 */

// Steps that never apply can go round for ever.
const MOST_MOVES = 200000;

export function isFor(step, side) {
  return !side || !step.sides.length || step.sides.includes(side);
}

/** A place without what was said on arriving there. @param {Place} place */
export function quiet(place) {
  return { ...place, notes: [], back: false };
}

export class Play {
  constructor(program, side) {
    Object.assign(this, program, { side });
  }

  start(root, times = {}) {
    const place = { root, at: this.sequences[root].start, calls: [], times, owed: [] };
    return this.settle(this.withLoopsRewound(place, this.movesOf(root)));
  }

  /**
   * Where a player at `place` goes who asks to track a sequence. Null if they are already in it.
   * @param {Place | undefined} place
   * @param {string} id
   */
  open(place, id) {
    if (!place) return this.start(id);
    const stack = [...place.calls, place.at].map((at) => this.moves[at].block);
    if (id === place.root || stack.includes(id)) return null;
    const { start } = this.sequences[id];
    const calls = (move) => move.do === "call" && move.to === start;
    const here = this.moves[place.at];
    const isOuter = this.reached(this.movesOf(id)).some((move) => move.block === place.root);
    if (isOuter || (here.do === "end" && !this.moves.some(calls))) {
      return this.start(id, place.times);
    }
    const next = this.moves[place.at + 1];
    const from = next && next.step === here.step && calls(next) ? place.at + 1 : place.at;
    return this.settle({ ...quiet(place), at: start, calls: [...place.calls, from] });
  }

  /** Starts the innermost sequence again. @param {Place} place */
  repeat(place) {
    return this.settle({ ...quiet(place), at: this.sequences[this.moves[place.at].block].start });
  }

  /** Leaves the innermost sequence. @param {Place} place */
  leave(place) {
    return this.settle({ ...quiet(place), at: this.endOf(place.at) });
  }

  /** @param {string} id */
  movesOf(id) {
    return this.moves.filter((move) => move.block === id);
  }

  /** These moves, and those of every sequence that they call. @param {Move[]} moves */
  reached(moves) {
    const [all, seen] = [[...moves], new Set()];
    for (const move of all) {
      if (move.do !== "call" || seen.has(move.to)) continue;
      seen.add(move.to);
      all.push(...this.movesOf(this.moves[move.to].block));
    }
    return all;
  }

  /**
   * Rewinds the clocks of the loops among `moves`, so that a new turn shows its first impulse.
   * @param {Place} place
   * @param {Move[]} moves
   * @param {string[]} kept The clocks to leave as they are.
   */
  withLoopsRewound(place, moves, kept = []) {
    const leaders = kept.map((id) => leaderOf(this.clocks, id));
    const times = this.reached(moves)
      .filter((move) => move.do === "each")
      .map((move) => leaderOf(this.clocks, this.steps[move.step].each))
      .filter((id) => !leaders.includes(id))
      .reduce((own, id) => rewound(this.clocks, own, id), place.times);
    return { ...place, times };
  }

  /** What the player can do at a place: `next`, `skip`, `yes`, `no`, `repeat`, `done`, `again`. */
  options(place) {
    const move = this.moves[place.at];
    const from = quiet(place);
    const to = (at) => () => this.settle({ ...from, at });
    const next = to(place.at + 1);
    if (move.do === "end") return { again: () => this.start(place.root, place.times) };
    if (move.do === "until") return { repeat: to(move.to), done: next };
    if (move.do === "goto") {
      const jump = () => this.settle(this.jumped(from, move));
      return move.asks ? { no: next, yes: jump } : { next: jump };
    }
    if (move.asks) return { no: to(move.past), yes: next };
    return move.skip ? { skip: to(move.skip), next } : { next };
  }

  /** The first place, from this one on, at which the player has something to read or to say. */
  settle(start) {
    let place = start;
    for (let n = 0; n < MOST_MOVES; n += 1) {
      const next = this.after(place);
      if (!next) return place;
      place = next;
    }
    return { ...start, at: this.endOf(start.at), calls: [] };
  }

  endOf(at) {
    return this.moves.findIndex((move, n) => n >= at && move.do === "end");
  }

  /** Null where the move is one to stop at. */
  after(place) {
    const move = this.moves[place.at];
    const step = this.steps[move.step];
    const on = { ...place, at: place.at + 1 };
    const mine = step && this.isMine(place);
    switch (move.do) {
      case "enter":
        return this.entered(on, move, step);
      case "show":
        return mine || move.asks ? null : on;
      case "visit":
      case "until":
        return mine ? null : on;
      case "call":
        return { ...place, at: move.to, calls: [...place.calls, place.at], back: false };
      case "each": {
        const times = this.firstFit(advanced(this.clocks, place.times, step.each), step);
        const owed = place.owed.filter((id) => id !== step.each);
        if (!times) return { ...on, owed };
        const inner = this.moves.slice(move.to, place.at);
        const again = { ...place, at: move.to, times, owed };
        return this.withLoopsRewound(again, inner, this.running(place));
      }
      case "advance":
        // A loop counts its own clock. The step only says so, unless a jump leaves the loop.
        return this.running(place).includes(move.clock)
          ? { ...on, owed: [...place.owed, move.clock] }
          : { ...this.ticked(place, move.clock), at: on.at };
      case "goto":
        return move.asks || (move.to === null && mine) ? null : this.jumped(place, move);
      default: {
        if (!place.calls.length) return null;
        const call = place.calls.at(-1);
        const at = this.moves[call].do === "call" ? call + 1 : call;
        return { ...place, at, calls: place.calls.slice(0, -1), back: true };
      }
    }
  }

  /** A subroutine is for the side that called it, and a detour is for the player. */
  isMine({ at, calls }) {
    const detour = calls.findLastIndex((call) => this.moves[call].do !== "call");
    const moves = [at, ...calls.slice(detour + 1)].map((each) => this.moves[each]);
    return moves.every((move) => isFor(this.steps[move.step], this.side));
  }

  /** The clocks of the loops that a place is in. @param {Place} place */
  running({ at, calls }) {
    return [at, ...calls].flatMap((each) => this.steps[this.moves[each].step]?.loops ?? []);
  }

  entered(on, move, step) {
    const matters = this.isMine({ ...on, at: on.at - 1 }) || step.steers;
    const fresh = step.each && !on.kept?.includes(step.each);
    const times = this.firstFit(fresh ? rewound(this.clocks, on.times, step.each) : on.times, step);
    return matters && times ? { ...on, times, kept: [] } : { ...on, at: move.past, kept: [] };
  }

  /** The first times, from these on by the step's own clock, at which it applies. */
  firstFit(start, step) {
    let times = start;
    while (times && !applies(this.clocks, times, step)) {
      times = step.each && advanced(this.clocks, times, step.each);
    }
    return times;
  }

  ticked(from, id) {
    const kept = [id, ...this.running(from)];
    const place = this.withLoopsRewound(from, this.movesOf(from.root), kept);
    const times = advanced(this.clocks, place.times, id);
    if (times) return { ...place, times };
    const again = rewound(this.clocks, place.times, id);
    const value = labelFor(this.clocks[id], reading(this.clocks, again, id));
    const blanks = { clock: this.clocks[id].title, value };
    return { ...place, times: again, notes: [["web-wrapped", blanks]] };
  }

  jumped(place, move) {
    const paid = place.owed.reduce((own, id) => this.ticked(own, id), { ...place, owed: [] });
    if (move.to === null) return { ...paid, at: this.endOf(place.at) };
    const there = { ...this.moved(paid, move.to), kept: place.owed };
    if (move.to > place.at) return there;
    // The loops that a jump back leaves will start again, so their clocks say so at once.
    const kept = [...place.owed, ...this.running(there)];
    return this.withLoopsRewound(there, this.moves.slice(move.to, this.endOf(move.to)), kept);
  }

  /** A move into a sequence that is waiting for a subroutine leaves that subroutine. */
  moved(place, at) {
    const depth = place.calls.findIndex((call) => this.moves[call].block === this.moves[at].block);
    if (depth < 0) return { ...place, at };
    return { ...place, at, calls: place.calls.slice(0, depth), back: true };
  }
}
