"""Cards, the blocks on them, and the author's layout settings."""

from dataclasses import replace
from typing import ClassVar, Literal

from aidcard.model.base import Element, File, Item, Ref, key, yaml_mapping
from aidcard.model.scalars import MM, ColumnCount, Paper, Share, TypeSize
from aidcard.model.text import Line

# In points. A card with a side shorter than this is cut from a sheet, and by default has no QR
# code.
SMALL_CARD = 120 * MM
MAX_COLUMNS = 12


@yaml_mapping
class Place(Element):
    """A block on a card, with settings for how it is placed there."""

    NOUN = "block on a card"
    SHORT = "block"

    block: Ref = key("The id of the block.")
    span: ColumnCount | None = key(
        "How many columns wide the block is, such as `2`, or `all`.", default=None
    )
    column: int | None = key(
        "The column that the block starts in, counted from 1 at the left.", default=None
    )
    break_: Literal["column", "page"] | None = key(
        "Start a new `column` with this block, or a new `page` on a card with `blocks`.",
        default=None,
    )
    fold: int | None = key(
        "Split a long table into this many pieces, side by side. 1 keeps it in one piece.",
        default=None,
    )
    depth: int | None = key("How many levels of a sequence's steps to print.", default=None)
    as_: Literal["list", "flow"] | None = key(
        "Print a sequence as a `list` or as a `flow` chart on this card.", default=None
    )
    side: tuple[Ref, ...] = key("Print the block only on the cards of these sides.", default=())


@yaml_mapping
class Steering(Element):
    """Layout settings. Those of a card apply to each face that does not have its own."""

    landscape: bool | None = key(
        "`true` makes the page wider than it is tall. `false` makes it upright.", default=None
    )
    columns: tuple[Share, ...] = key(
        "The number of columns, up to 12, or their shares of the width, such as `[2, 1]`.",
        default=(),
    )
    order: Literal["fixed", "any"] | None = key(
        "`any` lets blocks change places to make the text larger. `fixed` keeps your order.",
        default=None,
        default_text="any",
    )
    min_type: TypeSize | None = key(
        "The smallest font size allowed, from 4 to 72 points.", default=None
    )
    max_type: TypeSize | None = key(
        "The largest font size allowed, from 4 to 72 points.", default=None
    )
    banner: File | None = key(
        "Art across the top of the page, in place of the title band.", default=None
    )

    @property
    def shares(self) -> tuple[float, ...]:
        """Return each column's fraction of the page width. A single number is a column count."""
        sizes = [share.size for share in self.columns]
        sizes = [1] * min(max(int(sizes[0]), 1), MAX_COLUMNS) if len(sizes) == 1 else sizes
        return tuple(size / sum(sizes[:MAX_COLUMNS]) for size in sizes[:MAX_COLUMNS])


@yaml_mapping
class Face(Steering):
    """One page of a card: its front, back or inside."""

    SHORT = "blocks"

    title: Line | None = key("A title for this face, in place of the card's.", default=None)
    blocks: tuple[Place, ...] = key("The blocks on this face, by id.")


@yaml_mapping
class Card(Steering, Item):
    """A player aid to print. A game with no cards gets one card with all its blocks."""

    NEEDS = ("front", "blocks")
    EITHER = (NEEDS,)
    WITH: ClassVar = {
        "back": ("front",),
        "inside": ("front",),
        "pages": ("blocks",),
        "others": ("side",),
    }

    title: Line | None = key("The card's title, printed beside the game's title.", default=None)
    size: Paper = key(
        "The paper size: `letter`, `a4`, `tabloid`, `a3`, `half-letter`, `a5`, `poker`, `tarot`, "
        "or width and height such as `120x80mm`.",
        default=Paper.parse("letter"),
        default_text="letter",
    )
    front: Face | None = key("The blocks on the front.", default=None)
    inside: Face | None = key(
        "The blocks inside a folded card. `size` is then the size of the unfolded sheet.",
        default=None,
    )
    back: Face | None = key("The blocks on the back.", default=None)
    blocks: tuple[Place, ...] = key(
        "Blocks that fill as many pages as they need. Use this in place of `front` and `back`.",
        default=(),
    )
    pages: int | None = key("The most pages that `blocks` may fill.", default=None)
    terms: bool = key("`false` leaves out the line that explains abbreviations.", default=True)
    qr: bool | None = key(
        "Whether to print a QR code for the game's `url`. If left out, only small cards have none.",
        default=None,
    )
    side: tuple[Ref, ...] = key(
        "The side that the card is for. A list makes one card for each side.", default=()
    )
    others: Literal["hide", "grey", "gray"] = key(
        "What to do with the steps of other sides: `hide` them, or print them in `grey`.",
        default="hide",
    )
    optional_rules: bool = key(
        "`false` leaves out everything that is marked `optional`.", default=True
    )
    private: bool = key(
        "`true` keeps the card, and blocks that only it prints, out of the web reference and "
        "exports.",
        default=False,
    )

    @property
    def faces(self) -> dict[str, Face]:
        """Return the faces by name, with the card's settings as their defaults.

        The card's own `blocks` list, if it has one, is a face with the name "". A card that has
        other faces too is an error, and its draft leaves the list out.
        """
        back = self.back or (Face(at=self.at, blocks=()) if self.inside else None)
        faces = {"front": self.front, "inside": self.inside, "back": back}
        if self.blocks and not any(faces.values()):
            faces[""] = Face(at=self.at, blocks=self.blocks)
        return {
            name: replace(
                face,
                landscape=self.landscape if face.landscape is None else face.landscape,
                columns=face.columns or self.columns,
                order=face.order or self.order,
                min_type=face.min_type or self.min_type,
                max_type=face.max_type or self.max_type,
                banner=face.banner or self.banner,
            )
            for name, face in faces.items()
            if face
        }

    def face_size(self, name: str, paper: str | None = None) -> tuple[float, float]:
        """Return a face's width and height. Only `landscape` or a fold rotates the given size."""
        sheet = self.size.on(paper)
        landscape = self.landscape is not False if self.inside else self.faces[name].landscape
        width, height = sheet.width, sheet.height
        if landscape not in (None, width > height):
            width, height = height, width
        return (width / 2 if self.inside and name != "inside" else width), height

    @property
    def placed(self) -> tuple[Ref, ...]:
        return tuple(place.block for face in self.faces.values() for place in face.blocks)

    @property
    def by_side(self) -> "tuple[Card, ...]":
        """Return one card for each side, or only this card if it has fewer than two sides."""
        if len(self.side) < 2:
            return (self,)
        sides = dict.fromkeys(self.side)
        return tuple(replace(self, id=f"{self.id}-{side.name}", side=(side,)) for side in sides)
