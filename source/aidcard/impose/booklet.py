"""Place two pages on each side of a sheet, in order for folding and stapling as a booklet."""

from collections.abc import Sequence
from math import ceil, floor

from aidcard.impose.geometry import (
    EPSILON,
    UNPRINTED,
    PlacedPage,
    Sheet,
    SheetBox,
    SheetSide,
    SheetSize,
    SourcePage,
    TooLargeForPaper,
    mirror,
)
from aidcard.impose.marks import crop_marks, fold_marks, spine_of, spread_out, waste_around
from aidcard.model.scalars import MM

# Letter on half-letter is 64%. Much less than that is too small to read.
_MIN_SCALE = 0.6
# A book's inner margin can spare this much.
_MAX_CREEP = 4 * MM


def booklet(pages: Sequence[SourcePage], paper: SheetSize, thickness: float = 0) -> list[Sheet]:
    """Return the sheets of a booklet. Blank pages are added up to a multiple of four.

    Each sheet around another pushes that one outwards by the `thickness` of the paper. To undo
    this creep, the pages of inner sheets move towards the fold.
    """
    paper = paper.turned()
    # Landscape pages are bound at the left if there is room, and else at the top.
    wide = all(page.size.landscape and _scale(page, page.size, paper) == 1 for page in pages)
    sizes = [page.size if wide else page.size.upright() for page in pages]
    scales = [_scale(page, size, paper) for page, size in zip(pages, sizes, strict=True)]
    scale = min(scales)
    if scale < _MIN_SCALE:
        raise TooLargeForPaper(
            page for page, needed in zip(pages, scales, strict=True) if needed < _MIN_SCALE
        )
    if scale < 1 and not all(page.may_shrink for page in pages):
        raise TooLargeForPaper(page for page in pages if not page.may_shrink)
    cell = SheetSize(*(max(sides) * scale for sides in zip(*sizes, strict=True)))
    left = SheetBox.at(paper.width / 2 - cell.width, (paper.height - cell.height) / 2, cell)
    cells = left, SheetBox.at(left.right, left.bottom, cell)
    spread = SheetBox.around(cells)
    widest = max(size.width - 2 * page.margin for page, size in zip(pages, sizes, strict=True))
    margin = (cell.width - widest * scale) / 2
    # Reduced pages are not trimmed, since they no longer have their stated size.
    trim = scale == 1 and bool(crop_marks([spread], paper, front=True))
    finished = spread if trim else SheetBox.at(0, 0, paper)

    def side(numbers: tuple[int, int], outside: bool) -> SheetSide:
        placed, creep = [], min(min(numbers) // 2 * thickness, _MAX_CREEP)
        for number, box, shift in zip(numbers, cells, (creep, -creep), strict=True):
            if number < len(pages):
                page, (width, height) = pages[number], sizes[number]
                size, (x, y) = SheetSize(width * scale, height * scale), box.centre
                page_box = SheetBox.at(x + shift - size.width / 2, y - size.height / 2, size)
                turn = 0 if sizes[number] == page.size else 90
                placed.append(PlacedPage(page, page_box, spread_out(box, cells), turn, scale))
        marks = crop_marks([spread], paper, front=outside) if trim else []
        lines = (*marks, *fold_marks(finished, paper))
        spine, bands = spine_of(finished, margin, paper), waste_around(spread, paper)
        waste, margins = (
            (bands, (spine,)) if trim else ((), (spine, *_split_at_spine(spine, bands)))
        )
        return SheetSide(paper, tuple(placed), lines, waste, margins)

    last = 4 * ceil(len(pages) / 4) - 1
    applies = {"sheet-reduced": scale < 1, "sheet-staple": True, "sheet-trim": trim}
    steps = tuple(step for step in applies if applies[step])
    through = mirror(paper, "vertical")
    return [
        Sheet(
            side((last - n, n), True),
            side((n + 1, last - n - 1), False).transformed(through),
            steps,
        )
        for n in range(0, last // 2, 2)
    ]


def _split_at_spine(spine: SheetBox, bands: Sequence[SheetBox]) -> list[SheetBox]:
    halves = [
        band.intersection(half)
        for band in bands
        for half in (band._replace(right=spine.left), band._replace(left=spine.right))
    ]
    return [half for half in halves if half.width > 0]


def _scale(page: SourcePage, size: SheetSize, paper: SheetSize) -> float:
    """Return the largest scale, in whole percent, at which all the page's content is printable."""
    half = paper.width / 2 + EPSILON
    largest = min(
        half / size.width,
        (half - UNPRINTED) / (size.width - page.margin),
        (paper.height + EPSILON) / size.height,
        (paper.height + EPSILON - 2 * UNPRINTED) / (size.height - 2 * page.margin),
    )
    return min(1, floor(largest * 100) / 100)
