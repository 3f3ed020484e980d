"""Books, read back from their PDFs."""

import json
import re
from random import Random

import pdfplumber
import pytest
from click.testing import CliRunner
from PIL import Image
from pypdf import PdfReader

import aidcard
from aidcard.builder import pdfs as pdf_builder
from aidcard.cli import main
from aidcard.layout.book import chunks as parts
from helpers import MM, Page, built, faults, pdf_pages, pdf_text, pdf_words, picture, write

WORDS = [
    "each",
    "unit",
    "in",
    "the",
    "hex",
    "rolls",
    "one",
    "die",
    "and",
    "adds",
    "its",
    "morale",
    "to",
    "what",
    "it",
    "threw",
]
CHAPTERS, SECTIONS, CASES = 5, 3, 3


def generated(size):
    """Each rule has a word like `Rule2y3y1z`, for 2.3.1, which is in its title if it has one."""
    chance = Random(size)

    def text(most):
        return " ".join(chance.sample(WORDS, 16)[n % 16] for n in range(chance.randint(3, most)))

    def grid(columns, rows):
        return [[f"c{r}q{c}" for c in range(columns)] for r in range(rows)]

    def case(c, s, n):
        cited = f"[[r{chance.randint(1, CHAPTERS)}-{chance.randint(1, SECTIONS)}]]"
        rule = {"text": f"Rule{c}y{s}y{n}z {text(90)} {cited} End{c}y{s}y{n}z"}
        rule |= {"example": text(40)} if chance.random() < 0.2 else {}
        return rule | ({"show": shown.pop()} if (s, n) == (2, 2) else {})

    nodes = {f"n{n}": {"text": f"Box{n}", "next": f"n{n + 1}"} for n in range(4)}
    shown = ["narrow", "broad", "long", "chart", "mat"]
    rules = [
        {
            "title": f"Rule{c}z",
            "rules": [
                {
                    "id": f"r{c}-{s}",
                    "title": f"Rule{c}y{s}z",
                    "rules": [case(c, s, n) for n in range(1, CASES + 1)],
                }
                for s in range(1, SECTIONS + 1)
            ],
        }
        for c in range(1, CHAPTERS + 1)
    ]
    tables = {"narrow": grid(3, 6), "broad": grid(16, 5), "long": grid(7, 70)}
    game = {
        "revision": "7.1",
        "allow": {"repeated-word": "The words are drawn by chance."},
        "terms": {"morale": {"text": "Will to fight", "rule": "r4-2"}},
        "books": {"rules": {"size": size, "rules": rules}},
        "tables": {name: {"grid": own} for name, own in tables.items()},
        "flows": {"chart": {"nodes": nodes | {"n4": {"end": "true"}}}},
        "displays": {"mat": {"rows": [{"parts": [{"track": "1-3"}]}]}},
        "cards": {"aid": {"front": ["narrow"]}},
    }
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in game.items())


class Book:
    def __init__(self, file):
        self.file, self.reader, self.pages = file, PdfReader(file), pdf_pages(file)
        self.body = [n for n, page in enumerate(self.pages, 1) if re.search(r"End\d", page)]
        with pdfplumber.open(file) as pdf:
            self.words = [page.extract_words() for page in pdf.pages]
            self.height = pdf.pages[0].height
        # Each rule's page and its place there, leaving out the running heads.
        self.found = [
            (word["text"][4:-1].replace("y", "."), n, word)
            for n in range(self.body[0], self.body[-1] + 1)
            for word in self.words[n - 1]
            if word["text"].startswith("Rule") and word["text"][-1] == "z" and word["top"] > 16 * MM
        ]
        self.places = {number: (page, word) for number, page, word in self.found}


