"""In any chart, boxes and labels do not overlap, and no line passes through them."""

import json
import runpy
import shutil
from itertools import pairwise
from pathlib import Path

import pytest

import aidcard
from aidcard.resources import bundled_games
from helpers import Page, built, panel_of, pdf_pages, pdf_words, squeezed, write
from layout import chart_shapes as shapes
from layout.chart_geometry import assert_valid_chart, segments_of

PAGE = 570, 10, 680


@pytest.fixture
def chart(tmp_path):
    return lambda flow: panel_of(write(tmp_path, f"flows: {{f: {json.dumps(flow)}}}"), "f").content


def middle(rect):
    return rect.x + rect.width / 2


def printed(part, *space):
    lines = part.shape(*space).drawing.lines
    return [" ".join(w for _, part in line.pieces for w in part.text.split()) for line in lines]


@pytest.mark.parametrize("seed", range(36))
def test_random_charts(seed, chart):
    space = (380, 600, 850, 450, 260)[seed % 5], 10, (700, 300, 450, 1500, 360, 900)[seed % 6]
    parts = chart(shapes.at_random(seed)).divided(*space)
    assert all(part.shape(*space).drawing.height * 10 <= space[2] for part in parts)
    assert_valid_chart(parts, *space, extra=seed % 2 * 100)


@pytest.mark.parametrize(
    "flow",
    [
        shapes.ladder(5),
        shapes.hub(4),
        shapes.fan(12),
        shapes.phases(6),
        shapes.repeats(10),
        shapes.grouped(36),
        shapes.spine(40),
        shapes.tree(3, answers=("Low", "Medium", "Very high indeed")),
    ],
    ids=["ladder", "hub", "fan", "phases", "repeats", "grouped", "spine", "tree"],
)
def test_the_usual_shapes_fit_a_page_with_no_crossing(flow, chart):
    space = 570, 9, 680
    (whole,) = chart(flow).divided(*space)
    assert not any(strip.crossings for strip in assert_valid_chart([whole], *space))


@pytest.mark.parametrize("space", [(570, 9.8, 637), (554, 9.5, 690)], ids=["letter", "a4"])
def test_the_bundled_chart(space):
    (whole,) = panel_of(bundled_games()["grand-fleet"], "combat").content.divided(*space)
    assert whole.shape(*space).drawing.height * space[1] <= space[2]
    assert not any(strip.crossings for strip in assert_valid_chart([whole], *space))


def test_the_main_path_runs_straight_down_even_where_it_is_folded(chart):
    whole = chart(shapes.spine(36))
    strips = whole.strips(*PAGE)
    links = [(arrow, arrow.link) for strip in strips for arrow in strip.arrows if arrow.link]
    main = [arrow for arrow, link in links if whole.graph.main_path.get(link.source) == link.target]
    assert len(strips) > 1 and len(main) == 35
    assert all(len({x for x, _ in arrow.points}) == 1 for arrow in main)


def test_a_bushy_tree_has_its_questions_centred_over_their_answers(chart):
    whole = chart(shapes.tree(3))
    (strip,) = whole.strips(*PAGE)
    for box in (0, *(link.target for link in whole.graph.exits[0])):
        yes, no = (strip.boxes[link.target] for link in whole.graph.exits[box])
        assert yes.right < no.x and yes.y == no.y > strip.boxes[box].bottom
        assert middle(strip.boxes[box]) == pytest.approx((middle(yes) + middle(no)) / 2)
    assert not strip.connectors


def test_the_branches_of_a_ladder_are_beside_their_questions(chart):
    whole = chart(shapes.ladder(3))
    (strip,) = whole.strips(570, 13, 680)
    answers = [arrow for arrow in strip.arrows if arrow.link.label]
    assert len(answers) == 6 and all(len(arrow.points) == 2 for arrow in answers)


def test_the_results_of_one_roll_meet_again_by_a_line(chart):
    whole = chart(shapes.fan(8))
    (strip,) = assert_valid_chart([whole], *PAGE)
    assert {c.box for c in strip.connectors} <= {1} and not strip.crossings


def test_two_arrows_between_the_same_boxes_run_side_by_side(chart):
    nodes = {"a": {"ask": "Roll", "exits": {"1": "b", "2": "b", "3": "a"}}, "b": {"end": True}}
    (strip,) = assert_valid_chart([chart({"nodes": nodes})], *PAGE)
    first, other = (arrow.points for arrow in strip.arrows if arrow.target == 1)
    assert len(first) == len(other) == 2 and abs(first[0][0] - other[0][0]) > 1


def test_a_fixed_order_is_read_as_typed(chart):
    flow = shapes.ladder(4)
    start, *rest = flow["nodes"].items()
    flow["nodes"] = dict([start, *reversed(rest)])

    def as_read(flow):
        strips = chart(flow).strips(*PAGE)
        places = {
            box: (n, round(rect.y + rect.height / 2, 3), rect.x)
            for n, strip in enumerate(strips)
            for box, rect in strip.boxes.items()
        }
        return sorted(places, key=places.get)

    assert as_read({**flow, "order": "fixed"}) == list(range(len(flow["nodes"]))) != as_read(flow)


