"""Write words and paragraphs as CommonMark, escaping whatever in them would be read as markup."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from urllib.parse import quote

from aidcard.document.inline import Body, Inline, Inlines, Paragraph, with_lead_and_tail
from aidcard.exporters.bundle import ExportBundle
from aidcard.model.assets import Image

_SPECIAL = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|<(?![\s\d=])|&(?=#?\w+;)|!$")
_OPENS_BLOCK = re.compile(r"^(?:\d{1,9}(?=[.)](?:\s|$))|(?=[#>]|[-+](?:\s|$)|[-=\s]+$))")
_SUFFIXES = {"image/svg+xml": ".svg", "image/jpeg": ".jpg"}
# A placeholder for an anchor, kept only if a link uses it. No text of a game contains \0.
ANCHOR = re.compile("\0([^\0]*)\0")
# Markdown has no shading, so each style of mark becomes a symbol.
_SIGNS = {"shaded": "▒", "boxed": "□", "dark": "■", "bold": "●", "dotted": "◦"}

# A chunk is the lines of one paragraph, list or table.
Chunks = Iterator[list[str]]


class MarkdownWriter:
    """Formats text for the Markdown `file`. `homes` maps each block and book id to its file."""

    def __init__(self, bundle: ExportBundle, homes: dict[str, str]) -> None:
        self._bundle, self._homes = bundle, homes
        self._images: dict[Image, str] = {}
        self.file = ""
        self.used_anchors: set[str] = set()

    def words(self, words: Inlines) -> str:
        def linked(href: str, inlines: Iterable[tuple[str, str]]) -> str:
            text = "".join(text for _, text in inlines)
            return f"[{text}]({self._destination(href)})" if href and text.strip() else text

        runs = []
        for style, inlines in groupby(
            words, lambda inline: (inline.bold or inline.role == "cue", inline.italic)
        ):
            texts = (
                (
                    inline.href,
                    self.image(inline.image.file, inline.text)
                    if inline.image
                    else _escape(inline.text),
                )
                for inline in inlines
            )
            runs.append((style, "".join(linked(*run) for run in groupby(texts, itemgetter(0)))))
        markdown = ""
        for n, ((bold, italic), text) in enumerate(runs):
            (next_style, after) = runs[n + 1] if n + 1 < len(runs) else ((False, False), "")
            after = "*" if any(next_style) and after[:1].strip() else after[:1]
            markdown += _emphasise(text, bold, italic, markdown[-1:], after)
        return markdown

    def line(self, words: Inlines) -> str:
        """Format words that start a line, where more characters have a meaning in Markdown."""
        return _OPENS_BLOCK.sub(r"\g<0>\\", self.words(words).strip(), count=1)

    def paragraph(self, words: Inlines) -> list[str]:
        return [self.line(words)] if words else []

    def body(self, body: Body) -> list[str]:
        lines: list[str] = []
        for part in body:
            lines += [""] if lines else []
            if isinstance(part, Paragraph):
                lines.append(self.line(part.words))
                continue
            numbers = [marker[:-1] for marker, _ in part.items]
            # Markdown renumbers a list from its first number, so other numbering becomes text.
            consecutive = part.ordered and all(
                number == str(int(numbers[0]) + n) for n, number in enumerate(numbers)
            )
            for marker, inner in part.items:
                if consecutive or marker == "•":
                    lines += list_item(marker if consecutive else "-", self.body(inner))
                else:
                    lines += list_item("-", self.body(with_lead_and_tail(inner, (Inline(marker),))))
        return lines

    def table(self, rows: list[list[Inlines]]) -> list[str]:
        texts = [[self.words(cell).strip() for cell in row] for row in rows]
        widths = [min(max(3, *map(len, column)), 30) for column in zip(*texts, strict=True)]
        texts.insert(1, ["-" * width for width in widths])
        return [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in texts]

    def image(self, image: Image, description: str) -> str:
        if image not in self._images:
            suffix = _SUFFIXES.get(image.media_type, f".{image.media_type.partition('/')[2]}")
            self._images[image] = self._bundle.add(f"image_{image.key[:8]}", suffix, image.data)
        return f"![{_escape(description)}]({self._images[image]})"

    def _destination(self, href: str) -> str:
        if href.startswith("#"):
            self.used_anchors.add(href[1:])
            file = self._homes[href[1:].partition(".")[0]]
            href = href if file == self.file else file + href
        return quote(href, safe="%/:?#@!&=+,;$~*'")


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).replace("\n", "<br>")


def style_signs(styles: Container[str]) -> Inlines:
    signs = "".join(sign for style, sign in _SIGNS.items() if style in styles)
    return (Inline(signs),) if signs else ()


def anchors(*names: str) -> str:
    return "".join(f"\0{name}\0" for name in names if name)


def list_item(marker: str, lines: list[str]) -> list[str]:
    first, *rest = lines or [""]
    indent = " " * (len(marker) + 1)
    return [f"{marker} {first}", *(indent + line if line else "" for line in rest)]


def _emphasise(text: str, bold: bool, italic: bool, before: str, after: str) -> str:
    """Emphasise text with stars where Markdown is sure to accept them, and otherwise with tags."""
    core = text.strip()
    if not core or not (bold or italic):
        return text
    left, right = text[: text.index(core)], text[text.index(core) + len(core) :]
    if _allows_star(left[-1:] or before, core[0]) and _allows_star(right[:1] or after, core[-1]):
        stars = "*" * (2 * bold + italic)
        return f"{left}{stars}{core}{stars}{right}"
    core = f"<i>{core}</i>" if italic else core
    return left + (f"<b>{core}</b>" if bold else core) + right


def _allows_star(outside: str, inside: str) -> bool:
    if not outside or outside.isspace():
        return True
    return outside != "*" and (inside.isalnum() or unicodedata.category(outside)[0] == "P")
