"""What each action does to the YAML."""

import pytest

from aidcard.editing import EditError
from aidcard.editor.actions import (
    AddBlock,
    AddBook,
    AddCard,
    AddInside,
    AddItem,
    AddLine,
    AddNode,
    AddPage,
    ColourCells,
    Connect,
    Delete,
    Duplicate,
    Merge,
    MoveItem,
    MoveLine,
    Paste,
    PlaceBlock,
    RemoveLines,
    SetValue,
)
from aidcard.editor.session import Session
from aidcard.project.games import load_valid
from helpers import faults, write

GRID = "tables/t/grid"
TABLE = """
tables:
  t:
    grid: |
      K | A | B
      x | 1 | 2
      y | 3 | 4
      z | 5 | 6
    marks: [{cells: {row: {from: x, to: y}, column: B}, style: bold}]
"""
BOOK = """
books:
  b:
    rules:
      - title: Move
        rules: [Walk., Run.]
      - title: Fight
        rules: ["As in [[1.2]].", Flee.]
notes:
  n: {text: Go., rule: 1.1-1.2, publish: true}
"""
FLOW = """
flows:
  f:
    nodes:
      a: {text: Aim., next: b}
      b: {ask: Hit?, exits: {Yes: c, No: a}}
      c: {text: Stop., end: true}
"""
CARD = """
notes: {a: A, b: B, c: C}
cards:
  aid:
    front: [a, b]  # why
    back: [c]
"""


@pytest.fixture
def do(tmp_path):
    """Returns the game's tree after some actions, which must leave no mistake."""

    def done(text, *actions):
        session = Session(file := write(tmp_path, text), None)
        for action in actions:
            done.select = session.apply(action, session.current().version)
        assert [code for code, _ in faults(file) if code != "placeholder"] == []
        done.text = file.read_text("utf-8")
        return session.current().game.tree.nodes[""].value

    return done


def rows(game):
    lines = game["tables"]["t"]["grid"].split("\n")
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def marked(game):
    return [mark["cells"] for mark in game["tables"]["t"].get("marks", [])]


@pytest.mark.parametrize(
    ("action", "areas"),
    [
        (SetValue(at=f"{GRID}/rows/y", value="w"), [{"row": ["x", "w"], "column": "B"}]),
        (
            SetValue(at=f"{GRID}/columns/B", value="C"),
            [{"row": {"from": "x", "to": "y"}, "column": "C"}],
        ),
        (MoveLine(at=GRID, axis="row", index=1, to=3), [{"row": ["y", "x"], "column": "B"}]),
        (RemoveLines(at=GRID, axis="row", span=(1, 1)), [{"row": "y", "column": "B"}]),
        (RemoveLines(at=GRID, axis="column", span=(2, 2)), []),
    ],
)
def test_a_mark_stays_on_its_cells(do, action, areas):
    assert marked(do(TABLE, action)) == areas


def test_rows_and_columns(do):
    game = do(
        TABLE,
        AddLine(at=GRID, axis="row", index=3),
        AddLine(at=GRID, axis="column", index=3),
        MoveLine(at=GRID, axis="column", index=1, to=2),
    )
    assert rows(game)[0] == ["K", "B", "A", "New column"]
    assert rows(game)[2:4] == [["y", "4", "3", ""], ["New row", "", "", ""]]
    assert do.select == f"{GRID}/columns/A"


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("7\t8\r\n9\t1|0\r\n", [["z", "5", "7", "8"], ["New row", "", "9", "1\\", "0"]]),
        ('"two\nlines"\t"say ""so"""', [["z", "5", "two<br>lines", 'say "so"']]),
        ('"Hidden" units\t3.10', [["z", "5", '"Hidden" units', "3.10"]]),
    ],
)
def test_a_paste_grows_the_grid(do, text, cells):
    assert rows(do(TABLE, Paste(at=GRID, row=3, column=2, text=text)))[3:] == cells


def test_merging_keeps_every_word_and_can_be_reversed(do):
    merge = Merge(at=GRID, rows=(3, 3), columns=(1, 2))
    game = do(TABLE, merge)
    assert rows(game)[3] == ["z", "5 6", ""]
    assert game["tables"]["t"]["spans"] == [{"row": "z", "column": ["A", "B"]}]
    assert "spans" not in do(TABLE, merge, merge)["tables"]["t"]


def test_colouring_cells_again_replaces_their_colour(do):
    red, blue, none = (
        ColourCells(at=GRID, rows=(3, 3), columns=(1, 1), colour=c) for c in ("red", "blue", "")
    )
    assert [m.get("colour") for m in do(TABLE, red, blue)["tables"]["t"]["marks"]] == [None, "blue"]
    do(TABLE, red, none)
    assert TABLE.lstrip() in do.text


