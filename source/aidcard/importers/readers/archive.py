"""Safely unpacks Excel and Word files, which are ZIP archives of XML."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from aidcard.importers.limits import ImportBudget, ImportLimit
from aidcard.importers.parts import CannotImport, ImportLocation
from aidcard.importers.text import TooLong

_AGAIN = "open it in the program that made it, and save it again"
# In any other encoding, our counts of tags would differ from what the XML parser sees.
_START = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*+(?:<\?xml([^>]*)>|<|\Z)")
_FOREIGN = re.compile(rb"""encoding\s*=\s*["'](?!utf-?(?:8|16)|us-ascii|iso-8859|windows-)""", re.I)
_CELL = re.compile(rb"<(?:\w+:)?(?:v|is|tc)[\s>]")
_PARAGRAPH = re.compile(rb"<w:p[\s/>]")
_TEXT = re.compile(rb"<(?:\w+:)?t(?:\s[^<>]*)?>([^<]+)")


def repacked(data: bytes, at: ImportLocation, budget: ImportBudget) -> tuple[str, bytes]:
    """Return the file's format, and a copy with only its XML and pictures, within the limits."""
    # Each member has this signature. `zipfile` would list them all before we could check their
    # number.
    ImportLimit.MEMBERS.check(data.count(b"PK\x01\x02"), at)
    copy = io.BytesIO()
    with (
        damage_refused(at, "a workbook or a Word document"),
        zipfile.ZipFile(io.BytesIO(data)) as archive,
        zipfile.ZipFile(copy, "w") as packed,
    ):
        kind = _kind(archive.namelist(), at)
        for member in archive.infolist():
            is_xml = member.filename.lower().endswith((".xml", ".rels"))
            is_picture = member.filename.startswith(("word/media/", "xl/media/"))
            unpack = _xml if is_xml else _unpacked if is_picture else None
            packed.writestr(member.filename, unpack(archive, member, at, budget) if unpack else b"")
    return kind, copy.getvalue()


def _kind(names: list[str], at: ImportLocation) -> str:
    for kind, folder in (("xlsx", "xl/"), ("word", "word/")):
        if any(name.startswith(folder) for name in names):
            return kind
    if "content.xml" in names:
        raise CannotImport(at, "this is an OpenDocument file", "save it as .xlsx or .docx")
    raise CannotImport(at, "this is an archive, not a workbook or a Word document", "unpack it")


def _unpacked(
    archive: zipfile.ZipFile,
    member: zipfile.ZipInfo,
    at: ImportLocation,
    budget: ImportBudget,
    limit: ImportLimit = ImportLimit.BYTES,
) -> bytes:
    # `zipfile` unpacks the other methods with no bound, and Office does not use them.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise CannotImport(at, "this is packed in a way that Office does not use", _AGAIN)
    # The size that an archive states may be false, so we count what is really unpacked.
    member.file_size = 2 * limit.most
    with archive.open(member) as source:
        data = source.read(budget.room(limit) + 1)
    budget.add(limit, len(data), at)
    return data


def _xml(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, at: ImportLocation, budget: ImportBudget
) -> bytes:
    xml = _unpacked(archive, member, at, budget, ImportLimit.UNPACKED)
    seen = xml.replace(b"\0", b"")
    if not (start := _START.match(seen)) or _FOREIGN.search(start[1] or b""):
        raise ValueError("not XML")
    if b"<!DOCTYPE" in seen:
        message = "this may declare XML entities, which can grow without bound; none is allowed"
        raise CannotImport(at, message, _AGAIN, "too-large")
    budget.add(ImportLimit.TAGS, seen.count(b"<") - seen.count(b"</") + seen.count(b"="), at)
    cells = len(_CELL.findall(seen))
    budget.add(ImportLimit.CELLS, cells, at)
    budget.add(ImportLimit.LINES, max(len(_PARAGRAPH.findall(seen)) - cells, 0), at)
    budget.text(b"".join(_TEXT.findall(seen)).decode(errors="replace"), at)
    return xml


@contextmanager
def damage_refused(at: ImportLocation, what: str) -> Iterator[None]:
    """Turn any error that a library raises for a damaged file into `CannotImport`."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except (CannotImport, TooLong):
        raise
    except Exception as error:
        if "Excessive depth" in str(error):
            raise ImportLimit.TAG_DEPTH.passed(at) from error
        raise CannotImport(at, f"this is damaged, and cannot be read as {what}", _AGAIN) from error
