"""Make a shop's files from the PDF of one card, book or cover."""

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
        self._title = str(info.title)
        self._trims = [SheetBox(*map(float, page.trimbox)) for page in self._reader.pages]
        self.pages = shop_pages([SheetSize(t.width, t.height) for t in self._trims], kind, order)

    def _checked(self, preflight: Preflight) -> Iterator[tuple[ShopPage, Content]]:
        for page in self.pages:
            check_cancelled()
            content = Content()
            if (n := page.source) is not None:
                content = read_page(self._reader.pages[n], page.matrix(self._trims[n]), page.bleed)
                preflight.check_page(n + 1, content, page.trim)
            yield page, content

    def pdf(self, inks: GameInks, preflight: Preflight) -> bytes:
        order, file = self._order, PdfXFile(self._order)
        cmyk = CmykWriter(file.writer, Separation(order.profile, order.shop.ink_limit, inks))
        for page, content in self._checked(preflight):
            flatten(content, page.size, allows_alpha=order.shop.format == "pdf-x4")
            data, resources, _ = cmyk.convert(content)
            marks, more = draw_crop_marks(page, order.bleed) if order.crop_marks else (b"", {})
            file.add_page(page, data + marks, resources | more)
        return file.finish(self._title)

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
        for page, _ in self._checked(preflight):
            size, pixels = page.size, self._pixels(page)
            size, pixels = (size.turned(), pixels[::-1]) if page.turn else (size, pixels)
            crop = PageCrop("", "", self._data, page.source or 0, Rect(0, 0, *size), 0)
            image = render(crop, *pixels).rotate(page.turn, expand=True)
            image.info["dpi"] = (self._order.shop.dpi,) * 2
            yield png_of(image, self._title)

    def _pixels(self, page: ShopPage) -> tuple[int, ...]:
        return tuple(round(side * self._order.shop.dpi / 72) for side in page.size)
