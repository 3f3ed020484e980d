"""The roll checks against brute force, on random tables."""

import json
import re
from collections import Counter
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

import aidcard
from helpers import seeded, write

ROWS = st.lists(st.tuples(st.integers(-3, 14), st.integers(0, 4)), min_size=1, max_size=5)
AMOUNT = st.integers(-3, 3).filter(bool)
MODIFIERS = st.lists(
    st.tuples(st.lists(AMOUNT, min_size=1, max_size=2), st.integers(1, 2)), max_size=3
)


@seeded(150)
@given(st.integers(1, 2), ROWS, MODIFIERS)
def test_findings_are_those_that_counting_gives(tmp_path_factory, dice, rows, modifiers):
    rows = [range(low, low + more + 1) for low, more in rows]
    table = {
        "roll": f"{dice}d6",
        "grid": [["Roll", "Result"], *([f"{row[0]} to {row[-1]}", "x"] for row in rows)],
        "modifiers": [
            {"one-of": [{"add": f"{amount:+}", "per": "gun", "max": most} for amount in amounts]}
            for amounts, most in modifiers
        ],
    }
    natural = set(range(dice, 6 * dice + 1))
    choices = [[a * n for a in amounts for n in range(most + 1)] for amounts, most in modifiers]
    reached = {roll + sum(taken) for roll in natural for taken in product(*choices)}
    held = Counter(roll for row in rows for roll in row)
    below, above = {n for n in reached if n < min(held)}, {n for n in reached if n > max(held)}
    expected = {
        "roll-overlap": max(held.values()) > 1,
        "roll-gap": bool((natural | (reached - below - above)) - set(held)),
        "unreachable-row": any(not reached.intersection(row) for row in rows),
        "roll-off-table": any(off and not off & natural for off in (below, above)),
    }
    file = write(tmp_path_factory.mktemp("rolls"), f"tables: {{t: {json.dumps(table)}}}")
    # A last row that runs on to another die's highest roll is reported, though it is reached.
    found = [
        each for each in aidcard.check(file) if not re.match(r"no roll reaches \d", each.message)
    ]
    assert {each.code for each in found} == {code for code, found in expected.items() if found}
