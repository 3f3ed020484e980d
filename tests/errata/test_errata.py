import json
import re

import pdfplumber
import pytest
from click.testing import CliRunner

import aidcard
from aidcard.cli import main
from helpers import MM, Page, pdf_pages, pdf_text, squeezed, write

OLD = """
title: Test
revision: 1
books:
  rules:
    size: a5
    rules:
      - title: Fire
        rules:
          - {id: range, text: A gun fires up to two hexes away from its ship.}
          - Smoke blocks a shot.
tables:
  gunnery:
    roll: 2d6
    grid: |
      Roll | 1:1 | 2:1
      2-8  | -   | H
      9-11 | H   | 2H
      12   | 2H  | S
notes: {victory: Sink three ships., weather: Roll for wind.}
flows:
  duel:
    nodes:
      aim: {text: Aim well., next: close}
      close: {ask: Near?, exits: {Yes: fire, No: aim}}
      fire: {text: Fire., end: true}
cards:
  aid: {size: a5, max-type: 10, front: [gunnery, victory, weather], back: [duel]}
"""
NOTES = """
errata:
  changes:
    - {about: gunnery, class: correction}
    - {about: gunnery, row: 9-11, reason: A <b>misprint</b> in 2*3*4.}
    - {about: weather, trivial: true}
    - {about: victory, class: addition}
  questions:
    - {ask: May I fire twice?, answer: Never., rule: range}
"""
EDITS = {
    "9-11 | H   | 2H": "9-11 | H   | 3H",
    "two hexes": "three hexes",
    "          - Smoke blocks a shot.\n": "",
    "for wind": "for the wind",
    "Aim well": "Aim low",
    "No: aim": "No: close",
}


def issue(folder, edits, *options, old=OLD, more=""):
    new = old.replace("revision: 1", "revision: 2") + more
    for before, after in edits.items():
        assert before in new
        new = new.replace(before, after)
    files = write(folder, new), write(folder, old, "old/play.yaml")
    call = ["errata", str(files[0]), "--since", str(files[1]), "-o", str(folder / "out"), *options]
    result = CliRunner().invoke(main, call)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    folder = tmp_path_factory.mktemp("errata")
    result = issue(folder, EDITS, more=NOTES)
    aidcard.build(folder / "old/play.yaml", folder / "printed", only="pdf")
    return folder, result


together = pytest.mark.xdist_group("errata")


@together
def test_the_sheet_says_the_same_in_three_forms(issued):
    folder, result = issued
    out = folder / "out/play"
    names = "errata.pdf errata.html errata.md patches.pdf aid-marked.pdf rules-marked.pdf"
    listed = [line.partition("  (")[0] for line in result.stdout.splitlines()]
    assert listed == [str(out / name) for name in names.split()]
    assert "1 trivial change is left out" in result.stderr
    assert re.findall(r"warning\[(.*)\]", result.stderr) == ["unused-erratum"]
    markdown = (out / "errata.md").read_text("utf-8")
    assert r"A \<b\>misprint\</b\> in 2\*3\*4." in markdown
    plainly = re.sub(r"(?<!\\)\*|\\", "", markdown)
    for text in (
        pdf_text(out / "errata.pdf"),
        squeezed(Page(out / "errata.html").text),
        squeezed(plainly),
    ):
        told = [
            "Changes from 1 to 2",
            "gun fires up to three hexes away from its",
            "Former rule 1.2: remove “Smoke blocks a shot.”",
            "Gunnery, roll 9–11 at 2:1: change 2H to 3H. Correction. A <b>misprint</b>",
            "3H at 2:1: 0% → 25%",
            "May I fire twice? 1.1 Never.",
            "Aid (Front, Back) Paste",
        ]
        places = [text.index(squeezed(each)) for each in told]
        assert places == sorted(places) and "wind" not in text


def bars(page):
    return [r for r in page.rects if r["width"] == pytest.approx(1.6, abs=0.01) and r["height"] > 6]


def beside_a_bar(page):
    words = page.extract_words()
    return {
        w["text"] for w in words for bar in bars(page) if bar["top"] < w["top"] + 4 < bar["bottom"]
    }


@together
def test_marked_pages_have_bars_underlines_and_outlines_only_at_changes(issued):
    out = issued[0] / "out/play"
    with pdfplumber.open(out / "aid-marked.pdf") as pdf:
        front, back = pdf.pages
        assert len(bars(front)) == 1 and "3H" in beside_a_bar(front)
        assert "low." in "".join(beside_a_bar(back)) and "Fire." not in beside_a_bar(back)
        heavy = [each["linewidth"] for each in back.curves + back.lines if each["stroke"]]
        assert len([width for width in heavy if width == max(heavy)]) == 1
    with pdfplumber.open(out / "rules-marked.pdf") as pdf:
        page = pdf.pages[1]
        (line,) = (each for each in page.lines if each["width"] < 40)
        (word,) = (w for w in page.extract_words() if w["text"] == "three")
        assert (line["x0"], line["x1"]) == pytest.approx((word["x0"], word["x1"]), abs=0.5)
        assert "ship.✂" in squeezed(pdf_pages(out / "rules-marked.pdf")[1])
        assert len(bars(page)) == 1 and "two" not in page.extract_text()


