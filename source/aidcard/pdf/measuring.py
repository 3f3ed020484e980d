"""Measure panels by laying out their HTML, and cache the results."""

from dataclasses import replace
from functools import partial

from aidcard.layout.metrics import PanelMeasurer, PieceReading, Sample
from aidcard.layout.table.simplify import simplify_for_measuring
from aidcard.pdf.weasy import WeasyBackend
from aidcard.runtime.cache import digest
from aidcard.theme.templates import ThemeTemplates


def panel_measurer(backend: WeasyBackend, language: str) -> PanelMeasurer:
    # The editor's marks take no room.
    unmarked = replace(backend.templates, source_marker=None)
    return PanelMeasurer(partial(_measure, backend, unmarked, language))


def _measure(
    backend: WeasyBackend,
    templates: ThemeTemplates,
    language: str,
    samples: list[Sample],
    size: float,
) -> list[PieceReading]:
    cache = backend.cache

    def html(pieces: list[Sample]) -> str:
        return templates.fill("pages/measure.html", pieces=pieces, size=size, language=language)

    # Simplifying leaves cells out, which is not safe if the game's CSS may make any cell taller.
    if not templates.custom:
        samples = [(simplify_for_measuring(p, backend.fonts), width) for p, width in samples]
    keys = [digest("measure", backend.key, html([s])) if cache.folder else "" for s in samples]
    found = {n: reading for n, key in enumerate(keys) if (reading := cache.get(key, PieceReading))}
    if missing := [n for n in range(len(samples)) if n not in found]:
        pages = backend.measure(html([samples[n] for n in missing]))
        regions = [region for page in pages for region in page]
        if len(regions) < len(missing):
            raise templates.hides_panels()
        for n, region in zip(missing, regions, strict=False):
            found[n] = PieceReading.of(region)
            cache.put(keys[n], found[n])
    return [found[n] for n in range(len(samples))]
