"""Gets characters, rules and pictures from PDFium. No other module of the reader knows it."""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate, islice, pairwise
from typing import Any

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from aidcard.importers.geometry import Rect, around
from aidcard.importers.limits import ImportBudget, ImportLimit
from aidcard.importers.parts import CannotImport, ImportLocation
from aidcard.importers.readers.appearance import shifted
from aidcard.importers.readers.pdf import strokes
from aidcard.importers.readers.pdf.page import Bookmark, Destination, Glyph, Link, Mark, Page, Style
from aidcard.runtime.pdfium_lock import PDFIUM_LOCK

Point = tuple[float, float]
_BOLD = re.compile(r"bold|black|heavy|demi|[-,]bd|cmbx|sfbx|medi(?!um)", re.I)
_ITALIC = re.compile(r"ital|obli|kursiv|slant|[-,a-z]It$|cmti|sfti", re.I)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
# Browsers give some fonts no name, and printer drivers give them a number.
_NAMELESS = re.compile(r"(?:CIDFont\+)?(?:[FT]\d+(?:_\d+)?|TT\w*\d\w*|Type3\w*)?")
# PDFium's own codes for a hyphen at the end of a line.
_HYPHENS = {0x02: "-", 0xFFFE: "-"}
_THICKEST_RULE = 3.2
# A path with more pieces than this is a drawing.
_MAX_SEGMENTS = 30_000
_LARGEST_SIDE = 14_400
_MOST_LINKS, _MOST_BOOKMARKS = 1_000, 10_000


@contextmanager
def opened(data: bytes, at: ImportLocation) -> Iterator["Document"]:
    with PDFIUM_LOCK:
        document = None
        try:
            document = pdfium.PdfDocument(data)
            ImportLimit.PAGES.check(len(document), at)
            yield Document(document, at)
        except pdfium.PdfiumError as error:
            if "password" in str(error).lower():
                hint = "open it, and save or print it as a PDF with no password"
                raise CannotImport(at, "this PDF needs a password", hint) from error
            hint = "download it again, or save it again from the program that made it"
            raise CannotImport(at, "this is damaged, and cannot be read as a PDF", hint) from error
        finally:
            if document is not None:
                document.close()


