"""Limits on the size of a game. A game that exceeds one is neither checked nor laid out."""

from collections.abc import Iterator, Sequence
from math import prod

from aidcard.analysis.odds.chance import spread_of
from aidcard.diagnostics import Problem
from aidcard.model.base import Shape
from aidcard.model.book import Book
from aidcard.model.card import MAX_COLUMNS, Card, Place, Steering
from aidcard.model.diagram import (
    DEEPEST_BOX,
    MAX_BOXES,
    MAX_CALLOUTS,
    MAX_PICTURES,
    DiagramBox,
    DiagramPicture,
)
from aidcard.model.dice import WIDEST_ROLL
from aidcard.model.display import MAX_SPACES, Part
from aidcard.model.game import Game
from aidcard.model.procedure import MAX_INPUTS, MAX_PROCEDURE_STEPS
from aidcard.model.scalars import TypeSize
from aidcard.model.sequence import Step
from aidcard.model.text import Line
from aidcard.model.walk import walk

MAX_BLOCKS = 10_000
MAX_CARDS = 1_000
MAX_PAGES = 1_000
# The limit for each of books, sides, clocks and dice.
MAX_FIXTURES = 100
MAX_NODES = 300
MAX_ARROWS = 3_000
MAX_GAME_SPACES = 100_000
MAX_SPLIT = 100
MAX_CODES = 1_000
MAX_RESULTS = 500_000
LONGEST_URL = 200
# The smallest area of a letter, in square ems, and the font size to assume if none is set.
_LETTER_AREA, _DEFAULT_FONT_SIZE = 0.4, 7


def oversized(game: Game) -> Iterator[Problem]:
    yield from _check_count(game.blocks, MAX_BLOCKS, "a game", "blocks")
    for name in ("books", "sides", "clocks", "dice"):
        yield from _check_count(getattr(game, name), MAX_FIXTURES, "a game", name)
    for check in (_cards, _pages, _tables, _charts, _displays, _diagrams, _procedures):
        yield from check(game)


def _check_count(
    things: Sequence[Shape], limit: int, owner: str, noun: str, advice: str = ""
) -> Iterator[Problem]:
    if len(things) > limit:
        message = f"there are {len(things):,} {noun}, and this is the first one over the limit"
        yield Problem(
            "too-large", things[limit].at, message, f"{owner} has at most {limit:,} {noun}{advice}"
        )


def _cards(game: Game) -> Iterator[Problem]:
    cards: list[Card] = [card for card in game.cards for _ in dict.fromkeys(card.side) or [None]]
    yield from _check_count(cards, MAX_CARDS, "a game", "cards")
    for card in game.cards:
        if (card.pages or 0) > MAX_PAGES:
            hint = f"a card has at most {MAX_PAGES:,} pages"
            yield Problem("too-large", f"{card.at}/pages", "too many pages", hint)
    for settings in walk(game, Steering):
        sizes = [share.size for share in settings.columns]
        if (sizes[0] if len(sizes) == 1 else len(sizes)) > MAX_COLUMNS:
            hint = f"a page has at most {MAX_COLUMNS} columns"
            yield Problem("too-large", f"{settings.at}/columns", "too many columns", hint)
    if game.url and len(game.url.source.encode()) > LONGEST_URL:
        hint = f"a QR code on a card holds at most {LONGEST_URL} characters"
        yield Problem("too-large", game.url.at, "this address is too long", hint)


def _pages(game: Game) -> Iterator[Problem]:
    """Estimate page counts from the area of the letters alone. The real count is higher."""
    blocks = {block.id: block for block in game.blocks}
    lengths: dict[str, int] = {}

    def length(thing: Shape) -> int:
        if thing.at not in lengths:
            lengths[thing.at] = sum(len(line.source) for line in walk(thing, Line))
        return lengths[thing.at]

    printed: list[tuple[Book | Card, TypeSize | None, Sequence[Shape]]]
    printed = [(book, book.type, [book]) for book in game.books]
    for card in game.cards:
        placed = [blocks[place.block.name] for place in card.blocks if place.block.name in blocks]
        printed.append((card, card.min_type, placed))
    for thing, size, content in printed:
        letter = _LETTER_AREA * (size.points if size else _DEFAULT_FONT_SIZE) ** 2
        if letter * sum(map(length, content)) > MAX_PAGES * thing.size.width * thing.size.height:
            hint = f"a book or card has at most {MAX_PAGES:,} pages; split it or enlarge its `size`"
            yield Problem("too-large", thing.at, f"`{thing.id}` would have too many pages", hint)


