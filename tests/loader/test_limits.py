"""Each limit is the one that the manual states, and is met with `too-large`."""

import re
from pathlib import Path

import pytest

import aidcard
from aidcard import checks, diagnostics, loader
from aidcard.analysis import index as links
from aidcard.loader import grid, includes, layouts, reader, repeats, sizes
from aidcard.loader.extending import layers
from aidcard.loader.pictures import images, svg
from aidcard.model import card, dice, display, scalars
from aidcard.project import languages
from aidcard.syntax import budget as tally
from aidcard.syntax import files, lengths, tree
from aidcard.translation import catalog
from helpers import write

# By the start of its row in the manual.
STATED = {
    "Bytes in one YAML": files.LARGEST_YAML,
    "Characters in all YAML": tally.MAX_CHARACTERS,
    "YAML files": includes.MAX_FILES,
    "Depth of includes": includes.MAX_DEPTH,
    "Games that": layers.MAX_LAYERS,
    "Translations": languages.MAX_LANGUAGES,
    "Entries in": catalog.MAX_ENTRIES,
    "Depth of lists": tree.MAX_DEPTH,
    "Keys, values": tally.MAX_VALUES,
    "Values that aliases": tally.MAX_ALIASED,
    "Rules, steps": tally.MAX_THINGS,
    "Blocks": sizes.MAX_BLOCKS,
    "Cards": sizes.MAX_CARDS,
    "Books": sizes.MAX_FIXTURES,
    "Findings": diagnostics.MAX_FINDINGS,
    "Characters in one text": lengths.LONGEST_TEXT,
    "Characters in a word": lengths.LONGEST_WORD,
    "`[`": lengths.MAX_MARKS,
    "Dots": lengths.MAX_DOTS,
    "Depth of values": links.DEEPEST_VALUE,
    "Characters that are": repeats.MAX_REPEATED,
    "Bytes in `url`": sizes.LONGEST_URL,
    "Cells in a grid": grid.MAX_CELLS,
    "Cells in all": tally.MAX_GAME_CELLS,
    "Parts": sizes.MAX_SPLIT,
    "Codes": sizes.MAX_CODES,
    "Dice in": dice.MAX_DICE,
    "Sides of a die": dice.MAX_SIDES,
    "Sides of all the dice of a roll": dice.WIDEST_ROLL,
    "Sides of all the dice of all": sizes.MAX_RESULTS,
    "Nodes": sizes.MAX_NODES,
    "Arrows": sizes.MAX_ARROWS,
    "Values of a clock": scalars.LONGEST_SERIES,
    "Spaces in a display": display.MAX_SPACES,
    "Spaces in all": sizes.MAX_GAME_SPACES,
    "Counters": display.MAX_COUNTERS,
    "Metres": scalars.MAX_METRES,
    "Columns": card.MAX_COLUMNS,
    "Pages of": sizes.MAX_PAGES,
    "Bytes in an image": files.LARGEST_ASSET,
    "Bytes in all images": images.ALL_BYTES,
    "Bytes in the files": images.ALL_FILE_BYTES,
    "Pixels in an image": images.MAX_PIXELS,
    "Pixels in all": images.ALL_PIXELS,
    "Elements": svg.MAX_ELEMENTS,
    "Depth of an SVG": svg.DEEPEST,
    "Bytes in a template": layouts.LARGEST,
}


def test_the_manual_states_each_limit():
    page = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| (.*) \| ([\d,]+) \|$", page)
    for (what, figure), (start, limit) in zip(rows, STATED.items(), strict=True):
        assert (what[: len(start)], figure) == (start, f"{limit:,}")


def each(n, text, joint=", "):
    return joint.join(text.replace("@", str(i)) for i in range(n))


def notes(n, text="Words"):
    return f"notes: {{{each(n, f'n@: {text}')}}}\n"


def table(keys, rows=1):
    return f"tables: {{t: {{grid: [[x, A], {each(rows, '[r@, y]')}], {keys}}}}}\n"


