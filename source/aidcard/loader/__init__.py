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
from aidcard.runtime.memory import gc_paused
from aidcard.syntax import indentation
from aidcard.syntax.budget import GameTooLarge, size_budget
from aidcard.syntax.lengths import check_marks
from aidcard.syntax.nodes import Scalar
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
        return _load(name, path, IncludeReader(root or path.parent, unsaved), ModelReader)[0]
    return load_checked(name, path, root, lambda loaded: loaded, lambda loaded: loaded.findings)


def load_tree(
    name: str, path: Path, root: Path | None, unsaved: Mapping[Path, bytes]
) -> tuple[LoadedGame, SourceTree, list[YamlFile]]:
    """Like `load_file`, but also return what editing needs: the source tree and the files."""
    includes = IncludeReader(root or path.parent, unsaved)
    loaded, reader = _load(name, path, includes, TreeReader)
    return loaded, reader.tree, includes.parsed


def load_checked(
    name: str,
    path: Path,
    root: Path | None,
    check: Callable[[LoadedGame], T],
    findings_of: Callable[[T], Sequence[Finding]],
    unsaved: Mapping[Path, bytes] | None = None,
) -> T:
    """Read a game, and return the result of calling `check` on it.

    A wrongly indented line gives one finding, and the rest is read as if that line were correct.
    """

    def attempt(repaired: Mapping[str, str]) -> indentation.Attempt[tuple[LoadedGame, T]]:
        includes = IncludeReader(root or path.parent, unsaved or {}, repaired)
        loaded, _ = _load(name, path, includes, ModelReader)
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


@gc_paused()
@limited_suggestions()
def _load(
    name: str, path: Path, includes: IncludeReader, reader_type: type[R]
) -> tuple[LoadedGame, R]:
    places = Places(Span(Source(str(path))))
    with size_budget() as budget:
        reader = reader_type(places, FORMS, budget)
        try:
            game, assets = _read(includes, reader, path)
        except GameTooLarge as error:
            game, assets = None, Assets()
            reader.findings.insert(0, error.finding)
    findings = [*includes.findings, *reader.findings]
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
    return LoadedGame(name, game, places, findings, assets, dropped, damaged, files), reader


def _read(includes: IncludeReader, reader: ModelReader, path: Path) -> tuple[Game | None, Assets]:
    places = reader.places
    if (top := includes.gather(path, places.whole)) is None:
        return None, Assets()
    places.whole = top.span.on_line(top.span.line, top.span.column, 1)
    try:
        game: Game = reader.read(Game, top, "")
    except TooManyFindings:
        return None, Assets()
    check_marks(reader.texts)
    # Counting repeats is slow, so it is skipped for a game that is too large anyway.
    problems = list(islice(oversized(game), MAX_FINDINGS)) or list(repeated_too_often(game))
    assets = Assets()
    if not any(problem.code == "too-large" for problem in problems):
        assets, more = read_assets(_with_images(game, reader.texts), places, includes.root)
        problems += more
    reader.findings += map(places.locate, problems[: MAX_FINDINGS + 1])
    return game, assets


def _with_images(game: Game, texts: list[Scalar]) -> Game:
    """Return the parts of the game that may show images, so that the rest is not searched."""
    if any("![" in text.value or "{" in text.value for text in texts):
        return game
    books = (book if any(walk(book, Figure)) else replace(book, rules=()) for book in game.books)
    return replace(game, tables=(), books=tuple(books))
