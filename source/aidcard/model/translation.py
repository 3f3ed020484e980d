"""The settings of a translation. Its words are in a gettext file, and not in the YAML."""

from typing import Annotated, Literal

from aidcard.model.base import BY_NAME, File, Shape, key, yaml_mapping


@yaml_mapping
class PictureSwap(Shape):
    """A picture that a translation shows in place of another."""

    NOUN = "swapped picture"
    SHORT = "file"

    name: File = key("The file of the game's own picture.")
    file: File = key("The file to show in its place.")


@yaml_mapping
class Translation(Shape):
    """What one language changes besides the words."""

    name: str = key("The language code, such as `fr` or `pt-BR`.")
    paper: Literal["letter", "a4"] | None = key(
        "Use the matching US (`letter`) or metric (`a4`) size for each card and book.", default=None
    )
    pictures: Annotated[tuple[PictureSwap, ...], BY_NAME] = key(
        "Pictures to swap, as in `{art/cover.png: art/cover-fr.png}`.", default=()
    )
    font: tuple[File, ...] = key("Font files for the text, in place of the theme's.", default=())
    title_font: File | None = key("A font file for titles, in place of the theme's.", default=None)
    extra_fonts: tuple[File, ...] = key(
        "Font files for characters that the other fonts do not have.", default=()
    )
