"""Explain to the author why a card does not fit, and what to change."""

from collections import defaultdict
from math import isinf

from aidcard.diagnostics import Overflow, Problem
from aidcard.document.card import CardDocument
from aidcard.layout.card.face import FaceLayout
from aidcard.layout.card.trial import FitAttempt
from aidcard.layout.panel import PanelLayout
from aidcard.model.scalars import MM

_USABLE = 0.95


def overflow_problem(card: CardDocument, face: FaceLayout, attempt: FitAttempt) -> Problem:
    where = f"the {face.key} of `{card.id}`" if face.name else f"the card `{card.id}`"
    even = f"even at {attempt.size:g} pt"
    lower = "lower `min-type`, " if face.type_sizes[0] else ""
    if wide := attempt.too_wide:
        panel, excess, why = wide.panel, _mm(wide.excess), Overflow(face.at, "width")
        cause, hint = panel.content.too_wide()
        if cause:
            message = f"`{panel.id}` {cause}, by {excess}, {even}"
            return Problem("overflow", panel.at, message, hint, overflow=why)
        widen = "set `landscape: true`, " if face.page.width < face.page.height else ""
        if wide.width < face.page.measure - 1:
            where, widen = f"its column on {where}", "give it a wider `span`, "
        message = f"`{panel.id}` is {excess} too wide for {where}, {even}"
        hint = f"{lower}{widen}use a larger `size`, or {hint}"
        return Problem("overflow", panel.at, message, hint, overflow=why)
    if isinf(attempt.load):
        message = f"the breaks need more columns or pages than {where} has"
        hint = "remove a `break`, or raise `columns`" + ("" if face.key else " or `pages`")
        return Problem("overflow", face.at, message, hint, overflow=Overflow(face.at, "breaks"))
    panel = max(attempt.slots, key=lambda slot: slot.height * slot.extent.width).extent.panel
    excess = _mm((attempt.load - 1) * attempt.height)
    pages = f" on each of its {face.pages} pages" if (face.pages or 1) > 1 else ""
    count = len(face.panels) - 1
    beside = "other block" if count == 1 else f"{count} other blocks"
    others = f", with the {beside} there," if count else ""
    message = f"`{panel.id}`{others} is {excess} too tall for {where}{pages}, {even}"
    more = "list all blocks under `blocks:` to use more pages, " if face.key else "raise `pages`, "
    hint = f"shorten it, {lower}{more if face.pages else ''}move a block, or use a larger `size`"
    why = Overflow(face.at, "height", _spare_panel(attempt) if count else "")
    return Problem("overflow", panel.at, message, hint, overflow=why)


def _spare_panel(attempt: FitAttempt) -> str:
    """Return the id of the smallest panel that makes enough room, and fits on a face alone."""
    areas: defaultdict[str, float] = defaultdict(float)
    for slot in attempt.slots:
        areas[slot.extent.panel.id] += slot.height * slot.extent.width
    room = attempt.used_area / attempt.load
    # Columns never fill exactly, so a panel that only just covers the excess is not enough.
    needed = attempt.used_area - _USABLE * room
    enough = (name for name, area in areas.items() if needed <= area <= room)
    return min(enough, key=lambda name: areas[name], default="")


def clipping_problem(card: CardDocument, panel: PanelLayout | None, fault: str) -> Problem:
    what = f"`{panel.id}` on the card `{card.id}`" if panel else f"the card `{card.id}`"
    hint = "shorten the longest word or title, or use a larger `size`"
    at, why = panel.at if panel else card.at, Overflow(card.at, "other")
    return Problem("overflow", at, f"{what} {fault}", hint, overflow=why)


def _mm(points: float) -> str:
    return f"{max(points / MM, 0.1):.1f} mm"
