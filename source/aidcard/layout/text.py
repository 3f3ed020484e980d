"""Break text into lines for drawings, since SVG does not wrap text. Lengths are in em."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from aidcard.document.inline import Body, Inline, Inlines, Paragraph
from aidcard.document.pictures import set_beside
from aidcard.layout.drawing import Rect, TextLine
from aidcard.model.pictures import USUAL_SIZE, PictureLength
from aidcard.text import unicode
from aidcard.text.fonts import Fonts
from aidcard.text.lines import label_breaks

LEADING = 1.2
# Drawings print small capitals as capitals of this size.
SMALL_CAPS = 0.85
_BASELINE = 0.93
_PARAGRAPH_GAP = 0.15
_MARKER_GAP = 0.4
# The space above and below a picture in a line, and beside one that stands at the side.
_PICTURE_GAP, _SIDE_GAP = 0.05, 0.4
_SPACES = re.compile(" +")
# These control characters force a piece to run right to left, in browsers and in our PDF.
_RIGHT_TO_LEFT = "\u202e{}\u202c"


class _Piece(NamedTuple):
    """Text in one style and at one bidi level, a single space, or a picture."""

    inline: Inline
    width: float
    level: int = 0

    @property
    def height(self) -> float:
        picture = self.inline.image
        return picture.ems(1)[1] + 2 * _PICTURE_GAP if picture else LEADING

    @property
    def is_space(self) -> bool:
        return self.inline.text == " " and not self.inline.image


@dataclass
class _Word:
    """A run of pieces that cannot be broken across lines."""

    pieces: list[_Piece]
    width: float = 0
    height: float = 0
    # The space is printed unless the word ends a line; the hyphen only if it does.
    space: _Piece | None = None
    hyphen: _Piece | None = None

    @property
    def width_at_end(self) -> float:
        return self.width + (self.hyphen.width if self.hyphen else 0)


@dataclass(frozen=True)
class _Paragraph:
    words: list[_Word]
    indent: float
    marker: _Piece | None


@dataclass(frozen=True)
class _WrappedLine:
    top: float
    # The sum of the words' widths, without any kerning between words.
    width: float
    words: list[_Word]
    indent: float
    marker: _Piece | None
    height: float


@dataclass(frozen=True)
class WrappedText:
    """Text that has been broken into lines."""

    fonts: Fonts
    rows: list[_WrappedLine]
    width: float
    height: float
    # The pictures that stand at its left and right.
    sides: tuple[list[_Piece], list[_Piece]]

    def lines(
        self, x: float, y: float, width: float, align: float, tone: str = "ink", size: float = 1
    ) -> Iterator[TextLine]:
        """Position the lines in a frame. `align` is 0 for left, 0.5 for centre, 1 for right."""

        def line(placed: list[tuple[float, Inline]], rect: Rect) -> TextLine:
            pieces = tuple((rect.x + dx * size, inline) for dx, inline in placed)
            baseline = rect.y + rect.height / 2 + (_BASELINE - LEADING / 2) * size
            return TextLine(pieces, baseline, size, tone, rect)

        before, after = (_side_width(pictures) * size for pictures in self.sides)
        for left, pictures in zip(
            (x, x + width - after + _SIDE_GAP * size), self.sides, strict=True
        ):
            for picture in pictures:
                top = y + (self.height - picture.height) * size / 2
                rect = Rect(left, top, picture.width * size, picture.height * size)
                yield line([(0, picture.inline)], rect)
                left += (picture.width + _SIDE_GAP) * size
        spare = self.height - max((row.top + row.height for row in self.rows), default=0)
        for row in self.rows:
            placed, right = _place_line(self.fonts, row)
            left = x + before + (width - before - after - right * size) * align
            top = y + (row.top + spare / 2) * size
            yield line(placed, Rect(left, top, right * size, row.height * size))


class MeasuredText:
    """Text that is measured once and can then be wrapped to any width.

    `min_width` is the width of the longest word, and `max_width` the width without wrapping.
    `size` is the font size in points, which is needed only for pictures that have a fixed size.
    """

    def __init__(self, fonts: Fonts, body: Body, size: float = USUAL_SIZE) -> None:
        self._fonts, self.body, self._size = fonts, body, size
        runs = set_beside(body, whole=True)
        self._sides = (
            [self._piece(picture) for run in runs for picture in run.left],
            [self._piece(picture) for run in runs for picture in run.right],
        )
        self._beside = sum(map(_side_width, self._sides))
        self._paragraphs = [p for run in runs for p in self._flatten(run.body, 0, None)]
        self._wrapped: dict[float, WrappedText] = {}
        self.has_list = any(paragraph.indent for paragraph in self._paragraphs)
        words = [(p.indent, word) for p in self._paragraphs for word in p.words]
        self.min_width = max((indent + word.width_at_end for indent, word in words), default=0)
        self.min_width += self._beside
        self.max_width = self.wrap(1e6).width
        self.length = sum(word.width for _, word in words)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle without the cached wrappings, which would change the object's digest."""
        return type(self), (self._fonts, self.body, self._size)

    @classmethod
    def of(cls, fonts: Fonts, *paragraphs: Inlines, size: float = USUAL_SIZE) -> "MeasuredText":
        return cls(fonts, tuple(Paragraph(words) for words in paragraphs if words), size)

    def wrap(self, width: float) -> WrappedText:
        width = round(width, 2)
        if width not in self._wrapped:
            rows: list[_WrappedLine] = []
            top = 0.0
            for paragraph in self._paragraphs:
                marker = paragraph.marker
                for words, right in _break_lines(paragraph, width - self._beside + 0.011):
                    tall = max([LEADING, *(word.height for word in words)])
                    rows.append(_WrappedLine(top, right, words, paragraph.indent, marker, tall))
                    marker = None
                    top += tall
                top += _PARAGRAPH_GAP
            widest = max((row.width for row in rows), default=0) + self._beside
            pictures = (picture.height for side in self._sides for picture in side)
            height = max(top - _PARAGRAPH_GAP, 0, *pictures)
            self._wrapped[width] = WrappedText(self._fonts, rows, widest, height, self._sides)
        return self._wrapped[width]

    def balanced(self, width: float) -> WrappedText:
        """Wrap into as few lines as the width allows, and make the lines as even as possible."""
        best = self.wrap(width)
        while len(best.rows) > len(self._paragraphs) and best.width - 0.5 > self.min_width:
            narrower = self.wrap(best.width - 0.5)
            if len(narrower.rows) > len(best.rows):
                break
            best = narrower
        return best

    def height_at(self, width: float, size: float) -> float:
        """Return the height in points, for a width and a font size in points."""
        return self.wrap(width / size).height * size

    def width_within(self, size: float, height: float) -> float:
        """Return the smallest width at which the text is no taller than `height`, in points.

        If even one line is too tall, return the width of the text on one line.
        """
        width = self.min_width
        while width < self.max_width and self.wrap(width).height * size > height:
            width += max(0.5, width / 20)
        return min(width, self.max_width) * size

    def _flatten(self, body: Body, indent: float, marker: _Piece | None) -> Iterator[_Paragraph]:
        for part in body or ((Paragraph(()),) if marker else ()):
            if isinstance(part, Paragraph):
                lines: list[list[Inline]] = [[]]
                for inline in part.words:
                    lines[-1:] = [lines[-1], []] if inline.text == "\n" else [[*lines[-1], inline]]
                for line in lines:
                    yield _Paragraph(self._words(tuple(line)), indent, marker)
                    marker = None
            else:
                if marker:
                    yield _Paragraph([], indent, marker)
                signs = [_measure(self._fonts, Inline(sign, role="cue")) for sign, _ in part.items]
                hang = max(sign.width for sign in signs) + _MARKER_GAP
                for sign, (_, item) in zip(signs, part.items, strict=True):
                    yield from self._flatten(item, indent + hang, sign)
            marker = None

    def _piece(self, inline: Inline, level: int = 0) -> _Piece:
        """Measure text, or a picture, whose height is turned into em."""
        if picture := inline.image:
            height = PictureLength(ems=picture.ems(self._size)[1])
            inline = replace(inline, image=replace(picture, height=height))
        return _measure(self._fonts, inline, level)

    def _words(self, inlines: Inlines) -> list[_Word]:
        words, may_break_before = [_Word([])], False

        def add(piece: _Piece) -> None:
            words[-1].pieces.append(piece)
            words[-1].width += piece.width
            words[-1].height = max(words[-1].height, piece.height)

        for inline, level, may_break in _fragments(inlines):
            word = words[-1]
            if inline.text.strip(" ") or inline.image:
                if word.pieces and may_break_before:
                    words.append(_Word([]))
                elif word.space:
                    add(word.space)
                    word.space = None
                first, *rest = [inline.text] if inline.image else self._fonts.syllables(inline.text)
                add(self._piece(replace(inline, text=first), level))
                for syllable in rest:
                    words[-1].hyphen = _measure(self._fonts, replace(inline, text="-"), level)
                    words.append(_Word([]))
                    add(_measure(self._fonts, replace(inline, text=syllable), level))
            elif word.pieces:
                word.space = _measure(self._fonts, replace(inline, text=" "), level)
            may_break_before = may_break
        return words if words[0].pieces else []


