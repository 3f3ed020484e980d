"""Fit a card's changed panels into exactly the spaces that they have on the old print."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from aidcard.document.card import CardDocument
from aidcard.document.inline import plain, without_footnote_signs
from aidcard.document.panel import Panel
from aidcard.errata.reprint import printed_content, printed_frame
from aidcard.layout.blocks import lay_out_panel
from aidcard.layout.card.columns import ColumnSpan
from aidcard.layout.card.placing import PlacedPiece, placed_in
from aidcard.layout.card.record import CardRecord, PanelRecord
from aidcard.layout.card.slots import Slot
from aidcard.layout.drawing import Rect
from aidcard.layout.metrics import MeasureRequest, PanelMeasurer, PanelMetrics
from aidcard.layout.panel import PanelLayout
from aidcard.layout.piece import BORDERS, PanelPiece
from aidcard.model.scalars import MM
from aidcard.pdf.measuring import panel_measurer
from aidcard.pdf.weasy import WeasyBackend

_TOLERANCE = 0.05


class NoPatch(Exception):
    """No patch can update a card, or one of its panels. The message says why."""


@dataclass(frozen=True)
class Unpatched:
    """A changed panel that has no patch: its title for players, and the reason for the author."""

    title: str
    why: str


@dataclass(frozen=True)
class Patch:
    """A new piece of a panel, and the `spot` on the old card that it covers."""

    spot: PanelRecord
    placed: PlacedPiece


@dataclass(frozen=True)
class Patcher:
    """Makes the patches for one card. `record` holds the positions of the old panels."""

    backend: WeasyBackend
    old: CardDocument
    new: CardDocument
    record: CardRecord
    # Old address to new address, for blocks.
    later: Mapping[str, str]

    def patches(self) -> tuple[list[Patch], list[Unpatched]]:
        """Return the patches that fit, and the changes that have none.

        Raise `NoPatch` if the card has changed as a whole.
        """
        if printed_frame(self.old) != printed_frame(self.new):
            raise NoPatch("its title band or footer has changed")
        faces = [
            [(f.options.key, f.options.size) for f in card.faces] for card in (self.old, self.new)
        ]
        if faces[0] != faces[1]:
            raise NoPatch("its size or its faces have changed")
        pairs, unpatched = self._pairs()
        if {spot.block for spot in self.record.panels} - {""} != pairs.keys():
            raise NoPatch("its `panels.json` lists other blocks")
        measurer, found = panel_measurer(self.backend, self.new.frame.language), list[Patch]()

        def add(old: Panel, new: Panel, places: list[list[PanelRecord]]) -> bool:
            try:
                found.extend([p for s in places for p in self._patch_panel(measurer, old, new, s)])
            except NoPatch as why:
                unpatched.append(self.unpatched(new, str(why)))
                return False
            return True

        # What each block will say once the patches are stuck on.
        patched = {}
        for name, (old, new) in pairs.items():
            places = _group_by_placement([s for s in self.record.panels if s.block == name])
            is_same = printed_content(old) == printed_content(new)
            patched[name] = old, new if is_same or add(old, new, places) else old
        for old, new, spot in self._changed_terms(patched):
            if spot:
                add(old, new, [[spot]])
            else:
                unpatched.append(self.unpatched(new, "a page now needs a line of terms"))
        return found, unpatched

    def unpatched(self, panel: Panel, why: str) -> Unpatched:
        terms = self.backend.context.say("terms").rstrip(":： \xa0\u202f")
        return Unpatched(plain(without_footnote_signs(panel.title)) or panel.id or terms, why)

    def _pairs(self) -> tuple[dict[str, tuple[Panel, Panel]], list[Unpatched]]:
        """Pair each old panel with its new form on the same face, or else with itself."""
        pairs: dict[str, tuple[Panel, Panel]] = {}
        unpatched = []
        for before, after in zip(self.old.faces, self.new.faces, strict=True):
            added = list(after.panels)
            for panel in before.panels:
                new = next((new for new in added if new.at == self.later.get(panel.at)), None)
                if new:
                    added = [other for other in added if other is not new]
                else:
                    unpatched.append(self.unpatched(panel, f"`{panel.id}` was moved or removed"))
                pair = panel, new or panel
                if printed_content(pairs.setdefault(panel.id, pair)) != printed_content(pair):
                    raise NoPatch(f"it shows `{pair[1].id}` in two forms")
            unpatched += (self.unpatched(new, f"`{new.id}` is new on its face") for new in added)
        return pairs, unpatched

    def _changed_terms(
        self, pairs: Mapping[str, tuple[Panel, Panel]]
    ) -> Iterator[tuple[Panel, Panel, PanelRecord | None]]:
        """Yield each changed line of terms, which explains a page's abbreviations, and its spot.

        In the record, such a line comes directly after the panels that it explains.
        """
        explained: list[PanelRecord] = []
        for spot in (*self.record.panels, None):
            if explained and not (spot and spot.block and spot.page == explained[0].page):
                olds, news = zip(*(pairs[before.block] for before in explained), strict=True)
                old = self.old.terms.panel(self.old.terms.used_in(olds))
                new = self.new.terms.panel(self.new.terms.used_in(news))
                if new and printed_content(old) != printed_content(new):
                    yield old or new, new, None if not spot or spot.block else spot
                explained = []
            explained += [spot] if spot and spot.block else []

    def _patch_panel(
        self, measurer: PanelMeasurer, old: Panel, new: Panel, spots: list[PanelRecord]
    ) -> list[Patch]:
        first, count = spots[0], spots[-1].part + 1
        inner = first.width - BORDERS
        parts = [
            layout.divided(inner, first.size, first.room) if count > 1 else (layout,)
            for layout in (lay_out_panel(panel, self.backend.context) for panel in (old, new))
        ]
        if len(parts[1]) != count:
            raise NoPatch(f"`{new.id}` no longer splits into {count} parts")
        found = []
        for number, group in groupby(spots, lambda spot: spot.part):
            pieces = list(group)
            metrics = [_measure(measurer, parts[1][number], spot) for spot in pieces]
            earlier = parts[0][number] if len(parts[0]) == count else None
            ways = [
                self._changed_pieces(earlier, pieces, metrics, stops)
                for stops in _possible_breaks(pieces, metrics)
            ]
            if not ways:
                over = sum(e.height() for e in metrics) / len(pieces) - sum(
                    s.height for s in pieces
                )
                over = max(over, *(_excess(measured) for measured in metrics))
                by = f", by {over / MM:.1f} mm" if over > 0.3 else ""
                name = f"`{new.id}`" if new.id else "the line of terms"
                raise NoPatch(f"{name} no longer fits its old space at {first.size:g} pt{by}")
            found += sorted(ways, key=len)[0]
        return found

    def _changed_pieces(
        self,
        old: PanelLayout | None,
        spots: list[PanelRecord],
        metrics: list[PanelMetrics],
        stops: list[int],
    ) -> list[Patch]:
        """Return a patch for each piece of a panel. Skip the unchanged pieces of a split panel."""
        found = []
        for spot, measured, start, stop in zip(spots, metrics, [0, *stops], stops, strict=False):
            slot = Slot({ColumnSpan(0, 1): measured}, ColumnSpan(0, 1), start, stop, False, 0)
            placed = placed_in(slot, spot.size, Rect(spot.x, spot.y, spot.width, spot.height))
            if old and len(spots) > 1:
                space = spot.width, spot.size, spot.room
                was = PanelPiece.of(old, range(spot.start, spot.stop), *space)
                now = PanelPiece.of(measured.panel, range(start, stop), *space)
                if self._html(was) == self._html(now):
                    continue
            found.append(Patch(spot, placed))
        return found

    def _html(self, piece: PanelPiece) -> str:
        html = self.backend.templates.fill(
            "pages/measure.html", pieces=[(piece, 1)], size=9, language=""
        )
        return re.sub(r' (id|href|data-[a-z]+)="[^"]*"', "", html)

    def titles(self) -> dict[str, str]:
        return {panel.id: plain(panel.title) for face in self.old.faces for panel in face.panels}


def _group_by_placement(spots: list[PanelRecord]) -> list[list[PanelRecord]]:
    """Group a block's pieces by placement, because a block may appear twice on a card."""
    groups: list[list[PanelRecord]] = []
    for spot in spots:
        if not groups or (not spot.start and not spot.part):
            groups.append([])
        groups[-1].append(spot)
    return groups


