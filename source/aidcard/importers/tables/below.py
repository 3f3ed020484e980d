"""Finds modifiers and a legend in a table's headings and in the lines below it."""

import re

from aidcard.analysis.odds.results import read_cell
from aidcard.importers.draft import Keys
from aidcard.importers.records import ImportNotes
from aidcard.importers.tables.keys import names_roll
from aidcard.importers.tables.piece import Piece
from aidcard.importers.text import unstressed, words_of
from aidcard.model.ranges import plain_dashes

MODIFIERS = re.compile(
    r"\b(?:modifiers?|drms?|dms?|modifikator(?:en)?|modificateurs?|modificador(?:es)?"
    r"|modificator[ei])$",
    re.I,
)
_LABEL = r"(?:(?:die roll )?modifiers?|drms?|dms?):? "
_AMOUNT = re.compile(rf"(?i:{_LABEL})?(?:\*\*)?([-+−–]) ?(\d{{1,2}}|\?)(?:\*\*)?:? (?=[^\W\d]|\*)")
_AMOUNT_LAST = re.compile(r"([^\W\d][^:*]{0,80}): (?:\*\*)?([-+−–]\d{1,2})(?:\*\*)?\.?")
_IN_HEADING = re.compile(rf" ?(?:\((?P<a>[^()]+)\)|[,;:–—] (?P<b>(?i:{_LABEL})[^()]+))$")
_SHIFTS = re.compile(r"(?:column )?shifts?\b", re.I)
_ENTRY = re.compile(
    r"(?:\*\*([^\s*]{1,4}?):?\*\*(?: ?[=:–—-])?|([^\s=:*]{1,4}) ?(?:[=:]| [–—-])) (.+)"
)


_LEGEND = re.compile(
    r"(?:(?:explanation of |combat )?results|key|legende?|légende|leyenda|legenda|ergebnisse) ?:?",
    re.I,
)


def modifiers_in(text: str, *, is_labelled: bool = False) -> list[str]:
    """Return the modifiers that a text lists, as in `DRM +1 in rain, -2 at night`, or else [].

    Below a label such as "Modifiers", the amount may also be last, as in `Rain: +1`.
    """
    found = []
    for piece in re.split(r"<br>|[,;] (?=(?:\*\*)?[-+−–]\d)", text):
        if amount := _AMOUNT.match(piece):
            found.append(f"{plain_dashes(amount[1])}{amount[2]} {piece[amount.end() :]}")
        elif is_labelled and (last := _AMOUNT_LAST.fullmatch(piece)):
            found.append(f"{plain_dashes(last[2])} {last[1]}")
        else:
            return []
    return found


def from_heading(text: str, piece: Piece, remarks: ImportNotes) -> tuple[str, list[str]]:
    """Return a heading without the modifiers at its end, and those."""
    match = _IN_HEADING.search(text[-300:])
    if not match or not (found := modifiers_in(match["a"] or match["b"])):
        return text, []
    remarks.say(piece.at, f"read `{words_of(match['a'] or match['b'])}` as a modifier")
    remarks.used_up.append(match[0])
    return text.removesuffix(match[0]) or text, found


def from_notes(notes: list[str], piece: Piece, remarks: ImportNotes) -> tuple[Keys, list[str]]:
    """Return the `modifiers` and `shifts` among some notes, and the other notes."""
    keys: Keys = {}
    others: list[str] = []
    label = ""
    # In an aid, a list is one note with the line above it.
    lists = (re.split(r"\s*(?:^|\n)- ", note) for note in notes)
    notes = [
        line
        for note, (first, *items) in zip(notes, lists, strict=True)
        for line in (
            filter(None, (first, *items))
            if any(map(modifiers_in, items)) and "\n " not in note
            else [note]
        )
    ]
    for note in notes:
        above = re.sub(r" \(.*|:$", "", words_of(others[-1])) if others else ""
        is_label = len(above) < 40 and bool(MODIFIERS.search(above) or _SHIFTS.match(above))
        if not (found := modifiers_in(note, is_labelled=is_label or bool(label))):
            others.append(note)
            continue
        if is_label:
            remarks.used_up.append(others.pop())
            label = above
        if _SHIFTS.match(label):
            keys.setdefault("shifts", []).extend(found)
            continue
        listed = keys.setdefault("modifiers", [])
        if " " in label and label.lower() != "die roll modifiers":
            if not (listed and isinstance(listed[-1], dict) and listed[-1]["title"] == label):
                listed.append({"title": label, "modifiers": []})
            listed = listed[-1]["modifiers"]
        listed += found
        remarks.used_up.append(note[:20])
    if keys:
        remarks.say(piece.at, "read the signed lines below the table as its modifiers")
    return keys, others


def legend(notes: list[str], piece: Piece) -> tuple[Keys, list[str]]:
    """Return a legend if some notes explain every code in the cells, and the other notes."""
    codes: Keys = {}
    others: list[str] = []
    for note in notes:
        pieces = re.split(r"<br>|\s*\n- | · |[;,] (?=(?:\*\*)?[^\s=]{1,6} ?= )", note)
        pieces = pieces[bool(_LEGEND.fullmatch(words_of(pieces[0]))) :]
        entries = [_ENTRY.fullmatch(part.strip(" ·").removeprefix("- ")) for part in pieces]
        entries = [
            None if modifiers_in(part) else e for part, e in zip(pieces, entries, strict=True)
        ]
        if any(entry and (entry[1] or entry[2]) in codes for entry in entries):
            return {}, notes
        if entries and not entries[0]:
            others.append(note)
        else:
            codes |= {unstressed(e[1] or e[2]): e[3] for e in entries if e}
            others += (part for part, e in zip(pieces, entries, strict=True) if not e)
    results = {cell.words.rstrip("*†‡") for row in piece.rows for cell in row[1:]}
    read = [read_cell(result, codes) for result in results] if codes else []
    if not any(cell.counts for cell in read) or any(cell.unknown or cell.bare for cell in read):
        return {}, notes
    return codes, others


def belongs(text: str, piece: Piece) -> bool:
    """Return whether a line right below a table is a modifier, their label, or explains a code."""
    words = words_of(text).rstrip(":")
    is_labelled = any(MODIFIERS.search(words_of(note).rstrip(":")) for note in piece.notes[:9])
    if modifiers_in(text, is_labelled=is_labelled) or (len(words) < 25 and MODIFIERS.search(words)):
        return any(names_roll(cell.words) for cell in piece.header[:1])
    if _LEGEND.fullmatch(words):
        return True
    entry = _ENTRY.match(text)
    code = entry and (entry[1] or entry[2])
    results = (cell.words for row in piece.rows for cell in row[1:] if len(cell.words) < 9)
    return bool(code and not code.isdigit() and any(code in result for result in results))
