"""Tells bold and italic from a picture of some letters, for a font whose name does not say."""

import re
from collections.abc import Iterable
from statistics import median

from PIL import Image

# The size of the letters in the pictures, in pixels.
EM = 80
# In ems: the stems of regular fonts are thinner than this, and those of bold fonts are thicker.
_BOLD_STEM = 0.112
_SLANT = 0.23


def bold_and_italic(pictures: Iterable[Image.Image]) -> tuple[bool, bool]:
    """Each picture is grey, and is white where it has ink."""
    stems, upright, slanted = list[int](), 0, 0
    for picture in pictures:
        stems += map(len, re.findall(b"[\x80-\xff]+", picture.tobytes()))
        upright += _sharpness(picture, 0)
        slanted += _sharpness(picture, _SLANT)
    return bool(stems) and median(stems) > _BOLD_STEM * EM, slanted > 1.03 * upright


def _sharpness(picture: Image.Image, slant: float) -> int:
    """Return how much of the ink gathers in a few columns, once `slant` is taken out."""
    width, height = picture.width + picture.height, picture.height
    straight = picture.transform((width, height), Image.Transform.AFFINE, (1, -slant, 0, 0, 1, 0))
    return (
        sum(ink**2 for ink in straight.resize((width, 1), Image.Resampling.BOX).tobytes())
        * height**2
    )
