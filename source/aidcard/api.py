"""The public API: `load`, `check` and `build`. `_run_pipeline` shows the steps of a build.

The builders are imported inside functions. They load slowly, and neither a check nor a build
that is already in the cache needs them.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from aidcard.builder.options import BuildOptions, parse_bleed
from aidcard.diagnostics import Finding, GameError, Problem
from aidcard.model.text import Line
from aidcard.model.theme import THEMES, ThemeName
from aidcard.model.walk import walk
from aidcard.project.games import (
    CheckedGame,
    StrPath,
    has_errors,
    load_and_check,
    load_valid,
    sorted_findings,
)
from aidcard.project.languages import ALL, chosen_languages, in_language, misnamed
from aidcard.project.overrides import new_record, record_quietly
from aidcard.runtime.cache import cache_allowed
from aidcard.runtime.memory import collecting_rarely

if TYPE_CHECKING:
    from aidcard.builder.contents import BuildContents, PendingBuild
    from aidcard.output import Origin
    from aidcard.runtime.progress import Progress


class Game:
    """A game that has no errors. `load` returns one."""

    def __init__(self, checked: CheckedGame) -> None:
        self._checked, self._model = checked, checked.game

    @property
    def name(self) -> str:
        """The name of the game's file or folder. The output folder has the same name."""
        return self._checked.loaded.name

    @property
    def title(self) -> str:
        return self._model.title.source

    @property
    def revision(self) -> str | None:
        return self._model.revision.source if self._model.revision else None

    @property
    def cards(self) -> tuple[str, ...]:
        """The ids of the cards that `build` writes."""
        return tuple(card.id for card in self._model.printed_cards)

    @property
    def languages(self) -> tuple[str, ...]:
        """The code of the game's own language, and then those of its translations."""
        return tuple(chosen_languages(self._checked, [ALL]))

    @cached_property
    def texts(self) -> dict[str, str]:
        """Every piece of text as typed, by its address."""
        return {line.at: line.source for line in walk(self._model, Line)}

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


