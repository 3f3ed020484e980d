"""Feed the loader and the checks seeded nonsense. Each case must end in findings, and soon.

python tests/fuzz_loader.py [TARGET...] [--cases 500] [--seed 1] [--build 50] [--keep DIR]

A case that raises, or that uses more CPU than `--limit` seconds, is saved in the `--keep` folder.
"""

import argparse
import json
import re
import signal
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import aidcard
from aidcard.diagnostics import CODES
from aidcard.loader.keys import keys_of
from aidcard.model.base import Shape
from aidcard.model.game import Game
from aidcard.resources import GAMES

DICE = "d w D 0 1 2 6 10 66 666 100 1000 % + - − d6 2d6 d66 d100 999999999 ٣ ² _"
RANGES = "0 00 000 1 2 6 7 12 66 100 - – .. , + < > ≥ ≤ = _ _to_ _or_more otherwise 999999999 ٣ ²"
RANGES += " ½ : / . % * †"
TEXT = """* ** *** [ ] [[ ]] ( ) ![ | \\ < > # - 1. 1) + _ _ _ ¶ ¶¶ ¶-_ ¶1._ ¶__ a b r A MP Gale the
[[a]] [[r|x]] [[r..s]] [[r,s]] [[v]] ](http://x.org) ](a.png) http://x.org & " ' { } % é ß İ
漢 😀 \u0301 \u200b \u202e \xad \xa0 \t ‗
† ¹ one two hundred (3) (2nd) (>2) go_to_step (a) 1.1"""
NUMBERS = """1 2 1.1 1.2 1.1.1 2.0 9.9 0 . .. - – , / _ _ see_ rule_ § ( ) [[ ]] CR CR_ A A1.1 II.B
3a none r s _and_ _to_ _of_the_ Gale_ 1.1b 999999999 ٣"""
YAML = """: :_ -_ ? ?_ # _# & &a_ * *a ! !!str_ | |- >+ |9 [ ] { } , " ' \\ \\u \\ud800 % @ ` ¶
¶---¶ ¶...¶ ¶%YAML_1.9¶ \t _ __ <<: \x00 \x07 \x85 \ufeff \u2028 \r 1:2 [[a]] 0 -1
999999999999 é"""
IDS = ["a", "b", "c", "r", "s", "v"]
# By the name of a type that is read from one scalar.
SCALARS = {
    "int": "1 2 3 7 0 999999",
    "bool": "true false",
    "str": "1 1.1 2 3a none A CR en de a",
    "File": "none.png",
    "Roll": "d6 2d6 d66 d100 d6-d6 3d4+2 d10",
    "Amount": "+1 -2 +? 0 +999999999",
    "Factor": "2 1/2 ½ 0",
    "Length": "2mm 0 1in 1999mm",
    "Size": "16mm 3mm 63x88mm 900mm",
    "Capacity": "1 4 4x3",
    "Paper": "letter a5 poker 25x25mm 120x800mm",
    "TypeSize": "4 9 72",
    "Share": "1 2 3 60%",
    "ColumnCount": "1 2 all",
    "Colour": "fff 123456",
    "Numbering": "decimal case outline I_A_1 bullet a_bullet_1",
    "Series": "1-4 0-9 a b 2,4 00-09 -2_to_+2 4-1 1",
}


def soup(chance: Random, tokens: str, most: int = 8) -> str:
    """Tokens in any order. `_` stands for a space, `¶` for a line's end and `‗` for `_`."""
    picked = chance.choices(re.split("[ \n]", tokens), k=chance.randint(1, most))
    return "".join(picked).translate(str.maketrans("_¶‗", " \n_"))


def _game(**keys: object) -> str:
    return json.dumps({"title": "Fuzz", **keys}, indent=1, ensure_ascii=False)


def _with_book(chance: Random, text: str, **own: object) -> str:
    rules = [{"id": "r", "title": "Gale", "rules": ["One", {"id": "s", "text": text, **own}]}]
    book = {"rules": rules, "numbering": chance.choice(["decimal", "case", "outline"])}
    return _game(
        books={"b": book, "c": {"prefix": "CR", "numbers": {"1.1": "Gale"}}},
        values={"v": "3"},
        sequences={"q": {"steps": [text]}},
        tables={"a": {"grid": [["", "A"], [text, text]], "legend": {"a": "A", "1.": "B"}}},
    )


