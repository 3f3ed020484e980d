# `&name` labels a value and `*name` repeats it, so each row’s boxes are written once.
displays:
  british-flotillas:
    title: "British Fleet Display #1"
    unsure: &rebuilt >-
      The source is barely legible: the layout is rebuilt, and the counter size is assumed.
    counter: 5/8in
    clearance: 1.5mm
    rows:
      - label: Grand Flotilla
        parts: &squadrons [{box: Auxiliaries}, {track: 0-10}]
      - label: Flotilla A
        parts: *squadrons
      - label: Flotilla B
        parts: *squadrons
      - label: Detachment
        unsure: &letters Any letters after these names cannot be read for certain.
        parts: *squadrons
      - label: Detachment
        unsure: *letters
        parts: *squadrons
      - label: Detachment
        unsure: *letters
        parts: *squadrons
      - label: Detachment
        unsure: *letters
        parts: *squadrons
      - label: Independent Squadrons
        unsure: &boxes These boxes are rebuilt from stray letters.
        parts:
          - {track: [A, B, C]}
          - {track: [A, B, C, D, E], label: Escorts (en route), unsure: *boxes}

  british-convoys:
    title: "British Fleet Display #2"
    unsure: *rebuilt
    counter: 5/8in
    clearance: 1.5mm
    rows:
      - label: Victualing Convoy
        parts: *squadrons
      - label: Local Convoy A
        parts: *squadrons
      - label: Local Convoy B
        unsure: &names These names and their order are pieced together from fragments.
        parts: *squadrons
      - label: Troop Convoy A
        unsure: *names
        parts: *squadrons
      - label: Troop Convoy B
        unsure: *names
        parts: *squadrons
      - label: Home Convoy A
        unsure: *names
        parts: *squadrons
      - label: Home Convoy B
        unsure: *names
        parts: *squadrons
      - label: America Convoy
        unsure: *names
        parts: *squadrons
    notes:
      - text: Until it departs, a Convoy can gather 2 RPs a Turn. It loses 1 RP for each DP that it takes.
        unsure: Which Convoy this applies to cannot be read; it may be the Victualing Convoy alone.

  bourbon-ports:
    title: "Bourbon Fleet Display #3"
    unsure: *rebuilt
    counter: 5/8in
    clearance: 1.5mm
    rows:
      - {label: Cartagena de Indias, note: 2 Repair die rolls, parts: *squadrons}
      - {label: La Guaira, note: 2 Repair die rolls, parts: *squadrons}
      - {label: La Habana, note: 3 Repair die rolls, parts: *squadrons}
      - {label: Santiago de Cuba, note: 1 Repair die roll, parts: *squadrons}
      - {label: Santo Domingo, note: 1 Repair die roll, parts: *squadrons}
      - {label: San Juan, note: 1 Repair die roll, parts: *squadrons}
      - {label: Santa Marta, note: 1 Repair die roll, parts: *squadrons}
      - {label: Puerto Cabello, note: 1 Repair die roll, parts: *squadrons}
      - {label: Cumana, note: 1 Repair die roll, parts: *squadrons}
