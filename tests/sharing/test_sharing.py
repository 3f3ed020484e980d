"""Nothing that is shared shows more than the cards and books print."""

import base64
import io
import json
import re
import zipfile
from inspect import get_annotations
from typing import get_args

import pypdf
import pytest
from click.testing import CliRunner

import aidcard
from aidcard.analysis.index import GameIndex
from aidcard.builder.options import BuildOptions
from aidcard.cli import main
from aidcard.document.card import resolve_card
from aidcard.editor.preview import reading
from aidcard.editor.preview.results import INDEX, Version
from aidcard.errata.comparing import compare
from aidcard.errata.reprint import printed_content
from aidcard.loader.keys import keys_of
from aidcard.model.base import Shape
from aidcard.model.text import Line, Prose
from aidcard.model.walk import walk
from aidcard.project.games import load_and_check
from aidcard.project.sharing import with_game
from aidcard.resources import bundled_games
from aidcard.sharing import Sharing
from helpers import Page, built, faults, pdf_text, write
from manual_pages import all_shapes

# Each `@` becomes a word that stands nowhere else.
BLOCKS = {
    "notes": "{title: @, text: '@ [[ID-value]] ![@](secret.svg)', notes: [{title: @, text: @}]}",
    "sequences": """{title: @, text: @, steps: [{id: ID-step, title: @, text: @, book-text: @,
      when: @, until: @, aside: [@], only: {ID-clock: [ID-early]}, steps: [@]},
      {text: @, goto: {to: ID-step, when: @}}]}""",
    "tables": """{title: @, roll: d6, columns: {title: @, split: [@, @]},
      grid: [[@, @], [1-6, secretcode, secretcode]], legend: {secretcode: @},
      footnotes: {'*': @}, procedure: [@], groups: [{title: @, row: 1-6}],
      marks: [{cells: {row: 1-6}, text: @}], beyond: {all: @, low: @, high: @, left: @, right: @},
      modifiers: [{title: @, modifiers: [{add: 1, when: @, per: @}, {text: @}]}]}
  ID-target: {roll: d6, target: {at-least: @, pass: @, fail: @}}
  ID-under: {roll: d6, target: {at-most: @}}
  ID-away: {elsewhere: @}""",
    "flows": """{title: @, groups: {g: @}, nodes: {a: {title: @, text: @, ask: @, group: g,
      exits: {@: b, @: c}}, b: {elsewhere: @}, c: {text: @, end: true}}}""",
    "procedures": """{title: @, inputs: {a: {title: @, values: [secretx, @], default: secretx}},
      steps: [{table: fire, text: @, if: {a: secretx}}]}""",
    "displays": """{title: @, rows: [{label: @, note: @, parts: [{box: @, text: @},
      {track: [@, two], label: @, notes: {two: @}, marks: [{spaces: two, text: @}]}]}]}""",
    "diagrams": """{title: @, sidebar: @, boxes: [{title: @, text: @, pictures: [
      {image: secret.svg, title: @, hex: @, text: @, callouts: {top: @}},
      {image: secret.svg, values: @}]}]}""",
}
GAME = """
title: Open Game
revision: REVISION
credit: OPENcredit
unsure: @
allow: {undefined-term: @}
theme: {icons: {unused-icon: {text: secret.svg, title: @}}}
sides: {pl: OPENside, spy: @, gm: {title: @, private: true}}
clocks:
  secretdraft-clock: {title: @, values: [secretdraft-early, @]}
  secretown-clock: [secretown-early, @]
  secretlater: {follows: secretown-clock, values: {@: secretown-early}}
values: {open: {text: OPENvalue, unsure: @}, secretdraft-value: @, secretown-value: @}
terms: {OT: OPENterm, @: @}
notes:
  secretdraft-notes: DRAFT
  secretown-notes: OWN
  move:
    text: "OPENmove CHANGE OT [[open]] [[linked]] [[turn]] [[plot]] [[secretown-step|OPENwords]]"
    unsure: @
    notes: [{text: @, optional: true}]
    rule: secretrule
  linked: {text: "OPENlinked [[further]]", notes: [{text: @, optional: true}]}
  further: OPENfurther
  extra: {text: OPENextra, publish: true}
  plot: {title: @, text: @, private: true}
  secretspy: @
  secretoption: {text: @, optional: true}
sequences:
  secretdraft-sequences: DRAFT
  secretown-sequences: OWN
  turn:
    steps:
      - {side: gm, text: @, aside: [@]}
      - {text: OPENstep, book-text: @, unsure: @, call: called, steps: [@]}
      - {text: OPENjump, goto: {to: secretskip, when: OPENwhen, unsure: @}}
      - {id: secretskip, side: spy, text: @}
      - {text: @, optional: true}
      - {text: OPENlast, call: plot}
  called: {steps: [OPENcalled, {side: spy, text: @}, {text: OPENaway, goto: plot}]}
tables:
  secretdraft-tables: DRAFT
  secretown-tables: OWN
  fire:
    roll: d6
    grid: [[Roll, Result], [1-3, OPENmiss CHANGE], [4-6, OPENhit]]
    marks: [{cells: {row: 1-3}, unsure: @}]
    modifiers:
      - {add: 1, when: @, optional: true}
      - {one-of: [{add: 1, when: OPENchoice}, {add: 2, when: @, optional: true}]}
      - {use: lender}
  lender: {text: @, grid: [[@, @], [@, @]], modifiers: [{add: 1, when: OPENlent}]}
flows:
  secretdraft-flows: DRAFT
  secretown-flows: OWN
  chart: {publish: true, nodes: {a: {text: OPENnode, next: plot}}}
displays:
  secretdraft-displays: DRAFT
  secretown-displays: OWN
procedures:
  secretdraft-procedures: DRAFT
  secretown-procedures: OWN
diagrams:
  secretdraft-diagrams: DRAFT
  secretown-diagrams: OWN
books:
  rules: {contents: false, index: false, rules: [{title: OPENrule, text: "See [[plot]]."}]}
  secretaway: {title: @, prefix: X, numbers: {1: @}}
  secretbook:
    private: true
    prefix: R
    title: @
    text: @
    back-text: @
    rules:
      - {id: secretrule, title: @, text: @, index: [@], example: [@],
         figure: [{image: secret.svg, caption: @}]}
cards:
  aid:
    title: OPENcard
    side: pl
    optional-rules: false
    unsure: @
    front: [move, {block: turn, depth: 1}, fire, secretoption, {block: secretspy, side: spy}]
  secretcard:
    title: @
    side: gm
    blocks: [plot, secretown-notes, secretown-sequences, secretown-tables, secretown-flows,
             secretown-displays, secretown-diagrams, secretown-procedures]
  secretfaces: {side: gm, front: {title: @, blocks: [plot]}}
"""
ERRATA = """
revisions: {First: old/play.yaml}
errata:
  text: OPENerrata
  changes:
    - {about: move, reason: OPENreason, unsure: @}
    - {about: fire, reason: @, trivial: true}
    - {about: plot, reason: @}
  questions: [{ask: @, answer: @, rule: secretrule}]
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text>secretart</text></svg>'
FORMATS = ("json", "csv", "markdown", "mermaid", "foundry", "png", "vassal", "tts")


def planted(text, revision):
    for section, block in BLOCKS.items():
        for name in ("draft", "own"):
            own = block.replace("ID", f"secret{name}")
            text = text.replace(f"-{section}: {name.upper()}", f"-{section}: {own}")
    words = (f"secret{revision}{a}{b}" for a in "bcdfghjklm" for b in "abcdefghijklmnopqrstuvwxyz")
    text = text.replace("REVISION", revision).replace("CHANGE", revision)
    return re.sub("@", lambda _: next(words), text)


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def readable(data):
    """All the text in a file, with that of the files that it holds."""
    if data.startswith(b"%PDF"):
        pdf = pypdf.PdfReader(io.BytesIO(data))
        objects = (pdf.get_object(n) for n in range(1, pdf.trailer["/Size"]))
        return "".join([*(page.extract_text() for page in pdf.pages), *map(repr, objects)])
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return "".join(name + readable(archive.read(name)) for name in archive.namelist())
    parts = re.split(r"base64,([\w+/=]+)", data.decode(errors="replace"))
    return "".join([*parts[::2], *(readable(base64.b64decode(each)) for each in parts[1::2])])


def secrets_in(folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    found = {
        each.name: set(re.findall(r"(?i)secret[\w-]*", each.name + readable(each.read_bytes())))
        for each in files
    }
    assert found
    return {name: words for name, words in found.items() if words}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """Its earlier revision marked nothing as private, and printed its doubts."""
    folder = tmp_path_factory.mktemp("sharing")
    old = re.sub(r",? *private: true", "", planted(GAME, "First")) + "doubts: print\n"
    for each in (folder, folder / "old"):
        write(each, SVG, "secret.svg")
    write(folder / "old", old)
    return write(folder, planted(GAME + ERRATA, "Second"))


def test_a_secret_is_planted_in_every_key_that_holds_text(game):
    def owner(kind, name):
        """A key that several kinds inherit needs one secret among them."""
        return f"{next(c for c in kind.__mro__ if name in get_annotations(c)).__name__}.{name}"

    missing = {
        owner(kind, key.field)
        for kind in all_shapes()
        for key in keys_of(kind).values()
        if {Line, Prose} & {key.kind, *get_args(key.kind)}
    }
    for thing in walk(load_and_check(game, None).game, Shape):
        for name in (key.field for key in keys_of(type(thing)).values()):
            if re.match(r"\(?(Line|Prose)\(source='secret", repr(getattr(thing, name))):
                missing.discard(owner(type(thing), name))
    always_shared = {"Word.text", "Release.name", "Errata.text"}
    assert missing == always_shared | {f"Game.{k}" for k in ("title", "revision", "credit", "url")}


def test_a_build_shares_no_secret_and_says_what_it_left_out(game, tmp_path):
    said, folder = run("build", game, "-o", tmp_path), tmp_path / "play"
    # The list of written files has the names of the private ones.
    assert set(secrets_in(folder)) == {
        "secretcard.pdf",
        "secretfaces.pdf",
        "secretbook.pdf",
        ".aidcard-files.json",
    }
    page = Page(folder / "index.html").text
    assert set(re.findall(r"OPEN[a-z]+", GAME)) - set(re.findall(r"OPEN[a-z]+", page)) <= {
        "OPENside"
    }
    assert "OPENreason" in Page(folder / "what_changed.html").text
    assert re.search("`secretcard.pdf`.* in the output folder .*private", said)
    assert re.search("links to: .*`secretdraft-notes`.*`publish: true`", said)
    assert "step 4 of `turn`" in said and "the `book-text` of step 2 of `turn`" in said
    assert "8 `unsure` notes remain" in said
    run("build", game, "-o", tmp_path, "--public")
    assert secrets_in(folder) == {} and (folder / "aid.pdf").exists()


@pytest.mark.parametrize(
    "call",
    ["build --single-file", "errata --since First", *(f"export --to {to}" for to in FORMATS)],
)
def test_no_other_output_holds_a_secret(game, tmp_path, call):
    command, *options = call.split()
    width = ["--width", "100"] if options[-1] in ("png", "vassal", "tts") else []
    base = ["--base-url", "https://example.org/"] if options[-1] == "tts" else []
    run(command, game, *options, *width, *base, "-o", tmp_path)
    assert secrets_in(tmp_path) == {}


def test_the_shared_game_itself_holds_no_secret(game):
    shared = Sharing(load_and_check(game, None).game).game
    assert [line for line in walk(shared, Line) if "secret" in line.source] == []


def test_the_author_can_export_everything(game, tmp_path):
    said = run("export", game, "--to", "json", "--everything", "-o", tmp_path)
    assert {"secretdraft-notes", "secretcard"} < secrets_in(tmp_path)["game.json"]
    assert "do not give them to players" in said


def test_steps_keep_their_numbers_and_a_jump_leads_to_the_next_step_that_is_shared(game, tmp_path):
    run("export", game, "--to", "json", "-o", tmp_path)
    turn = json.loads((tmp_path / "play/json/game.json").read_text("utf-8"))["sequences"][0]
    assert [step["number"] for step in turn["steps"]] == ["2", "3", "6"]
    assert turn["steps"][1]["goto"]["to"] == turn["steps"][2]["address"]


def test_the_preview_shows_the_author_everything(game):
    (version,) = (r for r in reading.read(game, None, BuildOptions()) if isinstance(r, Version))
    (page,) = (each.data for each in reading.write(version, INDEX, None))
    assert all(each in page for each in (b"secretdraft-notes", b"secretown-notes", b"Unsure:"))


@pytest.mark.parametrize(
    ("key", "draft", "shown"), [("", False, False), ("", True, True), ("print", False, True)]
)
def test_doubts_print_in_drafts_or_when_asked(tmp_path, key, draft, shown):
    text = f"doubts: {key or 'hide'}\nnotes: {{move: {{text: Move., unsure: Smudged}}}}"
    folder = built(tmp_path, text, draft=draft)
    for said in (pdf_text(folder / "card.pdf"), Page(folder / "index.html").text):
        assert ("Smudged" in said, "†" in said) == (shown, shown)


def test_a_mark_that_only_doubts_does_not_become_a_shade(tmp_path):
    text = "displays: {d: {rows: [[{track: 1-3, marks: [{spaces: 2, unsure: Smudged}]}]]}}"
    (display,) = Sharing(load_and_check(write(tmp_path, text), None).game).whole.displays
    assert display.looks == []


SIDES = """
sides: {red: Red, blue: Blue, gm: {title: Referee, private: true}}
sequences:
  turn:
    allow: {never-happens: A reaction.}
    steps: [Move., {side: gm, text: Secret., steps: [{side: red, text: Hide.}]}]
