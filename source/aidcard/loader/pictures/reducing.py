"""Make a smaller copy of an image that has far more pixels than it needs in print."""

import io
from collections.abc import Iterable
from math import ceil, inf

from aidcard.model.assets import Image
from aidcard.model.pictures import PictureLook

# The height in pixels of a picture in a line of text, which is over 1,000 dpi in the largest font.
ICON_HEIGHT = 256
_DPI, _LARGEST_FONT, _DRAFT_MARGIN = 600, 16, 2
# Smaller files are kept as they are.
SMALL_FILE = 20_000


def _pixels_needed(look: PictureLook | None, image: Image) -> float:
    """Return the height in pixels at which a use of `image` prints perfectly."""
    if not look:
        return inf
    height = look.height_of(image.aspect)
    return max(ceil(height.at(_LARGEST_FONT) / 72 * _DPI) if height else 0, ICON_HEIGHT)


def reduced(image: Image, looks: Iterable[PictureLook | None]) -> Image:
    """Return a copy for the largest of these uses, or the image itself if that is no smaller.

    A look of None is a use that needs every pixel.
    """
    height = max((_pixels_needed(look, image) for look in looks), default=ICON_HEIGHT)
    if image.is_vector or len(image.data) < SMALL_FILE or image.height <= height:
        return image
    from PIL import Image as pillow
    from PIL import ImageOps

    with pillow.open(io.BytesIO(image.data)) as picture:
        # CMYK and 16-bit colours would change in the conversion.
        if picture.mode not in ("1", "L", "LA", "P", "RGB", "RGBA"):
            return image
        is_photo = image.media_type == "image/jpeg" and height > ICON_HEIGHT
        # A JPEG can be decoded at a fraction of its size, which is much quicker.
        share = _DRAFT_MARGIN * height / image.height
        picture.draft(None, (ceil(picture.width * share), ceil(picture.height * share)))
        small = ImageOps.exif_transpose(picture).convert("RGB" if is_photo else "RGBA")
        small.thumbnail((small.width, int(height)), pillow.Resampling.LANCZOS)
        kind, options = ("jpeg", {"quality": 92, "subsampling": 0}) if is_photo else ("png", {})
        small.save(data := io.BytesIO(), kind, **options)
    # The proportions are the original's, so that rounding to pixels changes no printed size.
    copy = Image(f"image/{kind}", data.getvalue(), small.height * image.aspect, small.height)
    return min(image, copy, key=lambda candidate: len(candidate.data))
