"""In a language that changes every word, no word of the source prints, and no rule changes."""

import re
import shutil
from dataclasses import fields, is_dataclass

import pytest

import aidcard
from aidcard.builder.documents import Documents
from aidcard.builder.options import BuildOptions
from aidcard.document.grid import GridCell
from aidcard.document.inline import Inline
from aidcard.errata.history import history_of
from aidcard.model.assets import Image
from aidcard.project.games import load_and_check
from aidcard.project.languages import in_language
from aidcard.resources import bundled_games
from aidcard.web.reference import resolve_reference
from helpers import Page, pdf_pages, write
from translating import pseudo, translate

# It has what the bundled games do not.
RARE = """
title: Raid
doubts: print
words: {or: or else}
terms: {MP: Movement point}
values: {range: six hexes}
clocks:
  season: [Spring, Winter]
  weather-now: {follows: season, values: {Mud: Spring, Snow: Winter}}
tables:
  fire-table:
    roll: d6
    chances: true
    columns: {split: [Day, Night]}
    grid: [[Roll, Near], [3 or less, "-", Pinned], [4 or more, 2H, H/R]]
    legend: {H: {text: Hit, colour: red}, R: Retreat, Pinned: May not move}
    marks: [{cells: {row: 4 or more, column: Near, part: Night}, text: Only once}]
    beyond: {low: nearest, high: Roll again}
    modifiers:
      - +1 per 2 guns
      - {for: Night, modifiers: [{add: -1, when: in the dark, unsure: Smudged}]}
      - {to: result, modifiers: [{times: 2, of: H, when: from behind, if: {column: Near}}]}
  rally: {roll: d6, target: {at-least: your morale}}
  panic: {roll: d6, target: {at-most: 2}}
procedures:
  volley:
    inputs: {light: {values: [Day, Night]}, tired: {}}
    steps:
      - {table: fire-table, part: light, ends-on: Pinned}
      - {table: panic, if: {fire-table: [R], light: Night}}
      - {id: again, table: panic, if: {panic: Failure, tired: no}}
sequences:
  round:
    as: flow
    steps:
      - title: Move
        each: season
        steps: [{text: "Spend MP, up to [[range]].", only: {season: Winter}}]
      - {text: Dig out., only: {weather-now: Snow}, when: it snows, until: all are free}
displays:
  mat:
    rows: [[{track: season, marks: [{spaces: Snow, text: Cold}], notes: {Spring: Thaw}}]]
"""
# These are the same in every language: dice, labels of steps, the sample of a mark, rule numbers.
NOT_WORDS = re.compile(r"\b(\d*d\d+|[A-Za-z]|Aa|[IVXivx]+|[A-Z]{1,3}(?=[ \xa0]?\d)|\w*\d\w*)\b")
# The keys of the script's data whose values a reader sees.
SHOWN = {"text", "title", "words", "keys", "parts", "name", "counts", "target", "head", "body"}
SHOWN |= {"means", "notes", "legend", "named", "labels", "codes", "label", "sides", "leads", "ask"}


def inside(value):
    yield value
    if is_dataclass(value) and not isinstance(value, Image):
        value = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from inside(item)


def latin(texts):
    return {word for text in texts for word in re.findall("[A-Za-z]+", NOT_WORDS.sub("", text))}


def without_words(data, key=""):
    """The script's data with only what decides a result. A result's own codes do."""
    if isinstance(data, dict):
        kept = (k for k in data if k not in SHOWN or (k == "sides" and "folded" in data))
        return {k: without_words(data[k], k) for k in kept}
    return [without_words(item) for item in data] if isinstance(data, list | tuple) else data


@pytest.fixture(scope="module", params=[*bundled_games(), "rare keys"])
def both(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("game") / "game"
    if request.param in bundled_games():
        ignored = shutil.ignore_patterns("translations")
        shutil.copytree(bundled_games()[request.param].parent, folder, ignore=ignored)
    else:
        write(folder, RARE, "game.yaml")
    translate(folder, "bg", pseudo)
    source = load_and_check(folder, None)
    games = source, in_language(source, "bg")
    assert [str(f) for f in games[1].findings if f.severity == "error"] == []
    assert not [f for f in games[1].findings if f.code.endswith("-translation")]
    return [Documents(checked, BuildOptions()) for checked in games]


def resolved(documents):
    cards = [documents.card(card.id) for card in documents.cards]
    return [*cards, *(documents.book(book.id) for book in documents.books)]


def test_every_printed_word_is_translated(both):
    documents = both[1]
    reference = resolve_reference(documents.web_context, False)
    history, _ = history_of(documents.checked, None)
    parts = resolved(documents), reference.panels, reference.books, reference.cards, history
    words = [part for part in inside(parts) if isinstance(part, Inline)]
    assert len(words) > 50
    # The names of aidcard's own icons describe them, for screen readers and search.
    assert latin(word.text for word in words if not word.image) == set()
    icons = latin(word.text for word in words)
    assert latin(entry[3] for entry in reference.data["entries"]) <= icons
    results = [r for table in reference.data["tables"].values() for r in table["results"]]
    inputs = [
        i for p in reference.data["procedures"].values() for i in p["inputs"] if not i["tick"]
    ]
    answers = [answer for item in inputs for answer in item["answers"]]
    assert latin(result["text"] for result in (*results, *answers)) <= icons


def test_no_roll_result_colour_or_link_changes(both):
    source, other = (resolve_reference(documents.web_context, False).data for documents in both)
    for kind in ("tables", "procedures", "tracker"):
        assert without_words(other[kind]) == without_words(source[kind])
    assert [entry[0] for entry in other["entries"]] == [entry[0] for entry in source["entries"]]

    def cells(documents):
        found = (part for part in inside(resolved(documents)) if isinstance(part, GridCell))
        return [(cell.at, cell.across, cell.down, cell.styles, cell.colour) for cell in found]

    assert cells(both[1]) == cells(both[0])


def test_the_pdf_and_the_web_page_have_no_word_of_the_source(tmp_path):
    game = write(tmp_path / "raid", RARE, "game.yaml")
    translate(game, "bg", pseudo)
    aidcard.build(game, tmp_path / "out", language="bg")
    folder = tmp_path / "out/raid/bg"
    assert "Раид" in (text := " ".join(pdf_pages(folder / "card.pdf")))
    assert latin([re.sub("d6|Aa", "", text + Page(folder / "index.html").text)]) == set()
