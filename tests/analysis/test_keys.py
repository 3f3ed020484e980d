"""Keys and modifiers as people type them."""

import re
import tomllib
from fractions import Fraction
from math import inf

import pytest

from aidcard.analysis.odds.amounts import effect_of
from aidcard.analysis.odds.column_keys import read_axis
from aidcard.analysis.odds.keys import is_endless, read_keys
from aidcard.analysis.odds.lookup import TableLookup
from aidcard.document.typography import signed
from aidcard.importers.tables.keys import die_in
from aidcard.model.dice import Roll
from aidcard.model.game import Game
from aidcard.model.phrases import Phrases, languages
from aidcard.model.ranges import Style, parse_key, parse_numbers, patterns
from aidcard.project.games import load_and_check
from aidcard.resources import LAYOUTS
from helpers import write

SPELLINGS = {
    "1 or 2|1 and 2|1 & 2|1; 2|1 oder 2|1 ou 2|1 o 2|1 y 2|1 e 2": [(1, 1), (2, 2)],
    "1, 3 or 5|1, 3, or 5|1,3,5|1, 3 und 5": [(1, 1), (3, 3), (5, 5)],
    "1 thru 2|From 1 to 2|between 1 and 2|1 bis 2|von 1 bis 2|de 1 à 2|1 a 2|da 1 a 2"
    "|entre 1 y 2|1...2|1\xa0–\xa02": [(1, 2)],
    "7 and up|7 or better|at least 7|more than 6|over 6|7 & up|ab 7|7 oder höher|über 6|7 ou plus"
    "|7 et +|plus de 6|7 o más|7 o mas|al menos 7|7 o più|7 o piu|almeno 7|≧7": [(7, inf)],
    "up to 2|under 3|2 or worse|no more than 2|bis 2|höchstens 2|2 ou moins|jusqu'à 2|moins de 3"
    "|hasta 2|2 o menos|fino a 2|meno di 3": [(-inf, 2)],
    "2 or less or 12": [(-inf, 2), (12, 12)],
    "1 or more than 5": [(1, 1), (6, inf)],
    "-3 bis −1|from -3 to -1": [(-3, -1)],
    "1 lub 2|1 i 2|1 или 2|1 и 2|1または2|1か2|1、2|1或2|1 或 2|1和2|１，２": [(1, 1), (2, 2)],
    "1 do 3|od 1 do 3|de 1 até 3|1 t/m 3|van 1 tot en met 3|tussen 1 en 3|от 1 до 3|с 1 по 3"
    "|1～3|１〜３|1から3まで|1至3|从1到3": [(1, 3)],
    "6 lub więcej|6 lub wiecej|co najmniej 6|od 6|powyżej 5|6 ou mais|pelo menos 6|acima de 5"
    "|6 of meer|6 of hoger|vanaf 6|meer dan 5|6 или больше|6 и выше|не менее 6|Больше 5"
    "|6以上|６以上|6 以上|5より大きい|6或更多|6及以上|至少6|大于5|大于等于6": [(6, inf)],
    "3 lub mniej|do 3|3 w dół|nie więcej niż 3|poniżej 4|3 ou menos|até 3|abaixo de 4|3 of minder"
    "|t/m 3|onder de 4|3 или меньше|до 3|не более 3|менее 4|3以下|4未満|3或更少|不超过3|小于4": [
        (-inf, 3)
    ],
    "2以下または12|2或更少或12|2 lub mniej lub 12": [(-inf, 2), (12, 12)],
    "901-1,000": [(901, 1000)],
}


@pytest.mark.parametrize("keys", SPELLINGS)
def test_spellings_of_a_roll(keys):
    read = {key: list(parse_numbers(key).stretches) for key in keys.split("|")}
    assert read == dict.fromkeys(read, SPELLINGS[keys])


@pytest.mark.parametrize("key", ["1 or", "1,", "up to", "7 or so", "1 2", "#1", "1234567890"])
def test_an_incomplete_key_is_not_read(key):
    assert parse_numbers(key) is None


@pytest.mark.parametrize("key", ["1 of 2", "1 en 6", "1or2", "1e2", "1или2", "6以上3", "1或"])
def test_a_word_of_one_language_gives_no_meaning_to_a_key_in_another(key):
    assert parse_numbers(key) is None


