"""Keeps the colours of a table's cells, in its legend if they follow the results."""

from collections import defaultdict

from aidcard.analysis.odds.results import read_cell
from aidcard.editing.writer import OneLine
from aidcard.importers.draft import Keys
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.tables.piece import Piece


def _meaningful(piece: Piece) -> dict[tuple[int, int], str]:
    """Return the colours by row and column, without the paper and the stripes."""
    rows = [[(cell.under or cell).colour for cell in row] for row in piece.rows]
    # Pale colours that fill whole rows are stripes, if about half the rows or more have one.
    whole = [row[-1] for row in rows if len(set(row)) == 1 or (row[2:] and len(set(row[1:])) == 1)]
    pale = [colour for colour in whole if colour and min(_parts(colour)) > 170]
    stripes = set(pale) if len(pale) * 3 > len(rows) else set()
    return {
        (r, c): colour
        for r, row in enumerate(rows)
        for c, colour in enumerate(row)
        if c and colour and colour not in stripes and min(_parts(colour)) < 240
    }


def _parts(colour: str) -> bytes:
    return bytes.fromhex(colour[1:] or "ffffff")


def coloured(piece: Piece, legend: Keys, remarks: ImportNotes) -> Keys:
    """Return the table's `legend` and `marks`, with its colours."""
    colours = _meaningful(piece)
    if colours and (by_code := _by_code(piece, legend, colours)):
        # A cell takes the colour of its code that comes first.
        ordered = {code: OneLine(text=legend[code], colour=c) for code, c in by_code.items()}
        return {"legend": ordered | {c: text for c, text in legend.items() if c not in ordered}}
    rows, columns = [row[0].text for row in piece.rows], [cell.text for cell in piece.header]
    used = [rows, [columns[c] if c < len(columns) else "" for c in sorted({c for _, c in colours})]]
    if colours and (piece.split or any(len(set(keys)) < len(keys) or "" in keys for keys in used)):
        words = "the cells' colours were not used, since its rows and columns cannot be named"
        remarks.say(piece.at, words, Kind.LEFT_OUT)
        colours = {}
    down: dict[tuple[str, int], list[str]] = defaultdict(list)
    for (r, c), colour in colours.items():
        down[colour, c].append(rows[r])
    areas: dict[str, dict[tuple[str, ...], list[str]]] = defaultdict(lambda: defaultdict(list))
    for (colour, c), keys in down.items():
        areas[colour][tuple(keys)].append(columns[c])
    marks = [
        {"colour": colour, "cells": [OneLine(row=r, column=tuple(c)) for r, c in found.items()]}
        for colour, found in areas.items()
    ]
    return {"legend": legend, "marks": marks}


def _by_code(piece: Piece, legend: Keys, colours: dict[tuple[int, int], str]) -> dict[str, str]:
    """Return colours for some codes, in an order that gives each cell its colour, or else {}."""
    cells = [
        (read_cell(cell.words.rstrip("*†‡"), legend).counts.keys(), colours.get((r, c), ""))
        for r, row in enumerate(piece.rows if legend else ())
        for c, cell in enumerate(row[1:], 1)
    ]
    found: dict[str, str] = {}
    for _ in legend:
        for code in legend:
            own = {colour for codes, colour in cells if code in codes}
            if len(own) == 1 and "" not in own:
                found[code] = own.pop()
                cells = [cell for cell in cells if code not in cell[0]]
    # A stripe shows through in the cells that have no result.
    rest = (colour for codes, colour in cells if codes or min(_parts(colour)) < 210)
    return {} if any(rest) else found
