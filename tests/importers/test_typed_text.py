"""Plain text with double spaces and wrapped lines, and what other programs add to Markdown."""

import pytest

PROSE = [
    "The miller  keeps  the sacks beside the wheel,  and each player takes",
    "one of  them in his turn.  The last  sack always goes to the miller's",
    "cat, who  may not sell it.  A sack  that has been left in the rain is",
    "spoiled, and is then removed from the game at the end of that round,",
    "as is any other sack.  Nobody is paid for it.",
]


def test_double_spaces_in_prose_make_no_table(run_import):
    done = run_import({"t.txt": "\n".join(PROSE)})
    (note,) = done.game.notes
    assert not done.game.tables and note.text.source.split() == " ".join(PROSE).split()


def test_a_table_with_wrapped_rows_in_a_narrow_column(run_import):
    source = (
        "When a barge comes to a lock, its owner rolls\n"
        "on this table and then pays the keeper for a\n"
        "night in the basin.\nLocks\n1d6 Result\n1-2 The gate is stuck, and the barge waits for\n"
        "1 turn. The keeper must then be paid a sec -\nond time by whoever is first in the Lower\n"
        "Basin.\n3 It passes.\n4-6 It passes, and the barge behind it may fol -\nlow at once.\n"
        "Tolls\nThe toll for each barge that is laden with tim -\nber or with coal is always from\n"
        "2 to 5 coins.\n"
    )
    done = run_import({"t.txt": source})
    assert (done.roll, done.codes) == ("d6", [])
    assert done.grid()[1:] == [
        "1-2|The gate is stuck, and the barge waits for 1 turn. The keeper must then be paid a"
        " second time by whoever is first in the Lower Basin.",
        "3|It passes.",
        "4-6|It passes, and the barge behind it may follow at once.",
    ]


def test_columns_that_are_padded_with_tabs(run_import):
    source = "Boats\n\nBoat\t\tUp\tDown\nTug\t\t1\t2\nCoal barge\t3\t4\n\nThat is all.\n"
    assert run_import({"t.txt": source}).grid() == ["Boat|Up|Down", "Tug|1|2", "Coal barge|3|4"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "t.md",
            "## Locks\n*Roll once.*\n| d6 | Gate |\n| : - : | :-: |\n| 1-3 | a |\n| 4-6 | b |",
        ),
        (
            "t.md",
            ": Locks\n\n| d6 | Gate |\n|----+----|\n| 1-3 | a |\n| 4-6 | b |\n\n\\index{Gate}",
        ),
        ("t.md", "| d6 | Gate |\n|--|--|\n| $1-3$ | a |\n| $4-6$ | b |\n{: .wide }\n\n: Locks"),
        ("t.md", "##Locks {#locks}\n::: wide\n| `dice: d6` | Gate |\n|-|-|\n|1-3|a|\n|4-6|b|\n:::"),
        ("t.md", '!!! note "Locks"\n\n    | d6 | Gate |\n    |-|-|\n    |1-3|a|\n    |4-6|b|'),
        ("t.md", "> [!tip] Locks\n> | d6 | Gate |\n> |-|-|\n> |1-3|a|\n> |4-6|b|"),
        ("t.html", "<h2>Locks</h2><pre>\nd6   Gate\n1-3  a\n4-6  b\n</pre>"),
    ],
)
def test_the_marks_of_other_programs(run_import, name, source):
    done = run_import({name: source})
    assert done.grid() == ["d6|Gate", "1-3|a", "4-6|b"] and done.roll == "d6"
    assert done.table.title.source == "Locks" and not done.table.notes
    assert "Missing" not in done.said


def test_prices_and_hash_signs_stay(run_import):
    done = run_import({"t.md": "#1 pays $2-$4, or 5$ and 6$.\n\n#first wins."})
    assert done.index.plain(done.game.notes[0].text).split() == [
        *("#1", "pays", "$2-$4,", "or", "5$", "and", "6$.", "#first", "wins.")
    ]


LONG = "A barge moves up to four spaces, and must stop at each lock on its way."


@pytest.mark.parametrize(
    ("first", "second", "numbers"),
    [
        ("1. MOVING\n", "2. LOCKS\n", ["1", "2"]),
        ("1. Moving\n", "2. Locks\n", ["1", "2"]),
        ("[1.0] MOVING", "[2.0] LOCKS", ["1.0", "2.0"]),
        ("MOVING\n", "LOCKS\n", ["1", "2"]),
        ("Moving\n", "Locks\n", ["1", "2"]),
    ],
)
def test_the_chapters_of_a_text_file(run_import, first, second, numbers):
    source = f"Barges\n\n{first}\n{LONG}\n\nYou may:\n- wait\n- pay\n\n{second}\n{LONG}\n"
    done = run_import({"t.txt": source})
    (book,) = done.game.books
    assert [rule.title.source.title() for rule in book.rules] == ["Moving", "Locks"]
    assert [done.index.numbers[rule.at] for rule in book.rules] == numbers
    assert done.game.title.source == "Barges" and not book.rules[0].rules


def test_long_numbered_paragraphs_are_a_book(run_import):
    done = run_import({"t.txt": "".join(f"1.{n} {LONG} {LONG}\n" for n in (1, 2, 3, 5, 6))})
    assert [line.split()[0] for line in done.outline()] == ["1", "1.1", "1.2", "1.3", "1.5", "1.6"]


@pytest.mark.parametrize(
    "source",
    [
        "+-+-+\n| d6 | Gate |\n+=+=+\n| 1--3 | Old |\n| | Tom |\n+-+-+\n| 4--6 | b |\n+-+-+",
        "----------\n d6    Gate\n------ -------\n 1--3  Old\n       Tom\n\n 4--6  b\n----------",
        "| d6 | Gate |\n|-|-|\n| 1-3. | Old Tom |\n| 4-6. | b |\n\n^a1b2c3",
    ],
)
def test_rows_of_several_lines_and_other_ways_to_type_keys(run_import, source):
    done = run_import({"t.md": source})
    assert done.grid() == ["d6|Gate", "1-3|Old Tom", "4-6|b"]
    assert done.roll == "d6" and not done.table.notes


def test_the_menus_and_buttons_of_a_site(run_import):
    source = (
        '<nav><a href="/">Home</a></nav><h1>Rules</h1><h2><a href="#a">#</a> 1 Moving</h2>'
        f'<p>{LONG}<h2>2 Locks<span class="mw-editsection">[edit]</span></h2><p>{LONG}'
    )
    done = run_import({"t.html": source})
    assert done.outline() == [f"1 Moving: {LONG}", f"2 Locks: {LONG}"] and "Home" not in done.yaml


def test_steps_with_a_paragraph_and_a_list_between_them(run_import):
    done = run_import({"t.md": "**1. Count**\n\nAdd these:\n- tugs\n- barges\n\n**2. Roll**\n"})
    (sequence,) = done.game.sequences
    assert [step.title.source for step in sequence.steps] == ["Count", "Roll"]


def test_a_decimal_in_a_first_column_is_no_rule_number(run_import):
    source = "Boats\n\nLength       Toll\n1.5 M          2\n2.5 M          3\n\nPay at once.\n"
    assert run_import({"t.txt": source}).grid() == ["Length|Toll", "1.5 M|2", "2.5 M|3"]
