"""What each key prints, read from the web page, which shares its templates with print."""

import pytest

from helpers import Page, built, panel_of, write


@pytest.fixture
def page(tmp_path):
    return lambda text: Page(built(tmp_path, text, only="html") / "card.html")


def test_keys_and_numbers_get_true_signs_and_a_range_in_prose_keeps_its_hyphen(page):
    (table,) = page("""
        tables:
          t:
            roll: 2d6-d6
            grid: |
              Roll    | 3-1 | Says
              -4--1   | -1  | go -1 or 1-2
              0..3    | -   | 1-2
              4 to 11 | +1  | 00
        """).tables
    assert table == [
        ["Roll", "3-1", "Says"],
        ["−4 to −1", "−1", "go −1 or 1-2"],
        ["0–3", "-", "1-2"],
        ["4 to 11", "+1", "00"],
    ]


def test_modifiers(page):
    text = page("""
        tables:
          shared: {title: Weather, modifiers: [-? wind]}
          t:
            grid: [[Unit, Day], [Foot, 1]]
            modifiers:
              - {add: +1, per: gun, max: 3, rule: 4.10}
              - one-of: [+2 by day, -2 by night]
              - {times: 1/2, when: in mud}
              - use: shared
            shifts: [-1 uphill]
            beyond: {left: No attack., right: nearest}
        """).text
    for words in (
        "+1per gun (at most 3 times) 4.10",
        "+2by day or −2by night",
        "×1/2in mud",
        "Column shifts (+ is right) −1uphill",
        "Apply: Weather",
        "Left of the first column: No attack.",
        "uses the last column",
    ):
        assert words in text


def test_shared_modifiers_print_in_full_when_their_panel_is_not_on_the_card(page):
    assert (
        "Weather −1in rain"
        in page("""
        tables:
          shared: {title: Weather, modifiers: [-1 in rain]}
          t: {roll: d6, target: {at-least: 4}, modifiers: [{use: shared}]}
        cards: {card: {front: [t]}}
        """).text
    )


def test_marks_spans_and_doubts(page):
    shown = page("""
        tables:
          t:
            grid: |
              Unit  | A  | B  | C
              Foot  | No |    | 3
              Horse | 4  | 5  | 6
            spans: [{row: Foot, column: [A, B]}]
            marks:
              - {text: Not in snow, cells: {row: Horse, column: {from: B, to: C}}}
              - {unsure: Torn, cells: {row: Foot}}
              - {unsure: Smudged, cells: {row: Horse, column: A}}
        doubts: print
        """)
    assert shown.tables[0][1:] == [["Foot†", "No", "3"], ["Horse", "4‡", "5", "6"]]
    cells = [(cell.get("colspan"), cell.get("class")) for cell in shown.named("td")]
    assert cells == [("2", None), (None, None), (None, None), (None, "shaded"), (None, "shaded")]
    assert "Not in snow †Unsure: Torn ‡Unsure: Smudged" in shown.text


def test_a_doubt_prints_where_its_subject_is_used(page):
    text = page("""
        doubts: print
        dice: {d10: {faces: 0-9, unsure: Or 1 to 10}}
        values: {cost: {text: 5, unsure: Smudged}}
        tables:
          away: {elsewhere: the map, unsure: Lost}
          t: {roll: d10, grid: [[Roll, Result], [0-9, a]]}
        notes: {n: "Pay [[cost]], then see [[away]]."}
        """).text
    assert "Roll†" in text and "†Unsure: Or 1 to 10" in text
    assert "Pay 5†, then see Away‡. †Unsure: Smudged ‡Unsure: Lost" in text


