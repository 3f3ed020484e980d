import json
import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from click.testing import CliRunner

from aidcard.analysis.odds.procedures import ProcedureReader, text_of
from aidcard.cli import main
from aidcard.project.games import load_and_check
from helpers import write

RAKES = """
    procedures:
      shot:
        inputs: {stern: From astern, hits: {values: 0-20}}
        steps: [damage, {table: fire, if: {damage: R}}]
    tables:
      damage:
        roll: d6
        grid: [[Roll, Result], [1-3, "-"], [4, R], [5, 3H], [6+, 2HR]]
        legend: {H: Hull hit, R: Rigging hit}
        modifiers:
          - {id: worn, add: +1, per: 6 hull hits, by: hits}
          - to: result
            modifiers:
              - {id: rake, times: 2, of: H, when: stern rake}
              - {id: half, times: ½, of: H, round: down, when: at long range}
      fire:
        roll: d6
        target: {at-least: 5, pass: Fire, fail: Safe}
        modifiers: [{id: astern, add: +1, when: from astern, if: {stern: yes}}]
    """


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def odds(*words):
    result = run("odds", *words, "--format", "json")
    assert result.exit_code == 0, result.output
    return {each["result"]: each["chance"] for each in json.loads(result.stdout)["odds"]}


def reader_of(game):
    index = load_and_check(game, None).index
    return ProcedureReader(index.game.procedures[0], index)


def chances(reader, answers):
    given = {name: reader.answer(name, str(answer)) for name, answer in answers.items()}
    found = Counter()
    for final, chance in reader.outcomes(given, {}).items():
        found[text_of(final)] += chance
    return found


def cells(reader, name):
    table = reader.index.blocks[name]
    return [[cell.source for cell in row] for row in table.filled_cells()]


def broadside(grids, own, rake_roll, hit_roll):
    """The rules of the printed card, followed for one pair of rolls."""
    row = ["T", "G", "6", "5", "4", "3", "2", "1", "(1)"].index(own["rate"])
    base = grids["firepower"][row][own["range"] - 1]
    if base == "-":
        return "-"
    shaded = own["range"] <= [1, 1, 2, 3, 3, 3, 4, 5, 5][row]
    power = int(base) + own["audacity"] + 2 * (own["point-blank"] == "yes")
    power += shaded * {"Neither": 0, "Black": -1, "White": 1}[own["value"]]
    rake_roll += own["range"] - own["audacity"] - 2 * (own["raking"] == "Stern")
    raked = own["raking"] if rake_roll <= 4 else "None"
    line = grids[f"{own['target'].lower()}-vessels"][hit_roll]
    cell = line[min(2 * max(power + 1, 0), len(line) - 2) + (own["aim"] == "Hull")]

    def multiplied(match):
        count, code = int(match[1] or 1), match[2]
        if code == "H":
            count = {"None": count, "Bow": count * 3 // 2, "Stern": count * 2}[raked]
        elif own["point-blank"] == "yes":
            count *= 2
        return f"{count if count > 1 else ''}{code}"

    return re.sub(r"(\d*)([HM])", multiplied, cell)


def test_a_broadside_agrees_with_trying_every_pair_of_rolls():
    reader, random = reader_of("flying-colors"), Random(1)
    grids = {name: cells(reader, name) for name in ("firepower", "large-vessels", "small-vessels")}
    for _ in range(300):
        own = {name: random.choice(answers).text for name, answers in reader.answers.items()}
        own |= {name: int(own[name]) for name in ("range", "audacity")}
        counts = Counter(broadside(grids, own, *rolls) for rolls in product(range(10), repeat=2))
        assert chances(reader, own) == {text: Fraction(n, 100) for text, n in counts.items()}, own


def test_a_difference_and_its_shifts_agree_with_trying_every_roll():
    reader = reader_of("drowned-road")
    grid, footing = cells(reader, "combat"), {"Land or sand": 0, "Road or channel": -1, "Punts": 1}
    for attack, defence, support, start, walled in product(
        (1, 2, 4), (1, 3, 4), (0, 2), footing, ("no", "yes")
    ):
        column = attack - defence + support + footing[start] - 2 * (walled == "yes") + 3
        rolls = map(sum, product(range(1, 7), repeat=2))
        counts = Counter(grid[roll // 2 - 1][max(0, min(column, 7))] for roll in rolls)
        own = dict(zip(reader.answers, (attack, defence, support, start, walled), strict=True))
        assert chances(reader, own) == {text: Fraction(n, 36) for text, n in counts.items()}, own


@pytest.mark.parametrize(("attack", "defence", "column"), [(5, 2, 2), (1, 9, 0), (15, 1, 4)])
def test_a_ratio_rounds_down_and_stops_at_the_ends(attack, defence, column):
    reader = reader_of("thornmark")
    counts = Counter(row[column] for row in cells(reader, "melee"))
    found = chances(reader, {"attacking": attack, "defending": defence})
    assert found == {text: Fraction(n, 6) for text, n in counts.items()}


def test_with_applies_a_modifier_to_the_codes_of_a_single_table(tmp_path):
    file = write(tmp_path, RAKES)
    rest = {"-": "1/2", "R": "1/6"}
    assert odds(file, "damage", "--with", "rake") == rest | {"6H": "1/6", "4HR": "1/6"}
    assert odds(file, "damage", "--with", "half") == rest | {"H": "1/6", "HR": "1/6"}
    assert odds(file, "damage", "--with", "worn=7")["-"] == "1/3"


def test_a_step_happens_only_on_some_results(tmp_path):
    found = odds(write(tmp_path, RAKES), "shot", "--input", "stern=yes", "--input", "hits=12")
    fires = {"R; Fire": "1/12", "R; Safe": "1/12", "2HR; Fire": "1/4", "2HR; Safe": "1/4"}
    assert found == {"-": "1/6", "3H": "1/6"} | fires


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--with", "rak"], "`rake`"),
        (["--with", "astern"], "use --input"),
        (["--input", "hits=21"], "cannot be `21`"),
        (["--vary", "range"], "no input `range`"),
    ],
)
def test_a_wrong_option_is_explained(tmp_path, words, said):
    result = run("odds", write(tmp_path, RAKES), "shot", *words)
    assert result.exit_code == 2
    assert said in result.output


def test_a_change_to_one_table_says_how_the_whole_procedure_moves(tmp_path):
    old = write(tmp_path / "old", RAKES.replace(", by: hits", ""))
    new = write(tmp_path / "new", old.read_text("utf-8").replace("at-least: 5", "at-least: 3"))
    assert re.search(
        r"Shot, R; (Fire: 5\.6% → 11%|Safe: 11% → 5\.6%)", run("diff", old, new).output
    )
