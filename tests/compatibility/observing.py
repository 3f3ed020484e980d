"""Records of what aidcard promises. Run as a script, it freezes what has been added to them."""

import contextlib
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Literal, get_args, get_origin

import click
import pypdf
from click.testing import CliRunner

import aidcard
from aidcard.cli import main
from aidcard.diagnostics import CODES
from aidcard.loader.keys import keys_of
from aidcard.model.phrases import BLANK, built_in, languages
from aidcard.resources import LAYOUTS, bundled_games
from helpers import Page, squeezed
from manual_pages import all_shapes

HERE = Path(__file__).parent
GAMES = ("estuary", "as-typed.yaml", "ferry.yaml", "beacon")


def losses(frozen, now, at=""):
    """Where `now` lacks, or differs from, what is frozen."""
    if isinstance(frozen, dict) and isinstance(now, dict):
        for key, each in frozen.items():
            yield from (
                losses(each, now[key], f"{at}/{key}") if key in now else [f"{at}/{key}: gone"]
            )
    elif isinstance(frozen, list) and isinstance(now, list) and len(frozen) == len(now):
        for n, pair in enumerate(zip(frozen, now, strict=True)):
            yield from losses(*pair, f"{at}/{n}")
    elif frozen != now or type(frozen) is not type(now):
        yield f"{at}: was {frozen!r}, is {now!r}"


def frozen(name):
    return json.loads((HERE / "frozen" / f"{name}.json").read_text("utf-8"))


def copy_games(folder):
    shutil.copytree(HERE / "games", folder, dirs_exist_ok=True)
    (folder / "estuary/fonts").mkdir()
    for name in ("estuary/fonts/text.ttf", "beacon/text.ttf"):
        shutil.copy(LAYOUTS / "fonts/FiraSansCondensed-Regular.ttf", folder / name)


def _set(names):
    return dict.fromkeys(sorted(map(str, names)), True)


def _run(call):
    return CliRunner().invoke(main, call.split(), catch_exceptions=False)


def _json(call):
    return json.loads(_run(f"{call} --format json").stdout)


def _files(folder):
    found = (path for path in Path(folder).rglob("[!.]*") if path.is_file())
    # An exported image is named after its content.
    found = (path for path in found if path.suffix != ".svg")
    return _set(path.relative_to(folder).as_posix() for path in found)


def _without(names, record):
    """With only the type of each value that is words for people."""
    if isinstance(record, list):
        return [_without(names, each) for each in record]
    if isinstance(record, dict):
        return {
            key: type(each).__name__ if key in names else _without(names, each)
            for key, each in record.items()
        }
    return record


def vocabulary():
    def choices(kind):
        kinds = (each for each in (kind, *get_args(kind)) if get_origin(each) is Literal)
        return _set(choice for each in kinds for choice in get_args(each))

    shapes = sorted(all_shapes(), key=lambda shape: shape.__name__)
    return {
        "keys": {s.__name__: {n: choices(k.kind) for n, k in keys_of(s).items()} for s in shapes},
        "codes": {name: code.severity for name, code in CODES.items()},
        "waivable": _set(name for name, code in CODES.items() if code.waivable),
        "words": {key: _set(BLANK.findall(text)) for key, text in sorted(built_in("en").items())},
        "languages": _set(languages()),
        "bundled": _set(bundled_games()),
    }


def commands():
    def described(parameter, context):
        kind, default = parameter.type, parameter.get_default(context)
        record = {"values": 0 if getattr(parameter, "is_flag", False) else parameter.nargs}
        record |= {"choices": _set(kind.choices)} if isinstance(kind, click.Choice) else {}
        return record | ({"default": default} if type(default) in (str, int) else {})

    record, top = {}, click.Context(main, **main.context_settings)
    for name in main.list_commands(top):
        context = click.Context(command := main.get_command(top, name), top)
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        record[name] = {
            "arguments": {str(n): each.nargs for n, each in enumerate(arguments)},
            "options": {
                flag: described(each, context)
                for each in command.get_params(context)
                for flag in each.opts
                if each not in arguments
            },
            # A new demand would break a call that works today.
            "required": [
                each.opts[-1] if each not in arguments else arguments.index(each)
                for each in command.params
                if each.required
            ],
        }
    return record


def meanings():
    record = {}
    for game in GAMES:
        loaded = aidcard.load(game)
        _run(f"export {game} --to json --everything")
        record[game] = {
            "texts": loaded.texts,
            "json": json.loads(Path("build", loaded.name, "json/game.json").read_text("utf-8")),
            "passes": _run(f"check {game}").exit_code == 0,
        }
    return record


