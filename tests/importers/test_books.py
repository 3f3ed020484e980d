import pytest


def test_numbers_stay_as_typed_and_references_become_links(run_import):
    text = (
        "# Sea Rules\n\nBy us.\n\n## Introduction\n\nFor two.\n\n## 2 Movement\n\n"
        "2.1 Ships move 1.5 hexes (see 4.2).\n\n**2.3 Wind.** It helps; see rule 9.9.\n\n"
        "## Combat\n\n### 4.2 Fire\n\nRoll.\n"
    )
    done = run_import({"t.md": text})
    assert done.outline() == [
        " Introduction: For two.",
        "2 Movement",
        " 2.1 Ships move 1.5 hexes (see 4.2).",
        " 2.3 Wind: It helps; see rule 9.9.",
        "4 Combat",
        " 4.2 Fire: Roll.",
    ]
    assert "(see [[fire]])" in done.yaml and "left these numbers as typed: 9.9" in done.said
    assert (done.game.title.source, done.game.books[0].text.source) == ("Sea Rules", "By us.")


def test_the_case_system(run_import):
    text = (
        "5.0 MOVEMENT\n\n5.1 Roads\n\n[5.11] Go fast.\n\n[5.13] Stop.\n\n6.0 COMBAT\n\n6.1 Roll.\n"
    )
    done = run_import({"t.txt": text}, "--as", "book")
    assert done.outline() == [
        *("5.0 MOVEMENT", " 5.1 Roads", "  5.11 Go fast.", "  5.13 Stop."),
        *("6.0 COMBAT", " 6.1 Roll."),
    ]


@pytest.mark.parametrize(
    ("body", "rules"),
    [("1. Go.\n2. Stop.\n", 2), ("Do this:\n\n1. Go.\n2. Stop.\n", 0), ("- Go.\n- Stop.\n", 0)],
)
def test_a_list_is_rules_only_where_it_is_the_body(run_import, body, rules):
    done = run_import({"t.md": f"# Rules\n\n## Movement\n\n{body}"}, "--as", "book")
    assert len(done.game.books[0].rules[0].rules) == rules and "Stop." in done.yaml


def test_a_folder_with_links_and_tables(run_import):
    files = {
        "rules/10-magic/Fire Bolt.md": "### Fire Bolt\n\n**Table: Burns**\n\n"
        "|d4|E|\n|-|-|\n|1-2|a\\*|\n|4|b|\n\n\\* Twice.\n",
        "rules/2-play.md": "# Play\n\nCast [[Fire Bolt]], [[Ice|ice]] or "
        "[it](10-magic/Fire%20Bolt.md)"
        "; see [the site](https://example.org/a_b). ![map](map.png)\n",
        "rules/map.png": b"\x89PNG",
    }
    done = run_import(files, names=["rules"])
    assert [line.split(":")[0] for line in done.outline()] == [
        "1 Play",
        "2 Magic",
        " 2.1 Fire Bolt",
    ]
    assert done.game.books[0].rules[0].text.source == (
        "Cast [[fire-bolt|Fire Bolt]], ice or [[fire-bolt|it]]; "
        "see [the site](https://example.org/a_b). map"
    )
    assert (done.table.title.source, done.codes) == ("Burns", ["roll-gap"])
    assert "plain words: Ice" in done.said and "or SVG): map.png" in done.said


def test_lists_in_a_text_keep_their_nesting(run_import):
    text = "# R\n\n## A\n\nChoose:\n\n1. one\n   - inner\n2. two\n\n   more\n\nDone.\n"
    rule = run_import({"t.md": text}, "--as", "book").game.books[0].rules[0]
    assert rule.text.source == "Choose:\n\n1. one\n   - inner\n2. two\n\n   more\n\nDone."


def texts(done):
    rules = done.game.books[0].rules
    return [rule.text.source for top in rules for rule in (top, *top.rules) if rule.text]


@pytest.mark.parametrize("form", ["[{}](#top)", "*{}*", "[{}](https://example.org)"])
def test_a_headings_number_is_found_inside_its_markup(run_import, form):
    titles = ["## 1. Sailing", "### 1.1 Wind", "## 2. Gunnery", "### 2.1 Range"]
    headings = (
        f"{level} {form.format(title)}" for level, title in (t.split(" ", 1) for t in titles)
    )
    done = run_import({"t.md": "## Contents\n\nSee 2.1.\n\n" + "\n\n".join(headings)})
    assert texts(done) == ["See [[range]]."]


