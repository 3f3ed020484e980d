"""Importing what typesetting programs put in a PDF: notes, links, drop caps and awkward tables."""

import io
import re

import pytest
from PIL import Image, ImageDraw, ImageFont
from pypdf import PdfWriter
from pypdf.annotations import Link
from pypdf.generic import DecodedStreamObject, Fit, NameObject
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from aidcard.importers.readers.pdf import strokes
from aidcard.importers.wrapping import Spelling
from import_pdfs import HEIGHT, Pdf, with_stream

PROSE = """A barge takes on coal at any wharf, up to the sum
that is printed on its counter, and then it waits
for the next turn, unless the master pays a coin"""


def imported(run_import, pdf):
    done = run_import({"t.pdf": pdf if isinstance(pdf, bytes) else pdf.data()}, "--as", "book")
    assert "does not have" not in done.said
    return done, " ".join(done.yaml.split())


def test_a_footnote_follows_its_paragraph_and_its_sign_joins_no_number(run_import):
    pdf = Pdf().lines(60, 600, f"Each tug carries 6¹ tons of coal, and no more.\n{PROSE}")
    pdf.text(60, 660, "1Or five in winter.", size=8).page()
    pdf.text(60, 200, "to the keeper.").text(60, 230, "The end.")
    # As with a font's own raised digits, the file says that the sign is an ordinary 1.
    writer, names = PdfWriter(io.BytesIO(pdf.data())), DecodedStreamObject()
    names.set_data(b"1 beginbfchar <b9> <0031> endbfchar")
    for font in writer.pages[0]["/Resources"]["/Font"].values():
        font.get_object()[NameObject("/ToUnicode")] = writer._add_object(names)
    writer.write(data := io.BytesIO())
    _, text = imported(run_import, data.getvalue())
    assert "carries 6¹ tons" in text and "coin to the keeper. ¹ Or five in winter. The end." in text


@pytest.mark.parametrize(("rest", "space", "start"), [("ach", 0, "Each"), ("long", 3, "E long")])
def test_a_drop_cap_that_is_drawn_after_its_first_line(run_import, rest, space, start):
    pdf = Pdf().text(80 + space, 200, f"{rest} barge takes on coal at any wharf, and")
    pdf.text(60, 212, "E", size=30).text(80, 212, "then it waits for the next turn to begin.")
    _, text = imported(run_import, pdf.text(60, 224, "Then it sails."))
    assert f"{start} barge takes on coal at any wharf, and then it waits" in text


def test_a_word_with_two_hyphens_keeps_both():
    spelling = Spelling(["an out-of-supply unit", "the num-", "ber", "a number"])
    assert spelling.joined(["is out-", "of-supply or out-of-", "supply"]) == (
        "is out-of-supply or out-of-supply"
    )


@pytest.mark.parametrize(("others", "word"), [(5, "lockkeeper"), (50, "lock-keeper")])
def test_a_rare_hyphen_at_the_end_of_a_line_belongs_to_its_word(others, word):
    lines = ["the lock-", "keeper"]
    assert Spelling([*lines, *["Pay a coin."] * others]).joined(lines) == f"the {word}"


def test_an_indented_rule_wraps_before_a_capital(run_import):
    pdf = Pdf().text(72, 200, ("b", "1.1 "), "Der Kahn zahlt an jeder Schleuse zwei")
    pdf.lines(60, 212, "Münzen und wartet danach auf die nächste\nRunde.")
    assert (
        imported(run_import, pdf)[0]
        .outline()[-1]
        .endswith("zwei Münzen und wartet danach auf die nächste Runde.")
    )
    assert "zwei\n\n" not in run_import({"t.pdf": pdf.data()}).yaml