class Document:
    def __init__(self, document: Any, at: ImportLocation) -> None:
        self._document, self._at, self._budget = document, at, ImportBudget()
        self.length = len(document)

    def check_size(self) -> None:
        """Refuse too much text or drawing before any of it is read one piece at a time."""
        for page in self._document:
            self._budget.add(ImportLimit.OBJECTS, raw.FPDFPage_CountObjects(page), self._at)
            self._budget.add(
                ImportLimit.PDF_CHARACTERS, page.get_textpage().count_chars(), self._at
            )
            page.close()

    def read(self, number: int) -> tuple[Page, list[Glyph]]:
        page = self._document[number - 1]
        try:
            found, glyphs = self._read(page, number)
            inner = found.box.grown(-0.1 * min(found.box.width, found.box.height))
            turns = [glyph.turn for glyph in glyphs if inner.holds(glyph.box)]
            # A wide table is often printed sideways, between an upright head and page number.
            if turn := next((n for n in (1, 2, 3) if turns.count(n) > 0.7 * len(turns)), 0):
                page.set_rotation((page.get_rotation() + 90 * turn) % 360)
                page.close()
                page = self._document[number - 1]
                found, glyphs = self._read(page, number)
                found.turned = True
            return found, glyphs
        finally:
            page.close()

    def _read(self, page: Any, number: int) -> tuple[Page, list[Glyph]]:
        view = _view(page)
        box = Rect(0, 0, *(min(side, _LARGEST_SIDE) for side in page.get_size()))
        marks: list[Mark] = []
        sources: dict[int, int] = {}
        for n, (thing, kind, outer, nested) in enumerate(_objects(page, view)):
            self._budget.add(ImportLimit.OBJECTS, nested, self._at)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                sources[ctypes.addressof(thing.contents)] = n
            elif kind == raw.FPDF_PAGEOBJ_PATH:
                marks += _path(thing, outer, n)
            else:
                marks.append(_image(thing, kind, outer, n))
        marks = [mark._replace(box=mark.box.within(box)) for mark in marks if box.meets(mark.box)]
        glyphs = [glyph for glyph in _glyphs(page, view, sources) if box.holds(glyph.box)]
        return Page(number, box, marks, links=list(self._links(page, view))), glyphs

    def _links(self, page: Any, view: Any) -> Iterator[Link]:
        start, link, area = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
        while raw.FPDFLink_Enumerate(page, start, link) and start.value <= _MOST_LINKS:
            raw.FPDFLink_GetAnnotRect(link, area)
            box = Rect(*view.on_rect(area.left, area.bottom, area.right, area.top))
            action, address = raw.FPDFLink_GetAction(link), ctypes.create_string_buffer(2_000)
            kind = raw.FPDFAction_GetType(action) if action else raw.PDFACTION_GOTO
            if kind == raw.PDFACTION_URI:
                raw.FPDFAction_GetURIPath(self._document, action, address, len(address))
                if re.match(rb"(?i)https?://|mailto:", address.value):
                    yield Link(box, address.value.decode(errors="replace"))
            elif kind == raw.PDFACTION_GOTO and (to := raw.FPDFLink_GetDest(self._document, link)):
                has_x, has_y, has_zoom = (ctypes.c_int() for _ in range(3))
                x, y, zoom = (ctypes.c_float() for _ in range(3))
                raw.FPDFDest_GetLocationInPage(to, has_x, has_y, has_zoom, x, y, zoom)
                # To load the other page would be slow, and it is nearly always of the same size.
                left, top = view.on_point(x.value, y.value)
                number = raw.FPDFDest_GetDestPageIndex(self._document, to) + 1
                across = left if has_x.value and x.value else None
                yield Link(box, Destination(number, across, top if has_y.value else None))

    def bookmarks(self) -> list[Bookmark]:
        found = []
        for mark in islice(self._document.get_toc(), _MOST_BOOKMARKS):
            if (to := mark.get_dest()) and (index := to.get_index()) is not None:
                with suppress(UnicodeError):
                    found.append(Bookmark(mark.get_title(), mark.level, index + 1))
        return found

    @contextmanager
    def canvas(self, number: int) -> Iterator["Canvas"]:
        page = self._document[number - 1]
        try:
            yield Canvas(page)
        finally:
            page.close()


class Canvas:
    """Draws parts of one page."""

    def __init__(self, page: Any) -> None:
        self._page = page
        self._objects = [thing for thing, *_ in _objects(page, _view(page))]
        self._shown = set(range(len(self._objects)))

    def draw(self, box: Rect, scale: float, only: Collection[int] | None = None) -> Image.Image:
        """Draw the objects `only`, or all, on nothing. `scale` is in pixels for each point."""
        wanted = set(range(len(self._objects)) if only is None else only)
        for n in wanted ^ self._shown:
            raw.FPDFPageObj_SetIsActive(self._objects[n], n in wanted)
        self._shown = wanted
        width, height = max(round(box.width * scale), 1), max(round(box.height * scale), 1)
        bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRA)
        bitmap.fill_rect((255, 255, 255, 0), 0, 0, width, height)
        # With a matrix, a picture has the same pixels wherever it is, and so is stored once.
        matrix = raw.FS_MATRIX(scale, 0, 0, scale, -box.left * scale, -box.top * scale)
        raw.FPDF_RenderPageBitmapWithMatrix(
            bitmap, self._page, matrix, raw.FS_RECTF(0, 0, width, height), 0
        )
        image: Image.Image = bitmap.to_pil()
        return image


def _view(page: Any) -> Any:
    """Return the matrix from the file's coordinates to the page as it is shown."""
    left, bottom, right, top = page.get_bbox()
    return pdfium.PdfMatrix(
        *{
            0: (1, 0, 0, -1, -left, top),
            90: (0, 1, 1, 0, -bottom, -left),
            180: (-1, 0, 0, 1, right, -bottom),
            270: (0, -1, -1, 0, top, right),
        }[page.get_rotation()]
    )


