from collections import Counter
from random import Random

import pytest

from aidcard.analysis.odds.procedures import ProcedureReader, text_of
from aidcard.project.games import load_and_check
from web.driving import enter, in_one_browser, press, said, tool

pytestmark = in_one_browser

BARS = """(form, cases) => cases.map((answers) => {
  const controls = form.querySelectorAll(":scope > .fields :is(select, input)");
  controls.forEach((it, n) => { it[it.type === "checkbox" ? "checked" : "value"] = answers[n]; });
  form.dispatchEvent(new Event("input"));
  return [...form.querySelectorAll("[data-chance]")]
    .map((bar) => [bar.firstChild.textContent, Number(bar.dataset.chance)]);
})"""

COMBATS = [
    (
        "flying-colors",
        "broadside",
        {"Range": "2", "Audacity": "2", "Rate value on": "White", "Aim": "Hull", "Rake": "Stern"},
        [3, 3],
        "4HR 4H 4 × Hull hit R Rigging hit",
    ),
    (
        "drowned-road",
        "fight",
        {"Attacking cubes": "4", "Defending cubes": "1", "Supporting groups": "2"},
        [4],
        "D/R D One defender scatters R The defenders retreat",
    ),
    (
        "thornmark",
        "skirmish",
        {"Attacker’s dice": "7", "Defender’s dice": "2"},
        [4],
        "DL DL Defender loses a unit",
    ),
]


def answered(page, name, answers, throws):
    panel = tool(page, name)
    for label, answer in answers.items():
        panel.get_by_label(label, exact=True).select_option(label=answer)
    for n, thrown in enumerate(throws):
        panel.locator(".thrown:visible").nth(n).fill(str(thrown))
    return panel


def final(panel):
    return said(panel.locator(".final")).removeprefix("Final result ")


@pytest.mark.parametrize("name", ["chromium", "firefox"])
def test_each_combat_is_resolved_on_a_small_phone(launch, bundled, name):
    with launch(name).new_context(viewport={"width": 360, "height": 640}) as context:
        page = context.new_page()
        for game, procedure, answers, throws, result in COMBATS:
            page.goto(bundled(game).as_uri())
            panel = answered(page, procedure, answers, throws)
            assert final(panel) == result
            box = panel.locator(".final").evaluate("it => it.getBoundingClientRect().toJSON()")
            assert 0 <= box["top"] < box["bottom"] <= 640
            assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(("game", "name"), [combat[:2] for combat in COMBATS])
def test_the_browser_gives_the_chances_that_odds_gives(visit, bundled, game, name):
    index, random = load_and_check(game, None).index, Random(0)
    reader = ProcedureReader(index.blocks[name], index)
    cases = [[random.randrange(len(own)) for own in reader.answers.values()] for _ in range(80)]
    shown = tool(visit(bundled(game)), name).locator(".tool").evaluate(BARS, cases)
    for case, bars in zip(cases, shown, strict=True):
        given = {k: own[n] for (k, own), n in zip(reader.answers.items(), case, strict=True)}
        wanted = Counter()
        for results, chance in reader.outcomes(given, {}).items():
            wanted[text_of(results)] += float(chance)
        assert {text.replace("–", "-"): p for text, p in bars} == pytest.approx(wanted), given


def test_undo_new_roll_and_a_reload(visit, bundled):
    game, name, answers, throws, result = COMBATS[0]
    page = visit(bundled(game))
    panel = answered(page, name, answers, throws)
    assert "2H ×2 = 4H" in said(panel.locator(".tool ol"))
    press(panel, "New roll")
    assert final(panel) == "Roll on Rake"
    press(panel, "Roll the rest")
    assert said(panel.locator(".final")).startswith("Final result")
    press(panel, "Clear")
    for _ in range(3):
        press(panel, "Undo")
    assert final(panel) == result
    page.reload()
    assert final(panel) == result


def test_a_result_that_ends_the_procedure_hides_the_later_steps(visit, bundled):
    answers = {"Relative Rate": "T", "Range": "9"}
    panel = answered(visit(bundled("flying-colors")), "broadside", answers, [])
    assert final(panel) == "No effect"
    assert panel.locator(".tool ol > li:visible").count() == 1


def test_a_count_says_what_it_counts_and_a_table_survives_a_reload(visit, bundled):
    page = visit(bundled("flying-colors"))
    panel = tool(page, "firepower")
    answer = enter(panel, {"Rel. Rate": ["3"], "How many hull hits?": 7})
    assert answer.startswith("10 Rel. Rate: 3 + 1 = 4")
    page.reload()
    assert said(panel.locator(".answer")) == answer


def test_a_modifier_follows_the_column_of_a_single_table(play):
    panel = tool(
        play("""
            tables:
              shot:
                roll: d6
                grid: [[Roll, Near, Far], [3 or less, H, H], [4+, 2HR, 2HR]]
                legend: {H: Hull hit, R: Rigging hit}
                modifiers:
                  - {add: -1, when: far away, if: {column: Far}}
                  - {to: result, modifiers: [{times: 2, of: H, when: stern rake}]}
            """),
        "shot",
    )
    near = enter(panel, {"stern rake": True, "type your throw": 4})
    assert near.startswith("4HR 4H 4 × Hull hit R Rigging hit")
    assert "far away" not in said(panel.locator(".tool"))
    assert enter(panel, {"Column": ["Far"]}).startswith("2H 2H 2 × Hull hit")
    assert "far away Applies by itself" in said(panel.locator(".tool"))