def test_links_and_bookmarks(run_import):
    pdf = Pdf().text(60, 100, "Sailing", style="b").text(60, 120, "See").text(80, 120, "the tolls.")
    pdf.text(60, 140, "Errata").text(60, 160, "Wind", style="b").lines(60, 180, f"{PROSE}.")
    pdf.page().text(60, 100, "Tolls", style="b").text(60, 120, "Pay a coin.")
    pdf.text(60, 150, "Locks").text(60, 170, "Pay two coins.")
    writer = PdfWriter(io.BytesIO(pdf.data()))
    to = Fit.xyz(60, HEIGHT - 88)
    writer.add_annotation(0, Link(rect=(79, 668, 120, 682), target_page_index=1, fit=to))
    writer.add_annotation(0, Link(rect=(59, 648, 90, 662), url="https://example.org/errata"))
    for page, (chapter, section) in enumerate([("Sailing", "Wind"), ("Tolls", "Locks")]):
        parent = writer.add_outline_item(title=chapter, page_number=page)
        writer.add_outline_item(title=section, page_number=page, parent=parent)
    writer.write(data := io.BytesIO())
    done, text = imported(run_import, data.getvalue())
    assert "See [[tolls|the tolls]]." in text and "[Errata](https://example.org/errata)" in text
    titles = [line.partition(":")[0] for line in done.outline()]
    assert titles == ["1 Sailing", " 1.1 Wind", "2 Tolls", " 2.1 Locks"]


@pytest.mark.parametrize(("thicker", "slant"), [(0, 0), (3, 0), (0, 0.22)])
def test_bold_and_italic_show_in_the_strokes(thicker, slant):
    picture, font = Image.new("L", (700, 100)), ImageFont.load_default(strokes.EM)
    ImageDraw.Draw(picture).text((30, 0), "the hull limit", 255, font, stroke_width=thicker)
    picture = picture.transform(picture.size, Image.Transform.AFFINE, (1, slant, 0, 0, 1, 0))
    assert strokes.bold_and_italic([picture]) == (bool(thicker), bool(slant))


def test_a_bold_font_with_no_name(run_import):
    pdf = Pdf()
    line = pdf.canvas.beginText(60, 600)
    for n, (file, words) in enumerate(
        {"": "Pay ", "Bd": "the whole toll", "It": " in full"}.items()
    ):
        font = TTFont(f"nameless{n}", f"Vera{file}.ttf")
        font.face.name, font.face.flags, font.face.italicAngle = f"F{n}".encode(), 4, 0
        registerFont(font)
        line.setFont(font.fontName, 10)
        line.textOut(words)
    pdf.canvas.drawText(line)
    assert "Pay **the whole toll** *in full*" in imported(run_import, pdf)[1]


def test_keys_in_the_middle_of_unruled_rows(run_import):
    pdf = Pdf().text(60, 200, "d6", style="b").text(100, 200, "Event", style="b")
    for n in (1, 3, 5):
        pdf.text(60, 206 + 20 * n, f"{n}-{n + 1}")
        pdf.lines(100, 194 + 20 * n, f"The lock at mile {n}\nis shut for the\nwhole day.")
    assert run_import({"t.pdf": pdf.data()}).grid()[1:] == [
        f"{n}-{n + 1}|The lock at mile {n} is shut for the whole day." for n in (1, 3, 5)
    ]


def test_a_heading_above_two_unruled_columns(run_import):
    rows = "Boat|Cost/ Day|/ Night|Crew\nPunt|1|2|1\nTug|3|4|2\nKeel|5|6|5"
    done = run_import({"t.pdf": Pdf().rows([60, 120, 180, 240, 300], 200, rows).data()})
    assert done.grid()[:2] == ["Boat|Day|Night|Crew", "Punt|1|2|1"]
    assert "{title: Cost, column: {from: Day, to: Night}}" in done.yaml


@pytest.mark.parametrize(
    ("rest", "end"),
    [("Wool|Free", ["Salt|Two coins", "Wool|Free"]), ("|a ton", ["Salt|Two coins a ton"])],
)
def test_one_row_or_half_of_one_on_the_next_page(run_import, rest, end):
    pdf = Pdf().rows([60, 140, 220], 600, "Cargo|Toll\nCoal|One coin\nSalt|Two coins", ruled=True)
    pdf.page().rows([60, 140, 220], 200, rest, ruled=True, header=False)
    assert run_import({"t.pdf": pdf.data()}).grid()[2:] == end


