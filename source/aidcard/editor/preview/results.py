"""The results that the preview's workers send to the main process."""

import pickle
from dataclasses import dataclass, field, replace
from pathlib import Path

from aidcard.builder.options import BuildOptions
from aidcard.diagnostics import Finding
from aidcard.model.base import Ref
from aidcard.model.card import Card, Place
from aidcard.project.games import CheckedGame, check_context
from aidcard.runtime.memory import lasting_objects

INDEX = "index.html"
# The id of an extra card, which shows the blocks that are on no card and in no book.
UNPLACED = "aidcard-unplaced-blocks"


@dataclass(frozen=True)
class Document:
    """A card or a book."""

    id: str
    kind: str
    title: str


@dataclass(frozen=True)
class Version:
    """The game as it was at one save. PDF jobs use this, since the files may have changed."""

    title: str
    revision: str
    documents: tuple[Document, ...]
    # The names of its web pages.
    pages: tuple[str, ...]
    options: BuildOptions
    # The loaded game, pickled.
    loaded: bytes = field(repr=False)
    # The ids of the blocks for the card `UNPLACED`.
    unplaced: tuple[str, ...] = ()

    @lasting_objects()
    def checked(self, document: str = "") -> CheckedGame:
        """Return the game without its findings, which the reader has already reported."""
        loaded = pickle.loads(self.loaded)
        if document == UNPLACED:
            card = Card(id=UNPLACED, blocks=tuple(Place(block=Ref(n)) for n in self.unplaced))
            loaded = replace(loaded, game=replace(loaded.game, cards=(*loaded.game.cards, card)))
        return CheckedGame(loaded, check_context(loaded), ())


@dataclass(frozen=True)
class Read:
    """The findings from loading and checking the game."""

    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class Named:
    """The files and folders that a game refers to, whether they exist or not."""

    paths: frozenset[Path]


@dataclass(frozen=True)
class Page:
    """A page of a PDF."""

    # Pages with the same fingerprint look the same.
    fingerprint: str
    name: str
    width: float
    height: float
    font_size: float
    # The share of the page that is filled. It is None for a book.
    fullness: float | None
    # Its `PageSources` as JSON, and a digest of that.
    sources: bytes = field(repr=False)
    sources_digest: str
    # The addresses of the blocks and rules on it.
    items: tuple[str, ...]
    # The address and the text that it shows ahead of any save.
    retyped: tuple[str, str] | None = None


@dataclass(frozen=True)
class PreviewFile:
    """A PDF with its `pages`, or a web page. After a failure, `data` is empty."""

    data: bytes = field(default=b"", repr=False)
    findings: tuple[Finding, ...] = ()
    pages: tuple[Page, ...] = ()
    # If these are only some pages of a book, sent ahead of the rest: the number of the first.
    first_page: int = 0
