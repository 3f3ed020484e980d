"""A resolved document is plain data, and every text in it has the address of its source."""

import re
from dataclasses import fields, is_dataclass, replace
from functools import cache

import pytest

from aidcard.document.blocks import resolve_block
from aidcard.document.book import resolve_book
from aidcard.document.card import resolve_card
from aidcard.document.grid import GridCell
from aidcard.document.inline import Inline
from aidcard.model.assets import Image
from aidcard.model.base import Entry, Item, Ref
from aidcard.model.colours import Colour
from aidcard.model.display import Capacity, Size
from aidcard.model.pictures import PictureLength
from aidcard.model.scalars import Paper
from aidcard.model.sequence import Sequence
from aidcard.model.table import Mark
from aidcard.model.text import Line
from aidcard.model.theme import Icon
from aidcard.model.walk import walk
from aidcard.project.games import load_and_check
from aidcard.resources import bundled_games
from helpers import write

# It has what the bundled games do not: chances, targets, unknown links and doubts in the frame.
GAME = """
title: Raid
revision: "2"
unsure: Torn
words: {or: or else}
values: {range: six hexes}
clocks: {turn: 1-3}
sides: {red: Red Army}
tables:
  fire-table:
    roll: d6
    chances: true
    grid: [[Roll, Near, Far], [1-3, "", "[[range]]"], [4-6, H, "[[nowhere]]"]]
    legend: {H: Hit}
    modifiers: [x2 at night, {one-of: [+1 uphill, {times: 2, when: flank, unsure: Smudged}]}]
  rally: {roll: d6, target: {at-least: 4}}
sequences:
  round:
    steps:
      - {title: Move, side: red, each: turn, steps: [{id: go, text: Walk., when: it rains}]}
      - {title: End, call: missing, advance: turn, goto: {to: go, when: units remain}}
"""


@cache
def resolved(game):
    """Return the index of a game, and its cards, books and blocks as documents."""
    context = load_and_check(game, None).context
    model = context.index.game
    charts = [replace(block, as_="flow") for block in model.blocks if isinstance(block, Sequence)]
    return context.index, (
        *(resolve_card(context, card, None, False) for card in model.printed_cards),
        *(resolve_book(context, book, None, False) for book in model.books if book.rules),
        *(resolve_block(context, block) for block in (*model.blocks, *charts)),
    )


@pytest.fixture(scope="module", params=[*bundled_games(), "rare keys"])
def game(request, tmp_path_factory):
    is_bundled = request.param in bundled_games()
    return request.param if is_bundled else write(tmp_path_factory.mktemp("game"), GAME)


def values_in(value):
    """Yield a value and everything inside it."""
    yield value
    if is_dataclass(value) and not isinstance(value, Image):
        value = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | frozenset):
        for inner in value:
            yield from values_in(inner)


def inlines_in(value):
    return [inline for inline in values_in(value) if isinstance(inline, Inline)]


def words_in(text):
    return set(re.findall(r"[^\W\d_]+|\d+", text.casefold()))


def sources_in(index):
    """Map each address in the model to the text that may be printed from it."""
    game, sources = index.game, {}
    for node in walk(game, object):
        if isinstance(node, Line):
            text = f"{node.source} {index.plain(node)}"
            if re.search("/target/at-(least|most)$", node.at):
                text += " " + game.say(node.at.rpartition("/")[2])
        elif isinstance(node, Ref):
            text = f"{node.name} {getattr(index.rule(node.name, node.at), 'printed', '')}"
        elif isinstance(node, Entry):
            text = node.name
        elif isinstance(node, Icon):
            text = sources[node.text.at] = node.description
        elif isinstance(node, Mark):
            text = "Aa"
        else:
            text = getattr(node, "id", "")
        sources[node.at] = f"{sources.get(node.at, '')} {text}"
        for key in ("add", "times", "roll", "count"):
            if value := getattr(node, key, None):
                sources[f"{node.at}/{key}"] = getattr(value, "source", str(value))
    return sources


def test_every_printed_text_has_the_address_of_its_source(game):
    index, documents = resolved(game)
    sources, phrases = sources_in(index), index.game.say.all
    typed = {line.at for line in walk(index.game, Line)} - {n.at for n in walk(index.game, Item)}
    printed = [inline for inline in inlines_in(documents) if words_in(inline.text) or inline.image]
    assert len(printed) > 50
    for inline in printed:
        at, words = inline.at, words_in(inline.text)
        assert at, inline
        if at.startswith("words/"):
            assert words_in(re.sub(r"\{\w+\}", "", phrases[at.removeprefix("words/")])) & words, (
                inline
            )
        elif re.fullmatch(r"tables/[^/]+/chances|books/[^/]+/index", at):
            assert re.fullmatch(r"\(?[<>]?[\d.,]+\s?%\)?|\w", inline.text), inline
        elif inline.role == "mark":
            assert at.endswith("unsure") and at in sources, inline
        elif at in typed:
            assert words <= words_in(sources[at]), inline
        else:
            # Besides its name, an element may print its computed number or the range of its die.
            number = words_in(index.numbers.get(at, ""))
            extra = words - words_in(sources[at]) - number
            prefixes = {book.prefix.casefold() for book in index.game.books}
            assert all(word.isdigit() or word in prefixes for word in extra), inline


def test_the_addresses_of_a_table(tmp_path):
    _, (card, *_) = resolved(write(tmp_path, GAME))
    (panel,) = (panel for panel in card.faces[0].panels if panel.id == "fire-table")
    addresses = {inline.text: inline.at for inline in inlines_in(panel)}
    table = "tables/fire-table"
    expected = {
        "Fire table": table,
        "d6": f"{table}/roll",
        "Far": f"{table}/grid/columns/Far",
        "1–3": f"{table}/grid/rows/1-3",
        "six hexes": "values/range/text",
        "Hit": f"{table}/legend/H/text",
        "or else": "words/or",
        "Modifiers": "words/modifiers-roll",
    }
    assert {text: addresses[text] for text in expected} == expected
    empty = [cell.at for cell in values_in(panel) if isinstance(cell, GridCell) and not cell.words]
    assert empty == [f"{table}/grid/rows/1-3/Near"]


def test_addresses_do_not_make_documents_differ(tmp_path):
    def card(name, notes, value):
        text = f"values: {{{value}: six}}\nnotes: {{{notes}}}\ncards: {{aid: {{front: [tip]}}}}"
        return resolved(write(tmp_path / name, text.replace("VALUE", value)))[1][0]

    old = card("old", "tip: 'Go [[VALUE]]', last: Stop", "range")
    moved = card("moved", "new: Wait, last: Stop, tip: 'Go [[VALUE]]'", "distance")
    edited = card("edited", "tip: 'Run [[VALUE]]', last: Stop", "range")
    assert {inline.at for inline in inlines_in(old)} != {inline.at for inline in inlines_in(moved)}
    assert old == moved != edited


def test_a_resolved_document_is_plain_data(game):
    # The sizes and colours are those that the author typed, not results of layout.
    allowed = str, int, float, bool, type(None), range, tuple, frozenset, dict
    allowed += Paper, Colour, Size, Capacity, Image, PictureLength
    for value in values_in(resolved(game)[1]):
        kind = type(value)
        if kind not in allowed:
            assert kind.__module__.startswith("aidcard.document."), kind
            assert is_dataclass(kind) and kind.__dataclass_params__.frozen, kind
            assert not kind.__module__.endswith(("resolver", "builder", "variant", "marks")), kind
            names = {field.name for field in fields(kind)}
            assert not callable(value) and set(getattr(value, "__dict__", ())) <= names, kind
