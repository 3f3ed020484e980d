"""What `extends` merges, and where its mistakes are reported."""

import re
import shutil
from pathlib import Path

import pytest

import aidcard
from aidcard.model.book import Rule
from aidcard.model.walk import walk
from aidcard.project.games import load_valid
from helpers import write
from manual_pages import fenced
from translating import run, told


def rules_of(game):
    index = load_valid(game, None).index
    found = walk(index.game, Rule)
    return {index.numbers[r.at]: index.plain(r.title or r.text)[:12] for r in found}


def grid_of(game, table="fire"):
    grid = load_valid(game, None).index.blocks[table].grid
    rows = [(grid.corner, *grid.keys), *((row.key, *row.cells) for row in grid.rows)]
    return [" ".join(line.source or "_" for line in row) for row in rows]


def modifiers_of(game):
    table = load_valid(game, None).index.blocks["fire"]
    return [f"{m.add or m.times.source} {m.when.source}" for m in table.modifiers]


def test_the_same_id_overrides_key_by_key_and_the_rest_is_inherited(extend, series):
    game = extend("""
        values: {allowance: 3}
        sequences: {turn: {steps: [{id: move, title: March}]}}
        tables: {fire: {title: Volley}}
        books: {rules: {rules: [{id: shoot, title: Shooting}]}}
    """)
    old, new = aidcard.load(series).texts, aidcard.load(game).texts
    assert {at: text for at, text in new.items() if old.get(at) != text} == {
        "title": "Winter",
        "values/allowance/text": "3",
        "sequences/turn/steps/move/title": "March",
        "tables/fire/title": "Volley",
        "books/rules/rules/shoot/title": "Shooting",
    }
    assert old.keys() <= new.keys()


@pytest.mark.parametrize(
    ("modifiers", "wanted"),
    [
        ("[-2 in snow]", ["+1 from a hill", "−1 into woods", "−2 in snow"]),
        ("[{id: woods, add: -2}]", ["+1 from a hill", "−2 into woods"]),
        ("[{id: woods, text: -3 into a forest}]", ["+1 from a hill", "−3 into a forest"]),
        ("[{id: woods, times: 2}]", ["+1 from a hill", "2 into woods"]),
        ("[{overrides: +1 from a hill, add: +2}]", ["+2 from a hill", "−1 into woods"]),
        ("[{overrides: +1 from a hill, when: uphill}]", ["+1 uphill", "−1 into woods"]),
        ("[{before: woods, text: -2 in snow}]", ["+1 from a hill", "−2 in snow", "−1 into woods"]),
        ("[+1 from a hill, -2 in snow]", ["+1 from a hill", "−1 into woods", "−2 in snow"]),
        ("[-2 in snow], remove: modifiers", ["−2 in snow"]),
        ("[], remove: [woods]", ["+1 from a hill"]),
    ],
)
def test_modifiers(extend, modifiers, wanted):
    game = extend(f"tables: {{fire: {{modifiers: {modifiers}}}}}")
    assert modifiers_of(game) == wanted


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        (
            "cells: [{row: 4-6, column: Far, text: Hit}]",
            ["Roll Near Far", "1-3 Pin Miss", "4-6 Hit Hit"],
        ),
        (
            "cells: [{column: Far, text: Long}, {row: 1-3, column: Far, text: ''}]",
            ["Roll Near Long", "1-3 Pin _", "4-6 Hit Pin"],
        ),
        (
            "cells: [{row: 7, after: 4-6, text: [Rout, Hit]}]",
            ["Roll Near Far", "1-3 Pin Miss", "4-6 Hit Pin", "7 Rout Hit"],
        ),
        (
            "cells: [{column: Mid, before: Far}, {row: 4-6, column: Mid, text: Hit}]",
            ["Roll Near Mid Far", "1-3 Pin _ Miss", "4-6 Hit Hit Pin"],
        ),
        ("remove: [Near]", ["Roll Far", "1-3 Miss", "4-6 Pin"]),
        ("grid: [[Die, Any], [1-6, Hit]]", ["Die Any", "1-6 Hit"]),
    ],
)
def test_cells(extend, keys, wanted):
    assert grid_of(extend(f"tables: {{fire: {{{keys}}}}}")) == wanted


