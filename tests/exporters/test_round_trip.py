"""What `export` writes, `import` reads back the same. Both games are compared as their JSON."""

import json
import re
from itertools import pairwise

from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from aidcard.cli import main
from helpers import seeded

AWKWARD = [
    *("1-2", "1–2", "2:1", "1/2", "00", "3.10", "+1", "-1", "−1", "-", "–", "1,5", "1E3", "50%"),
    *("=A1", "@x", "2-Jan", "TRUE", "No", "12", "0", "2R* or 4H*", 'a "b"', "a, b", "a; b"),
    *("a | b", "<b>", "#3", "&amp;", "#quot;", "[x]", "*a*", "C:\\new", "½ Жé", "end", "-->"),
]
WORDS = st.sampled_from(["Hit", "Miss", "Lose a step", "Fog", "Sunk", "Rout", "Calm", "Élan"])
NAMES = st.sampled_from(["Brig", "Sloop", "Heavy guns", "Near", "Far", "Öl", 'The "Fox"', "A, B"])
TITLES = st.sampled_from(["Gunnery", "Fire & Smoke", 'The "Long" Nine', "Wind, Tide", "Run #2"])
DICE = {
    "d6": range(1, 7),
    "2d6": range(2, 13),
    "d10": range(1, 11),
    "d20": range(1, 21),
    "2d6+1": range(3, 14),
    "d100": range(1, 101),
    "d66": [10 * a + b for a in range(1, 7) for b in range(1, 7)],
}


def typed(text):
    return re.sub(r"[*_\[\]]", r"\\\g<0>", text)


TEXTS = (st.sampled_from(AWKWARD) | WORDS).map(typed)


def some(values, least, most):
    return st.lists(values, min_size=least, max_size=most, unique=True)


@st.composite
def keys_of(draw, faces, count):
    cuts = sorted(draw(some(st.integers(1, len(faces) - 1), count - 1, count - 1)))
    ends = [(faces[a], faces[b - 1]) for a, b in pairwise([0, *cuts, len(faces)])]
    dash = draw(st.sampled_from(["-", "–", " to "]))
    keys = [f"{low}{dash}{high}" if low < high else str(low) for low, high in ends]
    keys[0] = draw(st.sampled_from([keys[0], f"{ends[0][1]} or less"]))
    keys[-1] = draw(st.sampled_from([keys[-1], f"{ends[-1][0]}+"]))
    return keys


@st.composite
def tables(draw):
    place = draw(st.sampled_from(["rows", "rows", "columns", "cells", ""]))
    roll = draw(st.sampled_from(list(DICE)))
    zero = bool(place) and roll in ("d10", "d20") and draw(st.booleans())
    faces = [face - zero for face in DICE[roll]]
    table = {"title": draw(TITLES)} | ({"roll": roll, "roll-in": place} if place else {})
    corner, keys, across = "Ship", draw(some(NAMES, 2, 4)), draw(some(NAMES, 1, 4))
    columns = {}
    if place == "rows":
        corner = draw(st.sampled_from(["Roll", roll]))
        keys = draw(keys_of(faces, draw(st.integers(2, 5))))
    if place == "columns":
        across = draw(keys_of(faces, draw(st.integers(2, 5))))
    elif place != "cells" and draw(st.booleans()):
        across, columns["keys"] = ["1:2", "1:1", "2:1"], "odds"
    if len(across) > 1 and place != "cells":
        columns |= draw(st.sampled_from([{}, {"title": "Target"}]))
        columns |= draw(st.sampled_from([{}, {}, {"split": ["R", "H"]}]))
    width = len(across) * len(columns.get("split", "-"))
    if place == "cells":
        cells = zip(*(draw(keys_of(faces, len(keys))) for _ in across), strict=True)
    else:
        row = st.lists(TEXTS | st.just(""), min_size=width, max_size=width)
        cells = [draw(row) for _ in keys]
    grid = [[corner, *across], *([key, *own] for key, own in zip(keys, cells, strict=True))]
    dice = f"dice: {{{roll}: 0-{faces[-1]}}}\n" * zero
    return dice, table | {"grid": grid} | ({"columns": columns} if columns else {})


@st.composite
def flows(draw):
    ids = draw(
        some(st.sampled_from(["aim", "end", "end-turn", "class", "x", "o", "né", "a-1"]), 1, 6)
    )
    groups = {"outer": {"title": draw(TEXTS)}, "inner": {"title": draw(TEXTS), "group": "outer"}}
    nodes = {}
    for name, following in zip(ids, [*ids[1:], None], strict=True):
        node = draw(
            st.fixed_dictionaries({}, optional={"title": TEXTS.filter(lambda t: "*" not in t)})
        )
        if not node or draw(st.booleans()):
            longer = st.builds("{}\n\n- {}\n- {}\n\n{}".format, *[WORDS] * 4)
            nested = st.builds("1. {}\n   - {}\n     - {}\n2. {}".format, *[WORDS] * 4)
            node["text"] = draw(TEXTS | longer | nested | st.just("Go **now**, *if* you can."))
        others = draw(st.lists(st.sampled_from(ids), max_size=2)) if following else []
        labels = draw(some(TEXTS, len(others) + 1, len(others) + 1))
        arrows = [
            {"to": to, "label": s} for to, s in zip([following, *others], labels, strict=True)
        ]
        if others:
            node |= {"ask": draw(WORDS) + "?", "exits": arrows}
        elif following:
            node["next"] = draw(st.sampled_from([following, arrows[0]]))
        else:
            node |= draw(st.sampled_from([{"end": "true"}, {"elsewhere": "Chart 2"}]))
        nodes[name] = node | draw(st.sampled_from([{}, {}, {"group": "outer"}, {"group": "inner"}]))
    used = {node.get("group") for node in nodes.values()}
    kept = {name: group for name, group in groups.items() if used & {name, "inner"}}
    return {"title": draw(TITLES), "nodes": nodes} | ({"groups": kept} if kept else {})


def there_and_back(export, section, block, to, dice=""):
    game = f"{dice}{section}: {json.dumps({'it': block}, ensure_ascii=False)}"
    (file,) = export(game, to).folder.glob("[!.]*")
    back = file.with_name("back.yaml")
    result = CliRunner().invoke(
        main, ["import", str(file), "-o", str(back)], catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return [json.loads(export(each, "json").text("game.json"))[section] for each in (game, back)]


def without_names(block):
    """The block's own id is not in the file. Addresses hold it, and depend on the YAML's form."""
    text = json.dumps(block | {"id": ""}).replace(json.dumps(block["address"])[:-1], '"')
    return json.loads(text, object_hook=lambda each: each | {"address": ""})


@seeded(40)
@given(table=tables())
def test_a_table_survives_csv(export, table):
    dice, table = table
    (before,), (after,) = there_and_back(export, "tables", table, "csv", dice)
    assert [note["text"] for note in after["notes"]] == ["Test"]
    assert without_names(after | {"notes": []}) == without_names(before)


@seeded(40)
@given(flow=flows())
def test_a_flow_survives_mermaid(export, flow):
    (before,), (after,) = there_and_back(export, "flows", flow, "mermaid")
    assert without_names(after) == without_names(before)
