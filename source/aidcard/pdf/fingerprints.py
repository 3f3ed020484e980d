"""Hash each page of a PDF, so the preview can see which pages changed without drawing them."""

import hashlib
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pypdf import PdfReader
from pypdf.generic import IndirectObject, PdfObject, StreamObject, read_object

# Operators that use a named resource. All pages share one dictionary of resources.
_USES_RESOURCE = re.compile(rb"(/[^\s/]+) (Do|gs|sh|scn|SCN)\b")
_KINDS = {b"Do": "/XObject", b"gs": "/ExtGState", b"sh": "/Shading"}


@dataclass(frozen=True)
class PageFingerprint:
    """A page's hash, and its size in points."""

    print: str
    width: float
    height: float


class _Reader(PdfReader):
    """A reader that parses one object of an object stream. pypdf would parse all of them."""

    def get_object(self, indirect_reference: int | IndirectObject) -> PdfObject | None:
        if not (place := self.xref_objStm.get(getattr(indirect_reference, "idnum", 0))):
            return super().get_object(indirect_reference)
        pack: Any = super().get_object(place[0])
        data, first = io.BytesIO(pack.get_data()), pack["/First"]
        data.seek(first + int(data.read(first).split()[2 * place[1] + 1]))
        return read_object(data, self)


def fingerprints_of(pdf: bytes, fonts: bytes) -> list[PageFingerprint]:
    """Return a fingerprint of each page. `fonts` is a hash of the game's font files.

    The fonts in the PDF are not hashed: they hold only the glyphs in use, so a new letter on one
    page would change the hash of every page.
    """
    reader = _Reader(io.BytesIO(pdf))
    fingerprints = []
    for page in reader.pages:
        digest = hashlib.sha256(fonts + repr(page.mediabox).encode())
        for part in _contents(page["/Contents"], page["/Resources"]):
            digest.update(part)
        sides = float(page.mediabox.width), float(page.mediabox.height)
        fingerprints.append(PageFingerprint(digest.hexdigest()[:20], *sides))
    return fingerprints


def _contents(obj: Any, resources: Any) -> Iterator[bytes]:
    """Yield the bytes of an object and of every resource that it uses."""
    obj = obj.get_object()
    if isinstance(obj, dict):
        resources = obj.get("/Resources", resources).get_object()
        for key in sorted(obj.keys() - {"/Resources"}):
            yield key.encode()
            yield from _contents(obj[key], resources)
    elif isinstance(obj, list):
        for inner in obj:
            yield from _contents(inner, resources)
    else:
        yield repr(obj).encode() + b" "
    if isinstance(obj, StreamObject) and obj.get("/Subtype") == "/Image":
        # Decompressing an image is slow, and its compressed bytes hash as well.
        yield obj._data
    elif isinstance(obj, StreamObject):
        yield (data := obj.get_data())
        for name, operator in dict.fromkeys(_USES_RESOURCE.findall(data)):
            kind = _KINDS.get(operator, "/Pattern")
            if kind in resources and name.decode() in resources[kind]:
                yield from _contents(resources[kind][name.decode()], resources)
