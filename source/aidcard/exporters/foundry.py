"""Export `foundry`: a RollTable for each column of each table that has a roll."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from html import escape
from itertools import groupby, pairwise
from math import isinf

from aidcard.analysis.odds.lookup import ResultColumn, RollAxis, RollBand, TableLookup
from aidcard.analysis.odds.reach import reach_of
from aidcard.analysis.odds.results import read_cell
from aidcard.document.blocks import resolve_block
from aidcard.document.inline import Body, Inlines, spaced
from aidcard.document.resolver import DocumentContext
from aidcard.exporters.bundle import ExportBundle, json_bytes
from aidcard.exporters.text import ExportText, html_of, lines_of
from aidcard.model.base import heading
from aidcard.model.game import Game
from aidcard.model.table import Table
from aidcard.model.text import Line
from aidcard.model.walk import walk

# Without a version, Foundry treats a document as older than version 10 and migrates it. It refuses
# one that is newer than itself, so this is the first stable release of version 13.
CORE_VERSION = "13.341"
# How far a key such as `7+` extends past the dice, if the modifiers have no limit.
_UNBOUNDED = 100
_MAX_THROWS = 10**9
# Foundry runs `[[…]]` as a roll, and follows `@Name[…]`, even where they are escaped.
_ENRICHED = re.compile(r"(?<=\[)(?=\[)|(?<=[@&])(?=\w+\[)")


@dataclass(frozen=True)
class _RollRange:
    """Consecutive rolls with the same outcome: a row of the table, or `low`, `high` or `gap`."""

    low: int
    high: int
    outcome: RollBand | str
    ways: int


def export_foundry(context: DocumentContext) -> ExportBundle:
    texts, bundle, game = ExportText(context), ExportBundle(), context.index.game
    done = set()
    for table in game.tables:
        lookup = TableLookup(table, context.index) if table.roll else None
        if not lookup or not lookup.lanes:
            continue
        done.add(table.id)
        formula = _formula(lookup, game)
        if not formula and sum(lookup.ways.values()) > _MAX_THROWS:
            bundle.omit("the tables whose dice Foundry cannot roll:", [table])
            continue
        if not formula:
            bundle.notes.append(
                f"Foundry cannot roll the dice of {table.id}, so it rolls one die with the same"
                " odds; do not add modifiers to that roll"
            )
        if named := dict.fromkeys(band.text for column in lookup.lanes for band in column.named):
            bundle.notes.append(
                f"Foundry cannot roll {', '.join(named)} in {table.id}; the table's description"
                " lists the results, for players to apply"
            )
        writer = _RollTableWriter(context, texts, lookup, formula)
        several = len({column.key for column in lookup.lanes}) > 1
        for column in lookup.lanes:
            names = [column.key, column.part] if several else [column.part]
            stem = ".".join([table.id, *filter(None, map(_slug, names))])
            bundle.add(stem, ".json", json_bytes(writer.roll_table(column, names)))
        bundle.omit("`modifiers` (their words are kept) in", [table], when=table.modifiers)
        bundle.omit("`shifts` (their words are kept) in", [table], when=table.shifts)
        texts.omit_markup(bundle, table, walk(table, Line), emphasis=False)
    others = (item for item in (*game.blocks, *game.books) if item.id not in done)
    bundle.omit("everything that has no roll:", others)
    return bundle


def _slug(key: str) -> str:
    key = re.sub(r"[<≤]", "under-", re.sub(r"[>≥]", "over-", key.casefold())).replace("+", "-plus-")
    key = re.sub(r"(?<![\w ])[-−](?=\d)", "minus-", key)
    return "-".join(re.findall(r"[^\W_]+", key))[:40]


def _formula(lookup: TableLookup, game: Game) -> str:
    """Return the roll as a Foundry formula, or an empty string if Foundry cannot roll it."""
    roll = lookup.table.roll
    assert roll
    if digits := lookup.dice.figures:
        places = (f"1d6 * {10**power}" for power in range(digits - 1, 0, -1))
        return "" if roll.bonus else " + ".join([*places, "1d6"])
    custom_faces = {len(die.numbers): sorted(die.numbers) for die in game.dice_in(roll)}
    terms, bonus = [], roll.bonus
    for throw in roll.throws:
        if faces := custom_faces.get(throw.sides):
            if faces != list(range(faces[0], faces[0] + throw.sides)):
                return ""
            bonus += throw.sign * throw.count * (faces[0] - 1)
        elif throw.sides in (66, 666):
            return ""
        terms.append(f"{'+' if throw.sign > 0 else '-'} {throw.count}d{throw.sides}")
    terms += [f"{'+' if bonus > 0 else '-'} {abs(bonus)}"] if bonus else []
    return " ".join(terms).removeprefix("+ ")


class _RollTableWriter:
    def __init__(
        self, context: DocumentContext, texts: ExportText, lookup: TableLookup, formula: str
    ) -> None:
        self.texts, self.lookup, self.formula = texts, lookup, formula
        self.table: Table = lookup.table
        self.say = texts.game.say
        self.description = "".join(_description(context, self.table))
        self.description += f"<p><small>{_escape(texts.edition)}</small></p>"
        self.throws = sum(lookup.ways.values())
        self.least, self.most = min(lookup.ways), max(lookup.ways)
        self.roll_ranges = cache(lambda axis, part: list(self._roll_ranges(axis, part)))
        # The texts of the marks on each cell, by the cell's address.
        self.marks: dict[str, list[Inlines]] = defaultdict(list)
        cells = self.table.filled_cells() if self.table.grid else []
        for mark in self.table.marks:
            label = texts.words(Line(self.say("unsure")) if mark.unsure else None)
            words = texts.words(mark.text) or spaced(label, texts.words(mark.unsure))
            marked = {cells[r][c].at for area in mark.cells for r, c in self.table.cells_in(area)}
            for at in marked if words else ():
                self.marks[at].append(words)

    def roll_table(self, column: ResultColumn, names: list[str]) -> dict[str, object]:
        title = self.texts.plain(heading(self.table))
        name = ": ".join(filter(None, (title, " ".join(filter(None, names))))) or self.table.id
        results, counted = [], 0
        for rolls in self.roll_ranges(column.scale, column.part):
            ends = [self.lookup.dice.number(rolls.low), self.lookup.dice.number(rolls.high)]
            if not self.formula:
                ends = [counted + 1, counted := counted + rolls.ways]
            results.append(
                {
                    "_id": sha256(str(ends).encode()).hexdigest()[:16],
                    "type": "text",
                    "name": "",
                    "description": self._result(column, rolls.outcome),
                    "weight": max(rolls.ways, 1) if self.throws <= _MAX_THROWS else 1,
                    "range": ends,
                    "drawn": False,
                }
            )
        return {
            "name": name,
            "description": self._named_results(column) + self.description,
            "formula": self.formula or f"1d{self.throws}",
            "replacement": True,
            "displayRoll": True,
            "results": results,
            "_stats": {"coreVersion": CORE_VERSION},
        }

    def _named_results(self, column: ResultColumn) -> str:
        """Return HTML for the results whose keys are names, such as "doubles", and not ranges."""
        label = _escape(self.say("web-also-check"))
        return "".join(
            f"<p>{label} <b>{_escape(band.text)}</b> {self._result(column, band)}</p>"
            for band in column.named
        )

    def _roll_ranges(self, axis: RollAxis, part: str) -> Iterator[_RollRange]:
        """Yield ranges that cover every roll, because Foundry rolls again if it finds no result."""
        lookup = self.lookup
        low, high = self._bounds(axis, part)
        cuts = {end for first, last, _ in axis.stretches for end in (first, last + 1)}
        cuts = {low, high + 1} | {cut for cut in cuts if low < cut <= high}
        pieces = pairwise(sorted(map(int, cuts)))
        for outcome, run in groupby(pieces, lambda piece: lookup.found(axis, piece[0])):
            joined = list(run)
            start, stop = joined[0][0], joined[-1][1]
            thrown = range(max(start, self.least), min(stop, self.most + 1))
            ways = sum(lookup.ways.get(step, 0) for step in thrown)
            if ways or self.formula:
                yield _RollRange(start, stop - 1, outcome, ways)

    def _bounds(self, axis: RollAxis, part: str) -> tuple[int, int]:
        """Return the lowest and highest roll that the table names or that modifiers can give."""
        reach = reach_of(self.table, self.lookup.index, "roll", part)
        least, most = reach.totals.low, reach.totals.high
        least = min(0, -_UNBOUNDED if isinf(least) else least - _UNBOUNDED * reach.vague)
        most = max(0, _UNBOUNDED if isinf(most) else most + _UNBOUNDED * reach.vague)
        ends = [self.least + least, self.most + most]
        ends += (end for stretch in axis.stretches for end in stretch[:2] if not isinf(end))
        # Foundry takes a lowest roll of 0 for "not set", and may then refuse to roll at all.
        is_zero = self.formula and not self.lookup.dice.number(int(min(ends)))
        return int(min(ends)) - bool(is_zero), int(max(ends))

    def _result(self, column: ResultColumn, outcome: RollBand | str) -> str:
        texts, table = self.texts, self.table
        if isinstance(outcome, str):
            line = table.beyond.at_end(outcome) if table.beyond and outcome != "gap" else None
            return _html(texts.words(line)) or _escape(self.say("export-off-table"))
        line = column.results[outcome.place]
        known = (entry.label for entry in (*table.legend, *table.footnotes))
        codes = read_cell(texts.plain(line), known).counts
        notes = [
            f"{_escape(entry.label)}: {_html(texts.words(entry.text))}"
            for entry in (*table.legend, *table.footnotes)
            if entry.label in codes
        ]
        notes += map(_html, self.marks[line.at] or self.marks[outcome.line.at])
        result = _html(texts.words(line)) or "–"
        return f"{result} <small>({'; '.join(notes)})</small>" if notes else result


def _description(context: DocumentContext, table: Table) -> Iterator[str]:
    """Yield HTML for everything that the table's panel prints above and below its grid."""
    panel = resolve_block(replace(context, present=frozenset()), table)

    def paragraph(key: Inlines, body: Body) -> str:
        lead = f"<b>{_html(key)}</b> " if key else ""
        return f"<p>{lead}{'<br>'.join(lines_of(body, _html))}</p>"

    if panel.rule:
        yield f"<p>{_html(panel.rule)}</p>"
    for section in (*panel.lead, *panel.foot):
        if section.title:
            yield f"<h4>{' '.join(lines_of(section.title.body, _html))}</h4>"
        for entry in section.entries:
            # A mark's colour sample is useless here. Its text appears in each marked result.
            if entry.style in ("", "choice"):
                yield paragraph(entry.key, entry.body)
    yield from (paragraph(note.key, note.body) for note in panel.footnotes)


def _html(words: Inlines) -> str:
    return html_of(words, _escape)


def _escape(text: str) -> str:
    return escape(_ENRICHED.sub("\u2060", text), quote=False)
