"""Pictures, colours, a cell's lines, definition lists, modifiers and links."""

import base64
import io

import docx
import openpyxl
import pytest
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm
from openpyxl.styles import PatternFill
from PIL import Image

import aidcard
from aidcard.project.games import load_and_check
from import_pdfs import png

TO_FILE = ("-o", "new/game.yaml")


def written(tmp_path):
    assert [f.code for f in aidcard.check(tmp_path / "new") if f.severity != "note"] == []
    return (tmp_path / "new/game.yaml").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "source", "width"),
    [
        ("t.html", '<p>See <img src="img/a%20b.png" alt="Tug" width="96"></p>', "25.4mm"),
        ("t.html", '<p>See <img src="DATA" alt="Tug" style="height: 10mm"></p>', "20mm"),
        ("t.md", "See ![Tug](img/a%20b.png)", "52.9mm"),
        ("t.md", "See ![Tug](DATA)", "52.9mm"),
    ],
)
def test_pictures_are_copied_at_their_size(run_import, tmp_path, name, source, width):
    source = source.replace("DATA", f"data:image/png;base64,{base64.b64encode(png()).decode()}")
    done = run_import({name: source, "img/a b.png": png()}, *TO_FILE, names=[name])
    (file,) = (tmp_path / "new/art").iterdir()
    assert f"See ![Tug](art/{file.name}){{width={width}}}" in written(tmp_path)
    assert "1 of its 1 pictures" in done.said


def test_a_picture_in_word(run_import, tmp_path):
    (document := docx.Document()).add_paragraph("Set up so.")
    document.add_picture(io.BytesIO(png()), width=Mm(30))
    run_import({"t.docx": document}, *TO_FILE)
    assert ".png){width=30mm}" in written(tmp_path)


@pytest.mark.parametrize("address", ["../other.png", "https://example.org/a.png", "notes.txt"])
def test_only_pictures_beside_the_document_are_read(run_import, tmp_path, address):
    files = {"in/t.md": f"See ![Tug]({address}).", "other.png": png(), "in/notes.txt": png()}
    done = run_import(files, *TO_FILE, names=["in/t.md"])
    assert "See Tug." in written(tmp_path) and not (tmp_path / "new/art").exists()
    assert "pictures were not copied" in done.said and "0 of its 1 pictures" in done.said


def test_pictures_go_into_an_existing_game(run_import, tmp_path):
    files = {"new/game.yaml": "title: T\n", "t.md": "See ![Tug](a.png)", "a.png": png(900, 90)}
    assert run_import(files, "--into", "new", names=["t.md"]).status == 0
    assert "![Tug](art/picture-" in written(tmp_path)


def test_a_wide_picture_in_a_book_is_a_figure_in_its_place(run_import, tmp_path):
    text = "## Map\n\nBefore.\n\n![](a.png)\n\nFigure 3: The lock\n\nAfter.\n\n## End\n\nStop."
    run_import({"t.md": text, "a.png": png(600, 90)}, *TO_FILE, "--as", "book", names=["t.md"])
    written(tmp_path)
    rule = load_and_check(tmp_path / "new", None).game.books[0].rules[0]
    texts = [rule.text, rule.figure[0].caption, rule.rules[0].text]
    assert [text.source for text in texts] == ["Before.", "The lock", "After."]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("t.csv", 'd4,Order\n1-2,"Lose 1\n2 tugs leave"\n3-4,Wait'),
        ("t.md", "d4|Order\n-|-\n1-2|Lose 1<br>2 tugs leave\n3-4|Wait"),
        (
            "t.html",
            "<table><tr><th>d4<th>Order<tr><td>1-2<td><p>Lose 1<p>2 tugs leave<tr><td>3-4<td>Wait",
        ),
    ],
)
def test_a_cell_keeps_its_lines(run_import, name, source):
    assert "| Lose 1<br>2 tugs leave\n" in run_import({name: source}).yaml


def test_a_list_in_a_cell(run_import):
    source = "<table><tr><th>Lock<th>Rules<tr><td>Old<td><ul><li>Slow<li>Free</ul></table>"
    assert "| - Slow<br>- Free\n" in run_import({"t.html": source}).yaml


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("t.html", "<dl><dt>Wharf<dd>A place to <i>load</i></dl>"),
        ("t.md", "Wharf\n: A place to *load*"),
    ],
)
def test_definition_lists(run_import, name, source):
    assert run_import({name: source}).game.notes[0].text.source == "**Wharf:** A place to *load*"


def test_colours_that_follow_results_go_in_the_legend(run_import):
    sheet = (book := openpyxl.Workbook()).active
    for row in ("d4 Day Night", "1-2 S 2S", "3 R S/R", "4 - R"):
        sheet.append(row.split())
    sheet.append(["R = Runs aground; S = Sinks"])
    for name, colour in {"B2": "FF0000", "C2": "FF0000", "C3": "FF0000"}.items():
        sheet[name].fill = PatternFill("solid", fgColor=colour)
    done = run_import({"t.xlsx": book})
    assert 'S: {text: Sinks, colour: "#ff0000"}\n      R: Runs aground' in done.yaml
    assert "marks" not in done.yaml and done.codes == []


