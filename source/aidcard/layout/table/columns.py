"""Compute the widths of a table's columns from the widths of their text. Lengths are in em."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aidcard.document.grid import GridCell
from aidcard.document.inline import Body, Inlines, Paragraph, list_hang, plain
from aidcard.document.pictures import set_beside
from aidcard.layout.context import LayoutContext
from aidcard.text.lines import unspaced_words

# A column with no cell wider than this holds codes, which are centred and never wrapped.
_MAX_CODE_WIDTH, _MAX_PICTURES_WIDTH = 5.5, 9.0
# A column of prose with a wider cell than this holds sentences. Such a table's row keys are larger.
_WORDY, _TITLE_SIZE = 14, 1.12
# Beside a picture that stands at the side of a cell.
_SIDE_GAP = 0.4
# The total padding of a cell. `styles/tables.css` pads each side of prose by half of `_PROSE_PAD`.
_TIGHT_PAD, _CODE_PAD, _ROOMY_PAD, _PROSE_PAD = 0.4, 0.65, 1.0, 0.9
# A table with more columns than this gets tight padding.
_MANY_COLUMNS = 20
# Columns of codes all get the width of the widest, with this padding, if they then need at most
# this many times the width.
_EQUAL_PAD, _MAX_EQUAL_COST = 0.5, 1.12
_MIN_NAMES, _NAME = 4, re.compile(r"[^\W\d]{3}\D*$")
_BREAK = re.compile(r" |(?<=\d{4}–)|(?<=[^\W\d]{3}[-/])(?=[^\W\d]{3})")


@dataclass(frozen=True)
class ColumnWidths:
    """A column's width with as much wrapping as possible, and with none."""

    min_width: float
    max_width: float
    prose: bool
    # The width of the pictures that stand beside its text.
    beside: float = 0

    @property
    def comfortable(self) -> float:
        wanted = min(self.max_width, 8 + self.beside) if self.prose else 0
        return max(self.min_width, wanted)


class ColumnSizer:
    """Finds each column's widths from font metrics, which is much faster than a real layout."""

    def __init__(self, context: LayoutContext, count: int) -> None:
        self.context, self.fonts = context, context.fonts
        self.word_widths, self.full_widths, self.code_widths = ([0.6] * count for _ in range(3))
        self.prose, self.beside = [False] * count, [0.0] * count
        self.has_words = [False] * count
        self.spanning: list[tuple[int, int, float]] = []

    def add_cell(self, cell: GridCell, bold: bool = False, head: bool = False) -> None:
        column, bold = cell.column, bold or head
        word = whole = text = beside = 0.0
        for sides, indent, words in self._lines(cell):
            longest, line, letters = self._line_widths(words, bold)
            word, whole = max(word, sides + indent + longest), max(whole, sides + indent + line)
            text, beside = max(text, indent + letters), max(beside, sides)
        if cell.across > 1:
            self.spanning.append((column, cell.across, word))
            return
        self.word_widths[column] = max(self.word_widths[column], word)
        self.full_widths[column] = max(self.full_widths[column], min(whole, 9) if head else whole)
        if not head:
            # A long row of pictures may wrap.
            code = min(whole, max(text + beside, _MAX_PICTURES_WIDTH))
            self.code_widths[column] = max(self.code_widths[column], code)
            self.beside[column] = max(self.beside[column], beside)
            self.prose[column] |= text > _MAX_CODE_WIDTH
            self.has_words[column] |= text > _WORDY / 2

    def make_titles(self, keys: list[GridCell]) -> None:
        """Make room for the first line of each row key in the title font, at a larger size."""
        self.prose[0] = True
        for key in keys:
            sides, _, words = next(self._lines(key))
            text = plain(inline for inline in words if not inline.image).partition("\n")[0]
            pictures = sum(self.context.width(inline) for inline in words if inline.image)
            longest = max(map(self.fonts.title_width, self._unbreakable_pieces(text)))
            whole = self.fonts.title_width(text) + pictures
            self.word_widths[0] = max(self.word_widths[0], sides + longest * _TITLE_SIZE)
            self.full_widths[0] = max(self.full_widths[0], sides + whole * _TITLE_SIZE)

    def add_turned(self, cell: GridCell, thickness: float) -> None:
        self.spanning.append((cell.column, cell.across, thickness + _TIGHT_PAD - _PROSE_PAD))

    def _lines(self, cell: GridCell) -> Iterator[tuple[float, float, Inlines]]:
        """Yield each line's words, with the width of the pictures beside it and its indent."""

        def lines(
            body: Body, sides: float, indent: float
        ) -> Iterator[tuple[float, float, Inlines]]:
            for part in body:
                if isinstance(part, Paragraph):
                    yield sides, indent, part.words
                else:
                    hang = list_hang(part)
                    for _, item in part.items:
                        yield from lines(item, sides, indent + hang)

        if not cell.body:
            yield 0, 0, cell.words
        for run in set_beside(cell.body, whole=True) if cell.body else ():
            sides = sum(self.context.width(p) + _SIDE_GAP for p in (*run.left, *run.right))
            yield from lines(run.body or (Paragraph(()),), sides, 0)

    def _line_widths(self, words: Inlines, bold: bool) -> tuple[float, float, float]:
        """Return the width of the longest word, of the whole line, and of the line's letters."""
        word = whole = current = line = letters = most_letters = 0.0
        for inline in words:
            if inline.text == "\n":
                current = line = letters = 0
                continue
            heavy = bold or inline.role == "link"
            full = self.context.width(inline, heavy)
            line, letters = line + full, letters + (0 if inline.image else full)
            whole, most_letters = max(whole, line), max(most_letters, letters)
            # A line can break between two pictures, but a count stays with its picture.
            pieces = [None, ""] if inline.image else self._unbreakable_pieces(inline.text)
            for n, piece in enumerate(pieces):
                width = self.context.width(inline, heavy, piece) if piece != "" else 0
                current = width + (0 if n else current)
                word = max(word, current)
        return word, whole, most_letters

    def align_left(self, column: int) -> None:
        self.prose[column] = True

    def widen(self, column: int, width: float) -> None:
        self.code_widths[column] = max(self.code_widths[column], width)

    def _unbreakable_pieces(self, text: str) -> Iterator[str]:
        for word in (word for part in _BREAK.split(text) for word in unspaced_words(part)):
            *first, last = self.fonts.syllables(word)
            yield from (*(f"{syllable}-" for syllable in first), last)

    def columns(self) -> tuple[ColumnWidths, ...]:
        pad = _TIGHT_PAD if len(self.word_widths) > _MANY_COLUMNS else _CODE_PAD
        columns = zip(self.word_widths, self.code_widths, self.prose, strict=True)
        widths = [
            word + _PROSE_PAD + 0.2 if prose else max(word, code) + pad
            for word, code, prose in columns
        ]
        codes = [n for n in range(1, len(widths)) if not self.prose[n]]
        equal = max((widths[n] - pad + _EQUAL_PAD for n in codes), default=0)
        affordable = equal * len(codes) <= _MAX_EQUAL_COST * sum(widths[n] for n in codes)
        if 2 < len(codes) == len(widths) - 1 <= _MANY_COLUMNS and affordable:
            widths[1:] = [equal] * len(codes)
        for first, across, word in self.spanning:
            under = list(range(first, first + across))
            missing = max(0, word + _PROSE_PAD - sum(widths[n] for n in under))
            _widen_narrowest(widths, under, missing)
        return tuple(
            ColumnWidths(low, max(low, whole + _PROSE_PAD + 0.2), self.prose[n], self.beside[n])
            for n, (low, whole) in enumerate(zip(widths, self.full_widths, strict=True))
        )


