# yaml-language-server: $schema=aidcard.schema.json

title: My Game
revision: First draft
default-card: false

books:
  rules:
    title: Rules of Play
    rules:
      - title: Introduction
        rules:
          - title: The Game
            text: Type the text here. Say what the game is about, and who the players are.
          - title: Components
            text: Type the text here. List what is in the box.
      - title: Playing
        rules:
          - title: A Turn
            text: Type the text here. Say what a player does in a turn. Then check for victory; see [[winning]].
          - id: winning
            title: Winning
            text: Type the text here. Say how the game ends, and who wins.
