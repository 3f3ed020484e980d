# Tables of every sort: dice, modifiers, shading, footnotes, split columns.
format: 1
title: Flying Colors
revision: January 2012
credit: Unofficial aid, reworded from the player aid card by GMT Games, LLC (www.GMTGames.com)
doubts: print                   # players should know where the original could not be read
theme: {primary: "#17375e", accent: "#a3281e"}

colours: {gunnery: "#4d4a45"}    # the tables of a broadside; those for sailing stay blue

include: [hit-results.yaml]

dice:
  d10: 0-9

terms:
  MP: Movement point

tables:
  firepower:
    title: Firepower Determination
    colour: gunnery
    rule: 3.7.7
    columns: {title: Range (hexes to target), keys: numbers}
    grid: |
      Rel. Rate | 1  | 2  | 3  | 4  | 5  | 6 | 7 | 8 | 9 | 10
      T         | 2  | 1  | 1  | 0  | 0  | - | - | - | - | -
      G         | 3  | 2  | 2  | 1  | 0  | - | - | - | - | -
      6         | 4  | 3  | 3  | 2  | 1  | 1 | 0 | - | - | -
      5         | 7  | 5  | 4  | 3  | 2  | 2 | 1 | 0 | - | -
      4         | 10 | 7  | 6  | 5  | 4  | 3 | 2 | 1 | 0 | -
      3         | 12 | 9  | 8  | 6  | 5  | 4 | 2 | 2 | 1 | 0
      2         | 15 | 12 | 10 | 7  | 6  | 5 | 3 | 2 | 2 | 1
      1         | 17 | 14 | 12 | 9  | 8  | 7 | 5 | 3 | 2 | 2
      (1)       | 19 | 16 | 14 | 11 | 10 | 8 | 6 | 4 | 3 | 2
    marks:
      - id: shaded
        style: shaded
        text: Shaded base firepower
        unsure: The shading was lost, and is restored from two fan-made programs that agree.
        cells:
          - {row: [T, G], column: 1}
          - {row: 6, column: {from: 1, to: 2}}
          - {row: [5, 4, 3], column: {from: 1, to: 3}}
          - {row: 2, column: {from: 1, to: 4}}
          - {row: [1, (1)], column: {from: 1, to: 5}}
    beyond:
      low: no effect.
    modifiers:
      - title: Relative Rate modifiers
        to: row
        plus: up
        modifiers:
          - {id: hull-hits, add: +1, per: 6 hull hits}
          - +1 Partial Broadside
          - +1 rotating at anchor
          - +1 during a Tack
          - +1 under Full Sails
          - +1 Dismasted
          - +1 On Fire
      - title: Firepower modifiers
        to: result
        modifiers:
          - one-of:
              - {add: -1, when: "if shaded, Rate value on black", if: {mark: shaded, value: Black}}
              - {add: +1, when: "if shaded, Rate value on white", if: {mark: shaded, value: White}}
          - {add: "+?", when: attacker’s Audacity, by: audacity}
          - {add: +2, when: at Point-Blank, if: {point-blank: yes}}
          - +? all [[carronade]] bonuses that apply
          - {id: initial, add: +2, when: initial broadside (optional)}
    procedure:
      - Start at the row of the Relative Rate.
      - Go up or down by the Rate modifiers.
      - Read the Firepower under the range.
      - Add the Firepower modifiers.
    notes:
      - A “-” means no effect. Mark a ship “Fired” even when its fire has none.
      - A ship with a red Relative Rate has a range of 5 at most.

  carronade:
    title: Carronade
    colour: gunnery
    rule: 3.7.10
    grid: |
      Firing ship                    | 1779–1786 | 1787–1826
      British, range ≤3              | +1        | +1
      British, range ≤1              | +1        | +1
      American, range ≤3             | n/a       | +1
      American, range ≤1             | +1        | +1
      French/Dutch, range ≤3         | n/a       | +1
      Spanish, range ≤1              | n/a       | +1
      Hexagonal Rate value, range ≤3 | +1        | +1
      Square Rate value, range ≤3    | +2        | +2

  rake:
    title: Rake
    colour: gunnery
    rule: 3.7.7
    roll: d10
    grid: |
      Roll      | Result
      4 or less | Rake successful
      5-9       | No Rake
    modifiers:
      - {add: "-?", when: Audacity Rating, by: audacity}
      - {id: commander, add: "-?", when: Commander Quality}
      - {add: -2, when: Stern Rake, if: {raking: Stern}}
      - {add: "+?", when: range to the target, by: range}
    beyond: {high: nearest}       # the original has no row above 9

  movement:
    title: Movement
    rule: 3.6
    grid: |
      Wind Gauge | Plain Sails | Full Sails
      Running    | 4           | 6
      Reaching   | 5           | 8
      Beating    | 2           | 3
      In Irons   | 0           | 0
    modifiers:
      - title: MP modifiers
        to: result
        modifiers:
          - one-of:
              - {add: -1, when: Calm weather, rule: 3.6.3}
              - {add: +1, when: Breezy weather, rule: 3.6.3}
          - {add: -1, per: 3 rigging hits}
          - {times: ½, when: when slipping anchor}
    notes:
      - title: Turning
        text: >-
          from Reaching costs 1 MP to Running and 2 MPs to Beating; any other turn costs 0. Double
          the cost at full sail.

  tacking:
    title: Tacking
    rule: 3.6.6
    roll: d10
    grid: |
      Roll      | Movement Points
      0 or less | In Irons!
      1-2       | 0
      3-5       | 1
      6 or more | 2
    modifiers:
      - +? Commander Quality, if aboard
      - -? Rigging Damage Modifier
      - -1 Damaged
      - -1 enemy within 3 hexes
      - +1 enemy beyond 10 hexes

  fire:
    title: Ships on Fire
    colour: gunnery
    rule: 3.7.11
    roll: d10
    grid: |
      Roll | Result
      0-2  | Fire Extinguished
      3-4  | Fire Extinguished, 1R Hit
      5-6  | 1R Hit*
      7-8  | 1H Hit*
      9    | 1R, 1H Hit*
    footnotes:
      "*": >-
        The fire may spread. Roll for each ship fouled or grappled, +1 if fouled, +2 if both: on 7 or
        more it catches. Then roll again: a 9 blows up the burning ship, which sinks at once with
        every ship fouled or grappled to it.

  wind:
    title: Wind Adjustment
    rule: 3.2
    roll: d10
    grid: |
      Roll | Change
      0-5  | No Change
      6-7  | One Point Clockwise
      8    | Two Points Clockwise
      9    | One Point Counter-Clockwise

  grounding:
    title: Grounding
    rule: 4.3
    roll: d10
    grid: |
      Roll | Result
      <0   | Grounded, 1H damage
      0-2  | Grounded
      3-5  | 1H damage
      >5   | No Effect
    modifiers:
      - +? Commander Quality
      - -? Shoal Value
      - one-of:
          - -1 ship of Rate 4–6
          - -2 ship of Rate 1–3
          - -3 ship of Rate (1)

  sternway:
    title: Sternway
    rule: 3.6.9
    roll: d10
    grid: |
      Roll      | Result
      0-4       | May drift one hex before rotating
      5 or more | Must drift one hex before rotating
    modifiers:
      - -? Commander Quality
    beyond: {low: nearest}        # the original has no row below 0

# Each input is asked once. A modifier with `if` or `by` then applies by itself.
procedures:
  broadside:
    title: Broadside
    colour: gunnery
    inputs:
      rate: {title: Relative Rate, default: 3}
      range: Range
      value: {title: Rate value on, values: [Neither, Black, White]}
      audacity: {title: Audacity, values: 0-5}
      target: {title: Target, values: [Large, Small]}
      aim: {title: Aim, values: [Rigging, Hull]}
      raking: {title: Rake, values: [None, Bow, Stern]}
      point-blank: Point-Blank
    steps:
      - {table: firepower, row: rate, column: range, ends-on: "-"}
      - {table: rake, if: {raking: [Bow, Stern]}}
      - {table: large-vessels, if: {target: Large}, column: firepower, part: aim}
      - {table: small-vessels, if: {target: Small}, column: firepower, part: aim}

cards:
  aid:
    title: Player Aid Card
    front: [broadside, firepower, carronade, rake, fire, movement, tacking, sternway, wind, grounding]
    back:
      landscape: true
      blocks:
        - large-vessels
        - small-vessels
        - rigging-modifiers
        - hull-modifiers
        - other-modifiers
        - damage-modifiers
