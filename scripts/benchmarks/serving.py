"""Time `aidcard serve` from a save until a browser has what it shows.

python scripts/benchmarks/serving.py GAME OLD NEW [NEW…]

This replaces the text OLD in a copy of the game's folder with each NEW in turn.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

# As wide as the preview asks for a page that fills a laptop's window.
PIXELS = 1700
# In seconds: an author looks before the next edit.
PAUSE = 1.0


@dataclass(frozen=True)
class Served:
    # For each edit, the seconds until the findings and the web reference were fetched, and
    # until the picture of the first changed page was.
    latencies: list[tuple[float, float]]
    # In bytes: the sum of the peaks of the command's processes. Only Linux tells it.
    peak: int


def measure(game: Path, edits: list[Callable[[], None]]) -> Served:
    """Each edit must change the first card or book, and leave no error.

    The browser is on that document's printed pages, so the web reference does not go first.
    """
    with _serving(game) as (browser, pid):
        state = browser.until(lambda state: not state["busy"])
        latencies = []
        for edit in edits:
            time.sleep(PAUSE)
            latencies.append(_timed(browser, state, edit))
            state = browser.until(lambda state: not state["busy"])
        return Served(latencies, _peak(pid))


def _timed(browser: "_Browser", before: dict, edit: Callable[[], None]) -> tuple[float, float]:
    start, web, picture = time.perf_counter(), 0.0, 0.0
    edit()
    for state in browser.states(before["stamp"]):
        if errors := [each for each in state["findings"] if each["severity"] == "error"]:
            raise RuntimeError(errors[0]["message"])
        reference, printed = state["documents"][-1], state["viewed"]
        if not web and reference["save"] > before["checked"]:
            browser.get("/web/index.html")
            web = time.perf_counter() - start
        if not picture and printed["save"] > before["checked"]:
            old = {page["fingerprint"] for page in before["viewed"]["pages"]}
            if not (
                new := [p["fingerprint"] for p in printed["pages"] if p["fingerprint"] not in old]
            ):
                raise RuntimeError(f"the edit changed no page of {printed['id']}")
            browser.get(f"/picture/{printed['id']}/{new[0]}?width={PIXELS}")
            picture = time.perf_counter() - start
        if web and picture:
            break
    return web, picture


class _Browser:
    def __init__(self, url: str) -> None:
        self._connection = HTTPConnection(urlsplit(url).netloc)
        self._token = urlsplit(url).path.rstrip("/")

    def get(self, path: str) -> bytes:
        self._connection.request("GET", self._token + path)
        if (response := self._connection.getresponse()).status != 200:
            raise RuntimeError(f"{path} gave {response.status}")
        return response.read()

    def states(self, after: str = "") -> Iterator[dict]:
        while True:
            yield (state := json.loads(self.get(f"/state?after={after}")))
            after = state["stamp"]

    def until(self, wanted: Callable[[dict], bool]) -> dict:
        return next(filter(wanted, self.states()))


@contextmanager
def _serving(game: Path) -> Iterator[tuple[_Browser, int]]:
    command = [sys.executable, "-m", "aidcard", "serve", str(game), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            if not (url := process.stdout.readline().decode().strip()):
                raise RuntimeError(f"`aidcard serve {game}` did not start")
            yield _Browser(url), process.pid
        finally:
            process.terminate()


def _peak(pid: int) -> int:
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        return own + sum(_peak(int(child)) for each in lists for child in each.read_text().split())
    return 0


def main(game: str, old: str, *news: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(game, Path(scratch, "game")))
        file = next(f for f in sorted(folder.glob("*.yaml")) if old in f.read_text("utf-8"))
        text = file.read_text("utf-8")
        edits = [partial(file.write_text, text.replace(old, new, 1), "utf-8") for new in news]
        served = measure(folder, edits)
    names = "findings and web reference", "printed page"
    for name, times in zip(names, zip(*served.latencies, strict=True), strict=True):
        print(f"{name}: median {median(times):.2f} s, {min(times):.2f} to {max(times):.2f}")
    print(f"peak memory: {served.peak / 1e6:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
