import pytest

import aidcard
from aidcard.editing import EditableGame, Set
from aidcard.importers.limits import ImportBudget
from aidcard.importers.parts import CannotImport
from aidcard.importers.readers.formats import opened
from aidcard.importers.records import ImportNotes
from aidcard.loader import load_file
from aidcard.resources import GAMES
from aidcard.syntax import files
from helpers import write

SAMPLES = [
    ("cp1252", "Windows-1252", "Würfle für jede Einheit – höchstens zwölf."),
    ("cp1250", "Windows-1250", "Każdy oddział może się ruszyć o pięć pól."),
    ("cp1250", "Windows-1250", "Každý hráč může přesunout čtyři jednotky."),
    ("cp1251", "Windows-1251", "Каждый отряд может пройти пять клеток."),
    ("cp932", "Shift-JIS", "各部隊は五マスまで移動できます。"),
]
MIXED = "title: Würfel – über\r\nnotes:\r\n".encode() + b"  n: caf\xe9\r\n"


@pytest.mark.parametrize(("encoding", "name", "text"), SAMPLES)
def test_a_game_that_is_not_unicode(encoding, name, text, tmp_path):
    (file := tmp_path / "a.yaml").write_bytes(f"title: A\nnotes:\n  n: {text}\n".encode(encoding))
    assert load_file("a", file).game.notes[0].text.source == text
    (finding,) = (found for found in aidcard.check(file, layout=False) if found.code == "encoding")
    assert (finding.severity, finding.line) == ("warning", 3)
    assert name in finding.message and text in finding.message


@pytest.mark.parametrize(("encoding", "name", "text"), SAMPLES)
def test_an_imported_file_that_is_not_unicode(encoding, name, text):
    data = f"A;B\n1;{text}\n".encode(encoding)
    remarks = ImportNotes()
    assert text in opened("a.csv", data, remarks, ImportBudget()).text
    (remark,) = remarks.all()
    assert remark.startswith("a.csv:2") and name in remark and text in remark


def test_the_bundled_games_saved_as_windows_1252():
    saved = [file.read_text("utf-8").encode("cp1252", "replace") for file in GAMES.rglob("*.yaml")]
    assert not all(data.isascii() for data in saved)
    for data in saved:
        assert files.decode_text(data)[0] == data.decode("cp1252")


@pytest.mark.parametrize("data", [MIXED, b"\xef\xbb\xbftitle: A\nnotes:\n  n: caf\xe9 \xe9\n"])
def test_a_stray_byte_is_an_error_at_its_line(data, tmp_path):
    (file := tmp_path / "a.yaml").write_bytes(data)
    (finding,) = aidcard.check(file)
    assert (finding.severity, finding.line, finding.column) == ("error", 3, 9)
    with pytest.raises(CannotImport, match=r"a\.txt:3"):
        opened("a.txt", data, ImportNotes(), ImportBudget())


@pytest.mark.parametrize(
    ("data", "code"), [(b"/* W\xfcrfel */", "encoding"), (b"/* \xc3\xbc \xe9 */", "syntax")]
)
def test_layouts(data, code, tmp_path):
    (style := write(tmp_path, "", "layouts/styles/extra.css")).write_bytes(b"\n" + data)
    (finding,) = aidcard.check(write(tmp_path, "notes: {n: One}"), layout=False)
    assert (finding.code, finding.file, finding.line) == (code, str(style), 2)


def test_rewriting_keeps_a_character_that_has_two_codes(tmp_path):
    start = "title: 各部隊は五マスまで移動できます。".encode("cp932") + b"\xfb\xfc\n"
    assert start.decode("cp932").encode("cp932") != start
    data = start + b"notes:\n  a: One\n"
    (file := tmp_path / "a.yaml").write_bytes(data)
    edited = EditableGame("a", file).edited(Set("notes/a", "Two"), Set("notes/b", "Three"))
    assert edited.contents[file] == data.replace(b"One", b"Two") + b"  b: Three\n"
