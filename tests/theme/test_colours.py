"""Colours that an author gives."""

import pdfplumber
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aidcard.model.colours import Colour
from aidcard.theme.palette import shades_of
from helpers import built, faults, pdf_words, picture, seeded, write

TABLE = """
    colours: {blood: "#d9534f"}
    sides: {fleet: {title: Navy, colour: "#102a70"}}
    tables:
      t:
        grid: [[K, Left, Navy], [k, FIRST, DR]]
        legend: {DE: {text: Gone, color: blood}, DR: Back}
    """


def behind(file, word):
    """The colour just before a word."""
    place = pdf_words(file)[word]
    x, y = place["x0"] - 0.3, (place["top"] + place["bottom"]) / 2
    return picture(file, dpi=254).getpixel((round(x * 10), round(y * 10)))


@seeded(200)
@given(st.tuples(*[st.integers(0, 255)] * 3))
def test_text_is_readable_on_any_colour(channels):
    shades = shades_of(Colour.parse("#{:02x}{:02x}{:02x}".format(*channels)))
    solid, reverse, text, tint, wash = (
        Colour.parse(getattr(shades, name)) for name in ("solid", "reverse", "text", "tint", "wash")
    )
    assert min(solid.contrast(reverse), text.contrast(tint), text.contrast(wash)) >= 4.5


@pytest.mark.parametrize(("cell", "is_red"), [("DE", True), ("2DE", True), ("2DR", False)])
def test_a_codes_colour_follows_the_cell(tmp_path, cell, is_red):
    text = TABLE.replace("FIRST", cell + "/DR")
    file = built(tmp_path, text, only="pdf") / "card.pdf"
    assert (behind(file, cell + "/DR") == (0xD9, 0x53, 0x4F)) == is_red


def test_a_sides_colour_shows_in_a_heading_on_paper_and_on_the_web(tmp_path):
    out = built(tmp_path, TABLE.replace("FIRST", "DE"))
    assert behind(out / "card.pdf", "Navy") == (0x10, 0x2A, 0x70)
    assert "colour-102a70" in (out / "index.html").read_text("utf-8")


def test_ink_saver_prints_no_colour_and_every_word(tmp_path):
    text = TABLE.replace("FIRST", "DE") + "notes: {n: {colour: red, text: 'A [b]{highlight}'}}"
    plain, coloured = (
        built(tmp_path / theme, text, only="pdf", theme=theme) / "card.pdf"
        for theme in ("ink-saver", "modern")
    )
    assert all(max(rgb) - min(rgb) < 8 for _, rgb in picture(plain).getcolors(10**6))
    assert pdf_words(plain).keys() == pdf_words(coloured).keys()


def test_coloured_words(tmp_path):
    file = built(tmp_path, "notes: {n: 'x [y]{colour=red}'}", only="pdf") / "card.pdf"
    with pdfplumber.open(file) as pdf:
        (red, green, _) = next(c for c in pdf.pages[0].chars if c["text"] == "y" and c["top"] > 50)[
            "non_stroking_color"
        ]
    assert red > 2 * green


@pytest.mark.parametrize("note", ["{text: a, colour: rde}", "'[a]{colour=rde}'"])
def test_an_unknown_colour_is_an_error(tmp_path, note):
    assert [code for code, _ in faults(write(tmp_path, f"notes: {{n: {note}}}"))] == ["bad-value"]
