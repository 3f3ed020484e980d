"""Makes a table's header from its first rows."""

import re
from collections import Counter
from itertools import pairwise

from aidcard.importers.parts import Cell, Row
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.tables.damage import may_be_key
from aidcard.importers.tables.keys import (
    is_key,
    is_odds,
    keys_in,
    looks_like_key,
    names_roll,
    starts_with_die,
)
from aidcard.importers.tables.piece import Piece, filled, reach
from aidcard.importers.text import unstressed

_SIGNED = re.compile(r"[-+−–][\d∞?]+")


def take_header(piece: Piece, remarks: ImportNotes, unheaded: bool) -> None:
    """`unheaded` is true if the source has an empty header above these rows."""
    guess = "none" if len(piece.rows) < 2 or _has_no_header(piece.rows, unheaded) else "row-1"
    subject = " | ".join(cell.words for cell in piece.rows[0])
    choices = ["none", *(f"row-{n}" for n in range(1, min(len(piece.rows), 4)))]
    said = "found no header, and added one" if guess == "none" else ""
    chosen = remarks.choose(Kind.HEADER, piece.at, subject, guess, choices, said)
    for _ in range(int(chosen[-1]) - 1 if chosen != "none" else 0):
        piece.text.append(" ".join(cell.text for cell in filled(piece.rows.pop(0))))
    first, *rest = piece.rows
    if chosen == "none":
        width = Counter(map(len, piece.rows)).most_common(1)[0][0]
        piece.header, piece.headed = [Cell("", piece.at)] * width, False
        return
    dice = [n for n, cell in enumerate(rest[0]) if starts_with_die(cell.words)]
    beside = len(dice) > 1 and all(b - a > 1 for a, b in pairwise(dice))
    if beside and rest[1:] and dice == [n for n, cell in enumerate(first) if cell.text]:
        piece.titles = {n: unstressed(first[n].text) for n in dice}
        first, *rest = rest
    piece.header, piece.rows = first, rest
    for _ in range(2 * (chosen == guess)):
        if len(piece.rows) > 1 and not piece.split and _is_second(piece.header, piece.rows):
            _join_headers(piece, piece.header, piece.rows.pop(0), remarks)
    piece.header = [
        cell.holding(unstressed((cell.under or cell).text).replace("<br>", " "))
        for cell in piece.header
    ]


def _has_no_header(rows: list[Row], unheaded: bool) -> bool:
    first, second = rows[:2]
    if may_be_key(first[0]) and may_be_key(second[0]):
        # Ranges that follow each other across the top are headings, with the results at the end.
        across = keys_in(first[:-1])
        follow = all(a.high + 1 == b.low for a, b in pairwise(across)) and len(across) > 2
        return not (follow and len(across) == len(first) - 1 and not may_be_key(first[-1]))
    stressed = all(unstressed(cell.text) != cell.text for cell in filled(first))
    if not first[0].text or stressed or any(names_roll(cell.words) for cell in first):
        return False
    if any(cell.words.endswith(".") and cell.words.count(" ") > 5 for cell in first):
        return True
    if len(first) == 2 and all(_SIGNED.fullmatch(row[-1].words) for row in (first, second)):
        return True
    figures = [n for n in range(len(first)) if all(row[n:] and is_key(row[n]) for row in rows[1:])]
    if any(not is_key(first[n]) for n in figures):
        return False
    return unheaded or (len(first) == 2 and figures == [1] and len(rows) > 2)


