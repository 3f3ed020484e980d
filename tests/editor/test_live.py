"""All these tests share one running preview."""

import io
import os
import shutil
import signal
from base64 import b64encode
from urllib.parse import urlsplit

import pytest
from PIL import Image

from aidcard.builder.options import BuildOptions
from helpers import write
from previewing import errors, previewed

pytestmark = pytest.mark.xdist_group("preview-live")


def note(words, more=""):
    return f"notes:\n  a: {{title: Mine, text: '{words}'}}\n{more}"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a game #é")
    with previewed(write(folder, "notes: [")) as client:
        client.folder, client.at_start = folder, client.until(lambda state: state["checked"])
        write(folder, note("See [[nothing]]"))
        client.as_draft = client.until(lambda state: state["viewed"]["digest"])
        write(folder, note("Fixed"))
        client.until(lambda state: not state["draft"] and not state["busy"])
        yield client


@pytest.fixture
def preview(running, request):
    shutil.rmtree(running.folder / "layouts", ignore_errors=True)
    write(running.folder, note(request.node.name))
    running.wait_for_text(request.node.name)
    return running


def test_it_starts_on_a_broken_game_and_shows_a_draft_as_soon_as_it_can(running):
    assert errors(running.at_start) == {"syntax"}
    assert errors(running.as_draft) == {"unknown-link"} and running.as_draft["draft"]


def test_it_shows_a_cards_web_page(preview):
    assert b"test_it_shows_a_cards_web_page" in preview.get("/web/card.html").data
    write(preview.folder, note("Newer"))
    preview.wait_for_text("Newer")
    assert b"Newer" in preview.get("/web/card.html").data


def test_a_finding_is_shown_with_the_last_good_version(preview):
    write(preview.folder, "notes:\n  a: {titel: Mine, text: Broken}")
    finding = preview.wait_for_error("unknown-key")
    assert (finding["file"], finding["line"]) == ("play.yaml", 2)
    assert finding["fixes"][0]["line"] == "  a: {title: Mine, text: Broken}"
    assert "`title`" in finding["hint"]
    assert b"test_a_finding_is_shown" in preview.get("/web/index.html").data


def test_it_follows_a_rename_a_deleted_file_and_a_deleted_folder(preview):
    file = preview.folder / "play.yaml"
    write(preview.folder, note("Renamed"), ".new-play.yaml").replace(file)
    preview.wait_for_text("Renamed")
    for remove, words in ((file.unlink, "Filed"), (lambda: shutil.rmtree(file.parent), "Housed")):
        remove()
        assert preview.wait_for_error("missing-file")["message"] == "there is no file `play.yaml`"
        write(preview.folder, note(words))
        preview.wait_for_text(words)


def test_it_notices_when_a_missing_include_or_image_is_added(preview):
    write(preview.folder, "include: [parts/more.yaml]")
    preview.wait_for_error("missing-file")
    write(preview.folder, note("![Flag](art/flag.png)"), "parts/more.yaml")
    preview.until(lambda state: "flag.png" in str(state["findings"]))
    (preview.folder / "parts/art").mkdir()
    for colour in ("red", "blue"):
        Image.new("RGB", (2, 2), colour).save(data := io.BytesIO(), "PNG")
        (preview.folder / "parts/art/flag.png").write_bytes(data.getvalue())
        preview.wait_for_text(b64encode(data.getvalue()).decode())


def test_it_notices_new_layouts_and_survives_bad_layouts(preview):
    write(preview.folder, "body { --first: 1 }", "layouts/styles/extra.css")
    preview.wait_for_text("--first")
    write(preview.folder, "Own\n{% endif %}", "layouts/pages/footer.html")
    finding = preview.wait_for_error("bad-layout")
    assert (finding["file"], finding["line"]) == ("layouts/pages/footer.html", 2)
    assert b"--first" in preview.get("/web/index.html").data
    write(preview.folder, "Own footer", "layouts/pages/footer.html")
    preview.wait_for_text("Own footer")


def test_a_reader_that_is_killed_is_replaced(preview):
    os.kill(preview.workspace.game.updater._reader._worker._process.pid, signal.SIGTERM)
    write(preview.folder, note("Alive"))
    preview.wait_for_text("Alive")


def test_a_bug_in_aidcard_becomes_a_finding(preview, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            preview.workspace.game.updater, "_options", BuildOptions(theme="no such theme")
        )
        write(preview.folder, note("Unlucky"))
        assert "KeyError" in preview.wait_for_error("stopped")["message"]
    write(preview.folder, note("Lucky"))
    preview.wait_for_text("Lucky")


def test_it_listens_on_loopback_and_answers_only_its_own_page(preview):
    assert preview.server._socket.getsockname()[0] == "127.0.0.1"
    here = f"localhost:{preview.port}"
    for path in ("/", "/state", "/web/index.html"):
        assert preview.get(path, Host=here, Origin=f"http://{here}").status == 200
        for headers in (
            {"Host": f"games.example:{preview.port}"},
            {"Host": f"{here}.games.example"},
            {"Host": "localhost"},
            {"Origin": "http://games.example"},
            {"Origin": "null"},
            {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "iframe"},
            {"Sec_Fetch_Site": "same-site"},
        ):
            assert preview.get(path, **headers).status == 403
    linked = {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"}
    assert preview.get("/", **linked).status == 200
    assert preview.request("POST", f"{preview.token}/make", "{}", **linked).status == 403


def test_it_needs_its_token_and_the_browsers_link_works_once(preview):
    for path in ("/", "/state", "/x/state", f"{preview.token[:-1]}/state", "/%C3%A9/"):
        response = preview.request("GET", path)
        assert response.status == 403 and preview.token[1:].encode() not in response.data
    once = urlsplit(preview.server.launch_url).path
    assert preview.request("GET", once).headers["Location"] == preview.url
    assert preview.request("GET", once).status == 403


def test_it_serves_only_its_own_output_and_writes_nothing(preview):
    write(preview.folder, "<p>Private</p>", "mine.html")
    before = set(preview.folder.rglob("*"))
    for path in (
        "/play.yaml",
        "/web/play.yaml",
        "/web/mine.html",
        "/web/..%2Fmine.html",
        "/web/aidcard.offline.js",
        "/web/index.html.pdf",
        "/app/../pyproject.toml",
        "/app/..%2F..%2Fpages%2Fweb.html",
        "/app/fonts/..%2F..%2Fpyproject.toml",
    ):
        assert preview.get(path).status == 404, path
    for path in ("/edit", "/undo", "/file", "/upload?name=a.png", "/open", "/create", "/release"):
        assert preview.request("POST", preview.token + path, "{}").status == 403, path
    assert preview.get("/folder?path=.").status == 403
    write(preview.folder, note("Unwritten"))
    preview.wait_for_text("Unwritten")
    assert set(preview.folder.rglob("*")) == before


def test_the_browser_may_not_cache_web_pages(preview):
    page = preview.get("/web/index.html")
    assert b'data-worker=""' in page.data and page.headers["Cache-Control"] == "no-store"
    assert "worker-src 'none'" in page.headers["Content-Security-Policy"]
