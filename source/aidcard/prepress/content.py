"""Read a page as a list of paints.

This understands the operators that our own PDFs use, and is many times faster than pypdf's parser.
Tags are left out, and an opaque form is replaced by its content, so that each paint stands alone.
"""

import re
from itertools import product
from math import dist, hypot
from typing import Any

from aidcard.impose.geometry import Point, SheetBox
from aidcard.prepress.fonts import FontGlyphs
from aidcard.prepress.geometry import Matrix, box_around
from aidcard.prepress.objects import numbers, own_entries, pdf_stream
from aidcard.prepress.paints import Brush, ColourStep, Content, GraphicsState, Paint, Tiling

_OPERATION = re.compile(rb"((?:<<.*?>>|\[[^\]]*\]|/\S+|[-+.\d\s]+)*+)([A-Za-z]+\*?)", re.S)
_SHOWN = re.compile(rb"<([0-9a-f]*)>|([-.\d]+)")
_TAGS = (b"BMC", b"BDC", b"EMC")
_PATH_PARTS = (b"m", b"l", b"c", b"v", b"y", b"re", b"h", b"W", b"W*")
_PATH_ENDS = (b"n", b"f", b"f*", b"S", b"s", b"B", b"B*", b"b", b"b*")
_STRIP = [b"m", b"l", b"l", b"l", b"h"]
_COLOURS = (b"g", b"rg", b"k", b"cs", b"scn")
# In em: how far letters reach above and below their baseline.
_ASCENT, _DESCENT = 0.75, 0.2


def read_page(page: Any, matrix: Matrix, clip: SheetBox) -> Content:
    """Read a page as it would be if `matrix` moved it, and `clip` then cut it."""
    reader = _Reader(GraphicsState(matrix, clip))
    rectangle = numbers(clip.left, clip.bottom, clip.width, clip.height)
    reader.content.steps.append(b"q %s re W n %s cm" % (rectangle, numbers(*matrix)))
    reader.read(page["/Contents"].get_data(), page["/Resources"], matrix)
    reader.content.steps.append(b"Q")
    return reader.content


