"""Makes the PDFs of cards: prints each face or takes it from the cache, then merges the faces."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from aidcard.document.card import CardDocument
from aidcard.layout.card.record import CardRecord
from aidcard.pdf.face import PrintedFace, print_face
from aidcard.pdf.merge import MergedPdf, merge, sources_of
from aidcard.pdf.weasy import WeasyBackend, weasy
from aidcard.runtime.workers import WorkerPool
from aidcard.theme.environments import compile_usual_templates

# Work is estimated in characters. Less work than this is done before a worker could start.
_MIN_PARALLEL_WORK = 2_500
_WORK_PER_LINE = 30


@dataclass(frozen=True, eq=False)
class _FaceJob:
    """A face to print, or all the faces of a folded card, since they share a sheet."""

    card: CardDocument
    face_numbers: range

    @property
    def work(self) -> int:
        panels = (panel for n in self.face_numbers for panel in self.card.faces[n].panels)
        return sum(len(panel.printed) + _WORK_PER_LINE * panel.length for panel in panels)

    def cache_key(self, backend: WeasyBackend, write: bool) -> str:
        card, faces = self.card, [self.card.faces[n] for n in self.face_numbers]
        terms = [card.terms.panel(card.terms.used_in(face.panels)) for face in faces]
        outline = [(face.options.name, [panel.id for panel in face.panels]) for face in card.faces]
        inputs = card.id, card.at, card.frame, faces, terms, outline, self.face_numbers
        return backend.cache.key("face", backend.key, *inputs, write)


def import_all() -> None:
    """Load what a face needs, whatever its game."""
    weasy()
    compile_usual_templates()


def get_ready(backend: WeasyBackend) -> None:
    """Load WeasyPrint and the style sheets now, so that the first real layout is quick."""
    backend.measure("")


def start_cards(
    cards: list[CardDocument], backend: WeasyBackend, pool: WorkerPool, write: bool, parallel: bool
) -> Callable[[], dict[str, MergedPdf]]:
    """Start printing the cards, and return a function that waits for their PDFs, by card id."""
    jobs = [job for card in cards for job in _jobs_for(card)]
    cache = backend.cache
    keys = {job: job.cache_key(backend, write) for job in jobs}
    faces = {job: face for job in jobs if (face := cache.get(keys[job], PrintedFace))}
    missing = sorted((job for job in jobs if job not in faces), key=lambda job: -job.work)
    parallel = parallel and sum(job.work for job in missing[1:]) >= _MIN_PARALLEL_WORK

    def run(job: _FaceJob) -> PrintedFace:
        face = pool.call(print_face, job.card, job.face_numbers, backend, write, may_spawn=parallel)
        if cache.lasts(face.problems):
            cache.put(keys[job], face)
        return face

    # Without workers, the jobs run in this thread, where Ctrl-C can interrupt them.
    submit = pool.submit if parallel else WorkerPool(1).submit
    futures = {job: submit(partial(run, job)) for job in missing}

    def finish() -> dict[str, MergedPdf]:
        faces.update((job, future.result()) for job, future in futures.items())
        by_card = defaultdict(list)
        for job in jobs:
            by_card[id(job.card)].append(faces[job])
        return {card.id: _merge_faces(card, by_card[id(card)]) for card in cards}

    return finish


def _jobs_for(card: CardDocument) -> list[_FaceJob]:
    numbers = range(len(card.faces))
    if card.folded:
        return [_FaceJob(card, numbers)]
    return [_FaceJob(card, range(n, n + 1)) for n in numbers]


def _merge_faces(card: CardDocument, faces: list[PrintedFace]) -> MergedPdf:
    problems = tuple(dict.fromkeys(problem for face in faces for problem in face.problems))
    if not all(face.sizes for face in faces):
        return MergedPdf(b"", (), problems)
    fragments = [face.fragment for face in faces if face.fragment]
    data = merge(fragments, card.frame, []) if fragments else b""
    record = CardRecord()
    for face in faces:
        offset = len(record.pages)
        panels = (replace(panel, page=panel.page + offset) for panel in face.record.panels)
        record = CardRecord((*record.pages, *face.record.pages), (*record.panels, *panels))
    sizes = tuple(size for face in faces for size in face.sizes)
    fullness = tuple(share for face in faces for share in face.fullness)
    return MergedPdf(data, sizes, problems, record, fullness, sources_of(fragments))
