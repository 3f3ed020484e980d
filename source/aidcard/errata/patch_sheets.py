"""Print patches to cut out. Each is placed as on its card, among outlines of the other panels."""

from collections.abc import Iterator
from dataclasses import dataclass

from aidcard.document.inline import plain
from aidcard.errata.patches import NoPatch, Patch, Patcher, Unpatched
from aidcard.impose.assemble import SourcePdfs, assemble
from aidcard.impose.geometry import PlacedPage, SheetBox, SheetSize
from aidcard.impose.lettering import Lettering
from aidcard.layout.card.record import PageRecord, PanelRecord
from aidcard.layout.drawing import Rect
from aidcard.layout.panel import PanelLayout
from aidcard.layout.regions import PageRegion
from aidcard.layout.verify import page_faults
from aidcard.model.phrases import Phrases
from aidcard.model.scalars import MM
from aidcard.text.fonts import Fonts

_EDGE, _RULER = 7 * MM, 50 * MM
# A cut mark, and its distance from the corner. Panels are 3 pt apart, or more.
_MARK, _CLEAR = 6.0, 0.8


@dataclass(frozen=True)
class CardPatches:
    """The patches of one card, as a PDF with one page for each card page that has patches."""

    patcher: Patcher
    title: str
    patches: list[Patch]
    data: bytes
    unpatched: list[Unpatched]

    @property
    def sizes(self) -> list[float]:
        """Return the font size of each page of patches."""
        return [
            size for _, size in sorted({p.spot.page: p.spot.size for p in self.patches}.items())
        ]

    @classmethod
    def of(cls, patcher: Patcher, title: str) -> "CardPatches":
        """Print the patches of a card that fit. If none does, raise `NoPatch` with the reason."""
        (patches, unpatched), backend = patcher.patches(), patcher.backend
        while patches:
            pages = [
                (patcher.record.pages[number], [p for p in patches if p.spot.page == number])
                for number in sorted({patch.spot.page for patch in patches})
            ]
            values = {"pages": pages, "frame": patcher.new.frame}
            document = backend.lay_out(backend.templates.fill("pages/patches.html", **values))
            faults = (
                fault
                for regions, (_, on_page) in zip(document.regions(), pages, strict=False)
                for fault in _faults(regions, on_page)
            )
            if not (found := next(faults, None)):
                return cls(patcher, title, patches, document.to_pdf(), unpatched)
            panel, fault = found
            if not panel:
                raise NoPatch(f"a patch {fault}")
            name = plain(panel.title) or panel.id
            unpatched.append(Unpatched(name, f"in its old space, `{panel.id}` {fault}"))
            patches = [patch for patch in patches if patch.placed.piece.panel.id != panel.id]
        only_layout = "its panels are as they were, and only their layout has changed"
        raise NoPatch("; ".join(each.why for each in unpatched) or only_layout)


def _faults(
    regions: list[PageRegion], patches: list[Patch]
) -> Iterator[tuple[PanelLayout | None, str]]:
    placed = [patch.placed for patch in patches]
    return page_faults(regions, [p.piece for p in placed], [p.rect for p in placed], [])


def print_patch_sheets(
    cards: list[CardPatches],
    paper: SheetSize,
    fonts: Fonts,
    phrases: Phrases,
    since: str,
    title: str,
) -> bytes:
    pen, originals, sides = Lettering(fonts, paper), SourcePdfs(), []
    for card in cards:
        numbers = sorted({patch.spot.page for patch in card.patches})
        for number, page in zip(
            numbers, originals.add(card.patcher.new.id, card.data), strict=True
        ):
            record = card.patcher.record.pages[number]
            sheet = _sheet_for(record, paper)
            box = SheetBox.at(
                (sheet.width - record.width) / 2, (sheet.height - record.height) / 2, page.size
            )
            pen.canvas.setPageSize(sheet)
            name = ", ".join(filter(None, (card.title, record.name)))
            _caption(
                pen, sheet, phrases("patch-title", card=name, revision=since), phrases("patch-how")
            )
            _card(pen, card, number, box, outlined=box.left > _EDGE)
            pen.canvas.showPage()
            sides.append(([PlacedPage(page, box, box)], (0.0, 0.0)))
    language = cards[0].patcher.new.frame.language
    return assemble(pen.finish(), sides, originals, title=title, language=language, flip=None)


def _sheet_for(record: PageRecord, paper: SheetSize) -> SheetSize:
    """Return `paper`, turned if needed, if the card and caption fit on it; else the card's size."""
    for sheet in (paper, paper.turned()):
        if record.width <= sheet.width and record.height + 4 * _EDGE <= sheet.height:
            return sheet
    return SheetSize(record.width, record.height)


def _caption(pen: Lettering, sheet: SheetSize, title: str, how: str) -> None:
    """Write the caption and a ruler where the card has its title band and footer."""
    canvas, room = pen.canvas, sheet.width - 2 * _EDGE
    canvas.setFillGray(0)
    for text, size, down, bold in ((title, 11, 10, True), (how, 8.5, 22, False)):
        size = min(size, room / pen.width(text, bold))
        pen.write(_EDGE, sheet.height - _EDGE - down, text, size, bold)
    canvas.setStrokeGray(0)
    canvas.setLineWidth(0.3)
    canvas.line(_EDGE, _EDGE, _EDGE + _RULER, _EDGE)
    for n in range(6):
        canvas.line(_EDGE + n * 10 * MM, _EDGE, _EDGE + n * 10 * MM, _EDGE + 3.5)
    pen.write(_EDGE + _RULER + 3, _EDGE, "50 mm", 6.5)


def _card(pen: Lettering, card: CardPatches, number: int, box: SheetBox, outlined: bool) -> None:
    canvas, titles = pen.canvas, card.patcher.titles()
    patched = {patch.spot for patch in card.patches}
    spots = [patch for patch in card.patcher.record.panels if patch.page == number]

    def rect(spot: PanelRecord) -> Rect:
        return Rect(box.left + spot.x, box.top - spot.y - spot.height, spot.width, spot.height)

    canvas.setStrokeGray(0.7)
    canvas.setFillGray(0.5)
    if outlined:
        canvas.rect(box.left, box.bottom, box.width, box.height)
    canvas.setDash([1, 2])
    for spot in (spot for spot in spots if spot not in patched):
        area, title = rect(spot), titles.get(spot.block, "")
        canvas.rect(area.x + 2, area.y + 2, area.width - 4, area.height - 4)
        if title and area.height > 20 and 7 * pen.width(title) < area.width - 16:
            pen.centre(area.x + area.width / 2, area.y + area.height / 2 - 2, title, 7)
    canvas.setDash([])
    canvas.setStrokeGray(0)
    taken = [rect(spot) for spot in spots if spot in patched]
    for area in taken:
        for line in _cut_marks(area, taken):
            canvas.line(*line)


def _cut_marks(area: Rect, taken: list[Rect]) -> Iterator[tuple[float, float, float, float]]:
    """Yield the cut marks at the corners of a patch. A mark is short if another patch is near."""
    for x, dx in ((area.x, -1), (area.right, 1)):
        for y, dy in ((area.y, -1), (area.bottom, 1)):
            for ux, uy in ((dx, 0), (0, dy)):
                end = Rect(x + ux * _MARK - 0.5, y + uy * _MARK - 0.5, 1, 1)
                reach = 2.2 if any(end.overlaps(other, 0) for other in taken) else _MARK
                yield x + ux * _CLEAR, y + uy * _CLEAR, x + ux * reach, y + uy * reach
