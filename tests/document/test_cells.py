"""Cells of several lines, rows that name their columns, and groups."""

from itertools import pairwise

import pytest

from helpers import Page, built, faults, pdf_words, write

ROWS = """
    tables:
      t:
        grid:
          - Terrain: Wood
            Cost: 2
            Effect: |
              -1 for cavalry
              No charges
          - Effect:
              - Walls
              - Shelter
            Terrain: Town
    """


def words(tmp_path, text):
    return pdf_words(built(tmp_path, text, only="pdf") / "card.pdf")


@pytest.mark.parametrize(
    "grid",
    [
        "|\n      K | V\n      k | one<br>two",
        "|\n      K | V\n      k | one <BR /> two",
        '[[K, V], [k, "one\\ntwo"]]',
        '[{K: k, V: "one\\ntwo"}]',
    ],
)
def test_a_cell_keeps_its_lines(tmp_path, grid):
    found = words(tmp_path, f"tables:\n  t:\n    grid: {grid}")
    assert found["two"]["top"] > found["one"]["bottom"] - 0.5


def test_an_escaped_break_prints(tmp_path):
    assert "one<br>two" in words(tmp_path, "notes: {n: 'one\\<br>two'}")


def test_named_rows_may_be_in_any_order_and_leave_cells_out(tmp_path):
    (table,) = Page(built(tmp_path, ROWS, only="html") / "card.html").tables
    assert [row[:2] for row in table] == [["Terrain", "Cost"], ["Wood", "2"], ["Town", ""]]
    assert "−1" in table[1][2] and table[2][2].count("•") == 2


def test_a_misspelt_column_is_an_error_at_its_line(tmp_path):
    ((code, line),) = faults(write(tmp_path, ROWS.replace("- Effect:", "- Efect:")))
    assert (
        code == "unknown-key"
        and "Efect" in (tmp_path / "play.yaml").read_text("utf-8").split("\n")[line - 1]
    )


def test_sentences_start_at_the_top_of_their_row(tmp_path):
    long = "Units here may never be attacked by cavalry or by guns. " * 6
    found = words(
        tmp_path,
        f"tables: {{t: {{grid: [[K, A, B], [k, Alpha is a sentence too., 'Beta {long}']]}}}}",
    )
    assert found["Alpha"]["top"] == pytest.approx(found["Beta"]["top"], abs=0.1)


def test_groups_span_their_members(tmp_path):
    text = """
        tables:
          t:
            grid: [[K, A, B, C], [x, 1, 2, 3], [y, 4, 5, 6], [z, 7, 8, 9]]
            groups: [{title: Both, column: [B, C]}, {title: Pair, row: [x, y]}]
        """
    page = Page(built(tmp_path, text, only="html") / "card.html")
    (table,) = page.tables
    assert "Both" in table[0] and table[2][:2] == ["Pair", "x"] and table[3][0] == "y"
    spans = [(th.get("colspan"), th.get("rowspan")) for th in page.named("th")]
    assert ("2", None) in spans and (None, "2") in spans


def test_a_group_must_be_neighbours(tmp_path):
    text = (
        "tables: {t: {grid: [[K, A], [x, 1], [y, 2], [z, 3]], groups: [{title: G, row: [x, z]}]}}"
    )
    assert [code for code, _ in faults(write(tmp_path, text))] == ["bad-value"]


def test_columns_of_like_cells_are_equally_wide(tmp_path):
    found = words(tmp_path, "tables: {t: {grid: [[K, A, B, C, D], [k, 1, 22, 3, 14]]}}")
    middles = [(found[key]["x0"] + found[key]["x1"]) / 2 for key in "ABCD"]
    steps = [b - a for a, b in pairwise(middles)]
    assert max(steps) - min(steps) < 0.3
