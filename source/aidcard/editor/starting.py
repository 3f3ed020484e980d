"""What the start screen offers: templates, examples, folders and recent games."""

import json
import os
import shutil
import string
from contextlib import suppress
from pathlib import Path

import platformdirs

from aidcard.editing import EditError, Set
from aidcard.editor.actions.base import unique
from aidcard.editor.uploads import safe_name
from aidcard.project.saving import open_for_editing, save
from aidcard.resources import bundled_games
from aidcard.tasks.new import TEMPLATES, create_game, has_game
from aidcard.web.rich import JsonObject

_MAX_RECENT, _MAX_LISTED = 8, 500


def usual_folder() -> Path:
    documents = platformdirs.user_documents_path()
    return documents if documents.is_dir() else Path.home()


def _recent_file() -> Path:
    return platformdirs.user_state_path("aidcard", appauthor=False) / "recent.json"


def recent_games() -> list[str]:
    try:
        return [name for name in json.loads(_recent_file().read_bytes()) if Path(name).is_file()]
    except (OSError, ValueError, TypeError):
        return []


def remember(game: Path) -> None:
    names = list(dict.fromkeys([str(game), *recent_games()]))[:_MAX_RECENT]
    with suppress(OSError):
        _recent_file().parent.mkdir(parents=True, exist_ok=True)
        _recent_file().write_text(json.dumps(names), "utf-8")


def create(start: str | Path, title: str, parent: Path) -> Path:
    """Make a game in a new folder under `parent`, and return its file.

    `start` is the name of a template or of an example, or the folder of an imported game.
    """
    taken = {path.name.casefold() for path in parent.iterdir()}
    folder = parent / unique(safe_name(title.lower(), "game"), taken, "-")
    if isinstance(start, str) and start not in (*TEMPLATES, *bundled_games()):
        raise EditError(f"there is no template “{start}”", "choose another")
    folder.mkdir()
    try:
        if isinstance(start, str) and start in TEMPLATES:
            create_game(folder, github=False, template=start)
        else:
            source = start if isinstance(start, Path) else bundled_games()[start].parent
            # The installed examples may be read-only, and the copies must not be.
            for path in sorted(source.rglob("*")):
                copy = folder / path.relative_to(source)
                copy.mkdir() if path.is_dir() else shutil.copyfile(path, copy)
        game = open_for_editing(str(folder), None)
        save(game, game.edited(Set("title", title)))
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder / "game.yaml"


def listing(folder: Path) -> JsonObject:
    """List the folders and the YAML files in a folder, for choosing one."""
    paths = sorted(
        (p for p in folder.iterdir() if p.name[0] != "."), key=lambda p: p.name.casefold()
    )
    drives = [f"{letter}:\\" for letter in string.ascii_uppercase] if os.name == "nt" else []
    entries = [
        {"name": path.name, "path": str(path), "folder": is_folder, "game": has_game(path)}
        for path in paths
        # Unlike `Path.is_dir`, this does not raise for a folder that may not be read.
        if (is_folder := os.path.isdir(path)) or path.suffix in (".yaml", ".yml")  # noqa: PTH112
    ]
    return {
        "path": str(folder),
        "parent": str(folder.parent),
        "game": has_game(folder),
        "entries": entries[:_MAX_LISTED],
        "places": [str(usual_folder()), str(Path.home()), *filter(os.path.isdir, drives)],
    }
