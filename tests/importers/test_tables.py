import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aidcard.editing.writer import write
from aidcard.importers import ImportInput, convert
from aidcard.importers.draft import GameDraft
from aidcard.loader import load_file
from helpers import seeded

CLEAN = "d6,Météo,Cost,Shift\n1-2,Calm,1.5,-1\n3,Rain,2,0\n4-6,Storm,0.25,+1\n"
GRID = ["d6|Météo|Cost|Shift", "1-2|Calm|1.5|-1", "3|Rain|2|0", "4-6|Storm|0.25|+1"]
SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": "Weather,,,\n,,,\n" + CLEAN,
    "sep": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": "".join(f",{line.replace(',', ',,', 1)},\n" for line in CLEAN.split()),
    "spaces": CLEAN.replace(",", "\xa0, ").replace("1-2", "1 - 2"),
    "dashes": CLEAN.replace("1-2", "1–2").replace("4-6", "4—6").replace("-1", "−1"),
    "fence": f"```\n{CLEAN}```\n",
    "dates": CLEAN.replace("1-2", "2-Jan").replace("4-6", "06.04.2025"),
    "floats": CLEAN.replace("\n3,", "\n3.0,"),
    "serial dates": CLEAN.replace("1-2", "45659"),
    "from and to": "d6 from,To,Météo,Cost,Shift\n1,2,Calm,1.5,-1\n3,3,Rain,2,0\n4,6,Storm,0.25,+1",
    "aligned": CLEAN.replace(",", "    "),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_is_the_same_however_it_is_saved(run_import, way):
    for name in ("t.txt",) if way == "aligned" else ("t.csv", "t.txt"):
        done = run_import({name: SAVED[way]})
        assert (done.grid(), done.roll, done.codes) == (GRID, "d6", [])


def test_the_yaml_is_tidy(run_import):
    done = run_import({"t.csv": "Gunnery (2D6)\nRoll,1:2,2:1\n2-6,-,H\n7-12,H,2H\n"})
    assert done.yaml == (
        "title: Gunnery\n\ntables:\n  gunnery:\n    title: Gunnery\n    roll: 2d6\n"
        "    columns: {keys: odds}\n    grid: |\n"
        "      Roll | 1:2 | 2:1\n      2-6  | -   | H\n      7-12 | H   | 2H\n"
    )


@pytest.mark.parametrize(
    ("corner", "keys", "roll"),
    [
        ("1D100", "01-50 51-00", "d100"),
        ("d%", "01-50 51-00", "d100"),
        ("2W6", "2-7 8-12", "2d6"),
        ("ROLL", "2-7 8-12", "2d6"),
        ("Roll", "11-36 41-66", "d66"),
        ("Die", "≤0 1-3 4-6 7+", "d6"),
        ("Die", "0-4 5-9", "d10"),
        ("Weather", "3-10 11-18", "3d6"),
        ("Level", "1 2 3 4 5 6", None),
        ("Range", "1-2 3-6", None),
        ("Roll", "5-9 10-17", None),
    ],
)
def test_the_die_comes_from_the_header_or_the_keys(run_import, corner, keys, roll):
    done = run_import({"t.csv": f"{corner},Effect\n" + "".join(f"{k},x\n" for k in keys.split())})
    assert (done.roll, done.codes) == (roll, [])


def test_a_guess_is_said_and_roll_overrides_it(run_import):
    files = {"t.csv": "1-3,Miss\n4-6,Hit\n"}
    done = run_import(files)
    assert done.grid() == ["d6|Result", "1-3|Miss", "4-6|Hit"]
    assert "t.csv:1: guessed d6" in done.said and "no header" in done.said
    assert run_import(files, "--roll", "D8").codes == ["roll-gap"]


