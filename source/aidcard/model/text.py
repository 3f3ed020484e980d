"""Text as typed, with its markup parsed into runs and paragraphs on demand."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final
from urllib.parse import quote

from aidcard.model.markup import LINE_BREAK, Body, Listing, Run, parse_body, parse_cell, parse_line


# `Final` instead of frozen: there is one per table cell, and frozen instances are slow to create.
@dataclass(unsafe_hash=True)
class Line:
    """Text with emphasis, links and images."""

    source: Final[str]
    at: Final[str] = field(default="", compare=False)
    translates: "Final[Line | None]" = field(default=None, compare=False, repr=False)

    @property
    def original(self) -> "Line":
        """The text in the game's own language. Keys, rolls and amounts are read only from that."""
        return self.translates or self

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        return parse_line(self.source)


class Prose(Line):
    """Text that can also have paragraphs and lists, if it has several lines."""

    @cached_property
    def body(self) -> Body:
        if "\n" in self.source.strip():
            return parse_body(self.source)
        return (parse_line(self.source),)

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        """Return all the runs, with a newline between paragraphs."""
        return tuple(_runs(self.body))[:-1]


class Cell(Prose):
    """A cell of a grid that has several lines. Any other cell is a plain `Line`."""

    @cached_property
    def body(self) -> Body:
        return parse_cell(self.source)

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        return tuple(_runs(self.body, with_markers=True))[:-1]


class PictureLine(Line):
    """Text that is one picture. A file name alone is short for `![](file)`."""

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        runs = parse_line(self.source)
        is_marked_up = any(run.image or run.link for run in runs)
        return runs if is_marked_up else parse_line(image_markup(self.source))


def image_markup(typed: str, description: str = "") -> str:
    """Return the markup for a file name, which may be followed by `{height=8mm}` or the like."""
    name, brace, settings = typed.partition("{") if typed.endswith("}") else (typed, "", "")
    return f"![{description}]({quote(name.strip(), safe='/:')}){brace}{settings}"


def cell_of(source: str, at: str) -> Line:
    return Cell(source, at) if "\n" in source or LINE_BREAK.search(source) else Line(source, at)


def _runs(body: Body, with_markers: bool = False) -> Iterator[Run]:
    for part in body:
        if isinstance(part, Listing):
            for marker, item in part.items:
                if with_markers:
                    yield Run(f"{'•' if marker in '-*' else marker} ")
                yield from _runs(item, with_markers)
        else:
            yield from (*part, Run("\n"))
