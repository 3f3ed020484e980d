"""Finds and parses the games that a game extends."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from aidcard.diagnostics import Span
from aidcard.loader.extending.overrides import Override
from aidcard.loader.includes import IncludeReader
from aidcard.model.base import ParseError
from aidcard.syntax import files
from aidcard.syntax.nodes import Items, Pairs, Scalar

MAX_LAYERS = 12
# What a game keeps beside its YAML.
TRANSLATIONS, OVERRIDES = "translations", "overrides.json"


@dataclass(frozen=True)
class Layer:
    """One of the games that make up a game. The last is the game itself."""

    file: Path
    title: str
    # Its main file and those that it includes.
    files: tuple[Path, ...]
    # The main files of the games that it extends.
    bases: tuple[Path, ...]
    overrides: tuple[Override, ...] = ()

    def has(self, span: Span) -> bool:
        return Path(span.source.name) in self.files

    def beside(self, name: str) -> Path:
        """Return where the game keeps a file or folder of its own, such as its translations."""
        is_beside_base = any(base.parent == self.file.parent for base in self.bases)
        is_beside_game = self.file.stem != "game" and (self.file.parent / "game.yaml").is_file()
        shares_folder = is_beside_base or is_beside_game
        return self.file.with_name(f"{self.file.stem}.{name}" if shares_folder else name)


@dataclass(frozen=True)
class LayerChoice:
    """Loads a game with other layers than it names. Each layer is given by its main file."""

    without: Collection[Path] = ()
    # To read in place of a layer, such as an earlier revision of it.
    instead: Mapping[Path, Path] | None = None


def read_layers(
    includes: IncludeReader, path: Path, whole: Span, choice: LayerChoice
) -> list[tuple[Layer, Pairs]]:
    """Return a game's layers, each after those that it extends, or none if one is unreadable."""
    found: dict[Path, tuple[Layer, Pairs]] = {}
    instead = {old.resolve(): new for old, new in (choice.instead or {}).items()}

    def read(file: Path, named_at: Span, extending: tuple[Path, ...]) -> Path | None:
        if (real := Path(os.path.realpath(file))) in found:
            return found[real][0].file
        if real in extending or len(found) + len(extending) >= MAX_LAYERS:
            code = "include-cycle" if real in extending else "too-large"
            hint = f"a game is made of at most {MAX_LAYERS} games, and none extends itself"
            includes.findings.append(named_at.finding(code, "this cannot be extended", hint))
            includes.complete = False
            return None
        start = len(includes.files)
        if (top := includes.gather(file, named_at)) is None:
            return None
        own, bases = tuple(includes.files[start:]), []
        for name in _names(top):
            try:
                base = _main_file(includes.root, Path(name.span.source.name).parent, name.value)
            except ParseError as error:
                includes.findings.append(name.span.finding(error.code, str(error), error.hint))
                includes.complete = False
            else:
                bases.append(read(instead.get(base.resolve(), base), name.span, (*extending, real)))
        title = top.get("title")
        words = title.value if isinstance(title, Scalar) else file.parent.resolve().name
        found[real] = Layer(file, words, own, tuple(filter(None, bases))), top
        return file

    if not read(path, whole, ()) or (len(found) > 1 and not includes.complete):
        return []
    return [pair for pair in found.values() if pair[0].file not in choice.without]


def _names(top: Pairs) -> list[Scalar]:
    listed = top.get("extends")
    names = listed.items if isinstance(listed, Items) else [listed]
    return [name for name in names if isinstance(name, Scalar) and name.value.strip()]


def _main_file(root: Path, folder: Path, name: str) -> Path:
    path = files.inside(root, folder, name.strip())
    if os.path.isdir(path):  # noqa: PTH112
        path /= "game.yml" if (path / "game.yml").is_file() else "game.yaml"
    short = Path(os.path.normpath(path))
    return short if short.resolve() == path.resolve() else path
