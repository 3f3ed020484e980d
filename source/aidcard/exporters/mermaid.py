"""Export `mermaid`: a flowchart for each flow and each sequence."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from aidcard.analysis.index import Named
from aidcard.document.blocks import resolve_block
from aidcard.document.chart.content import BoxShape, ChartContent
from aidcard.document.inline import (
    Body,
    Inline,
    Inlines,
    Paragraph,
    spaced,
    styled,
    without_footnote_signs,
)
from aidcard.document.resolver import DocumentContext, TextResolver
from aidcard.exporters.bundle import ExportBundle
from aidcard.exporters.text import ExportText, html_of, lines_of
from aidcard.model.base import ColourRef, heading
from aidcard.model.flow import Flow, Node
from aidcard.model.sequence import Sequence
from aidcard.model.text import Line
from aidcard.model.walk import walk

_BRACKETS: dict[BoxShape, tuple[str, str]] = {
    "start": ("[", "]"),
    "action": ("[", "]"),
    "question": ("{{", "}}"),
    "end": ("([", "])"),
    "away": (">", "]"),
}
_KEYWORD = re.compile(
    r"(end|graph|flowchart|subgraph|style|linkStyle|class|classDef|click|call|href|default"
    r"|interpolate|direction|accTitle|accDescr|swimlane)\b"
    # Mermaid stores nodes in a plain JavaScript object, which already has these keys.
    r"|(constructor|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf)$"
)
_ENTITIES = {'"': "quot", "<": "lt", ">": "gt", "&": "amp"}
# What would end a label, or be read as an entity, Markdown, mathematics, an icon or a directive.
_SPECIAL = re.compile(
    r"""["<>&#`*_\\$~\[\]|]|%(?=%)|:(?!\s|\d)|(?<=direction)\s|^[-+](?=\s)|(?<=\d)[.)](?=\s|$)"""
)


@dataclass(frozen=True)
class _MermaidBox:
    id: str
    outline: BoxShape
    body: Body
    # The id and title of each group that contains the box, outermost first.
    groups: tuple[tuple[str, Body], ...]


# Each arrow's source id, target id and label.
Arrows = list[tuple[str, str, Body]]


def export_mermaid(context: DocumentContext) -> ExportBundle:
    texts, bundle, game = ExportText(context), ExportBundle(), context.index.game
    charts: list[Flow | Sequence] = [flow for flow in game.flows if flow.nodes]
    charts += (sequence for sequence in game.sequences if sequence.steps)
    for block in charts:
        # A JSON string is also a valid YAML string.
        title = json.dumps(texts.plain(heading(block)), ensure_ascii=False)
        lines = ["---", f"title: {title}", "---", *flowchart(context, block)]
        # In a comment, `%%{` would start a directive.
        lines.append(f"%% {texts.edition.replace('%', '％')}")
        bundle.add(block.id, ".mmd", "\n".join([*lines, ""]).encode())
        nodes = block.nodes if isinstance(block, Flow) else ()
        groups = block.groups if isinstance(block, Flow) else ()
        used = {"column": any(node.column for node in nodes)}
        used["order"] = isinstance(block, Flow) and block.order == "fixed"
        used["aside"] = any(node.aside for node in nodes)
        used["rule"] = bool(block.rule) or any(member.rule for member in nodes + groups)
        bundle.omit_keys(block, dict(used))
        bundle.omit("the colours of", [block], when=any(walk(block, ColourRef)))
        texts.omit_markup(bundle, block, walk(block, Line), emphasis=False)
    charted = {block.id for block in charts}
    others = (item for item in (*game.blocks, *game.books) if item.id not in charted)
    bundle.omit("everything that has no nodes or steps:", others)
    return bundle


def flowchart(
    context: DocumentContext, block: Flow | Sequence, *, whole: bool = False
) -> list[str]:
    """Return a block as lines of Mermaid. `whole` adds rule numbers, asides and footnote signs."""
    if isinstance(block, Flow) and not whole:
        boxes, arrows = _from_model(context, block)
    else:
        boxes, arrows = _from_document(context, block, whole)
    lines = ["flowchart TD"]
    for box in boxes:
        opening, closing = _BRACKETS[box.outline]
        lines.append(f"  {box.id}{opening}{_label(box.body)}{closing}")
    lines += _subgraphs(boxes, 0)
    for source, target, label in arrows:
        lines.append(f"  {source} -->{f'|{_label(label)}|' if label else ''} {target}")
    return lines


