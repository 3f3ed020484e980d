"""Finds the layouts and the bundled games, in a wheel or in a checkout."""

import tomllib
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (_PACKAGE / "layouts").is_dir()

LAYOUTS = _PACKAGE / "layouts" if _INSTALLED else _PACKAGE.parent.parent / "layouts"
GAMES = _PACKAGE / "games" if _INSTALLED else _PACKAGE.parent / "games"
# The templates of the title band and the footer, which every page includes.
PARTS = "pages/band.html", "pages/footer.html"


def bundled_games() -> dict[str, Path]:
    return {file.parent.name: file for file in sorted(GAMES.glob("*/game.yaml"))}


def shop_names() -> list[str]:
    return sorted(file.stem for file in LAYOUTS.glob("shops/*.toml"))


def bundled_examples() -> dict[str, Path]:
    """Return the bundled games, and then their expansions, which lie inside their folders."""
    return bundled_games() | {f.parent.name: f for f in sorted(GAMES.glob("*/*/game.yaml"))}


@cache
def layout_names() -> tuple[str, ...]:
    """Return the names of the templates and style sheets that a game may replace."""
    files = (file for file in LAYOUTS.glob("*/*") if file.suffix in (".html", ".css"))
    return tuple(sorted(file.relative_to(LAYOUTS).as_posix() for file in files))


def font_families() -> dict[str, list[Path]]:
    """Return the files of each bundled font that is for text, not for symbols."""
    files = sorted(file for file in LAYOUTS.glob("fonts/*.ttf") if "Subset" not in file.name)
    groups = groupby(files, lambda file: file.name.partition("-")[0])
    # The upright face of the usual weight comes last.
    return {
        name: sorted(group, key=lambda file: ("Italic" not in file.name, "Bold" not in file.name))
        for name, group in groups
    }


@cache
def theme_settings(name: str) -> dict[str, Any]:
    return dict(tomllib.loads((LAYOUTS / "themes" / "themes.toml").read_text("utf-8"))[name])
