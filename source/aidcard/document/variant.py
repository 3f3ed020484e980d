"""Cut blocks down for one card: to one side's steps, to the basic rules, or to a depth."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from aidcard.analysis.index import Named
from aidcard.model.base import Block, Element, Ref
from aidcard.model.card import Card, Place
from aidcard.model.game import Game
from aidcard.model.modifier import Group, OneOf
from aidcard.model.sequence import Sequence, Step
from aidcard.model.table import Table
from aidcard.model.walk import walk

E = TypeVar("E", bound=Element)
# An element of these types is dropped when all these fields become empty.
_CONTENT_FIELDS: dict[type, tuple[str, ...]] = {
    Sequence: ("steps",),
    Group: ("modifiers",),
    OneOf: ("one_of",),
    Table: ("grid", "target", "modifiers", "shifts"),
}


@dataclass(frozen=True)
class CardVariant:
    """The parts of a game that a card keeps. Steps keep their numbers, so all cards agree."""

    side: str = ""
    hides_others: bool = False
    optional_rules: bool = True
    # The addresses of the steps that only other sides take.
    other_sides_steps: frozenset[str] = frozenset()

    @classmethod
    def of(cls, card: Card, game: Game) -> "CardVariant":
        side = card.side[0].name if card.side else ""
        variant = cls(side, card.others == "hide", card.optional_rules)
        steps = (step for sequence in game.sequences for step in sequence.steps if side)
        addresses = (at for step in steps for at in variant._find_other_sides_steps(step, False))
        return replace(variant, other_sides_steps=frozenset(addresses))

    def _find_other_sides_steps(self, step: Step, parent_for_others: bool) -> Iterator[str]:
        """Yield the addresses of other sides' steps, except those that contain this side's."""
        for_others = self._is_for_others(step.side) if step.side else parent_for_others
        inner = {
            at for child in step.steps for at in self._find_other_sides_steps(child, for_others)
        }
        yield from inner
        if for_others and all(child.at in inner for child in step.steps):
            yield step.at

    def placed(self, place: Place, block: Block) -> Block | None:
        """Return the part of `block` that the card prints at `place`, or None if there is none."""
        kept = None if self._is_for_others(place.side) else self.cut(block)
        if isinstance(kept, Sequence):
            steps = _limit_depth(kept.steps, place.depth) if place.depth else kept.steps
            return replace(kept, steps=steps, as_=place.as_ or kept.as_)
        return kept

    def cut(self, element: E) -> E | None:
        """Return an element without the parts that this card leaves out, or None."""
        if self.optional_rules and not (self.side and self.hides_others):
            return element
        if getattr(element, "optional", False) and not self.optional_rules:
            return None
        if isinstance(element, Step) and self.hides_others and element.at in self.other_sides_steps:
            return None
        members: dict[str, Any] = {}
        for name in (field.name for field in fields(element)):
            value = getattr(element, name)
            if isinstance(value, tuple) and value and isinstance(value[0], Element):
                members[name] = tuple(filter(None, map(self.cut, value)))
        if sidebar := getattr(element, "sidebar", None):
            members["sidebar"] = self.cut(sidebar)
        if "modifiers" in members:
            members["modifiers"] = tuple(map(unwrap_single_choice, members["modifiers"]))
        kept = replace(element, **members)
        return None if _has_content(element) and not _has_content(kept) else kept

    def _is_for_others(self, sides: tuple[Ref, ...]) -> bool:
        return bool(self.side and sides) and all(side.name != self.side for side in sides)


def unwrap_single_choice(modifier: Element) -> Element:
    return (
        modifier.one_of[0]
        if isinstance(modifier, OneOf) and len(modifier.one_of) == 1
        else modifier
    )


def redirected_jumps(whole: Block, kept: Block) -> dict[str, Named]:
    """Map the address of each omitted step to the step that a jump to it should name."""
    steps, remaining = list(walk(whole, Step)), {step.at for step in walk(kept, Step)}
    emptied = {step.at for step in walk(kept, Step) if not step.steps}
    parents = {inner.at: step for step in steps for inner in step.steps}
    targets: dict[str, Named] = {}
    following: Step | None = None
    for step in reversed(steps):
        parent = parents.get(step.at)
        while parent and parent.at not in remaining:
            parent = parents.get(parent.at)
        if step.at in remaining:
            following = step
        elif instead := parent if parent and parent.at in emptied else following:
            targets[step.at] = Named(instead, whole)
    return targets


def _has_content(element: Element) -> bool:
    if isinstance(element, Step):
        return bool(element.steps or element.title or element.text)
    return any(getattr(element, name) for name in _CONTENT_FIELDS.get(type(element), ()))


def _limit_depth(steps: tuple[Step, ...], depth: int) -> tuple[Step, ...]:
    """Drop deeper steps, except under a step that would otherwise print only its number."""

    def inner(step: Step) -> tuple[Step, ...]:
        wanted = depth > 1 or not (step.title or step.text)
        return _limit_depth(step.steps, max(depth - 1, 1)) if wanted else ()

    return tuple(replace(step, steps=inner(step)) for step in steps)
