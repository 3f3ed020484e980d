"""The bundled games, built on both papers and read back."""

import re
from collections import Counter
from functools import cache

import pdfplumber
import pytest
from pypdf import PdfReader

import aidcard
from aidcard.model.base import Entry
from aidcard.model.flow import Flow
from aidcard.model.modifier import Condition
from aidcard.model.procedure import Input
from aidcard.model.text import Line
from aidcard.model.walk import walk
from aidcard.project.games import load_and_check
from aidcard.resources import bundled_examples, bundled_games
from helpers import MM, Page, claims_pdf_ua, pdf_text, squeezed

# Each game's pages by card, and its least usual type on Letter.
WANTED = {
    "yellow-jack": ({"sequence": 2, "display-1": 1, "display-2": 1, "display-3": 1}, 8),
    "flying-colors": ({"aid": 2}, 7),
    "grand-fleet": ({"chart": 1}, 8.5),
    "great-pacific-war": ({"sequence": 1}, 9),
    "japanese-player-turn": ({"sequence": 1}, 8.5),
}
PAPERS = {"letter": {216, 279}, "a4": {210, 297}}


def on(*games, papers=PAPERS):
    """Tests of one build run in one process, so that it is made once."""
    return pytest.mark.parametrize(
        ("game", "paper"),
        [
            pytest.param(game, paper, marks=pytest.mark.xdist_group(f"{game}-{paper}"))
            for game in games
            for paper in papers
        ],
    )


@pytest.fixture(scope="session")
def output(tmp_path_factory, for_verapdf):
    @cache
    def folder(game, paper):
        out = for_verapdf if paper == "letter" else tmp_path_factory.mktemp(paper)
        aidcard.build(bundled_examples()[game], out, paper=paper)
        return out / game

    return folder


def model(game):
    return load_and_check(game, None).game


@on(*WANTED)
def test_pages_and_type(game, paper, output):
    cards, least = WANTED[game]
    assert {file.stem for file in output(game, paper).glob("*.pdf")} == set(cards)
    for card, count in cards.items():
        with pdfplumber.open(output(game, paper) / f"{card}.pdf") as pdf:
            assert len(pdf.pages) == count
            for page in pdf.pages:
                assert {round(page.width / MM), round(page.height / MM)} == PAPERS[paper]
                sizes = Counter(
                    round(char["height"], 1) for char in page.chars if char["text"].strip()
                )
                assert sizes.most_common(1)[0][0] >= (least if paper == "letter" else 7)
                assert min(sizes) >= 6
                assert "Unofficial" in page.extract_text()


@on(*WANTED)
def test_every_text_and_rule_number_is_in_the_pdf_and_the_html(game, paper, output):
    whole = model(game)
    blocks = {block.id: block for block in whole.blocks}
    for card in whole.cards:
        pdf = pdf_text(output(game, paper) / f"{card.id}.pdf")
        html = squeezed(Page(output(game, paper) / f"{card.id}.html").text)
        for block in (blocks[ref.name] for ref in card.placed):
            # A procedure's inputs and a modifier's `if` are only for the web reference.
            holders = (*walk(block, Input), *walk(block, Condition))
            unprinted = {id(line) for each in holders for line in walk(each, Line)}
            lines = [line for line in walk(block, Line) if id(line) not in unprinted]
            wanted = [run.text for line in lines if line.source != "nearest" for run in line.runs]
            wanted += [
                run.link for line in walk(block, Line) for run in line.runs if "." in run.link
            ]
            wanted += [
                ref.name for each in walk(block, object) for ref in getattr(each, "rule", ())
            ]
            wanted += [entry.name for entry in walk(block, Entry)]
            for words in map(squeezed, wanted):
                assert words in pdf and words in html
    placed = {ref.name for card in whole.cards for ref in card.placed}
    assert placed == {block.id for block in whole.blocks if not block.elsewhere}


