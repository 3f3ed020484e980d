"""Choose the function that resolves each kind of block."""

from collections.abc import Callable
from typing import Any

from aidcard.document.chart.flow import resolve_flow
from aidcard.document.chart.sequence import resolve_sequence_chart
from aidcard.document.diagram import resolve_diagram
from aidcard.document.display import resolve_display
from aidcard.document.note import resolve_note
from aidcard.document.panel import Panel
from aidcard.document.panel_builder import PanelBuilder
from aidcard.document.procedure import resolve_procedure
from aidcard.document.resolver import DocumentContext
from aidcard.document.sequence import resolve_sequence
from aidcard.document.table import resolve_table
from aidcard.model.base import Block
from aidcard.model.diagram import Diagram
from aidcard.model.display import Display
from aidcard.model.flow import Flow
from aidcard.model.note import Note
from aidcard.model.procedure import Procedure
from aidcard.model.sequence import Sequence
from aidcard.model.table import Table

RESOLVERS: dict[type[Block], Callable[[PanelBuilder, Any], Panel]] = {
    Table: resolve_table,
    Sequence: resolve_sequence,
    Flow: resolve_flow,
    Display: resolve_display,
    Diagram: resolve_diagram,
    Procedure: resolve_procedure,
    Note: resolve_note,
}


def resolve_block(context: DocumentContext, block: Block, anchored: bool = True) -> Panel:
    """Resolve a block into a panel. Only a block's first panel in a document is `anchored`."""
    builder = PanelBuilder(context, block, anchored)
    builder.open(block)
    if isinstance(block, Sequence) and block.as_ == "flow":
        return resolve_sequence_chart(builder, block)
    return RESOLVERS[type(block)](builder, block)
