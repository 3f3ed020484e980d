"""What an import refuses, and that it reads nothing else."""

import socket
import tracemalloc
import zlib

import pytest

import import_limits as large
import import_samples as cases
from aidcard.importers.limits import ImportLimit
from import_pdfs import Pdf, with_stream
from manual_pages import ROOT

TABLE = "d6,E\n" + cases.many(6, "{0},Hit\n")
SHEET = {"t.xlsx": cases.workbook(cases.many(6, cases.SHEET_ROW))}
WORD = {"t.docx": cases.document(cases.many(6, cases.PARAGRAPH))}
CHART = {"t.mmd": "graph TD\n" + cases.many(6, "a{0} --> a{1}\n")}
DOT = {"t.gv": "digraph { {a b c} -> {d e f} }"}
PDF = {
    "t.pdf": Pdf()
    .text(60, 200, "A ship moves twice.")
    .image(60, 300, 90, 90)
    .page()
    .text(60, 200, "It then fires once.")
    .data()
}
MERGED = '<mergeCells><mergeCell ref="B1:B6"/></mergeCells>'
# Each limit is lowered to a figure that these files pass.
PASSED = [
    (ImportLimit.FILES, 1, {"a.csv": TABLE, "b.csv": TABLE}),
    (ImportLimit.BYTES, 50, {"a.csv": TABLE, "b.csv": TABLE}),
    (ImportLimit.TEXT_BYTES, 20, {"t.csv": TABLE}),
    (ImportLimit.CHARACTERS, 50, {"a.csv": TABLE, "b.csv": TABLE}),
    (
        ImportLimit.CHARACTERS,
        50,
        {"t.html": "<table><tr><td>A<td>B<tr><td>a<td colspan=9>Long words"},
    ),
    (ImportLimit.CHARACTERS, 50, WORD),
    (ImportLimit.SIGNS, 3, {"t.md": "- *a* [b] _c_"}),
    (ImportLimit.LINES, 5, {"t.csv": TABLE}),
    (ImportLimit.PARAGRAPHS, 5, {"t.md": "- a\n" * 6}),
    (ImportLimit.PARAGRAPHS, 5, {"t.html": "<p>a" * 6}),
    (ImportLimit.PARAGRAPHS, 5, WORD),
    (ImportLimit.CELLS, 20, {"a.csv": TABLE, "b.csv": TABLE}),
    (ImportLimit.CELLS, 10, SHEET),
    (ImportLimit.CELLS, 20, {"t.xlsx": cases.workbook(cases.many(6, cases.SHEET_ROW), MERGED * 4)}),
    (ImportLimit.CELLS, 20, {"t.html": "<table><tr><td>a<td>b<tr><td>c<td colspan=30>d"}),
    (ImportLimit.BLOCKS, 1, {"t.csv": f"{TABLE}\nT\n{TABLE}"}),
    (ImportLimit.TAGS, 20, SHEET),
    (ImportLimit.TAGS, 5, {"t.html": "<p>a" * 6}),
    (ImportLimit.UNPACKED, 900, WORD),
    (ImportLimit.MEMBERS, 5, WORD),
    (ImportLimit.PICTURES, 0, PDF),
    (ImportLimit.PAGES, 1, PDF),
    (ImportLimit.PDF_CHARACTERS, 20, PDF),
    (ImportLimit.OBJECTS, 2, PDF),
    (ImportLimit.PAGE_BYTES, 50, {"t.pdf": with_stream(zlib.compress(bytes(99)))}),
    (ImportLimit.PAGE_WORDS, 3, PDF),
    (ImportLimit.PIXELS, 100, PDF),
    (ImportLimit.TABLE_CELLS, 10, {"t.csv": TABLE}),
    (ImportLimit.COLUMNS, 1, {"t.csv": TABLE}),
    (ImportLimit.LEVELS, 1, {"t.txt": "1. A\n   a. B"}),
    (ImportLimit.LEVELS, 1, {"t.gv": "digraph {{{ a -> b }}}"}),
    (ImportLimit.ATTRIBUTES, 2, {"t.html": "<p a b=1 c='x y'>Hit"}),
    (ImportLimit.CHART_TEXT, 20, CHART),
    (ImportLimit.CHART_TEXT, 20, DOT),
    (ImportLimit.ARROWS, 5, CHART),
    (ImportLimit.ARROWS, 5, DOT),
    (ImportLimit.NODES, 5, CHART),
    (ImportLimit.NODES, 5, DOT),
]
# These are tried at their own figures.
AS_THEY_ARE = [
    (ImportLimit.PARAGRAPH, {"t.txt": "a " * ImportLimit.PARAGRAPH.most}),
    (ImportLimit.PARAGRAPH, {"t.csv": TABLE + "a" * 2 * ImportLimit.PARAGRAPH.most}),
    (ImportLimit.TAG_DEPTH, {"t.html": "<div>" * 260 + "a"}),
    (ImportLimit.TAG_DEPTH, {"t.docx": cases.document("<w:sdt>" * 260 + "</w:sdt>" * 260)}),
]