@pytest.fixture(
    scope="module",
    params=[pytest.param(s, marks=pytest.mark.xdist_group(f"book-{s}")) for s in ("letter", "a5")],
)
def book(request, tmp_path_factory):
    """In several parts: on Letter in other processes, and on A5 in this one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "CHUNK_SIZE", 9000)
        patch.setattr(pdf_builder, "cores", lambda: 2 if request.param == "letter" else 1)
        out = built(tmp_path_factory.mktemp("book"), generated(request.param), only="pdf")
    return Book(out / "rules.pdf")


NUMBERS = [
    ".".join(map(str, filter(None, (c, s, n))))
    for c in range(1, CHAPTERS + 1)
    for s in range(SECTIONS + 1)
    for n in range(CASES + 1 if s else 1)
]


def test_every_rule_is_there_once_whole_and_in_order(book):
    assert sorted(number for number, _, _ in book.found) == sorted(NUMBERS)
    text = "".join(book.pages[book.body[0] - 1 : book.body[-1]])
    numbered = re.findall(r"([\d.]+) Rule(\d(?:y\d)*)z", text)
    assert [own.replace("y", ".") for _, own in numbered] == NUMBERS
    assert all(printed.endswith(own.replace("y", ".")) for printed, own in numbered)
    cases = [number.replace(".", "y") for number in NUMBERS if number.count(".") == 2]
    assert re.findall(r"(?:Rule|End)(\dy\dy\d)z", text) == [each for c in cases for each in (c, c)]
    assert text.count("c69q6") == text.count("c4q15") == text.count("Box3") == 1


def listed(book, pages):
    """Each rule that a line of a list names, with the page at the end of that line."""
    for words in (book.words[n - 1] for n in pages):
        for word in (w for w in words if re.fullmatch(r"Rule[\dy]+z|morale", w["text"])):
            line = [
                w for w in words if abs(w["bottom"] - word["bottom"]) < 3 and w["x0"] > word["x1"]
            ]
            far = [w for w in line if w["x0"] > word["x1"] + 15 * MM]
            if far and (folio := min(far, key=lambda w: w["x0"])["text"]).isdigit():
                yield word["text"][4:-1].replace("y", ".").replace("l", "4.2"), int(folio)


def test_the_contents_and_the_index_name_the_pages_where_rules_stand(book):
    titled = {n: book.places[n][0] for n in NUMBERS if n.count(".") < 2}
    assert sorted(listed(book, range(1, book.body[0]))) == sorted(titled.items())
    indexed = listed(book, range(book.body[-1] + 1, len(book.pages) + 1))
    assert sorted(indexed) == sorted([*titled.items(), ("4.2", titled["4.2"])])
    glossary = next(n for n, page in enumerate(book.pages, 1) if "Will to fight" in page)
    assert f"Glossary{glossary}" in "".join(book.pages[: book.body[0] - 1])


def test_no_heading_is_stranded(book):
    for heading, first in ((n, f"{n}.1") for n in NUMBERS if n.count(".") < 2):
        (page, word), (other, below) = book.places[heading], book.places[first]
        assert page == other and 0 < below["top"] - word["top"] < 15 * MM


def test_each_page_has_its_number_the_revision_and_its_rules(book):
    for n, words in enumerate(book.words, 1):
        foot = [word["text"] for word in words if word["top"] > book.height - 15 * MM]
        assert {str(n), "Revision", "7.1"} <= set(foot)
        if own := [number for number in NUMBERS if book.places[number][0] == n]:
            (head,) = (w["text"] for w in words if w["top"] < 15 * MM and w["text"][0].isdigit())
            first, last = head.partition("–")[0], head.rpartition("–")[2]
            assert last == own[-1] and NUMBERS.index(own[0]) - NUMBERS.index(first) in (0, 1)


def test_links_and_bookmarks_lead_to_their_rules(book):
    reader, followed = book.reader, 0
    spots = {
        name: (reader.get_destination_page_number(own) + 1, book.height - float(own.top))
        for name, own in reader.named_destinations.items()
    }
    for n in book.body:
        for link in (each.get_object() for each in reader.pages[n - 1].get("/Annots", ())):
            x, y = link["/Rect"][0], book.height - link["/Rect"][1]
            (word,) = (
                w for w in book.words[n - 1] if abs(w["x0"] - x) < 1 and abs(w["top"] - y) < 6
            )
            (page, top), (real, target) = spots[link["/Dest"]], book.places[word["text"]]
            assert page == real and abs(target["top"] - top) < 8
            followed += 1
    # The glossary has a link too, and may share the last page of the rules.
    assert (
        followed - ("Will to fight" in book.pages[book.body[-1] - 1]) == CHAPTERS * SECTIONS * CASES
    )
    marks = [m for each in reader.outline for m in (each if isinstance(each, list) else [each])]
    assert [
        (m.title.split()[0], reader.get_destination_page_number(m) + 1) for m in marks[:-2]
    ] == [(n, book.places[n][0]) for n in NUMBERS if n.count(".") < 2]
    assert [mark.title for mark in marks[-2:]] == ["Glossary", "Index"]


def test_the_parts_make_one_tagged_document(book):
    root = book.reader.root_object
    assert (book.reader.metadata.title, root["/Lang"]) == ("Test: Rules", "en")
    numbers = root["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    parents = dict(zip(numbers[::2], numbers[1::2], strict=True))
    assert list(numbers[::2]) == sorted(parents)
    for page in book.reader.pages:
        marked = re.findall(rb"/MCID (\d+)", page.get_contents().get_data())
        tags = [each.get_object() for each in parents[page["/StructParents"]]]
        assert len(tags) == len(marked) > 0
        assert {tag.raw_get("/Pg").idnum for tag in tags} == {page.indirect_reference.idnum}
    while tags[0]["/S"] != "/Document":
        tags[0] = tags[0]["/P"]
    assert tags[0] == root["/StructTreeRoot"]["/K"][0].get_object()


def test_a_wide_table_spans_the_page_and_a_display_keeps_its_size(book):
    (words,) = (w for w in book.words if any(each["text"] == "c4q15" for each in w))
    cells = [w for w in words if w["text"].startswith("c4q")]
    with pdfplumber.open(book.file) as pdf:
        assert max(c["x1"] for c in cells) - min(c["x0"] for c in cells) > 0.7 * pdf.pages[0].width
        sides = [(r["width"] / MM, r["height"] / MM) for page in pdf.pages for r in page.rects]
    assert sum(side == pytest.approx((17.875, 17.875), abs=0.02) for side in sides) == 3


SMALL = """
    books:
      rules:
        numbering: case
        rules:
          - title: Play
            show: turn
            rules:
              {}
              - id: move
                title: Moving
                rules: [Go., {{id: stop, text: "Stop, then see [[storm]] and [[map]]."}}]
              - {{id: fire, title: Firing, figure: {{id: map, image: map.png, caption: Here}}}}
      more:
        prefix: A
        size: half-letter
        rules: [{{id: storm, title: Storms, text: "Ignore [[move..fire]] and [[stop, fire]]."}}]
    sequences:
      turn: {{steps: [{{text: Brief, book-text: Lengthy, rule: stop}}]}}
    cards: {{aid: {{front: [turn]}}}}
    """


@pytest.fixture
def folder(tmp_path):
    Image.new("RGB", (200, 100), "red").save(tmp_path / "map.png")
    return tmp_path


@pytest.mark.parametrize(("added", "n"), [("", 1), ("- A new rule.", 2)])
def test_inserting_a_rule_changes_every_reference(added, n, folder):
    out = built(folder, SMALL.format(added))
    assert f"Brief1.{n}2" in pdf_text(out / "aid.pdf")
    assert f"Brief 1.{n}2" in Page(out / "aid.html").text
    assert f"Lengthy1.{n}2" in pdf_text(out / "rules.pdf")
    assert f"1.{n}2Stop,thenseeA1andFigure1." in pdf_text(out / "rules.pdf")
    assert f"Ignore1.{n}-1.{n + 1}and1.{n}2,1.{n + 1}." in pdf_text(out / "more.pdf")
    page = Page(out / "index.html")
    assert f"Ignore 1.{n}–1.{n + 1} and 1.{n}2, 1.{n + 1}." in page.text
    anchors = [own["id"] for _, own in page.tags if "id" in own]
    assert anchors[anchors.index("rules.stop") + 1] == f"rules.1.{n}2"
    assert len(anchors) == len(set(anchors))
    assert {a["href"][1:] for a in page.named("a") if a["href"][0] == "#"} <= set(anchors)
    assert "index.html#rules.stop" in [a["href"] for a in Page(out / "aid.html").named("a")]
    known = PdfReader(out / "rules.pdf").named_destinations
    for name in ("aid", "more"):
        links = (
            link
            for page in PdfReader(out / f"{name}.pdf").pages
            for link in page.get("/Annots", ())
        )
        actions = [link["/A"] for link in (each.get_object() for each in links) if "/A" in link]
        assert actions and all(a["/F"] == "rules.pdf" and a["/D"] in known for a in actions)


def test_all_that_a_rule_holds_prints_in_its_order(folder):
    keys = ["text", "exception", "show", "figure", "example", "play-note", "design-note"]
    rule = {key: f"My{key[:4]}x" for key in keys} | {"optional": "true", "unsure": "Torn"}
    rule["figure"] = {"image": "map.png", "caption": "Myfigux", "width": "40mm"}
    text = f"notes: {{Myshowx: Shown}}\nbooks: {{b: {{columns: 1, rules: [{json.dumps(rule)}]}}}}"
    file = built(folder, f"{text}\ndoubts: print", only="pdf") / "b.pdf"
    words = pdf_words(file, 1)
    tops = [next(w["top"] for name, w in words.items() if f"My{key[:4]}x" in name) for key in keys]
    assert tops == sorted(tops)
    for cue in ("(Optional)", "Exception:", "Figure1", "Example:", "Playnote:", "Unsure:Torn"):
        assert cue in pdf_text(file)
    with pdfplumber.open(file) as pdf:
        (image,) = pdf.pages[1].images
    assert (image["width"], image["height"]) == pytest.approx((40 * MM, 20 * MM), abs=0.1)


def test_a_notes_ground_moves_with_it(tmp_path):
    rules = [{"text": " ".join(WORDS * 30)}] * 3 + [{"text": "A", "example": "Tinted"}]
    file = built(tmp_path, f"books: {{b: {{size: a5, rules: {json.dumps(rules)}}}}}") / "b.pdf"
    page = next(n for n, text in enumerate(pdf_pages(file)) if "Tinted" in text)
    word, image = pdf_words(file, page)["Tinted"], picture(file, page, 254)
    x, y = round(word["x1"] * 10) + 100, round(word["top"] * 10)
    assert image.getpixel((x, y + 15)) != image.getpixel((x, y + 100)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("books: {b: {rules: [Elite 漢]}}", "missing-glyph"),
        (f"books: {{b: {{rules: [{'W' * 90}]}}}}", "overflow"),
        (
            "displays: {d: {counter: 9in, rows: [{parts: [{box: Big}]}]}}\n"
            "books: {b: {rules: [{show: d}]}}\ncards: {c: {size: a3, front: [d]}}",
            "overflow",
        ),
    ],
)
def test_nothing_is_lost_in_silence(text, code, tmp_path):
    assert set(faults(write(tmp_path, text), layout=True)) == {(code, 1)}


def test_a_style_that_hides_text_is_caught(tmp_path):
    write(tmp_path, ".example b { display: none }", "layouts/styles/extra.css")
    with pytest.raises(aidcard.GameError, match="has lost text"):
        built(tmp_path, "books: {b: {rules: [{text: A, example: Be **quick**}]}}")


def test_paper_bleed_and_a_booklet(tmp_path):
    text = "books: {b: {size: half-letter, rules: [{title: A, text: One}, {title: B, text: Two}]}}"
    pages = PdfReader(built(tmp_path, text, paper="a4", bleed="3mm") / "b.pdf").pages
    assert len(pages) == 4
    for page in pages:
        assert (page.trimbox.width / MM, page.bleedbox.width / MM) == pytest.approx(
            (148, 154), abs=0.01
        )
    call = ["impose", str(tmp_path / "play.yaml"), "b", "--layout", "booklet", "-o", str(tmp_path)]
    assert CliRunner().invoke(main, call).exit_code == 0
    outside, inside = pdf_pages(tmp_path / "play/b.booklet.pdf")
    assert "Contents" in outside and "One" in inside


def test_the_same_bytes_on_any_number_of_cores_with_progress(tmp_path, monkeypatch):
    rules = [{"title": f"Part {n}", "text": " ".join(WORDS * 20)} for n in range(9)]
    file = write(tmp_path, f"books: {{b: {{size: a5, rules: {json.dumps(rules)}}}}}")
    monkeypatch.setattr(parts, "CHUNK_SIZE", 4000)
    made = []
    for count in (1, 3):
        monkeypatch.setattr(pdf_builder, "cores", lambda count=count: count)
        result = CliRunner().invoke(
            main, ["build", str(file), "-o", str(tmp_path), "--only", "pdf"]
        )
        assert "] 100%" in result.stderr
        made.append((tmp_path / "play/b.pdf").read_bytes())
    assert made[0] == made[1]


def test_odd_corners(folder):
    text = """
        doubts: print
        terms: {DRM: {text: Die roll modifier, unsure: Check this}}
        books:
          b:
            size: a5
            rules:
              - title: First
                text: Add the DRM.
                rules: [{number: none, rules: [{text: Under no heading.}]}]
                example: {rule: one, text: "See.\\n\\n![a](map.png)"}
              - {title: Scenarios, index: none, rules: [{id: one, title: The Raid, break: page}]}
        """
    file = built(folder, text, only="pdf") / "b.pdf"
    _, first, second, back = pdf_pages(file)
    assert "Under no heading." in first
    assert "Scenarios" not in first and "2 Scenarios2.1 The Raid" in second
    assert "Check this" in second and "Raid\xa02.1" in back and "Scenarios" not in back
    with pdfplumber.open(file) as pdf:
        assert pdf.pages[1].images[0]["width"] == pytest.approx(150)
    wide = "books: {b: {size: a5, rules: [{figure: {image: map.png, width: 170mm}}]}}"
    assert faults(write(folder, wide), layout=True) == [("overflow", 1), ("low-resolution", 1)]


def test_chapters_in_files(tmp_path):
    write(tmp_path, "books: {b: {rules: [Two, Three]}}", "more.yaml")
    write(tmp_path, "books: {b: {rules: [Four]}}", "last.yaml")
    text = "include: [more.yaml, last.yaml]\nbooks: {b: {title: B, rules: [One]}}"
    assert (
        "1 One 2 Two 3 Three 4 Four" in Page(built(tmp_path, text, only="html") / "index.html").text
    )
    write(tmp_path, "books: {b: {title: Other, rules: [Four]}}", "last.yaml")
    assert faults(tmp_path / "play.yaml") == [("duplicate-id", 1)]