def test_no_phrase_has_two_meanings():
    kinds = ("at-least", "at-most", "above", "below", "better", "worse", "range")
    meanings = {kind: kind for kind in kinds} | {"to": "range", "or": "list", "and": "list"}
    seen = {}
    for kind, meaning in meanings.items():
        for pattern in patterns(kind):
            for phrase in spellings(pattern if kind in kinds else f"# {pattern} #"):
                assert seen.setdefault(phrase, meaning) == meaning, phrase
    assert seen["# lub wiecej"] == "at-least" and seen["#から#まで"] == "range"
    for phrase, meaning in seen.items():
        parts = parse_key(phrase.replace("#", "3", 1).replace("#", "5"), Style())
        senses = ["exactly", "exactly"] if meaning == "list" else [meaning]
        assert [part.sense for part in parts] == senses, phrase


def spellings(pattern):
    """Every text that a pattern of words, groups, `|` and `?` matches."""
    pattern = pattern.replace(r"(?!\w)", "")
    if found := re.search(r"\(([^()]*)\)(\??)", pattern) or re.search(r"(\\?.)(\?)", pattern):
        choices = found[1].split("|") + [""] * len(found[2])
        before, after = pattern[: found.start()], pattern[found.end() :]
        return {text for choice in choices for text in spellings(before + choice + after)}
    return {pattern.replace("\\", "")}


@pytest.mark.parametrize("key", ["at-least", "at-most"])
@pytest.mark.parametrize("language", languages())
def test_the_key_that_we_print_for_a_target_is_read(language, key):
    assert parse_key(Phrases(language, {})(key, number=4), Style()) == ((key, 4, 4),)


@pytest.mark.parametrize("roll", ["2D6", "2W6", "2k6", "2K6", "2к6", "2К6", "2д6"])
def test_dice_as_each_language_writes_them(roll):
    assert Roll.parse(f"{roll}+1").throws == Roll.parse("2d6").throws
    assert die_in(f"Rzut ({roll})") == "2d6"


def test_each_language_has_every_kind_of_word():
    known = tomllib.loads((LAYOUTS / "languages" / "keys.toml").read_text("utf-8"))
    assert set(known) == set(languages())
    assert all(words.keys() - {"own"} == known["en"].keys() for words in known.values())


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        ("7 or better|4-6|3 or worse", [(7, inf), (4, 6), (-inf, 3)]),
        ("7 or better|8-9|10 or worse", [(-inf, 7), (8, 9), (10, inf)]),
        ("7 or better|8 or worse", [(-inf, 7), (8, inf)]),
        ("5 or better|otherwise", [(5, inf)]),
        ("1 hit|2-3 hits|4 or more hits", [(1, 1), (2, 3), (4, inf)]),
        ("01-50%|51-00%", [(1, 50), (51, 100)]),
        ("1†-2|3/4|5* (or more)", [(1, 2), (3, 3), (4, 4), (5, inf)]),
        ("Low (1-3)|High (4-6)", [(1, 3), (4, 6)]),
    ],
)
def test_keys_are_read_in_the_context_of_the_others(keys, wanted):
    read = read_keys(keys.split("|"), Style(slash="list", percentile=True), rolled=True)
    assert [part.whole() for key in read for part in key.parts] == wanted


def key_at(keys, value, language="", odds=False, explicit_ends=(False, False)):
    keys = keys.split("|")
    axis = read_axis(keys, Game(language=language), odds=odds)
    assert not any(key.unclear for key in axis.keys) and not axis.overlaps
    place = axis.place_at(Fraction(str(value)), explicit_ends)
    return "gap" if place is None else {-1: "left", len(keys): "right"}.get(place) or keys[place]


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        ("1:2|1:1|3:2|2:1", {0.4: "left", 0.5: "1:2", 1.49: "1:1", 1.5: "3:2", 9: "2:1"}),
        ("3-1|2-1|1-1", {0.9: "right", 2.8: "2-1", 3: "3-1"}),
        ("<1:2|1:2|4:1|>4:1", {0: "<1:2", 0.5: "1:2", 4: "4:1", 4.1: ">4:1"}),
        ("≤1:3|1:1|5:1+", {0.1: "≤1:3", 0.9: "≤1:3", 5: "5:1+"}),
        ("4:1|4:1+", {4: "4:1", 4.5: "4:1+"}),
        ("50%|100%|150%", {0.99: "50%", 1.5: "150%"}),
        ("50-99%|100-149%|150-199 %", {0.995: "50-99%", 1: "100-149%", 2: "right"}),
        ("unter 1:1|1 zu 1|1,5:1|2:1 oder mehr", {0.9: "unter 1:1", 1.4: "1 zu 1", 1.5: "1,5:1"}),
        ("1 do 1|2 para 1|3 tegen 1|4 к 1|5対1|6比1以上", {4.5: "4 к 1", 5: "5対1", 9: "6比1以上"}),
        ("1/2|1½:1|2:1-3:1|4 to 1 (auto)", {1: "1/2", 1.5: "1½:1", 3.5: "2:1-3:1"}),
    ],
)
def test_odds_round_down(keys, wanted):
    assert {value: key_at(keys, value, odds=True) for value in wanted} == wanted


