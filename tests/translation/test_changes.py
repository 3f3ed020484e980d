"""When the source changes, exactly the affected translations are flagged, and do not print."""

import shutil
from pathlib import Path

import polib
import pytest

import aidcard
from aidcard.diagnostics import GameError
from aidcard.resources import bundled_games
from helpers import Page, pdf_text, write
from translating import replace_in, run, told, translate

GAME = """
title: Raid
terms: {Party: Cubes that move together}
sequences:
  turn:
    title: Turn
    steps:
      - A party moves 4 squares.
      - Roll on [[fire]].
tables:
  fire:
    title: Fire
    roll: d6
    grid: |
      Roll      | Result
      3 or less | -
      4-6       | 2H
    legend: {H: One hit}
    beyond: nearest
    modifiers: [+1 from a hill]
cards: {aid: {title: Aid, front: [turn, fire]}}
"""
FRENCH = {
    "Raid": "Razzia",
    "Party": "Détachement",
    "Cubes that move together": "Cubes qui se déplacent ensemble",
    "Turn": "Tour",
    "A party moves 4 squares.": "Un détachement avance de 4 cases.",
    "Roll on [[fire]].": "Lancez sur [[fire]].",
    "Fire": "Tir",
    "Roll": "Jet",
    "Result": "Résultat",
    "3 or less": "3 ou moins",
    "H": "T",
    "One hit": "Une touche",
    "from a hill": "depuis une colline",
    "Aid": "Aide",
}


@pytest.fixture
def game(tmp_path):
    file = write(tmp_path / "raid", GAME, "game.yaml")
    assert {entry.msgid for entry in translate(file, "fr", FRENCH)} == set(FRENCH)
    assert told(file) == []
    return file


def po_of(game):
    return game.parent / "translations/fr.po"


def page(game, **options):
    built = aidcard.build(game, game.parent.parent / "out", only="html", **options)
    return Page(next(o.path for o in built.outputs if o.path.name == "aid.html")), built


def test_only_the_words_are_translated(game):
    french, built = page(game, language="fr")
    assert built.outputs[0].path.parent.name == "fr"
    assert french.tables[0] == [["Jet", "Résultat"], ["3 ou moins", "-"], ["4–6", "2T"]]
    assert "+1depuis une colline" in french.text.replace("+1 ", "+1")
    assert "Lancez sur Tir." in french.text
    assert "Razzia" not in page(game)[0].text


def test_numbers_and_order_come_from_the_source_with_no_finding(game):
    replace_in(game, "+1 from", "+2 from")
    replace_in(game, "| 2H", "| 3H")
    first, second = "      - A party moves 4 squares.\n", "      - Roll on [[fire]].\n"
    replace_in(
        game, first + second, second + "      - >\n        A party moves\n        4 squares.\n"
    )
    assert told(game) == []
    text = page(game, language="fr")[0].text
    assert "3T" in text and "+2" in text
    assert text.index("Lancez") < text.index("avance de 4")


def test_a_changed_text_is_stale_and_a_new_one_is_missing(game):
    replace_in(game, "      - A party moves 4", "      - Check supply.\n      - A party moves 5")
    stale = (
        "the source has changed since this French translation: A party moves [-4-]{+5+} squares."
    )
    missing = "there is no French translation of “Check supply.”"
    for _ in ("before translate has run", "and after"):
        assert told(game) == [("missing-translation", missing), ("stale-translation", stale)]
        french, built = page(game, language="fr")
        assert "A party moves 5 squares." in french.text and "avance" not in french.text
        assert len(built.findings) == 2
        assert page(game)[1].findings == ()
        entry = translate(game, "fr").find("A party moves 5 squares.")
    assert (entry.fuzzy, entry.previous_msgid) == (True, "A party moves 4 squares.")
    assert entry.msgstr == FRENCH[entry.previous_msgid]
    assert "Changed: A party moves [-4-]{+5+} squares." in entry.comment


def test_the_difference_is_from_what_was_translated_and_the_old_text_can_come_back(game):
    before = po_of(game).read_text("utf-8")
    for old, new in ("45", "56"):
        replace_in(game, f"moves {old}", f"moves {new}")
        translate(game, "fr")
    assert "[-4-]{+6+}" in told(game)[0][1]
    replace_in(game, "moves 6", "moves 4")
    assert told(game) == []
    assert before.count("avance") == 1 <= po_of(game).read_text("utf-8").count("avance")


def test_a_reworded_title_is_found_by_its_place(game):
    replace_in(game, "title: Fire", "title: Shooting")
    assert [code for code, _ in told(game)] == ["stale-translation"]


def test_a_cleared_mark_with_the_old_number_is_an_error_and_stops_only_that_language(game):
    replace_in(game, "moves 4", "moves 5")
    translate(game, "fr")
    replace_in(po_of(game), "#, fuzzy\n", "")
    (finding,) = aidcard.check(game)
    assert (finding.code, finding.severity) == ("translation-differs", "error")
    assert "has 4 where the source has 5" in finding.message
    assert "avance de 4" in po_of(game).read_text("utf-8").splitlines()[finding.line - 1]
    with pytest.raises(GameError):
        page(game, language="all")
    assert not (game.parent.parent / "out").exists()
    assert "moves 5" in page(game, language="fr", draft=True)[0].text
    assert page(game)[1].findings == ()


