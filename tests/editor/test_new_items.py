"""Every list's "Add" form makes an item that has no mistake."""

import pytest

import aidcard
from aidcard.editor.actions import NewItem
from aidcard.editor.actions.new_items import all_shapes, recipes_for
from aidcard.editor.forms import format_json
from aidcard.editor.session import Session
from editor.browser.driving import png
from helpers import write

GAME = """
clocks: {turn: 1-4, day: {follows: turn, values: {Dawn: 3-4}}}
books: {o: {prefix: O}, b: {rules: [{title: Move, text: Go.}]}}
sequences: {s: {steps: [{title: Plan, each: turn, steps: [Think.]}]}}
translations: {fr: {paper: a4}}
notes: {n: Text, spare: More}
tables:
  t:
    roll: d6
    grid: [[Roll, Near, Far], [1-3, X, X], [4-6, X, X]]
    marks: [{cells: [{row: [4-6], column: [Far]}], style: bold}]
    modifiers: [{title: G, modifiers: [+1 by day]}, {one-of: [+1 a, +2 b]}]
  luck: {roll: d6, target: {at-least: 4}}
  other: {modifiers: [+1 at night]}
flows:
  f:
    nodes:
      a: {ask: Hit?, exits: {Yes: z, No: y}}
      y: {text: Y, end: true}
      z: {text: Z, end: true}
displays:
  d: {rows: [{parts: [{track: 1-4}, {grid: {rows: [A, B], columns: [Near, Far]}}]}]}
diagrams: {p: {boxes: [{title: Army, pictures: ["icon:castle"]}]}}
procedures: {q: {inputs: {wet: Wet}, steps: [{id: first, table: luck}]}}
cards: {c: {front: [n]}}
"""
PART, BOX = "displays/d/rows/1/parts", "diagrams/p/boxes/1"
# A list of each shape, and the answers that differ from the usual ones.
LISTS = {
    "Waiver": ("notes/n/allow", {"name": "unplaced"}),
    "Word": ("words", {"name": "front"}),
    "Translation": ("translations", {"name": "de", "paper": "a4"}),
    "PictureSwap": ("translations/fr/pictures", {"name": "map.png", "file": "map.png"}),
    "Icon": ("theme/icons", {"text": "icon:castle"}),
    "NamedColour": ("colours", {"colour": "#123456"}),
    "HouseColour": ("theme/cmyk", {"name": "primary", "inks": "100 60 0 20"}),
    "Release": ("revisions", {"source": "old"}),
    "Erratum": ("errata/changes", {"about": "1.0"}),
    "Question": ("errata/questions", {}),
    "Die": ("dice", {"name": "d4", "faces": "0-3"}),
    "Side": ("sides", {}),
    "Clock": ("clocks", {}),
    "Period": ("clocks/day/values", {}),
    "Value": ("values", {}),
    "Term": ("terms", {}),
    "Rule": ("books/b/rules", {}),
    "Remark": ("notes/n/notes", {}),
    "Figure": ("books/b/rules/1/figure", {"image": "map.png"}),
    "KnownNumber": ("books/o/numbers", {"name": "1.1"}),
    "Step": ("sequences/s/steps", {}),
    "Only": ("sequences/s/steps/1/steps/1/only", {"id": "turn"}),
    "Mark": ("tables/t/marks", {}),
    "Area": ("tables/t/spans", {}),
    "Stretch": ("tables/t/marks/1/cells/1/row", {"from": "1-3"}),
    "TableGroup": ("tables/t/groups", {}),
    "Code": ("tables/t/legend", {"name": "X"}),
    "Entry": (f"{PART}/1/notes", {"name": "2"}),
    "Modifier": ("tables/t/modifiers", {"text": "+1 in rain"}),
    "OneOf": ("tables/t/modifiers", {"one-of": "+1 in rain"}),
    "Use": ("tables/t/modifiers", {"use": "other"}),
    "Group": ("tables/t/modifiers", {"modifiers": "+1 in rain"}),
    "Node": ("flows/f/nodes", {}),
    "Arrow": ("flows/f/nodes/a/exits", {"to": "z"}),
    "NodeGroup": ("flows/f/groups", {}),
    "DisplayRow": ("displays/d/rows", {}),
    "Part": (PART, {}),
    "SpaceMark": (f"{PART}/2/marks", {"style": "dark", "row": "A"}),
    "DiagramPicture": (f"{BOX}/pictures", {"image": "icon:castle"}),
    "Callout": (f"{BOX}/pictures/1/callouts", {"to": "centre"}),
    "DiagramBox": ("diagrams/p/boxes", {}),
    "Input": ("procedures/q/inputs", {}),
    "ProcedureStep": ("procedures/q/steps", {"table": "luck"}),
    "Condition": ("procedures/q/steps/first/if", {"id": "wet", "values": "yes"}),
    "Place": ("cards/c/front/blocks", {"block": "spare"}),
}
ANSWERS = {
    "class": "addition",
    "style": "bold",
    "row": "1-3",
    "row/from": "1-3",
    "row/to": "4-6",
    "column": "Near",
    "column/from": "Near",
    "column/to": "Far",
} | dict.fromkeys(["values", "track", "spaces", "rows", "columns"], "1-2")
# The outline adds these.
TOP = {"Book", "Sequence", "Table", "Note", "Flow", "Display", "Diagram", "Procedure", "Card"}


def options(kind):
    return kind.get("options", [kind])


NAMED_BY = {
    item["shape"]: kind.get("by", "")
    for shape in format_json()["shapes"].values()
    for key in shape["keys"]
    for kind in options(key["type"])
    if kind["field"] == "list"
    for item in options(kind["item"])
    if item["field"] == "shape" and item["shape"] not in TOP
}


@pytest.mark.parametrize(
    ("shape", "recipe"),
    [(name, n) for name in NAMED_BY for n in range(len(recipes_for(all_shapes()[name])))],
)
def test_a_new_item_has_no_error(tmp_path, shape, recipe):
    session = Session(file := write(tmp_path, GAME), None)
    (tmp_path / "map.png").write_bytes(png())
    (at, own), by = LISTS[shape], NAMED_BY[shape]
    paths = [by, *(ask.rstrip("?") for ask in recipes_for(all_shapes()[shape])[recipe].asks)]
    known = ANSWERS | own
    answers = {p: known.get(p) or known.get(p.split("/")[-1], "fresh") for p in paths if p}
    at = f"{PART}/1/marks" if "spaces" in answers else at
    action = NewItem(at=at, shape=shape, recipe=recipe, answers=answers, by=by)
    assert session.apply(action, session.current().version).startswith(f"{at}/")
    assert [f.message for f in aidcard.check(file) if f.severity == "error"] == []
