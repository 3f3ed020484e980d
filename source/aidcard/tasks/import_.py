"""The `import` command: makes a game from other formats, and checks it by loading it."""

import os
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from aidcard.analysis.citations.finder import TypedNumberFinder
from aidcard.analysis.citations.found import LinkObstacle, TypedReference
from aidcard.analysis.rule_numbers import numbered
from aidcard.checks import run_checks
from aidcard.diagnostics import Finding, GameError
from aidcard.editing import Edit, EditableGame, EditError, Insert, Set
from aidcard.editing.writer import write
from aidcard.importers import convert
from aidcard.importers.comparison import Comparison, pictures_in
from aidcard.importers.draft import GameDraft
from aidcard.importers.parts import CannotImport, ImportLocation
from aidcard.importers.pictures import Pictures
from aidcard.importers.records import ImportNotes, Kind, Record
from aidcard.loader import LoadedGame
from aidcard.loader.grid import REPEATED_COLUMN
from aidcard.model.game import Game
from aidcard.project.games import check_context, find_game, has_errors
from aidcard.project.saving import open_for_editing, save
from aidcard.resources import GAMES
from aidcard.syntax import files
from aidcard.tasks.import_files import gathered
from aidcard.tasks.import_pictures import (
    PictureFinder,
    pictures_written,
    write_or_raise,
    write_pictures,
)
from aidcard.tasks.link.plan import Change, Planner
from aidcard.tasks.link.review import Reviewer
from aidcard.tasks.link.verify import Verifier


@dataclass(frozen=True)
class Imported:
    text: str
    records: tuple[Record, ...]
    comparison: Comparison
    # For each PDF, the width and the height of its pages.
    pages: dict[str, list[tuple[float, float]]]
    # The ids of the new blocks and books, by section.
    made: dict[str, list[str]]
    # What `check` reports about the new parts.
    findings: tuple[Finding, ...]
    file: Path | None
    # Where in the source each picture is, by its path from the game's file.
    pictures: dict[str, ImportLocation]


def import_files(
    names: Sequence[str],
    *,
    kind: str | None = None,
    roll: str | None = None,
    out: Path | None = None,
    into: str | None = None,
    force: bool = False,
    root: Path | None = None,
    corrections: Mapping[str, str] | None = None,
) -> Imported:
    """Convert the files `names` to a game's YAML, and copy their pictures to its folder.

    `corrections` has the user's choices, by the ids of the records of an earlier run.

    On failure, change no file and raise `CannotImport`, or `GameError` if the game `into` has
    errors.
    """
    if out and os.path.lexists(out) and not force:
        hint = "give `--force` to replace it, or `--into` to add to it"
        raise CannotImport(
            ImportLocation(str(out)), "this file already exists", hint, "cannot-write"
        )
    target_file = find_game(into)[1] if into else None
    target = _game_to_join(target_file, root) if target_file else None
    old = target.loaded.game if target else None
    things = (*old.blocks, *old.books, *old.cards, *old.values) if old else ()
    remarks = ImportNotes(corrections, Pictures(PictureFinder(names).read))
    draft = GameDraft(roll, (thing.id for thing in things), remarks)
    given = list(gathered(names, draft.remarks))
    if out and any(out.resolve() == Path(file.name).resolve() for file in given):
        raise CannotImport(
            ImportLocation(str(out)),
            "this file is being imported",
            "give `-o` another file name",
            "cannot-write",
        )
    comparison = convert(given, kind, draft)
    if unknown := remarks.corrections.keys() - {record.id for record in remarks.records()}:
        hint = "the files or another correction have changed it; `--all` lists the guesses"
        words = f"there is no guess `{min(unknown)}`; {hint}"
        remarks.say(ImportLocation(given[0].name), words, Kind.CHECK)
    if old and target_file:
        _keep_dice(old, target_file, draft)
        draft.card = {}
    elif len(books := list(draft.sections["books"].values())) == 1:
        # The cover has the game's title above the book's.
        books[0]["title"] = draft.subtitle or "Rules"
    pictures = {name: remarks.pictures.files[name] for name in sorted(pictures_in(draft.game))}
    # The new game is loaded before anything is written, and needs its pictures for that.
    with tempfile.TemporaryDirectory() as scratch:
        at, file = ImportLocation(names[0]), Path(scratch, "imported.yaml")
        write_pictures(file.parent, pictures)
        imported = _linked(write(draft.game), file, at, draft)
        if pictures and (coarse := _accept_coarse_pictures(imported, at, draft)):
            imported = imported.edited(*coarse)
    text, loaded = imported.contents[file].decode(), imported.loaded
    made = {name: list(ids) for name, ids in draft.sections.items() if ids and name != "dice"}
    if target and target_file:
        with pictures_written(target_file.parent, pictures):
            loaded = _add(target, imported, ImportLocation(str(target_file)))
        if old and old.cards and made.keys() - {"books"}:
            words = "the new blocks are on no card yet; add their ids to a card's `front` or `back`"
            draft.remarks.say(ImportLocation(str(target_file)), words, Kind.CHECK)
    elif out:
        with pictures_written(out.parent, pictures):
            write_or_raise(out.parent, {out.name: text.encode()})
    elif pictures:
        words = "its pictures were not copied, since the game has no folder; give `-o`"
        remarks.say(at, words, Kind.LOST)
    new = tuple(f"{section}/{name}/" for section, ids in made.items() for name in ids)
    problems = [p for p in run_checks(check_context(loaded)) if f"{p.at}/".startswith(new)]
    findings = (*loaded.findings, *map(loaded.places.locate, problems))
    return Imported(
        text,
        tuple(remarks.records()),
        comparison,
        remarks.pages,
        made,
        findings,
        target_file or out,
        remarks.pictures.places,
    )


