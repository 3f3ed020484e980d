"""The fonts of a game: which characters they have, and how wide text is in them."""

from functools import cache
from itertools import pairwise

from aidcard.model.assets import CustomFonts
from aidcard.resources import LAYOUTS, theme_settings
from aidcard.text.font_file import Font
from aidcard.text.lines import Hyphenation
from aidcard.text.selection import Face, FontSet, Request
from aidcard.text.shaping import Style, can_shape
from aidcard.text.unicode import needs_glyph

# Whether a face is bold, and italic.
_STYLES = [(False, False), (False, True), (True, False), (True, True)]
_TEXT_FILES = [
    f"FiraSansCondensed-{style}.ttf"
    for style in ("Regular", "Italic", "SemiBold", "SemiBoldItalic")
]
_SYMBOL_FILES = [
    "NotoSansSymbols2-Subset.ttf",
    "NotoSansSymbols-Subset.ttf",
    "NotoSansMath-Subset.ttf",
]
# As `styles/blocks.css` sets flowing text and drawings.
_DRAWN = (("liga", 0), ("clig", 0), ("calt", 0))
_FLOWING = (("liga", 0), ("calt", 0), ("tnum", 1), ("lnum", 1))
# A word of this many letters may be hyphenated to make a cell or a box narrower.
_LONG_WORD = 14


@cache
def _bundled(family: str, file: str, style: tuple[bool, bool] = (False, False)) -> Font:
    return Font(family, (LAYOUTS / "fonts" / file).read_bytes(), *style)


def _family(name: str, files: list[str]) -> dict[tuple[bool, bool], Font]:
    return {style: _bundled(name, file, style) for style, file in zip(_STYLES, files, strict=True)}


class Fonts:
    """All the fonts of one game.

    For each character they are tried in this order: the text font, our default text font, the
    game's extra fonts, and the symbol fonts.
    """

    def __init__(
        self, theme: str = "modern", custom: CustomFonts | None = None, language: str = ""
    ) -> None:
        settings, custom = theme_settings(theme), custom or CustomFonts()
        self.language, self._made_from = language, (theme, custom, language)
        self._text = _family("aidcard-text", settings.get("text-fonts", _TEXT_FILES))
        self._text |= {
            style: Font("aidcard-text", data, *style) for style, data in custom.text.items()
        }
        usual = "text-fonts" not in settings and not custom.text
        self._spare = {} if usual else _family("aidcard-spare", _TEXT_FILES)
        self._others = [Font(f"aidcard-extra{n}", data) for n, data in enumerate(custom.extra)]
        self._others += [_bundled(f"aidcard-symbols{n}", f) for n, f in enumerate(_SYMBOL_FILES)]
        self.all = [*self._text.values(), *self._spare.values(), *self._others]
        self.families = self.title_families = ", ".join(dict.fromkeys(f.family for f in self.all))
        self.title = Font("aidcard-title", custom.title, bold=True) if custom.title else None
        if "title-font" in settings and not custom.text:
            self.title = self.title or _bundled("aidcard-title", settings["title-font"], _STYLES[2])
        if self.title:
            self.all.append(self.title)
            self.title_families = f"{self.title.family}, {self.families}"
        # How much larger than usual the theme's style sheet prints the game's title.
        self.band_scale: float = settings.get("title-scale", 1)
        self.faces = FontSet(map(Face.of, self.all))
        self._styles: dict[tuple[bool, bool, bool], Style] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Fonts, self._made_from

    def font_for(self, character: str, bold: bool = False, italic: bool = False) -> Font | None:
        fonts = (self._text[bold, italic], self._spare.get((bold, italic)), *self._others)
        return next((font for font in fonts if font and character in font.characters), None)

    def style(self, bold: bool = False, italic: bool = False, drawn: bool = False) -> Style:
        """Return the `Style` that shapes the game's text. `drawn` is for text in a drawing."""
        key = bold, italic, drawn
        if key not in self._styles:
            self._styles[key] = self._style(self.families, *key)
        return self._styles[key]

    def _style(self, families: str, bold: bool, italic: bool, drawn: bool) -> Style:
        request = Request(tuple(families.split(", ")), 600 if bold else 400, italic)
        return Style(self.faces.select(request), _DRAWN if drawn else _FLOWING, self.language)

    def width(
        self, text: str, bold: bool = False, italic: bool = False, *, drawn: bool = False
    ) -> float:
        """Return the width of `text` in em. `drawn` is for text in a drawing."""
        return self.style(bold, italic, drawn).width(text)

    def title_width(self, text: str) -> float:
        """Return the width of `text` in em, in the title band's font and letter spacing."""
        style = self._style(self.title_families, bold=True, italic=False, drawn=False)
        return style.width(text) + 0.04 * len(text)

    def syllables(self, word: str) -> list[str]:
        """Split a word at the points where it may be hyphenated.

        Those are the author's soft hyphens or, in a long word without any, the dictionary's points.
        """
        if "\xad" in word or len(word) < _LONG_WORD:
            return word.split("\xad")
        cuts = Hyphenation(self.language, _LONG_WORD, 4, 4).points(word)
        return [word[start:stop] for start, stop in pairwise([0, *cuts, len(word)])]

    def lacks(self, text: str, bold: bool = False, italic: bool = False) -> list[str]:
        """Return the characters of `text` that no font has."""
        return [
            character
            for character in dict.fromkeys(text)
            if not self.font_for(character, bold, italic) and needs_glyph(character)
        ]

    def cannot_shape(self, text: str, bold: bool = False, italic: bool = False) -> list[str]:
        """Return the letters of `text` whose font lacks the joined forms of their script."""
        return [
            character
            for character in dict.fromkeys(text)
            if (font := self.font_for(character, bold, italic)) and not can_shape(font, character)
        ]
