import pytest

import aidcard
from helpers import faults, write

TEXT = "title: Café – “Zürich”\nnotes:\n  n: |\n    One\n    two\n"


@pytest.mark.parametrize("ends", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends(encoding, ends, tmp_path):
    file = tmp_path / "a.yaml"
    file.write_bytes(TEXT.replace("\n", ends).encode(encoding))
    assert aidcard.load(file).texts == {"title": "Café – “Zürich”", "notes/n/text": "One\ntwo"}
    assert [each.code for each in aidcard.check(file)] == ["encoding"] * (encoding == "cp1252")


def test_a_game_copied_from_a_web_page(tmp_path):
    file = tmp_path / "a.yaml"
    file.write_text("```yaml\ntitle:\xa0A\xa0B\nnotes:\n\xa0\xa0n:\xa0One\n```\n", "utf-8")
    assert aidcard.load(file).texts == {"title": "A\xa0B", "notes/n/text": "One"}


@pytest.mark.parametrize(
    ("data", "code"),
    [(b"", "missing-key"), (b"\x89PNG\0\0\x81", "syntax"), (b"just words", "syntax")],
)
def test_files_that_are_no_game(data, code, tmp_path):
    (tmp_path / "a.yaml").write_bytes(data)
    assert faults(tmp_path / "a.yaml") == [(code, 1)]


def test_includes_join_sections_once_each(tmp_path):
    write(tmp_path, "include: [parts/a.yaml, parts/b.yaml]\nnotes: {own: One}", "game.yaml")
    write(tmp_path, "format: 1\ninclude: b.yaml\nnotes: {a: Two}", "parts/a.yaml")
    write(tmp_path, "notes: {b: Three}", "parts/b.yaml")
    game = aidcard.load(tmp_path)
    assert game.name == tmp_path.name
    assert list(game.texts.values()) == ["Test", "One", "Two", "Three"]


def test_a_finding_names_the_included_file(tmp_path):
    write(tmp_path, "include: [b.yaml]\nnotes: {n: One}", "game.yaml")
    other = write(tmp_path, "title: Again\nnotes:\n  n: Two\n  m: '[[gone]]'", "b.yaml")
    found = [(each.file, each.line, each.code) for each in aidcard.check(tmp_path)]
    codes = [(1, "duplicate-key"), (3, "duplicate-id"), (4, "unknown-link")]
    assert found == [(str(other), *each) for each in codes]


def test_files_outside_the_folder_need_a_wider_root(tmp_path):
    write(tmp_path, "notes: {shared: Fine}", "series.yaml")
    file = write(tmp_path, "include: [../series.yaml]", "one/game.yaml")
    assert faults(file) == [("missing-file", 1)]
    assert faults(file, root=tmp_path) == []


def test_a_link_to_a_file_outside_is_refused_too(tmp_path):
    secret = write(tmp_path, "notes: {secret: Hush}", "secret.yaml")
    file = write(tmp_path, "include: [near.yaml]", "one/game.yaml")
    (file.parent / "near.yaml").symlink_to(secret)
    assert faults(file) == [("missing-file", 1)]


def test_broken_images_and_fonts(tmp_path):
    (tmp_path / "x.png").write_text("no picture")
    file = write(tmp_path, "notes: {n: '![x](x.png)'}\ntheme: {extra-fonts: [x.png]}")
    assert faults(file) == [("bad-value", 1), ("bad-value", 2)]
