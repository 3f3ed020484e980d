"""`impose`: puts a game's cards on sheets for a home printer, or makes the duplex test sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from aidcard.builder.options import BuildOptions
from aidcard.diagnostics import NOWHERE, Finding, GameError, Problem, suggest
from aidcard.errata.differences import BOOKLET
from aidcard.impose.assemble import SourcePdfs
from aidcard.impose.drift import print_test
from aidcard.impose.duplex import Duplex, Flip
from aidcard.impose.geometry import UNPRINTED, Point, Sheet, SheetSize, SourcePage, TooLargeForPaper
from aidcard.impose.notice import NoRoom
from aidcard.impose.plan import (
    FAMILIES,
    SheetLayout,
    better_paper,
    lay_out,
    refusal,
    size_of,
    usual_paper,
)
from aidcard.impose.sheets import SheetJob, print_sheets
from aidcard.model.book import Book, Rule
from aidcard.model.card import Card
from aidcard.model.colours import Colour
from aidcard.model.game import Game
from aidcard.model.phrases import Phrases
from aidcard.model.scalars import MM
from aidcard.model.theme import ThemeName
from aidcard.model.walk import walk
from aidcard.output import Cleanup, CleanupPolicy, Origin, write_outputs
from aidcard.project.games import (
    CheckedGame,
    StrPath,
    finding_without_line,
    raise_errors,
)
from aidcard.project.languages import load_valid_in
from aidcard.runtime.progress import Progress, in_turn, unheard
from aidcard.sharing import Sharing
from aidcard.text.fonts import Fonts
from aidcard.theme.palette import palette_of

MAX_PAGES, MAX_SHEETS = 10_000, 1_000
# A desk stapler takes about this many sheets, and they still fold flat.
_MAX_BOOKLET_SHEETS = 16
_LONG_INSTRUCTIONS = Problem(
    "overflow",
    NOWHERE,
    "the instructions are too long for the sheet",
    "shorten the game's `sheet-` phrases",
)


class CannotImpose(ValueError):
    """The options ask for something impossible. The message says what would work."""


@dataclass(frozen=True, kw_only=True)
class ImposeOptions:
    """An option that is None gets a default that suits the cards."""

    layout: SheetLayout = "grid"
    paper: str | None = None
    copies: int = 1
    flip: Flip | None = None
    # In points.
    offset: Point = (0, 0)
    bleed: float = 0
    theme: ThemeName | None = None
    language: str | None = None
    force: bool = False


@dataclass(frozen=True)
class ImposeResult:
    path: Path
    sheets: int
    paper: str
    # None if the sheets are one-sided.
    flip: Flip | None
    cleanup: Cleanup
    findings: tuple[Finding, ...] = ()
    # What the user must know before printing.
    remarks: tuple[str, ...] = ()
    # The font size of each page of the cards or the book, after scaling.
    type_sizes: tuple[float, ...] = ()


def impose(
    game: StrPath,
    card: str | None,
    options: ImposeOptions,
    out: StrPath,
    root: StrPath | None,
    progress: Progress = unheard,
) -> ImposeResult:
    """Write the sheets. Raise `GameError` for a mistake in the game, or `CannotImpose`."""
    checked = load_valid_in(game, root, options.language)
    model = checked.game
    wanted, originals = _select(model, card), SourcePdfs(_paper_colour(model, options))
    folded = [item.id for item in wanted if isinstance(item, Card) and item.inside]
    if folded and options.layout == "booklet":
        raise CannotImpose(
            f"`{folded[0]}` is a folded card, so its pages are already in order. Use --layout grid."
        )
    documents, problems, type_sizes = _print_pages(checked, wanted, options, originals, progress)
    sizes = [page.size for pages in documents for page in pages]
    paper = options.paper or usual_paper(sizes + _card_sizes(model), _language(model))
    _check_limit(
        checked, sum(map(len, documents)) * options.copies, MAX_PAGES, "pages, copies included"
    )
    try:
        thickness = wanted[0].thickness.points if isinstance(wanted[0], Book) else 0
        sheets = lay_out(options.layout, documents, paper, options.copies, thickness)
    except TooLargeForPaper as error:
        raise CannotImpose(refusal(options.layout, documents, paper, error.pages)) from error
    _check_limit(checked, len(sheets), MAX_SHEETS, "sheets")
    duplex = None
    if options.layout == "booklet" or any(sheet.back.placed for sheet in sheets):
        # Each default leaves the backs upright on the screen.
        flip: Flip = "short" if options.layout == "booklet" else "long"
        duplex = Duplex(options.flip or flip, options.offset)
    titles = (model.title, wanted[0].title if card else None)
    title = ": ".join(checked.index.plain(line) for line in titles if line)
    job = SheetJob(title, _language(model), model.say, checked.fonts, paper, duplex)
    try:
        data = print_sheets(sheets, originals, job)
    except NoRoom as error:
        raise GameError(checked.with_problems([*problems, _LONG_INSTRUCTIONS])) from error
    # No id has a dot or an underscore, so these names are never those of `build`.
    origin = Origin.of(checked)
    path = origin.folder(Path(out)) / f"{card or 'all_cards'}.{options.layout}.pdf"
    findings = checked.with_problems(problems)
    is_private = not {item.id for item in wanted}.isdisjoint(Sharing(model).privacy.documents)
    cleanup = write_outputs(
        Path(out),
        Path(out, origin.name),
        {path.name: data},
        origin,
        CleanupPolicy("impose"),
        private=[path.name] if is_private else [],
        force=options.force,
        findings=findings,
    )
    smallest = min(filter(None, type_sizes), default=None)
    remarks = tuple(_remarks(options, documents, sheets, job, smallest))
    if is_private:
        remarks += (f"`{path.name}` has private pages; `aidcard build --public` removes it",)
    scale = _scale(sheets)
    printed = tuple(round(size * scale, 1) if scale < 1 else size for size in type_sizes)
    edge = duplex.flip if duplex else None
    return ImposeResult(path, len(sheets), paper, edge, cleanup, findings, remarks, printed)


def write_test_sheet(
    game: StrPath | None, options: ImposeOptions, out: StrPath, root: StrPath | None
) -> ImposeResult:
    """Write the test sheet. If a game is given, use its language and its usual paper."""
    say, fonts, language, sizes = Phrases("en", {}), Fonts(), "en", [size_of("letter")]
    folder, origin = Path(out), Origin()
    if game is not None:
        checked = load_valid_in(game, root, options.language)
        model, fonts = checked.game, checked.fonts
        say, language, folder = model.say, _language(model), folder / checked.loaded.name
        # The sheet shows no rules, so no edit makes it outdated.
        origin = replace(Origin.of(checked), state="", language="")
        sizes = _card_sizes(model) or sizes
    paper = options.paper or usual_paper(sizes, language)
    duplex = Duplex(options.flip or "long", options.offset)
    job = SheetJob(say("sheet-test-title"), language, say, fonts, paper, duplex)
    path = folder / "duplex_test.pdf"
    try:
        files = {path.name: print_test(size_of(paper), job)}
    except NoRoom as error:
        raise GameError(
            [finding_without_line(_LONG_INSTRUCTIONS, str(origin.file or path))]
        ) from error
    policy = CleanupPolicy("impose")
    cleanup = write_outputs(Path(out), folder, files, origin, policy, force=options.force)
    return ImposeResult(path, 1, paper, duplex.flip, cleanup)


def _check_limit(checked: CheckedGame, count: int, limit: int, what: str) -> None:
    if count > limit:
        message = f"one command can make at most {limit:,} {what}, and this has {count:,}"
        hint = "use fewer `--copies` and let the printer repeat them, or name one card at a time"
        raise GameError(checked.with_problems([Problem("too-large", NOWHERE, message, hint)]))


def _card_sizes(game: Game) -> list[SheetSize]:
    return [SheetSize(card.size.width, card.size.height) for card in game.printed_cards]


def _language(game: Game) -> str:
    return game.language.replace("_", "-") or "en"


def _paper_colour(game: Game, options: ImposeOptions) -> tuple[float, ...]:
    """Return the theme's paper colour as RGB from 0 to 1, or nothing for white."""
    paper = palette_of(replace(game.theme, base=options.theme or game.theme.base)).paper
    channels = astuple(Colour.parse(paper))
    return tuple(channel / 255 for channel in channels) if min(channels) < 255 else ()


