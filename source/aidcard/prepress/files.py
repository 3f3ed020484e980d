"""Make a shop's files from the PDFs of cards, books and covers."""

import io
from collections.abc import Iterator
from typing import Any

from pypdf import PdfReader

from aidcard.diagnostics import Problem
from aidcard.exporters.pictures import MAX_PIXELS, MAX_TOTAL_PIXELS, PageCrop, png_of, render
from aidcard.impose.geometry import SheetBox, SheetSize
from aidcard.layout.drawing import Rect
from aidcard.prepress.cmyk import CmykWriter
from aidcard.prepress.content import read_page
from aidcard.prepress.flatten import flatten
from aidcard.prepress.inks import GameInks, Separation
from aidcard.prepress.marks import draw_crop_marks
from aidcard.prepress.pages import DocumentKind, ShopPage, shop_pages
from aidcard.prepress.paints import Content
from aidcard.prepress.preflight import Preflight
from aidcard.prepress.shops import ShopOrder
from aidcard.prepress.standard import PdfXFile
from aidcard.runtime.cancel import check_cancelled


class ShopDocument:
    """A PDF that was printed with the order's bleed, arranged for the shop."""

    def __init__(self, data: bytes, kind: DocumentKind, order: ShopOrder) -> None:
        self._data, self._order, self._reader = data, order, PdfReader(io.BytesIO(data))
        info: Any = self._reader.metadata
        self.title = str(info.title)
        self._trims = [SheetBox(*map(float, page.trimbox)) for page in self._reader.pages]
        self.pages = shop_pages([SheetSize(t.width, t.height) for t in self._trims], kind, order)

    def checked(self, preflight: Preflight) -> Iterator[tuple[ShopPage, Content]]:
        for page in self.pages:
            check_cancelled()
            content = Content()
            if (n := page.source) is not None:
                content = read_page(self._reader.pages[n], page.matrix(self._trims[n]), page.bleed)
                preflight.check_page(n + 1, content, page.trim)
            yield page, content

    def pixel_problems(self, subject: str, at: str) -> list[Problem]:
        areas = [width * height for width, height in map(self._pixels, self.pages)]
        if max(areas) <= MAX_PIXELS and sum(areas) <= MAX_TOTAL_PIXELS:
            return []
        message = f"{subject} is too large for pictures of {self._order.shop.dpi} dpi"
        hint = (
            f"a page may have {MAX_PIXELS:,} pixels, and all pages {MAX_TOTAL_PIXELS:,}; "
            "use a shop that takes PDFs"
        )
        return [Problem("too-large", at, message, hint)]

    def pictures(self, preflight: Preflight) -> Iterator[bytes]:
        """Yield a PNG file for each page."""
        for page, _ in self.checked(preflight):
            size, pixels = page.size, self._pixels(page)
            size, pixels = (size.turned(), pixels[::-1]) if page.turn else (size, pixels)
            crop = PageCrop("", "", self._data, page.source or 0, Rect(0, 0, *size), 0)
            image = render(crop, *pixels).rotate(page.turn, expand=True)
            image.info["dpi"] = (self._order.shop.dpi,) * 2
            yield png_of(image, self.title)

    def _pixels(self, page: ShopPage) -> tuple[int, ...]:
        return tuple(round(side * self._order.shop.dpi / 72) for side in page.size)


class ShopPdf:
    """A PDF/X file with the pages of one document, or of a deck of cards."""

    def __init__(self, order: ShopOrder, inks: GameInks) -> None:
        self._order, self._file = order, PdfXFile(order)
        separation = Separation(order.profile, order.shop.ink_limit, inks)
        self._cmyk = CmykWriter(self._file.writer, separation)

    def add(self, document: ShopDocument, preflight: Preflight) -> None:
        order = self._order
        for page, content in document.checked(preflight):
            flatten(content, page.size, allows_alpha=order.shop.format == "pdf-x4")
            data, resources, _ = self._cmyk.convert(content)
            marks, more = draw_crop_marks(page, order.bleed) if order.crop_marks else (b"", {})
            self._file.add_page(page, data + marks, resources | more)

    def finish(self, title: str) -> bytes:
        return self._file.finish(title)