@pytest.mark.parametrize(
    ("action", "link", "rule"),
    [
        (
            MoveItem(at="books/b/rules/2", into="books/b/rules", before="books/b/rules/1"),
            "2.2",
            "2.1-2.2",
        ),
        (
            AddItem(at="books/b/rules/1/rules", value="Crawl.", before="books/b/rules/1/rules/1"),
            "1.3",
            "1.2-1.3",
        ),
    ],
)
def test_typed_rule_numbers_follow_their_rules(do, action, link, rule):
    assert do(BOOK, action)["notes"]["n"]["rule"] == rule and f"[[{link}]]" in do.text


def test_a_link_to_a_rule_with_no_id_gives_it_one(do):
    game = do(BOOK, SetValue(at="notes/n/text", value="See [[@books/b/rules/2/rules/2]]."))
    assert game["notes"]["n"]["text"] == "See [[flee]]."
    assert game["books"]["b"]["rules"][1]["rules"][1] == {"id": "flee", "text": "Flee."}


def test_references_follow_a_new_id(do):
    text = CARD.replace("b: B", "b: 'See [[a]], [[a|a word]] and a [[c]].'")
    game = do(text, SetValue(at="notes/a/id", value="aim"))
    assert game["notes"]["b"] == "See [[aim]], [[aim|a word]] and a [[c]]."
    assert "front: [aim, b]  # why" in do.text and do.select == "notes/aim/id"
    game = do(FLOW, SetValue(at="flows/f/nodes/a/id", value="aim"))
    assert game["flows"]["f"]["nodes"]["b"]["exits"]["No"] == "aim"


def test_outdenting_the_last_step_leaves_no_empty_list(do):
    text = "sequences: {s: {steps: [{title: A, steps: [B]}]}}"
    game = do(text, MoveItem(at="sequences/s/steps/1/steps/1", into="sequences/s/steps"))
    assert game["sequences"]["s"]["steps"] == [{"title": "A"}, {"title": "B"}]
    assert do.select == "sequences/s/steps/2"


@pytest.mark.parametrize(("words", "step"), [("Night", {"title": "Night"}), ("Sail.", "Sail.")])
def test_a_few_outdented_words_become_a_phase(do, words, step):
    text = f"sequences: {{s: {{steps: [{{title: Dusk, steps: [Load., {words}]}}]}}}}"
    game = do(text, MoveItem(at="sequences/s/steps/1/steps/2", into="sequences/s/steps"))
    assert game["sequences"]["s"]["steps"][1] == step


def test_emptying_a_text_removes_its_key_or_its_item(do):
    text = "sequences: {s: {steps: [{title: A, text: B}, C]}}"
    actions = (SetValue(at=f"sequences/s/steps/{n}/text", value="") for n in (2, 1))
    assert do(text, *actions)["sequences"]["s"]["steps"] == [{"title": "A"}]


def test_chart_boxes_and_arrows(do):
    nodes = do(FLOW, AddNode(at="flows/f/nodes/a", question=True))["flows"]["f"]["nodes"]
    assert (nodes["a"]["next"], nodes["question"]["exits"]) == (
        "question",
        {"Yes": "b", "No": "box"},
    )
    nodes = do(FLOW, AddNode(at="flows/f/nodes/c"))["flows"]["f"]["nodes"]
    assert nodes["c"] == {"text": "Stop.", "next": "box"} and nodes["box"]["end"] == "true"
    nodes = do(FLOW, Connect(at="flows/f/nodes/b", to="flows/f/nodes/c"))["flows"]["f"]["nodes"]
    assert nodes["b"]["exits"]["Other"] == "c"
    do(FLOW, AddNode(at="flows/f/nodes/a"), Delete(at="flows/f/nodes/box"))
    assert FLOW.lstrip() in do.text


@pytest.mark.parametrize(
    ("action", "card"),
    [
        (Delete(at="notes/c"), {"front": ["a", "b"]}),
        (Duplicate(at="notes/c"), {"front": ["a", "b"], "back": ["c", "c-copy"]}),
        (
            PlaceBlock(at="cards/aid/back", block="a", source="cards/aid/front/blocks/1"),
            {"front": ["b"], "back": ["c", "a"]},
        ),
        (
            PlaceBlock(
                at="cards/aid/front",
                block="c",
                source="cards/aid/back/blocks/1",
                order=["b", "c", "a"],
                column=2,
            ),
            {"front": {"blocks": ["b", {"block": "c", "column": "2"}, "a"], "order": "fixed"}},
        ),
    ],
)
def test_blocks_on_a_card(do, action, card):
    assert do(CARD, action)["cards"]["aid"] == card and "# why" in do.text


@pytest.mark.parametrize(
    "kind", ["dice", "table", "sequence", "note", "flow", "display", "set-up", "call-outs"]
)
def test_a_new_block_has_no_mistake(do, kind):
    game = do(CARD, AddBlock(at="cards/aid/back", kind=kind, title="1. Déjà vu"))
    assert game["cards"]["aid"]["back"] == ["c", "déjà-vu"]


