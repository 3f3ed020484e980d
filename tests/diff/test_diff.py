import json
import subprocess

import pytest
from click.testing import CliRunner
from PIL import Image

from aidcard.cli import main
from helpers import write

GAME = """
title: Test
revision: 1
values: {cost: 3 MP}
books:
  rules:
    rules:
      - title: Movement
        rules:
          - Each unit moves up to its allowance.
          - {id: woods, text: "Woods cost [[cost]] to enter."}
          - "A road cancels [[woods]], but see 1.2 again."
tables:
  gunnery:
    roll: 2d6
    columns: {keys: odds}
    grid: |
      Roll | 2:1 | 3:1
      2-8  | -   | H
      9-11 | 2H  | 2H
      12   | 2H  | S
    legend: {H: Hull hit, S: Sunk}
    beyond: nearest
    modifiers: [+1 at close range, -1 in fog]
sequences:
  turn:
    steps:
      - {title: Move, rule: woods, steps: [Ships move., Boats move.]}
      - {title: Fire, steps: [Declare all shots., Roll for each one.]}
flows:
  duel:
    nodes:
      aim: {ask: In range?, exits: {Yes: fire, No: close}}
      close: {text: Sail nearer to the enemy., next: aim}
      fire: {text: "Pay [[cost]] and fire.", end: true}
displays:
  dock: {rows: [{label: Quay, parts: [{track: 0-6}]}]}
cards:
  aid: {front: [turn], back: [gunnery]}
  chart: {blocks: [duel]}
  mat: {front: [dock]}
"""


def run(*arguments):
    return CliRunner().invoke(main, ["diff", *map(str, arguments)])