def _select(game: Game, name: str | None) -> Sequence[Card | Book]:
    books = [book for book in game.books if book.rules]
    known: dict[str, Card | Book] = {card.id: card for card in game.printed_cards}
    known |= {book.id: book for book in books}
    if game.extends and "booklet" in game.show_changes:
        known[BOOKLET] = Book(id=BOOKLET, title=game.phrase_line("differences"))
    listed = f"the game has: {', '.join(known) or 'none'}"
    if name is None and not game.printed_cards:
        raise CannotImpose("the game has no cards" + (f"; name a book; {listed}" if books else ""))
    if name is None:
        return game.printed_cards
    if name in known:
        return [known[name]]
    if by_side := next((card.by_side for card in game.cards if card.id == name), None):
        return by_side
    if any(book.id == name for book in game.books):
        raise CannotImpose(f"the book `{name}` is printed elsewhere, and has no pages here")
    raise CannotImpose(f"no card or book has the id `{name}`; {suggest(name, known, listed)}")


def _print_pages(
    checked: CheckedGame,
    wanted: Sequence[Card | Book],
    options: ImposeOptions,
    originals: SourcePdfs,
    progress: Progress,
) -> tuple[list[list[SourcePage]], list[Problem], list[float]]:
    """Return the pages of each card or book, their problems, and each page's font size."""
    from aidcard.builder.documents import Documents
    from aidcard.builder.pdfs import PdfBuilder

    family = FAMILIES[options.paper] if options.paper else None
    build_options = BuildOptions(paper=family, theme=options.theme, bleed=options.bleed)
    builder = PdfBuilder(Documents(checked, build_options))
    displays = {display.id for display in checked.game.displays}
    documents, problems, sizes = [], list[Problem](), list[float]()
    for item, item_progress in in_turn(wanted, progress):
        pdf = builder.build_one(item.id, item_progress)
        problems += pdf.problems
        if not pdf.data:
            continue
        sizes += pdf.sizes
        shown = (ref for rule in walk(item, Rule) for ref in rule.show)
        blocks = {ref.name for ref in (item.placed if isinstance(item, Card) else shown)}
        creased = isinstance(item, Card) and bool(item.inside)
        pages = originals.add(
            item.id,
            pdf.data,
            may_shrink=not blocks & displays,
            creased=creased,
            bleed=options.bleed,
        )
        documents.append(pages)
    raise_errors(checked.with_problems(problems))
    if not documents:
        raise CannotImpose(f"`{wanted[0].id}` has no pages to print")
    return documents, problems, sizes


