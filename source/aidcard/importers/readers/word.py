"""Reads the headings, numbered and bulleted paragraphs, and tables of a Word document."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import docx
from docx.oxml.parser import parse_xml

from aidcard.importers.limits import ImportBudget, ImportLimit
from aidcard.importers.markers import is_bullet, split_marker
from aidcard.importers.parts import Cell, Heading, ImportLocation, Item, Paragraph, Part, Sheet
from aidcard.importers.readers import images
from aidcard.importers.readers.appearance import Appearance, Visible
from aidcard.importers.readers.equations import equation
from aidcard.importers.readers.plain import with_headings
from aidcard.importers.readers.spread import Spread
from aidcard.importers.readers.symbol_fonts import is_symbol_font
from aidcard.importers.readers.word_changes import accept_changes
from aidcard.importers.readers.word_numbering import Counters
from aidcard.importers.readers.word_styles import (
    Settings,
    W,
    WordStyles,
    find_outermost,
    is_on,
    settings_in,
    value,
)
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.text import BREAK, linked, literal, marked_up, unstressed, without_start
from aidcard.importers.wrapping import unwrapped
from aidcard.model.markup import Run

_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_EMBEDDED = _RELATION.removesuffix("id") + "embed"
_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_SIGNS = {"tab": "\t", "ptab": "\t", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_ANCHORS = ("footnoteReference", "endnoteReference", "drawing", "pict", "object")
# Word computes these fields each time, and stores no result.
_DRAWN_FIELD = re.compile(r"\s*(?:EQ|SYMBOL)\b", re.I)
_LINK_FIELD = re.compile(
    r'\s*(?:(?:REF|HYPERLINK +\\l) +"?(?P<bookmark>[^\s"]+)|HYPERLINK +"(?P<address>[^"]+)")'
)
_BY_FONT = re.compile("([\0-\x7f]+)|([\uf000-\uf0ff]+)|([^\0-\x7f\uf000-\uf0ff]+)")
# An indent of one space, in twentieths of a point.
_SPACE = 90


def read(data: bytes, at: ImportLocation, remarks: ImportNotes) -> list[Part]:
    reader = _Reader(docx.Document(io.BytesIO(data)), at, remarks)
    parts, budget = [], ImportBudget()
    for part in reader.blocks(reader.body):
        if getattr(part, "text", True):
            budget.part(part)
            parts.append(part)
    return parts if any(isinstance(part, Heading) for part in parts) else with_headings(parts)


class _Reader:
    """A Word document has no lines, so positions count paragraphs and table rows."""

    def __init__(self, document: Any, at: ImportLocation, remarks: ImportNotes) -> None:
        self.at, self.remarks, self.body = at, remarks, document.element.body
        self.relations = document.part.rels
        self.styles = WordStyles(document.styles.element)
        related = [relation for relation in self.relations.values() if not relation.is_external]
        parts = {relation.reltype.rpartition("/")[2]: relation.target_part for relation in related}
        self.counters = Counters(parts["numbering"].element if "numbering" in parts else None)
        self.notes = {
            (kind, note.get(W + "id")): note
            for kind in ("footnote", "endnote")
            if f"{kind}s" in parts
            for note in parse_xml(parts[f"{kind}s"].blob)
        }
        self.visible = Visible(remarks)
        for root in (self.body, *self.notes.values()):
            if accept_changes(root):
                remarks.say(
                    at, "accepted the tracked changes, and left out what they delete", Kind.LEFT_OUT
                )
        # A text box is stored twice, the second time for old versions of Word.
        for choice in list(self.body.iter(_ALTERNATIVES + "Choice")):
            if next(choice.iter("{*}t"), None) is not None:
                choice.getparent()[:] = [choice]
        for kind in ("header", "footer", "comments"):
            if kind in parts and re.search(rb"<w:t[ >]", parts[kind].blob):
                remarks.gather(at, "not used", kind, Kind.LEFT_OUT)

    def blocks(self, parent: Any) -> Iterator[Part]:
        for child in parent:
            if child.tag == W + "p":
                self.at = self.at.on(self.at.line + 1)
                yield from self.paragraph(child)
                if next(child.iter(W + "txbxContent"), None) is not None:
                    for box in find_outermost(child, "txbxContent"):
                        yield from self.blocks(box)
            elif child.tag == W + "tbl":
                yield self.table(child)
            else:
                yield from self.blocks(child)

    def numbered(self, element: Any) -> tuple[Settings, str, int]:
        """Return a paragraph's settings, its automatic number or bullet, and its indentation."""
        direct = settings_in(element, "pPr")
        style = direct.get("pStyle", "")
        settings = self.styles.resolve(style) | direct
        name = settings.get("numId", "")
        levels = self.counters.levels(name)
        by_style = next((n for n, level in levels.items() if style and level.style == style), 0)
        depth = int(settings.get("ilvl") or by_style)
        listed = (levels[depth].indent or 720 * (depth + 1)) if depth in levels else 0
        indent = int(direct.get("ind") or listed or settings.get("ind", 0))
        return settings, self.counters.next(name, depth), indent // _SPACE

    def paragraph(self, element: Any) -> Iterator[Part]:
        settings, marker, indent = self.numbered(element)
        names, removed = settings["names"], self.visible.removed
        runs = unwrapped(self.runs(element, Run(""), {}))
        typed = "".join(run.text for run in runs if not run.image)
        if re.match(r"toc \w", names) and typed.strip():
            self.remarks.gather(
                self.at.on(0),
                "not used",
                "the contents, because a book makes its own",
                Kind.LEFT_OUT,
            )
            return
        marks = tuple(bookmark.get(W + "name") for bookmark in element.iter(W + "bookmarkStart"))
        heading, outline = re.search(r"heading (\d)", names), settings.get("outlineLvl", "")
        if heading or names.startswith("title") or outline not in ("", "9"):
            level = int(heading[1]) if heading else int(outline or -1) + 1
            text = unstressed(marked_up(runs)).replace("<br>", " ")
            if text or self.visible.removed == removed:
                yield Heading(self.at, f"{literal(marker)} {text}".strip(), level, marks)
            return
        if not marker:
            indent += len(typed[: len(typed) - len(typed.lstrip())].expandtabs(4))
            marker, rest = split_marker(typed.lstrip())
            runs = without_start(runs, len(typed) - len(rest))
        text = marked_up(runs)
        if marker and not split_marker(f"{marker} X")[0]:
            # The automatic text may be "Step 1:" or just "1".
            numbers = re.findall(r"\d+(?:\.\d+)*|\b[A-Z]+\b|\b[a-z]\b", marker)
            marker = f"{numbers[-1]}." if numbers else "-"
        if marker:
            yield Item(self.at, text, marker, indent, marks)
        elif "caption" in names or (typed.strip() and all(r.bold for r in runs if r.text.strip())):
            yield Paragraph(
                self.at, marked_up(replace(run, bold=True) for run in runs), names=marks
            )
        else:
            yield Paragraph(self.at, text, indent)

    def runs(self, element: Any, style: Run, settings: Settings) -> Iterator[Run]:
        """Yield the runs in an element. `settings` are those of the enclosing run, if any."""
        outside, field = style, ""
        for child in element:
            tag = str(child.tag).rpartition("}")[2]
            if tag == "r" and len(child):
                # A field's instruction and its result are in runs of their own, between marks.
                field += "".join(part.text or "" for part in child.findall(W + "instrText"))
                for mark in child.findall(W + "fldChar"):
                    is_result = mark.get(W + "fldCharType") == "separate"
                    style, field = self.field_link(field, outside) if is_result else outside, ""
                run_settings = self.styles.of_run(child)
                stressed = Run(
                    "",
                    is_on(run_settings.get("b")),
                    is_on(run_settings.get("i")),
                    style.url,
                    style.link,
                )
                yield from self.runs(child, stressed, run_settings)
            elif tag == "t":
                yield replace(style, text=self.shown(child.text or "", settings))
            elif (
                tag in ("br", "cr")
                and not child.get(W + "type")
                and not _appearance(settings).hidden
            ):
                yield BREAK
            elif tag in _SIGNS:
                yield replace(style, text=self.shown(_SIGNS[tag], settings | _font("")))
            elif tag == "sym":
                yield replace(style, text=self.symbol(child, settings))
            elif tag in ("oMath", "oMathPara"):
                yield replace(style, text=equation(child, self.run_text, self.at, self.remarks))
            elif tag in _ANCHORS and ((shown := _appearance(settings)).struck or shown.hidden):
                self.visible.text("…", shown, self.at)
                # This also keeps its text boxes from being read.
                child.clear()
            elif tag in ("instrText", "fldSimple") and _DRAWN_FIELD.match(
                child.get(W + "instr") or child.text or ""
            ):
                self.remarks.say(
                    self.at,
                    "a field that draws a fraction or a sign is now `?`; retype it",
                    Kind.CHECK,
                )
                yield replace(style, text=self.shown("?", settings | _font("")))
            elif tag == "fldSimple":
                yield from self.runs(
                    child, self.field_link(child.get(W + "instr", ""), style), settings
                )
            elif tag == "hyperlink":
                relation = self.relations.get(child.get(_RELATION))
                target = relation.target_ref if relation else "#" + child.get(W + "anchor", "")
                yield from self.runs(child, linked(style, target, self.at.file), settings)
            elif tag in ("footnoteReference", "endnoteReference"):
                note = self.notes.pop((tag.removesuffix("Reference"), child.get(W + "id")), ())
                self.remarks.say(self.at, "a footnote is now in brackets in its text")
                words = " ".join(map(self.plain_text, note))
                yield Run(f" ({words.strip()})")
            elif tag == "object":
                words = "an embedded object, such as an old equation, was left out; retype it"
                self.remarks.say(self.at, words, Kind.CHECK)
                yield Run(" ")
            elif tag in ("drawing", "pict"):
                if next(child.iter(W + "txbxContent"), None) is None:
                    yield from self.pictures(child)
            elif tag not in ("pPr", "rPr", "rt"):
                yield from self.runs(child, style, settings)

    def field_link(self, instruction: str, style: Run) -> Run:
        """Return `style` as a link, if the field is a cross-reference or a hyperlink."""
        match = _LINK_FIELD.match(instruction)
        target = match and (match["address"] or f"#{match['bookmark']}")
        return linked(style, target or "", self.at.file)

    def pictures(self, drawing: Any) -> Iterator[Run]:
        found = list(drawing.iter("{*}blip", "{*}imagedata"))
        is_rule = any(shape.get("{urn:schemas-microsoft-com:office:office}hr") for shape in drawing)
        if not (found or is_rule):
            self.remarks.gather(
                self.at, "drawn shapes were not used, in lines", str(self.at.line), Kind.LOST
            )
        for picture in found:
            relation = self.relations.get(picture.get(_EMBEDDED) or picture.get(_RELATION))
            data = b"" if not relation or relation.is_external else relation.target_part.blob
            yield images.drawn(picture, data, self.at, self.remarks)

    def plain_text(self, element: Any) -> str:
        return "".join(run.text for run in self.runs(element, Run(""), {}))

    def run_text(self, run: Any) -> str:
        settings = self.styles.of_run(run)
        return "".join(part.text for part in self.runs(run, Run(""), settings))

    def shown(self, text: str, settings: Settings) -> str:
        """Convert symbol fonts. A run has one font for ASCII, and another for other characters."""
        appearance, other = _appearance(settings), settings.get("hAnsi", "")
        if appearance.font == other or not (
            is_symbol_font(appearance.font) or is_symbol_font(other)
        ):
            return self.visible.text(text, appearance, self.at)
        # A symbol's own code has no meaning in a font of letters.
        symbols = other if is_symbol_font(other) else appearance.font
        fonts = (appearance.font, symbols, other)
        return "".join(
            self.visible.text(
                match[0], appearance._replace(font=fonts[(match.lastindex or 1) - 1]), self.at
            )
            for match in _BY_FONT.finditer(text)
        )

    def symbol(self, element: Any, settings: Settings) -> str:
        code, font = element.get(W + "char", ""), element.get(W + "font", "")
        sign = chr(int(code, 16)) if re.fullmatch("[0-9A-Fa-f]{1,4}", code) else "\uf000"
        return self.shown(sign, settings | _font(font) if font else settings)

    def table(self, table: Any) -> Sheet:
        spread = Spread(self.at.on(self.at.line + 1))
        ImportLimit.TABLE_CELLS.check(sum(1 for _ in table.iter(W + "tc")), spread.at)
        # The columns in which a merged cell may continue. Its first row may have been deleted.
        merging: set[int] = set()
        for row in find_outermost(table, "tr"):
            self.at = self.at.on(self.at.line + 1)
            if is_on(settings_in(row, "trPr").get("hidden")):
                self.remarks.gather(
                    self.at.on(0), "left out hidden text", f"line {self.at.line}", Kind.LEFT_OUT
                )
                continue
            spread.next_row()
            column = int(value(row, "trPr/gridBefore") or 0)
            for _ in range(column):
                spread.add(Cell("", self.at))
            for cell in find_outermost(row, "tc"):
                across = max(int(value(cell, "tcPr/gridSpan") or 1), 1)
                merge = cell.find(f"{W}tcPr/{W}vMerge")
                above = spread.cells.get((spread.row - 1, column))
                goes_on = merge is not None and merge.get(W + "val") != "restart"
                goes_on = goes_on and column in merging
                merging = merging - {column} if merge is None else merging | {column}
                removed = self.visible.removed
                text = self.cell(cell)
                emptied = not text and self.visible.removed > removed
                under = (above.under or above) if above and goes_on and not text else None
                shading = cell.find(f"{W}tcPr/{W}shd")
                fill = "" if shading is None else shading.get(W + "fill", "").lower()
                colour = f"#{fill}" if re.fullmatch("[0-9a-f]{6}", fill) else ""
                spread.add(Cell(text, self.at, under=under, emptied=emptied, colour=colour), across)
                column += across
        return Sheet(spread.at, spread.rows())

    def cell(self, cell: Any) -> str:
        runs: list[Run] = []
        for paragraph in cell.iter(W + "p"):
            _, marker, _ = self.numbered(paragraph)
            removed = self.visible.removed
            paragraph_runs = list(self.runs(paragraph, Run(""), {}))
            if self.visible.removed > removed and not any(
                run.text.strip() for run in paragraph_runs
            ):
                continue
            # A column of rolls is often numbered automatically.
            marker = "-" if marker and is_bullet(marker) else marker
            runs += [BREAK, Run(f"{marker if paragraph_runs else marker.rstrip('.)')} ")]
            runs += paragraph_runs
        return marked_up(unwrapped(runs))


def _appearance(settings: Settings) -> Appearance:
    return Appearance(
        is_on(settings.get("strike")) or is_on(settings.get("dstrike")),
        is_on(settings.get("vanish")),
        settings.get("vertAlign", ""),
        settings.get("ascii", ""),
    )


def _font(name: str) -> Settings:
    return {"ascii": name, "hAnsi": name}
