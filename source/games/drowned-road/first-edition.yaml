# The game as first released, for `aidcard diff` and `aidcard errata` to compare with.
# It shares the files that have not changed. An author who uses git needs only a tag.
format: 1
title: The Drowned Road
revision: First edition
credit: A game by the aidcard project, under the MIT licence

include:
  - first-edition/tables.yaml
  - procedures.yaml
  - board.yaml
  - rules.yaml
  - first-edition/rules-combat.yaml
  - rules-end.yaml

theme:
  base: period
  primary: "#1d4654"
  accent: "#4f6b16"
  paper: "#ffffff"
  logo: art/logo.svg
  icons:
    prize-icon: art/prize.svg
    walls-icon: art/walls.svg
    camp-icon: art/camp.svg

sides:
  crown: {title: Crown, colour: "#9c2f24"}
  salters: {title: Salters, colour: "#1f6670"}

clocks:
  turn: 1-12
  light:
    follows: turn
    values: {Day: [1-4, 9-12], Night: 5-8}
  tide:
    follows: turn
    values: {Ebb: [1, 5, 9], Low: [2, 6, 10], Flood: [3, 7, 11], High: [4, 8, 12]}

values:
  allowance: 4
  stack-limit: 4
  muster-size: 2
  punt-load: 2
  punt-range: 3
  drowned-limit: 5

terms:
  Adjacent: {text: "Sharing a side, not just a corner", rule: adjacent}
  Drown: {text: Leave the game for good, rule: drown}
  Flooded: {text: Under water at this turn’s tide, rule: flooded}
  Follow up: {text: Enter the square that an attack has emptied, rule: follow-up}
  Group: {text: All the cubes in one square, rule: group}
  MP: {text: Movement point, rule: marching}
  Party: {text: The cubes that carry out one order, rule: party}
  Prize: {text: "The Pans, the Gate or the Beacon", rule: prizes}
  Scatter: {text: Go back to the Reserve, rule: scatter}
  Spare: {text: Free to move in the solo game, rule: spare}
  Stand fast: {text: Scatter a cube in place of a retreat, rule: stand-fast}
  Support: {text: Help from another group adjacent to the target, rule: support}

cards:
  board:
    title: Board
    terms: false
    front: [map]
  aid:
    title: Player Aid
    terms: false
    front: [turn-sequence, orders, caught, combat, {block: terrain, span: all}]
    back: [attack, fight, cutter, weather, set-up, victory]

  side:
    size: tarot
    side: [crown, salters]
    others: grey
    terms: false
    front:
      - {block: crown-orders, side: crown}
      - {block: salter-orders, side: salters}
      - orders
    back: [{block: turn-sequence, depth: 1}, victory]
  solo:
    title: Solo Opponent
    size: half-letter
    max-type: 11
    terms: false
    front: [bell]
