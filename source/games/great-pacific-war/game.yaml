# Roman and lettered steps, named values, a loop, and a roll against a target.
format: 1
title: Great Pacific War
revision: Revised 2/15/04
credit: Unofficial aid, reworded from a sequence of play that names no author. The game is by Avalanche Press.
doubts: print                   # players should know where the original could not be read
theme: {primary: "#1f4a45", accent: "#a33a17"}

colours: {economy: "#e9c46a", politics: "#a9c9e8", war: "#e8a598"}

clocks:
  season: [Spring, Summer, Fall, Winter]

values:
  war-on-major: 15 BRPs
  war-on-minor: 5 BRPs
  sea-control-cost: 5 BRPs

allow:
  undefined-term: The original does not spell out BRP or its unit types.

sequences:
  turn:
    title: The Turn
    numbering: I A
    text: "*For most common actions, players go in order of BRP stockpile, smallest first.*"
    steps:
      - id: production
        title: Production
        colour: economy
        only: {season: Spring}
        text: Add newly generated BRPs to the stockpile.
        unsure: The original does not make clear whether A and B are also for Spring only.
        steps:
          - Build new units out of the Force Pool.
          - Restore reduced units.
      - title: Political Chits
        colour: politics
        steps:
          - The British player puts the new Political Chits in their container, draws one at random, and
            carries it out.
      - title: Impulse Chits
        steps:
          - Buy this turn’s Impulse Chits and put them in the Impulse Container. A Major Power that is at
            war with no other Major Power buys one at most.
      - title: Diplomatic Segment
        colour: politics
        text: Left out when Great Pacific War is played by itself.
      - title: Declaration of War Segment
        colour: politics
        steps:
          - Declare wars, paying [[war-on-major]] for a Major Power and [[war-on-minor]] for a Minor.
      - title: Sea Control Segment
        colour: war
        text: >-
          For [[sea-control-cost]], place any number of units in one box or both. The order is USSR,
          Britain, US, Japan, but the US goes last if it has more CV factors.
        steps:
          - Send SURF, CV, TAC and SUB units to the sea control box.
          - Send SURF, CV, TAC and SUB units to the raiding box.
          - Fight Naval Combat in each Sea or Raiding Box that opposing fleets and air share.
      - title: Strategic Redeployment Segment
        text: Each nation keeps within the [[redeployment]].
      - id: operations
        title: Operations Segment
        colour: war
        steps:
          - id: impulse
            text: >-
              Draw an Impulse Chit at random: the Soviet player draws the first, the active player each
              later one. The chit’s player is now active, and may use units
              not yet activated as that type of chit allows. The chit goes in the next empty box of the
              impulse track; a General Offensive Chit goes three boxes ahead.
          - id: end-check
            text: See whether the segment is over.
            call: end-of-segment
            goto: {to: supply, when: it ends}
            unsure: >-
              The original jumps to the “supply and surrender segment”, which names two segments and skips
              step [[minor-powers]].
          - text: Otherwise play another impulse.
            goto: {to: impulse, when: chits are left}
          - id: minor-powers
            text: Every non-allied minor power may take an Attrition Impulse.
      - id: supply
        title: Supply Segment
        colour: economy
        steps:
          - Everyone checks their units’ supply.
          - text: Flip unsupplied units to reduced, or eliminate them.
            aside:
              text: Units eliminated while out of supply are gone for good, not to the Force Pool.
              unsure: The original says “eliminated and out of supply”, read here as both at once.
      - title: Surrender Segment
        colour: politics
      - title: End Segment
        steps:
          - Naval units leave the sea control and raiding boxes for a friendly port up to 3 sea zones away, their
            own counting as the first. Enemy sea control is no hindrance.
          - TAC units leave those boxes for a friendly coastal air base next to the sea zone. Any
            that cannot are eliminated, to the Force Pool.
          - Straighten cocked counters, so that no unit shows as activated.
          - text: Move the season marker; a new turn begins.
            advance: season
            goto: production

tables:
  redeployment:
    title: Strategic Redeployment Limits
    grid: |
      Nation    | Limit
      Japan     | 6/1
      Britain   | 4/4
      Nat China | 1/1
      Com China | 1/1
      USSR      | 1/1
      USA       | 7/NA*
    footnotes:
      "*": At most 5 from the USA to the Pacific.

  end-of-segment:
    title: End of Segment Check
    roll: 2d6
    target:
      at-most: Impulse box’s number
      pass: The segment ends
      fail: It goes on
    modifiers:
      - +1 some power has had no chit drawn yet
      - +1 five Powers are at war
      - one-of:
          - +1 Summer turn
          - -2 Winter turn

cards:
  sequence:
    title: Sequence of Play
    front: [turn, redeployment, end-of-segment]
