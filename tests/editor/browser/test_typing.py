"""The keys that work while a text is typed, on the page and in the panel."""

import re

import pytest

from editor.browser.conftest import BROWSER
from editor.browser.driving import png
from editor.browser.test_page import BOOK, CARD


def keys(editor, script):
    """Type some text, in which `<Key>` presses a key."""
    for n, part in enumerate(re.split("<(.+?)>", script)):
        (editor.press if n % 2 else editor.type)(part)


def text_at(editor, at):
    return editor.client.workspace.game.session.current().game.tree.nodes[at].value


B, I, LEFT, LINE = "<Control+b>", "<Control+i>", "<ArrowLeft>", "<Shift+Enter>"  # noqa: E741


@pytest.mark.parametrize(
    ("script", "text"),
    [
        (f"Pay {B}two coins{B} each.", "Pay **two coins** each."),
        (f"Pay {I}two coins{I} each.", "Pay *two coins* each."),
        (f"Pay{B} two {B}each.", "Pay **two** each."),
        (f"Pay {B}{I}two{B}{I} each.", "Pay ***two*** each."),
        (f"Pay {B}two {I}gold{I} coins{B}.", "Pay **two *gold* coins**."),
        (f"Pay {B}{B}two.", "Pay two."),
        (f"Pay cons{LEFT}{LEFT}{B}i", "Pay **coins**"),
        (f"{B}Pay two{LEFT}{B}", "**Pay** two"),
        (f"{B}Pay{LINE}two", "**Pay**\n\ntwo"),
        (f"- a{LINE}b{LINE}{LINE}Then", "- a\n- b\n\nThen"),
    ],
)
def test_keys_work_as_in_a_word_processor(edit, script, text):
    editor = edit(CARD)
    editor.retype(editor.word("Ships move"), "")
    keys(editor, f"<Delete>{script}<Enter>")
    editor.until(lambda: "Ships" not in text_at(editor, "notes/sail/text"))
    assert text_at(editor, "notes/sail/text").strip() == text


@pytest.mark.may_skip
@pytest.mark.skipif(BROWSER != "chromium", reason="only Chromium's driver can compose letters")
@pytest.mark.parametrize(("begun", "letters"), [("^", "ê"), ("にほ", "日本")])
def test_bold_applies_to_composed_letters(edit, begun, letters):
    editor = edit(CARD)
    editor.retype(editor.word("Ships move"), "")
    keys(editor, f"<Delete>Pay {B}")
    driver = editor.page.context.new_cdp_session(editor.page)
    caret = {"selectionStart": len(begun), "selectionEnd": len(begun)}
    driver.send("Input.imeSetComposition", {"text": begun, **caret})
    driver.send("Input.insertText", {"text": letters})
    editor.page.locator('.typed [style*="font-weight"]', has_text=letters).wait_for()
    keys(editor, f"tre{B} now<Enter>")
    editor.saved(f"Pay **{letters}tre** now")


def test_undo_brings_back_what_escape_dropped_in_a_field(edit):
    editor = edit(CARD)
    editor.click(editor.page.locator("#inspector").get_by_label("Language", exact=True))
    keys(editor, "de<Escape>")
    editor.until(lambda: editor.page.evaluate("document.activeElement.value") == "")
    keys(editor, "<Control+z><Enter>")
    editor.saved("language: de")


def test_enter_in_the_panel_starts_a_paragraph(edit):
    editor = edit(CARD)
    editor.click(editor.word("Ships move"))
    editor.page.locator("#keys", has_text="Shift+Enter").wait_for()
    editor.page.locator("#inspector").get_by_label("Text", exact=True).click()
    keys(editor, "<End><Enter>Two<Control+Enter>")
    editor.saved("Two")
    assert text_at(editor, "notes/sail/text").strip() == "Ships move slowly.\n\nTwo"


def test_undo_brings_back_what_escape_dropped(edit):
    editor = edit(CARD)
    editor.retype(editor.word("Roll a die"), "Roll two dice.")
    editor.press("Enter")
    editor.retype(editor.word("Ships move"), "A long sentence.")
    editor.page.locator("#status", has_text="Not saved yet").wait_for()
    keys(editor, "<Escape><Control+z>")
    editor.page.locator(".typed .cm-focused", has_text="A long sentence.").wait_for()
    editor.press("Enter")
    editor.saved("text: A long sentence.} # why fire: Roll two dice.")


def test_a_new_block_is_filled_in_by_keyboard(edit):
    editor = edit(CARD)

    def add(kind):
        editor.click(editor.button("Add a block"))
        editor.page.locator(".tile b").get_by_text(kind, exact=True).click()
        editor.page.locator("dialog").get_by_label("Title").press("Enter")

    def replace(old, script):
        editor.page.locator(".typed .cm-focused", has_text=old).wait_for()
        keys(editor, script)

    add("Sequence of play")
    replace("Type the title", "Dusk<Enter>")
    replace("Type the text", "Load.<Enter>")
    editor.saved("- title: Dusk steps: - Load.")
    add("Table")
    replace("New row", "Sea<ArrowDown>")
    replace("New row 2", "Reef<Tab><Tab><Tab>")
    replace("New row", "Cove<Enter>")
    editor.saved("Cove |")
    add("Labelled picture")
    editor.word("Type the label").wait_for()
    editor.settle()
    editor.drop(editor.word("Type the label"), "boat.png", png())
    editor.saved("- image: art/boat.png height: 25mm")


def test_tab_indents_a_rule_only_from_its_title(edit):
    editor = edit(BOOK)
    editor.click(editor.word("Run fast"))
    keys(editor, "<End><Tab> Go.<Enter>")
    editor.saved("[Walk slowly., Run fast. Go.]")
    editor.click(editor.at("books/règles/rules/2/title"))
    editor.press("Tab")
    editor.until(lambda: len(text_at(editor, "books/règles/rules")) == 1)


def test_a_books_page_shows_a_text_before_it_is_saved_and_drops_it_with_escape(edit):
    editor = edit("default-card: false\nbooks: {b: {rules: [{title: A, rules: [Ships sail.]}]}}")
    # With no answer from the slow way, only the page itself can follow.
    editor.page.route("**/try", lambda route: route.fulfill(json={}))
    editor.retype(editor.word("Ships sail"), "Boats row.")
    editor.word("Boats row").wait_for()
    editor.press("Escape")
    editor.word("Ships sail").wait_for()
    assert "Boats" not in editor.file.read_text("utf-8")
    editor.retype(editor.word("Ships sail"), "Rafts drift.")
    editor.press("Enter")
    editor.saved("Rafts drift.")
    editor.settle()
    assert editor.word("Rafts drift").is_visible()
