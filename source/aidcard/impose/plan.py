"""Choose the paper and lay out the sheets, or explain which options would work."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from aidcard.impose.booklet import booklet
from aidcard.impose.geometry import Sheet, SheetSize, SourcePage, TooLargeForPaper
from aidcard.impose.grid import fold, grid, leaves_of
from aidcard.impose.poster import poster
from aidcard.model.scalars import MM, Paper

SheetLayout = Literal["grid", "fold", "booklet", "poster"]
# The family of each paper. Cards are resized to the matching size of that family.
FAMILIES = {"letter": "letter", "tabloid": "letter", "a4": "a4", "a3": "a4"}
_FAMILY_OF_SIZE = {**FAMILIES, "half-letter": "letter", "a5": "a4"}


def size_of(name: str, family: str | None = None) -> SheetSize:
    paper = Paper.parse(name).on(family)
    return SheetSize(paper.width, paper.height)


def lay_out(
    layout: SheetLayout,
    documents: Sequence[Sequence[SourcePage]],
    paper: str,
    copies: int = 1,
    thickness: float = 0,
) -> list[Sheet]:
    """Return the sheets for some documents, each of which is the pages of one card or book."""
    size, pages = size_of(paper), [page for document in documents for page in document]
    if layout == "booklet":
        return booklet(pages, size, thickness) * copies
    if layout == "poster":
        return [sheet for page in pages for sheet in poster(page, size)] * copies
    leaves = [leaf for document in documents for leaf in leaves_of(document) * copies]
    return (fold if layout == "fold" else grid)(leaves, size)


def usual_paper(sizes: Iterable[SheetSize], language: str) -> str:
    """Choose Letter or A4 from the first standard size, or else from the units and language."""
    sizes = list(sizes)
    if name := next(filter(None, map(_name_of, sizes)), None):
        return _FAMILY_OF_SIZE[name]
    in_inches = all(abs(side / 9 - round(side / 9)) < 0.001 for side in sizes[0])
    return "letter" if in_inches and language.casefold() in ("en", "en-us", "en-ca") else "a4"


def better_paper(
    layout: SheetLayout, documents: Sequence[Sequence[SourcePage]], paper: str
) -> str | None:
    """Return the most similar paper on which the pages fit at their true size."""
    # People who have Letter paper seldom have A4, and the other way round.
    for name in sorted(FAMILIES, key=lambda name: FAMILIES[name] != FAMILIES[paper]):
        swapped = [[_in_family(page, FAMILIES[name]) for page in pages] for pages in documents]
        if _fits(layout, swapped, name):
            return name
    return None


def _fits(layout: SheetLayout, documents: Sequence[Sequence[SourcePage]], paper: str) -> bool:
    try:
        sheets = lay_out(layout, documents, paper)
    except TooLargeForPaper:
        return False
    return all(page.scale == 1 for sheet in sheets for page in sheet.front.placed)


def refusal(
    layout: SheetLayout,
    documents: Sequence[Sequence[SourcePage]],
    paper: str,
    pages: Sequence[SourcePage],
) -> str:
    """Explain why `pages` do not fit in this layout, and which options would work."""
    first = {page.owner: page for page in reversed(pages)}
    names = ", ".join(
        f"`{id}` ({_in_millimetres(page.size)})" for id, page in reversed(first.items())
    )
    twice = " twice, side by side," if layout in ("fold", "booklet") else ""
    why = f"{names} {'does' if len(first) == 1 else 'do'} not fit{twice} on {paper} paper"
    if layout == "booklet" and not any(page.may_shrink for page in pages):
        why += ", and a display is never reduced"
    elif any(page.bleed for page in pages):
        why += " with that bleed"
    elif layout == "grid" and any(page.margin < 5 * MM for page in pages):
        why += " inside what a printer can print"
    options = [f"--paper {name}" for name in [better_paper(layout, documents, paper)] if name]
    plain = [[replace(page, bleed=0) for page in document] for document in documents]
    if _fits(layout, plain, paper):
        options.append("no --bleed")
    else:
        options.append(f"--layout {'grid' if _fits('grid', plain, paper) else 'poster'}")
    rest = ", or name one card at a time" if len(first) < len(documents) else ""
    return f"{why}. Use {' or '.join(options)}{rest}."


def _in_millimetres(size: SheetSize) -> str:
    return f"{size.width / MM:.0f} × {size.height / MM:.0f} mm"


def _name_of(size: SheetSize) -> str | None:
    for name in _FAMILY_OF_SIZE:
        if all(abs(a - b) < 0.1 for a, b in zip(size.upright(), size_of(name), strict=True)):
            return name
    return None


def _in_family(page: SourcePage, family: str) -> SourcePage:
    if not (name := _name_of(page.size)):
        return page
    size = size_of(name, family)
    return replace(page, size=size.turned() if page.size.landscape else size)
