"""Ranks the records of an import, and shortens them to a screenful."""

from collections.abc import Iterator, Sequence

from aidcard.importers.comparison import Comparison
from aidcard.importers.records import Kind, Record

_LINES, _THINGS = 16, 12


def ranked(records: Sequence[Record]) -> dict[Kind, list[Record]]:
    """Return the records that have a message, grouped by kind, the most important first."""
    groups = {kind: [r for r in records if r.kind is kind and r.message] for kind in Kind}
    return {kind: group for kind, group in groups.items() if group}


def report(records: Sequence[Record], *, whole: bool = False) -> Iterator[str]:
    """Yield the lines of the report. With `whole`, it has every record, and how to correct it."""
    groups = ranked(records)
    shown = {kind: len(group) if whole else 1 for kind, group in groups.items()}
    room = _LINES - sum(shown.values())
    for kind, group in groups.items():
        # A book has hundreds of headings, and the first few say nothing about the others.
        more = 0 if whole or kind is Kind.ROLE else min(len(group) - 1, (room + 1) // 2)
        more = len(group) - 1 if not whole and sum(map(len, groups.values())) <= _LINES else more
        shown[kind], room = shown[kind] + more, room - more
    for kind, group in groups.items():
        rest = len(group) - shown[kind]
        yield f"{kind.value} ({shown[kind]} of {len(group)}):" if rest else f"{kind.value}:"
        for record in group[: shown[kind]]:
            line = f"  {record.at}: {record.words(None if whole else _THINGS)}"
            choices = "|".join(record.alternatives)
            yield f"{line} [--correct {record.id}={choices}]" if whole and choices else line


def is_shortened(records: Sequence[Record]) -> bool:
    """Return whether the whole report says more."""
    return list(report(records)) != list(report(records, whole=True))


def summary(compared: Comparison) -> str:
    text = f"The game has {compared.words_kept:,} of the source's {compared.words:,} words"
    pictures = f", and {compared.pictures_kept:,} of its {compared.pictures:,} pictures"
    return f"{text}{pictures * bool(compared.pictures)}."
