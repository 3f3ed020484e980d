"""Makes the planned changes in memory, and keeps those after which the game prints the same."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from aidcard.analysis.citations.finder import TypedNumberFinder
from aidcard.analysis.citations.found import TypedReference, with_ids
from aidcard.analysis.index import Cited, GameIndex, Named
from aidcard.checks import CheckContext, run_checks
from aidcard.diagnostics import CODES
from aidcard.editing import EditableGame, EditError, Set
from aidcard.loader import LoadedGame
from aidcard.loader.source_tree import Kind
from aidcard.model.base import Ref
from aidcard.model.book import Rule
from aidcard.model.text import Line
from aidcard.project.games import has_errors
from aidcard.tasks.link.plan import Change, rewritten, rule_named

# The address of a difference that belongs to no single place.
_SOMEWHERE = "?"


class Verifier:
    def __init__(self, game: EditableGame, old: CheckContext, found: list[TypedReference]) -> None:
        self.game, self.old, self.found = game, old, found

    def apply(self, changes: list[Change]) -> tuple[EditableGame, list[Change]]:
        """Return the game with as many of the changes as are safe, and those changes."""
        # The places that an alias repeats are typed once, so they change together or not at all.
        together: dict[object, list[Change]] = defaultdict(list)
        for change in changes:
            typed = change.typed
            together[self.game.loaded.places.span(typed.holder.at), typed.start].append(change)
        nodes = self.game.tree.nodes
        uses = Counter(node.span for node in nodes.values() if node.kind is Kind.TEXT)
        # An alias may also repeat a text in a place where links do not work.
        safe = [
            group
            for group in together.values()
            if not (node := nodes.get(group[0].typed.holder.at)) or uses[node.span] <= len(group)
        ]
        game, done = self.game, list[Change]()
        waiting = [safe] if safe else []
        while waiting:
            groups = waiting.pop()
            tried = done + [change for group in groups for change in group]
            try:
                edited = self._edited(tried)
                wrong = frozenset(self._differences(edited.loaded, tried))
            except EditError as error:
                wrong = error.addresses or frozenset([_SOMEWHERE])
            if not wrong:
                game, done = edited, tried
                continue
            rest = [
                group
                for group in groups
                if not any(wrong & {change.typed.holder.at, *change.ids} for change in group)
            ]
            half = len(rest) // 2
            if len(rest) < len(groups):
                waiting += [rest] if rest else []
            elif half:
                waiting += [rest[half:], rest[:half]]
        return game, done

    def _edited(self, changes: list[Change]) -> EditableGame:
        texts = (Set(at, rewritten(group)) for at, group in _by_address(changes).items())
        span = self.game.loaded.places.span
        # One edit gives the id to all the rules that an alias repeats.
        ids = {span(at): Set(f"{at}/id", name) for c in changes for at, name in c.ids.items()}
        game = self.game.edited(*texts)
        return game.edited(*ids.values()) if ids else game

    def _differences(self, loaded: LoadedGame, changes: list[Change]) -> Iterator[str]:
        """Yield the old addresses of the texts that no longer print or link the same."""
        if not loaded.game or has_errors(loaded.findings):
            yield _SOMEWHERE
            return
        old, new = self.old, CheckContext(loaded.game, self.old.fonts, loaded.assets)
        before, after = old.every(object), new.every(object)
        if list(map(type, before)) != list(map(type, after)):
            yield _SOMEWHERE
            return
        successors: dict[int, Any] = dict(zip(map(id, before), after, strict=True))
        by_address = _by_address(changes)
        # The numbers that stay must be judged as before, or a mistake could be hidden.
        changed = {id(change.typed) for change in changes}
        old_left = _judgements(typed for typed in self.found if id(typed) not in changed)
        new_left = _judgements(TypedNumberFinder(new.index).everything())
        wrong = []
        for text in (thing for thing in before if isinstance(thing, Line | Ref)):
            new_text, its_changes = successors[id(text)], by_address.get(text.at, [])
            if (
                old_left[id(text)] != new_left[id(new_text)]
                or not all(
                    self._links_alike(c, new.index, new_text, successors) for c in its_changes
                )
                or (its_changes and _printed(old.index, text) != _printed(new.index, new_text))
            ):
                wrong.append(text.at)
        yield from wrong
        # For example, a mark may name its row by the words that were changed.
        if not wrong and (errors := _errors(new)) and errors - _errors(old):
            yield _SOMEWHERE

    def _links_alike(
        self, change: Change, index: GameIndex, holder: Line | Ref, successors: dict[int, Any]
    ) -> bool:
        typed = change.typed
        meant = list(zip((number.rule for number in typed.numbers), change.names, strict=True))
        if typed.marked:
            ((_, _, name),) = with_ids(typed, change.names)
            meant.append((rule_named(self.old.index, typed.holder, typed.words), name))
        return all(
            rule and rule_named(index, holder, name) is successors[id(rule)] for rule, name in meant
        )


def _by_address(changes: list[Change]) -> dict[str, list[Change]]:
    groups: dict[str, list[Change]] = defaultdict(list)
    for change in changes:
        groups[change.typed.holder.at].append(change)
    return groups


def _judgements(found: Iterable[TypedReference]) -> dict[int, list[object]]:
    judgements: dict[int, list[object]] = defaultdict(list)
    for typed in found:
        numbers = [(number.book.book.id, number.figure) for number in typed.numbers]
        judgements[id(typed.holder)].append((numbers, typed.odds))
    return judgements


def _printed(index: GameIndex, holder: Line | Ref) -> list[tuple[object, ...]]:
    """Return each character that a text prints, with its style."""
    if isinstance(holder, Ref):
        found = index.rule(holder.name, holder.at)
        return [(found.printed if isinstance(found, Cited) else found,)]
    printed: list[tuple[object, ...]] = []
    for run in holder.runs:
        text = run.text or f"[[{run.link}]]"
        link = index.link(run.link, holder.at) if run.link and not run.text else None
        if isinstance(link, Cited):
            text = link.printed
        elif isinstance(link, Named) and isinstance(link.thing, Rule):
            text = index.printed_number(link)
        printed += ((letter, run.bold, run.italic, run.url, run.image) for letter in text)
    return printed


def _errors(context: CheckContext) -> Counter[str]:
    codes = (problem.code for problem in run_checks(context))
    return Counter(code for code in codes if CODES[code].severity == "error")