@pytest.mark.parametrize("pins", [{4: 2, 8: 1}, {3: 3, 6: 2, 9: 1}, {10: 1, 20: 2, 21: 3}])
def test_a_pinned_node_is_in_its_column(pins, chart):
    flow = shapes.spine(max(pins) + 4)
    for number, column in pins.items():
        flow["nodes"][f"n{number}"]["column"] = column
    strips = assert_valid_chart([chart(flow)], *PAGE)
    places = {
        box: (n, round(middle(rect), 3))
        for n, strip in enumerate(strips)
        for box, rect in strip.boxes.items()
    }
    columns = sorted(set(places.values()))
    assert {box: columns.index(places[box]) + 1 for box in pins} == pins


def test_a_group_that_is_cut_is_titled_continued(chart):
    flow = {**shapes.spine(30), "groups": {"all": {"title": "Battle", "rule": "7.1"}}}
    for node in flow["nodes"].values():
        node["group"] = "all"
    whole = chart(flow)
    titles = [line for line in printed(whole, *PAGE) if line.startswith("Battle")]
    folds = len(whole.strips(*PAGE)) - 1
    assert folds and titles == ["Battle 7.1", *["Battle continued"] * folds]


def test_a_group_is_gathered_into_one_frame(chart):
    flow = {**shapes.ladder(2), "groups": {"ends": "Endings"}}
    for node in flow["nodes"].values():
        node |= {"group": "ends"} if node.get("end") else {}
    assert sum(len(strip.frames) for strip in assert_valid_chart([chart(flow)], *PAGE)) == 1


def test_parts_share_their_letters_and_say_where_a_connector_leads(chart):
    whole, space = chart(shapes.grouped(56)), (570, 10, 680)
    parts = whole.divided(*space)
    assert len(parts) == 2 and all(
        a is b for a, b in zip(parts, whole.divided(*space), strict=True)
    )
    assert_valid_chart(parts, *space)
    letters = []
    for number, part in enumerate(parts, 1):
        lines, strips = printed(part, *space), part.strips(*space)
        boxes = {box for strip in strips for box in strip.boxes}
        connectors = [c for strip in strips for c in strip.connectors]
        far = sum(c.box not in boxes for c in connectors)
        assert sum(f"to part {3 - number}" in line for line in lines) == far >= 2 - number
        assert f"Part {number} of 2" in lines
        letters.append({line for line in lines if len(line) == 1})
    assert letters[0] & letters[1]


def test_a_chart_stays_whole_if_dividing_does_not_help(chart):
    flow = shapes.spine(6)
    flow["nodes"]["n2"]["text"] = "word " * 400
    whole = chart(flow)
    assert whole.divided(200, 10, 200) == (whole,)


def test_planning_is_deterministic(chart):
    first, other = (chart(shapes.tangle(20, 5)).shape(*PAGE).drawing for _ in range(2))
    assert first == other


def test_sixty_nodes_print_whole_on_two_faces(tmp_path):
    flow = shapes.spine(60)
    flow["nodes"]["n1"]["unsure"], flow["nodes"]["n58"]["unsure"] = "Smudged", "Faded"
    text = f"flows: {{f: {json.dumps(flow)}}}\ncards: {{c: {{blocks: [f], pages: 2}}}}"
    out = built(tmp_path, f"{text}\ndoubts: print")
    front, back = map(squeezed, pdf_pages(out / "c.pdf"))
    assert "Part1of2" in front and "topart2" in front and "Part2of2" in back
    assert "Smudged" in front and "Faded" in back and "Smudged" not in back and "Faded" not in front
    for node in flow["nodes"].values():
        assert squeezed(node.get("text") or node["ask"]) in front + back
    assert "to part" not in Page(out / "c.html").text


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_the_benchmark_counts_crossings_in_our_chart_and_in_graphviz(chart):
    bench = runpy.run_path(str(Path(__file__).parents[2] / "scripts/benchmarks/charts.py"))
    # Three boxes that each lead to three others cannot be drawn flat.
    nodes = {a: {"exits": ["x", "y", "z"]} for a in "abc"}
    nodes |= {x: {"next": to} for x, to in pairwise("xbyc") if x in "xy"} | {"z": {"end": True}}
    knotted = chart({"nodes": nodes})
    assert bench["dots"](knotted.graph)[1] and sum(bench["ours"](knotted)[1:])


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_lines_join_the_columns_of_the_bundled_chart(tmp_path, paper):
    output, *_ = aidcard.build(
        bundled_games()["grand-fleet"], tmp_path, paper=paper, only="pdf"
    ).outputs
    words = pdf_words(output.path)
    assert "C" not in words and output.type_sizes[0] >= 9


@pytest.mark.parametrize("seed", range(6))
def test_a_line_between_columns_passes_through_no_box(chart, seed):
    whole, space = chart(shapes.spine(36, seed)), (570, 9, 680)
    strips = whole.strips(*space)
    joined = whole.joined(whole.shape(*space).blank, strips, 0.5)
    lines = [arrow for arrow in joined.arrows if arrow.is_long]
    assert lines and len(joined.connectors) < sum(len(strip.connectors) for strip in strips)
    for segment in (segment for arrow in lines for segment in segments_of(arrow)):
        assert not any(segment.overlaps(box.inset(0.7)) for box in joined.boxes.values())
        assert not any(segment.overlaps(label.rect) for label in joined.labels)
