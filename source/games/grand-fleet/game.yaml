# A flow chart with loops, labelled arrows, call-outs and a link to another page.
format: 1
title: Grand Fleet
revision: v.1d
credit: Unofficial aid, reworded from the fan-made Grand Fleet Flow Chart (v.1d, 101010)
doubts: print                   # players should know where the original could not be read
theme: {primary: "#2c3e4c", accent: "#a8431f"}

colours: {losses: "#c99a2e"}    # the boxes in which ships can be sunk

allow:
  undefined-term: The original does not spell out BG or its ship types.

tables:
  mine-damage: {title: Mine Damage Table, elsewhere: with the game}

flows:
  combat:
    title: Combat Phase
    text: "*…in absoluten Wurstkessel!* — Commander von Hase"
    unsure: The original’s arrows are lost; these follow from their labels.
    nodes:
      begin:
        title: Combat Phase
        text: One Area at a time, in the order that the German picks.
        aside: {text: Scheer & Jellicoe, rule: A6.0}
        next: mines
      mines:
        title: Mine Warfare
        colour: losses
        text: |
          With ML in the Area:

          - Roll one d6 for each ML, less 1 die per 2 enemy MS.
          - Modify the d6 by −1 per 2 enemy AS.
          - The result is Mine Damage Points: that many random enemy ships roll on the
            [[mine-damage]], each at most once a turn.
        next: search
      search:
        title: Search Resolution
        text: |
          Total the Search Value of each Fleet and separate BG:

          - 1 per DT, CL, CA or BC in the Screen
          - 3 per SS in the Screen
          - per AS, its MA − distance to the nearest port + 1
        aside: {text: Hipper & Beatty, rule: A6.0}
        next: higher
      higher:
        ask: Is one side’s Search Value higher?
        exits:
          Yes: search-winner
          No (equal): screen
      search-winner:
        text: The Search Winner is told how many units each enemy BG has.
        next: discovery
      discovery:
        ask: Disengage by Discovery?
        exits:
          Yes: other-fleets
          "No: Screen battle": screen
      screen:
        title: Screen Resolution
        colour: losses
        text: "One d6 a unit: 5 disperses, 6 sinks. The owner picks the losses."
        next: tally
      tally:
        ask: Tally the active Screen forces
        exits:
          One side has more: screen-winner
          "Equal: active units refight": screen
          "None left: Battle Line": battle-line
      screen-winner:
        text: The Screen winner is told how many units each enemy BG has.
        next: superiority
      superiority:
        ask: Disengage by Screen Superiority?
        exits:
          Yes: other-fleets
          "No: on to battle": screen-turn-away
      screen-turn-away:
        ask: Does a losing German disengage by Turn Away?
        text: It needs 3 or more Screen units per BG.
        exits:
          Turn Away: other-fleets
          No Turn Away: battle-line
      battle-line:
        title: Battle Line Resolution
        colour: losses
        text: |
          - Form the Battle Lines:
            - a Fleet’s BGs by number, lowest first;
            - each BG from the top of its stack;
            - any BCG/SG in front or behind, the German choosing first;
            - damaged units last, fewest hits first.
          - Pair off the lines. The larger side doubles up from the front, but its damaged units do so
            from the back.
          - No one may fire at doubled-up units.
          - One shot a unit, a d6 for each combat factor: 5 disables, 6 hits.
        aside: {text: British Battle Cruisers, rule: A7.0}
        next: all-fired
      all-fired:
        text: Once all have fired, see who disengages.
        next: gunfire
      gunfire:
        ask: Disengage by Gunfire Resolution?
        text: One side’s whole Battle Line is sunk or disabled.
        exits:
          No: turn-away
          Yes: &lost-yes
            to: other-fleets
            unsure: The original shows only the “No” of this question.
      turn-away:
        ask: Disengage by Turn Away? (German only)
        text: Each BG that turns away needs 3 or more Screen units, and goes back to a friendly port.
        exits:
          No: speed
          Yes: *lost-yes
      speed:
        ask: Disengage by Speed?
        text: Units whose modified MA beats every enemy’s may go back to a friendly port.
        aside: {text: Advanced Speed Disengagement, rule: A19.0}
        exits:
          "No: Fleets/BGs still engaged": battle-line
          Yes: *lost-yes
      other-fleets:
        ask: Has the Search Winner other Fleets or BGs that have lost no battle?
        unsure: Both exits of this question are inferred.
        exits:
          Yes: search-winner
          No: another-area
      another-area:
        ask: Is any Area left to resolve?
        exits:
          "Yes: the German picks the next": mines
          "No: all are resolved": area-control
      area-control:
        elsewhere: Area Control & Victory Points Phase (front of the original chart)
    notes:
      - text: Outlined call-outs are optional rules, as is Submarine Combat.
        rule: A11.0
        unsure: That call-out hangs on no box in the original.

cards:
  chart:
    title: Combat Phase
    front: [combat]
