"""One Chromium for all these tests. Any error, or request to another host, fails the test."""

from contextlib import ExitStack
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

import aidcard
from helpers import built


@pytest.fixture(scope="session")
def browser(launch):
    return launch("chromium")


@pytest.fixture(scope="session")
def bundled(browser, tmp_path_factory):
    """The reference of a bundled game, built when it is first wanted."""
    out = tmp_path_factory.mktemp("site")

    @cache
    def build(name):
        aidcard.build(name, out, only="html")
        return out / name / "index.html"

    return build


@pytest.fixture(scope="session")
def tab(browser):
    """A page for each set of options. A new one for each test would double their time."""
    return cache(lambda **options: browser.new_context(**options).new_page())


@pytest.fixture
def visit(tab):
    """Opens a file or an address, with nothing remembered."""
    faults = []
    with ExitStack() as afterwards:

        def opened(place, width=1280, scheme="light", **options):
            url = place.as_uri() if isinstance(place, Path) else place
            home = "file:" if isinstance(place, Path) else "/".join(url.split("/")[:3]) + "/"
            page = tab(**options)
            for source, event, listener in (
                (page.context, "request", lambda r: r.url.startswith(home) or faults.append(r.url)),
                (page, "console", lambda message: faults.append(message.text)),
                (page, "pageerror", lambda error: faults.append(error.stack)),
            ):
                source.on(event, listener)
                afterwards.callback(source.remove_listener, event, listener)
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            page.goto(url)
            afterwards.callback(page.evaluate, "localStorage.clear(); sessionStorage.clear()")
            return page

        yield opened
    assert faults == []


@pytest.fixture
def play(visit, tmp_path):
    """Opens the reference of a game of that text."""
    return lambda text, **own: visit(built(tmp_path, text, only="html") / "index.html", **own)


class _Files(SimpleHTTPRequestHandler):
    def send_head(self):
        # Its dates are to the second, and a test builds two revisions within one.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def log_message(self, *_):
        pass


@pytest.fixture
def host(tmp_path):
    """A static host for the test's folder."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=tmp_path))
    Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
