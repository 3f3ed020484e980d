"""Procedures: several tables in a row, whose results feed each other."""

from typing import Annotated

from aidcard.model.base import BY_ID, Block, Item, Ref, key, yaml_mapping
from aidcard.model.modifier import Condition
from aidcard.model.sequence import Series
from aidcard.model.text import Line

MAX_PROCEDURE_STEPS, MAX_INPUTS = 12, 40


@yaml_mapping
class Input(Item):
    """Something that the player says once, such as the range, and that all the steps can use."""

    SHORT = "title"

    title: Line | None = key("What the player is asked. If left out, the id is used.", default=None)
    values: Series | None = key(
        "The possible answers: a range such as `1-10`, or a list. If left out, they are the "
        "headings of the row or column that it picks, or else yes and no.",
        default=None,
    )
    default: Line | None = key("The answer to start from, if not the first.", default=None)


@yaml_mapping
class ProcedureStep(Item):
    """One table of a procedure. Its result is named by its `id`, or else by the table's."""

    NOUN = "step of a procedure"
    SHORT = "table"

    table: Ref = key("The id of the table.")
    text: Line | None = key("Words to print after the step.", default=None)
    if_: Annotated[tuple[Condition, ...], BY_ID] = key(
        "The answers or earlier results with which the step happens, as in `{rake: [Bow, Stern]}`.",
        default=(),
    )
    row: Ref | None = key("The input or earlier result that picks the row.", default=None)
    column: tuple[Ref, ...] = key(
        "The input or earlier result that picks the column. With two, it is their ratio if the "
        "columns are odds, and otherwise the first less the second.",
        default=(),
    )
    part: Ref | None = key("The input that picks the part of a split column.", default=None)
    ends_on: Series | None = key("The results with which the procedure ends here.", default=None)

    @property
    def name(self) -> str:
        return self.id or self.table.name

    @property
    def picks(self) -> dict[str, tuple[Ref, ...]]:
        """What picks the row, the column and the part, of those that are given."""
        given = {"row": (self.row,), "column": self.column, "part": (self.part,)}
        return {axis: tuple(filter(None, refs)) for axis, refs in given.items() if any(refs)}


@yaml_mapping
class Procedure(Block):
    """Several tables in a row, such as a whole combat. The web reference does the arithmetic."""

    NEEDS = ("steps", "elsewhere")
    EITHER = (NEEDS,)

    inputs: Annotated[tuple[Input, ...], BY_ID] = key(
        "What the player is asked, by id.", default=()
    )
    steps: tuple[ProcedureStep, ...] = key("The tables, in order.", default=())
