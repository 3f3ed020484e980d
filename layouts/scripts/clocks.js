// Clocks. `times` has the place of each plain clock's value; the others follow from those.

export function leaderOf(clocks, id) {
  return clocks[id].follows ?? id;
}

export function placeOf(clocks, times, id) {
  const leader = leaderOf(clocks, id);
  return Object.hasOwn(times, leader) ? times[leader] : 0;
}

export function reading(clocks, times, id) {
  return clocks[id].values[placeOf(clocks, times, id)];
}

/** What a value prints. In a translation that is another word. */
export function labelFor(clock, value) {
  return new Map(clock.labels).get(value) ?? value;
}

export function rewound(clocks, times, id) {
  return { ...times, [leaderOf(clocks, id)]: 0 };
}

/** Null if the clock is at its last value. */
export function advanced(clocks, times, id) {
  const { values, follows } = clocks[id];
  const now = placeOf(clocks, times, id);
  const differs = (value) => !follows || (value !== null && value !== values[now]);
  const next = values.findIndex((value, n) => n > now && differs(value));
  return next < 0 ? null : { ...times, [leaderOf(clocks, id)]: next };
}

export function applies(clocks, times, step) {
  const agrees = ([id, values]) => values.includes(reading(clocks, times, id));
  return Object.entries(step.only).every(agrees);
}
