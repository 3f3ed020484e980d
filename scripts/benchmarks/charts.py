"""Prints how large the type of a flow chart is on one page, and how many lines cross, beside `dot`.

Run it with no arguments, or with the files of games whose flows should be measured instead.
docs/developers/measurements.md has the method and the figures.
"""

import json
import runpy
import shutil
import subprocess
import sys
import tempfile
from itertools import combinations, pairwise, product
from pathlib import Path
from statistics import geometric_mean

from aidcard.document.blocks import resolve_block
from aidcard.layout.blocks import lay_out_panel
from aidcard.layout.chart.draw import EDGE
from aidcard.layout.context import LayoutContext
from aidcard.project.games import load_and_check
from aidcard.resources import bundled_games

# In points: what a Letter card leaves for a chart under its title band and the panel's bar.
WIDTH, HEIGHT = 570, 680
LARGEST = 16.0
# `dot` is asked at this size of type, with boxes broken at each of these widths in em.
EM, WRAPS = 10, (7, 9, 12, 16, 22, 30, 40)
SHAPES = runpy.run_path(str(Path(__file__).parents[2] / "tests/layout/chart_shapes.py"))
CHARTS = [
    ("Bot’s ladder", "ladder", 4),
    ("Bot’s ladder", "ladder", 8),
    ("Loops to one box", "hub", 2),
    ("Loops to one box", "hub", 5),
    ("One roll, many results", "fan", 10),
    ("Phases with bullets", "phases", 6),
    ("Self-loops, twin arrows", "repeats", 12),
    ("Binary tree", "tree", 3),
    ("Binary tree", "tree", 4),
    ("Binary tree", "tree", 5),
    ("Spine", "spine", 15),
    ("Spine", "spine", 30),
    ("Spine", "spine", 60),
    ("Nested groups", "grouped", 40),
    ("Random arrows", "tangle", 12),
    ("Random arrows", "tangle", 24),
    ("Random arrows", "tangle", 40),
]


def charts_of(file):
    checked = load_and_check(file, None)
    index = checked.index
    context = checked.context
    panels = (resolve_block(context, flow) for flow in index.game.flows if flow.nodes)
    layout = LayoutContext(checked.fonts, index.game.say)
    return [lay_out_panel(panel, layout).content for panel in panels]


def usual_charts():
    for name, file in bundled_games().items():
        yield from ((f"`{name}`", chart) for chart in charts_of(file))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "chart.yaml"
        for name, shape, size in CHARTS:
            file.write_text(SHAPES["game_of"](SHAPES[shape](size)), "utf-8")
            yield name, charts_of(file)[0]


def ours(chart):
    """The size of type, the crossings, and the arrows that end in a connector."""

    def fits(tenths):
        asked = WIDTH, tenths / 10, HEIGHT
        height = chart.shape(*asked).blank.height * tenths / 10
        return height <= HEIGHT and not chart.excess(*asked)

    low, high = 20, int(LARGEST * 10)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(middle) else (low, middle - 1)
    strips = chart.strips(WIDTH, low / 10, HEIGHT)
    joined = chart.joined(chart.shape(WIDTH, low / 10, HEIGHT).blank, strips, EDGE)
    points = (
        (arrow.target, [complex(*point) for point in arrow.points]) for arrow in joined.arrows
    )
    lines = [(target, list(pairwise(path))) for target, path in points]
    return low / 10, crossings(lines), sum(not each.entry for each in joined.connectors)


def blank(setting):
    """A label that takes the room of our own text."""
    size = f'width="{setting.width * EM + 4:.0f}" height="{setting.height * EM:.0f}"'
    table = f'<table border="0" cellspacing="0" cellpadding="0" fixedsize="true" {size}>'
    return f"<{table}<tr><td></td></tr></table>>"


def dot_source(graph, wrap, direction):
    """Boxes of the sizes that ours would have, with gaps as small as ours."""
    gaps = f"nodesep={EM / 72:.3f}; ranksep={1.25 * EM / 72:.3f}"
    lines = [f"digraph {{ rankdir={direction}; {gaps}; mclimit=4; edge [arrowsize=0.55]"]
    groups = {}
    for number, box in enumerate(graph.boxes):
        width = box.tight_width(max(wrap, box.min_width))
        size = f"width={width * EM / 72:.3f} height={box.height(width + 0.01) * EM / 72:.3f}"
        node = f'{number} [shape=box fixedsize=true label="" {size}]'
        for group in reversed(box.groups):
            name, title = groups.setdefault(group, len(groups)), blank(group.title.balanced(wrap))
            node = f"subgraph cluster{name} {{ margin=6; label={title}; {node} }}"
        lines.append(node)
    for link in graph.links:
        label = f" [label={blank(link.label.balanced(wrap * 0.6))}]" if link.label else ""
        lines.append(f"{link.source} -> {link.target}{label}")
    return "\n".join([*lines, "}"])


def curve(position):
    """The straight pieces along a spline."""
    knots = [complex(*map(float, each.split(","))) for each in position.split() if each[0] != "e"]
    points = [
        sum(w * p for w, p in zip(weights, knots[n : n + 4], strict=True))
        for n in range(0, len(knots) - 1, 3)
        for t in (step / 6 for step in range(6))
        for weights in [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)]
    ]
    return list(pairwise([*points, knots[-1]]))


def cross(one, other):
    def parts(a, b, c, d):
        return ((c - a) * (b - a).conjugate()).imag * ((d - a) * (b - a).conjugate()).imag < 0

    return parts(*one, *other) and parts(*other, *one)


def dots(graph):
    """The largest type that any wrapping and direction gives, and that drawing's crossings."""
    tries = []
    for wrap, direction in product(WRAPS, ("TB", "LR")):
        source = dot_source(graph, wrap, direction)
        run = subprocess.run(["dot", "-Tjson0"], input=source, capture_output=True, text=True)
        run.check_returncode()
        drawn = json.loads(run.stdout)
        width, height = map(float, drawn["bb"].split(",")[2:])
        tries.append((min(LARGEST, EM * WIDTH / width, EM * HEIGHT / height), drawn["edges"]))
    size = max(each for each, _ in tries)
    best = (edges for each, edges in tries if each == size)
    return size, min(crossings([(e["head"], curve(e["pos"])) for e in edges]) for edges in best)


def crossings(curves):
    """Each curve is its target and its straight pieces. Arrows to one box may meet."""
    return sum(
        cross(*pieces)
        for (head, one), (other_head, other) in combinations(curves, 2)
        if head != other_head
        for pieces in product(one, other)
    )


def main(files):
    if not shutil.which("dot"):
        sys.exit("This needs `dot`, from Graphviz.")
    own = [(Path(file).stem, chart) for file in files for chart in charts_of(Path(file))]
    print("| Chart | Boxes | Type | `dot` | Ratio | Crossings | `dot` | Connectors |")
    print("|---" + "|--:" * 7 + "|")
    ratios = []
    for name, chart in own if files else usual_charts():
        (size, crossed, connectors), (theirs, their_crossed) = ours(chart), dots(chart.graph)
        ratios.append(size / theirs)
        sizes = f"{size:.1f}", f"{theirs:.1f}", f"{ratios[-1]:.2f}"
        cells = name, len(chart.graph.boxes), *sizes, crossed, their_crossed, connectors
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    if ratios:
        print(f"\nGeometric mean of the ratios: {geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
