"""A book's passages and lists, before they have pages."""

import pytest

from aidcard.document.book import resolve_book
from aidcard.document.inline import inlines_of, plain
from aidcard.layout.book.format import book_format
from aidcard.project.games import load_and_check
from helpers import write


def composed(folder, text):
    checked = load_and_check(write(folder, text), None)
    context = checked.context
    return [resolve_book(context, book, None, False) for book in checked.game.books]


@pytest.fixture
def books(tmp_path):
    write(tmp_path, '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>', "map.svg")
    return composed(
        tmp_path,
        """
        terms: {MP: Movement point}
        notes: {combat: "Roll, as in [[map]]."}
        books:
          rules:
            title: Rules
            rules:
              - title: Combat
                text: Spend an MP. See [[map]].
                figure: {id: map, image: map.svg}
                rules: [{title: Resolving, show: combat}]
          play: {prefix: P, rules: [{title: Set-up, text: "See [[map]]."}]}
        """,
    )


def test_a_figure_of_another_book_names_that_book(books):
    rules, play = ([plain(inlines_of(each.body)) for each in book.passages] for book in books)
    assert "Spend an MP. See Figure\xa01." in rules and "See Figure\xa01 (Rules)." in play
    (shown,) = (each.panel for each in books[0].passages if each.panel)
    assert plain(inlines_of(shown.lead[0].entries[0].body)) == "Roll, as in Figure\xa01."


def test_a_chapter_is_not_its_own_sub_entry(books):
    lines = [(each.passage.depth, plain(each.passage.title)) for each in books[0].index[1:]]
    assert lines[:3] == [(0, "Combat\xa01"), (1, "Resolving\xa01.1"), (0, "MP\xa01")]


def test_the_glossary_runs_on_as_a_last_chapter(books):
    chapters = [(each.chapter, each.opens) for each in books[0].passages if each.kind == "chapter"]
    assert chapters == [("Combat", "chapter"), ("Glossary", "chapter")]


def test_each_doubt_on_a_cover_has_its_own_sign_and_no_running_foot_has_one(tmp_path):
    (book,) = composed(
        tmp_path,
        """
        title: The [[year]] Campaign
        values: {year: {text: 1807, unsure: Smudged}}
        books: {rules: {unsure: Torn, rules: [Move.]}}
        """,
    )
    frame, (note,) = book.frame, book.cover[-1].footnotes
    assert (plain(frame.game), plain(frame.title)) == ("The 1807† Campaign", "Rules‡")
    assert "† Unsure: Smudged" in plain(frame.footer)
    assert plain((*note.key, *inlines_of(note.body))) == "‡Unsure: Torn"
    assert plain(book_format(book).edition) == "The 1807 Campaign"
