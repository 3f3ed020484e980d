"""Flow charts: each box can be reached, and each way comes to an end."""

from collections.abc import Iterator

from aidcard.checks.paths import closed_loops, stranded
from aidcard.checks.subject import Subject
from aidcard.diagnostics import Problem
from aidcard.model.flow import Flow
from aidcard.model.links import Named

MOST_NODES = 300


def size(subject: Subject) -> Iterator[Problem]:
    for flow in subject.game.flows:
        if len(flow.nodes) > MOST_NODES:
            hint = f"a flow has at most {MOST_NODES} nodes; part it, and let arrows lead across"
            yield Problem("too-large", flow.at, f"`{flow.id}` has {len(flow.nodes)} nodes", hint)


def exits(subject: Subject) -> Iterator[Problem]:
    for node in (node for flow in subject.game.flows for node in flow.nodes):
        if not (node.arrows or node.end or node.elsewhere):
            hint = "add `next` or `exits`, or `end: true` if the chart stops here"
            yield Problem("dead-end", node.at, f"nothing follows `{node.id}`", hint)
        elif node.ask and len(node.arrows) == 1:
            hint = "add the other answer under `exits`, or write `text` in place of `ask`"
            yield Problem("one-exit", node.at, f"the question `{node.id}` has one answer", hint)


def ways(subject: Subject) -> Iterator[Problem]:
    for flow in subject.game.flows:
        if 0 < len(flow.nodes) <= MOST_NODES:
            yield from _ways(subject, flow)


def _ways(subject: Subject, flow: Flow) -> Iterator[Problem]:
    ids = {node.at: node.id for node in flow.nodes}
    graph: dict[str, list[str]] = {at: [] for at in ids}
    ends, broken = [node.at for node in flow.nodes if not node.arrows], False
    for node in flow.nodes:
        for arrow in node.arrows:
            found = subject.index.jump(arrow.to.name, arrow.to.at)
            broken |= not isinstance(found, Named)
            target = found.thing.at if isinstance(found, Named) else ""
            target = flow.nodes[0].at if target == flow.at else target
            graph[node.at] += [target] * (target in ids)
            ends += [node.at] * (target not in ids)
    starts = [flow.nodes[0].at, *(at for at in subject.entered(flow) if at in ids)]
    # An arrow to nowhere is reported already, and most likely meant the box that is cut off.
    for at, part in stranded(graph, starts) if not broken else ():
        more = f", nor to the {len(part) - 1} after it" * (len(part) > 1)
        hint = f"lead an arrow to it, or remove it; the chart starts at `{flow.nodes[0].id}`"
        yield Problem("unreachable-node", at, f"no way leads to `{ids[at]}`{more}", hint)
    for loop in closed_loops(graph, starts, ends):
        names = ", ".join(f"`{ids[at]}`" for at in loop[:6]) + ", …" * (len(loop) > 6)
        hint = "add an exit that leads on to `end: true`"
        yield Problem("endless-loop", loop[-1], f"there is no way out of the loop {names}", hint)
