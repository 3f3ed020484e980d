"""What a user can do to a game. An action is one step of undo, and may make several edits.

The browser sends an action as JSON, in which `do` names its class.
"""

from typing import TypeAlias

from aidcard.editor.actions.base import Action, Done
from aidcard.editor.actions.blocks import AddBlock, AddBook, AddCard, PlaceBlock
from aidcard.editor.actions.cards import AddInside, AddPage, Rearrange, UsePages
from aidcard.editor.actions.charts import AddNode, Connect
from aidcard.editor.actions.grids import AddLine, ColourCells, Merge, MoveLine, Paste, RemoveLines
from aidcard.editor.actions.items import AddItem, Delete, Duplicate, MoveItem, Revert, SetValue
from aidcard.editor.actions.new_items import NewItem

__all__ = ["Action", "AnyAction", "Done"]

AnyAction: TypeAlias = (
    SetValue
    | AddItem
    | NewItem
    | Delete
    | MoveItem
    | Duplicate
    | Revert
    | AddBlock
    | AddCard
    | AddBook
    | PlaceBlock
    | UsePages
    | AddPage
    | AddInside
    | Rearrange
    | AddLine
    | RemoveLines
    | MoveLine
    | Paste
    | Merge
    | ColourCells
    | AddNode
    | Connect
)
