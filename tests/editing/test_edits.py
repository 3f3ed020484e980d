"""Each kind of edit, with the exact text that it must give."""

from textwrap import dedent

import pytest

from aidcard.diagnostics import GameError
from aidcard.editing import EditableGame, EditError, Insert, Move, Remove, Set

STEPS, GRID = "sequences/s/steps", "tables/t/grid"


@pytest.fixture
def edit(tmp_path):
    def edited(text, *edits):
        (file := tmp_path / "game.yaml").write_text(
            "title: T\n" + dedent(text), "utf-8", newline="\n"
        )
        new = EditableGame("game", file).edited(*edits)
        return new.contents[file].decode().removeprefix("title: T\n")

    return edited


def steps(*lines):
    return "sequences:\n  s:\n    steps:\n" + "".join(f"      {line}\n" for line in lines)


def table(*lines, more=""):
    return f"tables:\n  t:\n{more}    grid: |\n" + "".join(f"      {line}\n" for line in lines)


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        ("Roll one die  # why", "Roll two dice", "Roll two dice  # why"),
        ("Roll  # why", "Note: roll", '"Note: roll"  # why'),
        ("Roll", "[[s]] first", '"[[s]] first"'),
        ("Roll", "Turn # 3", '"Turn # 3"'),
        ("'It''s one'", "It's two's", "'It''s two''s'"),
        ('"A \\"b\\" c"', 'A "b" \\d', '"A \\"b\\" \\\\d"'),
        ("one two\n    three four", "one 2 three 4", "one 2\n    three 4"),
        (">-\n    one two\n    three", "one 2\u00a0b three", ">-\n    one 2\u00a0b\n    three"),
        (
            "|  # why\n    one\n\n    two",
            "one\n\nand\ntwo",
            "|  # why\n    one\n\n    and\n    two",
        ),
        ("Roll  # why", "One.\n\nTwo.", "|  # why\n    One.\n\n    Two."),
        ("[[s]]", "Roll", "Roll"),
        ("{title: A, text: b}", "Roll", "Roll"),
    ],
)
def test_a_text_keeps_its_style_and_line_breaks(edit, old, text, new):
    assert edit(f"notes:\n  a: {old}\n", Set("notes/a", text)) == f"notes:\n  a: {new}\n"


@pytest.mark.parametrize(
    ("old", "change", "new"),
    [
        (["- Roll"], Set(f"{STEPS}/1/text", "Move"), ["- Move"]),
        (["- Roll  # why"], Set(f"{STEPS}/1/id", "a"), ["- id: a", "  text: Roll  # why"]),
        (["- Fire: roll"], Set(f"{STEPS}/1/rule", "1.1"), ['- text: "Fire: roll"', "  rule: 1.1"]),
        (["- {text: A}"], Set(f"{STEPS}/1/title", "B, C"), ['- {text: A, title: "B, C"}']),
        (
            ["- text: A", "  steps:", "    - B"],
            Set(f"{STEPS}/1/title", "T"),
            ["- text: A", "  title: T", "  steps:", "    - B"],
        ),
        (
            ["- {text: A, rule: 1.1}"],
            Insert(f"{STEPS}/1/rule", "2.2"),
            ["- {text: A, rule: [1.1, 2.2]}"],
        ),
        (["- A"], Insert(f"{STEPS}/1/steps", "B"), ["- text: A", "  steps:", "    - B"]),
        (
            ["- A", "# on b", "- B"],
            Insert(STEPS, "N", before=f"{STEPS}/2"),
            ["- A", "- N", "# on b", "- B"],
        ),
        (["# on a", "- A"], Insert(STEPS, "N", before=f"{STEPS}/1"), ["- N", "# on a", "- A"]),
        (["- A", "# on b", "- B", "- C"], Remove(f"{STEPS}/2"), ["- A", "# on b", "- C"]),
        (["- id: a", "  text: A"], Remove(f"{STEPS}/a/id"), ["- text: A"]),
        (["- {id: a, text: A, rule: 1}"], Remove(f"{STEPS}/a/rule"), ["- {id: a, text: A}"]),
        (
            ["- A", "# on b", "- B  # why"],
            Move(f"{STEPS}/2", STEPS, before=f"{STEPS}/1"),
            ["# on b", "- B  # why", "- A"],
        ),
        (
            ["- text: A", "  steps:", "    - X", "- text: |", "    B", "  rule: 1"],
            Move(f"{STEPS}/2", f"{STEPS}/1/steps"),
            ["- text: A", "  steps:", "    - X", "    - text: |", "        B", "      rule: 1"],
        ),
        (
            ["- A", "- B  # why"],
            Move(f"{STEPS}/2", f"{STEPS}/1/steps"),
            ["- text: A", "  steps:", "    - B  # why"],
        ),
    ],
)
def test_steps(edit, old, change, new):
    assert edit(steps(*old), change) == steps(*new)


