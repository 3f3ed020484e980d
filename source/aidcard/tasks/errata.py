"""`errata`: makes the errata sheet, the marked cards and books, and the patches."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from aidcard.api import Output
from aidcard.builder.documents import Documents
from aidcard.builder.options import BuildOptions
from aidcard.builder.pdfs import PdfBuilder
from aidcard.builder.site import SiteBuilder
from aidcard.diagnostics import NOWHERE, Finding, Problem
from aidcard.diff.change import ChangeMarks
from aidcard.document.change_marks import ChangeMarker
from aidcard.errata.comparing import RevisionPair, since
from aidcard.errata.markdown import as_markdown
from aidcard.errata.patch_sheets import CardPatches, print_patch_sheets
from aidcard.errata.patches import NoPatch, Patcher
from aidcard.errata.sheet import OutdatedCard
from aidcard.impose.geometry import SheetSize
from aidcard.layout.card.record import BuildRecord, CardRecord
from aidcard.model.book import Book, Rule
from aidcard.model.scalars import Paper
from aidcard.model.theme import THEMES, ThemeName
from aidcard.model.walk import walk
from aidcard.output import Cleanup, CleanupPolicy, Origin, write_outputs
from aidcard.pdf.merge import MergedPdf
from aidcard.project.games import StrPath, find_game, raise_errors, sorted_findings
from aidcard.project.languages import load_valid_in
from aidcard.project.revisions import LoadedRevision
from aidcard.project.sharing import shared_revisions
from aidcard.runtime.progress import Progress, in_turn, unheard
from aidcard.sharing import Sharing


@dataclass(frozen=True, kw_only=True)
class ErrataOptions:
    paper: str | None = None
    theme: ThemeName | None = None
    # Also print the old words, struck out.
    strike: bool = False
    # The old build's `panels.json`.
    record: bytes | None = None
    language: str | None = None
    force: bool = False


@dataclass(frozen=True)
class ErrataResult:
    outputs: tuple[Output, ...]
    findings: tuple[Finding, ...]
    # For the author: what was left out, and which cards cannot be patched.
    remarks: tuple[str, ...]
    cleanup: Cleanup


def errata(
    game: StrPath,
    old: str,
    out: StrPath,
    options: ErrataOptions,
    root: StrPath | None,
    progress: Progress = unheard,
) -> ErrataResult:
    """Write the errata since the revision `old`. Errors raise `GameError` and change no file."""
    checked = load_valid_in(game, root, options.language)
    new = LoadedRevision(checked, str(game))
    pair = RevisionPair(*shared_revisions(since(old, new, find_game(str(game))[1], root), new))
    builder = _ErrataBuilder(pair, options, progress)
    for name in Sharing(checked.game).privacy.documents:
        advice = "print it again if it changed"
        builder.remarks.append(f"`{name}` is private, so it is not in the errata; {advice}")
    builder.build()
    loaded = checked.loaded
    # A note may be about something that a translation does not show, or that this game overrides.
    located = (
        loaded.places.locate(problem)
        for problem in builder.problems
        if problem.code != "unused-erratum"
        or not (loaded.source or loaded.is_inherited(loaded.places.span(problem.at)))
    )
    untranslated = (
        finding for finding in checked.findings if finding.code.endswith("-translation")
    )
    raise_errors(findings := sorted_findings([*pair.findings(), *located, *untranslated]))
    origin = Origin.of(checked)
    cleanup = write_outputs(
        Path(out),
        Path(out, origin.name),
        builder.files,
        origin,
        CleanupPolicy("errata", supersedes=["errata"] if builder.files else []),
        force=options.force,
        findings=findings,
    )
    outputs = tuple(
        Output(path=origin.folder(Path(out)) / name, type_sizes=builder.type_sizes.get(name, ()))
        for name in builder.files
    )
    return ErrataResult(outputs, findings, tuple(builder.remarks), cleanup)


@dataclass
class _ErrataBuilder:
    pair: RevisionPair
    options: ErrataOptions
    progress: Progress
    files: dict[str, bytes] = field(default_factory=dict)
    type_sizes: dict[str, tuple[float, ...]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def build(self) -> None:
        """Make the files, unless nothing has changed that players need to know."""
        pair, game = self.pair, self.pair.new.checked.game
        noted_changes, unused_notes = pair.notes
        for note in unused_notes:
            hint = "fix `about`, `row` or `column`; `aidcard diff` lists the changes"
            message = f"this matches no change since `{pair.old.label}`"
            self.problems.append(Problem("unused-erratum", note.at, message, hint))
        shown = [noted.change for noted in noted_changes if not noted.hidden]
        if hidden := len(noted_changes) - len(shown):
            verb = "changes are" if hidden > 1 else "change is"
            self.remarks.append(f"{hidden} trivial {verb} left out")
        questions = game.errata.questions
        if not shown and (not questions or questions == pair.old.checked.game.errata.questions):
            nothing = "nothing important" if hidden else "nothing"
            self.remarks.append(
                f"{nothing} has changed since `{pair.old.label}`; no file is written"
            )
            return
        record = self._old_record()
        paper = self.options.paper or (record and record.paper) or None
        theme = self.options.theme
        if not theme and record and not pair.restyled:
            theme = next((name for name in THEMES if name == record.theme), None)
        documents = Documents(pair.new.checked, BuildOptions(paper=paper, theme=theme))
        builder = PdfBuilder(documents)
        sizes = [*(book.size for book in game.books), *(card.size for card in game.printed_cards)]
        is_metric = any(size.on(paper).name.startswith("a") for size in sizes)
        sheet = Paper.parse(paper or ("a4" if is_metric else "letter"))
        outdated = self._patch_cards(builder, record, sheet)
        marks = ChangeMarks.joined(change.marks for change in shown)
        self._mark_changes(documents.options, marks, outdated)
        content = pair.errata(documents.whole_context, outdated)
        book, passages = content.as_book(sheet), [content.preface(), *content.passages()]
        for document in (*game.printed_cards, *game.books):
            for name in (n for n in self.files if n.casefold() == f"{document.id}.pdf".casefold()):
                message = f"the errata file `{name}` would replace the PDF of this card or book"
                self.problems.append(
                    Problem("duplicate-id", document.at, message, "give it another id")
                )
        pdf = builder.build_extra_book(book)
        self.problems += pdf.problems
        self.type_sizes[f"{book.id}.pdf"] = pdf.sizes
        self.files = {
            f"{book.id}.pdf": pdf.data,
            "errata.html": SiteBuilder(documents).text_page(book.frame, [("", passages)]),
            "errata.md": as_markdown(book.frame.name, passages).encode(),
        } | self.files

    def _add_pdf(self, name: str, pdf: MergedPdf) -> None:
        if pdf.data:
            self.files[name], self.type_sizes[name] = pdf.data, pdf.sizes

    def _old_record(self) -> BuildRecord | None:
        """Return the panel positions of the old cards, if a record of that revision exists."""
        old, data = self.pair.old.checked.game, self.options.record or self.pair.old.record
        if data is None:
            return None
        try:
            record = BuildRecord.parse(data)
            revision = old.revision.source if old.revision else ""
            if (record.title, record.revision) != (old.title.source, revision):
                raise ValueError(f"it belongs to {record.title} {record.revision}".strip())
        except ValueError as error:
            self.remarks.append(
                f"panels.json is not used, because {error}; the old cards are laid out again"
            )
            return None
        return record

    def _patch_cards(
        self, builder: PdfBuilder, record: BuildRecord | None, sheet: Paper
    ) -> list[OutdatedCard]:
        """Make patches for each outdated card, and a replacement unless they fix all of it."""
        pair, documents = self.pair, builder.documents
        old_builder = PdfBuilder(Documents(pair.old.checked, documents.options))
        contexts = old_builder.documents.whole_context, documents.whole_context
        versions = {
            new.id: (old, new) for old, new in pair.cards(*contexts, documents.options.paper)
        }
        outdated, patches = [], []
        for card in pair.stale:
            old, new = versions[card.id]
            try:
                if not old or pair.restyled:
                    raise NoPatch("it is new" if not old else "the theme has changed")
                panels = (record and record.cards.get(old.id)) or _lay_out(old_builder, old.id)
                patcher = Patcher(builder.backend, old, new, panels, pair.comparison.pairing.later)
                patches.append(made := CardPatches.of(patcher, card.title))
                titles = tuple(dict.fromkeys(each.title for each in made.unpatched))
                outdated.append(replace(card, remedy="patch", unpatched=titles))
                outcome, why = "patches fix only part of", "; ".join(u.why for u in made.unpatched)
            except NoPatch as error:
                outdated.append(replace(card, remedy="replace"))
                outcome, why = "no patch can fix", str(error)
            if why:
                name = f"{card.id}-replacement.pdf"
                self.remarks.append(f"{outcome} the card `{card.id}`, because {why}; print {name}")
                self._add_pdf(name, pdf := builder.build_one(card.id))
                self.problems += pdf.problems
        if patches:
            game, size = pair.new.checked.game, SheetSize(sheet.width, sheet.height)
            title = f"{pair.new.checked.index.plain(game.title)}: {game.say('patch-sheet')}"
            data = print_patch_sheets(
                patches, size, documents.fonts, game.say, pair.names[0], title
            )
            self.files = {"patches.pdf": data} | self.files
            self.type_sizes["patches.pdf"] = tuple(size for card in patches for size in card.sizes)
        return outdated

    def _mark_changes(
        self, options: BuildOptions, marks: ChangeMarks, outdated: list[OutdatedCard]
    ) -> None:
        """Make a PDF of each changed card and book, with the changes marked."""
        pair, index = self.pair, self.pair.new.checked.index
        changed = {change.site.home for change in pair.changes}
        changed |= {site.home for change in pair.changes for _, site, _ in change.places}

        def has_changed(book: Book) -> bool:
            shown = (index.blocks[ref.name].at for rule in walk(book, Rule) for ref in rule.show)
            return bool(changed & {book.at, *shown})

        names = [card.id for card in outdated]
        names += (book.id for book in index.game.books if book.rules and has_changed(book))
        for name, progress in in_turn(names, self.progress):
            for strike in (True, False) if self.options.strike else (False,):
                marker = ChangeMarker(marks, strike, pair.names[0])
                pdf = PdfBuilder(Documents(pair.new.checked, options, marker)).build_one(
                    name, progress
                )
                if not strike or not _overflows(pdf):
                    break
                self.remarks.append(f"`{name}` has no room for the old words")
            self.problems += (problem for problem in pdf.problems if problem.at != NOWHERE)
            self._add_pdf(f"{name}-marked.pdf", pdf)


def _lay_out(builder: PdfBuilder, card_id: str) -> CardRecord:
    pdf = builder.build_one(card_id)
    if not pdf.data or _overflows(pdf):
        raise NoPatch("its old version no longer fits on the page")
    return pdf.record


def _overflows(pdf: MergedPdf) -> bool:
    return any(problem.code == "overflow" for problem in pdf.problems)
