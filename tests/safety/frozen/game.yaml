# With its layouts, this uses all that docs/themes.md promises. Add to it; never change it.
title: Harbour *Watch*
revision: Second
credit: By the club
language: de
theme: {logo: logo.svg}
tables:
  fire:
    rule: 9.9
    optional: true
    grid: [[Range, A, B, C, D], [Near, 1, 2, 3, 4], [Mid, 5, 6, 7, 8], [Far, 9, 1, 2, 3], [Out, 4, 5, 6, 7]]
    marks:
      - {style: shaded, cells: {column: A}}
      - {style: dark, cells: {column: B}}
      - {style: bold, cells: {column: C}}
      - {style: boxed, cells: {column: D, row: Near}}
  luck: {roll: d6, grid: [[Roll, Result], [1-6, Fair]]}
sequences: {turn: {steps: ["Roll on [[fire]]", Move]}}
flows: {sight: {nodes: {a: {text: Look, next: b}, b: {text: Stop, end: true}}}}
displays: {quay: {rows: [{parts: [{box: Boats}]}]}}
diagrams: {fleet: {pictures: ["d6:3"]}}
notes: {hint: Keep calm}
books:
  rules:
    prefix: R
    rules: [{title: Tides, rules: [{title: Ebb, text: It falls., rules: [Boats ground.]}]}]
cards:
  aid: {title: Player Aid, front: [fire, luck, turn, hint], back: [sight, quay, fleet]}