class _Reader:
    def __init__(self, state: GraphicsState) -> None:
        self.content, self._state = Content(), state
        self._saved: list[GraphicsState] = []
        self._names: dict[int, str] = {}
        self._fonts: dict[str, FontGlyphs] = {}
        self._text_matrix = Matrix()
        # The path so far: its operators, and the points of each of its parts.
        self._path: list[tuple[bytes, bytes]] = []
        self._parts: list[list[Point]] = []
        # From the page to the space in which this content is written.
        self._from_page = Matrix()

    def read(self, data: bytes, resources: Any, origin: Matrix) -> None:
        """Read a stream. `origin` leads from the stream's own space to the page."""
        for operands, operator in _OPERATION.findall(data):
            if operator in _PATH_PARTS:
                self._extend_path(operator, operands)
            elif operator in _PATH_ENDS:
                self._end_path(operator)
            elif operator.lower() in _COLOURS:
                self._set_colour(operator, operands.split(), resources, origin)
            elif operator == b"TJ":
                self._show(operands.strip())
            elif operator == b"gs":
                self._set_state(resources["/ExtGState"][operands.strip().decode()])
            elif operator == b"Do":
                self._draw(name := operands.strip().decode(), resources["/XObject"][name])
            elif operator == b"sh":
                shading = resources["/Shading"][operands.strip().decode()]
                self._add_resource("shading", shading, self._state.clip)
            elif operator not in _TAGS:
                self._keep(operator, operands.split(), resources)

    def _name(self, kind: str, resource: Any) -> str:
        """Return a new name for a resource, since two forms may use one name differently."""
        name = self._names.setdefault(id(resource), f"/R{len(self._names)}")
        self.content.resources.setdefault(kind, {})[name] = resource
        return name

    def _update(self, **changes: Any) -> None:
        self._state = self._state._replace(**changes)

    def _add(self, paint: Paint) -> None:
        paint.box = paint.box.intersection(self._state.clip)
        if min(paint.box.width, paint.box.height) > 0 and self._state.matrix.scale:
            self.content.steps.append(paint)

    def _keep(self, operator: bytes, operands: list[bytes], resources: Any) -> None:
        if operator == b"q":
            self._saved.append(self._state)
        elif operator == b"Q":
            self._state = self._saved.pop()
        elif operator == b"cm":
            self._update(matrix=Matrix(*map(float, operands)).then(self._state.matrix))
        elif operator == b"w":
            self._update(line_width=float(operands[0]))
        elif operator == b"Tr":
            self._update(text_mode=int(operands[0]))
        elif operator == b"Tf":
            name = self._name("/Font", font := resources["/Font"][operands[0].decode()])
            if name not in self._fonts:
                self._fonts[name] = FontGlyphs.of(font)
            self._update(font=name, font_size=float(operands[1]))
            operands[0] = name.encode()
        elif operator == b"Tm":
            self._text_matrix = Matrix(*map(float, operands))
            return
        self.content.steps.append(b" ".join([*operands, operator]))

    def _set_colour(
        self, operator: bytes, operands: list[bytes], resources: Any, origin: Matrix
    ) -> None:
        colour: tuple[float, ...] | Tiling
        if operator.lower() == b"cs":
            colour, space = (), operands[0].decode()
            if space in resources.get("/ColorSpace", {}).get_object():
                operands = [self._name("/ColorSpace", resources["/ColorSpace"][space]).encode()]
        elif operands[-1].startswith(b"/"):
            colour = self._tiling(resources["/Pattern"][operands[-1].decode()], origin)
            operands = [self._name("/Pattern", colour.stream).encode()]
        else:
            is_lab = operator.lower() == b"scn" and len(operands) != 4
            colour = () if is_lab else tuple(map(float, operands))
        key = "fill" if operator.islower() else "stroke"
        self._update(**{key: getattr(self._state, key)._replace(colour=colour)})
        self.content.steps.append(ColourStep(b" ".join([*operands, operator])))

    def _tiling(self, pattern: Any, origin: Matrix) -> Tiling:
        """A pattern is placed relative to its stream, which may now be part of another."""
        to_page = Matrix(*map(float, pattern["/Matrix"])).then(origin)
        matrix = to_page.then(self._from_page)
        moved = pdf_stream(pattern.get_data(), own_entries(pattern) | {"/Matrix": matrix})
        state = GraphicsState(to_page, picture=self._state.picture)
        return Tiling(moved, matrix, _read_apart(pattern, state))

    def _set_state(self, entries: Any) -> None:
        state = self._state
        self._update(
            fill=state.fill._replace(alpha=float(entries.get("/ca", state.fill.alpha))),
            stroke=state.stroke._replace(alpha=float(entries.get("/CA", state.stroke.alpha))),
            masked=entries["/SMask"] != "/None" if "/SMask" in entries else state.masked,
            blended=entries["/BM"] != "/Normal" if "/BM" in entries else state.blended,
        )
        self.content.steps.append(ColourStep(b"%s gs" % self._name("/ExtGState", entries).encode()))

    def _extend_path(self, operator: bytes, operands: bytes) -> None:
        self._path.append((operator, operands))
        values = list(map(float, operands.split()))
        if operator == b"re":
            x, y, width, height = values
            values = [x, y, x + width, y, x + width, y + height, x, y + height]
        if operator in (b"m", b"re") or (values and not self._parts):
            self._parts.append([])
        if values:
            self._parts[-1] += map(self._state.matrix.point, values[::2], values[1::2])

    def _end_path(self, operator: bytes) -> None:
        path, parts, state = self._path, self._parts, self._state
        self._path, self._parts = [], []
        clips = b" ".join(name for name, _ in path if name.startswith(b"W"))
        data = b" ".join(b"%s %s" % (o.strip(), name) for name, o in path if name[:1] != b"W")
        data += b" h" if operator[:1] in b"sb" else b""
        if not parts:
            return
        boxes = list(map(box_around, parts))
        box, rule = SheetBox.around(boxes), b"*" if operator.endswith(b"*") else b""
        fill = state.fill if operator[:1] in b"fBb" and state.fill.alpha else None
        stroke = state.stroke if operator[:1] in b"SsBb" and state.stroke.alpha else None
        if fill or stroke:
            ending = b"S" if not fill else (b"B" if stroke else b"f") + rule
            paint = Paint("path", b"%s %s" % (data, ending), state, box, fill, stroke)
            if stroke:
                paint.thickness = state.line_width * state.matrix.scale
                paint.box = box.grown(paint.thickness / 2 + 0.01)
            else:
                paint.outline = b"%s W%s n" % (data, rule)
                _measure_fill(paint, parts, boxes, [name for name, _ in path], bool(rule))
            self._add(paint)
        if clips:
            self._update(clip=state.clip.intersection(box))
            self.content.steps.append(b"%s %s n" % (data, clips))

    def _show(self, shown: bytes) -> None:
        state, start = self._state, self._text_matrix
        font, size, width, text = self._fonts[state.font], state.font_size, 0.0, ""
        for digits, shift in _SHOWN.findall(shown):
            glyphs = [int(digits[n : n + 4], 16) for n in range(0, len(digits), 4)]
            width += size * (sum(map(font.widths.__getitem__, glyphs)) - float(shift or 0) / 1000)
            text += "".join(font.texts.get(glyph, "") for glyph in glyphs)
        self._text_matrix, to_page = Matrix(e=width).then(start), start.then(state.matrix)
        fill = state.fill if state.text_mode in (0, 2) and state.fill.alpha else None
        stroke = state.stroke if state.text_mode in (1, 2) and state.stroke.alpha else None
        if fill or stroke:
            box = to_page.box(0, -_DESCENT * size, max(width, 0.01), _ASCENT * size)
            mode = b"%d Tr " % (bool(stroke) + bool(fill and stroke)) if state.text_mode else b""
            data = b"%s%s Tm %s TJ" % (mode, numbers(*start), shown)
            height = size * hypot(to_page.c, to_page.d)
            self._add(Paint("text", data, state, box, fill, stroke, text=text, size=height))

    def _draw(self, name: str, resource: Any) -> None:
        outer = self._state
        # WeasyPrint's names for pictures start with this letter.
        self._update(picture=outer.picture or (name if name.startswith("/i") else ""))
        state = self._state
        if resource["/Subtype"] == "/Image":
            self._add_resource("image", resource, state.matrix.box(0, 0, 1, 1))
        elif state.fill.alpha < 1 or state.masked or state.blended:
            inner = _read_apart(resource, GraphicsState(state.matrix, picture=state.picture))
            if boxes := [paint.box for paint in inner.paints]:
                self._add_resource("group", resource, SheetBox.around(boxes), inner)
        else:
            left, bottom, right, top = map(float, resource["/BBox"])
            opening = b"q %s re W n\n" % numbers(left, bottom, right - left, top - bottom)
            self.read(opening + resource.get_data() + b"\nQ", resource["/Resources"], state.matrix)
        self._state = outer

    def _add_resource(
        self, kind: Any, resource: Any, box: SheetBox, content: Content | None = None
    ) -> None:
        group, operator = ("/Shading", b"sh") if kind == "shading" else ("/XObject", b"Do")
        name, brush = self._name(group, resource), Brush(alpha=self._state.fill.alpha)
        paint = Paint(kind, b"%s %s" % (name.encode(), operator), self._state, box, brush)
        paint.name, paint.resource, paint.content = name, resource, content
        if brush.alpha:
            self._add(paint)


