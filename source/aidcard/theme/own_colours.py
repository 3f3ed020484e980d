"""Give an element a colour of the author's, through a class that redefines `--primary-*`.

Every style sheet then works in any colour: a panel's title bar, a row's stripes, a link.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import asdict

from aidcard.model.colours import Colour
from aidcard.theme.palette import Shades

_CLASS = re.compile(r'(?<=[" ])colour-([0-9a-f]{6})(?=[" ])')


def colour_class(colour: Colour | None) -> str:
    """Return the class for a colour, with a space before it, or nothing."""
    return f" colour-{colour.hex[1:]}" if colour else ""


def colour_rules(html: str, shades: Callable[[Colour], Shades]) -> Iterator[str]:
    """Yield a CSS rule for each colour's class in `html`."""
    for digits in dict.fromkeys(_CLASS.findall(html)):
        yield f".colour-{digits}{{{primary_variables(shades(Colour.parse(digits)))}}}"


def primary_variables(shades: Shades) -> str:
    return ";".join(f"--primary-{name}:{value}" for name, value in asdict(shades).items())
