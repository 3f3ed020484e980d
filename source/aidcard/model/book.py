"""Rulebooks, both those that aidcard prints and those that are printed elsewhere."""

from dataclasses import field
from typing import Annotated, ClassVar, Literal

from aidcard.model.base import BY_NAME, Element, File, Item, Ref, Remark, Sidebar, key, yaml_mapping
from aidcard.model.numbering import Numbering
from aidcard.model.scalars import Length, Paper, TypeSize
from aidcard.model.text import Line, Prose


@yaml_mapping
class Figure(Item):
    """A picture in a rulebook."""

    SHORT = "image"

    image: File = key("The image file.")
    caption: Line | None = key("Text below the picture, after its number.", default=None)
    width: Length | None = key(
        "The printed width, such as `60mm`. If left out, the image's own width, up to one column.",
        default=None,
    )


@yaml_mapping
class Rule(Item):
    """A chapter, section or single rule of a rulebook. aidcard numbers it for you."""

    SHORT = "text"
    NEEDS = ("title", "text", "show", "rules", "figure", "example")

    number: str = key(
        "A fixed number for the rule. `none` leaves it and the rules inside it unnumbered.",
        default="",
    )
    title: Line | None = key(
        "The heading. Titles on the first two levels are listed in the contents.", default=None
    )
    optional: bool = key("`true` marks the rule as optional.", default=False)
    break_: Literal["column", "page"] | None = key(
        "Start a new `column` or a new `page` with this rule.", default=None
    )
    index: tuple[Line, ...] = key(
        "More words to list the rule under in the index. `none` leaves it out of the index.",
        default=(),
    )
    text: Prose | None = key(
        "The text of the rule. It can have paragraphs and lists.", default=None
    )
    sidebar: Sidebar | None = key(
        "A small box at the right, which the rule's text runs around.", default=None
    )
    exception: tuple[Remark, ...] = key(
        "Exceptions to the rule, printed after its text.", default=()
    )
    show: tuple[Ref, ...] = key("The ids of tables or other blocks to print here.", default=())
    figure: tuple[Figure, ...] = key("Pictures to print here.", default=())
    example: tuple[Remark, ...] = key("Examples of play, set apart from the rule.", default=())
    play_note: tuple[Remark, ...] = key("Advice for players, set apart from the rule.", default=())
    design_note: tuple[Remark, ...] = key(
        "The designer's comments, set apart from the rule.", default=()
    )
    rules: "tuple[Rule, ...]" = key("The rules inside this one.", default=())

    @property
    def unnumbered(self) -> bool:
        return self.number.casefold() == "none"


@yaml_mapping
class KnownNumber(Element):
    """A rule of a book that is printed elsewhere, listed so that references can be checked."""

    NOUN = "rule number"
    SHORT = "title"

    name: str = key("The number of the rule, without the book's prefix.")
    title: Line | None = key("The title of the rule.", default=None)


@yaml_mapping
class Book(Item):
    """A rulebook. aidcard prints it if it has `rules`. Otherwise you can only refer to it."""

    NEEDS = ("rules", "title", "prefix", "numbers")
    EITHER = (("rules", "numbers"),)
    WITH: ClassVar = {
        **dict.fromkeys(("size", "columns", "type", "cover", "text", "contents"), ("rules",)),
        **dict.fromkeys(("glossary", "index", "pages", "binding", "spine"), ("rules",)),
        **dict.fromkeys(("front-cover", "back-cover", "back-text", "thickness"), ("rules",)),
        **dict.fromkeys(("min-type", "max-type"), ("pages",)),
        "cover-title": ("front-cover",),
    }

    title: Line | None = key("The title of the book.", default=None)
    prefix: str = key(
        "Letters before each rule number, as in CR 3.1. Give a prefix to every book but the first.",
        default="",
    )
    numbering: Numbering = key(
        "How rules are numbered: `decimal` (3, 3.7, 3.7.10), `case` (5.0, 5.3, 5.37), "
        "`short-case` (5, 5.3, 5.37), `outline` (I, I.A, I.A.1), or a style for each level, such "
        "as `A 1 a`.",
        default=Numbering.parse("decimal"),
        default_text="decimal",
    )
    size: Paper = key(
        "The page size: `letter`, `a4`, `half-letter`, `a5`, or a size such as `170x240mm`.",
        default=Paper.parse("letter"),
        default_text="letter",
    )
    columns: Literal["1", "2"] | None = key(
        "`1` or `2` columns of text. If left out, pages from 180 mm wide get two.", default=None
    )
    type: TypeSize | None = key(
        "The font size in points. If left out, it is 10, or 9.5 on narrow pages.", default=None
    )
    pages: int | None = key(
        "The number of pages to fill, with the covers. The font size is chosen to fit.",
        default=None,
    )
    min_type: TypeSize | None = key(
        "The smallest font size that `pages` may choose.", default=None, default_text="8"
    )
    max_type: TypeSize | None = key(
        "The largest font size that `pages` may choose. If left out, it is `type`, or else 12.",
        default=None,
    )
    cover: File | None = key("An image for the title page.", default=None)
    text: Prose | None = key("Text for the title page.", default=None)
    front_cover: File | None = key(
        "An image that fills the front cover, in place of the title page.", default=None
    )
    cover_title: bool = key("`true` prints the titles over `front-cover`.", default=False)
    back_cover: File | None = key("An image that fills the back cover.", default=None)
    back_text: Prose | None = key("Text for the back cover.", default=None)
    binding: Literal["stapled", "glued"] | None = key(
        "For a print shop: a `stapled` book has no spine, and a `glued` book gets a wrap-around "
        "cover. If left out, the shop's usual binding.",
        default=None,
    )
    thickness: Length = key(
        "The thickness of one sheet of paper, for the width of the spine and the creep of a "
        "booklet.",
        default=Length.parse("0.1mm"),
        default_text="0.1mm",
    )
    spine: Length | None = key(
        "The width of the spine, if the shop gives it. If left out, it follows from the pages.",
        default=None,
    )
    contents: bool = key("`false` leaves out the table of contents.", default=True)
    glossary: bool = key("`false` leaves out the glossary of terms.", default=True)
    index: bool = key("`false` leaves out the index.", default=True)
    private: bool = key(
        "`true` keeps the book, and blocks that only it shows, out of the web reference and "
        "exports.",
        default=False,
    )
    rules: tuple[Rule, ...] = key(
        "The rules of the book. Those on the top level are its chapters.", default=()
    )
    numbers: Annotated[tuple[KnownNumber, ...], BY_NAME] = key(
        "The rule numbers and titles of a book that is printed elsewhere.", default=()
    )
    translated_prefix: str = field(default="", compare=False)
