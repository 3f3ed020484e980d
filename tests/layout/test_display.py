"""The geometry of displays, before any page is made."""

import json
from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from aidcard.document.inline import Inline
from aidcard.layout.drawing import Drawing, Rect, TextLine, VectorShape
from aidcard.layout.verify import drawing_faults
from helpers import MM, panel_of, seeded, write

SIDE = 45 + 2 * MM
SPACES = ("space", "odd-space", "shaded", "dark")
CLOCKS = """clocks:
  turn: 1-12
  season: {follows: turn, values: {Summer: [1-3, 7-9], Winter: [4-6, 10-12]}}
  year: {follows: turn, values: {1941: 1-6, 1942: 7-12}}
"""


def panel(folder, rows, more=""):
    return panel_of(
        write(folder, f"{CLOCKS}displays:\n  d:\n    {more}\n    rows:\n    - {rows}"), "d"
    )


def drawings(folder, rows, width=570, size=10, extra=0, more=""):
    content = panel(folder, rows, more).content
    assert content.excess(width, size, 0) == 0
    return content.drawings(content.shape(width, size, 0, extra))


def rects(drawing, *roles):
    return [figure.rect for figure in drawing.figures if figure.role in roles and figure.rect]


def text_of(line):
    return "".join(inline.text for _, inline in line.pieces)


def line_of(drawing, text):
    (found,) = (line for line in drawing.lines if text_of(line) == text)
    return found


def inside(inner, outer):
    corners = inner.x - outer.x, inner.y - outer.y
    return min(*corners, outer.right - inner.right, outer.bottom - inner.bottom) > -0.1


def words_in(drawing, rect):
    return [text_of(line) for line in drawing.lines if inside(line.rect, rect)]


def space_of(drawing, name):
    (found,) = (rect for rect in rects(drawing, *SPACES) if name in words_in(drawing, rect))
    return found


@pytest.mark.parametrize(
    ("turn", "rect", "start"),
    [
        (0, Rect(101, 202, 10, 4), (101, 205)),
        (90, Rect(114, 201, 4, 10), (201, -115)),
        (180, Rect(119, 214, 10, 4), (-129, -215)),
        (270, Rect(102, 219, 4, 10), (-229, 105)),
    ],
)
def test_placing_a_drawing_moves_and_rotates_its_text(turn, rect, start):
    original = Rect(1, 2, 10, 4)
    line = TextLine(((1, Inline("a")),), 5, 3, "ink", original)
    whole = Drawing(300, 300)
    whole.place(
        Drawing(30, 20, figures=[VectorShape("box", original)], lines=[line]), 100, 200, turn
    )
    (line,) = whole.lines
    assert line.rect == whole.figures[0].rect == rect
    assert (line.pieces[0][0], line.baseline) == start


@pytest.mark.parametrize("keys", ["", "wrap: 5", "runs: down", "runs: up, wrap: 5"])
def test_each_turn_lies_in_its_season_and_its_year(keys, tmp_path):
    (drawing,) = drawings(tmp_path, f"[{{track: turn, {keys}}}]")
    for turn in range(1, 13):
        space = space_of(drawing, str(turn))
        reach = Rect(space.x + 1, space.y - 30, SIDE - 2, 30)
        reach = Rect(space.x - 30, space.y + 1, 30, SIDE - 2) if "runs" in keys else reach
        bands = [band for band in rects(drawing, "band", "outer-band") if band.overlaps(reach)]
        assert [word for band in bands for word in words_in(drawing, band)] == [
            "1941" if turn < 7 else "1942",
            "Winter" if (turn - 1) // 3 % 2 else "Summer",
        ]


@pytest.mark.parametrize(("bands", "shown"), [("[]", set()), ("year", {"1941", "1942"})])
def test_bands_can_be_chosen(bands, shown, tmp_path):
    (drawing,) = drawings(tmp_path, f"[{{track: turn, bands: {bands}}}]")
    assert set(map(text_of, drawing.lines)) - set(map(str, range(13))) == shown


