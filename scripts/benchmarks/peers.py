"""Time aidcard beside plain WeasyPrint, Typst and ruamel.yaml, on the same content in one run.

python scripts/benchmarks/peers.py [card] [editor] [book-editor] [book] [plain-books] [games] [yaml]

It needs the `bench` extra and an idle machine. docs/developers/measurements.md has the method.
"""

import argparse
import compileall
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import books
import card
from pypdf import PdfReader
from timing import Cost, aidcard, middle, timed, typst, weasyprint

from aidcard.resources import GAMES
from editing import Times, editing

CARD, SMALL_GAME = "flying-colors", "great-pacific-war"
# For each edit of the card: its page, the text that it adds to, and a letter for each run.
CARD_EDITS = {
    "a line of the front": (0, "Calm weather", "sites"),
    "a line of the back": (1, "target at Full Sail", "sites"),
    "the title of a 600-cell table": (1, "Firing vs Small", "sites"),
}
SENTENCE = "A unit that cannot retreat through a friendly hex is eliminated at once."
LOADERS = {
    "ours": "from aidcard.loader import load_file; load = lambda f: load_file('', f).game",
    "ruamel": "from ruamel.yaml import YAML; load = YAML().load",
}
TIME_LOADING = """
import pathlib, time
start = time.perf_counter()
assert load(pathlib.Path('book.yaml'))
print(time.perf_counter() - start)
"""


class Row(NamedTuple):
    work: str
    ours: Cost
    peer: str
    theirs: Cost
    # The most that our wall time should be, as a share of the peer's, if there is a target.
    target: float

    def __str__(self) -> str:
        def shown(cost: Cost) -> str:
            cpu = f"{cost.cpu:.2f}" if cost.cpu else ""
            return f"{cost.wall:.3g} | {cpu} | {cost.megabytes:.0f}"

        ratio = self.ours.wall / self.theirs.wall
        verdict = f"{self.target:g}, {'met' if ratio <= self.target else 'missed'}"
        figures = shown(self.ours), self.peer, shown(self.theirs), f"{ratio:.2f}"
        return f"| {' | '.join((self.work, *figures, verdict if self.target else ''))} |"


def card_peers(folder: Path) -> Path:
    game = Path(shutil.copytree(GAMES / CARD, folder / "game"))
    aidcard(folder, "export", "game", "--to", "markdown")
    markdown = (folder / "build/game/markdown/index.md").read_text("utf-8")
    (folder / "card.html").write_text(card.as_html(markdown), "utf-8")
    (folder / "card.typ").write_text(card.as_typst(markdown), "utf-8")
    return game


def bench_card(folder: Path, runs: int) -> Iterator[Row]:
    card_peers(folder)
    costs = []
    for _ in range(runs):
        shutil.rmtree(folder / "cache", ignore_errors=True)
        cold = aidcard(folder, "build", "game", "--only", "pdf")
        again = aidcard(folder, "build", "game", "--only", "pdf")
        costs.append((cold, again, weasyprint(folder, "card.html"), typst(folder, "card.typ")))
    pdfs = "build/game/aid.pdf", "plain.pdf", "typst.pdf"
    assert [len(PdfReader(folder / each).pages) for each in pdfs] == [2, 2, 2]
    cold, again, plain, typeset = map(middle, zip(*costs, strict=True))
    yield Row("The card's PDF, empty cache", cold, "WeasyPrint", plain, 0.5)
    yield Row("The same", cold, "Typst", typeset, 8)
    yield Row("Again, nothing changed", again, "WeasyPrint", plain, 0.2)


def own_settings(folder: Path) -> dict[str, str]:
    """Keep the editor's cache and its list of recent games in the folder."""
    return os.environ | {"AIDCARD_CACHE": str(folder / "cache"), "XDG_STATE_HOME": str(folder)}


def key_rows(where: str, edits: list[Times]) -> Iterator[Row]:
    letters = [Cost(wall) for edit in edits for wall in edit.letters]
    yield Row(f"Editor: a key to its letter, {where}", middle(letters), "50 ms", Cost(0.05), 1)
    yield Row("The slowest of those", max(letters), "50 ms", Cost(0.05), 1)


def bench_editor(folder: Path, runs: int) -> Iterator[Row]:
    game = card_peers(folder)
    typeset, every = middle(typst(folder, "card.typ") for _ in range(runs)), []
    with editing(game, own_settings(folder)) as editor:
        editor.wait()
        for work, (page, text, letters) in CARD_EDITS.items():
            word = editor.show(page).filter(has_text=re.compile(text)).first
            every += (edits := [editor.add(word, "", letter) for letter in letters[:runs]])
            cost = middle(Cost(edit.page, 0, editor.megabytes) for edit in edits)
            yield Row(f"Editor: {work} to the refitted page", cost, "Typst", typeset, 1.5)
    yield from key_rows("on the card", every)


