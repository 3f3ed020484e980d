"""A translation may write a number in its own way, but may not have another."""

import pytest

from aidcard.model.phrases import Phrases
from aidcard.translation.differences import difference, phrase_difference


def found(source, translation, language="fr"):
    return difference(source, translation, (Phrases("en", {}), Phrases(language, {})))


@pytest.mark.parametrize(
    ("source", "translation", "language"),
    [
        ("Pay 1,000 gold, or 1.5 each.", "Payez 1\u202f000 pièces, ou 1,5 chacun.", "fr"),
        ("Roll 1d6, then 2d6+1.", "Wirf W6, dann 2W6 + 1.", "de"),
        ("Roll 2d6.", "Lancez deux dés à 6 faces.", "fr"),
        ("Move two cubes once.", "キューブを２個、1回動かす。", "ja"),
        ("Subtract: -1 in rain", "雨天では-1", "ja"),
        ("On 1-3, or at 2:1", "Sur 1 à 3, ou à 2 : 1", "fr"),
        ("On 1, 2, 3", "Sur 1,2,3", "fr"),
        ("6 or more", "6 ou plus", "fr"),
        ("The 1st turn costs 1½.", "Le 1er tour coûte 1 ½.", "fr"),
        ("−2 at Night", "-2 la nuit", "fr"),
        ("[[a]] and [[b|these rules]], [[a]]", "[[b|ces règles]] et [[a]]", "fr"),
        ("Both sides have a leader.", "Chaque camp a un chef.", "fr"),
        ("Use two six-sided dice.", "Nimm zwei sechsseitige Würfel.", "de"),
        ("Both may use a new ship.", "Les deux peuvent prendre un navire neuf.", "fr"),
        ("Two turns", "Två drag", "sv"),
    ],
)
def test_the_same_numbers(source, translation, language):
    assert found(source, translation, language) == ""


@pytest.mark.parametrize(
    ("source", "translation", "words"),
    [
        ("It costs 3 MP.", "Cela coûte 2 PM.", "has 2 where the source has 3"),
        ("On 1-3", "Sur 1-4", "has 4 where the source has 3"),
        ("Roll 2d6.", "Lancez 1d6.", "lacks the number 2"),
        ("Roll d6.", "Lancez d8.", "has 8 where the source has 6"),
        ("Roll d6+1.", "Lancez d6-1.", "has 1 where the source has +1"),
        ("Add -1.", "Ajoutez +1.", "has +1 where the source has -1"),
        ("At 2:1", "À 1:2", "has 1:2 where the source has 2:1"),
        ("Range ≤4 hexes", "Portée ≥4 cases", "has ≥ where the source has ≤"),
        ("6 or more", "6 ou moins", "means other numbers"),
        ("Move two cubes.", "Déplacez trois cubes.", "has “trois” where the source has “two”"),
        ("Move two cubes.", "Déplacez 3 cubes.", "adds the number 3"),
        ("Roll two dice.", "Lancez un dé.", "lacks the number “two”"),
        ("Once a turn", "Deux fois par tour", "adds the number “deux”"),
        ("Go to B5.", "Allez en C5.", "has C5 where the source has B5"),
        ("A **group** moves.", "Un **groupe avance.", "no partner"),
        ("Do:\n\n- this\n- that", "Faites :\n\n- ceci et cela", "1 items in lists"),
        ("See 5.1.", "Voir 1.5.", "has 1.5 where the source has 5.1"),
        ("Lose 2, then 2.", "Perdez 2.", "lacks the number 2"),
        ("See [[fire]].", "Voir [[tir]].", "has [[tir]] where the source has [[fire]]"),
        ("See [[fire]].", "Voir [[fire].", "lacks the link [[fire]]"),
        ("Plain", "![x](../secret.png)", "adds the link ../secret.png"),
        ("[Red]{colour=red}", "[Rouge]{colour=rouge}", "has {colour=rouge}"),
        ("Many squares", "Des {case|cases}", "has no number before {case|cases}"),
    ],
)
def test_other_numbers_or_links(source, translation, words):
    assert words in found(source, translation)


def test_a_built_in_phrase_keeps_its_blanks():
    assert phrase_difference("{count} times", "{count} {raz|razy}") == ""
    assert "{antal}" in phrase_difference("{count} times", "{antal} gånger")