def _from_model(context: DocumentContext, flow: Flow) -> tuple[list[_MermaidBox], Arrows]:
    texts, resolver = ExportText(context), TextResolver(context, flow)
    taken = {member.id for member in (*flow.nodes, *flow.groups)}
    ids = {member.at: _id(member.id, taken) for member in (*flow.nodes, *flow.groups)}
    boxes: list[_MermaidBox] = []
    arrows: Arrows = []
    for node in flow.nodes:
        groups = tuple((ids[group.at], texts.line(heading(group))) for group in flow.around(node))
        boxes.append(_MermaidBox(ids[node.at], _outline(node), _node_text(texts, node), groups))
        for arrow in node.arrows:
            found = context.index.jump(arrow.to.name, arrow.to.at)
            target = found.thing.at if isinstance(found, Named) else arrow.to.name
            if target not in ids:
                ids[target] = _id(f"to-{arrow.to.name}", taken, fresh=True)
                where = Paragraph(without_footnote_signs(resolver.target(arrow.to)))
                boxes.append(_MermaidBox(ids[target], "away", (where,), groups))
            arrows.append((ids[node.at], ids[target], texts.line(arrow.label)))
    return boxes, arrows


def _outline(node: Node) -> BoxShape:
    return "away" if node.elsewhere else "question" if node.ask else "end" if node.end else "action"


def _node_text(texts: ExportText, node: Node) -> Body:
    """Return a box's text as `import` reads it: a bold title, then separated paragraphs."""
    parts = (*texts.body(node.text), *texts.line(node.ask), *texts.line(node.elsewhere))
    gap = Paragraph(())
    body = tuple(paragraph for part in parts for paragraph in (gap, part))[1:]
    if not node.title:
        return body or texts.line(heading(node))
    return Paragraph(styled(texts.words(node.title), bold=True)), *(body or (gap,))


def _from_document(
    context: DocumentContext, block: Flow | Sequence, keep_signs: bool
) -> tuple[list[_MermaidBox], Arrows]:
    charted = replace(block, as_="flow") if isinstance(block, Sequence) else block
    chart = resolve_block(context, charted).content
    assert isinstance(chart, ChartContent)
    frames: dict[int, str] = {}

    def text(*bodies: Body) -> Body:
        lines = (line for body in bodies for line in _paragraphs(body))
        return tuple(
            Paragraph(line if keep_signs else without_footnote_signs(line)) for line in lines
        )

    def frame(group: int) -> tuple[str, Body]:
        title = (Paragraph(chart.groups[group].title),)
        return frames.setdefault(group, f"g{len(frames) + 1}"), text(title)

    boxes = [
        _MermaidBox(
            f"n{n}", box.outline, text(box.body, *box.asides), tuple(map(frame, box.groups))
        )
        for n, box in enumerate(chart.boxes, 1)
    ]
    return boxes, [
        (boxes[a.source].id, boxes[a.target].id, text((Paragraph(a.label),)) if a.label else ())
        for a in chart.arrows
    ]


def _paragraphs(body: Body) -> Iterator[Inlines]:
    for part in body:
        if isinstance(part, Paragraph):
            yield part.words
            continue
        for marker, item in part.items:
            first, *rest = [*_paragraphs(item)] or [()]
            yield from (spaced((Inline(marker),), first), *rest)


def _id(name: str, taken: set[str], *, fresh: bool = False) -> str:
    """Return `name` as a valid Mermaid id, and add it to `taken`.

    With `fresh`, it is always unique.
    """
    safe = re.sub(r"-(?=-|$)|[^\w-]", "_", name)
    safe = f"{safe.replace('-', '_')}_" if _KEYWORD.match(safe) else safe
    while safe in taken and (fresh or safe != name):
        safe += "_"
    taken.add(safe)
    return safe


def _subgraphs(boxes: list[_MermaidBox], depth: int) -> Iterator[str]:
    indent = "  " * (depth + 1)
    yield from (indent + box.id for box in boxes if len(box.groups) == depth > 0)
    for group in dict.fromkeys(box.groups[depth] for box in boxes if box.groups[depth:]):
        yield f"{indent}subgraph {group[0]} [{_label(group[1])}]"
        members = [box for box in boxes if box.groups[depth : depth + 1] == (group,)]
        yield from _subgraphs(members, depth + 1)
        yield f"{indent}end"


def _label(body: Body) -> str:
    lines = lines_of(body, lambda words: html_of(words, _escape))
    # HTML would collapse the indent of a nested list.
    lines = [re.sub(r"^(  )+", lambda indent: "#160;" * len(indent[0]), line) for line in lines]
    return '"' + ("<br>".join(lines) or " ") + '"'


def _escape(text: str) -> str:
    return _SPECIAL.sub(lambda match: f"#{_ENTITIES.get(match[0], ord(match[0]))};", text)