@pytest.mark.parametrize(
    ("rows", "codes"),
    [
        ("d6,E\n1-2,a\n4-6,b", ["roll-gap"]),
        ("Roll,E\n1-2,a\n4-6,b", ["roll-gap"]),
        ("d6,E\n1-4,a\n4-6,b", ["roll-overlap"]),
        ("d6,E,F\n1-3,a\n4-6,b,c", ["ragged-row"]),
        ("d6,E,F\n1-3,a,\n4-5,b,c,d\n6,b,c", ["ragged-row"]),
        ("d6,1:1,1:1\n1-3,a,b\n4-6,b,c", ["duplicate-key"]),
        ("d6,1-2,4-6\n1-3,a,b\n4-6,b,c", ["column-gap"]),
        ("2d6,E\n1 or less,a\n2-12,b\n13+,c", []),
    ],
)
def test_a_tables_own_faults_come_through(run_import, rows, codes):
    assert run_import({"t.csv": rows}).codes == codes


def test_padded_rows_and_a_long_second_header_are_reported(run_import):
    done = run_import(
        {"t.csv": "d4,0,,1,,,\n,R,H,R,H,R,H\n1,-,a,,,,\n2,-,a,b,c,d,\n3,-,a,b,c,d,e\n4,a,b,c,d,,"}
    )
    assert [part.source for part in done.table.columns.split] == ["R", "H"]
    assert [len(row.cells) for row in done.table.grid.rows] == [2, 5, 6, 4]
    assert done.codes == ["ragged-row"] * 3 and done.said.count("ragged row") == 3
    assert "t.csv:2: the second header has 6 cells" in done.said and done.table.unsure


@pytest.mark.parametrize(
    ("rows", "grid", "place"),
    [
        ("d6,1-3,4-6\nFoot,a,b\nHorse,c,d", ["d6|1-3|4-6", "Foot|a|b", "Horse|c|d"], "columns"),
        (",d6,\nUnit,1-3,4-6\nFoot,a,b", ["Unit|1-3|4-6", "Foot|a|b"], "columns"),
        ("N,S,Sky\n1-2,1-6,Sun\n3-6,-,Fog", ["Sky|N|S", "Sun|1-2|1-6", "Fog|3-6|-"], "cells"),
        (
            "Unit,Miss,Hit\nA,1-2,3-6\nB,1-4,5-6",
            ["Unit|Miss|Hit", "A|1-2|3-6", "B|1-4|5-6"],
            "cells",
        ),
        ("Hits,Roll\n0,1-3\n1,4-6", ["Hits|Roll", "0|1-3", "1|4-6"], "cells"),
        ("Sky,MP,Roll\nSun,4,1-3\nFog,2,4-6", ["Roll|Sky|MP", "1-3|Sun|4", "4-6|Fog|2"], "rows"),
        ("d6,E,d6,E\n1,a,4,d\n2-3,b,5-6,e", ["d6|E", "1|a", "2-3|b", "4|d", "5-6|e"], "rows"),
        ("d6,E,,\n1,a,4-6,d\n2-3,b,,", ["d6|E", "1|a", "2-3|b", "4-6|d"], "rows"),
        ("d6,E\n1,a\n2,b\n\nd6,E\n3,c\n4-6,d", ["d6|E", "1|a", "2|b", "3|c", "4-6|d"], "rows"),
        ("d6,,E\nMin,Max,\n1,3,a\n4,6,b", ["d6|E", "1-3|a", "4-6|b"], "rows"),
        (
            "d6,Foot,,Guns\n,Near,Far,\n1-6,a,b,c",
            ["d6|Foot Near|Foot Far|Guns", "1-6|a|b|c"],
            "rows",
        ),
    ],
)
def test_shapes(run_import, rows, grid, place):
    done = run_import({"t.csv": rows})
    assert (done.grid(), done.roll, done.table.roll_in, done.codes) == (grid, "d6", place, [])