def _measure(measurer: PanelMeasurer, panel: PanelLayout, spot: PanelRecord) -> PanelMetrics:
    panel = panel.folded(spot.width - BORDERS, spot.size, spot.room, spot.folds)
    return measurer.measure([MeasureRequest(panel, spot.width, spot.size, spot.room)])[0]


def _excess(measured: PanelMetrics) -> float:
    """Return by how much a panel is too wide."""
    request = measured.request
    of_content = request.panel.content.excess(request.width - BORDERS, request.size, request.room)
    return max(measured.excess, of_content)


def _possible_breaks(spots: list[PanelRecord], metrics: list[PanelMetrics]) -> Iterator[list[int]]:
    """Yield each way to split a panel over its old spaces, as the end index of each piece."""
    panel = metrics[0].panel
    more = panel.units - spots[-1].stop
    ways = [
        [s.stop + (more if n >= first else 0) for n, s in enumerate(spots)]
        for first in range(len(spots))
    ]
    filled = [0]
    for n, (spot, measured) in enumerate(zip(spots[:-1], metrics, strict=False), 1):
        ends = range(filled[-1] + 1, panel.units - (len(spots) - n) + 1)
        fitting = (
            s
            for s in ends
            if measured.height(filled[-1], s) <= spot.height and not panel.keeps[s - 1]
        )
        filled.append(max(fitting, default=0))
    for stops in (*ways, [*filled[1:], panel.units]):
        pieces = list(zip(spots, metrics, [0, *stops], stops, strict=False))
        valid = all(0 <= a < b <= panel.units or not panel.units for _, _, a, b in pieces)
        if valid and all(
            e.height(a, b) <= s.height + _TOLERANCE and not _excess(e) for s, e, a, b in pieces
        ):
            yield stops
