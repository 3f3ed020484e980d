import pytest

import aidcard
from aidcard.builder.options import BuildOptions
from aidcard.editor.preview import reading
from aidcard.editor.preview.results import INDEX, UNPLACED, Version
from aidcard.resources import LAYOUTS
from aidcard.web import reference
from helpers import write

# Each `@` is a place to edit.
GAME = """
values: {range: Six@}
books:
  rules:
    rules:
      - {title: Start, text: 'Text@', show: [plan]}
      - {id: odd, number: none, text: 'Unnumbered@'}
      - {id: fire, title: Fire@, text: 'See [[guns]].'}
tables:
  shared: {title: Shared@, modifiers: ['+1 at night@']}
  guns:
    rule: fire
    roll: d6
    beyond: nearest
    grid: [[Roll, Result], [1-3, 'Miss@'], [4-6, '[[range]] [[odd]] [[plan]] [[walk.go]]']]
    modifiers: [{use: shared}, '-1 in fog@']
notes:
  plan: {title: Plan@, text: 'Use [[guns]] and [[fire]]@'}
flows:
  walk: {nodes: {go: {text: Go@, end: true}}}
"""


def page_of(file):
    _, version, _ = reading.read(file, None, BuildOptions())
    return next(reading.write(version, INDEX, None)).data


def test_cached_blocks_never_change_the_page(tmp_path):
    texts = [GAME.replace("@", "x", n).replace("@", "") for n in range(GAME.count("@") + 1)]
    texts.append(texts[-1].replace("    rules:\n", "    rules:\n      - First\n"))
    pages = set()
    page_of(write(tmp_path, texts[0]))
    for text in texts[1:]:
        kept = page_of(file := write(tmp_path, text))
        reading._block_cache.cache_clear()
        assert kept == page_of(file)
        pages.add(kept)
    assert len(pages) == len(texts) - 1


def test_an_edit_in_a_grid_resolves_only_that_table_again(tmp_path, monkeypatch):
    composed, compose = [], reference.resolve_block
    page_of(write(tmp_path, GAME))
    monkeypatch.setattr(
        reference, "resolve_block", lambda *given: composed.append(given[1].id) or compose(*given)
    )
    page_of(write(tmp_path, GAME.replace("Miss", "Wide")))
    assert composed == ["guns"]


def test_a_games_own_template_is_used_and_checked_as_in_a_build(tmp_path):
    file, ours = (
        write(tmp_path, "notes: {a: Text}"),
        (LAYOUTS / "blocks/panel.html").read_text("utf-8"),
    )
    pages = [page_of(file)]
    for added in ("<p>Own</p>", "<script>alert(1)</script>"):
        write(
            tmp_path, ours.replace("</section>", f"{added}</section>"), "layouts/blocks/panel.html"
        )
        pages.append(page_of(file))
    assert b"<p>Own</p>" in pages[1] and pages[2] == b""


@pytest.mark.parametrize("face", ["front", "back"])
def test_a_card_with_a_face_and_blocks_has_an_error_and_a_draft(tmp_path, face):
    file = write(tmp_path, f"notes: {{a: A, b: B}}\ncards: {{c: {{{face}: [a], blocks: [b]}}}}")
    read, version, _ = reading.read(file, None, BuildOptions(draft=True))
    (page,) = reading.write(version, INDEX, None)
    assert read.findings[0].severity == "error" and page.data


@pytest.mark.parametrize(
    ("top", "ids"), [("default-card: false", ["rules", UNPLACED]), ("", ["card", "rules"])]
)
def test_the_editor_shows_what_a_build_makes(tmp_path, top, ids):
    book = "books: {rules: {rules: [{title: R, show: [a]}]}}"
    file = write(tmp_path, f"{top}\nnotes: {{a: A, b: B}}\n{book}")
    results = reading.read(file, None, BuildOptions())
    (version,) = (result for result in results if isinstance(result, Version))
    assert [document.id for document in version.documents] == ids
    assert aidcard.load(file).cards == tuple(name for name in ids if name == "card")
