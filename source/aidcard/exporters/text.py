"""Turn a game's text into plain text or HTML, with the words that it prints."""

from collections.abc import Callable, Iterable
from functools import cached_property
from html import escape

from aidcard.document.frame import DOT, resolve_frame
from aidcard.document.inline import (
    Body,
    Inline,
    Inlines,
    Paragraph,
    plain,
    spaced,
    without_footnote_signs,
)
from aidcard.document.resolver import DocumentContext, TextResolver
from aidcard.exporters.bundle import ExportBundle, check_bytes
from aidcard.model.base import Element, Item
from aidcard.model.text import Cell, Line, Prose


class ExportText:
    """Resolves links and values in text, and drops the footnote signs of `unsure` notes."""

    def __init__(self, context: DocumentContext) -> None:
        self.index, self.game = context.index, context.index.game
        self._resolver = TextResolver(context, Element())
        self._size = 0

    @cached_property
    def edition(self) -> str:
        """The game and its revision on one line, as a card's footer names them."""
        frame = resolve_frame(self._resolver.context, None, False)
        words = without_footnote_signs(spaced(frame.game, frame.revision, gap=DOT))
        return " ".join(plain(words).split())

    def words(self, line: Line | None) -> Inlines:
        return without_footnote_signs(self._resolver.words(line))

    def body(self, line: Line | None) -> Body:
        return self._resolver.body(line) if isinstance(line, Prose) else self.line(line)

    def line(self, line: Line | None) -> Body:
        return (Paragraph(self.words(line)),) if line else ()

    def plain(self, line: Line | None) -> str:
        def to_text(words: Inlines) -> str:
            return "".join(inline.text for inline in without_footnote_signs(words))

        spaced = not isinstance(line, Cell)
        return self.count_bytes("\n".join(lines_of(self.body(line), to_text, spaced=spaced)))

    def count_bytes(self, text: str) -> str:
        """Count `text` towards the export's size limit, and return it.

        Merged cells and shared modifiers can repeat one text many times.
        """
        self._size += len(text)
        check_bytes(self._size)
        return text

    def omit_markup(
        self,
        bundle: ExportBundle,
        owner: Item,
        lines: Iterable[Line],
        *,
        emphasis: bool = True,
        links: bool = True,
    ) -> None:
        """Record the emphasis, images and links that these lines lose as plain text."""
        for line in lines:
            words = self.words(line)
            styled = emphasis and any(inline.bold or inline.italic for inline in words)
            bundle.omit("emphasis in", [owner], when=styled)
            coloured = any(inline.colour or inline.highlight for inline in words)
            bundle.omit("the colours of words in", [owner], when=coloured)
            has_image = any(inline.image for inline in words)
            bundle.omit("images (their descriptions are kept) in", [owner], when=has_image)
            linked = links and any(run.link or run.url for run in line.runs)
            bundle.omit("links (their words are kept) in", [owner], when=linked)


def lines_of(body: Body, to_text: Callable[[Inlines], str], *, spaced: bool = False) -> list[str]:
    """Return a line for each paragraph and list item. `spaced` adds empty lines between them."""
    lines: list[str] = []
    for part in body:
        lines += [""] if spaced and lines else []
        if isinstance(part, Paragraph):
            lines.append(to_text(part.words))
            continue
        for marker, item in part.items:
            first, *rest = lines_of(item, to_text) or [""]
            lines += [f"{marker} {first}", *(f"  {line}" for line in rest)]
    return lines


def html_of(words: Inlines, escape_text: Callable[[str], str] = escape) -> str:
    """Return words as HTML with their emphasis. An image becomes its description."""

    def to_html(inline: Inline) -> str:
        text = "<br>" if inline.text == "\n" else escape_text(inline.text)
        text = f"<i>{text}</i>" if inline.italic and text else text
        return f"<b>{text}</b>" if inline.bold and text else text

    return "".join(map(to_html, words)).replace("</b><b>", "").replace("</i><i>", "")