def _scale(sheets: list[Sheet]) -> float:
    return next(
        page.scale for sheet in sheets for page in (*sheet.front.placed, *sheet.back.placed)
    )


def _remarks(
    options: ImposeOptions,
    documents: list[list[SourcePage]],
    sheets: list[Sheet],
    job: SheetJob,
    smallest: float | None,
) -> Iterator[str]:
    if (scale := _scale(sheets)) < 1:
        larger = better_paper(options.layout, documents, job.paper_name)
        hint = f"; --paper {larger} keeps their size" if larger else ""
        text = (
            f", and their text from {smallest:g} to {smallest * scale:.1f} pt" if smallest else ""
        )
        yield f"the pages are reduced to {scale:.0%}{text}{hint}"
    if options.layout == "booklet":
        per_copy = len(sheets) // options.copies
        if blank := 4 * per_copy - sum(map(len, documents)):
            noun = "pages" if blank > 1 else "page"
            yield f"the booklet ends with {blank} blank {noun}, to make {4 * per_copy}"
        if per_copy > _MAX_BOOKLET_SHEETS:
            yield f"{per_copy} sheets are too thick to fold well; --layout grid gives loose sheets"
    if options.layout == "poster" and any(len(pages) > 1 for pages in documents):
        yield "each page is a poster of its own, printed on one side"
    if not job.duplex and (options.flip or any(options.offset)):
        yield "these sheets have no backs, so --flip and --offset change nothing"
    if job.duplex and (overlap := _margin_overlap(sheets, job.duplex)) > 0.05 * MM:
        near = (UNPRINTED - overlap) / MM
        yield f"the offset moves backs to {near:.1f} mm from the edge; check that they print"


def _margin_overlap(sheets: list[Sheet], duplex: Duplex) -> float:
    """Return how far the duplex offset pushes any back page into the unprintable margin."""
    overlap, (x, y) = 0.0, duplex.offset
    for back in (duplex.upright_for_feeding(sheet).back for sheet in sheets):
        for placed in back.placed:
            box = placed.box.grown(UNPRINTED - placed.page.margin * placed.scale)
            width, height = back.paper
            overlap = max(
                overlap, -box.left - x, -box.bottom - y, box.right + x - width, box.top + y - height
            )
    return overlap