def test_a_translator_can_allow_other_numbers_until_the_source_changes(game):
    file = translate(game, "fr", {"A party moves 4 squares.": "Un détachement avance de 10 cm."})
    file.find("A party moves 4 squares.").tcomment = "In cm.\nallow: translation-differs"
    file.save()
    assert told(game) == []
    replace_in(game, "moves 4", "moves 5")
    assert translate(game, "fr").find("A party moves 5 squares.").tcomment == "In cm."


def test_a_term_is_translated_the_same_way_throughout(game):
    text = "A party moves 4 squares."
    translate(game, "fr", {text: "Les détachements avancent de 4 cases."})
    assert told(game) == []
    file = translate(game, "fr", {text: "Une escouade avance de 4 cases."})
    assert told(game) == [
        ("translation-term", "“Party” is “Détachement” in French, but not in this text")
    ]
    file.find("Party").tcomment = "forms: escouade"
    file.save()
    assert told(game) == []


def test_a_rule_that_names_a_result_code_uses_its_translation(game):
    replace_in(game, "Roll on [[fire]].", "Roll on [[fire]]. Each H counts.")
    text = "Roll on [[fire]]. Each H counts."
    file = translate(game, "fr", {text: "Lancez sur [[fire]]. Tout H compte."})
    assert "“H” is “T”." in file.find(text).comment
    assert [code for code, _ in told(game)] == ["translation-term"]
    translate(game, "fr", {text: "Lancez sur [[fire]]. Tout T compte."})
    assert told(game) == []


def test_updating_keeps_what_the_translator_and_their_program_wrote(game):
    file = polib.pofile(str(po_of(game)))
    file.metadata["Last-Translator"], file.header = "A. Translator", "Our glossary is elsewhere."
    file.find("Turn").tcomment, file.find("Turn").flags = "Not virage.", ["max-length:20"]
    file.save()
    replace_in(game, "      - Roll on [[fire]].\n", "")
    file = translate(game, "fr")
    assert file.metadata["Last-Translator"] == "A. Translator" and "glossary" in file.header
    assert (file.find("Turn").tcomment, file.find("Turn").flags) == (
        "Not virage.",
        ["max-length:20"],
    )
    assert [entry.msgstr for entry in file.obsolete_entries()] == ["Lancez sur [[fire]]."]
    run("translate", game, "fr")
    data = po_of(game).read_bytes()
    assert run("translate", game, "fr").exit_code == 0 and po_of(game).read_bytes() == data


def test_one_word_can_have_a_translation_for_each_block(game):
    replace_in(game, "title: Aid", "title: Turn")
    file = translate(game, "fr", None, "--split", "Turn")
    file.find("Turn", msgctxt="cards/aid").msgstr = "Virage"
    file.save()
    text = page(game, language="fr")[0].text
    assert "Virage" in text and "Tour" in text and told(game) == []


def test_a_code_is_apart_from_the_same_letter_elsewhere_and_from_other_meanings(tmp_path):
    tables = "".join(
        f"  {name}: {{grid: [[Roll, X], [1, D]], legend: {{D: {meaning}}}}}\n"
        for name, meaning in (("a", "Dead"), ("b", "Dazed"), ("c", "Dead"))
    )
    game = write(tmp_path, f"notes: {{n: D}}\ntables:\n{tables}", "game.yaml")
    contexts = {entry.msgctxt for entry in translate(game, "fr") if entry.msgid == "D"}
    assert contexts == {None, *(f"result code, tables/{name}" for name in "abc")}


def test_two_codes_of_a_table_cannot_become_one(game):
    replace_in(game, "{H: One hit}", "{H: One hit, T: Tired}")
    translate(game, "fr", {"Tired": "Fatigué"})
    assert ("translation-differs", "is also what the code T prints in the same table") in [
        (code, message.partition("” ")[2]) for code, message in told(game)
    ]


def test_a_counted_word_follows_its_value(tmp_path):
    game = write(tmp_path / "g", "values: {far: 2}\nnotes: {n: 'Go [[far]] squares.'}", "game.yaml")
    text = "Go [[far]] squares."
    file = translate(game, "pl", {text: "Idź [[far]] {pole|pola|pól}."})
    assert "{form for 1|form for 2|form for 5}" in file.find(text).comment
    for value, words in ((2, "2 pola"), (5, "5 pól")):
        replace_in(game, "far: 2", f"far: {value}")
        aidcard.build(game, tmp_path / "out", language="pl", only="html")
        assert f"Idź {words}." in Page(tmp_path / "out/g/pl/card.html").text


