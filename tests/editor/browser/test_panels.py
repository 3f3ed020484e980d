"""The forms that add items, the notices, and the outline."""

from editor.browser.test_page import GRID, TABLE

LONG = "Some more words. " * 150
BOOK = f"""
notes: {{n: "See [[last]]."}}
cards: {{aid: {{title: Aid, front: [n]}}}}
books:
  b:
    size: a5
    contents: true
    rules:
      - {{title: Moving, text: {LONG}, rules: [{{title: Walk, text: {LONG}}}]}}
      - {{title: Fighting, rules: [{{title: Aim, text: Look.}}, {{id: last, title: Strike}}]}}
"""


def test_a_form_offers_choices_and_a_refusal_goes_away(edit):
    editor = edit(TABLE + "    legend: {Hit: Yes, Miss: No}")
    editor.click(editor.at(f"{GRID}/rows/1-3/Near"))
    editor.button("Add result code").click()
    editor.page.get_by_placeholder("Code, such as DE").fill("Hit")
    editor.press("Tab")
    editor.type("Again\n")
    editor.page.locator(".notice", has_text="here already").wait_for()

    editor.page.get_by_text("More settings").click()
    editor.button("Add mark").click()
    form = editor.page.get_by_role("form", name="New mark")
    for label, value in {"Row": "4-6", "Column": "Far", "Style": "bold"}.items():
        form.get_by_label(label, exact=True).select_option(value)
    form.get_by_role("button", name="Add").click()
    editor.page.locator(".notice").wait_for(state="detached")
    editor.saved("row: 4-6 column: Far style: bold")


def test_the_outline_and_the_view_stay_where_they_were(edit):
    editor = edit(BOOK)
    editor.settle()
    editor.button("B", "#outline").click()
    editor.page.locator("#outline").get_by_text("Fighting").click()
    editor.button("2.2 Strike", "#outline").wait_for()
    editor.page.locator("#outline .document", has_text="Aid").click()
    editor.page.locator("#inspector").get_by_text("More settings").click()
    editor.page.get_by_label("QR code").wait_for()
    assert not editor.button("Add block on a card").count()

    editor.button("B", "#outline").click()
    editor.button("2.2 Strike", "#outline").click()
    editor.settle()
    editor.tool("Delete rule")
    editor.page.locator(".notice", has_text="1 link led to the rule").wait_for()
    editor.button("Dismiss").click()
    editor.settle()
    editor.page.wait_for_timeout(500)
    assert 0 < editor.word("Look.").bounding_box()["y"] < 1000
