import pytest

from aidcard.document.inline import Inline
from aidcard.document.typography import typeset


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("-1 or -1d6, (-2), +1/-1", "−1 or −1d6, (−2), +1/−1"),
        ("1-3, 2 -4, well-led, - so", "1-3, 2 -4, well-led, - so"),
        ("""a "ship's log" of '45""", "a “ship’s log” of ’45"),
        ("""within 6" or 2'""", "within 6″ or 2′"),
        ('"Move 6" first', "“Move 6” first"),
        ("see (3.1)", "see\xa0(3.1)"),
    ],
)
def test_signs_and_quotes(typed, printed):
    assert typeset((Inline(typed),), ("“", "”"))[0].text == printed


def test_quotes_follow_the_language_and_cross_emphasis():
    words = Inline('"'), Inline("Halt", bold=True), Inline('"')
    assert [inline.text for inline in typeset(words, ("„", "“"))] == ["„", "Halt", "“"]