def odds():
    rolled = ["gunnery", "weather", "wind", "drift", "salvage", "boarding", "events"]
    more = [
        "gunnery --column 2:1 --part H --modifier 2",
        "gunnery --mean R",
        "salvage --modifier -10",
        "drift --row Barge",
        "drift --column Barge",
        "events --column 7 --modifier 1",
    ]
    return {call: _json(f"odds estuary {call}") for call in rolled + more}


def findings():
    found = _json("check faulty.yaml")["diagnostics"]
    (sarif,) = json.loads(_run("check faulty.yaml --format sarif").stdout)["runs"]
    github = _run("check faulty.yaml --format github").stdout
    vague = ("message", "hint", "column", "startColumn")
    return {
        "json": {f"{each['code']} {each['line']}": _without(vague, each) for each in found},
        "sarif": _without(vague, next(r for r in sarif["results"] if r["ruleId"] == "roll-gap")),
        "github": _set(re.findall(r"(?m)^::(\w+ file=[^,]+,line=\d+),col=\d+,title=", github)),
    }


def changes():
    record = _without(("text",), _json("diff ferry-1.yaml ferry.yaml"))
    return record | {"changes": {each["where"]: each for each in record["changes"]}}


def pages():
    game, folder = aidcard.load("estuary"), Path("pages/estuary")
    aidcard.build(game, folder.parent, only="html")
    # Plain, and too long to stand on a card by chance.
    texts = {at: t for at, t in game.texts.items() if re.fullmatch(r"\w+( \w+){2,}\.", t)}
    record = {"files": _files(folder)}
    for card in game.cards:
        shown = squeezed(Page(folder / f"{card}.html").text)
        record[card] = {
            "prints": {at: squeezed(text) in shown for at, text in texts.items()},
            "own layouts": "TheEstuary" in shown and "Housecopy" in shown,
        }
    ids = {attributes.get("id") for _, attributes in Page(folder / "index.html").tags}
    linked = r"(gunnery|chase|harbour|victory|rules|round)(\.(?!-\d)[\w.-]+)?"
    return record | {"anchors": _set(each for each in ids if re.fullmatch(linked, each or ""))}


def sizes():
    """In points, of the trim and then of the paper."""
    _run("build sizes.yaml --only pdf --paper letter --bleed 9pt")
    record = {"files": _files("build/sizes")}
    for file in sorted(Path("build/sizes").glob("*.pdf")):
        record[file.stem] = [
            " in ".join(
                f"{box.width:.0f}x{box.height:.0f}" for box in (page.trimbox, page.mediabox)
            )
            for page in pypdf.PdfReader(file).pages
        ]
    return record


def calls():
    """The exit status of each, and the files that it leaves in `out`."""
    Path("table.csv").write_text("Roll,Result\n1-3,Miss\n4-6,Hit\n")
    record = {}
    for call in [
        *(f"export estuary --to {to} -o out" for to in ("csv", "markdown", "mermaid", "foundry")),
        "errata ferry.yaml --since ferry-1.yaml -o out",
        "impose ferry.yaml aid --layout fold --paper a4 -o out",
        "export ferry.yaml --to png -o out",
        "build ferry.yaml --only html --single-file -o out",
        "build faulty.yaml -o out",
        "build faulty.yaml --draft --only html -o out",
        "build",
        "new out --github",
        "import table.csv --as table --roll d6 -o out/game.yaml",
        "check nowhere",
        "check --explain roll-gap",
        "odds ferry.yaml nothing",
        "fmt ferry.yaml --check",
        "link ferry.yaml --dry-run",
        "schema",
        "--version",
    ]:
        Path("out").mkdir()
        record[call] = {"status": _run(call).exit_code, "files": _files("out")}
        shutil.rmtree("out")
    return record


# Each is called in a folder that `copy_games` has filled.
RECORDS = (vocabulary, commands, meanings, odds, findings, changes, pages, sizes, calls)


def freeze():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        copy_games(Path(folder))
        for observe in RECORDS:
            file, now = HERE / "frozen" / f"{observe.__name__}.json", observe()
            if file.exists() and (lost := list(losses(frozen(observe.__name__), now))):
                sys.exit("\n".join([f"{file.name} would lose:", *lost]))
            file.write_text(json.dumps(now, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    freeze()
