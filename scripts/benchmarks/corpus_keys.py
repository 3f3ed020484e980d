"""Makes PDFs whose content is known, for `corpus.py`."""

import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import docx
from corpus_invented import invented
from corpus_producers import PRODUCERS, TABLE_STYLES, chromium, soffice
from corpus_scores import (
    Content,
    cells_of,
    content_of,
    prose_of,
    rows_of,
    rules_in,
    shown_by,
    words_in,
)
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt
from markdown_it import MarkdownIt
from pypdf import PdfWriter

from aidcard.analysis.index import GameIndex
from aidcard.importers.geometry import levels
from aidcard.model.base import Ref
from aidcard.model.table import Table
from aidcard.model.walk import walk
from aidcard.project.games import load_and_check
from aidcard.resources import bundled_games
from aidcard.tasks.import_ import import_files

# The widest table that fits across an upright page, in columns.
_WIDEST = 13


def examples(folder: Path) -> Iterator[tuple[str, Path, Content]]:
    """Yield a name, a PDF and its content for each book and card of the examples with tables."""
    for name, file in bundled_games().items():
        index = load_and_check(file, None).index
        game, built = index.game, folder / "built" / name
        if not any(table.grid for table in game.tables):
            continue
        if not built.exists():
            command = [sys.executable, "-m", "aidcard", "build", name, "-o", str(built.parent)]
            subprocess.run(command, check=True, capture_output=True)
        for book in (book for book in game.books if book.rules):
            shown = [b for rule, _ in rules_in(book.rules) for b in shown_by(rule, index)]
            key = replace(content_of(index, whole=False), tables=content_of(index, shown).tables)
            yield f"{name}/{book.id}", _untagged(built / f"{book.id}.pdf"), key
        cards = [built / f"{card.id}.pdf" for card in game.cards]
        for card, pdf in zip(game.cards, cards, strict=True):
            named = {ref.name for ref in walk(card, Ref)}
            tables = [table for table in game.tables if table.id in named]
            if tables and pdf.exists():
                key = replace(by_poppler(pdf), tables=content_of(index, tables).tables)
                yield f"{name}/{card.id}", _untagged(pdf), key
        for columns in (1, 2) if any(book.rules for book in game.books) else (1,):
            if shutil.which("soffice"):
                path = folder / f"{name}-{columns}.docx"
                key = _write_document(index, path, columns)
                yield f"LibreOffice, {name}, {columns} col.", _converted(path), key


