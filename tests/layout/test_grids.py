"""How a table's cells are laid out: minus signs, alignment and headings."""

import pytest

from aidcard.document.typography import signed
from aidcard.layout.table.measure import align_amounts
from aidcard.text.fonts import Fonts
from helpers import Page, built, panel_of, pdf_words, write


def grid_of(folder, rows, more=""):
    lines = "".join(f"      {row}\n" for row in rows)
    return panel_of(write(folder, f"tables:\n  t:\n    grid: |\n{lines}{more}"), "t")


@pytest.mark.parametrize(
    ("typed", "printed"),
    [("-20%", "−20%"), ("-1,5", "−1,5"), ("-5\xa0", "−5\xa0"), ("-1-2", "-1-2"), ("a -1", "a -1")],
)
def test_a_cell_that_starts_with_a_negative_number_has_a_minus(typed, printed):
    assert signed(typed, rolled=False) == printed


def test_amounts_line_up_by_their_units(tmp_path):
    out = built(
        tmp_path,
        """
        tables:
          t:
            grid: |
              Item | Cost    | Kilos
              a    | 7 gp    | 0,25
              b    | 1,250 sp| 1.000
              c    | -       | 12
              d    | 30 cp   | 3,5
        """,
        only="pdf",
    )
    words = pdf_words(out / "card.pdf")
    for same, side in (
        (["7", "1,250", "30"], "x1"),
        (["1.000", "12"], "x1"),
        (["0,25", "3,5"], "x0"),
    ):
        places = [words[word][side] for word in same]
        assert max(places) - min(places) < 0.1, same
    assert words["0,25"]["x0"] < words["12"]["x1"] < words["0,25"]["x1"]


def test_results_of_a_roll_and_mixed_columns_stay_centred(tmp_path):
    rolled = grid_of(tmp_path, ["d6|N", "1-2|1", "3-4|10", "5-6|100"], "    roll: d6\n")
    mixed = grid_of(tmp_path, ["K|N", "a|1", "b|10", "c|100", "d|2d6"])
    worded = grid_of(tmp_path, ["K|N", "a|1", "b|10", "c|3 each"])
    for panel in (rolled, mixed, worded):
        assert not any(row.cells[0].shift for row in panel.content.rows)


def test_names_are_set_left_and_codes_are_not(tmp_path):
    rows = [
        "K|Name|Code|Again",
        "1|Ash|ELIM|Hit",
        "2|Bran|DRM|Hit",
        "3|Cade|EXC|Miss",
        "4|Ivo|NEF|Rout",
    ]
    columns = grid_of(tmp_path, rows).content.columns
    assert [column.prose for column in columns] == [False, True, False, False]


def test_a_bold_key_with_no_cells_heads_the_rows_below_and_stays_with_them(tmp_path):
    rows = [
        "Item|Cost",
        "**Melee**|",
        "Axe|1",
        "Gift|",
        "**Ranged**|",
        "Bow|2",
        "Dart|3",
        "**Sum**|",
    ]
    panel = grid_of(tmp_path, rows)
    assert [row.unit for row in panel.content.rows if row.heads] == [0, 3]
    assert panel.keeps[3] and not panel.keeps[2]
    first, second = panel.content.folded(500, 10, 500, 2).folded_rows
    assert not first[-1].heads and len(first + second) == 7


@pytest.mark.parametrize(
    ("more", "expected"),
    [("", "A roll past either end"), ("shifts: [+1 uphill]", "A roll or shift past the ends")],
)
def test_the_note_mentions_shifts_only_if_the_table_has_some(tmp_path, more, expected):
    game = f"tables: {{t: {{roll: d6, grid: [[d6, A], [1-6, x]], beyond: nearest, {more}}}}}"
    assert expected in Page(built(tmp_path, game, only="html") / "card.html").text


def test_a_fraction_alone_lines_up_with_single_digits():
    shifts, _ = align_amounts(["½", "1", "2"], Fonts())
    assert max(shifts) - min(shifts) < 0.25