@dataclass(frozen=True, kw_only=True)
class Output:
    """A file that was written. For a PDF, `type_sizes` has each page's font size, in points."""

    path: Path
    type_sizes: tuple[float, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Build:
    """The result of `build`."""

    outputs: tuple[Output, ...]
    findings: tuple[Finding, ...]
    # See `Cleanup` for these three.
    removed: tuple[Path, ...] = ()
    kept: tuple[tuple[Path, str], ...] = ()
    private: frozenset[Path] = frozenset()
    # For the author: what was not shared, which files are private, and how many doubts remain.
    remarks: tuple[str, ...] = ()


def load(game: StrPath, *, root: StrPath | None = None) -> Game:
    """Load a file, a folder or a bundled game. Raise `GameError` if the game has errors."""
    return Game(load_valid(game, root))


def check(
    game: Game | StrPath,
    *,
    layout: bool = False,
    shop: str | None = None,
    language: str | Sequence[str] = ALL,
    root: StrPath | None = None,
) -> tuple[Finding, ...]:
    """Return the errors, warnings and notes of a game and its translations.

    `layout` also finds pages that overflow. `shop` does too, and finds what that print shop would
    print badly.
    """
    try:
        if shop:
            options = BuildOptions(languages=_codes(language)).for_shop(shop)
            return _run_pipeline(game, options, root=root).findings
        source = _checked(game, root)
        codes = chosen_languages(source, _codes(language))
    except GameError as error:
        return error.findings
    findings = [*source.findings, *misnamed(source.loaded)]
    for code in codes:
        try:
            findings += _findings(in_language(source, code), layout)
        except GameError as error:
            findings += error.findings
    return sorted_findings(findings)


def _findings(checked: CheckedGame, layout: bool) -> tuple[Finding, ...]:
    if not layout or has_errors(checked.findings):
        return checked.findings
    from aidcard.builder.documents import Documents
    from aidcard.builder.pdfs import PdfBuilder

    pdfs = PdfBuilder(Documents(checked, BuildOptions())).build(write=False)
    return checked.with_problems(problem for pdf in pdfs.values() for problem in pdf.problems)


def _codes(language: str | Sequence[str] | None) -> tuple[str, ...]:
    return (language,) if isinstance(language, str) else tuple(language or ())


def build(
    game: Game | StrPath,
    out: StrPath = "build",
    *,
    paper: Literal["letter", "a4"] | None = None,
    theme: ThemeName | None = None,
    bleed: str | None = None,
    shop: str | None = None,
    profile: StrPath | None = None,
    crop_marks: bool = False,
    language: str | Sequence[str] | None = None,
    only: Literal["pdf", "html"] | None = None,
    draft: bool = False,
    single_file: bool = False,
    public: bool = False,
    cache: bool = True,
    force: bool = False,
    root: StrPath | None = None,
) -> Build:
    """Write a game's cards and books to `out/<its name>/`, and remove outdated files there.

    Errors raise `GameError` and change no file, unless `draft` is set. Replacing a file that
    this game did not write, or that someone has changed, is an error unless `force` is set.
    `language` is a code, several, or "all". Each translation goes to a subfolder of its own.
    With `public`, no private file is written, and those that any command wrote are removed.
    """
    if paper not in (None, "letter", "a4") or only not in (None, "pdf", "html"):
        raise ValueError("paper is 'letter' or 'a4', and only is 'pdf' or 'html'")
    if theme not in (None, *THEMES):
        raise ValueError(f"the themes are {', '.join(THEMES)}")
    if single_file and only == "pdf":
        raise ValueError("a single file is HTML, so only cannot be 'pdf'")
    options = BuildOptions(
        paper=paper,
        theme=theme,
        bleed=parse_bleed(bleed),
        only=only,
        draft=draft,
        single_file=single_file,
        public=public,
        languages=_codes(language),
        cache=cache,
    ).for_shop(shop, crop_marks, Path(profile) if profile else None)
    return _write(_run_pipeline(game, options, root=root), Path(out), options, force)


def build_games(
    games: Mapping[str, str], out: Path, options: BuildOptions, root: Path | None, force: bool
) -> Iterator[tuple[str, Callable[["Progress"], Build]]]:
    """Like `build`, for several games in parallel. `games` maps each name to a path.

    Yield each name with a function that waits for that game and writes its files. This process
    does all the writing, so that stopping a worker never interrupts it.
    """
    from aidcard.builder.batch import builds

    def finish(wait: Callable[["Progress"], "PendingBuild"], progress: "Progress") -> Build:
        return _write(wait(progress), out, options, force)

    for name, wait in builds(games, partial(_run_pipeline, root=root), options):
        yield name, partial(finish, wait)


@collecting_rarely()
def _run_pipeline(
    game: Game | StrPath,
    options: BuildOptions,
    progress: "Progress | None" = None,
    root: StrPath | None = None,
) -> "PendingBuild":
    """Turn a game's YAML into files in memory. The last step, `_write`, puts them on disk."""
    from aidcard.builder.contents import PendingBuild

    # 1. Load the game and its translations, and run the checks.
    with cache_allowed(options.cache):
        source = _checked(game, root)
        options = replace(options, languages=tuple(chosen_languages(source, options.languages)))
        games = [in_language(source, code) for code in options.languages]
    findings = sorted_findings(finding for checked in games for finding in checked.findings)
    if has_errors(findings) and not options.draft:
        raise GameError(findings)
    folders = []
    for checked in games:
        origin, contents, problems = _make_files(checked, options, progress, root)
        folders.append((origin, contents))
        findings = sorted_findings([*findings, *checked.with_problems(problems)])
        stopped = any(finding.code == "stopped" for finding in findings)
        if stopped or (has_errors(findings) and not options.draft):
            raise GameError(findings)
    record = {} if has_errors(source.findings) else new_record(source.loaded)
    findings = tuple(f for f in findings if not record or f.code != "unrecorded-override")
    return PendingBuild(tuple(folders), findings, record)


def _make_files(
    checked: CheckedGame, options: BuildOptions, progress: "Progress | None", root: StrPath | None
) -> tuple["Origin", "BuildContents", list[Problem]]:
    """Make the files of a game in one language."""
    from aidcard.builder.contents import BuildCache, BuildContents, read_history

    # 2. Load the released revisions.
    history, history_problems = read_history(checked, options, root)
    cache = BuildCache(checked, options, history)
    if not (contents := cache.get()):
        from aidcard.builder.documents import Documents
        from aidcard.builder.pdfs import PdfBuilder
        from aidcard.builder.site import SiteBuilder

        # 3. Choose what players may see. Cards and books are resolved from that, on demand.
        documents = Documents(checked, options)
        # 4. Lay out the cards and books, and make their PDFs.
        pdfs = {} if options.only == "html" else PdfBuilder(documents).build(progress=progress)
        # 5. Make the web pages, or a print shop's files.
        pages = {} if options.only == "pdf" else SiteBuilder(documents).build(pdfs, history)
        contents = BuildContents.of(documents, pdfs, pages)
        if options.shop:
            from aidcard.builder.shop import shop_contents

            contents = shop_contents(documents, pdfs, options.shop)
        cache.put(contents)
    return cache.origin, contents, [*contents.problems, *history_problems]


def _write(pending: "PendingBuild", out: Path, options: BuildOptions, force: bool) -> Build:
    from aidcard.output import Cleanup, CleanupPolicy, write_outputs

    supersedes = [] if options.draft else ["draft"]
    if not (options.draft or options.only or options.single_file):
        supersedes.append("build")
    command = "draft" if options.draft else "build"
    if options.shop and not options.draft:
        supersedes = [command := f"shop {options.shop.shop.name}"]
    policy = CleanupPolicy(command, supersedes, options.public)
    outputs, remarks, cleanup, findings = list[Output](), list[str](), Cleanup(), pending.findings
    for origin, contents in pending.folders:
        files, sizes, folder = contents.files, contents.type_sizes, out / origin.name
        cleanup += write_outputs(
            out,
            folder,
            files,
            origin,
            policy,
            private=contents.private,
            force=force,
            findings=findings,
        )
        outputs += (Output(path=origin.folder(out) / n, type_sizes=sizes.get(n, ())) for n in files)
        remarks = remarks or [*contents.remarks]
    record_quietly(pending.record)
    cleanup = cleanup.apart_from({output.path for output in outputs})
    return Build(outputs=tuple(outputs), findings=findings, remarks=tuple(remarks), **vars(cleanup))


def _checked(game: Game | StrPath, root: StrPath | None) -> CheckedGame:
    return game._checked if isinstance(game, Game) else load_and_check(game, root)
