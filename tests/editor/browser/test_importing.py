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
