"""Every kind of block reaches every place. A failure says what to where for a new kind."""

import json
import re
from dataclasses import dataclass

import pytest
from click.testing import CliRunner

import aidcard
from aidcard.cli import main
from aidcard.document.blocks import RESOLVERS
from aidcard.document.inline import Inline, Paragraph
from aidcard.document.panel import Panel, PanelContent, SectionEntry
from aidcard.exporters.bundle import ExportBundle
from aidcard.exporters.data.common import JsonWriter
from aidcard.exporters.markdown.inline import MarkdownWriter
from aidcard.exporters.markdown.panels import panel_chunks
from aidcard.loader import sizes
from aidcard.model.game import BLOCK_KINDS
from aidcard.model.note import Note
from aidcard.model.phrases import built_in
from aidcard.project.games import load_and_check
from helpers import Page, faults, pdf_text, write

# A block's own keys. Each `@` becomes a word that stands nowhere else, and must not be lost.
SAMPLES = {
    "sequences": "steps: [@, {title: @, text: @, steps: [@]}]",
    "tables": "roll: d6, grid: [[d6, @], [1-3, @], [4-6, @]], modifiers: [+1 @], beyond: nearest",
    "notes": "text: @",
    "flows": "nodes: {a: {ask: @, exits: {@: b, @: c}},"
    " b: {text: @, next: c}, c: {text: @, end: true}}",
    "procedures": "inputs: {a: @}, steps: [{table: shown-tables, if: {a: yes}, text: @}]",
    "displays": "rows: [{label: @, parts: [{box: @}]}]",
    "diagrams": "boxes: [{title: @, text: @, pictures: [{image: 'd6:3', title: @, hex: @},"
    " {image: 'd6:4', callouts: {top: @, left: @}}]}]",
}
each_kind = pytest.mark.parametrize("kind", BLOCK_KINDS)


def block(kind, name, edition="old"):
    first, *rest = f"{{title: @, notes: [@], {SAMPLES.get(kind, 'text: @')}}}".split("@")
    return first + "".join(f"{name}{kind}{n}{edition}{text}" for n, text in enumerate(rest))


def lost(text, kind, name="loose", edition="old"):
    words = re.findall(rf"{name}{kind}\d+{edition}", block(kind, name, edition))
    return [word for word in words if word not in text]


def game(folder, edition="old"):
    """Of each kind, one block is on the card, and one is shown in the book."""
    lines = [
        f"{kind}: {{loose-{kind}: {block(kind, 'loose', edition)},"
        f" shown-{kind}: {block(kind, 'shown')}}}"
        for kind in BLOCK_KINDS
    ]
    rules = [{"text": f"See [[loose-{kind}]].", "show": f"shown-{kind}"} for kind in BLOCK_KINDS]
    lines.append(f"books: {json.dumps({'book': {'rules': rules}})}")
    lines.append(f"cards: {json.dumps({'aid': {'blocks': [f'loose-{k}' for k in BLOCK_KINDS]}})}")
    return write(folder, "\n".join(lines))


def run(*words):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return game(tmp_path_factory.mktemp("old"))


@pytest.fixture(scope="module")
def new(tmp_path_factory):
    return game(tmp_path_factory.mktemp("new"), "new")


