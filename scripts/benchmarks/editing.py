"""Types into `aidcard edit` in Chromium, and times what the page shows. `peers.py` runs it."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Locator, Page, sync_playwright

# In milliseconds. An author looks at the page before the next edit.
LONGEST, PAUSE = 150_000, 1500
IDLE = """() => document.querySelector("#status")?.textContent.match(/^(Saved)?$/)
  && !document.querySelector(".kept") && document.querySelector(".paper:not(.waiting) img")"""
# Both times run from a key's own time stamp to the end of the first frame that shows its result.
STOPWATCH = """(paper) => {
  const painted = (event) => new Promise((done) => requestAnimationFrame(() =>
    setTimeout(() => done((performance.now() - event.timeStamp) / 1000))));
  window.letters = [];
  window.stopwatch?.abort();
  window.stopwatch = new AbortController();
  window.refitted = new Promise((done) => addEventListener("keydown", (event) => {
    if (event.key === "Escape") return;
    if (event.key !== "Enter") {
      const before = document.querySelector(".typed").textContent;
      const seen = () => document.querySelector(".typed").textContent !== before;
      letters.push(new Promise((shown) => {
        const look = () => seen() ? setTimeout(shown) : requestAnimationFrame(look);
        requestAnimationFrame(look);
      }).then(() => (performance.now() - event.timeStamp) / 1000));
      return;
    }
    new MutationObserver(() => done(painted(event)))
      .observe(paper.querySelector("img"), { attributeFilter: ["src"] });
  }, { capture: true, signal: stopwatch.signal }));
}"""


class Times(NamedTuple):
    """In seconds."""

    letters: list[float]
    # From Enter to the picture of the refitted page.
    page: float


class Editor(NamedTuple):
    page: Page
    pid: int

    def wait(self) -> None:
        self.page.wait_for_timeout(PAUSE)
        self.page.wait_for_function(IDLE, polling=200)
        self.page.wait_for_timeout(PAUSE)

    def show(self, number: int) -> Locator:
        """Scroll to a page, counted from 0, and return its pieces of text."""
        (paper := self.page.locator(f"#page-{number}")).scroll_into_view_if_needed()
        (words := paper.locator(".words > span")).first.wait_for(state="attached")
        return words

    def add(self, word: Locator, pasted: str, typed: str) -> Times:
        """Add to the end of the text that has `word`, and press Enter."""
        paper = word.evaluate_handle("(word) => word.closest('.paper')")
        word.click()
        self.page.locator(".typed .cm-focused").wait_for()
        keyboard = self.page.keyboard
        keyboard.press("Control+End")
        paper.evaluate(STOPWATCH)
        keyboard.insert_text(pasted)
        keyboard.type(typed, delay=60)
        keyboard.press("Enter")
        times = Times(*self.page.evaluate("Promise.all([Promise.all(letters), refitted])"))
        keyboard.press("Escape")
        self.wait()
        return times

    @property
    def megabytes(self) -> float:
        """The sum of the peaks of the editor's processes. Only Linux tells it."""
        return _peak(self.pid) / 1e6


@contextmanager
def editing(game: Path, environment: dict[str, str]) -> Iterator[Editor]:
    command = [sys.executable, "-m", "aidcard", "edit", str(game), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True) as process:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1440, "height": 1000})
                page.set_default_timeout(LONGEST)
                page.goto(process.stdout.readline().strip())
                yield Editor(page, process.pid)
        finally:
            process.terminate()


def _peak(pid: int) -> int:
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        return own + sum(_peak(int(child)) for each in lists for child in each.read_text().split())
    return 0
