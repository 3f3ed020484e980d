"""What `edit` and `serve` share: finding a port, and running until the user stops them."""

import errno
import os
import signal
import sys
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import click

from aidcard.builder.options import BuildOptions
from aidcard.cli.report import count_findings, remark, show_errors_and_warnings
from aidcard.project.games import find_game, has_errors, try_load_and_check
from aidcard.resources import GAMES

if TYPE_CHECKING:
    from aidcard.editor.server import EditorServer
    from aidcard.editor.workspace import Workspace

_PORT = 8240
# In seconds. An open page makes a request at least twice a minute.
_TICK, _MAX_IDLE = 0.25, 600

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"Use this port. The default is the first free port from {_PORT}.",
)


def serve(
    game: str | None,
    root: Path | None,
    port: int | None,
    options: BuildOptions,
    *,
    read_only: bool = False,
    opens_browser: bool = False,
    stops_when_closed: bool = False,
) -> None:
    file = find_game(game)[1] if game else None
    if game and file and not os.path.isfile(file):  # noqa: PTH113
        show_errors_and_warnings(try_load_and_check(game, root).findings)
        sys.exit(1)
    with suppress(KeyboardInterrupt):
        from aidcard.editor.workspace import Workspace

        server = _listening(workspace := Workspace(options, read_only), port)
        with server.running():
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            workspace.workers.warm_up()
            if file:
                root = root.absolute() if root and not file.is_relative_to(GAMES) else None
                workspace.open(file.absolute(), root)
            what = f"Watching {file}" if read_only else "The editor is running"
            remark(f"{what}; press Ctrl-C to stop. Open this address in a browser:")
            click.echo(server.url)
            if opens_browser:
                Thread(target=webbrowser.open, args=(server.launch_url,), daemon=True).start()
            if read_only:
                _print_findings_forever(workspace)
            _wait_until_stopped(workspace, stops_when_closed)


def _listening(workspace: "Workspace", port: int | None) -> "EditorServer":
    from aidcard.editor.server import EditorServer

    for number in [*range(_PORT, _PORT + 20), 0] if port is None else [port]:
        try:
            return EditorServer(workspace, number)
        except OSError as error:
            taken = error.errno == errno.EADDRINUSE
            why = "is in use by another program" if taken else f"cannot be used: {error.strerror}"
    workspace.close()
    raise click.ClickException(f"Port {number} {why}. Leave out --port to use a free one.")


def _wait_until_stopped(workspace: "Workspace", stops_when_closed: bool) -> None:
    # Ticks are counted, not the clock, so that a laptop's sleep is not taken for idleness.
    idle = 0.0
    while not workspace.quit.wait(_TICK) and not (stops_when_closed and idle > _MAX_IDLE):
        idle = 0 if workspace.visited.is_set() else idle + _TICK
        workspace.visited.clear()
    # The page that asked to quit gets its answer.
    time.sleep(_TICK)


def _print_findings_forever(workspace: "Workspace") -> None:
    """Print the findings whenever they change, once a save has errors or its preview is done."""
    from aidcard.editor.state_json import relative

    here, printed, state = f"{Path.cwd()}{os.sep}", None, workspace.state
    while True:
        with state.condition:
            # On Windows, Ctrl-C does not end a wait.
            state.condition.wait(0.5)
            findings = printed if state.busy and not has_errors(state.found) else state.findings
        if findings is not None and findings != printed:
            printed = findings
            show_errors_and_warnings(relative(finding, here) for finding in findings)
            remark(f"{time.strftime('%H:%M:%S')} {count_findings(findings)}")
