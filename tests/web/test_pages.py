import json
from urllib.parse import unquote

import pytest
from axe_playwright_python.sync_playwright import Axe
from click.testing import CliRunner

import aidcard
from aidcard.cli import main
from aidcard.resources import bundled_games
from helpers import built, write
from web.driving import enter, in_one_browser, is_in_sight, on_a_phone, press, said, tool

pytestmark = in_one_browser

MARKUP = "<img src=x onerror=alert(1)></script><!--<script><u>&amp; $&"
OPEN_ALL = """() => {
  for (const each of document.querySelectorAll(".actions > button")) each.click();
  for (const each of document.querySelectorAll(".tool .main, .more [aria-expanded]")) each.click();
}"""
BOOK = """
    revision: 7
    terms: {ZOC: Zone of control}
    books:
      rules:
        prefix: CR
        rules:
          - title: Moving
            rules:
              - {id: stop, text: "Armies stop in a ZOC; see [[flee]]."}
              - The Général crosses the Straße.
          - {id: flee, title: Retreat, text: The loser retreats., show: losses}
    tables: {losses: {roll: d6, grid: [[Roll, Loss], [1-6, Rout]], modifiers: [+0 always]}}
    sequences: {turn: {steps: [{text: Rally stragglers., rule: flee}]}}
    flows:
      sight:
        nodes:
          near: {ask: Is it near?, exits: {Yes: lit, No: unseen}}
          lit: {ask: Is it lit?, exits: {Yes: seen, No: unseen}}
          seen: {text: Seen., end: true}
          unseen: {text: Unseen., end: true}
    """


