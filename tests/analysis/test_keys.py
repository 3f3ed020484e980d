"""Keys and modifiers as people type them."""

import tomllib
from fractions import Fraction
from math import inf

import pytest

from aidcard.analysis.odds.amounts import effect_of
from aidcard.analysis.odds.column_keys import read_axis
from aidcard.analysis.odds.keys import is_endless, read_keys
from aidcard.analysis.odds.lookup import TableLookup
from aidcard.document.typography import signed
from aidcard.model.game import Game
from aidcard.model.phrases import languages
from aidcard.model.ranges import Style, parse_numbers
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
    "901-1,000": [(901, 1000)],
}


@pytest.mark.parametrize("keys", SPELLINGS)
def test_spellings_of_a_roll(keys):
    read = {key: list(parse_numbers(key).stretches) for key in keys.split("|")}
    assert read == dict.fromkeys(read, SPELLINGS[keys])


@pytest.mark.parametrize("key", ["1 or", "1,", "up to", "7 or so", "1 2", "#1", "1234567890"])
def test_an_incomplete_key_is_not_read(key):
    assert parse_numbers(key) is None


def test_each_language_has_every_kind_of_word():
    known = tomllib.loads((LAYOUTS / "languages" / "keys.toml").read_text("utf-8"))
    assert set(known) == set(languages())
    assert all(words.keys() == known["en"].keys() for words in known.values())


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
        ("1/2|1½:1|2:1-3:1|4 to 1 (auto)", {1: "1/2", 1.5: "1½:1", 3.5: "2:1-3:1"}),
    ],
)
def test_odds_round_down(keys, wanted):
    assert {value: key_at(keys, value, odds=True) for value in wanted} == wanted


def test_odds_past_the_last_column_use_beyond_if_it_has_a_sentence():
    found = [key_at("1:1|2:1", value, odds=True, explicit_ends=(False, True)) for value in (2.9, 3)]
    assert found == ["2:1", "right"]


@pytest.mark.parametrize("language", ["", "en", "de", "nl"])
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
        ("Turn 1|Turn 2-3", {3: "Turn 2-3"}),
    ],
)
def test_a_number_picks_the_key_that_covers_it(keys, wanted, language):
    assert {value: key_at(keys, value, language) for value in wanted} == wanted


def test_the_language_decides_an_ambiguous_decimal_mark():
    assert key_at("1,250|2,500", 1250, "en") == key_at("1,250|2,500", 1.25, "de") == "1,250"
    assert key_at("1.250|2.500", 1.25, "en") == key_at("1.250|2.500", 1250, "fr") == "1.250"
    for text, language in ("1,250", "nl"), ("1.250", ""), ("2.000", "en"), ("2,000", "de"):
        assert read_axis([text, "9999"], Game(language=language)).keys[0].unclear == "thousands"


def test_open_ends_of_names_and_numbers():
    assert all(map(is_endless, ["6:1+", "ab 7", "Veteran or better", "4+ hexes", "<0,5"]))
    assert not any(map(is_endless, ["from 1 to 2", "Lower deck", "3-1"]))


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
