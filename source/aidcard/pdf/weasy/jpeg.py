"""Print a rotated JPEG without losing quality."""

import io

from PIL import ExifTags
from PIL import Image as pillow

from aidcard.loader.pictures.metadata import without_metadata
from aidcard.model.assets import Image

# By EXIF orientation, the matrix that sets a picture of that width and height upright.
_MATRICES = {
    2: "-1 0 0 1 {w} 0",
    3: "-1 0 0 -1 {w} {h}",
    4: "1 0 0 -1 0 {h}",
    5: "0 1 1 0 0 0",
    6: "0 1 -1 0 {h} 0",
    7: "0 -1 -1 0 {h} {w}",
    8: "0 -1 1 0 0 {w}",
}


def upright(image: Image) -> Image:
    """Wrap a rotated JPEG in an SVG that turns it upright. WeasyPrint would recompress it."""
    with pillow.open(io.BytesIO(image.data)) as picture:
        if (orientation := picture.getexif().get(ExifTags.Base.Orientation)) not in _MATRICES:
            return image
        del picture.info["exif"]
        stored, (w, h) = Image("image/jpeg", without_metadata(image.data, picture)), picture.size
    width, height = (h, w) if orientation > 4 else (w, h)
    svg = f"""<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"
    viewBox="0 0 {width} {height}" preserveAspectRatio="none"><image width="{w}" height="{h}"
    transform="matrix({_MATRICES[orientation].format(w=w, h=h)})" href="{stored.uri}"/></svg>"""
    return Image("image/svg+xml", svg.encode())
