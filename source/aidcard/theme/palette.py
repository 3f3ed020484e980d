"""Compute all the colours of a card from its theme and the colours that the game chooses."""

from dataclasses import dataclass, replace
from functools import lru_cache

from aidcard.model.colours import BLACK, WHITE, Colour
from aidcard.model.theme import Theme
from aidcard.resources import theme_settings

# The least contrast of text, as WCAG asks.
_READABLE = 4.5
# The greatest luminance of coloured text.
_TEXT = 0.115


@dataclass(frozen=True)
class Shades:
    solid: str
    # For text on `solid`.
    reverse: str
    # Dark enough for text on a panel and on the tints.
    text: str
    line: str
    tint: str
    wash: str


@dataclass(frozen=True)
class Palette:
    primary: Shades
    accent: Shades
    ink: str
    quiet: str
    # For the steps of another side.
    faint: str
    # The background of the page, and of a panel.
    paper: str
    panel: str
    # Behind headings, in a theme that uses the paper colour there. A tint if the paper is white.
    ground: str
    # Behind words that have changed.
    marker: str = "#ffef9e"


def black_only(theme: Theme) -> bool:
    return bool(theme_settings(theme.base).get("black-only"))


def palette_of(theme: Theme) -> Palette:
    if black_only(theme):
        white, black = WHITE.hex, BLACK.hex
        shades = Shades(white, black, black, black, white, white)
        return Palette(shades, shades, black, black, "#777777", white, white, white, white)
    defaults = {
        name: Colour.parse(typed) for name, typed in theme_settings(theme.base)["colours"].items()
    }
    paper = theme.paper or defaults["paper"]
    panel = defaults.get("panel") or _mix(paper, WHITE, 0.62)
    primary = _theme_shades(theme.primary or defaults["primary"], panel)
    accent = _theme_shades(theme.accent or defaults["accent"], panel)
    if paper.luminance < 0.9 and "panel" not in defaults:
        # Stripes of a cold colour look dirty on tinted paper.
        primary = replace(primary, wash=_mix(panel, paper, 0.45).hex)
    faint = _mix(defaults["quiet"], panel, 0.22)
    ground = paper.hex if min(paper.channels) < 0xE8 else primary.tint
    ink, quiet = defaults["ink"].hex, defaults["quiet"].hex
    return Palette(primary, accent, ink, quiet, faint.hex, paper.hex, panel.hex, ground)


@lru_cache(maxsize=256)
def shades_of(colour: Colour) -> Shades:
    """Return the shades of a colour that the author gave to a part of the game.

    Its tints are stronger than the theme's, since they carry meaning.
    """
    wash = max(colour, colour.at_luminance(0.9, 0.8), key=lambda shade: shade.luminance)
    line = colour.at_luminance(0.4, 0.55)
    pale = colour.pale
    return Shades(
        colour.hex, colour.reverse.hex, _as_text(colour).hex, line.hex, pale.hex, wash.hex
    )


def _theme_shades(colour: Colour, background: Colour) -> Shades:
    reverse = background if colour.contrast(background) >= _READABLE else colour.reverse
    tints = (_multiply(_lighten(colour, light), background).hex for light in (0.68, 0.87, 0.955))
    return Shades(colour.hex, reverse.hex, _as_text(colour).hex, *tints)


def _as_text(colour: Colour) -> Colour:
    return colour if colour.luminance <= _TEXT else colour.at_luminance(_TEXT * 0.97)


def _mix(first: Colour, second: Colour, share: float) -> Colour:
    pairs = zip(first.channels, second.channels, strict=True)
    return Colour(*(round(a + (b - a) * share) for a, b in pairs))


def _multiply(ink: Colour, background: Colour) -> Colour:
    return Colour(*(a * b // 255 for a, b in zip(ink.channels, background.channels, strict=True)))


def _lighten(colour: Colour, lightness: float) -> Colour:
    """Set a colour's lightness and keep its hue. Mixing with white would turn it grey."""
    hue, _, saturation = colour.hls
    return Colour.from_hls(hue, lightness, min(saturation * 0.62, 0.6))
