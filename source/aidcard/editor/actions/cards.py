"""Actions that give a card more room: more pages, a fold, or a free arrangement."""

from aidcard.editing import Edit, EditableGame, EditError, Remove, Set
from aidcard.editing.writer import OneLine
from aidcard.editor.actions.base import Action, Done, find, node_at
from aidcard.editor.actions.blocks import AddBlock
from aidcard.loader.source_tree import TreeNode
from aidcard.model.card import Card
from aidcard.model.scalars import MM

_DOUBLE_SIZE = {"half-letter": "letter", "letter": "tabloid", "a5": "a4", "a4": "a3"}


class UsePages(Action):
    """Print the front and the back of the card `at` on as many pages as they need."""

    def apply(self, game: EditableGame) -> Done:
        card = find(game, Card, self.at)
        if card.inside:
            raise EditError("a folded card has no more pages", "add another card")
        if not (faces := _faces(game, self.at)):
            return Done(game, self.at)
        places: list[OneLine | str] = []
        for face in faces:
            for n, place in enumerate(node_at(game, f"{face.at}/blocks").children):
                keys = OneLine({key.name: _value(key) for key in place.children})
                if places and not n:
                    keys["break"] = "page"
                places.append(keys if len(keys) > 1 else keys["block"])
        edits: list[Edit] = [Set(f"{self.at}/blocks", tuple(places))]
        edits += (Set(f"{self.at}/{key}", value) for key, value in _settings(faces[0]).items())
        return Done(game.edited(*edits).edited(*(Remove(face.at) for face in faces)), self.at)

    def warning(self, game: EditableGame) -> str:
        settings = [_settings(face) for face in _faces(game, self.at)]
        differ = any(other != settings[0] for other in settings)
        return "all pages now have the title and the settings of the front" if differ else ""


class AddPage(UsePages):
    """Add a page with a new note at the end of the card `at`."""

    def apply(self, game: EditableGame) -> Done:
        if (card := find(game, Card, self.at)).front and not card.back:
            return _with_note(game, f"{self.at}/back")
        game, note = _with_note(super().apply(game).game, self.at)
        card = find(game, Card, self.at)
        edits = [Set(f"{card.blocks[-1].at}/break", "page")]
        edits += [Set(f"{self.at}/pages", str(card.pages + 1))] if card.pages else []
        return Done(game.edited(*edits), note)


class AddInside(Action):
    """Fold the card `at`. Its sheet doubles, so that the front and the back keep their size."""

    def apply(self, game: EditableGame) -> Done:
        card = find(game, Card, self.at)
        if not card.front or card.inside:
            raise EditError("this card cannot be folded", "choose one with a front and no inside")
        width, height = card.face_size("front")
        size = _DOUBLE_SIZE.get(card.size.name) if width < height else None
        sheet = size or f"{round(2 * width / MM, 1):g}x{round(height / MM, 1):g}mm"
        # The sheet's own `landscape` decides how it is turned.
        turns = (f"{self.at}/{face}landscape" for face in ("", "front/", "back/"))
        game = game.edited(*(Remove(at) for at in turns if at in game.tree.nodes))
        edits = [Set(f"{self.at}/size", sheet)]
        edits += [Set(f"{self.at}/landscape", "false")] if 2 * width < height else []
        return _with_note(game.edited(*edits), f"{self.at}/inside")


class Rearrange(Action):
    """Let aidcard choose the columns and the order of the blocks on the face `at`."""

    def apply(self, game: EditableGame) -> Done:
        places = node_at(game, f"{self.at}/blocks").children
        fixed = [key for p in places for key in p.children if _is_position(key)]
        edits: list[Edit] = [Remove(key.at) for key in fixed]
        card = find(game, Card, "/".join(self.at.split("/")[:2]))
        if card.at != self.at and card.order == "fixed":
            edits.append(Set(f"{self.at}/order", "any"))
        elif f"{self.at}/order" in game.tree.nodes:
            edits.append(Remove(f"{self.at}/order"))
        return Done(game.edited(*edits), self.at)


def _is_position(key: TreeNode) -> bool:
    return key.name in ("column", "span") or (key.name == "break" and key.value == "column")


def _with_note(game: EditableGame, at: str) -> Done:
    return AddBlock(at=at, kind="note", title="Notes").apply(game)


def _faces(game: EditableGame, card: str) -> list[TreeNode]:
    return [node for name in ("front", "back") if (node := game.tree.nodes.get(f"{card}/{name}"))]


def _settings(face: TreeNode) -> dict[str, object]:
    return {key.name: _value(key) for key in face.children if key.name not in ("blocks", "allow")}


def _value(node: TreeNode) -> object:
    if node.children and node.children[0].name:
        return OneLine({child.name: _value(child) for child in node.children})
    return tuple(map(_value, node.children)) or node.value
