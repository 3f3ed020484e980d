"""The running head and the placed panels of a book's page."""

from dataclasses import dataclass

from aidcard.document.book.passages import Passage
from aidcard.document.inline import plain, without_footnote_signs
from aidcard.layout.book.format import BookFormat
from aidcard.layout.card.placing import PlacedPiece
from aidcard.text.fonts import Fonts

# The running head's font size in points, as in `styles/print.css`.
_HEAD_TYPE = 9


@dataclass(frozen=True)
class BookPage:
    number: int
    chapter: str
    # The numbers of the first and the last rule on the page.
    rules: str
    # Each panel with its font size.
    placed: tuple[tuple[PlacedPiece, float], ...]
    # On the cover: where its title band ends.
    band: float = 0
    title: str = ""


def book_page(
    book: BookFormat,
    fonts: Fonts,
    number: int,
    passages: list[Passage],
    placed: tuple[tuple[PlacedPiece, float], ...],
    band: float,
) -> BookPage:
    numbers = [passage.under for passage in passages if passage.under]
    rules = "–".join(dict.fromkeys(numbers[:1] + numbers[-1:]))
    # Prefer the first chapter that begins on this page to the chapter that continues.
    chapters = [p.chapter for p in sorted(passages, key=lambda p: p.kind != "chapter") if p.chapter]
    room = book.measure / _HEAD_TYPE - fonts.width(rules, bold=True) - 4
    title = shorten(plain(without_footnote_signs(book.frame.title)), fonts, room / 2)
    chapter = shorten(chapters[0] if chapters else "", fonts, room - fonts.width(title))
    return BookPage(number, chapter, rules, placed, band, title)


def shorten(text: str, fonts: Fonts, ems: float) -> str:
    """Shorten text with an ellipsis so that it fits on one line."""
    whole = text = " ".join(text.split())[:200]
    while text and fonts.width(f"{text}…", bold=True) > ems:
        text = text.rpartition(" ")[0] or text[:-1]
    return text if text == whole else f"{text}…"
