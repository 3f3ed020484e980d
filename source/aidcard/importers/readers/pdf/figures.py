"""Finds the pictures of a page: images, and drawings with their labels."""

import io
import math
import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median

from PIL import Image

from aidcard.importers.geometry import Rect, around, levels, touching
from aidcard.importers.readers.pdf.lines import phrases
from aidcard.importers.readers.pdf.page import Line, Mark, Page, Word
from aidcard.importers.readers.pdf.panels import frames
from aidcard.importers.readers.pdf.rules import level_rules, upright_rules

# A box with more words than this is a panel, and no part of a drawing.
_MOST_IN_BOX = 30
_CAPTION = re.compile(r"(?:fig(?:ure|ura|\.)|abb(?:ildung|\.)) ?\d", re.I)
_MOST_PIXELS = 4_000_000


@dataclass
class Drawing:
    box: Rect
    marks: list[Mark]
    labels: list[Word] = field(default_factory=list)

    @property
    def scale(self) -> float:
        """Pixels for each point. An image alone gains nothing from more than it has."""
        drawn = self.labels or any(mark.kind not in ("image", "blank") for mark in self.marks)
        wanted = 300 / 72 if drawn else max(mark.resolution for mark in self.marks)
        wanted = 600 / 72 if drawn and self.box.height < 30 else wanted
        return min(max(wanted, 155 / 72), 600 / 72, math.sqrt(_MOST_PIXELS / max(self.box.area, 1)))


def _inside(box: Rect, words: list[Word]) -> list[Word]:
    return [word for word in words if box.holds(word.box)]


def _is_behind_text(box: Rect, words: list[Word]) -> bool:
    return sum(word.box.area for word in _inside(box, words)) > 0.1 * box.area


def backgrounds(page: Page) -> list[Mark]:
    """Return the images and shapes that only lie behind text."""
    found = []
    for mark in page.marks:
        if mark.kind in ("image", "shape") and mark.box.width > 4 * page.em:
            words = _inside(mark.box, page.words)
            is_paper = mark.box.area > 0.85 * page.box.area and len(words) > _MOST_IN_BOX
            many = len(words) > (_MOST_IN_BOX if mark.kind == "shape" else 0)
            if is_paper or (many and _is_behind_text(mark.box, words)):
                found.append(mark)
    return found


def drawings(page: Page) -> Iterator[Drawing]:
    yield from _trees(page)
    if not any(mark.kind in ("image", "shape") for mark in page.marks):
        return
    framed = [
        box
        for box in frames(page)
        if box.width > 0.3 * page.box.width and box.height > 8 * page.em
        if len(_inside(box, page.words)) > 5
    ]
    marks = [m for m in page.marks if m.kind != "blank" and not _is_panel(m, framed, page)]
    found: list[Drawing] = []
    for group in touching([mark.box for mark in marks], 1.5):
        members = [marks[n] for n in group]
        art = [mark for mark in members if mark.kind in ("image", "shape")]
        if art and _is_only_setting(members, art, page):
            art += (mark for mark in members if _is_tile(mark, art, page))
            for part in touching([mark.box for mark in art], 1.5):
                pieces = [art[n] for n in part]
                box = around(mark.box for mark in pieces)
                inner = [m for m in members if m not in art and box.encloses(m.box, 0.5)]
                found += [] if _is_behind_text(box, page.words) else [Drawing(box, pieces + inner)]
        elif art:
            found.append(Drawing(around(mark.box for mark in members), members))
    lines = phrases(page.words, cells=False)
    # Pieces that are close together are one drawing, but the icons in a text or a table are not.
    large = [drawing.box.height > 5 * page.em for drawing in found]
    reach = [d.box.grown(0.6 * page.em * n) for d, n in zip(found, large, strict=True)]
    for group in touching(reach, 0):
        box = around(found[n].box for n in group)
        members = [mark for n in group for mark in found[n].marks]
        members += (m for m in page.marks if m.kind == "blank" and box.meets(m.box))
        labels = _labels(box, members, lines, page.em)
        lines = [line for line in lines if line not in labels]
        words = [word for line in labels for word in line.words]
        yield Drawing(around([box, *(word.box.grown(2) for word in words)]), members, words)


