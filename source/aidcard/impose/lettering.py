"""Write text on a ReportLab canvas, using only embedded fonts."""

import re
from functools import cache
from io import BytesIO
from itertools import accumulate, groupby
from typing import Any

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from aidcard.impose.geometry import SheetSize
from aidcard.text.font_file import Font
from aidcard.text.fonts import Fonts
from aidcard.text.lines import Type
from aidcard.text.shaping import Run, Style


@cache
def _register_font(font: Font) -> str:
    name = "aidcard-sheet-bold" if font.bold else "aidcard-sheet"
    pdfmetrics.registerFont(TTFont(name, BytesIO(font.data)))
    return name


class Lettering:
    def __init__(self, fonts: Fonts, paper: SheetSize) -> None:
        self._fonts, self._file = fonts, BytesIO()
        # The room for instructions is sized for the built-in narrow font, so that comes first.
        ours = Fonts()
        self._styles = {}
        for bold in (False, True):
            usual, games = ours.style(bold, drawn=True), fonts.style(bold, drawn=True)
            self._styles[bold] = Style((usual.faces[0], *games.faces), usual.features)
        # Without a first font of our own, ReportLab names Helvetica on every page.
        first = _register_font(self._styles[False].font)
        self.canvas: Any = Canvas(self._file, paper, invariant=True, initialFontName=first)

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()

    def width(self, text: str, bold: bool = False) -> float:
        """Return the width of some text at a size of 1 pt."""
        return self._styles[bold].width(self._printable(text, bold))

    def write(self, x: float, y: float, text: str, size: float, bold: bool = False) -> None:
        style = self._styles[bold]
        for run, start in Type(style, size).place(self._printable(text, bold))[0]:
            font, glyphs = run.font, run.glyphs
            # ReportLab finds glyphs by their characters, and cannot embed every kind of font.
            if font is style.font and all(
                len(glyph.text) == 1
                and font.glyph(glyph.text) == glyph.number
                and not (glyph.x_offset or glyph.y_offset)
                for glyph in glyphs
            ):
                self._as_text(x + start, y, run, size)
            else:
                self._as_shapes(x + start, y, run, size)

    def centre(self, x: float, y: float, text: str, size: float, bold: bool = False) -> None:
        self.write(x - size * self.width(text, bold) / 2, y, text, size, bold)

    def _printable(self, text: str, bold: bool) -> str:
        """Replace characters that no font has. A card's id is not checked against the fonts."""
        lacking = self._fonts.lacks(text, bold)
        return "".join("?" if c in lacking else c for c in re.sub(r"\s", " ", text))

    def _as_text(self, x: float, y: float, run: Run, size: float) -> None:
        font, glyphs = run.font, run.glyphs
        if not glyphs:
            return
        text = self.canvas.beginText(x, y)
        text.setFont(_register_font(font), size)
        for kerning, same in groupby(
            glyphs, lambda g: round(g.advance - font.advance(g.number), 4)
        ):
            text.setCharSpace(kerning * size)
            text.textOut("".join(glyph.text for glyph in same))
        text.setCharSpace(0)
        self.canvas.drawText(text)

    def _as_shapes(self, x: float, y: float, run: Run, size: float) -> None:
        canvas, font = self.canvas, run.font
        advances = (glyph.advance * size for glyph in run.glyphs)
        for glyph, pen_x in zip(run.glyphs, accumulate(advances, initial=0.0), strict=False):
            canvas.saveState()
            canvas.translate(x + pen_x + glyph.x_offset * size, y + glyph.y_offset * size)
            if picture := font.picture(glyph.number):
                box = picture.left, picture.top - picture.height, picture.width, picture.height
                image = ImageReader(BytesIO(picture.png))
                canvas.drawImage(image, *(length * size for length in box), mask="auto")
            else:
                pen = _PathPen(canvas.beginPath())
                font.shaper.draw_glyph_with_pen(glyph.number, pen)
                if pen.at:
                    canvas.scale(size / font.units, size / font.units)
                    canvas.drawPath(pen.path, stroke=0, fill=1, fillMode=1)
            canvas.restoreState()


class _PathPen:
    """A ReportLab path with the methods of a fontTools pen, which HarfBuzz calls."""

    def __init__(self, path: Any) -> None:
        self.path = path
        self.at: tuple[float, ...] = ()

    def moveTo(self, point: tuple[float, float]) -> None:
        self.path.moveTo(*point)
        self.at = point

    def lineTo(self, point: tuple[float, float]) -> None:
        self.path.lineTo(*point)
        self.at = point

    def curveTo(self, *points: tuple[float, ...]) -> None:
        self.path.curveTo(*(number for point in points for number in point))
        self.at = points[-1]

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        first, second = (
            tuple((a + 2 * b) / 3 for a, b in zip(point, control, strict=True))
            for point in (self.at, end)
        )
        self.curveTo(first, second, end)

    def closePath(self) -> None:
        self.path.close()
