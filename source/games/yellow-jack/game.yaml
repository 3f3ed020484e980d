# A long sequence that cites two rulebooks, with a subroutine and three displays.
format: 1
title: Yellow Jack
revision: Sea Lords Fighting Instructions 3.0
credit: Unofficial aid, reworded from the sequence of play and displays © 2013 Red Sash Games & Ian Weir
doubts: print                   # players should know where the original could not be read
theme: {primary: "#23384d", accent: "#8a5a00"}

include: [sequence.yaml, displays.yaml]

sides:
  british: {title: British, colour: "#a3281e", publish: true}  # on no step, but the tracker offers it
  bourbon: {title: Bourbon, colour: "#2a5caa"}

clocks:
  turn: 1-16
  season:
    follows: turn
    values: {Winter: 1-4, Spring: 5-8, Summer: 9-12, Fall: 13-16}
    unsure: The original names the Seasons but not their Turns; they are taken in its order.
  quarter:
    follows: turn
    values:
      Quarterly Turns: [4, 8, 12, 16]
      Other Turns: [1-3, 5-7, 9-11, 13-15]
  impulse: 1-4
  mpi: {title: MPI, values: 1-4}

terms:
  DM: Directional Marker
  MC: Military Campaign
  MP: Movement Point
  MPI: Movement Point Increment
  OC: Orders Chit
  SW: Seasonal Wind

allow:
  undefined-term: The original never spells out LC, SC or MA.

books:                          # both are printed elsewhere
  fighting-instructions:
    title: Sea Lords Fighting Instructions
  ex-rules:
    title: Yellow Jack Ex. Rules
    prefix: Ex. Rule

cards:
  sequence:
    title: Turn Sequence
    front: [turn-sequence, operations]
    back: [administration, movement-schedule, naval-battle]
  display-1:
    title: "British Fleet Display #1"
    landscape: true
    front: [british-flotillas]
  display-2:
    title: "British Fleet Display #2"
    landscape: true
    front: [british-convoys]
  display-3:
    title: "Bourbon Fleet Display #3"
    landscape: true
    front: [bourbon-ports]