def test_a_language_swaps_its_paper_a_picture_and_a_font(tmp_path):
    from pypdf import PdfReader

    from aidcard.resources import LAYOUTS

    settings = "fr: {paper: a4, pictures: {en.svg: fr.svg}, font: [own.ttf]}"
    game = write(
        tmp_path / "g", f"translations: {{{settings}}}\nnotes: {{n: '![](en.svg)'}}", "game.yaml"
    )
    for name in ("en", "fr"):
        text = f'<text y="20" font-size="12">Words{name}</text>'
        write(
            game.parent,
            f'<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30">{text}</svg>',
            f"{name}.svg",
        )
    shutil.copy(LAYOUTS / "fonts/Alegreya-Regular.ttf", game.parent / "own.ttf")
    aidcard.build(game, tmp_path / "out", language="all", only="pdf")
    for name, file, width in (("en", "card.pdf", 612), ("fr", "fr/card.pdf", 595)):
        reader = PdfReader(path := tmp_path / "out/g" / file)
        assert f"Words{name}" in pdf_text(path) and round(reader.pages[0].mediabox.width) == width
        fonts = [
            f.get_object()["/BaseFont"] for f in reader.pages[0]["/Resources"]["/Font"].values()
        ]
        assert len(fonts) > 0
    english, french = ((tmp_path / "out/g" / f).read_bytes() for f in ("card.pdf", "fr/card.pdf"))
    replace_in(game, ", font: [own.ttf]", "")
    aidcard.build(game, tmp_path / "out", language="all", only="pdf")
    assert (tmp_path / "out/g/card.pdf").read_bytes() == english
    assert (tmp_path / "out/g/fr/card.pdf").read_bytes() != french


def test_a_script_with_no_font_gives_a_few_errors_that_say_where_to_add_one(game):
    translate(
        game,
        "ko",
        lambda text: (
            "가" + "".join(c for c in text if c in "34")
            if "[" not in text and "{" not in text
            else ""
        ),
    )
    errors = [f for f in aidcard.check(game, language="ko") if f.code == "missing-glyph"]
    assert 1 <= len(errors) <= 3 and errors[0].file.endswith("ko.po")
    assert "`translations: {ko: {extra-fonts: [my-font.ttf]}}`" in errors[0].hint


def test_languages_keep_each_others_files_until_the_game_changes(game):
    out = game.parent.parent / "out"
    page(game)
    assert page(game, language="fr")[1].removed == () and (out / "raid/aid.html").exists()
    assert page(game)[1].removed == () and (out / "raid/fr/aid.html").exists()
    replace_in(game, "      - Roll on [[fire]].\n", "")
    page(game)
    assert not (out / "raid/fr").exists()


def test_nothing_private_is_shared_in_a_translation(tmp_path):
    notes = "{open: 'See [[plan]].', plan: {title: Ambush, text: Wait., private: true}}"
    game = write(tmp_path / "g", f"notes: {notes}\ncards: {{aid: {{front: [open]}}}}", "game.yaml")
    words = {"See [[plan]].": "Voir [[plan]].", "Ambush": "Embuscade", "Wait.": "Attendez."}
    translate(game, "fr", words)
    built = aidcard.build(game, tmp_path / "out", language="fr", only="html")
    text = "".join(output.path.read_text("utf-8") for output in built.outputs)
    assert "Voir" in text and not [w for w in ("Embuscade", "Attendez", "Ambush") if w in text]


def test_errata_compare_what_the_players_of_a_language_have(game):
    old = Path(shutil.copytree(game.parent, game.parent.parent / "old"))
    replace_in(game, "moves 4", "moves 5")
    corrected = {"A party moves 5 squares.": "Un détachement avance de 5 cases.", "Turn": "Manche"}
    translate(game, "fr", corrected)
    out = game.parent.parent / "out"
    assert run("errata", game, "--since", old, "--language", "fr", "-o", out).exit_code == 0
    text = (out / "raid/fr/errata.md").read_text("utf-8")
    assert "de **4** cases" in text and "de **5** cases" in text and "Manche" in text
    assert "squares" not in text


def test_an_unknown_language_or_a_misnamed_file_is_reported(game):
    done = run("build", game, "--language", "de")
    assert done.exit_code == 1 and "its languages are en, fr" in done.output
    assert "not a language code" in run("translate", game, "French").output
    assert "the game itself is in `en`" in run("translate", game, "en").output
    shutil.copy(po_of(game), po_of(game).with_name("fr (1).po"))
    assert [code for code, _ in told(game)] == ["unused-translation"]
    assert aidcard.load(game).languages == ("en", "fr")


def test_the_drowned_road_is_complete_in_french_and_flags_only_what_changes(tmp_path):
    folder = Path(shutil.copytree(bundled_games()["drowned-road"].parent, tmp_path / "road"))
    assert aidcard.load(folder / "smugglers").languages == ("en", "fr")
    assert told(folder) == told(folder / "smugglers") == []
    replace_in(folder / "rules.yaml", "Turns 5 to 8 are Night", "Turns 5 to 9 are Night")
    replace_in(folder / "tables.yaml", "+2 for the Salters", "+3 for the Salters")
    replace_in(folder / "game.yaml", "allowance: 4", "allowance: 5")
    for game in (folder, folder / "smugglers"):
        ((code, message),) = told(game)
        assert code == "stale-translation" and "Turns 5 to [-8-]{+9+} are" in message
