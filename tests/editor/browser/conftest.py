"""One editor for each browser. Any error, or a request to another host, fails the test."""

import os
from itertools import count

import pytest

from editor.browser.driving import Editor
from helpers import write
from previewing import LONGEST, previewed

BROWSER = os.environ.get("AIDCARD_BROWSER", "chromium")


@pytest.fixture(
    scope="session", params=[pytest.param(BROWSER, marks=pytest.mark.xdist_group(BROWSER))]
)
def context(request, launch, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        recent = tmp_path_factory.mktemp("state") / "recent.json"
        patch.setattr("aidcard.editor.starting._recent_file", lambda: recent)
        context = launch(request.param).new_context(viewport={"width": 1440, "height": 1000})
        context.set_default_timeout(LONGEST * 1000)
        yield context
        context.close()


@pytest.fixture(scope="session")
def running(context):
    with previewed(None, read_only=False) as client:
        yield client


@pytest.fixture
def tabs(context):
    """Opens a tab at an address."""
    faults, pages = [], []

    def opened(url):
        pages.append(page := context.new_page())
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        home = url.rsplit("/", 2)[0], "data:"
        page.on("request", lambda r: r.url.startswith(home) or faults.append(r.url))
        page.goto(url)
        return page

    yield opened
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def edit(running, tabs, tmp_path, monkeypatch):
    """Opens a game of that text, or the start screen."""
    monkeypatch.setattr("aidcard.editor.starting.usual_folder", lambda: tmp_path)
    numbers = count()

    def opened(text=None):
        if text is None:
            running.workspace.close_game()
            return Editor(tabs(running.url), running)
        running.workspace.open(write(tmp_path / f"game{next(numbers)}", text, "game.yaml"))
        return Editor(tabs(running.url), running)

    return opened
