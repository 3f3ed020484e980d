from dataclasses import replace

from aidcard.builder.options import BuildOptions
from aidcard.diagnostics import Source, Span
from aidcard.editor.preview.results import Document, PreviewFile, Version
from aidcard.editor.preview.state import PreviewState

OVERFLOW = Span(Source("game.yaml")).finding("overflow", "too tall", "")


def version(*names):
    return Version("", "", tuple(Document(n, "card", n) for n in names), (), BuildOptions(), b"")


def test_the_viewed_document_is_printed_first_by_the_front_printer():
    state = PreviewState()
    state.set_version(version("aid", "solo", "rules"), 1)
    state.viewed = "solo"
    assert (state.next_to_print("front"), state.next_to_print("back")) == ("solo", None)
    state.set_file("solo", PreviewFile(b"1"), 1)
    assert (state.next_to_print("front"), state.next_to_print("back")) == (None, "aid")
    state.printing["back"], state.viewed = ("aid", 1), "aid"
    assert state.next_to_print("front") is None
    state.set_version(version("aid", "solo", "rules"), 2)
    assert state.next_to_print("front") == "aid"


def test_pages_with_errors_never_replace_good_pages():
    state, shown = PreviewState(), []
    for save, findings in enumerate([(OVERFLOW,), (OVERFLOW,), (), (OVERFLOW,), ()], 1):
        state.set_file("aid", PreviewFile(b"%d" % save, findings), save)
        shown.append(state.files["aid"].shown.data)
        assert state.findings == findings
    assert shown == [b"1", b"2", b"3", b"3", b"5"]


def test_removing_a_card_removes_its_findings():
    state = PreviewState()
    state.set_file("aid", PreviewFile(b"1", (OVERFLOW,)), 1)
    state.set_version(version("solo"), 2)
    assert state.findings == ()


def test_a_web_page_is_made_only_when_it_is_viewed_and_then_first():
    state = PreviewState()
    state.set_version(replace(version("aid"), pages=("index.html",)), 1)
    assert state.next_to_print("front") == "aid"
    state.viewed = "index.html"
    assert (state.next_to_print("front"), state.next_to_print("back")) == ("index.html", None)
    state.viewed = "aid"
    state.set_file("aid", PreviewFile(b"1"), 1)
    assert (state.next_to_print("front"), state.next_to_print("back")) == (None, None)
