"""Modifiers, which change a table's roll, row, column or result."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, ClassVar, Literal, TypeAlias

from aidcard.model.base import BY_ID, Item, Ref, Shape, key, yaml_mapping
from aidcard.model.scalars import Amount, Factor
from aidcard.model.sequence import Series
from aidcard.model.text import Line

# The names in a modifier's `if` that mean a part of its table, and not an input.
OF_THE_TABLE = ("row", "column", "mark")


@yaml_mapping
class Condition(Shape):
    """The values that an input, an earlier result, a row, a column or a mark must have."""

    NOUN = "`if` condition"
    SHORT = "values"

    id: str = key("The id of an input or of a procedure's step; or `row`, `column` or `mark`.")
    values: Series = key(
        "An answer, a result, a result code, a range such as `5+`, or a list of them."
    )


@yaml_mapping
class Modifier(Item):
    """An amount and when it applies, such as `+1 if uphill`, or a line of text in the list."""

    SHORT = "text"
    NEEDS = ("add", "times", "text")
    EITHER = (("add", "times", "text"),)
    WITH: ClassVar = {
        "when": ("add", "times"),
        "per": ("add",),
        "max": ("add",),
        "if": ("when", "text", "per"),
    }

    add: Amount | None = key(
        "The amount to add, with its sign: `+1`, `-2`, or `+?` for any amount.", default=None
    )
    times: Factor | None = key("The number to multiply by, such as `2` or `1/2`.", default=None)
    text: Line | None = key(
        "A line of text. If it starts with a signed amount, it is read as a modifier.", default=None
    )
    when: Line | None = key("The condition under which the modifier applies.", default=None)
    per: Line | None = key(
        "What is counted, if the amount applies once for each, such as a hex or a gun.",
        default=None,
    )
    max: int | None = key("The most times that the amount can apply.", default=None)
    of: Ref | None = key(
        "In a group with `to: result`: the result code whose count it changes.", default=None
    )
    round: Literal["down", "up", "nearest"] | None = key(
        "How to round the result after this modifier: `down`, `up`, or `nearest` with a half up.",
        default=None,
    )
    if_: Annotated[tuple[Condition, ...], BY_ID] = key(
        "Conditions under which it applies by itself, as in `{range: 1-3}`. They do not print, so "
        "say them in `when` too.",
        default=(),
    )
    by: Ref | None = key(
        "The input or earlier result of a procedure that gives its `?`, or what `per` counts.",
        default=None,
    )
    optional: bool = key("`true` marks the modifier as an optional rule.", default=False)
    rule: tuple[Ref, ...] = key("The rules that the modifier comes from.", default=())


@yaml_mapping
class OneOf(Item):
    """Modifiers that exclude each other, such as those for rain and for snow."""

    NOUN = "`one-of` list"
    NEEDS = ("one-of",)

    one_of: tuple[Modifier, ...] = key(
        "Modifiers of which only one can apply at a time.", default=()
    )


@yaml_mapping
class Use(Item):
    """All the modifiers of another table, used in this table too."""

    NOUN = "`use` line"
    NEEDS = ("use",)

    use: Ref = key("The id of a table whose modifiers and shifts also apply here.")


@yaml_mapping
class Group(Item):
    """Modifiers that share a title, or that change something other than the roll."""

    NOUN = "modifier group"
    NEEDS = ("modifiers",)

    title: Line | None = key("The heading of the group.", default=None)
    rule: tuple[Ref, ...] = key("The rules that the group comes from.", default=())
    to: Literal["roll", "row", "column", "result"] = key(
        "What the modifiers change: the `roll`, `row`, `column` or `result`.", default="roll"
    )
    for_: Ref | None = key("The part of a split column that the modifiers apply to.", default=None)
    plus: Literal["down", "up", "right", "left"] | None = key(
        "Which way a plus moves: `down` (the default) or `up` for rows, and `right` (the default)"
        " or `left` for columns.",
        default=None,
    )
    optional: bool = key("`true` marks the whole group as an optional rule.", default=False)
    modifiers: tuple[Modifier | OneOf, ...] = key("The modifiers in the group.", default=())


AnyModifier: TypeAlias = Modifier | OneOf | Use | Group


def groups_of(
    modifiers: tuple[AnyModifier, ...], shifts: tuple[Modifier | OneOf, ...]
) -> Iterator[Group]:
    """Yield a table's modifiers as groups, with its shifts last. `Use` items are skipped.

    Consecutive modifiers that are in no group form one group.
    """
    local = [item for item in modifiers if not isinstance(item, Use)]
    for _, run in groupby(local, lambda item: item.at if isinstance(item, Group) else ""):
        members = list(run)
        ungrouped = tuple(item for item in members if not isinstance(item, Group))
        yield members[0] if isinstance(members[0], Group) else Group(modifiers=ungrouped)
    if shifts:
        yield Group(to="column", modifiers=shifts)
