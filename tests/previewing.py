"""Helpers for the tests of the editor and of `serve`."""

import json
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from aidcard.builder.options import BuildOptions
from aidcard.editor.server import HOST, EditorServer
from aidcard.editor.workspace import Workspace

# In seconds. No test waits for this long unless it fails.
LONGEST = 90


class Client:
    def __init__(self, url):
        self.url, self.port, self.token = url, urlsplit(url).port, urlsplit(url).path.rstrip("/")

    def request(self, method, path, body=None, **headers):
        connection = HTTPConnection(HOST, self.port, timeout=LONGEST)
        try:
            renamed = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path, body, renamed)
            response = connection.getresponse()
            response.data = response.read()
            return response
        finally:
            connection.close()

    def get(self, path, **headers):
        return self.request("GET", self.token + path, **headers)

    def post(self, path, data=None, **fields):
        body = json.dumps(fields) if data is None else data
        return json.loads(self.request("POST", self.token + path, body).data)

    def act(self, do, at, version=None, **fields):
        version = version or json.loads(self.get("/source").data)["version"]
        return self.post("/edit", version=version, action={"do": do, "at": at, **fields})

    def until(self, condition, viewed="index.html"):
        """Return the first state for which `condition` is true."""
        state, deadline = {"stamp": ""}, time.monotonic() + LONGEST
        while time.monotonic() < deadline:
            state = json.loads(self.get(f"/state?viewed={viewed}&after={state['stamp']}").data)
            if condition(state):
                return state
        raise AssertionError(state)

    def wait_for_text(self, words):
        """Wait until the web reference contains `words` and there are no errors."""
        return self.until(
            lambda s: not errors(s) and words in self.get("/web/index.html").data.decode()
        )

    def wait_for_error(self, code):
        state = self.until(lambda state: code in errors(state))
        return next(finding for finding in state["findings"] if finding["code"] == code)


def errors(state):
    return {f["code"] for f in state["findings"] if f["severity"] == "error"}


@contextmanager
def previewed(file, read_only=True):
    """Start a server in this process, and yield a client for it."""
    server = EditorServer(Workspace(BuildOptions(), read_only), 0)
    with server.running():
        if file:
            server.workspace.open(file)
        client = Client(server.url)
        client.server, client.workspace = server, server.workspace
        yield client
