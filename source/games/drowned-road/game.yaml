# A whole game from one source: a rulebook, a board, a player aid and a card for each side.
# This file names what the others share, and says what goes on each card.
format: 1
title: The Drowned Road
revision: Second edition
credit: A game by the aidcard project, under the MIT licence

include:
  - tables.yaml                 # what the players look up
  - procedures.yaml             # the sequence of play, flow charts and reminders
  - board.yaml                  # the map, the turn record and the holding boxes
  - rules.yaml                  # the rulebook, which shows the same tables as the cards
  - rules-combat.yaml
  - rules-end.yaml
  - errata.yaml                 # what changed since the first edition, and why

theme:
  base: period
  primary: "#1d4654"
  accent: "#4f6b16"
  paper: "#ffffff"
  logo: art/logo.svg
  icons:                        # [[prize-icon]] prints one, in any text
    prize-icon: art/prize.svg
    walls-icon: art/walls.svg
    camp-icon: art/camp.svg

# The words are in translations/fr.po. Only what else a language changes goes here.
translations:
  fr: {paper: a4}

sides:
  crown: {title: Crown, colour: "#9c2f24"}
  salters: {title: Salters, colour: "#1f6670"}

# The tide and the light follow from the turn, so the turn record prints them as bands.
clocks:
  turn: 1-12
  light:
    follows: turn
    values: {Day: [1-4, 9-12], Night: 5-8}
  tide:
    follows: turn
    values: {Ebb: [1, 5, 9], Low: [2, 6, 10], Flood: [3, 7, 11], High: [4, 8, 12]}

# Numbers that a playtest may change. [[allowance]] prints this one in the book and on the cards.
values:
  allowance: 4
  stack-limit: 4
  muster-size: 2
  punt-load: 2
  punt-range: 3
  drowned-limit: 4

# The book's glossary. Each entry leads to the rule that defines it.
# The cards leave these out with `terms: false`, since they are plain words.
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
  # One entry, two cards: side-crown.pdf and side-salters.pdf.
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
