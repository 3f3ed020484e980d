"""Reads the headings, paragraphs, lists and tables of HTML."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice
from typing import Any
from urllib.parse import unquote

import lxml.etree
import lxml.html

from aidcard.importers.limits import ImportLimit
from aidcard.importers.markers import BULLET, split_marker
from aidcard.importers.parts import Cell, Heading, ImportLocation, Item, Paragraph, Part, Row, Sheet
from aidcard.importers.readers import html_styles, images, plain
from aidcard.importers.readers.appearance import Appearance, Visible
from aidcard.importers.readers.equations import equation
from aidcard.importers.readers.formats import check_tags
from aidcard.importers.readers.spread import Spread
from aidcard.importers.records import ImportNotes, Kind, quoted
from aidcard.importers.text import (
    BREAK,
    bounded,
    definition,
    linked,
    marked_up,
    runs_of,
    unstressed,
    without_start,
)
from aidcard.importers.wrapping import unwrapped
from aidcard.model.markup import Run
from aidcard.model.numbering import Numbering

_UNSEEN = {"script", "style", "head", "template", "noscript"}
_PLAIN, _GAP = Run(""), Run(" ")
_HEADINGS = {f"h{n}" for n in range(1, 7)}
_BLOCKS = {"table", "ol", "ul", "li", "p", "div", "dl", "dt", "dd", "pre", "blockquote", "hr"}
_BLOCKS |= {"html", "body", "main", "section", "article", "header", "footer", "aside", "center"}
_BLOCKS |= {"figure", "figcaption", "details", "summary", "form", "nav", "tr", "td", "th"}
_BLOCKS |= _HEADINGS


def read(
    text: str, at: ImportLocation, remarks: ImportNotes, *, markdown: bool = False
) -> Iterator[Part]:
    """With `markdown`, the HTML is part of a Markdown file, and stars in its text are emphasis."""
    check_tags(text, at)
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        root = lxml.html.document_fromstring(text.encode(errors="replace"), parser)
    except lxml.etree.ParserError:
        return
    for error in parser.error_log:
        if "depth" in error.message.lower():
            raise ImportLimit.TAG_DEPTH.passed(at)
    reader = _Reader(root, at, remarks, markdown)
    reader.keep_visible(root, Appearance())
    yield from reader.blocks(root, 0)


def appearance_inside(source: str, outside: Appearance, at: ImportLocation) -> Appearance:
    """Return the appearance of text inside one HTML tag that is used in Markdown."""
    check_tags(source, at)
    parser = lxml.html.HTMLParser(encoding="utf-8")
    root = lxml.html.document_fromstring(f"<body>{source}".encode(errors="replace"), parser)
    first = root.find("body/*")
    return outside if first is None else html_styles.look_of(html_styles.style_of(first), outside)


def _rows_of(element: Any) -> Iterator[list[Any]]:
    """Yield the cells of each row. As in a browser, cells outside any row form a row."""
    loose: list[Any] = []
    for child in sorted(element, key=lambda child: child.tag == "tfoot"):
        if child.tag in ("td", "th"):
            loose.append(child)
        elif child.tag == "tr" or element.tag != "tr":
            yield from [loose] if loose else []
            yield from _rows_of(child)
            loose = []
        else:
            loose += (cell for row in _rows_of(child) for cell in row)
    yield from [loose] if loose or element.tag == "tr" else []


class _Reader:
    def __init__(self, root: Any, at: ImportLocation, remarks: ImportNotes, markdown: bool) -> None:
        self.markdown = markdown
        self.first, self.remarks, self.visible = at, remarks, Visible(remarks)
        self.matched = html_styles.matched_rules(root)
        # The cells that have lost text, and the `col` elements that are hidden.
        self.shortened: set[Any] = set()

    def keep_visible(self, element: Any, appearance: Appearance) -> None:
        """Replace the contents of an element with what a browser would show."""
        at, removed = self.at(element), self.visible.removed
        if element.text:
            _set(element, "text", self.visible.text(element.text, appearance, at))
        for child in list(element):
            if child.tail:
                _set(child, "tail", self.visible.text(child.tail, appearance, self.at(child)))
            if child.tag in _UNSEEN:
                continue
            style = html_styles.style_of(child, self.matched.get(child))
            inner = html_styles.look_of(style, appearance)
            if child.tag == "col" and inner.hidden:
                self.shortened.add(child)
            elif _is_navigation(child):
                words = quoted(" ".join(child.text_content().split()))
                self.remarks.gather(
                    at.on(0), "left out a site's menus and buttons", words, Kind.LEFT_OUT
                )
                child.clear(keep_tail=True)
                child.tag = "template"
            elif html_styles.is_undisplayed(style) or (
                child.tag == "img" and (inner.hidden or inner.struck)
            ):
                # Unlike struck-out text, it takes up no cell in a row and no number in a list.
                self.visible.text(child.text_content(), inner, self.at(child))
                child.clear(keep_tail=True)
                child.tag = "template"
            else:
                self.keep_visible(child, inner)
        if element.tag == "math":
            text = equation(element, lambda token: token.text_content().strip(), at, self.remarks)
            element[:] = []
            _set(element, "text", text)
        if element.tag in ("td", "th") and self.visible.removed > removed:
            self.shortened.add(element)

    def at(self, element: Any) -> ImportLocation:
        return self.first.on(max(self.first.line, 1) + (element.sourceline or 1) - 1)

    def blocks(self, element: Any, depth: int) -> Iterator[Part]:
        runs = self.styled(element.text, _PLAIN)
        for child in [*element, None]:
            if child is None or child.tag in _BLOCKS or _holds_blocks(child):
                if any(run.text.strip() or run.image for run in runs):
                    yield from self.paragraphs(unwrapped(runs), element, depth)
                runs = []
                yield from self.block(child, depth) if child is not None else ()
            else:
                runs += self.runs(child, _PLAIN)
            if child is not None and child.tail:
                runs += self.styled(child.tail, _PLAIN)

    def paragraphs(self, runs: list[Run], element: Any, depth: int) -> Iterator[Part]:
        """Yield a paragraph, and an item for each of its lines that starts with a marker."""
        lines = [list(line) for broken, line in groupby(runs, lambda r: r is BREAK) if not broken]
        chunks: list[tuple[str, list[Run]]] = []
        for line in lines:
            typed = "".join(run.text for run in line if not run.image)
            marker, rest = ("", typed) if depth else split_marker(typed.lstrip())
            # Below another line, a plus or a minus is more likely a sign than a bullet.
            if marker and not (chunks and marker in "+−"):
                chunks.append((marker, without_start(line, len(typed) - len(rest))))
            elif chunks:
                chunks[-1][1].extend([BREAK, *line])
            else:
                chunks.append(("", line))
        at, names = self.at(element), _names(element) if element.tag in ("p", "li") else ()
        for n, (marker, line) in enumerate(chunks):
            if text := marked_up(line):
                item = Item(at, text, marker, names=() if n else names)
                yield item if marker else Paragraph(at, text, 4 * depth)

    def definitions(self, element: Any, depth: int) -> Iterator[Part]:
        terms: list[str] = []
        for child in (c for e in element for c in (e if e.tag == "div" else [e])):
            if child.tag == "dt":
                terms.append(self.text(child))
                continue
            parts = list(self.block(child, depth)) if child.tag not in _UNSEEN else []
            if any(terms) and parts and isinstance(parts[0], Paragraph):
                parts[0].text = definition(", ".join(terms), parts[0].text)
            elif any(terms):
                yield Paragraph(self.at(child), definition(", ".join(terms), ""), 4 * depth)
            terms = []
            yield from parts
        yield from (Paragraph(self.at(element), term, 4 * depth) for term in terms)

    def block(self, element: Any, depth: int) -> Iterator[Part]:
        at = self.at(element)
        if element.tag in _HEADINGS:
            text = unstressed(self.text(element)).replace("<br>", " ")
            yield Heading(at, text, int(element.tag[1]), _names(element))
        elif element.tag == "pre" and not len(element):
            for part in plain.read(element.text or "", at, self.remarks):
                yield Paragraph(part.at, part.text) if isinstance(part, Heading) else part
        elif element.tag == "dl":
            yield from self.definitions(element, depth)
        elif element.tag == "table" and element.find(".//table") is None:
            yield self.table(element)
        elif element.tag in ("ol", "ul"):
            style = element.get("type") if element.get("type") in tuple("AaIi") else "1"
            step = 1 if element.get("reversed") is None else -1
            start = 1 if step > 0 else len(element.findall("li"))
            count = _count(element.get("start"), start) - step
            for child in (child for child in element if child.tag not in _UNSEEN):
                parts = (self.blocks if child.tag == "li" else self.block)(child, depth + 1)
                first = next(parts, None)
                if child.tag == "li":
                    count = _count(child.get("value"), count + step)
                if child.tag == "li" and isinstance(first, Paragraph):
                    lettered = style != "1" and 0 < count < 4000
                    marker = f"{Numbering((style,)).label(0, count) if lettered else count}."
                    marker = marker if element.tag == "ol" else BULLET
                    first = Item(self.at(child), first.text, marker, 4 * depth)
                yield from filter(None, [first])
                yield from parts
        else:
            if element.tag == "table":
                self.remarks.say(at, "read this table as page layout, because it contains another")
            yield from self.blocks(element, depth)

    def table(self, table: Any) -> Sheet:
        spread = Spread(self.at(table))
        rows = list(_rows_of(table))
        ImportLimit.TABLE_CELLS.check(sum(map(len, rows)), spread.at)
        for number, row in enumerate(rows):
            spread.next_row()
            for cell_element in row:
                down = min(_number(cell_element.get("rowspan")), len(rows) - number)
                text = self.text(cell_element)
                emptied = not text and cell_element in self.shortened
                around = (cell_element, cell_element.getparent())
                colour = next(filter(None, (self.style(e).get("background") for e in around)), "")
                cell = Cell(text, self.at(around[1]), emptied=emptied, colour=colour)
                spread.add(cell, _number(cell_element.get("colspan")), down)
        title = "".join(
            unstressed(self.text(cell_element)) for cell_element in table.findall("caption")
        )
        return Sheet(
            self.at(table), self.shown_columns(table, spread.rows()), title, names=_names(table)
        )

    def shown_columns(self, table: Any, rows: list[Row]) -> list[Row]:
        hidden: list[bool] = []
        for column in islice(table.iter("col"), ImportLimit.COLUMNS.most):
            hidden += [column in self.shortened] * _number(column.get("span"))
        if not any(hidden):
            return rows
        self.remarks.say(self.at(table), "left out this table's hidden columns", Kind.LEFT_OUT)
        return [[c for c in row if hidden[c.column : c.column + 1] != [True]] for row in rows]

    def text(self, element: Any) -> str:
        return marked_up(unwrapped(self.runs(element, _PLAIN)))

    def style(self, element: Any) -> html_styles.Style:
        return html_styles.style_of(element, self.matched.get(element))

    def styled(self, text: str | None, style: Run) -> list[Run]:
        if not (self.markdown and text and text.count("*") + text.count("_") > 1):
            return _styled(text, style)
        runs = [
            replace(
                style,
                text=r.text or r.link,
                bold=r.bold or style.bold,
                italic=r.italic or style.italic,
            )
            for r in runs_of(bounded(text))
        ]
        return [
            *_styled(" " * text[0].isspace(), style),
            *runs,
            *_styled(" " * text[-1].isspace(), style),
        ]

    def runs(self, element: Any, style: Run) -> list[Run]:
        tag, css = element.tag, (element.get("style") or "").replace(" ", "")
        if tag in _UNSEEN:
            return []
        if tag == "img":
            width, height = (images.points(self.style(element).get(s)) for s in ("width", "height"))
            source, words = element.get("src", ""), element.get("alt", "")
            return [images.named(source, words, (width, height), self.at(element), self.remarks)]
        bold = tag in ("b", "strong") and "font-weight:normal" not in css
        bold = bold or "font-weight:700" in css or "font-weight:bold" in css
        italic = tag in ("i", "em") or "font-style:italic" in css
        if bold or italic:
            style = replace(style, bold=style.bold or bold, italic=style.italic or italic)
        if tag == "a":
            target = element.get("href", "")
            style = linked(style, target if "://" in target else unquote(target), self.first.file)
        gap: list[Run] = [BREAK] * (tag in _BLOCKS or tag == "br")
        runs: list[Run] = (
            gap + [Run(_list_marker(element))] * (tag == "li") + self.styled(element.text, style)
        )
        for child in element:
            runs += self.runs(child, style) + self.styled(child.tail, style)
        return runs if tag == "br" else runs + gap


def _is_navigation(element: Any) -> bool:
    """Return whether an element is a menu, or a button that a site adds to each heading."""
    if element.tag == "a" and element.getparent().tag in _HEADINGS:
        is_sign = element.text_content().strip() in ("¶", "#", "§", "🔗")
        return is_sign and not element.get("id") and element.get("href", "").startswith("#")
    is_menu = element.tag == "nav" or element.get("role") == "navigation"
    return is_menu or "mw-editsection" in element.get("class", "").split()


def _names(element: Any) -> tuple[str, ...]:
    """Return the anchors in an element, and those of an empty one right before it."""
    before = element.getprevious()
    is_empty = before is not None and before.tag in ("a", "span") and not before.text_content()
    nodes = [*element.iter(), *[before] * is_empty]
    return tuple(filter(None, (node.get(key) for node in nodes for key in ("id", "name"))))


def _list_marker(item: Any) -> str:
    parent = item.getparent()
    return f"{parent.index(item) + 1}. " if parent.tag == "ol" else "- "


def _set(element: Any, name: str, text: str) -> None:
    # lxml reads control characters, but refuses to be given them.
    if text != getattr(element, name):
        setattr(element, name, re.sub("[\0-\x08\x0b-\x1f\ufffe\uffff]", " ", text))


def _styled(text: str | None, style: Run) -> list[Run]:
    if text == " " and style is _PLAIN:
        return [_GAP]
    return [Run(text, style.bold, style.italic, style.url, style.link)] if text else []


def _holds_blocks(element: Any) -> bool:
    if not len(element) or element.tag in _UNSEEN:
        return False
    return next(element.iter("table", "ol", "ul", "p"), None) is not None


def _count(typed: str | None, default: int) -> int:
    return int(typed) if typed and re.fullmatch(r" *\d{1,9} *", typed) else default


def _number(typed: str | None) -> int:
    typed = (typed or "").strip()
    return max(min(int(typed[:9]), 1000), 1) if typed.isdecimal() else 1
