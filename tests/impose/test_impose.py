"""Sheets are measured from their PDFs, and turned, folded and glued here as paper would be."""

import re
from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import combinations
from math import dist

import pdfplumber
import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.generic import RectangleObject
from reportlab.pdfgen.canvas import Canvas

from aidcard.impose.assemble import SourcePdfs
from aidcard.impose.drift import print_test
from aidcard.impose.duplex import Duplex
from aidcard.impose.geometry import SheetSize
from aidcard.impose.notice import NoRoom
from aidcard.impose.plan import lay_out
from aidcard.impose.sheets import SheetJob, print_sheets, words_of
from aidcard.model.assets import CustomFonts
from aidcard.model.phrases import Phrases, built_in, languages
from aidcard.text.fonts import Fonts
from helpers import MM
from typesetting import block_font, saved

POKER, TAROT, HALF, A5 = (63.5, 88.9), (69.85, 120.65), (139.7, 215.9), (148, 210)
LETTER, A4, TABLOID = (215.9, 279.4), (210, 297), (279.4, 431.8)
FONTS = Fonts()


@cache
def fonts_for(language):
    """Ours, with squares for the characters of a language that they lack."""
    if not (lacking := FONTS.lacks("".join(built_in(language).values()))):
        return FONTS
    return Fonts(custom=CustomFonts(extra=(saved(block_font(lacking, 1000).font),)))


@cache
def original(sizes, first=0, bleed=0):
    """Each page has a red frame at its margin, and its own letter at two of the frame's corners:
    a capital at the upper left, and a small one at the lower right."""
    file = BytesIO()
    canvas = Canvas(file)
    for n, (width, height) in enumerate(sizes, first):
        margin = 3.5 if min(width, height) < 120 else 7
        canvas.setPageSize((width * MM, height * MM))
        canvas.scale(MM, MM)
        canvas.setFont("Courier", 1)
        canvas.drawString(margin, height - margin, chr(ord("A") + n % 26))
        canvas.drawString(width - margin, margin, chr(ord("a") + n % 26))
        canvas.setStrokeColorRGB(1, 0, 0)
        canvas.rect(margin, margin, width - 2 * margin, height - 2 * margin)
        canvas.showPage()
    canvas.save()
    writer = PdfWriter(clone_from=file)
    for page in writer.pages:
        left, bottom, right, top = page.trimbox = RectangleObject(page.mediabox)
        page.mediabox = RectangleObject((left - bleed, bottom - 2 * bleed, right + bleed, top))
    writer.write(file := BytesIO())
    return file.getvalue()


def job(paper, flip, offset=(0, 0), language="en"):
    duplex = Duplex(flip, (offset[0] * MM, offset[1] * MM)) if flip else None
    return SheetJob("Title", language, Phrases(language, {}), fonts_for(language), paper, duplex)


def imposed(layout, cards, paper, flip=None, copies=1, bleed=0, **options):
    """A card is a list of its pages' sizes. The pages of all are lettered in one run."""
    originals, documents = SourcePdfs(), []
    for n, sizes in enumerate(cards):
        data = original(tuple(sizes), sum(map(len, documents)), bleed)
        documents.append(originals.add(f"card{n}", data))
    sheets = lay_out(layout, documents, paper, copies)
    return print_sheets(sheets, originals, job(paper, flip, **options))


class Side:
    """What is on a page of the result, in millimetres from its lower left corner."""

    def __init__(self, page):
        self.page, self.width, self.height = page, page.width / MM, page.height / MM
        own = [c for c in page.chars if c["fontname"] != "Courier"]
        self.text, self.words = "".join(c["text"] for c in own), [self.box(c) for c in own]
        self.letters = [
            (c["text"], (c["matrix"][4] / MM, c["matrix"][5] / MM))
            for c in page.chars
            if c["fontname"] == "Courier"
        ]
        shapes = (*page.rects, *page.curves)
        self.frames = [self.box(r) for r in shapes if r["stroking_color"] == (1, 0, 0)]
        self.lines = [self.box(line) for line in page.lines]
        self.dashed = [self.box(line) for line in page.lines if line["dash"] and line["dash"][0]]

    @staticmethod
    def box(thing):
        return tuple(thing[key] / MM for key in ("x0", "y0", "x1", "y1"))

    def corners(self, letter):
        """Of each copy of a page: its frame's upper left corner and its lower right."""
        found = [[at for text, at in self.letters if text == c] for c in (letter, letter.lower())]
        return list(zip(*found, strict=True))


