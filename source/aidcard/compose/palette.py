"""All the colours of a card, from the two that a game chooses."""

from dataclasses import dataclass

from aidcard.model.game import Theme
from aidcard.model.scalars import Colour

_WHITE, _BLACK = Colour(255, 255, 255), Colour(0, 0, 0)


@dataclass(frozen=True)
class Shades:
    solid: str
    # For text on `solid`.
    reverse: str
    # Dark enough for text on paper and on the tints.
    text: str
    line: str
    tint: str
    wash: str


@dataclass(frozen=True)
class Palette:
    primary: Shades
    accent: Shades
    ink: str = "#16181c"
    quiet: str = "#565c66"


def palette_of(theme: Theme) -> Palette:
    return Palette(_shades(theme.primary), _shades(theme.accent))


def _shades(colour: Colour) -> Shades:
    text = colour
    while _luminance(text) > 0.12:
        text = _mix(text, _BLACK, 0.08)
    return Shades(
        solid=_hex(colour),
        reverse=_hex(_WHITE if _luminance(colour) < 0.18 else _BLACK),
        text=_hex(text),
        line=_hex(_mix(text, _WHITE, 0.55)),
        tint=_hex(_mix(text, _WHITE, 0.82)),
        wash=_hex(_mix(text, _WHITE, 0.93)),
    )


def _channels(colour: Colour) -> tuple[int, int, int]:
    return colour.red, colour.green, colour.blue


def _mix(colour: Colour, other: Colour, share: float) -> Colour:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return Colour(*(int(own + (new - own) * share) for own, new in pairs))


def _luminance(colour: Colour) -> float:
    """As WCAG defines it, near enough: 0.18 has a contrast of 4.5 with white and with black."""
    weights = zip((0.2126, 0.7152, 0.0722), _channels(colour), strict=True)
    return float(sum(weight * (channel / 255) ** 2.2 for weight, channel in weights))


def _hex(colour: Colour) -> str:
    return "#" + bytes(_channels(colour)).hex()