@pytest.mark.parametrize(
    "rows",
    [
        "d4,Wind\n1,a\n2-4,b\nd6,Rain\n1,c\n2-6,d",
        "Wind\nd4,E\n1,a\n2-4,b\n\nRain\nd6,E\n1,c\n2-6,d",
        "Wind,,,Rain,\nd4,E,,d6,E\n1,a,,1,c\n2-4,b,,2-6,d",
        "d4,Wind,,d6,Rain\n1,a,,1,c\n2-4,b,,2-6,d",
    ],
)
def test_several_tables_in_one_sheet(run_import, rows):
    done = run_import({"t.csv": rows})
    found = [(table.id, table.roll.source, done.grid(table)[1:]) for table in done.game.tables]
    assert found == [("wind", "d4", ["1|a", "2-4|b"]), ("rain", "d6", ["1|c", "2-6|d"])]


def test_a_table_split_over_two_files_is_joined(run_import):
    done = run_import({"a.csv": "d6,E\n1-2,a\n3,b", "b.md": "|d6|E|\n|-|-|\n|4-6|c|"})
    assert done.grid() == ["d6|E", "1-2|a", "3|b", "4-6|c"] and "b.md:1: joined" in done.said


@pytest.mark.parametrize(
    ("keys", "kind"),
    [
        ("1:2;1:1;2:1+", "odds"),
        ("1-2;1-1;2-1+", "odds"),
        ("1:2 oder weniger;1,5:1;3:1 oder mehr", "odds"),
        ("up to 1:2;1½:1;3:1 and up", "odds"),
        ("1-2;3-4;5+", "numbers"),
        ("2:00;3:00;4:00", None),
    ],
)
def test_column_keys_are_read_as_check_reads_them(run_import, keys, kind):
    done = run_import({"t.csv": f"d6;{keys}\n1-3;a;b;c\n4-6;d;e;f"})
    assert re.findall(r"keys: (\w+)", done.yaml) == ([kind] if kind else []) and not done.codes


def test_times_are_odds_again(run_import):
    done = run_import({"t.csv": "d6,01:02,1:01:00 AM,2:01\n1-6,a,b,c"})
    assert done.grid()[0] == "d6|1:2|1:1|2:1" and "cell B1 into the time `01:02`" in done.said


@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        ("d6,Loss\n1-3,2-Jan\n4-6,AE", "cell B2 holds the date `2-Jan`"),
        ("d10,E\n1-2,a\n6-May,b\n8-10,c", "cell A3 holds the date `6-May`"),
        ("d6,1-Feb,1-Jan,2-Jan\n1-6,a,b,c", "cell C1 holds the date `1-Jan`"),
        ("d6,Loss\n1-3,#NAME?\n4-6,AE", "cell B2 holds a spreadsheet's error"),
    ],
)
def test_uncertain_damage_is_named_and_kept(run_import, rows, cell):
    done = run_import({"t.csv": rows})
    assert cell in done.said and done.grid() == rows.replace(",", "|").split("\n")


@pytest.mark.parametrize(
    "text", ['Unit,At\nFoot,"12,15"\nGuns,"0,5"', "Unit;At\nFoot;12,15\nGuns;0,5"]
)
def test_commas_stay(run_import, text):
    assert run_import({"t.csv": text}).grid()[1:] == ["Foot|12,15", "Guns|0,5"]


def test_numbers_in_a_cell_and_in_a_files_name_stay(run_import):
    done = run_import({"3-player-setup.csv": "Unit,Shifts\nFoot,2 -1\nGuns,none"})
    assert (done.table.title.source, done.grid()[1]) == ("3 player setup", "Foot|2 -1")


def test_a_large_number_is_no_date(run_import):
    done = run_import({"t.csv": "Ship,Price,Guns\nSloop,45659,3\nBrig,900,8"})
    assert done.grid()[1] == "Sloop|45659|3"


def test_a_table_keeps_the_number_that_a_text_cites(run_import):
    table = "<table><caption>Table 3: Fire</caption><tr><td>d6<td>E<tr><td>1-6<td>Hit</table>"
    done = run_import({"t.html": f"{table}<p>Roll twice on Table 3.</p>"})
    assert done.table.title.source == "Table 3: Fire"