def sides(data):
    return [Side(page) for page in pdfplumber.open(BytesIO(data)).pages]


def through(side, point, flip):
    """Where a point of a back shows on the front: the sheet swings about one of its edges."""
    x, y = point
    hinge_is_upright = (side.height > side.width) == (flip == "long")
    return (side.width - x, y) if hinge_is_upright else (x, side.height - y)


def other_corners(upper_left, lower_right, size):
    """The upper right and lower left of a frame that may lie any way up."""
    margin = 3.5 if min(size) < 120 else 7
    a, b = complex(*upper_left), complex(*lower_right)
    width, height = (side - 2 * margin for side in size)
    assert abs(b - a) == pytest.approx(abs(complex(width, height)), abs=0.05)
    across = (b - a) / complex(width, -height) * width
    return [(z.real, z.imag) for z in (a + across, b - across)]


def same_places(found, wanted):
    return len(found) == len(wanted) and all(
        any(all(dist(p, q) < 0.05 for p, q in zip(a, b, strict=True)) for a in found)
        for b in wanted
    )


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("offset", [(0, 0), (1.5, -0.5)])
@pytest.mark.parametrize(
    ("size", "paper", "copies", "sheets"),
    [
        (POKER, "letter", 11, 2),
        (POKER[::-1], "a4", 4, 1),
        (A5, "a4", 3, 2),
        (LETTER, "letter", 1, 1),
    ],
)
def test_each_back_is_behind_its_front_and_turns_like_a_page(
    size, paper, copies, sheets, offset, flip
):
    printed = sides(imposed("grid", [[size] * 2], paper, flip, copies, bleed=9, offset=offset))
    assert len(printed) == 2 * sheets
    assert sum(len(side.corners("A")) for side in printed) == copies
    for front, back in zip(printed[::2], printed[1::2], strict=True):

        def drifted(point, back=back):
            x, y = through(back, point, flip)
            return x - offset[0], y - offset[1]

        behind = [list(map(drifted, pair)) for pair in back.corners("B")]
        assert same_places(behind, [other_corners(*pair, size) for pair in front.corners("A")])
        marks = [
            line for line in back.lines if dist(line[:2], line[2:]) == pytest.approx(3, abs=0.01)
        ]
        ends = [end for line in front.lines for end in (line[:2], line[2:])]
        assert marks or size in (A5, LETTER)
        assert all(any(dist(drifted(mark[:2]), end) < 0.05 for end in ends) for mark in marks)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_a_landscape_back_is_read_after_a_quarter_turn_clockwise(flip):
    front, back = sides(imposed("grid", [[POKER, POKER[::-1]]], "a4", flip, copies=2))
    # Turned over, its top is at the left, so it begins behind the front's lower right.
    behind = [[through(back, at, flip) for at in pair] for pair in back.corners("B")]
    assert same_places(behind, [pair[::-1] for pair in front.corners("A")])


