"""Imports real documents and PDFs of our examples, and scores what came of them.

    python scripts/benchmarks/corpus.py [FOLDER] [--examples] [--invented FIRST COUNT]
        [--printed FIRST COUNT] [--build] [--out DIR]

Each file of FOLDER is imported alone, files named `…part1` with their other parts too, and each
folder below `rulebooks` as one book. For each it lists the blocks, the findings of `check`, and
what the import says is missing. Compare that with what you know of the files. A PDF is also scored
against the text that Poppler's `pdftotext` reads from it, in the better of its two orders for
each page. Both are often wrong, so for the two scores of the body a page may also be read line by
line in one, two or three columns of equal width. The body is everything but a table of contents,
which runs from a page's first line with a row of dots to its last.

`--examples` scores PDFs whose content is known: the examples as we print them, without their tags,
and as LibreOffice does, if `soffice` is installed. The examples have no errors or warnings, so any
in the result is false.

`--invented` prints rulebooks and aids from COUNT seeds with four programs. It needs `soffice` and
`chromium`. `--printed` prints COUNT of FOLDER's Markdown files that have tables with Chromium, and
imports those PDFs in place of FOLDER's files.

A file is sound if it has no error that its original lacks, and with `--build` if it also builds,
unless the original has errors. It is flawless if it also has all its words, paragraphs, cells and
numbers.

| Score | The share of the key's |
|---|---|
| words kept | words that the result has, as text or in a picture |
| in order | words that are in the longest sequence that both have |
| body as text | body's words that are in that sequence |
| body in order | body's words that are in it, if a figure's words count where the figure is |
| pairs kept | pairs of neighbouring words that are neighbours in the result |
| paragraphs | paragraphs and items that are one paragraph or item, with exactly the same text |
| table cells | filled cells that have the same text, row key and column key |
| rule numbers | rules that have the same number and the same first word |
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import chain
from pathlib import Path

from corpus_keys import by_poppler, examples, inventions, printed
from corpus_scores import Content, content_of, scores, words_in

from aidcard.importers.parts import CannotImport
from aidcard.importers.readers import FORMATS
from aidcard.importers.records import Kind
from aidcard.model.game import Game
from aidcard.model.sequence import Step
from aidcard.model.walk import walk
from aidcard.project.games import load_and_check
from aidcard.tasks.import_ import import_files

_SHOWN = 8
# A sidebar or a footnote has more than one right place.
_ORDER = ("in order", "body as text", "body in order", "pairs kept")


def jobs(top: Path) -> list[list[Path]]:
    books = sorted(top.glob("rulebooks/*/"))
    files = [
        path
        for path in sorted(top.rglob("*"))
        if path.suffix in FORMATS and path.name != "README.md" and "rulebooks" not in path.parts
    ]
    firsts = (path for path in files if path.stem.endswith("part1"))
    parts = [sorted(path.parent.glob(f"{path.stem[:-1]}*")) for path in firsts]
    return [*([path] for path in files), *parts, *([book] for book in books)]


def described(game: Game) -> list[str]:
    lines = []
    for table in game.tables:
        roll = f"{table.roll.source} in {table.roll_in}" if table.roll else "no roll"
        size = f"{len(table.grid.rows)}×{len(table.grid.keys)}" if table.grid else "no grid"
        lines.append(f"table {size}, {roll}")
    for flow in game.flows:
        arrows = [arrow for node in flow.nodes for arrow in node.arrows]
        labels = sum(bool(arrow.label) for arrow in arrows)
        lines.append(f"flow of {len(flow.nodes)} nodes, {len(arrows)} arrows, {labels} labels")
    for sequence in game.sequences:
        lines.append(
            f"sequence of {len(sequence.steps)} steps, {len(list(walk(sequence, Step)))} in all"
        )
    if game.books:
        rolled = sum(bool(table.roll) for table in game.tables)
        return [f"book with {len(game.tables)} tables, {rolled} of them rolled"]
    return lines + [f"{len(game.notes)} notes"] * bool(game.notes)


def builds(game: Path) -> bool:
    command = [sys.executable, "-m", "aidcard", "build", str(game), "-o", str(game.parent / "out")]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        print(f"  does not build: {(done.stdout + done.stderr)[-300:]}")
    return not done.returncode


def tried(name: str, paths: list[Path], key: Content | None, folder: Path, build: bool) -> str:
    """Import and describe one document. Return "refused", "faulty", "sound" or "flawless"."""
    out, start = folder / re.sub(r"\W+", "-", name) / "game.yaml", time.process_time()
    try:
        done = import_files([str(path) for path in paths], out=out, force=True)
    except CannotImport as refusal:
        print(f"{name}\n  {refusal}")
        return "refused"
    seconds, index = time.process_time() - start, load_and_check(out, None).index
    print(f"{name}\n  {'; '.join(described(index.game))} ({seconds:.1f} s)")
    findings = [finding for finding in done.findings if finding.severity != "note"]
    errors = Counter(finding.code for finding in findings if finding.severity == "error")
    is_sound = errors <= key.errors if key else not errors
    is_sound = is_sound and (bool(errors) or not build or builds(out))
    flawless = False
    if key:
        result = content_of(index)
        labels = {r.at: r.subject for r in done.records if r.chosen == "picture"}
        result.pictured = words_in(" ".join(labels.values()))
        by_file = {file: labels.get(at, "") for file, at in done.pictures.items()}
        result.with_figures = content_of(index, labels=by_file).words
        scored = scores(key, result).items()
        flawless = all(n == of for what, (n, of) in scored if what not in _ORDER)
        shares = [f"{what} {right / of:.1%} of {of}" for what, (right, of) in scored if of]
        print(f"  {'; '.join([*shares, f'{len(findings)} errors and warnings'])}")
    for finding in findings[:_SHOWN]:
        print(f"  {finding.severity}[{finding.code}] {finding.message}")
    for record in [record for record in done.records if record.kind is Kind.LOST][:_SHOWN]:
        print(f"  lost: {record.at}: {record.words(_SHOWN)}")
    verdict = "faulty" if not is_sound else "flawless" if flawless else "sound"
    print(f"  {verdict}")
    return verdict


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--examples", action="store_true", help="score PDFs of the examples")
    parser.add_argument("--invented", type=int, nargs=2, metavar=("FIRST", "COUNT"))
    parser.add_argument("--printed", type=int, nargs=2, metavar=("FIRST", "COUNT"))
    parser.add_argument("--build", action="store_true", help="build each game too")
    parser.add_argument("--out", type=Path, help="keep the games and the PDFs in this folder")
    options = parser.parse_args()
    if options.printed and not options.folder:
        parser.error("--printed needs a folder")
    with tempfile.TemporaryDirectory() as scratch:
        folder, results = (options.out or Path(scratch)).resolve(), Counter[str]()
        for paths in jobs(options.folder) if options.folder and not options.printed else ():
            name = " + ".join(str(path.relative_to(options.folder)) for path in paths)
            key = by_poppler(paths[0]) if paths[0].suffix == ".pdf" else None
            results[tried(name, paths, key, folder, options.build)] += 1
        made = [examples(folder)] if options.examples else []
        if chosen := options.invented:
            made.append(inventions(folder, range(chosen[0], sum(chosen))))
        if chosen := options.printed:
            made.append(printed(options.folder, folder, slice(chosen[0], sum(chosen))))
        for name, pdf, key in chain(*made):
            results[tried(name, [pdf], key, folder, options.build)] += 1
    print(", ".join(f"{count} {verdict}" for verdict, count in sorted(results.items())))
    return int("refused" in results)


if __name__ == "__main__":
    sys.exit(main())
