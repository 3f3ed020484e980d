"""Makes `docs/reference/commands.md` from the help texts of the commands."""

import inspect
import re

import click

from aidcard.cli import main
from aidcard.cli.examples import EXAMPLES
from aidcard.resources import bundled_examples

INTRODUCTION = """\
# Commands

`GAME` is a YAML file, a folder with a `game.yaml` file, or the name of an example game:
{games}.

Every command has `--help`, and `aidcard --version` shows the version. Results go to standard
output, and all other messages to standard error. Piped output is UTF-8. Only a terminal gets
colours, and setting `NO_COLOR` turns them off.

| Exit status | Meaning |
|---|---|
| 0 | Success |
| 1 | A mistake in the input, or a problem such as a full disk |
| 2 | A mistake in the command line |
| 128 or more | Stopped from outside: 130 by Ctrl-C, 141 by a closed pipe, 143 by `kill` |
"""
# The page that explains each command in full.
DETAILS = {
    "build": "files.md",
    "check": "checks.md",
    "diff": "errata.md#comparing-two-revisions",
    "edit": "editor.md",
    "errata": "errata.md#making-errata",
    "export": "exporting.md",
    "fmt": "editing.md#lining-up-grids",
    "icons": "pictures.md#icons-and-dice-that-come-with-aidcard",
    "import": "importing.md",
    "impose": "printing.md",
    "link": "editing.md#linking-typed-rule-numbers",
    "new": "editing.md#starting-a-game",
    "odds": "tables.md#odds",
    "overrides": "series.md#when-the-base-changes",
    "schema": "editing.md#help-from-your-text-editor",
    "serve": "editor.md#the-read-only-preview",
    "translate": "translations.md",
}


def page() -> str:
    top = click.Context(main, info_name="aidcard")
    games = ", ".join(f"`{name}`" for name in bundled_examples())
    commands = {name: main.get_command(top, name) for name in main.list_commands(top)}
    rows = (
        f"| [`{name}`](#{name}) | {command.get_short_help_str(100)} |\n"
        for name, command in commands.items()
        if command
    )
    overview = f"| Command | What it does |\n|---|---|\n{''.join(rows)}"
    sections = (
        _section(name, click.Context(command, top, name))
        for name, command in commands.items()
        if command
    )
    return "\n".join([INTRODUCTION.format(games=games), overview, *sections])


def _section(name: str, context: click.Context) -> str:
    command = context.command
    usage = " ".join(command.collect_usage_pieces(context))
    text = inspect.cleandoc(command.help or "").replace("\b\n", "    ")
    text = re.sub(r"GAME is a YAML file,.*?example\s+game\.\s*", "", text, flags=re.DOTALL).strip()
    parts = [f"## {name}\n\n`aidcard {name} {usage}`\n\n{text}\n"]
    options = (option for option in command.params if isinstance(option, click.Option))
    records = filter(None, (option.get_help_record(context) for option in options))
    rows = [(flag.replace("|", "\\|"), _plain(words)) for flag, words in records]
    if rows:
        table = "".join(f"| `{flag}` | {words} |\n" for flag, words in rows)
        parts.append(f"| Option | Meaning |\n|---|---|\n{table}")
    examples = "".join(f"# {what}\naidcard {call}\n" for what, call in EXAMPLES[name].items())
    parts += [f"```sh\n{examples}```\n", f"[More about `{name}`]({DETAILS[name]})\n"]
    return "\n".join(parts)


def _plain(words: str) -> str:
    """Turn the notes that Click puts in brackets into sentences."""
    words = re.sub(r" *\[(\d+)<=x<=(\d+)\]", r" From \1 to \2.", words)
    words = re.sub(r" *\[default: (.*?)\]", r" Default: \1.", words)
    return re.sub(r" *\[required\]", " Required.", words).replace("<", "\\<")
