diagrams:
  armies:
    title: The Armies in the Spring of 1214
    counter: 14mm
    across: 2
    boxes:
      - title: The March
        text: Sets up first. Share **4** [[silver]]{height=1.5em} and **6** [[grain]]{height=1.5em} among the lords.
        boxes:
          - title: Margrave Oswin
            text: "![ ](art/oswin.svg){left height=2.4em} *Seat: Thorn Castle*<br>Always keeps one unit of Knights."
            pictures:
              - {image: "![Oswin's counter](art/oswin-counter.svg)", hex: "0407"}
              - {image: "![Red knights](art/knights-red.svg)", count: 2, hex: "0407"}
              - {image: "![Red pikes](art/pikes-red.svg)", count: 2, hex: "0407"}
              - {image: "![Red archers](art/archers-red.svg)", hex: "0408"}
              - {image: "![Red engine](art/engine-red.svg)", hex: "0408"}
          - title: Lady Hedda
            text: "![ ](art/hedda.svg){left height=2.4em} *Seat: Highfell*"
            pictures:
              - {image: "![Hedda's counter](art/hedda-counter.svg)", hex: "0203"}
              - {image: "![Red riders](art/riders-red.svg)", count: 2, hex: "0303"}
              - {image: "![Red archers](art/archers-red.svg)", hex: "0203"}
          - title: Old Brann
            text: "![ ](art/brann.svg){left height=2.4em} *Seat: Eelmoor*"
            pictures:
              - {image: "![Brann's counter](art/brann-counter.svg)", hex: "0511"}
              - {image: "![Red levy](art/levy-red.svg)", count: 3, hex: "0511"}
      - title: The Free Towns
        text: Sets up second. Share **8** [[silver]]{height=1.5em} and **3** [[grain]]{height=1.5em} among the lords.
        boxes:
          - title: Provost Ysolde
            text: "![ ](art/ysolde.svg){left height=2.4em} *Seat: Wendport*<br>May tax with 1 action."
            pictures:
              - {image: "![Ysolde's counter](art/ysolde-counter.svg)", hex: "1406"}
              - {image: "![Blue pikes](art/pikes-blue.svg)", count: 3, hex: "1406"}
              - {image: "![Blue crossbows](art/crossbows-blue.svg)", count: 2, hex: "1406"}
              - {image: "![Blue levy](art/levy-blue.svg)", hex: "1306"}
              - {image: "icon:caravel", values: 0-2-8, hex: "1507"}
          - title: Captain Tam
            text: "![ ](art/tam.svg){left height=2.4em} *Hired; has no seat*"
            pictures:
              - {image: "![Tam's counter](art/tam-counter.svg)", hex: "1109"}
              - {image: "![Blue knights](art/knights-blue.svg)", hex: "1109"}
              - {image: "![Blue riders](art/riders-blue.svg)", hex: "1009"}
          - title: Warden Corvin
            text: "![ ](art/corvin.svg){left height=2.4em} *Seat: Stonebridge*"
            pictures:
              - {image: "![Corvin's counter](art/corvin-counter.svg)", hex: "1202"}
              - {image: "![Blue crossbows](art/crossbows-blue.svg)", hex: "1202"}

displays:
  turns:
    title: Turns and Reinforcements
    counter: 14mm
    rows:
      - parts:
          - track: turn
            counter: 22x14mm
            colour: supply
            notes:
              2: "![Riders](art/riders-red.svg){height=14mm}"
              3: "![Pikes](art/pikes-blue.svg){height=14mm}"
              4: "![Knights](art/knights-red.svg){height=14mm}"
              6: "![Crossbows](art/crossbows-blue.svg){height=14mm}"
              7: The Levy goes home
            marks:
              - {spaces: Winter, colour: aftermath}
          - box: Captured Lords
            colour: stone
            counters: 3
