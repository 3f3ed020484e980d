"""Prints the card faces and single panels that picture exports are cut from."""

from collections.abc import Iterator
from dataclasses import replace

from aidcard.builder.documents import Documents
from aidcard.builder.options import BuildOptions
from aidcard.builder.pdfs import PdfBuilder
from aidcard.diagnostics import Problem
from aidcard.document.frame import resolve_frame
from aidcard.document.inline import plain
from aidcard.document.resolver import DocumentContext
from aidcard.document.variant import CardVariant
from aidcard.exporters.pictures import PageCrop, PrintedCard, PrintedPages, with_caption
from aidcard.exporters.text import ExportText
from aidcard.layout.card.record import PageRecord, PanelRecord
from aidcard.layout.drawing import Rect
from aidcard.model.base import Block, Ref, heading
from aidcard.model.card import Card, Face, Place
from aidcard.model.display import Display
from aidcard.model.flow import Flow
from aidcard.model.scalars import Paper, Share, TypeSize
from aidcard.model.sequence import Sequence, Step
from aidcard.model.table import Table
from aidcard.model.walk import walk
from aidcard.pdf.merge import MergedPdf
from aidcard.project.games import CheckedGame, raise_errors
from aidcard.project.sharing import with_game
from aidcard.runtime.progress import Progress, in_turn

# Lengths are in points. The margin around a panel is less than the gap between panels.
_MARGIN = 2.0
# For a panel on a page of its own.
_MIN_TYPE, _MAX_TYPE, _MIN_WIDTH, _TITLE_BAR = 9, 11, 400, 40
# No side of a PDF may exceed 14,400 pt.
_MAX_SIDE = 14_000
_SIZES = [(612, 792), (612, 1584), (1224, 1584), (1224, 5760), (5760, 5760), (5760, _MAX_SIDE)]


def print_pages(
    checked: CheckedGame, options: BuildOptions, panels: bool, progress: Progress
) -> tuple[PrintedPages, list[Problem], list[Block]]:
    """Return the pages, their problems, and the blocks that are too large for any page.

    With `panels`, each block gets its own picture. Raise `GameError` if a card overflows.
    """
    game, context, builder = checked.game, checked.context, PdfBuilder(Documents(checked, options))
    cards, problems, crops = [], list[Problem](), {}
    # The first panel of each block on a card, and its page.
    placed: dict[str, tuple[PanelRecord, PageRecord]] = {}
    for card, _ in in_turn(game.printed_cards, progress):
        pdf = builder.build_one(card.id)
        problems += pdf.problems
        raise_errors(checked.with_problems(problems))
        if pdf.data:
            cards.append(_crop_faces(context, card, pdf))
            for panel in pdf.record.panels:
                placed.setdefault(panel.block, (panel, pdf.record.pages[panel.page]))
            for block in _complete_blocks(context, card):
                if block.id not in crops and (crop := _crop_block(context, block, pdf)):
                    crops[block.id] = crop
    blocks = [block for block in game.blocks if panels and not block.elsewhere]
    for block in blocks:
        pages = _page_sizes(block, placed.get(block.id))
        if block.id not in crops and (crop := _print_alone(checked, options, block, pages)):
            crops[block.id] = crop
    edition, fonts = ExportText(context).edition, builder.documents.fonts
    whole = tuple(with_caption(crops[b.id], edition, fonts) for b in blocks if b.id in crops)
    return PrintedPages(tuple(cards), whole), problems, [b for b in blocks if b.id not in crops]


