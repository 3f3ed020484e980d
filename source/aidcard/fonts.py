"""The fonts of a game: which characters they have, and how wide text is in them."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby

import uharfbuzz as hb

from aidcard.resources import LAYOUTS

_TEXT_FILES = {
    (False, False): "FiraSansCondensed-Regular.ttf",
    (False, True): "FiraSansCondensed-Italic.ttf",
    (True, False): "FiraSansCondensed-SemiBold.ttf",
    (True, True): "FiraSansCondensed-SemiBoldItalic.ttf",
}
_SYMBOL_FILES = [
    "NotoSansSymbols2-Subset.ttf",
    "NotoSansSymbols-Subset.ttf",
    "NotoSansMath-Subset.ttf",
]
# As `styles/blocks.css` sets flowing text, and as WeasyPrint sets SVG: letter by letter.
_FLOWING = {"liga": False, "calt": False, "tnum": True}
_DRAWN = {"liga": False, "calt": False, "kern": False}


@dataclass(frozen=True, eq=False)
class Font:
    family: str
    data: bytes
    bold: bool = False
    italic: bool = False

    @cached_property
    def _face(self) -> "hb.Face":
        return hb.Face(self.data)

    @cached_property
    def _font(self) -> "hb.Font":
        return hb.Font(self._face)

    @cached_property
    def characters(self) -> frozenset[str]:
        return frozenset(map(chr, self._face.unicodes))

    def width(self, text: str, features: dict[str, bool]) -> float:
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, features)
        return float(sum(each.x_advance for each in buffer.glyph_positions) / self._face.upem)

    def subset(self, characters: Iterable[str]) -> bytes:
        wanted = hb.SubsetInput()
        wanted.unicode_set.update(map(ord, characters))
        wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))
        wanted.flags = hb.SubsetFlags.NO_HINTING
        return bytes(hb.subset(self._face, wanted).blob.data)


@cache
def _bundled() -> tuple[Font, ...]:
    folder = LAYOUTS / "fonts"
    text = [
        Font("aidcard-text", (folder / file).read_bytes(), bold, italic)
        for (bold, italic), file in _TEXT_FILES.items()
    ]
    symbols = [
        Font(f"aidcard-symbols{n}", (folder / file).read_bytes())
        for n, file in enumerate(_SYMBOL_FILES)
    ]
    return (*text, *symbols)


def is_font(data: bytes) -> bool:
    return bool(Font("", data).characters)


class Fonts:
    """The text font, then the game's own, then the symbols: the order in which they are tried."""

    def __init__(self, extra: tuple[bytes, ...] = ()) -> None:
        self._text = {(font.bold, font.italic): font for font in _bundled()[: len(_TEXT_FILES)]}
        own = [Font(f"aidcard-extra{n}", data) for n, data in enumerate(extra)]
        self._others = [*own, *_bundled()[len(_TEXT_FILES) :]]
        self.all = [*self._text.values(), *self._others]
        self.families = ", ".join(dict.fromkeys(font.family for font in self.all))
        self._widths: dict[tuple[str, bool, bool, bool], float] = {}

    def font_for(self, character: str, bold: bool = False, italic: bool = False) -> Font | None:
        fonts = (self._text[bold, italic], *self._others)
        return next((font for font in fonts if character in font.characters), None)

    def lacks(self, text: str, bold: bool = False, italic: bool = False) -> list[str]:
        """The characters that would not print. Spaces and joiners need no glyph."""
        return [
            character
            for character in dict.fromkeys(text)
            if not self.font_for(character, bold, italic) and not _blank(character)
        ]

    def width(
        self, text: str, bold: bool = False, italic: bool = False, *, drawn: bool = False
    ) -> float:
        """In em. `drawn` is for text in a drawing."""
        key = text, bold, italic, drawn
        if key not in self._widths:
            usual = self._text[bold, italic]
            runs = groupby(text, lambda character: self.font_for(character, bold, italic) or usual)
            features = _DRAWN if drawn else _FLOWING
            self._widths[key] = sum(font.width("".join(run), features) for font, run in runs)
        return self._widths[key]


def _blank(character: str) -> bool:
    return (
        character in "\t\n\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"
        or unicodedata.category(character) == "Zs"
    )