def test_the_old_words_may_be_struck_out(tmp_path):
    issue(tmp_path, dict(list(EDITS.items())[:3]), "--strike")
    assert "uptotwothreehexes" in pdf_text(tmp_path / "out/play/rules-marked.pdf")
    assert "ship.Smokeblocksashot." in pdf_text(tmp_path / "out/play/rules-marked.pdf")
    assert "H2H3H12" in pdf_text(tmp_path / "out/play/aid-marked.pdf")


def panel_round(file, number, word):
    """The outer edge of the panel that holds a word, and the word's size."""
    with pdfplumber.open(file) as pdf:
        page = pdf.pages[number]
        (own,) = (w for w in page.extract_words(extra_attrs=["size"]) if w["text"] == word)
        around = [
            r
            for r in page.rects
            if r["fill"] and r["x0"] < own["x0"] < r["x1"] and r["top"] < own["top"] < r["bottom"]
        ]
        edge = max(
            (r for r in around if r["width"] < page.width - 1 and r["top"] > 0),
            key=lambda r: r["height"] * (r["height"] < 590),
        )
        return edge["width"] / MM, edge["height"] / MM, own["size"]


@together
@pytest.mark.parametrize(("page", "word"), [(0, "Gunnery"), (0, "Weather"), (1, "Duel")])
def test_a_patch_is_as_large_as_the_old_panel(page, word, issued):
    old = panel_round(issued[0] / "printed/play/aid.pdf", page, word)
    assert panel_round(issued[0] / "out/play/patches.pdf", page, word) == pytest.approx(
        old, abs=0.05
    )
    assert "Sink" not in pdf_text(issued[0] / "out/play/patches.pdf")


def test_a_kept_record_decides_the_patchs_size(tmp_path):
    aidcard.build(write(tmp_path, OLD, "old/play.yaml"), tmp_path, only="pdf")
    record = json.loads((tmp_path / "play/panels.json").read_text("utf-8"))
    record["cards"]["aid"]["panels"][0] |= {"width": 60 * MM, "height": 40 * MM, "size": 8}
    (tmp_path / "old/panels.json").write_text(json.dumps(record))
    issue(tmp_path, {"| S": "| 2S"})
    found = panel_round(tmp_path / "out/play/patches.pdf", 0, "2S")
    assert found == pytest.approx((60, 40, 8), abs=0.05)


@pytest.mark.parametrize("record", ["[]", '{"format": 1, "title": "T", "cards": {}}', "\xff"])
def test_a_record_that_cannot_be_used(record, tmp_path):
    old = "title: T\nrevision: 1\nnotes: {n: One}"
    write(tmp_path, record, "old/panels.json")
    assert "laid out again" in issue(tmp_path, {"One": "Two"}, old=old).stderr
    assert "Two" in pdf_text(tmp_path / "out/play/patches.pdf")


def test_of_a_long_sequence_only_the_changed_column_is_patched(tmp_path):
    steps = ", ".join(f"Step{n}x goes on for some words" for n in range(70))
    old = f"title: T\nrevision: 1\nsequences: {{s: {{steps: [{steps}]}}}}\n"
    issue(tmp_path, {"Step68x": "Last"}, old=old + "cards: {c: {size: a5, columns: 2, front: [s]}}")
    text = pdf_text(tmp_path / "out/play/patches.pdf")
    assert "Last" in text and "continued" in text and "Step0x" not in text


@pytest.mark.parametrize(
    ("edits", "why"),
    [
        ({"three ships.": "three ships" + " and one more" * 40}, "`victory` no longer fits"),
        ({", weather]": "]"}, "`weather` was moved or removed"),
        ({"title: Test": "title: Tested"}, "title band"),
    ],
)
def test_what_no_patch_mends_is_replaced(edits, why, tmp_path):
    result = issue(tmp_path, edits)
    assert why in result.stderr and "print aid-replacement.pdf" in result.stderr
    assert not (tmp_path / "out/play/patches.pdf").exists()
    assert "Revision2" in pdf_text(tmp_path / "out/play/aid-replacement.pdf")


@pytest.mark.parametrize(
    ("edit", "title"),
    [
        ({"three ships.": "three ships" + " and one more" * 40}, "Victory"),
        ({", weather]": "]"}, "Weather"),
    ],
)
def test_a_panel_with_no_patch_leaves_the_others_theirs(edit, title, tmp_path):
    result = issue(tmp_path, {"9-11 | H   | 2H": "9-11 | H   | 3H", "Aim well": "Aim low", **edit})
    front, back = pdf_pages(tmp_path / "out/play/patches.pdf")
    assert "3H" in front and "Aim low" in back and "ships" not in front
    assert "Patches fix only part of the card `aid`" in result.stderr
    assert f"There is no patch for {title}." in Page(tmp_path / "out/play/errata.html").text
    assert "3H" in pdf_text(tmp_path / "out/play/aid-replacement.pdf")


