"""A display's panel. Its lengths are in points, and true: only the type changes size."""

import re
from dataclasses import dataclass
from math import ceil

from aidcard.compose.drawing import Drawing, Figure, Rect
from aidcard.compose.panel import Content, Panel, PanelMaker
from aidcard.compose.typeset import Copy
from aidcard.compose.words import Words, inks_of, plain, styled
from aidcard.model.display import Display, Part
from aidcard.model.text import Line

EDGE, GAP, PAD = 3.0, 4.0, 2.5
# Beside the words of a row's label.
_INSET = 6.0
# A row stays on one line if it can with type of this size; else its parts wrap.
_LEGIBLE, _SMALLEST = 7.0, 6.0
# Above and below a row.
_AIR = GAP / 3


@dataclass(frozen=True)
class _Part:
    # A box's title, or a track's label.
    title: Copy
    spaces: tuple[Copy, ...]
    counters: int


@dataclass(frozen=True)
class _Row:
    unit: int
    name: str
    label: Copy
    note: Copy
    parts: tuple[_Part, ...]


@dataclass(frozen=True)
class DrawnRow:
    unit: int
    name: str
    drawing: Drawing


@dataclass(frozen=True)
class Rows(Content):
    drawn = True
    largest = 13.0
    most_air = 2.0

    space: float
    rows: tuple[_Row, ...]

    def spans(self, column: float, size: float) -> bool:
        return self._one_line(size) > column

    def excess(self, width: float, size: float, room: float) -> float:
        if over := self._cramped()[0]:
            return over
        if self._one_line(_LEGIBLE) <= width:
            return max(0, self._one_line(size) - width)
        parts = [part for row in self.rows for part in row.parts]
        widest = max(self._title(part, size) + self.space * bool(part.spaces) for part in parts)
        return max(0, self._labels(size) + widest + 2 * EDGE - width)

    def too_wide(self) -> tuple[str, str]:
        if name := self._cramped()[1]:
            return f"has a space too small for “{name}”", "shorten the name, or raise `clearance`"
        return "", "shorten its names; a display is never scaled"

    def _cramped(self) -> tuple[float, str]:
        """By how much the longest name in a track is too large for its space, and that name."""
        names = [name for row in self.rows for part in row.parts for name in part.spaces]
        sides = [max(name.least, name.set(self._inner / _SMALLEST).height) for name in names]
        if (over := max(sides, default=0) * _SMALLEST - self._inner) <= 0:
            return 0, ""
        return over, plain(inks_of(names[sides.index(max(sides))].body))

    def shape(self, width: float, size: float, room: float, extra: float = 0) -> list[DrawnRow]:
        least = self._labels(size)
        wanted = (GAP + 2 * _INSET) + max(
            max(r.label.most * size, r.note.most * _small(size)) for r in self.rows
        )
        spare = max(0, width - self._one_line(size))
        labels = min(wanted, least + spare * 0.7, max(least, width / 3)) if least else 0
        return [DrawnRow(r.unit, r.name, self._draw(r, width, labels, size)) for r in self.rows]

    def drawings(self, shape: list[DrawnRow]) -> list[Drawing]:
        return [row.drawing for row in shape]

    @property
    def _inner(self) -> float:
        return self.space - 2 * PAD

    def _labels(self, size: float) -> float:
        """The least width of the rows' labels, at which they are no taller than a space."""
        widest = 0.0
        for row in self.rows:
            width = max(row.label.least * size, row.note.least * _small(size))
            limit = max(width, 12 * size)
            while width < limit and _label_height(row, width, size) > self._inner:
                width += size / 2
            widest = max(widest, width)
        return widest + (GAP + 2 * _INSET) if widest else 0

    def _title(self, part: _Part, size: float) -> float:
        """The least width of a box, or of a track's label."""
        small = _small(size)
        width = part.title.least
        while width < part.title.most and part.title.set(width).height * small > self._inner:
            width += 0.5
        text = width * small + 2 * PAD if width else 0
        return text if part.spaces else max(text, part.counters * self.space)

    def _width(self, part: _Part, size: float) -> float:
        return self._title(part, size) + len(part.spaces) * self.space

    def _one_line(self, size: float) -> float:
        rows = (sum(self._width(part, size) + GAP for part in row.parts) for row in self.rows)
        return self._labels(size) + max(rows) - GAP + 2 * EDGE

    def _draw(self, row: _Row, width: float, labels: float, size: float) -> Drawing:
        drawing = Drawing(width, 0)
        y = _AIR
        for line in self._lines(row, width - 2 * EDGE - labels, size):
            y = self._line(drawing, line, EDGE + labels, y, size) + self.space + GAP
        room = labels - (GAP + 2 * _INSET)
        needed = _label_height(row, room, size)
        plate = Rect(EDGE, _AIR, labels - GAP, max(y - GAP - _AIR, needed + 2 * PAD))
        if row.name:
            drawing.figures.append(Figure("plate", plate, 3))
            x, y = EDGE + _INSET, plate.y + (plate.height - needed) / 2
            label, small = row.label.set(room / size), _small(size)
            drawing.lines += label.lines(x, y, room, 0, "strong", size)
            y += label.height * size
            drawing.lines += row.note.set(room / small).lines(x, y, room, 0, "ink", small)
        drawing.height = plate.bottom + _AIR
        return drawing

    def _line(
        self, drawing: Drawing, parts: list[_Part], left: float, y: float, size: float
    ) -> float:
        """Draw parts side by side. Returns the top of the last space, since a track may wrap."""
        right, boxes = drawing.width - EDGE, sum(not part.spaces for part in parts)
        spare = max(0, right - left + GAP - sum(self._width(part, size) + GAP for part in parts))
        x = left
        for part in parts:
            width = self._title(part, size)
            if not part.spaces:
                width += spare / boxes
                drawing.figures.append(Figure("box", Rect(x, y, width, self.space), 3))
            elif width and not boxes:
                # With room to spare a label takes whole spaces, so that tracks line up.
                spaces = ceil((part.title.most * _small(size) + 2 * PAD + GAP) / self.space)
                if (more := spaces * self.space - GAP * (x > left) - width) <= spare:
                    width, spare = width + more, spare - more
            self._write(drawing, part.title, Rect(x, y, width, self.space), _small(size), "label")
            x, y = self._track(drawing, part, x + width, y, right, size)
            x += GAP
        return y

    def _lines(self, row: _Row, width: float, size: float) -> list[list[_Part]]:
        lines: list[list[_Part]] = []
        used = width
        for part in row.parts:
            needed = self._width(part, size)
            if used + needed > width + 0.01:
                lines.append([])
                used = 0
            lines[-1].append(part)
            used += needed + GAP
        return lines

    def _track(
        self, drawing: Drawing, part: _Part, x: float, y: float, right: float, size: float
    ) -> tuple[float, float]:
        """Draw a track, wrapping it if need be. Returns where its last space ends."""
        start = x
        # One size for all its spaces: the largest at which each name fits.
        fitted = size * 1.3
        while fitted > _SMALLEST and not all(self._holds(name, fitted) for name in part.spaces):
            fitted = max(fitted - 0.25, _SMALLEST)
        # A track that wraps has lines of like length.
        most = max(1, int((right - start + 0.01) // self.space))
        across = ceil(len(part.spaces) / (ceil(len(part.spaces) / most) or 1))
        for n, name in enumerate(part.spaces):
            if n and n % across == 0:
                x, y = start, y + self.space + GAP
            space = Rect(x, y, self.space, self.space)
            drawing.figures.append(Figure("odd-space" if n % 2 else "space", space))
            self._write(drawing, name, space, fitted, "strong")
            x = space.right
        return x, y

    def _holds(self, name: Copy, size: float) -> bool:
        return max(name.least, name.set(self._inner / size).height) * size <= self._inner

    @staticmethod
    def _write(drawing: Drawing, copy: Copy, box: Rect, size: float, tone: str) -> None:
        setting = copy.set((box.width - 2 * PAD) / size)
        top = box.y + (box.height - setting.height * size) / 2
        drawing.lines += setting.lines(box.x, top, box.width, 0.5, tone, size)


def _small(size: float) -> float:
    """The type of a row's note and a box's title."""
    return max(size * 0.85, _SMALLEST)


def _label_height(row: _Row, width: float, size: float) -> float:
    small = _small(size)
    return row.label.set(width / size).height * size + row.note.set(width / small).height * small


def compose_display(maker: PanelMaker, display: Display) -> Panel:
    def copy(words: Words) -> Copy:
        return Copy.of(maker.fonts, words)

    def part(typed: Part) -> _Part:
        names = [styled(maker.words(name), bold=True) for name in _spaces(maker, typed)]
        title = maker.words(typed.box or typed.label) + maker.mark(typed)
        return _Part(copy(title), tuple(map(copy, names)), typed.counters)

    rows = []
    for row in display.rows:
        label = styled(maker.words(row.label), bold=True) + maker.mark(row)
        note = maker.words(row.note)
        parts = tuple(map(part, row.parts))
        if parts:
            rows.append(_Row(maker.unit(), plain(label or note), copy(label), copy(note), parts))
    if not rows:
        return maker.close("", Content())
    return maker.close("display", Rows(display.space, tuple(rows)))


def _spaces(maker: PanelMaker, part: Part) -> tuple[Line, ...]:
    """A track's values: its own, or those of the clock that it names."""
    if not part.track:
        return ()
    values = part.track.values
    clock = maker.index.clocks.get(values[0].source) if len(values) == 1 else None
    values = clock.series.values if clock else values
    return tuple(Line(re.sub(r"^-(?=\d+$)", "−", each.source), each.at) for each in values)
