# Each firepower has two cells: R when aiming at the rigging, H when aiming at the hull.
tables:
  large-vessels:
    title: 'Hit Results: Firing vs Large Vessels (1.0" units)'
    roll: d10
    columns: {title: Modified Firepower, keys: numbers, split: [R, H]}
    grid: |
      Roll | <0     | 0      | 1       | 2       | 3       | 4       | 5         | 6         | 7         | 8         | 9         | 10        | 11        | 12        | 13        | 14        | 15        | 16         | 17         | 18          | 19          | 20          | >20
      0-   | -  | - | -  | - | -  | -  | -  | -  | -  | -  | -  | -  | -   | -   | R   | -   | R   | -   | H   | H   | R   | H   | M   | H   | 2R  | R   | 2R* | M   | 2RH | HR  | 3R  | 2H  | 3R  | 2HR | 4R   | 3H  | 4R*  | 3H  | 4RH  | 4H   | 5R   | 4H*  | 6RM  | 5HM  | 7R   | 6H
      1    | -  | - | -  | - | -  | -  | -  | -  | -  | -  | -  | -  | R   | -   | R   | -   | H   | H   | R   | H   | M   | R   | 2R  | R   | 2R* | M   | 2RH | HR  | 3R  | 2H  | 3R  | 2HR | 4R  | 3H  | 3R*  | 3H  | 4RH  | 4H  | 5R   | 4H*  | 5RM  | 4HR  | 7R   | 6H   | 7R*  | 6HM
      2    | -  | - | -  | - | -  | -  | -  | -  | -  | -  | R  | -  | R   | -   | H   | H   | R   | H   | M   | R   | 2R  | H   | 2R* | M   | 2RH | HR  | 3R  | 2H  | 3R  | 2HR | 4R  | 3H  | 3R* | 3H  | 4RH  | 4H  | 5R   | 3H* | 4RM  | 4HR  | 6R   | 5H   | 6R*  | 6HM  | 6RH  | 7H
      3    | -  | - | -  | - | -  | -  | -  | -  | R  | -  | R  | -  | H   | H   | R   | H   | M   | R   | 2R  | H   | 2R* | M   | 2RH | HR  | 3R  | 2H  | 3R  | 2HR | 4R  | 3H  | 3R* | 3H  | 3RH | 4H  | 5R   | 3H* | 4RM  | 4HR | 6R   | 5H   | 6R*  | 5HM  | 6RH  | 7H   | 7R   | 7H*
      4    | -  | - | -  | - | -  | -  | R  | -  | R  | -  | H  | H  | R   | H   | M   | R   | 2R  | H   | 2R* | M   | 2RH | HR  | 3R  | 2H  | 3R  | 2HR | 4R  | 3H  | 3R* | 3H  | 3RH | 4H  | 4R  | 3H* | 4RM  | 4HR | 6R   | 5H  | 6R*  | 4HM  | 5RH  | 6H   | 6R   | 6H*  | 7R   | 6HR
      5    | -  | - | -  | - | R  | -  | R  | -  | H  | H  | R  | H  | M   | R   | 2R  | H   | R*  | M   | 2RH | HR  | 2R  | 2H  | 2RM | 2HR | 3R  | 3H  | 3R* | 3H  | 3RH | 4H  | 4R  | 3H* | 4RM | 3HR | 6R   | 5H  | 5R*  | 4HM | 5RH  | 6H   | 6R   | 6H*  | 7R   | 6HR  | 8R   | 7H
      6    | -  | - | R  | - | R  | -  | H  | H  | R  | H  | M  | R  | 2R  | H   | R*  | M   | 2RH | HR  | 2R  | 2H  | 3R  | 2HR | 3R  | 3H  | 3R* | 3H  | 3RH | 4H  | 4R  | 3H* | 4RM | 3HR | 6R  | 4H  | 5R*  | 4HM | 5RH  | 6H  | 6R   | 6H*  | 7R   | 5HR  | 8R   | 6H   | 7R*  | 7H
      7    | R  | - | R  | - | H  | H  | R  | H  | M  | R  | 2R | H  | R*  | M   | 2RH | 2H  | 2R  | H   | 3R  | 2HR | 4R  | 2H  | 3R* | 2HM | 3RH | 3H  | 4R* | 3H* | 4RM | 3HR | 6R  | 4H  | 5R* | 4HM | 5RH  | 6H  | 6R   | 5H* | 7R   | 5HR  | 7R   | 6H   | 7R*  | 7H   | 6R2H | 8H
      8    | R  | - | H  | H | R  | H  | M  | R  | 2R | H  | R* | M  | 2RH | 2H  | 2R  | 2H  | 3R  | 2HR | 4R  | 2H  | 3R* | 3H  | 3RH | 3H  | 4R* | 3H* | 3RM | 3HR | 5R  | 4H  | 5R* | 4HM | 5RH | 6H  | 6R   | 5H* | 6R   | 5HR | 7R   | 6H   | 6R*  | 7H   | 5R2H | 8H   | 7RH  | 7H*
      9    | H  | H | R  | H | M  | R  | 2R | H  | R* | M  | RH | 2H | 2R  | 2H  | 3R  | 2HR | 4R  | 2H  | 3R* | 3H  | 3RH | 4H  | 4R  | 3H* | 3RM | 3HR | 5R  | 4H* | 5R* | 4HM | 5RH | 6H  | 6R  | 5H* | 6R   | 5HR | 7R   | 6H  | 6R*  | 7H   | 5R2H | 7H   | 6RH  | 7H*  | 7RM  | 6H2R
      10   | R  | H | M  | R | 2R | H  | R* | M  | RH | 2H | 2R | 2H | 2R  | 2HR | 3R  | 2H  | 3R* | 3H  | 3RH | 4H  | 4R  | 3H* | 3RM | 3HR | 5R  | 4H* | 4R* | 3HM | 4RH | 5H  | 6R  | 5H* | 6R  | 5HR | 7R   | 6H  | 6R*  | 6H  | 5R2H | 7H   | 6RH  | 6H*  | 7RM  | 5H2R | 9R   | 7HR
      11   | M  | R | 2R | H | R* | M  | RH | 2H | 2R | 2H | 2R | HR | 3R  | 2H  | 2R* | 3H  | 3RH | 4H  | 4R  | 3H* | 3RM | 3HR | 5R  | 4H  | 4R* | 3HM | 4RH | 5H  | 5R  | 5H* | 5RM | 5HR | 7R  | 6H  | 6R*  | 6H  | 5R2H | 7H  | 6RH  | 6H*  | 6RM  | 5H2R | 9R   | 6HR  | 8R*  | 7HM
      12   | 2R | H | R* | M | RH | HR | 2R | 2H | 2R | HR | 3R | 2H | 2R* | 2H  | 2RH | 3H  | 4R  | 3H* | 3RM | 3HR | 5R  | 4H  | 4R* | 3HM | 4RH | 5H  | 5R  | 4H* | 4RM | 4HR | 7R  | 6H  | 6R* | 6H  | 5R2H | 7H  | 6RH  | 6H* | 6RM  | 5H2R | 8R   | 6HR  | 8R*  | 7HM  | 7R2H | 9H
    marks:
      - &lined-up
        cells: {row: {from: 0-, to: 5}}
        unsure: These rows are reconstructed, by counting their cells from the right.
      - cells:
          - {row: 5, column: 17, part: R}
          - {row: 9, column: 0, part: R}
          - {row: 11, column: 19, part: H}
          - {row: 12, column: 18, part: H}
        unsure: As in the original; a fan-made program gives another result.
    beyond: {high: nearest}       # the original has no row above 12
    legend: &hits
      R: Rigging hit
      H: Hull hit
      M: {text: Marine hit, colour: pale-yellow}
      "*": {text: "Chance of a fire ([[3.7.11]])", colour: "#ffc9a3"}
    modifiers: &shared
      - use: rigging-modifiers
      - use: hull-modifiers
      - use: other-modifiers
      - use: damage-modifiers

  small-vessels:
    title: 'Hit Results: Firing vs Small Vessels (0.5" units)'
    roll: d10
    columns: {title: Modified Firepower, keys: numbers, split: [R, H]}
    grid: |
      Roll | <0     | 0       | 1        | 2        | 3        | 4        | 5         | 6         | 7         | 8         | 9         | 10        | 11        | 12        | 13        | 14        | 15        | 16         | 17         | 18          | 19          | 20          | >20
      0-   | -  | - | -   | - | -   | -  | -   | -  | -   | -  | -   | -  | -   | -   | R   | -   | 2R  | -   | H   | H   | 3R  | H   | M   | H   | 3R  | R   | 3R* | M   | 3RH | HR  | 4R  | 2H  | 4R  | 2HR | 5R   | 3H  | 5R*  | 3H  | 5RH  | 4H   | 6R   | 4H*  | 7RM  | 5HM  | 8R   | 6H
      1    | -  | - | -   | - | -   | -  | -   | -  | -   | -  | -   | -  | R   | -   | R   | -   | H   | H   | 3R  | H   | M   | R   | 3R  | R   | 3R* | M   | 3RH | HR  | 4R  | 2H  | 4R  | 2HR | 5R* | 3H  | 4R*  | 3H  | 5RH  | 4H  | 6R   | 4H*  | 6RM  | 4HR  | 8R   | 6H   | 8R*  | 6HM
      2    | -  | - | -   | - | -   | -  | -   | -  | -   | -  | R   | -  | R   | -   | H   | H   | 3R  | H   | M   | R   | 3R  | H   | 3R* | M   | 3RH | HR  | 4R  | 2H  | 4R  | 2HR | 5R* | 3H  | 4R* | 3H  | 5RH  | 4H  | 6R   | 3H* | 5RM  | 4HR  | 7R   | 5H   | 7R*  | 6HM  | 7RH  | 7H
      3    | -  | - | -   | - | -   | -  | -   | -  | R   | -  | R   | -  | H   | H   | 2R  | H   | M   | R   | 3R  | H   | 3R* | M   | 3RH | HR  | 4R  | 2H  | 4R  | 2HR | 5R  | 3H  | 4R* | 3H  | 4RH | 4H  | 6R   | 3H* | 5RM  | 4HR | 7R   | 5H   | 7R*  | 5HM  | 7RH  | 7H   | 8R   | 7H*
      4    | -  | - | -   | - | -   | -  | R   | -  | R   | -  | H   | H  | 2R  | H   | M   | R   | 3R  | H   | 3R* | M   | 3RH | HR  | 4R  | 2H  | 4R  | 2HR | 5R  | 3H  | 4R* | 3H  | 4RH | 4H  | 5R* | 3H* | 5RM  | 4HR | 7R   | 5H  | 7R*  | 4HM  | 6RH  | 6H   | 7R   | 6H*  | 8R   | 6HR
      5    | -  | - | -   | - | R   | -  | R   | -  | H   | H  | 2R  | H  | M   | R   | 2R  | H   | 3R* | M   | 3RH | HR  | 3R  | 2H  | 3RM | 2HR | 4R  | 3H  | 4R* | 3H  | 4RH | 4H  | 5R* | 3H* | 5RM | 3HR | 7R   | 5H  | 6R*  | 4HM | 6RH  | 6H   | 7R   | 6H*  | 8R   | 6HR  | 9R   | 7H
      6    | -  | - | R   | - | R   | -  | H   | H  | 2R  | H  | M   | R  | 2R  | H   | 2R* | M   | 3RH | HR  | 4R  | 2H  | 4R  | 2HR | 4R  | 3H  | 4R* | 3H  | 4RH | 4H  | 5R  | 3H* | 5RM | 3HR | 7R  | 4H  | 6R*  | 4HM | 6RH  | 6H  | 7R   | 6H*  | 8R   | 5HR  | 9R   | 6H   | 8R*  | 7H
      7    | R  | - | R   | - | H   | H  | 2R  | H  | M   | R  | 2R  | H  | 2R* | M   | 2RH | 2H  | 4R  | H   | 4R  | 2HR | 5R  | 2H  | 4R* | 2HM | 4RH | 3H  | 5R* | 3H* | 5RM | 3HR | 7R  | 4H  | 6R* | 4HM | 6RH  | 6H  | 7R   | 5H* | 8R   | 5HR  | 8R   | 6H   | 8R*  | 7H   | 7R2H | 8H
      8    | R  | - | H   | H | 2R  | H  | M   | R  | 2R  | H  | 2R* | M  | 2RH | 2H  | 3R  | 2H  | 4R  | 2HR | 5R  | 2H  | 4R* | 3H  | 4RH | 3H  | 5R* | 3H* | 4RM | 3HR | 6R  | 4H  | 6R* | 4HM | 6RH | 6H  | 7R   | 5H* | 7R   | 5HR | 8R   | 6H   | 7R*  | 7H   | 6R2H | 8H   | 8RH  | 7H*
      9    | H  | H | 2R  | H | M   | R  | 2R  | H  | 2R* | M  | 2RH | 2H | 3R  | 2H  | 3R  | 2HR | 5R  | 2H  | 4R* | 3H  | 4RH | 4H  | 5R  | 3H* | 4RM | 3HR | 6R  | 4H* | 5R* | 4HM | 6RH | 6H  | 7R  | 5H* | 7R   | 5HR | 8R   | 6H  | 7R*  | 7H   | 6R2H | 7H   | 7RH  | 7H*  | 8RM  | 6H2R
      10   | 2R | H | M   | R | 2R  | H  | 2R* | M  | 2RH | 2H | 3R  | 2H | 3R  | 2HR | 4R  | 2H  | 4R* | 3H  | 4RH | 4H  | 5R  | 3H* | 4RM | 3HR | 6R  | 4H* | 5R* | 3HM | 5RH | 5H  | 7R  | 5H* | 7R  | 5HR | 8R   | 6H  | 7R*  | 6H  | 6R2H | 7H   | 7RH  | 6H*  | 7RM  | 5H2R | 10R  | 7HR
      11   | M  | R | 2R  | H | 2R* | M  | 2RH | 2H | 3R  | 2H | 3R  | HR | 4R  | 2H  | 3R* | 3H  | 4RH | 4H  | 5R  | 3H* | 4RM | 3HR | 6R  | 4H  | 5R* | 3HM | 5RH | 5H  | 6R  | 5H* | 6RM | 5HR | 8R  | 6H  | 7R*  | 6H  | 6R2H | 7H  | 7RH  | 6H*  | 7RM  | 5H2R | 10R  | 6HR  | 9R*  | 7HM
      12   | 2R | H | 2R* | M | 2RH | HR | 3R  | 2H | 3R  | HR | 4R  | 2H | 3R* | 2H  | 3RH | 3H  | 5R  | 3H* | 4RM | 3HR | 6R  | 4H  | 5R* | 3HM | 5RH | 5H  | 6R  | 4H* | 5RM | 4HR | 8R  | 6H  | 7R* | 6H  | 6R2H | 7H  | 7RH  | 6H* | 7RM  | 5H2R | 9R   | 6HR  | 9R*  | 7HM  | 8R2H | 9H
    marks: [*lined-up]
    beyond: {high: nearest}
    legend: *hits
    modifiers: *shared

  # A table with no grid is a list of modifiers, which other tables can `use`.
  rigging-modifiers:
    title: Rigging Target Modifiers
    modifiers:
      - for: R
        modifiers:
          - +1 French ship firing
          - one-of:
              - +1 firing into the wind
              - -1 firing with the wind
          - +2 target at Full Sail
          - -2 in a Calm
          - Grappled or fouled ships may not aim at rigging.

  hull-modifiers:
    title: Hull Target Modifiers
    modifiers:
      - for: H
        modifiers:
          - +1 British ship firing
          - one-of:
              - +1 firing with the wind
              - -1 firing into the wind
          - Grappled or fouled ships ignore both wind modifiers.

  other-modifiers:
    title: Other Roll Modifiers
    modifiers:
      - +2 firing at anchor
      - +2 battery firing
      - one-of:
          - -1 outside both the broadside arc and own Rake Line
          - -3 down own Rake Line

  damage-modifiers:
    title: Damage Modifiers
    modifiers:
      - to: result
        modifiers:
          - {times: 2, of: M, when: all M damage at Point-Blank, if: {point-blank: yes}}
          - one-of:
              - id: stern-rake
                times: 2
                of: H
                when: H damage from a Stern Rake
                if: {raking: Stern, rake: Rake successful}
              - id: bow-rake
                times: 1.5
                of: H
                round: down
                when: H damage from a Bow Rake (50% more)
                if: {raking: Bow, rake: Rake successful}
                unsure: The original does not say which way to round.