def _read_apart(stream: Any, state: GraphicsState) -> Content:
    """Read a pattern or a group, which stays a stream of its own."""
    reader = _Reader(state)
    if state.matrix.scale:
        reader._from_page = state.matrix.inverse()
        reader.read(stream.get_data(), stream["/Resources"], state.matrix)
    return reader.content


def _measure_fill(
    paint: Paint,
    parts: list[list[Point]],
    boxes: list[SheetBox],
    operators: list[bytes],
    is_even_odd: bool,
) -> None:
    """Recognise a rectangle, and a border: a strip for each side, or two nested outlines."""
    if operators == [b"re"] and not (paint.state.matrix.b and paint.state.matrix.a):
        paint.is_solid, paint.thickness = True, min(paint.box.width, paint.box.height)
    elif paint.state.picture:
        return
    elif operators == _STRIP * len(parts) and all(map(_is_rectangle, parts, boxes)):
        paint.thickness = min(min(box.width, box.height) for box in boxes)
        paint.is_solid = len(parts) == 1
        paint.hole = None if paint.is_solid else _inside_strips(paint.box, boxes)
    elif is_even_odd and len(boxes) == 2 and paint.box in boxes:
        paint.hole = boxes[boxes[0] == paint.box]
        sides = (abs(a - b) for a, b in zip(paint.box, paint.hole, strict=True))
        paint.thickness = min((side for side in sides if side > 0.01), default=0)


def _is_rectangle(points: list[Point], box: SheetBox) -> bool:
    corners = product((box.left, box.right), (box.bottom, box.top))
    return all(any(dist(corner, point) < 0.01 for point in points) for corner in corners)


def _inside_strips(whole: SheetBox, strips: list[SheetBox]) -> SheetBox:
    (left, bottom, right, top), (x, y) = whole, whole.centre
    for strip in strips:
        if strip.width > whole.width - 0.01:
            bottom, top = (strip.top, top) if strip.centre[1] < y else (bottom, strip.bottom)
        else:
            left, right = (strip.right, right) if strip.centre[0] < x else (left, strip.left)
    return SheetBox(left, bottom, right, top)
