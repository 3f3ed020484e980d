"""Actions on a flow chart's boxes and arrows."""

from aidcard.editing import Edit, EditableGame, Insert, Remove, Set
from aidcard.editing.writer import OneLine
from aidcard.editor.actions.base import Action, Done, find, new_id, unique
from aidcard.model.base import block_of
from aidcard.model.flow import Flow, Node
from aidcard.model.placeholders import QUESTION, TEXT


class AddNode(Action, kw_only=True):
    """Add a box or a question after the node `at`."""

    question: bool = False

    def apply(self, game: EditableGame) -> Done:
        node, nodes = find(game, Node, self.at), f"{block_of(self.at)}/nodes"
        name = new_id(game, "question" if self.question else "box")
        onward = node.next.to.name if node.next else ""
        added: dict[str, object] = {}
        if self.question:
            exits = OneLine()
            for answer in ("Yes", "No"):
                if answer == "No" or not onward:
                    added[end := new_id(game, "box", added)] = OneLine(text=TEXT, end="true")
                exits[answer] = onward if answer == "Yes" and onward else end
            added = {name: {"ask": QUESTION, "exits": exits}, **added}
        else:
            added[name] = OneLine(text=TEXT, **({"next": onward} if onward else {"end": "true"}))
        game = game.edited(*(Insert(nodes, value, key) for key, value in added.items()))
        return Done(_with_arrow(game, node, name), f"{nodes}/{name}")


class Connect(Action, kw_only=True):
    """Draw an arrow from the node `at` to the node whose address is `to`."""

    to: str

    def apply(self, game: EditableGame) -> Done:
        target, node = find(game, Node, self.to), find(game, Node, self.at)
        flow = find(game, Flow, block_of(self.to))
        name = target.id if flow.at == block_of(self.at) else f"{flow.id}.{target.id}"
        new = _with_arrow(game, node, name)
        exits = find(new, Node, self.at).exits
        return Done(new, exits[-1].at if exits else self.at)


def _with_arrow(game: EditableGame, node: Node, to: str) -> EditableGame:
    """Give a question one more answer, or make a box lead to `to`."""
    if node.ask or node.exits:
        labels = [arrow.label.source for arrow in node.exits if arrow.label]
        label = next((word for word in ("Yes", "No") if word not in labels), "")
        label = label if len(labels) < 2 and label else unique("Other", labels)
        is_list = bool(node.exits) and f"{node.exits[0].at}/label" not in game.tree.keys
        item = (OneLine(to=to, label=label), "") if is_list else (to, label)
        game = game.edited(Insert(f"{node.at}/exits", *item))
    else:
        game = game.edited(Set(node.next.to.at if node.next else f"{node.at}/next", to))
    return game.edited(Remove(f"{node.at}/end")) if node.end else game


def bypassing(game: EditableGame, at: str) -> EditableGame:
    """Make the arrows into a node lead past it, or remove them if it leads nowhere."""
    flow = find(game, Flow, block_of(at))
    if not (doomed := next((node for node in flow.nodes if node.at == at), None)):
        return game
    onward = next((arrow.to.name for arrow in doomed.arrows if arrow.to.name != doomed.id), "")
    edits: list[Edit] = []
    for node in (node for node in flow.nodes if node is not doomed):
        arrows = [arrow for arrow in node.arrows if arrow.to.name == doomed.id]
        if onward and onward != node.id:
            edits += (Set(arrow.to.at, onward) for arrow in arrows)
        elif arrows and len(arrows) == len(node.arrows):
            edits += (
                Remove(f"{node.at}/{'next' if node.next else 'exits'}"),
                Set(f"{node.at}/end", "true"),
            )
        else:
            edits += (Remove(arrow.at) for arrow in arrows)
    return game.edited(*edits) if edits else game
