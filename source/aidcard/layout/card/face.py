"""One face of a card, with its panels ready to be fitted."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from aidcard.document.card import CardDocument, FaceContent, FaceOptions, Placement
from aidcard.document.terms import CardTerms
from aidcard.layout.blocks import lay_out_panel
from aidcard.layout.context import LayoutContext
from aidcard.layout.page import PageSize
from aidcard.layout.panel import PanelLayout
from aidcard.model.card import MAX_COLUMNS
from aidcard.model.scalars import EVERY_COLUMN

# The default font size, in points.
DEFAULT_TYPE_SIZE = 9.0


@dataclass(frozen=True, eq=False, kw_only=True)
class PanelPlacement(Placement):
    panel: PanelLayout

    # A face may have the same panel twice, and the search must tell the two apart.
    __eq__, __hash__ = object.__eq__, object.__hash__


@dataclass(frozen=True)
class FaceLayout(FaceOptions):
    """The panels that are fitted together: one face, or all pages of a card's `blocks` list."""

    page: PageSize
    placements: tuple[PanelPlacement, ...]
    card_terms: CardTerms
    context: LayoutContext
    _terms: dict[tuple[str, ...], PanelLayout] = field(default_factory=dict, init=False)

    @property
    def panels(self) -> tuple[PanelLayout, ...]:
        return tuple(placement.panel for placement in self.placements)

    def terms(self, panels: Iterable[PanelLayout]) -> PanelLayout | None:
        """Return the line that explains the terms used in these panels, if they use any."""
        names = self.card_terms.used_in(panels)
        if names not in self._terms and (panel := self.card_terms.panel(names)):
            self._terms[names] = lay_out_panel(panel, self.context)
        return self._terms.get(names)

    @property
    def min_columns(self) -> int:
        counted = [p for p in self.placements if p.span != EVERY_COLUMN]
        needed = [(p.column or 1) + (p.span or 1) - 1 for p in counted]
        # A numeric span needs one column more, or it would be the same as `span: all`.
        needed += [p.span + 1 for p in counted if p.span]
        breaks = sum(p.opens == "column" for p in self.placements[1:])
        needed.append(1 + (breaks if self.pages == 1 else min(breaks, 1)))
        return min(max(needed), MAX_COLUMNS)


def lay_out_face(card: CardDocument, face: FaceContent, context: LayoutContext) -> FaceLayout:
    options, page = face.options, PageSize(*face.options.size)
    placements = []
    for panel, placement in zip(face.panels, face.placements, strict=True):
        layout = lay_out_panel(panel, context)
        size = max(options.type_sizes[0], DEFAULT_TYPE_SIZE)
        height = page.height - 2 * page.margin
        # Keeping a table on one page helps a reader more than a larger font does.
        if not options.key and layout.content.fits_page(page.measure, height, size):
            layout = replace(layout, one_page_above=size)
        placements.append(PanelPlacement(**vars(placement), panel=layout))
    return FaceLayout(
        **vars(options),
        page=page,
        placements=tuple(placements),
        card_terms=card.terms,
        context=context,
    )
