"""When the base changes, exactly the overrides that it affects are flagged."""

import shutil
import subprocess
from pathlib import Path

import pytest

import aidcard
from aidcard.resources import bundled_games
from helpers import Page, pdf_text, squeezed
from translating import replace_in, run, told, translate

WINTER = """
values: {allowance: 3}
remove: [swim]
tables:
  fire:
    title: Volley
    cells: [{row: 4-6, column: Far, text: Miss}]
    modifiers: [{id: woods, add: -2}]
  frost: {roll: d6, target: {at-least: 5}, publish: true}
books:
  rules:
    rules:
      - {overrides: "1.2", example: Three road squares cost 2.}
      - {id: shoot, title: Shooting}
"""


@pytest.fixture
def game(extend, tmp_path):
    file = extend(WINTER)
    assert [f.code for f in aidcard.check(file)] == ["unrecorded-override"]
    assert aidcard.build(file, tmp_path / "out", only="html").findings == ()
    assert aidcard.check(file) == ()
    return file


def flagged(game):
    return [(f.code, f.line) for f in aidcard.check(game) if Path(f.file) == game]


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("allowance: 4", "allowance: 5", [("base-changed", 2)]),
        ("Units may swim.", "Units may swim once.", [("base-changed", 3)]),
        ("Hit  | Pin", "Hit  | Hit", [("base-changed", 7)]),
        ("add: -1", "add: -3", [("base-changed", 8)]),
        ("  ferry:", "  frost: {modifiers: [+1 X]}\n  ferry:", [("base-changed", 9)]),
        (
            "          - Roads",
            "          - Hills cost 2.\n          - Roads",
            [("base-changed", 13)],
        ),
        ("id: swim", "id: wade", [("override-gone", 3)]),
        ("Near | Far", "Near | Long", [("override-gone", 7)]),
        ("id: shoot", "id: volley", [("override-gone", 14)]),
        # These are beside the overrides, and not under them.
        ("Pin  | Miss", "Pin  | Pin", []),
        ("4-6  | Hit  | Pin", "4-6|Rout|Pin", []),
        ("into woods", "into a wood", []),
        ("Fire after you", "Shoot after you", []),
        ("      - +1 from", "      - +1 at dawn\n      - +1 from", []),
    ],
)
def test_each_change_of_the_base(game, series, old, new, wanted):
    replace_in(series, old, new)
    assert flagged(game) == wanted


def test_a_build_does_not_accept_a_change_but_the_author_can(game, series, tmp_path):
    replace_in(series, "allowance: 4", "allowance: 5")
    replace_in(game, "values: {", "terms: {MP: March point}\nvalues: {")
    (finding,) = aidcard.build(game, tmp_path / "out", only="html").findings
    assert "[-4-]{+5+}" in finding.message and f"{series}:2" in finding.hint
    assert flagged(game) == [("base-changed", 3)]
    assert "the base changed: [-4-]{+5+}" in run("overrides", game).stdout
    assert "accepted 1 change" in run("overrides", game, "--accept").output
    assert aidcard.check(game) == ()
    replace_in(series, "Movement point", "Move point")
    assert flagged(game) == [("base-changed", 2)]


def test_a_block_that_is_gone_does_not_come_back_as_a_new_one(extend, series, tmp_path):
    game = extend("tables: {ferry: {modifiers: [+1 on ice], beyond: nearest}}")
    aidcard.build(game, tmp_path / "out", only="html")
    replace_in(series, "ferry", "boat")
    assert flagged(game)[0] == ("override-gone", 2)


def test_two_expansions_that_change_one_thing_are_flagged_where_they_meet(game, extend):
    run("overrides", other := extend("values: {allowance: 6}", "summer"), "--accept")
    both = extend("", "both", "[../winter, ../summer]")
    assert [(f.code, Path(f.file)) for f in aidcard.check(both)] == [("base-changed", other)]
    record = other.with_name("overrides.json").read_bytes()
    run("overrides", both, "--accept")
    assert aidcard.check(both) == () and other.with_name("overrides.json").read_bytes() == record


def test_a_damaged_record_is_reported_and_kept(game):
    (record := game.with_name("overrides.json")).write_text("<<<<<<< HEAD")
    assert [code for code, _ in told(game)] == ["syntax"]
    assert run("overrides", game, "--accept").exit_code == 1
    assert record.read_text() == "<<<<<<< HEAD"


