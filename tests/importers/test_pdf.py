"""Importing PDFs that have a text layer."""

import io
import re

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter

from import_pdfs import Pdf

LEFT = """A barge takes on coal at any wharf, up to the num-
ber that is printed on its counter, and then waits
for the next turn. A barge with a full-strength crew
may leave at once, and one that has less than full-
strength crew must first roll for the morale of its"""
RIGHT = """hands, who may refuse to sail in the dark or in
any fog that has lasted for more than two turns,
unless the master pays them a coin for each of
the locks that they will have to open by hand
before they can tie up again for the night."""
JOINED = f"{LEFT} {RIGHT}".replace("num-\n", "num").replace("-\n", "-").replace("\n", " ")
ROLLS = "d6|Weather|Effect\n1-2|Fog|No barge may pass/ a lock.\n3-5|Clear|None\n6|Ice|Stop"
GRID = ["d6|Weather|Effect", "1-2|Fog|No barge may pass a lock.", "3-5|Clear|None", "6|Ice|Stop"]


def book():
    pdf = Pdf()
    for number, title in enumerate(("Loading", "Locks", "Tolls", "Winning", "Notes"), 1):
        pdf.text(60, 40, f"Canal Rules · {title}", size=8).text(300, 760, str(number))
        if number == 1:
            pdf.text(60, 90, "Canal", size=28)
        pdf.text(60, 130, f"{number}.0 {title}", size=15, style="b")
        pdf.text(60, 150, ("b", f"{number}.1 "), "See ", ("i", "also"), " 2.1 ", ("b", "now"), ".")
        pdf.lines(60, 170, LEFT).lines(320, 130, RIGHT).page()
    return pdf.data()


def test_a_book_in_columns(run_import):
    done = run_import({"t.pdf": book()})
    assert done.game.title.source == "Canal" and done.codes == []
    assert [line.partition(":")[0][:14] for line in done.outline()[:4]] == [
        *("1.0 Loading", " 1.1 See also ", "2.0 Locks", " 2.1 See also ")
    ]
    first, second = done.game.books[0].rules[0].rules[0].text.source.strip().split("\n\n")
    assert first == "See *also* 2.1 **now**."
    assert " ".join(second.split()) == JOINED
    assert "Canal Rules" not in done.yaml and "left out running heads" in done.said
    assert "Missing" not in done.said


def test_a_picture_that_reaches_into_the_gutter(run_import):
    pdf = (
        Pdf()
        .lines(60, 200, f"{LEFT}\n{LEFT.lower()}")
        .lines(275, 200, RIGHT)
        .image(264, 262, 30, 30)
    )
    pdf.lines(
        300, 272, "then the boat may\nleave for the next\nlock on the canal\nat its usual speed."
    )
    text = " ".join(run_import({"t.pdf": pdf.data()}).yaml.split())
    assert text.rindex("morale") < text.index("hands") < text.index("usual")


def test_columns_that_are_drawn_line_by_line(run_import):
    pdf = Pdf()
    for n, lines in enumerate(zip(LEFT.split("\n"), RIGHT.split("\n"), strict=True)):
        pdf.text(60, 200 + 12 * n, lines[0]).text(320, 200 + 12 * n, lines[1])
    (note,) = run_import({"t.pdf": pdf.data()}).game.notes
    assert " ".join(note.text.source.split()) == JOINED


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("ruled", [True, False])
def test_a_table_with_a_wrapped_cell(run_import, ruled, rotation):
    writer = PdfWriter(io.BytesIO(Pdf().rows([60, 100, 170, 300], 200, ROLLS, ruled=ruled).data()))
    writer.pages[0].rotate(rotation)
    writer.write(data := io.BytesIO())
    done = run_import({"t.pdf": data.getvalue()})
    assert (done.grid(), done.roll, done.codes) == (GRID, "d6", [])


