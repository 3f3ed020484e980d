"""Measures panels by laying them out once on one tall page."""

from dataclasses import dataclass

from aidcard.compose.panel import Panel
from aidcard.render.boxes import Region, regions_of
from aidcard.render.engine import Engine
from aidcard.render.templates import Piece, fill


@dataclass(frozen=True, eq=False)
class Extent:
    """A panel's measures at one width and size of type, in points."""

    panel: Panel
    width: float
    # The top of each unit, then the panel's whole height.
    tops: tuple[float, ...]
    # What a piece adds below its last unit, and above its first if it is continued.
    foot: float
    again: float
    repeat: tuple[range, float]
    # How far its widest word sticks out.
    excess: float

    def height(self, start: int = 0, stop: int | None = None) -> float:
        stop = self.panel.units if stop is None else stop
        if not start:
            return self.tops[stop] + (self.foot if stop < self.panel.units else 0)
        header = self.repeat[1] if start in self.repeat[0] else 0
        return self.again + header + self.tops[stop] - self.tops[start]


@dataclass(frozen=True)
class Request:
    panel: Panel
    width: float
    size: float
    room: float


class Gauge:
    def __init__(self, engine: Engine, language: str) -> None:
        self._engine, self._language = engine, language
        self._known: dict[Request, Extent] = {}

    def measure(self, requests: list[Request]) -> list[Extent]:
        """All requests have one size of type."""
        if fresh := [each for each in dict.fromkeys(requests) if each not in self._known]:
            pieces = [(piece, each.width) for each in fresh for piece in _pieces(each)]
            look, size = self._engine.look, fresh[0].size
            html = fill(
                "pages/gauge.html", pieces=pieces, size=size, look=look, language=self._language
            )
            pages = self._engine.lay_out(html).pages
            regions = iter([region for page in pages for region in regions_of(page)])
            for each in fresh:
                self._known[each] = _extent(each, next(regions), next(regions))
        return [self._known[each] for each in requests]


def _pieces(request: Request) -> tuple[Piece, Piece]:
    """The whole panel, and its title bar as that would stand over a continuation."""
    panel, units = request.panel, range(request.panel.units)
    context = max(map(panel.content.context, units), key=len, default="")
    whole = Piece.of(panel, units, request.width, request.size, request.room)
    return whole, Piece(panel, range(0), None, True, context)


def _extent(request: Request, whole: Region, again: Region) -> Extent:
    tops = [whole.units[unit] for unit in range(request.panel.units)]
    return Extent(
        panel=request.panel,
        width=request.width,
        tops=(*tops, whole.rect.height),
        foot=0.4 * request.size + 1.2,
        again=again.rect.height + 0.4 * request.size,
        repeat=whole.repeat,
        excess=max([0, *(mark.excess for mark in whole.marks)]),
    )
