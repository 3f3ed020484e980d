# The board is a display, so its squares print at true size on Letter and on A4.
displays:
  map:
    title: Ansey Sands
    rows:
      - parts:
          - counter: 22mm       # room for four 8 mm cubes and a name
            grid: |
              |   | A | B                   | C | D                                  | E | F     | G                     |
              | 1 |   | [[prize-icon]] Pans |   | [[walls-icon]] Town                |   |       | [[prize-icon]] Beacon |
              | 2 |   |                     |   | [[prize-icon]] [[walls-icon]] Gate |   |       |                       |
              | 3 |   |                     |   |                                    |   | Wreck |                       |
              | 4 |   | Holm                |   |                                    |   |       |                       |
              | 5 |   |                     |   |                                    |   |       |                       |
              | 6 |   |                     |   |                                    |   |       |                       |
              | 7 |   |                     |   | [[camp-icon]] Camp                 |   |       |                       |
            # A mark covers its rows and columns. The one with a `text` makes the key.
            marks:
              - {style: shaded, row: [1, 7], text: "Land: never floods"}
              - {style: shaded, row: 2, column: [C, D, E]}
              - {style: shaded, row: 3, column: F}
              - {style: shaded, row: 4, column: B}
              - {style: boxed, row: 3-6, column: D, text: "Road: floods at High, like sand"}
              - {style: dark, row: 3, column: [A, B, C], text: "Channel: dry only at Low"}
              - {style: dark, row: 4, column: [C, E, F, G]}
      - parts:
          - {track: turn, counter: 12.4mm}
      - parts:
          - {box: Crown Reserve, colour: crown, counter: 8mm, counters: 14}
          - {box: Drowned, counter: 8mm, counters: 8}
          - {box: Salter Reserve, colour: salters, counter: 8mm, counters: 14}
