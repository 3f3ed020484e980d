"""Imports rows of cells as the game's tables."""

import re
from collections import Counter
from itertools import groupby

from aidcard.editing.writer import BarGrid, OneLine
from aidcard.importers.draft import GameDraft, Keys
from aidcard.importers.limits import ImportLimit
from aidcard.importers.parts import CannotImport, Cell, Sheet
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.tables import below, beyond, cells, colours, damage, folding, rolls
from aidcard.importers.tables.cutting import cut, is_table
from aidcard.importers.tables.keys import die_in, is_key, is_odds, keys_in, odds_in
from aidcard.importers.tables.piece import Piece, check_size
from aidcard.importers.tables.rolls import Die, Found
from aidcard.importers.text import words_of
from aidcard.model.dice import Roll
from aidcard.model.ranges import Numbers

__all__ = ["Tables", "is_table"]
_ROLLED = re.compile(r"(.+) \(([\dd%+-]+)(?:, 0[-–]\d+)?\)", re.I)
_DICE = ("none", "d6", "2d6", "3d6", "d8", "d10", "d12", "d20", "d66", "d100")


class Tables:
    """Collects tables, and chooses their dice at the end, because a game's tables share dice."""

    def __init__(self, draft: GameDraft) -> None:
        self.draft = draft
        self._all: list[tuple[Piece, Keys, bool]] = []
        # A cache of the footnote signs in the last table: its index, its length, and the signs.
        self._signs = 0, 0, set[str]()

    def add(self, sheet: Sheet, title: str, *, follows: bool, wary: bool = False) -> list[str]:
        """Add the tables of a sheet and return their ids.

        `follows` is true if the previous part was also a sheet. With `wary`, as in a book, a table
        gets a roll only if it clearly has one.
        """
        remarks, pieces = self.draft.remarks, list[Piece]()
        for whole in cut(sheet, remarks):
            if whole.spreadsheet:
                rows = [whole.header, *whole.rows]
                whole.doubts += damage.recover(rows, remarks)
            pieces += folding.unfolded(whole, remarks)
        if sheet.title and pieces[0].title:
            pieces[0].text.insert(0, pieces[0].title)
        pieces[0].title = sheet.title or pieces[0].title
        pieces[0].text += sheet.intro
        pieces[-1].notes += sheet.notes
        kept: list[Piece] = []
        for piece in pieces:
            folding.join_ends(piece, remarks)
            folding.open_ends(piece, remarks)
            last = kept[-1] if kept else self._all[-1][0] if follows and self._all else None
            if not (last and folding.joined(last, piece, remarks)):
                kept.append(piece)
        ImportLimit.BLOCKS.check(len(self._all) + len(kept), sheet.at)
        names = []
        for piece in kept:
            table_title = piece.title or sheet.name or title
            if len(kept) > 1 and len(piece.header) == 2 and piece.header[1].text:
                shared = piece.title == sheet.title or not piece.title
                table_title = piece.header[1].text if shared else table_title
                piece.text[:0] = [piece.title] if shared and piece.title else []
            keys: Keys = {"title": table_title}
            self._all.append((piece, keys, wary))
            # In a book, a rule with the same title may need the id.
            stem = f"{table_title} table" if wary and table_title == title else table_title
            stem = re.sub(r"(?i)(?<=\btable) table$", "", stem)
            names.append(self.draft.add("tables", stem, keys))
        return names

    def takes(self, text: str, *, close: bool) -> bool:
        """Add a paragraph to the last table if it explains a sign there.

        One that is `close` below the table may also be a modifier or a part of its legend.
        """
        piece = self._all[-1][0]
        if self._signs[:2] != (id(piece), len(piece.rows)):
            self._signs = id(piece), len(piece.rows), cells.signs_in(piece)
        taken = bool(cells.footnotes(self._signs[2], [text])[0])
        taken = taken or (close and below.belongs(text, piece)) or bool(beyond.read(text, piece)[0])
        piece.notes += [text] if taken else []
        return taken

    def finish(self) -> None:
        for piece, _, _ in self._all:
            check_size([piece.header, *piece.rows], piece.at)
        told = self.draft.roll or ""
        places = [
            rolls.locate(piece, words_of(keys["title"]), told=told, wary=wary)
            for piece, keys, wary in self._all
        ]
        settled = Counter(
            rolls.as_read(found.named, found) if found.named else rolls.tiled(axis)
            for found in places
            if found and not rolls.is_open(axis := found.axes[0])
        )
        others = [die for die, _ in settled.most_common() if die]
        for (piece, keys, _), found in zip(self._all, places, strict=True):
            found, die = self._roll(piece, words_of(keys["title"]), found, others)
            if die and die.zero:
                self._read_from_zero(piece, die, others)
            _fill(keys, piece, found if die else None, die, self.draft.remarks)

    def _roll(
        self, piece: Piece, title: str, found: Found | None, others: list[Die]
    ) -> tuple[Found | None, Die | None]:
        """Return where a table has its roll, and its die, as guessed or as the user corrects it."""
        die, said = self._die(piece, found, others) if found else (None, "")
        if not found and self.draft.roll:
            said = f"`--roll` was not applied to “{title}”, which has no keys for a roll"
        elif not found and rolls.looks_rolled(piece, title):
            said = f"“{title}” looks like a table that is rolled on, but has no die, so its rolls "
            said += "are not checked; give `--roll`, or add `roll` to it"
        guess = die.name if die else "none"
        chosen = self.draft.remarks.choose(
            Kind.DIE, piece.at, title, guess, _DICE, said, others=True
        )
        if chosen in (guess, "none"):
            return found, die if chosen == guess else None
        if not (name := die_in(chosen)):
            raise CannotImport(piece.at, f"`{chosen}` is not a roll", "write one like 2d6, or none")
        found = found or rolls.locate(piece, title, told=name, wary=False)
        if not found:
            hint = "choose its header first, so that keys such as 1-2 are in its first column"
            raise CannotImport(piece.at, f"“{title}” has no keys for a roll", hint)
        return found, rolls.as_read(name, found)

    def _die(self, piece: Piece, found: Found, others: list[Die]) -> tuple[Die | None, str]:
        """Return the die, and what to say about it."""
        axis, told = found.axes[0], self.draft.roll
        if name := told or found.named:
            differs = told and found.named not in ("", told)
            said = f"the table names {found.named}, but `--roll` says {told}" if differs else ""
            return rolls.as_read(name, found), said
        # Keys with open ends fit many dice.
        is_vague = (
            found.sure and not found.axes[1:] and rolls.is_open(axis) and not rolls.exact(axis)
        )
        if piece.die and is_vague and rolls.covers(axis, Die(piece.die)):
            return Die(
                piece.die
            ), f"guessed {piece.die} from the text above; use `--roll` for another die"
        tiles = Counter(filter(None, map(rolls.tiled, found.axes)))
        die = rolls.fitting(axis, others) if found.sure and not found.axes[1:] else None
        die = die or next((common for common, _ in tiles.most_common()), None) or rolls.exact(axis)
        if die:
            return die, f"guessed {die} from the keys; use `--roll` for another die"
        return None, "the keys fit no usual die, so rolls are not checked; give `--roll`"

    def _read_from_zero(self, piece: Piece, die: Die, others: list[Die]) -> None:
        if Die(die.name) in others:
            words = (
                f"this {die.name} is read from 0, and another from 1; a game can use only one way"
            )
            self.draft.remarks.say(piece.at, words, Kind.CHECK)
        else:
            for throw in Roll.parse(die.name).throws:
                self.draft.sections["dice"][f"d{throw.sides}"] = f"0-{throw.sides - 1}"


