"""Writes a line's glyphs into a PDF stream."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any
from xml.etree import ElementTree

from aidcard.pdf.weasy.embedding import EmbeddedFont, EncodedRun, embedded, number
from aidcard.pdf.weasy.package import LOGGER, module
from aidcard.pdf.weasy.styles import type_of
from aidcard.text import unicode
from aidcard.text.font_file import Font
from aidcard.text.lines import PlacedRun, Type
from aidcard.text.shaping import SLANT, THICKENING, Run

_FILL_AND_STROKE, _INVISIBLE = 2, 3
_LOOK = attrgetter("font", "scale", "embolden", "slant")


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
    for _, group in groupby(runs, lambda placed: _LOOK(placed[0])):
        alike = list(group)
        (run, x), start = alike[0], matrix
        if x or run.slant:
            start = make_matrix(c=SLANT if run.slant else 0, e=x) @ matrix
        if run.font.has_colour:
            for placed in alike:
                _paint_colour_run(stream, type_, placed, matrix)
        elif run.embolden and colour is not None:
            with _outside_text(stream):
                stream.set_color(colour, stroke=True)
                stream.set_line_width(THICKENING * type_.size * run.scale)
                stream.set_line_join(1)
                stream.set_dash((), 0)
                stream.begin_text()
                stream.set_text_rendering(_FILL_AND_STROKE)
                _show(stream, alike, type_, start)
                stream.end_text()
        else:
            _show(stream, alike, type_, start)


@contextmanager
def _outside_text(stream: Any) -> Iterator[None]:
    """Leave the PDF text object for a `with` block, and save and restore the graphics state.

    PDF does not allow saving that state inside a text object.
    """
    stream.end_text()
    with stream.stacked():
        yield
    stream.begin_text()


def _show(stream: Any, runs: list[PlacedRun], type_: Type, matrix: Any) -> None:
    """Write runs of one font to the stream. `matrix` gives the position of the first."""
    (first, pen), state, parts = runs[0], ("", 0.0, True), list[str]()
    font, glyph_size = embedded(stream, first.font), type_.size * first.scale
    known = font.encoded.setdefault((type_.size, type_.letter_spacing, type_.word_spacing), {})
    recorded = getattr(stream, "aidcard_glyphs", None)

    def flush() -> None:
        if not parts:
            return
        shown = f"[{''.join(parts).replace('><', '')}] TJ".encode()
        # Without this, some readers copy a glyph that has no text as its number.
        stream.stream += [shown] if state[2] else [b"/Span <</ActualText ()>> BDC", shown, b"EMC"]
        parts.clear()

    stream.set_text_matrix(*matrix.values)
    for run, x in runs:
        if not (encoded := known.get(run)):
            encoded = known[run] = _encode(font, run, type_)
        pieces, advance, names = encoded
        if recorded is not None:
            recorded.update(names)
        shift = (pen - x) * 1000 / glyph_size
        for wanted, codes in pieces:
            if wanted != state:
                flush()
                stream.set_font_size(wanted[0], glyph_size)
                if wanted[1] != state[1]:
                    stream.set_text_rise(wanted[1])
                state = wanted
            if not -0.001 < shift < 0.001:
                parts.append(f"{number(shift)} ")
            parts.append(codes)
            shift = 0
        pen = x + advance
    flush()
    if state[1]:
        stream.set_text_rise(0)


def _encode(font: EmbeddedFont, run: Run, type_: Type) -> EncodedRun:
    glyph_size, pen, pieces, names = type_.size * run.scale, 0.0, [], {}
    for glyph, x in zip(run.glyphs, type_.pens(run), strict=False):
        if not glyph.number:
            _report_missing(glyph.text)
        # Readers reverse a right-to-left line character by character, even inside a ligature.
        text = glyph.text[::-1] if run.rtl else glyph.text
        name, advance = font.use(glyph.number, text)
        names[run.font, glyph.number, text] = name
        x += glyph.x_offset * type_.size
        shift = (pen - x) * 1000 / glyph_size
        code = f"{number(shift) if abs(shift) > 0.001 else ''}<{glyph.number:04x}>"
        pieces.append(((name, glyph.y_offset * type_.size, bool(text)), code))
        pen = x + advance * glyph_size
    groups = groupby(pieces, itemgetter(0))
    return [(state, "".join(code for _, code in group)) for state, group in groups], pen, names


def _report_missing(text: str) -> None:
    for character in filter(unicode.needs_glyph, text):
        LOGGER.warning('no font has "%s" (U+%04X), so it is .notdef', character, ord(character))


def _paint_colour_run(stream: Any, type_: Type, placed: PlacedRun, matrix: Any) -> None:
    """Draw a run in a colour font, such as emoji.

    Each colour glyph is drawn as a picture, with an invisible letter over it so that its text can
    be copied.
    """
    (run, start), size = placed, type_.size
    plain = next(
        face.font
        for face in type_.style.faces
        if "M" in face.characters and not face.font.has_colour
    )
    for glyph, x in zip(run.glyphs, type_.pens(run), strict=False):
        origin = module("matrix").Matrix(e=start + x) @ matrix
        with _outside_text(stream):
            stream.transform(*origin.values)
            stream.transform(a=size, d=size, e=glyph.x_offset * size, f=glyph.y_offset * size)
            is_picture = _draw_picture(stream, run.font, glyph.number)
        if run.font.has_outlines and not is_picture:
            _show(stream, [(replace(run, glyphs=(glyph,)), 0)], type_, origin)
            continue
        letter = replace(run, font=plain, glyphs=(glyph._replace(number=plain.glyph("M")),))
        with _outside_text(stream):
            stream.begin_text()
            stream.set_text_rendering(_INVISIBLE)
            _show(stream, [(letter, 0)], type_, origin)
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
