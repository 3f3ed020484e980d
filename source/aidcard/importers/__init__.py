"""Converts files of other formats to a game's YAML.

A reader turns a file into `parts`, such as headings and tables. The other modules turn those into
the game's keys, which `editing.writer` writes as text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from aidcard.importers import books, readers, references
from aidcard.importers.aids import Aid, cited_tables
from aidcard.importers.comparison import Comparison, compare, passages
from aidcard.importers.contents import without_contents
from aidcard.importers.copied import rejoined
from aidcard.importers.draft import GameDraft
from aidcard.importers.limits import ImportBudget, ImportLimit, long_text_refused
from aidcard.importers.markers import split_marker
from aidcard.importers.parts import (
    CannotImport,
    Graph,
    Heading,
    ImportLocation,
    Item,
    Paragraph,
    Part,
    Sheet,
)
from aidcard.importers.readers.spread import without_emptied
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.roles import corrected
from aidcard.importers.tables import Tables, is_table
from aidcard.importers.tables.keys import die_rolled
from aidcard.importers.text import literal, unlinked, without_pictures, words_of


@dataclass(frozen=True)
class ImportInput:
    name: str
    data: bytes
    # For a file that was found in a folder: the name of that folder, and of the subfolders down to
    # the file.
    folders: tuple[str, ...] = ()


def convert(files: list[ImportInput], kind: str | None, draft: GameDraft) -> Comparison:
    """Add the contents of the files to the draft, or raise `CannotImport`."""
    # Limits apply twice: to the files as they are, and to the parts that are read from them.
    typed, read = ImportBudget(), ImportBudget()
    opened = [readers.opened(file.name, file.data, draft.remarks, typed) for file in files]
    found = []
    for file, opened_file in zip(files, opened, strict=True):
        with long_text_refused(opened_file.at):
            parts = _parts(file, _counted(readers.read(opened_file, draft.remarks), read), kind)
            found.append(_tidied(parts, opened_file.kind, draft.remarks))
    with long_text_refused(opened[0].at):
        _interpret(files, found, kind, draft)
        return compare(draft)


def _tidied(parts: list[Part], form: str, remarks: ImportNotes) -> list[Part]:
    for part in parts:
        if isinstance(part, Heading):
            part.text = unlinked(part.text)
    if form in ("html", "word", "markdown"):
        parts = rejoined(parts, remarks)
    parts = list(corrected(without_contents(parts, remarks), remarks))
    for n, part in enumerate(parts):
        if isinstance(part, Sheet):
            above = (p.text for p in parts[max(n - 5, 0) : n] if not isinstance(p, Sheet | Graph))
            part.die = die_rolled(" ".join(map(words_of, above)))
    # The PDF reader lists its words before it works out the layout.
    if form != "pdf":
        remarks.passages += (passage for part in parts for passage in passages(part))
    return parts


def _is_book(file: ImportInput, parts: list[Part], remarks: ImportNotes) -> bool:
    guess = "book" if books.is_book(parts) else "aid"
    if not any(isinstance(part, Heading | Item | Paragraph) for part in parts):
        return False
    said = "read as a book; see `--as`" if guess == "book" else ""
    at = ImportLocation(file.name)
    return remarks.choose(Kind.DOCUMENT, at, "", guess, ["book", "aid"], said) == "book"


def _counted(parts: Iterator[Part], budget: ImportBudget) -> Iterator[Part]:
    for part in parts:
        budget.part(part)
        yield part


def _interpret(
    files: list[ImportInput], found: list[list[Part]], kind: str | None, draft: GameDraft
) -> None:
    draft.cited_tables = cited_tables([part for parts in found for part in parts])
    tables = Tables(draft)
    aid = Aid(draft, tables, kind)
    bound: dict[str, list[books.Chapter]] = {}
    titles = []
    for file, parts in zip(files, found, strict=True):
        prose = any(isinstance(part, Heading | Paragraph) for part in parts)
        shelved = file.folders and (prose or file.folders[0] in bound)
        title = title_of(file.name, in_folder=bool(file.folders))
        if kind == "book" or (not kind and (shelved or _is_book(file, parts, draft.remarks))):
            folders = tuple(title_of(name, in_folder=True) for name in file.folders[1:])
            chapter = books.Chapter(ImportLocation(file.name), title, folders, parts)
            bound.setdefault(file.folders[0] if file.folders else "", []).append(chapter)
        else:
            titles.append(aid.add(parts, title))
    for folder, chapters in bound.items():
        titles.insert(0, books.add_book(chapters, folder and title_of(folder), draft, tables))
        if folder and not kind:
            draft.remarks.say(ImportLocation(folder), "read as a book; see `--as`", Kind.DOCUMENT)
    tables.finish()
    at = ImportLocation(files[0].folders[0] if files[0].folders else files[0].name)
    if kind and not draft.sections[f"{kind}s"]:
        raise CannotImport(at, f"found no {kind} here", "leave out `--as`, or name another kind")
    if draft.roll and not any("roll" in keys for keys in draft.sections["tables"].values()):
        message = f"`--roll {draft.roll}` cannot be used, since no table here has keys for a roll"
        hint = "put keys such as 1-2 and 3 in a table's first column, or leave out `--roll`"
        raise CannotImport(at, message, hint)
    blocks = [
        keys
        for name, section in draft.sections.items()
        if name != "dice"
        for keys in section.values()
    ]
    if not blocks:
        raise CannotImport(at, "found nothing here but headings", "name another file")
    named = (
        titles[0] != title_of(files[0].name, in_folder=bool(files[0].folders)) or len(blocks) > 1
    )
    draft.title = titles[0] if named else blocks[0]["title"]
    draft.title = without_pictures(draft.title) or title_of(files[0].name)
    references.resolve(draft, at)
    sizes = [size for pages in draft.remarks.pages.values() for size in pages]
    if sizes and not bound and len(draft.order) > 1:
        # Without a card, the blocks would print kind by kind, and not as on the page.
        turned = {"landscape": "true"} if any(w > h for w, h in sizes) else {}
        draft.card = {draft.ids.keep("card"): turned | {"blocks": draft.order}}


def _parts(file: ImportInput, read: Iterator[Part], kind: str | None) -> list[Part]:
    at, parts = ImportLocation(file.name), list[Part]()
    for part in read:
        if isinstance(part, Sheet):
            part.rows = without_emptied(part.rows)
        if isinstance(part, Sheet) and not is_table(part):
            cells = [cell for row in part.rows for cell in row if cell.text]
            ImportLimit.PARAGRAPHS.check(len(parts) + len(cells), part.at)
            parts += [Heading(part.at, label, 2)] if (label := part.title or part.name) else []
            parts += (Paragraph(part.at, text) for text in part.intro)
            for cell in cells:
                marker, text = split_marker(cell.text)
                indent = 4 * (cell.column - cells[0].column)
                listed = Item(cell.at, text, marker, indent)
                parts.append(listed if marker else Paragraph(cell.at, text, max(indent, 0)))
            parts += (Paragraph(part.at, text) for text in part.notes)
        elif isinstance(part, Sheet | Graph) or part.text:
            parts.append(part)
    if not parts and not file.folders:
        hint = "struck-out and hidden text is left out, so show what you want, or name another file"
        raise CannotImport(at, "this file has no text", hint)
    form = readers.FORMATS.get(PurePath(file.name).suffix.lower())
    useful = any(isinstance(part, Sheet | Item | Graph) for part in parts)
    if form in ("delimited", "xlsx") and not useful and kind != "sequence":
        hint = "a table needs two rows of cells, separated by commas, semicolons, tabs or bars"
        raise CannotImport(at, "found no table here", hint)
    if kind == "sequence" and not any(isinstance(part, Item) for part in parts):
        # This is an outline with indentation but no bullets or numbers.
        return [Item(p.at, p.text, "-", p.indent) if isinstance(p, Paragraph) else p for p in parts]
    return parts


def title_of(name: str, *, in_folder: bool = False) -> str:
    """Make a title from a file name.

    `02-combat_results.csv` gives "Combat results", but `3-player-setup.csv` keeps its 3.
    """
    stem = PurePath(name).name
    if PurePath(stem).suffix.lower() in readers.FORMATS:
        stem = PurePath(stem).stem
    order = r"\d{1,3}(?= *[-_.])|0\d\d?" if in_folder else r"0\d\d?"
    stem = re.sub(rf"^(?:#+ *|(?:{order})[-_. ]+(?=[^\W\d]))", "", stem)
    words = (stem if " " in stem else re.sub(r"[-_]+", " ", stem)).strip()
    return literal(words[:1].upper() + words[1:]) or "Untitled"