def test_cards_of_several_sizes_and_lengths_keep_their_own_backs():
    cards = [[POKER], [POKER] * 3, [TAROT] * 2, [LETTER]]
    printed = sides(imposed("grid", cards, "letter", "long"))
    pairs = {}
    for front, back in zip(printed[::2], printed[1::2], strict=True):
        backs = [(text, through(back, at, "long")) for text, at in back.letters if text.isupper()]
        for (text, _), (left, bottom, right, top) in zip(
            front.letters[::2], front.frames, strict=True
        ):
            pairs[text] = [
                each
                for each, (x, y) in backs
                if left - 1 < x < right + 1 and bottom - 1 < y < top + 1
            ]
    assert pairs == {"A": [], "B": ["C"], "D": [], "E": ["F"], "G": []}
    assert len(printed) == 4


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_nine_poker_cards_fill_one_sheet_and_the_marks_cut_them_to_size(paper):
    (side,) = sides(imposed("grid", [[POKER]], paper, copies=9, bleed=9))
    assert len(side.frames) == 9
    for left, bottom, right, top in side.frames:
        assert (right - left + 7, top - bottom + 7) == pytest.approx(POKER, abs=0.05)
        for x in (left - 3.5, right + 3.5):
            marks = [y0 for x0, y0, x1, _ in side.lines if abs(x0 - x) + abs(x1 - x) < 0.05]
            assert min(marks) < 16 and max(marks) > side.height - 16
        for y in (bottom - 3.5, top + 3.5):
            marks = [x0 for x0, y0, _, y1 in side.lines if abs(y0 - y) + abs(y1 - y) < 0.05]
            assert min(marks) < 13 and max(marks) > side.width - 13


@pytest.mark.parametrize(
    ("size", "paper", "copies"), [(POKER, "letter", 3), (POKER[::-1], "a4", 4), (A5, "a4", 1)]
)
def test_a_fold_brings_each_back_behind_its_front(size, paper, copies):
    (side,) = sides(imposed("fold", [[size] * 2], paper, copies=copies))
    (crease,) = {round(x, 3) for line in side.dashed for x in line[::2]}
    behind = [[(2 * crease - x, y) for x, y in pair] for pair in side.corners("B")]
    assert len(behind) == copies
    assert same_places(behind, [other_corners(*pair, size) for pair in side.corners("A")])


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("offset", [(0, 0), (-1, 2)])
@pytest.mark.parametrize("count", [1, 8, 10])
def test_a_booklet_reads_in_order_once_it_is_folded(count, offset, flip):
    printed = sides(imposed("booklet", [[A5] * count], "a4", flip, offset=offset))
    # The reader holds the stack so that the cover, page A, is upright.
    ((start, end),) = printed[0].corners("A")
    up = complex(134, -196) / (complex(*end) - complex(*start))
    early, late = [], []
    for front, back in zip(printed[::2], printed[1::2], strict=True):
        found = {}
        for side in (front, back):
            for letter in (text for text, _ in side.letters if text.isupper()):
                (pair,) = side.corners(letter)
                if side is back:
                    pair = [through(back, at, flip) for at in pair]
                middle = complex(side.width, side.height) / 2 + complex(*offset) * (side is back)
                a, b = ((complex(*at) - middle) * up for at in pair)
                assert (a.imag, b.imag) == pytest.approx((98, -98), abs=0.05)
                assert sorted((abs(a.real), abs(b.real))) == pytest.approx((7, 141), abs=0.05)
                found[side is back, a.real > 0] = letter
        early += [found.get((False, True), "-"), found.get((True, True), "-")]
        late = [found.get((True, False), "-"), found.get((False, False), "-"), *late]
    assert "".join(early + late) == "ABCDEFGHIJ"[:count] + "-" * (-count % 4)


def test_a_reduced_booklet_says_so_on_each_side():
    for side in sides(imposed("booklet", [[A4] * 4], "a4", "short")):
        assert "reduced to 70%" in side.text
        assert [right - left for left, _, right, _ in side.frames] == pytest.approx([196 * 0.7] * 2)


