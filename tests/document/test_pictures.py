"""Pictures with a size, and those that come with aidcard."""

import pdfplumber
import pytest
from PIL import Image

from aidcard.model.scalars import MM
from helpers import Page, built, faults, pdf_text, pdf_words, write

PLACES = [
    "notes: {n: 'A PICTURE b'}",
    "tables: {t: {grid: [[K, V], [k, 'PICTURE']]}}",
    "sequences: {s: {steps: ['A PICTURE b']}}",
    "flows: {f: {nodes: {a: {text: 'A PICTURE', end: true}}}}",
    "displays: {d: {rows: [{parts: [{track: 1-3, notes: {2: 'PICTURE'}}]}]}}",
    "diagrams: {d: {pictures: [{image: a.png, height: 16mm}]}}",
]


@pytest.fixture
def folder(tmp_path):
    Image.new("RGB", (400, 200), "red").save(tmp_path / "a.png")
    return tmp_path


def images(folder, text):
    with pdfplumber.open(built(folder, text, only="pdf") / "card.pdf") as pdf:
        sides = ("x0", "x1", "width", "height")
        return [{side: each[side] / MM for side in sides} for each in pdf.pages[0].images]


@pytest.mark.parametrize("place", PLACES)
def test_a_picture_prints_at_its_true_size(folder, place):
    (image,) = images(folder, place.replace("PICTURE", "![A](a.png){height=16mm}"))
    assert (image["width"], image["height"]) == pytest.approx((32, 16), abs=0.1)


def test_a_use_of_an_icon_overrides_its_size(folder):
    text = "theme: {icons: {a: {text: a.png, height: 9mm}}}\nnotes: {n: 'A [[a]] [[a]]{width=1in}'}"
    assert [each["height"] for each in images(folder, text)] == pytest.approx([9, 12.7], abs=0.1)


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_picture_stands_beside_all_the_lines_of_its_text(folder, side):
    (image,) = images(folder, f"notes: {{n: '![](a.png){{{side} height=16mm}} one<br>two'}}")
    words = pdf_words(folder / "out" / "play" / "card.pdf")
    assert words["one"]["x0"] == pytest.approx(words["two"]["x0"], abs=0.1)
    assert (image["x1"] < words["two"]["x0"]) == (side == "left")


@pytest.mark.parametrize(("height", "codes"), [("33mm", []), ("35mm", ["low-resolution"])])
def test_less_than_150_dpi_is_reported(folder, height, codes):
    game = write(folder, f"notes: {{n: '![](a.png){{height={height}}}'}}")
    assert [code for code, _ in faults(game)] == codes


@pytest.mark.parametrize("typed", ["[[icon:castel]]", "[[d6:five]]", "![](a.png){height=16}"])
def test_a_wrong_name_or_size_is_an_error(folder, typed):
    assert len(faults(write(folder, f"notes: {{n: 'A {typed}'}}"))) == 1


@pytest.mark.parametrize(("typed", "credited"), [("[[icon:castle]]", True), ("[[d6:5]]", False)])
def test_bundled_icons_are_credited(folder, typed, credited):
    out = built(folder, f"notes: {{n: 'A {typed}'}}")
    assert ("game-icons.net" in pdf_text(out / "card.pdf")) == credited
    assert ("game-icons.net" in Page(out / "index.html").text) == credited
