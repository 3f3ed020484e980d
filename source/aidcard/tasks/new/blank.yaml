# yaml-language-server: $schema=aidcard.schema.json

title: My Game
revision: First draft

notes:
  reminders:
    title: Reminders
    text: Type the text here.

cards:
  aid:
    title: Player Aid
    size: letter
    front: [reminders]