def test_a_new_procedure_starts_from_a_table_with_a_roll(do):
    tables = (
        "tables: {a: {grid: [[A, B], [c, d]]}, b: {roll: d6, grid: [[Roll, X, Y], [1-6, e, f]]}}"
    )
    game = do(tables, AddBlock(at="", kind="procedure", title="Fight"))
    assert game["procedures"]["fight"]["steps"] == [{"table": "b", "column": "which-column"}]


def test_the_first_card_and_a_second_book(do):
    game = do(
        "notes: {a: A}",
        AddCard(at="", title="Aid"),
        AddBook(at="", title="Rules"),
        AddBook(at="", title="Rules"),
    )
    assert game["cards"]["card"] == {"blocks": ["a"]}
    assert list(game["books"]) == ["rules", "rules-2"]


@pytest.mark.parametrize(
    "action",
    [
        SetValue(at="notes/a/id", value="b"),
        SetValue(at="notes/a/id", value="two words"),
        SetValue(at="notes/a/text", value="New", was="Something else"),
        PlaceBlock(at="cards/aid/back", block="c"),
        Delete(at="notes/z"),
    ],
)
def test_a_refused_action_changes_nothing(do, tmp_path, action):
    with pytest.raises(EditError):
        do(CARD, action)
    assert CARD.lstrip() in (tmp_path / "play.yaml").read_text("utf-8")


@pytest.mark.parametrize(
    ("card", "wanted"),
    [
        ("{front: [a]}", {"front": ["a"], "back": ["notes"]}),
        (
            "{front: {columns: [2, 1], blocks: [{block: a, span: 2}]}, back: [b]}",
            {
                "columns": ["2", "1"],
                "blocks": [
                    {"block": "a", "span": "2"},
                    {"block": "b", "break": "page"},
                    {"block": "notes", "break": "page"},
                ],
            },
        ),
        (
            "{pages: 1, blocks: [a]}",
            {"pages": "2", "blocks": ["a", {"block": "notes", "break": "page"}]},
        ),
    ],
)
def test_adding_a_page(do, card, wanted):
    game = do(f"notes: {{a: A, b: B}}\ncards:\n  aid: {card}", AddPage(at="cards/aid"))
    assert game["cards"]["aid"] == wanted


@pytest.mark.parametrize("size", ["a4", "poker", "a5, landscape: true", "40x120mm"])
def test_a_fold_keeps_the_size_of_the_front(do, tmp_path, size):
    def front(*actions):
        do(f"notes: {{a: A}}\ncards: {{aid: {{size: {size}, front: [a]}}}}", *actions)
        (card,) = load_valid(tmp_path / "play.yaml", None).game.cards
        assert bool(card.inside) == bool(actions)
        return card.face_size("front")

    assert front(AddInside(at="cards/aid")) == pytest.approx(front(), abs=0.2)


def test_deleting_the_last_card_beside_a_book_leaves_none(do):
    game = do(f"{CARD}books: {{r: {{rules: [A rule.]}}}}", Delete(at="cards/aid"))
    assert game["default-card"] == "false"


def test_the_first_card_beside_a_book_is_the_only_card(do):
    table = AddBlock(at="books/b/rules/1", kind="table", title="Prices")
    game = do("books: {b: {rules: [{title: R, text: T}]}}", table, AddCard(at="", title="Aid"))
    assert list(game["cards"]) == ["aid"]


def test_cells_follow_a_renamed_code(do):
    text = """
tables:
  t:
    grid: |
      D | A     | B
      x | D     | 2D/DE
      y | **D** | DE
    legend: {D: Disrupted, DE: Eliminated}
"""
    game = do(text, SetValue(at="tables/t/legend/D/name", value="S"))
    assert rows(game)[:3] == [["D", "A", "B"], ["x", "S", "2S/DE"], ["y", "**S**", "DE"]]


@pytest.mark.parametrize(
    "action",
    [
        SetValue(at="errata/changes/1/about/1", value="2.2"),
        AddItem(at="errata/changes/1/about", value="2.2"),
        AddItem(at="errata/changes", value={"about": "2.2", "class": "addition"}),
    ],
)
def test_an_erratum_names_its_rule_by_id(do, action):
    game = do(BOOK + "errata: {changes: [{about: [n], class: addition}]}", action)
    assert "flee" in game["errata"]["changes"][-1]["about"] and "id: flee" in do.text


@pytest.mark.parametrize(
    ("at", "warning"),
    [
        ("books/b/rules/1/rules/2", "1 link led to the rule that you deleted"),
        ("books/b/rules/2", ""),
        ("notes/n", ""),
    ],
)
def test_deleting_what_is_linked_gives_a_warning(tmp_path, at, warning):
    text = BOOK.replace("1.1-1.2", "1.1") + "cards: {c: {front: [n]}}"
    assert Delete(at=at).warning(Session(write(tmp_path, text), None).current().game) == warning
