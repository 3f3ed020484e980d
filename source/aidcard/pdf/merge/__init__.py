"""Join a card's faces or a book's chunks into one PDF, with their links, bookmarks and tags."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from urllib.parse import quote

import pydyf

from aidcard.diagnostics import Problem
from aidcard.document.frame import Frame
from aidcard.layout.card.record import CardRecord
from aidcard.layout.regions import PagePoint
from aidcard.layout.sources import PageSources
from aidcard.pdf.book.retyping import PagedText
from aidcard.pdf.merge.file import serialise
from aidcard.pdf.merge.outline import add_outline
from aidcard.pdf.metadata import xmp_packet
from aidcard.pdf.weasy import PdfFragment
from aidcard.runtime.memory import gc_paused

# A level, a title, and the anchor that the bookmark leads to.
Bookmark = tuple[int, str, str]


@dataclass(frozen=True)
class MergedPdf:
    data: bytes
    # The type size of each page, in points.
    sizes: tuple[float, ...]
    problems: tuple[Problem, ...]
    record: CardRecord = field(default_factory=CardRecord)
    # For each page of a card, the share of its space that the panels need.
    fullness: tuple[float, ...] = ()
    sources: tuple[PageSources, ...] = ()
    # For a book: the PDF of its wrap-around cover, and how many blank pages fill it up.
    wrap: bytes = b""
    blanks: int = 0
    rules: PagedText | None = None


def some_pages(fragment: PdfFragment, frame: Frame, size: float) -> MergedPdf:
    """Return a PDF of only one fragment of a book."""
    sizes = (size,) * len(fragment.pages)
    return MergedPdf(merge([fragment], frame, []), sizes, (), sources=fragment.sources)


def sources_of(fragments: list[PdfFragment]) -> tuple[PageSources, ...]:
    in_order = sorted(fragments, key=lambda fragment: fragment.first_page)
    return tuple(page for fragment in in_order for page in fragment.sources)


@gc_paused()
def merge(fragments: list[PdfFragment], frame: Frame, bookmarks: list[Bookmark]) -> bytes:
    """Return one PDF of all the fragments. If `bookmarks` are given, the outline starts closed."""
    pdf, fragments = pydyf.PDF(), list(_renumber_pages(fragments))
    root, top_tag = pydyf.Dictionary({"Type": "/StructTreeRoot"}), pydyf.Dictionary()
    pdf.add_object(root)
    pdf.add_object(top_tag)
    tags, parents = [], []
    pictures: dict[str, int] = {}
    streams: dict[int, bytes] = {}
    open_ranks: list[int] = []
    for fragment in fragments:
        base = len(pdf.objects)
        objects, own, entries = fragment.objects_from(
            base, pdf.pages.number, top_tag.number, pictures
        )
        streams |= own
        _number_headings(objects, fragment.tagging.headings, open_ranks)
        pdf.objects += objects
        for page in fragment.pages:
            pdf.pages["Kids"].extend((base + page, 0, "R"))
        pdf.pages["Count"] += len(fragment.pages)
        tags.append(b"%d 0 R" % (base + fragment.top_tag))
        parents.append(entries)
    top_tag.update(Type="/StructElem", S="/Document", P=root.reference, K=pydyf.Array(tags))
    pdf.add_object(tree := pydyf.Dictionary({"Nums": pydyf.Array(parents)}))
    root.update(K=pydyf.Array([top_tag.reference]), ParentTree=tree.reference)
    anchors = _all_anchors(fragments)
    pages, names = pdf.page_references, pydyf.Array()
    for name, (page, x, y) in sorted(anchors.items()):
        names += pydyf.String(name), pydyf.Array([pages[page - 1], "/XYZ", x, y, 0])
    pdf.add_object(destinations := pydyf.Dictionary({"Names": names}))
    outline = [bookmark for fragment in fragments for bookmark in fragment.bookmarks]
    outline += [(level, name, anchors.get(quote(at), (1, 0, 0))) for level, name, at in bookmarks]
    add_outline(pdf, outline, closed=bool(bookmarks))
    # A draft may have ragged tables, and characters that no font has.
    conforms = not frame.draft and all(fragment.tagging.complete for fragment in fragments)
    packet = xmp_packet(frame.name, {"pdfuaid:part": "1"} if conforms else {})
    pdf.add_object(metadata := pydyf.Stream([packet], {"Type": "/Metadata", "Subtype": "/XML"}))
    pdf.catalog.update(
        Metadata=metadata.reference,
        Names=pydyf.Dictionary({"Dests": destinations.reference}),
        StructTreeRoot=root.reference,
        MarkInfo=pydyf.Dictionary({"Marked": "true"}),
        ViewerPreferences=pydyf.Dictionary({"DisplayDocTitle": "true", "PrintScaling": "/None"}),
        Lang=pydyf.String(frame.language),
    )
    pdf.info.update(Title=pydyf.String(frame.name), Creator=pydyf.String("aidcard"))
    if pdf.info.number is None:
        pdf.add_object(pdf.info)
    return serialise(pdf, streams)


def _number_headings(
    objects: list[bytes], headings: list[tuple[int, int]], open_ranks: list[int]
) -> None:
    """Put each heading one level below the last of a higher rank: PDF/UA allows no gaps."""
    for n, rank in headings:
        open_ranks[:] = [*(outer for outer in open_ranks if outer < rank), rank]
        objects[n] = re.sub(rb"/S /H\d", b"/S /H%d" % min(len(open_ranks), 6), objects[n])


def _all_anchors(fragments: list[PdfFragment]) -> dict[str, PagePoint]:
    """Collect the link targets. A step of a chart has no anchor, so its link leads to the chart."""
    anchors: dict[str, PagePoint] = {}
    for fragment in reversed(fragments):
        anchors |= fragment.anchors
    for target in {name for f in fragments for name in f.link_targets} - anchors.keys():
        if point := anchors.get(target.partition(".")[0]):
            anchors[target] = point
    return anchors


def _renumber_pages(fragments: list[PdfFragment]) -> Iterator[PdfFragment]:
    """Sort fragments and number their pages again: in a draft, a face may take extra pages."""
    page = 1
    for fragment in sorted(fragments, key=lambda fragment: fragment.first_page):
        shift = page - fragment.first_page
        anchors = {name: (n + shift, x, y) for name, (n, x, y) in fragment.anchors.items()}
        marks = [(level, name, (n + shift, x, y)) for level, name, (n, x, y) in fragment.bookmarks]
        yield replace(fragment, first_page=page, anchors=anchors, bookmarks=marks)
        page += len(fragment.pages)