def test_a_new_table_is_printed_whole_and_old_patches_do_not_linger(tmp_path):
    old = "title: T\nrevision: 1\nnotes: {n: One}\n"
    issue(tmp_path, {"One": "Two"}, old=old)
    assert (tmp_path / "out/play/patches.pdf").exists()
    issue(tmp_path, {}, old=old, more="tables: {storm: {grid: [[Wind, Effect], [Gale, Sink]]}}")
    out = tmp_path / "out/play"
    assert not (out / "patches.pdf").exists()
    assert "GaleSink" in pdf_text(out / "errata.pdf")
    assert Page(out / "errata.html").tables == [[["Wind", "Effect"], ["Gale", "Sink"]]]
    assert "| Gale | Sink |" in (out / "errata.md").read_text("utf-8")


def test_no_changes_writes_nothing(tmp_path):
    result = issue(tmp_path, {})
    assert "Nothing has changed" in result.stderr and not (tmp_path / "out").exists()


def test_what_changed_links_to_where_each_part_is_now(tmp_path):
    def game(revision, rules, steps, more=""):
        books = f"books: {{b: {{rules: [{rules}]}}}}"
        return f"revision: {revision}\n{books}\nsequences: {{s: {{steps: [{steps}]}}}}\n{more}"

    rule = "Armies in supply move {} hexes each turn."
    write(tmp_path, game(1, rule.format("two"), "Aim., Fire.", "notes: {n: Old}"), "a.yaml")
    write(tmp_path, game(2, rule.format("six"), "Aim."), "b.yaml")
    now = game(3, f"Set up., {rule.format('six')}", "Load., Aim.")
    listed = write(tmp_path, now + "revisions: {1: a.yaml, 2: b.yaml}")
    aidcard.build(listed, tmp_path / "out", only="html")
    page = Page(tmp_path / "out/play/what_changed.html")
    links = [own["href"] for tag, own in page.tags if tag == "a" and "#" in own["href"]]
    assert links == [f"index.html#{name}" for name in ("b.1", "s.-load", "b.2", "s")]


def test_a_page_of_what_changed_in_each_revision(tmp_path):
    def game(revision, words, more=""):
        return f"title: T\nrevision: {revision}\nnotes: {{n: Roll {words} dice}}\n{more}"

    note = "errata: {changes: [{about: n, class: correction}]}\n"
    write(tmp_path, game(1, "two"), "a.yaml")
    write(tmp_path, game(2, "three", note), "b/game.yaml")
    listed = note + "revisions: {0: lost.yaml, 1: a.yaml, 2: b}"
    built = aidcard.build(write(tmp_path, game(3, "four", listed)), tmp_path / "out", only="html")
    assert [(each.code, each.line) for each in built.findings] == [("lost-revision", 5)]
    text = Page(tmp_path / "out/play/what_changed.html").text
    assert re.search(
        r"from 2 to 3.*“Roll four dice”.*from 1 to 2.*“Roll three dice” Correction", text
    )
    assert text.count("Correction") == 1
    built = aidcard.build(write(tmp_path, game(2, "four", listed)), tmp_path / "out", only="html")
    assert "same-revision" in [each.code for each in built.findings]


def test_the_sheet_names_no_key_of_the_format(tmp_path):
    old = (
        "title: T\nrevision: 1\nlanguage: de\nclocks: {runde: 1-3}\n"
        "tables: {t: {roll: d6, beyond: Nichts, grid: [[W, E], [1-6, a]]}}\n"
        "sequences: {s: {steps: [{id: a, text: Ziehen, steps: [Eins, Zwei]}]}}\n"
        "cards: {c: {max-type: 10, front: [t, {block: s, span: 1}]}}"
    )
    edits = {"Nichts": "nearest", "Ziehen": "Ziehen, order: any, advance: runde"}
    edits |= {"max-type: 10": "max-type: 9, min-type: 7", "span: 1": "span: 2"}
    issue(tmp_path, edits, old=old)
    text = (tmp_path / "out/play/errata.md").read_text("utf-8")
    assert not re.search(r"\b(nearest|order|any|advance|type|span)\b", text)
    assert "Reihenfolge" in text and "beliebig" in text and text.count("Gestaltung ist neu") == 1


def test_a_modifiers_old_amount_is_struck(tmp_path):
    old = "title: T\nrevision: 1\ntables: {t: {modifiers: [+1 at close range]}}"
    issue(tmp_path, {"+1": "+2"}, "--strike", old=old)
    assert "+2atcloserange+1" in pdf_text(tmp_path / "out/play/card-marked.pdf")


def test_errata_show_a_picture_and_not_its_name(tmp_path):
    old = OLD.replace("Sink three ships.", "'Sink three [[icon:caravel]].'")
    issue(tmp_path, {"icon:caravel": "icon:galleon"}, old=old)
    out = tmp_path / "out" / "play"
    assert "icon:" not in pdf_text(out / "errata.pdf")
    labels = [each.get("aria-label") for each in Page(out / "errata.html").named("svg")]
    assert {"caravel", "galleon"} <= set(labels)
