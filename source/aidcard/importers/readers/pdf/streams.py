"""Tests a PDF's packed drawing instructions before PDFium reads them.

PDFium unpacks a page whatever its size, and shows what it can of a damaged one in silence.
"""

import re
import zlib

from aidcard.importers.limits import ImportLimit
from aidcard.importers.parts import ImportLocation
from aidcard.importers.records import ImportNotes, Kind

_START = re.compile(rb">>\s{0,9}stream\r?\n")
_PACKED = re.compile(rb"/Filter\s*(?:\[\s*)?/FlateDecode")
# Images, fonts and attachments may be large, and are only unpacked if they are needed.
_OTHER = re.compile(rb"/Subtype\s*/(?!Form)|/Length1|/EmbeddedFile")


def check(data: bytes, at: ImportLocation, remarks: ImportNotes) -> None:
    if re.search(rb"/Encrypt\b", data):
        return
    done, left = 0, 10 * ImportLimit.PAGE_BYTES.most
    while left > 0 and (start := _START.search(data, done)):
        keys = data[done : start.start()].rpartition(b" obj")[2]
        if (done := data.find(b"endstream", start.end())) < 0:
            return
        if _PACKED.search(keys) and not _OTHER.search(keys):
            try:
                packed = data[start.end() : done]
                size = len(zlib.decompressobj().decompress(packed, ImportLimit.PAGE_BYTES.most + 1))
            except zlib.error:
                words = "a part of this file is damaged, so text may be missing; download it again"
                remarks.say(at, words, Kind.LOST)
            else:
                ImportLimit.PAGE_BYTES.check(size, at)
                left -= size