@pytest.fixture(scope="module")
def builds(old, new, tmp_path_factory):
    """The folders of both editions. The second is built with what the first left in the cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AIDCARD_CACHE", str(tmp_path_factory.mktemp("cache")))
        for file in (old, new):
            aidcard.build(file, file.parent / "out")
    return [file.parent / "out" / "play" for file in (old, new)]


@each_kind
def test_it_is_listed(kind):
    assert kind in SAMPLES, "give it a sample in this file"
    assert BLOCK_KINDS[kind] in RESOLVERS, "give it a resolver in document/blocks.py"
    assert kind == "notes" or f"web-{kind}" in built_in("en"), "name it in layouts/languages/"


def test_all_are_checked_counted_and_in_the_schema(old, monkeypatch):
    assert {"sequences", "tables", "notes", "flows", "displays"} <= BLOCK_KINDS.keys()
    assert faults(old) == []
    assert BLOCK_KINDS.keys() <= json.loads(run("schema").stdout)["properties"].keys()
    monkeypatch.setattr(sizes, "MAX_BLOCKS", 2 * len(BLOCK_KINDS) - 1)
    assert [code for code, _ in faults(old)] == ["too-large"]


@each_kind
def test_it_prints(kind, builds):
    first, second = builds
    where = "its resolver, or its template in layouts/blocks/"
    assert not lost(pdf_text(first / "aid.pdf"), kind), where
    assert not lost(Page(first / "aid.html").text, kind), where
    assert not lost(pdf_text(first / "book.pdf"), kind, "shown"), where
    assert not lost(pdf_text(second / "aid.pdf"), kind, edition="new"), "runtime/cache/digest.py"


@each_kind
def test_it_is_in_the_reference_and_its_search(kind, builds):
    file = builds[0] / "index.html"
    page, name = Page(file), f"loose-{kind}"
    assert not lost(page.text, kind) + lost(page.text, kind, "shown"), "web/reference.py"
    assert name in [each.get("id") for each in page.named("section")], "web/reference.py"
    # From the contents, and from the rule.
    assert [a["href"] for a in page.named("a")].count(f"#{name}") == 2, "web/reference.py"
    data = json.loads(re.search('id="index.data">(.*?)</script>', file.read_text("utf-8"))[1])
    assert not lost(str(data["entries"]), kind), "web/entries.py"


def test_all_changes_are_told(old, new, tmp_path):
    changes = json.loads(run("diff", old, new, "--format", "json").stdout)
    assert changes["reprint"] == ["aid"]
    # Whether the sheet tells a block's changes or prints it again, it has the new words.
    run("errata", new, "--since", old, "-o", tmp_path)
    sheet = Page(tmp_path / "play" / "errata.html").text
    for kind in BLOCK_KINDS:
        assert f"{kind}/loose-{kind}" in str(changes["changes"]), f"diff/ loses {kind}"
        assert not lost(sheet, kind, edition="new"), f"errata/ loses {kind}"


@pytest.mark.parametrize(
    "to", next(p for p in main.get_command(None, "export").params if p.name == "to").type.choices
)
def test_an_export_has_each_or_says_that_it_is_left_out(to, old, tmp_path, monkeypatch):
    monkeypatch.setattr("aidcard.exporters.bundle._MAX_NAMED", 100)
    narrow = ["--width", "200"] * (to in ("png", "vassal", "tts"))
    said = run("export", old, "--to", to, "-o", tmp_path, *narrow).stderr
    files = [file for file in (tmp_path / "play" / to).iterdir() if file.name[0] != "."]
    text = "".join(file.read_text("utf-8", "replace") for file in files)
    for kind in BLOCK_KINDS:
        name, where = f"shown-{kind}", f"the export to {to}, in export/, loses {kind}"
        if to in ("json", "markdown"):
            assert not lost(text, kind, "shown"), where
        else:
            assert name in said or name in [file.stem for file in files], where


def context_of(file):
    checked = load_and_check(file, None)
    return checked.context


def test_json_has_all_of_a_kind_with_no_writer(tmp_path):
    step = "{id: a, text: '*Go* to [[s]]', rule: '3.1', optional: true, goto: a, unsure: Torn}"
    context = context_of(write(tmp_path, f"sequences: {{s: {{as: flow, steps: [{step}]}}}}"))
    record = json.loads(json.dumps(JsonWriter(context).plain_block(context.index.blocks["s"])))
    (step,) = record["steps"]
    assert (record["title"], record["as"], step["goto"]["to"]) == ("S", "flow", "a")
    assert (step["text"], step["optional"], step["unsure"]) == ("Go to S", True, "Torn")
    assert step["rule"] == [{"number": "3.1", "book": None, "to": None}]


def test_markdown_lists_the_texts_of_content_that_it_does_not_know(old):
    @dataclass(frozen=True)
    class Ticks(PanelContent):
        head: tuple
        items: tuple

    entry = SectionEntry((Paragraph((Inline("Deal"),)),), (Inline("☐"),))
    ticks = Ticks((Inline("First", bold=True),), (entry, (Paragraph((Inline("Draw"),)),)))
    panel = Panel(id="t", at="t", kind="ticks", title=(Inline("Setup"),), content=ticks)
    chunks = panel_chunks(MarkdownWriter(ExportBundle(), {}), context_of(old), Note(), panel, 2)
    assert list(chunks) == [["## Setup"], ["- **First**", "- ☐ Deal", "- Draw"]]