def _matrix(thing: Any) -> Any:
    raw.FPDFPageObj_GetMatrix(thing, matrix := raw.FS_MATRIX())
    return pdfium.PdfMatrix.from_raw(matrix)


def _objects(parent: Any, outer: Any, nested: bool = False) -> Iterator[tuple[Any, int, Any, bool]]:
    """Yield each object, its type, the matrix around it, and whether it is inside a form."""
    count = raw.FPDFFormObj_CountObjects if nested else raw.FPDFPage_CountObjects
    get = raw.FPDFFormObj_GetObject if nested else raw.FPDFPage_GetObject
    for n in range(count(parent)):
        kind = raw.FPDFPageObj_GetType(thing := get(parent, n))
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _objects(thing, _matrix(thing).multiply(outer), True)
        else:
            yield thing, kind, outer, nested


def _colour(get: Any, thing: Any) -> str:
    """Return a colour as it looks on white paper."""
    parts = [ctypes.c_uint() for _ in range(4)]
    if not get(thing, *parts):
        return "#808080"
    alpha = parts[3].value / 255
    return "#" + "".join(f"{round(255 + (p.value - 255) * alpha):02x}" for p in parts[:3])


def _bounds(thing: Any, outer: Any) -> Rect:
    ends = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(thing, *ends)
    return Rect(*outer.on_rect(*(end.value for end in ends)))


def _point(segment: Any, matrix: Any) -> Point:
    raw.FPDFPathSegment_GetPoint(segment, x := ctypes.c_float(), y := ctypes.c_float())
    point: Point = matrix.on_point(x.value, y.value)
    return point


def _hull(points: list[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs), max(ys))


def _clipped(thing: Any, box: Rect, outer: Any) -> Rect:
    clip = raw.FPDFPageObj_GetClipPath(thing)
    for n in range(min(raw.FPDFClipPath_CountPaths(clip), 8) if clip else 0):
        if 0 < (count := raw.FPDFClipPath_CountPathSegments(clip, n)) < 40:
            segments = (raw.FPDFClipPath_GetPathSegment(clip, n, k) for k in range(count))
            box = box.within(_hull([_point(segment, outer) for segment in segments]))
    return box


def _image(thing: Any, kind: int, outer: Any, source: int) -> Mark:
    box, width, height = _bounds(thing, outer), ctypes.c_uint(), ctypes.c_uint()
    if kind == raw.FPDF_PAGEOBJ_IMAGE:
        raw.FPDFImageObj_GetImagePixelSize(thing, width, height)
    resolution = math.sqrt(width.value * height.value / max(box.area, 1))
    box = _clipped(thing, box, outer)
    if min(box.width, box.height) < _THICKEST_RULE:
        return Mark("rule" if box.area else "blank", box, source)
    return Mark("image", box, source, resolution=resolution)


def _path(thing: Any, outer: Any, source: int) -> list[Mark]:
    raw.FPDFPath_GetDrawMode(thing, filled := ctypes.c_int(), stroked := ctypes.c_int())
    fill = _colour(raw.FPDFPageObj_GetFillColor, thing) if filled.value else "#ffffff"
    stroke = _colour(raw.FPDFPageObj_GetStrokeColor, thing) if stroked.value else "#ffffff"
    if fill == stroke == "#ffffff":
        return [Mark("blank", _bounds(thing, outer), source)]
    boxes = _boxes(thing, _matrix(thing).multiply(outer), closed=fill != "#ffffff")
    if boxes is None:
        box = _clipped(thing, _bounds(thing, outer), outer)
        return [Mark("shape" if box.area else "blank", box, source)]
    # A border is often drawn as a filled box with a hole.
    if fill != "#ffffff" and len(boxes) == 2 and around(boxes) in boxes:
        (a, b, c, d), (e, f, g, h) = sorted(boxes, key=lambda box: -box.area)
        sides = Rect(a, b, c, f), Rect(a, h, c, d), Rect(a, b, e, d), Rect(g, b, c, d)
        boxes = [side for side in sides if min(side.width, side.height) > 0.05]
    marks = []
    for box in boxes:
        if min(box.width, box.height) <= _THICKEST_RULE:
            is_dot = min(box.width, box.height) > 1.5 and max(box.width, box.height) < 5
            marks.append(Mark("dot" if is_dot else "rule", box, source))
            continue
        if fill != "#ffffff" and (seen := _clipped(thing, box, outer)).area:
            # A border may be a whole box, of which only one edge is shown.
            is_edge = min(seen.width, seen.height) <= _THICKEST_RULE
            marks.append(
                Mark("rule", seen, source) if is_edge else Mark("fill", seen, source, fill)
            )
        if stroke != "#ffffff":
            marks += (Mark("rule", side, source) for side in box.sides)
    return marks


