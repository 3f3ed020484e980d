"""The forms have every key, and each fix that is offered works."""

from dataclasses import replace

import msgspec
import pytest

import aidcard
from aidcard.editor.actions import AnyAction, Delete
from aidcard.editor.fixes import Fixer
from aidcard.editor.forms import format_json
from aidcard.editor.session import Session
from aidcard.loader.keys import keys_of
from aidcard.model.base import Shape
from aidcard.model.walk import walk
from aidcard.project.games import load_valid
from aidcard.resources import bundled_games
from helpers import write

LONG = "Too many words. " * 45


def test_every_key_has_a_field():
    shapes = format_json()["shapes"]
    used = {
        type(s)
        for file in bundled_games().values()
        for s in walk(load_valid(file, None).game, Shape)
    }
    assert len(used) > 30
    for shape in used:
        assert [key["name"] for key in shapes[shape.__name__]["keys"]] == list(keys_of(shape))


@pytest.mark.parametrize(
    ("text", "code", "label"),
    [
        ("notes: {a: {titel: A, text: B}}", "unknown-key", "Change to “title”"),
        ("notes: {fire: 'See [[fier]].'}", "unknown-link", "Change to “fire”"),
        ("notes:\n  a: *bold* start", "syntax", "Put it in quotes"),
        (
            "tables: {t: {roll: d6, grid: [[R, A], [1-3, a], [5-6, b]]}}",
            "roll-gap",
            "Change to “4-6”",
        ),
        (
            "tables: {t: {grid: [[R, A], [x, Q]], legend: {H: Hit}}}",
            "unknown-code",
            "Add Q to the legend",
        ),
        (
            "tables: {t: {grid: [[R, A], [x, Q]], legend: {H: Hit}}}",
            "unknown-code",
            "This is intended",
        ),
        (
            "tables: {t: {roll: d6, grid: [[R, A], [1-3, a], [4-6, b]], modifiers: [+1 in rain]}}",
            "roll-off-table",
            "Use the nearest result",
        ),
        ("flows: {f: {nodes: {a: Go.}}}", "dead-end", "End the chart here"),
        ("notes: {a: {text: A, unsure: Smudged}}", "unsure", "I am sure now"),
        *(
            ("notes: {a: A}\ncards: {c: {back: [a]}}", "missing-key", label)
            for label in ("Move a block from the back", "Add a note to it", "Delete the card")
        ),
        ("notes: {a: A, b: B}\ncards: {aid: {front: [a]}}", "unplaced", "Put it on Aid (front)"),
        (
            f"notes: {{a: {LONG}, b: {LONG}}}\n"
            "cards: {c: {size: poker, min-type: 7, front: [a, b]}}",
            "overflow",
            "Move `a` to the back",
        ),
        *(
            (
                f"notes: {{a: {LONG}, b: {LONG}, c: C}}\ncards: {{d: {{size: poker, {card}}}}}",
                "overflow",
                "Use more pages",
            )
            for card in (
                "min-type: 7, front: [a, b], back: [c]",
                "min-type: 7, pages: 1, blocks: [a, b, c]",
            )
        ),
        (
            f"notes: {{a: {LONG}, b: {LONG}}}\ncards:\n  c:\n    size: 200x80mm\n"
            "    front: {columns: 4, blocks: [{block: a, column: 1}, {block: b, column: 1}]}",
            "overflow",
            "Let aidcard arrange the blocks",
        ),
        (
            f"tables: {{t: {{grid: [[R, {'W' * 22}], [x, y]]}}}}\n"
            "cards: {c: {size: poker, min-type: 9, front: [t]}}",
            "overflow",
            "Turn the page",
        ),
        (
            f"notes: {{a: {LONG}}}\ncards: {{c: {{size: poker, min-type: 11, front: [a]}}}}",
            "overflow",
            "Allow smaller text",
        ),
        (
            f"notes: {{a: {LONG}}}\ncards: {{c: {{size: poker, min-type: 9, front: [a]}}}}",
            "overflow",
            "Use Tarot size",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_fix_removes_its_finding(tmp_path, text, code, label):
    session = Session(file := write(tmp_path, text), None)
    (finding,) = (f for f in aidcard.check(file, layout=code == "overflow") if f.code == code)
    if code == "overflow":
        finding = replace(finding, message="", hint="")
    fixes = {fix["label"]: fix for fix in Fixer(session.current().game).fixes(finding)}
    if "action" in (fix := fixes[label]):
        session.apply(msgspec.convert(fix["action"], AnyAction), session.current().version)
    else:
        file.write_text(file.read_text("utf-8").replace(fix["was"], fix["line"]), "utf-8")
    left = aidcard.check(file, layout=code == "overflow")
    assert [f for f in left if f.code == code or f.severity == "error"] == []


@pytest.mark.parametrize("card", ["{front: [a]}", "{size: a5, front: [a]}", "{blocks: [a]}"])
def test_a_card_that_lost_its_last_block_has_a_fix(tmp_path, card):
    session = Session(file := write(tmp_path, f"notes: {{a: A}}\ncards: {{c: {card}}}"), None)
    session.apply(Delete(at="notes/a"), session.current().version)
    for finding in aidcard.check(file)[:1]:
        fix = next(Fixer(session.current().game).fixes(finding))
        session.apply(msgspec.convert(fix["action"], AnyAction), session.current().version)
    assert [finding.code for finding in aidcard.check(file)] == ["placeholder"]


def test_no_fix_moves_a_block_to_a_face_that_is_too_full(tmp_path):
    notes = ", ".join(f"{name}: {LONG}" for name in "abcd")
    card = "{size: poker, min-type: 7, front: [a, b], back: [c, d]}"
    file = write(tmp_path, f"notes: {{{notes}}}\ncards: {{aid: {card}}}")
    findings = [f for f in aidcard.check(file, layout=True) if f.code == "overflow"]
    fixer = Fixer(Session(file, None).current().game, findings)
    labels = [fix["label"] for finding in findings for fix in fixer.fixes(finding)]
    assert len(findings) == 2 and labels and not any("Move" in label for label in labels)
