"""The pictures of an import, which are copied into the game's folder `art`."""

import hashlib
import re
from collections.abc import Callable

from aidcard.importers.limits import ImportLimit
from aidcard.importers.parts import ImportLocation
from aidcard.model.markup import Run

# The widest and the tallest picture, in points, that fits on any usual page.
_LARGEST = 490, 620


class Pictures:
    """`find` returns the bytes of a picture that a file names, or raises `ParseError`."""

    def __init__(self, find: Callable[[str, str], bytes] | None = None) -> None:
        self.find = find
        # Each by its path from the game's file.
        self.files: dict[str, bytes] = {}
        self.places: dict[str, ImportLocation] = {}
        # How many could not be copied.
        self.refused = 0

    def add(
        self, data: bytes, ending: str, words: str, size: tuple[float, float], at: ImportLocation
    ) -> Run:
        """Keep a picture that prints at `size` points, and return the run that shows it."""
        # A name that is made from the content never replaces another picture.
        name = f"art/picture-{hashlib.sha256(data).hexdigest()[:10]}.{ending}"
        self.files[name] = data
        ImportLimit.PICTURES.check(len(self.files), at)
        self.places.setdefault(name, at)
        scale = min(1, *(most / max(side, 1) for most, side in zip(_LARGEST, size, strict=True)))
        width = f"{max(size[0] * scale * 25.4 / 72, 1):.1f}".removesuffix(".0")
        words = " ".join(re.sub(r"[\[\]*_\\|<{}]", " ", words).split())
        return Run(words, image=name, attributes=(("width", f"{width}mm"),))
