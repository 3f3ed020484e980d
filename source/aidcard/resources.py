"""Where the layouts and the bundled games lie, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (_PACKAGE / "layouts").is_dir()

LAYOUTS = _PACKAGE / "layouts" if _INSTALLED else _PACKAGE.parent.parent / "layouts"
GAMES = _PACKAGE / "games" if _INSTALLED else _PACKAGE.parent / "games"


def bundled_games() -> dict[str, Path]:
    return {file.parent.name: file for file in sorted(GAMES.glob("*/game.yaml"))}