@pytest.mark.parametrize(
    ("change", "new"),
    [
        (Set(f"{GRID}/rows/1/B", "p|q"), ["d6 | A | B", r"1  | a | p\|q", "2  |   | d"]),
        (Set(f"{GRID}/rows/2/A", "c"), ["d6 | A | B", "1  | a | b", "2  | c   | d"]),
        (Set(f"{GRID}/rows/2", "2-6"), ["d6 | A | B", "1  | a | b", "2-6  |   | d"]),
        (Set(f"{GRID}/corner", ""), ["| A | B", "1  | a | b", "2  |   | d"]),
        (
            Insert(f"{GRID}/rows", ["3", "e", "f"]),
            ["d6 | A | B", "1  | a | b", "2  |   | d", "3 | e | f"],
        ),
        (Remove(f"{GRID}/rows/1"), ["d6 | A | B", "2  |   | d"]),
        (Remove(f"{GRID}/columns/A"), ["d6 | B", "1  | b", "2  | d"]),
        (
            Insert(f"{GRID}/columns", ["C", "x", "y"]),
            ["d6 | A | B | C", "1  | a | b | x", "2  |   | d | y"],
        ),
        (Move(f"{GRID}/rows/1", f"{GRID}/rows"), ["d6 | A | B", "2  |   | d", "1  | a | b"]),
        (Move(f"{GRID}/columns/A", f"{GRID}/columns"), ["d6 | B | A", "1  | b | a", "2  | d |"]),
    ],
)
def test_grids(edit, change, new):
    assert edit(table("d6 | A | B", "1  | a | b", "2  |   | d"), change) == table(*new)


def test_a_split_column_goes_with_all_its_cells(edit):
    split = "    columns: {split: [L, R]}\n"
    old = table("d6 | A | B", "1 | a | b | c | d", more=split)
    assert edit(old, Remove(f"{GRID}/columns/A")) == table("d6 | B", "1 | c | d", more=split)


def test_a_markdown_table_keeps_its_frame(edit):
    old = ["| d6 | A |", "|----|---|", "| 1  | a |"]
    new = edit(table(*old), Insert(f"{GRID}/rows", ["0", "z"], before=f"{GRID}/rows/1"))
    assert new == table(*old[:2], "| 0 | z |", old[2])


def test_a_grid_of_lists(edit):
    old = "tables:\n  t:\n    grid:\n      - [d6, A]\n      - [1, a]  # why\n"
    assert edit(old, Insert(f"{GRID}/columns", ["B", "b, c"])) == old.replace(
        "A]", "A, B]"
    ).replace("a]", 'a, "b, c"]')
    assert edit(old, Insert(f"{GRID}/rows", ["2", "b"])) == old + "      - [2, b]\n"


def test_the_parts_of_a_modifier_and_of_a_range(edit):
    old = table("d6 | A", "1 | a", more="    modifiers: [+1 in rain]\n")
    game = "clocks: {turn: 1-3}\n"
    at = "tables/t/modifiers/1"
    assert edit(old, Set(f"{at}/when", "in snow")) == old.replace("rain", "snow")
    assert edit(old, Set(f"{at}/add", "-2")) == old.replace("+1", "-2")
    assert edit(game, Insert("clocks/turn/values", "End")) == "clocks: {turn: [1, 2, 3, End]}\n"


def test_a_key_is_renamed_and_a_block_is_copied_with_its_comments(edit, tmp_path):
    old = "notes:\n  a:\n    text: A  # why\n"
    assert edit(old, Set("notes/a/id", "b")) == old.replace("a:", "b:")
    game = EditableGame("game", file := tmp_path / "game.yaml")
    copied = game.edited(Insert("notes", game.tree.nodes["notes/a"], "c"))
    assert copied.contents[file].decode().endswith(old + "\n  c:\n    text: A  # why\n")