"""


@pytest.mark.parametrize(
    ("rest", "private", "pages"),
    [
        ("", {"card"}, set()),
        ("cards: {aid: {front: [turn]}}", {"aid"}, set()),
        ("cards: {aid: {side: blue, others: grey, front: [turn]}}", {"aid"}, set()),
        ("cards: {aid: {side: [blue, gm], front: [turn]}}", {"aid-gm"}, {"aid-blue"}),
        ("books: {b: {rules: [{show: [turn]}]}}", {"card", "b"}, set()),
    ],
)
def test_what_prints_a_private_step_is_private(tmp_path, rest, private, pages):
    result = aidcard.build(write(tmp_path, SIDES + rest), tmp_path / "out", only="html")
    assert {re.match("`(.*?)` is private|", note)[1] for note in result.remarks} - {None} == private
    assert {each.path.stem for each in result.outputs} == {"index", "aidcard.offline", *pages}
    assert secrets_in(tmp_path / "out") == {}
    assert "Move." in Page(tmp_path / "out/play/index.html").text


def test_a_table_says_that_it_uses_private_modifiers(tmp_path):
    text = """
    tables:
      fire: {roll: d6, grid: [[Roll, Result], [1-6, Hit]], modifiers: [{use: fog}]}
      fog: {title: Secret fog, private: true, modifiers: [+1 secret]}
    """
    folder = built(tmp_path, text, only="html")
    assert secrets_in(folder) == {} and "Apply: […]" in Page(folder / "index.html").text


LINKED = """
notes:
  open: "See LINK."
  secret-plot: {text: Betray., private: true}
  draft: {title: "About [[secret-plot]] and [[draft]]", text: Later.}
