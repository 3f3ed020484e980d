"""What the tests share: making games, and reading cards back."""

import re
import textwrap
from html.parser import HTMLParser

import pdfplumber
from hypothesis import HealthCheck, settings
from pypdf import PdfReader

import aidcard
from aidcard.document.blocks import resolve_block
from aidcard.layout.blocks import lay_out_panel
from aidcard.layout.context import LayoutContext
from aidcard.project.games import load_and_check

MM = 72 / 25.4


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


def write(folder, text, name="play.yaml"):
    """A game's file. A title is added where the text has none."""
    text = textwrap.dedent(text).lstrip("\n")
    if not re.search(r"(?m)^title:", text) and name.endswith(("play.yaml", "game.yaml")):
        text = text.rstrip("\n") + "\ntitle: Test\n"
    file = folder / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    return file


def faults(file, **options):
    """The code and line of each error and warning."""
    found = aidcard.check(file, **options)
    return [(each.code, each.line) for each in found if each.severity != "note"]


def panel_of(file, block):
    checked = load_and_check(file, None)
    assert not [each for each in checked.findings if each.severity == "error"]
    index = checked.index
    context = checked.context
    panel = resolve_block(context, index.blocks[block])
    return lay_out_panel(panel, LayoutContext(checked.fonts, checked.game.say))


def built(folder, text, **options):
    """The folder that a game of that text is built to."""
    aidcard.build(write(folder, text), folder / "out", **options)
    return folder / "out" / "play"


def squeezed(text):
    """Text without what line breaks and typography change."""
    return re.sub(r"\s", "", text).translate(str.maketrans("−–‘’′“”„″", '--\'\'\'""""'))


def pdf_pages(file):
    """Each page's text, in the order in which it was set."""
    with pdfplumber.open(file) as pdf:
        return ["".join(char["text"] for char in page.chars) for page in pdf.pages]


def pdf_text(file):
    return squeezed("".join(pdf_pages(file)))


def claims_pdf_ua(file):
    return b"<pdfuaid:part>1<" in PdfReader(file).root_object["/Metadata"].get_data()


class Page(HTMLParser):
    """A web page's tags, its text, and its tables as rows of cells."""

    def __init__(self, file):
        super().__init__()
        self.tags, self.tables, self._parts, self._open = [], [], [], []
        self.feed(file.read_text("utf-8"))
        self.text = " ".join("".join(self._parts).split())

    def named(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag in ("style", "script", "td", "th"):
            self._open.append(tag)
        if tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self.tables[-1].append([])
        elif tag in ("td", "th"):
            self.tables[-1][-1].append("")

    def handle_endtag(self, tag):
        if tag in ("style", "script", "td", "th"):
            self._open.pop()

    def handle_data(self, data):
        if self._open not in (["style"], ["script"]):
            self._parts.append(data)
        if self._open in (["td"], ["th"]):
            self.tables[-1][-1][-1] += data


def pdf_words(file, page=0):
    """Each word of a page, with its place in millimetres from the top left."""
    with pdfplumber.open(file) as pdf:
        words = pdf.pages[page].extract_words(extra_attrs=["size"])
    sides = ("x0", "x1", "top", "bottom")
    return {w["text"]: {side: w[side] / MM for side in sides} | {"size": w["size"]} for w in words}


def picture(file, page=0, dpi=100):
    with pdfplumber.open(file) as pdf:
        return pdf.pages[page].to_image(resolution=dpi).original.convert("RGB")
