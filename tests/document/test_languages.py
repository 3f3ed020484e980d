import re
import tomllib

import pytest

from aidcard.analysis.citations.finder import Cues
from aidcard.model.language import needs_font
from aidcard.model.phrases import BLANK, Phrases, built_in, languages
from aidcard.resources import LAYOUTS
from aidcard.text.fonts import Fonts
from helpers import Page, built, faults, pdf_pages, write
from typesetting import block_font, saved

GAME = """
    sides: {a: Rot}
    sequences:
      s:
        steps:
          - {title: Eins, side: a, steps: [{when: es regnet, text: A}, {when: bei Nacht, text: B}]}
          - {title: Zwei, until: alle passen}
    tables: {t: {roll: d6, target: {at-least: 5}, modifiers: [+1 bergab]}}
    """
WORD = "Bewegungspunktekostenübersicht"


@pytest.mark.parametrize("language", languages())
def test_each_language_has_every_word_with_its_blanks_and_glyphs(language):
    english, own = built_in("en"), built_in(language)
    assert own.keys() == english.keys()
    for key, phrase in own.items():
        assert set(BLANK.findall(phrase)) == set(BLANK.findall(english[key])), key
    assert bool(Fonts().lacks("".join(own.values()))) == needs_font(language)
    assert all(Phrases(language, {}).signals(kind) for kind in ("when", "until", "new-turn"))


NUMBERS = {
    "en": "zero each both third four fifth six seven eighth nine ten eleven twelfth",
    "de": "null einem beiden dreimal vierte fünf sechs siebten acht neun zehn elf zwölf",
    "fr": "zéro une double troisième quatre cinq six sept huit neuvième dix onze douze",
    "es": "cero una ambos tercer cuatro quinta seis siete ocho nueve diez once doce",
    "it": "zero una entrambi terzo quattro cinque sei sette otto nona dieci undici dodici",
    "pl": "zero jedną dwóch trzeciej czterema pięciu szósty siedem ośmiu dziewięć dziesiątej"
    " jedenaście dwunastu",
    "pt": "zero uma duas três quarto cinco seis sétima oito nove dez onze doze",
    "nl": "nul één beide derde vier vijf zesde zeven achtste negen tien elf twaalf",
    "ru": "ноль одну дважды трёх четвёртый пяти шестой семь восьми девять десятая одиннадцать"
    " двенадцати",
    "ja": "ゼロ ひとつ 両方 三 四 五 六 七 八 九 十 十一 十二",
    "zh": "零 一 两 三 四 五 六 七 八 九 十 十一 十二",
}


@pytest.mark.parametrize("language", NUMBERS)
def test_each_word_for_a_number_matches_only_that_number(language):
    patterns = Phrases(language, {}).signals("numbers")
    edge = "" if needs_font(language) else r"\b"
    found = [
        [n for n, pattern in enumerate(patterns) if re.search(f"{edge}(?:{pattern}){edge}", word)]
        for word in NUMBERS[language].split()
    ]
    assert found == [[n] for n in range(13)]


@pytest.mark.parametrize("language", languages())
def test_each_language_has_every_kind_of_signal(language):
    known = tomllib.loads((LAYOUTS / "languages" / "signals.toml").read_text("utf-8"))
    assert known[language].keys() == known["en"].keys()
    assert not Cues(Phrases(language, {})).has_unit(" zzz")


@pytest.mark.parametrize(
    ("language", "count", "words"),
    [
        ("ru", 2, "(не более 2 раз)"),
        ("ru", 21, "(не более 21 раза)"),
        ("pl", 5, "(najwyżej 5 razy)"),
    ],
)
def test_a_limit_has_the_plural_of_its_number(language, count, words):
    assert Phrases(language, {})("max-many", count=count) == words


def test_japanese_words_are_used_with_a_font_that_has_them(tmp_path):
    letters = set("".join(built_in("ja").values())) - {" "}
    (tmp_path / "ja.ttf").write_bytes(saved(block_font(letters).font))
    text = f"{GAME}language: ja-JP\n    theme: {{extra-fonts: [ja.ttf]}}"
    assert "5以上成功" in Page(built(tmp_path, text, only="html") / "card.html").text


def test_a_japanese_game_with_latin_text_and_no_font_keeps_the_english_words(tmp_path):
    text = Page(built(tmp_path, f"{GAME}language: ja", only="html") / "card.html").text
    assert "5 or moreSuccess" in text


@pytest.mark.parametrize("theme", ["", "theme: {extra-fonts: [few.ttf]}"])
@pytest.mark.parametrize("language", ["ja", "zh-Hans"])
def test_a_language_with_no_complete_font_is_one_error(language, theme, tmp_path):
    (tmp_path / "few.ttf").write_bytes(saved(block_font("森").font))
    text = f"title: 森林\nlanguage: {language}\nnotes: {{a: 山, b: 川}}\n{theme}"
    assert faults(write(tmp_path, text)) == [("missing-glyph", 2)]


def test_a_german_card(tmp_path):
    text = Page(built(tmp_path, f"{GAME}language: de-CH", only="html") / "card.html").text
    for words in (
        "Nur Rot",
        "Wenn es regnet",
        "b.bei Nacht",
        "Wiederholen, bis alle",
        "5 oder mehrErfolg",
    ):
        assert words in text


def test_a_games_own_words_stay_text(tmp_path):
    words = "words: {at-least: 'ab {number} {number.real}', modifiers-roll: <b>Boni</b>}"
    text = Page(built(tmp_path, GAME + words, only="html") / "card.html").text
    assert "ab 5 {number.real}Success" in text and "<b>Boni</b>" in text


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("pl", "Zacznij następną turę"),
        ("pt", "Próxima rodada"),
        ("nl", "Volgende speelronde"),
        ("ru", "Начните следующий ход"),
        ("ja", "次のターンへ進む"),
        ("zh", "进入下一回合"),
    ],
)
def test_the_start_of_a_turn(language, text):
    say = Phrases(language, {})
    assert say.starts_turn(text) and not say.starts_turn(say("web-next"))


def test_a_loop_of_turns_is_known_in_its_language(tmp_path):
    flow = "flows: {f: {nodes: {a: {text: Ziehen, next: b}, b: {text: Nächste Runde, next: a}}}}"
    assert faults(write(tmp_path, flow)) == [("endless-loop", 1)]
    assert faults(write(tmp_path, f"language: de\n{flow}")) == []


@pytest.mark.parametrize(
    "block",
    [
        f"notes: {{b: Die {WORD}}}",
        f"tables: {{b: {{grid: [[Art, {WORD}], [Wald, Die {WORD}]]}}}}",
        f"flows: {{b: {{nodes: {{a: {{text: Die {WORD}, end: true}}}}}}}}",
    ],
    ids=["note", "table", "flow"],
)
def test_language_hyphenates_what_would_not_fit(block, tmp_path):
    text = f"{block}\ncards: {{c: {{size: poker, min-type: 15, front: [b]}}}}"
    assert faults(write(tmp_path, text), layout=True) == [("overflow", 1)]
    (page,) = pdf_pages(built(tmp_path, f"{text}\nlanguage: de", only="pdf") / "c.pdf")
    assert re.search("Be-?we-?gungs-?punk-?te-?kos-?ten-?über-?sicht", page) and "-" in page