def chart(n, keys="as: flow"):
    return f"sequences: {{q: {{{keys}, steps: [{{steps: [{each(n - 1, 'Go')}]}}]}}}}\n"


def flow(nodes, keys="title: F"):
    return f"flows: {{f: {{{keys}, nodes: {{{nodes}}}}}}}\n"


def parts(text):
    return f"displays: {{d: {{rows: [[{text}]]}}}}\n"


LONG = "word " * 40
# Where a limit is read, what it is lowered to, and a game that is just within that for n = 5.
LOWERED = [
    (tally, "MAX_CHARACTERS", 85, lambda n: notes(n)),
    (tree, "MAX_VALUES", 15, lambda n: notes(n)),
    (tree, "MAX_ALIASED", 10, lambda n: f"notes: {{a: &a {LONG}, {each(n, 'n@: *a')}}}"),
    (tree, "MAX_DEPTH", 8, lambda n: f"a: &a [[x]]\nb: {'[' * n}*a{']' * n}"),
    (tally, "MAX_THINGS", 6, lambda n: notes(n)),
    (sizes, "MAX_BLOCKS", 5, lambda n: notes(n)),
    (sizes, "MAX_CARDS", 5, lambda n: f"cards: {{c: {{front: a, side: [{each(n, 's@')}]}}}}"),
    (sizes, "MAX_FIXTURES", 5, lambda n: f"clocks: {{{each(n, 'c@: 1-2')}}}"),
    (sizes, "MAX_PAGES", 5, lambda n: f"cards: {{c: {{blocks: a, pages: {n}}}}}"),
    (
        sizes,
        "MAX_PAGES",
        28,
        lambda n: f"books: {{b: {{size: 100x100mm, type: 72, rules: [{each(n, LONG)}]}}}}",
    ),
    (
        sizes,
        "MAX_PAGES",
        28,
        lambda n: notes(1, LONG * n) + "cards: {c: {size: 100x100mm, min-type: 72, blocks: n0}}",
    ),
    (lengths, "LONGEST_TEXT", 2499, lambda n: notes(1, "word " * 100 * n)),
    (
        lengths,
        "LONGEST_TEXT",
        2499,
        lambda n: f'tables: {{t: {{grid: "a|b\\nc|{"word " * 100 * n}"}}}}',
    ),
    (lengths, "LONGEST_WORD", 1000, lambda n: notes(1, "w" * 200 * n)),
    (lengths, "LONGEST_WORD", 1000, lambda n: notes(1, f"a{' ' * 200 * n}b")),
    (lengths, "LONGEST_WORD", 1000, lambda n: notes(1, f"'[[{'a, b' * 50 * n}]]'")),
    (lengths, "LONGEST_WORD", 1000, lambda n: table(f"rule: {'1 ' * 100 * n}")),
    (lengths, "MAX_MARKS", 10, lambda n: notes(n, "a *b*")),
    (lengths, "MAX_DOTS", 5, lambda n: notes(n, "1.5")),
    (grid, "MAX_CELLS", 12, lambda n: table("title: T", n)),
    (grid, "MAX_CELLS", 7, lambda n: f"tables: {{t: {{grid: [[x, A], [{each(n, 'y')}]]}}}}"),
    (tally, "MAX_GAME_CELLS", 50, lambda n: f"clocks: {{{each(n, 'c@: 1-10')}}}"),
    (sizes, "MAX_SPLIT", 5, lambda n: table(f"columns: {{split: [{each(n, 'p@')}]}}")),
    (sizes, "MAX_CODES", 5, lambda n: table(f"legend: {{{each(n, 'c@: d')}}}")),
    (dice, "WIDEST_ROLL", 2000, lambda n: table(f"roll: {n}d400")),
    (sizes, "WIDEST_ROLL", 2000, lambda n: table(f"roll: {n}d2") + "dice: {d2: [1, 400]}"),
    (sizes, "MAX_RESULTS", 30, lambda n: table(f"roll: {n}d6")),
    (sizes, "MAX_NODES", 5, lambda n: flow(each(n, "n@: {end: true}"))),
    (sizes, "MAX_ARROWS", 5, lambda n: flow(f"a: {{exits: {{{each(n, 'e@: a')}}}}}")),
    (sizes, "MAX_NODES", 5, lambda n: chart(n)),
    (
        sizes,
        "MAX_NODES",
        5,
        lambda n: chart(n, "title: Q") + "cards: {c: {front: [{block: q, as: flow}]}}",
    ),
    (scalars, "LONGEST_SERIES", 1000, lambda n: f"clocks: {{c: [{each(200 * n, 'v@')}]}}"),
    (sizes, "MAX_GAME_SPACES", 50, lambda n: parts(each(n, "{track: 1-10}"))),
    (
        scalars,
        "MAX_METRES",
        2,
        lambda n: f"displays: {{d: {{clearance: {40 * n}cm, rows: [[A]]}}}}",
    ),
    (repeats, "MAX_REPEATED", 1100, lambda n: f"values: {{v: {LONG}}}\n" + notes(n, "'[[v]]'")),
    (
        repeats,
        "MAX_REPEATED",
        6000,
        lambda n: f"notes: {{a: {{title: '{'[[a]]' * (n - 3)}', text: b}}}}",
    ),
    (
        repeats,
        "MAX_REPEATED",
        1000,
        lambda n: notes(1, LONG) + f"cards: {{{each(n, 'c@: {front: n0}')}}}",
    ),
    (repeats, "MAX_REPEATED", 100, lambda n: table("marks: {cells: {column: A}, style: bold}", n)),
    (
        repeats,
        "MAX_REPEATED",
        1200,
        lambda n: f"tables: {{t: {{modifiers: {LONG}}}, {each(n, 'u@: {modifiers: {use: t}}')}}}",
    ),
    (checks, "MAX_FINDINGS", 5, lambda n: notes(n, "'[[lost]]'")),
    (loader, "MAX_FINDINGS", 5, lambda n: each(n, "key@: 1", "\n")),
]


