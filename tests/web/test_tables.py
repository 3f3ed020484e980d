from fractions import Fraction

import pytest

from aidcard.analysis.odds.lookup import RollBand, TableLookup
from aidcard.project.games import load_and_check
from aidcard.resources import bundled_games
from helpers import squeezed, write
from web.driving import enter, in_one_browser, press, said, tool

pytestmark = in_one_browser

# Sets a tool's fields for each case, and reads its answer, the lit cell and the bars.
ASK = """(panel, cases) => {
  panel.querySelector(".actions button").click();
  const form = panel.querySelector(".tool");
  const grid = panel.querySelector("table");
  // Laying the page out again for each case would take most of the time.
  panel.hidden = true;
  return cases.map(([picks, thrown, modifier]) => {
    form.querySelectorAll("select").forEach((list, n) => { list.value = picks[n]; });
    if (thrown !== null) {
      form.querySelector(".thrown").value = thrown;
      [...form.querySelectorAll(".tick input")].at(-1).value = modifier;
    }
    form.dispatchEvent(new Event("input"));
    const words = (it) => it && [...it.childNodes].map((each) => each.matches?.(".mark") ? ""
      : each.getAttribute?.("aria-label") ?? each.data ?? words(each)).join("");
    const bars = [...form.querySelectorAll("[data-chance]")];
    return [
      words(form.querySelector(".result")),
      words(grid.querySelector(".lit")),
      bars.map((bar) => [bar.firstChild.textContent, Number(bar.dataset.chance)]),
    ];
  });
}"""

EVERY_KIND = """
    allow: {roll-off-table: Meant.}
    tables:
      sixes:
        roll: d66
        grid: [[Roll, A], [11-26, a], [31-54, b], [55-66, c]]
        beyond: {low: nearest, high: Too high}
      across:
        roll: 2d6+1
        roll-in: columns
        columns: {split: [x, y]}
        grid: [[Gun, 3-6, 7-13], [Light, a, b, c, d], [Heavy, e, f, g, h]]
      inside:
        roll: d100
        roll-in: cells
        grid: [[Found, Wood, Hill], [Ore, 01-10, 01-70], [Game, 11-00, "-"], [Gold, "-", 71-00]]
        beyond: nearest
      reverse:
        roll: d6-d6
        roll-in: cells
        result-in: columns
        grid: [[Crew, Miss, Hit], [Green, 2 or less, 3+], [Crack, <0, otherwise]]
      spanned:
        roll: d6
        grid: [[Roll, A, B], [1-2, a, ""], [3-4, "", ""], [5-6, b, c]]
        spans: [{row: [1-2, 3-4]}]
      check: {roll: 2d6, target: {at-most: 7}}
    """


def rolled_cases(table, index):
    """Every throw in each lane, and in the first lane also with modifiers to past both ends."""
    lookup, bonus = TableLookup(table, index), table.roll.bonus
    keys = list(dict.fromkeys(lane.key for lane in lookup.lanes))
    parts = list(dict.fromkeys(lane.part for lane in lookup.lanes))
    for lane in lookup.lanes:
        picks = [keys.index(lane.key)] * (len(keys) > 1) + [parts.index(lane.part)]

        def text(found, lane=lane):
            if isinstance(found, RollBand):
                return index.plain(lane.results[found.place])
            line = table.beyond and found != "gap" and table.beyond.at_end(found)
            return index.plain(line) if line else "Off the table"

        for modifier in (0, -8, -1, 1, 8) if lane is lookup.lanes[0] else (0,):
            chances = {}
            for found, chance in lookup.chances(lane.scale, modifier).items():
                chances[text(found)] = chances.get(text(found), Fraction()) + chance
            for step in lookup.ways:
                found = lookup.found(lane.scale, step + modifier)
                cell = isinstance(found, RollBand) and (
                    found.text if lane.scale.noun == "cell" else text(found)
                )
                case = picks, lookup.dice.number(step - bonus), modifier
                yield case, text(found), cell or None, chances