@pytest.mark.parametrize("repeats", [True, False])
def test_a_table_continues_on_the_next_page(run_import, repeats):
    pdf = Pdf().rows([60, 140, 200], 600, "Cargo|Toll\nCoal|2\nSalt|3", ruled=True).page()
    rest = "Cargo|Toll\n" * repeats + "Wool|1\nIron|4"
    pdf.rows([60, 140, 200], 200, rest, ruled=True, header=repeats)
    assert run_import({"t.pdf": pdf.data()}).grid() == [
        *("Cargo|Toll", "Coal|2", "Salt|3", "Wool|1", "Iron|4")
    ]


def test_panels_side_by_side_stay_apart(run_import):
    pdf = Pdf()
    for x, title, rows in ((40, "Fire", "1-3|Miss\n4-6|Hit"), (300, "Rally", "1-4|No\n5-6|Yes")):
        pdf.box(x, 180, 250, 140).text(x + 8, 198, title, size=14, style="b")
        pdf.rows([x + 4, x + 60, x + 240], 206, f"d6|Result\n{rows}")
        pdf.text(x + 8, 290, f"+1 for each {title.lower()} card")
    done = run_import({"t.pdf": pdf.data()})
    assert [(table.title.source, done.grid(table)[1:]) for table in done.game.tables] == [
        ("Fire", ["1-3|Miss", "4-6|Hit"]),
        ("Rally", ["1-4|No", "5-6|Yes"]),
    ]
    assert "modifiers:\n      - +1 for each rally card" in done.yaml


def test_turned_headings_and_coloured_cells(run_import):
    pdf = Pdf().box(120, 266, 30, 16, "#ff8080")
    for x, right, name in ((60, 120, "Unit"), (120, 150, "Moves"), (150, 180, "Fires")):
        pdf.box(x, 200, right - x, 50).text(x + 16, 246, name, turned=True, style="b")
    pdf.rows([60, 120, 150, 180], 250, "Foot|2|1\nHorse|4|0", ruled=True, header=False)
    done = run_import({"t.pdf": pdf.data()})
    assert done.grid() == ["Unit|Moves|Fires", "Foot|2|1", "Horse|4|0"]
    assert done.table.columns.turned
    assert 'colour: "#ff8080"' in done.yaml and "{row: [Horse], column: [Moves]}" in done.yaml


def test_lists_nest_by_their_indents(run_import):
    pdf = Pdf()
    items = [(60, "1.", "Draw."), (60, "2.", "Choose one:"), (80, "•", "Sail."), (80, "•", "Load.")]
    for n, (x, marker, words) in enumerate([*items, (60, "3.", "Pay.")]):
        pdf.text(x, 200 + 14 * n, marker).text(x + 18, 200 + 14 * n, words)
    outline = run_import({"t.pdf": pdf.data()}).outline()
    assert outline == ["1 Draw.", "2 Choose one:", " 2 Sail.", " 2 Load.", "3 Pay."]


def test_a_picture_keeps_its_printed_size(run_import, tmp_path):
    pdf = Pdf().text(60, 200, "Set up as shown.").image(60, 220, 144, 72)
    assert run_import({"t.pdf": pdf.data()}, "-o", "new/game.yaml").status == 0
    (file,) = (tmp_path / "new" / "art").iterdir()
    assert f"![](art/{file.name}){{width=50.8mm}}" in (tmp_path / "new/game.yaml").read_text()
    with Image.open(file) as picture:
        assert picture.size == (432, 216) and picture.getpixel((9, 9))[:3] == (255, 0, 0)


def test_a_background_and_struck_out_words_are_left_out(run_import):
    pdf = Pdf().image(0, 0, 612, 792).lines(60, 200, RIGHT)
    pdf.text(60, 300, "Pay").text(80, 300, "nine").text(100, 300, "two coins.")
    done = run_import({"t.pdf": pdf.box(80, 297, 17, 0.5, "black").data()})
    assert "Pay two coins." in done.yaml and "art/" not in done.yaml
    assert "struck-out text: `nine`" in done.said and "left out backgrounds" in done.said