def test_a_sideways_table_below_an_upright_head(run_import):
    pdf = Pdf().text(60, 40, "The Grand Junction Canal, second edition")
    pdf.canvas.translate(HEIGHT, 0)
    pdf.canvas.rotate(90)
    pdf.rows([300, 360, 420], 400, "d6|Toll\n1-3|2\n4-6|5", ruled=True)
    done = run_import({"t.pdf": pdf.data()})
    assert done.grid() == ["d6|Toll", "1-3|2", "4-6|5"] and "Junction" not in done.yaml


def test_borders_that_are_clipped_boxes_divide_cells(run_import):
    pdf = Pdf().rows([60, 120, 180], 200, "Boat|Crew\nPunt|1", ruled=True)
    pdf.text(64, 243, "Tug").text(124, 243, "2").box(60, 232, 120, 16)
    edge = pdf.canvas.beginPath()
    edge.rect(119.5, HEIGHT - 248, 1, 16)
    pdf.canvas.clipPath(edge, stroke=0)
    done = run_import({"t.pdf": pdf.box(60, 232, 60.5, 16, "black").data()})
    assert done.grid() == ["Boat|Crew", "Punt|1", "Tug|2"]


def test_a_picture_beside_the_lines_of_a_cell(run_import):
    rows = "Boat|Notes\nPunt|It may pass any/ lock that is not/ frozen.\nTug|None"
    pdf = Pdf().rows([60, 120, 260], 200, rows, ruled=True).image(230, 226, 20, 20)
    done = run_import({"t.pdf": pdf.data()})
    assert "It may pass any lock that is not frozen. ![](art/" in done.yaml


def test_a_picture_under_the_last_lines_of_two_columns(run_import):
    pdf = Pdf().lines(60, 200, f"{PROSE}\nto the keeper of the lock, who then opens it for")
    pdf.lines(320, 200, f"{PROSE.replace('A barge', 'him. A tug')}\nto the crew.")
    _, text = imported(run_import, pdf.image(60, 234, 470, 200))
    assert "opens it for him. A tug" in text and "a coin to the crew." in text


def test_borders_and_the_heads_of_a_short_book_are_left_out(run_import):
    pdf = Pdf()
    for n, title in enumerate(("Canal", "Locks", "Tolls")):
        pdf.image(60 + 9 * n, 740 - 4 * n, 480, 30).image(10, 60 + 20 * n, 30, 600)
        pdf.text(60, 40, f"Rules · {title}" * bool(n), size=8)
        pdf.text(60, 150, title, size=15).lines(60, 200, f"{PROSE}.").page()
    _, text = imported(run_import, pdf)
    assert "art/" not in text and "·" not in text


def test_a_damaged_stream_is_reported(run_import):
    done = run_import({"t.pdf": with_stream(b"x\x9c\xff\xff\xff")})
    assert "Pay a coin." in done.yaml and "a part of this file is damaged" in done.said


def test_blank_pages_are_refused(run_import):
    assert "are blank" in run_import({"t.pdf": Pdf().page().data()}).said


def test_a_stacked_fraction_is_not_two_numbers(run_import):
    pdf = Pdf().text(60, 200, "A punt moves at").text(130, 196, "1", size=7)
    pdf.text(130, 203.5, "2", size=7).text(137, 200, "speed in fog.")
    assert "A punt moves at 1/2 speed in fog." in imported(run_import, pdf)[1]


def test_a_word_that_is_spaced_out_letter_by_letter(run_import):
    pdf, x = Pdf(), 60
    for letters in ("W", "AY", "B", "I", "L", "L"):
        pdf.text(x, 170, letters, size=16)
        x += pdf.canvas.stringWidth(letters, "Times-Roman", 16) + 5
    assert "WAYBILL" in imported(run_import, pdf.lines(60, 200, f"{PROSE}."))[1]


