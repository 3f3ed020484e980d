"""Write paints with the inks of a press: even colours, gradients, patterns and pictures."""

import io
import struct
import zlib
from typing import Any

from PIL import Image, ImageChops
from pypdf import PdfWriter

from aidcard.prepress.flatten import Flattened
from aidcard.prepress.fonts import copy_font
from aidcard.prepress.inks import Cmyk, Separation, most_colour
from aidcard.prepress.objects import add, numbers, own_entries, pdf_stream
from aidcard.prepress.paints import Brush, Content, Paint, Tiling, rgb_of
from aidcard.prepress.underlay import Underlay

# In points: a rectangle up to this thick is a line.
_LINE = 3
# A paler tint of black could vanish if it were printed over a colour.
_MIN_OVERPRINTED = 0.6
# A gradient between two colours is converted at this many points, since inks do not mix evenly.
_GRADIENT_STEPS = 8
TRANSPARENCY_GROUP = {"/Type": "/Group", "/S": "/Transparency", "/CS": "/DeviceCMYK"}


class CmykWriter:
    """Adds converted content to one file."""

    def __init__(self, writer: PdfWriter, separation: Separation) -> None:
        self._writer, self._separation = writer, separation
        # By the id of a picture or a gradient: itself, its copy, and its most ink other than black.
        self._copies: dict[int, tuple[Any, Any, float]] = {}

    def convert(
        self, content: Content, is_page: bool = True
    ) -> tuple[bytes, dict[str, Any], float]:
        """Return the operators, their resources, and the most ink other than black on one spot."""
        fonts = content.resources.get("/Font", {})
        resources: dict[str, dict[str, Any]] = {
            "/Font": {name: copy_font(font, self._writer) for name, font in fonts.items()}
        }
        lines, underlay, colour_of = [], Underlay(), dict[Paint, float]()
        # The operators that set the present colours, as far as they are known.
        present: list[bytes] = []
        for step in content.steps:
            if isinstance(step, bytes):
                lines.append(step)
                present = [] if step == b"Q" else present
            if not isinstance(step, Paint):
                continue
            setting, colour_of[step], inks = self._set_colours(step, resources)
            overprints = [is_page and _may_overprint(step, each) for each in inks]
            if any(overprints):
                below = [p for p in underlay.under(step.box) if step.kind != "text" or p.fill]
                colour = max((colour_of[paint] for paint in below), default=0)
                overprints = [o and colour + 1 <= self._separation.limit for o in overprints]
                # The colours below an overprinted paint are still there for the next one.
                colour_of[step] = max(colour_of[step], colour * any(overprints))
            setting.append(_set_state(step, overprints, resources))
            lines += [*(each for each in setting if each not in present), step.data]
            present = setting
            if is_page and step.kind != "text":
                underlay.add(step)
        used = {kind: named for kind, named in resources.items() if named}
        return b"\n".join(lines), used, max(colour_of.values(), default=0)

    def _set_colours(
        self, paint: Paint, resources: dict[str, Any]
    ) -> tuple[list[bytes], float, list[Cmyk | None]]:
        """Return the operators, the most ink other than black, and the fill's and stroke's inks."""
        if paint.resource is not None:
            kind = "/Shading" if paint.kind == "shading" else "/XObject"
            resources.setdefault(kind, {})[paint.name], colour = self._copy(paint)
            return [], colour, [None, None]
        setting, colour, both = [], 0.0, list[Cmyk | None]()
        for brush, case in ((paint.fill, bytes.lower), (paint.stroke, bytes.upper)):
            inks = None
            if brush and isinstance(brush.colour, Tiling):
                patterns = resources.setdefault("/Pattern", {})
                name = f"/P{len(patterns)}"
                patterns[name], inside = self._stream(brush.colour.stream, brush.colour.content)
                setting.append(b"/Pattern %s %s %s" % (case(b"cs"), name.encode(), case(b"scn")))
                colour = max(colour, inside)
            elif brush:
                inks = self._inks(brush, case is bytes.upper or _is_fine(paint))
                setting.append(b"%s %s" % (numbers(*(round(n, 4) for n in inks)), case(b"k")))
                colour = max(colour, sum(inks[:3]))
            both.append(inks)
        return setting, colour, both

    def _inks(self, brush: Brush, is_fine: bool) -> Cmyk:
        if brush.rgb:
            return self._separation.flat(brush.rgb, is_fine)
        assert isinstance(brush.colour, tuple)
        return self._separation.limited(brush.colour)

    def _copy(self, paint: Paint) -> tuple[Any, float]:
        source = paint.resource
        if paint.content:
            group = TRANSPARENCY_GROUP | {"/I": True}
            return self._stream(source, paint.content, {"/Group": group})
        if id(source) not in self._copies:
            convert = self._shading if paint.kind == "shading" else self._image
            self._copies[id(source)] = source, *convert(source)
        return self._copies[id(source)][1:]

    def _stream(
        self, source: Any, content: Content, more: dict[str, Any] | None = None
    ) -> tuple[Any, float]:
        data, resources, colour = self.convert(content, is_page=False)
        entries = own_entries(source) | {"/Resources": resources} | (more or {})
        return add(self._writer, pdf_stream(data, entries)), colour

    def _image(self, source: Any) -> tuple[Any, float]:
        entries: dict[str, Any] = {"/Type": "/XObject", "/Subtype": "/Image"}
        if isinstance(source, Flattened):
            image = self._separation.picture(source.image, source.grounds)
        else:
            image = _decode(source)
            if "/SMask" in source:
                entries["/SMask"] = self._add_image(_decode(source["/SMask"]), entries)
            image = self._separation.picture(image)
        return self._add_image(image, entries), most_colour(image)

    def _add_image(self, image: Image.Image, entries: dict[str, Any]) -> Any:
        """Store a picture without loss, since JPEG's errors would pass the ink limit."""
        space = "/DeviceGray" if image.mode == "L" else "/DeviceCMYK"
        size = {"/Width": image.width, "/Height": image.height, "/BitsPerComponent": 8}
        # Each row is stored as its difference from the one above, which compresses far better.
        above = image.crop((0, -1, image.width, image.height - 1))
        rows, length = (
            ImageChops.subtract_modulo(image, above).tobytes(),
            len(image.mode) * image.width,
        )
        data = b"".join(b"\2" + rows[n : n + length] for n in range(0, len(rows), length))
        coding = {"/Predictor": 12, "/Colors": len(image.mode), "/Columns": image.width}
        stream = pdf_stream(data, entries | size | {"/ColorSpace": space, "/DecodeParms": coding})
        return add(self._writer, stream)

    def _shading(self, source: Any) -> tuple[Any, float]:
        used: list[Cmyk] = []

        def convert(function: Any) -> dict[str, Any]:
            if function["/FunctionType"] == 3:
                return {**function, "/Functions": list(map(convert, function["/Functions"]))}
            ends, steps = list(zip(function["/C0"], function["/C1"], strict=True)), _GRADIENT_STEPS
            shares = ((n / steps) ** function["/N"] for n in range(steps + 1))
            inks = self._gradient([tuple(a + (b - a) * t for a, b in ends) for t in shares])
            used.extend(inks)
            even = {"/FunctionType": 2, "/Domain": [0, 1], "/N": 1}
            return {
                "/FunctionType": 3,
                "/Domain": [0, 1],
                "/Bounds": [n / steps for n in range(1, steps)],
                "/Encode": [0, 1] * steps,
                "/Functions": [even | {"/C0": inks[n], "/C1": inks[n + 1]} for n in range(steps)],
            }

        entries = {"/ColorSpace": "/DeviceCMYK", "/Function": convert(source["/Function"])}
        return add(self._writer, {**source, **entries}), max(sum(inks[:3]) for inks in used)

    def _gradient(self, colours: list[tuple[float, ...]]) -> list[Cmyk]:
        if len(colours[0]) == 4:
            return list(map(self._separation.limited, colours))
        return self._separation.gradient(list(map(rgb_of, colours)))


