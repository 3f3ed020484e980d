"""The docs show what is there: no more, no less, and examples that build."""

import doctest
import inspect
import os
import re
import runpy
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

import aidcard
from aidcard.cli import main
from aidcard.loader.keys import keys_of
from aidcard.model.game import Game
from aidcard.resources import LAYOUTS
from helpers import Page, write
from manual_pages import GAME_EXAMPLES, PAGES, ROOT, fenced, parse_call

ALL = "\n".join(PAGES.values())
COMMANDS = {name: main.get_command(None, name) for name in main.list_commands(None)}


def marked_tables(mark):
    """For each table under a `<!-- mark: names -->`: the names, and its rows by what they name."""
    for names, table in re.findall(rf"<!-- {mark}:? ?(.*?) -->\n((?:\|.*\n)+)", ALL):
        rows = [(row.split("|")[1], row) for row in table.splitlines()[2:]]
        named = {name: row for cell, row in rows for name in re.findall(r"`([\w-]+)", cell)}
        yield names.split(), named


def said(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False).stdout


def assert_builds(file, **options):
    built = aidcard.build(file, file.parent / "out", **options)
    assert [each for each in built.findings if each.severity != "note"] == []
    return {each.path.name: each.path for each in built.outputs}


def test_the_documented_api_is_the_public_one(tmp_path, monkeypatch, capsys):
    ((_, rows),) = marked_tables("api")
    assert set(rows) == set(aidcard.__all__)
    for name, row in rows.items():
        if inspect.isfunction(thing := getattr(aidcard, name)):
            typed = re.search(r"\((.*?)\)`", row)[1]
            shown = inspect.signature(eval(f"lambda {typed}: None")).parameters.values()
            real = inspect.signature(thing).parameters.values()
            assert set(shown) == {each.replace(annotation=each.empty) for each in real}
        else:
            public = {*vars(thing), *getattr(thing, "__annotations__", ())}
            assert all(f"`{each}`" in row for each in public if not each.startswith("_")), name
    monkeypatch.chdir(tmp_path)
    (example,) = re.findall(r"```python\n(.*?)```", PAGES["docs/reference/python.md"], re.DOTALL)
    exec(example)
    assert "chart.html" in capsys.readouterr().out


@pytest.mark.parametrize("place", GAME_EXAMPLES)
def test_examples_build_with_no_fault(place, tmp_path):
    assert "index.html" in assert_builds(write(tmp_path, GAME_EXAMPLES[place]))


# Keys of a game that name other files, and so are no whole game. The tutorial has its own tests.
FRAGMENTS = {
    place: text
    for place, text in fenced("text", "yml").items()
    if "first-game.md" not in place
    and (keys := set(re.findall(r"(?m)^([^\s#][^:\n]*)", text)))
    and keys <= set(keys_of(Game))
}