def test_chapters_below_titles_keep_their_numbers(run_import):
    text = "# Reef\n\n# Rules\n\n## 1. Aim\n\nWin.\n\n## 2. Ships\n\n### 2.1 Sloops\n\nFast."
    done = run_import({"t.md": text.replace("Rules", "Ship Rules")}, "--as", "book")
    assert done.outline() == ["1 Aim: Win.", "2 Ships", " 2.1 Sloops: Fast."]
    assert (done.game.title.source, done.game.books[0].title.source) == ("Reef", "Ship Rules")


def test_cases_under_chapters_with_no_zero(run_import):
    done = run_import({"t.md": "## 3. Guns\n\n### 3.1 Range\n\n#### 3.11 Fog\n\nSee rule 3."})
    assert done.outline() == ["3 Guns", " 3.1 Range", "  3.11 Fog: See rule 3."]


def test_numbered_steps_of_one_section_are_no_chapters(run_import):
    text = "## Setup\n\n### 1. Deal\n\n### 2. Bid\n\n## Play\n\nSail."
    done = run_import({"t.md": text}, "--as", "book")
    assert [len(rule.rules) for rule in done.game.books[0].rules] == [2, 0]


@pytest.mark.parametrize(
    "rest",
    [
        "## Guns\n\n### Range\n\nFar.",
        "## 2 Guns\n\n### 2.1 Range\n\nFar.\n\n### 2.1 Arc\n\nWide.",
    ],
)
def test_a_counted_or_repeated_number_is_not_linked(run_import, rest):
    done = run_import({"t.md": f"## Sails\n\nSee 2.1.\n\n{rest}"}, "--as", "book")
    assert texts(done)[0] == "See 2.1." and "to no rule or to several" in done.said


@pytest.mark.parametrize("number", ["2.1", "[2.1](#22-boarding)"])
def test_a_misprint_is_left_for_check(run_import, number):
    text = f"## 1 Sails\n\nThen try Boarding ({number}).\n\n## 2 Guns\n\n### 2.1 Range\n\n"
    done = run_import({"t.md": text + "### 2.2 Boarding\n\nClose."}, "--as", "book")
    assert texts(done)[0] == "Then try Boarding (2.1)." and done.codes == ["rule-conflict"]


def test_a_link_leads_to_its_own_target_or_to_none(run_import):
    text = (
        '<h2>Notes</h2><p><a href="#notes">a</a> <a href="#1.1">b</a> <a href="x.html#notes">c</a>'
        '<h2 id="11">Tides</h2><h2 id="1.1">Wind</h2><h2 id="notes">Last</h2>'
    )
    assert texts(run_import({"t.html": text}, "--as", "book")) == ["[[last|a]] [[wind|b]] c"]


def test_files_with_one_name_are_told_apart(run_import):
    files = {
        "r/1.md": "# Start\n\n[a](sea/move.md) [[move]]",
        "r/land/move.md": "# March\n\nSlow.",
        "r/sea/move.md": "# Sail\n\nFast.",
    }
    assert texts(run_import(files, names=["r"]))[0] == "[[sail|a]] move"


def test_a_summary_that_repeats_rule_numbers_is_text(run_import):
    rules = "## 2.0 Play\n\n### 2.1 Sail\n\nGo.\n\n### 2.2 Load\n\nTake.\n\n## 3.0 End\n\nStop."
    summary = "## 1.0 Turn\n\n2.1 Sail\n\n2.2 Load\n\n1.1 Then pass.\n\n"
    done = run_import({"t.md": summary + rules})
    assert done.codes == [] and "were kept as text: 2.1, 2.2" in done.said
    assert [line.split()[0] for line in done.outline()] == [
        "1.0",
        "1.1",
        "2.0",
        "2.1",
        "2.2",
        "3.0",
    ]


def test_a_heading_that_can_have_no_number_stays_as_typed(run_import):
    source = "## 1. Locks\n\nPay.\n\n## Annex\n\nRead on.\n\n### Rule 7: Ice\n\nWait."
    assert "Rule 7: Ice" in run_import({"t.md": source}, "--as", "book").yaml


@pytest.mark.parametrize(("below", "times"), [("", 1), ("Then go on.\n\n", 2)])
def test_a_heading_with_only_a_table_below_it_is_the_tables_title(run_import, below, times):
    table = "| d6 | Result |\n|---|---|\n| 1-3 | Aground |\n| 4-6 | Safe |\n\n"
    text = f"## 1 Crossing\n\nSee [below](#currents).\n\n### Currents\n\n{table}{below}"
    done = run_import({"t.md": f"{text}## 2 End\n\nWin.\n"}, "--as", "book")
    assert done.yaml.count("title: Currents") == times and "See [[currents" in done.yaml