def test_notes_and_marks_land_on_their_spaces(tmp_path):
    notes = "{2-3: Mud, 3: Truce, 12: {text: End, unsure: Maybe}}"
    marks = "[{spaces: Winter, text: Snow}, {spaces: [1, 11-12], text: Score}]"
    track, key = drawings(tmp_path, f"[{{track: turn, notes: {notes}, marks: {marks}}}]")
    words = {
        texts[0]: texts[1:] for r in rects(track, *SPACES) if (texts := words_in(track, r))[1:]
    }
    assert words == {"2": ["Mud"], "3": ["Mud", "Truce"], "12": ["End†"]}
    for role, names in (("shaded", [4, 5, 6, 10, 11, 12]), ("frame", [1, 11, 12])):
        assert [int(words_in(track, rect)[0]) for rect in rects(track, role)] == names
    assert sum(figure.role == "corner" for figure in track.figures) == 6
    assert list(map(text_of, key.lines)) == ["Snow", "Score"]


def test_an_arrow_leads_from_each_line_to_the_next(tmp_path):
    (drawing,) = drawings(tmp_path, "[{track: 0-24, wrap: 10}]")
    starts = [figure.points[0] for figure in drawing.figures if figure.role == "wire"]
    tips = [figure.points[-1] for figure in drawing.figures if figure.role == "head"]
    for start, tip, last in zip(starts, tips, (9, 19), strict=True):
        end, first = space_of(drawing, str(last)), space_of(drawing, str(last + 1))
        assert start == pytest.approx((end.x + SIDE / 2, end.bottom))
        assert tip == pytest.approx((first.x + SIDE / 2, first.y))


@pytest.mark.parametrize(("runs", "sign"), [("down", 1), ("up", -1)])
def test_a_track_runs_down_or_up(runs, sign, tmp_path):
    (drawing,) = drawings(tmp_path, f"[{{track: 1-3, runs: {runs}}}]")
    first, last = space_of(drawing, "1"), space_of(drawing, "3")
    assert (last.x - first.x, last.y - first.y) == pytest.approx((0, sign * 2 * SIDE))


@pytest.mark.parametrize("width", [200, 400, 760])
def test_boxes_hold_their_counters_clear_of_their_words_and_end_level(width, tmp_path):
    boxes = "{box: Pool, counters: 12, text: Build at two points.}, {box: Rest, counters: 3x2}"
    (drawing,) = drawings(tmp_path, f"[{boxes}]", width)
    pool, rest = rects(drawing, "box-rule")
    for box, across, count in ((pool, 1, 12), (rest, 3, 6)):
        top = max(line.rect.bottom for line in drawing.lines if inside(line.rect, box))
        fits = (box.width + 0.01) // SIDE, (box.bottom - top) // SIDE
        assert fits[0] >= across and fits[0] * fits[1] >= count
    assert (pool.bottom == rest.bottom) == (width > 200)


def test_boxes_get_deeper_to_share_a_narrow_line(tmp_path):
    (drawing,) = drawings(tmp_path, "[{box: A, counters: 9}, {box: B, counters: 9}]", 320)
    first, other = rects(drawing, "box-rule")
    assert first.y == other.y


def test_spare_height_goes_to_boxes_and_never_to_spaces(tmp_path):
    rows = "[Boats, {track: 0-6}]\n    - [Boats, {track: 0-6}]"
    before, little, much = (drawings(tmp_path, rows, extra=extra) for extra in (0, 20, 300))
    assert sum(d.height for d in much) == pytest.approx(sum(d.height for d in before) + 300)
    assert rects(little[0], "box")[0].height == pytest.approx(SIDE)
    assert rects(much[0], "box-rule")[0].height > 3 * SIDE
    assert [r.height for r in rects(much[0], *SPACES)] == pytest.approx([SIDE] * 7)


def test_a_grid_has_its_words_and_marks_under_its_headings(tmp_path):
    grid = "[[Good, Low, High], [Grain, 1, 4], [Iron, '', Sold out]]"
    (drawing,) = drawings(tmp_path, f"[{{grid: {grid}, marks: {{row: Iron, column: Low}}}}]")
    heads = {words_in(drawing, band)[0]: band for band in rects(drawing, "band")}
    for space, row, column in (
        (space_of(drawing, "4"), "Grain", "High"),
        (space_of(drawing, "Sold out"), "Iron", "High"),
        (*rects(drawing, "shaded"), "Iron", "Low"),
    ):
        assert (space.x, space.y) == pytest.approx((heads[column].x, heads[row].y))


LONG = "Counterinsurgency"


