"""The slips in the published aids that the bundled games were made from."""

import re
import shutil

import pytest

import aidcard
from aidcard.resources import bundled_games
from helpers import faults


def without_waivers(game, folder, *edits):
    shutil.copytree(bundled_games()[game].parent, folder / game)
    for file in (folder / game).iterdir():
        text = file.read_text("utf-8")
        text = re.sub(r"(?m)^( *)allow:.*\n(\1 .*\n)*", "", text)
        for old, new in edits:
            text = re.sub(old, new, text)
        file.write_text(text, "utf-8")
    found = aidcard.check(folder / game)
    return [f"{f.code}: {f.message}" for f in found if f.code not in ("unsure", "unchecked-book")]


def assert_found(findings, *patterns):
    assert len(findings) == len(patterns), findings
    for pattern in patterns:
        assert any(re.match(pattern, finding) for finding in findings), (pattern, findings)


@pytest.mark.parametrize("game", bundled_games())
def test_each_game_has_no_error_or_warning(game):
    assert faults(game) == []


def test_flying_colors(tmp_path):
    assert_found(
        without_waivers("flying-colors", tmp_path, (r"beyond: (.*nearest.*)", "")),
        "roll-off-table: .* Rake above 9",
        "roll-off-table: .* Sternway below 0",
        "roll-off-table: .* Large Vessels .* above 12",
        "roll-off-table: .* Small Vessels .* above 12",
    )


def test_flying_colors_with_its_minus_signs_as_bullets(tmp_path):
    found = without_waivers("flying-colors", tmp_path, (r"- -([1?] (Damaged|Shoal))", r"- \1"))
    assert sum(finding.startswith("lost-sign") for finding in found) == 2


def test_yellow_jack(tmp_path):
    assert_found(
        without_waivers("yellow-jack", tmp_path, ("usually on a die", "usually on a a die")),
        r"number-mismatch: .*less than ONE to TWO \(>1:2\)",
        "rule-conflict: .*Escalades.* Ex. Rule 3.44, .*Escalade.* 3.44",
        "repeated-word: the word “a”",
        "undefined-term: LC",
        "undefined-term: MA",
    )


def test_yellow_jack_without_the_charts_that_are_printed_elsewhere(tmp_path):
    found = without_waivers("yellow-jack", tmp_path, (r".*elsewhere: with.*\n", ""))
    assert len({finding for finding in found if finding.startswith("unknown-link")}) == 8


def test_grand_fleet_with_only_the_arrows_that_it_shows(tmp_path):
    lost = r" +Yes: [&*]lost-yes\n( {12}.*\n)*", ""
    loose = r"      area-control:\n", r"      submarines: {text: Submarine Combat}\n\g<0>"
    missing = r".*mine-damage: .*\n", ""
    assert_found(
        without_waivers("grand-fleet", tmp_path, lost, loose, missing),
        *(f"one-exit: the question `{name}`" for name in ("gunfire", "turn-away", "speed")),
        "endless-loop: .*`battle-line`",
        "unreachable-node: .*`submarines`",
        "dead-end: .*`submarines`",
        "unknown-link: .*`mine-damage`",
        "undefined-term: BG",
    )


def test_great_pacific_war_with_its_jump_to_two_segments(tmp_path):
    found = without_waivers(
        "great-pacific-war", tmp_path, ("to: supply", "to: supply-and-surrender")
    )
    assert "unknown-link: no step, node or block has the id `supply-and-surrender`" in found
