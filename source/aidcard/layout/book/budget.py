"""Choose the font size at which a book fills its `pages`."""

from collections.abc import Callable
from math import inf, sqrt

from aidcard.diagnostics import Problem
from aidcard.document.book import BookDocument
from aidcard.model.base import address

# In points: the steps between the font sizes that are tried, and their usual limits.
_STEP, _SMALLEST, _LARGEST = 0.25, 8.0, 12.0


def fit_to_budget(
    book: BookDocument, usual: float, length_at: Callable[[float], float]
) -> tuple[float, list[Problem]]:
    """Return the largest font size that fits, or else the smallest that is allowed.

    `length_at` gives the book's pages at a size, with a fraction for the last. It is slow, so each
    size is guessed from the one before. It is infinite if something does not fit its page.
    """
    smallest, largest = book.type_limits
    largest = largest or max(book.type_size or _LARGEST, smallest)
    smallest = min(smallest or _SMALLEST, largest)
    untried = [smallest + n * _STEP for n in range(round((largest - smallest) / _STEP))] + [largest]
    guess, best = usual, None
    while untried:
        size = max((size for size in untried if size <= guess), default=untried[0])
        if (length := length_at(size)) <= book.pages:
            best, untried = (size, length), [other for other in untried if other > size]
        else:
            untried = [other for other in untried if other < size]
        guess = size * sqrt(book.pages / length) if length < inf else (size + usual) / 2
    at = address(book.at, "pages")
    if not best:
        message = (
            f"the book `{book.id}` is {max(length - book.pages, 0.1):.1f} pages over its "
            f"{book.pages}, even with {smallest:g} pt text"
        )
        hint = "shorten it, leave out the `index` or `contents`, raise `pages` or lower `min-type`"
        return smallest, [Problem("overflow", at, message, hint)]
    if book.pages - best[1] >= 4:
        message = (
            f"the book `{book.id}` fills only {best[1]:.1f} of its {book.pages} pages with "
            f"{best[0]:g} pt text, so it is printed with fewer"
        )
        return best[0], [Problem("page-count", at, message, "lower `pages`, or raise `max-type`")]
    return best[0], []
