"""Draws small PDFs for the tests of the importer. Lengths are in points from the top left."""

import io

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

HEIGHT = 792
FONTS = {"": "Times-Roman", "b": "Times-Bold", "i": "Times-Italic"}


def png(width=200, height=100, colour="red"):
    Image.new("RGB", (width, height), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


class Pdf:
    def __init__(self, **options):
        self.canvas = Canvas(None, pagesize=(612, HEIGHT), invariant=True, **options)

    def text(self, x, y, *pieces, size=10, style="", turned=False):
        """Draw a line. A piece is some words, or a style and its words."""
        self.canvas.saveState()
        self.canvas.translate(x, HEIGHT - y)
        self.canvas.rotate(90 * turned)
        line = self.canvas.beginText()
        for piece in pieces:
            own, words = (style, piece) if isinstance(piece, str) else piece
            line.setFont(FONTS[own], size)
            line.textOut(words)
        self.canvas.drawText(line)
        self.canvas.restoreState()
        return self

    def lines(self, x, y, text, **look):
        for n, line in enumerate(text.split("\n")):
            self.text(x, y + 12 * n, line, **look)
        return self

    def rows(self, xs, y, text, *, ruled=False, header=True):
        """Draw a table with `|` between its cells. The last of `xs` is its right edge."""
        for row in text.split("\n"):
            cells = [cell.split("/ ") for cell in row.split("|")]
            height = 12 * max(map(len, cells)) + 4
            for x, right, cell in zip(xs, xs[1:], cells, strict=False):
                self.lines(x + 4, y + 11, "\n".join(cell), style="b" * header)
                self.box(x, y, right - x, height) if ruled else None
            y, header = y + height, False
        return self

    def box(self, x, y, width, height, colour=None):
        self.canvas.saveState()
        self.canvas.setFillColor(colour or "black")
        self.canvas.rect(x, HEIGHT - y - height, width, height, not colour, bool(colour))
        self.canvas.restoreState()
        return self

    def image(self, x, y, width, height):
        picture = ImageReader(io.BytesIO(png(int(width * 3), int(height * 3))))
        self.canvas.drawImage(picture, x, HEIGHT - y - height, width, height)
        return self

    def page(self):
        self.canvas.showPage()
        return self

    def data(self):
        return self.canvas.getpdfdata()


def with_stream(packed):
    data = Pdf().text(60, 200, "Pay a coin.").data()
    return data + b"99 0 obj\n<< /Filter /FlateDecode >>\nstream\n%b\nendstream\nendobj\n" % packed
