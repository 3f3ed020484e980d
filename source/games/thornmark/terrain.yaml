tables:
  terrain:
    title: Terrain Effects
    grid:
      - Terrain: "![ ](art/hex-open.svg){left height=15mm} Open"
        Foot: "1"
        Horse: "1"
        Laden: "2"
        In battle: Knights may charge.
        Notes: The only terrain in which an army can forage.
      - Terrain: "![ ](art/hex-wood.svg){left height=15mm} Wood"
        Foot: "2"
        Horse: "3"
        Laden: "3"
        In battle: |
          -1 die for each bow
          -1 die for each horse unit
        Notes: An army here can be seen only from the next hex.
      - Terrain: "![ ](art/hex-hill.svg){left height=15mm} Hill"
        Foot: "2"
        Horse: "2"
        Laden: "3"
        In battle: |
          -1 die for each attacking unit
          +1 die for each defending bow
        Notes: No effect if the attacker is on a hill too.
      - Terrain: "![ ](art/hex-marsh.svg){left height=15mm} Marsh"
        Foot: "3"
        Horse: X
        Laden: X
        In battle: Only **two** units of each side may be in front.
        Notes: Frozen in winter, when it counts as open.
      - Terrain: "![ ](art/hex-mountain.svg){left height=15mm} Mountain"
        Foot: All
        Horse: X
        Laden: X
        In battle: Only **one** unit of each side may be in front.
        Notes: "[Closed in winter]{colour=red}, even by road."
      - Terrain: "![ ](art/hex-road.svg){left height=15mm} Road"
        Foot: ½
        Horse: ½
        Laden: "1"
        In battle: Use the other terrain in the hex.
        Notes: Carries supply; see [[supply-lines]].
      - Terrain: "![ ](art/hex-river.svg){left height=15mm} River"
        Foot: "+2"
        Horse: "+1"
        Laden: X
        In battle: |
          -1 die for each attacking unit
          No unit may charge.
        Notes: An army that retreats across it loses all its Grain.
      - Terrain: "![ ](art/hex-bridge.svg){left height=15mm} Bridge"
        Foot: "+0"
        Horse: "+0"
        Laden: "+1"
        In battle: As a river, but Knights may charge.
        Notes: A **Burn** command destroys it until spring.
    legend:
      X: {text: Not allowed, colour: pale-red}
      All: {text: All its MP, colour: pale-yellow}
    groups:
      - {title: Cost in MP, column: {from: Foot, to: Laden}}
      - {title: In the hex, row: {from: Open, to: Mountain}, colour: country}
      - {title: Along or across, row: {from: Road, to: Bridge}, colour: aftermath}

  melee:
    title: Skirmish
    text: Use this in place of a battle if one side has a single unit.
    roll: d6
    columns: {title: Attacker's dice to defender's, keys: odds}
    grid: |
      Roll | 1:2 | 1:1 | 2:1 | 3:1 | 4:1
      1    | AL  | AL  | AR  | -   | DR
      2    | AL  | AR  | -   | DR  | DR
      3    | AR  | AR  | DR  | DR  | DL
      4    | AR  | -   | DR  | DL  | DL
      5    | -   | DR  | DL  | DL  | DL
      6    | DR  | DR  | DL  | DL  | DL
    legend:
      AL: {text: Attacker loses a unit, colour: march}
      AR: {text: Attacker retreats, colour: pale-march}
      DR: {text: Defender retreats, colour: pale-country}
      DL: {text: Defender loses a unit, colour: country}
    beyond: nearest
    shifts:
      - -1 into a wood or up a hill
      - +1 if a lord leads the attack

procedures:
  skirmish:
    title: Fighting a Skirmish
    inputs:
      attacking: {title: Attacker's dice, values: 1-15, default: 4}
      defending: {title: Defender's dice, values: 1-15, default: 2}
    steps:
      - {table: melee, column: [attacking, defending]}

diagrams:
  counters:
    title: Reading the Counters
    boxes:
      - title: Lord
        pictures:
          - image: art/oswin-counter.svg
            height: 19mm
            callouts:
              top left: Side
              bottom left: "**Rank:** actions on each card"
              86% 80%: "**Stars:** extra dice in battle"
              centre: Arms
      - title: Unit
        pictures:
          - image: art/knights-red.svg
            height: 19mm
            title: Fresh
            callouts:
              14% 84%: Dice to **strike** with
              50% 90%: Highest roll that **saves**
              86% 84%: MP
          - image: art/knights-worn.svg
            height: 19mm
            title: Worn
            callouts: {88% 47%: A stripe marks the back}
  attack:
    title: An Attack
    text: "[[march]] attacks the hill with **6** dice."
    pictures:
      - image: art/example.svg
        callouts:
          13% 64%: Knights strike with **4**, less **1** uphill
          36% 32%: Pikes defend, and cancel the charge
          64% 16%: Archers add **2** from the next hex
          52% 29%: A second hex adds **1**
          64% 60%: The Pikes may retreat to the castle