def test_a_text_that_an_alias_repeats_changes_everywhere(edit):
    old = "notes:\n  a: &same One\n  b: *same\n  c: Other\n"
    assert edit(old, Set("notes/b/text", "Two")) == old.replace("One", "Two")
    assert (
        edit(old + "  d: *same\n", Remove("notes/b"))
        == old.replace("  b: *same\n", "") + "  d: *same\n"
    )


def test_an_edit_goes_to_the_file_that_has_its_address(tmp_path):
    main, part = tmp_path / "game.yaml", tmp_path / "part.yaml"
    main.write_bytes(b"title: T\ninclude: part.yaml\nnotes:\n  a: A\n")
    part.write_bytes("\ufeffnotes:\r\n  b: B\r\n  # on c\r\n  c: C".encode("utf-16-le"))
    old = EditableGame("game", main)
    new = old.edited(Set("notes/b", "Bé"), Move("notes/c", "notes", "notes/a"), Set("notes/d", "D"))
    assert new.contents[main] == (
        b"title: T\ninclude: part.yaml\nnotes:\n  # on c\n  c: C\n  a: A\n  d: D\n"
    )
    assert new.contents[part].decode("utf-16-le") == "\ufeffnotes:\r\n  b: Bé"
    assert list(old.edited(Set("notes/a", "Z")).changes_since(old)) == [main]
    assert part.read_bytes() == old.contents[part]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ([Set("notes/a/flavour", "red")], "would not read as intended"),
        ([Insert("notes", "Again", "a")], "would not read as intended"),
        ([Set("notes/a/text", "x"), Set("notes/a/text", "y")], "same text"),
        ([Remove("notes/z")], "nothing at `notes/z`"),
        ([Remove(f"{GRID}/rows/1/A")], "single cell"),
        ([Insert(f"{GRID}/columns", ["B"])], "wrong number of cells"),
        ([Set("notes/a", "x"), Remove("notes/a")], "same text"),
        ([Move(f"{STEPS}/1", f"{STEPS}/2/steps")], "comment would be lost"),
        ([Move(f"{STEPS}/2", f"{STEPS}/2/steps")], "into itself"),
    ],
)
def test_an_edit_that_would_go_wrong_is_refused(edit, changes, words):
    game = "notes:\n  a: A\n  b: B\n" + table("d6 | A", "1 | a")
    with pytest.raises(EditError, match=words):
        edit(game + steps("- A  # why", "- {text: B, steps: [C]}"), *changes)


def test_a_character_that_the_encoding_lacks_is_refused(tmp_path):
    (file := tmp_path / "game.yaml").write_bytes(
        "title: Règles de la mêlée à côté".encode("cp1252")
    )
    with pytest.raises(EditError, match="Windows-1252, which has no `≥`"):
        EditableGame("game", file).edited(Set("revision", "≥ 2"))


def test_a_file_with_a_syntax_error_is_not_edited(edit):
    with pytest.raises(GameError):
        edit("notes: [\n")


def test_a_new_line_in_a_bar_grid_is_typed_as_a_break(edit):
    new = edit(table("d6 | A", "1  | a"), Set(f"{GRID}/rows/1/A", "two\nlines"))
    assert new == table("d6 | A", "1  | two<br>lines")


@pytest.mark.parametrize(
    ("change", "rows"),
    [
        (Set(f"{GRID}/rows/x/A", "9"), "{K: x, A: 9, B: 2}, {K: y, A: 3}"),
        (Set(f"{GRID}/rows/y/B", "4"), "{K: x, A: 1, B: 2}, {K: y, A: 3, B: 4}"),
        (Set(f"{GRID}/columns/A", "C"), "{K: x, C: 1, B: 2}, {K: y, C: 3}"),
        (Remove(f"{GRID}/rows/y"), "{K: x, A: 1, B: 2}"),
        (Remove(f"{GRID}/columns/A"), "{K: x, B: 2}, {K: y}"),
    ],
)
def test_rows_that_name_their_columns(edit, change, rows):
    game = "tables:\n  t:\n    grid: [ROWS]\n"
    new = edit(game.replace("ROWS", "{K: x, A: 1, B: 2}, {K: y, A: 3}"), change)
    assert new == game.replace("ROWS", rows)
