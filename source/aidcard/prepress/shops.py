"""What each print shop asks for, from `layouts/shops/`, and what the user adds to that."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from aidcard.diagnostics import suggest
from aidcard.model.base import ParseError
from aidcard.model.scalars import Length
from aidcard.resources import LAYOUTS

_FOLDER = LAYOUTS / "shops"
MAX_PROFILE_BYTES = 20_000_000


@dataclass(frozen=True)
class ShopSource:
    """Where some of a shop's figures come from, and how well they are known."""

    keys: list[str]
    known: str
    where: str


@dataclass(frozen=True, kw_only=True)
class Shop:
    name: str
    title: str
    format: Literal["pdf-x1a", "pdf-x4", "png"]
    # `cards`, `books` or both.
    takes: list[str]
    # The user may choose another bleed, and add crop marks.
    adjustable: bool = False
    # In points: how far colour runs past the trim, and how far text stays inside it.
    bleed: float
    safe: float
    dpi: int
    # The most ink on one spot, in percent. All four inks at full strength are 400.
    ink_limit: int = 400
    profile: str = ""
    # The cards of one size share a PDF, in which each has two pages: its back, then its front.
    decks: bool = False
    # A landscape face of a card is turned upright.
    upright: bool = False
    # The rest is for books.
    spine_bleed: bool = True
    page_multiple: int = 1
    last_page_blank: bool = False
    binding: str = ""
    separate_cover: bool = False
    sources: tuple[ShopSource, ...]


@dataclass(frozen=True)
class ShopOrder:
    """A shop, with the user's choices."""

    shop: Shop
    # In points.
    bleed: float
    crop_marks: bool
    # The ICC profile of the press, and its registered name if it has one. A PNG has neither.
    profile: bytes
    condition: str


@cache
def shops() -> dict[str, Shop]:
    return {file.stem: _read(file) for file in sorted(_FOLDER.glob("*.toml"))}


def _read(file: Path) -> Shop:
    typed = tomllib.loads(file.read_text("utf-8"))
    typed |= {key: Length.parse(typed[key]).points for key in ("bleed", "safe")}
    typed["sources"] = tuple(ShopSource(**source) for source in typed["sources"])
    return Shop(name=file.stem, **{key.replace("-", "_"): value for key, value in typed.items()})


def order_for(
    name: str, bleed: float | None = None, crop_marks: bool = False, profile: Path | None = None
) -> ShopOrder:
    """Raise `ParseError`, which is a `ValueError`, for a choice that the shop would refuse."""
    if not (shop := shops().get(name)):
        hint = suggest(name, shops(), f"the shops are {', '.join(shops())}")
        raise ParseError(f"`{name}` is not a shop", hint)
    if (crop_marks or bleed is not None) and not shop.adjustable:
        others = " or ".join(other.name for other in shops().values() if other.adjustable)
        message = f"{shop.title} has a fixed bleed, and takes no crop marks"
        raise ParseError(message, f"leave those options out, or use the shop {others}")
    if profile and not shop.profile:
        raise ParseError(f"{shop.title} converts the colours itself", "leave out the profile")
    data, condition = b"", ""
    if profile:
        data = _read_profile(profile, shop)
    elif shop.profile:
        data = (_FOLDER / "profiles" / shop.profile).read_bytes()
        conditions = (_FOLDER / "profiles" / "profiles.toml").read_text("utf-8")
        condition = tomllib.loads(conditions)[shop.profile]
    return ShopOrder(shop, shop.bleed if bleed is None else bleed, crop_marks, data, condition)


def _read_profile(file: Path, shop: Shop) -> bytes:
    from aidcard.prepress.inks import is_usable

    hint = "ask the shop for the CMYK profile of its press, a file that ends in .icc or .icm"
    try:
        if not file.is_file() or file.stat().st_size > MAX_PROFILE_BYTES:
            limit = MAX_PROFILE_BYTES // 1_000_000
            raise ParseError(f"`{file}` is not a file of at most {limit} MB", hint)
        data = file.read_bytes()
    except OSError as error:
        raise ParseError(f"`{file}` cannot be read: {error.strerror}", hint) from error
    # An ICC header has the version in byte 8, and then the kind of device and its colours.
    if data[12:20] != b"prtrCMYK" or not is_usable(data):
        raise ParseError(f"`{file}` is not the ICC profile of a CMYK press", hint)
    if data[8] > 2 and shop.format == "pdf-x1a":
        message = f"`{file}` is a version {data[8]} profile, which PDF/X-1a does not allow"
        raise ParseError(message, "ask the shop for a version 2 profile, or use the shop pdf-x4")
    return data
