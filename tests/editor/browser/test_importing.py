"""The source of an import beside its result, and correcting a guess."""

from import_pdfs import Pdf


def test_a_corrected_die_is_added_to_the_game(edit):
    editor = edit("title: T\nnotes: {sail: Ships move slowly.}\n")
    page, file = editor.page, editor.file
    pdf = Pdf().rows([60, 120, 220], 200, "Roll|Result\n2-6|Routs\n7+|Holds", ruled=True)
    editor.drop(page.locator("#top"), "morale.pdf", pdf.data())
    page.wait_for_function("() => document.querySelector('.source-page img')?.naturalWidth > 0")
    assert "The game has" in page.locator("#import-report").inner_text()
    page.get_by_role("button", name="Table: Roll | Result").click()
    editor.button("d12", "#import-choices").click()
    page.locator("#import-choices [aria-pressed=true]", has_text="d12").wait_for()
    editor.button("Add it to my game").click()
    editor.word("Ships").wait_for()
    assert "roll: d12" in file.read_text("utf-8")


def test_an_imported_rulebook_is_shown_before_its_card(edit):
    editor = edit("title: T\nnotes: {sail: Ships move slowly.}\n")
    rules = "# Rules\n\n## Locks\n\nBarges wait.\n\n|Boat|Toll|\n|-|-|\n|Tug|1|\n\n## Weirs\n\nNo."
    editor.drop(editor.page.locator("#top"), "rules.md", rules.encode())
    editor.page.locator("#import-report").wait_for()
    editor.until(lambda: editor.client.workspace.state.viewed == "rules")
