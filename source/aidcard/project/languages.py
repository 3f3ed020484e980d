"""Finds a game's translations, and gives the game in one of its languages."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from aidcard.checks.glyphs import check_glyphs
from aidcard.diagnostics import Finding, GameError, Source, Span, suggest
from aidcard.loader import LoadedGame
from aidcard.loader.assets import read_assets
from aidcard.loader.extending.layers import TRANSLATIONS, Layer
from aidcard.loader.sizes import oversized
from aidcard.locales import CODE
from aidcard.model.base import ParseError
from aidcard.model.book import Book
from aidcard.model.card import Card
from aidcard.model.game import Game
from aidcard.model.translation import Translation
from aidcard.model.walk import rebuilt
from aidcard.project.games import (
    CheckedGame,
    StrPath,
    check_context,
    load_valid,
    raise_errors,
    sorted_findings,
)
from aidcard.syntax import files

if TYPE_CHECKING:
    from aidcard.translation.catalog import Catalog
    from aidcard.translation.status import TranslationStatus

ALL = "all"
MAX_LANGUAGES = 100


def language_code(typed: str) -> str:
    """Return a code in its usual spelling, such as `pt-BR`, or "" if it is not a code."""
    if not CODE.fullmatch(typed) or typed.casefold() == ALL:
        return ""
    language, *parts = typed.replace("_", "-").split("-")
    return "-".join([language.lower(), *(p.title() if len(p) == 4 else p.upper() for p in parts)])


def source_language(game: Game) -> str:
    return language_code(game.in_source_language.language) or "en"


def translations_of(loaded: LoadedGame) -> list[str]:
    """Return the codes of the languages that a game or its bases are translated into."""
    assert loaded.game
    names = [path.stem for layer in loaded.layers for path in _files_of(layer)]
    names += (settings.name for settings in loaded.game.translations)
    return sorted(set(map(language_code, names)) - {"", source_language(loaded.game)})


def misnamed(loaded: LoadedGame) -> Iterable[Finding]:
    """Yield an error for each translation that would be ignored, or mistaken for another."""
    assert loaded.game
    hint = "name it by its language's code, such as `fr` or `pt-BR`"
    for settings in (s for s in loaded.game.translations if not language_code(s.name)):
        message = f"`{settings.name}` is not a language code"
        yield loaded.places.span(settings.at).finding("bad-value", message, hint)
    for layer in loaded.layers:
        seen = {""}
        for path in _files_of(layer):
            if (code := language_code(path.stem)) in seen:
                why = "is a second file for its language" if code else "is not named by a language"
                message = f"`{path.name}` {why}, so it is not used"
                yield Span(Source(str(path))).finding("unused-translation", message, hint)
            seen.add(code)


def chosen_languages(checked: CheckedGame, typed: Sequence[str]) -> list[str]:
    """Return the codes that `--language` asks for, or raise `GameError`."""
    known, span = [source_language(checked.game)], Span(Source(str(checked.loaded.file)))
    known += translations_of(checked.loaded) if typed else ()
    if len(known) > MAX_LANGUAGES + 1:
        limit = f"a game has at most {MAX_LANGUAGES}"
        raise GameError([span.finding("too-large", "there are too many translations", limit)])
    for name in (name for name in typed if name.casefold() != ALL):
        if language_code(name) not in known:
            start = f"to start one, run `aidcard translate` with `{name}`; "
            hint = suggest(name, known, f"{start}its languages are {', '.join(known)}")
            message = f"the game has no `{name}` translation"
            raise GameError([span.finding("missing-file", message, hint)])
    wanted = {language_code(name) for name in typed}
    return [code for code in known if code in wanted or "" in wanted] or known[:1]


def catalogs_of(loaded: LoadedGame, code: str) -> "list[Catalog]":
    """Read a language's file of the game and of each base, or raise `GameError`."""
    from aidcard.translation.catalog import Catalog, read_catalog

    def read(layer: Layer) -> Catalog:
        paths = (path for path in _files_of(layer) if language_code(path.stem) == code)
        path = next(paths, layer.beside(TRANSLATIONS) / f"{code.replace('-', '_')}.po")
        try:
            files.confine(loaded.root, path, path.name, layer.file.parent)
            if not path.exists():
                return Catalog(path)
            return read_catalog(path, files.read_bytes(path, files.LARGEST_ASSET))
        except ParseError as error:
            finding = Span(Source(str(path))).finding(error.code, str(error), error.hint)
            raise GameError([finding]) from error

    return [read(layer) for layer in reversed(loaded.layers)]


