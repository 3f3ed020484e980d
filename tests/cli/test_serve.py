"""Cases where `serve` cannot start. `tests/editor/` tests the running server."""

import socket

from click.testing import CliRunner

from aidcard.cli import main
from helpers import write


def test_a_port_that_is_taken_gets_a_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = CliRunner().invoke(main, ["serve", str(write(tmp_path, "")), "--port", str(port)])
    assert result.exit_code == 1 and not result.stdout
    assert f"Port {port} is in use by another program" in result.stderr


def test_a_missing_game_is_an_error(tmp_path):
    result = CliRunner().invoke(main, ["serve", str(tmp_path / "game.yaml"), "--port", "0"])
    assert result.exit_code == 1 and "error[missing-file]" in result.stderr