@pytest.mark.parametrize(
    ("size", "paper", "count"),
    [
        (TABLOID, "letter", 3),
        ((600, 400), "a4", 6),
        ((600, 400), "letter", 6),
        ((300, 900), "a4", 5),
    ],
)
def test_tiles_laid_cross_on_cross_make_the_whole_page(size, paper, count):
    tiles = {}
    for side in sides(imposed("poster", [[size]], paper)):
        column, row = re.search(r"Tile ([A-Z])(\d+)", side.text).groups()
        slanted = [b for b in side.lines if b[2] - b[0] > 1 and b[3] - b[1] > 1]
        (frame,) = side.frames
        assert (frame[2] - frame[0] + 14, frame[3] - frame[1] + 14) == pytest.approx(size, abs=0.05)
        crosses = {
            (round((x0 + x1) / 2 - frame[0], 2), round((y0 + y1) / 2 - frame[1], 2))
            for x0, y0, x1, y1 in slanted
        }
        content = side.page.page_obj.contents[0].get_data().decode("latin-1")
        x, y, w, h = (float(n) / MM for n in re.search(r"cm ([^a-z]+) re W", content)[1].split())
        shown = max(x, 5), max(y, 5), min(x + w, side.width - 5), min(y + h, side.height - 5)
        tiles[ord(column) - 65, int(row) - 1] = (
            crosses,
            [v - frame[n % 2] for n, v in enumerate(shown)],
        )
    assert len(tiles) == count
    for (column, row), (crosses, (left, bottom, right, top)) in tiles.items():
        if beside := tiles.get((column + 1, row)):
            assert len(crosses & beside[0]) == 2 and right - beside[1][0] == pytest.approx(
                10, abs=0.05
            )
        else:
            assert right >= size[0] - 14
        if below := tiles.get((column, row + 1)):
            assert len(crosses & below[0]) == 2 and below[1][3] - bottom == pytest.approx(
                10, abs=0.05
            )
        else:
            assert bottom <= 0
        assert (column > 0 or left <= 0) and (row > 0 or top >= size[1] - 14)


def meet(a, b):
    return all(min(a[n + 2], b[n + 2]) - max(a[n], b[n]) > -1e-6 for n in (0, 1))


@pytest.mark.parametrize(
    ("layout", "size", "paper", "copies", "language"),
    [
        ("grid", POKER, "letter", 9, "de"),
        ("grid", (25, 25), "a4", 80, "es"),
        ("grid", HALF, "letter", 2, "fr"),
        ("grid", A4, "a4", 1, "it"),
        ("grid", POKER, "letter", 9, "ru"),
        ("grid", POKER, "letter", 9, "pl"),
        ("fold", POKER, "a4", 4, "en"),
        ("fold", HALF, "letter", 1, "es"),
        ("booklet", LETTER, "letter", 1, "de"),
        ("booklet", POKER, "a4", 1, "en"),
    ],
)
def test_each_side_has_rulers_and_instructions_where_they_print_and_cover_nothing(
    layout, size, paper, copies, language
):
    flip = None if layout == "fold" else "long"
    for side in sides(imposed(layout, [[size] * 2], paper, flip, copies, language=language)):
        assert re.search(r"100\s?%", side.text) and "100 mm" in side.text and "3 in" in side.text
        lengths = [dist(line[:2], line[2:]) for line in side.lines]
        assert all(pytest.approx(length, abs=0.01) in lengths for length in (100, 76.2))
        # The boxes of letters are a little taller than their ink.
        inks = [(a + 0.3, b + 0.3, c - 0.3, d - 0.3) for a, b, c, d in side.words]
        for ink in (*inks, *side.lines):
            assert min(*ink[:2], side.width - ink[2], side.height - ink[3]) > 4.99
            assert not any(meet(ink, frame) for frame in side.frames)
        assert not any(meet(a, b) for a, b in combinations(side.frames, 2))


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("drift", [(0, 0), (2, -3.5), (-0.5, 1)])
def test_the_offset_read_from_the_test_sheet_cancels_a_drift(drift, flip):
    def middles(side, things, turned):
        for x0, y0, x1, y1 in map(side.box, things):
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            if turned:
                x, y = (a + b for a, b in zip(through(side, (x, y), flip), drift, strict=True))
            yield (x, y), x1 - x0 < y1 - y0

    front, back = sides(print_test(SheetSize(210 * MM, 297 * MM), job("a4", flip)))
    pointers = [at for at, _ in middles(front, front.page.curves, False)]
    labels = [
        (word["text"], ((word["x0"] + word["x1"]) / 2 / MM, front.height - word["bottom"] / MM))
        for word in front.page.extract_words()
        if re.fullmatch(r"-?[\d.]+", word["text"])
    ]
    read = {}
    scale = [line for line in back.page.lines if abs(line["width"] + line["height"] - 16 * MM) < 1]
    for at, upright in middles(back, scale, True):
        hit = [
            p for p in pointers if dist(p, at) < 9 and abs(p[1 - upright] - at[1 - upright]) < 0.1
        ]
        if hit:
            assert upright not in read
            read[upright] = float(min(labels, key=lambda label: dist(label[1], hit[0]))[0])
    offset = read[True], read[False]
    front, back = sides(imposed("grid", [[POKER] * 2], "a4", flip, offset=offset))
    ((start, _),) = back.corners("B")
    landed = [a + b for a, b in zip(through(back, start, flip), drift, strict=True)]
    assert dist(landed, other_corners(*front.corners("A")[0], POKER)[0]) < 0.05


