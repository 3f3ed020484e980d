"""Read images, check their type, size and integrity, and remove their metadata.

WeasyPrint passes any `data:` URI to all of Pillow's readers, and one of those runs Ghostscript. So
images embedded in an SVG, a style sheet or a template are checked here first, just like files.
"""

import base64
import io
import re
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import unquote, unquote_to_bytes

from aidcard.loader import css
from aidcard.loader.pictures.reducing import SMALL_FILE, reduced
from aidcard.model.assets import Image
from aidcard.model.base import ParseError
from aidcard.model.pictures import PictureLook
from aidcard.runtime.cache import Cache
from aidcard.syntax import files
from aidcard.text.font_file import faces_in

if TYPE_CHECKING:
    from PIL.Image import Image as PillowImage

T = TypeVar("T")
MAX_PIXELS = 50_000_000
# For all the images of a game together, after they are reduced, and for their files.
ALL_PIXELS, ALL_BYTES, ALL_FILE_BYTES = 1_000_000_000, 300_000_000, 2_000_000_000
# Checking a JPEG takes about this share of the time that decoding it in full would.
_JPEG_SHARE = 1 / 8
_MAX_DEPTH = 4
# The EXIF tag for orientation. Values from 5 to 8 swap the width and the height.
_ORIENTATION, _SIDEWAYS = 0x0112, range(5, 9)
_PILLOW_LOCK = threading.Lock()
_SVG = "image/svg+xml"
_DATA = re.compile(r"data:([\w/+.-]*)(?:;(?:charset=)?utf-?8)?(;base64)?,([^#]*)", re.I)
_SELF_CONTAINED = "embed what it shows in the image itself; an image must name no other file"


# How an image is used. None is a use that needs every pixel.
Looks = frozenset[PictureLook | None]
_WHOLE: Looks = frozenset([None])


@dataclass
class Images:
    """Reads the images of one game. Methods raise `ParseError`."""

    root: Path | None = None
    cache: Cache = field(default_factory=Cache)
    _pixels: int = 0
    _bytes: int = 0
    _file_bytes: int = 0

    def of_file(self, path: Path, depth: int = 0, looks: Looks = _WHOLE) -> Image:
        data = files.read_bytes(path, files.LARGEST_ASSET)
        try:
            return self._image(data, path.suffix.lower() == ".svg", path.parent, depth, looks)
        except ParseError as error:
            message = f"`{path.name}` cannot be used: {error}"
            raise ParseError(message, error.hint, error.code) from error

    def of_bytes(self, data: bytes) -> Image:
        """Read an image that has no file of its own, and so can name no other."""
        return self._image(data, b"<svg" in data[:2000], None, 0)

    def clean_uri(self, address: str, folder: Path | None = None, depth: int = 0) -> str:
        """Return a clean `data:` URI for an embedded image, or for a file in `folder`."""
        if folder and self.root and not re.match(r"\s*\w\w+:", address):
            return self.of_file(files.inside(self.root, folder, unquote(address)), depth).uri
        kind, data = _decode_data_uri(address)
        return self._image(data, kind == _SVG, folder, depth).uri

    def clean_style(self, style: str, depth: int = 0, keep_comments: bool = False) -> str:
        """Return CSS with its embedded images and fonts checked. Errors include the line."""

        def clean_url(url: str, is_font: bool) -> str:
            if is_font:
                font_faces(_decode_data_uri(url)[1], "an embedded font")
            return (
                url
                if is_font or url.startswith(("#", "picture:"))
                else self.clean_uri(url, None, depth)
            )

        return css.clean_css(style, clean_url, keep_comments)

    def _image(
        self, data: bytes, svg: bool, folder: Path | None, depth: int, looks: Looks = _WHOLE
    ) -> Image:
        self._file_bytes += len(data)
        self._count(len(data) if svg else 0, depth)
        if not svg:
            return self._raster(data, looks)
        from aidcard.loader.pictures.svg import SvgCleaner, svg_size

        cleaner = SvgCleaner(
            partial(self.clean_uri, folder=folder, depth=depth + 1),
            partial(self.clean_style, depth=depth + 1),
            refuses_scripts=self.root is None,
        )

        def read(data: bytes) -> Image:
            clean = cleaner.clean(data)
            return Image(_SVG, clean, *svg_size(clean))

        return _read_or_raise(read, data)

    def _count(self, size: int, depth: int = 0) -> None:
        self._bytes += size
        if depth > _MAX_DEPTH or self._bytes > ALL_BYTES or self._file_bytes > ALL_FILE_BYTES:
            limit = (
                f"images nest {_MAX_DEPTH} deep, and all have at most {ALL_BYTES // 10**6} MB at"
                f" their printed sizes, from files of {ALL_FILE_BYTES // 10**9} GB"
            )
            raise ParseError("there are too many images", limit, "too-large")

    def _raster(self, data: bytes, looks: Looks) -> Image:
        def decode() -> tuple[Image, int]:
            return _read_or_raise(partial(_decode, looks, ALL_PIXELS - self._pixels), data)

        cache = self.cache if len(data) >= SMALL_FILE else Cache()
        image, pixels = cache.get_or_create(
            cache.key("image", data, looks), tuple[Image, int], decode
        )
        if self._pixels + pixels > ALL_PIXELS:
            raise _too_many_pixels()
        self._pixels += pixels
        self._count(len(image.data))
        return image


