"""Give images short addresses in HTML, so that a page does not repeat their data."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace

from aidcard.model.assets import Image

SCHEME = "picture:"
ADDRESS = re.compile(f"{SCHEME}[0-9a-f]{{32}}")
_used: ContextVar[dict[str, Image]] = ContextVar("used")


@contextmanager
def collecting(images: dict[str, Image]) -> Iterator[None]:
    """Add to `images` each image that gets an address in a `with` block, by that address."""
    token = _used.set(images)
    try:
        yield
    finally:
        _used.reset(token)


def address(image: Image | None, colour: str = "") -> str:
    """Return an image's address, or "" for none. An icon that has no colour gets `colour`."""
    if not image:
        return ""
    if image.stencil and colour.startswith("#"):
        data = image.data.replace(b"currentColor", colour.encode())
        image = replace(image, data=data, stencil=False)
    _used.get()[SCHEME + image.key] = image
    return SCHEME + image.key