def _boxes(thing: Any, matrix: Any, closed: bool) -> list[Rect] | None:
    """Return the boxes and upright or level lines of a path, or None if it has another shape.

    Corners may be rounded.
    """
    if (count := raw.FPDFPath_CountSegments(thing)) > _MAX_SEGMENTS:
        return None
    # Each point, and whether a straight line leads to it.
    pieces: list[list[tuple[Point, bool]]] = []
    for n in range(count):
        if pieces and len(pieces[-1]) > 200:
            return None
        kind = raw.FPDFPathSegment_GetType(segment := raw.FPDFPath_GetPathSegment(thing, n))
        if kind == raw.FPDF_SEGMENT_MOVETO or not pieces:
            pieces.append([])
        pieces[-1].append((_point(segment, matrix), kind == raw.FPDF_SEGMENT_LINETO))
    boxes = []
    for piece in (piece for piece in pieces if len(piece) > 1):
        box = _hull([point for point, _ in piece])
        lines = [_hull([a, b]) for (a, _), (b, straight) in pairwise(piece) if straight]
        length = sum(line.width + line.height for line in lines)
        inner = box.grown(-0.6)
        if min(box.width, box.height) < 1.2:
            boxes.append(box)
        elif any(min(line.width, line.height) > 0.6 for line in lines):
            return None
        elif length > box.width + box.height + 1 and not any(map(inner.meets, lines)):
            boxes.append(box)
        elif not closed and len(lines) == len(piece) - 1:
            boxes += lines
        else:
            return None
    return boxes


def _style(text: Any, n: int, thing: Any, view: Any) -> tuple[Style, int | None]:
    name, flags, matrix = ctypes.create_string_buffer(200), ctypes.c_int(), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(text, n, name, len(name), flags)
    raw.FPDFText_GetMatrix(text, n, matrix)
    a, b, c, d, _, _ = pdfium.PdfMatrix.from_raw(matrix).multiply(view).get()
    font = re.sub(r"^[A-Z]{6}\+", "", name.value.decode(errors="replace"))
    across = math.hypot(a, b) or 1
    height = abs(a * d - b * c) / across
    size = abs(raw.FPDFText_GetFontSize(text, n)) * height
    # A font with no bold is thickened by drawing its outline, and one with no italic is slanted.
    outlined = raw.FPDFTextObj_GetTextRenderMode(thing) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    bold = bool(_BOLD.search(font) or flags.value & _BOLD_FLAG or outlined)
    slanted = abs(a * c + b * d) > 0.1 * across * height
    italic = bool(_ITALIC.search(font) or flags.value & _ITALIC_FLAG or slanted)
    quarters = math.degrees(math.atan2(-b, a)) / 90
    turn = round(quarters) % 4 if abs(quarters - round(quarters)) < 0.05 else None
    colour = _colour(raw.FPDFPageObj_GetFillColor, thing)
    return Style(font, max(round(size, 1), 1), bold, italic, colour), turn


