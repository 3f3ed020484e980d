"""What the tests of text share: fonts, and HTML printed with nothing of a game around it."""

import io
from base64 import b64encode
from functools import cache
from pathlib import Path

import pdfplumber
import pypdfium2
from fontTools.designspaceLib import AxisDescriptor, DesignSpaceDocument, SourceDescriptor
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.varLib import build

from aidcard.model.assets import CustomFonts, Image
from aidcard.pdf.weasy.environment import capture_log, url_fetcher, weasy
from aidcard.text.fonts import Fonts

FONT_FILES = [
    Path(__file__).parent / "text" / "fonts" / name
    for name in ("Hebrew.ttf", "Arabic.ttf", "Japanese.otf")
]


@cache
def fonts(*more):
    """Ours, with Hebrew, Arabic, Japanese and these as extra fonts."""
    return Fonts(custom=CustomFonts(extra=(*(file.read_bytes() for file in FONT_FILES), *more)))


def page(body, css=""):
    return (
        "<html lang=en><style>@page{size:400px 300px;margin:10px}body,p{margin:0}"
        f"body{{font:20px/1.5 {fonts().families}}}{css}</style>{body}"
    )


def printed(body, css="", extra=(), complaints=None, files=None):
    """The PDF. WeasyPrint must have no complaint, unless there is a list for them."""
    configuration = weasy().text.fonts.FontConfiguration(fonts(*extra))
    images = {url: Image("font/ttf", data) for url, data in (files or {}).items()}
    with capture_log(heard := [] if complaints is None else complaints):
        html = weasy().HTML(string=page(body, css), url_fetcher=url_fetcher(images))
        data = html.render(configuration).write_pdf(pdf_tags=True)
    assert complaints is not None or not heard, heard
    return data


def characters(data, number=0):
    """Each character but spaces, with its left edge, baseline and size in CSS pixels."""
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        sheet = pdf.pages[number]
        return [
            (c["text"], c["x0"] / 0.75, (sheet.height - c["matrix"][5]) / 0.75, c["size"] / 0.75)
            for c in sheet.chars
            if c["text"].strip()
        ]


def seen(data):
    """Each line's characters as they appear from left to right, without spaces."""
    lines = {}
    for text, _, y, _ in sorted(characters(data), key=lambda character: character[1]):
        lines[round(y / 5)] = lines.get(round(y / 5), "") + text
    return [lines[y] for y in sorted(lines)]


def copied(data):
    return pypdfium2.PdfDocument(data)[0].get_textpage().get_text_range()


def image(data):
    """The first page, at one pixel to a CSS pixel."""
    return pypdfium2.PdfDocument(data)[0].render(scale=4 / 3).to_pil().convert("RGB")


def font_face(family, data, descriptors=""):
    source = f"url(data:font/ttf;base64,{b64encode(data).decode()})"
    return f"@font-face{{font-family:{family};src:{source};{descriptors}}}"


def block_font(letters="ab", width=500, cff=False):
    """A builder of a font whose letters are black blocks, 700 units high."""
    names = {ord(letter): f"u{ord(letter):04X}" for letter in letters}
    builder, order = FontBuilder(1000, isTTF=not cff), [".notdef", *names.values()]
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})

    def drawn(pen):
        pen.moveTo((0, 0))
        for point in ((0, 700), (width, 700), (width, 0)):
            pen.lineTo(point)
        pen.closePath()
        return pen

    if cff:
        outlines = {name: drawn(T2CharStringPen(width, None)).getCharString() for name in order}
        builder.setupCFF("Blocks", {}, outlines, {})
    else:
        builder.setupGlyf({name: drawn(TTGlyphPen(None)).glyph() for name in order})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (width, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupOS2(sCapHeight=700, sxHeight=490)
    builder.setupPost()
    return builder


def saved(font):
    font.save(file := io.BytesIO())
    return file.getvalue()


def variable_font(cff=False):
    """Its blocks are as many units wide as its weight."""
    space = DesignSpaceDocument()
    space.addAxis(AxisDescriptor(tag="wght", name="Weight", minimum=400, default=400, maximum=900))
    for weight in (400, 900):
        font = block_font(width=weight, cff=cff).font
        space.addSource(SourceDescriptor(font=font, location={"Weight": weight}))
    return saved(build(space)[0])
