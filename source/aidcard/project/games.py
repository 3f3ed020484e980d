"""Finds, loads and checks a game."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from aidcard.analysis.index import GameIndex
from aidcard.checks import CheckContext, run_checks
from aidcard.diagnostics import Finding, GameError, Problem, Source, SourceMap, Span, nearest
from aidcard.loader import LoadedGame, load_checked
from aidcard.loader.extending.layers import LayerChoice
from aidcard.locales import name_of
from aidcard.model.game import Game
from aidcard.project.overrides import explain_removal, override_findings
from aidcard.resources import GAMES, bundled_examples
from aidcard.text.fonts import Fonts

if TYPE_CHECKING:
    from aidcard.document.resolver import DocumentContext

StrPath: TypeAlias = str | os.PathLike[str]
_SEVERITY_ORDER = {"error": 0, "warning": 1, "note": 2}


@dataclass(frozen=True)
class CheckedGame:
    """A game that could be read, with the findings of its checks. These may include errors."""

    loaded: LoadedGame
    check_context: CheckContext
    findings: tuple[Finding, ...]

    @property
    def game(self) -> Game:
        return self.check_context.game

    @property
    def index(self) -> GameIndex:
        return self.check_context.index

    @property
    def fonts(self) -> Fonts:
        return self.check_context.fonts

    @property
    def context(self) -> "DocumentContext":
        """The `DocumentContext` for turning this game into documents, with its own theme."""
        from aidcard.document.resolver import DocumentContext

        return DocumentContext(self.index, self.loaded.assets)

    def with_problems(self, problems: Iterable[Problem]) -> tuple[Finding, ...]:
        """Return the game's findings, with one more for each of the problems."""
        if self.loaded.source:
            language = name_of(self.game.language, "en")
            problems = (replace(p, message=f"in {language}, {p.message}") for p in problems)
        return sorted_findings([*self.findings, *map(self.loaded.places.locate, problems)])


def load_valid(game: StrPath, root: StrPath | None) -> CheckedGame:
    """Load and check a game. Raise `GameError` if it has any error."""
    checked = load_and_check(game, root)
    raise_errors(checked.findings)
    return checked


def load_and_check(game: StrPath, root: StrPath | None) -> CheckedGame:
    """Load and check a game. Raise `GameError` only if it is unreadable or too large."""
    result = try_load_and_check(game, root)
    if not isinstance(result, CheckedGame):
        raise GameError(sorted_findings(result.findings))
    return result


def try_load_and_check(
    game: StrPath,
    root: StrPath | None,
    unsaved: Mapping[Path, bytes] | None = None,
    choice: LayerChoice | None = None,
) -> CheckedGame | LoadedGame:
    """Load and check a game. If it is unreadable or too large, return what the loader got."""
    name, file = find_game(game := os.fspath(game))
    if not (file.suffix or len(file.parts) != 1 or os.path.isfile(file)):  # noqa: PTH113
        return _not_found(name, game)
    folder = Path(root) if root and not file.is_relative_to(GAMES) else None
    return load_checked(
        name, file, folder, _check, lambda result: sorted_findings(result.findings), unsaved, choice
    )


def _check(loaded: LoadedGame) -> CheckedGame | LoadedGame:
    if not loaded.game:
        return loaded
    context = check_context(loaded)
    found = run_checks(context, _private_links(loaded.game))
    problems = [p for p in found if not loaded.follows_from_loading(p)]
    problems = [explain_removal(problem, loaded) for problem in problems]
    findings = [*loaded.findings, *map(loaded.places.locate, problems), *override_findings(loaded)]
    if any(problem.code == "too-large" for problem in problems):
        return replace(loaded, findings=findings)
    return CheckedGame(loaded, context, sorted_findings(findings))


def _private_links(game: Game) -> Iterable[Problem]:
    items = (*game.sides, *game.blocks, *game.books, *game.cards)
    if not any(getattr(item, "private", False) for item in items):
        return ()
    # Most games have nothing private, and their checks start sooner without this import.
    from aidcard.sharing.report import private_links

    return private_links(game)


def check_context(loaded: LoadedGame) -> CheckContext:
    if not (game := loaded.game):
        raise GameError(loaded.findings)
    fonts = Fonts(game.theme.base, loaded.assets.fonts, game.language)
    return CheckContext(game, fonts, loaded.assets)


def find_game(game: str) -> tuple[str, Path]:
    """Return a game's name and its main file. The file may be missing."""
    path = Path(game)
    candidates = [path, path / "game.yaml", path / "game.yml", bundled_examples().get(game)]
    # Unlike Path's methods, os.path does not raise for a name that is too long or unreadable.
    file = next((file for file in candidates if file and os.path.isfile(file)), None)  # noqa: PTH113
    file = file or (path / "game.yaml" if os.path.isdir(path) else path)  # noqa: PTH112
    name = file.parent.resolve().name if file.stem == "game" else file.stem
    return name.strip(".") or "game", file


def _not_found(name: str, game: str) -> LoadedGame:
    bundled = bundled_examples()
    near = nearest(game, [*bundled, *(file.name for file in Path().glob("*.y*ml"))])
    hint = f"check the name; the bundled games are {', '.join(bundled)}"
    span = Span(Source(game))
    message = f"no file, folder or bundled game is named `{game}`"
    finding = span.finding("missing-file", message, f"did you mean `{near}`?" if near else hint)
    return LoadedGame(name, None, SourceMap(span), [finding])


def sorted_findings(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Sort findings by severity and then by position, and drop duplicates."""
    unique = dict.fromkeys(findings)
    return tuple(
        sorted(unique, key=lambda f: (_SEVERITY_ORDER[f.severity], f.file, f.line, f.column))
    )


def finding_without_line(problem: Problem, file: str) -> Finding:
    """Return a finding for a problem that no line of the game causes, such as a full disk."""
    return Span(Source(file)).finding(problem.code, problem.message, problem.hint)


def has_errors(findings: Iterable[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)


def raise_errors(findings: tuple[Finding, ...]) -> None:
    if has_errors(findings):
        raise GameError(findings)
