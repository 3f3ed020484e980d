"""Normalises the text of cells, such as their dashes, and finds footnotes and merged cells."""

import re
from collections import Counter

from aidcard.editing.writer import OneLine
from aidcard.importers.draft import Keys
from aidcard.importers.parts import Cell
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.tables.keys import is_key, is_odds
from aidcard.importers.tables.piece import Piece
from aidcard.importers.tables.rolls import Found
from aidcard.importers.text import unstressed
from aidcard.model.ranges import plain_dashes

FOOTNOTE = re.compile(r"\(?((?:\\\*)+|\*++(?=[ )]|[^*]*$)|[†‡]+)\)?:? ?(\S.*)")
_LONGEST_SIGN = 10
_DIGITS = str.maketrans("lO", "10")
_FIGURE = re.compile(r"[-+]?[\d.,]*(?: ?- ?[\d.,]*)?")


def even_out(piece: Piece, found: Found | None, remarks: ImportNotes) -> None:
    rolled = {cell for axis in found.axes for cell in axis} if found else set()
    rows = [piece.header, *piece.rows]
    for row in rows:
        for n, cell in enumerate(row):
            # A merged cell's text is repeated in each place, unless it is a heading across its row.
            across = cell.under is row[0] and n
            text = cell.under.text if cell.under and not across else cell.text
            heads = not n and any(other.text for other in row[1:])
            text = unstressed(text) if heads or cell in rolled else text
            plain = plain_dashes(text)
            if not cell.exact and (cell in rolled or _FIGURE.fullmatch(plain)):
                if plain != text:
                    words = "wrote these dashes in keys and figures as plain hyphens"
                    remarks.gather(
                        cell.at, words, next(c for c in text if c not in plain), Kind.DONE
                    )
                # Except in the keys of a roll, `2 -1` may be two numbers.
                dash = r"(?<=\d) ?- ?(?=\d)" if cell in rolled else r"(?<=\d) - (?=\d)"
                text = re.sub(dash, "-", plain) if is_key(cell) else plain
            row[n] = cell.holding(text)


def report_misread(piece: Piece, remarks: ImportNotes) -> None:
    """Name the cells of a page in which OCR may have read a digit as a letter."""
    texts = [(cell, cell.words.replace(" ", "")) for row in piece.rows for cell in row]
    known = {text for _, text in texts}
    for cell, text in texts if piece.at.page else ():
        meant = text.translate(_DIGITS)
        is_number = re.search(r"\d", text) and _FIGURE.fullmatch(plain_dashes(meant))
        if meant != text and (is_number or meant in known):
            words = "these cells may have the letter l or O in place of a digit"
            remarks.gather(cell.at, words, f"`{cell.words}`", Kind.CHECK)


def signs_in(piece: Piece) -> set[str]:
    words = " ".join(cell.words for row in (piece.header, *piece.rows) for cell in row)
    return {sign for sign in re.findall(r"\*+|[†‡]+", words) if len(sign) <= _LONGEST_SIGN}


def footnotes(used: set[str], notes: list[str]) -> tuple[Keys, list[str]]:
    """Split `notes` into footnotes for the signs in `used`, keyed by sign, and all the others."""
    signed: Keys = {}
    others = []
    for note in notes:
        match = FOOTNOTE.fullmatch(note)
        sign = match[1].replace("\\", "") if match else ""
        if match and sign in used and sign not in signed:
            signed[sign] = match[2]
        else:
            others.append(note)
    return signed, others


def tell_apart(piece: Piece, remarks: ImportNotes) -> None:
    """Make repeated column keys unique. A repeated number is a mistake, and is left for `check`."""
    seen: Counter[str] = Counter()
    for n, cell in enumerate(piece.header[1:], 1):
        seen[cell.text] += 1
        if cell.text and seen[cell.text] > 1 and not (is_key(cell) or is_odds(cell)):
            piece.header[n] = cell.holding(f"{cell.text} ({seen[cell.text]})")
            words = f"two columns are headed `{cell.words}`; one is now `{piece.header[n].words}`"
            remarks.say(cell.at, words)


def spans(piece: Piece) -> list[Keys]:
    """Return the table's `spans` for its merged cells, or none if its keys are not unique."""
    rows = [unstressed(row[0].text) for row in piece.rows]
    columns = [cell.text for cell in piece.header]
    if piece.split or any(len(set(keys)) < len(keys) or "" in keys for keys in (rows, columns[1:])):
        return []
    areas: dict[Cell, list[tuple[int, int]]] = {}
    for r, row in enumerate(piece.rows):
        for c, cell in enumerate(row[1 : len(columns)], 1):
            if not cell.under or cell.under in areas:
                areas.setdefault(cell.under or cell, []).append((r, c))

    def stretch(keys: list[str], first: int, last: int) -> str | Keys:
        return keys[first] if first == last else OneLine({"from": keys[first], "to": keys[last]})

    return [
        OneLine(row=stretch(rows, a[0][0], a[-1][0]), column=stretch(columns, a[0][1], a[-1][1]))
        for a in areas.values()
        if len(a) > 1
    ]