@pytest.mark.parametrize(("module", "name", "limit", "make"), LOWERED)
def test_too_large_comes_just_past_a_limit(module, name, limit, make, tmp_path, monkeypatch):
    monkeypatch.setattr(module, name, limit)
    within, past = (aidcard.check(write(tmp_path, make(n))) for n in (5, 6))
    assert not [each for each in within if each.code in ("too-large", "syntax")]
    (finding,) = [each for each in past if each.code == "too-large"]
    assert name == "MAX_FINDINGS" or f"{limit:,}" in finding.hint


def test_the_files_of_a_game_are_counted_together(tmp_path, monkeypatch):
    monkeypatch.setattr(tally, "MAX_CHARACTERS", 300)
    for name in "abc":
        write(tmp_path, f"notes: {{{name}: {LONG}}}", f"{name}.yaml")
    (finding,) = aidcard.check(write(tmp_path, "include: [a.yaml, b.yaml, c.yaml]"))
    assert (finding.code, Path(finding.file).name) == ("too-large", "b.yaml")


def test_reading_stops_at_too_many_findings(tmp_path, monkeypatch):
    for module in (reader, loader):
        monkeypatch.setattr(module, "MAX_FINDINGS", 3)
    found = aidcard.check(write(tmp_path, each(50, "key@: 1", "\n")))
    assert [each.code for each in found] == ["unknown-key"] * 3 + ["too-large"]


def test_not_even_a_draft_is_made_of_what_is_too_large(tmp_path):
    with pytest.raises(aidcard.GameError, match="at most 300 steps"):
        aidcard.build(write(tmp_path, chart(301)), tmp_path / "out", draft=True)
    assert not (tmp_path / "out").exists()


def test_a_chart_counts_only_the_steps_that_it_shows(tmp_path):
    game = chart(301, "title: Q") + "cards: {c: {front: [{block: q, as: flow, depth: 1}]}}"
    assert not aidcard.check(write(tmp_path, game))
