"""Measure HTML, lay it out and paint it as PDF, with one game's fonts and styles."""

import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any
from xml.etree.ElementTree import Element

from aidcard.diagnostics import Problem
from aidcard.layout.context import LayoutContext
from aidcard.layout.regions import PagePoint, PageRegion
from aidcard.model.base import address
from aidcard.pdf.weasy.cascade import NO_ANCHORS
from aidcard.pdf.weasy.change_bars import draw_change_bars
from aidcard.pdf.weasy.environment import (
    ParsedStyles,
    capture_log,
    parsed_styles,
    url_fetcher,
    weasy,
)
from aidcard.pdf.weasy.fingerprints import fingerprints_of
from aidcard.pdf.weasy.fragment import PdfFragment, make_fragment
from aidcard.pdf.weasy.parsing import element_tree, parse
from aidcard.pdf.weasy.postprocess import postprocess
from aidcard.pdf.weasy.regions import read_regions
from aidcard.pdf.weasy.reuse import KeptPanels, allows_reuse
from aidcard.pdf.weasy.slicing import LaidOutText, TextSlice, insert_slices, read_passages
from aidcard.pdf.weasy.sources import read_sources, take_marks
from aidcard.runtime.cache import Cache, digest
from aidcard.runtime.cancel import check_cancelled
from aidcard.runtime.memory import gc_paused
from aidcard.text.fonts import Fonts
from aidcard.theme.templates import ThemeTemplates


class WeasyBackend:
    """WeasyPrint, set up for one game. WeasyPrint itself is imported on first use."""

    def __init__(
        self, fonts: Fonts, templates: ThemeTemplates, cache: Cache, key: str = ""
    ) -> None:
        self.fonts, self.templates, self.cache = fonts, templates, cache
        self.context = LayoutContext(fonts, templates.say)
        # A cache key for everything that a layout depends on, other than its HTML.
        self.key = key or digest(fonts, replace(templates, outward=False))
        self._log: list[str] = []
        # WeasyPrint logs a broken image only the first time, and the log of measuring is thrown
        # away. So measuring must not share an image cache with printing.
        self._printed_images: dict[str, Any] = {}
        self._measured_images: dict[str, Any] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return WeasyBackend, (self.fonts, self.templates, self.cache, self.key)

    def for_fragment(self) -> "WeasyBackend":
        """Return a backend with empty image caches, for pages that are merged into a larger PDF."""
        templates = self.templates
        templates = templates if templates.outward else replace(templates, outward=True)
        return WeasyBackend(self.fonts, templates, self.cache, self.key)

    @gc_paused()
    def measure(self, html: str) -> list[list[PageRegion]]:
        """Return the regions of each page of some HTML that will not be printed."""
        (tree := element_tree(parse(html))).set(NO_ANCHORS, "")
        return list(map(read_regions, self._render(tree, self._measured_images, []).pages))

    def lay_out(self, html: str, again: bool = False) -> "LaidOutDocument":
        """Lay out HTML for printing. `problems` then reports whatever was left out.

        `again` says that much the same pages will be laid out after the next edit.
        """
        root, may_reuse = parse(html), again and allows_reuse(self.templates.custom)
        kept = KeptPanels(root, self.key) if may_reuse else None
        tree = element_tree(root, kept.known if kept else ())
        document = self._render(tree, self._printed_images, self._log)
        if kept:
            # WeasyPrint would not repeat its warnings about a panel that is kept.
            kept.complete(document, tree, may_keep=not self._log)
        return LaidOutDocument(self, document)

    def problems(self, subject: str, at: str) -> Iterator[Problem]:
        """Report what could not be printed of `subject`, and the game's CSS that was ignored."""
        for message in self.take_log():
            code, hint = "bad-value", "save the image so that it does not refer to any other file"
            if ".notdef" in message:
                code, hint = "missing-glyph", "use another character, or add one of `extra-fonts`"
            text = f"part of {subject} could not be printed: {message[:200]}"
            yield Problem(code, at, text, hint)
        for name, message in self._styles.ignored:
            if name in self.templates.custom:
                yield _ignored_css(name, message)

    def take_log(self) -> list[str]:
        """Return what WeasyPrint has logged since the last call."""
        messages, self._log = self._log, []
        return list(dict.fromkeys(messages))

    @cached_property
    def _styles(self) -> ParsedStyles:
        return parsed_styles(self.key, self.fonts, self.templates.sheets("print"))

    @cached_property
    def _fetcher(self) -> Any:
        return url_fetcher(self.templates.images)

    def _render(self, tree: Element, images: dict[str, Any], log: list[str]) -> Any:
        check_cancelled()
        styles = self._styles
        if self.templates.source_marker:
            take_marks(tree)
        with capture_log(log):
            source = weasy().HTML(string="", url_fetcher=self._fetcher)
            source.wrapper_element = type(source.wrapper_element).from_html_root(tree)
            source.etree_element = tree
            return source.render(styles.font_config, stylesheets=styles.sheets, cache=images)


