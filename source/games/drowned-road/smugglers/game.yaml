# An expansion says only what differs. Everything else comes from the game that it extends.
format: 1
extends: ..
title: "The Drowned Road: Smugglers"
revision: First edition

values:
  punt-range: 4                 # every rule and card that prints the value follows
  cargo-goal: 3

terms:
  Cargo: {text: A load of salt that is run out to sea, rule: running}

tables:
  # Single cells change, and the rest of the grid is inherited.
  set-up:
    cells:
      - {row: Wreck (F3), column: Salters, text: 2}
      - {row: Reserve, column: Salters, text: 1}
  cutter:
    modifiers:
      - overrides: -1 against walls
        add: -2
      - +1 against the Wreck
  run:
    after: cutter
    title: Running a Cargo
    rule: running
    roll: d6
    grid: |
      Roll      | Result
      2 or less | Seized: one cube scatters
      3         | Turned back: no effect
      4 or more | Away: score one cargo
    modifiers:
      - +1 at Night
      - -1 if the Crown holds the Beacon

sequences:
  turn-sequence:
    steps:
      - after: Salter Phase
        title: Smuggling Phase
        side: salters
        only: {tide: [Flood, High]}
        steps:
          - If you hold the Wreck, you may roll on [[run]].

notes:
  victory:
    notes:
      - "**The Salters** also win as soon as they have scored [[cargo-goal]] cargoes."

books:
  rules:
    remove: [Turncoat Guide]
    rules:
      # A rule is found by its id, or else by its number or title, however deep it lies.
      - id: the-turn
        text: >
          The game lasts at most twelve turns, each of about three hours. Every turn has the
          same phases, in the same order. Finish each before you start the next.
      # The rules of The Drowned Road keep their numbers, so this chapter is 8a.
      - id: smuggling
        after: attacks
        title: Smuggling
        text: >
          A Dutch lugger waits beyond the bar. If the island’s salt reaches her, the Crown has
          come for nothing.
        rules:
          - id: running
            title: Running a Cargo
            text: >
              In the Smuggling Phase, the Salters may try to run one **cargo** if they hold the
              Wreck. This needs no order. Roll one die.
            show: run
          - title: Scoring
            text: >
              Put a coin in the Salter Reserve for each cargo. The Salters win as soon as they
              have scored [[cargo-goal]].
            play-note: The Crown can no longer walk past the Wreck. Take it at the first Low tide.

cards:
  aid:
    back:
      - {block: run, after: cutter}
