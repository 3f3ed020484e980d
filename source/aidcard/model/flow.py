"""Flow charts."""

from typing import Annotated, Literal

from aidcard.model.base import (
    BY_ID,
    Block,
    ByKey,
    ColourRef,
    Element,
    Item,
    Ref,
    Remark,
    key,
    yaml_mapping,
)
from aidcard.model.text import Line, Prose

MAX_COLUMNS = 8


@yaml_mapping
class Arrow(Element):
    """An arrow from one node of a flow chart to another."""

    SHORT = "to"

    to: Ref = key("The id of the node, step or block that the arrow leads to.")
    label: Line | None = key("Words beside the arrow, such as Yes or No.", default=None)


@yaml_mapping
class NodeGroup(Item):
    """A frame with a title, drawn around some nodes of a flow chart."""

    SHORT = "title"

    title: Line | None = key("The title of the frame.", default=None)
    rule: tuple[Ref, ...] = key("The rules that the group comes from.", default=())
    group: Ref | None = key("The id of a larger group that contains this one.", default=None)


@yaml_mapping
class Node(Item):
    """One box of a flow chart: an action or a question."""

    SHORT = "text"
    EITHER = (("next", "exits", "end", "elsewhere"),)

    title: Line | None = key("The heading of the box.", default=None)
    text: Prose | None = key("What to do. It can have bullets and numbered lists.", default=None)
    ask: Line | None = key("A question. The box is drawn with pointed ends.", default=None)
    rule: tuple[Ref, ...] = key("The rules that the node comes from.", default=())
    aside: tuple[Remark, ...] = key("Remarks, set apart inside the box.", default=())
    colour: ColourRef | None = key("The colour of the box: hex digits or a name.", default=None)
    next: Arrow | None = key("The id of the node that comes next.", default=None)
    exits: Annotated[tuple[Arrow, ...], ByKey("label", or_list=True)] = key(
        "The answers and where each leads, as in `{Yes: fire, No: aim}`.", default=()
    )
    end: bool = key("`true` ends the chart at this node.", default=False)
    elsewhere: Line | None = key(
        "Where play continues, if that is outside this game's files.", default=None
    )
    group: Ref | None = key("The id of the group that contains the node.", default=None)
    column: int | None = key(
        "The column to put the node in, from 1 at the left up to 8.", default=None
    )

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        return (self.next, *self.exits) if self.next else self.exits


@yaml_mapping
class Flow(Block):
    """A flow chart: boxes joined by arrows. aidcard lays it out for you."""

    NEEDS = ("nodes", "elsewhere")
    EITHER = (NEEDS,)

    nodes: Annotated[tuple[Node, ...], BY_ID] = key(
        "The boxes, by id. The chart starts at the first.", default=()
    )
    groups: Annotated[tuple[NodeGroup, ...], BY_ID] = key(
        "Frames around some of the nodes, by id.", default=()
    )
    order: Literal["any", "fixed"] = key(
        "`fixed` prints the nodes in the order you typed them. `any` lets aidcard choose.",
        default="any",
    )

    def around(self, member: Node | NodeGroup) -> tuple[NodeGroup, ...]:
        """Return the groups that contain `member`, outermost first, each at most once."""
        groups = {group.id: group for group in self.groups}
        found: list[NodeGroup] = []
        while member.group and member.group.name in groups:
            found.append(member := groups.pop(member.group.name))
        return tuple(reversed(found))
