# Phases for one side only, a nested segment, and a loop.
format: 1
title: Japanese Player Turn
credit: Unofficial aid, reworded from a player aid for a Pacific war game; it names neither game nor publisher
theme: {primary: "#5c2420", accent: "#1f5673"}

sides:
  japanese: {title: Japanese, colour: "#b3261e"}
  allied: {title: Allied, colour: "#1f5673"}

values:
  sub-points: 2
  track: Turn Track              # the original has three names for it

allow:
  undefined-term: The original does not spell out its unit types.

terms:
  AirZOC: Air zone of control
  ASW: Anti-submarine warfare
  TF: Task Force

sequences:
  turn:
    title: Player Turn
    rule: 4.1
    numbering: A 1 a 1 bullet
    steps:
      - title: Transport Phase
        side: japanese
        text: Ship oil to Mainland Japan. Move DDs into or out of the Convoy Escort Box.
      - title: Economic Warfare
        side: allied
        steps:
          - The Allies may send Sub Points against the Japanese Merchant Pool.
          - Japanese DDs in the Convoy Box spend oil on ASW; each hit removes a Sub Point.
          - Roll a die per Sub Point left; each hit takes 1 from the Merchant Pool.
      - title: Reinforcement Phase
        steps:
          - New units, and repaired ones now due, arrive at Home Bases. Japanese Naval Aviation may turn
            into land-based air or wait for a damaged CV.
          - Reset Submarine Points to [[sub-points]].
          - Reset Transport Points by the current Japanese Merchant Pool.
          - Put Replacement Markers in friendly Home Bases.
      - id: first-deployment
        title: First Deployment Phase
        text: |
          A unit may use either:

          - **Sea Deployment:** up to 4 hexes between friendly bases, for Transport Points. It stops on
            entering an AirZOC, and moves just 1 hex if it starts in one. Repeat at will, paying each time.
          - **One Hex Deployment:** a naval or air unit shifts to an adjacent friendly base.
      - title: Operational Phase
        text: |
          - Naval units may move up to their allowance. The Japanese pay oil: 1× Transport cost for up to
            4 hexes, 1.5× for more.
          - Land and air units move 4 hexes for Transport Points equal to their Transport Rating.
          - An invasion or amphibious assault needs a friendly base 2 hexes away or less; it need not
            be the one that the units left. Assaulting or disembarking needs Sea Control.
          - Units move in TFs of at most 4 naval units and 1 land or air unit, which start and stay
            together at the pace of the slowest.
          - On entering an enemy AirZOC, stop or move 1 hex more. A unit that starts in one moves just 1.
      - title: Reaction Phase
        text: |
          - Only opposing naval units may react: in TFs, up to ½ their allowance (round up). They must
            end in a hex with enemy units of any type. The Japanese pay oil.
          - On entering an enemy AirZOC, stop or move 1 hex more. A unit that starts in one moves just 1, and
            only into an enemy unit’s hex.
      - title: Air Commitment Phase
        text: Phasing air commits to its own or an adjacent hex; non-phasing air to its own hex only.
      - id: combat
        title: Combat Phase
        steps:
          - title: Sub attack
            text: The phasing player names targets, then the other; 1 sub per TF.
          - title: ASW
            text: Any defending DDs try to intercept.
          - title: Attack
            text: Subs that get through strike their targets.
          - id: battle
            title: Battle Segment
            text: The phasing player sets the order.
            steps:
              - title: Battle Board Prep
                text: Form Carrier or Bombardment TFs.
              - title: Air to Air
                text: The side with more Air Points left has Superiority or Supremacy.
              - title: Target Determination
                text: >-
                  Air Points left may aim at the enemy base or TFs. The side with Superiority or
                  Supremacy declares last.
              - title: Air Strike Phase
                text: >-
                  The defender fires AA. Air Points left may attack the target TF or land or air unit, or give
                  Ground Support in the coming Land Combat.
              - id: surface
                title: Surface Combat
                text: >-
                  Put units in the Sea Control or Bombardment box, the side without Superiority first.
                steps:
                  - Pair units into combat groups, adding extras once every ship has an opponent. The
                    side without Superiority goes first.
                  - title: Rounds
                    until: one side holds Sea Control alone, or both have left it to no one.
                    steps:
                      - Either side may declare a withdrawal, in that same order.
                      - All fire at once, each at its opponent. In a round with a withdrawal, those leaving
                        hold fire, and the rest may hit only units of lower movement allowance.
                      - Each unit takes a Damage Check. Those withdrawn go on the [[track]] as next turn’s
                        reinforcements; the rest go back to Sea Control.
                  - The opposing side’s units in Bombardment go on the [[track]] as next turn’s reinforcements, and
                    its land units become Out of Supply.
              - title: Amphibious Round
                text: >-
                  Invasions need a friendly base 2 hexes away or less. With Sea Control, carried air and
                  land units may disembark at friendly-controlled bases. None hit by subs or air may land.
              - title: Replacement Round
                text: >-
                  Replacement Markers land, and bring units in the same, an adjacent or a connected hex to
                  full strength.
              - title: Ground Support
                text: Roll for Bombardment and Air Support points; the hits count in Land Combat.
              - title: Supply
                text: Both sides check their supply.
              - title: Land Combat
                text: >-
                  Only the phasing player may start it, with unbracketed land units. Roll, and add Ground
                  and Bombardment Support hits. The non-phasing player adds the number of friendly air
                  steps at the base.
              - title: Apply Damage
              - title: Administrative Step
                text: >-
                  Survivors go back to the battle hex, Long Range air to the hex it came from. Units of the
                  side that controls the base go underneath. Air in Bombardment TFs may disembark, given Sea Control and
                  a friendly or friendly-occupied base. Air and land units that cannot land go on the
                  [[track]] as next turn’s reinforcements.
      - title: Return to Base Phase
        steps:
          - Naval units that moved in the Operational or Reaction Phase go to their nation’s Home Bases.
          - title: Base Control
            text: Under an Occupied Base marker, naval units sink and air units are eliminated.
      - title: Second Deployment
        text: >-
          As [[first-deployment|First Deployment]], but with no One Hex Deployment, and not for air or land
          units that moved Operationally.
      - title: End Phase
        steps:
          - Remove Replacement Markers.
          - The phasing player may disband friendly units to the [[track]] as reinforcements. Air counters
            go to the force pool, to be used again.
          - Adjust Victory Points.

cards:
  sequence:
    title: Sequence of Play
    front: [turn]
