"""Runs the editor's web server, and decides which requests it answers.

Every path starts with a random token, so other users of the computer cannot open the editor. A
cookie would not do: browsers send it to every port of the same host.
"""

import logging
import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

from flask import Flask, Response, redirect, request
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from aidcard.editor import routes
from aidcard.editor.workspace import Workspace
from aidcard.syntax.files import LARGEST_ASSET

HOST = "127.0.0.1"
# CodeMirror adds a style element. No policy here allows a script other than ours.
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Each open tab keeps one waiting for the state.
_THREADS = 24


class EditorServer:
    def __init__(self, workspace: Workspace, port: int) -> None:
        """Raise `OSError` if the port is not available."""
        self.workspace, self._socket = workspace, socket.create_server((HOST, port))
        self.port = self._socket.getsockname()[1]
        self._token, self._once = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        self.url = f"http://{HOST}:{self.port}/{self._token}/"
        # For starting the browser, whose command line other users can read. It works only once.
        self.launch_url = f"http://{HOST}:{self.port}/{self._once}/"
        self._hosts = {f"{name}:{self.port}".removesuffix(":80") for name in (HOST, "localhost")}
        self.app = Flask(__name__, static_folder=None)
        self.app.config.update(MAX_CONTENT_LENGTH=LARGEST_ASSET, WORKSPACE=workspace)
        self.app.before_request(self._refuse_strangers)
        self.app.after_request(_add_headers)
        self.app.register_error_handler(HTTPException, routes.http_error)
        self.app.register_blueprint(routes.blueprint, url_prefix=f"/{self._token}")

    @contextmanager
    def running(self) -> Iterator[None]:
        # It would report each request that waits, and each tab that is closed.
        logging.getLogger("waitress").setLevel(logging.CRITICAL)
        server = create_server(
            self.app,
            sockets=[self._socket],
            threads=_THREADS,
            max_request_body_size=LARGEST_ASSET + 1_000_000,
            asyncore_use_poll=os.name != "nt",
        )

        def serve() -> None:
            with suppress(OSError):
                server.run()

        Thread(target=serve, daemon=True).start()
        try:
            yield
        finally:
            self.workspace.close()
            server.close()

    def _refuse_strangers(self) -> Response | None:
        """Refuse other hosts, as in DNS rebinding, other sites' pages, and a wrong token."""
        headers, token = request.headers, request.path.split("/")[1].encode()
        host = headers.get("Host", "").lower()
        is_opening = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
        is_ours = headers.get("Origin") in (None, f"http://{host}") and (
            is_opening or headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
        )
        if host in self._hosts and is_ours:
            if secrets.compare_digest(token, self._token.encode()):
                self.workspace.visited.set()
                return None
            if self._once and secrets.compare_digest(token, self._once.encode()):
                self._once = ""
                return self.app.make_response(redirect(self.url))
        message = "Open the address that aidcard printed when it started, or start it again.\n"
        return Response(message, 403, mimetype="text/plain")


def _add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
