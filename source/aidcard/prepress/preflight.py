"""Find what would print badly, or what a shop would send back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import ceil, hypot

from aidcard.diagnostics import Problem
from aidcard.impose.geometry import SheetBox
from aidcard.model.colours import Colour
from aidcard.model.scalars import MM
from aidcard.prepress.geometry import contains
from aidcard.prepress.paints import Content, Paint
from aidcard.prepress.shops import Shop
from aidcard.prepress.underlay import Underlay

# In points: a press may lose a thinner line, and fill in smaller pale text on a dark ground.
MIN_LINE, MIN_REVERSED_TYPE = 0.25, 6
_PALE, _DARK = 0.5, 0.3
# A picture may have a few pixels too few, as one that was made without its bleed has.
_DPI_SLACK = 0.95


@dataclass(frozen=True)
class PictureFile:
    at: str
    name: str


class Preflight:
    """Checks the pages of one card or book. Each kind of fault is reported once, at its worst.

    `subject` names it, as in "the card `aid`". `pictures` has the files by their names in the PDF.
    """

    def __init__(
        self, shop: Shop, subject: str, at: str, pictures: Mapping[str, PictureFile]
    ) -> None:
        self._shop, self._subject, self._at, self._pictures = shop, subject, at, pictures
        self._worst: dict[tuple[str, str], tuple[float, Problem]] = {}

    @property
    def problems(self) -> list[Problem]:
        return [problem for _, problem in self._worst.values()]

    def check_page(self, number: int, content: Content, trim: SheetBox) -> None:
        where, underlay = f"on page {number} of {self._subject}", Underlay()
        for paint in content.paints:
            found = [
                *self._text_faults(paint, where, trim, underlay),
                *self._hairline(paint, where),
            ]
            for image in (each for each in (paint, *paint.inner) if each.kind == "image"):
                found += self._resolution(image, where)
            for measure, problem in found:
                key = problem.code, problem.at
                if key not in self._worst or measure < self._worst[key][0]:
                    self._worst[key] = measure, problem
            if paint.kind != "text" and paint.fill:
                underlay.add(paint)

    def _resolution(self, paint: Paint, where: str) -> Iterator[tuple[float, Problem]]:
        matrix, wanted = paint.state.matrix, self._shop.dpi
        pixels = paint.resource["/Width"], paint.resource["/Height"]
        dpi = 72 * min(pixels[0] / hypot(*matrix[:2]), pixels[1] / hypot(*matrix[2:4]))
        if dpi < wanted * _DPI_SLACK:
            file = self._pictures.get(paint.state.picture[:-1])
            message = (
                f"{f'`{file.name}`' if file else 'a picture'} has {dpi:.0f} dpi {where}, and "
                f"the shop needs {wanted} to print it sharply"
            )
            width, height = (ceil(side * wanted / dpi - 0.01) for side in pixels)
            hint = f"use an image of at least {width} × {height} pixels, or print it smaller"
            at, name = (file.at, file.name) if file else (self._at, "")
            yield dpi, Problem("shop-resolution", at, message, hint, name)

    def _hairline(self, paint: Paint, where: str) -> Iterator[tuple[float, Problem]]:
        is_line = paint.kind == "path" and (paint.thickness or paint.stroke)
        if is_line and paint.thickness < MIN_LINE - 0.005 and not paint.state.picture:
            message = f"a line {where} is only {paint.thickness:.2f} pt thick, and may not print"
            hint = f"make it {MIN_LINE} pt or more in the game's own styles"
            yield paint.thickness, Problem("hairline", self._at, message, hint)

    def _text_faults(
        self, paint: Paint, where: str, trim: SheetBox, underlay: Underlay
    ) -> Iterator[tuple[float, Problem]]:
        if not (words := paint.text.strip()[:40]):
            return
        box, safe = paint.box, self._shop.safe
        if not contains(trim.grown(0.3 - safe), box):
            inset = min(
                box.left - trim.left,
                box.bottom - trim.bottom,
                trim.right - box.right,
                trim.top - box.top,
            )
            place = f"is {inset / MM:.1f} mm from" if inset > 0 else "runs past"
            message = f"“{words}” {place} the edge {where}, and may be cut off"
            hint = f"keep text {safe / MM:.1f} mm inside; check the game's own styles and pictures"
            yield inset, Problem("outside-safe-area", self._at, message, hint)
        if paint.size < MIN_REVERSED_TYPE - 0.05 and _luminance(paint) > _PALE:
            ground = next(underlay.under(box), None)
            if ground and _luminance(ground) < _DARK:
                message = (
                    f"“{words}” {where} is pale text of {paint.size:.1f} pt on a dark ground, "
                    "so ink may fill it in"
                )
                hint = (
                    f"it needs {MIN_REVERSED_TYPE} pt; put less on the page, enlarge the picture "
                    "that it is in, or use a paler colour behind it"
                )
                yield paint.size, Problem("small-reversed-type", self._at, message, hint)


def _luminance(paint: Paint) -> float:
    """A picture or a pattern counts as dark."""
    return Colour(*paint.fill.rgb).luminance if paint.fill and paint.fill.rgb else 0


def page_count_problems(
    subject: str, at: str, pages: int, blanks: int, shop: Shop
) -> list[Problem]:
    """One blank page is usual. More are paper that the author may want to use."""
    if blanks < 2:
        return []
    message = (
        f"{subject} gets {blanks} blank pages, since the shop needs a multiple of "
        f"{shop.page_multiple}"
    )
    counts = (count for count in (pages - shop.page_multiple, pages) if count)
    hint = f"write {' or '.join(f'`pages: {count}`' for count in counts)} to fit the text to them"
    return [Problem("page-count", at, message, hint)]