@pytest.mark.parametrize(
    ("row", "more", "turn"),
    [
        (f"{{label: {LONG}, parts: {{track: 0-4}}}}", "", 0),
        (f"{{label: {LONG}, parts: {{track: 0-4}}, turned: true}}", "", 270),
        (f"{{label: {LONG}, parts: {{track: 0-4}}, upside-down: true}}", "", 180),
        (f"{{label: {LONG}, parts: {{track: 0-19, wrap: 10}}}}", "", 270),
        (f"[{{box: {LONG}, turned: true}}]", "", 270),
        (f"[{{label: {LONG}, track: 0-4, turned: true}}]", "", 270),
        (f"[{{grid: {{rows: 1-2, columns: [A, {LONG}]}}}}]", "", 270),
        (f"[{{grid: {{rows: 1-2, columns: [A, {LONG}]}}}}]", "counter: 1in", 0),
        (f"[{{track: [A, {LONG}]}}]", "counter: 1/2x1in", 270),
    ],
)
def test_words_turn_when_asked_or_when_they_must(row, more, turn, tmp_path):
    (drawing,) = drawings(tmp_path, row, more=more)
    line = line_of(drawing, LONG)
    assert (line.turn, line.rect.height > line.rect.width) == (turn, turn == 270)
    assert not list(drawing_faults(drawing))


def test_a_label_that_may_not_turn_is_too_wide(tmp_path):
    row = f"{{label: {LONG}, parts: {{track: 0-19, wrap: 10}}, turned: false}}"
    assert panel(tmp_path, row).content.excess(550, 6, 0) > 0


words = st.lists(st.sampled_from(["A", "Sea", "Reserve", "Heavy", "Overland"]), min_size=1)
words = words.map(lambda chosen: " ".join(chosen[:4]))
any_part = {"turned": st.booleans(), "counter": st.sampled_from(["12mm", "1x1/2in", "20x35mm"])}
series = st.sampled_from(["turn", "0-3", "1-25", ["Sea", "Land"]])
parts = st.one_of(
    st.fixed_dictionaries(
        {"box": words},
        optional={"text": words, "counters": st.sampled_from(["2", "9", "3x2"]), **any_part},
    ),
    st.fixed_dictionaries(
        {"track": series},
        optional={
            "label": words,
            "wrap": st.integers(1, 9),
            "runs": st.sampled_from(["down", "up"]),
            **any_part,
        },
    ),
    st.fixed_dictionaries(
        {"grid": st.fixed_dictionaries({"rows": series, "columns": st.just(["A", "Overland"])})},
        optional={"label": words, **any_part},
    ),
)
rows = st.fixed_dictionaries(
    {"parts": st.lists(parts, min_size=1, max_size=3)},
    optional={"label": words, "note": words, "turned": st.booleans(), "upside-down": st.booleans()},
)


@seeded(100)
@given(
    st.lists(rows, min_size=1, max_size=2),
    st.sampled_from([230, 570, 1600]),
    st.sampled_from([6, 9.5, 13]),
    st.sampled_from([0, 200]),
)
def test_whatever_fits_is_whole_and_nothing_collides(tmp_path_factory, typed, width, size, extra):
    content = panel(tmp_path_factory.mktemp("d"), "\n    - ".join(map(json.dumps, typed))).content
    assume(not content.excess(width, size, 0))
    counts = {"turn": 12, "0-3": 4, "1-25": 25}
    drawn = content.drawings(content.shape(width, size, 0, extra))
    for row, drawing in zip(typed, drawn, strict=True):
        assert not list(drawing_faults(drawing))
        wanted = sum(
            counts.get(str(part.get("track") or part["grid"]["rows"]), 2) * (1 + ("grid" in part))
            for part in row["parts"]
            if "box" not in part
        )
        assert len(rects(drawing, *SPACES)) == wanted
        solids = rects(drawing, *SPACES, "box", "box-ground", "band", "outer-band", "plate")
        assert not any(a.overlaps(b) for a, b in combinations(solids, 2))
        for line in drawing.lines:
            assert all(inside(line.rect, r) for r in solids if line.rect.overlaps(r, 0.3))
        printed = "".join(map(text_of, drawing.lines)).replace(" ", "")
        for item in (row, *row["parts"]):
            for key in {"label", "note", "box", "text"} & set(item):
                assert item[key].replace(" ", "") in printed
