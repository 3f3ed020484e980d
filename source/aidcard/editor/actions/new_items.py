"""What each "Add" form asks for, and the action that makes a valid item from the answers."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from aidcard.editing import EditableGame, EditError, Set
from aidcard.editor.actions.base import Action, Done, find, new_id
from aidcard.editor.actions.blocks import COUNTER
from aidcard.editor.actions.charts import AddNode
from aidcard.editor.actions.items import AddItem, SetValue
from aidcard.loader.keys import keys_of, shapes_in
from aidcard.model.base import Shape, block_of
from aidcard.model.flow import Flow, Node, NodeGroup
from aidcard.model.game import Game


@dataclass(frozen=True)
class Recipe:
    """One way to start an item."""

    # What to call it, if there are several.
    label: str
    # The keys to ask for. `a/b` is a key inside `a`, and one that ends in `?` may stay empty.
    asks: tuple[str, ...]
    # The keys that are filled in without asking.
    given: dict[str, Any] = field(default_factory=dict)


def _of_cells(inside: str, *more: str) -> list[Recipe]:
    row, column = f"{inside}row", f"{inside}column"
    areas = {"One cell": (row, column), "A row": (row,), "A column": (column,)}
    return [Recipe(label, (*keys, *more)) for label, keys in areas.items()]


def _of_parts(inside: str) -> list[Recipe]:
    return [
        Recipe("Box", (f"{inside}box",)),
        Recipe("Track", (f"{inside}track",)),
        Recipe("Grid", (f"{inside}grid/rows", f"{inside}grid/columns")),
    ]


# By the name of the shape. Any other shape asks for its required keys and its main one.
_RECIPES = {
    "Erratum": [Recipe("", ("about", "class", "reason?"))],
    "Translation": [Recipe("", ("paper",))],
    "Mark": _of_cells("cells/", "style"),
    "Area": [
        Recipe("Along a row", ("row", "column/from", "column/to")),
        Recipe("Down a column", ("column", "row/from", "row/to")),
        Recipe("A whole row", ("row",)),
    ],
    "TableGroup": [
        Recipe("Rows", ("title", "row/from", "row/to")),
        Recipe("Columns", ("title", "column/from", "column/to")),
    ],
    "Group": [Recipe("", ("title", "modifiers"))],
    "Part": _of_parts(""),
    "DisplayRow": _of_parts("parts/"),
    "SpaceMark": [Recipe("Spaces of a track", ("spaces", "style")), *_of_cells("", "style")],
    "DiagramBox": [Recipe("", ("title",), {"pictures": [COUNTER]})],
}


def recipes_for(shape: type[Shape]) -> list[Recipe]:
    main = shape.SHORT or next(iter(shape.NEEDS), "")
    needed = (name for name, key in keys_of(shape).items() if key.required or name == main)
    return _RECIPES.get(shape.__name__) or [Recipe("", tuple(needed))]


@cache
def all_shapes() -> dict[str, type[Shape]]:
    found: dict[str, type[Shape]] = {}
    waiting: list[type[Shape]] = [Game]
    while waiting:
        if (shape := waiting.pop()).__name__ not in found:
            found[shape.__name__] = shape
            waiting += (inner for key in keys_of(shape).values() for inner in shapes_in(key.kind))
    return found


class NewItem(Action, kw_only=True):
    """Add an item to the list `at`, from the answers to a recipe by their paths."""

    shape: str
    answers: dict[str, str]
    recipe: int = 0
    # The key whose answer names the item, if the list is a mapping.
    by: str = ""

    def apply(self, game: EditableGame) -> Done:
        shape = all_shapes().get(self.shape)
        if not shape or not 0 <= self.recipe < len(recipes := recipes_for(shape)):
            raise EditError("this form is out of date", "load the page again")
        answers = {path: text.strip() for path, text in self.answers.items() if text.strip()}
        if shape is Node:
            return self._add_node(game, answers.get("text", ""))
        # Some mappings may be typed as lists, whose items then have their names as keys.
        siblings = node.children if (node := game.tree.nodes.get(self.at)) else []
        is_listed = bool(siblings) and not siblings[0].name
        name = "" if is_listed else answers.pop(self.by, "")
        if self.by == "id":
            name = "-".join("".join(c if c.isalnum() else " " for c in name.lower()).split())
        value: dict[str, Any] = {}
        for path, text in answers.items():
            *outer, last = path.split("/")
            holder = value
            for key in outer:
                holder = holder.setdefault(key, {})
            holder[last] = text
        value |= recipes[self.recipe].given
        is_short = list(value) == [shape.SHORT] and isinstance(value[shape.SHORT], str)
        item = value[shape.SHORT] if is_short else value
        done = AddItem(at=self.at, value=item, name=name).apply(game)
        return self._with_member(done, name) if shape is NodeGroup else done

    def _with_member(self, done: Done, group: str) -> Done:
        """Start a group with the first box that has none, since an empty group is a mistake."""
        nodes = find(done.game, Flow, block_of(self.at)).nodes
        if not (free := next((node for node in nodes if not node.group), None)):
            raise EditError("a new group needs a box that is in no group", "add a box first")
        return Done(done.game.edited(Set(f"{free.at}/group", group)), done.select)

    def _add_node(self, game: EditableGame, text: str) -> Done:
        """Put a box after the chart's last end, since one that no arrow reaches is a mistake."""
        nodes = find(game, Flow, block_of(self.at)).nodes
        if not nodes:
            first = {"text": text, "end": "true"}
            return AddItem(at=self.at, value=first, name=new_id(game, "box")).apply(game)
        last = next((node for node in reversed(nodes) if not node.arrows), nodes[-1])
        game, at = AddNode(at=last.at).apply(game)
        return Done(SetValue(at=f"{at}/text", value=text).apply(game).game, at)