def stand_in(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".ttf":
        style = next((each for each in ("Bold", "Italic") if each in path.name), "Regular")
        shutil.copy(next(LAYOUTS.glob(f"fonts/STIX*-{style}.ttf")), path)
    elif path.suffix in (".png", ".jpg"):
        Image.new("RGB", (2000, 400 if "banner" in path.name else 2000)).save(path)
    else:
        svg = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>'
        path.write_text(svg if path.suffix == ".svg" else "")


@pytest.mark.parametrize("place", FRAGMENTS)
def test_fragments_build_once_their_files_are_there(place, tmp_path):
    text, folder, note = FRAGMENTS[place], tmp_path / "game", "notes: {n: Hello}\n"
    code = re.sub(r" # .*|https://\S+", "", text)
    for name in re.findall(r"[\w./-]+\.(?:ttf|png|jpg|svg|yaml)\b", code):
        stand_in(folder / name)
    for name in ["", *re.findall(r"(?m)[\w./-]+/(?= *$)", code)]:
        write(folder / name, note, "game.yaml")
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for tag in re.findall(r"\bv\d[\d.]*", code):
        for words in ("init -q", "add .", "commit -qm A --allow-empty --no-gpg-sign", f"tag {tag}"):
            subprocess.run([*git, *words.split()], cwd=folder, check=True)
    file = write(folder, text + note * ("\nnotes:" not in f"\n{text}"), "game.yaml")
    assert "index.html" in assert_builds(file, only="html", root=tmp_path)


def test_the_layouts_that_are_shown_take_effect(tmp_path):
    for text in fenced("css", "jinja").values():
        if name := re.match(r"\S+ (layouts/\S+)", text):
            write(tmp_path, text, name[1])
    page = assert_builds(write(tmp_path, "notes: {n: Hello}"))["card.html"]
    assert "Tuesday Club" in Page(page).text
    assert "text-transform: uppercase; background" in page.read_text("utf-8")


def test_every_call_that_is_shown_is_one_that_aidcard_takes():
    blocks = "\n".join(fenced("sh", "console", "yml").values())
    calls = re.findall(r"(?m)(?:^ *|^\$ |&& |run: )aidcard ([^#>|&\n]+)", blocks)
    assert len(calls) > 15
    for call in calls:
        # Click would look for these on the disk.
        parse_call(shlex.split(re.sub(r"--(root|panels) \S+", "", call)))
    for name, rest in re.findall(r"`aidcard ([a-z]+)\b([^`]*)`", ALL):
        flags = {flag for each in COMMANDS[name].params for flag in each.opts} | {"--help"}
        assert set(re.findall(r"(?<!\S)--?[a-z][\w-]*", rest)) <= flags, (name, rest)


TRANSCRIPTS = {
    place: text.removeprefix("$ aidcard ").split("\n", 1)
    for place, text in fenced("console").items()
    if "/reference/" in place and text.count("\n") > 1
}


@pytest.mark.parametrize("place", TRANSCRIPTS)
def test_commands_print_what_the_docs_show(place, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = "notes: {a: Move., b: Fire.}\ncards: {aid: {size: poker, front: a, back: b}}"
    write(tmp_path, game, "my-game.yaml")
    call, shown = TRANSCRIPTS[place]
    assert said(*call.split()).replace(os.sep, "/") == shown


def test_link_and_fmt_do_what_the_docs_show(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rules = "[{title: Retreat}, {title: Advance}, A routed unit flees.]"
    game = f"books:\n  r:\n    rules: {{title: Combat, rules: {rules}}}\nnotes:{chr(10) * 8}"
    write(tmp_path, f"{game}  a: Then advance (1.1).\n  b: See 1.3.\n  c: See 7.7.", "game.yaml")
    assert f"```text\n{said('link', 'game.yaml')}```" in PAGES["docs/reference/editing.md"]
    grids = re.search(r"text\n(Roll\|.*?)```\s+becomes\s+```text\n(.*?)```", ALL, re.DOTALL)
    loose, tidy = (
        "title: T\ntables:\n fire:\n  grid: |\n" + re.sub("(?m)^(?=.)", "   ", grid)
        for grid in grids.groups()
    )
    file = write(tmp_path, loose)
    said("fmt", file.name)
    assert file.read_text("utf-8") == tidy


def test_the_generated_pages_are_current(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts" / "docs")
    script = runpy.run_path(str(ROOT / "scripts" / "docs" / "pages.py"))
    for name in script["PAGES"]:
        assert script["generate"](name) == PAGES[f"docs/reference/{name}"], "run pages.py"


def test_the_commands_page_has_every_option():
    sections = dict(
        re.findall(r"(?ms)^## (\w+)\n(.*?)^\[More", PAGES["docs/reference/commands.md"])
    )
    for name, command in COMMANDS.items():
        flags = {flag for option in command.params for flag in option.opts if flag[0] == "-"}
        assert flags <= set(re.findall(r"-[\w-]+", sections[name])), name


def test_the_trace_shows_real_values(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = PAGES["docs/developers/trace.md"]
    Path("rally.yaml").write_text(re.search(r"(?s)```yaml\n(.*?)```", page)[1], "utf-8")
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "trace", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 10 and not results.failed


def test_the_developers_pages_name_files_that_exist():
    pages = "".join(text for name, text in PAGES.items() if "/developers/" in name)
    paths = set(re.findall(r"`(?:python )?((?:[\w.]+/)+[\w.]*)[` ]", pages))
    homes = ROOT, ROOT / "source" / "aidcard", ROOT / "source" / "aidcard" / "cli"
    missing = {path for path in paths if not any((home / path).exists() for home in homes)}
    assert len(paths) > 50 and missing <= {"build/rally/", "dist/"}


def slug(title):
    return re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    prose = re.sub(r"```.*?```|`[^`]*`", "", PAGES[name], flags=re.DOTALL)
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', prose):
        path = ((ROOT / name).parent / target).resolve() if target else ROOT / name
        assert path.exists(), target
        titles = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8")) if anchor else []
        assert not anchor or anchor in map(slug, titles), anchor


def test_the_index_lists_every_page():
    listed = set(re.findall(r"\]\((.*?)\)", PAGES["docs/README.md"]))
    assert listed == {name.removeprefix("docs/") for name in PAGES if name.count("/") == 2}
