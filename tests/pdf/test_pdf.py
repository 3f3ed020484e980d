import re
from collections import Counter

import pdfplumber
import pytest
from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import Image

import aidcard
from aidcard.layout.card import fit
from aidcard.resources import LAYOUTS
from helpers import MM, built, faults, pdf_pages, pdf_text, write

LONG = "Each unit in the hex rolls one die and adds its morale to what it rolled"


def steps(count, more=""):
    lines = "".join(f"      - Step{n}x {LONG}\n" for n in range(count))
    return f"sequences:\n  s:\n    title: Turn\n    steps:\n{lines}{more}"


def rows(count):
    lines = "".join(f"      {n} | Result{n}x\n" for n in range(1, count + 1))
    return f"tables:\n  t:\n    title: Loot\n    grid: |\n      Key | Outcome\n{lines}"


def sizes(tmp_path, text):
    return aidcard.build(write(tmp_path, text), tmp_path / "out", only="pdf").outputs[0].type_sizes


def test_type_grows_where_there_is_room(tmp_path):
    card = "cards: {c: {size: a5, front: [s]}}"
    few, some, many = (sizes(tmp_path, steps(count, card))[0] for count in (3, 25, 50))
    assert few == 16
    assert few > some > many >= 6


def test_the_next_size_up_would_not_fit(tmp_path, monkeypatch):
    text = steps(30, "cards: {c: {size: a5, front: [s]}}")
    (size,) = sizes(tmp_path, text)
    monkeypatch.setattr(fit, "SMALLEST", round(size * 10) + 4)
    assert faults(write(tmp_path, text), layout=True) == [("overflow", 2)]


def test_overflow_names_the_block_and_the_excess_and_a_draft_loses_nothing(tmp_path):
    file = write(tmp_path, steps(30, "cards: {c: {size: poker, front: [s]}}"))
    with pytest.raises(aidcard.GameError, match=r"`s` is \d+\.\d mm too tall .* 6 pt"):
        aidcard.build(file, tmp_path / "out")
    assert not (tmp_path / "out").exists()
    aidcard.build(file, tmp_path / "out", draft=True)
    pages = pdf_pages(tmp_path / "out/play/c.pdf")
    assert len(pages) > 1 and all("DRAFT" in page for page in pages)
    assert re.findall(r"Step(\d+)x", "".join(pages)) == [str(n) for n in range(30)]


def test_a_long_table_continues_with_its_header_and_its_own_footnotes(tmp_path):
    marks = "    marks: [{cells: {row: 119}, unsure: Torn}]\ncards: {c: {size: tarot, blocks: [t]}}"
    pages = pdf_pages(built(tmp_path, rows(120) + marks + "\ndoubts: print", only="pdf") / "c.pdf")
    assert len(pages) > 2
    assert all("Outcome" in page for page in pages)
    assert ["continued" in page for page in pages] == [False] + [True] * (len(pages) - 1)
    assert ["Torn" in page for page in pages] == [False] * (len(pages) - 1) + [True]
    assert re.findall(r"Result(\d+)x", "".join(pages)) == [str(n) for n in range(1, 121)]


def test_a_panel_that_fits_a_column_is_not_split(tmp_path):
    notes = "".join(f'  n{n}: "- {LONG}\\n- {LONG}\\n- {LONG}"\n' for n in range(30))
    assert "continued" not in pdf_text(built(tmp_path, f"notes:\n{notes}", only="pdf") / "card.pdf")


def test_each_page_spells_out_its_own_terms(tmp_path):
    game = steps(1).replace("Step0x", "Spend MP") + rows(60).replace("Result60x", "ZOC")
    game += "terms: {MP: Movement point, ZOC: Zone}\nnotes: {n: Last ZOC}\n"
    game += "cards: {c: {size: tarot, order: fixed, blocks: [s, n, t]}}"
    first, *_, last = pdf_pages(built(tmp_path, game, only="pdf") / "c.pdf")
    assert "Movement point" in first and "Movement point" not in last and "Zone" in last


def test_a_chart_folds_to_share_its_page(tmp_path):
    nodes = ", ".join(f"n{n}: {{text: Step {n}, next: n{n + 1}}}" for n in range(19))
    game = f"flows: {{f: {{nodes: {{{nodes}, n19: {{end: true}}}}}}}}\n"
    game += "displays: {d: {rows: [{parts: [{track: 1-60}]}]}}\ncards: {c: {front: [f, d]}}"
    assert sizes(tmp_path, game)[0] >= 9