def _fill(
    keys: Keys, piece: Piece, found: Found | None, die: Die | None, remarks: ImportNotes
) -> None:
    later = {name: keys.pop(name) for name in list(keys) if name not in ("title", "rule", "text")}
    if text := [*filter(None, [keys.get("text")]), *piece.text]:
        keys["text"] = "\n\n".join(text)
    modifiers: list[str] = []
    if found and die:
        keys["roll"] = die.name
        keys["title"], modifiers = below.from_heading(keys["title"], piece, remarks)
        # Above one of several columns, a modifier is only that column's.
        for n, cell in enumerate(piece.header[: 2 if len(piece.header) == 2 else 1]):
            heading, more = below.from_heading(cell.text, piece, remarks)
            piece.header[n], modifiers = cell.holding(heading), modifiers + more
        # The title bar already prints the roll.
        if (named := _ROLLED.fullmatch(keys["title"])) and die_in(named[2]):
            keys["title"] = named[1]
        if found.place == "cells" and not found.across:
            _results_first(piece, found, remarks)
        keys |= {"roll-in": found.place} if found.place != "rows" else {}
        keys |= {"result-in": "columns"} if found.across else {}
    if not piece.headed:
        heads = [die.name if die else "", "Result" if die and len(piece.header) == 2 else ""]
        piece.header[:2] = [Cell(name, piece.at) for name in heads]
    spans = cells.spans(piece)
    cells.report_misread(piece, remarks)
    cells.even_out(piece, found, remarks)
    columns = OneLine({"title": piece.over} if piece.over else {})
    if not (found and found.place == "columns") and (kind := _kind_of_keys(piece.header[1:])):
        columns["keys"] = kind
    if "keys" not in columns:
        cells.tell_apart(piece, remarks)
    columns |= {"split": tuple(piece.split)} if piece.split else {}
    columns |= {"turned": "true"} if piece.turned else {}
    keys |= {"columns": columns} if columns else {}
    parts = len(piece.split) or 1
    _pad(piece, (len(piece.header) - 1) * parts, bool(die), remarks)
    keys["grid"] = BarGrid(
        [[cell.text for cell in row] for row in (piece.header, *piece.rows)], parts
    )
    keys |= {"spans": spans} if spans else {}
    names = [cell.text for cell in piece.header]
    keys["groups"] = [
        OneLine(title=title, column=OneLine({"from": names[first], "to": names[last]}))
        for title, first, last in piece.groups
    ]
    for title, run in groupby(piece.rows, lambda row: row[0].group):
        if (members := tuple(row[0].text for row in run)) and title and all(members):
            keys["groups"].append(OneLine(title=title, row=members))
    later["footnotes"], later["notes"] = cells.footnotes(
        cells.signs_in(piece), piece.notes + later.get("notes", [])
    )
    later["beyond"], later["notes"] = beyond.from_notes(later["notes"], piece, remarks)
    legend, later["notes"] = below.legend(notes := later["notes"], piece)
    remarks.used_up += [words_of(note) for note in notes] if legend else []
    keys |= colours.coloured(piece, legend, remarks)
    signed, later["notes"] = (
        below.from_notes(later["notes"], piece, remarks) if die else ({}, later["notes"])
    )
    if modifiers := [*modifiers, *signed.pop("modifiers", ()), *later.pop("modifiers", ())]:
        keys["modifiers"] = modifiers
    if "shifts" in signed and len(piece.header) > 2:
        keys |= signed
    else:
        later["notes"] += signed.get("shifts", [])
    keys |= later
    keys |= {"unsure": " ".join(dict.fromkeys(piece.doubts[:5]))} if piece.doubts else {}
    axis = found.axes[0] if found else []
    if die and found and not found.axes[1:] and rolls.is_selection(axis, die):
        keys["allow"] = {"roll-gap": "Only these rolls have an effect."}
        remarks.say(piece.at, f"most rolls of {die.name} have no row; assumed that this is meant")
    elif die and "modifiers" not in keys and rolls.is_open(axis) and rolls.unreached(axis, die):
        keys["allow"] = {"unreachable-row": "Modifiers reach it. List them, and remove this."}
        remarks.say(piece.at, f"the keys go beyond {die.name}; assumed that modifiers reach them")


