"""Flow charts."""

from collections.abc import Iterator

from aidcard.checks.subject import Subject
from aidcard.diagnostics import Problem

MOST_NODES = 300


def size(subject: Subject) -> Iterator[Problem]:
    for flow in subject.game.flows:
        if len(flow.nodes) > MOST_NODES:
            hint = f"a flow has at most {MOST_NODES} nodes; part it, and let arrows lead across"
            yield Problem("too-large", flow.at, f"`{flow.id}` has {len(flow.nodes)} nodes", hint)