def diff(tmp_path, *edits, old=GAME):
    new = old.replace("revision: 1", "revision: 2")
    for before, after in zip(edits[::2], edits[1::2], strict=True):
        assert before in new
        new = new.replace(before, after)
    files = write(tmp_path, old, "old.yaml"), write(tmp_path, new, "new.yaml")
    result = run(*files, "--format", "json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) | {"text": run(*files).stdout}


def brief(found):
    return [(each["kind"], each["what"], each["old"], each["new"]) for each in found["changes"]]


def test_a_cell_is_named_by_its_keys_with_its_odds_and_its_face(tmp_path):
    found = diff(tmp_path, "9-11 | 2H  | 2H", "9-11 | 2H  | S")
    (change,) = found["changes"]
    assert change["where"] == "tables/gunnery/grid/rows/9-11/3:1"
    assert (change["row"], change["column"], change["old"], change["new"]) == (
        "9-11",
        "3:1",
        "2H",
        "S",
    )
    assert "Gunnery, roll 9–11 at 3:1: change 2H to S" in found["text"]
    assert "Sunk at 3:1: 2.8% → 28%" in found["text"]
    lane = {"table": "gunnery", "row": None, "column": "3:1", "part": None}
    assert change["odds"] == [
        lane | {"result": "2H", "text": "2H", "old": "1/4", "new": "0"},
        lane | {"result": "H", "text": "Hull hit", "old": "35/36", "new": "13/18"},
        lane | {"result": "S", "text": "Sunk", "old": "1/36", "new": "5/18"},
    ]
    assert (found["reprint"], found["faces"]) == (["aid"], {"aid": ["back"]})


@pytest.mark.parametrize(
    ("edits", "expected", "odds"),
    [
        (
            ["12   | 2H  | S", "12   | 2H  | S\n      13+ | S | S"],
            [("added", "row", None, "2:1: S; 3:1: S")],
            "",
        ),
        (
            ["2-8 ", "2-7 ", "9-11 ", "8-11 "],
            [("changed", "range", "2-8", "2-7"), ("changed", "range", "9-11", "8-11")],
            "2H at 3:1: 25% → 39%",
        ),
        (
            ["roll: 2d6", "roll: d12"],
            [("changed", "roll", "2d6", "d12")],
            "Sunk at 3:1: 2.8% → 8.3%",
        ),
        (
            ["+1 at close", "+2 at close"],
            [("changed", "modifier", "+1 at close range", "+2 at close range")],
            "Hull hit at 2:1: 42% → 58%",
        ),
        ([", -1 in fog", ""], [("removed", "modifier", "−1 in fog", None)], "→"),
        (["S: Sunk", "S: Sunk at once"], [("changed", "legend", "Sunk", "Sunk at once")], ""),
        (
            [
                "Roll | 2:1",
                "Roll | 1:1 | 2:1",
                "8  |",
                "8 | - |",
                "11 |",
                "11 | H |",
                "12   |",
                "12 | H |",
            ],
            [("added", "column", None, "2-8: -; 9-11: H; 12: H")],
            "",
        ),
    ],
)
def test_tables(edits, expected, odds, tmp_path):
    found = diff(tmp_path, *edits)
    assert brief(found) == expected
    assert odds in found["text"]


def test_an_inserted_rule_is_one_change_and_references_follow(tmp_path):
    added = "          - No unit may leave the map.\n          - {id: woods"
    found = diff(tmp_path, "          - {id: woods", added, "see 1.2", "see 1.3")
    assert brief(found) == [
        ("added", "rule", None, "No unit may leave the map."),
        ("renumbered", "rule", "1.2", "1.3"),
        ("renumbered", "rule", "1.3", "1.4"),
    ]
    assert found["faces"] == {"aid": ["front"]}
    assert "Renumbered in Rules: 1.2 → 1.3, 1.3 → 1.4" in found["text"]


def test_a_text_shows_its_changed_words(tmp_path):
    found = diff(tmp_path, "up to its allowance", "up to twice its allowance")
    assert found["changes"][0]["words"] == [{"old": "", "new": "twice"}]
    assert "moves up to [ → twice] its allowance" in found["text"]
    assert found["reprint"] == []


def test_a_value_lists_where_it_prints(tmp_path):
    found = diff(tmp_path, "3 MP", "4 MP")
    assert brief(found) == [("changed", "value", "3 MP", "4 MP")]
    assert found["changes"][0]["places"] == [
        "books/rules/rules/woods/text",
        "flows/duel/nodes/fire/text",
    ]
    assert found["faces"] == {"chart": ["pages"]}


@pytest.mark.parametrize(
    ("edits", "expected", "cards"),
    [
        (
            [", Boats move.]", "]", "each one.]", "each one., Boats move.]"],
            [("moved", "step", "1.b", "2.c")],
            ["aid"],
        ),
        (["Ships move.", "Sail."], [("changed", "text", "Ships move.", "Sail.")], ["aid"]),
        (
            ["Boats move.", "Boats *move*."],
            [("changed", "text", "Boats move.", "Boats move.")],
            ["aid"],
        ),
        (["rule: woods", "rule: 1.1"], [("changed", "rule", "1.2", "1.1")], ["aid"]),
        (
            ["next: aim", "next: fire"],
            [("changed", "arrow", "→ “In range?”", "→ “Pay 3 MP and fire”")],
            ["chart"],
        ),
        (
            ["No: close", "Not yet: close"],
            [
                (
                    "changed",
                    "arrow",
                    "No → “Sail nearer to the enemy”",
                    "Not yet → “Sail nearer to the enemy”",
                )
            ],
            ["chart"],
        ),
        (["0-6", "0-8"], [("changed", "track", "0-6", "0-8")], ["mat"]),
        (
            ["dock: {", "dock: {counter: 1in, "],
            [("changed", "counter", "15.9 × 15.9 mm", "1in")],
            ["mat"],
        ),
        (
            ["title: Test", "title: Test\ncredit: Us"],
            [("added", "credit", None, "Us")],
            ["aid", "chart", "mat"],
        ),
        (["  mat: {front: [dock]}\n", ""], [("removed", "card", "Mat", None)], []),
    ],
)
def test_steps_charts_displays_and_cards(edits, expected, cards, tmp_path):
    found = diff(tmp_path, *edits)
    assert (brief(found), found["reprint"]) == (expected, cards)


@pytest.mark.parametrize(
    "edits",
    [
        [],
        ["roll: 2d6", 'roll: "2d6"  # two dice'],
        ["2-8  | -   | H", "2–8|-|H"],
        ["Yes: fire, No: close", "No: close, Yes: fire"],
        ["+1 at close range", "{when: at close range, add: +1}"],
        ["id: woods", "id: forest", "[[woods]]", "[[forest]]", "rule: woods", "rule: forest"],
        ["close:", "approach:", "No: close", "No: approach"],
        ["  gunnery:\n", "  guns:\n    title: Gunnery\n", "[gunnery]", "[guns]"],
        ["see 1.2", "see [[woods]]", "rule: woods", "rule: 1.2"],
        ["Pay [[cost]]", "Pay 3 MP"],
        [
            "- Each unit moves up to its allowance.",
            "- id: move\n            text: Each unit moves\n              up to its allowance.",
        ],
    ],
)
def test_what_is_no_change(edits, tmp_path):
    found = diff(tmp_path, *edits)
    assert (found["changes"], found["reprint"], found["text"]) == ([], [], "No changes.\n")


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        (
            ["[+1 at close range, -1 in fog]", "[{one-of: [+1 at close range, -1 in fog]}]"],
            "change “+1 at close range; −1 in fog” to “+1 at close range or −1 in fog”",
        ),
        (
            ["Boats move.]", "Boats move., {text: Trade., when: in port}]"],
            "step 1.c: add “Trade. (condition: in port)”",
        ),
        (
            ["-1 in fog]", "{title: Weather, modifiers: [-1 in fog]}]"],
            "modifier “−1 in fog”: move from General to Weather",
        ),
        (["    beyond: nearest\n", ""], "past the ends: remove “use the nearest”"),
        (
            ["front: [turn], back: [gunnery]", "front: [turn, duel], back: [gunnery]"],
            "Aid, Front: add Duel",
        ),
    ],
)
def test_in_players_words(edits, said, tmp_path):
    assert said in diff(tmp_path, *edits)["text"]