def bench_book_editor(folder: Path, runs: int) -> Iterator[Row]:
    card_peers(folder)
    typeset = middle(typst(folder, "card.typ") for _ in range(runs))
    books.write(folder, books.generate(300))
    with editing(folder / "book.yaml", own_settings(folder)) as editor:
        editor.page.locator("#outline").get_by_role("button", name="Rules").first.click(
            timeout=20_000
        )
        editor.page.locator("#page-250").wait_for()
        editor.wait()
        edits = []
        for page in Random(1).sample(range(20, 280), runs):
            rules = editor.show(page).and_(editor.page.locator('[data-at$="/text"]'))
            edits.append(editor.add(rules.nth(10), f" {SENTENCE}", " So."))
        costs = [Cost(edit.page, 0, editor.megabytes) for edit in edits]
    work = "Editor: a sentence added in 300 pages, to its page"
    yield Row(work, middle(costs), "Typst, the card", typeset, 2)
    yield Row("The slowest of those", max(costs), "Typst, the card", typeset, 2)
    yield from key_rows("in that book", edits)


def bench_book(folder: Path, runs: int) -> Iterator[Row]:
    rules, chance = books.generate(300), Random(1)
    books.write(folder, rules)
    build = partial(aidcard, folder, "build", "book.yaml", "--only", "pdf")
    cold = build()
    typeset = middle(typst(folder, "book.typ") for _ in range(runs))
    yield Row("A 300-page book, empty cache", cold, "Typst", typeset, 3.5)
    rewordings = {
        "One word of a rule changed": lambda text: re.sub(r" \w+", " quite", text, count=1),
        "A sentence added to a rule": lambda text: f"{text} {text.partition('.')[0]}.",
    }
    for work, reword in rewordings.items():
        costs = []
        for rule in chance.sample([rule for rule in rules if rule.text], 2 * runs - 1):
            rule.text = reword(rule.text)
            books.write(folder, rules)
            costs.append(build())
        yield Row(work, middle(costs), "Typst", typeset, 0.5)
        yield Row("The slowest of those", max(costs), "Typst", typeset, 1)


def bench_plain_books(folder: Path, runs: int) -> Iterator[Row]:
    """Each is run once, as WeasyPrint takes minutes."""
    for pages in (30, 300):
        books.write(folder, books.generate(pages))
        ours = aidcard(folder, "build", "book.yaml", "--only", "pdf", "--no-cache")
        work = f"A book of {len(PdfReader(folder / 'build/book/rules.pdf').pages)} pages"
        yield Row(work, ours, "WeasyPrint", weasyprint(folder, "book.counted.html"), 0)
        yield Row(work, ours, "WeasyPrint, references typed", weasyprint(folder, "book.html"), 0)


def bench_games(folder: Path, runs: int) -> Iterator[Row]:
    names = [f"game-{n}" for n in range(50)]
    for name in names:
        shutil.copytree(GAMES / SMALL_GAME, folder / name)
    # The copies would share one another's pages in a cache.
    five = middle(aidcard(folder, "build", "--no-cache", *names[:5]) for _ in range(runs))
    yield Row("50 games in one call", aidcard(folder, "build", "--no-cache", *names), "5", five, 11)


def bench_yaml(folder: Path, runs: int) -> Iterator[Row]:
    def loading(name: str) -> Cost:
        cost = timed(folder, "-c", LOADERS[name] + TIME_LOADING)
        return Cost(float((folder / "log").read_text("utf-8")), 0, cost.megabytes)

    books.write(folder, books.generate(200))
    size = (folder / "book.yaml").stat().st_size / 1e6
    ours, theirs = (middle(loading(name) for _ in range(runs)) for name in LOADERS)
    yield Row(f"Loading {size:.1f} MB of YAML", ours, "ruamel.yaml", theirs, 0.1)


BENCHES = {
    "card": bench_card,
    "editor": bench_editor,
    "book-editor": bench_book_editor,
    "book": bench_book,
    "plain-books": bench_plain_books,
    "games": bench_games,
    "yaml": bench_yaml,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(BENCHES))
    parser.add_argument("--runs", type=int, default=5, help="a figure is the median of these")
    parser.add_argument("--keep", type=Path, help="a new folder to leave the files in")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(BENCHES):
        parser.error(f"there is no benchmark {unknown.pop()}")
    # As pip leaves an installed package, and as the peers are.
    compileall.compile_dir(GAMES.parent / "aidcard", quiet=1)
    print("| Work | Wall, s | CPU, s | MB | Peer | Wall, s | CPU, s | MB | Ratio | Target |")
    print("|---" * 10 + "|")
    with tempfile.TemporaryDirectory() as temporary:
        for name in arguments.names or BENCHES:
            folder = (arguments.keep or Path(temporary)).absolute() / name
            folder.mkdir(parents=True)
            for row in BENCHES[name](folder, arguments.runs):
                print(row, flush=True)


if __name__ == "__main__":
    main()
