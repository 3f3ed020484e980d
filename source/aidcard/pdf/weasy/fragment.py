"""Serialise a few pages as PDF objects whose numbers are filled in when fragments are merged.

Writing each fragment as a PDF and reading it back with a library would take longer than its layout.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain
from typing import Any
from urllib.parse import quote

from aidcard.layout.regions import PagePoint
from aidcard.layout.sources import PageSources
from aidcard.pdf.weasy.package import POINTS_PER_PIXEL
from aidcard.pdf.weasy.tags import Tagging

# Separates the objects in a template. They are text, so they cannot contain these bytes.
_SEPARATOR = b"\xff\xfe\xff"
# A string is skipped whole, since a user's words may look like a reference.
_REFERENCE = re.compile(rb"\((?:[^\\)]|\\.)*\)|(\d+) 0 R", re.DOTALL)
_SUBSET_PREFIX = re.compile(rb"/([A-Z]{6})\+(?=aidcard)")
_STREAM, _END = b"\nstream\n", b"\nendstream"
# How many keys of the parent tree (the index of a tagged PDF) each page may use.
_KEYS_PER_PAGE = 10_000


@dataclass(frozen=True)
class PdfFragment:
    # The number of its first page. Fragments are merged in this order.
    first_page: int
    # The objects without their streams, and last the entries of the parent tree. There is a `%d`
    # for each of the `references`, where -1 means the merged PDF's page tree and -2 its top tag.
    template: bytes
    references: list[int]
    streams: dict[int, bytes]
    # The object numbers of its pages, and of its top tag.
    pages: list[int]
    top_tag: int
    tagging: Tagging
    anchors: dict[str, PagePoint]
    link_targets: set[str]
    bookmarks: list[tuple[int, str, PagePoint]]
    # For each picture, by a name made from its content: the number of its object, and the number
    # after those of its parts.
    pictures: dict[str, tuple[int, int]]
    # One for each page, if it was printed for the editor.
    sources: tuple[PageSources, ...] = ()

    def share_streams(self, files: Iterable[bytes]) -> None:
        """Free the streams that are copies of these files. A JPEG goes into a PDF unchanged."""
        own = {data: data for data in files}
        self.streams.update({n: own.get(stream, stream) for n, stream in self.streams.items()})

    def objects_from(
        self, base: int, page_tree: int, top_tag: int, stored: dict[str, int]
    ) -> tuple[list[bytes], dict[int, bytes], bytes]:
        """Return the objects and streams, numbered from `base`, and the parent tree's entries.

        `stored` has the object numbers of the pictures in earlier fragments, which are left out of
        this one. The new pictures are added to it.
        """
        repeated = {name: range(*own) for name, own in self.pictures.items() if name in stored}
        moved = {own.start: stored[name] for name, own in repeated.items()}
        moved |= {-1: page_tree, -2: top_tag}
        numbers = [moved.get(n) or base + n for n in self.references]
        *objects, parents = (self.template % tuple(numbers)).split(_SEPARATOR)
        streams = {base + n: stream for n, stream in self.streams.items()}
        for n in chain(*repeated.values()):
            objects[n] = b"null"
            streams.pop(base + n, None)
        stored |= {name: base + own[0] for name, own in self.pictures.items() if name not in stored}
        return objects, streams, parents


def make_fragment(
    pdf: Any, document: Any, first_page: int, extra_anchors: Mapping[str, PagePoint]
) -> PdfFragment:
    def resolve(reference: bytes) -> Any:
        return pdf.objects[int(reference.split()[0])]

    root = resolve(pdf.catalog["StructTreeRoot"])
    tree, top_tag = resolve(root["ParentTree"]), resolve(root["K"][0])
    top_tag["S"] = "/Part"
    tree["Nums"][::2] = [key + first_page * _KEYS_PER_PAGE for key in tree["Nums"][::2]]
    link_targets = set()
    for obj in (obj for obj in pdf.objects if isinstance(obj, dict)):
        for key in obj.keys() & {"StructParents", "StructParent"}:
            obj[key] += first_page * _KEYS_PER_PAGE
        if obj.get("Subtype") == "/Link" and "Dest" in obj:
            link_targets.add(obj["Dest"].string)
    anchors = {quote(name): point for name, point in extra_anchors.items()}
    bookmarks = []
    for n, page in enumerate(document.pages, first_page):
        for level, title, (x, y), _ in page.bookmarks:
            bookmarks.append((level, title, _point(n, page, x, y)))
        for name, (x, y, *_) in page.anchors.items():
            anchors.setdefault(quote(name), _point(n, page, x, y))
    unused = {0, pdf.pages.number, pdf.catalog.number, root.number, tree.number}
    # An object with a `Count` is the fragment's page tree or a bookmark. Merging makes new ones.
    unused |= {n for n, o in enumerate(pdf.objects) if isinstance(o, dict) and "Count" in o}
    written = [b"null" if obj.number in unused else obj.data for obj in pdf.objects]
    split = [data.partition(_STREAM) for data in (*written, tree["Nums"].data[1:-1])]
    shared, references = {pdf.pages.number: -1, root.number: -2}, []

    def placeholder(match: re.Match[bytes]) -> bytes:
        if not match[1]:
            return match[0]
        references.append(shared.get(int(match[1]), int(match[1])))
        return b"%d 0 R"

    def unique_prefix(match: re.Match[bytes]) -> bytes:
        # Each fragment has a different subset of a font, and printers identify subsets by name.
        digest = sha256(b"%d%s" % (first_page, match[1])).digest()
        return b"/%s+" % bytes(ord("A") + byte % 26 for byte in digest[:6])

    heads = (_REFERENCE.sub(placeholder, head.replace(b"%", b"%%")) for head, _, _ in split)
    return PdfFragment(
        first_page=first_page,
        template=_SUBSET_PREFIX.sub(unique_prefix, _SEPARATOR.join(heads)),
        references=references,
        streams={
            n: stream.removesuffix(_END) for n, (_, keyword, stream) in enumerate(split) if keyword
        },
        pages=pdf.pages["Kids"][::3],
        top_tag=top_tag.number,
        tagging=pdf.tagging,
        anchors=anchors,
        link_targets=link_targets,
        bookmarks=bookmarks,
        pictures=_pictures(pdf),
    )


def _pictures(pdf: Any) -> dict[str, tuple[int, int]]:
    """Find the pictures among the resources. A picture's mask or resources are its last object."""
    found = {}
    for resources in (obj for obj in pdf.objects if isinstance(obj, dict) and "XObject" in obj):
        for name, reference in resources["XObject"].items():
            if name.startswith("i"):
                extra = pdf.objects[first := int(reference.split()[0])].extra
                last = extra.get("SMask") or extra.get("Resources") or reference
                found[name] = first, int(last.split()[0]) + 1
    return found


def _point(number: int, page: Any, x: float, y: float) -> PagePoint:
    return number, x * POINTS_PER_PIXEL, (page.height - y) * POINTS_PER_PIXEL