def _is_second(top: Row, rows: list[Row]) -> bool:
    row = rows[0]
    if len(row) < 3 or may_be_key(row[0]):
        return False
    if re.fullmatch(r"(from|min|low)\W*(to|max|high)", row[0].words + row[1].words, re.I):
        return True
    # The die is named in the second row, beside the modifier of each column.
    if not top[0].text and starts_with_die(row[0].words) and looks_like_key(rows[1][0]):
        return True
    labels = [cell.words for cell in filled(top[1:])]
    gaps = any(cell.text and not over.text for over, cell in zip(top[1:], row[1:], strict=False))
    if len(filled(row[1:])) < 2 or not (gaps or len(set(labels)) < len(filled(row[1:]))):
        return False
    is_bold = [all(unstressed(cell.text) != cell.text for cell in filled(r)) for r in (top, row)]
    if is_bold == [True, False] and row[0].text and not names_roll(row[0].words):
        return False
    if not row[0].text or row[0].words == top[0].words or any(cell.under for cell in top):
        return True
    keys = all(map(is_scale, filled(row[1:])))
    lone = len(set(labels)) == 1 and keys and len(row) > 3
    return lone or (names_roll(row[0].words) and may_be_key(rows[1][0]))


def _join_headers(piece: Piece, top: Row, under: Row, remarks: ImportNotes) -> None:
    corners = [unstressed(cell.text) for cell in (top[0], under[0]) if cell.text]
    whole = max(corners, key=len, default="")
    corner = top[0].holding(
        whole if all(corner_text in whole for corner_text in corners) else " ".join(corners)
    )
    starts = [n for n in range(1, len(top)) if top[n].text and top[n].text != top[n - 1].text]
    names = [unstressed(cell.text) for cell in under[1 : reach(under)]]
    size = starts[1] - starts[0] if len(starts) > 1 else 0
    if len(starts) == 1 and (starts[0] == 1 or not any(cell.under for cell in top + under)):
        piece.over, piece.header = unstressed(top[starts[0]].text), [corner, *under[1:]]
        if starts[0] != 1 and not all(map(is_scale, filled(under[1:]))):
            piece.over = ""
            piece.header = _named_in_full(corner, top, under)
    elif (
        size > 1
        and starts == list(range(1, starts[-1] + 1, size))
        and len(set(names[:size])) == size < len(names)
        and all(name == names[n % size] for n, name in enumerate(names))
    ):
        piece.header, piece.split = [corner, *(top[n] for n in starts)], names[:size]
        if len(names) != len(starts) * size:
            words = f"The second header has {len(names)} cells, and the {len(starts)} columns "
            words += f"above it need {len(starts) * size}."
            remarks.say(under[0].at, f"t{words[1:-1]}; the table is marked `unsure`", Kind.CHECK)
            piece.doubts.append(words)
    elif groups := _groups(top, under):
        cells = (b if b.text else a for a, b in zip(top[1:], under[1:], strict=True))
        piece.header, piece.groups = [corner, *cells], groups
    else:
        piece.header = _named_in_full(corner, top, under)
        remarks.say(under[0].at, "joined two rows of headings into one")


def _groups(top: Row, under: Row) -> list[tuple[str, int, int]]:
    """Return the merged cells of the upper row, if each other column has just one heading."""
    if len(top) != len(under):
        return []
    ends = {cell.under: n for n, cell in enumerate(top) if cell.under}
    groups = [
        (unstressed(c.text), n, ends[c]) for n, c in enumerate(top) if c in ends and n and c.text
    ]
    grouped = {n for _, first, last in groups for n in range(first, last + 1)}
    pairs = list(enumerate(zip(top, under, strict=True)))[1:]
    names = [b.words or a.words for _, (a, b) in pairs]
    single = all(b.text if n in grouped else not (a.text and b.text) for n, (a, b) in pairs)
    return groups if single and all(names) and len(set(names)) == len(names) else []


def is_scale(cell: Cell) -> bool:
    return may_be_key(cell) or is_odds(cell)


def _named_in_full(corner: Cell, top: Row, under: Row) -> Row:
    header, above = [corner], ""
    for n in range(1, max(len(top), len(under))):
        over, below = (row[n] if n < len(row) else corner.holding("") for row in (top, under))
        above = unstressed(over.text) or (above if below.text else "")
        names = dict.fromkeys(filter(None, (above, unstressed(below.text))))
        header.append((below if below.text else over).holding(" ".join(names)))
    return header
