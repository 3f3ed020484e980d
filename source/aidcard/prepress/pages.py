"""Put a PDF's pages in the order and the position that a shop asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from aidcard.impose.geometry import UNPRINTED, SheetBox, SheetSize
from aidcard.impose.marks import REACH
from aidcard.prepress.geometry import Matrix
from aidcard.prepress.shops import ShopOrder

DocumentKind = Literal["card", "book", "cover"]
_TURNS = {0: Matrix(), 90: Matrix(0, 1, -1, 0), -90: Matrix(0, -1, 1, 0)}


@dataclass(frozen=True)
class ShopPage:
    """A page of a shop's file. Its boxes are in points."""

    # The index of the page that it shows, or None for the blank back of a card.
    source: int | None
    size: SheetSize
    bleed: SheetBox
    trim: SheetBox
    # Anticlockwise, in degrees.
    turn: int = 0

    def matrix(self, trim: SheetBox) -> Matrix:
        """Return the matrix that moves a page with that trim box here."""
        (x, y), (to_x, to_y) = trim.centre, self.trim.centre
        return Matrix(e=-x, f=-y).then(_TURNS[self.turn]).then(Matrix(e=to_x, f=to_y))


def shop_pages(sizes: Sequence[SheetSize], kind: DocumentKind, order: ShopOrder) -> list[ShopPage]:
    """Return the pages of a file, given the trimmed size of each page that was printed."""
    shop, pages = order.shop, []
    for n, size in enumerate(sizes):
        turn = 0
        if kind == "card" and shop.upright and size.landscape:
            # Two landscape faces turn opposite ways, so that their tops are on the same edge.
            turn, size = -90 if n % 2 and sizes[n - 1].landscape else 90, size.turned()
        left = right = order.bleed
        if kind == "book" and not shop.spine_bleed:
            left, right = (left, 0) if n % 2 else (0, right)
        slug = UNPRINTED + REACH if order.crop_marks else 0
        trim = SheetBox.at(slug + left, slug + order.bleed, size)
        bleed = SheetBox(slug, slug, trim.right + right, trim.top + order.bleed)
        pages.append(
            ShopPage(n, SheetSize(bleed.right + slug, bleed.top + slug), bleed, trim, turn)
        )
    if kind == "card" and shop.decks:
        pages += [replace(pages[-1], source=None)] * (len(pages) % 2)
        pages[::2], pages[1::2] = pages[1::2], pages[::2]
    return pages
