import pytest
from hypothesis import given
from hypothesis import strategies as st

import aidcard
from aidcard.resources import bundled_games
from helpers import faults, seeded, write


def texts(tmp_path, text):
    return aidcard.load(write(tmp_path, text)).texts


@pytest.mark.parametrize(
    "typed",
    ["3.10", "00", "+1", "1:2", "1/2", "No", "null", "~", "1e3", "0x1F", "2024-01-01", "1_0"],
)
def test_scalars_stay_as_typed(typed, tmp_path):
    found = texts(tmp_path, f"revision: {typed}\ntables:\n  t:\n    grid: [[a, b], [c, {typed}]]")
    assert found["revision"] == found["tables/t/grid/rows/c/b"] == typed


@pytest.mark.parametrize(
    "step",
    [
        "Fire: roll 1d6",
        'Shout: "fire"',
        "Phase 2: Move",
        "Then do this:",
        "[[s]]",
        "Why? Because",
        "- 1 more",
    ],
)
def test_a_line_that_yaml_takes_apart_is_read_as_meant(step, tmp_path):
    found = texts(tmp_path, f"sequences:\n  s:\n    steps:\n      - {step}\n      - Next")
    assert found["sequences/s/steps/1/text"] == step


def test_commas_inside_braces_are_read_as_meant(tmp_path):
    found = texts(
        tmp_path,
        """
        clocks: {turn: 1-6, year: 1939-41, tide: Flood, Ebb, mood: -1 to +1}
        sequences: {s: {steps: [{text: Move, then fire, only: {turn: 1, 3}}]}}
        flows: {f: {nodes: {a: {exits: {1,2: b, 3: b}}, b: {end: true}}}}
        """,
    )
    assert found["sequences/s/steps/1/text"] == "Move, then fire"
    assert found["flows/f/nodes/a/exits/1,2/label"] == "1,2"
    assert " ".join(text for at, text in found.items() if at.startswith("clocks")) == (
        "1 2 3 4 5 6 1939 1940 1941 Flood Ebb -1 0 +1"
    )


def test_what_only_the_pure_parser_reads(tmp_path):
    found = texts(tmp_path, "sequences: {s: {steps: [Why?, 1:2]}}")
    assert [found[f"sequences/s/steps/{n}/text"] for n in (1, 2)] == ["Why?", "1:2"]


GRID = {"corner": "Roll", "columns/Result": "Result", "rows/1": "1", "rows/1/Result": "-"}


@pytest.mark.parametrize(
    "lines",
    [
        ["Roll | Result", "1 | -"],
        ["Roll\tResult", "1\t-"],
        ["|  |  |", "|--|--|", "| Roll | Result |", "| 1 | - |"],
        ["| Roll | Result |", "|:-----|-------:|", "| 1 | - |"],
        ["|Roll|Result|", "|-|-|", "|1|-|"],
        ["Roll | Result", "--- | ---", "", "1 | -"],
        ["Roll\xa0| Result |", "1\t| -  |"],
    ],
)
def test_ways_to_write_a_grid(lines, tmp_path):
    found = texts(tmp_path, "tables:\n  t:\n    grid: |\n" + "".join(f"      {x}\n" for x in lines))
    prefix = "tables/t/grid/"
    assert {at.removeprefix(prefix): text for at, text in found.items() if prefix in at} == GRID


def test_a_markdown_table_with_no_header_keeps_its_first_roll(tmp_path):
    lines = ["| | |", "|-|-|", "| **1-3** | Miss |", "| 4-6 | Hit |"]
    grid = "".join(f"      {line}\n" for line in lines)
    assert faults(write(tmp_path, f"tables:\n  t:\n    roll: d6\n    grid: |\n{grid}")) == []


def test_bars_that_part_nothing_and_cells_that_are_empty(tmp_path):
    found = texts(
        tmp_path,
        r"""
        tables:
          t:
            grid: |
              | A         | B
              - | -       | -
              x | [[t|y]] | a\|b
              y | 1       |
        """,
    )
    cells = [text for at, text in found.items() if "/rows/" in at]
    assert cells == ["-", "-", "-", "x", "[[t|y]]", r"a\|b", "y", "1", ""]


def test_addresses_survive_inserting_and_moving(tmp_path):
    before = texts(tmp_path, "sequences: {s: {steps: [One, {id: x, text: Two}, Three]}}")
    after = texts(
        tmp_path, "sequences: {s: {steps: [{id: y, steps: [{id: x, text: Two}]}, One, Three]}}"
    )
    assert before == after


def test_short_and_long_forms_have_one_address(tmp_path):
    short = texts(tmp_path, "tables: {t: {modifiers: [+1 in rain], notes: [Hm]}}")
    long = "tables: {t: {modifiers: [{add: +1, when: in rain}], notes: [{text: Hm}]}}"
    assert short == texts(tmp_path, long)


def test_keys_with_slashes_and_repeats_get_addresses_of_their_own(tmp_path):
    found = texts(tmp_path, "tables: {t: {grid: [[a, 1/2], [x, p], [x, q]]}}")
    assert (found["tables/t/grid/rows/x/1%2F2"], found["tables/t/grid/rows/x~2/1%2F2"]) == (
        "p",
        "q",
    )


@pytest.mark.parametrize(
    "text",
    [
        "notes: " + "[" * 100_000,
        "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
    ],
    ids=["nesting", "aliases"],
)
def test_bombs_are_refused(text, tmp_path):
    assert [code for code, _ in faults(write(tmp_path, text))] == ["too-large"]


SAMPLES = [file.read_text("utf-8") for file in bundled_games().values()]
SLIPS = [*"-:[]{}#*&!|>'\"\t\n ?,", "", ": ", "- ", "  "]


@seeded(120)
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.floats(0, 1), st.sampled_from(SLIPS)), max_size=3),
)
def test_any_slip_gives_findings_and_no_traceback(tmp_path_factory, sample, slips):
    text = sample.replace("include:", "# include:")
    for share, slip in slips:
        place = int(share * len(text))
        text = text[:place] + slip + text[place + 1 :]
    file = tmp_path_factory.mktemp("slip") / "game.yaml"
    file.write_text(text, "utf-8")
    for finding in aidcard.check(file):
        assert 1 <= finding.line <= text.count("\n") + 1
        assert finding.message and finding.hint