def plain_cases(table, index):
    for r, row in enumerate(table.filled_cells()):
        for c, cell in enumerate(row):
            picks = [r] * (len(table.grid.rows) > 1)
            picks += [c // table.parts] * (len(table.grid.keys) > 1) + [c % table.parts]
            yield (picks, None, 0), index.plain(cell), index.plain(cell), {}


def compare(page, game):
    """How many answers agreed."""
    index, count = load_and_check(game, None).index, 0
    for table in (table for table in index.game.tables if table.grid or table.target):
        if table.roll and not TableLookup(table, index).lanes:
            continue
        cases = list((rolled_cases if table.roll else plain_cases)(table, index))
        answers = page.locator(f'[id="{table.id}"]').evaluate(ASK, [case for case, *_ in cases])
        for (case, text, cell, chances), (result, lit, bars) in zip(cases, answers, strict=True):
            assert squeezed(result) == squeezed(text), (table.id, case)
            # In a cell, a picture at the side comes before or after all the words.
            assert sorted(squeezed(lit or "")) == sorted(squeezed(cell or "")), (table.id, case)
            assert dict(bars) == pytest.approx({k: float(v) for k, v in chances.items()})
        count += len(cases)
    return count


def test_every_roll_of_the_bundled_games_gives_what_the_model_gives(bundled, visit):
    assert sum(compare(visit(bundled(game)), game) for game in bundled_games()) > 1500


def test_every_roll_of_each_kind_of_table_gives_what_the_model_gives(play, tmp_path):
    assert compare(play(EVERY_KIND), write(tmp_path, EVERY_KIND)) > 1000


def test_a_flying_colors_broadside_on_a_phone(bundled, visit):
    page = visit(bundled("flying-colors"), width=360)
    firepower = tool(page, "firepower")
    guns = {"Rel. Rate": ["2"], "type a value": 1, "per 6 hull hits": 7, "Audacity": 1}
    answer = enter(firepower, guns | {"Point-Blank": True})
    assert answer.startswith(
        "15 Rel. Rate: 2 + 1 = 3 Range (hexes to target): 1 Result: 12 + 1 + 2"
    )
    assert said(firepower.locator(".lit")) == "12"

    hits = tool(page, "large-vessels")
    enter(hits, {"type a value": 15, "French ship": True, "Part": ["H"], "British ship": True})
    assert hits.get_by_label("French ship").is_hidden()
    answer = enter(hits, {"outside both": True, "−3 down own Rake": True, "your throw": 9})
    assert not hits.get_by_label("outside both").is_checked()
    assert "Modified Firepower: 15 H Roll: 9 + 1 − 3 = 7" in answer
    assert answer.startswith("4HM 4H 4 × Hull hit M Marine hit")
    lit = hits.locator("td.lit")
    assert said(lit) == "4HM"

    # The grid has scrolled far, and its keys have stayed.
    hits.locator(".scroll").evaluate("box => { box.style.height = '200px'; box.scrollTop = 90; }")
    frame = hits.locator(".scroll").bounding_box()
    key, head = hits.locator("tbody th.lane").bounding_box(), hits.locator("thead").bounding_box()
    assert hits.locator(".scroll").evaluate("box => box.scrollLeft") > 500
    assert (key["x"], head["y"]) == pytest.approx((frame["x"], frame["y"]), abs=1)
    assert key["x"] + key["width"] < lit.bounding_box()["x"] < 320

    assert enter(hits, {"your throw": 10}) == "d10 (0–9) cannot give 10."
    press(hits, "Roll d10")
    assert int(hits.get_by_label("your throw").input_value()) in range(10) and lit.count() == 1


def test_odds_shifts_and_a_result_that_leads_on(play):
    page = play("""
        tables:
          combat:
            roll: d6
            columns: {keys: odds}
            grid: |
              Roll | 1:2 | 1:1 | 3:2   | 2:1 | 3:1
              1-3  | A*  | -   | A/2A  | D   | 2D
              4-6  | -   | D   | D     | 2D  | 3D
            legend: {A: Attacker loses, D: "Roll on [[rout]]"}
            footnotes: {"*": Leader dies}
            beyond: {left: No attack, right: nearest}
            shifts: [-1 uphill, {add: +1, per: gun, max: 2}]
          rout: {roll: d10, target: {at-least: its morale}}
        """)
    combat = tool(page, "combat")
    assert enter(combat, {"Attack": 14, "Defence": 5}) == "Column: 14 : 5 → 2:1"
    answer = enter(combat, {"uphill": True, "throw": 1})
    assert answer.startswith("A/2A A Attacker loses 2A 2 × Attacker loses Column: 14 : 5 → 2:1 − 1")
    assert enter(combat, {"Attack": 3}).startswith("No attack")
    assert enter(combat, {"gun": 1}).startswith("A* A Attacker loses * Leader dies")
    assert enter(combat, {"Attack": 2, "gun": 2}).startswith("No attack")
    assert enter(combat, {"gun": -3}) == "“-3” is not a number that fits here."
    answer = enter(combat, {"Attack": "0,3", "Defence": 0.1, "gun": 3})
    assert answer.startswith("2D") and "3:1 − 1 + 2 = 3:1 (past the end" in answer
    combat.get_by_role("link", name="Go to Rout").click()
    rout = page.locator("#rout")
    assert page.url.endswith("#rout")
    assert enter(rout, {"its morale": 10, "throw": 0}) == "Success Roll: 10"
    assert enter(rout, {"throw": 9}) == "Failure Roll: 9"


def test_a_tap_on_a_cell_picks_it(play):
    panel = tool(play("tables: {t: {grid: [[k, a, b], [x, 1, 2], [y, 3, 4]]}}"), "t")
    panel.get_by_role("cell", name="4").click()
    assert said(panel.locator(".answer")) == "4 k: y Column: b"
