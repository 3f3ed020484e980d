"""Editing what is inherited writes an override, and never touches the base."""

import shutil
from random import Random

import pytest

from aidcard.editing import EditableGame, EditError, Insert, Move, Remove, Set
from aidcard.editor import actions
from aidcard.editor.actions.base import texts_of
from aidcard.editor.session import Session
from aidcard.resources import bundled_games
from editor.test_random_edits import STEPS, random_action

ROADS, GRID = "books/rules/rules/1/rules/1", "tables/fire/grid"


@pytest.fixture
def game(extend):
    return EditableGame("winter", extend("# Mine"))


def own(game):
    (text,) = (data.decode() for path, data in game.contents.items() if "winter" in path.parts)
    return " ".join(text.partition("title: Winter")[2].split())


@pytest.mark.parametrize(
    ("edit", "written"),
    [
        (Set("values/allowance/text", "3"), "values: allowance: text: 3"),
        (Set("tables/fire/title", "Volley"), "tables: fire: title: Volley"),
        (Set("theme/primary", "red"), "theme: primary: red"),
        (
            Set(f"{ROADS}/text", "No."),
            "books: rules: rules: - overrides: 1.2 text: No.",
        ),
        (
            Set(f"{GRID}/rows/4-6/Far", "Hit"),
            "tables: fire: cells: - row: 4-6 column: Far text: Hit",
        ),
        (
            Set("tables/fire/modifiers/1/when", "uphill"),
            "tables: fire: modifiers: - overrides: +1 from a hill text: +1 uphill",
        ),
        (Remove("tables/ferry"), "tables: remove: - ferry"),
        (Remove("tables/fire/modifiers/woods"), "tables: fire: remove: - woods"),
        (
            Insert("sequences/turn/steps", "Rest.", before="sequences/turn/steps/move"),
            "sequences: turn: steps: - before: move text: Rest.",
        ),
    ],
)
def test_an_edit_becomes_an_override_that_can_be_reverted(game, edit, written):
    edited = game.edited(edit)
    assert own(edited) == written and len(edited.changes_since(game)) == 1
    assert edited.loaded.findings == []
    if isinstance(edit, Set):
        assert texts_of(edited)[edit.at] == edit.value
        again = edited.edited(Set(edit.at, "blue"))
        assert texts_of(again)[edit.at] == "blue"
        assert own(again) == "blue".join(written.rsplit(edit.value, 1))
    (override,) = (
        o
        for o in edited.loaded.layers[-1].overrides
        if o.kind != "names" and not o.name.endswith("/add")
    )
    reverted = edited.reverted(override.span)
    assert own(reverted) == "" and reverted.loaded.game.tables == game.loaded.game.tables


def test_a_new_row_makes_the_grid_the_games_own_with_its_changed_cells(game):
    game = game.edited(Set(f"{GRID}/rows/4-6/Far", "Rout"))
    game = game.edited(Insert(f"{GRID}/rows", ["7", "A", "B"]))
    assert "cells" not in own(game)
    assert [row.cells[1].source for row in game.loaded.game.tables[0].grid.rows] == [
        "Miss",
        "Rout",
        "B",
    ]


@pytest.mark.parametrize(
    "edit",
    [
        Set("tables/fire/id", "volley"),
        Set("books/rules/rules/march/id", "walk"),
        Move("books/rules/rules/swim", "books/rules/rules/2/rules"),
    ],
)
def test_what_is_inherited_cannot_be_moved_or_renamed(game, edit):
    with pytest.raises(EditError, match="comes from the game that yours extends"):
        game.edited(edit)


def test_the_yaml_pane_cannot_write_to_the_base(extend, series):
    session = Session(extend(""), None)
    with pytest.raises(EditError, match="belongs to the game that this one extends"):
        session.write(series, "title: Gone\n", session.text_of(series))


def test_random_edits_of_an_expansion(tmp_path):
    folder = shutil.copytree(bundled_games()["drowned-road"].parent, tmp_path / "road")
    session, random = Session(file := folder / "smugglers/game.yaml", None), Random("expansion")
    first, refused = session.current().contents, []
    for _ in range(STEPS):
        before = session.current()
        action = random_action(before.game, random)
        try:
            select = session.apply(action, before.version)
        except EditError as error:
            refused += [] if "comes from the game" in str(error) else [(action, str(error))]
            continue
        after = session.current()
        assert {path for path, data in first.items() if path.read_bytes() != data} <= {file}
        assert b"# Single cells change" in after.contents[file] or not isinstance(
            action, actions.SetValue
        )
        if isinstance(action, actions.SetValue) and select in (texts := texts_of(after.game)):
            assert texts[select].replace("<br>", "\n").replace("\\|", "|") == action.value
    print(*refused, sep="\n")
    assert len(refused) < STEPS / 5
    while session.undoable:
        session.undo()
    assert file.read_bytes() == first[file]
