"""Actions that add blocks, cards and books, and put blocks on cards."""

from typing import Any, Literal

from aidcard.analysis.index import GameIndex
from aidcard.analysis.odds.procedures import readable_table
from aidcard.analysis.odds.reading import TableReader
from aidcard.editing import EditableGame, EditError, Insert, Move, Remove, Set
from aidcard.editing.writer import OneLine
from aidcard.editor.actions.base import Action, Done, model_of, new_id, node_at
from aidcard.editor.actions.items import with_emptied_parents
from aidcard.loader.source_tree import TreeNode
from aidcard.model.placeholders import LABEL, PICTURE, TEXT, TITLE

BlockKind = Literal[
    "dice", "table", "sequence", "note", "flow", "display", "set-up", "call-outs", "procedure"
]
COUNTER = OneLine(image=PICTURE)
# For each kind of new block: its section, and its content.
_STARTS: dict[str, tuple[str, dict[str, Any]]] = {
    "dice": (
        "tables",
        {"roll": "d6", "grid": "Roll | Result\n1-3  | Miss\n4-5  | Hit\n6    | Critical hit"},
    ),
    "table": (
        "tables",
        {"grid": "Name      | Value | Notes\nNew row   |       |\nNew row 2 |       |"},
    ),
    "sequence": (
        "sequences",
        {"steps": [{"title": TITLE, "steps": [TEXT]}]},
    ),
    "note": ("notes", {"text": TEXT}),
    "flow": ("flows", {"nodes": {"start": OneLine(text=TEXT, end="true")}}),
    "display": ("displays", {"rows": [{"parts": [OneLine(track="1-8")]}]}),
    "set-up": ("diagrams", {"boxes": [{"title": TITLE, "pictures": [COUNTER]}]}),
    "call-outs": (
        "diagrams",
        {"pictures": [{"image": PICTURE, "height": "25mm", "callouts": {"centre": LABEL}}]},
    ),
}


def _procedure_start(game: EditableGame) -> tuple[str, dict[str, Any]]:
    """Start a procedure from the first table with a roll, asking for what picks its cell."""
    index = GameIndex(model_of(game))
    tables = (readable_table(index, table.id) for table in index.game.tables)
    readers = (TableReader(table, index) for table in tables if table)
    if not (reader := next((reader for reader in readers if any(reader.lanes)), None)):
        raise EditError("a procedure needs a table with a roll", "add a dice table first")
    picks = {axis: f"which-{axis}" for axis in reader.picked_axes}
    inputs = {name: index.game.say(f"web-{axis}") for axis, name in picks.items()}
    steps = [OneLine(table=reader.table.id, **picks)]
    return "procedures", {**({"inputs": inputs} if inputs else {}), "steps": steps}


class AddBlock(Action, kw_only=True):
    """Add a block, and print it at `at`: a card's face, a card with `blocks`, a rule, or ""."""

    kind: BlockKind
    title: str

    def apply(self, game: EditableGame) -> Done:
        section, content = _STARTS.get(self.kind) or _procedure_start(game)
        name, model = new_id(game, self.title), model_of(game)
        # The first block of a book should not start a card.
        if model.books and model.default_card and not model.printed_cards:
            game = game.edited(Set("default-card", "false"))
        game = game.edited(Insert(section, {"title": self.title, **content}, name))
        if self.at:
            game = PlaceBlock(at=self.at, block=name).apply(game).game
        # A track's spaces are the first thing to change.
        inside = "/rows/1/parts/1" if section == "displays" else ""
        return Done(game, f"{section}/{name}{inside}")


class AddCard(Action, kw_only=True):
    title: str

    def apply(self, game: EditableGame) -> Done:
        model = model_of(game)
        size = next((card.size.name for card in model.cards if card.size.name), "letter")
        # The first card would replace the default card.
        if not model.cards and model.printed_cards:
            implied = {"blocks": tuple(block.id for block in model.blocks)}
            game = game.edited(Insert("cards", implied, new_id(game, "card")))
        game, note = AddBlock(at="", kind="note", title="Notes").apply(game)
        card = {"title": self.title, "size": size, "front": (note.partition("/")[2],)}
        name = new_id(game, self.title)
        return Done(game.edited(Insert("cards", card, name)), f"cards/{name}")


class AddBook(Action, kw_only=True):
    title: str

    def apply(self, game: EditableGame) -> Done:
        name, rule = new_id(game, self.title), {"title": TITLE, "text": TEXT}
        book = {"title": self.title, "rules": [{"title": "Introduction", "rules": [rule]}]}
        # The numbers of two books would be confused.
        if any(not book.prefix for book in model_of(game).books):
            book = {"prefix": name[:2].upper(), **book}
        return Done(game.edited(Insert("books", book, name)), f"books/{name}/rules/1/rules/1")


class PlaceBlock(Action, kw_only=True):
    """Put a block on the face, the card or the rule `at`. A face is made if it is missing."""

    block: str
    # The address of the place that it leaves, if any.
    source: str | None = None
    # The ids of the blocks there, in the order in which they must print. It may leave some out.
    order: list[str] = []  # noqa: RUF012
    column: int | None = None

    def apply(self, game: EditableGame) -> Done:
        into = f"{self.at}/{'show' if self.at.startswith('books/') else 'blocks'}"
        source = node_at(game, self.source) if self.source else None
        if not source or not source.parent or source.parent.at != into:
            game = self._moved(game, source, into)
        for n, name in enumerate(self.order):
            places = node_at(game, into).children
            wanted = next((place for place in places[n:] if _block_of(place) == name), None)
            if wanted and wanted is not places[n]:
                game = game.edited(Move(wanted.at, into, places[n].at))
        if self.order and not self.at.startswith("books/"):
            game = game.edited(Set(f"{self.at}/order", "fixed"))
            place = next(p for p in node_at(game, into).children if _block_of(p) == self.block)
            if self.column:
                game = game.edited(Set(f"{place.at}/column", str(self.column)))
            elif f"{place.at}/column" in game.tree.nodes:
                game = game.edited(Remove(f"{place.at}/column"))
        blocks = (block.at for block in model_of(game).blocks if block.id == self.block)
        return Done(game, next(blocks, self.at))

    def _moved(self, game: EditableGame, source: TreeNode | None, into: str) -> EditableGame:
        places = node.children if (node := game.tree.nodes.get(into)) else []
        if any(_block_of(place) == self.block for place in places):
            raise EditError("this block is there already", "choose another place")
        # Its column and its breaks were chosen for the old face.
        kept = (
            {c.name: c.value for c in source.children if c.name not in ("column", "break")}
            if source
            else {}
        )
        value = OneLine(kept) if len(kept) > 1 and into.startswith("cards/") else self.block
        is_new_face = self.at not in game.tree.nodes
        edit = Set(self.at, (value,)) if is_new_face else Insert(into, value)
        removed = with_emptied_parents([source]) if source else []
        return game.edited(edit, *(Remove(node.at) for node in removed))


def _block_of(place: TreeNode) -> str:
    return str(
        next((child.value for child in place.children if child.name == "block"), place.value)
    )
