"""Convert a game's images to grey, for a theme that prints in black only."""

import io
from dataclasses import replace
from functools import cache

from PIL import Image as pillow
from PIL import ImageOps

from aidcard.model.assets import Assets, Image


def in_grey(assets: Assets) -> Assets:
    """Return the assets with grey images. SVG is converted later, in the finished PDF."""
    grey = cache(_grey)
    images = {key: grey(image) for key, image in assets.images.items()}
    pictures = {key: grey(image) for key, image in assets.pictures.items()}
    return replace(assets, images=images, pictures=pictures)


def _grey(image: Image) -> Image:
    if image.is_vector:
        return image
    data = io.BytesIO()
    with pillow.open(io.BytesIO(image.data)) as picture:
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
        upright.convert("LA" if picture.has_transparency_data else "L").save(data, "PNG")
    return Image("image/png", data.getvalue(), image.width, image.height)