@on("flying-colors")
def test_each_hit_result_stands_under_its_own_keys(game, paper, output):
    with pdfplumber.open(output(game, paper) / "aid.pdf") as pdf:
        words = pdf.pages[1].extract_words(x_tolerance=1.5)
    lines = {}
    for word in words:
        lines.setdefault(round(word["bottom"]), []).append(word)
    parts = [line for line in lines.values() if [w["text"] for w in line] == ["R", "H"] * 23]
    rows = [line for line in lines.values() if len(line) == 47]
    tables = [table for table in model(game).tables if table.columns.split]
    assert (len(tables), len(parts), len(rows)) == (2, 2, 26)
    for n, table in enumerate(tables):
        for typed, printed in zip(table.grid.rows, rows[13 * n : 13 * n + 13], strict=True):
            texts = [squeezed(re.sub("[†‡]", "", word["text"])) for word in printed]
            assert texts == [cell.source for cell in (typed.key, *typed.cells)]
            for word, head in zip(printed[1:], parts[n], strict=True):
                assert word["x0"] + word["x1"] == pytest.approx(head["x0"] + head["x1"], abs=1)
    html = [table for table in Page(output(game, paper) / "aid.html").tables if len(table[0]) > 20]
    assert [[len(row) for row in table] for table in html] == [[24, 46] + [47] * 13] * 2


@on("grand-fleet")
def test_no_line_runs_through_text(game, paper, output):
    with pdfplumber.open(output(game, paper) / "chart.pdf") as pdf:
        page = pdf.pages[0]
        wires = [each for each in page.curves + page.lines if each["stroke"] and not each["fill"]]
        assert len(wires) >= sum(
            len(n.arrows) for flow in walk(model(game), Flow) for n in flow.nodes
        )
        for wire in wires:
            for (x0, y0), (x1, y1) in zip(wire["pts"], wire["pts"][1:], strict=False):
                assert not any(
                    min(x0, x1) < c["x1"] and c["x0"] < max(x0, x1)
                    and min(y0, y1) < c["bottom"] - 1 and c["top"] + 1 < max(y0, y1)
                    for c in page.chars
                )  # fmt: skip


@on("yellow-jack")
def test_fleet_displays_are_true_to_size(game, paper, output):
    side = 15.875 + 1.5
    for card, spaces in (("display-1", 85), ("display-2", 88), ("display-3", 99)):
        with pdfplumber.open(output(game, paper) / f"{card}.pdf") as pdf:
            rects = [(rect["width"] / MM, rect["height"] / MM) for rect in pdf.pages[0].rects]
        assert sum(rect == pytest.approx((side, side), abs=0.02) for rect in rects) == spaces


@on(*bundled_examples(), papers=["letter"])
def test_every_pdf_claims_pdf_ua(game, paper, output):
    assert {claims_pdf_ua(file) for file in output(game, paper).glob("*.pdf")} == {True}


@pytest.mark.xdist_group("drowned-road-letter")
def test_the_whole_game_has_its_book_its_cards_and_a_true_board(output):
    folder = output("drowned-road", "letter")
    pages = {file.stem: len(PdfReader(file).pages) for file in folder.glob("*.pdf")}
    # Eight pages of rules, beside the cover, the contents and the index.
    assert pages.pop("rules") >= 8 + 3
    assert pages == {"board": 1, "aid": 2, "side-crown": 2, "side-salters": 2, "solo": 1}
    with pdfplumber.open(folder / "board.pdf") as pdf:
        rects = [(rect["width"] / MM, rect["height"] / MM) for rect in pdf.pages[0].rects]
    assert sum(rect == pytest.approx((24, 24), abs=0.02) for rect in rects) == 7 * 7


def test_the_whole_game_has_no_finding_no_waiver_and_no_typed_rule_number():
    assert aidcard.check("drowned-road") == ()
    for file in bundled_games()["drowned-road"].parent.glob("*.yaml"):
        text = re.sub(r"(?m)(^| )# .*", "", file.read_text("utf-8"))
        assert not re.findall(r"allow:|(?<!type: )\b\d+\.\d+\b(?!mm)", text), file.name


@on(*WANTED)
def test_pages_ask_for_nothing_outside_and_their_links_lead_somewhere(game, paper, output):
    for file in output(game, paper).glob("*.html"):
        page = Page(file)
        ids = [attributes["id"] for _, attributes in page.tags if "id" in attributes]
        assert len(ids) == len(set(ids))
        for _, attributes in page.tags:
            target = attributes.get("href") or attributes.get("src") or "data:"
            assert (
                target.startswith("data:") or target[1:] in ids or (file.parent / target).is_file()
            )
        assert set(re.findall(r'url\("(\w+):', file.read_text("utf-8"))) == {"data"}