def _measure(fonts: Fonts, inline: Inline, level: int = 0) -> _Piece:
    if inline.image:
        return _Piece(inline, inline.image.ems(1)[0], level)
    text, scale = (inline.text.upper(), SMALL_CAPS) if inline.small_caps else (inline.text, 1)
    return _Piece(inline, fonts.width(text, inline.bold, inline.italic, drawn=True) * scale, level)


def _side_width(pictures: list[_Piece]) -> float:
    return sum(picture.width + _SIDE_GAP for picture in pictures)


def as_in_html(words: Inlines) -> Inlines:
    """Make the words bold that the style sheets print bold, to measure text that is not drawn."""
    return tuple(replace(w, bold=True) if w.role in ("link", "cue") else w for w in words)


def _fragments(inlines: Inlines) -> Iterator[tuple[Inline, int, bool]]:
    """Split a paragraph at spaces, break opportunities and changes of direction.

    Yield each fragment with its bidi level, and whether a line may end after it.
    """
    texts = [unicode.OBJECT if inline.image else inline.text for inline in inlines]
    for n in range(1, len(texts)):
        # Inlines are shaped separately, so a partly bold Arabic word needs explicit joiners.
        if unicode.are_joined(texts[n - 1], texts[n]):
            texts[n - 1], texts[n] = texts[n - 1] + unicode.JOINER, unicode.JOINER + texts[n]
    text = "".join(texts)
    levels, breaks = unicode.paragraph_levels(text), set(label_breaks(text))
    cuts = {edge for spaces in _SPACES.finditer(text) for edge in spaces.span()} | breaks
    if any(levels):
        cuts |= {n for n in range(1, len(text)) if levels[n] != levels[n - 1]}
    end = 0
    for inline, inline_text in zip(inlines, texts, strict=True):
        start, end = end, end + len(inline_text)
        inside = sorted(cut for cut in cuts if start < cut < end)
        for left, right in pairwise([start, *inside, end] if inline_text else []):
            may_break = right in breaks and (right == end or not inline.whole)
            fragment = inline if inline.image else replace(inline, text=text[left:right])
            yield fragment, levels[left], may_break