def dice(chance: Random) -> str:
    table = {"roll": soup(chance, DICE, 5), "grid": [["", "A"], ["1-3", "x"], ["4+", "y"]]}
    faces = soup(chance, RANGES, 3) if chance.random() < 0.3 else chance.choices("0129", k=6)
    return _game(dice={"d6": faces} if chance.random() < 0.5 else {}, tables={"t": table})


def ranges(chance: Random) -> str:
    def keys() -> list[str]:
        return [soup(chance, RANGES, 3) for _ in range(3)]

    table = {
        "roll": chance.choice(SCALARS["Roll"].split()),
        "roll-in": chance.choice(["rows", "columns", "cells"]),
        "columns": {"keys": chance.choice(["names", "numbers", "odds"])},
        "grid": [keys() for _ in range(4)],
        "modifiers": [f"{each} if so" for each in chance.sample(SCALARS["Amount"].split(), 2)],
        "chances": "true",
    }
    track = {"track": keys()[0], "marks": [{"spaces": keys()[0]}]}
    target = {"roll": table["roll"], "target": {"at-least": keys()[0]}}
    return _game(tables={"t": table, "u": target}, displays={"d": {"rows": [[track]]}})


def grids(chance: Random) -> str:
    tokens = "| | | | _ _ \t - --- :-: a b 1 2-3 \\| [[t|x]] [[ * / % ~2"
    rows = "".join(f"      {soup(chance, tokens, 9)}\n" for _ in range(chance.randint(0, 5)))
    more = chance.choice(["", "roll: d6", "columns: {split: [a, a]}", "spans: [{row: a}]"])
    return f"title: Fuzz\ntables:\n  t:\n    {more}\n    grid: |2\n{rows}"


def text(chance: Random) -> str:
    return _with_book(chance, soup(chance, TEXT, 25))


def numbers(chance: Random) -> str:
    own = {"number": soup(chance, NUMBERS, 2)} if chance.random() < 0.3 else {}
    remark = {"text": "Note", "rule": soup(chance, NUMBERS, 4)}
    return _with_book(chance, soup(chance, NUMBERS, 12), example=[remark], **own)