def test_a_drop_cap_that_is_a_word(run_import):
    pdf = Pdf().text(60, 212, "A", size=30).text(83, 200, "barge takes on coal at any wharf, and")
    pdf.text(83, 212, "then the barge waits for the next turn.").text(60, 224, "Then it sails.")
    assert "A barge takes on coal" in imported(run_import, pdf)[1]


def test_a_caption_below_its_table(run_import):
    pdf = Pdf().rows([60, 140, 220], 200, "Cargo|Toll\nCoal|1\nSalt|2", ruled=True)
    done = run_import({"t.pdf": pdf.text(60, 266, "Table 1: Tolls").data()})
    assert done.table.title.source.endswith("Tolls")


def test_cells_that_are_coloured_boxes_with_no_rules(run_import):
    pdf, rows = Pdf(), ["Boat|Coal|Salt", "Punt|1|2", "Tug|3|3", "Keel|5|6"]
    for r, row in enumerate(rows):
        for c, text in enumerate(row.split("|")):
            if (r, c) != (2, 2):
                width = 119 if (r, c) == (2, 1) else 59
                pdf.box(60 + 60 * c, 200 + 17 * r, width, 16, "#dddddd")
                pdf.text(64 + 60 * c, 211 + 17 * r, text, style="b" * (not r))
    assert run_import({"t.pdf": pdf.data()}).grid() == rows


