"""Matches a PDF's links and bookmarks with the words and the paragraphs that they mean."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from aidcard.importers.readers.pdf.page import Bookmark, Destination, Link, Page, Word
from aidcard.importers.readers.pdf.paragraphs import Text
from aidcard.importers.text import linked

# In ems: how far above a heading a link to it may lead.
_ABOVE = 4


def _key(words: str) -> str:
    return re.sub(r"[\W_]+", "", words).casefold()


def _by_page(texts: Iterable[Text]) -> dict[int, list[Text]]:
    found = defaultdict(list)
    for text in texts:
        found[text.column.page.number].append(text)
    return found


def bookmarked(texts: list[Text], bookmarks: list[Bookmark]) -> dict[Text, int]:
    """Return the paragraphs that have just the words of a bookmark, with its depth."""
    named: dict[tuple[int, str], Text] = {}
    for text in sorted(texts, key=lambda text: text.lines[0].size):
        for words in (text.words, text.words.removeprefix(text.marker)):
            named[text.column.page.number, _key(words)] = text
    matches = ((named.get((b.page, _key(b.title))), b.depth) for b in bookmarks if _key(b.title))
    return {text: depth for text, depth in matches if text}


def add_links(pages: list[Page], targets: list[Text], file: str) -> dict[Text, str]:
    """Make links of the words under each link, and return a name for each target that is used.

    A link to a place that is no heading or rule stays plain text.
    """
    names: dict[Text, str] = {}
    on_page = _by_page(targets)
    for page in pages:
        for link in page.links:
            words = [word for word in page.words if word.text and _covers(link, word)]
            address = link.to
            if not isinstance(address, str):
                said = " ".join(word.text for word in words)
                if not (target := _target(address, said, on_page[address.page])):
                    continue
                address = "#" + names.setdefault(target, f"{target.words[:40]} ({len(names) + 1})")
            for word in words:
                _link(word, address, file, word is words[0], word is words[-1])
    return names


def _covers(link: Link, word: Word) -> bool:
    """A raised sign of a footnote is a link too, but covers little of its word."""
    box = word.box
    return link.box.top < box.y < link.box.bottom and link.box.within(box).width > 0.5 * box.width


def _target(to: Destination, said: str, texts: list[Text]) -> Text | None:
    numbers = re.findall(r"\w+(?:\.\w+)+", said)
    named = [
        text
        for text in texts
        if text.marker.strip("[].") in numbers
        or _key(said) in (_key(text.words), _key(text.words.removeprefix(text.marker)))
    ]
    near = [
        text
        for text in texts
        if to.y is not None and -1.5 < (text.box.top - to.y) / text.lines[0].size < _ABOVE
        if to.x is None or text.column.left - 3 * text.column.page.em < to.x < text.column.right
    ]
    return next(iter([text for text in near if text in named] or named or near), None)


def _link(word: Word, address: str, file: str, is_first: bool, is_last: bool) -> None:
    runs = []
    for run in word.runs:
        # Emphasis cannot end between a sign and the link beside it.
        is_plain = not (run.bold or run.italic)
        start = len(run.text) - len(run.text.lstrip("([“‘" * (is_first and is_plain)))
        end = max(len(run.text.rstrip(".,;:)]”’" * (is_last and is_plain))), start)
        before, inner, after = run.text[:start], run.text[start:end], run.text[end:]
        pieces = replace(run, text=before), linked(replace(run, text=inner), address, file)
        runs += [run] if run.image else [p for p in (*pieces, replace(run, text=after)) if p.text]
    word.runs = runs