def pumped(chance: Random) -> str:
    """One stretch many times over, which is what makes a pattern backtrack."""
    tokens = chance.choice([TEXT, NUMBERS, RANGES])
    word = soup(chance, tokens, 3) * chance.choice([1, 1, 150])
    return _with_book(chance, soup(chance, tokens) + word * (20_000 // len(word)) + "(1.1) (3")


@cache
def _bundled() -> list[list[str]]:
    """The text of each bundled file, as a game of its own."""
    files = (file.read_text("utf-8") for file in sorted(GAMES.glob("*/*.yaml")))
    return [re.sub(r"(?m)^include:.*\n( .*\n)*", "", each).split("\n") for each in files]


def mutated(chance: Random) -> str:
    lines = list(chance.choice(_bundled()))
    for _ in range(chance.randint(1, 3)):
        n, other = chance.randrange(len(lines)), chance.choice(lines)
        line, cut = lines[n], chance.randint(0, len(lines[n]))
        key, colon, _ = line.partition(": ")
        lines[n : n + 1] = chance.choice(
            [
                [],
                [line, line],
                [other],
                [line[:cut]],
                [line[1:]],
                [line[:cut] + soup(chance, YAML, 2) + line[cut:]],
                [key + colon + other.partition(": ")[2]],
                [key + colon + soup(chance, chance.choice([YAML, RANGES, NUMBERS]), 3)],
            ]
        )
    return "\n".join(lines)


def syntax(chance: Random) -> str:
    return chance.choice(["title: ", "notes:\n  a: ", "title: x\nnotes: {a: ", ""]) + soup(
        chance, f"{YAML} a b text", 14
    )


def shaped(chance: Random) -> str:
    """A game made by the model's own keys, so that most of it loads and reaches the checks."""
    sections = [name for name in keys_of(Game) if name not in ("include", "format", "revisions")]
    picked = chance.sample(sections, 4) + chance.sample(sections[-7:], 3)
    return _game(**{name: _of(chance, keys_of(Game)[name].kind, 0) for name in picked})


def _of(chance: Random, kind: Any, depth: int, *known: str) -> Any:
    origin, inner, count = get_origin(kind), get_args(kind), chance.randint(1, 3)
    if origin is Annotated:
        names = IDS if inner[1].field == "id" else [*IDS, "d6", "1.1", "*", "1", *list(CODES)[::4]]
        shape = get_args(inner[0])[0]
        return {n: _of(chance, shape, depth, inner[1].field) for n in chance.sample(names, count)}
    if origin is tuple:
        return [_of(chance, inner[0], depth) for _ in range(count)]
    if origin in (Union, UnionType):
        return _of(chance, chance.choice([each for each in inner if each is not NoneType]), depth)
    if origin is Literal:
        return chance.choice(inner)
    if issubclass(kind, Shape):
        keys = {name: key for name, key in keys_of(kind).items() if key.field not in known}
        names = [
            name for name, key in keys.items() if key.required or chance.random() < 0.3 - depth / 15
        ]
        names += [chance.choice(kind.NEEDS[:2])] if kind.NEEDS and depth < 8 else []
        for either in kind.EITHER:
            for name in [name for name in either if name in names][1:]:
                names = [each for each in names if each != name]
        names = [name for name in names if name not in kind.WITH or {*kind.WITH[name]} & {*names}]
        return {
            name: chance.choice(IDS) if name == "id" else _of(chance, keys[name].kind, depth + 1)
            for name in names
        }
    if kind.__name__ == "Grid":
        return [[chance.choice([*IDS, "1", "2-6", "7+", ""]) for _ in "abc"] for _ in "abc"]
    if kind.__name__ in SCALARS:
        return soup(chance, SCALARS[kind.__name__], 1)
    if kind.__name__ == "Ref":
        return chance.choice([*IDS, "1", "1.1", "a.b", "a..b"])
    return chance.choice([*IDS, "Some words", "[[a]]", "[[b]] (1.1)", "4", soup(chance, TEXT)])


TARGETS: dict[str, Callable[[Random], str]] = {
    each.__name__: each
    for each in (dice, ranges, grids, text, numbers, pumped, mutated, syntax, shaped)
}


def case(target: str, seed: int, number: int) -> bytes:
    return TARGETS[target](Random(f"{target} {seed} {number}")).encode()


def attempt(file: Path, build: bool) -> tuple[aidcard.Finding, ...]:
    findings = aidcard.check(file)
    lines = len(file.read_bytes().splitlines()) + 1
    for finding in findings:
        assert finding.message and finding.hint and 1 <= finding.line <= lines, str(finding)
        str(finding).encode()
    with suppress(aidcard.GameError):
        if build:
            aidcard.build(file, file.parent / "out", only="html", draft=True)
    return findings


class Slow(BaseException):
    """Not an `Exception`, which the code under test may catch."""


def _stop(*_: object) -> None:
    raise Slow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=", ".join(TARGETS))
    parser.add_argument("--cases", type=int, default=500, help="for each target")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--limit", type=float, default=5, help="ten times as much with a build")
    parser.add_argument("--build", type=int, default=50, help="build each nth case; 0 for none")
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"))
    options = parser.parse_args()
    signal.signal(signal.SIGPROF, _stop)
    faults: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "fuzz.yaml")
        for target in options.targets or TARGETS:
            codes: set[str] = set()
            for number in range(options.cases):
                file.write_bytes(case(target, options.seed, number))
                build = bool(options.build) and number % options.build == 0 and target != "pumped"
                try:
                    signal.setitimer(signal.ITIMER_PROF, options.limit * (10 if build else 1))
                    codes.update(each.code for each in attempt(file, build))
                    signal.setitimer(signal.ITIMER_PROF, 0)
                except (Exception, Slow) as error:
                    signal.setitimer(signal.ITIMER_PROF, 0)
                    frames = traceback.extract_tb(error.__traceback__)
                    last = [frame for frame in frames if "aidcard" in frame.filename][-1:] or frames
                    fault = f"{type(error).__name__} at {last[-1].filename}:{last[-1].lineno}"
                    faults[fault] += 1
                    if faults[fault] == 1:
                        options.keep.mkdir(parents=True, exist_ok=True)
                        kept = options.keep / f"{target}-{options.seed}-{number}.yaml"
                        kept.write_bytes(file.read_bytes())
                        print(f"{kept}: {fault}: {str(error)[:200]}", flush=True)
            print(f"{target}: {options.cases} cases, {len(codes)} kinds of finding", flush=True)
    print(f"{faults.total()} cases failed, at {len(faults)} places")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