def inventions(folder: Path, seeds: range) -> Iterator[tuple[str, Path, Content]]:
    """Yield a name, a PDF and its content for each seed. Each producer prints four in turn."""
    folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        game, (name, produce) = invented(seed), list(PRODUCERS.items())[seed // 4 % len(PRODUCERS)]
        if not (pdf := folder / f"invented-{seed}.pdf").exists():
            produce(game, pdf)
        key = Content(words_in(game.title))
        for block in game.blocks:
            texts = [block.text, *block.items, block.footnote]
            key.paragraphs += filter(None, texts)
            cells = [cell for row in block.rows for cell in row]
            key.words += words_in(" ".join([block.title, *texts, block.over, *cells]))
            key.tables += [cells_of(block.rows)] if block.rows else []
            if block.kind in ("chapter", "section", "rule"):
                key.rules.add((block.number, words_in(block.title or block.text)[0]))
        look = f"{game.language}, {game.columns} col., {game.tables} tables"
        yield f"{seed}: {name}, {'aid' if game.is_aid else 'book'}, {look}", pdf, key


def printed(top: Path, folder: Path, chosen: slice) -> Iterator[tuple[str, Path, Content]]:
    """Yield a name, a PDF and its content for some of the Markdown files that have a table.

    The key is the import of the web page that was printed, so it has the original's own errors.
    """
    folder.mkdir(parents=True, exist_ok=True)
    texts = {path: path.read_text("utf-8") for path in sorted(top.rglob("*.md"))}
    paths = [p for p in texts if p.name != "README.md" and re.search(r"\| ?:?---", texts[p])]
    random.Random(0).shuffle(paths)
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    for n, path in list(enumerate(paths))[chosen]:
        pdf, (look, style) = folder / f"printed-{n}.pdf", list(TABLE_STYLES.items())[n % 4]
        # A wide table would run into the next column.
        is_narrow = all(line.count("|") < 5 for line in texts[path].splitlines())
        page, columns = pdf.with_suffix(".html"), 1 + is_narrow
        if not pdf.exists():
            style += f"body {{font: 10pt serif; columns: {columns}; print-color-adjust: exact}}"
            style += "table {border-collapse: collapse; margin: 1em 0} td, th {padding: 2px 5px}"
            text = re.sub(r"\[\[(?:[^]|]*\|)?([^]]*)]]", r"\1", texts[path])
            html = f"<!doctype html><meta charset=utf-8><style>{style}</style>"
            page.write_text(html + markdown.render(text), "utf-8")
            chromium(pdf)
        out = folder / f"printed-{n}" / "game.yaml"
        findings = import_files([str(page)], out=out, force=True).findings
        key = content_of(load_and_check(out, None).index)
        key.errors = Counter(each.code for each in findings if each.severity == "error")
        yield (
            f"{n}: {path.name}, {columns} col., {look} tables",
            pdf,
            replace(key, paragraphs=[], rules=set()),
        )


def by_poppler(pdf: Path) -> Content:
    """Return a PDF's words as Poppler reads them, without its running heads.

    Poppler reads across side-by-side panels and down the columns of tables, so the order in which
    the file draws its words is given too, for each page.
    """
    own = [
        [page.split("\n") for page in _poppler(pdf, *o).split("\f")[:-1]] for o in ((), ("-raw",))
    ]
    layout = ElementTree.fromstring(re.sub(r"[\0-\x1f]", " ", _poppler(pdf, "-bbox-layout")))
    cut = [[_in_columns(page, n) for page in layout.iterfind(".//{*}page")] for n in (1, 2, 3)]
    bodies = ([_without_contents(page) for page in pages] for pages in (*own, *cut))
    return Content(
        pages=list(zip(*map(_words, own), strict=True)),
        body=list(zip(*map(_words, bodies), strict=True)),
    )


def _poppler(pdf: Path, *options: str) -> str:
    command = ["pdftotext", *options, str(pdf), "-"]
    return subprocess.run(command, check=True, capture_output=True).stdout.decode()


def _in_columns(page: ElementTree.Element, count: int) -> list[str]:
    """Return the lines of a page, as if it had `count` columns of equal width."""
    lines = [
        (float(line.attrib["xMin"]), float(line.attrib["xMax"]), float(line.attrib["yMax"]), line)
        for line in page.iterfind(".//{*}line")
    ]
    left = min((line[0] for line in lines), default=0)
    width = max((line[1] for line in lines), default=0) - left + 1
    rows = levels((line[2] for line in lines), 2)

    def place(line: tuple[float, float, float, object]) -> tuple[float, ...]:
        start, end, y, _ = line
        return (
            ((start + end) / 2 - left) * count // width,
            min(rows, key=lambda row: abs(row - y)),
            start,
        )

    return [" ".join(word.text or "" for word in line[3]) for line in sorted(lines, key=place)]


def _without_contents(lines: list[str]) -> list[str]:
    led = [n for n, line in enumerate(lines) if re.search(r"(?:\. ?){10}", line)]
    return lines[: led[0]] + lines[led[-1] + 1 :] if len(led) > 2 else lines


def _words(texts: list[list[str]]) -> list[list[str]]:
    pages = [
        [bare for line in text if (bare := re.sub(r"\d+", "", line).strip())] for text in texts
    ]
    outer = Counter(line for page in pages for line in {*page[:2], *page[-2:]})
    heads = {line for line, count in outer.items() if count > max(len(pages) / 2, 1)}
    bodies = ("\n".join(line for line in page if line not in heads) for page in pages)
    return [words_in(re.sub(r"(?<=\w)[-‐]\n(?=[a-z])", "", body)) for body in bodies]


def _untagged(pdf: Path) -> Path:
    writer = PdfWriter(clone_from=pdf)
    for name in ("/StructTreeRoot", "/MarkInfo", "/Outlines"):
        writer.root_object.pop(name, None)
    writer.write(path := pdf.with_suffix(".untagged.pdf"))
    return path


def _write_document(index: GameIndex, path: Path, columns: int) -> Content:
    """Write a game's rules and tables as a Word file, with a running head and page numbers."""
    document, game, tables = docx.Document(), index.game, list[object]()
    section = document.sections[0]
    section.left_margin = section.right_margin = Cm(1.8)
    section._sectPr.find(qn("w:cols")).set(qn("w:num"), str(columns))
    section.header.paragraphs[0].text = index.plain(game.title)
    section.footer.paragraphs[0]._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    document.styles["Normal"].font.size = Pt(10)
    document.add_heading(index.plain(game.title), 0)

    def add_table(table: object) -> None:
        rows = rows_of(table, index) if isinstance(table, Table) else []
        if rows and len(rows[0]) <= _WIDEST // columns and table not in tables:
            tables.append(table)
            document.add_heading(index.plain(table.title) if table.title else "Table", 3)
            grid = document.add_table(len(rows), len(rows[0]), "Table Grid")
            for column in grid.columns:
                column.width = Cm(17 / columns / len(rows[0]))
            for r, row in enumerate(rows):
                for cell, text in zip(grid.rows[r].cells, row, strict=False):
                    cell.width = grid.columns[0].width
                    cell.paragraphs[0].add_run(text).bold = not r

    for rule, depth in (pair for book in game.books for pair in rules_in(book.rules)):
        number, prose = index.numbers.get(rule.at, ""), prose_of(rule, index)
        title = index.plain(rule.title) if rule.title else ""
        if title and depth < 2:
            document.add_heading(f"{number} {title}", depth + 1)
        else:
            paragraph = document.add_paragraph()
            paragraph.add_run(f"{number} {title}{'. ' * bool(title)}").bold = True
            paragraph.add_run(" ".join(prose.pop(0).split()) if prose else "")
        for text in prose:
            paragraph = document.add_paragraph(" ".join(text.split()))
            paragraph.alignment = 3 if columns > 1 else 0
        for block in shown_by(rule, index):
            add_table(block)
    for table in () if any(book.rules for book in game.books) else game.tables:
        add_table(table)
    document.save(str(path))
    return replace(content_of(index, whole=False), tables=content_of(index, tables).tables)


def _converted(path: Path) -> Path:
    if not (pdf := path.with_suffix(".pdf")).exists():
        soffice(path)
    return _untagged(pdf)
