"""Resolve a flow into a chart."""

from aidcard.analysis.index import Named
from aidcard.document.chart.builder import ChartBuilder
from aidcard.document.chart.content import BoxShape, ChartBox
from aidcard.document.inline import Body, Paragraph, spaced, styled, with_lead_and_tail
from aidcard.document.panel import Panel
from aidcard.document.panel_builder import PanelBuilder
from aidcard.model.base import heading
from aidcard.model.flow import MAX_COLUMNS, Flow, Node


def resolve_flow(builder: PanelBuilder, flow: Flow) -> Panel:
    if not flow.nodes:
        return builder.close()
    chart = ChartBuilder(builder)
    frames: dict[str, int] = {}
    for node in flow.nodes:
        around = flow.around(node)
        for group in (group for group in around if group.id not in frames):
            title = styled(builder.words(heading(group)), bold=True) + builder.mark(group)
            frames[group.id] = chart.group(title, builder.rule(group.rule))
        box = ChartBox(
            _outline(node, not chart.boxes),
            _body(chart, node),
            tuple(map(builder.remark, node.aside)),
            groups=tuple(frames[group.id] for group in around),
            column=min(node.column, MAX_COLUMNS) - 1 if node.column else None,
            colour=builder.colour(node.colour),
        )
        source = chart.box_at[node.at] = chart.add(box)
        for arrow in node.arrows:
            found = builder.index.jump(arrow.to.name, arrow.to.at)
            if isinstance(found, Named) and found.home and found.home.at == flow.at:
                target = found.thing.at
            elif (target := f"{node.at} {arrow.to.name}") not in chart.box_at:
                chart.box_at[target] = chart.connector(builder.target(arrow.to), box.groups)
            chart.arrow(source, target, builder.words(arrow.label) + builder.mark(arrow))
    return chart.panel(fixed=flow.order == "fixed")


def _outline(node: Node, first: bool) -> BoxShape:
    if node.elsewhere:
        return "away"
    if node.ask:
        return "question"
    return "end" if node.end else "start" if first else "action"


def _body(chart: ChartBuilder, node: Node) -> Body:
    builder = chart.builder
    title = styled(builder.words(node.title), bold=True)
    ask = styled(builder.words(node.ask), bold=not title)
    head = spaced((title or ask) + builder.mark(node), builder.rule(node.rule))
    body = builder.body(node.text)
    if title or ask:
        body = (Paragraph(head), *body, *((Paragraph(ask),) if title and ask else ()))
    elif body:
        body = with_lead_and_tail(body, (), builder.rule(node.rule), builder.mark(node))
    elif not node.elsewhere:
        body = (Paragraph(spaced(styled(builder.words(heading(node)), bold=True), head)),)
    if node.elsewhere:
        where = builder.words(node.elsewhere)
        where = styled(where, italic=True) if body else spaced(chart.go_to(where), head)
        body = (*body, Paragraph(where))
    return body