def test_other_colours_are_marks_and_stripes_are_not(run_import):
    rows = "<tr bgcolor=#eeeeee><td>Tug<td>1<td>2<tr><td>Barge<td class=x>3<td>4"
    rows += "<tr bgcolor=#eeeeee><td>Punt<td>5<td>6"
    source = f"<style>.x {{background: gold}}</style><table><tr><th>Boat<th>Up<th>Down{rows}"
    (mark,) = run_import({"t.html": source}).table.marks
    assert mark.colour.name == "#ffd700" and len(mark.cells) == 1


@pytest.mark.parametrize(
    "source",
    [
        'd6,"Result (DRM +1 in fog, -2 at night)"\n1-3,Safe\n4+,Lost',
        "d6,Result\n1-3,Safe\n4+,Lost\nModifiers: +1 in fog; −2 at night",
    ],
)
def test_modifiers_in_a_heading_or_below(run_import, source):
    done = run_import({"t.csv": source})
    assert done.grid()[0] == "d6|Result"
    assert "modifiers:\n      - +1 in fog\n      - -2 at night\n" in done.yaml


def test_rules_link_to_the_charts_that_came_with_them(run_import):
    rules = "<h2>1.0 Fire</h2><p>Roll on the Fire Table, or <a href='c.html#r'>rally</a>."
    rules += "<h2>2.0 Rally</h2><p><a name=x></a>2.1 Stand.<p>2.2 Do <a href='#x'>that</a>."
    table = "<tr><th>d6<th>E<tr><td>1-3<td>a<tr><td>4-6<td>b</table>"
    charts = f"<h3>Fire Table</h3><table>{table}<h3>Nerve</h3><table id=r>{table}"
    done = run_import({"r.html": rules, "c.html": charts})
    first, second = done.game.books[0].rules
    assert first.text.source == "Roll on the [[fire-table]], or [[nerve|rally]]."
    assert second.rules[1].text.source == "Do [[stand|that]]." and done.codes == []


def two_colours():
    """The left half is red, and the right half is blue."""
    (image := Image.new("RGB", (1200, 600), "red")).paste("blue", (600, 0, 1200, 600))
    image.save(data := io.BytesIO(), "PNG")
    return data


def test_a_picture_is_cropped_as_in_word(run_import, tmp_path):
    (document := docx.Document()).add_paragraph("Set up so.")
    fill = document.add_picture(two_colours(), width=Mm(20))._inline.find(".//{*}blipFill")
    fill.insert(1, OxmlElement("a:srcRect", {"l": "50000", "b": "25000", "t": "-900"}))
    run_import({"t.docx": document}, *TO_FILE)
    assert ".png){width=20mm}" in written(tmp_path)
    with Image.open(next((tmp_path / "new/art").iterdir())) as image:
        assert image.convert("RGB").getcolors() == [(600 * 450, (0, 0, 255))]


def test_pictures_in_a_workbook_go_into_their_cells(run_import, tmp_path):
    sheet = (book := openpyxl.Workbook()).active
    for row in (["Ground"], ["Terrain", "Looks", "Cost"], ["Wood", None, 2], ["Fen", None, 3]):
        sheet.append(row)
    for place in ("B3", "A4", "F1"):
        picture = openpyxl.drawing.image.Image(two_colours())
        picture.width, picture.height = 48, 24
        sheet.add_image(picture, place)
    done = run_import({"t.xlsx": book}, *TO_FILE)
    written(tmp_path)
    (table,) = load_and_check(tmp_path / "new/game.yaml", None).game.tables
    shown = f"![Picture](art/{next((tmp_path / 'new/art').iterdir()).name}){{width=12.7mm}}"
    wood, fen = table.grid.rows
    assert (wood.cells[0].source, fen.key.source) == (shown, f"{shown} Fen")
    assert (table.title.source, [note.text.source for note in table.notes]) == ("Ground", [shown])
    assert "1 of its 1 pictures" in done.said


def test_cross_references_and_captions_in_word(run_import, tmp_path):
    def add(paragraph, *elements):
        for xml in elements:
            paragraph._p.append(parse_xml(xml.replace(" ", f" {nsdecls('w')} ", 1)))

    def mark(kind):
        return f'<w:r ><w:fldChar w:fldCharType="{kind}"/></w:r>'

    (document := docx.Document()).add_heading("1 Rules of moving", 1)
    add(
        document.add_paragraph("See "),
        *(mark("begin"), "<w:r ><w:instrText> REF _Ref1 \\r \\h</w:instrText></w:r>"),
        *(mark("separate"), "<w:r ><w:t>2</w:t></w:r>", mark("end"), "<w:r ><w:t>/</w:t></w:r>"),
        '<w:fldSimple w:instr=" REF _Ref2 \\h"><w:r><w:t>Table 1</w:t></w:r></w:fldSimple>',
    )
    document.add_picture(two_colours(), width=Mm(40))
    document.add_paragraph("Figure 1: A tug.", "Caption")
    add(document.add_heading("2 Locks", 1), '<w:bookmarkStart w:id="1" w:name="_Ref1"/>')
    caption = document.add_paragraph("Table 1: Tolls", "Caption")
    add(caption, '<w:bookmarkStart w:id="2" w:name="_Ref2"/>')
    for cell, text in zip(
        document.add_table(2, 2)._cells, ("Boat", "Toll", "Tug", "1"), strict=True
    ):
        cell.text = text
    run_import({"t.docx": document}, *TO_FILE)
    text = written(tmp_path)
    assert "See [[locks]]/[[table-1-tolls|Table 1]]" in text
    assert "caption: A tug.\n" in text and "Figure" not in text
