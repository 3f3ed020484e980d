"""Themes, icons and reusable values."""

from typing import Annotated, Literal, get_args

from aidcard.model.base import BY_ID, BY_NAME, File, Item, Shape, key, yaml_mapping
from aidcard.model.colours import Colour, Inks
from aidcard.model.pictures import PictureKeys
from aidcard.model.text import Line, PictureLine

ThemeName = Literal["modern", "period", "parchment", "bold", "ink-saver"]
THEMES: tuple[ThemeName, ...] = get_args(ThemeName)
# The printed heights on a full page, in points.
WORDMARK_HEIGHT, LOGO_HEIGHT = 46.0, 24.0


@yaml_mapping
class Value(Item):
    """Text that you write once and use in many places. `[[id]]` prints it."""

    SHORT = "text"

    text: Line = key("The text to print.")


@yaml_mapping
class Icon(PictureKeys, Value):
    """A picture that you can use in any text. `[[id]]` prints it."""

    text: PictureLine = key("An image file, or one of aidcard's pictures, such as `icon:castle`.")
    title: Line | None = key(
        "What the picture shows, for screen readers, search and exports. If left out, its id.",
        default=None,
    )

    @property
    def description(self) -> str:
        return "".join(run.text for run in (self.title or self.text).runs)


@yaml_mapping
class NamedColour(Shape):
    """A colour that you name once, and then use by that name."""

    NOUN = "named colour"
    SHORT = "colour"

    name: str = key("The name of the colour.")
    colour: Colour = key('Hex digits in quotes, such as `"#2e7d46"`, or a name such as `red`.')


@yaml_mapping
class HouseColour(Shape):
    """The exact inks with which a print shop prints one colour."""

    NOUN = "house colour"
    SHORT = "inks"

    name: str = key("`primary`, `accent`, `paper`, or any colour's name or hex digits.")
    inks: Inks = key("Cyan, magenta, yellow and black in percent, such as `100 60 0 20`.")


@yaml_mapping
class Theme(Shape):
    """The look of the game: its colours, fonts, logo and icons."""

    SHORT = "base"

    base: ThemeName = key(
        "The look to start from: `modern`, `period` (a 1970s wargame), `parchment`, `bold` or "
        "`ink-saver`.",
        default="modern",
    )
    primary: Colour | None = key('The main colour, in quotes, such as `"#4a2c17"`.', default=None)
    accent: Colour | None = key(
        "A second colour, for highlights. Write it in quotes.", default=None
    )
    paper: Colour | None = key("The background colour, in quotes. It must be pale.", default=None)
    cmyk: Annotated[tuple[HouseColour, ...], BY_NAME] = key(
        "Exact inks for a print shop, by colour, as in `{primary: 100 60 0 20}`.", default=()
    )
    font: tuple[File, ...] = key(
        "Font files (.ttf or .otf) for the text: regular, and any of bold, italic and bold italic.",
        default=(),
    )
    title_font: File | None = key(
        "A font file for the title band and the titles of panels.", default=None
    )
    extra_fonts: tuple[File, ...] = key(
        "Font files for characters that the other fonts do not have.", default=()
    )
    logo: File | None = key("An image for the title band.", default=None)
    wordmark: File | None = key(
        "An image of the game's name, printed in place of its title.", default=None
    )
    banner: File | None = key(
        "Art across the top of each card, in place of the title band.", default=None
    )
    background: File | None = key(
        "An image that covers each page of a card, behind the panels.", default=None
    )
    footer_logos: tuple[File, ...] = key("Images for the footer of each card.", default=())
    icons: Annotated[tuple[Icon, ...], BY_ID] = key(
        "Pictures by id, as in `hull: art/hull.svg`. `[[hull]]` prints one in any text.",
        default=(),
    )
    layouts: File | None = key(
        "A folder with your own templates and style sheets.", default=None, default_text="layouts"
    )
