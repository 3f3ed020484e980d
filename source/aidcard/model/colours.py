"""Colours, their built-in names, and their contrast."""

import colorsys
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from aidcard.diagnostics import suggest
from aidcard.model.base import ParseError

BUILT_IN = {
    "red": "b83227",
    "orange": "e8862a",
    "yellow": "f6d84a",
    "gold": "cfa036",
    "green": "2e7d46",
    "teal": "127b85",
    "blue": "2563a8",
    "navy": "1d3a5f",
    "purple": "6f42a0",
    "pink": "e07fa3",
    "brown": "7a5230",
    "tan": "cdb083",
    "grey": "6b7078",
    "gray": "6b7078",
    "black": "000000",
    "white": "ffffff",
}
# On a colour of at least this luminance, all our text colours have a contrast of 4.5.
_PALE = 0.73
_PALE_PREFIX = re.compile(r"(?:pale|light)[- ]?(.+)", re.I)


@dataclass(frozen=True)
class Colour:
    red: int
    green: int
    blue: int

    @classmethod
    def parse(cls, source: str, named: "Mapping[str, Colour] | None" = None) -> "Colour":
        """Read hex digits or a name. `named` has the game's own colours, which come first."""
        named = named or {}
        if source in named:
            return named[source]
        digits = BUILT_IN.get(source.casefold(), source).removeprefix("#")
        if re.fullmatch(r"([0-9a-fA-F]{3}){1,2}", digits):
            digits = digits if len(digits) == 6 else "".join(digit * 2 for digit in digits)
            return cls(*bytes.fromhex(digits))
        if (pale := _PALE_PREFIX.fullmatch(source)) and (
            pale[1] in named or pale[1].casefold() in BUILT_IN
        ):
            return cls.parse(pale[1], named).pale
        hint = 'write six hex digits in quotes, such as "#1d3a5f", or a name such as `red`'
        raise ParseError(f"`{source}` is not a colour", suggest(source, [*named, *BUILT_IN], hint))

    @classmethod
    def from_hls(cls, hue: float, lightness: float, saturation: float) -> Self:
        return cls(*(round(part * 255) for part in colorsys.hls_to_rgb(hue, lightness, saturation)))

    @property
    def channels(self) -> tuple[int, int, int]:
        return self.red, self.green, self.blue

    @property
    def hls(self) -> tuple[float, float, float]:
        return colorsys.rgb_to_hls(*(channel / 255 for channel in self.channels))

    @property
    def hex(self) -> str:
        return "#" + bytes(self.channels).hex()

    @property
    def luminance(self) -> float:
        """The relative luminance, as WCAG defines it."""
        parts = (channel / 255 for channel in self.channels)
        linear = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return float(sum(w * p for w, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True)))

    def contrast(self, other: "Colour") -> float:
        darker, lighter = sorted((self.luminance, other.luminance))
        return (lighter + 0.05) / (darker + 0.05)

    @property
    def reverse(self) -> "Colour":
        """Black or white, whichever is easier to read on this colour."""
        return max(WHITE, BLACK, key=self.contrast)

    def at_luminance(self, luminance: float, max_saturation: float = 1) -> "Colour":
        """Return this hue at a given luminance, so that the contrast is the same for any hue."""
        hue, _, saturation = self.hls
        saturation, low, high = min(saturation, max_saturation), 0.0, 1.0
        for _ in range(12):
            middle = (low + high) / 2
            too_dark = Colour.from_hls(hue, middle, saturation).luminance < luminance
            low, high = (middle, high) if too_dark else (low, middle)
        return Colour.from_hls(hue, high, saturation)

    @property
    def pale(self) -> "Colour":
        """This colour, made light enough to print text on if it is not already."""
        if self.luminance >= _PALE:
            return self
        # A yellow of that luminance would still be vivid.
        hue, lightness, saturation = self.at_luminance(_PALE).hls
        return Colour.from_hls(hue, max(lightness, 0.8), saturation)


@dataclass(frozen=True)
class Inks:
    """The amounts of cyan, magenta, yellow and black ink."""

    percents: tuple[float, ...]

    @classmethod
    def parse(cls, source: str) -> Self:
        amounts = (rf"{ink}?[ :=]*(\d{{1,3}}(?:\.\d{{1,3}})?) ?%?" for ink in "cmyk")
        match = re.fullmatch("[ ,/]+".join(amounts), " ".join(source.casefold().split()))
        if not match or max(percents := tuple(map(float, match.groups()))) > 100:
            hint = "write cyan, magenta, yellow and black, each from 0 to 100, such as 100 60 0 20"
            raise ParseError(f"`{source}` is not four amounts of ink", hint)
        return cls(percents)


WHITE, BLACK = Colour(255, 255, 255), Colour(0, 0, 0)