def test_odds_past_the_last_column_use_beyond_if_it_has_a_sentence():
    found = [key_at("1:1|2:1", value, odds=True, explicit_ends=(False, True)) for value in (2.9, 3)]
    assert found == ["2:1", "right"]


@pytest.mark.parametrize("language", ["", "en", "de", "fi"])
@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        ("<0|0|1-3|5+", {-9: "<0", 0: "0", 3.5: "1-3", 4: "gap", 99: "5+"}),
        ("3|2|1", {0: "right", 1: "1", 4: "left"}),
        ("0.5-1|1.5-2|2.5-3", {1.2: "0.5-1", 2: "1.5-2", 3.5: "right"}),
        ("0,5-1|1,5-2|2,5+", {1: "0,5-1", 2: "1,5-2", 5: "2,5+"}),
        ("1/2|1|1½|2 1/2", {0.5: "1/2", 1.4: "1", 1.5: "1½", 2.5: "2 1/2"}),
        ("1-999|1,000-1,999|2,000+", {1.5: "1-999", 1500: "1,000-1,999"}),
        ("1-999|1.000-1.999|2.000+", {1.5: "1-999", 1500: "1.000-1.999"}),
        ("1-999|1\u202f000-1 999", {1500: "1\u202f000-1 999", 2000: "right"}),
        ("1,2|3,4|5,6", {2: "1,2", 4: "3,4"}),
        ("1-3|4/5|6+", {5: "4/5"}),
        ("up to 3|up to 6|over 6", {3: "up to 3", 4: "up to 6", 6.5: "over 6"}),
        ('0-6"|7-12"|13" or more', {7: '7-12"', 20: '13" or more'}),
        ("1 hex|2-3 hexes|4+ hexes", {3: "2-3 hexes"}),
        ("Short (1-3)|Long (4-9)", {4: "Long (4-9)"}),
        ("1 hex|2-3 hexen|4 of meer hexen", {9: "4 of meer hexen"}),
        ("1 punkt|2-4 punkty|5 punktów lub więcej", {3: "2-4 punkty"}),
        ("1 turno|2-3 turni", {3: "2-3 turni"}),
        ("1 unidade|2-3 unidades", {3: "2-3 unidades"}),
        ("1 гекс|2-4 гекса|не менее 5 гексов", {9: "не менее 5 гексов"}),
        ("1ヘクス|2～3ヘクス|4ヘクス以上", {3: "2～3ヘクス", 9: "4ヘクス以上"}),
        ("2命中以下|3命中以上", {0: "2命中以下", 9: "3命中以上"}),
        ("1格|2至3格|4格或更多", {3: "2至3格", 9: "4格或更多"}),
        ("1 t|2-3 t|4 t or more", {9: "4 t or more"}),
        ("Turn 1|Turn 2-3", {3: "Turn 2-3"}),
    ],
)
def test_a_number_picks_the_key_that_covers_it(keys, wanted, language):
    assert {value: key_at(keys, value, language) for value in wanted} == wanted


def test_the_language_decides_an_ambiguous_decimal_mark():
    assert key_at("1,250|2,500", 1250, "en") == key_at("1,250|2,500", 1.25, "de") == "1,250"
    assert key_at("1.250|2.500", 1.25, "en") == key_at("1.250|2.500", 1250, "fr") == "1.250"
    for text, language in ("1,250", "fi"), ("1.250", ""), ("2.000", "en"), ("2,000", "de"):
        assert read_axis([text, "9999"], Game(language=language)).keys[0].unclear == "thousands"