def test_a_plain_header_above_coloured_cells(run_import):
    rows = ["Boat|Crew", "Punt|1", "Tug|2", "Keel|5", "Ark|8"]
    pdf = Pdf()
    for n in range(8):
        pdf.box(60 + 60 * (n % 2), 216 + 16 * (n // 2), 60, 16, "#dddddd" if n & 2 else "#eeeeee")
    assert (
        run_import({"t.pdf": pdf.rows([60, 120, 180], 200, "\n".join(rows)).data()}).grid() == rows
    )


def test_two_striped_tables_with_only_a_caption_between(run_import):
    pdf, tables = Pdf(), [["Cargo|Toll", "Coal|1", "Salt|2"], ["Boat|Crew", "Punt|3", "Tug|4"]]
    for top, title, rows in zip((200, 266), ("Tolls", "Crews"), tables, strict=True):
        pdf.box(60, top, 160, 16, "#dddddd").box(60, top + 32, 160, 16, "#dddddd")
        pdf.text(60, top - 5, title, style="b").rows([60, 140, 220], top, "\n".join(rows))
    done = run_import({"t.pdf": pdf.data()})
    assert [done.grid(table) for table in done.game.tables] == tables


def test_a_repeated_sentence_at_the_top_of_a_page_is_no_running_head(run_import):
    pdf, last = Pdf(), "It then pays a toll of 2 coins."
    for n in range(4):
        pdf.text(60, 60, last * (n % 2)).lines(60, 200, f"{PROSE}.").page()
    assert imported(run_import, pdf)[1].count(last) == 2


def test_a_short_title_above_the_middle_of_three_columns(run_import):
    pdf = Pdf()
    for x, place in ((30, "wharf"), (225, "lock"), (420, "weir")):
        pdf.lines(x, 180, f"at the {place} a barge must wait all day and\n" * 3 + "then it sails")
    pdf.lines(30, 228, "on to the next one, and pays its toll\n" * 3)
    text = imported(run_import, pdf.text(270, 160, "Canal", size=20))[1]
    assert "title: Canal" in text and re.findall(r"the (\w+) a", text)[::3] == [
        "wharf",
        "lock",
        "weir",
    ]
    assert text.rindex("Canal") < text.index("wharf")


def test_a_byline_is_no_chapter(run_import):
    pdf = Pdf().text(60, 100, "Canal", size=16).text(60, 160, "by Ann Lock", size=16)
    done, text = imported(run_import, pdf.lines(60, 200, f"{PROSE}."))
    assert "by Ann Lock" in text and "title: by" not in text and done.game.title.source == "Canal"


def test_a_title_and_a_label_inside_the_rules_of_a_table(run_import):
    rows = ["Frozen|-3", "In flood|-1", "Low|+1 for each lock"]
    pdf = Pdf().text(130, 180, "Delay").text(64, 195, "Water", style="i")
    pdf.rows([60, 130, 220], 200, "\n".join(rows), header=False)
    for y in (170, 184, 250):
        pdf.box(60, y, 160, 0.5, "black")
    done = run_import({"t.pdf": pdf.data()})
    assert done.table.title.source == "Delay" and done.grid() == ["|", *rows]


def test_a_heading_in_the_middle_of_two_ruled_rows(run_import):
    pdf = Pdf().box(60, 200, 60, 32).text(64, 220, "Boat", style="b")
    pdf.rows([120, 240], 200, "Cost", ruled=True).rows(
        [120, 180, 240], 216, "Day|Night", ruled=True
    )
    pdf.rows([60, 120, 180, 240], 232, "Punt|1|2\nTug|3|4", ruled=True, header=False)
    assert run_import({"t.pdf": pdf.data()}).grid() == ["Boat|Day|Night", "Punt|1|2", "Tug|3|4"]


def test_a_footer_that_names_the_side_of_a_card(run_import):
    pdf = Pdf()
    for side in ("Front", "Back"):
        pdf.lines(60, 200, f"{PROSE}.")
        pdf.text(60, 740, f"The Grand Junction Canal, in its second edition {side}").page()
    done, text = imported(run_import, pdf)
    assert "Junction" not in text and "Junction" in done.said


def test_letters_that_may_be_misread_digits_are_named(run_import):
    rows = "Boat|Hits|Tons\nPunt|D/1|1O\nTug|D/l|12\nOld keel|All|15"
    done = run_import({"t.pdf": Pdf().rows([60, 120, 180, 240], 200, rows, ruled=True).data()})
    assert "in place of a digit: `1O`, `D/l`\n" in done.said and done.grid() == rows.split("\n")


def test_short_last_lines_of_pages_are_no_running_heads(run_import):
    ends = ["Voice of the Keeper", "Toll of the Weir", "End of the Cut", PROSE.split("\n")[1]]
    pdf = Pdf()
    for end in ends:
        pdf.lines(60, 200, f"{PROSE}.").text(60, 750, end).page()
    text = imported(run_import, pdf)[1]
    assert [end for end in ends[:3] if end not in text] == []


def test_a_term_after_a_meaning_that_ends_in_bold(run_import):
    pdf = Pdf()
    for n, term in enumerate(("Punt", "Coal barge", "Steam tug")):
        pdf.text(60, 200 + 24 * n, term, style="b")
        pdf.text(85, 212 + 24 * n, "It may pass any lock that is not ", ("b", "frozen"), ".")
    text = imported(run_import, pdf)[1]
    assert re.findall(r"\*\*([\w ]+):\*\* It may", text) == ["Punt", "Coal barge", "Steam tug"]


def test_a_key_beside_the_last_line_of_a_tall_row(run_import):
    pdf = Pdf().rows([56, 96, 260], 200, "d6|Event\n1-2|Fog\n3-4|Ice").text(60, 315, "5-6")
    pdf.lines(100, 267, "The lock\nis shut\nfor the\nrest of\nthe day.")
    assert run_import({"t.pdf": pdf.data()}).grid()[3:] == [
        "5-6|The lock is shut for the rest of the day."
    ]


def test_the_last_word_of_a_justified_line_is_no_column(run_import):
    pdf = Pdf().lines(60, 200, f"{PROSE}\nand then the master of the barge gets a bonus of a")
    pdf.text(272, 236, "+6").lines(60, 248, "modifier on his roll for the lock,\nand sails on.")
    assert "bonus of a +6 modifier" in imported(run_import, pdf)[1]