def status_of(checked: CheckedGame, code: str) -> "TranslationStatus":
    from aidcard.translation.status import TranslationStatus

    return TranslationStatus(checked.game, code, catalogs_of(checked.loaded, code))


def in_language(checked: CheckedGame, code: str | None) -> CheckedGame:
    """Return a game in one of its languages, with the findings of that translation too.

    Raise `GameError` if it has no such language, or if its file cannot be read.
    """
    if not code or (code := chosen_languages(checked, [code])[0]) == source_language(checked.game):
        return checked
    from aidcard.translation.findings import findings_of

    status = status_of(checked, code)
    loaded = _translated(checked.loaded, status, checked.loaded)
    context, places = check_context(loaded), loaded.places
    entries = {
        line.at: text.entry.span
        for text in status.texts.values()
        if text.entry and text.state == "current"
        for line in text.message.lines
    }
    findings = [*checked.findings, *loaded.findings, *findings_of(status, places)]
    for problem in (*check_glyphs(context), *oversized(context.game)):
        span = entries.get(problem.at) or places.span(problem.at)
        hint = problem.hint.replace("theme: {", f"translations: {{{code}: {{").replace("}`", "}}`")
        findings.append(span.finding(problem.code, problem.message, hint))
    if any(finding.code == "too-large" for finding in findings):
        raise GameError(findings)
    return CheckedGame(loaded, context, sorted_findings(_few_glyphs(findings)))


def load_valid_in(game: StrPath, root: StrPath | None, language: str | None) -> CheckedGame:
    """Load a game in one of its languages. Raise `GameError` if that has any error."""
    checked = in_language(load_valid(game, root), language)
    raise_errors(checked.findings)
    return checked


def in_language_of(checked: CheckedGame, other: CheckedGame) -> CheckedGame:
    """Return another version of a game, such as an earlier revision, in the language of `other`.

    Where it has no translation of its own, it takes that of `other`.
    """
    if not other.loaded.source:
        return checked
    from aidcard.translation.status import TranslationStatus

    code, source = other.game.language, other.loaded.source
    catalogs = [*catalogs_of(checked.loaded, code), *catalogs_of(source, code)]
    loaded = _translated(checked.loaded, TranslationStatus(checked.game, code, catalogs), source)
    return CheckedGame(loaded, check_context(loaded), checked.findings)


def _translated(loaded: LoadedGame, status: "TranslationStatus", latest: LoadedGame) -> LoadedGame:
    """Apply a translation's words and settings. A game with no settings takes those of `latest`."""
    code, game, places = status.language, status.translated, loaded.places
    if not (settings := _settings(loaded, code)):
        settings = _settings(latest, code) or Translation(name=code)
        spans = {at: s for at, s in latest.places.spans.items() if at.startswith("translations/")}
        places = replace(places, spans=places.spans | spans)
    theme = replace(
        game.theme,
        font=settings.font or game.theme.font,
        title_font=settings.title_font or game.theme.title_font,
        extra_fonts=(*settings.extra_fonts, *game.theme.extra_fonts),
    )

    def on_paper(part: object) -> object:
        is_printed = isinstance(part, Card | Book)
        return replace(part, size=part.size.on(settings.paper)) if is_printed else part  # type: ignore

    assert game.source_language
    source = replace(game.source_language, paper=settings.paper)
    game = replace(game, theme=theme, source_language=source)
    game = rebuilt(game, on_paper) if settings.paper else game
    assets, problems = read_assets(game, places, loaded.root, settings.pictures)
    base = None
    if loaded.base and loaded.base.game:
        base = _translated(
            loaded.base, type(status)(loaded.base.game, code, status.catalogs), latest
        )
    findings = [*loaded.findings, *map(places.locate, problems)]
    layers = tuple(replace(layer, title=status.words_for(layer.title)) for layer in loaded.layers)
    data = tuple(catalog.data for catalog in status.catalogs)
    translated = replace(loaded, game=game, assets=assets, findings=findings, layers=layers)
    return replace(translated, base=base, source=loaded, translation_files=data)


def _settings(loaded: LoadedGame, code: str) -> Translation | None:
    listed = loaded.game.translations if loaded.game else ()
    return next((settings for settings in listed if language_code(settings.name) == code), None)


def _files_of(layer: Layer) -> list[Path]:
    # macOS leaves a hidden file beside each file on some disks.
    paths = layer.beside(TRANSLATIONS).glob("*.po")
    return sorted(path for path in paths if not path.name.startswith("."))


def _few_glyphs(findings: list[Finding]) -> list[Finding]:
    """A script that has no font would otherwise give an error for every text."""
    extra = {*[finding for finding in findings if finding.code == "missing-glyph"][3:]}
    return [finding for finding in findings if finding not in extra]