def _trees(page: Page) -> Iterator[Drawing]:
    """Yield charts such as an order of battle, in which short lines point down at words."""
    em, level = page.em, level_rules(page.marks, fills=True)
    upright = [*upright_rules(page.marks), *(m.box for m in page.marks if m.kind == "image")]
    thin = [box for box in upright if box.width < em / 2 < box.height < 4 * em]
    lines = phrases(page.words, cells=False) if len(thin) > 3 else []
    stubs = [
        box
        for box in thin[:2000]
        if any(
            n.box.left + 2 < box.x < n.box.right - 2 and -3 < n.box.top - box.bottom < em
            for n in lines
        )
        if not any(r.meets(box._replace(top=box.bottom), 1.5) for r in level)
    ]
    if len(stubs) < 4:
        return
    short = [line.box for line in lines if len(line.words) < 9 and line.size < 1.1 * em]
    short += (rule for rule in level if any(rule.meets(stub, 3) for stub in stubs))
    pieces = [*stubs, *short]
    reach = [Rect(b.left, b.top - 1.3 * em, b.right, b.bottom + 1.3 * em) for b in pieces]
    groups = (group for group in touching(reach, 0) if group[0] < len(stubs))
    boxes = [around(pieces[n] for n in group) for group in groups]
    boxes += [rule for rule in level if sum(box.meets(rule) for box in boxes) > 1]
    for group in touching(boxes, em / 2):
        box = around(boxes[n] for n in group).grown(2)
        marks = [mark for mark in page.marks if box.encloses(mark.box, 1)]
        if sum(map(box.holds, stubs)) > 1:
            yield Drawing(box, marks, _inside(box, page.words))


def _is_panel(mark: Mark, framed: list[Rect], page: Page) -> bool:
    """Return whether a mark is a frame, a bar across one, or a coloured box full of text."""
    box = mark.box
    for frame in framed if mark.kind in ("rule", "fill") else ():
        is_long = box.width > 0.95 * frame.width or box.height > 0.9 * frame.height
        if is_long and frame.encloses(box, 3):
            return True
    if mark.kind != "fill" or box.area < 30 * page.em**2:
        return False
    return box.area > 0.85 * page.box.area or len(_inside(box, page.words)) > _MOST_IN_BOX


def _is_only_setting(members: list[Mark], art: list[Mark], page: Page) -> bool:
    """Return whether the lines and boxes are a table or a frame that has some pictures in it."""
    box = around(mark.box for mark in members)
    words = _inside(box, page.words)
    if len(art) == len(members) or not words:
        return False
    if _has_rows(members, art, words, box):
        return True
    # An arrow's head is at the end of a line that is much shorter than the whole.
    rules = [m.box for m in members if m.kind == "rule"]
    ends = [
        Rect(*corner, *corner)
        for rule in rules
        if rule.width < 0.7 * box.width and rule.height < 0.7 * box.height
        for corner in (rule[:2], rule[2:])
    ]
    heads = [m.box for m in art if m.kind == "shape" and 3 < max(m.box.width, m.box.height) < 12]
    if sum(any(head.meets(end, 1) for end in ends[:400]) for head in heads[:100]) > 1:
        return False
    sentences = sum(len(line.words) > 4 for line in phrases(words))
    return sentences > 2 or sum(word.box.area for word in words) > 0.08 * box.area


def _is_tile(mark: Mark, art: list[Mark], page: Page) -> bool:
    """Return whether a box is the square behind a drawing, as of a counter or a die."""
    box = mark.box
    if mark.kind != "fill" or box.width > 4 * page.em or abs(box.width - box.height) > 0.5:
        return False
    return any(box.encloses(other.box) for other in art) and not _inside(box, page.words)


def _has_rows(members: list[Mark], art: list[Mark], words: list[Word], box: Rect) -> bool:
    """Return whether lines across the whole width divide it into rows that each have a name."""
    across = (rule for rule in level_rules(members, fills=True) if rule.width > 0.6 * box.width)
    ys = levels((rule.y for rule in across), 3)
    if any(mark.box.top + 3 < y < mark.box.bottom - 3 for mark in art for y in ys):
        return False
    names = (
        word for word in words if len(word.text) > 2 and word.box.left < box.left + box.width / 5
    )
    return len({bisect(ys, word.box.y) for word in names}) > 3