def _tables(game: Game) -> Iterator[Problem]:
    results = 0
    for table in game.tables:
        if table.legend or table.footnotes:
            codes = (*table.legend, *table.footnotes)
            yield from _check_count(codes, MAX_CODES, "a table", "codes and footnotes")
        if table.parts > MAX_SPLIT:
            hint = f"a column is split into at most {MAX_SPLIT} parts"
            yield Problem("too-large", f"{table.columns.at}/split", "too many parts", hint)
        spread = spread_of(table.roll, game) if table.roll else 0
        if spread > WIDEST_ROLL:
            hint = f"the sides of a roll's dice add up to at most {WIDEST_ROLL:,}"
            message = "this roll is too large with the faces given under `dice`"
            yield Problem("too-large", f"{table.at}/roll", message, hint)
        elif (results := results + spread) > MAX_RESULTS:
            hint = f"the sides of the dice of all tables add up to at most {MAX_RESULTS:,}"
            yield Problem("too-large", f"{table.at}/roll", "too many large rolls", hint)
            return


def _charts(game: Game) -> Iterator[Problem]:
    for flow in game.flows:
        advice = "; split it into two flows, with arrows between them"
        yield from _check_count(flow.nodes, MAX_NODES, "a flow", "nodes", advice)
        yield from _check_count(flow.groups, MAX_NODES, "a flow", "groups")
        arrows = [arrow for node in flow.nodes for arrow in node.arrows]
        yield from _check_count(arrows, MAX_ARROWS, "a flow", "arrows", advice)
    sequences = {sequence.id: sequence for sequence in game.sequences}
    charts = {(sequence.id, None) for sequence in game.sequences if sequence.as_ == "flow"}
    places = walk(game, Place)
    wanted = dict.fromkeys(
        [*sorted(charts), *((p.block.name, p.depth) for p in places if p.as_ == "flow")]
    )
    for name, depth in wanted:
        if name in sequences:
            steps = list(_steps(sequences[name].steps, depth))
            advice = "; show it as a list, or split it with `call`"
            yield from _check_count(
                steps, MAX_NODES, "a sequence that is drawn as a chart", "steps", advice
            )


def _steps(steps: tuple[Step, ...], depth: int | None) -> Iterator[Step]:
    for step in steps if depth != 0 else ():
        yield step
        yield from _steps(step.steps, depth and depth - 1)


def _procedures(game: Game) -> Iterator[Problem]:
    for procedure in game.procedures:
        yield from _check_count(procedure.steps, MAX_PROCEDURE_STEPS, "a procedure", "steps")
        yield from _check_count(procedure.inputs, MAX_INPUTS, "a procedure", "inputs")


def _diagrams(game: Game) -> Iterator[Problem]:
    for diagram in game.diagrams:
        pictures = list(walk(diagram, DiagramPicture))
        yield from _check_count(pictures, MAX_PICTURES, "a diagram", "pictures")
        yield from _check_count(list(walk(diagram, DiagramBox)), MAX_BOXES, "a diagram", "boxes")
        for picture in pictures:
            yield from _check_count(picture.callouts, MAX_CALLOUTS, "a picture", "call-outs")
        level = diagram.boxes
        for _ in range(DEEPEST_BOX):
            level = tuple(inner for box in level for inner in box.boxes)
        if level:
            hint = f"boxes can be nested {DEEPEST_BOX} deep"
            yield Problem("too-large", level[0].at, "this box is nested too deeply", hint)


def _displays(game: Game) -> Iterator[Problem]:
    clocks = {clock.id: clock for clock in game.clocks[:MAX_FIXTURES]}
    spaces = 0
    for part in walk(game, Part):
        count = prod(len(axis.names) for axis in part.axes(clocks))
        if count > MAX_SPACES:
            message = f"this {'grid' if part.grid else 'track'} has {count:,} spaces"
            hint = f"a grid or a track has at most {MAX_SPACES:,}; split it in two"
            yield Problem("too-large", part.at, message, hint)
        elif (spaces := spaces + count) > MAX_GAME_SPACES:
            hint = f"the displays of a game have at most {MAX_GAME_SPACES:,} spaces together"
            yield Problem(
                "too-large", part.at, "this brings the game over the limit for spaces", hint
            )
            return
