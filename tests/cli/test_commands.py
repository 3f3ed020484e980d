import json
import os
import subprocess
import sys

import pytest

from helpers import write


def python(folder, *words, **environment):
    return subprocess.run(
        [sys.executable, *words],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
        check=False,
    )


def test_build_lists_its_files(run, tmp_path):
    write(tmp_path, "notes: {n: Hello}")
    result = run("build", "play.yaml", "--paper", "A4")
    assert result.exit_code == 0
    assert result.stdout.replace(os.sep, "/").splitlines() == [
        "build/play/card.pdf  (1 page, text 16 pt)",
        "build/play/card.html",
        "build/play/index.html",
        "build/play/aidcard.offline.js",
        "build/play/panels.json",
    ]


def test_a_finding_shows_its_position_its_line_and_a_hint(run, tmp_path):
    write(tmp_path, "notes:\n  n:\n    txet: Hello")
    result = run("build", "play.yaml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert (
        "error[unknown-key]: `txet` is not a key of this note\n"
        " ┌─ play.yaml:3:5\n"
        "3│     txet: Hello\n"
        " │     ^^^^\n"
        " = did you mean `text`?\n"
    ) in result.stderr


def test_one_bad_game_does_not_stop_the_others(run, tmp_path):
    write(tmp_path, "notes: {n: Hello}")
    result = run("build", "flying-colours", "play.yaml", "--only", "html")
    assert result.exit_code == 1
    assert "did you mean `flying-colors`?" in result.stderr
    assert (tmp_path / "build/play/card.html").is_file()


def test_examples(run, tmp_path):
    assert run("build", "--examples", "--only", "html", "-o", "site").exit_code == 0
    assert len(list(tmp_path.glob("site/*/index.html"))) == 8
    assert (tmp_path / "site/drowned-road/fr/index.html").exists()


@pytest.mark.parametrize(
    "words",
    [["build"], ["check"], ["build", "x", "--paper", "b5"], ["build", "a/x.yaml", "b/x.yaml"]],
)
def test_wrong_arguments_exit_with_2(words, run):
    assert run(*words).exit_code == 2


def test_json_also_for_a_file_that_does_not_parse(run, tmp_path):
    write(tmp_path, "notes: {n: [}")
    result = run("check", "play.yaml", "--format", "json")
    (first, *_) = json.loads(result.stdout)["diagnostics"]
    assert result.exit_code == 1
    assert list(first) == ["code", "severity", "file", "line", "column", "message", "hint"]
    assert (first["code"], first["file"], first["line"]) == ("syntax", "play.yaml", 1)


def test_strict_fails_on_a_warning(run, tmp_path):
    write(tmp_path, "tables: {t: {modifiers: [1 if damaged]}}")
    assert [run("check", "play.yaml", *more).exit_code for more in ([], ["--strict"])] == [0, 1]


def test_check_does_not_import_the_layout_engines(tmp_path):
    result = python(tmp_path, "-X", "importtime", "-m", "aidcard", "check", "grand-fleet")
    assert result.returncode == 0 and "ruamel" in result.stderr
    assert "weasyprint" not in result.stderr and "jinja2" not in result.stderr


def test_piped_output_is_utf8_whatever_the_code_page(tmp_path):
    write(tmp_path, "notes: {n: Hit on 4}", "old/play.yaml")
    write(tmp_path, "notes: {n: Hit on ≥ −4}")
    words = "-m", "aidcard", "diff", "old/play.yaml"
    assert "≥ −4" in python(tmp_path, *words, "play.yaml", PYTHONIOENCODING="cp1252").stdout
    assert "≥.yaml" in python(tmp_path, *words, "≥.yaml", PYTHONIOENCODING="cp1252").stderr


def test_build_keeps_findings_apart_from_information(run, tmp_path):
    write(tmp_path, "notes: {n: {text: Hello, unsure: Smudged}}")
    _, findings, info = run("build", "play.yaml", "--only", "html").stderr.splitlines()
    assert findings == "play: 1 note; to read the notes, run: aidcard check play.yaml"
    assert info.startswith("Info: ")


def test_two_builds_give_the_same_bytes(tmp_path):
    for n in "12":
        changed = {"PYTHONHASHSEED": n, "TZ": f"UTC+{n}", "LC_ALL": "C" if n == "1" else "C.UTF-8"}
        result = python(tmp_path, "-m", "aidcard", "build", "grand-fleet", "-o", n, **changed)
        assert result.returncode == 0
    one, two = ({f.name: f.read_bytes() for f in tmp_path.glob(f"{n}/*/*")} for n in "12")
    assert len(one) == 6 and one == two
