import base64
import json
import re

import pytest
from click.testing import CliRunner

from aidcard.cli import main
from helpers import Page, built, pdf_text, squeezed, write

MARKUP = '<script>x</script> <b a="1">&amp; {{ 7*7 }} </style> /* styles */'


def test_markup_in_any_field_stays_text(tmp_path):
    q = json.dumps(MARKUP)
    out = built(
        tmp_path,
        f"""
        title: {q}
        credit: {q}
        doubts: print
        notes: {{n: {{title: {q}, text: {q}, unsure: {q}}}}}
        tables: {{t: {{grid: [[a, b], [c, {q}]], footnotes: {{"<i>": {q}}}}}}}
        sequences: {{s: {{steps: [{{title: {q}, rule: "<u>1</u>"}}]}}}}
        flows: {{f: {{nodes: {{a: {{ask: {q}, exits: {{{q}: b, No: b}}}}, b: {{end: true}}}}}}}}
        displays: {{d: {{rows: [{{label: {q}, parts: [{{box: {q}}}]}}]}}}}
        """,
    )
    for name in ("card.html", "index.html"):
        page = Page(out / name)
        assert len(page.named("script")) == 2 * (name == "index.html") and not page.named("u")
        assert not any("a" in attributes for _, attributes in page.tags)
        assert squeezed(page.text).count(squeezed(MARKUP)) >= 13
    assert pdf_text(out / "card.pdf").count(squeezed(MARKUP)) >= 13


def test_search_excerpts_leave_out_decoration(tmp_path):
    text = "[[icon:castle]]{left} Roll [[d6:5]] [[icon:broken-shield]] for ![gold](icon:coins)."
    out = built(tmp_path, f"notes: {{n: '{text}'}}", only="html")
    assert '"Roll 5 for gold."' in (out / "index.html").read_text("utf-8")


def test_the_front_page_has_the_cards_the_rules_and_the_shared_blocks(tmp_path):
    text = """
        books: {rules: {rules: [{id: win, title: Winning, text: Be first., show: [a]}]}}
        notes: {a: Shown, b: {rule: win, text: Loose, publish: true}}
        cards: {aid: {front: [a]}}
        """
    page = Page(built(tmp_path, text) / "index.html")
    links = {link["href"] for link in page.named("a")}
    assert links >= {"aid.html", "aid.pdf", "rules.pdf", "#rules.win", "#a", "#b"}
    assert "1 Winning Be first. 1 A Shown" in page.text and "Loose" in page.text


def ids(file):
    return [own["id"] for _, own in Page(file).tags if "id" in own]


def test_a_rule_lists_what_cites_it_also_in_a_range(tmp_path):
    text = """
        terms: {ZOC: {text: Zone, rule: a}}
        books:
          rules:
            rules:
              - {id: a, text: First.}
              - {id: b, text: "Second, as [[b]] says."}
              - {id: c, title: Third, text: "Like [[1]]."}
              - Fourth.
        sequences: {turn: {steps: [{text: Go., rule: a..c}]}}
        notes: {aim: "See [[c|this]]."}
        """
    page = Page(built(tmp_path, text, only="html") / "index.html")
    assert "First. Cited by: 3 Third · Turn 1 · ZOC 2" in page.text
    assert "says. Cited by: Turn 1 3" in page.text
    assert "Like 1. Cited by: Turn 1 · Aim 4 Fourth. Glossary" in page.text


def test_blocks_with_one_title_are_told_apart(tmp_path):
    text = """
        sides: {red: Red, blue: Blue}
        notes:
          a: {title: Orders, text: One.}
          b: {title: Orders, text: Two.}
          c: {title: Moves, text: Three.}
          d: {title: Moves, text: Four.}
          e: {title: Aims, text: Five.}
          f: {title: Aims, text: Six.}
        cards:
          own: {side: [red, blue], blocks: [{block: a, side: red}, {block: b, side: blue}]}
          land: {blocks: [c, e, f]}
          sea: {blocks: [d]}
        """
    page = Page(built(tmp_path, text, only="html") / "index.html")
    for title in ("Orders (Red) One.", "Orders (Blue) Two.", "Moves (Sea) Four.", "Aims (e) Five."):
        assert title in page.text


def test_each_step_has_an_anchor_that_outlasts_an_insertion(tmp_path):
    text = """
        sequences:
          s:
            steps: [{}{{title: Red, steps: [Move.]}}, {{id: b, steps: [Move., Move.]}}, {{call: n}}]
        notes: {{n: Hello}}
        """
    old, new = (
        ids(built(tmp_path, text.format(more), only="html") / "index.html")
        for more in ("", "Rally., ")
    )
    steps = ["s.-red", "s.-red.-move", "s.b", "s.b.-move", "s.b.-move_2", "s.-n"]
    assert [name for name in old if name.startswith("s.")] == steps
    assert [name for name in new if name.startswith("s.")] == ["s.-rally", *steps]


def test_a_single_file_holds_the_pdfs_and_names_no_other_file(tmp_path):
    out = built(tmp_path, "notes: {n: Hello}", single_file=True)
    assert [file.name for file in out.glob("[!.]*")] == ["index.html"]
    (link,) = (a for a in Page(out / "index.html").named("a") if a["href"][0] != "#")
    (out / link["download"]).write_bytes(base64.b64decode(link["href"].partition(",")[2]))
    assert "Hello" in pdf_text(out / "card.pdf")
    with pytest.raises(ValueError, match="single file"):
        built(tmp_path, "notes: {n: Hello}", single_file=True, only="pdf")


def test_several_games_get_a_front_page_but_never_in_place_of_another_page(tmp_path):
    def build(name, text):
        file = write(tmp_path, f"{text}\nnotes: {{n: Hello}}", name)
        words = ["build", str(file), "--only", "html", "-o", str(tmp_path / "site")]
        return CliRunner().invoke(main, words)

    front = tmp_path / "site/index.html"
    build("a b.yaml", f"title: {json.dumps(MARKUP)}")
    assert not front.exists()
    assert str(front) in build("index.yaml", "title: Zulu\nrevision: 2").stdout
    assert Page(front).text.endswith(f"{MARKUP} Zulu Revision 2")
    assert [a["href"] for a in Page(front).named("a")] == [
        "./a%20b/index.html",
        "./index/index.html",
    ]
    front.write_text("Mine")
    assert "was not written" in build("index.yaml", "title: Zulu").stderr
    assert front.read_text() == "Mine"


def test_a_draft_with_broken_parts_still_has_its_reference(tmp_path):
    text = """
        clocks: {c: {follows: gone, values: {A: 1}}}
        tables:
          t: {roll: d6, grid: [[Roll, A, B], [x, 1], [2, 1, 2, 3]], modifiers: [{use: gone}]}
          u: {roll: d6, roll-in: cells, columns: {keys: odds}, grid: [[Roll, A], [x, y]]}
        sequences:
          s: {steps: [{call: gone, each: gone, advance: c, only: {c: A}, goto: gone, side: gone}]}
        """
    page = (built(tmp_path, text, only="html", draft=True) / "index.html").read_text("utf-8")
    data = json.loads(re.search('id="index.data">(.*?)</script>', page)[1])
    assert set(data["tables"]) == {"t", "u"} and set(data["tracker"]["sequences"]) == {"s"}
