"""Tag laid-out pages for screen readers, as PDF/UA asks.

WeasyPrint's own tags follow its boxes, with a tag for each line. They cannot mark decoration, and
their tables and links do not conform. Ours follow the HTML:

| HTML | In the PDF |
|---|---|
| `aria-hidden="true"`, or a blank `alt` | An artifact, which is not read |
| `data-undescribed`, or no `alt` | A figure with no description, so the file cannot claim PDF/UA |
| An element that `_ROLES` does not list | Nothing: its content belongs to its parent |
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pydyf

from aidcard.pdf.weasy.parsing import SVG

_ROLES = {
    **{f"h{level}": f"H{level}" for level in range(1, 7)},
    **dict.fromkeys(("ul", "ol"), "L"),
    **dict.fromkeys(("section", "aside"), "Sect"),
    "p": "P",
    "li": "LI",
    "table": "Table",
    "caption": "Caption",
    "thead": "THead",
    "tbody": "TBody",
    "tr": "TR",
    "th": "TH",
    "td": "TD",
}
# These roles are allowed only inside certain others.
_PARENTS = {
    "LI": ("L",),
    **dict.fromkeys(("Caption", "THead", "TBody"), ("Table",)),
    "TR": ("Table", "THead", "TBody"),
    **dict.fromkeys(("TH", "TD"), ("TR",)),
}
# Text that is directly in one of these gets a paragraph of its own.
_GROUPS = ("Document", "Sect")
# A panel's headings rank below those of a book's rules. Merging closes the gaps between ranks.
_PANEL_RANK = 6


@dataclass
class Tagging:
    """What merging must know of the tags of some pages."""

    # The object number and the rank of each heading, in reading order.
    headings: list[tuple[int, int]] = field(default_factory=list)
    # All content is tagged, and every picture is described.
    complete: bool = True


@dataclass
class _Tag:
    role: str
    entries: dict[str, Any] = field(default_factory=dict)
    # Tags, the ids of marked content, and link annotations.
    kids: list[Any] = field(default_factory=list)
    rank: int = 0

    def add(self, role: str, **entries: Any) -> "_Tag":
        self.kids.append(tag := _Tag(role, entries))
        return tag

    @property
    def is_empty(self) -> bool:
        """An empty cell counts as content, because a table's rows must be equally long."""
        return self.role not in ("TH", "TD") and all(
            isinstance(kid, _Tag) and kid.is_empty for kid in self.kids
        )


def add_tags(pdf: Any, document: Any, version: object, streams: list[Any]) -> None:
    """Replace WeasyPrint's function of that name. It leaves a `Tagging` in `pdf.tagging`."""
    writer = _TagWriter(pdf)
    pdf.add_object(tree := pydyf.Dictionary())
    pdf.add_object(root := pydyf.Dictionary({"Type": "/StructTreeRoot"}))
    top = writer.element("Document", root)
    numbers = pydyf.Array()
    for n, (page, stream) in enumerate(zip(document.pages, streams, strict=True)):
        reader, content = _PageReader(stream._tags, writer.tagging), _Tag("Document")
        reader.read(page._page_box, content, None)
        marks = writer.add_page(content, top, pdf.page_references[n])
        writer.tagging.complete &= _renumber(stream.stream, list(marks))
        numbers += n, pydyf.Array(marks.values())
    for key, (annotation, link) in enumerate(writer.links, len(streams)):
        annotation["StructParent"] = key
        numbers += key, link.reference
    tree["Nums"] = numbers
    root.update(ParentTree=tree.reference, K=pydyf.Array([top.reference]))
    pdf.catalog.update(StructTreeRoot=root.reference, MarkInfo=pydyf.Dictionary({"Marked": "true"}))
    pdf.catalog["ViewerPreferences"] = pydyf.Dictionary({"DisplayDocTitle": "true"})
    pdf.tagging = writer.tagging