def test_a_die_named_in_the_second_row(run_import):
    done = run_import({"t.csv": ",Oar,Mast\nDie roll,+1 ashore,+2 ashore\n≤3,No,No\n5+,Yes,Yes"})
    assert (done.roll, done.codes) == ("d6", ["roll-gap"])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Roll,Effect\n1~~3,Miss\n4~~6,Hit", True),
        ("Wind,Effect\n1-3,Calm\n5-7,Gale", True),
        ("Range,Effect\n1-3,Hit\n4-9,Miss", False),
        ("Unit,Cost\nFoot,1\nGuns,2", False),
    ],
)
def test_a_table_that_looks_rolled_is_named_as_unchecked(run_import, text, named):
    done = run_import({"t.csv": text})
    assert not done.roll and ("are not checked" in done.said) == named


def test_a_given_roll_is_applied_or_refused(run_import):
    costs = {"costs.csv": "Unit,Cost\nFoot,low\nGuns,high"}
    for files in (costs, {"t.txt": "1. Move.\n2. Fire."}):
        done = run_import(files, "--roll", "d6")
        assert (done.status, done.yaml) == (1, "") and "`--roll d6` cannot be used" in done.said
    done = run_import(costs | {"t.csv": "Wind,Effect\n1~~3,Calm\n4~~6,Gale"}, "--roll", "d6")
    assert [bool(table.roll) for table in done.game.tables] == [False, True]
    assert "`--roll` was not applied to “Costs”" in done.said


@pytest.mark.parametrize("option", [["--force"], ["--root", "."]])
def test_an_option_that_would_do_nothing_is_refused(run_import, option):
    done = run_import({"t.csv": CLEAN}, *option)
    assert done.status == 2 and f"remove {option[0]}" in done.said


def test_notes_and_footnotes(run_import):
    done = run_import({"t.csv": "d6,E\n1-3,Hit*\n4-6,Miss\n* Roll again.\nUse it only by day."})
    assert [(each.name, each.text.source) for each in done.table.footnotes] == [
        ("*", "Roll again.")
    ]
    assert [each.text.source for each in done.table.notes] == ["Use it only by day."]


def test_html_with_spans(run_import):
    done = run_import(
        {
            "t.html": "<table><caption>Table 2: Fire</caption>"
            "<tr><th rowspan=2>d6<th colspan=2>Range<tr><th>1<th>2"
            "<tr><td>1&ndash;3<td colspan=2><b>No</b> effect<tr><td>4-6<td>2 * 3 *x*<td>a<br>b"
        }
    )
    assert done.grid() == ["d6|1|2", "1-3|No effect|No effect", "4-6|2 * 3 *x*|a\nb"]
    table = done.table
    assert (table.title.source, table.columns.title.source) == ("Fire", "Range")
    assert [table.cells_in(area) for area in table.spans] == [[(0, 0), (0, 1)]]


def test_markdown_rows_are_neither_padded_nor_cut(run_import):
    done = run_import({"t.md": "| | |\n|-|-|\n|**d6**|**E**|\n|**1-3**|a \\| b|c|\n|4-6|*d*|"})
    assert done.grid() == ["d6|E", "1-3|a | b|c", "4-6|d"] and done.codes == ["ragged-row"]


def test_a_pasted_aid_keeps_what_belongs_to_a_table(run_import):
    text = (
        "Aid\n\nRally Table (4.2)\n\nDie Roll\tResult\n0-4\tFails\n5-9\tRallies\n\n"
        "Modifiers\n\n- +1 with a leader\n- 1 in rain\n\nNotes\n\n1. Once a turn.\n"
    )
    done = run_import({}, names=["-"], stdin=text)
    table = done.table
    assert (table.title.source, table.rule[0].name, done.roll) == ("Rally Table", "4.2", "d10")
    assert done.game.dice[0].numbers == tuple(range(10))
    assert table.modifiers[0].when.source == "with a leader" and "lost-sign" in done.codes
    assert table.notes[0].text.source == "Once a turn."


