"""Write sheets as a PDF, with marks and instructions on each side."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from aidcard.impose.assemble import SourcePdfs, assemble
from aidcard.impose.draw import draw_lines, draw_notice
from aidcard.impose.duplex import Duplex
from aidcard.impose.geometry import PlacedPage, Point, Sheet
from aidcard.impose.lettering import Lettering
from aidcard.impose.notice import NoticeWord, place_notice
from aidcard.model.phrases import Phrases
from aidcard.text.fonts import Fonts
from aidcard.text.lines import unspaced_words

# A very long word must still break somewhere.
_WORD = re.compile(r"[^ \t\n]{1,40}")


@dataclass(frozen=True)
class SheetJob:
    """What all the sheets of a file have in common."""

    title: str
    language: str
    say: Phrases
    fonts: Fonts
    paper_name: str
    # None if only fronts are printed.
    duplex: Duplex | None

    def how_to_print(self) -> list[str]:
        sides = f"sheet-flip-{self.duplex.flip}" if self.duplex else "sheet-one-side"
        sentences = [self.say("sheet-print", paper=self.paper_name.capitalize()), self.say(sides)]
        if self.duplex and any(self.duplex.offset):
            sentences.append(
                self.say("sheet-offset", option=f"--offset={self.duplex.typed_offset}")
            )
        return sentences


def words_of(text: str, bold: bool = False) -> list[NoticeWord]:
    words = []
    for run in re.split("[ \t\n]", text):
        pieces = [piece for word in unspaced_words(run) for piece in _WORD.findall(word)]
        words += [NoticeWord(piece, bold, "") for piece in pieces[:-1]]
        words += [NoticeWord(piece, bold) for piece in pieces[-1:]]
    return words


def print_sheets(sheets: Sequence[Sheet], originals: SourcePdfs, job: SheetJob) -> bytes:
    """Return the PDF. In a two-sided job every sheet gets a back, even a blank one."""
    pen, duplex = Lettering(job.fonts, sheets[0].front.paper), job.duplex
    dark = bool(originals.tint) and sum(originals.tint) < 1.2
    printed: list[tuple[Sequence[PlacedPage], Point]] = []
    for number, sheet in enumerate(
        map(duplex.upright_for_feeding, sheets) if duplex else sheets, 1
    ):
        paper = sheet.front.paper
        sides = [("sheet-front" if duplex else "sheet-number", sheet.front, (0.0, 0.0))]
        if duplex:
            back = sheet.back.transformed(duplex.turn_over(paper))
            sides.append(("sheet-back", back, duplex.shift(paper)))
        for key, side, shift in sides:
            heading = job.say(key, number=number, count=len(sheets))
            notice = place_notice(side, _words(heading, sheet, job), sheet.tile, pen.width)
            pen.canvas.setPageSize(paper)
            pen.canvas.translate(*shift)
            draw_lines(pen, side.lines, notice, dark or any(p.page.bleed for p in side.placed))
            draw_notice(pen, notice, sheet.tile, dark)
            pen.canvas.showPage()
            printed.append((side.placed, shift))
    flip = duplex.flip if duplex else None
    return assemble(
        pen.finish(), printed, originals, title=job.title, language=job.language, flip=flip
    )


def _words(heading: str, sheet: Sheet, job: SheetJob) -> list[NoticeWord]:
    first = next(iter((*sheet.front.placed, *sheet.back.placed)))
    words = words_of(heading, bold=True)
    if sheet.tile:
        page = first.page
        tile = job.say("sheet-tile", tile=sheet.tile.name, card=page.owner, page=page.number + 1)
        words += words_of(tile, bold=True)
    words += words_of(" ".join(job.how_to_print()))
    for step in sheet.steps:
        words += words_of(job.say(step, percent=round(first.scale * 100)), step == "sheet-reduced")
    return words
