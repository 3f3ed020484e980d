"""The text engine alone, with no page."""

from itertools import pairwise

import pytest
import uharfbuzz as hb
from hypothesis import given
from hypothesis import strategies as st

from aidcard.document.inline import Inline
from aidcard.layout.text import MeasuredText
from aidcard.text import unicode
from aidcard.text.font_file import Font, faces_in
from aidcard.text.lines import Hyphenation, Type, Wrapping, breaks, first_line, label_breaks
from aidcard.text.selection import Face, FontSet, Request
from helpers import seeded
from typesetting import block_font, fonts, saved, variable_font


def pieces(text, find=breaks):
    return [text[start:end] for start, end in pairwise([0, *find(text)])]


def lines(text, room, **options):
    while True:
        end, hyphen, resume = first_line(text, Type(fonts().style()), room, Wrapping(**options))
        yield text[:end] + hyphen
        if resume is None:
            return
        text = text[resume:]


@pytest.mark.parametrize(
    "parted",
    [
        "敵|の|「ユ|ニッ|ト」|は、|ちょっ|と。",
        "中|文，|可|以。",
        "ภาษา|ไทย|ง่าย",
        "Prêt ? |Oui : |go",
        "add |–1 |or |(–2) |or |−3",
        "🎲|🎲 |a",
    ],
)
def test_where_a_line_may_break(parted):
    assert pieces(parted.replace("|", "")) == parted.split("|")


def test_a_label_keeps_ranges_and_codes_whole():
    parted = "1–3 |2d6/x |re-|roll |and/or |敵|の"
    assert pieces(parted.replace("|", ""), label_breaks) == parted.split("|")


def test_bidi_levels_count_characters_and_pair_brackets():
    assert unicode.bidi_levels("🎲 אב (12) ג b") == [0, 0, 1, 1, 1, 1, 2, 2, 1, 1, 1, 0, 0]
    assert unicode.visual_order([0, 1, 2, 2, 1, 0]) == [0, 4, 2, 3, 1, 5]


def test_only_a_wholly_right_to_left_paragraph_takes_its_full_stop_along():
    assert unicode.paragraph_levels("אב.") == [1, 1, 1]
    assert unicode.paragraph_levels("a אב.") == [0, 0, 1, 1, 0]


@pytest.mark.parametrize(
    ("text", "room", "options", "wanted"),
    [
        ("one two\nsix", 9, {}, "one two|six"),
        ("an extraordinary day", 4, {}, "an|extraordinary|day"),
        ("an extraordinary", 4, {"hyphenation": Hyphenation("en-US")}, "an extra-|ordinary"),
        ("an extra\xadordinary", 4, {}, "an extra\xad-|ordinary"),
        ("an extra\xadordinary", 4, {"soft_hyphens": False}, "an|extra\xadordinary"),
        ("a 0000000", 2.2, {"break_long_words": True}, "a|0000|000"),
        ("0 0000000", 2.4, {"break_all": True}, "0 000|0000"),
        ("e\u0301e\u0301", 0, {"break_long_words": True}, "e\u0301|e\u0301"),
    ],
)
def test_lines(text, room, options, wanted):
    assert list(lines(text, room, **options)) == wanted.split("|")


@seeded(150)
@given(st.text("aWV fi-/.1\xadאבלا敵。\u0301\u200d", max_size=40), st.floats(0, 8), st.booleans())
def test_lines_lose_nothing_and_overflow_only_where_they_cannot_break(text, room, anywhere):
    found = list(lines(text, room, hyphen="=", break_long_words=anywhere))
    assert "".join(found).replace("=", "").replace(" ", "") == text.replace(" ", "")
    for line in found:
        shown = line.strip(" ")
        assert fonts().width(shown) <= room + 1e-6 or len(pieces(shown.rstrip("="))) <= 1


@seeded(100)
@given(st.text("aWV fi(1)אבשָسلام敵。⚀e\u0301", max_size=20))
def test_what_is_measured_is_what_is_placed_and_copies_whole(text):
    type_ = Type(fonts().style(), 10)
    runs, width = type_.place(text)
    assert width == pytest.approx(type_.width(text))
    assert sorted("".join(g.text for run, _ in runs for g in run.glyphs)) == sorted(text)


@seeded(100)
@given(st.text("AVTWYfrj.,'1 ", max_size=20))
def test_words_that_are_shaped_apart_keep_their_kerning_with_spaces(text):
    style = fonts().style()
    (buffer := hb.Buffer()).add_str(text)
    buffer.direction, buffer.script = "ltr", "Latn"
    hb.shape(style.font.shaper, buffer, dict(style.faces[0].features + style.features))
    whole = [place.x_advance / style.font.units for place in buffer.glyph_positions or ()]
    assert [g.advance for run in style.shape(text) for g in run.glyphs] == pytest.approx(whole)


@pytest.mark.parametrize(
    ("weight", "italic", "wanted"),
    [(400, False, 400), (500, False, 400), (600, False, 700), (100, False, 300), (400, True, 900)],
)
def test_the_nearest_face_is_chosen_as_css_says(weight, italic, wanted):
    font = Font("mine", saved(block_font().font))
    faces = FontSet(Face(font, each, each == 900) for each in (300, 400, 700, 900))
    assert faces.select(Request(("Mine",), weight, italic))[0].weight == wanted


@pytest.mark.parametrize("cff", [False, True])
def test_a_variable_font_gives_a_regular_and_a_bold(cff):
    faces = [Font("", data) for data in faces_in(variable_font(cff)).values()]
    assert [font.advance(font.glyph("a")) for font in faces] == [0.4, 0.7]


def drawn(*inks, width=100):
    return list(MeasuredText.of(fonts(), inks).wrap(width).lines(0, 0, width, 0))


def test_a_drawing_wraps_japanese_by_its_punctuation_rules():
    found = [line.pieces[0][1].text for line in drawn(Inline("敵のユニットは、止まる。"), width=3)]
    assert found == ["敵のユ", "ニット", "は、止", "まる。"]


def test_a_drawing_orders_hebrew_across_bold():
    (line,) = drawn(Inline("go אב "), Inline("גד", bold=True), Inline(", הו end"))
    texts = [ink.text.strip("\u202e\u202c") for _, ink in sorted(line.pieces, key=lambda p: p[0])]
    assert texts == ["go", ", הו", "גד", "אב", "end"]


def test_a_drawing_measures_a_line_with_its_kerning():
    (line,) = drawn(Inline("AVATAR To"))
    apart = sum(fonts().width(letter, drawn=True) for letter in "AVATAR To")
    assert line.rect.width == fonts().width("AVATAR To", drawn=True) < apart - 0.1