WORDS = st.text("ab1 *_[]|\\#:-'\"&!>{},`<é", max_size=9).map(lambda text: " ".join(text.split()))


@seeded(100)
@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=3), st.sampled_from(["", "Unit"]))
def test_any_cell_prints_as_it_was_saved(tmp_path_factory, cells, corner):
    rows = [
        [corner, "A", "B"],
        *([f"k{n}", *pair] for n, pair in enumerate(cells)),
        ["z", "x", "y"],
    ]
    saved = io.StringIO()
    guarded = [['="' + cell.replace('"', '""') + '"' for cell in row] for row in rows]
    csv.writer(saved).writerows(guarded)
    draft = GameDraft(None)
    convert([ImportInput("t.csv", saved.getvalue().encode("utf-8-sig"))], None, draft)
    path = tmp_path_factory.getbasetemp() / "unsaved.yaml"
    loaded = load_file("t", path, None, {path: write(draft.game).encode()})
    grid = loaded.game.tables[0].grid
    lines = [(grid.corner, *grid.keys), *((row.key, *row.cells) for row in grid.rows)]
    assert [["".join(run.text for run in c.runs) for c in row] for row in lines] == rows
    assert not loaded.findings


@pytest.mark.parametrize(
    ("rows", "roll"),
    [
        ("Unit,Range\nFoot,1-2\nHorse,-", None),
        ("T (2d6+1)\nSky,N,S\nSun,3-9,3-4\nFog,10-13,5-13", "2d6+1"),
    ],
)
def test_ranges_in_cells_are_a_roll_only_if_they_share_out_a_die(run_import, rows, roll):
    done = run_import({"t.csv": rows})
    assert (done.roll, done.codes) == (roll, [])


def test_raised_figures_stay_raised(run_import):
    assert run_import({"t.md": "|A|B|\n|-|-|\n|x|2<sup>1</sup>|"}).grid()[1] == "x|2¹"


def test_tables_side_by_side_with_no_dice(run_import):
    text = "Terrain,,,Weather,\nKind,Cost,,Sky,Effect\nWoods,2,,Fog,No fire\nHill,3,,Rain,Mud\n"
    done = run_import({"t.csv": text})
    assert [(table.id, done.grid(table)) for table in done.game.tables] == [
        ("terrain", ["Kind|Cost", "Woods|2", "Hill|3"]),
        ("weather", ["Sky|Effect", "Fog|No fire", "Rain|Mud"]),
    ]


def test_an_empty_column_inside_one_table(run_import):
    done = run_import({"t.csv": "Unit,Attack,,Move,Range\nFoot,2,,4,1\nHorse,3,,8,0\n"})
    assert done.grid() == ["Unit|Attack|Move|Range", "Foot|2|4|1", "Horse|3|8|0"]


def test_one_and_two_are_no_d2_unless_something_says_so(run_import):
    assert run_import({"t.csv": "#,Side\n1,Red\n2,Blue"}).roll is None
    assert run_import({"t.csv": "Roll,Side\n1,Red\n2,Blue"}).roll == "d2"


def test_a_die_that_is_said_to_read_from_zero(run_import):
    done = run_import({"t.csv": "d10 (0-9),E\n3 or less,a\n4+,b"})
    assert [die.numbers[0] for die in done.game.dice] == [0] and not done.codes


def test_html_cells_that_are_in_no_row(run_import):
    done = run_import({"t.html": "<table><th>Unit<th>Cost<tr><td>Foot<td>2</table>"})
    assert done.grid() == ["Unit|Cost", "Foot|2"]


