"""Makes the files that a print shop asks for, from the PDFs of a game's cards and books."""

from collections.abc import Iterator

from aidcard.analysis.pictures import picture_uses
from aidcard.builder.contents import BuildContents
from aidcard.builder.documents import Documents
from aidcard.diagnostics import NOWHERE, Problem
from aidcard.model.base import File
from aidcard.model.colours import Colour
from aidcard.model.game import Game
from aidcard.model.walk import walk
from aidcard.pdf.merge import MergedPdf
from aidcard.pdf.weasy import picture_name
from aidcard.prepress.files import ShopDocument
from aidcard.prepress.inks import GameInks
from aidcard.prepress.pages import DocumentKind
from aidcard.prepress.preflight import PictureFile, Preflight, page_count_problems
from aidcard.prepress.shops import Shop, ShopOrder
from aidcard.theme.palette import Palette


def shop_contents(
    documents: Documents, pdfs: dict[str, MergedPdf], order: ShopOrder
) -> BuildContents:
    """No id has a dot, so the names of these files are never those of an ordinary build."""
    game, shop = documents.checked.game, order.shop
    inks, pictures = game_inks(game, documents.templates.palette), _picture_files(documents)
    files, sizes, private = dict[str, bytes](), {}, list[str]()
    problems = [problem for pdf in pdfs.values() for problem in pdf.problems]
    problems += _ink_problems(game, shop) if pdfs else [_nothing_to_print(shop)]
    for name, at, kind, data in _printed(documents, pdfs):
        subject = f"the cover of `{name}`" if kind == "cover" else f"the {kind} `{name}`"
        stem = f"{name}.{shop.name}{'.cover' * (kind == 'cover')}"
        document, preflight = (
            ShopDocument(data, kind, order),
            Preflight(shop, subject, at, pictures),
        )
        made = {}
        if shop.format != "png":
            made = {f"{stem}.pdf": document.pdf(inks, preflight)}
            is_same = len(document.pages) == len(pdfs[name].sizes) and not shop.backs_first
            sizes[f"{stem}.pdf"] = pdfs[name].sizes if is_same else ()
        elif too_large := document.pixel_problems(subject, at):
            problems += too_large
        else:
            digits, pngs = len(str(len(document.pages))), document.pictures(preflight)
            made = {f"{stem}.{n:0{digits}}.png": png for n, png in enumerate(pngs, 1)}
        problems += preflight.problems
        if kind == "book":
            problems += page_count_problems(
                subject, at, len(document.pages), pdfs[name].blanks, shop
            )
        files |= made
        private += made if name in documents.private_ids else ()
    hidden = (name for name in documents.private_ids if name in pdfs)
    remarks = (
        *_left_out(game, shop),
        *(f"the files of `{name}` are private; --public removes them" for name in hidden),
    )
    return BuildContents(files, sizes, tuple(private), tuple(problems), remarks)


def _printed(
    documents: Documents, pdfs: dict[str, MergedPdf]
) -> Iterator[tuple[str, str, DocumentKind, bytes]]:
    """Yield the id, the address, the kind and the data of each PDF."""
    for card in documents.cards:
        if card.id in pdfs and pdfs[card.id].data:
            yield card.id, card.at, "card", pdfs[card.id].data
    for book in (book for book in documents.books if book.id in pdfs):
        yield book.id, book.at, "book", pdfs[book.id].data
        if pdfs[book.id].wrap:
            yield book.id, book.at, "cover", pdfs[book.id].wrap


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
