"""The cache makes builds faster, and never changes their files."""

import json
import re
import shutil
import subprocess
import sys
from random import Random

import pytest
from click.testing import CliRunner

import aidcard
from aidcard.cli import main
from aidcard.document.inline import Inline
from aidcard.layout.book import chunks as parts
from aidcard.layout.text import MeasuredText
from aidcard.pdf.weasy import WeasyBackend, backend
from aidcard.resources import LAYOUTS
from aidcard.runtime.cache import digest
from aidcard.text.fonts import Fonts
from helpers import write

CARD = """
    title: Raid
    revision: r1
    theme: {title-font: title.ttf, icons: {hull: hull.svg}}
    terms: {DRM: w01 modifier}
    values: {range: w02}
    tables:
      fire:
        title: Fire w03
        roll: d6
        grid: |
          Roll | Near | Far
          1-3  | w04  | -
          4-6  | 2    | [[hull]] w05
        modifiers: ["+1 DRM w06 within [[range]]"]
        beyond: nearest
    sequences:
      turn: {title: Turn w07, steps: ["w08 on [[fire]]", {id: rally, title: w09}]}
    flows:
      test: {nodes: {a: {ask: w10, exits: {y: b, n: b}}, b: {title: w11, end: true}}}
    notes:
      tip: "w12, and see [[rally]]"
    cards:
      aid: {size: a5, front: [turn, test], back: [fire, tip]}
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="{}"/></svg>'


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AIDCARD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def laid_out(monkeypatch):
    """Collect the HTML that WeasyPrint lays out."""
    seen, parse = [], backend.parse
    monkeypatch.setattr("aidcard.builder.pdfs.cores", lambda: 1)
    monkeypatch.setattr(backend, "parse", lambda html: seen.append(html) or parse(html))
    return seen


@pytest.fixture
def card(tmp_path):
    shutil.copy(LAYOUTS / "fonts/FiraSansCondensed-SemiBold.ttf", tmp_path / "title.ttf")
    write(tmp_path, SVG.format(4), "hull.svg")
    return write(tmp_path, CARD)


def book(folder):
    def case(c, n):
        return f"w{c}{n} " + "Each unit may move along the road. " * 14

    rules = [{"title": f"Part {c}", "rules": [case(c, n) for n in range(4)]} for c in range(5)]
    rules[1]["show"] = "odds"
    books = {"b": {"size": "120x120mm", "index": "false", "rules": rules}}
    table = "tables: {odds: {grid: [[Roll, Result], [1, w90], [2, w91]]}}"
    cards = "notes: {n: A note}\ncards: {c: {size: poker, front: [n]}}"
    return write(folder, f"books: {json.dumps(books)}\n{table}\n{cards}")


def build(file, **options):
    result = aidcard.build(file, file.parent / "out", **options)
    return [(output, output.path.read_bytes()) for output in result.outputs], result.findings


def reword(file, random):
    text = file.read_text("utf-8")
    word = random.choice(re.findall(r"w\d\d", text))
    file.write_text(text.replace(word, word + " and more" * random.choice([1, 3, 25])), "utf-8")


def swap(file, old, new):
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def test_a_card_has_the_same_bytes_after_any_edit(card, tmp_path):
    random = Random(1)
    edits = [lambda: reword(card, random)] * 4 + [
        lambda: swap(card, "w01", "a die roll"),
        lambda: swap(card, "r1", "r2"),
        lambda: swap(card, "test], back: [fire, tip", "tip], back: [fire, test"),
        lambda: write(tmp_path, SVG.format(7), "hull.svg"),
        lambda: write(tmp_path, ".entry { letter-spacing: 0.1em }", "layouts/styles/extra.css"),
        lambda: shutil.copy(LAYOUTS / "fonts/FiraSansCondensed-Italic.ttf", tmp_path / "title.ttf"),
    ]
    random.shuffle(edits)
    last = build(card, only="pdf")
    for edit in edits:
        edit()
        cached = build(card, only="pdf")
        assert cached == build(card, only="pdf", cache=False) != last
        last = cached


def test_a_book_has_the_same_bytes_after_any_edit(tmp_path, monkeypatch, laid_out):
    monkeypatch.setattr(parts, "CHUNK_SIZE", 2000)
    file, random = book(tmp_path), Random(2)
    edits = [lambda: reword(file, random)] * 3
    edits.append(lambda: swap(file, "w10", "A page more. " * 120))
    last = build(file, only="pdf")
    for edit in edits:
        edit()
        cached = build(file, only="pdf")
        assert cached == build(file, only="pdf", cache=False) != last
        last = cached
    swap(file, "w42", "w24")
    laid_out.clear()
    build(file, only="pdf")
    assert "w24" in "".join(laid_out) and "w21" not in "".join(laid_out)


def test_an_edit_lays_out_only_its_face_and_measures_only_its_panel(card, laid_out):
    build(card)
    swap(card, "w12", "w21")
    laid_out.clear()
    build(card)
    assert not any("w07" in html for html in laid_out)
    assert sum("w04" in html for html in laid_out) == 1


@pytest.mark.parametrize("option", [{"paper": "letter"}, {"bleed": "3mm"}, {"draft": True}])
def test_options_are_part_of_the_key(tmp_path, option):
    file = write(tmp_path, "notes: {n: A note}\ncards: {c: {size: a5, front: [n]}}")
    assert build(file) != build(file, **option) == build(file, **option, cache=False)


def test_findings_from_the_cache_follow_their_lines(tmp_path):
    text = f"notes: {{n: {'W' * 90}}}\ncards: {{c: {{size: poker, front: [n]}}}}"
    for line in (1, 2):
        with pytest.raises(aidcard.GameError) as error:
            build(write(tmp_path, "# A remark\n" * (line - 1) + text))
        assert [(found.code, found.line) for found in error.value.findings] == [("overflow", line)]


def test_a_second_build_imports_no_engine_and_a_damaged_cache_is_rebuilt(card, cache):
    first = build(card)
    code = "import aidcard, sys; aidcard.build(*sys.argv[1:]); print(*sys.modules)"
    call = [sys.executable, "-c", code, card, card.parent / "other"]
    assert not {"aidcard_weasyprint", "jinja2"} & {
        *subprocess.check_output(call, text=True).split()
    }
    assert (card.parent / "other/play/aid.pdf").read_bytes() == first[0][0][1]
    for file in cache.iterdir():
        file.write_bytes(file.read_bytes()[:-9])
    assert build(card) == first


def test_no_cache_writes_no_cache(card, cache):
    call = ["build", str(card), "-o", str(card.parent / "out"), "--only", "html"]
    assert CliRunner().invoke(main, [*call, "--no-cache"]).exit_code == 0
    assert not cache.exists()
    assert CliRunner().invoke(main, call).exit_code == 0
    assert cache.exists()


def test_a_temporary_failure_is_not_cached(card, monkeypatch, laid_out):
    with monkeypatch.context() as patch:
        patch.setattr(
            WeasyBackend, "take_log", lambda engine: ["Failed to load image: MemoryError"]
        )
        with pytest.raises(aidcard.GameError, match="MemoryError"):
            build(card, only="pdf")
    assert build(card, only="pdf")[0]


def test_layout_does_not_change_the_digest_of_a_text():
    text = MeasuredText.of(Fonts(), (Inline("Roll for found ship"),))
    before = digest(text)
    text.wrap(3)
    assert digest(text) == before != digest(MeasuredText.of(Fonts(), (Inline("Roll again"),)))
