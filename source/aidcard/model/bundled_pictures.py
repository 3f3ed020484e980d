"""The pictures that come with aidcard: icons such as `icon:castle`, and dice such as `d6:5`."""

import json
import re
import zipfile
from functools import cache, lru_cache
from io import BytesIO
from typing import Any

from aidcard.diagnostics import suggest
from aidcard.model.assets import Image
from aidcard.model.base import ParseError
from aidcard.model.colours import WHITE, Colour
from aidcard.resources import LAYOUTS

_ICON = "icon:"
_ARCHIVE = LAYOUTS / "icons" / "game-icons.zip"
# The places of a d6's pips, numbered 0 to 8 across three rows.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
# For each die: its outline in a square of 100, and the centre line and height of its number.
_DICE = {
    4: ("M50 6 97 92H3z", 64, 36),
    6: ("M17 3h66q14 0 14 14v66q0 14-14 14H17Q3 97 3 83V17Q3 3 17 3z", 50, 54),
    8: ("M50 2 98 50 50 98 2 50z", 50, 40),
    10: ("M50 2 97 60 50 98 3 60z", 56, 40),
    12: ("M50 3 98 39 80 96H20L2 39z", 56, 42),
    20: ("M50 2 93 26V74L50 98 7 74V26z", 50, 42),
}


def is_icon(name: str) -> bool:
    """Return whether a picture is from the icon set, whose licence asks for a credit."""
    return name.startswith(_ICON)


def icon_names() -> list[str]:
    return _archive().namelist()


@lru_cache(maxsize=1024)
def bundled_picture(name: str, colour: Colour | None = None) -> Image:
    """Return an icon or a die, or raise `ParseError`.

    Without a colour, an icon has the colour of the text around it, and a die is white.
    """
    if not is_icon(name):
        return _svg(100, _die(name, colour or WHITE))
    wanted = name.removeprefix(_ICON).strip().casefold().replace(" ", "-")
    if wanted not in icon_names():
        advice = f"run `aidcard icons {wanted.split('-')[-1]}` to search for one"
        hint = suggest(wanted, icon_names(), advice)
        raise ParseError(f"there is no icon `{wanted}`", hint, "missing-file")
    outline = _archive().read(wanted).decode()
    fill = colour.hex if colour else "currentColor"
    return _svg(512, f'<path fill="{fill}" d="{outline}"/>', stencil=not colour)


@cache
def _archive() -> zipfile.ZipFile:
    # It is read into memory, so that no file stays open while the program runs.
    return zipfile.ZipFile(BytesIO(_ARCHIVE.read_bytes()))


def _svg(side: int, content: str, stencil: bool = False) -> Image:
    size = f'width="{side}" height="{side}" viewBox="0 0 {side} {side}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{content}</svg>'
    return Image("image/svg+xml", svg.encode(), side, side, stencil)


def _die(name: str, colour: Colour) -> str:
    match = re.fullmatch(r"d(\d{1,3}):(\d{1,2})", name)
    if not match or (sides := int(match[1])) not in _DICE:
        dice = ", ".join(f"d{sides}" for sides in _DICE)
        hint = f"write a die and a number, such as d6:5; the dice are {dice}"
        raise ParseError(f"`{name}` is not the face of a die", hint)
    outline, middle, height = _DICE[sides]
    face, ink = match[2], colour.reverse.hex
    # A dark die gets no darker edge, so that it stays one clear shape at a small size.
    edge = colour.hex if colour.reverse == WHITE else "#222"
    body = f'<path d="{outline}" fill="{colour.hex}" stroke="{edge}" stroke-width="5" '
    body += 'stroke-linejoin="round"/>'
    if sides == 6 and int(face) in _PIPS:
        places = (divmod(int(place), 3) for place in _PIPS[int(face)])
        pips = (f'<circle cx="{27 + 23 * x}" cy="{27 + 23 * y}" r="9.5"/>' for y, x in places)
        return f'{body}<g fill="{ink}">{"".join(pips)}</g>'
    digits = _digits()
    scale = height / digits["height"] * (1 if len(face) == 1 else 0.82)
    left, base = 50 - scale * digits["width"] * len(face) / 2, middle + scale * digits["height"] / 2
    for n, digit in enumerate(face):
        x = left + n * scale * digits["width"]
        place = f"matrix({scale:.5f} 0 0 {-scale:.5f} {x:.2f} {base:.2f})"
        body += f'<path fill="{ink}" transform="{place}" d="{digits["outlines"][int(digit)]}"/>'
    return body


@cache
def _digits() -> Any:
    return json.loads((LAYOUTS / "icons" / "digits.json").read_text("utf-8"))
