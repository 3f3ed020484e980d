"""Random sequences of actions on each example lose nothing, and undo restores every byte."""

import difflib
import os
import re
import shutil
from random import Random

import pytest

from aidcard.editing import EditError
from aidcard.editor import actions
from aidcard.editor.actions.base import texts_of
from aidcard.editor.session import Session
from aidcard.editor.source_json import source_json
from aidcard.model.text import Line
from aidcard.model.walk import walk
from aidcard.resources import bundled_games

STEPS = int(os.environ.get("AIDCARD_RANDOM_EDITS", "14"))
WORDS = "No", "3.10", "a: b", "# 3", "x | y", "- so", '"it\'s"', "[[", "*é*", "{a}", "one\n\ntwo"


def random_action(game, random):
    model, nodes = game.loaded.game, list(game.tree.nodes.values())
    items = [node for node in nodes if node.shape and node.parent and not node.parent.shape]
    nested = [node for node in items if node.shape.__name__ in ("Step", "Rule")]
    boxes = [node.at for node in items if node.shape.__name__ == "Node"]
    grids = [table.grid for table in model.tables if table.grid]
    places = [
        (card, place) for card in model.cards for f in card.faces.values() for place in f.blocks
    ]
    line, item = random.choice(list(walk(model, Line))), random.choice(items)
    choices = [
        *[actions.SetValue(at=line.at, value=random.choice(WORDS))] * 4,
        actions.Delete(at=item.at),
        actions.Duplicate(at=item.at),
        actions.AddBlock(at="", kind=random.choice(["dice", "flow", "sequence"]), title="New"),
    ]
    for card in model.cards[:1]:
        kind = random.choice([actions.AddPage, actions.AddInside, actions.UsePages])
        choices.append(kind(at=card.at))
    if nested:
        one, other = random.choices(nested, k=2)
        other = other if other.shape is one.shape else one
        choices += [
            actions.MoveItem(at=one.at, into=other.parent.at, before=other.at),
            actions.MoveItem(at=one.at, into=f"{other.at}/{other.parent.name}"),
            actions.AddItem(at=one.parent.at, value=random.choice(WORDS), before=one.at),
        ]
    if boxes:
        one, other = random.choices(boxes, k=2)
        choices += [
            actions.AddNode(at=one, question=random.random() < 0.5),
            actions.Connect(at=one, to=other),
        ]
    if grids:
        grid, axis = random.choice(grids), random.choice(["row", "column"])
        r, c = random.randint(1, len(grid.rows)), random.randint(1, len(grid.keys))
        n = r if axis == "row" else c
        choices += [
            actions.AddLine(at=grid.at, axis=axis, index=n),
            actions.RemoveLines(at=grid.at, axis=axis, span=(n, n)),
            actions.MoveLine(at=grid.at, axis=axis, index=n, to=1),
            actions.Paste(at=grid.at, row=r, column=c, text="a\tb\nc\t\n"),
            actions.Merge(at=grid.at, rows=(r, r + 1), columns=(c, c)),
            actions.ColourCells(at=grid.at, rows=(r, r), columns=(1, c), colour="#c33"),
        ]
    if places:
        (_, place), (card, _) = random.choices(places, k=2)
        face = f"{card.at}/back" if card.front else card.at
        choices.append(actions.PlaceBlock(at=face, block=place.block.name, source=place.at))
    return random.choice(choices)


def comments(contents):
    return [found for data in contents.values() for found in re.findall(rb"(?m)^ *(# .*)", data)]


@pytest.mark.parametrize("name", bundled_games())
def test_random_edits(name, tmp_path):
    folder = shutil.copytree(bundled_games()[name].parent, tmp_path / name)
    session, random = Session(folder / "game.yaml", None), Random(name)
    history, refused = [session.current().contents], []
    for _ in range(STEPS):
        before = session.current()
        action = random_action(before.game, random)
        try:
            select = session.apply(action, before.version)
        except EditError as error:
            refused.append((action, str(error)))
        after = session.current()
        assert {path: path.read_bytes() for path in after.contents} == after.contents
        if after.contents == before.contents:
            continue
        history.append(after.contents)
        assert source_json(after.game)["root"]
        if not isinstance(action, actions.Delete | actions.RemoveLines):
            assert set(comments(before.contents)) <= set(comments(after.contents)), action
        if isinstance(action, actions.SetValue) and select in texts_of(after.game):
            assert (
                texts_of(after.game)[select].replace("<br>", "\n").replace("\\|", "|")
                == action.value
            )
            old, new = (b"".join(s.contents.values()).decode().split("\n") for s in (before, after))
            changed = sum(line[0] == "-" for line in difflib.ndiff(old, new))
            typed = texts_of(before.game)[action.at]
            repeats = len(before.game.tree.columns.get(action.at, ()))
            assert changed <= 4 + repeats + typed.count("\n") + len(typed) // 50, action
    print(*refused, sep="\n")
    assert len(refused) < STEPS / 3
    for contents in reversed(history[:-1]):
        session.undo()
        assert {path: path.read_bytes() for path in contents} == contents
    for contents in history[1:]:
        session.redo()
        assert {path: path.read_bytes() for path in contents} == contents
