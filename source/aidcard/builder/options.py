"""The options of a build. They come from the caller, not from the game."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from aidcard.model.base import ParseError
from aidcard.model.scalars import MM, Length
from aidcard.model.theme import ThemeName

if TYPE_CHECKING:
    from aidcard.prepress.shops import ShopOrder
    from aidcard.runtime.cache import Cache

MAX_BLEED = 25.4 * MM


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    paper: str | None = None
    theme: ThemeName | None = None
    # In points.
    bleed: float = 0
    only: Literal["pdf", "html"] | None = None
    draft: bool = False
    single_file: bool = False
    public: bool = False
    # Make this shop's files, in place of the usual ones. `for_shop` sets it.
    shop: "ShopOrder | None" = None
    # Language codes, or `all`. With none, the game is built as it is written.
    languages: tuple[str, ...] = ()
    # These two change only the speed. With `cores` at 0, all cores are used.
    cache: bool = True
    cores: int = 0

    @property
    def prints_private(self) -> bool:
        """Whether private cards and books get PDFs."""
        return not (self.public or self.single_file or self.only == "html")

    def for_shop(
        self, name: str | None, crop_marks: bool = False, profile: Path | None = None
    ) -> "BuildOptions":
        """Return the options for a shop, if one is named. Raise `ParseError` for a wrong choice."""
        if not name:
            if crop_marks or profile:
                raise ParseError("crop marks and a profile need a shop", "name one, such as pdf-x4")
            return self
        if self.only == "html" or self.single_file:
            raise ParseError("a shop does not print web pages", "build those without a shop")
        from aidcard.prepress.shops import order_for

        order = order_for(name, self.bleed or None, crop_marks, profile)
        return replace(self, shop=order, bleed=order.bleed, only="pdf")

    def open_cache(self) -> "Cache":
        from aidcard.runtime.cache import Cache

        return Cache.usual() if self.cache else Cache()


def parse_bleed(text: str | None) -> float:
    """Return a bleed such as `3mm` in points. Raise `ParseError`, which is a `ValueError`."""
    points = Length.parse(text).points if text else 0
    if points > MAX_BLEED + 0.01:
        raise ParseError(f"a bleed of {text} is too wide", "write 3mm or 1/8in, as most shops ask")
    return points