def test_the_rule_numbers_of_the_series_stay(extend, series):
    game = extend("""
        remove: [march, "2.1"]
        books:
          rules:
            rules:
              - {after: Roads cost half, id: ice, text: Ice}
              - {after: Roads cost half, text: Slush}
              - {after: ice, text: Cracks}
              - {before: Movement, title: Winter}
              - {overrides: Combat, rules: [Frostbite]}
              - {number: "1.3", text: Nobody swims.}
              - {title: Supply}
    """)
    assert rules_of(series) | {"1.3": "Nobody swims"} == {
        "1": "Movement",
        "1.1": "A unit has 4",
        "1.2": "Roads cost h",
        "1.3": "Nobody swims",
        "2": "Combat",
        "2.1": "Fire after y",
    }
    assert list(rules_of(game).items()) == [
        ("0a", "Winter"),
        ("1", "Movement"),
        ("1.2", "Roads cost h"),
        ("1.2a", "Ice"),
        ("1.2b", "Cracks"),
        ("1.2c", "Slush"),
        ("1.3", "Nobody swims"),
        ("2", "Combat"),
        ("2.2", "Frostbite"),
        ("3", "Supply"),
    ]


@pytest.mark.parametrize("numbering", ["case", "short-case", "outline", "A 1 a", "1 a i"])
def test_numbers_stay_in_every_style(extend, series, numbering):
    series.write_text(
        series.read_text().replace(
            "  rules:\n    rules:", f"  rules:\n    numbering: {numbering}\n    rules:"
        )
    )
    game = extend(
        "books: {rules: {rules: [{after: march, text: New}, {before: Combat, title: Mid}]}}"
    )
    old, new = rules_of(series), rules_of(game)
    assert old.items() < new.items() and len(new) == len(old) + 2 and told(game) == []


def test_a_removed_block_leaves_its_cards_and_rules_and_a_list_of_blocks_can_grow(extend):
    game = extend("""
        remove: [ferry]
        notes: {frost: Cold.}
        cards: {aid: {front: [{block: frost, after: turn}]}}
    """)
    assert told(game) == []
    assert [ref.name for ref in load_valid(game, None).game.cards[0].placed] == [
        "turn",
        "frost",
        "fire",
    ]


def test_a_link_to_what_is_removed_is_reported_in_the_base_with_the_cause(extend, series):
    game = extend("remove: [march]")
    (finding,) = (f for f in aidcard.check(game) if f.severity == "error")
    assert (finding.code, Path(finding.file)) == ("unknown-link", series)
    assert f"{game}:2 removes it" in finding.hint


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("remove: [mrach]", "override-gone", "did you mean `march`"),
        ("books: {rules: {rules: [{after: '9.9', text: X}]}}", "override-gone", "no `9.9`"),
        ("books: {rules: {rules: [{overrides: Wading, text: X}]}}", "override-gone", "`Wading`"),
        ("books: {rules: {rules: [{id: swim, before: march}]}}", "bad-value", "only something new"),
        (
            "tables: {fire: {cells: [{row: 5, column: Far, text: X}]}}",
            "override-gone",
            "no row `5`",
        ),
        ("tables: {fire: {cells: [{row: 1-3, colum: Far, text: X}]}}", "unknown-key", "`column`"),
        ("tables: {fire: {cells: [{row: 7, after: 4-6, text: [X]}]}}", "ragged-row", "list 2"),
        ("tables: {fire: {cells: [X]}}", "bad-value", "does not name a cell"),
        ("tables: {ferry: {cells: [{row: 1, text: X}]}}", "bad-value", "no inherited grid"),
        ("tables: {fire: {titel: X}}", "unknown-key", "`title`"),
        ("tables: {fire: {roll: d6, roll: d6}}", "duplicate-key", "already appears"),
        ("tables: {fire: {roll: twelve}}", "bad-value", "twelve"),
    ],
)
def test_a_mistake_in_an_override_is_reported_at_its_line(extend, text, code, words):
    game = extend(text)
    found = next(f for f in aidcard.check(game) if f.severity == "error")
    assert (found.code, Path(found.file), found.line) == (code, game, 2)
    assert words in f"{found.message} {found.hint}"


