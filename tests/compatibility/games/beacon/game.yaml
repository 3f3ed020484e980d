# Frozen: see ../../README.md.
title: Beacon
extends: base.yaml
show-changes: [marks]
doubts: print
default-card: false
colours: {sea: "#1d5a8a"}
theme:
  cmyk: {sea: 90 50 10 10}
  wordmark: buoy.svg
  banner: buoy.svg
  background: buoy.svg
  footer-logos: [buoy.svg]
  icons:
    buoy: {text: buoy.svg, height: 5mm, colour: sea, title: Buoy}
    lantern: {text: buoy.svg, width: 5mm}
translations:
  fr:
    paper: a4
    pictures: {buoy.svg: buoy-fr.svg}
    font: [text.ttf]
    title-font: text.ttf
    extra-fonts: [text.ttf]
sides:
  keepers: {title: Keepers, colour: sea, publish: true}
  wreckers: {title: Wreckers, private: true}
terms:
  LP: {text: Lamp points, publish: true}
sequences:
  night:
    steps:
      - {text: Light the lamp., colour: sea, sidebar: Oil is scarce.}
      - Count the ships.
flows:
  signal:
    nodes:
      look: {text: Look out to sea., colour: sea, next: done}
      done: {text: Sleep., end: true}
displays:
  oil:
    rows: [[{track: 1-3, colour: gold, marks: [{spaces: 1, colour: sea}]}]]
procedures:
  flash:
    inputs:
      lamp: Lamp
      range: Range
      side: Side
      fog: {title: Fog, default: "no"}
      skill: {title: Skill, values: 0-2}
    steps:
      - {id: reach, table: reach, row: lamp, column: range, ends-on: "-", text: Find the reach.}
      - {table: seen, column: reach, part: side, if: {fog: "no"}}
  rescue: {elsewhere: On the board}
tables:
  reach:
    colour: sea
    sidebar: {id: trim, title: Wicks, text: Trim them., rule: "1", optional: true, colour: gold}
    columns: {turned: true}
    grid: |
      Lamp  | Near | Far
      Small | 2    | -
      Large | 2    | 1
    groups:
      - {title: Size, row: [Small, Large], colour: sea}
      - {title: Range, column: {from: Near, to: Far}}
    marks: [{cells: {row: Large}, text: Burns more oil, colour: gold}]
  seen:
    roll: d6
    columns: {keys: numbers, split: [Port, Starboard]}
    grid: |
      Roll      | 1     | 2
      1-3       | - | S | S  | S
      4 or more | S | S | 2S | 3S
    legend: {S: {text: Ship warned, colour: green}}
    modifiers:
      - {add: "+?", when: Skill, by: skill}
      - to: result
        modifiers: [{times: 1.5, of: S, round: up, when: in clear air, if: {fog: "no"}}]
diagrams:
  set-up:
    counter: 16mm
    across: 2
    boxes:
      - title: Harbour
        rule: "1"
        colour: sea
        text: Place these first.
        counter: 14mm
        across: 1
        boxes:
          - pictures:
              - {image: buoy.svg, title: Buoy, text: Afloat, values: 1-2, hex: "0407", count: 2}
  counter:
    pictures:
      - {image: buoy.svg, callouts: {centre: {text: Its light, rule: "1"}}}
books:
  rules:
    pages: 8
    min-type: 9
    max-type: 12
    front-cover: buoy.svg
    cover-title: true
    back-cover: buoy.svg
    back-text: A game about a lighthouse.
    binding: glued
    thickness: 0.2mm
    spine: 4mm
    rules:
      - {title: Lamps, text: A lamp burns all night., sidebar: Bring matches.}
  secrets: {private: true, prefix: S, rules: [The wreckers win on turn nine.]}
cards:
  aid:
    banner: buoy.svg
    front: {title: At Night, banner: buoy.svg, blocks: [night, signal, oil, flash, reach, seen]}
    back: [set-up, counter, watch]
  keeper: {private: true, front: [answers]}
