"""`new`: writes a small starter game, from the templates in this folder."""

import contextlib
import errno
import json
import os
import re
import tempfile
import unicodedata
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from aidcard.loader.schema import schema_text
from aidcard.project.games import try_load_and_check

REQUIREMENTS = ".github/aidcard-requirements.txt"
# Each is a YAML file in this folder.
TEMPLATES = ("game", "blank", "rulebook")
_HERE = Path(__file__).parent
_MAX_TITLE_LENGTH = 40


@dataclass(frozen=True)
class NewGameFiles:
    written: tuple[Path, ...]
    # The files that already existed.
    kept: tuple[Path, ...]


def has_game(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in ("game.yaml", "game.yml"))


def create_game(folder: Path, *, github: bool, template: str = "game") -> NewGameFiles:
    """Write the starter files that a folder lacks. On `OSError`, leave none of them behind."""
    texts = {}
    if not has_game(folder):
        texts["game.yaml"] = _game_yaml(template, folder.resolve().name)
        texts["aidcard.schema.json"] = schema_text()
    texts[".gitignore"] = _template("gitignore.txt")
    if github:
        texts[".github/workflows/aidcard.yml"] = _template("workflow.yml")
        texts[REQUIREMENTS] = f"{_template('requirements.txt')}{install_source()}\n"
    files = {folder / name: text for name, text in texts.items()}
    kept = tuple(filter(os.path.lexists, files))
    wanted = {path: text for path, text in files.items() if path not in kept}
    _write_all(wanted)
    return NewGameFiles(tuple(wanted), kept)


def install_source() -> str:
    """Return a pip requirement for the running aidcard, if it came from a public URL."""
    try:
        record = json.loads(metadata.distribution("aidcard").read_text("direct_url.json") or "{}")
    except (metadata.PackageNotFoundError, ValueError):
        return ""
    address = urlsplit(record.get("url", ""))
    # A user name, a password or a query may be a secret, and the file will be published.
    if address.scheme != "https" or address.username or address.query:
        return ""
    source = record.get("vcs_info")
    url = address.geturl()
    return f"{source['vcs']}+{url}@{source['commit_id']}" if source else url


def _template(name: str) -> str:
    return (_HERE / name).read_text("utf-8")


def _game_yaml(template: str, name: str) -> str:
    """Return the starter game, with the folder's name as its title if that title can print."""
    plain = _template(f"{template}.yaml")
    # An ASCII locale leaves the bytes of an accent undecoded.
    name = name.encode(errors="surrogateescape").decode(errors="replace")
    words = re.findall(r"[^\W_]+(?:['’][^\W_]+)?", unicodedata.normalize("NFC", name))
    title = " ".join(word[0].upper() + word[1:] for word in words)
    if not 0 < len(title) <= _MAX_TITLE_LENGTH:
        return plain
    titled = plain.replace("\ntitle: My Game\n", f"\ntitle: {title}\n")
    with tempfile.TemporaryDirectory() as trial:
        Path(trial, "game.yaml").write_text(titled, "utf-8")
        return plain if try_load_and_check(trial, None).findings else titled


def _write_all(files: dict[Path, str]) -> None:
    with contextlib.ExitStack() as undo:
        for path, text in files.items():
            for folder in reversed(path.parents):
                if not os.path.lexists(folder):
                    folder.mkdir()
                    undo.callback(folder.rmdir)
                elif not folder.is_dir():
                    raise OSError(errno.ENOTDIR, "it is a file, not a folder", str(folder))
            with path.open("xb") as file:
                undo.callback(path.unlink)
                file.write(text.encode())
        undo.pop_all()
