"""The contents of the images, fonts and layouts that a game uses."""

import base64
from dataclasses import dataclass, field
from hashlib import sha256

from aidcard.diagnostics import Source
from aidcard.model.base import File


@dataclass(frozen=True)
class Image:
    """An image file. Two images are equal if their `key`, a digest of the data, is equal."""

    media_type: str
    data: bytes = field(repr=False, compare=False, metadata={"digest": False})
    # In pixels, after any rotation. An SVG has 96 pixels to the inch. With `float` alone, a whole
    # number would not come back from the cache as it went in.
    width: int | float = 1
    height: int | float = 1
    # The image is a shape that takes the colour of the text around it.
    stencil: bool = False
    key: str = field(default="", kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", sha256(self.data).hexdigest()[:32])

    @property
    def aspect(self) -> float:
        return self.width / self.height

    @property
    def is_vector(self) -> bool:
        return self.media_type == "image/svg+xml"

    @property
    def uri(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.data).decode()}"


@dataclass(frozen=True)
class CustomFonts:
    # The text font's files, keyed by (bold, italic).
    text: dict[tuple[bool, bool], bytes] = field(default_factory=dict)
    title: bytes = b""
    extra: tuple[bytes, ...] = ()


@dataclass(frozen=True)
class Assets:
    # Images inside text, keyed by the text's address and the file name as typed.
    images: dict[tuple[str, str], Image] = field(default_factory=dict)
    # Logos, banners, covers and figures, keyed by the address of the file name.
    pictures: dict[str, Image] = field(default_factory=dict)
    fonts: CustomFonts = field(default_factory=CustomFonts)
    # The game's custom templates and style sheets, keyed by their paths under `layouts/`.
    layouts: dict[str, Source] = field(default_factory=dict)

    def picture(self, file: File | None) -> Image | None:
        """Return the image in a file, or None if it is missing, as it can be in a draft."""
        return self.pictures.get(file.at) if file else None
