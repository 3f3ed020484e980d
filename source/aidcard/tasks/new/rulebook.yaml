# yaml-language-server: $schema=aidcard.schema.json

title: My Game
revision: First draft

books:
  rules:
    title: Rules of Play
    rules:
      - title: Introduction
        rules:
          - title: The Game
            text: Say what the game is about, and who the players are.
          - title: Components
            text: List what is in the box.
      - title: Playing
        rules:
          - title: A Turn
            text: Say what a player does in a turn. Then check for victory; see [[winning]].
          - id: winning
            title: Winning
            text: Say how the game ends, and who wins.
