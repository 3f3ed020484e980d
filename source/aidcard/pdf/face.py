"""Print one face of a card: fit it, check the laid-out pages, and paint them."""

from dataclasses import dataclass

from aidcard.diagnostics import Problem
from aidcard.document.card import CardDocument
from aidcard.layout.card.face import lay_out_face
from aidcard.layout.card.overflow import clipping_problem
from aidcard.layout.card.pages import lay_out_pages
from aidcard.layout.card.placing import PdfPage
from aidcard.layout.card.record import CardRecord, record_of
from aidcard.layout.page import lay_out_frame
from aidcard.layout.verify import verify_pages
from aidcard.pdf.measuring import panel_measurer
from aidcard.pdf.weasy import PdfFragment, WeasyBackend
from aidcard.runtime.memory import gc_paused


@dataclass(frozen=True)
class PrintedFace:
    fragment: PdfFragment | None
    # For each page: its type size in points, and the share of its space that the panels need.
    sizes: tuple[float, ...]
    fullness: tuple[float, ...]
    problems: tuple[Problem, ...]
    record: CardRecord


def print_face(
    card: CardDocument, face_numbers: range, backend: WeasyBackend, write: bool
) -> PrintedFace:
    """Print one face, or the several faces that share the sheet of a folded card."""
    backend = backend.for_fragment()
    frames = {
        options.key: lay_out_frame(card.frame_of(options), backend.fonts)
        for options in (card.faces[n].options for n in face_numbers)
    }

    def html(pages: list[PdfPage]) -> str:
        return backend.templates.fill(
            "pages/print.html", card=card.frame, frames=frames, sides=pages
        )

    def measure_frame(pages: list[PdfPage]) -> list[float]:
        return [region.rect.height for page in backend.measure(html(pages)) for region in page]

    faces = (lay_out_face(card, card.faces[n], backend.context) for n in face_numbers)
    measurer = panel_measurer(backend, card.frame.language)
    pages, problems = lay_out_pages(card, faces, measurer, measure_frame)
    if not pages:
        return PrintedFace(None, (), (), tuple(problems), CardRecord())
    with gc_paused():
        document = backend.lay_out(html(pages), again=bool(backend.templates.source_marker))
        if not problems:
            faults = verify_pages(document.regions(), pages)
            problems += (clipping_problem(card, panel, fault) for panel, fault in faults)
        panel_ids = {panel.id for face in card.faces for panel in face.panels}
        fragment = document.to_fragment(face_numbers.start + 1, panel_ids, {}) if write else None
        del document
    problems += backend.problems(f"the card `{card.id}`", card.at)
    sizes = tuple(page.size for page in pages)
    fullness = tuple(max(sheet.fullness for _, sheet in page.sheets) for page in pages)
    return PrintedFace(fragment, sizes, fullness, tuple(problems), record_of(pages))
