"""Resolve a table's modifiers into groups, each with a heading, amounts and conditions."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from aidcard.analysis.index import Named
from aidcard.document.inline import Inline, Inlines, Paragraph, plain, spaced, styled
from aidcard.document.panel import Section, SectionEntry
from aidcard.document.panel_builder import PanelBuilder
from aidcard.model.base import address
from aidcard.model.modifier import Group, Modifier, OneOf, Use, groups_of
from aidcard.model.table import Table
from aidcard.model.text import Line
from aidcard.model.walk import walk

# The checks treat these as prose, but they are aligned with the amounts: `x2`, `+1d6`, `2L`.
_LIKE_AN_AMOUNT = re.compile(r"([x×][\d½][\d./]*|[+−-][\d½d][\w/.%]{0,4}|\d[LR]|0) +(.+)")


def modifier_sections(builder: PanelBuilder, table: Table) -> Iterator[Section]:
    """Yield a section for each group of a table's modifiers, including those it borrows.

    If the table that it borrows from is in the same document, that table is referred to by name
    instead.
    """
    used_tables = list(filter(None, map(builder.context.variant.cut, builder.index.lenders(table))))
    shown = [used for used in used_tables if used.id in builder.context.present]
    groups = [
        group
        for owner in (table, *used_tables)
        if owner not in shown
        for group in groups_in(owner, table)
    ]
    only_group = len(groups) == 1 and _only_group(table)
    doubt = builder.mark(*walk(table, Use))
    for group in groups:
        needs_heading = not only_group or group.rule or group.unsure or group.optional
        words = group_heading(builder, group) if needs_heading else ()
        yield from builder.section("modifiers", _entries(builder, group.modifiers), words)
    names = spaced(*(builder.name(Named(used)) for used in shown), gap=(Inline(", "),))
    if names or doubt:
        words = spaced(styled(builder.phrase("see-modifiers"), bold=True), names) + doubt
        yield from builder.line(words)


def _only_group(table: Table) -> Group | None:
    """Return a table's only group of modifiers if it has no grid or target, or else None.

    The group must have no title, since the panel's title bar serves as its heading.
    """
    groups = list(groups_in(table, table))
    if table.grid or table.target or len(groups) != 1 or groups[0].title:
        return None
    return groups[0] if groups[0].to in ("roll", "result") else None


def badge(builder: PanelBuilder, table: Table) -> Inlines:
    """Return the label in a title bar: the table's die, or the columns its modifiers apply to."""
    if table.roll:
        dice = [die.numbers for die in builder.index.game.dice_in(table.roll)]
        faces = [f"({min(f)}–{max(f)})" for f in dice if f == tuple(range(f[0], f[0] + len(f)))]
        text = " ".join([table.roll.source, *faces]).replace("-", "−")
        return (Inline(text, at=address(table.at, "roll")),)
    group = _only_group(table)
    return builder.phrase("for-part", part=group.for_.label) if group and group.for_ else ()


def groups_in(table: Table, printed_in: Table) -> Iterator[Group]:
    """Yield the groups of `table`'s modifiers, for printing in the table `printed_in`.

    If that is another table, a group without a title gets the title of `table`.
    """
    title = None if table is printed_in else table.title
    optional = table.optional and table is not printed_in
    for group in groups_of(table.modifiers, table.shifts):
        yield replace(group, title=group.title or title, optional=group.optional or optional)


def group_heading(builder: PanelBuilder, group: Group) -> Inlines:
    title = builder.words(group.title) or builder.phrase(f"modifiers-{group.to}")
    plus = group.plus or {"row": "down", "column": "right"}.get(group.to)
    details = [
        *(builder.phrase("for-part", part=group.for_.label) if group.for_ else ()),
        *(builder.phrase(f"plus-{plus}") if plus else ()),
    ]
    detail = ", ".join(phrase.text for phrase in details if phrase.text)
    aside = (Inline(f"({detail})", role="rule", at=details[0].at),) if detail else ()
    return spaced(
        title + builder.mark(group),
        aside,
        builder.optional(group.optional),
        builder.rule(group.rule),
    )


def _entries(
    builder: PanelBuilder, modifiers: Iterable[Modifier | OneOf]
) -> Iterator[SectionEntry]:
    for modifier in modifiers:
        if isinstance(modifier, Modifier):
            key, shown = amount_of(modifier), modifier
            if modifier.text and (match := _LIKE_AN_AMOUNT.fullmatch(modifier.text.source)):
                key = (Inline(match[1].replace("-", "−", 1), at=modifier.text.at),)
                shown = replace(modifier, text=None, when=Line(match[2], modifier.text.at))
            yield SectionEntry(
                (Paragraph(condition_of(builder, shown)),), builder.changed(modifier, key)
            )
            continue
        for n, choice in enumerate(modifier.one_of, 1):
            more = n < len(modifier.one_of)
            words = condition_of(builder, choice) + (() if more else builder.mark(modifier))
            words = spaced(words, builder.phrase("or", "cue") if more else ())
            yield SectionEntry(
                (Paragraph(words),),
                builder.changed(choice, amount_of(choice)),
                "choice",
                keep_with_next=more,
            )


def amount_of(modifier: Modifier) -> Inlines:
    if modifier.times:
        return (Inline(f"×{modifier.times.source}", at=address(modifier.at, "times")),)
    return (Inline(str(modifier.add), at=address(modifier.at, "add")),) if modifier.add else ()


def condition_of(builder: PanelBuilder, modifier: Modifier) -> Inlines:
    per = spaced(builder.phrase("per"), builder.words(modifier.per)) if modifier.per else ()
    limit = "max" if modifier.max == 1 else "max-many"
    text, when, of = builder.words(modifier.text), builder.words(modifier.when), modifier.of
    is_said = of and re.search(rf"(?<!\w){re.escape(of.label)}(?!\w)", plain((*text, *per, *when)))
    words = spaced(
        (Inline(of.label, bold=True, at=of.at),) if of and not is_said else (),
        styled(text, italic=True),
        per,
        when,
        builder.phrase(f"round-{modifier.round}", pattern="({})") if modifier.round else (),
        builder.phrase(limit, count=modifier.max) if modifier.max else (),
    )
    return spaced(
        words + builder.mark(modifier),
        builder.optional(modifier.optional),
        builder.rule(modifier.rule),
    )
