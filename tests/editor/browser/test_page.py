"""Editing on the page: words, tables, outlines, charts, displays, pictures and blocks."""

from editor.browser.driving import png

CARD = """
notes:
  sail: {title: Sailing, text: Ships move slowly.}  # why
  fire: Roll a die.
  rest: Do nothing.
cards:
  aid: {size: a5, max-type: 11, front: [sail, fire], back: [rest]}
"""
GRID = "tables/t/grid"
TABLE = """
tables:
  t:
    roll: d6
    grid: |
      Roll | Near | Far
      1-3  | Miss | Miss
      4-6  | Hit  | Miss
"""
BOOK = """
books:
  règles:
    size: a5
    contents: false
    index: false
    rules:
      - title: Moving
        rules: [Walk slowly., Run fast.]
      - title: Fighting
        rules: [Strike hard.]
"""
CARET = "() => Math.round(getSelection().getRangeAt(0).getBoundingClientRect().top)"


def test_typing_keeping_dropping_and_undoing(edit):
    editor = edit(CARD)
    editor.click(editor.word("Ships move"))
    before = editor.file.read_text("utf-8")
    editor.press("End")
    editor.type(" Never kept.")
    # The page follows what is typed, and the caret stays.
    top = editor.page.evaluate(CARET)
    editor.word("Never kept").wait_for()
    assert abs(editor.page.evaluate(CARET) - top) <= 1 and editor.file.read_text("utf-8") == before
    editor.press("Escape")
    editor.word("Never kept").wait_for(state="detached")

    editor.retype(editor.word("Ships move"), "Turn #3: go")
    editor.press("ArrowLeft")
    editor.press("Control+b")
    editor.press("Enter")
    editor.saved('{title: Sailing, text: "Turn #3: **go**"}  # why')
    editor.retype(editor.word("Roll a die"), "Roll two dice.")
    editor.word("Sailing").click()
    editor.saved("fire: Roll two dice.")
    editor.press("Escape")
    editor.press("Control+z")
    editor.press("Control+z")
    editor.until(lambda: editor.file.read_text("utf-8") == before)
    editor.button("Redo").click()
    editor.saved("**go**")

    # The keyboard alone reaches a text.
    editor.settle()
    editor.page.locator("#pages").focus()
    editor.press("ArrowDown")
    editor.press("Enter")
    editor.retype(None, "By keys")
    editor.press("Enter")
    editor.saved("By keys")


def test_a_table_is_a_spreadsheet(edit):
    editor = edit(TABLE)
    odds = editor.page.locator(".odds")
    editor.retype(editor.at(f"{GRID}/rows/1-3/Near"), "Graze")
    odds.get_by_text("Graze").wait_for()
    editor.press("Tab")
    editor.type("Wide")
    editor.press("ArrowDown")
    editor.type("Short")
    editor.press("Enter")
    editor.saved("1-3 | Graze | Wide 4-6 | Hit | Short")
    editor.paste("Long\tNone\r\n")
    editor.saved("Far | New column 1-3 | Graze | Wide | 4-6 | Hit | Long | None")
    editor.tool("Move column left")
    editor.saved("Roll | Far | Near")
    editor.tool("Delete column")
    editor.saved("Roll | Near | New column")

    editor.click(editor.at(f"{GRID}/rows/1-3/Near"))
    editor.at(f"{GRID}/rows/4-6/Near").click(modifiers=["Shift"])
    editor.tool("Colour cells")
    editor.button("pale-red").click()
    editor.saved("{cells: {row: [1-3, 4-6], column: Near}, colour: pale-red}")
    editor.click(editor.at(f"{GRID}/rows/4-6/Near"))
    editor.at(f"{GRID}/rows/4-6/New column").click(modifiers=["Shift"])
    editor.tool("Merge or split cells")
    editor.saved("4-6 | Hit None |")

    editor.tool("Insert row below")
    editor.retype(None, "7-8")
    editor.press("Enter")
    editor.saved("7-8 |")
    editor.page.get_by_label("Dice", exact=True).fill("d8")
    editor.press("Enter")
    editor.saved("roll: d8")
    editor.button("Add modifier").click()
    editor.page.get_by_placeholder("+1 in rain").fill("-1 in fog")
    editor.press("Enter")
    editor.word("in fog").wait_for()
    editor.button("Add result code").click()
    editor.page.get_by_placeholder("Code, such as DE").fill("Graze")
    editor.press("Tab")
    editor.type("One hit")
    editor.press("Enter")
    editor.saved("legend: Graze: One hit")