@pytest.mark.parametrize(
    ("sentence", "low", "high"),
    [
        ("*A roll past either end uses the nearest.*", "nearest", "nearest"),
        ("Höhere Würfe gelten als der höchste. Below the lowest roll: Sink.", "Sink.", "nearest"),
        ("表の範囲を超えた場合は、最も近い行または列を使う。", "nearest", "nearest"),
        ("Roll once *A roll above the table uses the highest.*", None, "nearest"),
        ("Roll once<br>Treat rolls above 12 as 12.", None, "nearest"),
        ("Treat rolls above 12 as 12.", None, "nearest"),
        ("Modified results of less than 2 count as 2, and 13+ as 12.", "nearest", "nearest"),
        ("Les résultats inférieurs à 2 comptent comme 2.", "nearest", None),
        ("Treat rolls above 12 as 7.", None, None),
        ("Rolls above 12 do not count as 12.", None, None),
        ("A roll above 12 is 12 hits.", None, None),
    ],
)
@pytest.mark.parametrize("options", [(), ("--as", "book")])
def test_a_sentence_about_the_ends_becomes_beyond(run_import, sentence, low, high, options):
    source = "# Fire\n\n|2d6|E|\n|-|-|\n|2-7|a|\n|8-12|b|\n\nDRM +1 by day\n\nDRM -1 at night\n\n"
    done = run_import({"t.md": source + sentence}, *options)
    ends = [done.table.beyond and done.table.beyond.at_end(end) for end in ("low", "high")]
    assert [line and line.source for line in ends] == [low, high]
    assert done.codes == ["roll-off-table"] * [low, high].count(None)
    assert (sentence in done.yaml) == (not low and not high) and "Missing" not in done.said


def test_one_die_for_the_row_and_one_for_the_column(run_import):
    rows = "".join(f"\n{n}," + ",".join("abcdef") for n in range(1, 7))
    done = run_import({"t.csv": f"2d6,1,2,3,4,5,6{rows}"})
    assert (done.roll, done.codes, done.grid()[0]) == (None, [], "2d6|1|2|3|4|5|6")


def test_rows_that_are_short_by_design(run_import):
    done = run_import({"t.md": "|Unit|Cost|Note|\n|-|-|-|\n|Foot|\n|Pike|1||\n|Bow|2|\n|Gun|3|x|"})
    assert done.grid()[1:] == ["Foot||", "Pike|1|", "Bow|2|", "Gun|3|x"] and not done.codes


def test_a_sentence_is_no_heading(run_import):
    source = "<table><tr><td>Ford<td>A cart may cross here in dry weather.<tr><td>Weir<td>No way."
    assert run_import({"t.html": source}).grid()[0] == "|"


def test_scores_to_reach_are_no_rolls(run_import):
    done = run_import({"t.csv": "Hexes,Hits on\n1-2,3+\n3-4,4+\n5-6,5+"})
    assert (done.roll, done.codes) == (None, [])


@pytest.mark.parametrize("options", [(), ("--as", "book")])
def test_lists_of_modifiers_and_codes_below_a_table(run_import, options):
    source = (
        "# Raids\n\n|d6|E|\n|-|-|\n|4 or less|AE|\n|5+|DR|\n\n**Modifiers:**\n\n- +1 if mounted\n"
        "- Night: -2\n\n**Results:**\n- **AE** — Attacker lost\n- **DR** — Defender retreats\n"
    )
    done = run_import({"t.md": source}, *options)
    assert "modifiers:\n      - +1 if mounted\n      - -2 Night\n" in done.yaml
    assert "legend:\n      AE: Attacker lost\n      DR: Defender retreats\n" in done.yaml
    assert not done.table.notes and "Missing" not in done.said


@pytest.mark.parametrize(
    ("above", "roll"),
    [("Then roll a d10, and add your rank.", "d10"), ("It costs d10 gold.", "2d6")],
)
def test_the_text_above_names_the_die_for_open_ends(run_import, above, roll):
    source = f"{above}\n\n|Roll|E|\n|-|-|\n|1 or less|a|\n|2-12|b|\n|13+|c|"
    assert run_import({"t.md": source}).roll == roll
