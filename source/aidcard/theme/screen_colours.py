"""Turn a palette into CSS variables for light and dark screens."""

from dataclasses import asdict

from aidcard.model.colours import Colour
from aidcard.theme.palette import Palette, Shades, shades_of


def css_variables(palette: Palette) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, value in asdict(palette).items():
        shades = value.items() if isinstance(value, dict) else [("", value)]
        found |= {f"{name}-{shade}".rstrip("-"): colour for shade, colour in shades}
    return found


def as_variables(palette: Palette) -> Palette:
    """Return the palette with each colour replaced by its CSS variable.

    A tint that equals the panel colour becomes `var(--panel)`, so that the two stay equal.
    """

    def shades(name: str, value: Shades) -> Shades:
        names = {shade: f"var(--{name}-{shade})" for shade in asdict(value)}
        return Shades(**names | ({"tint": "var(--panel)"} if value.tint == palette.panel else {}))

    rest = (f"var(--{name})" for name, value in asdict(palette).items() if isinstance(value, str))
    return Palette(shades("primary", palette.primary), shades("accent", palette.accent), *rest)


def light_colours(palette: Palette) -> dict[str, str]:
    screen = palette.primary.wash if palette.paper == palette.panel else palette.paper
    screen_only = {"screen": screen, "deep": palette.primary.text, "on-deep": palette.panel}
    return css_variables(palette) | screen_only


def dark_colours(palette: Palette, black_only: bool) -> dict[str, str]:
    if black_only:
        black, white = "#121212", "#ececec"
        plain = Shades(black, white, white, white, black, black)
        dark = Palette(plain, plain, white, white, "#9a9a9a", black, black, black, black)
        return css_variables(dark) | {"screen": black, "deep": white, "on-deep": black}
    main, accent = palette.primary.solid, palette.accent.solid
    # Tinted paper keeps its hue in the dark.
    ground = main if palette.paper == palette.panel else palette.paper
    panel, ink = _shade(ground, 0.014, 0.16), _shade(ground, 0.82, 0.16)

    def shades(colour: str, solid: float, reverse: str) -> Shades:
        levels = (0.5, 0.5), (0.11, 0.3), (0.04, 0.34), (0.021, 0.22)
        return Shades(_shade(colour, solid, 0.42), reverse, *(_shade(colour, *n) for n in levels))

    quiet, faint, paper = (_shade(ground, light, 0.12) for light in (0.46, 0.3, 0.03))
    pair = shades(main, 0.055, ink), shades(accent, 0.3, panel)
    screen_only = {"screen": _shade(ground, 0.006, 0.18), "deep": "#000000", "on-deep": ink}
    marker = _shade(palette.marker, 0.06, 0.6)
    return (
        css_variables(Palette(*pair, ink, quiet, faint, paper, panel, paper, marker)) | screen_only
    )


def dark_shades_of(colour: Colour) -> Shades:
    """Return the shades of one of the author's colours on a dark screen."""
    levels = (0.5, 0.6), (0.14, 0.4), (0.045, 0.5), (0.026, 0.4)
    light = shades_of(colour)
    return Shades(light.solid, light.reverse, *(_shade(colour.hex, *level) for level in levels))


def _shade(colour: str, luminance: float, max_saturation: float) -> str:
    return Colour.parse(colour).at_luminance(luminance, max_saturation).hex