class LaidOutDocument:
    """Pages that WeasyPrint has laid out but not yet painted. Lengths are in points."""

    def __init__(self, backend: WeasyBackend, document: Any) -> None:
        self._backend, self._document = backend, document

    def regions(self) -> list[list[PageRegion]]:
        """Return the panels, title bands, footers and passages of each page."""
        return list(map(read_regions, self._document.pages))

    def passages(self) -> list[LaidOutText]:
        """Return the passages of the first page, ready to be cut into slices."""
        return read_passages(self._document.pages[0])

    def insert_slices(self, page: int, slices: Sequence[TextSlice | None]) -> None:
        """Add text slices to a page.

        A None in `slices` stands for the page's next panel. `slices` must be in reading order.
        """
        get_image = partial(
            weasy().images.get_image_from_uri,
            cache=self._backend._printed_images,
            url_fetcher=self._backend._fetcher,
            options=weasy().DEFAULT_OPTIONS,
        )
        pages = self._document.pages
        pages[page] = insert_slices(pages[page], slices, get_image)

    def to_fragment(
        self, first_page: int, local_ids: Collection[str], anchors: Mapping[str, PagePoint]
    ) -> PdfFragment:
        """Paint the pages as a fragment, to be merged into a larger PDF.

        `local_ids` are the ids of the book and the blocks that the larger PDF shows.
        """
        pages, is_marked = self._document.pages, self._backend.templates.source_marker
        sources, pdf = read_sources(pages) if is_marked else (), self._paint(local_ids)
        sources = tuple(
            replace(page, fingerprint=look, size=size)
            for page, (look, size) in zip(sources, fingerprints_of(pdf), strict=False)
        )
        return replace(make_fragment(pdf, self._document, first_page, anchors), sources=sources)

    def to_pdf(self) -> bytes:
        """Paint the pages as a whole PDF."""
        self._paint(()).write(data := io.BytesIO(), compress=True)
        return data.getvalue()

    def _paint(self, local_ids: Collection[str]) -> Any:
        check_cancelled()
        templates = self._backend.templates
        with capture_log(self._backend._log):
            options = weasy().DEFAULT_OPTIONS | {"pdf_tags": True}
            pdf = weasy().pdf.generate_pdf(self._document, None, 1, **options)
        if templates.marked:
            draw_change_bars(pdf, self._document.pages)
        postprocess(pdf, templates.black_only, templates.books, local_ids)
        return pdf


def _ignored_css(name: str, message: str) -> Problem:
    position = re.search(r" at (\d+):\d+", message)
    at = address("layouts", name, position[1] if position else "")
    message = message.replace(position[0], "") if position else message
    hint = "fix the rule, or put it inside `@media screen { … }` if it is for browsers"
    return Problem("unused-layout", at, message[:200].rstrip("."), hint)
