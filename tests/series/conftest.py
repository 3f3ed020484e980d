import pytest

from helpers import write

SERIES = """
title: River Wars
values: {allowance: 4}
terms: {MP: Movement point}
sequences:
  turn:
    steps:
      - {id: move, title: Move, steps: [Spend MP., Stop.]}
      - {title: Shoot, text: "Roll on [[fire]]."}
tables:
  fire:
    roll: d6
    grid: |
      Roll | Near | Far
      1-3  | Pin  | Miss
      4-6  | Hit  | Pin
    beyond: nearest
    modifiers:
      - +1 from a hill
      - {id: woods, add: -1, when: into woods}
  ferry: {roll: d6, target: {at-least: 3}}
books:
  rules:
    rules:
      - title: Movement
        rules:
          - {id: march, text: "A unit has [[allowance]] MP."}
          - Roads cost half, even in the rain.
          - {id: swim, text: Units may swim., show: ferry}
      - title: Combat
        rules: [{id: shoot, text: "Fire after you march ([[march]]).", show: fire}]
cards:
  aid: {front: [turn, fire, ferry]}
"""


@pytest.fixture
def series(tmp_path):
    """The base's file, in a folder with the marker."""
    write(tmp_path / "wars", "", "aidcard-series.txt")
    return write(tmp_path / "wars/series", SERIES, "game.yaml")


@pytest.fixture
def extend(series):
    """Writes a game beside the base. Its text starts on line 2."""

    def written(text, name="winter", bases="../series"):
        lines = f"extends: {bases}\n" + write(series.parent, text, "tmp.txt").read_text("utf-8")
        (series.parent / "tmp.txt").unlink()
        return write(series.parent.parent / name, f"{lines}\ntitle: {name.title()}\n", "game.yaml")

    return written
