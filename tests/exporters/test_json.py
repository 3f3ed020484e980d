"""The documented keys and types are the schema, and the export is held to it."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from aidcard.resources import bundled_games

PAGE = (Path(__file__).parents[2] / "docs/reference/json.md").read_text("utf-8")
SCALARS = {"text": (str,), "integer": (int,), "number": (int, float), "boolean": (bool,)}
SCHEMA = {}
for name, base, table in re.findall(r"<!-- json: (\w+) ?(\w*) -->\n((?:\|.*\n)+)", PAGE):
    rows = [row.split("|")[1:3] for row in table.splitlines()[2:]]
    own = {key: kind.strip() for keys, kind in rows for key in re.findall("`(.*?)`", keys)}
    SCHEMA[name] = (SCHEMA[base] if base else {}) | own


def kinds_in(value, kind):
    """Checks a value, and gives the kinds of object that it holds."""
    if kind.endswith("?"):
        return set() if value is None else kinds_in(value, kind[:-1])
    if kind.endswith("[]"):
        assert type(value) is list
        return set().union(*(kinds_in(each, kind[:-2]) for each in value))
    if kind in SCALARS:
        assert type(value) in SCALARS[kind]
        return set()
    assert value.keys() == SCHEMA[kind].keys(), kind
    return {kind}.union(*(kinds_in(value[key], inner) for key, inner in SCHEMA[kind].items()))


@pytest.fixture(scope="module")
def game(export, harbour):
    return json.loads(export(harbour, "json").text("game.json"))


def test_the_docs_have_every_key_and_no_other(game, export):
    with_procedure = json.loads(export(bundled_games()["flying-colors"], "json").text("game.json"))
    assert kinds_in(game, "Game") | kinds_in(with_procedure, "Game") == SCHEMA.keys() - {
        "Element",
        "Item",
    }


@pytest.mark.parametrize("name", bundled_games())
def test_bundled_games_keep_to_them(export, name):
    game = json.loads(export(bundled_games()[name], "json").text("game.json"))
    kinds_in(game, "Game")
    for lookup in (each for table in game["tables"] for each in table["lookups"]):
        assert sum(Fraction(outcome["chance"]) for outcome in lookup["outcomes"]) == 1


def test_rolls_are_worked_out(game):
    gunnery, _, damage, rally = game["tables"]
    assert [(o["rolls"], o["result"], o["chance"]) for o in gunnery["lookups"][1]["outcomes"]] == [
        ([{"low": 2, "high": 6}], "H", "5/12"),
        ([{"low": 7, "high": 10}], "2H", "1/2"),
        ([{"low": 11, "high": None}], "S*", "1/12"),
    ]
    assert [each["total"] for each in damage["roll"]["totals"]] == list(range(10))
    assert [(o["otherwise"], o["chance"]) for o in rally["lookups"][0]["outcomes"]] == [
        (False, "1/3"),
        (True, "2/3"),
    ]


def test_cells_and_modifiers(game):
    gunnery, _, damage, _ = game["tables"]
    left, right = gunnery["grid"]["rows"][2]["cells"]
    assert (left["codes"], left["marks"]) == ([{"code": "H", "count": 2}], [])
    assert right["marks"] == [gunnery["marks"][0]["address"]]
    assert [cell["text"] for cell in damage["grid"]["rows"][0]["cells"]] == ["1", "2", "3", "3"]
    own, shifts, shared = gunnery["modifiers"]
    near, rain, fog = own["modifiers"]
    assert (near["add"], near["amount"], near["when"]) == ("+1", 1, "within 6 hexes")
    assert near["one-of"] is None
    assert fog["amount"] == -2 and fog["one-of"] and fog["one-of"] == rain["one-of"]
    assert (shifts["to"], shifts["plus"], shared["table"]) == ("column", "right", "weather")


def test_links_and_numbers_are_resolved(game):
    rule = game["books"][0]["rules"][0]["rules"][0]
    assert rule["text"] == "A ship has 6 MP; see Gunnery and the site.\n\n3. Turn.\n7. Sail."
    assert game["tables"][0]["rule"] == [{"number": "1.1", "book": "rules", "to": rule["address"]}]
    assert game["notes"][0]["text"] == "Take the mole flag by 1.1."
    links = [(link["text"], link["to"] or link["url"]) for link in game["links"]]
    assert {("1.1", rule["address"]), ("the site", "https://example.org/a")} <= set(links)
    supply, _, done = game["sequences"][0]["steps"]
    assert supply["steps"][0]["number"] == "I.1"
    assert (
        done["goto"]["to"] == game["flows"][0]["nodes"][1]["arrows"][1]["to"] == supply["address"]
    )
    assert game["clocks"][1]["values"][1] == {"name": "Winter", "during": ["3", "4"]}


def test_spaces_have_their_notes_and_marks(game):
    track, grid = (row["parts"][0]["spaces"] for row in game["displays"][0]["rows"])
    assert [space["text"] for space in track] == [None, "Fleet", None, None]
    assert [space["name"] for space in track if space["marks"]] == ["3", "4"]
    assert [(space["row"], space["name"]) for space in grid if space["marks"]] == [("2", "Sea")]
