"""Describe a changed element for players: its kind, its location and its text."""

import re
from dataclasses import replace
from typing import Any

from aidcard.diff.change import ChangeSite
from aidcard.diff.revision import Revision
from aidcard.diff.trees import DiffNode
from aidcard.model.base import Block, Entry, Remark
from aidcard.model.book import Book, Figure, Rule
from aidcard.model.card import Card
from aidcard.model.diagram import DiagramPicture
from aidcard.model.display import DisplayRow, Part
from aidcard.model.modifier import Group, Modifier, OneOf, Use
from aidcard.model.sequence import Step
from aidcard.model.theme import Icon, Value

# Errata group their changes under these elements.
HOMES = Block | Book | Card
_UNNAMED_LISTS = {"exits", "blocks", "marks", "callouts"}
# The members of these lists are called by the list's key, not by their class.
_KEYS_AS_NOUNS = {"legend", "exception", "example", "play-note", "design-note", "aside"}
_NOUNS = {"one-of": "modifier", "use": "modifier", "place": "block", "entry": "note"}
_NOUNS |= {"remark": "note", "node-group": "group", "display-row": "row", "space-mark": "mark"}
_NOUNS |= {"diagram-box": "box", "diagram-picture": "picture", "table-group": "group"}


def noun_of_class(kind: type) -> str:
    name = re.sub("(?<=.)(?=[A-Z])", "-", kind.__name__).lower()
    return _NOUNS.get(name, name)


def noun_of(element: object, key: str) -> str:
    if key in _KEYS_AS_NOUNS or (key == "footnotes" and isinstance(element, Entry)):
        return key.removesuffix("s")
    return "shift" if key == "shifts" else noun_of_class(type(element))


def site_of(revision: Revision, element: Any, key: str, outer: ChangeSite) -> ChangeSite:
    """Return where players would say an element is. If it has no name, that is `outer`."""
    if isinstance(element, HOMES):
        return ChangeSite(element.at, revision.name(element))
    if isinstance(element, Group) and element.title:
        return replace(outer, noun="group", name=revision.describe(element.title))
    unnamed = isinstance(element, Remark | Figure | OneOf | Modifier | Group | Use)
    if unnamed or key in _UNNAMED_LISTS:
        return outer
    if isinstance(element, Part | DisplayRow):
        label = revision.describe(getattr(element, "box", None) or element.label)
        return replace(outer, noun=noun_of(element, key), name=label) if label else outer
    if isinstance(element, Icon | DiagramPicture) and not element.title:
        name = revision.describe(element.text if isinstance(element, Icon) else element.image)
    else:
        name = element.id if type(element) is Value else revision.name(element)
    return replace(outer, noun=noun_of(element, key), name=name)


def describe_tree(revision: Revision, node: DiffNode) -> str:
    """Describe an added or removed element, with the steps or rules added or removed with it."""
    lines = [revision.describe(node.element)]
    for inner in () if isinstance(node.element, OneOf) else node.descendants():
        if not inner.match and isinstance(element := inner.element, Step | Rule | Modifier):
            lines.append(f"{revision.number(element)} {revision.describe(element)}".strip())
    return "\n".join(filter(None, lines))


def describe_move(old: Revision, new: Revision, source: DiffNode, to: DiffNode) -> tuple[str, str]:
    """Return an element's old and new place: its number, or else its group or position."""
    assert source.parent
    say, changed_group = new.index.game.say, source.parent.match is not to.parent

    def places(revision: Revision, node: DiffNode) -> list[str]:
        assert node.parent
        parent, number = node.parent.element, revision.number(node.element)
        name = revision.describe if isinstance(parent, OneOf) else revision.name
        group = (parent and name(parent)) or say("errata-general")
        position = say("errata-place", number=node.parent.children.index(node) + 1)
        detail = group if changed_group else position
        return [number or detail, f"{number} ({detail})" if number else detail]

    pairs = list(zip(places(old, source), places(new, to), strict=True))
    same = pairs[0][0]
    return next(((a, b) for a, b in pairs if a != b), (say("errata-former", place=same), same))


def is_regrouped(node: DiffNode) -> bool:
    """Return whether a node is a `one-of` that was added or removed while its modifiers stayed."""
    is_one_of = isinstance(node.element, OneOf)
    return is_one_of and not node.match and all(child.match for child in node.children)
