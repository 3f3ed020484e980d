"""Run the main commands of an installed aidcard, in folders with accents and Cyrillic letters.

    python scripts/packaging/try_installed.py AIDCARD [--same-as FOLDER]

AIDCARD is the program. FOLDER is the output of `aidcard build --examples` on another system, with
which the files are compared. This needs only Python's own library, so a bundled Python can run it.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path

GAME = """\
title: Mêlée
revision: "1"
tables:
  fire:
    roll: d6
    grid: |
      Roll | Result
      1-3  | Miss
      4-6  | Hit
notes:
  range: Hit on 4. Атака, abc אבג דהו xyz
"""


class Trial:
    def __init__(self, program: str, work: Path) -> None:
        self.program, self.folder = program, work / "Zoë Ангелова"
        self.folder.mkdir()
        (temp := work / "Témp Врем").mkdir()
        names = ("TEMP", "TMP", "TMPDIR")
        self.environment = os.environ | dict.fromkeys(names, str(temp))
        self.environment["AIDCARD_CACHE"] = str(temp / "cache")

    def start(self, *words: str, stderr: int = subprocess.PIPE) -> "subprocess.Popen[bytes]":
        print("aidcard", ascii(" ".join(words)), flush=True)
        return subprocess.Popen(
            [self.program, *words],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )

    def run(self, *words: str, status: int = 0) -> str:
        process = self.start(*words)
        out, error = (data.decode() for data in process.communicate(timeout=300))
        expect(process.returncode == status, f"status {process.returncode}\n{out}\n{error}")
        return out + error

    def commands(self) -> None:
        self.run("new", "jeu é")
        self.run("check", "jeu é", "--strict", "--layout")
        self.run("build", "jeu é")
        self.run("impose", "jeu é")
        self.run("export", "jeu é", "--to", "png")
        expect("30%" in self.run("odds", "flying-colors", "tacking"), "odds gave other chances")
        self.run("errata", "drowned-road", "--since", "First edition")
        (game := self.folder / "игра.yaml").write_text(GAME, "utf-8")
        said = self.run("check", game.name, status=1)
        expect("missing-glyph" in said and "א" in said, f"Hebrew needs a font, but:\n{said}")
        old = GAME.partition(", abc")[0]
        (self.folder / "old.yaml").write_text(old, "utf-8")
        game.write_text(old.replace("on 4", "on ≥ −4").replace("1-3  |", "1-3|"), "utf-8")
        expect("≥ −4" in self.run("diff", "old.yaml", game.name), "a piped diff lost ≥ or −")
        (self.folder / "ряд.csv").write_text("d6,Effect\n1-3,Flees\n4-6,Stays\n", "utf-8")
        self.run("import", "ряд.csv", "--into", game.name)
        self.run("fmt", game.name)
        expect("1-3  | Miss" in game.read_text("utf-8"), "fmt did not align the grid")

    def editor(self) -> None:
        game = self.folder / "игра.yaml"
        process = self.start(
            "edit", game.name, "--port", "0", "--no-browser", stderr=subprocess.STDOUT
        )
        try:
            assert process.stdout
            lines = (re.search(rb"http://\S+", line) for line in process.stdout)
            address = next(filter(None, lines))[0].decode()
            first = wait_for_pdf(address, None)
            game.write_text(game.read_text("utf-8").replace("Miss", "No effect"), "utf-8")
            second = wait_for_pdf(address, first)
            version = json.load(OPENER.open(f"{address}source"))["version"]
            edit = {"version": version, "action": {"do": "SetValue", "at": "title", "value": "Ré"}}
            OPENER.open(f"{address}edit", json.dumps(edit).encode())
            expect("title: Ré" in game.read_text("utf-8"), "the editor did not save")
            wait_for_pdf(address, second)
        finally:
            process.terminate()
            process.wait()

    def examples(self, same_as: Path | None) -> None:
        self.run("build", "--examples", "-o", "examples")
        built = files_in(self.folder / "examples")
        expect(sum(name.endswith(".pdf") for name in built) > 10, "too few PDFs were built")
        if same_as:
            other = files_in(same_as)
            names = sorted(name for name in built | other if built.get(name) != other.get(name))
            expect(not names, f"these files differ: {', '.join(names)}")
            print(f"All {len(built)} files have the same bytes.")


OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def wait_for_pdf(address: str, old: bytes | None) -> bytes:
    """Return the preview's PDF of the card, once it differs from `old`."""
    for _ in range(240):
        # The card is not found until the game has been read.
        with suppress(urllib.error.HTTPError):
            if (data := OPENER.open(f"{address}web/card.pdf").read()) != old:
                expect(data.startswith(b"%PDF"), "the preview sent no PDF")
                return data
        time.sleep(0.5)
    sys.exit("Failed: the preview showed no new card.")


def files_in(folder: Path) -> dict[str, bytes]:
    # The hidden file lists the outputs, and says where the game is on this machine.
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def expect(condition: bool, failure: str) -> None:
    if not condition:
        sys.exit(f"Failed: {failure.encode('ascii', 'backslashreplace').decode()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("aidcard")
    parser.add_argument("--same-as", type=Path)
    options = parser.parse_args()
    program = Path(shutil.which(options.aidcard) or options.aidcard).absolute()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        trial = Trial(str(program), Path(work))
        trial.commands()
        trial.editor()
        trial.examples(options.same_as)
    print("Passed.")


if __name__ == "__main__":
    main()