def _break_lines(paragraph: _Paragraph, width: float) -> Iterator[tuple[list[_Word], float]]:
    """Yield the words of each line, and the x at which the line ends."""
    words: list[_Word] = []
    x = right = paragraph.indent
    for word in paragraph.words:
        if words and x + word.width_at_end > width:
            yield words, right
            words, x = [], paragraph.indent
        words.append(word)
        right = x + word.width_at_end
        x += word.width + (word.space.width if word.space else 0)
    yield words, right


def _place_line(fonts: Fonts, row: _WrappedLine) -> tuple[list[tuple[float, Inline]], float]:
    """Return a line's pieces from left to right, each with its x, and the line's right end."""
    pieces: list[_Piece] = []
    for word in row.words:
        after = word.hyphen if word is row.words[-1] else word.space
        pieces += [*word.pieces, after] if after else word.pieces
    runs = list(_join_pieces(fonts, pieces))
    marker = row.marker
    placed = [(row.indent - marker.width - _MARKER_GAP, marker.inline)] if marker else []
    x = row.indent
    for run in (runs[n] for n in unicode.visual_order([run.level for run in runs])):
        if not run.is_space:
            placed.append((x, run.inline))
        x += run.width
    return placed, x


def _join_pieces(fonts: Fonts, pieces: list[_Piece]) -> Iterator[_Piece]:
    """Join neighbours that share a style and direction, and measure them together.

    A space at either end stays a separate piece, because SVG would drop it.
    """
    for n in range(1, len(pieces) - 1):
        before, after = pieces[n - 1].inline, pieces[n + 1].inline
        if pieces[n].is_space and not before.image and _style(before) == _style(after):
            pieces[n] = pieces[n]._replace(inline=replace(before, text=" "))
    for (_, level), group in groupby(pieces, lambda piece: (_style(piece.inline), piece.level)):
        run = list(group)
        if run[0].inline.image:
            yield from run
            continue
        text = "".join(piece.inline.text for piece in run)
        for part in filter(None, re.split(r"(^ | $)", text)):
            shown = _RIGHT_TO_LEFT.format(part) if level % 2 and part != " " else part
            yield _measure(fonts, replace(run[0].inline, text=shown, whole=False), level)


def _style(inline: Inline) -> tuple[object, ...]:
    look = inline.bold, inline.italic, inline.colour, inline.highlight, inline.small_caps
    return *look, inline.role, inline.href, inline.image, inline.change
