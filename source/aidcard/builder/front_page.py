"""Writes the front page of an output folder that holds several games."""

import hashlib
import html
import re
from pathlib import Path

from aidcard.diagnostics import GameError
from aidcard.output import MANIFEST, Cleanup, CleanupPolicy, Origin, write_outputs
from aidcard.syntax.files import plain_file, readable

# A page has its title and meta tags within this many characters of its start.
_HEAD_LENGTH = 16_000


class NoFrontPage(Exception):
    """The front page could not be written. The message says why."""


def write_front_page(out: Path, *, create: bool, force: bool) -> tuple[list[Path], Cleanup]:
    """Write a page that lists every game in `out`, if there are two or more.

    Without `create`, only update a front page that already exists.
    """
    listed, result = None, (list[Path](), Cleanup())
    # Another build may add a game while the page is made.
    while listed != (games := _find_games(out)):
        listed, result = games, _write(out, games, create, force)
    return result


def _find_games(out: Path) -> dict[str, dict[str, str]]:
    """Return the metadata of each game's web reference, by folder name."""
    pages = {file.parent.name: _metadata(file) for file in sorted(out.glob("*/index.html"))}
    return {name: meta for name, meta in pages.items() if meta.get("aidcard-page") == "reference"}


def _write(
    out: Path, games: dict[str, dict[str, str]], create: bool, force: bool
) -> tuple[list[Path], Cleanup]:
    page = out / "index.html"
    is_ours = _metadata(page).get("aidcard-page") == "front"
    if not is_ours and (len(games) < 2 or not create):
        return [], Cleanup()
    if page.exists() and not is_ours:
        raise NoFrontPage(f"`{page}` is not aidcard's front page; move it, or use another `-o`")
    from aidcard.web.pages import Listing, front_page
    from aidcard.web.scripts import WORKER, offline_worker

    listings = []
    for folder, meta in games.items():
        title, revision, language = (
            meta.get(key, "") for key in ("title", "aidcard-revision", "lang")
        )
        colour = re.sub("[^#0-9a-f]", "", meta.get("theme-color", ""))
        listings.append(Listing(readable(folder), title, revision, language, colour))
    files = {}
    if listings:
        listings.sort(key=lambda listing: listing.title.casefold())
        files[page.name] = front_page(listings)
        files[WORKER] = offline_worker(files)
    if not (out / MANIFEST).exists():
        # With no manifest, the digest in the offline script shows that the page is unchanged.
        version = hashlib.sha256(plain_file(page) or b"").hexdigest()[:16]
        force |= version.encode() in (plain_file(out / WORKER) or b"")
    policy = CleanupPolicy("front", supersedes=["front"])
    try:
        cleanup = write_outputs(out, out, files, Origin(), policy, force=force)
    except GameError as error:
        raise NoFrontPage(f"{error.findings[0].message}; {error.findings[0].hint}") from error
    return [out / name for name in files], cleanup


def _metadata(file: Path) -> dict[str, str]:
    """Return a page's meta tags, its `title` and its `lang`."""
    try:
        if file.is_symlink() or not file.is_file():
            return {}
        with file.open(encoding="utf-8", errors="replace") as page:
            head = page.read(_HEAD_LENGTH)
    except OSError:
        return {}
    pairs = re.findall(r'<meta name="([\w-]+)" content="([^"]*)">', head)
    pairs += re.findall("<(title)>([^<]*)", head)[:1]
    pairs += re.findall('<html (lang)="([^"]*)', head)
    return {name: html.unescape(value) for name, value in pairs}
