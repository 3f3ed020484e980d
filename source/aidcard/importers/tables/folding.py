"""Rejoins tables that were folded or split to fit a page."""

import re
from dataclasses import replace
from itertools import pairwise

from aidcard.importers.parts import Row
from aidcard.importers.records import ImportNotes
from aidcard.importers.tables.keys import are_keys, goes_on, names_roll, numbers_in, starts_with_die
from aidcard.importers.tables.piece import Piece, filled
from aidcard.importers.wrapping import Spelling, runs_on

_FROM = re.compile(r"\b(?:from|min(?:imum)?|low(?:er|est)?|start|von|de|desde|da)\b\.?", re.I)
_TO = re.compile(r"\b(?:to|max(?:imum)?|high(?:er|est)?|upper|end|bis|à|hasta|a)\b\.?", re.I)
_LOWEST = re.compile(r"(?:[<≤]|<=) ?\d{1,3} ?[-–] ?(\d{1,3})")
_HIGHEST = re.compile(r"(\d{1,3}) ?[-–] ?[>≥]?\d{1,3} ?\+")
_CONTINUED = re.compile(r"\bcont(?:inued|'d|d|\.)|\bpart \d", re.I)
# The number of last rows that we look at, to decide whether the next table continues this one.
_TAIL = 50


def _names(row: Row) -> list[str]:
    return [cell.words.casefold() for cell in row]


def unwrapped(rows: list[Row], remarks: ImportNotes) -> list[Row]:
    """Join a row to the one above if it has no key, and only continues that row's sentences."""
    found: list[Row] = []
    spelling = Spelling(())
    for row in rows:
        above = found[-1] if len(found) > 1 and found[-1] and found[-1][0].text else []
        pairs = [(n, a, b) for n, (a, b) in enumerate(zip(above, row, strict=False)) if b.text]
        is_keyless = pairs and not (row[0].text or row[0].under) and len(pairs) == len(filled(row))
        if is_keyless and all(_continues(a.words, b.words) for _, a, b in pairs):
            found[-1] = list(above)
            for n, a, b in pairs:
                found[-1][n] = a.holding(spelling.joined([a.text, b.text]))
            words = "joined rows that only continue the cells above, in lines"
            remarks.gather(row[0].at, words, str(row[0].at.line))
        else:
            found.append(row)
    return found


def _continues(above: str, below: str) -> bool:
    return above.endswith(",") or (" " in above and runs_on(above, below))


def open_ends(piece: Piece, remarks: ImportNotes) -> None:
    """Write a first key such as `<1-3` as `3 or less`, and a last such as `5-6+` as `5 or more`.

    Keys that are typed like the numbers of a list lose their full stops.
    """
    is_listed = all(re.fullmatch(r"\d+(?:[-–]\d+)?\.", row[0].words) for row in piece.rows)
    for row in piece.rows if is_listed and names_roll(piece.header[0].words) else ():
        row[0] = row[0].holding(row[0].words[:-1])
    for row, pattern, words in (
        (piece.rows[0], _LOWEST, "less"),
        (piece.rows[-1], _HIGHEST, "more"),
    ):
        if (match := pattern.fullmatch(row[0].words)) and names_roll(piece.header[0].words):
            remarks.say(row[0].at, f"read `{match[0]}` as `{match[1]} or {words}`")
            row[0] = row[0].holding(f"{match[1]} or {words}")


def unfolded(piece: Piece, remarks: ImportNotes) -> list[Piece]:
    """Return the tables that stand side by side in `piece`.

    Halves of one table are joined, one below the other.
    """
    starts = [] if piece.split else _repeats(piece) or _dice(piece)
    if not starts:
        return [piece]
    halves = []
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        rows = [row[start:end] for row in piece.rows if filled(row[start:end])]
        keys = piece.header[start:end]
        header = keys if filled(keys) else piece.header[: starts[1]]
        title = piece.titles.get(start, "" if start else piece.title)
        half = replace(piece, rows=rows, header=header, title=title, notes=[], text=[])
        halves += [half] if rows else []
    halves[0].text = ([piece.title] if piece.title and piece.titles else []) + piece.text
    halves[-1].notes = piece.notes
    found = halves[:1]
    for half in halves[1:]:
        last = found[-1]
        keyed = names_roll(last.header[0].words)
        same = _names(half.header) == _names(last.header)
        if same and not half.title and (not keyed or goes_on(last.column(0), half.column(0))):
            last.rows, last.notes = last.rows + half.rows, half.notes
        else:
            found.append(replace(half, stacked=True))
    words = f"found {len(found)} tables side by side"
    remarks.say(
        piece.at, words if found[1:] else f"joined the {len(starts)} side-by-side parts of a table"
    )
    return found


