import io
import re
import shutil
from itertools import combinations

import pdfplumber
import pytest
import zxingcpp
from fontTools.ttLib import TTFont
from PIL import Image, ImageChops
from pypdf import PdfReader

import aidcard
from aidcard.model.theme import THEMES
from aidcard.resources import LAYOUTS
from helpers import MM, Page, built, faults, pdf_text, pdf_words, picture, write

STYLES = ["shaded", "dark", "bold", "boxed"]
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">
<path fill="red" d="M0 0h8v8z"/></svg>"""
GAME = """
    sides: {a: Red}
    sequences: {s: {steps: [{title: Move, side: a, steps: [Go]}]}}
    tables: {t: {roll: d6, grid: [[Roll, Result], [1-3, Hit], [4-6, Miss]]}}
    flows: {f: {nodes: {a: {ask: Why, exits: {Yes: b, No: a}}, b: {end: true}}}}
    displays: {d: {rows: [{label: Quay, parts: [{box: Boats}, {track: 0-3}]}]}}
    """


def fonts_of(file):
    """For each word, the name of the file that its font was made from."""
    names = {}
    for font in PdfReader(file).pages[0]["/Resources"]["/Font"].values():
        descriptor = font.get_object()["/DescendantFonts"][0]["/FontDescriptor"]
        names[descriptor["/FontName"][1:]] = descriptor["/FontFile2"].get_data()
    with pdfplumber.open(file) as pdf:
        words = pdf.pages[0].extract_words(extra_attrs=["fontname"])
    return {
        word["text"]: TTFont(io.BytesIO(names[word["fontname"]]))["name"].getDebugName(6)
        for word in words
    }


def test_ink_saver_is_black_only_whatever_the_game_brings(tmp_path):
    Image.new("RGB", (9, 9), "blue").save(tmp_path / "logo.png")
    (tmp_path / "hit.svg").write_text(SVG)
    theme = 'theme: {primary: "#c00", paper: "#fe9", logo: logo.png, icons: {hit: hit.svg}}'
    text = f'{GAME}{theme}\n    notes: {{n: "One [[hit]]"}}'
    coloured = picture(built(tmp_path, text, only="pdf") / "card.pdf")
    assert {(0, 0, 255), (255, 0, 0), (204, 0, 0)} <= {c for _, c in coloured.getcolors(1 << 24)}
    file = built(tmp_path, text, theme="ink-saver", only="pdf") / "card.pdf"
    assert all(r == g == b for _, (r, g, b) in picture(file).getcolors(1 << 24))
    assert not re.search(rb" (rg|RG)\n", PdfReader(file).pages[0].get_contents().get_data())
    ink = [
        sum(255 - n * 1.0 for n in each.convert("L").tobytes())
        for each in (coloured, picture(file))
    ]
    assert ink[1] < ink[0] / 2


@pytest.mark.parametrize("theme", THEMES)
def test_each_mark_can_be_told_without_colour(theme, tmp_path):
    marks = ", ".join(f"{{style: {each}, cells: {{column: {each}}}}}" for each in STYLES)
    grid = f"[[K, first, same, none, {', '.join(STYLES)}], [k{', Hit' * 7}]]"
    text = f"tables: {{t: {{grid: {grid}, marks: [{marks}], columns: {{widths: {[1] * 8}}}}}}}"
    file = built(tmp_path, text, theme=theme, only="pdf") / "card.pdf"
    words, page = pdf_words(file), picture(file, dpi=508).convert("1", dither=Image.Dither.NONE)
    top, bottom = round(words["k"]["top"] * 20) - 56, round(words["k"]["bottom"] * 20) + 20
    keys = ["same", "none", *STYLES]
    middles = [round((words[key]["x0"] + words[key]["x1"]) * 10) for key in keys]
    same, *cells = [page.crop((x - 246, top, x + 246, bottom)).convert("L") for x in middles]

    def apart(one, other):
        shifted = (ImageChops.offset(other, dx, 0) for dx in (-1, 0, 1))
        return min(ImageChops.difference(one, each).histogram()[255] for each in shifted)

    noise = max(apart(same, cells[0]), 50)
    assert min(apart(one, other) for one, other in combinations(cells, 2)) > 2 * noise


def test_a_games_fonts_are_told_apart_by_their_style(tmp_path):
    for name in ("STIXTwoText-Bold", "STIXTwoText-Regular", "Besley-Bold"):
        shutil.copy(LAYOUTS / "fonts" / f"{name}.ttf", tmp_path)
    theme = "{font: [STIXTwoText-Bold.ttf, STIXTwoText-Regular.ttf], title-font: Besley-Bold.ttf}"
    text = f"theme: {theme}\nnotes: {{n: {{title: Head Жук, text: plain **heavy** *slanted*}}}}"
    out = built(tmp_path, text)
    found = fonts_of(out / "card.pdf")
    assert [found[word] for word in ("plain", "heavy", "slanted", "Head", "Жук")] == [
        "STIXTwoText-Regular",
        "STIXTwoText-Bold",
        "FiraSansCondensed-Italic",
        "Besley-Bold",
        "STIXTwoText-Bold",
    ]
    assert "font-family:aidcard-title" in (out / "card.html").read_text("utf-8")


@pytest.mark.parametrize("names", [["Bold"], ["Regular", "Regular"]])
def test_fonts_that_make_no_family(names, tmp_path):
    shutil.copytree(LAYOUTS / "fonts", tmp_path / "f")
    files = ", ".join(f"f/STIXTwoText-{name}.ttf" for name in names)
    assert faults(write(tmp_path, f"theme: {{font: [{files}]}}")) == [("bad-value", 1)]


def test_an_icons_file_may_have_any_name(tmp_path):
    (tmp_path / "100% (a) hit.svg").write_text(SVG)
    text = 'theme: {icons: {hit: 100% (a) hit.svg}}\nnotes: {n: "One [[hit]]"}'
    (image,) = Page(built(tmp_path, text, only="html") / "card.html").named("img")
    assert image["alt"] == "hit"
    assert faults(write(tmp_path, "theme: {icons: {hit: lost.svg}}")) == [("missing-file", 1)]


@pytest.mark.parametrize("theme", THEMES)
def test_a_qr_code_on_the_front_leads_to_the_web_reference(theme, tmp_path):
    url = "https://example.org/a_game/*rules*?x=1&y=2"
    cards = "cards: {a: {front: [n], back: [n]}, b: {qr: false, front: [n]}}"
    out = built(tmp_path, f"url: {url}\nnotes: {{n: Hi}}\n{cards}", theme=theme, only="pdf")
    pages = [("a", 0), ("a", 1), ("b", 0)]
    read = [zxingcpp.read_barcodes(picture(out / f"{c}.pdf", n, 200)) for c, n in pages]
    assert [[code.text for code in codes] for codes in read] == [[url], [], []]


@pytest.mark.parametrize(("bleed", "points"), [("3mm", 3 * MM), ("1/4in", 18)])
def test_bleed(bleed, points, tmp_path):
    text = "theme: period\nnotes: {n: Hello}\ncards: {c: {size: poker, front: [n]}}"
    plain = pdf_words(built(tmp_path, text, only="pdf") / "c.pdf")
    file = built(tmp_path, text, bleed=bleed, only="pdf") / "c.pdf"
    page = PdfReader(file).pages[0]
    assert (page.trimbox.width, page.trimbox.height) == pytest.approx((180, 252), abs=0.01)
    grown = [side + points * way for side, way in zip(page.trimbox, (-1, -1, 1, 1), strict=True)]
    assert list(page.bleedbox) == list(page.mediabox) == pytest.approx(grown, abs=0.01)
    assert pdf_words(file)["Hello"]["x0"] == pytest.approx(plain["Hello"]["x0"], abs=0.01)
    image = picture(file, dpi=144)
    right, bottom = image.width - 2, image.height - 2
    assert image.getpixel((0, 0)) == image.getpixel((right, 0)) == (0x33, 0x40, 0x2B)
    assert image.getpixel((0, bottom)) == image.getpixel((right, bottom)) == (0xEF, 0xE4, 0xC8)


@pytest.mark.parametrize("options", [{"bleed": "3"}, {"bleed": "3cm"}, {"theme": "gothic"}])
def test_a_wrong_call(options, tmp_path):
    with pytest.raises(ValueError, match=r"length|too wide|themes"):
        built(tmp_path, GAME, **options)


def test_a_pdf_has_a_title_a_language_bookmarks_and_tags(tmp_path):
    pdf = PdfReader(built(tmp_path, f"{GAME}language: de-AT", only="pdf") / "card.pdf")
    assert (pdf.metadata.title, pdf.root_object["/Lang"]) == ("Test", "de-AT")
    assert [each.title for each in pdf.outline[1]] == ["S", "T", "F", "D"]
    assert pdf.root_object["/ViewerPreferences"]["/PrintScaling"] == "/None"

    def tags(element):
        element = element.get_object()
        if isinstance(element, dict) and "/S" in element:
            yield element["/S"], element.get("/Alt")
            for kid in element["/K"]:
                yield from tags(kid)

    found = list(tags(pdf.root_object["/StructTreeRoot"]["/K"][0]))
    assert {"/H1", "/H2", "/L", "/Table", "/TH", "/TD"} <= {tag for tag, _ in found}
    described = [alt for tag, alt in found if tag == "/Figure"]
    assert "Why" in described[0] and "Quay" in described[1]


def test_a_games_layouts_come_before_ours(tmp_path):
    write(
        tmp_path,
        "h2 { text-transform: uppercase } /* </style> */ b::after { content: '</style>' }",
        "layouts/styles/extra.css",
    )
    footer = """{% extends "aidcard/pages/footer.html" %}
        {% block credit %}{{ super() }} Club{% endblock %}"""
    write(tmp_path, footer, "layouts/pages/footer.html")
    write(
        tmp_path,
        "{% macro content(grid, piece, theme) %}<p>{{ grid.rows | length }} rows</p>{% endmacro %}",
        "layouts/blocks/table.html",
    )
    out = built(tmp_path, "tables: {straße: {grid: [[a, b], [c, d], [e, f]]}}")
    assert pdf_text(out / "card.pdf") == "TestSTRASSE2rowsTestClub"
    assert Page(out / "card.html").text == "Test Test Straße 2 rows Test Club"


def test_all_our_layouts_work_as_a_games_own(tmp_path):
    ours = (built(tmp_path, GAME) / "card.pdf").read_bytes()
    shutil.copytree(LAYOUTS, tmp_path / "layouts", ignore=shutil.ignore_patterns("*.ttf"))
    assert faults(write(tmp_path, GAME), layout=True) == []
    assert (built(tmp_path, GAME) / "card.pdf").read_bytes() == ours


@pytest.mark.parametrize(
    ("name", "text", "code", "line"),
    [
        ("pages/band.html", "Hi\n{% if %}", "bad-layout", 2),
        ("pages/band.html", "Hi\n\n{{ nothing }}", "bad-layout", 3),
        ("pages/band.html", "{{ frame.__class__.__name__ }}", "bad-layout", 1),
        ("pages/band.html", '\n{% include "../game.yaml" %}', "bad-layout", 2),
        ("pages/band.html", '{% extends "pages/band.html" %}', "bad-layout", 1),
        ("styles/extra.css", "\nh2 { background: url(paper.png) }", "bad-layout", 2),
        ("styles/extra.css", ".panel { display: none }", "bad-layout", 1),
        ("styles/extra.css", "/* a\n b */\nh2 { colour: red }", "unused-layout", 3),
        ("extra.css", "h2 { color: red }", "unused-layout", 1),
    ],
)
def test_faults_in_a_games_layouts_name_their_line(name, text, code, line, tmp_path):
    file = write(tmp_path, "", f"layouts/{name}")
    file.write_text(text)
    (found,) = aidcard.check(write(tmp_path, "notes: {n: Hi}"), layout=True)
    assert (found.code, found.file, found.line) == (code, str(file), line)


def test_a_shared_folder_of_layouts_needs_a_root(tmp_path):
    write(tmp_path, "Our house", "house/pages/footer.html")
    file = write(tmp_path, "theme: {layouts: ../house}\nnotes: {n: Hi}", "one/game.yaml")
    assert faults(file) == [("missing-file", 1)]
    aidcard.build(file, tmp_path, root=tmp_path, only="html")
    assert "Our house" in Page(tmp_path / "one/card.html").text


@pytest.mark.parametrize("style", ["shaded", "dark", "boxed"])
def test_an_empty_cell_keeps_its_mark_in_black(style, tmp_path):
    def page(marks):
        text = f"tables: {{t: {{grid: [[K, A], [k, '']], marks: [{marks}]}}}}"
        return picture(built(tmp_path, text, theme="ink-saver", only="pdf") / "card.pdf")

    assert ImageChops.difference(page(""), page(f"{{style: {style}, cells: {{row: k}}}}")).getbbox()
