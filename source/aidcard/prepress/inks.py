"""Choose the amounts of cyan, magenta, yellow and black that print each colour."""

import io
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from operator import neg
from typing import Any, cast

from PIL import Image, ImageChops, ImageCms, ImageMath

from aidcard.model.colours import Colour

Rgb = tuple[int, int, int]
# Each from 0 to 1.
Cmyk = tuple[float, ...]
BLACK: Cmyk = (0, 0, 0, 1)
# Text or a line with no channel above this is meant to be black.
_NEARLY_BLACK = 40
_SRGB = ImageCms.createProfile("sRGB")


@dataclass(frozen=True)
class GameInks:
    """The colours of a game that do not go through the profile."""

    # The colour of body text, which is solid black ink, and the quieter texts, which are its tints.
    text: Rgb = (0, 0, 0)
    greys: tuple[Rgb, ...] = ()
    house: Mapping[Rgb, Cmyk] = field(default_factory=dict)


class Separation:
    """Converts sRGB to the inks of one press. `limit` is the most ink on one spot, in percent."""

    def __init__(self, profile: bytes, limit: int, game: GameInks) -> None:
        self.limit, self._game = limit / 100, game
        self._to_inks, self._to_screen = _transforms(profile)
        self._converted: dict[Rgb, Cmyk] = {}

    def flat(self, colour: Rgb, is_fine: bool = False) -> Cmyk:
        """Return the inks of an even colour. Text and lines are `fine`: four inks would blur."""
        if colour in self._game.house:
            return self.limited(self._game.house[colour])
        if colour in (self._game.text, (0, 0, 0)) or (is_fine and max(colour) <= _NEARLY_BLACK):
            return BLACK
        if min(colour) == max(colour) or (is_fine and colour in self._game.greys):
            return 0, 0, 0, self._tint_like(Colour(*colour)) / 255
        return self.blended(colour)

    def blended(self, colour: Rgb) -> Cmyk:
        """Return the inks that a colour has in a picture or a gradient."""
        if colour not in self._converted:
            pixel = self._limited_picture(self._to_inks.apply(Image.new("RGB", (1, 1), colour)))
            self._converted[colour] = tuple(ink / 255 for ink in pixel.tobytes())
        return self._converted[colour]

    def gradient(self, colours: list[Rgb]) -> list[Cmyk]:
        """Return the inks of a gradient's points. It may be grey, or start from a house colour."""
        is_grey = all(min(colour) == max(colour) for colour in colours)
        return [
            self.flat(c) if is_grey or c in self._game.house else self.blended(c) for c in colours
        ]

    def limited(self, inks: Cmyk) -> Cmyk:
        """Take any excess from cyan, magenta and yellow."""
        share = min(1, (self.limit - inks[3]) / (sum(inks[:3]) or 1))
        return *(ink * share for ink in inks[:3]), inks[3]

    def picture(self, image: Image.Image, flats: Iterable[Rgb] = ()) -> Image.Image:
        """Return a picture in CMYK. Areas of the colours in `flats` get their `flat` inks.

        A grey picture gets black ink alone.
        """
        if image.mode != "CMYK":
            source = image.convert("RGB")
            red, green, blue = source.split()
            if red == green == blue:
                black = red.point([self._tint_like(Colour(n, n, n)) for n in range(256)])
                return Image.merge("CMYK", [*[Image.new("L", image.size)] * 3, black])
            image = self._to_inks.apply(source)
            for colour in (colour for colour in flats if self.flat(colour) != self.blended(colour)):
                inks = tuple(round(255 * ink) for ink in self.flat(colour))
                image.paste(inks, mask=_pixels_of(source, colour))
        return self._limited_picture(image)

    def proof(self, page: Image.Image) -> Image.Image:
        """Return an RGB picture of how a page will print."""
        flats = self._game.text, *self._game.house
        return self._to_screen.apply(self.picture(page, flats))

    def _limited_picture(self, image: Image.Image) -> Image.Image:
        most = int(self.limit * 255)
        if sum(band.getextrema()[1] for band in image.split()) <= most:  # type: ignore[misc]
            return image
        # In strips, because the sums take four bytes a pixel.
        for top in range(0, image.height, 256):
            box = 0, top, image.width, min(top + 256, image.height)
            *colours, black = image.crop(box).split()
            total = _calculate(lambda c, m, y, **_: c + m + y, *colours)
            room = _calculate(lambda c, m, min, **_: min(most - c, m), black, total)
            scaled = (
                _calculate(lambda c, m, y, max, **_: c * m / max(y, 1), band, room, total)
                for band in colours
            )
            image.paste(Image.merge("CMYK", [*(band.convert("L") for band in scaled), black]), box)
        return image

    def _tint_like(self, colour: Colour) -> int:
        """Return the tint of black ink, from 0 to 255, that is as dark as a colour."""
        is_white = min(colour.channels) == 255
        return 0 if is_white else min(bisect_left(self._tints, -colour.luminance, key=neg), 255)

    @cached_property
    def _tints(self) -> list[float]:
        """The luminance of each of the 256 tints of black ink."""
        ramp = Image.frombytes("CMYK", (256, 1), b"".join(bytes((0, 0, 0, k)) for k in range(256)))
        pixels = self._to_screen.apply(ramp).tobytes()
        return [Colour(*pixels[n : n + 3]).luminance for n in range(0, len(pixels), 3)]


def most_colour(image: Image.Image) -> float:
    """Return the greatest sum of cyan, magenta and yellow in a CMYK picture, rounded up."""
    thirds = (band.point(lambda ink: -(-ink // 3)) for band in image.split()[:3])
    return cast(int, reduce(ImageChops.add, thirds).getextrema()[1]) * 3 / 255


def description_of(profile: bytes) -> str:
    return ImageCms.getProfileDescription(io.BytesIO(profile)).strip()


def is_usable(profile: bytes) -> bool:
    try:
        _transforms(profile)
    except (ImageCms.PyCMSError, OSError):
        return False
    return True


@lru_cache(2)
def _transforms(profile: bytes) -> tuple[ImageCms.ImageCmsTransform, ImageCms.ImageCmsTransform]:
    press = ImageCms.ImageCmsProfile(io.BytesIO(profile))
    # As layout programs do by default: colours that the press can print stay as they are.
    how = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
    return (
        ImageCms.buildTransform(_SRGB, press, "RGB", "CMYK", *how),
        ImageCms.buildTransform(press, _SRGB, "CMYK", "RGB", *how),
    )


def _pixels_of(image: Image.Image, colour: Rgb) -> Image.Image:
    """Return a mask of the pixels that have a colour. A renderer may round it by one."""
    differences = ImageChops.difference(image, Image.new("RGB", image.size, colour)).split()
    return reduce(ImageChops.lighter, differences).point(lambda off: 255 * (off <= 1))


def _calculate(formula: Any, *bands: Image.Image) -> Any:
    """Apply a formula to each pixel of some bands, which it gets as `c`, `m` and `y`."""
    named: dict[str, Any] = dict(zip("cmy", bands, strict=False))
    return ImageMath.lambda_eval(lambda values: formula(**values), **named)
