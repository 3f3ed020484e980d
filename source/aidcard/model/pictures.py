"""The size of a picture, and the keys that set it."""

import re
from dataclasses import dataclass
from typing import Self

from aidcard.model.base import ColourRef, ParseError, Shape, key, yaml_mapping
from aidcard.model.markup import Attributes
from aidcard.model.scalars import Length

# The font size in points at which a length in em is compared with other lengths.
USUAL_SIZE = 10.0
_MAX_EMS = 50


@dataclass(frozen=True)
class PictureLength:
    """A length that is fixed, or that grows with the font size. One of the two fields is 0."""

    points: float = 0
    ems: float = 0

    @classmethod
    def parse(cls, source: str) -> Self:
        hint = "write a number and mm, cm, in or pt, such as 16mm; or em, to follow the font size"
        if match := re.fullmatch(r"(\d{0,3}[.,]?\d{1,3}) ?em", source.casefold()):
            length = cls(ems=float(match[1].replace(",", ".")))
        else:
            try:
                length = cls(Length.parse(source).points)
            except ParseError as error:
                raise ParseError(
                    str(error), error.hint if error.code == "too-large" else hint, error.code
                ) from None
        if length.ems > _MAX_EMS:
            raise ParseError(f"{source} is too large", f"write at most {_MAX_EMS}em", "too-large")
        if length.at(USUAL_SIZE) < 2:
            raise ParseError(f"a picture of {source} is too small", "make it 1 mm or more")
        return length

    def at(self, size: float) -> float:
        """Return the length in points, at a font size in points."""
        return self.points + self.ems * size

    def times(self, factor: float) -> "PictureLength":
        return PictureLength(self.points * factor, self.ems * factor)


@yaml_mapping
class PictureKeys(Shape):
    """The keys that do the same as `{height=16mm}` and the like after a picture in a text."""

    height: PictureLength | None = key(
        "The printed height, such as `16mm`, or `2em` for twice the font size.", default=None
    )
    width: PictureLength | None = key(
        "The printed width. The picture always keeps its proportions.", default=None
    )
    colour: ColourRef | None = key(
        "The colour of one of aidcard's icons or dice: hex digits or a name.", default=None
    )


@dataclass(frozen=True)
class PictureLook:
    """How one use of a picture prints. The values are those that the author set."""

    height: PictureLength | None = None
    width: PictureLength | None = None
    colour: str = ""
    # `left` or `right`, if it stands beside its text.
    side: str = ""

    @classmethod
    def typed(cls, attributes: Attributes) -> Self:
        """Read the attributes after a picture. A check reports the wrong values, left out here."""
        values = dict(attributes)
        height, width = (_length(values.get(name)) for name in ("height", "width"))
        side = next((side for side in ("left", "right") if side in values), "")
        return cls(height, width, values.get("colour", ""), side)

    @classmethod
    def of(cls, keys: PictureKeys) -> Self:
        return cls(keys.height, keys.width, keys.colour.name if keys.colour else "")

    def over(self, other: "PictureLook") -> "PictureLook":
        """Return these settings, with those of `other` where there are none."""
        size = self if self.height or self.width else other
        return PictureLook(
            size.height, size.width, self.colour or other.colour, self.side or other.side
        )

    def height_of(self, aspect: float) -> PictureLength | None:
        """Return the height of a picture that is `aspect` times as wide as it is tall."""
        heights = self.height, self.width and self.width.times(1 / aspect)
        return min(filter(None, heights), key=lambda h: h.at(USUAL_SIZE), default=None)


def _length(typed: str | None) -> PictureLength | None:
    try:
        return PictureLength.parse(typed) if typed else None
    except ParseError:
        return None
