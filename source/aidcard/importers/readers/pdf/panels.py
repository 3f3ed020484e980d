"""Finds the panels of a page: frames and coloured boxes whose contents are read together."""

from collections.abc import Iterator
from dataclasses import dataclass

from aidcard.importers.geometry import Rect, around, touching
from aidcard.importers.readers.pdf.page import Figure, Grid, Line, Page
from aidcard.importers.readers.pdf.rules import level_rules, upright_rules

# A rounded corner takes this much off each side.
_CORNER = 8


@dataclass(eq=False)
class Panel:
    box: Rect
    order: float
    blocks: "list[Line | Figure | Grid | Panel]"


Block = Line | Figure | Grid | Panel


def with_panels(blocks: list[Block], page: Page) -> list[Block]:
    """Replace the blocks inside each frame with a panel, from the smallest frame to the largest."""
    for box in sorted(frames(page), key=lambda box: box.area):
        inside = [block for block in blocks if box.encloses(block.box, 3)]
        crossing = (b for b in blocks if b not in inside and b.box.within(box.grown(-2)).area)
        is_heading = all(isinstance(b, Line) and b.size > 1.14 * page.em for b in inside)
        if 1 < len(inside) < len(blocks) and not is_heading and not any(crossing):
            panel = Panel(box.grown(-3), min(block.order for block in inside), inside)
            blocks = [*(block for block in blocks if block not in inside), panel]
    return blocks


def frames(page: Page) -> Iterator[Rect]:
    rules = [*level_rules(page.marks), *upright_rules(page.marks)]
    found = []
    for group in touching(rules, 2):
        box = around(rules[n] for n in group)
        drawn = [rules[n].grown(2) for n in group]
        if all(any(rule.encloses(side, _CORNER) for rule in drawn) for side in box.sides):
            found.append(box)
    fills = [m.box for m in page.marks if m.kind == "fill" and m.box.area < 0.7 * page.box.area]
    for group in touching(fills, 0.5):
        box = around(fills[n] for n in group)
        # The stripes and cells of a table are many boxes, and none is most of the whole.
        is_row = (
            sum(
                fills[n].height > box.height - 1 and page.em < fills[n].width < box.width - page.em
                for n in group
            )
            > 1
        )
        if (
            not is_row
            and max(fills[n].area for n in group) > 0.7 * box.area
            and box.height > 4 * page.em
        ):
            found += [] if any(frame.encloses(box, 3) for frame in found) else [box]
    return (box for box in found if box.width > 6 * page.em and box.height > 2 * page.em)
