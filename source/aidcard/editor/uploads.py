"""Stores pictures and fonts in a game's folder."""

import re
import unicodedata
from itertools import count
from pathlib import Path, PureWindowsPath

from aidcard.editing import EditError
from aidcard.loader.pictures.images import Images, font_faces
from aidcard.model.base import ParseError
from aidcard.runtime.replacing import locked, replace_all
from aidcard.syntax import files

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_FOLDERS = dict.fromkeys(_PICTURES, "art") | dict.fromkeys((".ttf", ".otf"), "fonts")
# Windows keeps these names for devices.
_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.I)


def safe_name(words: str, fallback: str) -> str:
    """Make a file's or folder's name that is valid on every system, and needs no quotes."""
    name = "-".join(re.findall(r"[^\W_]+(?:\.\d+)*", unicodedata.normalize("NFC", words)))[:60]
    return fallback if not name or _DEVICE.fullmatch(name) else name


def store(root: Path, folder: Path, name: str, data: bytes) -> str:
    """Save a picture or a font near the YAML files in `folder`, and return its path from there.

    No file is ever replaced: a different file of the same name gets a number.
    """
    typed = PureWindowsPath(name)
    if not (kind := _FOLDERS.get(suffix := typed.suffix.lower())):
        hint = "use a PNG, JPEG, GIF, WebP or SVG picture, or a TTF or OTF font"
        raise EditError(f"“{typed.name}” is not a picture or a font", hint)
    stem = safe_name(typed.stem, kind)
    names = (f"{kind}/{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    try:
        if kind == "fonts":
            font_faces(data, f"“{typed.name}”")
        for name in names:
            path = files.inside(root, folder, name)
            path.parent.mkdir(exist_ok=True)
            with locked([path.parent]):
                if files.plain_file(path) == data:
                    return name
                if not path.exists() and not path.is_symlink():
                    replace_all({path: data})
                    break
        if kind == "art":
            _keep_if_readable(root, path)
    except ParseError as error:
        raise EditError(str(error), error.hint) from error
    return name


def _keep_if_readable(root: Path, path: Path) -> None:
    try:
        Images(root).of_file(path)
    except ParseError:
        path.unlink()
        raise