def test_steps(page):
    shown = page("""
        sides: {red: Red}
        clocks: {turn: 1-8, season: {follows: turn, values: {Dry: 1-4, Wet: 5-8}}}
        values: {cost: "**5** points"}
        terms: {MP: Movement point, CF: Combat factor}
        notes: {rally: {title: Rally, text: Roll.}}
        sequences:
          s:
            numbering: I A
            steps:
              - id: top
                title: Move
                until: all have passed
                steps:
                  - {id: pay, side: red, only: {turn: [1-3, 8], season: Wet}, text: "Pay [[cost]]"}
                  - {when: routed, text: Spend 2 MPs., call: rally}
              - title: End
                text: As [[pay]], or [[pay|pay again]].
                advance: turn
                goto: {to: top, when: no one has won}
        """)
    for words in (
        "A.Red Turn 1–3, 8 only Wet only Pay 5 points",
        "B.If routed: Spend 2 MPs. ▸ Rally",
        "Repeat until all have passed",
        "As I.A, or pay again. ▸ Next Turn → If no one has won, go to I. Move",
        "MP Movement point",
    ):
        assert words in shown.text
    assert "Combat factor" not in shown.text
    ids = {attributes.get("id") for _, attributes in shown.tags}
    assert {link["href"] for link in shown.named("a")[1:]} == {"#s.pay", "#s.top", "#rally"}
    assert {"s.pay", "s.top", "rally"} <= ids


def test_rule_numbers_are_computed(page):
    assert (
        "1.2, A1, CR 3.1–3.2 N See 1.2."
        in page("""
        books:
          rules: {rules: [{title: One, rules: [First, {id: second, text: Second}]}]}
          extra: {prefix: A, rules: [{id: option, text: Optional}]}
          other: {prefix: CR, numbers: {3.1: a, 3.2: b}}
        notes:
          n: {rule: [second, option, CR 3.1-3.2], text: "See [[second]]."}
        """).text
    )


def test_our_words_give_way_to_the_authors(page):
    text = page("""
        dice: {d10: 0-9}
        tables: {t: {roll: d10, target: {at-least: 4+}, modifiers: [x2 if flanked]}}
        notes: {n: "Armour* is rare.\\n\\n* Not in mud."}
        sequences:
          s:
            numbering: bullet
            steps: [{id: a, when: Winter only, until: Until all pass, text: Trade.}, "See [[a]]."]
        """).text
    for words in ("•Winter only: Trade. ↻ Until all", "See “Trade”.", "d10 (0–9)", "4+Success"):
        assert words in text
    assert "x2if flanked" in text and "*Not in mud." in text


def test_a_call_says_when_its_block_is_on_the_other_face(page):
    assert (
        "▸ Near 2.▸ Far (overleaf)"
        in page("""
        sequences: {s: {steps: [{call: near}, {call: far}]}}
        notes: {near: One, far: Two}
        cards: {card: {front: [s, near], back: [far]}}
        """).text
    )


def test_targets_outside_a_chart_are_connectors(page):
    text = page("""
        sequences: {turn: {title: The Turn, steps: [One, {id: two, title: Supply}]}}
        flows:
          f:
            nodes:
              a: {ask: Where?, exits: {Here: two, There: b}}
              b: {elsewhere: the map}
        """).text
    assert "Go to The Turn: 2. Supply" in text
    assert "Go to the map" in text


@pytest.mark.parametrize(
    ("typed", "printed"), [("1.2b", "· Revision 1.2b"), ("2nd edition", "Test · 2nd edition")]
)
def test_a_revision_gets_our_word_only_if_it_has_none(page, typed, printed):
    assert printed in page(f"revision: {typed}\nnotes: {{n: x}}").text


@pytest.mark.parametrize(("last", "bare"), [("{title: C}", True), ("{title: C, text: x}", False)])
def test_phases_with_nothing_between_them_close_up(page, last, bare):
    (steps,) = page(f"sequences: {{s: {{steps: [{{title: A}}, {last}]}}}}").named("ol")
    assert ("bare" in steps["class"]) == bare


@pytest.mark.parametrize(("second", "count"), [("**Prone.** Crawls.", 2), ("and **so** on.", 1)])
def test_lines_that_all_start_in_bold_stay_apart(tmp_path, second, count):
    file = write(tmp_path, f'notes: {{n: "**Blind.** Misses\\n{second}"}}')
    assert len(panel_of(file, "n").lead) == count


def test_a_note_may_be_only_a_list(tmp_path):
    panel = panel_of(write(tmp_path, "notes: {n: {title: Tips, notes: [One, Two]}}"), "n")
    assert [len(section.entries) for section in panel.foot] == [2]
