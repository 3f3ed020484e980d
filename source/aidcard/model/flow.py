"""Flow charts."""

from dataclasses import dataclass
from typing import Annotated

from aidcard.model.base import BY_ID, Block, ByKey, Element, Item, Ref, Remark
from aidcard.model.text import Line, Prose


@dataclass(frozen=True, kw_only=True)
class Arrow(Element):
    SHORT = "to"

    to: Ref
    label: Line | None = None


@dataclass(frozen=True, kw_only=True)
class Node(Item):
    SHORT = "text"
    EITHER = (("next", "exits", "end", "elsewhere"),)

    title: Line | None = None
    text: Prose | None = None
    ask: Line | None = None
    rule: tuple[Ref, ...] = ()
    aside: tuple[Remark, ...] = ()
    next: Arrow | None = None
    exits: Annotated[tuple[Arrow, ...], ByKey("label", or_list=True)] = ()
    end: bool = False
    elsewhere: Line | None = None

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        return (self.next, *self.exits) if self.next else self.exits


@dataclass(frozen=True, kw_only=True)
class Flow(Block):
    NEEDS = ("nodes", "elsewhere")
    EITHER = (NEEDS,)

    nodes: Annotated[tuple[Node, ...], BY_ID] = ()
