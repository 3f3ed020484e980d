"""Plurals, alphabetical order and the names of languages."""

import pytest

from aidcard.document.book.lists import _initial, _sort_key
from aidcard.locales import name_of, plural_examples
from aidcard.model.phrases import Phrases


@pytest.mark.parametrize(
    ("language", "counts"),
    [
        ("pl", {1: "a", 2: "b", 5: "c", 12: "c", 21: "c", 22: "b"}),
        ("ru", {1: "a", 2: "b", 5: "c", 11: "c", 21: "a"}),
        ("fr", {0: "a", 1: "a", 2: "b"}),
        ("en", {0: "b", 1: "a", 2: "b"}),
        ("ja", {1: "a", 2: "a"}),
    ],
)
def test_a_phrase_takes_the_form_that_goes_with_its_number(language, counts):
    say = Phrases(language, {"max-many": "{count} {a|b|c}"})
    assert {n: say("max-many", count=n) for n in counts} == {
        n: f"{n} {form}" for n, form in counts.items()
    }


def test_each_form_has_an_example():
    assert list(plural_examples("pl").values()) == [1, 2, 5]


@pytest.mark.parametrize(
    ("language", "words", "initials"),
    [
        ("fr", "Eau Écluse Effet Œil Zone", "E E E O Z"),
        ("de", "Abend Ärger Azur", "A A A"),
        ("sv", "Azur Zon Åker Ärlig", "A Z Å Ä"),
        ("es", "Nube Ñandú Oro", "N Ñ O"),
        ("pl", "Las Lutnia Ładunek Szyk Śnieg", "L L Ł S Ś"),
        ("cs", "Cukr Hrad Chata Idea", "C H Ch I"),
        ("ru", "Атака Ежи Ёлка Ель Иск Йод", "А Е Е Е И Й"),
        ("zh", "安 兵 车", "  "),
        ("not a code", "“Alpha” beta Gamma", "A B G"),
    ],
)
def test_an_index_sorts_by_the_rules_of_its_language(language, words, initials):
    words = words.split()
    assert sorted(set(words), key=lambda word: _sort_key(word, language)) == words
    assert " ".join(_initial(word, language) for word in words) == initials


def test_a_language_is_named_in_itself():
    codes = ["fr", "pt-BR", "ja", "qq"]
    assert list(map(name_of, codes)) == ["Français", "Português (Brasil)", "日本語", "qq"]
    assert name_of("de", "en") == "German"