def test_the_merged_pages_are_marked_and_the_booklet_has_only_what_differs(game, tmp_path):
    aidcard.build(game, tmp_path / "out")
    folder = tmp_path / "out/winter"
    booklet = pdf_text(folder / "what_differs.pdf")
    for words in ("A unit has 3 MP", "Three road squares", "Shooting", "Frost", "Units may swim"):
        assert squeezed(words) in booklet
    assert "SpendMP" not in booklet and "Spend MP" in Page(folder / "aid.html").text
    assert squeezed("what differs from River Wars") in pdf_text(folder / "rules.pdf")
    marked = (folder / "aid.html").read_text("utf-8")
    assert "<ins>Miss</ins>" in marked and "<ins>Hit" not in marked
    assert run("impose", game, "what_differs", "-o", tmp_path / "out").exit_code == 0
    replace_in(game, "values:", "show-changes: []\nvalues:")
    names = {output.path.name for output in aidcard.build(game, tmp_path / "out").outputs}
    assert not [name for name in names if name.startswith(("what_", "without_"))]
    assert "<ins>" not in (folder / "aid.html").read_text("utf-8")


def test_switching_an_expansion_off_shows_nothing_that_it_keeps_private(extend, tmp_path):
    game = extend("tables: {ferry: {private: true}}\nremove: [swim]")
    aidcard.build(game, tmp_path / "out", only="html")
    text = Page(tmp_path / "out/winter/without_winter.html").text
    assert "Units may swim" in text and "3 or more" not in text


def test_translations_carry_through_and_only_the_rest_is_asked_for(game, series):
    translate(series, "fr", lambda text: text)
    data = (series.parent / "translations/fr.po").read_bytes()
    own = translate(game, "fr", lambda text: text)
    assert {entry.msgid for entry in own} == {
        "Winter",
        "Shooting",
        "Frost",
        "Volley",
        "Three road squares cost 2.",
    }
    assert told(game) == [] and (series.parent / "translations/fr.po").read_bytes() == data
    replace_in(series, "Spend MP.", "Spend all MP.")
    (finding,) = aidcard.check(game)
    assert (finding.code, Path(finding.file).parts[-3]) == ("stale-translation", "series")


@pytest.mark.parametrize("kept", ["in a file", "in git"])
def test_the_errata_of_the_base_carry_through(game, series, tmp_path, kept):
    source = "v1" if kept == "in git" else shutil.copy(series, series.with_name("old.yaml")).name
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for words in ("init -q", "add series", "commit -qm A --no-gpg-sign", "tag v1"):
        subprocess.run([*git, *words.split()], cwd=series.parent.parent, check=True)
    replace_in(series, "Pin  | Miss", "Pin  | Stun")
    replace_in(series, "allowance: 4", "allowance: 7")
    notes = "[{about: fire, reason: For balance.}, {about: allowance, reason: Faster.}]"
    series.write_text(
        f"{series.read_text()}revisions: {{One: {source}}}\nerrata: {{changes: {notes}}}\n"
    )
    done = run("errata", game, "--since", "One", "-o", tmp_path / "out")
    assert done.exit_code == 0 and "unused-erratum" not in done.output, done.output
    text = (tmp_path / "out/winter/errata.md").read_text("utf-8")
    assert "from One to" in text and "Stun" in text and "For balance." in text
    assert "Faster" not in text and "Shooting" not in text.replace("# Shooting", "")


def test_the_bundled_expansion_flags_only_what_changes_under_it(tmp_path):
    folder = Path(shutil.copytree(bundled_games()["drowned-road"].parent, tmp_path / "road"))
    game = folder / "smugglers/game.yaml"
    assert aidcard.check(game, language="en") == ()
    replace_in(folder / "game.yaml", "punt-load: 2", "punt-load: 3")
    replace_in(folder / "tables.yaml", "Wreck (F3)  | -      | 1\n", "Wreck (F3)  | -      | 3\n")
    (finding,) = aidcard.check(game, language="en")
    assert finding.code == "base-changed" and "Wreck (F3)" in finding._excerpt
