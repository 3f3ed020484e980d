"""Export `json`: the resolved game. The keys are a public interface, listed in the manual."""

from collections.abc import Callable
from typing import Any

from aidcard.analysis.index import Cited, Named
from aidcard.document.resolver import DocumentContext
from aidcard.exporters.bundle import ExportBundle, json_bytes
from aidcard.exporters.data.blocks import (
    book_record,
    card_record,
    diagram_record,
    display_record,
    flow_record,
    sequence_record,
)
from aidcard.exporters.data.common import JsonWriter, Record
from aidcard.exporters.data.tables import procedure_record, table_record
from aidcard.model.base import heading
from aidcard.model.book import Figure
from aidcard.model.display import periods_of
from aidcard.model.game import BLOCK_KINDS
from aidcard.model.sequence import Clock, values_of
from aidcard.model.text import Line
from aidcard.model.theme import Icon
from aidcard.model.walk import walk

FORMAT = 1
_WRITERS: dict[str, Callable[[JsonWriter, Any], Record]] = {
    "tables": table_record,
    "sequences": sequence_record,
    "flows": flow_record,
    "displays": display_record,
    "diagrams": diagram_record,
    "procedures": procedure_record,
}
_WRITERS |= {section: JsonWriter.plain_block for section in BLOCK_KINDS if section not in _WRITERS}


def export_json(context: DocumentContext, name: str) -> ExportBundle:
    writer, bundle, game = JsonWriter(context), ExportBundle(), context.index.game
    record = {
        "format": FORMAT,
        "name": name,
        "title": writer.plain(game.title),
        "revision": writer.text(game.revision),
        "credit": writer.text(game.credit),
        "url": game.url.source if game.url else None,
        "language": game.language or "en",
        "unsure": writer.text(game.unsure),
        "dice": [
            writer.element(die) | {"name": die.name, "faces": list(die.numbers)}
            for die in game.dice
        ],
        "sides": [
            writer.item(side) | {"title": writer.text(side.title)} | writer.colour(side.colour)
            for side in game.sides
        ],
        "clocks": [_clock(writer, clock) for clock in game.clocks],
        "values": [writer.item(value) | {"text": writer.text(value.text)} for value in game.values],
        "terms": [writer.entry(term) | {"rule": writer.rule(term.rule)} for term in game.terms],
        **{
            section: [write(writer, block) for block in getattr(game, section)]
            for section, write in _WRITERS.items()
        },
        "books": [book_record(writer, book) for book in game.books],
        "cards": [card_record(writer, card) for card in game.printed_cards],
        "links": [link for line in walk(game, Line) for link in _links(writer, line)],
    }
    bundle.add("game", ".json", json_bytes(record))
    for item in (*game.blocks, *game.books):
        writer.omit_markup(bundle, item, walk(item, Line), links=False)
        bundle.omit("the image files of figures in", [item], when=any(walk(item, Figure)))
    return bundle


def _clock(writer: JsonWriter, clock: Clock) -> Record:
    leader = writer.index.clocks.get(clock.follows.name) if clock.follows else None
    during = {
        period.name.source: [v for typed in period.values.names for v in values_of(typed, leader)]
        for period in periods_of(clock)
        if leader
    }
    return writer.item(clock) | {
        "title": writer.plain(heading(clock)),
        "follows": leader.id if leader else None,
        "values": [{"name": name, "during": during.get(name, [])} for name in clock.series.names],
    }


def _links(writer: JsonWriter, line: Line) -> list[Record]:
    """Return the target of each link in a line, which the line's plain text cannot hold."""
    links: list[Record] = []
    for run in line.runs:
        found = writer.index.link(run.link, line.at) if run.link else None
        if run.url:
            links.append({"from": line.at, "text": run.text, "to": None, "url": run.url})
        if isinstance(found, Named) and not isinstance(found.thing, Icon):
            targets = [found.thing.at]
        elif isinstance(found, Cited):
            targets = [cited.rule.at for cited in found.parts or (found,) if cited.rule]
        else:
            continue
        words = writer.plain(Line(f"[[{run.link}{'|' if run.text else ''}{run.text}]]", line.at))
        links += ({"from": line.at, "text": words, "to": at, "url": None} for at in targets)
    return links
