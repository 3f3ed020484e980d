sequences:
  turn-sequence:
    title: The Turn
    numbering: I
    text: >-
      A Game Year is 16 Turns (see the [[turn-record]]). Each 4 Turns are a Season: Winter, Spring,
      Summer, Fall. Turns 4, 8, 12 and 16 are Quarterly Turns, with extra administration.
    steps:
      - call: operations
      - {call: administration, advance: turn}

  operations:
    title: Operations Phase
    numbering: A 1 a 1
    steps:
      - title: Pre-Turn Activities
        text: None.
      - id: impulse
        title: The Impulse
        each: impulse
        text: Keep to this order.
        steps:
          - id: wind
            title: Wind Generation Step
            steps:
              - title: New Hurricanes
                text: >-
                  Roll once on the [[hurricane-generation]] and apply the result. See whether it
                  begins as a Tropical Storm ([[hurricane-effects]]).
                rule: Ex. Rule 1.53
              - title: Winds
                text: >-
                  Roll one die on the [[wind-table]] for each SW possible this Season. Find which
                  are Gales, with their Force and starting place. No SW blows in a Lane that a
                  Hurricane affects.
                rule: [5.24, 5.3]
              - title: Random Events
                text: >-
                  The first 9 rolled for SWs can bring a Freak Gale or Squall
                  ([[Ex. Rule 1.42]]). Where it strikes is independent of that SW.
                rule: Ex. Rule 3.16
          - title: Other Pre-Movement Activities
            text: >-
              You may Convert Mixed-Role Sail to Auxiliaries or back, as you may in the [[auxiliaries|Auxiliaries Step]].
            rule: 6.3
          - id: increment
            title: Movement Point Increment
            each: mpi
            text: >-
              Worth 1 MP. Give each moving Formation a DM ([[5.15]]) that points where it will go next.
              Actions count as simultaneous; Player A does each first.
            steps:
              - id: hurricanes
                title: Hurricanes
                text: At the start of the MPI, but not the one in which the Hurricane appears.
                rule: Ex. Rule 1.54/1.55
                steps:
                  - {text: Remove Hurricane markers as required., rule: Ex. Rule 1.542}
                  - text: Flip Tropical Storms to Hurricanes if due.
                    rule: Ex. Rule 1.532
                  - Move it ([[Ex. Rule 1.54]]). It then hits all in its Radius of Effect
                    ([[Ex. Rule 1.55]]), like a Gale but harder.
                  - {text: Check Flotillas hit for Loss of Subordination., rule: 5.37}
                  - text: Check if Auxiliaries hit go to the Recovery Box.
                    rule: 5.373
                  - text: Squadrons Fitting Out in Gale-affected Minor Ports must become Ready.
                    rule: 5.374
                    unsure: The original says Gales here, though the list is for Hurricanes.
              - id: gales
                title: Gales
                text: At the start of the MPI, but not the one in which the Gale appears.
                rule: 5.3
                steps:
                  - {text: Remove Gale markers as required., rule: 5.382}
                  - text: Move each Gale to the next Large Space, the way its SW Blows.
                    rule: 5.38
                  - Place new Gales. Where the SW already has one on the map, raise that one’s
                    Force by 1 instead, if you can.
                  - {text: Check Flotillas hit for Loss of Subordination., rule: 5.37}
                  - text: Check if Auxiliaries hit go to the Recovery Box.
                    rule: 5.373
                  - text: Squadrons Fitting Out in Gale-affected Minor Ports must become Ready.
                    rule: 5.374
              - id: expend
                title: Expend 1 MP
                text: "Flotillas spend it when the [[movement-schedule]] (overleaf) says. Its uses:"
                rule: 5.0
                steps:
                  - A Ready Flotilla enters a new Space or Sea Zone, or marks time.
                  - A Flotilla In Ordinary may become Ready; if in Harbour, it moves to the Port Space.
                    Player A marks each of his with a “Do Not Move” DM.
                  - title: Catch the Wind
                    text: It costs the MP, pass or fail. That also pays for the move or, on a failure, for
                      marking time.
                    rule: 5.25
                  - text: Mark time, and remove a Corsair Auxiliary on Port Interdiction in the Space.
                    rule: Ex. Rule 2.462
              - title: Search and mark Spotted Formations
                text: >-
                  Search ([[7.12]]), then mark what is Spotted and what is Shadowed ([[7.13]]).
                  You may look at Spotted Formations’ DMs and adjust those of Shadowers.
                rule: 7.1
                unsure: The source text is jumbled here, so this step’s place is inferred.
              - title: Mark Unspotted Formations
                text: >-
                  As the MPI ends, Spotting lapses for Formations not Shadowed, and for those not
                  automatically Spotted ([[7.112]]). Even automatic Spotting needs an
                  eligible Spotter.
                rule: 7.1
              - title: Hurricane Attrition
                text: >-
                  At the end of the MPI, for each Flotilla in an affected Space. It works like Gale
                  Attrition ([[5.36]]), on the [[hurricane-effects]], not the [[attrition-chart]].
                rule: Ex. Rule 1.55
              - title: Gale Attrition
                text: >-
                  At the end of the MPI, for each Flotilla in an affected Space. Use the
                  [[gale-effects]], not the [[attrition-chart]].
                rule: 5.36
              - id: other-actions
                title: Other Actions during the MPI
                steps:
                  - title: Subordinate Independent Squadrons and Detachments
                    text: Costs no MP. The Subordinate must have Spotted its Superior, and pass an LC.
                    rule: 3.35
                  - title: Detach Independent Squadrons without Orders
                    text: >-
                      Involuntarily, only if Oversized ([[3.445]]); by choice, only on passing an LC.
                    rule: 3.35
                  - title: Task Auxiliaries
                    text: At any time, except that Searching ([[7.1]]) comes before movement.
                    rule: 6.0
                  - title: Gale and Hurricane effects on movement
                    text: Apply them each time a Flotilla spends an MP to enter an affected Space.
                    rule: [5.35, Ex. Rule 1.55]
                  - id: battles
                    title: Battles
                    when: opposing Flotillas end the MPI in one Space, one or more of them Spotted
                    text: >-
                      Halt the Impulse to see whether they fight. Roll a die for the order of
                      several Battles. After the last, go on with the next MPI.
                    rule: 8.0
                    call: naval-battle
                  - title: Disembark Expeditions
                    text: >-
                      Needs a Target Port Space (not Harbour) clear of defending naval forces, a
                      Blockade of the Port ([[7.23]]), and Escalade ([[3.44]]) odds of 1:3 or better.
                    rule: Ex. Rule 3.425
                    unsure: The original cites Escalade as 3.44 here and as Ex. Rule 3.44 later.
                  - title: Post-Battle Reorganisation
                    text: >-
                      Forces that fought may Reorganise now, without waiting for the
                      Administrative Phase.
                    rule: 8.42
                  - title: Voluntarily Fail Orders
                    text: The Fleet or Command Admiral concerned must pass an SC.
                    rule: 9.388
          - id: end-of-impulse
            title: End of Impulse Actions
            steps:
              - title: Expedition Escalades
                text: >-
                  Not allowed at odds ([[Ex. Rule 3.441]]) of less than ONE to TWO (>1:2); see
                  [[Ex. Rule 3.427]].
                rule: Ex. Rule 3.44
                unsure: The words and the sign disagree in the original; both are kept.
                allow:
                  number-mismatch: The original’s own slip, kept and marked unsure.
                  rule-conflict: The original cites Escalade from both books, which share numbers.
              - when: an Escalade brings them about
                text: Port Capture ([[Ex. Rule 3.46]]) and Evacuation ([[Ex. Rule 3.48]]).
              - title: Hand-Over and Extension Orders
                text: >-
                  Try to pass an Order in Execution to a fresh Flotilla, or to let the original
                  Flotilla carry on with one that would be Terminated.
                rule: [9.41, 9.39]
              - title: Fulfilled and Failed Orders
                text: >-
                  Find them, gain or lose Prestige for them (victory points, [[12.0]]), and
                  Terminate them involuntarily.
                rule: 9.3
              - advance: impulse

  administration:
    title: Administrative Phase
    numbering: A 1 a
    text: Keep to this order. Within a Step, players may act at the same time.
    steps:
      - id: events
        title: Event Resolution Step
        text: >-
          Check the game’s scripted Events on the [[political-events]]. Do so every Turn, though
          many apply only on Quarterly Turns.
        rule: 9.2
        aside: Random Events belong to the Operations Phase, not here.
        steps:
          - {text: Check for Political Events., rule: Ex. Rule 3.1}
          - when: the Operations Phase triggered France Declares War On Britain
            text: Carry it out now.
            rule: [Ex. Rule 2.26, Ex. Rule 2.32]
          - {text: Then see which MCs Terminate., rule: Ex. Rule 3.2}
          - See which MCs Activate, leaving out any just Terminated.
          - See how each Active MC progresses.
      - title: Terminate Orders Step
        text: Settle which Orders are Fulfilled and which Fail involuntarily.
        rule: 9.38
      - id: reorganisation
        title: Reinforcements & Reorganisation Step
        text: Reorganising is also allowed after a Battle ([[8.42]]), in its Space only.
        rule: 11.1
        order: any
        steps:
          - side: bourbon
            text: >-
              May announce that French Sail, Auxiliaries or both will Withdraw; they leave by normal
              movement. For every 3 French, the British must Withdraw 1 Sail or Auxiliary.
            rule: Ex. Rule 2.263
          - title: Receive Reinforcements
            text: >-
              These include Spanish New Sail Builds ([[Ex. Rule 2.175]]) and new or rebuilt Land
              Units ([[Ex. Rule 2.59]]).
            rule: 11.12
            steps:
              - only: {turn: 1}
                text: Roll a die for the Turn on which New Sail Builds arrive (Bourbon OOB/Scenario book).
              - only: {turn: 1}
                text: Take the Land Units whose counters show this Year.
          - {text: Recover Disrupted Land Units., rule: Ex. Rule 2.596/2.597}
          - text: Recruit Tribal Auxiliaries; the British make all their attempts first.
            rule: Ex. Rule 2.54
          - {text: Form and Unform Flotillas as you wish., rule: 3.33}
          - text: >-
              Attach and Detach Independent Squadrons and Detachments as you wish, on passing an LC.
              To Attach, the Subordinate must have Spotted its Superior. A Detaching Formation that
              is to be Issued an Order takes the usual SC for Issuing in the Ready State instead.
            rule: 3.35
          - {text: Unform Squadrons and Transfer Sail as you wish., rule: [3.25, 3.26]}
          - {text: Disband Convoys., rule: [10.1, Ex. Rule 2.6]}
          - {text: Assemble Convoys., rule: [10.1, Ex. Rule 2.61]}
          - {text: Move Marine Auxiliaries between Formations., rule: Ex. Rule 2.533}
          - {text: Give Squadrons to other Commands., rule: Ex. Rule 2.16}
          - {text: You may Rebase U-OR Auxiliaries anywhere eligible on the map., rule: 6.153}
          - {text: Promote Leaders., rule: 11.17}
          - text: Post and Relieve Leaders.
            rule: 3.46-3.48
            unsure: The sign between these two numbers is lost; it is read as a range.
          - {text: See whether Tribal Auxiliaries Desert., rule: Ex. Rule 2.545}
      - id: orders
        title: Receive/Issue Orders Step
        rule: 9.3
        steps:
          - only: {quarter: Quarterly Turns}
            text: Add new OCs to the Orders Pool as required.
          - {text: You may Receive OCs., rule: 9.35}
          - {text: You may Issue OCs., rule: 9.36}
          - side: bourbon
            text: "Spanish only: once a Quarter, a Viceroy may Discard one Received OC."
            rule: Ex. Rule 3.33
      - id: auxiliaries
        title: Auxiliaries Step
        steps:
          - title: Assign Auxiliaries
            text: >-
              Take them from the Available Box. Most are of no use until Assigned to a Port or
              Flotilla, and for most Classes you must Assign them.
            rule: 6.13
          - {text: You may Convert Mixed-Role Sail to Auxiliaries or back., rule: 6.3}
          - title: Recover Auxiliaries
            text: >-
              Spent ones can go from the Recovery Box to the Available Box, usually on a die roll,
              and are then ready to Assign.
            rule: 6.16
          - Once all Recovery is tried, you may send Auxiliaries to the Recovery Box.
      - id: attrition
        title: Attrition Step
        text: Formed Squadrons and Land Units ([[Ex. Rule 2.58]]) take Damage ([[7.3]]).
        rule: 11.2
        steps:
          - title: Port Sieges
            text: An Attrition Check of its own, apart from general Land Attrition.
            rule: Ex. Rule 3.45
          - when: Siege Attrition brings them about
            text: Port Captures ([[Ex. Rule 3.46]]) and Evacuations ([[Ex. Rule 3.48]]).
      - title: Repairs
        text: You may Repair Squadrons that are In Ordinary.
        unsure: &level The original does not make clear whether these two are Steps of their own.
        rule: 11.3
      - only: {season: Winter, quarter: Quarterly Turns}
        title: Fleet Admiral Relief
        text: Check whether he is Relieved.
        unsure: *level
        rule: 3.486

  naval-battle:
    title: Naval Battle Subroutine
    steps:
      - {text: See whether a Battle is possible., rule: 8.12}
      - Pause the Impulse; Battles are fought as an MPI ends.
      - {text: Name the Flotillas Engaged at the outset., rule: 8.21}
      - {text: Find who has the Weather Gauge., rule: 8.22}
      - {text: Announce every Withdrawal., rule: 8.23}
      - {text: Find the Battle Reinforcements., rule: 8.24}
      - {text: Give Squadrons their Leaders., rule: 8.26}
      - {text: Announce the Battle Intensity., rule: 8.31}
      - {text: Find the Damage Level., rule: 8.32}
      - {text: Group the opposing Squadrons into Combats., rule: 8.33}
      - {text: Total each Combat’s modifiers., rule: [8.34, 8.36]}
      - text: Resolve each Combat on the [[combat-damage]] and apply the results.
        rule: 8.32-8.37
    notes:
      - "**A Battle has no rounds.** The tables are used once, with a separate roll against each Squadron."

tables:
  movement-schedule:
    title: Movement Schedule
    rule: 5.0
    columns: {title: MPI}
    grid: |
      Flotilla  | 1st  | 2nd  | 3rd  | 4th
      MA 5 or 4 | 1 MP | 1 MP | 1 MP | 1 MP
      MA 3      | -    | 1 MP | 1 MP | 1 MP
      MA 2      | -    | 1 MP | -    | 1 MP
      MA 1      | -    | -    | -    | 1 MP
    notes:
      - text: A slow Formation keeps its DM until it has really spent an MP.
        rule: 5.152

  # Charts that the sequence names and the game prints elsewhere.
  hurricane-generation: {title: Hurricane Generation Table, elsewhere: with the game}
  hurricane-effects: {title: Hurricane Effects Chart, elsewhere: with the game}
  wind-table: {title: Wind Table, elsewhere: with the game}
  gale-effects: {title: Gale Effects Chart, elsewhere: with the game}
  attrition-chart: {title: Attrition Chart, elsewhere: with the game}
  combat-damage: {title: Combat Damage Table, elsewhere: with the game}

flows:
  political-events: {title: Political Event Flow Chart, elsewhere: with the game}

displays:
  turn-record: {title: Turn Record Track, elsewhere: with the game}
