"""Loads a game's YAML files into the model, and records where each part was typed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import TypeVar

from aidcard.diagnostics import (
    CODES,
    MAX_FINDINGS,
    Finding,
    Problem,
    Source,
    SourceMap,
    Span,
    limited_suggestions,
    too_many,
)
from aidcard.loader.assets import read_assets
from aidcard.loader.extending.base import Base
from aidcard.loader.extending.layers import Layer, LayerChoice, read_layers
from aidcard.loader.extending.merging import Merged, merge
from aidcard.loader.forms import FORMS
from aidcard.loader.includes import IncludeReader, YamlFile
from aidcard.loader.reader import ModelReader, TooManyFindings
from aidcard.loader.repeats import repeated_too_often
from aidcard.loader.sizes import oversized
from aidcard.loader.source_tree import SourceTree, TreeReader
from aidcard.model.assets import Assets
from aidcard.model.base import block_of
from aidcard.model.book import Figure
from aidcard.model.game import Game
from aidcard.model.walk import walk
from aidcard.runtime.memory import lasting_objects
from aidcard.syntax import indentation
from aidcard.syntax.budget import GameTooLarge, SizeBudget, size_budget
from aidcard.syntax.files import root_of
from aidcard.syntax.lengths import check_marks
from aidcard.syntax.nodes import Pairs, Scalar
from aidcard.syntax.places import Places

T = TypeVar("T")
R = TypeVar("R", bound=ModelReader)


@dataclass(frozen=True)
class LoadedGame:
    """As much of a game as could be read.

    `game` is None if a file could not be read at all, or if the game is over a size limit.
    """

    name: str
    game: Game | None
    places: SourceMap
    findings: list[Finding]
    assets: Assets = field(default_factory=Assets)
    # The ids of things that could not be read.
    dropped: frozenset[str] = frozenset()
    # Addresses of the blocks and sections from which something was left out.
    damaged: frozenset[str] = frozenset()
    # The game's YAML files, including missing ones.
    files: tuple[Path, ...] = ()
    # The folder whose files it may read.
    root: Path = Path()
    # The games that it extends, and then itself.
    layers: tuple[Layer, ...] = ()
    # For a game that extends others: those without it, and the ids that it removes from them.
    base: "LoadedGame | None" = None
    removed: Mapping[str, Span] = field(default_factory=dict)
    # For a translation: the game as it was written, and the bytes of the gettext files.
    source: "LoadedGame | None" = None
    translation_files: tuple[bytes, ...] = field(default=(), repr=False)

    @property
    def file(self) -> Path:
        return Path(self.places.whole.source.name)

    def is_inherited(self, span: Span) -> bool:
        return any(layer.has(span) for layer in self.layers[:-1])

    def follows_from_loading(self, problem: Problem) -> bool:
        """Return whether a problem may be just the result of an error that loading reported."""
        if problem.needle and problem.needle.lstrip("[") in self.dropped:
            return True
        if problem.code == "unplaced":
            return any(at.startswith(("cards", "books")) or not at for at in self.damaged)
        return CODES[problem.code].absence and block_of(problem.at) in self.damaged


def load_file(
    name: str, path: Path, root: Path | None = None, unsaved: Mapping[Path, bytes] | None = None
) -> LoadedGame:
    """Read a game. It may name files under `root`, which is its own folder by default.

    `unsaved` has bytes to read in place of some YAML files.
    """
    if unsaved:
        return _load(name, path, IncludeReader(root_of(path, root), unsaved), ModelReader)[0]
    return load_checked(name, path, root, lambda loaded: loaded, lambda loaded: loaded.findings)


def load_tree(
    name: str, path: Path, root: Path | None, unsaved: Mapping[Path, bytes]
) -> tuple[LoadedGame, SourceTree, list[YamlFile], Merged | None]:
    """Like `load_file`, but also return what editing needs.

    That is the source tree, the files, and how the game changes the one that it extends.
    """
    includes = IncludeReader(root_of(path, root), unsaved)
    loaded, reader, merged = _load(name, path, includes, TreeReader)
    return loaded, reader.tree, includes.parsed, merged


def load_checked(
    name: str,
    path: Path,
    root: Path | None,
    check: Callable[[LoadedGame], T],
    findings_of: Callable[[T], Sequence[Finding]],
    unsaved: Mapping[Path, bytes] | None = None,
    choice: LayerChoice | None = None,
) -> T:
    """Read a game, and return the result of calling `check` on it.

    A wrongly indented line gives one finding, and the rest is read as if that line were correct.
    """

    def attempt(repaired: Mapping[str, str]) -> indentation.Attempt[tuple[LoadedGame, T]]:
        includes = IncludeReader(root_of(path, root), unsaved or {}, repaired)
        loaded, *_ = _load(name, path, includes, ModelReader, choice)
        findings = findings_of(result := check(loaded))
        readable, spans = loaded.game is not None, loaded.places.spans.values()
        return indentation.Attempt(
            (loaded, result), includes.texts, findings, loaded.findings, readable, spans
        )

    first = attempt({})
    best, shifts = indentation.repair(first, attempt)
    if not shifts:
        return first.result[1]
    loaded = best.result[0]
    return check(replace(loaded, findings=[*shifts, *loaded.findings]))


@lasting_objects()
@limited_suggestions()
def _load(
    name: str,
    path: Path,
    includes: IncludeReader,
    reader_type: type[R],
    choice: LayerChoice | None = None,
) -> tuple[LoadedGame, R, Merged | None]:
    places = Places(Span(Source(str(path))))
    game, assets, base, merged, layers = None, Assets(), None, None, list[Layer]()
    with size_budget() as budget:
        reader = reader_type(places, FORMS, budget)
        try:
            if typed := read_layers(includes, path, places.whole, choice or LayerChoice()):
                layers, merged = _merge_layers(typed, includes.findings)
                places.base_folders = tuple(layer.file.parent for layer in layers[-2::-1])
                game, assets = _read(merged.root if merged else typed[0][1], reader, includes.root)
                base = _base(name, merged.base, layers[:-1], includes.root) if merged else None
        except TooManyFindings:
            game = None
        except GameTooLarge as error:
            game = None
            reader.findings.insert(0, error.finding)
    findings = list(dict.fromkeys([*includes.findings, *reader.findings]))
    if len(findings) > MAX_FINDINGS:
        last = findings[MAX_FINDINGS]
        stop = too_many("")
        findings[MAX_FINDINGS:] = [
            replace(last, code=stop.code, severity="error", message=stop.message, hint=stop.hint)
        ]
    if not includes.complete or any(finding.code == "too-large" for finding in findings):
        game = None
    damaged = frozenset(map(block_of, reader.losses))
    dropped, files = frozenset(reader.dropped), tuple(includes.files)
    loaded = LoadedGame(
        name, game, places, findings, assets, dropped, damaged, files, includes.root
    )
    removed = merged.removed if merged else {}
    return replace(loaded, layers=tuple(layers), base=base, removed=removed), reader, merged


def _merge_layers(
    typed: list[tuple[Layer, Pairs]], findings: list[Finding]
) -> tuple[list[Layer], Merged | None]:
    """Lay each game over those before it. Return them with their overrides, and the last merge."""
    (first, top), *others = typed
    layers, merged = [first], None
    for layer, game in others:
        places = Places(top.span, base_folders=tuple(one.file.parent for one in layers[-2::-1]))
        reader = TreeReader(places, FORMS, SizeBudget())
        try:
            base = Base(reader.read(Game, top, ""), reader.tree, places)
        finally:
            findings += reader.findings
        merged = merge(base, game)
        findings += merged.findings
        layers.append(replace(layer, overrides=tuple(merged.overrides)))
        top = merged.root
    return layers, merged


def _base(name: str, base: Base, layers: list[Layer], root: Path) -> LoadedGame:
    assets, _ = read_assets(base.game, base.places, root)
    return LoadedGame(name, base.game, base.places, [], assets, root=root, layers=tuple(layers))


def _read(top: Pairs, reader: ModelReader, root: Path) -> tuple[Game, Assets]:
    places = reader.places
    places.whole = top.span.on_line(top.span.line, top.span.column, 1)
    game: Game = reader.read(Game, top, "")
    check_marks(reader.texts)
    # Counting repeats is slow, so it is skipped for a game that is too large anyway.
    problems = list(islice(oversized(game), MAX_FINDINGS)) or list(repeated_too_often(game))
    assets = Assets()
    if not any(problem.code == "too-large" for problem in problems):
        assets, more = read_assets(_with_images(game, reader.texts), places, root)
        problems += more
    reader.findings += map(places.locate, problems[: MAX_FINDINGS + 1])
    return game, assets


def _with_images(game: Game, texts: list[Scalar]) -> Game:
    """Return the parts of the game that may show images, so that the rest is not searched."""
    if any("![" in text.value or "{" in text.value for text in texts):
        return game
    books = (book if any(walk(book, Figure)) else replace(book, rules=()) for book in game.books)
    return replace(game, tables=(), books=tuple(books))
