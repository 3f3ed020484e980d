"""Print one page of a book again with a changed rule, while the whole book is still being read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from aidcard.document.book.passages import Passage
from aidcard.layout.book.chunk_pages import PageStart
from aidcard.layout.book.format import BookFormat
from aidcard.pdf.book.chunk import ChunkContext, print_chunk
from aidcard.pdf.weasy import PdfFragment, WeasyBackend

# A page is finished only if text is left over, so it is given this many passages more than it had.
_SPARE_PASSAGES = 6


@dataclass(frozen=True)
class PagedText:
    """The passages of a printed book, where each of its pages starts, and where the last ends."""

    format: BookFormat
    passages: list[Passage]
    starts: Sequence[PageStart]

    def retype(self, rule: Sequence[Passage], backend: WeasyBackend) -> PdfFragment | None:
        """Replace the words of a rule's passages, and print the pages that they are on.

        Return None if the rule has other passages than it had.
        """
        passages, places = self.passages, [(p.kind, p.at) for p in self.passages]
        if (rule[0].kind, rule[0].at) not in places:
            return None
        first = places.index((rule[0].kind, rule[0].at))
        if places[first : first + len(rule)] != [(new.kind, new.at) for new in rule]:
            return None
        for n, new in enumerate(rule, first):
            words = {name: getattr(new, name) for name in ("title", "body", "sidebar", "footnotes")}
            passages[n] = replace(passages[n], **words)
        # A rule near the end of a page may move to the next.
        last = first + len(rule) + 1
        pages = [p for p in pairwise(self.starts) if p[0].key[0] <= last and p[1].key[0] >= first]
        start, stop = pages[0][0], min(pages[-1][1].key[0] + _SPARE_PASSAGES, len(passages))
        needed = sorted({*(n for n, _ in start.waiting), *range(start.key[0], stop)})
        context = ChunkContext(start, {}, last=stop == len(passages))
        chunk = {n: passages[n] for n in needed}
        return print_chunk(
            backend, self.format, chunk, True, lambda: context, lambda _: None
        ).fragment
