"""Reads files into parts: headings, paragraphs, list items, sheets of cells and graphs."""

from collections.abc import Iterator
from importlib import import_module

from aidcard.importers.parts import Part
from aidcard.importers.readers import archive
from aidcard.importers.readers.formats import FORMATS, OFFICE, Opened, opened
from aidcard.importers.records import ImportNotes

__all__ = ["FORMATS", "Opened", "opened", "read"]


def read(file: Opened, remarks: ImportNotes) -> Iterator[Part]:
    """Call `read` in the module for the file's format, which is imported only when needed."""
    reader = import_module(f"{__name__}.{file.kind}")
    if file.kind in OFFICE:
        with archive.damage_refused(file.at, OFFICE[file.kind][0]):
            yield from reader.read(file.packed, file.at, remarks)
    elif file.kind == "pdf":
        yield from reader.read(file.packed, file.at, remarks)
    else:
        yield from reader.read(file.text, file.at, remarks)
