"""The `link` command: replaces typed rule numbers with links, in the author's files."""

from dataclasses import dataclass
from pathlib import Path

from aidcard.analysis.citations.finder import TypedNumberFinder
from aidcard.analysis.citations.found import LinkObstacle, link_obstacle
from aidcard.checks.typed_numbers import waived
from aidcard.diagnostics import GameError
from aidcard.project.games import has_errors, load_and_check
from aidcard.project.saving import open_for_editing, save
from aidcard.tasks.link.plan import Change, Planner
from aidcard.tasks.link.review import ReviewEntry, Reviewer
from aidcard.tasks.link.verify import Verifier

# With one of these findings, a number or an id names several rules.
_AMBIGUOUS = ("number-clash", "duplicate-id")


@dataclass(frozen=True)
class LinkResult:
    entries: tuple[ReviewEntry, ...]
    new_ids: int
    files: tuple[Path, ...]
    # Whether any book has `rules` to link to.
    has_rules: bool


def link(game: str, *, dry_run: bool = False, root: Path | None = None) -> LinkResult:
    """Replace a game's typed rule numbers with links, and save it unless `dry_run` is set.

    Raise `GameError`, and change no file, if it has loading errors or cannot be saved.
    """
    checked = load_and_check(game, root)
    context, places = checked.check_context, checked.loaded.places
    if has_errors(checked.loaded.findings):
        raise GameError(checked.loaded.findings)
    if ambiguous := [found for found in checked.findings if found.code in _AMBIGUOUS]:
        raise GameError(ambiguous)
    finder = TypedNumberFinder(context.index)
    everything, is_inherited = list(finder.everything()), checked.loaded.is_inherited
    found = [typed for typed in everything if not is_inherited(places.span(typed.holder.at))]
    kept = waived(context, found)
    reviewer = Reviewer(context, finder, places)
    reasons = [
        (link_obstacle(typed) or LinkObstacle.WAIVED)
        if typed.holder.at in kept
        else reviewer.obstacle(typed)
        for typed in found
    ]
    wanted = [typed for typed, reason in zip(found, reasons, strict=True) if not reason]
    changes, changed_files = list[Change](), []
    if wanted:
        old = open_for_editing(game, root)
        planned = Planner(finder, old.loaded.places).changes(wanted)
        new, changes = Verifier(old, context, everything).apply(planned)
        changed_files = list(new.changes_since(old)) if dry_run else save(old, new)
    names = {id(change.typed): change.names for change in changes}
    entries = dict.fromkeys(
        reviewer.entry(typed, names[id(typed)], None)
        if id(typed) in names
        else reviewer.entry(typed, (), reason or LinkObstacle.UNPROVED)
        for typed, reason in zip(found, reasons, strict=True)
    )
    return LinkResult(
        tuple(sorted(entries, key=lambda entry: (entry.file, entry.line, entry.column))),
        len({name for change in changes for name in change.ids.values()}),
        tuple(changed_files),
        any(book.rules for book in context.game.books),
    )
