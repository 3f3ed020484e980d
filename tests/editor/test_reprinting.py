"""After an edit, the editor lays out only what changed, and gets what a first printing would."""

import re
from random import Random

import pytest

from aidcard.builder.options import BuildOptions
from aidcard.editor.preview import jobs, printing, reading
from aidcard.editor.preview.results import Version
from aidcard.editor.preview.state import PreviewState
from aidcard.layout.book import chunks
from aidcard.pdf.weasy import replay, reuse
from helpers import write

CARD = """
theme: {layouts: mine}
notes:
  a: {title: First, text: '%s'}
  b: {title: Second, text: 'See [[a]], and <https://example.org>. ![](icon:sword)'}
flows:
  f: {nodes: {q: {ask: Hit?, exits: {Yes: e, No: e}}, e: {text: Done, end: true}}}
tables:
  t: {roll: d6, grid: [[Roll, Result], [1-3, Miss], [4-6, Hit]]}
cards:
  aid: {size: a6, front: [a, b, t, f]}
"""
NUMBERED = (
    "h2 { counter-increment: n } h2::before { content: counter(n) } body { counter-reset: n }"
)


def printed(file, name):
    results = reading.read(file, None, BuildOptions(draft=True))
    (version,) = (result for result in results if isinstance(result, Version))
    (result,) = printing.preview_pdf(version, name)
    assert result.data
    return result


def from_nothing(file, name):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reuse, "_kept", {})
        return printed(file, name)


@pytest.fixture
def replays(monkeypatch):
    played, play = [], replay._Recording.play
    monkeypatch.setattr(reuse, "_kept", {})
    monkeypatch.setattr(replay._Recording, "play", lambda *a: (played.append(1), play(*a)))
    return played


@pytest.mark.parametrize(("css", "is_reused"), [("h2 { color: red }", True), (NUMBERED, False)])
def test_kept_panels_give_the_same_pdf_and_the_same_places(tmp_path, replays, css, is_reused):
    write(tmp_path / "mine/styles", css, "extra.css")
    # The edits change the order of first use of fonts and glyphs, and then the size of all text.
    texts = "Go", "*Go*", "**Quiz** x\xa0y", "Many more words. " * 20
    for text in texts[: 4 if is_reused else 2]:
        file = write(tmp_path, CARD % text)
        assert printed(file, "aid") == from_nothing(file, "aid")
    assert bool(replays) == is_reused


def test_the_changed_pages_of_a_long_book_come_before_the_rest(tmp_path, monkeypatch):
    monkeypatch.setenv("AIDCARD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(chunks, "CHUNK_SIZE", 1200)
    monkeypatch.setattr("aidcard.builder.pdfs.cores", lambda: 1)
    chance, state, sent = Random(1), PreviewState(), []
    words = ("".join(chance.choices("aeilnrst", k=5)) for _ in iter(int, 1))
    texts = [" ".join(next(words) for _ in range(200)) for _ in range(4)]
    rules = ", ".join(f"{{title: Part {n}, rules: [{text}]}}" for n, text in enumerate(texts))
    text = f"books: {{b: {{size: a6, columns: 1, rules: [{rules}]}}}}"
    state.set_file("b", printed(write(tmp_path, text), "b"), 1)
    token = jobs.send_result.set(sent.append)
    whole = printed(write(tmp_path, re.sub(texts[2][:11], "Changed now", text)), "b")
    jobs.send_result.reset(token)
    for result in sent:
        state.set_file("b", result, 2)
    pages = state.files["b"].pages
    assert [each.page.fingerprint for each in pages] == [page.fingerprint for page in whole.pages]
    assert {b"Changed now" in each.page.sources for each in pages if each.save == 1} == {False}
    assert state.files["b"].save == 1 == pages[0].save
    state.set_file("b", whole, 2)
    assert [each.pdf for each in state.files["b"].pages] == [whole] * len(pages)


RULES = """
books:
  b:
    size: a6
    rules:
      - title: Moving
        rules:
%s
          - {id: last, title: Ending, text: Stop., example: Once.}
"""
RULES %= "\n".join(
    f"          - {{id: r{n}, text: Rule {n} {'says so. ' * 20}}}" for n in range(16)
)


@pytest.mark.parametrize(
    ("at", "old", "new"),
    [
        ("r0/text", f"Rule 0 {'says so. ' * 20}", "Short."),
        ("r7/text", f"Rule 7 {'says so. ' * 20}", f"See **[[last]]** {'and more. ' * 30}"),
        ("last/title", "Ending", "The very end"),
        ("last/example/1/text", "Once.", "Twice."),
    ],
)
def test_a_retyped_page_is_the_page_of_the_next_whole_book(tmp_path, at, old, new):
    printed(write(tmp_path, RULES), "b")
    (ahead,) = printing.retype("b", at := f"books/b/rules/{at}", new.strip())
    whole = printed(write(tmp_path, RULES.replace(old, new)), "b")
    same = whole.pages[ahead.first_page - 1 :][: len(ahead.pages)]
    assert [page.sources for page in ahead.pages] == [page.sources for page in same]
    assert any(at.encode() in page.sources for page in ahead.pages)
    assert len(ahead.pages) < len(whole.pages)


@pytest.mark.parametrize(("book", "at"), [("b", "r1/title"), ("b", "none/text"), ("c", "r1/text")])
def test_only_a_text_that_the_book_has_is_retyped(tmp_path, book, at):
    printed(write(tmp_path, RULES), "b")
    assert not list(printing.retype(book, f"books/b/rules/{at}", "New"))
