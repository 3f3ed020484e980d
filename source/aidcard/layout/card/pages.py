"""Turn the faces of a card into pages: choose the type size and columns, and place each panel."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from aidcard.diagnostics import Overflow, Problem
from aidcard.document.card import CardDocument
from aidcard.layout.card.face import FaceLayout
from aidcard.layout.card.fit import SMALLEST, Fit, Fitter
from aidcard.layout.card.overflow import overflow_problem
from aidcard.layout.card.placing import FacePage, PdfPage, pdf_pages, place_bands
from aidcard.layout.card.trial import Trials
from aidcard.layout.metrics import PanelMeasurer
from aidcard.model.scalars import EVERY_COLUMN

# A table or a chart is split if its type would be under this size in points, and if splitting
# makes the type larger by this factor.
_CRAMPED_SIZE, _MIN_SPLIT_GAIN = 7.5, 1.15
# A table that is whole is worth a font this much smaller than that of a split table.
_MIN_SIZE_IF_WHOLE = 0.95

# Returns the heights of the title band and the footer of a page that has no panels.
MeasureFrame = Callable[[list[PdfPage]], list[float]]


def lay_out_pages(
    card: CardDocument,
    faces: Iterable[FaceLayout],
    measurer: PanelMeasurer,
    measure_frame: MeasureFrame,
) -> tuple[list[PdfPage], list[Problem]]:
    """Fit each face to its pages, and return the pages and any problems.

    A face that overflows gets extra pages, so that a draft can still be printed.
    """
    pages: list[FacePage] = []
    problems: list[Problem] = []
    for face in faces:
        empty_page, height = _empty_page(face, measure_frame)
        if not face.panels:
            pages.append(empty_page)
            continue
        if height < SMALLEST / 2:
            message = f"the title band and the footer leave no room on the card `{card.id}`"
            hint = "shorten the title or the credit, or use a larger `size`"
            return [], [
                Problem("overflow", card.at, message, hint, overflow=Overflow(card.at, "other"))
            ]
        fit = Fitter(Trials(measurer, face, height, divides=False)).fit()
        if fit.trial.too_wide and face.may_turn:
            rotated = replace(face, page=face.page.turned())
            rotated_page, height = _empty_page(rotated, measure_frame)
            rotated_fit = Fitter(Trials(measurer, rotated, height, divides=False)).fit()
            if rotated_fit.trial.fits:
                face, empty_page, fit = rotated, rotated_page, rotated_fit
        fit = _span_if_better(_split_if_better(fit))
        if not fit.trial.fits:
            problems.append(overflow_problem(card, face, fit.trial))
        pages += _fill_pages(fit, empty_page)
    if not card.faces[0].options.name:
        count = len(pages)
        pages = [
            replace(page, folio=f"{n}/{count}" if count > 1 else "")
            for n, page in enumerate(pages, 1)
        ]
    return pdf_pages(pages, folded=card.folded), problems


def _empty_page(face: FaceLayout, measure_frame: MeasureFrame) -> tuple[FacePage, float]:
    """Return a page with no panels, and the height between its title band and its footer."""
    page = FacePage(face.page, face.name or "00/00", face.qr, face.key)
    heights = measure_frame(pdf_pages([page])) or [0]
    free = face.page.height - 2 * face.page.margin - sum(heights) - 1.6 * face.page.gap
    return replace(page, band=heights[0]), free


def _split_if_better(whole: Fit) -> Fit:
    """Fit a face again with its tables and charts divided, and return the better fit.

    `whole` is the fit without dividing. Dividing is tried only if that overflows, has a small font,
    or uses fewer pages than the author allows.
    """
    face, trial = whole.trials.run, whole.trial
    if not any(panel.content.divides for panel in face.panels):
        return whole
    if trial.fits:
        has_unused_page = len(whole.pages) < (face.pages or 0)
        is_full = face.pages == 1 and trial.load > 0.5
        if is_full or (trial.size >= _CRAMPED_SIZE and not has_unused_page):
            return whole
    split = Fitter(replace(whole.trials, divides=True)).fit()
    return split if not trial.fits or split.trial.size >= trial.size * _MIN_SPLIT_GAIN else whole


def _span_if_better(fit: Fit) -> Fit:
    """Fit a face again with its split tables across the whole page, and return the better fit."""

    def split_tables(fit: Fit) -> set[str]:
        slots = (
            slot for bands in fit.pages for band in bands for column in band for slot in column
        )
        cut = (slot for slot in slots if slot.start in slot.extent.panel.content.row_units)
        return {slot.extent.panel.at for slot in cut if slot.start}

    face, split = fit.trials.run, split_tables(fit)
    placements = tuple(
        replace(p, span=EVERY_COLUMN) if p.panel.at in split and not p.steered else p
        for p in face.placements
    )
    if placements == face.placements or (fit.trial.packer.grid.count == 1):
        return fit
    wide = Fitter(replace(fit.trials, run=replace(face, placements=placements))).fit()
    if not wide.trial.fits or len(wide.pages) > len(fit.pages):
        return fit
    is_whole = len(split_tables(wide)) < len(split)
    needed = fit.trial.size * (_MIN_SIZE_IF_WHOLE if is_whole else 1.01)
    return wide if wide.trial.size >= needed or not fit.trial.fits else fit


def _fill_pages(fit: Fit, empty_page: FacePage) -> Iterator[FacePage]:
    trial, top = fit.trial, empty_page.band + empty_page.page.gap
    for bands in fit.pages:
        panels = [slot.extent.panel for band in bands for column in band for slot in column]
        terms = fit.trials.terms(panels, trial.size)
        placed = place_bands(trial, bands, top, fit.trials.height, terms)
        fullness = trial.packer.page_height(bands) / trial.height
        yield replace(empty_page, size=trial.size, placed=placed, fullness=fullness)
