"""The tags that a screen reader follows. `.ci/run` also gives the sample here to veraPDF."""

import re

import pdfplumber
import pytest
from pypdf import PdfReader

import aidcard
from helpers import built, claims_pdf_ua, write

FLAG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg>'
GAME = """
    title: Tags & <Marks>
    url: https://example.org/tags
    theme: {logo: flag.svg, footer-logos: [flag.svg]}
    notes:
      first:
        title: First
        text: "![A red flag](flag.svg) ![ ](flag.svg) See [the site](https://example.org)."
      last: {title: Last, text: "Read [[move]]."}
    sequences:
      turn: {title: Turn, steps: [{title: Morning, steps: [Wake, Eat]}, {title: Night}]}
    tables:
      fire:
        title: Fire
        grid: [[Unit, Near, Far], [Foot, "1", "2"], [Horse, "3", ""]]
    flows:
      watch:
        title: Watch
        nodes:
          dark: {ask: "Is it dark?", exits: {Yes: sleep, No: march}}
          sleep: {text: Sleep, end: true}
          march: {text: March, end: true}
    displays:
      score: {title: Score, rows: [{parts: [{track: 1-3}]}]}
    cards:
      aid: {front: [first, turn, fire], back: [watch, score, last], order: fixed}
    books:
      rules:
        title: Rules
        rules:
          - title: Play
            rules:
              - {id: move, title: Moving, text: Go., show: turn}
              - {title: Ending, figure: {image: flag.svg, caption: The last flag}}
"""


class Tag:
    """A tag with the text that a screen reader finds under it."""

    def __init__(self, element, words):
        self.element, self.role = element, element["/S"][1:]
        kids = [kid.get_object() for kid in element["/K"]]
        self.kids = [Tag(kid, words) for kid in kids if isinstance(kid, dict) and "/S" in kid]
        inner = iter(self.kids)
        self.text = element.get("/Alt") or "".join(
            words.get((element.raw_get("/Pg").idnum, kid), "")
            if isinstance(kid, int)
            else next(inner).text
            for kid in kids
            if isinstance(kid, int) or "/S" in kid
        )

    def every(self, roles):
        found = [self] if re.fullmatch(roles, self.role) else []
        return found + [tag for kid in self.kids for tag in kid.every(roles)]


def tags_of(file):
    reader, words = PdfReader(file), {}
    with pdfplumber.open(file) as pdf:
        for page, plumbed in zip(reader.pages, pdf.pages, strict=True):
            for char in plumbed.chars:
                key = page.indirect_reference.idnum, char["mcid"]
                words[key] = words.get(key, "") + char["text"]
    return Tag(reader.root_object["/StructTreeRoot"]["/K"][0].get_object(), words)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, for_verapdf):
    source = tmp_path_factory.mktemp("tags")
    write(source, FLAG, "flag.svg")
    aidcard.build(write(source, GAME, "tags.yaml"), for_verapdf, only="pdf")
    return for_verapdf / "tags"


pytestmark = pytest.mark.xdist_group("accessibility")


def test_a_card_and_a_book_claim_pdf_ua_and_have_their_title(folder):
    assert claims_pdf_ua(folder / "aid.pdf") and claims_pdf_ua(folder / "rules.pdf")
    titles = PdfReader(folder / "rules.pdf").xmp_metadata.dc_title
    assert titles == {"x-default": "Tags & <Marks>: Rules"}


def test_a_card_is_read_panel_by_panel(folder):
    panels = [tag.text.strip().lower() for tag in tags_of(folder / "aid.pdf").every("H2")]
    assert panels == ["first", "turn", "fire", "watch", "score", "last"]


def test_a_panel_in_a_book_is_under_its_rule_and_no_level_is_skipped(folder):
    headings = tags_of(folder / "rules.pdf").every(r"H\d")
    levels = {re.sub("[^a-z]", "", tag.text.lower()): int(tag.role[1]) for tag in headings}
    wanted = {"tagsmarks": 1, "play": 2, "moving": 3, "turn": 4, "morning": 5, "ending": 3}
    assert wanted.items() <= levels.items()


def test_a_table_has_header_cells_and_keeps_its_empty_cell(folder):
    (table,) = tags_of(folder / "aid.pdf").every("Table")
    assert [[cell.role for cell in row.kids] for row in table.every("TR")][1:] == [
        ["TH", "TD", "TD"]
    ] * 2
    scopes = {cell.text: cell.element["/A"]["/Scope"] for cell in table.every("TH")}
    assert (scopes["Far"], scopes["Horse"]) == ("/Column", "/Row")


def test_pictures_charts_and_displays_are_described_and_decoration_is_not_read(folder):
    code, flag, chart, track = (tag.text for tag in tags_of(folder / "aid.pdf").every("Figure"))
    assert (code, flag, track) == ("https://example.org/tags", "A red flag", "1; 2; 3")
    assert chart == "1. Is it dark? (Yes: go to 2) (No: go to 3); 2. Sleep; 3. March"
    assert [tag.text for tag in tags_of(folder / "rules.pdf").every("Figure")] == ["The last flag"]


def test_every_link_is_tagged_and_says_its_words(folder):
    links = tags_of(folder / "aid.pdf").every("Link")
    tagged = [kid["/Obj"] for tag in links for kid in tag.element["/K"] if not isinstance(kid, int)]
    annotations = [a for page in PdfReader(folder / "aid.pdf").pages for a in page["/Annots"]]
    assert len(tagged) == len(annotations)
    assert (links[0].text, tagged[0]["/Contents"]) == ("the site", "the site")


def test_running_heads_are_not_read(folder):
    with pdfplumber.open(folder / "rules.pdf") as pdf:
        assert "Rules · Play" in pdf.pages[1].extract_text()
    assert "Rules · Play" not in tags_of(folder / "rules.pdf").text


@pytest.mark.parametrize(
    "part",
    [
        'notes: {a: "![](flag.svg) Go."}',
        'flows: {a: {nodes: {b: {text: "![](flag.svg) Go.", end: true}}}}',
        "diagrams: {a: {pictures: [flag.svg]}}",
        "books: {card: {index: false, rules: [{figure: flag.svg}]}}",
    ],
)
def test_a_picture_with_no_description_gets_a_note_and_the_file_no_claim(part, tmp_path):
    write(tmp_path, FLAG, "flag.svg")
    result = aidcard.build(write(tmp_path, part), tmp_path / "out", only="pdf")
    assert [(f.code, f.line) for f in result.findings] == [("undescribed-picture", 1)]
    assert not claims_pdf_ua(tmp_path / "out" / "play" / "card.pdf")


def test_a_draft_makes_no_claim(tmp_path):
    assert not claims_pdf_ua(
        built(tmp_path, "notes: {a: Go.}", only="pdf", draft=True) / "card.pdf"
    )
