"""Write a block's resolved panel as Markdown."""

from collections.abc import Iterable

from aidcard.document.diagram import BoxOfPictures
from aidcard.document.display import DisplayContent
from aidcard.document.grid import GridContent
from aidcard.document.inline import (
    Bullets,
    Inline,
    Inlines,
    Paragraph,
    plain,
    spaced,
    styled,
    with_lead_and_tail,
)
from aidcard.document.panel import Panel, Section, SectionEntry, SideBox, bodies_in
from aidcard.document.resolver import DocumentContext
from aidcard.document.sequence import StepList
from aidcard.exporters.markdown.diagrams import diagram_lines
from aidcard.exporters.markdown.displays import display_chunks
from aidcard.exporters.markdown.inline import (
    Chunks,
    MarkdownWriter,
    anchors,
    list_item,
    style_signs,
)
from aidcard.exporters.mermaid import flowchart
from aidcard.model.base import Block
from aidcard.model.flow import Flow


def panel_chunks(
    writer: MarkdownWriter, context: DocumentContext, block: Block, panel: Panel, level: int
) -> Chunks:
    meta = spaced(panel.badge, panel.rule, gap=(Inline(", "),))
    yield heading_of(writer, level, spaced(panel.title, _in_brackets(meta, "()")), panel.anchor)
    yield from [sidebar_lines(writer, panel.sidebar)] if panel.sidebar else ()
    yield from _sections(writer, panel.lead)
    if isinstance(panel.content, GridContent):
        yield from _grid(writer, panel.content)
    elif isinstance(panel.content, StepList) and panel.content.steps:
        yield _steps(writer, panel.content)
    elif isinstance(block, Flow) and block.nodes:
        yield ["```mermaid", *flowchart(context, block, whole=True), "```"]
    elif isinstance(panel.content, DisplayContent):
        yield from display_chunks(writer, panel.content)
    elif isinstance(panel.content, BoxOfPictures):
        yield diagram_lines(writer, panel.content)
    else:
        yield [
            line for body in bodies_in(panel.content) for line in list_item("-", writer.body(body))
        ]
    yield from _sections(writer, panel.foot)
    yield from footnote_chunks(writer, panel.footnotes)


def heading_of(writer: MarkdownWriter, level: int, words: Inlines, *names: str) -> list[str]:
    text = writer.words(words).strip()
    text = text[:-1] + "\\#" if text.endswith("#") else text
    return [f"{'#' * min(level, 6)} {anchors(*names)}{text}"]


def sidebar_lines(writer: MarkdownWriter, box: SideBox | None) -> list[str]:
    title = (Paragraph(styled(box.title, bold=True)),) if box and box.title else ()
    return [f"> {line}".rstrip() for line in writer.body((*title, *box.body))] if box else []


def footnote_chunks(writer: MarkdownWriter, notes: Iterable[SectionEntry]) -> Chunks:
    return (writer.body(with_lead_and_tail(note.body, note.key)) for note in notes)


def _in_brackets(words: Inlines, pair: str) -> Inlines:
    return (Inline(pair[0]), *words, Inline(pair[1])) if words else ()


def _sections(writer: MarkdownWriter, sections: Iterable[Section]) -> Chunks:
    for section in sections:
        if section.title:
            titles = (part for part in section.title.body if isinstance(part, Paragraph))
            yield [writer.line(styled(title.words, bold=True)) for title in titles]
        if section.role == "text":
            yield from (writer.body(entry.body) for entry in section.entries)
        elif section.role in ("bullets", "numbered"):
            yield writer.body((Bullets(tuple((plain(e.key), e.body) for e in section.entries)),))
        else:
            lines = []
            for entry in section.entries:
                key = styled(style_signs({entry.style}) or entry.key, bold=True)
                lines += list_item("-", writer.body(with_lead_and_tail(entry.body, key)))
            yield lines


def _grid(writer: MarkdownWriter, grid: GridContent) -> Chunks:
    """Write a grid. Markdown has one header row and no spans, so spanning cells are repeated."""
    yield writer.paragraph(styled(grid.over, italic=True))
    count = grid.column_count
    head: list[Inlines] = [grid.corner.words, *[()] * (count - 1)]
    for cell in (cell for line in grid.head for cell in line):
        for c in range(cell.column, cell.column + cell.across):
            head[c] = spaced(head[c], cell.words)
    rows: list[list[Inlines]] = [[()] * count for _ in grid.rows]
    for r, row in enumerate(grid.rows):
        for cell in (row.key, *row.cells):
            words = spaced(cell.words, style_signs(cell.styles))
            for covered in rows[r : r + cell.down]:
                covered[cell.column : cell.column + cell.across] = [words] * cell.across
    if grid.groups:
        labels = {r: styled(group.title, bold=True) for group in grid.groups for r in group.rows}
        head, rows = [(), *head], [[labels.get(r, ()), *row] for r, row in enumerate(rows)]
    yield writer.table([head, *rows])


def _steps(writer: MarkdownWriter, level: StepList) -> list[str]:
    """Write steps as a list. Markdown only counts 1, 2, 3, so other labels become text."""
    lines = []
    for n, (step, inner) in enumerate(((inner.line, inner) for inner in level.steps), 1):
        is_numbered = step.label.rstrip(".") == str(n)
        label = (Inline(f"{step.label.rstrip('.')}."),) if level.ordered and not is_numbered else ()
        tags = spaced(*(_in_brackets(tag.words, "[]") for tag in step.tags))
        if step.bar:
            bar = spaced(label, styled(step.bar, bold=True), tags, _in_brackets(step.rule, "()"))
            body = writer.body((Paragraph(bar), *step.body))
        else:
            body = writer.body(with_lead_and_tail(step.body, spaced(label, tags)))
        body[0] += anchors(step.anchor)
        for aside in step.asides:
            body += ["", *(f"> {line}".rstrip() for line in writer.body(aside))]
        body += ["", *sidebar_lines(writer, step.sidebar)] if step.sidebar else []
        body += ["", *_steps(writer, inner.steps)] if inner.steps else []
        for closing in filter(None, (inner.until, inner.closing)):
            body += ["", writer.line(closing)]
        lines += list_item(f"{n}." if is_numbered else "-", body)
    return lines
