import csv
import io
import re

import pytest

from aidcard.exporters.spreadsheet import protect_cell


def test_layout(export, harbour):
    done = export(harbour, "csv")
    assert (done.folder / "gunnery.csv").read_bytes().startswith(b"\xef\xbb\xbfGunnery (2d6),,\r\n")
    assert list(csv.reader(io.StringIO(done.text("damage.csv")))) == [
        ["Damage (d10, 0-9)", "", "", "", ""],
        ["d10", "Near", "", "Far", ""],
        ["", "R", "H", "R", "H"],
        ['="0-4"', "1", "2", "3", "3"],
        ['="5-9"', "5", "6", "7", "8"],
        ["", "", "", "", ""],
        ["Harbour & <Mole> · Revision 1.10", "", "", "", ""],
    ]


def test_a_picture_without_words_leaves_no_spaces(export):
    grid = "[[Kind, Size], ['![ ](icon:castle) Keep', 'big ![ ](icon:castle) one']]"
    done = export(f"title: T\ntables: {{t: {{title: T, publish: true, grid: {grid}}}}}", "csv")
    assert "\nKeep,big one\n" in done.text("t.csv")


@pytest.mark.parametrize(
    "cell",
    [
        *("1-2", "1–2", "2:1", "1/2", "1 1/2", "00", "3.10", "1,000", "1E3", "50%", "$5", "(5)"),
        *("+1", "-0", "=A1", "@x", "+x", "-x", "'tis", "#N/A", "true", "WAHR", "123456789012"),
        *("Jan 2", "2 March", "3. März", "3 pm", "Mon Jan 3 2020", "2024-01-02T10:00"),
    ],
)
def test_what_a_spreadsheet_would_change_is_guarded(cell):
    assert protect_cell(cell) == f'="{cell}"'


@pytest.mark.parametrize(
    "cell", ["", "-", "0", "12", "-3", "2H", "2d6", "May", "6 or more", "a = b", 'a "b"']
)
def test_the_rest_is_not(cell):
    assert protect_cell(cell) == cell


def test_quotes_cannot_end_the_string():
    assert protect_cell('="a"&B1') == '="=""a""&B1"'


def test_no_string_is_longer_than_excel_takes():
    cell = "-" + 'ab"' * 200
    strings = [s.replace('""', '"') for s in re.findall(r'"((?:[^"]|"")*)"', protect_cell(cell))]
    assert "".join(strings) == cell
    assert max(map(len, strings)) == 255