def test_splitting_a_file_is_no_change(tmp_path):
    first, rest = GAME.split("tables:")
    write(tmp_path, f"{first}include: more.yaml\n", "new/game.yaml")
    write(tmp_path, f"tables:{rest}", "new/more.yaml")
    assert run(write(tmp_path, GAME), tmp_path / "new").stdout == "No changes.\n"


def test_warnings(tmp_path):
    old = write(tmp_path, GAME.replace("9-11", "10-11"), "old.yaml")
    result = run(old, write(tmp_path, GAME))
    assert result.exit_code == 0 and "change 10–11 to 9–11" in result.stdout
    assert "warning[same-revision]" in result.stderr
    assert "warning[faulty-revision]" in result.stderr and "roll of 9" in result.stderr


def git(folder, *arguments):
    call = [
        "git",
        "-c",
        "user.name=t",
        "-c",
        "user.email=t@example.org",
        "-c",
        "commit.gpgsign=false",
    ]
    return subprocess.run([*call, *arguments], cwd=folder, check=True, capture_output=True).stdout


@pytest.fixture
def repository(tmp_path):
    game = "title: T\nrevision: {}\ninclude: parts/my notes.yaml"
    for number, (words, colour) in enumerate((("Old", "red"), ("New", "blue")), 1):
        write(tmp_path, game.format(number), "games/é one/game.yaml")
        text = f'notes: {{a: {words} words, b: "![flag](my%20flag.png)"}}'
        part = write(tmp_path, text, "games/é one/parts/my notes.yaml")
        Image.new("RGB", (2, 2), colour).save(part.with_name("my flag.png"))
        for call in (["init"], ["add", "."], ["commit", "-m", words], ["tag", f"v{number}"]):
            git(tmp_path, *call)
    part.write_text(text.replace("New", "Unsaved"))
    return tmp_path / "games/é one"


def test_git_revisions_with_includes_and_images_leave_the_work_tree_alone(repository, monkeypatch):
    before = git(repository, "status", "--porcelain"), sorted(repository.rglob("*"))
    text = run("v1", repository).stdout
    assert "“Old words” to “Unsaved words”" in text
    assert "B: its emphasis, spacing, link or picture" in text
    assert "“Unsaved words” to “New words”" in run(repository, "HEAD").stdout
    monkeypatch.chdir(repository)
    assert "“Old words” to “New words”" in run("v1", "v2").stdout
    assert "“Old words” to “New words”" in run("v1:games/é one", "v2:./game.yaml").stdout
    assert (git(repository, "status", "--porcelain"), sorted(repository.rglob("*"))) == before


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("v3", "its tags: v"),
        ("--output=x", "no such revision"),
        ("v1:lost.yaml", "no game at `lost.yaml`"),
    ],
)
def test_an_unknown_revision(name, words, repository):
    result = run("--", name, repository)
    assert (
        result.exit_code == 1
        and "error[unknown-revision]" in result.stderr
        and words in result.stderr
    )


def test_a_folder_whose_game_has_another_name(tmp_path):
    old = write(tmp_path, GAME, "first/mine.yaml")
    result = run(old.parent, write(tmp_path, GAME))
    assert "has no `game.yaml`" in result.stderr and "first/mine.yaml`" in result.stderr


def test_a_folder_outside_git_and_a_file_that_does_not_parse(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    result = run("v1", file := write(tmp_path, GAME))
    assert result.exit_code == 1 and "not in a git repository" in result.stderr
    result = run(write(tmp_path, "- [", "old.yaml"), file)
    assert result.exit_code == 1 and "error[syntax]" in result.stderr


def test_a_legend_in_a_new_order_says_the_same_but_prints_otherwise(tmp_path):
    found = diff(tmp_path, "{H: Hull hit, S: Sunk}", "{S: Sunk, H: Hull hit}")
    assert (found["changes"], found["faces"]) == ([], {"aid": ["back"]})
