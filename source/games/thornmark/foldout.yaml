tables:
  commands:
    title: Commands
    grid:
      - Command: |
          March [[icon:boot-prints]]{right height=2.8em colour=brown}
          *1 action*
        You need: |
          An army that is not besieged.
          A [laden]{small-caps} army spends **2** actions. [[spent]]{right}
        What happens: |
          Move the army up to the MP of its slowest unit; see [[terrain]].
          If it enters an enemy's hex, the enemy may **withdraw** into a stronghold there.
          Otherwise it stops, and fights a [[battle|battle]]. [[battle-marker]]{right}
      - Command: |
          Besiege ![Trebuchet](art/trebuchet.svg){right height=3em}
          *All actions*
        You need: |
          More units than the stronghold's **size**. [[spent]]{right}
        What happens: |
          Add a Siege marker, up to 3, then roll a die. It **surrenders** on a roll no higher
            than the number of markers. [[siege]]{right}
          +1 marker if you have an Engine
          -1 to the roll if it has no Grain
      - Command: |
          Storm ![Castle](art/castle.svg){right height=3em}
          *Ends the card*
        You need: |
          At least one Siege marker. [[siege]]{right}
        What happens: |
          Fight one round for each Siege marker. If you win:
          - take all its Grain and Silver; [[grain]]{right} [[silver]]{right}
          - score its VP, and capture every lord inside.
      - Command: |
          Sally ![Sword](art/sword.svg){right height=2.8em}
          *1 action*
        You need: |
          A besieged army. [[spent]]{right}
        What happens: |
          Attack the besiegers. If you win, remove every Siege marker. If you lose, go back
            inside and remove **one**. [[battle-marker]]{right}
      - Command: |
          Forage [[icon:wheat]]{right height=2.8em colour=supply}
          *1 action*
        You need: |
          An open hex that is not burnt. [Never in winter.]{colour=red}
        What happens: |
          Take 1 Grain, or 2 in autumn. [[grain]]{right}
      - Command: |
          Burn [[icon:burning-embers]]{right height=2.8em colour=war}
          *1 action*
        You need: |
          A hex in enemy lands, with no enemy army next to it.
        What happens: |
          Place a Burnt marker, take 1 Grain, and score ½ VP.
          [Riders]{small-caps} may burn a hex next to their own. [[burnt]]{right} [[grain]]{right}
      - Command: |
          Tax [[icon:two-coins]]{right height=2.8em colour=supply}
          *All actions*
        You need: |
          A friendly town that you have not taxed this season.
        What happens: |
          Take 1 Silver. [[towns]] take 2 if a road joins the town to a port. [[silver]]{right}
      - Command: |
          Muster [[icon:knight-banner]]{right height=2.8em colour=march}
          *2 actions*
        You need: |
          A lord at his or her own seat. [[silver]]{right}
        What happens: |
          Pay 1 Silver to turn a worn unit to its fresh side, or 2 to bring back a lost one.
            No hex may hold more than [[stack]] units.
    groups:
      - {title: War, row: {from: March, to: Sally}, colour: war}
      - {title: Upkeep, row: {from: Forage, to: Muster}, colour: supply}

  forces:
    title: Forces
    grid:
      - Unit: Knights
        Counter: "![Knights](art/knights-red.svg){height=13mm}"
        Strikes: "[[sword]]{left} **4** dice<br>**2** in a storm"
        Saves on: "[[helm]] 1–4 [[d6:4]]{height=1.7em colour=yellow}"
        Notes: |
          [Charge:]{small-caps} strikes first in an open hex.
          May not enter a marsh.
      - Unit: Riders
        Counter: "![Riders](art/riders-red.svg){height=13mm}"
        Strikes: "[[sword]]{left} **2** dice"
        Saves on: "1 [[d6:1]]{height=1.7em colour=purple}"
        Notes: |
          [Screen:]{small-caps} their army may withdraw one hex before a battle.
      - Unit: Pikes
        Counter: "![Pikes](art/pikes-blue.svg){height=13mm}"
        Strikes: "[[sword]]{left} **3** dice"
        Saves on: "[[kettle]] 1–3 [[d6:3]]{height=1.7em colour=orange}"
        Notes: |
          [Brace:]{small-caps} cancel the charge of one unit of Knights.
      - Unit: Crossbows
        Counter: "![Crossbows](art/crossbows-blue.svg){height=13mm}"
        Strikes: "[[crossbow]]{left} **3** dice"
        Saves on: "[[kettle]] 1–2 [[d6:2]]{height=1.7em colour=red}"
        Notes: |
          [[towns]] only.
          -1 to the target's save
      - Unit: Archers
        Counter: "![Archers](art/archers-red.svg){height=13mm}"
        Strikes: "[[bow]]{left} **2** dice"
        Saves on: "1 [[d6:1]]{height=1.7em colour=purple}"
        Notes: |
          [[march]] only.
          May support a battle in the next hex.
      - Unit: Levy
        Counter: "![Levy](art/levy-blue.svg){height=13mm}"
        Strikes: "[[sword]]{left} **1** die"
        Saves on: "1 [[d6:1]]{height=1.7em colour=purple}"
        Notes: Goes home at the end of autumn.
    groups:
      - {title: Horse, row: {from: Knights, to: Riders}, colour: war}
      - {title: Foot, row: {from: Pikes, to: Levy}, colour: country}

  strongholds:
    title: Strongholds
    grid:
      - Kind: "Town ![ ](art/town.svg){right height=13mm}"
        Size: "3"
        Walls: "1–3 [[d6:3]]{height=1.7em colour=orange}"
        Garrison: "![Crossbows](art/crossbows-blue.svg){height=9mm} ![Levy](art/levy-blue.svg){height=9mm} ![Levy](art/levy-blue.svg){height=9mm}"
        Plunder: "[[silver]] [[silver]] [[grain]]"
        VP: "3"
      - Kind: "Castle ![ ](art/castle.svg){right height=13mm}"
        Size: "2"
        Walls: "1–4 [[d6:4]]{height=1.7em colour=yellow}"
        Garrison: "![Archers](art/archers-red.svg){height=9mm} ![Pikes](art/pikes-red.svg){height=9mm}"
        Plunder: "[[silver]] [[grain]]"
        VP: "2"
      - Kind: "Keep ![ ](art/keep.svg){right height=13mm}"
        Size: "1"
        Walls: "1–3 [[d6:3]]{height=1.7em colour=orange}"
        Garrison: "![Levy](art/levy-red.svg){height=9mm}"
        Plunder: "[[grain]]"
        VP: "1"
      - Kind: "Palisade ![ ](art/palisade.svg){right height=13mm}"
        Size: "1"
        Walls: "1–2 [[d6:2]]{height=1.7em colour=red}"
        Garrison: "*none*"
        Plunder: "*none*"
        VP: "0"
    groups:
      - {title: When stormed, column: {from: Walls, to: Garrison}, colour: stone}
      - {title: When taken, column: {from: Plunder, to: VP}, colour: supply}

  battle:
    title: Battle and Storm
    grid:
      - Step: Array
        In the field: |
          The attacker, then the defender, puts up to **three** units in the front line. The
            rest are the reserve. [[battle-marker]]{right}
        At the walls: |
          Each side has as many units in front as the stronghold's **size**. The garrison must
            be in front. [[siege]]{right}
      - Step: Yield?
        In the field: |
          Either side may **yield the field**. This round is then the last, and that side
            strikes with half its dice.
        At the walls: |
          The attacker may **call off** the storm, and keeps the Siege markers.
      - Step: Strike
        In the field: |
          1. Bows, both sides at once [[bow]]{right} [[crossbow]]{right}
          2. Knights that charge
          3. All other melee, the defender first
        At the walls: |
          1. The defender's bows [[sword]]{right}
          2. The attacker's bows and Engines
          3. Melee, the defender first
      - Step: Hits
        In the field: |
          [[d6:5]]{left colour=red} [[d6:6]]{left colour=red} Each **5** or **6** is a hit. Change the
            number of dice first:
          +1 die for each star of a lord in front
          +1 die if the enemy is attacked from two hexes
          -1 die for each unit that attacks uphill or across a river
      - Step: Saves
        In the field: |
          The owner gives each hit to a unit in front, and rolls one die for it; see [[forces]].
          **Walls** give a defender a second roll. [[helm]]{right height=3em} [[kettle]]{right height=3em}
          [A unit that charged may not save against Pikes.]{highlight}
      - Step: Rout
        In the field: |
          ![Worn Knights](art/knights-worn.svg){left height=11mm} A fresh unit that fails its save is
            turned to its **worn** side. A worn unit **routs**: put it behind the reserve.
          Fill the gaps in front from the reserve.
      - Step: Again?
        In the field: |
          A side that yielded, or has no unit in front, **loses**. Otherwise fight another round.
        At the walls: |
          The attacker **loses** after as many rounds as there are Siege markers.
      - Step: Retreat
        In the field: |
          The loser moves one hex, away from the enemy, or withdraws into a friendly stronghold.
        At the walls: |
          A beaten attacker stays in the hex. A beaten defender is **captured**.
      - Step: Losses
        In the field: |
          [[icon:broken-shield]]{left height=2.8em colour=navy} Roll a die for each routed unit. It comes
            back worn on [[d6:1]] [[d6:2]] [[d6:3]], and is otherwise **lost**.
          +1 if its side lost without yielding
      - Step: Spoils
        In the field: |
          The winner takes half the loser's Grain and Silver. [[grain]]{right} [[silver]]{right}
        At the walls: |
          The winner takes the plunder and the VP; see [[strongholds]].
      - Step: Rest
        In the field: |
          [[spent]]{left} Mark every army that fought as Spent. The command card **ends**, even if it
            has actions left.
    spans:
      - row: Hits
      - row: Saves
      - row: Rout
      - row: Losses
      - row: Rest
    groups:
      - {title: Each round, row: {from: "Yield?", to: Rout}, colour: war}
      - {title: Afterwards, row: {from: Retreat, to: Spoils}, colour: aftermath}

