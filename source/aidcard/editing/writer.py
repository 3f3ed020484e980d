"""Writes strings, lists and dictionaries as YAML that looks as if a person had typed it.

A tuple is written in brackets, and a list with hyphens.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from aidcard.editing import alignment
from aidcard.model.markup import BAR
from aidcard.syntax.nodes import quoted

WIDTH = 100
_PLAIN = re.compile(r"(?:[^\W_]|[(+]|-\d)(?!.*(?:: | #|:$)).*")
_EMPTY: tuple[object, ...] = ("", [], {})
_ITEM = re.compile(r" *(?:(?:[-*+]|\d{1,9}[.)]) +)*")
# Where a line may wrap: not before something that would then look like a list item.
_BREAK = re.compile(r"(?<! ) (?! |[-*+•–—](?: |$)|\d+[.)](?: |$)|\w{1,3}[.)] )")


class OneLine(dict[str, Any]):
    """A mapping that is written in braces if it fits on its line."""


@dataclass
class BarGrid:
    """A grid that is written as aligned lines with `|` between the cells."""

    rows: list[list[str]]
    # How many cells a row has under each key of the first row.
    parts: int = 1


def write(game: dict[str, Any]) -> str:
    """Return a whole new file. Long lines are wrapped, even in texts of several paragraphs."""
    chunks = []
    for key, value in game.items():
        if isinstance(value, dict) and key != "dice":
            blocks = ("\n".join(_pair(name, keys, 2, True)) for name, keys in value.items())
            chunks.append(f"{key}:\n" + "\n\n".join(blocks))
        else:
            chunks.append("\n".join(_pair(key, value, 0, True)))
    return "\n\n".join(chunks) + "\n"


def block(lead: str, value: Any) -> list[str]:
    """Return the lines of a value after `lead`, which is an indented `key:` or hyphen."""
    return list(_value(lead, value, len(lead) - len(lead.lstrip()) + 2, False))


def cleaned(value: Any) -> Any:
    """Remove what is never written: white space around texts, and keys with empty values."""
    if isinstance(value, str):
        return re.sub(r"\r\n?", "\n", value).strip()
    if isinstance(value, dict):
        pairs = ((key, cleaned(item)) for key, item in value.items())
        return type(value)((key, item) for key, item in pairs if item not in _EMPTY)
    return type(value)(map(cleaned, value)) if isinstance(value, list | tuple) else value


def as_loaded(value: Any) -> Any:
    """Return a value as `TreeNode.value` gives it after writing and loading."""
    if isinstance(value, dict):
        return {key: as_loaded(item) for key, item in value.items()}
    return list(map(as_loaded, value)) if isinstance(value, list | tuple) else value


def on_one_line_if_short(value: list[Any] | dict[str, Any], column: int) -> Any:
    if column + len(inline(value)) >= WIDTH:
        return value
    return tuple(value) if isinstance(value, list) else OneLine(value)


def cell(text: str) -> str:
    """Write a cell on one line, and escape its bars, except those in a link."""
    text = text.replace("\n", "<br>")
    return BAR.sub(lambda match: r"\|" if match["bar"] else match[0], text)


def scalar(text: str, *, bracketed: bool = False) -> str:
    if "\n" in text:
        return json.dumps(text, ensure_ascii=False)
    risky = bracketed and re.search(r"[,\[\]{}:?#]", text)
    return text if _PLAIN.fullmatch(text) and not risky else quoted(text)


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(k)}: {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    return scalar(value, bracketed=True)


def _pair(key: str, value: Any, indent: int, wrap: bool) -> Iterator[str]:
    return _value(f"{' ' * indent}{scalar(key)}:", value, indent + 2, wrap)


def _value(lead: str, value: Any, indent: int, wrap: bool) -> Iterator[str]:
    """Yield the YAML lines of a value after `lead`, which is a key or a hyphen.

    `indent` is the indentation of the lines below `lead`.
    """
    if isinstance(value, str):
        yield from _text(lead, value, indent, wrap)
    elif isinstance(value, BarGrid):
        yield from _grid(lead, value, indent)
    elif (
        isinstance(value, tuple)
        or not value
        or (isinstance(value, OneLine) and len(lead) + len(inline(value)) < WIDTH)
    ):
        yield f"{lead} {inline(value)}"
    elif isinstance(value, list):
        yield lead
        for item in value:
            yield from _value(f"{' ' * indent}-", item, indent + 2, wrap)
    else:
        pairs = ((key, item) for key, item in value.items() if item not in _EMPTY)
        lines = [line for key, item in pairs for line in _pair(key, item, indent, wrap)]
        yield from (
            [f"{lead} {lines[0].lstrip()}", *lines[1:]] if lead[-1] == "-" else [lead, *lines]
        )


def _text(lead: str, text: str, indent: int, wrap: bool) -> Iterator[str]:
    if "\n" not in text and len(lead) + len(text) < WIDTH + 10:
        yield f"{lead} {scalar(text)}"
        return
    yield f"{lead} {'|' if chr(10) in text else '>-'}"
    if "\n" in text and not wrap:
        yield from (" " * indent + line if line else "" for line in text.split("\n"))
        return
    for line in text.split("\n"):
        marker = _ITEM.match(line) if "\n" in text else None
        hang = marker.end() if marker else 0
        for n, piece in enumerate(_wrapped(line[hang:], max(WIDTH - indent - hang, 40))):
            yield (" " * indent + (" " * hang if n else line[:hang]) + piece).rstrip()


def _wrapped(text: str, width: int) -> Iterator[str]:
    start = last = 0
    for place in [*(match.start() for match in _BREAK.finditer(text)), len(text)]:
        if place - start > width and last > start:
            yield text[start:last]
            start = last + 1
        last = place
    yield text[start:]


def _grid(lead: str, grid: BarGrid, indent: int) -> Iterator[str]:
    rows = [list(map(cell, row)) for row in grid.rows]
    if _reads_as_markdown(rows):
        yield from _value(lead, [tuple(row) for row in grid.rows], indent, True)
        return
    header, *body = rows
    # Each key goes above the first of its cells.
    spread = [header[0], *(text for key in header[1:] for text in [key, *[""] * (grid.parts - 1)])]
    widths = [
        max(
            (
                width
                for text in column
                if (width := alignment.width(text)) <= alignment.MAX_COLUMN_WIDTH
            ),
            default=0,
        )
        for column in zip_longest(spread, *body, fillvalue="")
    ]
    over = [widths[0]] + [
        sum(widths[n : n + grid.parts]) + 3 * (grid.parts - 1)
        for n in range(1, len(spread), grid.parts)
    ]
    # YAML takes the indentation from the first line, so that line cannot start with spaces.
    framed = not header[0]
    yield f"{lead} |"
    for row in rows:
        pairs = zip(row, over if row is header else widths, strict=False)
        line = " | ".join(text + " " * (width - alignment.width(text)) for text, width in pairs)
        yield " " * indent + (f"| {line} |" if framed else line.rstrip())


def _reads_as_markdown(rows: list[list[str]]) -> bool:
    """Return whether the loader would mistake some cells for a Markdown table's frame or rule."""
    second = [text for text in rows[1] if text]
    ruled = all(re.fullmatch(":?-+:?", text) for text in second)
    bare = not any(row[0] for row in rows) or not any(row[-1] for row in rows)
    return ruled or bare or not all(any(row) for row in rows)