sequences:
  ambush: {title: Secret SA, private: true, steps: [{id: spring, title: Secret step}]}
terms: {SA: Secret attack}
books:
  notebook:
    title: Secret book
    private: true
    rules: [{id: traitor, number: none, title: Secret rule}, {id: spy, title: Secret spy}]
cards:
  aid: {front: [open]}
  umpire: {title: Secret card, private: true, front: [secret-plot]}
errata: {text: "Also [[draft]]."}
"""


@pytest.mark.parametrize(
    "target",
    ["secret-plot", "ambush", "spring", "notebook", "traitor", "spy", "traitor, spy", "umpire"],
)
def test_a_link_to_something_private_prints_only_the_words_typed_in_the_link(tmp_path, target):
    text = LINKED.replace("LINK", f"[[{target}]] or [[{target}|the referee]]")
    shared = Sharing(load_and_check(write(tmp_path, text), None).game).game
    assert GameIndex(shared).plain(shared.notes[0].text) == "See […] or the referee."
    assert [line for line in walk(shared, Line) if "secret" in line.source.casefold()] == []


def test_a_card_that_links_to_a_private_block_does_not_print_its_title(tmp_path):
    file = write(tmp_path, LINKED.replace("LINK", "[[ambush]]"))
    said = run("build", file, "-o", tmp_path, "--public")
    assert "See[…]." in pdf_text(tmp_path / "play/aid.pdf") and "private-link" in said
    assert secrets_in(tmp_path / "play") == {}


def test_a_block_cannot_be_both_private_and_published(tmp_path):
    file = write(tmp_path, "notes:\n  a: {text: Move., private: true, publish: true}")
    assert faults(file) == [("bad-value", 2)]


@pytest.mark.parametrize("name", bundled_games())
def test_a_bundled_game_is_shared_whole(name):
    game = load_and_check(name, None).game
    assert list(walk(Sharing(game).game, Line)) == list(walk(game, Line))


def test_a_card_prints_the_same_from_the_shared_game(tmp_path):
    text = planted(GAME, "First").replace("[[plot]]", "").replace("secretown-step|", "move|")
    text = text.replace("call: plot", "call: called")
    write(tmp_path, SVG, "secret.svg")
    checked = load_and_check(write(tmp_path, text.replace("    rule: secretrule\n", "")), None)
    sharing = Sharing(checked.game)
    whole, shared = (
        resolve_card(with_game(checked, game).context, game.printed_cards[0], None, False)
        for game in (sharing.whole, sharing.game)
    )
    assert printed_content(whole) == printed_content(shared)


def test_a_doubt_that_does_not_print_puts_no_card_out_of_date(tmp_path):
    old = write(tmp_path / "old", "notes: {a: {text: Move., unsure: Smudged}}")
    new = write(tmp_path, "notes: {a: {text: Move.}}")
    compared = compare(str(old), str(new), None)
    assert compared.changes and compared.stale == []
