"""Read the fonts that `pdf/weasy/embedding.py` writes, and copy them into another file."""

import re
import struct
from dataclasses import dataclass
from typing import Any

from pypdf import PdfWriter

from aidcard.prepress.objects import add, pdf_object, pdf_stream

_MAPPING = re.compile(rb"^<([0-9a-f]{4})> <([0-9a-f]*)>$", re.M)


@dataclass(frozen=True)
class FontGlyphs:
    # By a glyph's number: its width in em, and its text.
    widths: dict[int, float]
    texts: dict[int, str]

    @classmethod
    def of(cls, font: Any) -> "FontGlyphs":
        listed = font["/DescendantFonts"][0].get_object()["/W"]
        widths = {
            int(n): width[0] / 1000 for n, width in zip(listed[::2], listed[1::2], strict=True)
        }
        mappings = _MAPPING.findall(font["/ToUnicode"].get_data().partition(b"beginbfchar")[2])
        texts = {int(n, 16): bytes.fromhex(text.decode()) for n, text in mappings}
        return cls(widths, {n: text.decode("utf-16-be") for n, text in texts.items()})


def copy_font(font: Any, writer: PdfWriter) -> Any:
    """Add a font to a file. PDF 1.4 cannot hold an OpenType file, only the outlines inside it."""
    copy = font.clone(writer)
    descriptor = copy["/DescendantFonts"][0].get_object()["/FontDescriptor"]
    if "/FontFile3" in descriptor and descriptor["/FontFile3"]["/Subtype"] == "/OpenType":
        outlines = _table(descriptor["/FontFile3"].get_data(), b"CFF ")
        file = add(writer, pdf_stream(outlines, {"/Subtype": "/CIDFontType0C"}))
        descriptor.update(pdf_object({"/FontFile3": file}))
    return copy.indirect_reference


def _table(font: bytes, tag: bytes) -> bytes:
    records = struct.iter_unpack(">4sIII", font[12 : 12 + 16 * int.from_bytes(font[4:6])])
    return next(font[start : start + size] for name, _, start, size in records if name == tag)