def violations(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    return [(each["id"], each["nodes"][0]["html"], each["nodes"][0]["any"]) for each in found]


def overhang(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


@pytest.mark.parametrize(("n", "game"), list(enumerate(bundled_games())))
def test_a_bundled_game_is_accessible_with_its_tools_open(n, game, bundled, visit):
    """Each is audited at one of the two sizes and in one of the two schemes."""
    width, scheme = (360, 1280)[n // 2 % 2], ("light", "dark")[n % 2]
    page = visit(bundled(game), width, scheme)
    page.evaluate(OPEN_ALL)
    assert violations(page) == []
    page.set_viewport_size({"width": 360, "height": 700})
    assert overhang(page) == 0
    ids = page.eval_on_selector_all("[id]", "all => all.map((it) => it.id)")
    links = page.eval_on_selector_all("a[href]", "all => all.map((a) => a.getAttribute('href'))")
    assert len(ids) == len(set(ids))
    for link in map(unquote, set(links)):
        assert link[1:] in ids or (bundled(game).parent / link).is_file(), link


@pytest.mark.parametrize("theme", ["period", "ink-saver"])
def test_each_other_theme_is_accessible_in_light_and_dark(theme, play):
    page = play(f"{BOOK}theme: {theme}")
    page.evaluate(OPEN_ALL)
    page.get_by_role("search").get_by_role("combobox").fill("retreat")
    fills = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []
        fills.add(page.locator("svg text").first.evaluate("it => getComputedStyle(it).fill"))
    assert len(fills) == 2


def test_all_reads_without_the_script(play):
    page = play(BOOK, width=360, java_script_enabled=False)
    text = said(page.locator("body"))
    for words in ("Revision 7", "Armies stop", "Rout", "Rally", "Is it lit?", "Zone of control"):
        assert words in text
    assert "Cited by: CR 1.1 · Turn 1" in text and page.locator("button, input").count() == 0


def test_search(play):
    page = play(BOOK)
    page.keyboard.press("/")
    box = page.locator(":focus")
    for typed, first in {
        "RETREATING": "CR 2 Retreat",
        "retreatin": "CR 2 Retreat",
        "army stopped": "CR 1.1",
        "general strasse": "CR 1.2",
        "strag": "1 Turn",
        "rout": "Losses",
        "zone": "ZOC",
        "cr1.2": "CR 1.2",
        "2.0": "CR 2 Retreat",
        "rule 1.2": "CR 1.2",
        "See Rule CR 1.2": "CR 1.2",
        "§1.2": "CR 1.2",
    }.items():
        box.fill(typed)
        assert said(page.get_by_role("option").first).startswith(first), typed
    box.fill("army rout (")
    assert said(page.locator(".found")) == "Found: 0"
    box.fill("1.1")
    box.press("Enter")
    assert page.url.endswith("#rules.stop") and page.locator(".found").is_hidden()


@pytest.mark.parametrize(
    ("language", "typed"),
    [("de", "gemäß Regel 1.2"), ("es", "sección 1.2"), ("fr", "regle 1.2"), ("it", "par. 1.2")],
)
def test_search_knows_each_languages_words_before_a_number(language, typed, play):
    page = play(f"{BOOK}language: {language}")
    page.locator(".finder input").fill(typed)
    assert said(page.get_by_role("option").first).startswith("CR 1.2")


def test_links_and_terms_preview_on_hover_and_on_a_tap(play):
    page = play(BOOK, has_touch=True)
    preview, link = page.locator(".preview"), page.locator('[id="rules.stop"] a.link')
    link.hover()
    preview.wait_for()
    assert said(preview).startswith("CR 2 Retreat The loser retreats. CR 2 d6 Losses")
    assert violations(page) == []
    page.keyboard.press("Escape")
    page.mouse.move(0, 0)
    page.get_by_role("button", name="ZOC").tap()
    assert said(preview).startswith("ZOC Zone of control")
    link.tap()
    assert "#" not in page.url and "The loser" in said(preview)
    preview.get_by_role("link", name="Go to").tap()
    assert page.url.endswith("#rules.flee") and preview.is_hidden()


def test_a_chart_is_walked_by_keyboard_and_zoomed(play):
    chart = play(BOOK).locator("#sight")
    keys, width = chart.page.keyboard, chart.locator("svg").bounding_box()["width"]
    press(chart, "Zoom in")
    assert chart.locator("svg").bounding_box()["width"] == pytest.approx(width * 1.3, abs=1)
    press(chart, "Walk")
    chart.get_by_role("button", name="Yes").focus()
    keys.press("Enter")
    assert said(chart.locator(".question")) == "Is it lit?"
    keys.press("Tab")
    keys.press("Enter")
    assert said(chart.locator(".question")) == "Unseen. End"
    lit = chart.locator(".passed").evaluate_all("all => all.map((it) => it.dataset.part)")
    assert set(lit) == {"box0", "link0", "box1", "link3", "box3"}
    press(chart, "Back")
    assert chart.locator(".current").get_attribute("data-part") == "box1"


def test_a_walk_holds_still_and_outlasts_a_new_start_and_a_reload(bundled, visit):
    page = on_a_phone(visit(bundled("drowned-road")))
    chart = page.locator("#bell")
    question, trail = chart.locator(".question"), chart.locator(".walk > .trail")
    press(chart, "Walk")
    rows = chart.locator(".controls, .answers").all()
    places = [row.bounding_box() for row in rows]
    for _ in range(3):
        press(chart, "No")
        assert [row.bounding_box() for row in rows] == places
        assert is_in_sight(question) and is_in_sight(chart.locator(".current"))
    chart.get_by_role("button", name="Yes").dblclick()
    assert "weakest" in said(question) and is_in_sight(question)
    assert [row.bounding_box() for row in rows] == places
    assert "Can the Salters muster? No" in said(trail)
    chart.get_by_role("button", name="Start again").dblclick()
    page.reload()
    assert said(trail) == ""
    press(chart, "Undo")
    page.reload()
    assert "weakest" in said(question)


def test_a_walk_keeps_what_a_new_revision_leaves_of_it(play, tmp_path):
    chart = play(BOOK).locator("#sight")
    for name in ("Walk", "Yes", "Yes"):
        press(chart, name)
    built(tmp_path, BOOK.replace("Seen.", "Spotted."), only="html")
    chart.page.reload()
    assert said(chart.locator(".question")) == "Is it lit?"


def test_markup_in_any_field_shows_as_text(play):
    q = json.dumps(MARKUP)
    page = play(f"""
        title: {q}
        revision: {q}
        words: {{web-next: {q}}}
        terms: {{{q}: {q}}}
        sides: {{a: {q}}}
        clocks: {{c: {{title: {q}, values: [{q}]}}}}
        books: {{b: {{title: {q}, rules: [{{title: {q}, text: {q}}}]}}}}
        tables:
          t:
            title: {q}
            roll: d6
            columns: {{title: {q}, split: [{q}, b]}}
            grid: [[Roll, {q}, b], [1+, {q}, {q}, {q}, {q}]]
            modifiers: [{{add: +1, when: {q}}}]
        sequences: {{s: {{steps: [{{title: {q}, text: {q}, side: a, rule: 1, advance: c}}]}}}}
        flows: {{f: {{nodes: {{a: {{ask: {q}, exits: {{{q}: z, No: z}}}}, z: {{end: true}}}}}}}}
        """)
    panel = tool(page, "t")
    assert enter(panel, {"throw": 1}).count(MARKUP) == 4
    assert MARKUP in enter(panel, {"throw": MARKUP})
    press(page.locator("#f"), "Walk")
    press(page.locator("#s"), "Track")
    press(page, "Options")
    page.locator(".finder input").fill(MARKUP)
    for part in (".found", ".walk", ".now", ".clocks", ".tracker .answers", ".contents"):
        assert MARKUP in said(page.locator(part)), part
    assert page.title() == MARKUP and page.locator("img, u").count() == 0


def test_a_hosted_game_works_offline_and_takes_a_new_revision(visit, host, tmp_path):
    built(tmp_path, BOOK, only="html")
    page = visit(f"http://127.0.0.1:{host.server_port}/out/play/")
    page.wait_for_function("navigator.serviceWorker.controller")
    built(tmp_path, BOOK.replace("revision: 7", "revision: 8"), only="html")
    page.reload()
    assert "Revision 8" in said(page.locator("header"))
    host.shutdown()
    host.server_close()
    page.reload()
    assert enter(tool(page, "losses"), {"throw": 2}) == "Rout Roll: 2"
    page.get_by_role("link", name="Card", exact=True).click()
    assert "Revision" in said(page.locator("footer")) and page.url.endswith("card.html")
    assert violations(page) == []
    page.get_by_role("link", name="Reference").click()
    assert "Revision 8" in said(page.locator("header"))


def test_a_single_file_works_alone(visit, tmp_path):
    (output,) = aidcard.build(
        write(tmp_path, BOOK), tmp_path, only="html", single_file=True
    ).outputs
    page = visit(output.path.rename(tmp_path / "posted.html"))
    assert enter(tool(page, "losses"), {"throw": 2}) == "Rout Roll: 2"
    assert page.locator('a:not([href^="#"])').count() == 0


def test_the_front_page_leads_to_each_game(visit, tmp_path):
    files = [str(write(tmp_path, f"title: {n}\nnotes: {{n: Hi}}", f"{n}.yaml")) for n in "AB"]
    CliRunner().invoke(main, ["build", *files, "--only", "html", "-o", str(tmp_path)])
    page = visit(tmp_path / "index.html", width=360)
    assert violations(page) == [] and overhang(page) == 0
    page.get_by_role("link", name="B").click()
    assert page.title() == "B"
    press(page, "Contents")
    page.locator(".contents").get_by_role("link", name="Games").click()
    assert page.title() == "Games"


def test_offline_the_front_page_offers_only_the_games_that_were_kept(browser, host, tmp_path):
    files = [str(write(tmp_path, f"title: {n}\nnotes: {{n: Hi}}", f"{n}.yaml")) for n in "AB"]
    CliRunner().invoke(main, ["build", *files, "--only", "html", "-o", str(tmp_path)])
    # Not `visit`, because the browser logs each request that fails.
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{host.server_port}/")
        page.wait_for_function("navigator.serviceWorker.controller")
        page.get_by_role("link", name="B").click()
        page.wait_for_function("navigator.serviceWorker.controller?.scriptURL.match(/\\/b\\//i)")
        host.shutdown()
        host.server_close()
        page.locator(".files").get_by_role("link", name="Games").click()
        page.get_by_text("Not on this device").wait_for()
        assert [said(link) for link in page.get_by_role("link").all()] == ["B"]


def test_a_rules_number_shows_what_cites_it_and_copies_its_link(play):
    page = play(BOOK, permissions=("clipboard-read", "clipboard-write"))
    assert "Cited by" not in said(page.locator("main"))
    page.locator('[id="rules.flee"] .own').click()
    assert page.url.endswith("#rules.flee")
    page.get_by_text("Cited by").wait_for()
    press(page, "Copy link")
    page.get_by_text("Link copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.evaluate("delete Navigator.prototype.clipboard")
    page.locator('[id="rules.flee"] .own').click()
    press(page, "Copy link")
    assert page.get_by_label("Copy link").input_value() == page.url


def test_search_finds_the_errata_and_their_links_lead_somewhere(bundled, visit):
    page = visit(bundled("drowned-road"))
    ids = page.eval_on_selector_all("[id]", "all => all.map((it) => it.id)")
    page.locator(".finder input").fill("your orders")
    assert "Your Orders (Crown)" in said(page.locator(".found"))
    page.locator(".finder input").fill("errata")
    page.keyboard.press("Enter")
    page.wait_for_url("**/what_changed.html")
    links = page.eval_on_selector_all("main a.link", "all => all.map((a) => a.hash.slice(1))")
    assert links and set(map(unquote, links)) <= {"", *ids}


def test_a_display_starts_at_the_left_of_a_phone(bundled, visit):
    page = on_a_phone(visit(bundled("drowned-road")))
    for row in page.locator(".display .drawn > svg").all():
        assert row.locator("g").first.bounding_box()["x"] < 60
