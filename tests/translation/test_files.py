"""Gettext files and spreadsheets, as people save them."""

import datetime

import pytest
from openpyxl import load_workbook

import aidcard
from helpers import write
from translating import replace_in, run, told, translate

GAME = """
title: Raid
notes:
  a: {title: "=Cost", text: "Pay 2 \\"gold\\".\\n\\n- Then rest."}
  b: {title: Café, text: Move 4 squares.}
"""
FRENCH = {
    "Raid": "Razzia",
    "=Cost": "=Coût",
    'Pay 2 "gold".\n\n- Then rest.': 'Payez 2 "écus".\n\n- Puis reposez-vous à l’été.',
    "Café": "Crème brûlée",
    "Move 4 squares.": "Déplacez-vous de 4 cases, à côté.",
    "Card": "Aide de jeu détaillée",
}


@pytest.fixture
def game(tmp_path):
    return write(tmp_path, GAME, "game.yaml")


def translations(game):
    return {e.msgid: e.msgstr for e in translate(game, "fr") if not e.obsolete and not e.fuzzy}


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("UTF-8", "CP1252").encode("cp1252"),
        lambda text: (text.rstrip() + "\n\n# The end").encode(),
        lambda text: text.replace('msgstr "Raz', 'msgstr ""\n  "Ra" \n"z').encode(),
    ],
)
def test_a_file_reads_the_same_however_it_is_saved(game, saved):
    translate(game, "fr", FRENCH)
    file = game.parent / "translations/fr.po"
    file.write_bytes(saved(file.read_text("utf-8")))
    assert told(game) == [] and translations(game) == FRENCH


@pytest.mark.parametrize(
    ("new", "code"),
    [
        ('msgstr "Razzia', "syntax"),
        ("msgstr “Razzia”", "syntax"),
        ('msgstr "La "Razzia""', "syntax"),
        ('<<<<<<< HEAD\nmsgstr "Razzia"', "syntax"),
        ('msgtxt "Razzia"', "syntax"),
        (f'msgstr "{"z" * 2000}"', "too-large"),
    ],
)
def test_a_mistake_names_its_line_and_changes_nothing(game, new, code):
    translate(game, "fr", FRENCH)
    file = game.parent / "translations/fr.po"
    line = file.read_text("utf-8").splitlines().index('msgstr "Razzia"') + 1
    replace_in(file, 'msgstr "Razzia"', new)
    data = file.read_bytes()
    assert [(f.code, f.file, f.line) for f in aidcard.check(game)] == [(code, str(file), line)]
    assert run("translate", game, "fr").exit_code == 1 and file.read_bytes() == data
    assert aidcard.check(game, language="en") == ()


def test_two_translations_of_one_text_are_refused(game):
    translate(game, "fr", FRENCH)
    with (game.parent / "translations/fr.po").open("a") as file:
        file.write('\nmsgid "Raid"\nmsgstr "Coup de main"\n')
    assert [code for code, _ in told(game)] == ["duplicate-key"]


def test_a_link_out_of_the_folder_is_not_read_or_written(tmp_path):
    game = write(tmp_path / "game", GAME, "game.yaml")
    (secret := tmp_path / "secret.po").write_text("password")
    (game.parent / "translations").mkdir()
    (game.parent / "translations/fr.po").symlink_to(secret)
    assert [code for code, _ in told(game)] == ["missing-file"]
    assert run("translate", game, "fr").exit_code == 1 and secret.read_text() == "password"


def sent(game):
    file = game.parent / "french.xlsx"
    assert run("translate", game, "fr", "--to-spreadsheet", file).exit_code == 0
    sheet = (book := load_workbook(file)).active

    def back():
        book.save(file)
        return run("translate", game, "fr", "--from-spreadsheet", file)

    return {row[0].value: row for row in sheet.iter_rows(min_row=2)}, back


def fill(cell, text):
    cell.value, cell.data_type = text, "s"


def test_a_spreadsheet_goes_out_and_comes_back(game):
    rows, back = sent(game)
    assert rows["=Cost"][0].data_type == "s" and rows["Raid"][1].number_format == "@"
    for source, row in rows.items():
        fill(row[1], FRENCH[source])
    assert "Took 6 translations" in back().output
    assert translations(game) == FRENCH
    again = run("translate", game, "fr", "--to-spreadsheet", game.parent / "french.xlsx")
    assert again.exit_code == 2 and "someone's work" in again.output


def test_a_spreadsheet_does_not_undo_later_work_or_hide_a_changed_source(game):
    translate(game, "fr", FRENCH)
    rows, back = sent(game)
    translate(game, "fr", {"Raid": "Coup de main", "Café": "Thé"})
    replace_in(game, "Move 4", "Move 5")
    translate(game, "fr")
    fill(rows["Café"][1], "Chocolat")
    fill(rows["Move 4 squares."][1], "Avancez de 4 cases.")
    assert back().exit_code == 0
    file = translate(game, "fr")
    assert file.find("Raid").msgstr == "Coup de main"
    assert (file.find("Café").msgstr, file.find("Café").tcomment) == ("Chocolat", "Replaced: Thé")
    moved = file.find("Move 5 squares.")
    assert (moved.fuzzy, moved.msgstr) == (True, "Avancez de 4 cases.")


@pytest.mark.parametrize(
    ("words", "mark", "is_done"),
    [(None, "x", False), (None, None, True), ("Avancez de 4 cases.", "x", True)],
)
def test_a_stale_row_is_done_once_it_is_corrected_or_its_mark_is_deleted(
    game, words, mark, is_done
):
    translate(game, "fr", FRENCH)
    replace_in(game, "Move 4 squares.", "Move 4 spaces.")
    rows, back = sent(game)
    row = rows["Move 4 spaces."]
    assert row[2].value == "x" and "[-squares-]{+spaces+}" in row[3].value
    row[1].value, row[2].value = words or row[1].value, mark
    back()
    assert (told(game) == []) == is_done


@pytest.mark.parametrize("value", [datetime.date(2026, 1, 2), "=A1"])
def test_a_cell_that_became_a_date_or_a_formula_is_refused(game, value):
    rows, back = sent(game)
    rows["Raid"][1].value = value
    done = back()
    assert (
        done.exit_code == 1 and f"row {rows['Raid'][1].row} has a date or a formula" in done.output
    )


def test_another_language_or_another_kind_of_file_is_refused(game):
    sent(game)
    file = game.parent / "french.xlsx"
    assert "Translation (de)" in run("translate", game, "de", "--from-spreadsheet", file).output
    assert not (game.parent / "translations/de.po").exists()
    file.write_text("Source,Translation\n")
    assert "as a workbook" in run("translate", game, "fr", "--from-spreadsheet", file).output
