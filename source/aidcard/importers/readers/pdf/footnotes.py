"""Moves each footnote from the foot of its column to the paragraph that cites it."""

import re
from dataclasses import dataclass, replace

from aidcard.importers.readers.appearance import shifted
from aidcard.importers.readers.pdf.page import Grid, Line, Word
from aidcard.importers.readers.pdf.paragraphs import Column, Flowing, Text

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SIGN = re.compile(rf"\d{{1,2}}(?![\d.])|[{_RAISED}]{{1,2}}|[*†‡]{{1,2}}")


@dataclass
class Footnote:
    sign: str
    cited_by: Word
    text: Text


def taken_from(columns: list[Column]) -> list[Footnote]:
    """Take the footnotes out of the columns, so that they interrupt no paragraph."""
    found: list[Footnote] = []
    cited: dict[tuple[int, str], Word] = {}
    for column in (column for column in columns if not column.panel):
        small = len(column.blocks)
        while small and _is_small(column.blocks[small - 1], column):
            small -= 1
        for line in (block for block in column.blocks[:small] if isinstance(block, Line)):
            for word in line.words:
                if sign := re.search(rf"([{_RAISED}]+|[*†‡]+)[.,;:)]*$", word.text):
                    cited[column.page.number, sign[1]] = word
        notes, end = list[Footnote](), len(column.blocks)
        for n, block in enumerate(column.blocks[small:], small):
            assert isinstance(block, Line)
            start = _SIGN.match(block.text)
            # The stars below a table are its own.
            if start and start[0][0] in "*†‡" and isinstance(column.blocks[small - 1], Grid):
                break
            if start and (by := cited.pop((column.page.number, _raised(start[0])), None)):
                notes.append(Footnote(start[0], by, Text(column, [_signed(block, start[0])])))
                end = min(end, n)
            elif notes:
                notes[-1].text.lines.append(block)
        del column.blocks[end:]
        found += notes
    return found


def _is_small(block: object, column: Column) -> bool:
    return isinstance(block, Line) and block.size < 0.94 * column.page.em


def _raised(sign: str) -> str:
    return shifted(sign, "superscript") if sign.isdecimal() else sign


def _signed(line: Line, sign: str) -> Line:
    """Raise the number, so that it is neither an item's marker nor a part of the first word."""
    first, *words = line.words
    run, *runs = first.runs
    rest = run.text.removeprefix(sign)
    text = _raised(sign) + " " * bool(rest or runs) + rest
    return Line([replace(first, runs=[replace(run, text=text), *runs]), *words])


def with_footnotes(flow: list[Flowing], notes: list[Footnote]) -> list[Flowing]:
    """Put each note after its paragraph, or after the list that follows that."""
    waiting = {note.cited_by: note.text for note in notes}
    found: list[Flowing] = []
    due: list[Text] = []
    for column, block in flow:
        if not (isinstance(block, Text) and block.is_listed):
            found += ((text.column, text) for text in due)
            due = []
        found.append((column, block))
        lines = block.lines if isinstance(block, Text) and waiting else []
        due += (waiting.pop(word) for line in lines for word in line.words if word in waiting)
    return found + [(text.column, text) for text in (*due, *waiting.values())]
