"""Make a smaller copy of an image that has far more pixels than it needs in print."""

import io
from math import ceil

from aidcard.loader.pictures.images import strict_pillow
from aidcard.model.assets import Image
from aidcard.model.pictures import PictureLook

# The height in pixels of a picture in a line of text, which is over 1,000 dpi in the largest font.
ICON_HEIGHT = 256
_DPI, _LARGEST_FONT = 600, 16
# Smaller files are kept as they are.
_SMALL_FILE = 20_000


def pixels_needed(look: PictureLook, image: Image) -> int:
    """Return the height in pixels at which a use of `image` prints perfectly."""
    height = look.height_of(image.aspect)
    return max(ceil(height.at(_LARGEST_FONT) / 72 * _DPI) if height else 0, ICON_HEIGHT)


def reduced(image: Image, height: float) -> Image:
    """Return a copy that is `height` pixels tall, or the image itself if that is no smaller."""
    if image.is_vector or len(image.data) < _SMALL_FILE or image.height <= height:
        return image
    from PIL import Image as pillow
    from PIL import ImageOps

    with strict_pillow(), pillow.open(io.BytesIO(image.data)) as picture:
        # CMYK and 16-bit colours would change in the conversion.
        if picture.mode not in ("1", "L", "LA", "P", "RGB", "RGBA"):
            return image
        is_photo = image.media_type == "image/jpeg" and height > ICON_HEIGHT
        small = ImageOps.exif_transpose(picture).convert("RGB" if is_photo else "RGBA")
        small.thumbnail((small.width, int(height)), pillow.Resampling.LANCZOS)
        kind, options = ("jpeg", {"quality": 92, "subsampling": 0}) if is_photo else ("png", {})
        small.save(data := io.BytesIO(), kind, **options)
    # The proportions are the original's, so that rounding to pixels changes no printed size.
    copy = Image(f"image/{kind}", data.getvalue(), small.height * image.aspect, small.height)
    return min(image, copy, key=lambda candidate: len(candidate.data))
