"""Each `--help` has examples, and they work."""

import re
import shlex
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

import click
import pytest

from aidcard.cli import main
from import_pdfs import Pdf
from manual_pages import parse_call

NAMES = main.list_commands(None)
# These commands are slow or never end, and have their own tests. Here they are only parsed.
SLOW = re.compile(r"build|edit|errata|impose|serve|export .*(png|tts)")


def examples(run, *words):
    shown = run(*words, "--help").stdout
    return re.findall(r"(?m)^ +# .*\n +aidcard (.*)", shown.partition("Examples:")[2])


@pytest.fixture
def example_files(run):
    """Create the files that the examples name."""
    run("new", "my-game")
    shutil.copytree("my-game", "first-edition")
    Path("rules.pdf").write_bytes(Pdf().text(60, 200, "A ship moves twice.").data())
    Path("morale.csv").write_text("Roll,Result\n2-6,Rout\n7-12,Stand\n")
    Path("turn.md").write_text("1. Move\n2. Fire\n")
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for words in ("init -q", "add my-game", "commit -qm One --no-gpg-sign", "tag v1.0"):
        subprocess.run([*git, *words.split()], check=True)


def test_the_examples_work(run, example_files):
    for words in [[], *([name] for name in NAMES)]:
        calls = [shlex.split(call.partition(" > ")[0]) for call in examples(run, *words)]
        assert calls, f"give `{words[0]}` examples in cli/examples.py"
        for call in calls:
            assert call[: len(words)] == words
            parse_call(call)
            if words and not SLOW.match(" ".join(call)):
                done = run(*call)
                assert done.exit_code == 0, (call, done.output)


def test_every_command_and_option_says_what_it_does(run):
    listed = run("--help").stdout.partition("Commands:")[2].partition("Examples:")[0]
    assert re.findall(r"(?m)^  (\w+) +\w.*[^.]\.$", listed) == NAMES
    for name in NAMES:
        params = main.get_command(None, name).params
        assert all(param.help for param in params if isinstance(param, click.Option)), name


def test_version(run):
    assert run("--version").stdout.endswith(f" {version('aidcard')}\n")


def test_a_misspelt_command(run):
    assert run("biuld").exit_code == 2
