"""Writes a line's glyphs into a PDF stream."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from typing import Any
from xml.etree import ElementTree

from aidcard.pdf.weasy.embedding import embedded, number
from aidcard.pdf.weasy.package import LOGGER, module
from aidcard.pdf.weasy.styles import type_of
from aidcard.text import unicode
from aidcard.text.font_file import Font
from aidcard.text.lines import PlacedRun, Type
from aidcard.text.shaping import SLANT, THICKENING

_FILL_AND_STROKE, _INVISIBLE = 2, 3


def draw_first_line(
    stream: Any, box: Any, text_overflow: str, block_ellipsis: Any, matrix: Any
) -> list[object]:
    """Draw a text box, including its colour glyphs.

    Return an empty list: WeasyPrint expects the colour glyphs that it still has to draw.
    """
    text, type_ = box.text, type_of(box.style)
    if text.strip() and type_.size > 1e-6:
        if box.justification_spacing:
            type_ = replace(type_, word_spacing=type_.word_spacing + box.justification_spacing)
        room = box.pango_layout.max_width
        if block_ellipsis != "none":
            mark = "…" if block_ellipsis == "auto" else block_ellipsis[1]
            if text.endswith(box.style["hyphenate_character"]):
                text = text.rpartition(" ")[0] or text
            text = _shortened(text.split(" "), " ", mark, type_, room)
        elif text_overflow == "ellipsis" and room is not None and type_.width(text) > room + 1e-6:
            text = _shortened(list(unicode.graphemes(text)), "", "…", type_, room)
        paint(stream, type_, type_.place(text)[0], matrix, box.style["color"])
    return []


def _shortened(parts: list[str], gap: str, mark: str, type_: Type, room: float | None) -> str:
    while len(parts) > 1 and room is not None and type_.width(gap.join(parts) + mark) > room:
        parts.pop()
    return gap.join(parts) + mark


def paint(stream: Any, type_: Type, runs: list[PlacedRun], matrix: Any, colour: Any) -> None:
    """Draw runs of glyphs.

    The stream must be inside a PDF text object. `colour` is for the outline that imitates bold in a
    font without it. None turns that off.
    """
    make_matrix = module("matrix").Matrix
    for placed in runs:
        run, xs = placed
        if not xs:
            continue
        start = matrix
        if xs[0] or run.slant:
            start = make_matrix(c=SLANT if run.slant else 0, e=xs[0]) @ matrix
        if run.font.has_colour:
            _paint_colour_run(stream, type_, placed, matrix)
        elif run.embolden and colour is not None:
            with _outside_text(stream):
                stream.set_color(colour, stroke=True)
                stream.set_line_width(THICKENING * type_.size * run.scale)
                stream.set_line_join(1)
                stream.set_dash((), 0)
                stream.begin_text()
                stream.set_text_rendering(_FILL_AND_STROKE)
                _show(stream, placed, type_.size, start)
                stream.end_text()
        else:
            _show(stream, placed, type_.size, start)


@contextmanager
def _outside_text(stream: Any) -> Iterator[None]:
    """Leave the PDF text object for a `with` block, and save and restore the graphics state.

    PDF does not allow saving that state inside a text object.
    """
    stream.end_text()
    with stream.stacked():
        yield
    stream.begin_text()


def _show(stream: Any, placed: PlacedRun, size: float, matrix: Any) -> None:
    """Write one run's glyphs to the stream. `matrix` gives the position of the first."""
    run, xs = placed
    font, glyph_size = embedded(stream, run.font), size * run.scale
    pen, state, parts = xs[0], ("", 0.0), list[str]()
    recorded = getattr(stream, "aidcard_glyphs", None)

    def flush() -> None:
        if parts:
            stream.show_text("".join(parts).replace("><", ""))
            parts.clear()

    stream.set_text_matrix(*matrix.values)
    for glyph, x in zip(run.glyphs, xs, strict=True):
        if not glyph.number:
            _report_missing(glyph.text)
        # Readers reverse a right-to-left line character by character, even inside a ligature.
        text = glyph.text[::-1] if run.rtl else glyph.text
        name, advance = font.use(glyph.number, text)
        if recorded is not None:
            recorded[run.font, glyph.number, text] = name
        if (name, rise := glyph.y_offset * size) != state:
            flush()
            stream.set_font_size(name, glyph_size)
            if rise != state[1]:
                stream.set_text_rise(rise)
            state = name, rise
        x += glyph.x_offset * size
        if abs(shift := (pen - x) * 1000 / glyph_size) > 0.001:
            parts.append(number(shift))
        if not glyph.text:
            # Without this, some readers copy a glyph that has no text as its number.
            flush()
            stream.stream.append(b"/Span <</ActualText ()>> BDC")
            stream.show_text(f"<{glyph.number:04x}>")
            stream.stream.append(b"EMC")
        else:
            parts.append(f"<{glyph.number:04x}>")
        pen = x + advance * glyph_size
    flush()
    if state[1]:
        stream.set_text_rise(0)


def _report_missing(text: str) -> None:
    for character in filter(unicode.needs_glyph, text):
        LOGGER.warning('no font has "%s" (U+%04X), so it is .notdef', character, ord(character))


def _paint_colour_run(stream: Any, type_: Type, placed: PlacedRun, matrix: Any) -> None:
    """Draw a run in a colour font, such as emoji.

    Each colour glyph is drawn as a picture, with an invisible letter over it so that its text can
    be copied.
    """
    run, size = placed.run, type_.size
    plain = next(
        face.font
        for face in type_.style.faces
        if "M" in face.characters and not face.font.has_colour
    )
    for glyph, x in zip(run.glyphs, placed.xs, strict=True):
        origin = module("matrix").Matrix(e=x) @ matrix
        with _outside_text(stream):
            stream.transform(*origin.values)
            stream.transform(a=size, d=size, e=glyph.x_offset * size, f=glyph.y_offset * size)
            is_picture = _draw_picture(stream, run.font, glyph.number)
        if run.font.has_outlines and not is_picture:
            _show(stream, PlacedRun(replace(run, glyphs=(glyph,)), [x]), size, origin)
            continue
        letter = replace(run, font=plain, glyphs=(glyph._replace(number=plain.glyph("M")),))
        with _outside_text(stream):
            stream.begin_text()
            stream.set_text_rendering(_INVISIBLE)
            _show(stream, PlacedRun(letter, [x]), size, origin)
            stream.end_text()


def _draw_picture(stream: Any, font: Font, glyph: int) -> bool:
    """Draw a colour glyph at the origin, or return False if `glyph` is not one.

    The stream's coordinates must be in em, with y upwards.
    """
    images = module("images")
    if picture := font.picture(glyph):
        from PIL import Image

        name = sha256(picture.png).hexdigest()
        image = images.RasterImage(Image.open(io.BytesIO(picture.png)), name, picture.png)
        stream.transform(d=-1, e=picture.left, f=picture.top)
        image.draw(stream, picture.width, picture.height, {"image_rendering": "auto"})
        return True
    if document := font.svg(glyph):
        # A document may hold several glyphs, and must show only the one with this id.
        root = ElementTree.fromstring(document)
        if root.get("id") != f"glyph{glyph}":
            shared = ElementTree.Element("defs")
            shared.extend(root)
            root[:] = [shared, ElementTree.Element("use", href=f"#glyph{glyph}")]
        root.attrib.setdefault("viewBox", f"0 0 {font.units} {font.units}")
        stream.transform(d=-1)
        images.SVGImage(root, None, None, None).draw(stream, 1, 1, None)
        return True
    return False