def locked():
    writer = PdfWriter(clone_from=PdfReader(io.BytesIO(Pdf().text(9, 99, "Hit").data())))
    writer.encrypt("secret", algorithm="RC4-128")
    writer.write(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Pdf().image(0, 0, 612, 792).data(), "add a text layer with OCR"),
        (locked, "needs a password"),
        (lambda: b"%PDF-1.7\nnothing", "damaged"),
        (lambda: b"<html>Not found</html>", "not a PDF"),
    ],
)
def test_a_pdf_that_cannot_be_read(run_import, make, words):
    done = run_import({"t.pdf": make()})
    assert (done.status, done.said.count("\n")) == (1, 1) and words in done.said


def test_a_short_heading_across_three_columns(run_import):
    pdf, texts = Pdf(), []
    for y, title in ((120, "Day"), (260, "Night")):
        pdf.text(285, y, title, size=16)
        for x, place in ((30, "wharf"), (225, "lock"), (420, "weir")):
            lines = [
                f"At the {place} a barge must wait by {title},",
                *["and pay the keeper what he asks of it"] * 4,
            ]
            pdf.lines(x, y + 24, "\n".join(lines) + ".")
            texts.append(f"{place} a barge must wait by {title}")
    done = run_import({"t.pdf": pdf.data()})
    assert [note.title.source for note in done.game.notes] == ["Day", "Night"]
    assert re.findall(r"\w+ a barge must wait by \w+", " ".join(done.yaml.split())) == texts


def test_a_striped_table_with_keys_in_the_middle_of_their_rows(run_import):
    pdf = Pdf().text(64, 200, "d8", style="b").text(104, 200, "Event", style="b")
    for n in range(5):
        top = 205 + 30 * n
        pdf.box(60, top, 200, 30, "#dddddd") if n % 2 else None
        pdf.text(64, top + 18, "5-8" if n == 4 else str(n + 1))
        pdf.lines(104, top + 12, f"The lock at mile {n} is\nClosed.")
    done = run_import({"t.pdf": pdf.data()})
    keys = ["1", "2", "3", "4", "5-8"]
    assert done.grid() == [
        "d8|Event",
        *(f"{k}|The lock at mile {n} is Closed." for n, k in enumerate(keys)),
    ]
    assert not done.table.marks


def test_a_header_that_is_wider_than_its_striped_rows(run_import):
    pdf = Pdf().text(64, 200, "Boat", style="b").text(95, 200, "Tons of cargo carried", style="b")
    for n, boat in enumerate(("Tug", "Punt", "Keel")):
        pdf.box(60, 205 + 16 * n, 140, 16, "#dddddd") if n != 1 else None
        pdf.text(64, 216 + 16 * n, boat).text(150, 216 + 16 * n, str(n))
    assert run_import({"t.pdf": pdf.data()}).grid()[:2] == ["Boat|Tons of cargo carried", "Tug|0"]


def test_a_turned_label_beside_some_rows(run_import):
    pdf = Pdf().box(60, 216, 14, 32, "#88aaff").text(71, 246, "Small", turned=True)
    for n, (boat, crew) in enumerate(
        (("Boat", "Crew"), ("Punt", "1"), ("Tug", "2"), ("Keel", "5"))
    ):
        pdf.box(60, 200 + 16 * n, 80, 16).box(140, 200 + 16 * n, 40, 16)
        pdf.text(80, 211 + 16 * n, boat).text(144, 211 + 16 * n, crew)
    done = run_import({"t.pdf": pdf.data()})
    assert done.grid() == ["Boat|Crew", "Punt|1", "Tug|2", "Keel|5"]
    assert "{title: Small, row: [Punt, Tug]}" in done.yaml