def is_wordy(columns: tuple[ColumnWidths, ...]) -> bool:
    """Return whether a table has a column of sentences."""
    return any(column.prose and column.max_width > _WORDY for column in columns[1:])


def are_names(texts: list[str]) -> bool:
    """Return whether the texts look like a list of names, and not short results such as `DE`."""
    distinct = len(set(texts)) == len(texts) >= _MIN_NAMES
    return distinct and all(_NAME.match(text) and not text.isupper() for text in texts)


def share_width(columns: tuple[ColumnWidths, ...], width: float) -> list[float]:
    """Divide `width` among the columns, and return the width of each.

    Spare width goes first to cells that would wrap, then to headings that would wrap. The rest
    widens the narrowest columns, starting with those of short results such as `DE`.
    """
    widths = [column.min_width for column in columns]
    codes = [n for n, column in enumerate(columns) if not column.prose]
    prose = [n for n, column in enumerate(columns) if column.prose]
    roomy = [c.max_width if c.prose else c.min_width + _ROOMY_PAD - _CODE_PAD for c in columns]
    whole = [max(column.max_width, roomy[n]) for n, column in enumerate(columns)]
    if not prose:
        widths[0] += min(whole[0] - widths[0], (width - sum(widths)) * 2 / len(columns))
        _widen_narrowest(widths, codes, width - sum(widths))
        return widths
    # The square root keeps one long cell from taking all the spare width.
    for wants, power in ((roomy, 0.5), (roomy, 1), (whole, 1)):
        gaps = [max(want - now, 0) for want, now in zip(wants, widths, strict=True)]
        spare, total = width - sum(widths), sum(gap**power for gap in gaps) or 1
        for n, gap in enumerate(gaps):
            widths[n] += min(gap, spare * gap**power / total)
    # Code columns take only their share of the width that prose does not need.
    _widen_narrowest(widths, codes, (width - sum(widths)) * len(codes) / (len(columns) + 1))
    _widen_narrowest(widths, prose, width - sum(widths))
    return widths


def apply_shares(widths: list[float], shares: Sequence[float], width: float) -> list[float]:
    """Divide `width` in the proportions `shares`. No part becomes less than it is in `widths`."""
    free = [n for n, share in enumerate(shares) if share]
    while free:
        room = width - sum(current for n, current in enumerate(widths) if n not in free)
        given = {n: room * shares[n] / sum(shares[n] for n in free) for n in free}
        if all(given[n] >= widths[n] for n in free):
            return [given.get(n, current) for n, current in enumerate(widths)]
        free = [n for n in free if given[n] >= widths[n]]
    return widths


def _widen_narrowest(widths: list[float], chosen: list[int], spare: float) -> None:
    """Add spare width to the narrowest of the chosen columns, so that they become equal."""
    rising = sorted(chosen, key=widths.__getitem__)
    while rising:
        level = (sum(widths[n] for n in rising) + spare) / len(rising)
        if widths[rising[-1]] <= level:
            for n in rising:
                widths[n] = level
            return
        rising.pop()
