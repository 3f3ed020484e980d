"""Drop cells that cannot affect a table's height, since cells make measuring slow."""

import re
from dataclasses import replace

from aidcard.layout.piece import PanelPiece
from aidcard.layout.table.content import CellLayout, GridLayout
from aidcard.text.fonts import Fonts

# Matches text that has no place for a line break.
_CODE = re.compile(r"[0-9A-Za-z]*\*?[†‡]?|[-–−+][0-9]*")


def simplify_for_measuring(piece: PanelPiece, fonts: Fonts) -> PanelPiece:
    """Return a table piece that has the same height but fewer cells.

    A row of short results such as `DE` never wraps, so only its first cell is kept.
    """
    grid = piece.shape
    if not isinstance(grid, GridLayout) or any(c.down > 1 for row in grid.rows for c in row.cells):
        return piece

    def simplify(cells: tuple[CellLayout, ...]) -> tuple[CellLayout, ...]:
        codes = cells and cells[0].words and all(_is_code(cell, fonts) for cell in cells)
        return cells[:1] if codes else cells

    rows = tuple(replace(row, cells=simplify(row.cells)) for row in grid.rows)
    head = (*grid.head[:1], *map(simplify, grid.head[1:]))
    return replace(piece, shape=replace(grid, head=head, rows=rows))


def _is_code(cell: CellLayout, fonts: Fonts) -> bool:
    text = "".join(inline.text for inline in cell.words)
    if (
        any(
            inline.image or inline.change or inline.role not in ("", "mark")
            for inline in cell.words
        )
        or cell.turned
    ):
        return False
    # A sign from another font could make the line taller.
    same_font = all(fonts.font_for(sign) is fonts.font_for("0") for sign in text)
    return same_font and cell.across == 1 and len(text) < 8 and bool(_CODE.fullmatch(text))