def test_a_mistake_in_the_base_is_reported_there_even_inside_what_is_overridden(extend, series):
    series.write_text(series.read_text().replace("    roll: d6\n    grid", "    rol: d6\n    grid"))
    (found,) = (
        f for f in aidcard.check(extend("tables: {fire: {title: X}}")) if f.severity == "error"
    )
    assert (found.code, Path(found.file)) == ("unknown-key", series)


def test_several_bases_share_one_series_and_a_cycle_is_refused(extend, series):
    extend("values: {allowance: 3}")
    extend("tables: {fire: {modifiers: [-1 in fog]}}", "fog")
    both = extend("", "both", "[../winter, ../fog]")
    assert aidcard.load(both).texts["values/allowance/text"] == "3"
    assert len(modifiers_of(both)) == 3
    series.write_text("extends: ../both\n" + series.read_text())
    assert [code for code, _ in told(both)] == ["include-cycle"]


def test_pictures_are_found_beside_the_file_that_names_them_and_then_in_the_base(extend, series):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>'
    write(series.parent, svg, "old.svg")
    series.write_text(series.read_text() + "theme: {logo: old.svg}\n")
    game = extend("sequences: {turn: {text: '![A](old.svg) ![B](new.svg)'}}")
    assert [code for code, _ in told(game)] == ["missing-file"]
    write(game.parent, svg, "new.svg")
    assert told(game) == []


def test_no_command_writes_to_the_base(extend, series):
    series.write_text(
        series.read_text().replace("Roll | Near", "Roll|Near").replace("Stop.", "See 1.2.")
    )
    game = extend("notes: {n: 'See 1.2 and 1.1.'}\ncards: {aid: {back: [n]}}")
    table = write(game.parent, "d6,Result\n1-3,Low\n4-6,High\n", "luck.csv")
    before = {path: path.read_bytes() for path in series.parent.rglob("*")}
    for words in (
        ("fmt", game),
        ("link", game),
        ("import", table, "--into", game),
        ("translate", game, "fr"),
        ("overrides", game, "--accept"),
        ("build", game, "--only", "html", "-o", game.parent / "out"),
    ):
        done = run(*words)
        assert done.exit_code == 0, done.output
    assert {path: path.read_bytes() for path in series.parent.rglob("*")} == before
    assert "[[march]]" in game.read_text() and "1.2 and" not in game.read_text()
    assert "tables/luck/grid/corner" in aidcard.load(game).texts


def test_a_game_cannot_widen_its_own_root(extend, series, tmp_path, monkeypatch):
    game = extend("")
    marker = series.parent.parent / "aidcard-series.txt"
    assert told(game) == []
    marker.rename(game.with_name(marker.name))
    assert [code for code, _ in told(game)] == ["missing-file"]
    assert told(game, root=marker.parent) == []
    # A download that was unpacked with no folder of its own.
    marker.touch()
    downloads = Path(shutil.move(marker.parent, tmp_path / "Downloads"))
    assert [code for code, _ in told(downloads / "winter")] == ["missing-file"]
    home = downloads.rename(tmp_path / "someone")
    assert told(home / "winter") == []
    monkeypatch.setattr(Path, "home", lambda: home)
    assert [code for code, _ in told(home / "winter")] == ["missing-file"]


@pytest.mark.parametrize("place", [p for p in fenced("YAML") if "series.md" in p])
def test_the_examples_of_the_manual_have_no_fault(place, tmp_path):
    (base,) = (text for place, text in fenced("yaml").items() if "series.md" in place)
    write(tmp_path / "series", base, "game.yaml")
    game = write(tmp_path / "winter", fenced("YAML")[place], "game.yaml")
    assert re.match("extends", game.read_text()) and told(game, root=tmp_path) == []