def _too_many_pixels() -> ParseError:
    limit = f"an image has at most {MAX_PIXELS:,} pixels, and all together {ALL_PIXELS:,}"
    return ParseError("it is too large", limit, "too-large")


def _decode(looks: Looks, pixels_left: int, data: bytes) -> tuple[Image, int]:
    """Return an image at the size that its uses need, and the pixels that it counts as."""
    from PIL import Image as pillow

    from aidcard.loader.pictures.metadata import without_metadata

    try:
        with (
            strict_pillow(),
            pillow.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"]) as picture,
        ):
            kind = "jpeg" if picture.format == "MPO" else str(picture.format).lower()
            width, height = picture.size
            pixels = int(width * height * (_JPEG_SHARE if kind == "jpeg" else 1))
            if width * height > MAX_PIXELS or pixels > pixels_left:
                raise _too_many_pixels()
            # This reads all the data, and so finds any damage.
            picture.draft(None, (1, 1))
            picture.load()
            if picture.getexif().get(_ORIENTATION) in _SIDEWAYS:
                width, height = height, width
            if picture.mode.startswith("I"):
                data = _to_eight_bits(picture)
            whole = Image(f"image/{kind}", without_metadata(data, picture), width, height)
            image = reduced(whole, looks)
            return image, max(pixels, round(image.width * image.height))
    except pillow.DecompressionBombError as error:
        raise _too_many_pixels() from error


def _to_eight_bits(picture: "PillowImage") -> bytes:
    """Convert 16-bit grey, which WeasyPrint rejects and Pillow's `convert` turns mostly white."""
    grey = picture.convert("I").point(lambda level: level / 257).convert("L")
    options = {str(key): value for key, value in picture.info.items() if key in ("dpi", "exif")}
    if "transparency" in picture.info:
        options["transparency"] = picture.info["transparency"] // 257
    grey.save(data := io.BytesIO(), "PNG", **options)
    return data.getvalue()


def font_faces(data: bytes, name: str) -> dict[tuple[bool, bool], bytes]:
    if data.startswith(b"wOF"):
        hint = "use the font's .ttf or .otf file; in an SVG, turn the text into outlines"
        raise ParseError(f"{name} is a web font (WOFF)", hint)
    if not (faces := faces_in(data)):
        raise ParseError(
            f"{name} is not a font, or is damaged", "use an undamaged .ttf or .otf file"
        )
    return faces


@contextmanager
def strict_pillow() -> Iterator[None]:
    """Make Pillow reject truncated images. Importing WeasyPrint turns that check off."""
    from PIL import ImageFile

    with _PILLOW_LOCK, warnings.catch_warnings(action="ignore"):
        before, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
        try:
            yield
        finally:
            ImageFile.LOAD_TRUNCATED_IMAGES = before


def _read_or_raise(read: Callable[[bytes], T], data: bytes) -> T:
    try:
        return read(data)
    except ParseError:
        raise
    # Pillow's readers raise errors of many kinds.
    except Exception as error:
        hint = "save it again as PNG, JPEG or SVG"
        raise ParseError("it is not an image that can be read", hint) from error


def _decode_data_uri(uri: str) -> tuple[str, bytes]:
    if not uri.lower().startswith("data:"):
        raise ParseError(f"it names `{uri[:80]}`", _SELF_CONTAINED)
    try:
        # A browser drops line ends and tabs, and WeasyPrint keeps them.
        if (match := _DATA.fullmatch(uri)) and (match[2] or not re.search("[\t\n\r]", uri)):
            data = unquote_to_bytes(match[3])
            data = base64.b64decode(b"".join(data.split()), validate=True) if match[2] else data
            return match[1].lower(), data
    except ValueError:
        pass
    raise ParseError("a `data:` URI is damaged", "write it in base64, or write each `#` as `%23`")
