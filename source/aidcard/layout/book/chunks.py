"""Split a book into chunks that are laid out and cached separately."""

from collections.abc import Iterator, Sequence

from aidcard.document.book.passages import Passage
from aidcard.document.inline import inlines_of, plain

# A chunk's size is counted in characters, about 6,500 to a page. Longer chunks use more memory and
# make an edit slower, but each chunk lays out half a page of the previous chunk again.
CHUNK_SIZE = 30_000
_PASSAGE_WEIGHT, _UNIT_WEIGHT = 120, 400
# Large pictures count too, since painting holds several copies of all those in a chunk.
_SMALL_PICTURE, _BYTES_PER_CHARACTER = 200_000, 200
# At these multiples of `CHUNK_SIZE`, a chunk ends before such a heading, or before any passage.
_ENDS_BEFORE, _ENDS_ANYWHERE = {"chapter": 0.7, "section": 1.5}, 2


def weight_of(passage: Passage) -> int:
    if passage.panel:
        return _UNIT_WEIGHT * passage.panel.length
    large = sum(len(image.data) for image in passage.pictures if len(image.data) > _SMALL_PICTURE)
    words = len(plain(inlines_of(passage.body)))
    return _PASSAGE_WEIGHT * (3 if passage.folio else 1) + words + large // _BYTES_PER_CHARACTER


def chunks_of(passages: Sequence[Passage]) -> Iterator[range]:
    """Yield the passages of each chunk. Chunks end at headings, so edits rarely move them."""
    first, weight = 0, 0
    for n, passage in enumerate(passages, 1):
        weight += weight_of(passage)
        if n == len(passages) or (
            weight >= CHUNK_SIZE * _ENDS_BEFORE.get(passages[n].kind, _ENDS_ANYWHERE)
            and not passage.keeps
        ):
            yield range(first, n)
            first, weight = n, 0