def _crop_faces(context: DocumentContext, card: Card, pdf: MergedPdf) -> PrintedCard:
    frame, say = resolve_frame(context, card, False), context.index.game.say
    title, pages = plain(frame.title) or plain(frame.game), pdf.record.pages
    if card.inside:
        names = [("outside", f"{say('back')}, {say('front')}"), ("inside", say("inside"))]
    elif card.front:
        names = [(key, say(key)) for key in card.faces]
    else:
        names = [(str(n + 1), f"{n + 1}/{len(pages)}") for n in range(len(pages))]
    faces = (
        PageCrop(
            f"{card.id}.{key}",
            f"{title} ({words})" if len(pages) > 1 else title,
            pdf.data,
            n,
            Rect(0, 0, page.width, page.height),
            pdf.sizes[n],
        )
        for n, (page, (key, words)) in enumerate(zip(pages, names, strict=True))
    )
    return PrintedCard(card.id, title, tuple(faces))


def _complete_blocks(context: DocumentContext, card: Card) -> Iterator[Block]:
    """Yield the blocks whose panel on `card` makes sense when cut out as its own picture."""
    index, variant = context.index, CardVariant.of(card, context.index.game)
    places = [(face, place) for face in card.faces.values() for place in face.blocks]
    for face, place in (pair for pair in places if pair[1].block.name in index.blocks):
        block = index.blocks[place.block.name]
        # The title band may replace the title bar of a face's only panel.
        untitled = len(face.blocks) == 1 and bool(face.title or card.title or card.side)
        # The panel only refers to shared modifiers, and to blocks on the other face.
        refers = isinstance(block, Table) and bool(index.lenders(block))
        steps = list(walk(block, Step))
        refers |= len(card.faces) > 1 and any(step.call for step in steps)
        greyed = bool(card.side) and any(step.side for step in steps)
        if variant.placed(place, block) == block and not (untitled or refers or greyed):
            yield block


def _crop_block(context: DocumentContext, block: Block, pdf: MergedPdf) -> PageCrop | None:
    """Return the part of a page that shows a block, or None if the block is split."""
    panels = [panel for panel in pdf.record.panels if panel.block == block.id]
    if len(panels) != 1:
        return None
    (panel,) = panels
    rect = Rect(
        panel.x - _MARGIN, panel.y - _MARGIN, panel.width + 2 * _MARGIN, panel.height + 2 * _MARGIN
    )
    title = ExportText(context).plain(heading(block))
    return PageCrop(block.id, title, pdf.data, panel.page, rect, panel.size)


def _page_sizes(block: Block, placed: tuple[PanelRecord, PageRecord] | None) -> Iterator[Paper]:
    """Return page sizes to try. A drawing grows to fill its page, so it gets no spare height."""
    charted = isinstance(block, Sequence) and block.as_ == "flow"
    if charted or isinstance(block, Flow | Display):
        on_card = [(placed[1].width, placed[1].height + _TITLE_BAR)] if placed else []
        return (Paper(*sides) for sides in (*on_card, *_SIZES))
    min_width = max(
        _MIN_WIDTH, placed[0].width * _MAX_TYPE / placed[0].size + _TITLE_BAR if placed else 0
    )
    widths = min_width, *sorted({width for width, _ in _SIZES if width > min_width})
    return (Paper(width, _MAX_SIDE) for width in widths)


def _print_alone(
    checked: CheckedGame, options: BuildOptions, block: Block, pages: Iterator[Paper]
) -> PageCrop | None:
    """Print a block on a temporary card, on the first of `pages` that it fits."""
    face = Face(
        blocks=(Place(block=Ref(block.id)),),
        columns=(Share(1),),
        min_type=None if isinstance(block, Display) else TypeSize(_MIN_TYPE),
        max_type=TypeSize(_MAX_TYPE),
    )
    for paper in pages:
        card = Card(id="alone", size=paper, front=face, terms=False, qr=False)
        alone = with_game(checked, replace(checked.game, cards=(card,)))
        pdf = PdfBuilder(Documents(alone, options)).build_one(card.id)
        if pdf.data and not any(problem.code == "overflow" for problem in pdf.problems):
            raise_errors(checked.with_problems(pdf.problems))
            if crop := _crop_block(checked.context, block, pdf):
                return crop
    return None
