"""Translating a game, and making an expansion of it."""

from openpyxl import load_workbook

from translating import replace_in

GAME = "title: Raid\nnotes:\n  sail: {title: Sailing, text: Ships move 2 hexes.}\n"


def test_translating_beside_the_page(edit, tmp_path):
    editor = edit(GAME)
    page, source = editor.page, editor.file.read_bytes()
    editor.button("Translate").click()
    editor.button("French", "dialog").click()
    page.get_by_text("0 of 4").wait_for()
    editor.click(editor.word("Ships"))
    page.locator("#translation textarea:focus").wait_for()
    editor.type("Les navires font 3 cases.")
    editor.press("Enter")
    page.locator("#translation").get_by_text("has 3 where the source has 2").wait_for()
    box = page.get_by_label("Translation of Ships move")
    box.fill("Les navires font 2 cases.")
    box.blur()
    editor.word("navires").wait_for()
    assert editor.file.read_bytes() == source

    replace_in(editor.file, "Ships move", "Boats move")
    editor.word("Boats").wait_for()
    assert page.locator("#translation .stale del").inner_text() == "Ships"
    editor.button("Still right").click()
    editor.word("navires").wait_for()
    editor.button("Undo").click()
    editor.word("Boats").wait_for()

    link = page.get_by_role("link", name="Download a spreadsheet")
    (file := tmp_path / "sent.xlsx").write_bytes(
        bytes(link.evaluate("async (it) => [...await (await fetch(it.href)).bytes()]"))
    )
    book = load_workbook(file)
    next(row for row in book.active if row[0].value == "Sailing")[1].value = "Navigation"
    book.save(file)
    with page.expect_file_chooser() as chooser:
        editor.button("Take a spreadsheet back").click()
    chooser.value.set_files(file)
    editor.word("Navigation").wait_for()
    editor.button("Back to the game").click()
    editor.word("Sailing").wait_for()


def test_an_expansion_overrides_reverts_and_hears_of_changes(edit):
    editor = edit(GAME)
    page, base = editor.page, editor.file
    editor.button("Start an expansion").click()
    page.locator("dialog").get_by_label("Title").fill("Storms")
    editor.press("Enter")
    page.get_by_text("This game extends Raid.").wait_for()
    assert "inherited" in editor.word("Ships").get_attribute("class")
    editor.retype(editor.word("Ships"), "Ships move 1 hex.")
    editor.press("Enter")
    editor.saved("text: Ships move 1 hex.")
    assert base.read_text("utf-8") == GAME and editor.file == base.parent / "storms/game.yaml"

    page.locator(".overrides del", has_text="2 hexes").wait_for()
    replace_in(base, "2 hexes", "3 hexes")
    editor.button("Keep mine").click()
    page.get_by_role("button", name="Keep mine").wait_for(state="detached")
    editor.button("Revert").click()
    editor.word("3 hexes").wait_for()
    assert "notes" not in editor.file.read_text("utf-8")
