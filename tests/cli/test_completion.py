import shutil
import subprocess

import pytest
from click.testing import CliRunner

from aidcard.cli import main
from helpers import write

GAME = """
sides: {red: Red, blue: Blue}
books: {rules: {rules: [One.]}, series: {title: Series}}
tables:
  fire: {roll: d6, grid: [[Roll, Result], [1-5, Hit]]}
  terrain: {grid: [[Kind, Cost], [Woods, 2]]}
  $(bad) id: {roll: d6, elsewhere: The map}
cards: {aid: {front: [fire], side: [red, blue]}}
"""


@pytest.fixture
def tab(run, tmp_path):
    write(tmp_path, GAME, "raid/game.yaml")
    write(tmp_path, "notes: {n: [}", "flyer.yaml")
    write(tmp_path, "", "flyer.txt")

    def offered(line, shell="bash"):
        words = line.split(" ")
        place = words[-1] if shell == "fish" else str(len(words))
        asked = {"COMP_WORDS": f"aidcard {line}", "COMP_CWORD": place}
        asked["_AIDCARD_COMPLETE"] = f"{shell}_complete"
        done = CliRunner().invoke(main, env=asked, prog_name="aidcard", catch_exceptions=False)
        assert done.stderr == ""
        return [each.removeprefix("plain,") for each in done.stdout.splitlines() if each]

    return offered


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("imp", ["import", "impose"]),
        ("build raid --th", ["--theme"]),
        ("build raid --theme p", ["period", "parchment"]),
        ("build yel", ["yellow-jack"]),
        ("check raid fl", ["flying-colors", "flyer.yaml"]),
        ("check ra", ["file,ra"]),
        ("import fl", ["file,fl"]),
        ("impose raid ", ["aid-red", "aid-blue", "rules"]),
        ("impose raid --paper a4 r", ["rules"]),
        ("odds raid ", ["fire"]),
        ("odds flying-colors tac", ["tacking"]),
        ("odds flyer.yaml ", []),
        ("odds nowhere ", []),
        ("check --explain roll-g", ["roll-gap"]),
        ("check --explain roll-gap --st", ["--strict"]),
    ],
)
def test_completions(line, offers, tab):
    assert tab(line) == offers


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_other_shells_get_the_same_completions(shell, tab):
    assert "fire" in tab("odds raid f", shell)


@pytest.mark.skipif(not shutil.which("bash"), reason="Needs bash")
def test_in_bash(tab, on_path):
    script = """
        eval "$(_AIDCARD_COMPLETE=bash_source aidcard)"
        COMP_WORDS=(aidcard impose raid aid) COMP_CWORD=3
        _aidcard_completion aidcard && echo "${COMPREPLY[@]}"
    """
    done = subprocess.run(["bash", "-c", script], env=on_path, capture_output=True, check=True)
    assert done.stdout == b"aid-red aid-blue\n"