def test_rule_numbers_in_the_margin_are_not_a_table(run_import):
    pdf = Pdf().text(60, 150, "1.0 Sailing", size=14).text(60, 400, "2.0 Locks", size=14)
    for n in range(1, 4):
        pdf.text(60, 130 + 60 * n, f"1.{n}").lines(
            108, 130 + 60 * n, f"Barges of class {n} sail one\nmile in each turn."
        )
    assert run_import({"t.pdf": pdf.text(60, 420, "There are none.").data()}).outline()[1:4] == [
        f" 1.{n} Barges of class {n} sail one mile in each turn." for n in range(1, 4)
    ]


def test_a_numbered_sentence_is_no_heading_among_smaller_text(run_import):
    pdf = Pdf().text(60, 90, "1.0 Sailing", size=18, style="b")
    pdf.text(60, 120, "1.1 A barge moves two spaces.", size=13)
    pdf.text(60, 150, "1.2 A tug moves three.", size=13)
    done = run_import({"t.pdf": pdf.lines(60, 300, LEFT).page().data()})
    assert "A barge moves two spaces." in done.yaml and "title: A barge" not in done.yaml


def test_legend_colours_with_a_stripe_behind_an_empty_result(run_import):
    pdf = Pdf()
    for n, colour in enumerate(("#aa2222", "#f5ebda", "#22aa22")):
        pdf.box(120, 216 + 16 * n, 60, 16, colour)
    pdf.rows([60, 120, 180], 200, "d6|Result\n1-2|AR\n3-4|-\n5-6|DR", ruled=True)
    pdf.lines(60, 280, "AR = Attacker retreats\nDR = Defender retreats")
    done = run_import({"t.pdf": pdf.data()})
    assert 'AR: {text: Attacker retreats, colour: "#aa2222"}' in done.yaml and not done.table.marks


def test_two_headings_above_four_striped_columns(run_import):
    pdf = Pdf().text(64, 200, "Going upstream", style="b").text(224, 200, "Going down", style="b")
    for n in range(4):
        pdf.box(60, 205 + 16 * n, 300, 16, "#dddddd") if n % 2 == 0 else None
        pdf.rows([60, 100, 220, 260, 360], 205 + 16 * n, f"Up {n}|Slow|Off {n}|Fast", header=False)
    header, first, *_ = run_import({"t.pdf": pdf.data()}).grid()
    assert header.split("|")[::2] == ["Going upstream", "Going down"] and first.startswith("Up 0|")


def test_ranges_that_are_broken_after_their_dash(run_import):
    pdf = Pdf().rows([60, 100, 200], 200, "d20|Event\n1-9|Fog\n10-/ 15|Ice\n16-/ 20|Flood")
    done = run_import({"t.pdf": pdf.data()})
    assert done.grid() == ["d20|Event", "1-9|Fog", "10-15|Ice", "16-20|Flood"] and not done.codes


def test_ranges_that_nearly_touch_their_results(run_import):
    rows = [
        f"{n}1-{n + 1}0|The lock at mile {n} is shut/ from dawn until the/ next dawn."
        for n in range(1, 4)
    ]
    pdf = Pdf().text(60, 188, "Mile", style="b").text(140, 188, "Event", style="b")
    pdf.rows([56, 84, 260], 194, "\n".join(rows), header=False)
    assert run_import({"t.pdf": pdf.data()}).grid() == [
        "Mile|Event",
        *(row.replace("/", "") for row in rows),
    ]


def test_a_heading_of_two_lines_that_is_not_above_its_figures(run_import):
    rows = [f"Class {n}|{n}|{n + 1}" for n in range(6)]
    pdf = Pdf().text(64, 180, "Boat", style="b").lines(140, 180, "Tons\ncarried", style="b")
    pdf.text(204, 180, "Crew", style="b")
    pdf.rows([60, 120, 200, 240], 198, "\n".join(rows), header=False)
    assert run_import({"t.pdf": pdf.data()}).grid() == ["Boat|Tons carried|Crew", *rows]
