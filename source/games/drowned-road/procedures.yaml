# What the players do, in order. A card prints a step's `text`; the book prints its `book-text`.
sequences:
  turn-sequence:
    title: Sequence of Play
    rule: the-turn
    numbering: A 1
    steps:
      - id: tide-phase
        title: Tide Phase
        steps:
          - only: {tide: Ebb}
            optional: true
            text: Roll on [[weather]].
            book-text: The Crown player rolls on [[weather]]. The result lasts four turns.
          - only: {tide: [Flood, High]}
            text: Each group in a flooded square rolls on [[caught]].
            book-text: >
              The water rises. Each group that is now in a flooded square rolls on [[caught]],
              the Crown’s groups first.
      - title: Crown Phase
        side: crown
        steps:
          - Roll on [[orders]].
          - text: "Give each order: march, muster or cutter."
            book-text: >
              Give your orders one at a time: march ([[marching]]), muster ([[mustering]]) or,
              at High tide, call on the cutter ([[cutter-rule]]).
      - title: Salter Phase
        side: salters
        steps:
          - Roll on [[orders]].
          - text: "Give each order: march, muster or punt."
            book-text: >
              Give your orders one at a time: march ([[marching]]), muster ([[mustering]]) or
              take to the punts ([[punting]]).
      - title: End Phase
        steps:
          - text: Check for [[victory|victory]].
            book-text: See whether either side has won ([[winning]]).
          - {advance: turn, goto: tide-phase}

# A chart has no coordinates: say where each box leads, and it is laid out for its page.
procedures:
  fight:
    title: Rolling an Attack
    rule: resolving
    inputs:
      attackers: {title: Attacking cubes, values: 1-4, default: 3}
      defenders: {title: Defending cubes, values: 1-4, default: 2}
      supporters: {title: Supporting groups, values: 0-2}
      from: {title: Attacking from, values: [Land or sand, Road or channel, Punts]}
      walled: Against walls
    steps:
      - {table: combat, column: [attackers, defenders]}

flows:
  attack:
    title: Attack Procedure
    rule: attacks
    nodes:
      find-column:
        title: Roll
        text: Find the column on [[combat]], shift it, and roll two dice.
        next: take-losses
      take-losses:
        title: Losses
        text: Scatter an attacker for each A, and a defender for each D.
        next: must-retreat
      must-retreat:
        ask: Is there an R, and a defender left?
        exits: {Yes: holds, No: emptied}
      holds:
        ask: Do the defenders stand fast in walls?
        exits: {No: way-out, Yes: pay}
      way-out:
        ask: Is there a dry square to retreat to?
        exits: {Yes: fall-back, No: no-way}
      pay: {text: One more defender scatters., rule: stand-fast, next: emptied}
      no-way: {text: One defender drowns., rule: cornered, next: emptied}
      fall-back: {text: They all retreat there., rule: retreat, next: emptied}
      emptied:
        title: Follow up
        text: If the target is empty, the party may enter it.
        rule: follow-up
        end: true

  bell:
    title: The Abbey Bell
    rule: solo-play
    text: |
      Go through this for each of the Salters’ three orders. The posts are the Town and the
      prizes. Two cubes in each post are its garrison; all others are spare.
    nodes:
      town-lost:
        ask: Does the Crown hold the Town, and can a party attack it?
        exits: {Yes: retake, No: can-muster}
      can-muster:
        ask: Can the Salters muster?
        exits: {Yes: ring, No: good-odds}
      good-odds:
        ask: Can spare cubes attack on the 0 column or better?
        exits: {Yes: strike, No: can-guard}
      can-guard:
        ask: Can spare cubes be sent to guard a post?
        exits: {Yes: guard, No: wait}
      retake: {title: Retake, text: Attack the Town., rule: solo-attack, end: true}
      strike:
        title: Attack
        text: Use the best column.
        rule: solo-attack
        end: true
      ring: {title: Muster, text: Add to the Town., rule: mustering, end: true}
      guard:
        title: Guard
        text: Go to the weakest.
        rule: solo-guard
        end: true
      wait: {title: Wait, text: The phase ends., end: true}

notes:
  victory:
    title: Victory
    rule: winning
    text: |
      In each End Phase, the first of these that is true decides the game:

      1. The Crown holds the Town: **the Crown wins**.
      2. [[drowned-limit]] or more Crown cubes have drowned: **the Salters win**.
      3. It is turn 12: **the Crown wins** if it holds two prizes [[prize-icon]], and
         **the Salters** if not.
  crown-orders:
    title: Your Orders
    rule: giving-orders
    text: |
      **March.** A party spends up to [[allowance]] MP, and may then attack. It stops on coming
      adjacent to an enemy.

      **Muster.** Once a turn, put up to [[muster-size]] cubes from your Reserve in the Camp
      [[camp-icon]].

      **Cutter.** At High tide, fire on a group adjacent to a flooded square, once for each group.
    notes: One order for each cube in a turn. At most [[stack-limit]] cubes in a square.
  salter-orders:
    title: Your Orders
    rule: giving-orders
    text: |
      **March.** A party spends up to [[allowance]] MP, and may then attack. It stops on coming
      adjacent to an enemy.

      **Muster.** Once a turn, put up to [[muster-size]] cubes from your Reserve in the Town.

      **Punt.** Up to [[punt-load]] cubes cross up to [[punt-range]] flooded squares, then land
      or attack.
    notes: One order for each cube in a turn. At most [[stack-limit]] cubes in a square.