def _measured(page: Any, samples: list[tuple[Any, float]]) -> Iterator[Image.Image]:
    """Draw some texts, each given with its size, at the size that `strokes` needs."""
    for thing, size in samples:
        fits = _bounds(thing, pdfium.PdfMatrix()).area < 100 * size**2
        if fits and (
            drawn := raw.FPDFTextObj_GetRenderedBitmap(page.pdf, page, thing, strokes.EM / size)
        ):
            yield pdfium.PdfBitmap.from_raw(drawn).to_pil().getchannel("A")


def _styles(
    page: Any, text: Any, things: list[Any], view: Any
) -> dict[int, tuple[Style, int | None]]:
    """Return the style of each text, by its address. `things` has the text of each character."""
    found = {}
    nameless: dict[int, list[tuple[Any, int]]] = defaultdict(list)
    for n, thing in enumerate(things):
        if thing and (address := ctypes.addressof(thing.contents)) not in found:
            found[address] = _style(text, n, thing, view)
            if _NAMELESS.fullmatch(found[address][0].font):
                font = ctypes.cast(raw.FPDFTextObj_GetFont(thing), ctypes.c_void_p).value or 0
                nameless[font].append((thing, address))
    for texts in islice(nameless.values(), 30):
        level = [(thing, found[a][0].size) for thing, a in texts if found[a][1] == 0]
        level.sort(key=lambda sample: -_bounds(sample[0], view).width / sample[1])
        widths = accumulate(_bounds(thing, view).width / size for thing, size in level[:40])
        count = 1 + sum(width < 25 for width in widths)
        bold, italic = strokes.bold_and_italic(_measured(page, level[:count]))
        for _, address in texts:
            style, turn = found[address]
            found[address] = (
                style._replace(bold=style.bold or bold, italic=style.italic or italic),
                turn,
            )
    return found


def _is_drawn_raised(text: Any, n: int, baseline: float, size: float, view: Any) -> bool:
    """A font may have small raised digits, which the file places and names as ordinary ones."""
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    raw.FPDFText_GetCharBox(text, n, left, right, bottom, top)
    ink = Rect(*view.on_rect(left.value, bottom.value, right.value, top.value))
    return baseline - ink.bottom > 0.2 * size and 0.2 * size < ink.height < 0.6 * size


def _glyphs(page: Any, view: Any, sources: dict[int, int]) -> Iterator[Glyph]:
    text_page = page.get_textpage()
    text, space, high = text_page.raw, 0, 0
    things = [raw.FPDFText_GetTextObject(text, n) for n in range(text_page.count_chars())]
    styles = _styles(page, text, things, view)
    loose, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    for n, thing in enumerate(things):
        code = raw.FPDFText_GetUnicode(text, n)
        if 0xD800 <= code < 0xDC00:
            high = code
            continue
        if 0xDC00 <= code < 0xE000 and high:
            code, high = 0x10000 + (high - 0xD800 << 10) + code - 0xDC00, 0
        char = _HYPHENS.get(code) or (chr(code) if 0 < code < 0x110000 else "\ufffd")
        if char.isspace() or not thing:
            space = max(space, 1 if raw.FPDFText_IsGenerated(text, n) else 2)
            continue
        style, turn = styles[address := ctypes.addressof(thing.contents)]
        raw.FPDFText_GetLooseCharBox(text, n, loose)
        raw.FPDFText_GetCharOrigin(text, n, x, y)
        box = Rect(*view.on_rect(loose.left, loose.bottom, loose.right, loose.top))
        start, baseline = view.on_point(x.value, y.value)
        if turn == 0:
            # Fonts state very different heights, so we use one that most letters stay within.
            top, bottom = baseline - 0.7 * style.size, baseline + 0.15 * style.size
            box = Rect(box.left, top, box.right, bottom)
            if char.isdecimal() and _is_drawn_raised(text, n, baseline, style.size, view):
                char = shifted(char, "superscript")
        elif turn in (1, 3):
            baseline = start
        yield Glyph(char, box, baseline, style, turn, space, sources.get(address, -1))
        space = 0