def names(limit, done):
    said = f"at most {limit.most:,} {limit.what};"
    return done.status == 1 and done.said.startswith("error[too-large]") and said in done.said


def test_the_manual_has_each_limit_and_each_is_tried():
    page = (ROOT / "docs/reference/importing.md").read_text("utf-8")
    rows = page.partition("| At most | Of |\n|---|---|\n")[2].partition("\n\n")[0]
    assert rows.split("\n") == [f"| {each.most:,} | {each.what} |" for each in ImportLimit]
    assert {each[0] for each in PASSED + AS_THEY_ARE} == set(ImportLimit)


@pytest.mark.parametrize(("limit", "most", "files"), PASSED)
def test_past_a_limit_the_refusal_names_it(run_import, monkeypatch, limit, most, files):
    assert run_import(files).status == 0
    monkeypatch.setattr(limit, "most", most)
    assert names(limit, run_import(files))


@pytest.mark.parametrize(("limit", "files"), AS_THEY_ARE)
def test_the_limits_of_parsers(run_import, limit, files):
    assert names(limit, run_import(files))


def test_an_archive_that_lies_is_not_unpacked_past_the_limit(run_import, monkeypatch):
    monkeypatch.setattr(ImportLimit.UNPACKED, "most", 10_000)
    files = {"t.docx": large.lying(large.padded(20_000_000))}
    run_import({"t.csv": TABLE})
    tracemalloc.start()
    done, (_, peak) = run_import(files), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert names(ImportLimit.UNPACKED, done) and peak < 5_000_000


def test_xml_entities_are_refused(run_import):
    assert "error[too-large]: t.docx: this may declare XML entities" in (
        run_import({"t.docx": large.entities(3)}).said
    )


def test_a_text_box_inside_others_is_read_once(run_import):
    body = large.NESTED[0] * 12 + cases.many(1, cases.PARAGRAPH) + large.NESTED[1] * 12
    assert run_import({"t.docx": cases.document(body)}).yaml.count("Unit 1 moves") == 1


@pytest.mark.posix
def test_nothing_is_read_that_was_not_named(run_import, tmp_path):
    (secret := tmp_path / "secret.md").write_text("# Hidden\n\nPassword")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a"
        files = {
            "book/a.md": f"# A\n\n![x]({secret}) ![y]({url}) [z](../secret.md)",
            "book/b.html": f'<!DOCTYPE p SYSTEM "{url}" [<!ENTITY e SYSTEM "{secret}">]>'
            f'<link rel=stylesheet href="{url}"><p>&e; <img src="{url}">',
            "book/c.gv": f'digraph {{ a [image="{secret}"]; a -> b }}',
            "book/d.txt": "1. A step that is long enough to run on ![to\n   it](secret.png)",
        }
        (tmp_path / "book").mkdir()
        (tmp_path / "book/e.md").symlink_to(secret)
        done = run_import(files, names=["book"])
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert done.status == 0 and "Password" not in done.yaml and "missing-file" not in done.codes
    assert "links to other files were not followed: e.md" in done.said
