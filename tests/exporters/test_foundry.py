import json
import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest


def results(table):
    return [(*each["range"], each["description"]) for each in table["results"]]


def odds(table):
    """Throw by throw, as Foundry would roll it."""
    formula = re.sub(
        r"(\d+)d(\d+)", lambda m: f"({'+'.join([f'd{m[2]}'] * int(m[1]))})", table["formula"]
    )
    dice = [range(1, int(sides) + 1) for sides in re.findall(r"d(\d+)", formula)]
    found = Counter()
    for throw in product(*dice):
        total = eval(re.sub(r"d\d+", "{}", formula).format(*throw))
        (result,) = (text for low, high, text in results(table) if low <= total <= high)
        found[result] += 1
    return {text: str(Fraction(ways, found.total())) for text, ways in found.items()}


def rolled(export, roll, keys, more="", top=""):
    rows = [["Roll", "Result"], *([key, "ABC"[n]] for n, key in enumerate(keys))]
    game = f"{top}\ntables:\n  t:\n    roll: {roll}\n    grid: {json.dumps(rows)}\n    {more}"
    done = export(game, "foundry")
    return json.loads(done.text("t.json")), done.stderr


def test_no_table_starts_at_zero_which_foundry_takes_for_unset(export):
    table, _ = rolled(export, "d6", ["0-6", "7+"])
    assert [result[:2] for result in results(table)] == [(-1, -1), (0, 6), (7, 7)]


def test_a_table_for_each_column_and_part(export, harbour):
    done = export(harbour, "foundry")
    parts = {f"damage.{key}.{part}.json" for key in ("near", "far") for part in "rh"}
    assert done.names == {"gunnery.1-2.json", "gunnery.2-1.json", "rally.json", *parts}
    table = json.loads(done.text("gunnery.2-1.json"))
    assert (table["name"], table["formula"]) == ("Gunnery: 2:1", "2d6")
    assert results(table) == [
        (-1, 1, "The guns jam."),
        (2, 6, "H <small>(H: Hull hit)</small>"),
        (7, 10, "2H <small>(H: Hull hit)</small>"),
        (11, 15, "S* <small>(S: Sunk; *: The firer may advance.; Not at night)</small>"),
    ]
    assert [each["weight"] for each in table["results"]] == [1, 15, 18, 3]
    assert all(words in table["description"] for words in ("within 6 hexes", "flare", "Once a"))
    assert "Harbour &amp; &lt;Mole&gt; · Revision 1.10" in table["description"]
    for name in done.names:
        own = json.loads(done.text(name))["results"]
        assert len({re.fullmatch("[a-zA-Z0-9]{16}", each["_id"])[0] for each in own}) == len(own)
        assert all(a["range"][1] + 1 == b["range"][0] for a, b in pairwise(own))


@pytest.mark.parametrize(
    ("roll", "keys", "top", "formula", "chances"),
    [
        ("d10", ["0-2", "3-9"], "dice: {d10: 0-9}", "1d10 - 1", "3/10 7/10"),
        ("2d10+1", ["1", "2+"], "dice: {d10: 0-9}", "2d10 - 1", "1/100 99/100"),
        ("d66", ["11-26", "31-66"], "", "1d6 * 10 + 1d6", "1/3 2/3"),
        ("d100", ["01-95", "96-00"], "", "1d100", "19/20 1/20"),
        ("d6-d6", ["<0", "0", ">0"], "", "1d6 - 1d6", "5/12 1/6 5/12"),
        ("d6", ["2,5", "otherwise"], "", "1d6", "1/3 2/3"),
        ("2d6", ["4", "5+"], "dice: {d6: [2, 3, 3, 4, 4, 5]}", "1d36", "1/36 35/36"),
    ],
)
def test_the_odds_are_the_game_s(export, roll, keys, top, formula, chances):
    table, said = rolled(export, roll, keys, top=top)
    assert table["formula"] == formula
    assert odds(table) == dict(zip("ABC", chances.split(), strict=False))
    assert ("same odds" in said) == (formula == "1d36")


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("modifiers: [+? by skill]\n    beyond: nearest", [(1, 3, "A"), (4, 106, "B")]),
        ("modifiers: [-2 in fog]", [(-1, 0, "Off the table"), (1, 3, "A"), (4, 6, "B")]),
    ],
)
def test_every_modified_roll_has_a_result(export, more, expected):
    assert results(rolled(export, "d6", ["1-3", "4-6"], more)[0]) == expected


def test_ranges_in_cells(export):
    grid = [["Sky", "May", "June"], ["Rain", "1-2", "-"], ["Sun", "3-6", "1-6"]]
    done = export(
        f"tables: {{t: {{roll: d6, roll-in: cells, grid: {json.dumps(grid)}}}}}", "foundry"
    )
    assert results(json.loads(done.text("t.may.json"))) == [(1, 2, "Rain"), (3, 6, "Sun")]
    assert results(json.loads(done.text("t.june.json"))) == [(1, 6, "Sun")]


def test_text_stays_text(export):
    cell = r"<b>x</b> \[\[/r 1d6\]\] @Macro[a]"
    done = export(f"tables: {{t: {{roll: d6, grid: [[a, b], [1-6, '{cell}']]}}}}", "foundry")
    ((_, _, text),) = results(json.loads(done.text("t.json")))
    assert "[[" not in text and "@Macro" not in text
    assert text.replace("\u2060", "") == "&lt;b&gt;x&lt;/b&gt; [[/r 1d6]] @Macro[a]"