def test_open_ends_of_names_and_numbers():
    assert all(map(is_endless, ["6:1+", "ab 7", "Veteran or better", "4+ hexes", "<0,5"]))
    assert not any(map(is_endless, ["from 1 to 2", "Lower deck", "3-1", "Do nothing", "Ate well"]))


def test_a_hyphen_in_a_word_is_not_a_minus():
    assert signed("au-dessus de -1", True) == "au-dessus de −1"
    assert signed("0.5-1", True) == "0.5–1"


MODIFIERS = {
    "+1 to +3 for a scout|+1 to 3 for a scout|+1..+3|+1-3 if led|+1/+2/+3|+1, +2 or +3|+1 bis +3"
    "|+1 à +3|+1 a +3|+1d3 in a storm": ([(1, 3)], 1),
    "-1 to -2|−1/−2 in rain|-1 in rain (-2 in fog)|-1 or -2": ([(-2, -1)], 1),
    "+1 per hex|+1 for each gun|+1/hex|+1 DRM per 2 hexes|+1 je Feld|+1 für jede Kanone|+1 par case"
    "|+1 por cada cañón|+1 per ogni cannone|+1 per gun up to 3 hexes away": ([(1, 1)], inf),
    "+2 per gun (max +6)|+2 each, up to +6|+2 pro Kanone (höchstens +6)": ([(2, 2)], 3),
    "+1 or more for a bribe": ([(0, inf)], 1),
    "+1 to hit|+1 up to 3 hexes|+1 a 2 casillas|+1 at 3-4 hexes|+1 with a -2 leader|+1† uphill"
    "|+1 once per turn|+1 if each gun fires|+1 2nd line|+1 in rain, snow or fog": ([(1, 1)], 1),
}


@pytest.mark.parametrize("lines", MODIFIERS)
def test_what_a_modifier_can_add(lines, tmp_path):
    listed = ", ".join(f'"{line}"' for line in lines.split("|"))
    context = load_and_check(
        write(tmp_path, f"tables: {{t: {{modifiers: [{listed}]}}}}"), None
    ).check_context
    effects = (effect_of(modifier, context.index) for modifier in context.game.tables[0].modifiers)
    read = {
        line: (list(effect.amounts.stretches), effect.most)
        for line, effect in zip(lines.split("|"), effects, strict=True)
    }
    assert read == dict.fromkeys(read, MODIFIERS[lines])


@pytest.mark.parametrize(
    ("language", "line", "amounts", "most"),
    [
        ("pl", "+1 za każdy heks (maks. +3)", [(1, 1)], 3),
        ("pl", "+1k3 w burzy", [(1, 3)], 1),
        ("pt", "+1 por canhão, até +2", [(1, 1)], 2),
        ("nl", "+1 of +2 bij regen", [(1, 2)], 1),
        ("nl", "+1 bij regen of +2 bij mist", [(1, 2)], 1),
        ("ru", "+1 за каждый гекс (не более +3)", [(1, 1)], 3),
        ("ru", "+1 если каждый отряд стреляет", [(1, 1)], 1),
        ("ja", "+1 ユニット1個につき（最大+3）", [(1, 1)], 3),
        ("zh", "+1 每个单位", [(1, 1)], inf),
        ("zh", "+1 如果每个单位都开火", [(1, 1)], 1),
        ("", "+1 per gun (max of +3)", [(1, 1)], 3),
        ("", "+1 against an elk", [(1, 1)], 1),
    ],
)
def test_what_a_modifier_can_add_in_each_language(language, line, amounts, most, tmp_path):
    text = f"tables: {{t: {{modifiers: ['{line}']}}}}\n" + (language and f"language: {language}")
    context = load_and_check(write(tmp_path, text), None).check_context
    effect = effect_of(context.game.tables[0].modifiers[0], context.index)
    assert (list(effect.amounts.stretches), effect.most) == (amounts, most)


def test_or_better_follows_the_target_and_a_footnote_letter_is_not_cut_from_a_word(tmp_path):
    text = """
        tables:
          a: {roll: d6, target: {at-most: 2 or better}}
          b: {roll: d6, grid: [[R, X], [5 or more, a], [Sonst, b e]], footnotes: {e: Again}}
        """
    context = load_and_check(write(tmp_path, text), None).check_context
    for table in context.game.tables:
        lookup = TableLookup(table, context.index)
        chances = lookup.chances(lookup.scales[0])
        assert [chances[band] * 3 for band in lookup.scales[0].bands] == [1, 2]