def _import_errors(findings: Sequence[Finding]) -> list[Finding]:
    """Return the errors that stop an import.

    A repeated column key does not, because that mistake is in the original table.
    """
    errors = (finding for finding in findings if finding.severity == "error")
    return [error for error in errors if not error.message.startswith(REPEATED_COLUMN)]


def _accept_coarse_pictures(game: EditableGame, at: ImportLocation, draft: GameDraft) -> list[Edit]:
    """Return edits that accept the pictures of a web page, which would each get a warning."""
    coarse = [p for p in run_checks(check_context(game.loaded)) if p.code == "low-resolution"]
    if coarse:
        words = f"{len(coarse)} of its pictures have too few pixels to print sharply; replace them"
        draft.remarks.say(at, words, Kind.CHECK)
    blocks = dict.fromkeys("/".join(problem.at.split("/")[:2]) for problem in coarse)
    return [Set(f"{block}/allow/low-resolution", "As in the original.") for block in blocks]


def _linked(text: str, file: Path, at: ImportLocation, draft: GameDraft) -> EditableGame:
    """Load the new game, and replace its typed rule numbers with links as `link` does."""
    data = text.encode()
    if len(data) > files.LARGEST_YAML:
        limit = f"a game's file has at most {files.LARGEST_YAML // 10**6} MB: import it in parts"
        raise CannotImport(at, "this makes too large a game", limit, "too-large")
    try:
        game = EditableGame(file.stem, file, None, {file: data})
        findings: Sequence[Finding] = game.loaded.findings
    except GameError as error:
        findings = error.findings
    for first in _import_errors(findings)[:1]:
        code = first.code if first.code == "too-large" else "cannot-import"
        raise CannotImport(
            at, f"the imported game would not load: {first.message}", first.hint, code
        )
    if not draft.sections["books"]:
        return game
    loaded, context = game.loaded, check_context(game.loaded)
    finder = TypedNumberFinder(context.index)
    found = list(finder.everything())
    changes: list[Change] = []
    if wanted := _safe_to_link(found, Reviewer(context, finder, loaded.places), at, draft):
        planned = Planner(finder, loaded.places).changes(wanted)
        game, changes = Verifier(game, context, found).apply(planned)
    done = {id(change.typed) for change in changes}
    for typed in found:
        words = "linked these references" if id(typed) in done else "left these numbers as typed"
        draft.remarks.gather(at, words, typed.words, Kind.DONE)
    return game


def _safe_to_link(
    found: list[TypedReference], reviewer: Reviewer, at: ImportLocation, draft: GameDraft
) -> list[TypedReference]:
    """Return the references whose numbers belong to exactly one rule in the original file."""
    certain = set()
    for book in reviewer.index.game.books:
        printed = Counter(rule.number.removesuffix(".0") for rule in numbered(book))
        certain |= {(book.id, n) for n in draft.source_numbers[book.id] if printed[n] == 1}
    safe = []
    for typed in found:
        reason = reviewer.obstacle(typed)
        numbers = {(n.book.book.id, n.figure.removesuffix(".0")) for n in typed.numbers}
        if reason == LinkObstacle.STALE and (rival := reviewer.rival(typed)):
            words = f"{typed.words} (“{rival[0]}” is {rival[1]})"
            draft.remarks.gather(at, "these references may be misprints", words, Kind.CHECK)
        elif not reason and not numbers <= certain:
            words = "the source gives these numbers to no rule or to several; check what they mean"
            draft.remarks.gather(at, words, typed.words, Kind.CHECK)
        elif not reason:
            safe.append(typed)
    return safe


def _game_to_join(file: Path, root: Path | None) -> EditableGame:
    if file.is_relative_to(GAMES):
        hint = "copy its folder, and import into the copy"
        raise CannotImport(
            ImportLocation(str(file)), "a bundled game cannot be changed", hint, "cannot-write"
        )
    game = open_for_editing(str(file), root)
    if has_errors(game.loaded.findings):
        raise GameError(game.loaded.findings)
    return game


def _keep_dice(game: Game, file: Path, draft: GameDraft) -> None:
    """Drop imported `dice` settings that would change how the game already reads its dice."""
    used = {f"d{die.sides}" for table in game.tables if table.roll for die in table.roll.throws}
    known = {die.name.lower() for die in game.dice}
    for name in [name for name in draft.sections["dice"] if name in used | known]:
        faces = draft.sections["dice"].pop(name)
        if name not in known:
            words = f"the new keys fit `dice: {{{name}: {faces}}}`, but the game reads it from 1"
            draft.remarks.say(ImportLocation(str(file)), words, Kind.CHECK)


def _add(target: EditableGame, imported: EditableGame, at: ImportLocation) -> LoadedGame:
    edits: list[Edit] = []
    for section in imported.tree.nodes[""].children:
        if section.name in target.tree.nodes:
            edits += (Insert(section.name, block, block.name) for block in section.children)
        elif section.children:
            edits.append(Insert("", section, section.name))
    try:
        joined = target.edited(*edits, copies_from=imported)
    except EditError as error:
        hint = f"{error.hint}; or use `-o`, and name that file under `include`"
        raise CannotImport(at, str(error), hint, error.code) from error
    if errors := _import_errors(joined.loaded.findings):
        raise GameError(errors)
    save(target, joined)
    return joined.loaded
