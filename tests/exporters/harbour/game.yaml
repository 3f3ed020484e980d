# Something of every kind that the exports know.
title: Harbour & <Mole>
revision: 1.10
credit: By us
doubts: print
dice: {d10: 0-9}
sides: {red: Red, blue: {title: Blue, publish: true}}
clocks:
  turn: 1-4
  season: {follows: turn, values: {Summer: 1-2, Winter: 3-4}}
values: {reach: 6}
terms:
  MP: {text: Movement point, rule: move}
books:
  rules:
    title: Rules
    rules:
      - title: Sailing
        rules:
          - id: move
            title: Moving
            text: |
              A ship has [[reach]] MP; see [[gunnery]] and [the site](https://example.org/a).

              3. Turn.
              7. Sail.
            example: A brig sails.
            show: gunnery
            figure: {id: flag, image: flag.svg, caption: The flag}
  old: {title: Old Rules, prefix: OR, numbers: {1.1: Wind}}
tables:
  gunnery:
    title: Gunnery
    rule: move
    roll: 2d6
    columns: {title: Odds, keys: odds}
    grid: |
      Roll | 1:2 | 2:1
      2-6  | -   | H
      7-10 | H   | 2H
      11+  | 2H  | S*
    legend: {H: Hull hit, S: Sunk}
    footnotes: {"*": The firer may advance.}
    marks:
      - {text: Not at night, cells: {row: 11+, column: 2:1}}
    beyond: {low: The guns jam.}
    modifiers:
      - +1 within [[reach]] hexes
      - one-of: [-1 in rain, -2 in fog]
      - use: weather
    shifts: [+1 if lit]
    notes: [Once a turn.]
    groups: [{title: Good, row: 11+, colour: green}]
  weather:
    modifiers: [{add: +1, per: flare, max: 2}]
  damage:
    roll: d10
    columns: {split: [R, H]}
    grid: |
      d10 | Near | Far
      0-4 | 1 | 2 | 3 |
      5-9 | 5 | 6 | 7 | 8
    spans: [{row: 0-4, column: Far}]
  rally:
    rule: OR 1.1
    roll: d6
    target: {at-least: 5, pass: Rallies}
sequences:
  play:
    publish: true
    numbering: I 1
    steps:
      - {id: supply, title: Supply, steps: [{text: Freeze., only: {season: Winter}}]}
      - {title: Raid, side: red, call: attack, aside: Not in port.}
      - {title: Done, advance: turn, goto: {to: supply, when: no one has won}}
flows:
  attack:
    groups: {firing: Firing}
    nodes:
      aim: {title: Aim, text: Pick a "target"., next: seen}
      seen: {ask: Seen?, group: firing, exits: {Yes: end, No: play.supply}}
      end: {text: Roll., group: firing, end: true, unsure: Smudged}
displays:
  record:
    rows:
      - parts: [{track: turn, notes: {2: Fleet}, marks: [{spaces: Winter, text: Ice}]}, Sunk]
      - parts: [{grid: {rows: 1-2, columns: [Port, Sea]}, marks: [{row: 2, column: Sea, text: Risky}]}]
diagrams:
  fleet:
    publish: true
    sidebar: Red sets up first.
    boxes:
      - title: Red
        pictures: [{image: flag.svg, hex: "0101", count: 2, callouts: {top left: Rate}}]
notes:
  victory: Take the **mole** ![flag](flag.svg) by [[move]].
cards:
  aid:
    title: Aid
    size: a5
    front: [gunnery, weather, {block: play, depth: 1}]
    back: {blocks: [damage, rally, victory], landscape: true}
  chart: {blocks: [attack, record]}