def test_a_games_own_card_turns_for_a_wide_table(tmp_path):
    line = " | ".join(f"WW{n}" for n in range(36))
    out = built(tmp_path, f"tables:\n  t:\n    grid: |\n      {line}\n      {line}", only="pdf")
    with pdfplumber.open(out / "card.pdf") as pdf:
        assert [(page.width, page.height) for page in pdf.pages] == [(792, 612)]


@pytest.mark.parametrize("order", ["fixed", "any"])
def test_order_is_kept_when_asked(order, tmp_path):
    lengths = [1, 1, 16, 16, 4, 4]
    notes = "".join(f"  n{n}: Note{n}x {f'{LONG} ' * count}\n" for n, count in enumerate(lengths))
    card = f"cards: {{c: {{order: {order}, size: a5, front: [n0, n1, n2, n3, n4, n5]}}}}"
    found = re.findall(r"Note(\d)x", pdf_text(built(tmp_path, f"notes:\n{notes}{card}") / "c.pdf"))
    assert sorted(found) == list("012345") and found[0] == "0"
    assert (found == sorted(found)) == (order == "fixed")


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_displays_print_at_true_size(paper, tmp_path):
    text = """
        clocks: {turn: 1-30}
        displays:
          d:
            counter: 5/8in
            rows:
              - {label: Quay, parts: [{box: Boats, counters: 2}, {track: 0-4}]}
              - {parts: [{track: turn}]}
        """
    with pdfplumber.open(built(tmp_path, text, paper=paper, only="pdf") / "card.pdf") as pdf:
        page = pdf.pages[0]
        sides = Counter((round(r["width"] / MM, 2), round(r["height"] / MM, 2)) for r in page.rects)
        assert (
            sum(n for side, n in sides.items() if side == pytest.approx((17.875,) * 2, abs=0.02))
            == 35
        )
        outlines = (c for c in page.curves if c["stroke"] and c["height"] / MM > 17.85)
        assert min(box["width"] for box in outlines) / MM >= 2 * 17.875


def test_only_bundled_fonts_are_used_and_all_are_embedded(tmp_path):
    text = "**a** *b* ***c*** ⚀ ⚓ ↻ ★ ✓ Ж x\u2011y 1\u202f000"
    nodes = f"{{a: {{text: '{text}', end: true}}}}"
    file = built(tmp_path, f"notes: {{n: '{text}'}}\nflows: {{f: {{nodes: {nodes}}}}}") / "card.pdf"
    with pdfplumber.open(file) as pdf:
        names = {char["fontname"] for char in pdf.pages[0].chars}
        fonts = [
            font.resolve() for font in pdf.pages[0].page_obj.resources["Font"].resolve().values()
        ]
        descriptors = [font["DescendantFonts"][0].resolve()["FontDescriptor"] for font in fonts]
        assert all("FontFile2" in descriptor.resolve() for descriptor in descriptors)
    assert len(names) >= 7 and all("aidcard" in name for name in names)
    assert pdf_text(file).count("⚀⚓↻★✓Ж") == 2


def test_a_declared_font_supplies_a_missing_character(tmp_path):
    font = TTFont(LAYOUTS / "fonts" / "FiraSansCondensed-Regular.ttf")
    cutter = subset.Subsetter()
    cutter.populate(text="A")
    cutter.subset(font)
    for table in font["cmap"].tables:
        table.cmap = {ord("漢"): "A"}
    font.save(tmp_path / "own.ttf")
    out = built(tmp_path, "theme: {extra-fonts: [own.ttf]}\nnotes: {n: Elite 漢}")
    assert "Elite漢" in pdf_text(out / "card.pdf")
    assert "font-family:aidcard-extra0" in (out / "card.html").read_text("utf-8")


def test_images_are_embedded_everywhere(tmp_path):
    Image.new("RGB", (40, 40), "red").save(tmp_path / "my icon.png")
    text = """
        values: {hit: "![hit](<my icon.png>)"}
        notes: {n: "One [[hit]] here"}
        tables: {t: {grid: [[a, b], [c, "[[hit]]"]]}}
        flows: {f: {nodes: {a: {text: "Take [[hit]]", end: true}}}}
        """
    out = built(tmp_path, text)
    with pdfplumber.open(out / "card.pdf") as pdf:
        assert len(pdf.pages[0].images) == 3
    assert (out / "card.html").read_text("utf-8").count("data:image/png;base64,") == 1


def test_an_svg_may_name_no_other_file(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "other.png")
    image = f'<image href="{(tmp_path / "other.png").as_uri()}" width="4" height="4"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">{image}</svg>'
    (tmp_path / "a.svg").write_text(svg)
    with pytest.raises(aidcard.GameError, match="name no other file"):
        built(tmp_path, "notes: {n: 'See ![a](a.svg)'}")
