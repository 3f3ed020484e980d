"""The `aidcard` command."""

import io
import os
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from aidcard.cli import commands
from aidcard.cli.completion import add_completion
from aidcard.cli.examples import format_examples
from aidcard.cli.stopping import exit_cleanly_on_signals, reporting_stops
from aidcard.runtime.memory import collect_rarely

_HELP = ["-h", "--help"]


class _LazyGroup(click.Group):
    """Imports only the command that is called, so that each starts quickly."""

    def main(self, args: Any = None, *rest: Any, **options: Any) -> Any:
        # In a C locale, Python would garble each accent in an argument or a file's name.
        if args is None and sys.getfilesystemencoding() == "ascii" and not sys.flags.utf8_mode:
            command = [sys.executable, "-X", "utf8", *sys.orig_argv[1:]]
            os.execve(sys.executable, command, os.environ | {"PYTHONUTF8": "1"})
        exit_cleanly_on_signals()
        if args is None:
            collect_rarely()
        if args is None and sys.argv[1:2] == ["build"]:
            from aidcard.runtime.workers import start_early

            # A worker needs as long for its imports as this process needs to reach the first page.
            start_early("aidcard.pdf.card:import_all")
        return super().main(args, *rest, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_command_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in (modules := _command_modules()):
            # Click suggests a similar name from `self.commands`.
            self.commands = {name: click.Command(name) for name in modules}
            return None
        command: click.Command = import_module(modules[cmd_name]).command
        command.epilog = format_examples(cmd_name)
        # Click caches the help option from the first context it sees, so set the names here.
        command.context_settings["help_option_names"] = _HELP
        add_completion(command)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # A pipe or a file gets UTF-8, not a Windows code page. A terminal keeps its
                # encoding, and shows `?` for a character that it lacks.
                stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
        if os.environ.get("NO_COLOR"):
            ctx.color = False
        with reporting_stops():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with reporting_stops():
            return super().invoke(ctx)


def _command_modules() -> dict[str, str]:
    found = pkgutil.iter_modules(commands.__path__)
    return {module.name.rstrip("_"): f"{commands.__name__}.{module.name}" for module in found}


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": _HELP, "max_content_width": 100},
    epilog=format_examples(""),
)
@click.version_option(package_name="aidcard")
def main() -> None:
    """Make printable player aids from a game written in YAML.

    GAME is a YAML file, a folder with a game.yaml file, or the name of an example game.
    """
