# Each table stands here once. The rulebook prints it with `show`, and the cards by its id.
# `rule` takes a rule's id, and prints whatever number that rule has today.
tables:
  # No roll: a plain chart. It is too wide for one of the book's columns, so it spans both.
  terrain:
    title: Terrain and Tide
    rule: [flooded, marching]
    text: A number is the cost in MP to enter. Only punts may enter a flooded square.
    grid: |
      Terrain | On the board   | Ebb     | Low | Flood   | High    | Shift on the Combat table
      Land    | Shaded         | 1       | 1   | 1       | 1       | None
      Walls   | [[walls-icon]] | 1       | 1   | 1       | 1       | Two left, attacking them
      Road    | Boxed          | 1       | 1   | 1       | Flooded | One left, attacking from it
      Sand    | Plain          | 2       | 1   | 2       | Flooded | None
      Channel | Dark           | Flooded | 2   | Flooded | Flooded | One left, attacking from it
    marks:
      - style: dark
        cells:
          - {row: {from: Road, to: Channel}, column: High}
          - {row: Channel, column: [Ebb, Flood]}

  orders:
    title: Orders
    rule: order-roll
    roll: d6
    grid: |
      Roll      | Crown | Salters
      1 or less | 2     | 2
      2-3       | 3     | 2
      4         | 4     | 2
      5-6       | 4     | 3
    modifiers:
      - -1 for the Crown at Night
      - {add: -1, when: for the Crown in Fog, rule: fog, optional: true}

  # With a legend, a cell that holds any other code is an error.
  caught:
    title: Caught by the Tide
    rule: caught-rule
    roll: d6
    grid: |
      Roll      | Channel | Sand | Road
      1 or less | 2X/S    | 2X/S | X/S
      2         | 2X/S    | X/S  | X/S
      3         | X/S     | X/S  | S
      4         | X/S     | S    | W
      5         | S       | W    | W
      6 or more | W       | W    | W
    legend:
      X: {text: One cube drowns, colour: pale-blue}
      S: The rest scatter
      W: The group wades to an adjacent dry square, or else scatters
    modifiers:
      - +2 for the Salters
      - {add: -1, when: in a Gale, rule: gale, optional: true}

  combat:
    title: Combat
    rule: resolving
    roll: 2d6
    columns: {title: Attacking cubes less defending cubes, keys: numbers}
    grid: |
      Roll  | -3  | -2  | -1  | 0   | +1   | +2   | +3   | +4
      2-3   | 2A  | 2A  | 2A  | 2A  | A    | A    | A/D  | A/D
      4-5   | 2A  | 2A  | A   | A   | A    | A/D  | R    | D/R
      6-7   | 2A  | A   | A   | A/D | A/D  | R    | D/R  | D/R
      8-9   | A   | A   | A/D | R   | R    | D/R  | D/R  | 2D/R
      10-11 | A   | A/D | R   | D/R | D/R  | D/R  | 2D/R | 2D/R
      12    | A/D | R   | D/R | D/R | 2D/R | 2D/R | 2D/R | 2D/R
    legend:
      A: {text: One attacker scatters, colour: pale-red}
      D: {text: One defender scatters, colour: pale-green}
      R: {text: The defenders retreat, colour: pale-yellow}
    beyond: nearest
    shifts:
      - {add: +1, per: supporting group, max: 2, rule: support, by: supporters}
      - {add: -2, when: against walls, rule: walls, if: {walled: yes}}
      - one-of:
          - {add: -1, when: on foot from road or channel, rule: footing, if: {from: Road or channel}}
          - {add: +1, when: from punts, rule: landing, if: {from: Punts}}

  # A roll that passes or fails needs no grid.
  cutter:
    title: Cutter’s Fire
    rule: cutter-rule
    roll: d6
    target: {at-least: 5, pass: One cube scatters, fail: No effect}
    modifiers:
      - +1 if a Crown group is adjacent to the target
      - -1 against walls

  weather:
    title: Weather
    rule: weather-rule
    optional: true
    roll: d6
    grid: |
      Roll | Weather | Until the next Ebb
      1    | Fog     | No support, and no cutter. The Crown has fewer orders.
      2-5  | Fair    | No effect.
      6    | Gale    | No punts. The tide is more dangerous.

  set-up:
    title: Set-up
    rule: placing
    grid: |
      Place       | Crown  | Salters
      Pans (B1)   | -      | 1
      Town (D1)   | -      | 2
      Beacon (G1) | -      | 1
      Gate (D2)   | -      | 2
      Wreck (F3)  | -      | 1
      B7 and F7   | 3 each | -
      Camp (D7)   | 4      | -
      Reserve     | 4      | 2

  # This one is on no card; only the book shows it.
  scenario-set-up:
    title: Scenario Set-up
    rule: scenarios
    columns: {split: [Crown, Salters]}
    grid: |
      Place       | Night March | Last Tide
      Pans (B1)   | -      | 1  | - | 1
      Town (D1)   | -      | 2  | - | 2
      Beacon (G1) | -      | 1  | - | 2
      Gate (D2)   | -      | 2  | - | 2
      Wreck (F3)  | -      | 1  | 3 | -
      Holm (B4)   | -      | -  | 3 | -
      Road (D5)   | -      | -  | 4 | -
      B7 and F7   | 4 each | -  | - | -
      Camp (D7)   | 4      | -  | 2 | -
      Reserve     | 2      | 2  | 2 | 2
