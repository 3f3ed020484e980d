"""A card as a fitted, proved PDF."""

from dataclasses import dataclass, replace

from aidcard.compose.card import CardView, Frame, Run
from aidcard.compose.panel import Panel
from aidcard.diagnostics import Problem
from aidcard.model.scalars import MM
from aidcard.render.boxes import regions_of
from aidcard.render.engine import Engine
from aidcard.render.fit import SMALLEST, Fit, Fitter
from aidcard.render.gauge import Gauge
from aidcard.render.proof import prove
from aidcard.render.sheet import Sheet, place_bands
from aidcard.render.templates import fill

_AT_SMALLEST = f"even at {SMALLEST / 10:g} pt"


@dataclass(frozen=True)
class Printed:
    data: bytes
    # The size of type on each page, in points.
    sizes: tuple[float, ...]
    problems: tuple[Problem, ...]


def print_card(card: CardView, engine: Engine, write: bool = True) -> Printed:
    """What overflows is reported, and runs on to more pages, as a draft needs."""
    gauge = Gauge(engine, card.frame.language)
    sheets: list[Sheet] = []
    problems: list[Problem] = []
    for run in card.runs:
        if not run.panels:
            sheets.append(Sheet(run.page, run.name))
            continue
        fitter, top = _fitter(engine, gauge, card.frame, run)
        if fitter.height < SMALLEST / 2:
            hint = "shorten the title or the credit, or use a larger `size`"
            message = f"the title band and the footer leave no room on the card `{card.id}`"
            return Printed(b"", (), (Problem("overflow", card.at, message, hint),))
        fit = fitter.fit()
        if fit.trial.too_wide and run.may_turn:
            run = replace(run, page=run.page.turned())
            fitter, top = _fitter(engine, gauge, card.frame, run)
            fit = fitter.fit()
        if not fit.trial.fits:
            problems.append(_overflow(card, run, fit))
        for bands in fit.pages:
            panels = [slot.extent.panel for band in bands for column in band for slot in column]
            terms = fitter.terms(panels, fit.trial.size)
            placed = place_bands(fit.trial, bands, top, fitter.height, terms)
            sheets.append(Sheet(run.page, run.name, fit.trial.size, placed))
    if len(sheets) > 1 and not sheets[0].folio:
        sheets = [replace(each, folio=f"{n}/{len(sheets)}") for n, each in enumerate(sheets, 1)]
    engine.complaints()
    document = engine.lay_out(_html(engine, card.frame, sheets))
    if not problems:
        problems += (_unproved(card, panel, fault) for panel, fault in prove(document, sheets))
    data = engine.write(document) if write else b""
    for complaint in engine.complaints():
        code, hint = "bad-value", "an image must hold all that it shows, and name no other file"
        if ".notdef" in complaint:
            code, hint = "missing-glyph", "use another character, or add a font to `extra-fonts`"
        message = f"part of the card `{card.id}` could not be printed: {complaint[:200]}"
        problems.append(Problem(code, card.at, message, hint))
    return Printed(data, tuple(sheet.size for sheet in sheets), tuple(problems))


def _html(engine: Engine, frame: Frame, sheets: list[Sheet]) -> str:
    return fill("pages/print.html", frame=frame, sheets=sheets, look=engine.look)


def _fitter(engine: Engine, gauge: Gauge, frame: Frame, run: Run) -> tuple[Fitter, float]:
    """A fitter for the room between the title band and the footer, and where that begins."""
    bare = engine.lay_out(_html(engine, frame, [Sheet(run.page, run.name or "00/00")]))
    gap = 3.0 if run.page.small else 5.0
    taken = [region.rect.height for page in bare.pages for region in regions_of(page)]
    height = run.page.height - 2 * run.page.margin - sum(taken) - 1.6 * gap
    return Fitter(gauge, run, height, gap), taken[0] + gap


def _overflow(card: CardView, run: Run, fit: Fit) -> Problem:
    where = f"the {run.name.lower()} of `{card.id}`" if run.name else f"the card `{card.id}`"
    if fit.trial.too_wide:
        panel, excess = fit.trial.too_wide.panel, fit.trial.too_wide.excess
        cause, mend = panel.content.too_wide()
        if cause:
            return Problem(
                "overflow",
                panel.at,
                f"`{panel.id}` {cause}, by {_mm(excess)}, {_AT_SMALLEST}",
                mend,
            )
        turn = "set `landscape: true`, " if run.page.width < run.page.height else ""
        hint = f"{turn}use a larger `size`, or {mend}"
        message = f"`{panel.id}` is {_mm(excess)} too wide for {where}, {_AT_SMALLEST}"
        return Problem("overflow", panel.at, message, hint)
    slots = [slot for slot, _ in fit.trial.slots]
    panel = max(slots, key=lambda slot: slot.height * slot.extent.width).extent.panel
    excess = (fit.trial.load - 1) * fit.trial.height
    pages = f" on each of its {run.pages} pages" if (run.pages or 1) > 1 else ""
    beside = "other block" if len(slots) == 2 else f"{len(slots) - 1} other blocks"
    others = f", with the {beside} there," if len(slots) > 1 else ""
    message = f"`{panel.id}`{others} is {_mm(excess)} too tall for {where}{pages}, {_AT_SMALLEST}"
    more = "raise `pages`" if card.at == run.at else "list the blocks under `blocks`, to run on"
    more = "part it in two" if not run.pages or panel.content.stretches else more
    hint = f"shorten it, {more}, move a block to another face, or use a larger `size`"
    return Problem("overflow", panel.at, message, hint)


def _unproved(card: CardView, panel: Panel | None, fault: str) -> Problem:
    what = f"`{panel.id}` on the card `{card.id}`" if panel else f"the card `{card.id}`"
    hint = "shorten the longest word or title, or use a larger `size`"
    return Problem("overflow", panel.at if panel else card.at, f"{what} {fault}", hint)


def _mm(points: float) -> str:
    return f"{max(points / MM, 0.1):.1f} mm"
