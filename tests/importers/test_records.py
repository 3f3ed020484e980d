"""The report of an import, its comparison with the source, and corrections."""

import re

from aidcard.importers import ImportInput, aids, convert
from aidcard.importers.draft import GameDraft
from aidcard.importers.records import Kind

RULES = "# Canal\n\n## Locks\n\nOne barge passes.\n\nTolls\n\nPay one coin.\n\n## End\n\nStop.\n"


def guess(said, words):
    """Return the id on the line of the whole report that has some words."""
    return re.search(rf"{words}.*--correct (\S+?)=", said)[1]


def test_a_die_is_corrected_by_its_id_from_any_folder(run_import):
    table = "Roll,Result\n2-6,Miss\n7+,Hit\n"
    name = guess(run_import({"t.csv": table}, "--all").said, "guessed")
    done = run_import({"sub/t.csv": table}, "--correct", f"{name}=2d8")
    assert done.roll == "2d8" and "as you chose" in done.said
    assert run_import({"t.csv": table}, "--correct", f"{name}=none").roll is None
    refused = run_import({"t.csv": table}, "--correct", f"{name}=six")
    assert refused.status == 1 and "`six` is not a roll" in refused.said


def test_a_header_is_corrected(run_import):
    files = {"t.csv": "1,2\n3,4\n5,6\n"}
    name = guess(run_import(files, "--all").said, "found no header")
    assert run_import(files, "--correct", f"{name}=row-1").grid() == ["1|2", "3|4", "5|6"]
    refused = run_import(files, "--correct", f"{name}=top")
    assert refused.status == 1 and "choose one of none, row-1, row-2" in refused.said


def test_a_paragraph_becomes_a_heading(run_import):
    convert([ImportInput("t.md", RULES.encode())], "book", draft := GameDraft(None))
    (record,) = (record for record in draft.remarks.records() if record.subject == "Tolls")
    assert (record.kind, record.chosen, record.at.line) == (Kind.ROLE, "text", 7)
    done = run_import({"t.md": RULES}, "--as", "book", "--correct", f"{record.id}=heading-2")
    assert done.outline()[:2] == ["1 Locks: One barge passes.", "2 Tolls: Pay one coin."]


def test_a_correction_that_fits_nothing_is_named(run_import):
    assert "there is no guess `die-0`" in run_import({"t.md": RULES}, "--correct", "die-0=d6").said
    assert run_import({"t.md": RULES}, "--correct", "die-0").status == 2


def test_words_that_the_importer_loses_are_reported(run_import, monkeypatch):
    files = {"t.md": "1. Sail.\n2. Load.\n\nThe heavier barge goes first.\n"}
    assert "has 7 of the source's 7 words" in run_import(files).said
    monkeypatch.setattr(aids, "_notes", lambda prose: [])
    said = run_import(files).said
    assert said.startswith("Missing from the game:\n  t.md:4: the game does not have “The heavier")
    assert "has 2 of the source's 7 words" in said


def test_a_long_report_fits_a_screen_with_the_worst_first(run_import):
    tables = "".join(f"## T{n}\n\nRoll|E\n-|-\n1-3|a\n4-6|b\n\n" for n in range(60))
    files = {"t.md": f"{tables}![](gone.png) ~~old~~ Text."}
    lines = run_import(files, "--as", "table").said.splitlines()
    assert len(lines) <= 24 and lines[0] == "Missing from the game:"
    assert any(re.fullmatch(r"Dice \(\d+ of 60\):", line) for line in lines)
    assert run_import(files, "--as", "table", "--all").said.count("guessed d6") == 60
