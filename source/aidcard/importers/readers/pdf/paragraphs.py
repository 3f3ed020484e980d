"""Joins the lines of the columns into paragraphs and the items of lists."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from aidcard.importers.geometry import Rect, around
from aidcard.importers.markers import is_bullet, is_dotted, split_marker
from aidcard.importers.readers.pdf.lines import runs_in, split_tail
from aidcard.importers.readers.pdf.page import Figure, Grid, Line, Page, Style, usual_style
from aidcard.importers.readers.pdf.panels import Panel
from aidcard.importers.text import BREAK
from aidcard.importers.wrapping import Spelling, is_finished, runs_on
from aidcard.model.markup import Run

_OWN_LINE = re.compile(
    r"[-+−–±] ?[\d?]+ \w|\S{1,4} = |\d{1,2}(?:[-–]\d{1,2}|\+)?: |\d{1,2}[-–]\d{1,2} [A-Z]"
)
_LEADER = re.compile(r"(?:\. ?){5}")


@dataclass
class Column:
    page: Page
    blocks: list[Line | Figure | Grid]
    # The frame around it.
    panel: Panel | None = None
    # Where its lines start and where they wrap.
    left: float = 0
    right: float = 0


@dataclass(eq=False)
class Text:
    """A paragraph, a heading or an item."""

    column: Column
    lines: list[Line]
    # The lines that follow a line break although the one above had room.
    broken: set[int] = field(default_factory=set)
    # How many of the lines are in `column`, if it continues in another.
    here: int | None = None

    @property
    def words(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def box(self) -> Rect:
        return around(line.box for line in self.lines[: self.here])

    @property
    def style(self) -> Style:
        return usual_style(word for line in self.lines for word in line.words)

    @property
    def marker(self) -> str:
        return marker_of(self.lines[0])

    @property
    def is_listed(self) -> bool:
        return bool(self.marker) and not is_dotted(self.marker) and not is_bold(self.lines[0])

    def runs(self, spelling: Spelling) -> list[Run]:
        runs: list[Run] = []
        for start, end in pairwise([0, *sorted(self.broken), len(self.lines)]):
            runs += [BREAK] * bool(start)
            runs += spelling.joined_runs(map(runs_in, self.lines[start:end]))
        return runs


Flowing = tuple[Column, Text | Figure | Grid]


def marker_of(line: Line) -> str:
    first, second = line.words[0], line.words[:2][-1]
    # The letter of a phase often has no full stop, only a wide space.
    if (
        re.fullmatch("[A-Z]|[IVX]{2,5}", first.text)
        and second.box.left - first.box.right > 0.4 * line.size
    ):
        return first.text if is_bold(line) else ""
    return "" if first.runs[0].image else split_marker(line.text)[0]


def is_bold(line: Line) -> bool:
    runs = (run for word in line.words for run in word.runs)
    return line.style.bold and all(run.bold for run in runs if run.text.lstrip("—")[:1].isalpha())


def pitches(lines: Iterable[list[Line]]) -> dict[int, float]:
    """Return the usual distance between wrapped lines, in ems, for each size of type."""
    seen: dict[int, Counter[float]] = defaultdict(Counter)
    for a, b in (pair for column in lines for pair in pairwise(column)):
        step = round((b.baseline - a.baseline) / a.size, 1)
        if round(a.size) == round(b.size) and 0.8 < step < 2.5 and runs_on(a.text, b.text):
            seen[round(a.size)][step] += 1
    return {size: steps.most_common(1)[0][0] for size, steps in seen.items()}


def paragraphs(columns: list[Column]) -> list[Flowing]:
    lines = [[b for b in column.blocks if isinstance(b, Line)] for column in columns]
    pitch = pitches(lines)
    _set_margins(columns, lines)
    found: list[Flowing] = []
    last: Text | None = None
    for column in columns:
        above: Line | None = None
        for block in column.blocks:
            if not isinstance(block, Line):
                found.append((column, block))
                continue
            if last and above and (joint := _joint(last, block, column, pitch)):
                last.broken |= {len(last.lines)} if joint == "break" else set()
                last.lines.append(block)
            elif not above and (earlier := _interrupted(found, block, column)):
                last = earlier
                is_below = (
                    last.box.meets(block.box, block.size / 2) and last.column.page is column.page
                )
                last.here = last.here or (None if is_below else len(last.lines))
                last.lines.append(block)
            else:
                found.append((column, last := Text(column, [block])))
            above = block
    return found


def _set_margins(columns: list[Column], lines: list[list[Line]]) -> None:
    """A column that has only a list or short lines takes its margins from others in its place."""
    boxes = [around(line.box for line in own) if own else Rect(0, 0, 0, 0) for own in lines]
    full = Counter(
        (round(box.left), round(box.right))
        for box, own in zip(boxes, lines, strict=True)
        for a, b in pairwise(own)
        if a.box.right > box.right - 3 * a.size and len(a.words) > 3 and runs_on(a.text, b.text)
    )
    for column, box in zip(columns, boxes, strict=True):
        em = column.page.em
        column.left, column.right = box.left, box.right
        if column.panel and column.panel.box.width < box.width + 6 * em:
            column.right = max(box.right, column.panel.box.right - em)
        elif (round(box.left), round(box.right)) not in full:
            alike = [(a, b) for a, b in full if -em < box.left - a < 4 * em and b > box.right - em]
            left, right = min(alike, key=lambda m: m[1], default=(box.left, box.right + 2 * em))
            column.left, column.right = min(left, box.left), max(right, box.right)


def _joint(text: Text, line: Line, column: Column, pitch: dict[int, float]) -> str:
    """Return "wrap" or "break" if the line belongs to the paragraph, or else nothing."""
    above, first, em = text.lines[-1], text.lines[0], line.size
    step = (line.baseline - above.baseline) / max(em, above.size)
    room = column.right - above.box.right - line.words[0].box.width
    is_centred = abs(above.box.x - line.box.x) < em / 2 < abs(above.box.left - line.box.left)
    is_full = room < (1.3 if is_finished(above.text) else 2.5) * em
    flows = runs_on(above.text, line.text) and (is_full or len(above.words) > 2 or is_centred)
    flows = flows or (line.text[:1] in ("→", "⇒") and bool(text.marker))
    usual = pitch.get(round(em), 1.3)
    if _LEADER.search(above.text) or (
        column.panel
        and split_tail(above)[1]
        and above is first
        and first.style.bold
        and above.size > 1.05 * em
    ):
        return ""
    if step > usual * (1.6 if flows and is_full else 1.2) + 0.05:
        return ""
    if not 0.75 < above.size / em < 1.33:
        return ""
    if not (flows and is_full) and not _is_same_type(above, line):
        return ""
    shift = (line.box.left - above.box.left) / em
    if _starts_item(text, line, is_full):
        return ""
    # A rule may have its first line indented, but a list's item hangs.
    is_set_in = is_dotted(text.marker) and (len(text.lines) > 1 or (is_full and shift > -3))
    if text.marker and line.box.left < first.box.left - em / 2 and not (flows or is_set_in):
        return ""
    is_term = is_bold(line) and is_finished(above.text) and not is_bold(above)
    leads = is_term or (line.words[0].style.bold and not above.words[-1].style.bold)
    if leads and (shift < -1 if is_bold(line) else first.words[0].style.bold and not flows):
        return "wrap" if text.marker and shift > -0.6 else ""
    if flows or above.text.endswith(("-", "‐", ",")):
        return "wrap"
    hangs = len(text.lines) == 1 and bool(text.marker)
    if is_finished(above.text):
        moved = (shift > 0.6 and not hangs) or (shift < -0.6 and len(text.lines) > 1)
        if moved and not is_centred:
            return ""
        in_item = text.marker and line.box.left > first.box.left + em / 2
        return "wrap" if is_full else "break" if in_item else ""
    if is_full or (em > 1.1 * column.page.em and not marker_of(line)):
        return "wrap"
    return "break" if abs(shift) < 0.6 or (hangs and shift > 0) or is_centred else ""


def _is_same_type(above: Line, line: Line) -> bool:
    if abs(above.size - line.size) > 0.09 * line.size:
        return False
    if is_bold(above) != is_bold(line):
        return above.words[-1].style.bold == line.words[0].style.bold and not is_bold(above)
    fonts = [{word.style.font for word in each.words} for each in (above, line)]
    return bool(fonts[0] & fonts[1]) or above.style.italic != line.style.italic


def _starts_item(text: Text, line: Line, is_full: bool) -> bool:
    """A wrapped line may happen to start with a dash or with the number of a rule."""
    above, marker = text.lines[-1], marker_of(line)
    if not marker:
        is_listed = bool(_OWN_LINE.match(text.words)) or is_finished(above.text) or not is_full
        return bool(_OWN_LINE.match(line.text)) and is_listed
    if not is_full or (is_bullet(marker) and marker not in "-–—−+*"):
        return True
    in_list = bool(text.marker) and line.box.left < text.lines[0].box.left + line.size / 2
    hangs = len(text.lines) == 1 or above.box.left > line.box.left + line.size / 2
    stands_out = line.words[0].style != above.words[-1].style and not above.text[-1:].islower()
    same_kind = is_dotted(marker) == is_dotted(text.marker) and not is_dotted(marker)
    return is_finished(above.text) or stands_out or (in_list and hangs and same_kind)


def _interrupted(found: list[Flowing], line: Line, column: Column) -> Text | None:
    """Return the paragraph that the first line of a column continues, if there is one.

    A table, a picture or a caption may be between them.
    """
    texts = [block for _, block in found[-40:] if isinstance(block, Text)]
    texts = [text for text in texts if column.panel or not text.column.panel]
    for n, text in enumerate(reversed(texts[-3:])):
        above = text.lines[-1]
        if abs(above.size - line.size) > 0.1 * line.size or len(text.words) < 20:
            continue
        if line.size > 1.1 * column.page.em:
            continue
        if runs_on(above.text, line.text) and not marker_of(line):
            return text
        room = text.column.right - above.box.right - line.words[0].box.width
        is_cut = room < line.size and len(above.text) > 15
        if is_finished(above.text):
            # A sentence may end where a column does. Then only the margins show that more follows.
            hang = above.box.left - text.column.left if text.lines[1:] and not text.here else 0
            is_in_line = abs(line.box.left - column.left - hang) < line.size / 3
            is_indented = text.lines[0].box.left > text.lines[:2][-1].box.left + line.size / 2
            is_cut &= is_indented or above.box.right > text.column.right - line.size
            is_cut &= room < 0 and is_in_line and not line.words[0].style.bold
            is_cut &= (
                found[-1][1] is text and above.text[-1] != ":" and not _OWN_LINE.match(line.text)
            )
            is_cut &= not re.match(r"[^a-z]{4,}:", line.text)
        if (
            not n
            and not column.panel
            and is_cut
            and _is_same_type(above, line)
            and not marker_of(line)
        ):
            return None if is_bold(line) or _LEADER.search(above.text) else text
    return None
