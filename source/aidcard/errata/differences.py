"""Shows how a game differs from the one that it extends: as marks, and as a short booklet."""

from collections.abc import Iterator
from dataclasses import replace

from aidcard.diff.change import Change, ChangeMarks
from aidcard.diff.keys import LAYOUT
from aidcard.document.blocks import resolve_block
from aidcard.document.book import BookDocument
from aidcard.document.book.passages import Passage, at_length, passages_of
from aidcard.document.change_marks import ChangeMarker
from aidcard.document.frame import resolve_frame
from aidcard.document.inline import Inline, Paragraph
from aidcard.document.resolver import DocumentContext
from aidcard.errata.comparing import RevisionPair
from aidcard.errata.notes import AnnotatedChange
from aidcard.errata.sheet import ErrataSheet
from aidcard.model.base import block_of, heading
from aidcard.model.book import Book, Rule
from aidcard.model.walk import walk
from aidcard.project.games import CheckedGame, check_context
from aidcard.project.revisions import LoadedRevision
from aidcard.project.sharing import as_printed, shared_revisions

# No id has an underscore, so no card or book has this name.
BOOKLET = "what_differs"
# Every game has its own, so these are no changes to the rules.
_OWN_KEYS = "title", "credit", "url", "theme"


def marker_of(checked: CheckedGame) -> ChangeMarker | None:
    """Return what marks a game's own changes, if it extends another and wants them marked."""
    if not checked.loaded.base or "marks" not in checked.game.show_changes:
        return None
    pair = RevisionPair(*map(as_printed, _both(checked)))
    return _marker(pair) if _changes(pair) else None


def booklet_of(
    checked: CheckedGame, context: DocumentContext, paper: str | None, draft: bool
) -> BookDocument | None:
    """Return the booklet of what differs, if anything that players may see does."""
    if not checked.loaded.base or "booklet" not in checked.game.show_changes:
        return None
    pair = RevisionPair(*shared_revisions(*_both(checked)))
    if not (changes := _changes(pair)):
        return None
    game, marker = pair.new.checked.game, _marker(pair)
    context = replace(context, index=pair.new.checked.index, marker=marker)
    name = (Inline(game.say("differences"), at="words/differences"),)
    frame = replace(resolve_frame(context, None, draft), title=name)
    preface = Paragraph((Inline(game.say("differences-from", base=marker.since)),))
    passages = (
        Passage("title", "extends", depth=1, wide=True, keeps=True),
        Passage("blurb", "extends", body=(preface,), wide=True),
        *_passages(context, changes),
    )
    sizes = [
        *(book.size for book in game.books if book.rules),
        *(c.size for c in game.printed_cards),
    ]
    is_metric = any(size.on(paper).name.startswith("a") for size in sizes)
    size = Book().size.on(paper or ("a4" if is_metric else "letter"))
    present = frozenset({BOOKLET})
    return BookDocument(BOOKLET, "extends", frame, size, 2, 10, present, (), (), passages, ())


def _both(checked: CheckedGame) -> tuple[LoadedRevision, LoadedRevision]:
    base = checked.loaded.base
    assert base
    return LoadedRevision(CheckedGame(base, check_context(base), ()), ""), LoadedRevision(
        checked, ""
    )


def _changes(pair: RevisionPair) -> list[Change]:
    return [
        change
        for change in pair.changes
        if change.where.partition("/")[0] not in _OWN_KEYS
        and change.site.noun != LAYOUT
        and change.kind != "renumbered"
    ]


def _marker(pair: RevisionPair) -> ChangeMarker:
    marks, base = ChangeMarks.joined(c.marks for c in _changes(pair)), pair.old.checked
    return ChangeMarker(marks, False, base.index.plain(base.game.title), is_own=True)


def _passages(context: DocumentContext, changes: list[Change]) -> Iterator[Passage]:
    """Yield the changed rules under their headings, the changed blocks, and a list of the rest."""
    game, shown = context.index.game, set[str]()
    printed = {item.at for item in (*game.blocks, *game.books) if not getattr(item, "elsewhere", 0)}
    in_full = [c for c in changes if c.kind != "removed" and c.site.home in printed]
    changed = {at for change in changes for at, _, _ in change.places}
    changed |= {change.where for change in in_full}
    changed |= {c.site.home for c in changes if not c.site.home.startswith("books/")}
    added = {change.where for change in in_full if change.kind == "added"}
    blocks = {block_of(at) for at in changed}

    def chapter(title: str, anchor: str) -> Passage:
        words, anchors = (Inline(title),), (f"{BOOKLET}.{anchor}",)
        return Passage("chapter", "", anchors, title=words, keeps=True, chapter=title)

    books = [book for book in game.books if book.at in blocks]
    for book in books:
        whole, headings = _changed_rules(book, changed, added)
        if whole and len(books) > 1:
            yield chapter(context.index.plain(heading(book)), book.id)
        owner = ""
        for passage in passages_of(context, book, set()):
            is_first = passage.at in headings and passage.at != owner
            owner = passage.at if passage.at in headings else owner
            if passage.panel and (passage.at not in blocks or owner not in whole):
                continue
            if owner in whole or (is_first and headings[owner] and passage.kind != "case"):
                shown.add(passage.at)
                yield replace(passage, opens="")
    if rest := [b for b in game.blocks if b.at in blocks & printed and b.at not in shown]:
        yield chapter(title := game.say("export-charts"), "-blocks")
        for block in rest:
            panel = resolve_block(context, at_length(block), False)
            yield Passage("shown", block.at, panel=panel, chapter=title)
    listed = [change for change in changes if change not in in_full]
    # A changed value shows in the texts that print it.
    listed = [change for change in listed if not change.where.startswith(("cards/", "values/"))]
    sheet = ErrataSheet(context, "", "", [AnnotatedChange(c, None) for c in listed], [])
    if entries := [p for p in sheet.passages(with_questions=False) if p.kind != "chapter"]:
        yield chapter(title := game.say("differences-other"), "-other")
        yield from (replace(entry, chapter=title) for entry in entries)


def _changed_rules(
    book: Book, changed: set[str], added: set[str]
) -> tuple[set[str], dict[str, bool]]:
    """Return the rules to print in full, and for each rule whether one of those is inside it."""
    whole, above = set[str](), dict[str, bool]()

    def visit(rule: Rule, is_new: bool) -> bool:
        is_new |= rule.at in added
        own = {getattr(part, "at", "") for part in walk(replace(rule, rules=()), object)}
        keys = (at.rpartition("/")[0] for at in changed if at.startswith(rule.at))
        if is_new or own & changed or rule.at in keys:
            whole.add(rule.at)
        above[rule.at] = any([visit(inner, is_new) for inner in rule.rules])  # noqa: C419
        return above[rule.at] or rule.at in whole

    for rule in book.rules:
        visit(rule, False)
    return whole, above
