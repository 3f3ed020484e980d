import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from aidcard.document.inline import Inline
from aidcard.exporters.bundle import ExportBundle
from aidcard.exporters.markdown.inline import MarkdownWriter
from helpers import Page, seeded

render = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render


@pytest.fixture(scope="module")
def pages(export, harbour):
    done = export(harbour, "markdown")
    for name in ("index", "rules"):
        (done.folder / f"{name}.html").write_text(render(done.text(f"{name}.md")), "utf-8")
    return {f"{name}.md": Page(done.folder / f"{name}.html") for name in ("index", "rules")}, done


def test_tables_and_displays(pages):
    gunnery, damage, rally, track, grid = pages[0]["index.md"].tables
    assert gunnery[3] == ["Good", "11+", "2H", "S* ▒"]
    assert damage[:2] == [
        ["d10", "Near R", "Near H", "Far R", "Far H"],
        ["0–4", "1", "2", "3", "3"],
    ]
    assert rally[1] == ["5 or more", "Rallies"]
    assert track[1:] == [["Summer", "Summer", "Winter", "Winter"], ["", "Fleet", "▒", "▒"]]
    assert grid[2] == ["2", "", "□"]
    assert pages[0]["rules.md"].tables == [gunnery]


def test_all_else_that_prints_is_there(pages):
    index, rules = (page.text for page in pages[0].values())
    assert index.startswith("Harbour & <Mole> Revision 1.10 · By us")
    for words in ("▒ Not at night", "+1 within 6 hexes", "The guns jam.", "II. Raid [Red", "▒ Ice"):
        assert words in index
    for words in ("Not in port.", "Roll.†", "† Unsure: Smudged", "Sunk", "MP Movement point 1.1"):
        assert words in index
    for words in ("1.1 Moving", "3. Turn. 7. Sail.", "Example: A brig", "Figure 1 The flag"):
        assert words in rules


def test_links_and_images_lead_somewhere(pages):
    pages, done = pages
    ids = {(name, a["id"]) for name, page in pages.items() for a in page.named("a") if "id" in a}
    links = {
        (a["href"].partition("#")[0] or name, a["href"].partition("#")[2])
        for name, page in pages.items()
        for a in page.named("a")
        if "#" in a.get("href", "")
    }
    assert links == ids >= {("index.md", "gunnery"), ("rules.md", "rules.move")}
    (image,) = {img["src"] for page in pages.values() for img in page.named("img")}
    assert "#c00" in done.text(image)


PIECES = [*'*_`[]()<>#-+=!|~&\\.:" ', "1.", "2)", "a", "b c", "<b>", "&amp;", "---", "<a@b.co>"]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join)
INKS = st.builds(Inline, TEXTS, st.booleans(), st.booleans())


@seeded(400)
@given(st.lists(INKS, min_size=1, max_size=4))
def test_any_text_stays_text_with_its_emphasis(inks):
    page, read, open_tags = render(MarkdownWriter(ExportBundle(), {}).line(tuple(inks))), [], set()
    for closing, tag, text in re.findall(r"<(/?)(\w+)[^>]*>([^<]*)", page):
        style = {"strong": "b", "em": "i"}.get(tag, tag)
        assert style in ("p", "b", "i")
        open_tags = open_tags - {style} if closing else open_tags | {style}
        read += [(c, "b" in open_tags, "i" in open_tags) for c in html.unescape(text) if c.strip()]
    assert read == [(c, ink.bold, ink.italic) for ink in inks for c in ink.text if c.strip()]
