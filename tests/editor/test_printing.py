import json
import re
import shutil
from functools import partial
from itertools import count

import pytest

import aidcard
from aidcard.builder.documents import Documents
from aidcard.builder.options import BuildOptions
from aidcard.builder.pdfs import PdfBuilder
from aidcard.editor.preview import printing, reading
from aidcard.editor.preview.results import Version
from aidcard.project.games import load_valid
from aidcard.resources import bundled_games
from aidcard.runtime.cancel import Cancelled, cancel_check
from helpers import MM, pdf_words, write

CARD = """
notes:
  a: {text: '%s'}
  b: {text: Back}
cards:
  aid: {size: poker, front: [a], back: [b]}
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">%s</svg>'


def print_document(file, name):
    results = list(reading.read(file, None, BuildOptions()))
    (version,) = (result for result in results if isinstance(result, Version))
    (printed,) = printing.preview_pdf(version, name)
    assert not [finding for finding in printed.findings if finding.severity != "note"]
    return printed


def test_only_a_page_that_looks_different_gets_a_new_fingerprint(tmp_path):
    fingerprints = []
    for words, colour in (("Hit", "red"), ("Quiz", "red"), ("Quiz", "blue")):
        # With `opacity`, the shape is stored outside the page's content stream.
        shape = f'<g opacity="0.5"><rect width="9" height="9" fill="{colour}"/></g>'
        write(tmp_path, SVG % shape, "flag.svg")
        printed = print_document(write(tmp_path, CARD % f"{words} ![Flag](flag.svg)"), "aid")
        fingerprints.append([page.fingerprint for page in printed.pages])
    fronts, backs = zip(*fingerprints, strict=True)
    assert (len(set(fronts)), len(set(backs))) == (3, 1)


@pytest.mark.parametrize(
    ("game", "name"),
    [("drowned-road", "rules"), ("drowned-road", "board"), ("thornmark", "terrain-card")],
)
def test_each_printed_word_has_the_address_of_a_text_with_that_word(tmp_path, game, name):
    printed = print_document(bundled_games()[game], name)
    (pdf := tmp_path / "shown.pdf").write_bytes(printed.data)
    texts, checked = aidcard.load(game).texts, 0
    for n, page in enumerate(printed.pages):
        shown = json.loads(page.sources)["texts"]
        for word, place in pdf_words(pdf, n).items():
            x, y = (place["x0"] + place["x1"]) / 2 * MM, (place["top"] + place["bottom"]) / 2 * MM
            under = [text for text in shown if contains(text["rect"], x, y)]
            typed = [texts[text["at"]] for text in under if text["at"] in texts]
            if re.fullmatch("[a-z]{5,}", word) and typed and not any("[[" in t for t in typed):
                assert any(word in text for text in typed), (word, under)
                checked += 1
    assert checked > 3


def contains(rect, x, y):
    return 0 < x - rect["x"] < rect["width"] and 0 < y - rect["y"] < rect["height"]


def test_text_that_continues_in_another_column_keeps_its_address(tmp_path):
    text = f"books: {{b: {{size: a5, columns: 2, rules: [{{id: long, text: {'word ' * 900}}}]}}}}"
    pages = print_document(write(tmp_path, text), "b").pages
    texts = [text for page in pages for text in json.loads(page.sources)["texts"]]
    words = [text for text in texts if text["at"] == "books/b/rules/long/text"]
    assert sum(text["text"].count("word") for text in words) == 900
    assert len({round(text["column"][0]) for text in words}) == 2


@pytest.mark.parametrize("name", ["aid", "rules"])
def test_the_editor_shows_the_pdf_that_build_writes(tmp_path, name):
    shutil.copytree(bundled_games()["drowned-road"].parent, game := tmp_path / "game")
    with (game / "game.yaml").open("a", encoding="utf-8") as file:
        file.write(
            "" if "doubts:" in (game / "game.yaml").read_text("utf-8") else "doubts: print\n"
        )
    built = PdfBuilder(Documents(load_valid(game, None), BuildOptions())).build_one(name)
    assert print_document(game / "game.yaml", name).data == built.data


def test_printing_can_be_cancelled_between_layouts(tmp_path, request):
    checks = count()
    token = cancel_check.set(lambda: next(checks) == 2)
    request.addfinalizer(partial(cancel_check.reset, token))
    # The pool checks once before the only face, so a later check comes from the layout itself.
    with pytest.raises(Cancelled):
        print_document(write(tmp_path, "notes: {a: Hit}"), "card")