def _labels(box: Rect, marks: list[Mark], lines: list[Line], em: float) -> list[Line]:
    """Return the text that belongs to a picture, and not to a column that runs over it."""
    if box.height < 0.8 * em:
        return []
    reach = box.grown(15 * em)
    lines = [line for line in lines if reach.meets(line.box)]
    captions = [
        n.box.top
        for n in lines
        if _CAPTION.match(n.text) and n.box.meets(box, 2 * em) and n.box.y > box.y
    ]
    lines = [line for line in lines if line.box.y < min(captions, default=1e9)]
    inner = [line for line in lines if box.encloses(line.box, em / 2) and box.holds(line.box)]
    if not any(mark.kind == "image" for mark in marks):
        # Letters and numbers along the side of a drawing name its rows and columns.
        reach = box.grown(1.2 * em) if min(box.width, box.height) > 6 * em else box
        beside = [n for n in lines if len(n.text) < 3 and reach.holds(n.box) and n not in inner]
        inner += beside if len(beside) > 2 else []
        return inner + [line for line in _callouts(box, marks, lines, em) if line not in inner]
    long = [line for line in inner if len(line.words) > 5]
    flowing = [line for line in lines if line not in inner and line.box.meets(box, 2 * em)]
    flowing += long if len(long) > 2 else []
    for line in flowing:
        for other in [other for other in inner if other not in flowing]:
            below = abs(other.baseline - line.baseline)
            in_column = abs(other.box.left - line.box.left) < 2.5 * em and below < 2.6 * em
            if abs(other.size - line.size) < 1.5 and (in_column or other.box.meets(line.box, em)):
                flowing.append(other)
    return [line for line in inner if line not in flowing]


def _callouts(box: Rect, marks: list[Mark], lines: list[Line], em: float) -> list[Line]:
    """Return the short texts outside a drawing that its lines point to."""
    ends = [
        mark.box
        for mark in marks
        if mark.kind in ("rule", "shape") and not box.grown(-4).encloses(mark.box)
        if em < max(mark.box.width, mark.box.height) < 0.6 * max(box.width, box.height)
        if min(mark.box.width, mark.box.height) < em / 2
    ]
    short = [line for line in lines if len(line.words) < 6 and line.size < 1.1 * em]
    found = [line for line in short if any(line.box.meets(end, 0.7 * em) for end in ends)]
    for _ in range(2):
        found = [line for line in short if any(line.box.meets(n.box, 0.45 * em) for n in found)]
    return found


def is_bullet(box: Rect, page: Page) -> bool:
    """Return whether a dot has a word close after it, and none close before it."""
    if any(mark.kind == "rule" and mark.box.meets(box, 0.5) for mark in page.marks):
        return False
    level = [word.box for word in page.words if word.box.top < box.y < word.box.bottom]
    follows = any(0 < other.left - box.right < 2 * page.em for other in level)
    return follows and not any(-2 < box.left - other.right < page.em for other in level)


def _on_paper(image: Image.Image) -> Image.Image:
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def thumbnail(image: Image.Image) -> list[float]:
    """Return how much lighter than most each part of a wide picture is, without its margin."""
    grey = _on_paper(image).convert("L")
    inked = grey.crop(grey.point(lambda level: 255 * (level < 128)).getbbox())
    greys = inked.resize((20, 1), Image.Resampling.BOX).tobytes()[3:-3]
    return [grey - median(greys) for grey in greys]


def as_jpeg(image: Image.Image) -> bytes:
    _on_paper(image).save(data := io.BytesIO(), "JPEG", quality=90)
    return data.getvalue()


def encoded(image: Image.Image) -> tuple[bytes, str] | None:
    """Return a picture's file and its ending, or None if nothing in it can be seen."""
    paper = _on_paper(image)
    if paper.convert("L").getextrema()[0] > 245:  # type: ignore[operator]
        return None
    data = io.BytesIO()
    if image.width * image.height < 200_000:
        image.save(data, "PNG")
        return data.getvalue(), "png"
    sample = paper.resize((128, 128), Image.Resampling.NEAREST)
    red, green, blue = (band.tobytes() for band in sample.split())
    is_grey = red == green == blue
    shades = sum(40 < level < 215 for level in green) / len(green)
    if shades > 0.4 if is_grey else sample.getcolors(2500) is None:
        return as_jpeg(image), "jpg"
    (paper.convert("L") if is_grey else paper).save(data, "PNG")
    return data.getvalue(), "png"
