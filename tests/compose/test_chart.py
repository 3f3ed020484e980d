"""Whatever the chart, no box or label meets another, and no line passes through one."""

import json
from itertools import combinations, pairwise
from random import Random

import pytest

from aidcard.compose.chart.fold import choose_plan, untangled
from aidcard.compose.drawing import Rect
from aidcard.render.proof import drawing_faults
from aidcard.resources import bundled_games
from helpers import panel_of, write

WORDS = ["roll", "the", "attacker", "retreats", "one", "hex", "if", "supplied", "and", "fire"]


def random_flow(seed):
    chance = Random(seed)
    count = chance.randint(2, 24)

    def words(most):
        return " ".join(chance.choices(WORDS, k=chance.randint(1, most)))

    def target(n):
        return f"n{chance.choice([n + 1, n + 2, chance.randrange(count), n]) % count}"

    nodes = {}
    for n in range(count):
        node = {"text": words(20)} | ({"aside": words(5)} if chance.random() < 0.15 else {})
        if n == count - 1:
            node |= chance.choice([{"end": "true"}, {"elsewhere": words(4)}])
        elif chance.random() < 0.5:
            exits = [f"n{n + 1}", *(target(n) for _ in range(chance.randint(1, 3)))]
            labels = [chance.choice([f"No{k}", f"{words(4)} {k}"]) for k in range(len(exits))]
            node |= {"ask": words(6), "exits": dict(zip(labels, exits, strict=True))}
        else:
            node["next"] = f"n{n + 1}"
        nodes[f"n{n}"] = node
    return json.dumps({"nodes": nodes})


def assert_sound(graph, plan):
    for strip in (each.strip for each in plan.strips):
        circles = [Rect(x - 0.6, y - 0.6, 1.2, 1.2) for (x, y), _ in strip.connectors]
        # A line may reach in to meet the slanted side of a question.
        boxes = [
            Rect(r.x + 0.7, r.y, r.width - 1.4, r.height)
            if graph.boxes[n].outline == "question"
            else r
            for n, r in strip.boxes.items()
        ]
        labels = [label.rect for label in strip.labels]
        for one, other in combinations([*strip.boxes.values(), *labels, *circles], 2):
            assert not one.overlaps(other)
        legs = []
        for wire in strip.wires:
            for (x0, y0), (x1, y1) in pairwise(wire.points):
                assert x0 == x1 or y0 == y1
                leg = Rect(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0))
                assert not any(leg.overlaps(thing) for thing in (*boxes, *labels, *circles))
                legs.append((wire.target, leg))
        for (one, a), (other, b) in combinations(legs, 2):
            level = not a.height and not b.height and abs(a.y - b.y) < 0.1
            upright = not a.width and not b.width and abs(a.x - b.x) < 0.1
            along = min(a.right, b.right) - max(a.x, b.x), min(a.bottom, b.bottom) - max(a.y, b.y)
            shared = (level and along[0] > 0.01) or (upright and along[1] > 0.01)
            assert one == other or not shared, "lines to two boxes run together"


def assert_complete(graph, plan):
    strips = [each.strip for each in plan.strips]
    assert sorted(box for strip in strips for box in strip.boxes) == list(range(len(graph.boxes)))
    assert sum(len(strip.labels) for strip in strips) == sum(bool(k.label) for k in graph.links)
    for strip in strips:
        entries = [box for _, box in strip.connectors if box in strip.boxes]
        leaving = [k.target for k in graph.links if k.source in strip.boxes]
        assert sorted(wire.target for wire in strip.wires) == sorted(leaving + entries)
        cut = {k.target for k in graph.links if k.source not in strip.boxes}
        assert set(entries) == cut & set(strip.boxes)


@pytest.mark.parametrize("seed", range(40))
def test_random_charts(seed, tmp_path):
    chart = panel_of(write(tmp_path, f"flows: {{f: {random_flow(seed)}}}"), "f").content
    width = (34, 60, 85)[seed % 3]
    plan = choose_plan(chart.graph, width, 70, squeeze=seed % 2)
    assert not plan.excess
    for each in (plan, untangled(chart.graph, plan, plan.height + 20)):
        assert_sound(chart.graph, each)
        assert_complete(chart.graph, each)


@pytest.mark.parametrize("width", [55, 62, 70])
def test_the_bundled_chart(width):
    chart = panel_of(bundled_games()["grand-fleet"], "combat").content
    plan = choose_plan(chart.graph, width, 70, squeeze=False)
    assert_sound(chart.graph, plan)
    assert_complete(chart.graph, plan)
    assert not any(each.strip.crossings() for each in plan.strips)
    assert not list(drawing_faults(chart.shape(width * 9, 9, 630).drawing))


def test_a_small_chart_runs_straight_down(tmp_path):
    text = "flows: {f: {nodes: {a: {next: b}, b: {next: c}, c: {end: true}}}}"
    (only,) = choose_plan(panel_of(write(tmp_path, text), "f").content.graph, 60, 70, False).strips
    assert [len(wire.points) for wire in only.strip.wires] == [2, 2]
