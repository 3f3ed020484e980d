"""Reads Markdown, including GitHub's tables, wiki links, and charts in code fences."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import cache
from html import unescape as html_text
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from aidcard.importers.limits import ImportBudget, ImportLimit
from aidcard.importers.markers import BULLET, is_bullet, split_marker
from aidcard.importers.parts import (
    CannotImport,
    Cell,
    Heading,
    ImportLocation,
    Item,
    Paragraph,
    Part,
    Sheet,
)
from aidcard.importers.readers import dot, images, markdown_dialects, mermaid, plain
from aidcard.importers.readers.appearance import Appearance, Visible
from aidcard.importers.readers.inline_tags import EMPTY_TAGS, OpenTags, appearance_inside
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.text import (
    BREAK,
    bounded,
    definition,
    linked,
    literal,
    marked_up,
    unstressed,
)
from aidcard.importers.wrapping import unwrapped
from aidcard.model.markup import BAR, LINK, Run

# A list and its item each count as a level.
_DEEPEST = 2 * ImportLimit.LEVELS.most + 4
_FRONT = re.compile(r"---[ \t]*\n((?>[\w-]+:.*\n|[ \t#-].*\n|\n)*?)---[ \t]*\n")
_RULE = re.compile(r"[\s|:]*+-[\s|:-]*+")
_TAG = re.compile(r"<(/?)(\w+)")
_KNOWN_TAGS = "a span u sup sub small big font div p center code kbd mark ins abbr nobr"
_KNOWN_TAGS += " s del strike"
_BOLD_NUMBER = re.compile(r"(\*\*|__)(\S{1,30}?)(?:\1\s+|\s++(?=.*\1))")
_HELD = re.compile(r"data:image/[\w+]+;base64,[A-Za-z0-9+/=]*")
_SETTING = re.compile(r"""\b(src|alt|width|height) ?= ?(["'])(.*?)\2""", re.I)
_CAPTION = re.compile(r"(?:Table)?: (.+)")
_QUOTE = re.compile(r"^(?>(?: *+> ?)+)")


@cache
def _block_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable("table")
    # In a rulebook, indented text is an outline, not code.
    parser.disable(["code", "inline"])
    parser.block.ruler.before("table", "count", _count)
    return parser


def _count(state: StateBlock, line: int, _: int, __: bool) -> bool:
    """Raise if the Markdown is too deep or too long. The parser calls this for each block."""
    at = state.env["at"].on(line + 1)
    if state.level >= _DEEPEST - 3:
        raise ImportLimit.LEVELS.passed(at)
    # A cell has three tokens, and an item at most seven.
    if len(state.tokens) > 4 * ImportLimit.CELLS.most + 7 * ImportLimit.PARAGRAPHS.most:
        raise ImportLimit.PARAGRAPHS.passed(at)
    return False


@cache
def _inline_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough")
    parser.inline.ruler.before("link", "wiki", _wiki)
    return parser


def _wiki(state: StateInline, silent: bool) -> bool:
    if not (match := LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("wiki", "", 0)
        token.info, token.content = match[1].rstrip("\\"), match[2] or match[1].lstrip("#")
    state.pos = match.end()
    return True


def read(text: str, at: ImportLocation, remarks: ImportNotes) -> Iterator[Part]:
    # The parser makes a whole table before it can be stopped.
    framed = len(re.findall(r"(?m)^[ >]*+\|", text))
    ImportLimit.CELLS.check(text.count("|") - framed, at)
    if (front := _FRONT.match(text)) and (keys := re.findall(r"(?m)^([\w-]+):(.*)", front[1])):
        text = "\n" * front[0].count("\n") + text[front.end() :]
        titled = re.search(r"(?m)^# ", text)
        for key, value in keys:
            if key == "title" and not titled:
                yield Heading(at.on(1), literal(value.strip(" \"'")), 1)
            else:
                remarks.gather(at, "front matter was not used", key, Kind.LEFT_OUT)
    reader = _Reader(markdown_dialects.standard(text, at, remarks), at, remarks)
    reader.is_homebrewery, found = markdown_dialects.is_homebrewery(text), False
    for part in _captioned(reader.parts()):
        found = found or not isinstance(part, Heading)
        yield part
    if reader.refusals and not found:
        raise reader.refusals[0]


def _captioned(parts: Iterator[Part]) -> Iterator[Part]:
    """Give each table the caption that Pandoc allows above it or below it."""
    held: Part | None = None
    for part in parts:
        sheet, line = (held, part) if isinstance(held, Sheet) else (part, held)
        caption = isinstance(line, Paragraph) and _CAPTION.match(line.text)
        if caption and isinstance(sheet, Sheet) and not sheet.title:
            sheet.title, held = caption[1], sheet
        else:
            yield from [held] if held else []
            held = part
    yield from [held] if held else []


class _Reader:
    def __init__(self, text: str, at: ImportLocation, remarks: ImportNotes) -> None:
        self.at, self.remarks, self.lines = at, remarks, text.split("\n")
        self.visible, self.is_homebrewery = Visible(remarks), False
        # Why some charts could not be read.
        self.refusals: list[CannotImport] = []
        self.env: dict[str, object] = {"at": at}
        self.tokens = _block_parser().parse(text, self.env)
        kinds = Counter(token.type for token in self.tokens)
        ImportLimit.PARAGRAPHS.check(kinds["paragraph_open"] + kinds["heading_open"], at)
        self.closes = [n + 1 for n, line in enumerate(self.lines) if "</table" in line.lower()]

    def parts(self) -> Iterator[Part]:
        # The last item's number in each open list, or None for a bullet list.
        lists: list[int | None] = []
        marker, html_end = "", 0
        for n, token in enumerate(self.tokens):
            start, end = token.map or (0, 0)
            at, kind = self.at.on(start + 1), token.type
            if kind.endswith("list_open"):
                lists.append(-1 if kind[0] == "o" else None)
            elif kind.endswith("list_close"):
                lists.pop()
            elif kind == "list_item_close":
                marker = ""
            elif kind == "list_item_open":
                # If every item is typed `1.`, Markdown numbers them itself.
                last = lists[-1]
                lists[-1] = None if last is None else max(int(token.info), last + 1)
                marker = BULLET if last is None else f"{lists[-1]}{token.markup}"
            elif token.map and start < html_end:
                continue
            elif kind == "heading_open":
                text = unstressed(self.inline(self.tokens[n + 1].content, at))
                yield Heading(at, text, int(token.tag[1]))
            elif kind == "paragraph_open":
                yield from self.paragraph(self.tokens[n + 1].content, at, marker, len(lists))
                marker = ""
            elif kind == "table_open":
                yield self.table(start, end)
            elif kind == "fence":
                try:
                    yield from list(self.fence(token, at.on(start + 2)))
                except CannotImport as refusal:
                    if refusal.code == "too-large":
                        raise
                    self.refusals.append(refusal)
                    words = f"this chart was not used: {refusal.message}; {refusal.hint}"
                    self.remarks.say(refusal.at, words, Kind.LOST)
            elif kind == "html_block":
                html_end = self.html_end(start, end)
                from aidcard.importers.readers import html

                source = "\n".join(self.lines[start:html_end])
                yield from html.read(source, at, self.remarks, markdown=True)

    def html_end(self, start: int, end: int) -> int:
        """Return where some HTML ends. A table or hidden text continues past an empty line."""
        text = "\n".join(self.lines[start:end]).lower()
        tag = _TAG.match(text.lstrip())
        if (
            tag
            and not tag[1]
            and (
                (appearance := appearance_inside(text, Appearance(), self.at)).struck
                or appearance.hidden
            )
        ):
            depth = 0
            for n in range(start, len(self.lines)):
                found = _TAG.findall(self.lines[n].lower())
                depth += found.count(("", tag[2])) - found.count(("/", tag[2]))
                if depth <= 0 or tag[2] in EMPTY_TAGS:
                    return max(n + 1, end)
            return len(self.lines)
        if text.count("<table") <= text.count("</table"):
            return end
        later = bisect(self.closes, end)
        return self.closes[later] if later < len(self.closes) else end

    def paragraph(self, source: str, at: ImportLocation, marker: str, depth: int) -> Iterator[Part]:
        """Read a paragraph, which may really be an outline, or a table with no `---` line."""
        lines = source.split("\n")
        if len(lines) > 1 and not marker and all(len(_cells(line)) > 1 for line in lines):
            yield self.table(at.line - 1, at.line - 1 + len(lines))
            return
        typed_lines = self.lines[at.line - 1 : at.line - 1 + len(lines)]
        if not marker and (
            sheet := plain.aligned_table(typed_lines, at, self.cell)
            if len(lines) > 2 and "  " in source
            else None
        ):
            yield sheet
            return
        if len(lines) > 1 and lines[1].startswith(": ") and not marker:
            meaning = "<br>".join(part.strip() for part in "\n".join(lines[1:])[2:].split("\n: "))
            yield Paragraph(at, definition(self.inline(lines[0], at), self.inline(meaning, at)))
            return
        chunks: list[tuple[int, str, int, list[str]]] = []
        for n, line in enumerate(lines):
            typed = _QUOTE.sub("", self.lines[at.line - 1 + n]).expandtabs(4)
            indent = len(typed) - len(typed.lstrip())
            line_marker, rest = _marker(line.strip())
            if marker and not n:
                chunks.append((n, marker, indent, [line]))
            elif line_marker:
                chunks.append((n, line_marker, indent, [rest]))
            elif (
                not chunks
                or line.lstrip()[:1] in ("†", "‡")
                or (not chunks[-1][1] and not depth and lines[n - 1].endswith(("  ", "\\")))
            ):
                chunks.append((n, "", indent if depth or indent > 1 else 0, [line]))
            else:
                chunks[-1][3].append(line)
        ImportLimit.PARAGRAPHS.check(len(chunks), at)
        for n, line_marker, indent, words in chunks:
            place = at.on(at.line + n)
            text = self.inline("\n".join(words).removesuffix("\\"), place)
            yield (
                Item(place, text, line_marker, indent)
                if line_marker
                else Paragraph(place, text, indent)
            )

    def table(self, start: int, end: int) -> Sheet:
        """Read a table from its typed lines, since the parser pads or cuts uneven rows."""
        rows, budget = [], ImportBudget()
        bars = sum(line.strip("> \t|").count("|") + 1 for line in self.lines[start + 2 : end])
        ImportLimit.TABLE_CELLS.check(bars, self.at.on(start + 1))
        for n in range(start, end):
            line = self.lines[n].lstrip("> \t").rstrip()
            if n == start + 1 and _RULE.fullmatch(line):
                continue
            cells, at = _cells(line), self.at.on(n + 1)
            cells = cells[line.startswith("|") : -1 if cells[-1] == "" else None]
            rows.append([self.cell(cell, at, column) for column, cell in enumerate(cells)])
            for column, typed in enumerate(cells) if self.is_homebrewery else ():
                # `^` continues the cell above, and `||` the cell on the left.
                row = rows[-2] if typed.strip() == "^" and len(rows) > 1 else rows[-1]
                first = (
                    row[column - (row is rows[-1]) :][:1] if column or row is not rows[-1] else []
                )
                if first and (not typed or row is not rows[-1]):
                    rows[-1][column] = Cell("", at, column, first[0].under or first[0])
            budget.cells(rows[-1], at)
            if len(rows[-1]) > len(rows[0]) and not any(c.text for c in rows[-1][len(rows[0]) :]):
                self.remarks.say(
                    at,
                    "this row has empty cells past the header's; they are left out",
                    Kind.LEFT_OUT,
                )
        unheaded = not any(cell.text for cell in rows[0])
        return Sheet(self.at.on(start + 1), rows, unheaded=unheaded)

    def cell(self, source: str, at: ImportLocation, column: int) -> Cell:
        removed = self.visible.removed
        text = self.inline(source.replace("\\|", "|"), at)
        return Cell(text, at, column, emptied=not text and self.visible.removed > removed)

    def fence(self, token: Token, at: ImportLocation) -> Iterator[Part]:
        language = token.info.strip().lower()
        if mermaid.OPENING.match(token.content):
            yield from mermaid.read(token.content, at, self.remarks)
        elif language in ("dot", "graphviz"):
            yield from dot.read(token.content, at, self.remarks)
        elif language == "mermaid":
            self.remarks.say(
                at,
                "this chart is not a flowchart or a state diagram, and was not used",
                Kind.LEFT_OUT,
            )
        elif language in ("css", "metadata"):
            self.remarks.say(at, f"this {language} was not used", Kind.LEFT_OUT)
        else:
            parts = plain.read(token.content, at, self.remarks)
            yield from (Paragraph(p.at, p.text) if isinstance(p, Heading) else p for p in parts)

    def inline(self, source: str, at: ImportLocation) -> str:
        if not re.search(r"[*_\[\]`<&\\]|~~", source):
            return literal(source)
        runs, bold, italic, target = list[Run](), 0, 0, ""
        # A picture's data may be longer than any text.
        held = _HELD.findall(source)
        source = _HELD.sub("data:image/png;held", source)
        open_tags = OpenTags(at)
        for token in (
            _inline_parser().parseInline(bounded(source.strip()), self.env)[0].children or []
        ):
            tag, step, text = token.tag, int(token.nesting), token.content
            if token.type == "html_inline":
                known = _TAG.match(text)
                tag, step = (known[2].lower(), 1 - 2 * len(known[1])) if known else ("span", 0)
                # `<name>` is more likely a blank to fill in than a tag.
                text = "" if tag in f"b i em strong br img {_KNOWN_TAGS}".split() else text
            if step > 0 and not text:
                open_tags.open(tag, token.content if token.type == "html_inline" else f"<{tag}>")
            elif step < 0:
                open_tags.close(tag)
            if tag in ("strong", "b"):
                bold += step
            elif tag in ("em", "i"):
                italic += step
            elif tag == "a":
                target = str(token.attrs.get("href", ""))
            elif tag == "img":
                shown = open_tags.appearance
                if not (shown.hidden or shown.struck):
                    runs.append(self.picture(token, held, at))
                continue
            elif tag == "br" and token.type != "softbreak":
                runs.append(BREAK)
                continue
            text = " " if tag == "br" else self.visible.text(text, open_tags.appearance, at)
            run = Run(text, bold > 0, italic > 0)
            goal = token.info if token.type == "wiki" else target
            runs.append(linked(run, goal if "://" in goal else unquote(goal), at.file))
        return marked_up(unwrapped(runs))

    def picture(self, token: Token, held: list[str], at: ImportLocation) -> Run:
        keys = {"src": str(token.attrs.get("src", "")), "alt": token.content}
        if token.type == "html_inline":
            keys = {
                name.lower(): html_text(value) for name, _, value in _SETTING.findall(token.content)
            }
        source = (
            held.pop(0) if keys.get("src", "").endswith(";held") and held else keys.get("src", "")
        )
        size = images.points(keys.get("width")), images.points(keys.get("height"))
        return images.named(source, keys.get("alt", ""), size, at, self.remarks)


def _marker(line: str) -> tuple[str, str]:
    """Return a line's number or letter, which may be in bold, and the rest of the line."""
    marker, rest = split_marker(line)
    if not marker and (bold := _BOLD_NUMBER.match(line)):
        marker, _ = split_marker(f"{bold[2]} X")
        rest = ("" if bold[1] in bold[0][2:] else bold[1]) + line[bold.end() :]
    typed = marker and (not is_bullet(marker) or marker not in "-*+–—‐−o")
    return (marker, rest) if typed else ("", line)


def _cells(line: str) -> list[str]:
    bars = [match.start() for match in BAR.finditer(line) if match["bar"]]
    ends = zip([0, *(bar + 1 for bar in bars)], [*bars, len(line)], strict=True)
    return [line[start:end] for start, end in ends]
