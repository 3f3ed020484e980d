"""Starting, findings, other editors, finishing, and the read-only mode."""

import re
import zipfile
from io import BytesIO

import pytest
from axe_playwright_python.sync_playwright import Axe

from editor.browser.driving import Editor
from helpers import write
from previewing import previewed

MARKUP = "<img src=x onerror=alert(1)>"
NOTE = "notes:\n  sail: {title: Sailing, text: Ships move slowly.}\n"
TOP = "() => document.getElementById('page-2').getBoundingClientRect().top"


def test_starting_importing_and_opening(edit, tmp_path):
    editor = edit()
    page = editor.page
    page.get_by_role("button", name="Blank card").click()
    page.get_by_label("Title").fill("Sea Wolves")
    editor.press("Enter")
    editor.word("Reminders").wait_for()
    assert editor.file == tmp_path / "sea-wolves" / "game.yaml"

    editor.drop(page.locator("#top"), "morale.csv", b"d6,Result\n1-3,Routs\n4-6,Holds\n")
    editor.word("Routs").wait_for()
    assert "Routs" not in (tmp_path / "sea-wolves" / "game.yaml").read_text("utf-8")
    editor.button("Add it to my game").click()
    editor.word("Reminders").wait_for()
    editor.saved("Routs")
    editor.button("Undo").click()
    editor.until(lambda: "Routs" not in editor.file.read_text("utf-8"))

    editor.button("Close this game").click()
    editor.button("Japanese Player Turn").click()
    editor.button("Make a copy").click()
    page.get_by_label("Title", exact=True).fill("Mine")
    editor.press("Enter")
    editor.button("Add a block").wait_for()
    assert editor.file == tmp_path / "mine" / "game.yaml"
    editor.button("Close this game").click()
    page.get_by_role("button", name="mine").wait_for()
    editor.button("Open a folder…").click()
    page.locator("dialog").get_by_role("button", name="sea-wolves").click()
    editor.word("Reminders").wait_for()


def test_findings_are_shown_and_fixed(edit):
    editor = edit(f"""
        tables:
          t: {{roll: d6, grid: [[Roll, A], [1-3, a], [5-6, b]]}}
        notes: {{long: {"Too many words. " * 45}}}
        cards: {{c: {{size: poker, min-type: 11, front: [t, long]}}}}
        """)
    editor.page.locator(".flagged").get_by_role("button", name="A roll of 4 has no row").click()
    editor.button("Change to “4-6”").click()
    editor.saved("[4-6, b]")
    editor.page.locator("#findings", has_text="lower Smallest font size").wait_for()
    editor.page.locator("#summary").click()
    editor.page.locator("#overflows", has_text="too tall for the card “C”").wait_for()
    editor.button("Allow smaller text", "#overflows").click()
    editor.page.get_by_text("No mistakes found").wait_for()


def test_a_move_that_overfills_a_face_is_shown_at_once(edit):
    long = "Too many words. " * 45
    editor = edit(f"""
        notes: {{a: {long}, b: {long}, c: Short.}}
        cards: {{aid: {{size: poker, min-type: 7, front: [a, c], back: [b]}}}}
        """)
    editor.settle()
    editor.drag(editor.page.locator('.grip[data-block="a"]'), editor.at("notes/b/text"))
    editor.page.locator("#overflows", has_text="too tall for the back").wait_for()
    editor.page.locator("#overflows").get_by_role("button", name="to the front").click()
    editor.page.get_by_text("No mistakes found").wait_for()


def test_a_broken_game_is_repaired_in_the_yaml_pane(edit):
    editor = edit("title: T\nnotes:\n  a: [Open\n")
    editor.page.locator("#findings .error").first.wait_for()
    editor.page.locator(".cm-line", has_text="Open").click()
    editor.press("End")
    editor.type("]")
    editor.saved("[Open]")
    editor.page.locator(".cm-lintRange").first.wait_for()
    editor.file.write_text("title: T\nnotes:\n  a: Mended\n", "utf-8")
    editor.page.locator(".cm-line", has_text="Mended").wait_for()
    editor.word("Mended").wait_for()


def test_nothing_is_overwritten_or_lost(edit, tabs):
    editor = edit(NOTE)
    editor.retype(editor.word("Ships move"), "Mine.")
    editor.file.write_text(editor.file.read_text("utf-8").replace("slowly", "fast"), "utf-8")
    editor.page.locator("#inspector", has_text="Ships move fast").wait_for()
    editor.press("Enter")
    editor.page.locator(".notice", has_text="Ships move fast").wait_for()
    assert "Mine." not in editor.file.read_text("utf-8")
    editor.button("Save my text").click()
    editor.saved("text: Mine.")

    other = Editor(tabs(editor.client.url), editor.client)
    other.retype(other.word("Sailing"), "Left open")
    other.page.goto("about:blank")
    editor.saved("title: Left open")
    editor.word("Left open").wait_for()


