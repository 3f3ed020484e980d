"""Reads the pictures that lie on a worksheet, and finds the cell that each belongs to."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple
from zipfile import ZipFile

import lxml.etree
from openpyxl.packaging.relationship import get_dependents, get_rels_path

from aidcard.importers.parts import Cell, ImportLocation
from aidcard.importers.readers import images
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.text import marked_up

_EMBEDDED = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}embed"


class Placed(NamedTuple):
    # Both count from 1. They are 0 for a picture that covers many cells.
    row: int
    column: int
    text: str


def read(
    archive: ZipFile, sheet: str, at: ImportLocation, remarks: ImportNotes
) -> Iterator[Placed]:
    for drawing in (r for r in _related(archive, sheet) if r.Type.endswith("/drawing")):
        files = {relation.Id: relation.target for relation in _related(archive, drawing.target)}
        for anchor in lxml.etree.fromstring(archive.read(drawing.target)):
            row, column = _place(anchor, "row", "cy"), _place(anchor, "col", "cx")
            found = list(anchor.iter("{*}blip"))
            if not found:
                words = "charts, shapes and text boxes were not used"
                remarks.say(at, words, Kind.LOST)
            for picture in found:
                name = files.get(picture.get(_EMBEDDED), "")
                data = archive.read(name) if name in archive.NameToInfo else b""
                text = marked_up([images.drawn(picture, data, at.on(row), remarks)])
                yield Placed(row, column, text) if row and column else Placed(0, 0, text)


def _related(archive: ZipFile, member: str) -> list[Any]:
    path = get_rels_path(member)
    return list(get_dependents(archive, path)) if path in archive.NameToInfo else []


def _place(anchor: Any, axis: str, extent: str) -> int:
    """Return the row or the column of a picture's middle, or 0 if it covers more than three."""
    first, last, reach = (
        int(anchor.findtext(f"{{*}}{end}/{{*}}{name}") or -1)
        for end, name in (("from", axis), ("to", axis), ("to", f"{axis}Off"))
    )
    size = int(next(filter(None, (e.get(extent) for e in anchor.iter("{*}ext"))), 0))
    steps = max(last - first, 0)
    return 0 if steps > 2 else first + 1 + (steps == 2 or (steps == 1 and 2 * reach > size > 0))


def into_cells(
    pictures: list[Placed], cells: dict[tuple[int, int], Cell], at: ImportLocation
) -> list[str]:
    """Add the pictures that are in a table to its cells, and return the others, such as a logo."""
    in_row, loose = Counter(r for r, _ in cells), list[str]()
    headed, in_column = {c for _, c in cells}, Counter(picture.column for picture in pictures)
    for r, c, text in pictures:
        if (in_row[r] > 1 and c in headed) or (in_row[r] and in_column[c] > 1):
            cell = cells.get((r, c)) or Cell("", at.on(r), c - 1)
            cells[r, c] = cell.holding(f"{text} {cell.text}")
        elif text:
            loose.append(text)
    return loose