def _results_first(piece: Piece, found: Found, remarks: ImportNotes) -> None:
    """Move the column that should hold the row keys to the front, if the rolls are in cells.

    That is the first column without rolls, or the only column of rolls if the results are numbers.
    """
    columns = [piece.column(n) for n in range(len(piece.header))]
    rolled = {cell for axis in found.axes for cell in axis}
    axes = [n for n, column in enumerate(columns) if rolled.intersection(column)]
    figures = any(is_key(cell) for column in columns[1:] for cell in column if cell not in rolled)
    repeats = len({cell.words for cell in columns[0]}) < len(columns[0])
    if len(axes) == 1 and (figures or repeats):
        first, found.place = axes[0], "rows"
    else:
        first = next((n for n in range(len(columns)) if n not in axes), 0)
    if first and all(len(row) > first for row in piece.rows):
        piece.groups = [
            (t, a + (a < first), b + (b < first)) for t, a, b in piece.groups if a != first != b
        ]
        remarks.say(piece.at, f"moved the column `{piece.header[first].words}` to the front")
        for row in (piece.header, *piece.rows):
            row.insert(0, row.pop(first))


def _kind_of_keys(keys: list[Cell]) -> str:
    """Return "odds" or "numbers" if the column keys are of that kind, or else nothing."""
    if len(keys) < 2:
        return ""
    # `1-2` may be a range, but `2-1` can only be odds.
    ratios = [odds_in(cell.words) for cell in keys if re.match(r"\d+-\d+\+?$", cell.words)]
    hyphened = len(ratios) == len(keys) and any(ratio and ratio > 1 for ratio in ratios)
    if hyphened or all(map(is_odds, keys)):
        return "odds"
    if len(found := keys_in(keys)) < len(keys):
        return ""
    # 1, 2, 4, 8 are names, but 1-2, 4-6 are numbers with a gap. 3+, 4+, 5+ are names too.
    no_gaps = len(Numbers.joined(s for key in found for s in key.stretches).stretches) == 1
    mostly_ranges = sum(key.low < key.high for key in found) * 2 > len(found)
    open_ends = sum(key.high - key.low > 1e9 for key in found)
    few_open_ends = open_ends <= (2 if len(keys) > 2 else 0)
    return "numbers" if (no_gaps or mostly_ranges) and few_open_ends else ""


def _pad(piece: Piece, wanted: int, is_rolled: bool, remarks: ImportNotes) -> None:
    """Fill the rows that are short by design. Any other ragged row is left for `check`."""
    has_gaps = not is_rolled and any(row[wanted:] and not row[wanted].text for row in piece.rows)
    for row in piece.rows:
        key, count = row[0], len(row) - 1
        is_label = not (count or is_key(key))
        if count < wanted and (has_gaps or is_label):
            row += [Cell("", key.at)] * (wanted - count)
            remarks.gather(key.at, "added empty cells to short rows, in lines", str(key.at.line))
        elif count != wanted:
            words = f"ragged row: `{key.words}` has {count} cells after its key, and the "
            remarks.say(key.at, f"{words}columns need {wanted}; it is kept as it is", Kind.CHECK)
