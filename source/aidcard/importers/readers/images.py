"""Checks a picture that a document holds or names, and keeps it for the game."""

import base64
import binascii
import io
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

from aidcard.importers.parts import ImportLocation
from aidcard.importers.records import ImportNotes, Kind, quoted
from aidcard.model.base import ParseError
from aidcard.model.markup import Run

_ENDINGS = {"image/jpeg": "jpg", "image/svg+xml": "svg"}
# Points in each unit of CSS.
_UNITS = {"": 0.75, "px": 0.75, "pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "em": 11}
_LENGTH = re.compile(r"\s*(\d{1,5}(?:\.\d{1,9})?) ?([a-z]*)\s*")

# Office's unit for drawings, in a point.
EMUS = 12_700

Size = tuple[float, float]


def points(length: str | None) -> float:
    """Return a length of HTML or CSS in points, or 0 if it has none of its own."""
    match = _LENGTH.fullmatch((length or "").lower())
    return float(match[1]) * _UNITS.get(match[2], 0) if match else 0


def named(address: str, words: str, size: Size, at: ImportLocation, remarks: ImportNotes) -> Run:
    """Return the run for the picture at a `data:` address or in a file, or else for its words."""
    head, _, content = address.partition(",")
    try:
        if address.startswith("data:"):
            data = base64.b64decode(content) if "base64" in head else unquote_to_bytes(content)
            return held(data, words or "a picture in the text", words, size, at, remarks)
        if re.match(r"\w\w+:|//", address) or not remarks.pictures.find:
            raise ParseError("they are on the web", "save them beside the document")
        data = remarks.pictures.find(at.file, unquote(re.split("[?#]", address)[0]))
    except ParseError as error:
        return _refused(f"{error}; {error.hint}", address, words, at, remarks)
    except (binascii.Error, ValueError):
        return _refused("they are damaged", head, words, at, remarks)
    return held(data, address, words, size, at, remarks)


def drawn(picture: Any, data: bytes, at: ImportLocation, remarks: ImportNotes) -> Run:
    """Like `held`, for a `blip` or an `imagedata` element of Word or Excel."""
    fill = picture.getparent()
    around = list(picture.iterancestors("{*}pic", "{*}inline", "{*}anchor", "{*}oneCellAnchor"))
    sizes = (e.get("cx") for holder in around for e in holder.iter("{*}ext", "{*}extent"))
    styled = re.search(r"(?<![\w-])width:([^;]*)", fill.get("style", ""))
    width = points(styled[1]) if styled else int(next(filter(None, sizes), 0)) / EMUS
    labels = (e.get("descr") for holder in around for e in holder.iter("{*}docPr", "{*}cNvPr"))
    cut: Any = next(fill.iter("{*}srcRect"), {})
    crop = [
        _share(cut.get(side[0], "0"), 100_000) or _share(picture.get(f"crop{side}", "0"), 1)
        for side in ("left", "top", "right", "bottom")
    ]
    words = next(filter(None, labels), "")[:300]
    return held(data, f"line {at.line}", words, (width, 0), at, remarks, crop)


def _share(typed: str, whole: int) -> float:
    """Return the part that is cut off one side. A negative part is only a margin."""
    match = re.fullmatch(r"(\d{0,9}\.?\d{1,9})([f%]?)", typed)
    return float(match[1]) / {"f": 65_536, "%": 100, "": whole}[match[2]] if match else 0


def _cropped(data: bytes, crop: Sequence[float]) -> bytes:
    from PIL import Image, ImageOps

    source = Image.open(io.BytesIO(data))
    image, saved = ImageOps.exif_transpose(source), io.BytesIO()
    left, top, right, bottom = (round(n * s) for n, s in zip(crop, image.size * 2, strict=True))
    box = left, top, max(image.width - right, left + 1), max(image.height - bottom, top + 1)
    image.crop(box).save(saved, "JPEG" if source.format == "JPEG" else "PNG", quality=95)
    return saved.getvalue()


def held(
    data: bytes,
    name: str,
    words: str,
    size: Size,
    at: ImportLocation,
    remarks: ImportNotes,
    crop: Sequence[float] = (),
) -> Run:
    """Like `named`, given the bytes. A side of `size` is 0 if the document does not give it."""
    from aidcard.loader.pictures.images import Images

    try:
        image = Images().of_bytes(data)
        if 0 < max(crop, default=0) < 1 and "svg" not in image.media_type:
            image = Images().of_bytes(_cropped(image.data, crop))
    except ParseError:
        why = "they are damaged, too large, or not PNG, JPEG, GIF, WebP or SVG"
        return _refused(why, name, words, at, remarks)
    ratio = image.width / image.height if image.width and image.height else 1
    width = size[0] or size[1] * ratio or image.width * _UNITS["px"] or 72
    ending = _ENDINGS.get(image.media_type, image.media_type.removeprefix("image/"))
    return remarks.pictures.add(image.data, ending, words, (width, width / ratio), at)


def _refused(why: str, name: str, words: str, at: ImportLocation, remarks: ImportNotes) -> Run:
    remarks.pictures.refused += 1
    remarks.gather(at, f"these pictures were not copied ({why})", quoted(name), Kind.LOST)
    return Run(words)
