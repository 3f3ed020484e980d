"""Keep the laid-out panels of the last few pages, so that an edit lays out only what it changed.

A placed panel has its position and size in its own HTML, and does not move any other. A panel that
is kept is left empty for WeasyPrint, and its boxes from last time then replace the empty ones.
"""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from aidcard.diagnostics import Source
from aidcard.pdf.weasy.slicing import boxes_with

_MAX_KEPT = 3
# With these, a panel's look can depend on the content of another.
_LINKS_PANELS = re.compile(r"counters?\(|-quote|:has\(|:empty|\[\s*style|data-panel", re.I)
# By the HTML around the panels, and then by each panel's own HTML.
_kept: dict[tuple[str, ...], dict[str, Any]] = {}


def allows_reuse(layouts: Mapping[str, Source]) -> bool:
    """Return whether panels are independent with a game's own templates and style sheets."""
    return not any(_LINKS_PANELS.search("\n".join(file.lines)) for file in layouts.values())


def results_of(box: Any) -> dict[str, Any] | None:
    """Return the place to store what is found from a kept panel. Any other box has none."""
    return getattr(box, "aidcard_results", None)


class KeptPanels:
    """The panels of one parsed document. `key` stands for its fonts, styles and pictures."""

    def __init__(self, root: Any, key: str) -> None:
        nodes = root.css("[data-panel]")
        self._htmls = [node.html for node in nodes]
        around = root.html
        for node, html in zip(nodes, self._htmls, strict=True):
            around = around.replace(html, repr(node.attributes | {"style": ""}), 1)
        self._key = key, around
        self._boxes = _kept.get(self._key, {})
        # The `mem_id` of each panel that need not be laid out.
        self.known = {n.mem_id for n, h in zip(nodes, self._htmls, strict=True) if h in self._boxes}

    def complete(self, document: Any, tree: Any, may_keep: bool) -> None:
        """Put the kept panels on their pages, and keep the new ones."""
        html_of = dict(zip(tree.iterfind(".//*[@data-panel]"), self._htmls, strict=False))
        places = [list(boxes_with(page._page_box, "data-panel")) for page in document.pages]
        # A panel that runs over the end of its page has a box on each page.
        count = Counter(html_of[place.element] for page in places for place in page)
        boxes = {}
        for n, page in enumerate(places):
            for place in page:
                html = html_of[place.element]
                if html in self._boxes:
                    place.set_laid_out_box(self._boxes[html])
                if count[html] == 1 and hasattr(place, "set_laid_out_box"):
                    boxes[html] = place._box
                    place.aidcard_results = results_of(place) or {}
            if self.known:
                # This collects the page's links and anchors again.
                document.pages[n] = type(document.pages[n])(document.pages[n]._page_box)
                for *_, box in document.pages[n].links:
                    box.link_annotation = None
        _kept.pop(self._key, None)
        if may_keep:
            _kept[self._key] = boxes
        if len(_kept) > _MAX_KEPT:
            del _kept[next(iter(_kept))]