def _repeats(piece: Piece) -> list[int]:
    names = _names(piece.header)
    for size in (n for n in range(2, len(names) // 2 + 1) if len(names) % n == 0):
        starts = list(range(0, len(names), size))
        if any(names) and names == names[:size] * len(starts):
            return starts
        if not any(names[size:]) and all(_takes_up(piece, n - size, n) for n in starts[1:]):
            return starts
    return []


def _takes_up(piece: Piece, left: int, right: int) -> bool:
    before, after = filled(piece.column(left)), filled(piece.column(right))
    if not (are_keys(before) and are_keys(after) and goes_on(before, after)):
        return False
    last, first = numbers_in(before[-1].words), numbers_in(after[0].words)
    return bool(last and first and first.low - last.high <= 5)


def _dice(piece: Piece) -> list[int]:
    starts = [
        n
        for n, cell in enumerate(piece.header)
        if starts_with_die(cell.words) and are_keys(piece.column(n))
    ]
    apart = all(b - a > 1 for a, b in zip(starts, [*starts[1:], len(piece.header)], strict=False))
    return starts if len(starts) > 1 and starts[0] == 0 and apart else []


def join_ends(piece: Piece, remarks: ImportNotes) -> None:
    """Join a "From" column and a "To" column into one column of ranges."""
    names = [cell.words for cell in piece.header]
    named = (n for n, (a, b) in enumerate(pairwise(names)) if _FROM.search(a) and _TO.search(b))
    n = next(named, 0)
    if len(names) < 3 or piece.split or piece.groups or any(len(row) < n + 2 for row in piece.rows):
        return
    low, high = piece.header[n : n + 2]
    pairs = [(row[n].words, row[n + 1].words) for row in piece.rows]
    if not all(re.fullmatch(r"[-−+]?\d{0,9}", end) for pair in pairs for end in pair):
        return
    ends = [(int(a), int(b) or 100) for a, b in pairs if a.isdigit() and b.isdigit()]
    # Further right, "Min" and "Max" are usually the numbers of each row, which overlap.
    if n and not (len(ends) > 1 and all(b < c + 1 < b + 10 for (_, b), (c, _) in pairwise(ends))):
        return
    if not (_FROM.search(low.words) and _TO.search(high.words)):
        chained = all(b + 1 == c for (_, b), (c, _) in pairwise(ends))
        ranged = len(ends) == len(pairs) > 1 and any(a < b for a, b in ends)
        if high.words not in ("", low.words) or not (chained and ranged):
            return
    for row, (a, b) in zip(piece.rows, pairs, strict=True):
        key = a if a == b else f"{a}-{b}" if a and b else f"{b} or less" if b else a
        if a and not b and row is piece.rows[-1] and all(pair[1] for pair in pairs[:-1]):
            key += "+"
        row[n : n + 2] = [row[n].holding(key.replace("-", " to ", 1) if "--" in key[1:] else key)]
    corner = re.sub(r"\(\s*\)", "", _FROM.sub("", low.text)).strip(" _-:")
    piece.header[n : n + 2] = [low.holding(corner or ("Roll" if piece.headed else ""))]
    remarks.say(piece.at, f"joined {'two' if n else 'the first two'} columns into ranges")
    remarks.used_up += (low.words, high.words)


def joined(first: Piece, second: Piece, remarks: ImportNotes) -> bool:
    """Append a piece to the previous one if it continues that table, and return whether it did."""
    alike = _names(second.header) == _names(first.header) and first.split == second.split
    if not alike and (second.headed or len(second.header) != len(first.header)):
        return False
    if second.title not in ("", first.title) and not _CONTINUED.search(second.title):
        return False
    tail = replace(first, rows=first.rows[-_TAIL:])
    named = (n for n, cell in enumerate(first.header) if n == 0 or names_roll(cell.words))
    if rolled := [n for n in named if are_keys(tail.column(n))]:
        if not any(goes_on(tail.column(n), second.column(n)) for n in rolled):
            return False
    elif not (second.stacked or second.title):
        return False
    remarks.used_up.append(second.title)
    first.rows += second.rows
    first.notes += second.text + second.notes
    first.doubts += second.doubts
    remarks.say(second.at, f"joined this to the table at {first.at}, which it continues")
    return True