def test_finishing_releasing_and_errata(edit):
    editor = edit(f"title: Raid\n{NOTE}cards: {{aid: {{size: poker, front: [sail]}}}}")

    def made(button, name):
        editor.button(button).click()
        link = editor.page.locator(f'a[download$="{name}"]')
        return editor.client.get(f"/{link.get_attribute('href')}").data

    editor.button("Finish…").click()
    assert made("Make the PDFs", "aid.pdf").startswith(b"%PDF")
    editor.button("Home printer").click()
    assert made("Make the sheets", "grid.pdf").startswith(b"%PDF")
    editor.button("Web").click()
    editor.page.get_by_label("As").select_option("site")
    assert (
        "game0-web/index.html"
        in zipfile.ZipFile(BytesIO(made("Make the web reference", "game0-web.zip"))).namelist()
    )
    editor.button("Export").click()
    editor.page.locator("dialog").get_by_label("For").first.select_option("json")
    editor.page.locator("form").get_by_role("button", name="Export").click()
    editor.page.locator('a[download="game.json"]').wait_for()

    editor.button("Revisions").click()
    editor.page.get_by_label("Name of the revision").fill("1.0")
    editor.press("Enter")
    editor.saved("revisions: 1.0: releases/1.0/game.yaml")
    editor.button("Start this revision").wait_for()
    editor.page.get_by_label("Name of the revision").fill("1.1")
    editor.press("Enter")
    editor.saved("revision: 1.1")
    editor.button("Close", "dialog").click()
    editor.retype(editor.word("Ships move"), "Ships move fast.")
    editor.button("Finish…").click()
    editor.saved("fast")
    editor.button("Revisions").click()
    editor.button("Show what has changed").click()
    editor.page.locator(".results", has_text="slowly").wait_for()
    assert b"fast" in made("Make the errata", "errata.md")


def test_the_preview_follows_a_text_editor_and_keeps_its_place(tabs, tmp_path):
    def save(words="Slowly.", key="title"):
        rules = "".join(
            f"      - {{title: Part {n}, break: page, text: Words.}}\n" for n in range(4)
        )
        notes = f"notes:\n  fire:\n    {key}: Firing {MARKUP}\n    text: {words}\n"
        cards = "cards: {carte-é: {size: poker, front: [fire]}}\n"
        return write(
            tmp_path, f"title: Raid {MARKUP}\n{notes}{cards}books:\n  b:\n    rules:\n{rules}"
        )

    with previewed(save()) as client:
        editor = Editor(page := tabs(client.url), client)
        editor.click(editor.word("Slowly."))
        page.locator("#place", has_text=f"Firing {MARKUP}").get_by_text("play.yaml:3").wait_for()
        assert page.locator("h1").inner_text() == f"Raid {MARKUP}"
        assert not page.locator(".typed, #tools").count()
        save(key="titel")
        page.locator("#findings", has_text="Did you mean title?").wait_for()
        page.get_by_text("last good version").wait_for()
        save("Quickly.")
        editor.word("Quickly.").wait_for()

        editor.button("B").click()
        page.get_by_text(re.compile("of [5-9]")).wait_for()
        # In Firefox, Playwright's `fill` adds to the digits of a number field.
        page.get_by_role("spinbutton").click()
        editor.type("3")
        editor.press("Enter")
        editor.until(lambda: abs(page.evaluate(TOP)) < 80)
        page.wait_for_timeout(100)
        top = page.evaluate(TOP)
        editor.button("Zoom in").click()
        editor.until(lambda: page.evaluate(TOP) == pytest.approx(top, abs=3))
        page.reload()
        page.locator("#page-2 img").wait_for()
        assert page.evaluate(TOP) == pytest.approx(top, abs=3)

        editor.button("Web reference").click()
        page.frame_locator("iframe:not(.loading)").get_by_text("Quickly.").wait_for()
        save("Never.")
        page.frame_locator("iframe:not(.loading):only-child").get_by_text("Never.").wait_for()
        page.goto("about:blank")
    assert [item.name for item in tmp_path.iterdir()] == ["play.yaml"]


def test_it_is_accessible_in_light_and_dark(edit):
    editor = edit("tables: {t: {roll: d6, grid: [[Roll, A], [1-3, a], [5-6, b]], legend: {a: A}}}")
    editor.click(editor.at("tables/t/grid/rows/1-3/A"))
    editor.page.locator(".odds").wait_for()
    editor.page.locator("#summary").click()
    for scheme in ("light", "dark"):
        editor.page.evaluate(f"document.documentElement.style.colorScheme = '{scheme}'")
        # The words over a page's picture are transparent, and are only there to be found and read.
        results = Axe().run(editor.page, context={"exclude": [".words"]})
        assert results.violations_count == 0, results.generate_report()