notes:
  supply-lines:
    title: Supply Lines
    colour: country
    text: |
      [[icon:old-wagon]]{right height=3em colour=country} An army is **in supply** if a road or
      river joins it to a friendly stronghold, and passes no enemy and no burnt hex. It eats
      that stronghold's Grain.
  laden:
    title: Laden Armies
    colour: brown
    text: |
      [[icon:donkey]]{right height=3em colour=brown} An army is [laden]{small-caps} if it has an
      Engine, or more Grain and Silver than units. It may drop either at any time.

sequences:
  play:
    title: Sequence of Play
    numbering: I 1 a
    steps:
      - title: Council
        colour: supply
        sidebar:
          title: A Turn in Short
          colour: supply
          text: |
            - **Council:** omens, pay, muster
            - **Campaign:** plan, then take turns with command cards
            - **Winter quarters:** feed, score
        steps:
          - title: Omens
            text: |
              [[d6:6]]{left colour=purple} Each side rolls a die. The higher roll takes the
              **initiative**, and [[march]] wins a tie. On doubles, it rains: every ford is closed
              until the turn ends.
          - title: Pay
            text: |
              [[silver]]{left} Pay 1 Silver for each lord who is in the field. A lord who is not
              paid takes one unit home, and leaves the rest with another lord in the same hex.
          - title: Call the towns
            side: towns
            text: Place one Levy in each friendly town that has no units and is not besieged.
          - title: Call the vassals
            side: march
            text: Bring one lord who is at home to his or her seat, with two fresh units.
      - title: Campaign
        colour: war
        steps:
          - title: Plan
            text: |
              In secret, each side stacks **five** command cards, or **three** in winter. Each card
              names one lord.
            sidebar:
              title: Friendly Hexes
              colour: country
              text: |
                A hex is friendly if it is in your lands or you have taken it, **and** it has no
                enemy unit and no Burnt marker.
          - title: Command
            until: both stacks are empty
            steps:
              - text: The side with the initiative, then the other, turns over its top card.
              - text: That lord takes as many actions as his or her **rank**; see [[commands]].
              - text: |
                  [[spent]]{left} Feed each Spent army 1 Grain for every three units, then remove its
                  marker. In an army that is not fed, one fresh unit becomes worn.
          - title: Relief
            colour: pale-yellow
            text: Remove every Siege marker from a hex that has no besieging army.
      - title: Winter Quarters
        colour: aftermath
        sidebar:
          title: Victory
          colour: purple
          text: |
            You win **at once** if the enemy has no lord in the field.

            After turn 8, the side with more VP wins. [[towns]] win a tie.
        steps:
          - title: Regrowth
            only: {season: Spring}
            text: |
              [[burnt]]{left} Remove half the Burnt markers in your lands, rounded down. The enemy
              keeps the VP.
          - title: Harvest
            only: {season: Autumn}
            text: |
              [[grain]]{left} Each stronghold takes Grain up to its size, less 1 for each burnt hex
              next to it.
          - title: Ransom
            text: Pay 3 Silver, or give up 2 VP, to send a captured lord home.
          - advance: turn
