"""Measure how time and memory go with the size of a game. Each run is a process of its own.

python scripts/benchmarks/scaling.py growth [NAME...] [--times 1 10] [--no-build]
python scripts/benchmarks/scaling.py limits [NAME...]
python scripts/benchmarks/scaling.py yaml

`growth` times each kind of block at multiples of its usual size. `limits` tries each limit: past
it, `check` and `build --draft` must say `too-large` within 10 s of CPU and 1 GB; at it, `check`
must not, and has 30 s. `yaml` compares loading with ruamel.yaml's round-trip mode.
"""

import argparse
import gc
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import scaling_games as games

PAST_SECONDS, WITHIN_SECONDS, MEMORY = 10, 30, 2**30


def seconds(work: Callable[[], object]) -> float:
    gc.collect()
    start = time.process_time()
    result = work()
    spent = time.process_time() - start
    del result
    return spent


def child(arguments: list[str], folder: Path, cap: int = 0) -> tuple[str, float, float]:
    """What it printed, its seconds of CPU, and its megabytes."""

    def capped() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (cap, cap))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            stdout=log,
            stderr=log,
            env=os.environ | {"AIDCARD_CACHE": str(folder / "cache")},
            preexec_fn=capped if cap else None,
        )
        *_, usage = os.wait4(process.pid, 0)
        log.seek(0)
        return log.read(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def stages(options: argparse.Namespace) -> None:
    """In a child: the CPU of loading, of loading and checking, and of building, once warm."""
    import aidcard
    from aidcard.loader import load_file

    def build(game: Path) -> float:
        start = sum(os.times()[:4])
        aidcard.build(game, draft=True)
        return sum(os.times()[:4]) - start

    file = Path("game.yaml")
    aidcard.check(file)
    spent = [seconds(lambda: load_file("game", file)), seconds(lambda: aidcard.check(file))]
    if not options.no_build:
        Path("warm").mkdir()
        build(games.write(Path("warm"), games.notes(1)))
        spent.append(build(file))
    print(json.dumps(spent))


def growth(options: argparse.Namespace) -> None:
    print("| What | Sizes | Load, ms | Check, ms | Build, s | MB |\n|---|---|---|---|---|---|")
    for name in options.names or games.GROWING:
        usual, make = games.GROWING[name]
        columns: list[list[str]] = [[], [], [], [], []]
        for size in (usual * times for times in options.times):
            with tempfile.TemporaryDirectory() as folder:
                games.write(Path(folder), make(size))
                arguments = [__file__, "stages", *["--no-build"] * options.no_build]
                printed, _, memory = child(arguments, Path(folder))
            if not printed.startswith("["):
                sys.exit(f"{name} at {size}:\n{printed}")
            load, check, *build = json.loads(printed)
            figures = [size, round(load * 1000), round(check * 1000)]
            figures += [f"{build[0]:.2f}" if build else "-", round(memory)]
            for column, figure in zip(columns, figures, strict=True):
                column.append(str(figure))
        print(f"| {name} | {' | '.join(' → '.join(column) for column in columns)} |", flush=True)


def limits(options: argparse.Namespace) -> None:
    print("| Limit | Past it, check | Past it, build | At it, check |\n|---|---|---|---|")
    failed = False
    for name in options.names or games.LIMITS:
        most, more, make = games.LIMITS[name]
        cells = []
        for size, command in ((most + more, "check"), (most + more, "build"), (most, "check")):
            with tempfile.TemporaryDirectory() as folder:
                games.write(Path(folder), make(size))
                call = ["-m", "aidcard", command, "game.yaml", *["--draft"] * (command == "build")]
                cap = PAST_SECONDS if size > most else WITHIN_SECONDS
                printed, spent, memory = child(call, Path(folder), cap)
                built = any(Path(folder).glob("build/*/*"))
            said = "error[too-large]" in printed
            sound = said == (size > most) and printed and "Traceback" not in printed
            sound = sound and spent < cap - 0.1 and not built
            failed |= not sound
            cells.append(f"{spent:.1f} s, {memory:.0f} MB" + " FAILED" * (not sound))
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    sys.exit(failed)


def yaml(_: argparse.Namespace) -> None:
    from benchmarks import books
    from ruamel.yaml import YAML

    from aidcard.loader import load_file
    from aidcard.model.markup import parse_line

    def tables(grid: str) -> str:
        one = f"  t@:\n    title: Table @\n    roll: 2d6\n    grid:{grid}    beyond: nearest\n"
        one += "    modifiers:\n      - +1 if raking\n      - -1 in rain"
        return f"title: Tables\ntables:\n{games.each(10**6 // len(one), one)}"

    cells = [[key, "-", "H", "2H", "R", "HR", "DE"] for key in ("Roll", *map(str, range(2, 13)))]
    barred = "".join(f"      {' | '.join(each.ljust(4) for each in row)}\n" for row in cells)
    texts = {
        "A book": "\n".join(books.as_yaml(books.generate(186))),
        "Tables as lists": tables("\n" + "".join(f"      - {json.dumps(row)}\n" for row in cells)),
        "Tables as lines": tables(f" |\n{barred}"),
    }
    print("| 1 MB of | aidcard, s | ruamel.yaml, s | Times as fast |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts.items():
            (file := Path(folder, "game.yaml")).write_text(text, "utf-8")
            pairs = []
            for _round in range(3):
                parse_line.cache_clear()
                ours = seconds(lambda file=file: load_file("game", file))
                pairs.append((ours, seconds(lambda text=text: YAML().load(text))))
            ours, theirs = map(min, zip(*pairs, strict=True))
            print(f"| {name} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.1f} |", flush=True)


def main() -> None:
    parts = {each.__name__: each for each in (growth, limits, yaml, stages)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--times", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--no-build", action="store_true")
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()
