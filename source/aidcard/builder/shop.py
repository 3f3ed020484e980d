"""Makes the files that a print shop asks for, from the PDFs of a game's cards and books."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from aidcard.analysis.pictures import picture_uses
from aidcard.builder.contents import BuildContents
from aidcard.builder.documents import Documents
from aidcard.diagnostics import NOWHERE, Problem
from aidcard.model.base import File
from aidcard.model.book import Book
from aidcard.model.card import Card
from aidcard.model.colours import Colour
from aidcard.model.game import Game
from aidcard.model.scalars import MM
from aidcard.model.walk import walk
from aidcard.pdf.merge import MergedPdf
from aidcard.pdf.weasy import picture_name
from aidcard.prepress.files import ShopDocument, ShopPdf
from aidcard.prepress.inks import GameInks
from aidcard.prepress.pages import DocumentKind
from aidcard.prepress.preflight import PictureFile, Preflight, page_count_problems
from aidcard.prepress.shops import Shop, ShopOrder
from aidcard.theme.palette import Palette


@dataclass(frozen=True)
class _Printed:
    """A card, a book or a cover, arranged for the shop."""

    id: str
    at: str
    kind: DocumentKind
    document: ShopDocument
    is_private: bool

    @property
    def subject(self) -> str:
        return (
            f"the cover of `{self.id}`" if self.kind == "cover" else f"the {self.kind} `{self.id}`"
        )

    def stem(self, shop: Shop) -> str:
        """No id has a dot or an underscore, so this is never the name of an ordinary file."""
        if self.kind == "card" and shop.decks:
            trim = self.document.pages[0].trim
            deck = f"deck_{round(trim.width / MM, 2):g}x{round(trim.height / MM, 2):g}mm"
            return f"{'private_' * self.is_private}{deck}.{shop.name}"
        return f"{self.id}.{shop.name}{'.cover' * (self.kind == 'cover')}"


def shop_contents(
    documents: Documents, pdfs: dict[str, MergedPdf], order: ShopOrder
) -> BuildContents:
    game, shop = documents.checked.game, order.shop
    inks, pictures = game_inks(game, documents.templates.palette), _picture_files(documents)
    files, sizes, private = dict[str, bytes](), {}, list[str]()
    problems = [problem for pdf in pdfs.values() for problem in pdf.problems]
    problems += _ink_problems(game, shop) if pdfs else [_nothing_to_print(shop)]
    by_stem = defaultdict(list)
    for printed in _printed(documents, pdfs, order):
        by_stem[printed.stem(shop)].append(printed)
    for stem, parts in by_stem.items():
        first, made = parts[0], {}
        count = sum(len(part.document.pages) for part in parts)
        preflights = [Preflight(shop, part.subject, part.at, pictures) for part in parts]
        if shop.format != "png":
            file = ShopPdf(order, inks)
            for part, preflight in zip(parts, preflights, strict=True):
                file.add(part.document, preflight)
            title = documents.checked.index.plain(game.title) if parts[1:] else first.document.title
            made = {f"{stem}.pdf": file.finish(title)}
            sizes[f"{stem}.pdf"] = tuple(size for part in parts for size in _type_sizes(part, pdfs))
        elif too_large := first.document.pixel_problems(first.subject, first.at):
            problems += too_large
        else:
            pngs = enumerate(first.document.pictures(preflights[0]), 1)
            made = {f"{stem}.{n:0{len(str(count))}}.png": png for n, png in pngs}
        problems += (problem for preflight in preflights for problem in preflight.problems)
        if first.kind == "book":
            blanks = pdfs[first.id].blanks
            problems += page_count_problems(first.subject, first.at, count, blanks, shop)
        files |= made
        private += made if first.is_private else ()
    hidden = (name for name in documents.private_ids if name in pdfs)
    remarks = (
        *_left_out(game, shop),
        *(f"the files of `{name}` are private; --public removes them" for name in hidden),
    )
    return BuildContents(files, sizes, tuple(private), tuple(problems), remarks)


def _printed(
    documents: Documents, pdfs: dict[str, MergedPdf], order: ShopOrder
) -> Iterator[_Printed]:
    items: list[Card | Book] = [*documents.cards, *documents.books]
    for item in (item for item in items if item.id in pdfs):
        pdf, is_private = pdfs[item.id], item.id in documents.private_ids
        by_kind: dict[DocumentKind, bytes] = {"card": pdf.data}
        if isinstance(item, Book):
            by_kind = {"book": pdf.data, "cover": pdf.wrap}
        for kind, data in by_kind.items():
            if data:
                yield _Printed(item.id, item.at, kind, ShopDocument(data, kind, order), is_private)


def _type_sizes(printed: _Printed, pdfs: dict[str, MergedPdf]) -> Iterator[float]:
    for page in printed.document.pages:
        has_size = page.source is not None and printed.kind != "cover"
        yield pdfs[printed.id].sizes[page.source or 0] if has_size else 0


def game_inks(game: Game, palette: Palette) -> GameInks:
    themed = {"primary": palette.primary.solid, "accent": palette.accent.solid}
    themed["paper"] = palette.paper
    house = {}
    for entry in game.theme.cmyk:
        if colour := game.colour(themed.get(entry.name, entry.name)):
            house[colour.channels] = tuple(percent / 100 for percent in entry.inks.percents)
    text, *greys = (Colour.parse(c).channels for c in (palette.ink, palette.quiet, palette.faint))
    return GameInks(text, tuple(greys), house)


def _picture_files(documents: Documents) -> dict[str, PictureFile]:
    game, assets, files = documents.checked.game, documents.whole_context.assets, {}
    for use in picture_uses(game) if assets.images else ():
        if image := assets.images.get(use.key):
            files[picture_name(image)] = PictureFile(*use.key)
    for file in walk(game, File) if assets.pictures else ():
        if image := assets.picture(file):
            files[picture_name(image)] = PictureFile(file.at, file.name)
    return files


def _ink_problems(game: Game, shop: Shop) -> Iterator[Problem]:
    for entry in game.theme.cmyk:
        if (total := sum(entry.inks.percents)) > shop.ink_limit:
            message = f"`{entry.name}` has {total:g}% ink, and the shop allows {shop.ink_limit}%"
            hint = (
                "it is printed with less cyan, magenta and yellow; to choose how, lower them here"
            )
            yield Problem("ink-limit", entry.at, message, hint)


def _nothing_to_print(shop: Shop) -> Problem:
    message = f"{shop.title} prints {' and '.join(shop.takes)}, and this build has none"
    return Problem("wrong-shop", NOWHERE, message, "choose another shop, such as pdf-x1a")


def _left_out(game: Game, shop: Shop) -> Iterator[str]:
    has = {"cards": game.printed_cards, "books": [book for book in game.books if book.rules]}
    for kind in (kind for kind in has if has[kind] and kind not in shop.takes):
        yield f"{shop.title} does not print {kind}, so they are left out"
