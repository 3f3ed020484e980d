"""Draw everything on a sheet other than its pages: marks, rulers, instructions, poster map."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from aidcard.impose.geometry import MarkLine, PosterTile, SheetBox
from aidcard.impose.lettering import Lettering
from aidcard.impose.notice import Notice, NoticeRow, NoticeStyle, NoticeWord, Ruler, ruler_type

_HAIRLINE = 0.3


def draw_lines(pen: Lettering, lines: Sequence[MarkLine], notice: Notice, dark: bool) -> None:
    """Draw the marks. On a `dark` background, each gets a wider white line under it."""
    canvas, words = pen.canvas, [row.box.grown(3) for row in notice.rows]
    white, black = (1, 3 * _HAIRLINE), (0, _HAIRLINE)
    for grey, width in (white, black) if dark else (black,):
        canvas.setStrokeGray(grey)
        canvas.setLineWidth(width)
        for line in lines:
            canvas.setDash([3, 2] if line.dashed else [])
            for start, end in _segments(line, words):
                canvas.line(*start, *end)
    canvas.setDash([])


def _segments(line: MarkLine, boxes: list[SheetBox]) -> Iterator[tuple[tuple[float, float], ...]]:
    """Yield the segments of a line. A fold line is interrupted where text crosses it."""
    (x, low), (other, high) = line.start, line.end
    crossed = [box for box in boxes if box.left < x < box.right and box.width > box.height]
    if line.dashed and x == other:
        for box in sorted(crossed, key=lambda box: box.bottom):
            if low < box.top and box.bottom < high:
                if low < box.bottom:
                    yield (x, low), (x, box.bottom)
                low = box.top
        if line.start[1] < high <= low:
            return
    yield (x, low), line.end


def draw_notice(
    pen: Lettering, notice: Notice, tile: PosterTile | None, dark: bool = False
) -> None:
    grey = (0.65 if dark else 0.4) if notice.on_card else 0
    pen.canvas.setFillGray(grey)
    pen.canvas.setStrokeGray(grey)
    pen.canvas.setLineWidth(_HAIRLINE)
    for row in notice.rows:
        _draw_row(pen, row)
    if notice.map and tile:
        _draw_map(pen, notice.map, tile)


def _draw_row(pen: Lettering, row: NoticeRow) -> None:
    canvas, box, size = pen.canvas, row.box, row.style.size
    canvas.saveState()
    if box.height > box.width:
        canvas.transform(0, 1, -1, 0, box.right, box.bottom)
    else:
        canvas.translate(box.left, box.bottom)
    words = [(x, item) for x, item in row.items if isinstance(item, NoticeWord)]
    for bold, group in groupby(words, lambda pair: pair[1].bold):
        run = list(group)
        text = "".join(word.text + word.gap for _, word in run).rstrip(" ")
        pen.write(run[0][0], 0.2 * size, text, size, bold)
    for x, item in row.items:
        if isinstance(item, Ruler):
            draw_ruler(pen, x, item, row.style)
    canvas.restoreState()


def draw_ruler(pen: Lettering, x: float, ruler: Ruler, style: NoticeStyle) -> None:
    size, numbered = ruler_type(style), style.ruler > style.leading
    low, tall = 0.2 * size, style.ruler - (size + 1 if numbered else 0.4 * size)
    # Beside a card's content, a mark at each millimetre would be a smudge.
    parts = ruler.parts if numbered else 2
    base = low if numbered else low + tall / 2
    lines = [(x, base, x + ruler.length, base)]
    for n in range(ruler.steps * parts + 1):
        at = x + n * ruler.step / parts
        tick = tall * (1 if n % parts == 0 else 0.65 if 2 * n % parts == 0 else 0.4)
        start = base if numbered else base - tick / 2
        lines.append((at, start, at, start + tick))
        if numbered and n % parts == 0 and n < ruler.steps * parts:
            write = pen.centre if n else pen.write
            write(at, low + tall + 1, str(n // parts * ruler.per_step), size)
    for line in lines:
        pen.canvas.line(*line)
    pen.write(x + ruler.length + 2, low, ruler.label, size)


def _draw_map(pen: Lettering, box: SheetBox, tile: PosterTile) -> None:
    cell = box.width / tile.columns
    for row in range(tile.rows):
        for column in range(tile.columns):
            other = replace(tile, column=column, row=row)
            x, y = box.left + column * cell, box.top - (row + 1) * cell
            pen.canvas.setFillGray(0)
            pen.canvas.rect(x, y, cell, cell, fill=other == tile)
            if 6 * pen.width(other.name, True) + 2 < cell:
                pen.canvas.setFillGray(int(other == tile))
                pen.centre(x + cell / 2, y + cell / 2 - 2, other.name, 6, other == tile)