def _is_fine(paint: Paint) -> bool:
    return paint.kind == "text" or bool(paint.hole) or 0 < paint.thickness <= _LINE


def _may_overprint(paint: Paint, inks: Cmyk | None) -> bool:
    """Black that overprints needs no gap in the colour below, which would show if plates slip."""
    is_black = inks is not None and not any(inks[:3]) and inks[3] >= _MIN_OVERPRINTED
    is_opaque = all(brush.alpha == 1 for brush in paint.brushes)
    return is_black and is_opaque and _is_fine(paint) and not paint.state.picture


def _set_state(paint: Paint, overprints: list[bool], resources: dict[str, Any]) -> bytes:
    fill, stroke = (brush.alpha if brush else 1.0 for brush in (paint.fill, paint.stroke))
    state = {"/op": overprints[0], "/OP": overprints[1], "/OPM": 1, "/ca": fill, "/CA": stroke}
    name = f"/S{overprints[0]:d}{overprints[1]:d}-{fill:g}-{stroke:g}"
    resources.setdefault("/ExtGState", {})[name] = state
    return b"%s gs" % name.encode()


def _decode(source: Any) -> Image.Image:
    """Return a picture as WeasyPrint stored it: a JPEG file, or the data of a PNG file."""
    if source["/Filter"] == "/DCTDecode":
        return Image.open(io.BytesIO(source._data)).copy()

    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    # Pillow undoes PNG's prediction far faster than pypdf does.
    kind = 2 if source["/ColorSpace"] == "/DeviceRGB" else 0
    header = struct.pack(">IIBBBBB", source["/Width"], source["/Height"], 8, kind, 0, 0, 0)
    chunks = map(chunk, (b"IHDR" + header, b"IDAT" + source._data, b"IEND"))
    return Image.open(io.BytesIO(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))).copy()
