"""Resolve a table: its grid, legend, footnotes, modifiers and procedure."""

from collections.abc import Iterator
from dataclasses import replace

from aidcard.analysis.odds.chance import percent
from aidcard.analysis.odds.lookup import TableLookup, target_results
from aidcard.document.grid import resolve_grid
from aidcard.document.inline import Inline, Inlines, Paragraph, keep_on_one_line, spaced, styled
from aidcard.document.modifiers import badge, groups_in, modifier_sections
from aidcard.document.panel import Panel, Section, SectionEntry
from aidcard.document.panel_builder import PanelBuilder
from aidcard.model import base
from aidcard.model.modifier import Use
from aidcard.model.ranges import Style, open_ends, parse_key
from aidcard.model.table import Beyond, Code, Grid, Row, Table, Target
from aidcard.model.text import Line
from aidcard.model.walk import walk

LEGEND_GAP = (Inline("\xa0·", role="rule"), Inline(" "))


def resolve_table(builder: PanelBuilder, table: Table) -> Panel:
    grid = table.grid or (_target_grid(builder, table.target) if table.target else None)
    content = resolve_grid(builder, table, grid, _chances(builder, table)) if grid else None
    legend = _legend(builder, table.legend)
    keys = (
        *_mark_legend(builder, table),
        *builder.section("footnotes", _entries(builder, table.footnotes)),
    )
    foot = (
        *legend,
        *(replace(section, explains_marks=True) for section in keys),
        *builder.line(_beyond(builder, table)),
        *modifier_sections(builder, table),
        *builder.remarks(table.procedure, "numbered", builder.phrase("procedure")),
    )
    return builder.close("table" if grid else "", content, foot, badge(builder, table))


def _chances(builder: PanelBuilder, table: Table) -> dict[str | int, Inlines]:
    """Return each unmodified roll's chance, by row or column index, or by cell address."""
    if not table.chances or not table.roll:
        return {}
    lookup = TableLookup(table, builder.index)
    by_place: dict[str | int, Inlines] = {}
    for scale in lookup.scales:
        chances = lookup.chances(scale)
        for band in (band for band in scale.bands if band in chances):
            shown, at = (
                builder.say.figures(percent(chances[band])),
                base.address(table.at, "chances"),
            )
            if scale.noun == "cell":
                by_place[band.line.at] = (Inline(f"({shown})", role="rule", at=at),)
            else:
                by_place[band.place] = (Inline(shown, role="rule", at=at),)
    return by_place


def _target_grid(builder: PanelBuilder, target: Target) -> Grid:
    number = target.at_least or target.at_most or Line("")
    phrase = "at-least" if target.at_least else "at-most"
    ranged = any(part.sense in open_ends() for part in parse_key(number.original.source, Style()))
    needed = number if ranged else Line(builder.say(phrase, number=number.source), number.at)
    game = builder.index.game
    line, (success, failure) = game.phrase_line, target_results(game, target)
    rows = Row(needed, (success,)), Row(line("otherwise"), (failure,))
    return Grid(line("roll"), (line("result"),), rows)


def _entries(builder: PanelBuilder, entries: tuple[base.Entry, ...]) -> Iterator[SectionEntry]:
    for entry in entries:
        words = builder.words(entry.text) + builder.mark(entry)
        yield SectionEntry((Paragraph(words),), (_code(builder, entry),))


def _code(builder: PanelBuilder, entry: base.Entry) -> Inline:
    colour = builder.colour(entry.colour) if isinstance(entry, Code) else None
    return Inline(entry.label, role="code" if colour else "", colour=colour, at=entry.at)


def _legend(builder: PanelBuilder, legend: tuple[Code, ...]) -> tuple[Section, ...]:
    """Print short meanings together on one line, and long meanings on a line each."""
    if any(len(entry.text.source) > 32 for entry in legend):
        return builder.section("legend", _entries(builder, legend))
    return builder.line(inline_legend(builder, legend))


def inline_legend(builder: PanelBuilder, entries: tuple[base.Entry, ...]) -> Inlines:
    pairs = [
        (
            replace(_code(builder, entry), bold=True),
            Inline("\xa0"),
            *keep_on_one_line(builder.words(entry.text)),
            *builder.mark(entry),
        )
        for entry in entries
    ]
    return spaced(*pairs, gap=LEGEND_GAP)


def _mark_legend(builder: PanelBuilder, table: Table) -> tuple[Section, ...]:
    entries = []
    for mark, style in table.looks:
        words = builder.words(mark.text) + builder.mark(mark) if style else ()
        if words := spaced(words, builder.rule(mark.rule)):
            sample, colour = (Inline("Aa", at=mark.at),), builder.colour(mark.colour)
            entries.append(SectionEntry((Paragraph(words),), sample, style, colour=colour))
    return builder.section("legend", entries)


def _only_rolls(table: Table) -> bool:
    shifted = any(group.to in ("row", "column") for group in groups_in(table, table))
    borrows = any(walk(table, Use))
    return bool(table.roll) and table.columns.keys == "names" and not (shifted or borrows)


def _beyond(builder: PanelBuilder, table: Table) -> Inlines:
    """Return the sentences that say what happens past the ends of the table."""
    beyond = table.beyond or Beyond()
    low, high = ("low", "high") if table.roll else ("top", "bottom")
    ends = {"all": beyond.all, low: beyond.low, high: beyond.high}
    ends |= {"left": beyond.left, "right": beyond.right}
    nearest = [end for end, line in ends.items() if line and line.source.casefold() == "nearest"]
    # In a table without shifts, the sentence mentions only rolls.
    names = ["rolls" if end == "all" and _only_rolls(table) else end for end in nearest]
    for pair, both in ((["low", "high"], "rolls"), (["left", "right"], "shifts")):
        if set(pair) <= set(names):
            names = [both, *(name for name in names if name not in pair)]
    sentences = [styled(builder.phrase(f"nearest-{name}"), italic=True) for name in names]
    sentences += [
        spaced(styled(builder.phrase(f"beyond-{end}"), italic=True), builder.words(line))
        for end, line in ends.items()
        if line and end not in nearest
    ]
    return spaced(*sentences) + builder.mark(beyond)