def test_rules_are_an_outline_and_links_follow(edit):
    editor = edit(BOOK)
    editor.click(editor.word("Strike hard"))
    editor.press("End")
    editor.type(" See ")
    editor.press("Control+k")
    editor.page.get_by_role("searchbox").fill("run")
    editor.press("Enter")
    editor.page.locator(".typed .cm-focused .chip", has_text="1.2").wait_for()
    editor.press("Enter")
    editor.saved("See [[run-fast]]")

    editor.click(editor.word("Walk slowly"))
    editor.press("Control+Enter")
    editor.page.locator(".typed:not(.kept)", has_text="Type the text").wait_for()
    editor.retype(None, "Crawl.")
    editor.tool("Indent")
    editor.saved("Walk slowly., rules: [Crawl.]")
    editor.settle()
    editor.tool("Outdent")
    editor.saved("Walk slowly.}, Crawl.,")
    outline = editor.page.locator("#outline .entry")
    editor.drag(outline.filter(has_text="Fighting"), outline.filter(has_text="Moving"), down=0.1)
    editor.at("books/règles/rules/1/rules/1/text").wait_for()
    editor.page.locator('[data-at="books/règles/rules/1/rules/1/text"]', has_text="2.3").wait_for()


def test_a_chart_a_track_and_call_outs_by_pointing(edit):
    editor = edit("""
        flows:
          f: {nodes: {a: {text: Aim., next: b}, b: {text: Stop., end: true}}}
        displays:
          d: {rows: [{parts: [{track: 7-9}]}]}
        diagrams:
          p: {pictures: [{image: "icon:castle", height: 30mm, title: Keep}]}
        """)
    editor.click(editor.word("Aim."))
    editor.tool("Add a question after this")
    editor.page.locator(".typed:not(.kept)", has_text="Type the question").wait_for()
    editor.retype(None, "Seen?")
    editor.press("Enter")
    editor.saved('ask: "Seen?"')
    editor.tool("Draw an arrow to another box")
    editor.click(editor.word("Aim."))
    editor.retype(None, "Again")
    editor.press("Enter")
    editor.saved("Again: a")

    editor.click(editor.page.locator(".words > span", has_text="8").first)
    editor.tool("Write in this space")
    editor.retype(None, "Rain")
    editor.press("Enter")
    editor.saved("notes: {8: Rain}")

    editor.click(editor.word("Keep"))
    editor.tool("Add a call-out")
    x, y = editor.point(editor.word("Keep"))
    editor.page.mouse.click(x, y - 40)
    editor.retype(None, "Gate")
    editor.press("Enter")
    editor.saved("%: Gate")
    editor.word("Gate").wait_for()


def test_blocks_cards_looks_and_pictures(edit):
    editor = edit(CARD)
    editor.settle()
    editor.drag(editor.page.locator(".grip[data-block=fire]"), editor.word("Sailing"), down=0)
    editor.saved("blocks: [fire, sail], order: fixed")
    editor.settle()
    block = editor.page.locator("#outline li.entry", has_text="Fire")
    editor.drag(block, editor.page.locator('[data-face="cards/aid/back"] > .entry'))
    editor.saved("back: [rest, fire]")
    editor.tool("Duplicate note")
    editor.saved("fire-copy: Roll a die.")
    editor.page.locator("#inspector h2", has_text="Note").wait_for()
    editor.button("Do not print it there").click()
    # A block that is on no card is still shown.
    editor.page.locator(".document.viewed", has_text="On no card").wait_for()
    editor.at("notes/fire-copy/text").wait_for()
    editor.tool("Delete note")
    editor.until(lambda: "fire-copy" not in editor.file.read_text("utf-8"))

    editor.button("Add a block to the front").click()
    editor.page.get_by_role("button", name="Dice table").click()
    editor.press("Enter")
    editor.word("Critical hit").wait_for()
    editor.settle()
    editor.drop(editor.word("Ships move"), "My Flag.png", png())
    editor.saved("![My Flag](art/My-Flag.png){left height=12mm} Ships move")

    editor.button("Look").click()
    editor.button("Parchment").click()
    editor.saved("theme: base: parchment")
    editor.button("Main colour: none").click()
    editor.button("teal").click()
    editor.saved("primary: teal")
    editor.button("Choose the title font").click()
    editor.page.get_by_role("button", name="Lilita One").click()
    editor.saved("title-font: fonts/LilitaOne-Regular.ttf")
    assert (editor.file.parent / "fonts" / "LilitaOne-OFL.txt").is_file()

    editor.button("Add a card").click()
    editor.press("Enter")
    editor.button("Poker").click()
    editor.saved("size: poker")
    editor.page.get_by_text("More settings").click()
    editor.page.get_by_label("QR code").select_option("false")
    editor.saved("qr: false")
    editor.button("Add a book").click()
    editor.press("Enter")
    editor.word("Type the title").wait_for()
