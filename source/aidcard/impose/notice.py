"""Find room on a sheet for its instructions, its rulers and a poster's map."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aidcard.impose.geometry import (
    EPSILON,
    UNPRINTED,
    PosterTile,
    SheetBox,
    SheetSide,
    SheetSize,
    printable,
)
from aidcard.model.scalars import MM

# Returns the width of some text at 1 pt, in bold or not.
Measure = Callable[[str, bool], float]
_MAP = 8 * MM


class NoticeWord(NamedTuple):
    text: str
    bold: bool = False
    # What follows it on a line: nothing inside a run of Japanese or Chinese.
    gap: str = " "


class Ruler(NamedTuple):
    unit: str
    # The distance between numbered marks.
    step: float
    steps: int
    per_step: int
    parts: int

    @property
    def length(self) -> float:
        return self.step * self.steps

    @property
    def label(self) -> str:
        return f"{self.steps * self.per_step} {self.unit}"


# The words and rulers of a line, each with its distance from the start.
Items = tuple[tuple[float, NoticeWord | Ruler], ...]
RULERS = Ruler("mm", 10 * MM, 10, 10, 10), Ruler("in", 72, 3, 1, 8)


class NoticeStyle(NamedTuple):
    size: float
    leading: float
    # The height of a ruler. A ruler that is no higher than a line has no numbers.
    ruler: float
    # The distance from the edge of the printable area.
    inset: float = 0

    @property
    def line(self) -> float:
        """Return the height of a line, from the descenders to the ascenders."""
        return 0.94 * self.size


_ROOMY = (
    NoticeStyle(8.5, 11, 5.5 * MM, 7 * MM),
    NoticeStyle(7.5, 9.5, 5 * MM),
    NoticeStyle(6.5, 8, 4.5 * MM),
)
_SLIM = NoticeStyle(6, 6.8, 0.94 * 6)


@dataclass(frozen=True)
class NoticeRow:
    """One line of a notice. In a vertical box it reads from the bottom to the top."""

    box: SheetBox
    style: NoticeStyle
    items: Items


@dataclass(frozen=True)
class Notice:
    rows: tuple[NoticeRow, ...]
    # Whether it is on a card, where it stays after cutting and so is printed in grey.
    on_card: bool = False
    map: SheetBox | None = None


class NoRoom(Exception):
    """The instructions are too long for any place on the sheet."""


def place_notice(
    side: SheetSide, words: Sequence[NoticeWord], tile: PosterTile | None, measure: Measure
) -> Notice:
    """Place a notice at the largest size that fits, and on a card only as a last resort."""
    for style in (*_ROOMY, _SLIM):
        room = printable(side.paper).grown(-style.inset)
        strips = [box.intersection(room) for box in side.waste]
        strips = [box for box in strips if min(box.width, box.height) > 0]
        strips.sort(key=lambda box: (_is_vertical(box), -round(_depth(box)), -box.top, box.left))
        map_box = _take_map(strips, tile, side.paper) if tile else None
        if (map_box or not tile) and (
            rows := _fill_strips(strips, words, style, measure, side.paper)
        ):
            return Notice(rows, map=map_box)
    # Try a margin with room for only one line last.
    margins = sorted(side.margins, key=lambda box: _depth(box) < 3 * MM)
    if rows := _fill_strips([*side.waste, *margins], words, _SLIM, measure, None):
        return Notice(rows, on_card=True)
    raise NoRoom


def _is_vertical(box: SheetBox) -> bool:
    return box.height > box.width


def _depth(box: SheetBox) -> float:
    return min(box.width, box.height)


def _take_map(strips: list[SheetBox], tile: PosterTile, paper: SheetSize) -> SheetBox | None:
    """Reserve room for the map at the end of the first strip that is deep enough."""
    for n, box in enumerate(strips):
        if _depth(box) < _MAP:
            continue
        cell = min(_depth(box), 3 * _MAP) / (tile.columns if _is_vertical(box) else tile.rows)
        cell = min(cell, 6 * MM)
        size = SheetSize(cell * tile.columns, cell * tile.rows)
        if _is_vertical(box):
            strips[n] = box._replace(top=box.top - size.height - UNPRINTED)
        else:
            strips[n] = box._replace(right=box.right - size.width - UNPRINTED)
        x, y = box.centre
        left = box.left if _is_vertical(box) and x < paper.width / 2 else box.right - size.width
        low = not _is_vertical(box) and y < paper.height / 2
        return SheetBox.at(left, box.bottom if low else box.top - size.height, size)
    return None


def _fill_strips(
    strips: Sequence[SheetBox],
    words: Sequence[NoticeWord],
    style: NoticeStyle,
    measure: Measure,
    paper: SheetSize | None,
) -> tuple[NoticeRow, ...]:
    """Lay out the instructions and rulers in `strips`.

    Return no rows unless all fit. The rows are aligned to the edge of `paper`, or centred in their
    strip if it is None.
    """
    text: list[NoticeWord | Ruler] = list(words)
    rulers: list[NoticeWord | Ruler] = list(RULERS)
    slim, gap = style is _SLIM, style.leading - style.line
    rows: list[NoticeRow] = []
    for strip in strips:
        # Each line's far side, measured into the strip, with its height and its items.
        lines: list[tuple[float, float, Items]] = []
        for queue, height in ((text, style.line), (rulers, style.ruler)):
            wrapped = _wrap(queue, max(strip.width, strip.height), style, measure)
            step = height + (gap if slim or queue is text else 2 * gap)
            first = lines[-1][0] + step if lines else height
            ends = [first + n * step for n in range(len(wrapped))]
            taken = [
                (end, height, items)
                for end, items in zip(ends, wrapped, strict=True)
                if end <= _depth(strip) + EPSILON
            ]
            count = sum(len(items) for _, _, items in taken)
            # Only the smallest type may continue from one strip to the next.
            if slim or count == len(queue):
                lines += taken
                del queue[:count]
        for end, height, items in lines:
            end += _offset_in_strip(strip, _depth(strip) - lines[-1][0], paper)
            if _is_vertical(strip):
                box = strip._replace(left=strip.left + end - height, right=strip.left + end)
            else:
                box = strip._replace(bottom=strip.top - end, top=strip.top - end + height)
            rows.append(NoticeRow(box, style, items))
    return () if text or rulers else tuple(rows)


def _offset_in_strip(strip: SheetBox, spare: float, paper: SheetSize | None) -> float:
    if not paper:
        return spare / 2
    x, y = strip.centre
    begins_at_edge = x < paper.width / 2 if _is_vertical(strip) else y > paper.height / 2
    return 0 if begins_at_edge else spare


def _wrap(
    items: Sequence[NoticeWord | Ruler], length: float, style: NoticeStyle, measure: Measure
) -> list[Items]:
    """Break items into lines, stopping at the first item that is too long for any line."""
    lines: list[list[tuple[float, NoticeWord | Ruler]]] = []
    x = length
    for item in items:
        if isinstance(item, NoticeWord):
            width, space = (style.size * measure(text, item.bold) for text in (item.text, item.gap))
        else:
            width, space = item.length + 2 + ruler_type(style) * measure(item.label, False), 3 * MM
        if width > length:
            break
        if x + width > length or not lines:
            lines.append([])
            x = 0
        lines[-1].append((x, item))
        x += width + space
    return [tuple(line) for line in lines]


def ruler_type(style: NoticeStyle) -> float:
    return min(style.size, 6.5)
