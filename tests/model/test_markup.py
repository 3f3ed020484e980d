import pytest
from hypothesis import given
from hypothesis import strategies as st

from aidcard.model.markup import Listing, Run, parse_body, parse_line
from aidcard.model.text import Prose
from helpers import seeded


@pytest.mark.parametrize(
    "text",
    [
        *("> 5", "#3", "-", "<b>bold</b>", "* Fire may spread", "1. First", "2R* or 4H*"),
        *("2*3*4", "2R*/4H*", "R*H*", "(*) and (*)", "1** or 2**", "a_b_c", "&amp;", "`code`"),
        *("[2](3)", "[x](javascript:alert(1))", "[optional]", r"C:\games\#1", "~~x~~", "[[]]"),
    ],
)
def test_what_is_not_markup_prints_as_typed(text):
    assert parse_line(text) == (Run(text),)
    assert Prose(text).body == ((Run(text),),)


def test_emphasis_and_links():
    assert parse_line("**a** _b_ [c](https://example.org) [[d]] *[[e|f]]*") == (
        *(Run("a", bold=True), Run(" "), Run("b", italic=True), Run(" ")),
        *(Run("c", url="https://example.org"), Run(" "), Run("", link="d"), Run(" ")),
        Run("f", italic=True, link="e"),
    )


def test_a_backslash_hides_markup():
    assert parse_line(r"\*a\* \[\[b\]\] \|") == (Run("*a* [[b]] |"),)


def test_lists_keep_their_numbers():
    assert parse_body("Do:\n\n3. this\n7. that") == (
        (Run("Do:"),),
        Listing((("3.", ((Run("this"),),)), ("7.", ((Run("that"),),)))),
    )


def test_lists_nested_past_reason_lose_nothing():
    assert parse_body("One\n" + "- " * 200 + "deep")[-1][-1].text.endswith("deep")


@seeded(300)
@given(st.text("ab1 *_[]()|\\!-+.#>\n`<&", max_size=30))
def test_no_letter_is_lost(text):
    def kept(body):
        for part in body:
            if isinstance(part, Listing):
                yield from (marker + "".join(kept(item)) for marker, item in part.items)
            else:
                yield from (run.text + run.link + run.url + run.image for run in part)

    printed = "".join(kept(Prose(text).body))
    assert sorted(filter(str.isalnum, printed)) == sorted(filter(str.isalnum, text))