def test_a_page_that_its_pdf_turns_is_placed_as_it_is_shown():
    writer = PdfWriter(clone_from=BytesIO(original((POKER,))))
    writer.pages[0].rotate(90)
    writer.write(file := BytesIO())
    originals = SourcePdfs()
    sheets = lay_out("grid", [originals.add("card", file.getvalue())], "a4")
    (side,) = sides(print_sheets(sheets, originals, job("a4", None)))
    (((x0, y0), (x1, y1)),) = side.corners("A")
    assert (x1 - x0, y1 - y0) == pytest.approx((-81.9, -56.5), abs=0.05)


def test_a_character_of_another_font_is_drawn_and_endless_words_are_refused():
    def printed(words):
        own = replace(job("a4", None), say=Phrases("en", {"sheet-cut": words}))
        originals = SourcePdfs()
        sheets = lay_out("grid", [originals.add("card", original((POKER,)))], "a4")
        return sides(print_sheets(sheets, originals, own))[0]

    assert len(printed("Cut ★").page.curves) == len(printed("Cut").page.curves) + 1
    with pytest.raises(NoRoom):
        printed("Cut here. " * 2000)


def test_japanese_instructions_break_between_characters_and_gain_no_spaces():
    words = words_of("トンボで切る。 A4 に")
    assert "".join(word.text + word.gap for word in words) == "トンボで切る。 A4 に "
    assert [word.text for word in words[4:6]] == ["切", "る。"]


def test_a_long_book_stores_each_page_once_however_many_copies():
    reader = PdfReader(BytesIO(imposed("booklet", [[A5] * 201], "a4", "short", copies=2)))
    forms = [ref.idnum for page in reader.pages for ref in page["/Resources"]["/XObject"].values()]
    assert (len(reader.pages), len(forms), len(set(forms))) == (204, 402, 201)


@pytest.mark.parametrize("language", languages())
def test_each_language_has_all_the_words_and_room_for_them(language):
    def blanks(words):
        own = {key: text for key, text in words.items() if key.startswith("sheet-")}
        return {key: sorted(re.findall(r"\{\w+\}", text)) for key, text in own.items()}

    assert blanks(built_in(language)) == blanks(built_in("en"))
    options = {"offset": (-2.5, -1.5), "language": language}
    print_test(SheetSize(215.9 * MM, 279.4 * MM), job("letter", "short", **options))
    imposed("booklet", [[LETTER], [POKER]], "letter", "short", **options)
    imposed("grid", [[POKER] * 2], "letter", "short", 9, **options)
    imposed("poster", [[(389, 550)]], "a4", language=language)
