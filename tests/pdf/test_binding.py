"""Covers, blank pages and the page budget of a book."""

import json
import re
from math import inf
from types import SimpleNamespace

import pdfplumber
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

import aidcard
from aidcard.impose.booklet import booklet
from aidcard.impose.geometry import SheetSize, SourcePage
from aidcard.layout.book.budget import fit_to_budget
from helpers import MM, built, claims_pdf_ua, faults, pdf_pages, picture, seeded, write

COVERED = """
    books:
      b:
        size: 100x150mm
        index: false
        front-cover: red.png
        back-cover: blue.png
        back-text: For two players.
        binding: glued
        thickness: 1mm
        rules: [{title: A, text: One}, {title: B, text: Two, break: page}]
"""


@pytest.fixture
def art(tmp_path):
    for colour in ("red", "blue"):
        Image.new("RGB", (1300, 1900), colour).save(tmp_path / f"{colour}.png")
    return tmp_path


def test_covers_fill_the_outside_and_blank_pages_are_blank(art, for_verapdf):
    aidcard.build(
        write(art, COVERED + "    title: Covered", "covered.yaml"),
        for_verapdf,
        bleed="3mm",
        only="pdf",
    )
    pages = pdf_pages(file := for_verapdf / "covered/b.pdf")
    assert "Contents" in pages[1] and "Two" in pages[3] and claims_pdf_ua(file)
    assert [pages[0], *pages[4:]] == ["", "", "", "", "For two players.Covered"]
    assert picture(file, 0, 20).getcolors()[0][1] == (255, 0, 0)
    back = picture(file, 7, 20)
    assert back.getpixel((0, 0)) == back.getpixel((back.width - 2, back.height - 2)) == (0, 0, 255)


def test_a_wrap_around_has_a_spine_for_its_pages(art):
    text = COVERED.replace("Two,", "Two, rules: [" + "{text: x, break: page}, " * 8 + "],")
    result = aidcard.build(write(art, text), art, shop="pdf-x4")
    inside, cover = (output.path for output in result.outputs)
    assert len(pdf_pages(inside)) == 12 and "players" not in "".join(pdf_pages(inside))
    assert PdfReader(cover).pages[0].trimbox.width / MM == pytest.approx(100 + 6 + 100)
    with pdfplumber.open(cover) as pdf:
        turned = [char for char in pdf.pages[0].chars if not char["upright"]]
    assert "".join(char["text"] for char in turned) == "Test: B"
    assert all(103 < char["x0"] / MM < char["x1"] / MM < 109 for char in turned)
    image = picture(cover, 0, 20)
    (back_red, _, back_blue), (front_red, _, front_blue) = (
        image.getpixel((x, 2)) for x in (9, 150)
    )
    assert back_blue > back_red and front_red > front_blue


def test_a_back_cover_that_is_too_long(tmp_path):
    text = f"books: {{b: {{size: 100x100mm, back-text: {'Buy it now. ' * 300}, rules: [Go.]}}}}"
    assert faults(write(tmp_path, text), layout=True) == [("overflow", 1)]


def long_book(keys):
    rules = [
        {"title": f"Part{n}x", "text": "Armies march and then they fight. " * 5} for n in range(22)
    ]
    return f"books: {{b: {{size: 100x150mm, index: false, {keys}, rules: {json.dumps(rules)}}}}}"


def test_a_budget_is_filled_and_the_rules_start_under_the_contents(tmp_path):
    pages = pdf_pages(built(tmp_path, long_book("pages: 8"), only="pdf") / "b.pdf")
    assert len(pages) == 8 and all(pages)
    assert any(re.search(r"Part21x\d", page) and "Armies" in page for page in pages)
    listed = re.findall(r"(Part\d+x)(\d)", "".join(pages[:3]))
    assert len(listed) >= 22
    for title, number in listed[-22:]:
        assert f"{title}Armies" in pages[int(number) - 1]


def test_a_book_over_its_budget_says_how_far(tmp_path):
    (found,) = aidcard.check(write(tmp_path, long_book("pages: 4, min-type: 9.5")), layout=True)
    assert found.code == "overflow"
    assert re.search(r"is [2-5]\.\d pages over its 4, even with 9.5 pt", found.message)


def test_the_preflight_counts_blank_pages(tmp_path):
    file = write(
        tmp_path, "books: {b: {size: 100x100mm, index: false, contents: false, rules: [Go.]}}"
    )
    (found,) = aidcard.check(file, shop="pdf-x4")
    assert found.code == "page-count" and "2 blank pages" in found.message


@seeded(60)
@given(st.floats(4, 60), st.integers(4, 40), st.floats(0.5, 3), st.floats(10, 14))
def test_the_search_finds_the_largest_size_that_fits(length, pages, power, widest):
    def length_at(size):
        return length * (size / 10) ** power if size <= widest else inf

    book = SimpleNamespace(id="b", at="b", pages=pages, type_limits=(0, 0), type_size=0)
    fitting = [n / 4 for n in range(32, 49) if length_at(n / 4) <= pages]
    size, problems = fit_to_budget(book, 10, length_at)
    assert size == max(fitting, default=8)
    codes = ["overflow"] if not fitting else ["page-count"] * (pages - length_at(size) >= 4)
    assert [problem.code for problem in problems] == codes


def test_inner_sheets_of_a_booklet_move_towards_the_fold():
    pages = [SourcePage("b", n, SheetSize(400, 560), 20) for n in range(12)]
    sheets = booklet(pages, SheetSize(595, 842), thickness=0.5)
    for n, sheet in enumerate(sheets):
        for placed in (*sheet.front.placed, *sheet.back.placed):
            assert abs(placed.box.centre[0] - 421) == pytest.approx(200 - 0.5 * n)
            assert placed.clip.right <= 421 or placed.clip.left >= 421