class _PageReader:
    """Turns a page's boxes into tags. `marks` has the id of each box that was painted."""

    def __init__(self, marks: dict[Any, dict[str, Any]], tagging: Tagging) -> None:
        self._marks, self._tagging = marks, tagging

    def read(self, box: Any, tag: _Tag, outer: Any, hidden: bool = False, rank: int = 0) -> None:
        """Add a box to `tag`. `outer` is the element of the box around it."""
        box = getattr(box, "_box", box)
        element, kind = box.element, type(box).__name__
        if element is not None and element is not outer:
            hidden = hidden or element.get("aria-hidden") == "true"
            rank = _PANEL_RANK if "data-panel" in element.attrib else rank
            tag = tag if hidden else _tag_for(box, tag, rank)
        if annotation := box.link_annotation:
            tag = tag if tag.role == "Link" else _holder(tag).add("Link")
            tag.kids.append(annotation)
            if words := " ".join(_words(element)):
                annotation["Contents"] = pydyf.String(words)
        if (mark := self._marks.get(box)) and not hidden:
            if kind != "TextBox":
                self._add_figure(element, mark["mcid"], tag)
            elif box.text.strip():
                _holder(tag).kids.append(mark["mcid"])
        children = getattr(box, "children", ())
        if children and type(children[0]).__name__ == "LineBox" and not hidden:
            tag = _holder(tag)
        for child in children:
            self.read(child, tag, element, hidden, rank)

    def _add_figure(self, element: Any, mark: int, tag: _Tag) -> None:
        words = _description(element)
        inside = (image.get("aria-label") for image in element.iter(f"{SVG}image"))
        self._tagging.complete &= words is not None and "" not in inside
        if words is None or words.strip():
            parent = tag if tag.role in _GROUPS else _holder(tag)
            entries = {"Alt": pydyf.String(words)} if words else {}
            parent.add("Figure", **entries).kids.append(mark)


def _tag_for(box: Any, parent: _Tag, rank: int) -> _Tag:
    """Return the tag that takes the content of a box's element."""
    role = _ROLES.get(box.element_tag, "")
    if not role or parent.role not in _PARENTS.get(role, (parent.role,)):
        return parent
    if role == "LI":
        return parent.add(role).add("LBody")
    if role not in _PARENTS and parent.role not in _GROUPS:
        parent = _holder(parent)
    tag = parent.add(role)
    if role in ("TH", "TD"):
        spans = {"ColSpan": getattr(box, "colspan", 1), "RowSpan": getattr(box, "rowspan", 1)}
        attributes: dict[str, object] = {key: span for key, span in spans.items() if span != 1}
        if role == "TH":
            attributes["Scope"] = "/Row" if box.element.get("scope") == "row" else "/Column"
        if attributes:
            tag.entries["A"] = pydyf.Dictionary({"O": "/Table", **attributes})
    elif role[1:].isdigit():
        tag.rank = int(role[1]) + (rank if role != "H1" else 0)
    return tag


def _holder(tag: _Tag) -> _Tag:
    """Return `tag`, or a new tag inside it if it may not hold text itself."""
    if tag.role == "L":
        return tag.add("LI").add("LBody")
    return tag.add("P") if tag.role in _GROUPS else tag


def _description(picture: Any) -> str | None:
    if picture.tag == f"{SVG}svg":
        title = picture.find(f"{SVG}title")
        return None if title is None else title.text or ""
    return None if "data-undescribed" in picture.attrib else picture.get("alt")


def _words(link: Any) -> list[str]:
    pictures = (picture.get("alt", "") for picture in link.iter("img"))
    return " ".join(["".join(link.itertext()), *pictures]).split()


class _TagWriter:
    def __init__(self, pdf: Any) -> None:
        self._pdf, self.tagging = pdf, Tagging()
        # Each link annotation, with its tag.
        self.links: list[tuple[Any, Any]] = []

    def element(self, role: str, parent: Any) -> Any:
        entries = {"Type": "/StructElem", "S": f"/{role}", "P": parent.reference}
        self._pdf.add_object(element := pydyf.Dictionary({**entries, "K": pydyf.Array()}))
        return element

    def add_page(self, content: _Tag, top: Any, page: bytes) -> dict[int, bytes]:
        """Write a page's tags. Return the tag of each marked content, by its id so far."""
        marks: dict[int, bytes] = {}

        def kids(tag: _Tag, element: Any) -> Iterator[object]:
            for kid in tag.kids:
                if isinstance(kid, int):
                    yield len(marks)
                    marks[kid] = element.reference
                elif not isinstance(kid, _Tag):
                    self.links.append((kid, element))
                    yield pydyf.Dictionary({"Type": "/OBJR", "Obj": kid.reference, "Pg": page})
                elif not kid.is_empty:
                    inner = self.element(kid.role, element)
                    inner.update(kid.entries, Pg=page)
                    if kid.rank:
                        self.tagging.headings.append((inner.number, kid.rank))
                    inner["K"].extend(kids(kid, inner))
                    yield inner.reference

        top["K"].extend(kids(content, top))
        return marks


def _renumber(operators: list[Any], marks: list[int]) -> bool:
    """Number the marked content as `marks` orders it, and make artifacts of the rest.

    Return whether all of `marks` were found. Content with an `opacity` is in another stream.
    """
    numbers = {mark: n for n, mark in enumerate(marks)}
    for n, item in enumerate(operators):
        if isinstance(item, dict) and "MCID" in item:
            if item["MCID"] in numbers:
                item["MCID"] = numbers.pop(item["MCID"])
            else:
                operators[n - 1 : n + 2] = b"/Artifact", b"", b"BMC"
    return not numbers
