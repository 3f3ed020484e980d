"""Switching the language or an expansion, and the tools in a translation."""

import pytest

import aidcard
from helpers import write
from translating import pseudo, translate
from web.driving import enter, in_one_browser, is_in_sight, press, said, tool

pytestmark = in_one_browser

RULES = ", ".join(f"{{id: r{n}, text: {'Long words. ' * 30}}}" for n in range(30))
BASE = f"""
title: Base
clocks: {{season: [Spring, Winter]}}
sequences: {{play: {{steps: [{{id: top, text: Go.}}, {{text: End., advance: season, goto: top}}]}}}}
tables:
  fire:
    roll: d6
    grid: [[Roll, Result], [3 or less, H], [4 or more, 2H]]
    legend: {{H: Hit}}
    modifiers: [{{to: result, modifiers: [{{times: 2, of: H, when: behind}}]}}]
books: {{rules: {{rules: [{{title: All, rules: [{RULES}]}}]}}}}
"""
NEW = "books: {rules: {rules: [{id: ice, after: r14, text: Ice breaks.}]}}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("series")
    write(folder, "", "aidcard-series.txt")
    translate(write(folder / "base", BASE, "game.yaml"), "ru", pseudo)
    write(folder / "winter", f"extends: ../base\ntitle: Winter\n{NEW}", "game.yaml")
    write(folder / "fog", "extends: ../base\ntitle: Fog\nnotes: {fog: Thick fog.}", "game.yaml")
    game = write(folder / "all", "extends: [../winter, ../fog]\ntitle: All", "game.yaml")
    translate(game, "ru", pseudo)
    aidcard.build(game, folder / "out", only="html", language="all")
    return folder / "out/all/index.html"


def switch(page, role, name):
    if (menu := page.locator(".finder > button")).is_visible():
        menu.click()
    with page.expect_navigation():
        page.get_by_role(role, name=name).click()


@pytest.mark.parametrize("width", [360, 1280])
def test_the_place_is_kept_across_languages_and_expansions(site, visit, width):
    page = visit(site, width=width)
    page.locator('[id="rules.ice"]').evaluate("(it) => it.scrollIntoView()")
    switch(page, "link", "Русский")
    assert said(page.locator('[id="rules.ice"]')).endswith(pseudo("Ice breaks."))
    assert is_in_sight(page.locator('[id="rules.ice"]'))
    switch(page, "switch", pseudo("Winter"))
    assert page.locator('[id="rules.ice"]').count() == 0 < page.locator("#fog").count()
    assert is_in_sight(page.locator('[id="rules.r14"]'))
    switch(page, "link", "English")
    assert page.locator("[role=switch]").evaluate_all("all => all.map(it => it.ariaChecked)") == [
        "false",
        "true",
    ]
    switch(page, "switch", "Fog")
    assert page.locator("#fog").count() == 0
    switch(page, "switch", "Winter")
    assert page.locator('[id="rules.ice"]').count() == 1 > page.locator("#fog").count()


def test_a_translated_table_gives_the_same_result_in_its_own_codes(site, visit):
    page = visit(site.parent / "ru/index.html")
    answer = enter(tool(page, "fire"), {pseudo("behind"): True, "бросок": 5})
    assert pseudo("4H") in answer and pseudo("Hit") in answer and "H" not in answer


def test_the_tracker_keeps_its_turn_in_another_language(site, visit):
    page = visit(site)
    press(page.locator("#play"), "Track these steps")
    for _ in range(2):
        page.locator(".tracker .answers button").last.click()
    assert "Winter" in said(page.locator(".tracker .clocks"))
    switch(page, "link", "Русский")
    assert pseudo("Winter") in said(page.locator(".tracker .clocks"))
