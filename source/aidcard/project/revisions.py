"""Loads an earlier revision of a game from a file, a folder or git. Changes no file."""

import errno
import os
import posixpath
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from aidcard.diagnostics import Finding, GameError, Source, Span
from aidcard.loader import LoadedGame
from aidcard.loader.extending.layers import LayerChoice
from aidcard.model.base import ParseError
from aidcard.project.games import (
    CheckedGame,
    StrPath,
    find_game,
    sorted_findings,
    try_load_and_check,
)
from aidcard.project.git import ForeignRepository, git, repository_root
from aidcard.project.languages import in_language_of
from aidcard.project.named_files import named_by
from aidcard.resources import layout_names
from aidcard.syntax.files import (
    LARGEST_ASSET,
    LARGEST_YAML,
    decode,
    disk_name,
    plain_file,
    readable,
    series_folder,
)

RECORD_FILE = "panels.json"
_SYMLINK_MODE = "120000"
# The limits for one revision.
MAX_FILES, MAX_BYTES = 5_000, 500_000_000
# By path, the mode and the hash of each file.
GitTree = dict[str, tuple[str, str]]


@dataclass(frozen=True)
class LoadedRevision:
    """A revision that could be read. It may have errors."""

    checked: CheckedGame
    # The name that the user or the game gave.
    label: str
    # The `panels.json` that was kept beside it, if any.
    record: bytes | None = None
    # Its name in git or under `revisions`. Unlike `label`, this is never a path, so it may print.
    release: str = ""
    # It is the current game on top of an earlier revision of its base.
    is_of_base: bool = False

    @property
    def name(self) -> str:
        """The revision's name as players see it, or an empty string."""
        revision = self.checked.game.revision
        return (
            self.checked.index.plain(revision) if revision and not self.is_of_base else self.release
        )


def on_disk(name: str) -> bool:
    return os.path.isfile(find_game(name)[1])  # noqa: PTH113


def revision_of(
    name: str,
    beside: Path | None,
    root: StrPath | None,
    in_git: bool = False,
    latest: CheckedGame | None = None,
) -> LoadedRevision:
    """Load a revision by name. Raise `GameError` if it is missing or unreadable.

    `beside` is the game's current file, which says where to look in a git revision. `in_git` is
    for a name that the game gave, not the user. Such a name cannot reach outside the root.

    The revision gets the language of the game `latest`. If `beside` is a base of that game, the
    result is that game on top of the old base.
    """
    if not in_git and on_disk(name):
        file = find_game(name)[1]
        checked = _load(file, Path(root) if root else None, beside, latest)
        if not isinstance(checked, CheckedGame):
            raise GameError(sorted_findings(checked.findings))
        return LoadedRevision(checked, name, _record_beside(file, checked))
    try:
        root = Path(root) if root else series_folder(beside) if beside else None
        return _from_git(name, beside, root, in_git, latest)
    except GameError:
        if in_git or not (found := _games_in(name)):
            raise
    hint = f"name the game's file, such as `{found[0].as_posix()}`"
    raise _error(name, f"the folder `{name}` has no `game.yaml`", hint)


def _load(
    old: Path,
    root: Path | None,
    beside: Path | None,
    latest: CheckedGame | None,
    copy_of: Callable[[Path], Path] = Path,
) -> CheckedGame | LoadedGame:
    """Load an old game. `copy_of` puts a current file where that old game may read it."""
    if latest and beside and _is_base(beside, latest):
        own = latest.loaded.source or latest.loaded
        for path in named_by(own.file, own.root, own):
            if path.is_file() and path not in _files_of_base(beside, latest):
                copy_of(path)
        choice = LayerChoice(instead={copy_of(beside): old})
        checked = try_load_and_check(copy_of(own.file), root, choice=choice)
        # An override may name something that the old base did not have yet.
        checked = replace(checked, findings=()) if isinstance(checked, CheckedGame) else checked
    else:
        checked = try_load_and_check(old, root)
    return (
        in_language_of(checked, latest) if latest and isinstance(checked, CheckedGame) else checked
    )


def _is_base(file: Path, game: CheckedGame) -> bool:
    return any(layer.file == file for layer in game.loaded.layers[:-1])


def _files_of_base(file: Path, game: CheckedGame) -> set[Path]:
    """Return the YAML files of a base, and of the games that it extends in turn."""
    wanted, files = {file}, set[Path]()
    for layer in reversed(game.loaded.layers):
        if layer.file in wanted:
            wanted.update(layer.bases)
            files.update(layer.files)
    return files


def _games_in(name: str) -> list[Path]:
    return sorted(Path(name).glob("*.y*ml")) if os.path.isdir(name) else []  # noqa: PTH112


def _record_beside(file: Path, checked: CheckedGame) -> bytes | None:
    """Return the record of panels. It is not that of a translation, or of an extending game."""
    if checked.loaded.source or checked.loaded.file != file:
        return None
    return plain_file(file.with_name(RECORD_FILE), LARGEST_ASSET)


def _error(name: str, message: str, hint: str) -> GameError:
    return GameError([Span(Source(name)).finding("unknown-revision", message, hint)])


def _from_git(
    name: str, beside: Path | None, root: Path | None, confined: bool, latest: CheckedGame | None
) -> LoadedRevision:
    revision = name.partition(":")[0]
    folder = (beside.parent if beside else Path()).resolve()
    top, commit = _find_commit(name, folder)
    files = _list_files(top, commit)
    path = _find_game_file(files, name, folder.relative_to(top).as_posix(), beside)
    root = root.resolve() if root else None
    if confined and not (top / path).is_relative_to(root or folder):
        hint = "give `--root` a folder that contains both"
        raise _error(name, f"`{name}` is outside the game's folder", hint)
    with tempfile.TemporaryDirectory() as temporary:
        copy = Path(temporary).resolve() / top.name
        within = (copy / path).parent
        if root:
            within = copy / root.relative_to(top) if root.is_relative_to(top) else copy

        def copy_of(current: Path) -> Path:
            """Put a current file into the old revision, unless that has a file of its own there."""
            if not current.resolve().is_relative_to(top):
                raise OSError(errno.EXDEV, f"`{current}` is outside the repository")
            target = copy / current.resolve().relative_to(top)
            is_own = latest and any(current in layer.files for layer in latest.loaded.layers)
            if current != beside and (is_own or not target.exists()):
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(current.read_bytes())
            return target

        try:
            _extract(top, files, path, copy, within)
            checked = _load(copy / path, within, beside, latest, copy_of)
        except OSError as error:
            message = f"the revision `{revision}` cannot be read: {error.strerror}"
            raise _error(name, message, "name a copy of the old game's folder") from error
        record = _record_beside(copy / path, checked) if isinstance(checked, CheckedGame) else None
    findings = sorted_findings(_relabel(finding, copy, revision) for finding in checked.findings)
    if not isinstance(checked, CheckedGame):
        raise GameError(findings)
    return LoadedRevision(replace(checked, findings=findings), name, record, revision)


def _find_commit(name: str, folder: Path) -> tuple[Path, str]:
    """Return the top folder of the repository around `folder`, and the revision's hash."""
    not_found = f"no file or folder is named `{name}`"
    try:
        top = repository_root(folder)
    except ForeignRepository as error:
        why, hint = error.args
        raise _error(
            name, f"`{name}` cannot be read, because the game's `.git` {why}", hint
        ) from None
    except (OSError, RuntimeError, ValueError):
        hint = "check the name; to name a git revision, install git"
        raise _error(name, not_found, hint) from None
    if not top:
        hint = "name the old game's file or folder; a tag or a commit needs the game to be in git"
        raise _error(name, f"{not_found}, and `{folder.name}` is not in a git repository", hint)
    revision = disk_name(name.partition(":")[0])
    is_valid = 0 < len(revision) < 1000 and not revision.startswith("-") and "\0" not in name
    commit = is_valid and git(top, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
    if not commit:
        latest = "--sort=-creatordate", "--count=6", "--format=%(refname:strip=2)", "refs/tags"
        tags = (git(top, "for-each-ref", *latest) or b"").decode(errors="replace").split()
        hint = (
            f"name one of its tags: {', '.join(tags)}"
            if tags
            else "name a tag, a branch or a commit"
        )
        raise _error(name, f"{not_found}, and git knows no such revision", hint)
    return top, commit.decode().strip()


def _find_game_file(files: GitTree, name: str, folder: str, beside: Path | None) -> str:
    """Return the game's path in a revision. `folder` is its current folder in the repository."""
    revision, colon, inner = name.partition(":")
    wanted = posixpath.join(folder if inner.startswith(".") else "", disk_name(inner))
    wanted = wanted or posixpath.join(folder, beside.name if beside else "")
    ends = ".", "game.yaml", "game.yml"
    paths = [posixpath.normpath(posixpath.join(wanted, end)) for end in ends]
    if not beside and not colon:
        here = (path for path in files if (posixpath.dirname(path) or ".") == folder)
        if len(yaml := [path for path in here if path.endswith((".yaml", ".yml"))]) == 1:
            paths += yaml
    if not (path := next((path for path in paths if path in files), None)):
        hint = f"give the game's path in that revision, as in `{revision}:games/old.yaml`"
        raise _error(name, f"the revision `{revision}` has no game at `{paths[0]}`", hint)
    return path


def _relabel(finding: Finding, copy: Path, revision: str) -> Finding:
    """Replace the temporary folder in a finding with the revision's name."""
    old, new = f"{copy}{os.sep}", f"{revision}:"
    return replace(
        finding, file=finding.file.replace(old, new), message=finding.message.replace(old, new)
    )


def _list_files(top: Path, commit: str) -> GitTree:
    """List a commit's files, except those that are too large or have an unsafe path."""
    files = {}
    for entry in filter(None, (git(top, "ls-tree", "-r", "-l", "-z", commit) or b"").split(b"\0")):
        head, _, path = os.fsdecode(entry).partition("\t")
        mode, kind, blob, size = head.split()
        unsafe = any("\\" in part or not part.strip(". ") for part in path.split("/"))
        unsafe |= bool(Path(path).drive)
        if kind == "blob" and size.isdigit() and int(size) <= LARGEST_ASSET and not unsafe:
            files[path] = mode, blob
    return files


def _extract(top: Path, files: GitTree, game: str, copy: Path, root: Path) -> None:
    """Copy out only the files that the game mentions, because a repository may hold much art."""
    allowed = {path for path in files if (copy / path).is_relative_to(root)}
    always = {
        p for p in allowed if p.endswith(layout_names()) or posixpath.basename(p) == RECORD_FILE
    }
    always |= {path for path in allowed if path.endswith(".po")}
    waiting, seen, total = [game, *always], {game, *always}, 0
    while waiting:
        if (data := _read_blob(top, files, path := waiting.pop(), allowed)) is None:
            continue
        if (total := total + len(data)) > MAX_BYTES or len(seen) > MAX_FILES:
            limit = f"it has more than {MAX_FILES:,} files or {MAX_BYTES // 10**6} MB"
            raise OSError(errno.EFBIG, limit)
        (copy / path).parent.mkdir(parents=True, exist_ok=True)
        (copy / path).write_bytes(data)
        try:
            text = "" if path in always or len(data) > LARGEST_YAML else decode(data)[0]
        except ParseError:
            continue
        text += unquote(text)
        named = [other for other in allowed - seen if readable(posixpath.basename(other)) in text]
        # `extends` may name only the folder of a game.
        if "extends" in text:
            named += (
                p for p in allowed - seen if posixpath.basename(p) in ("game.yaml", "game.yml")
            )
        seen.update(named)
        waiting += named


def _read_blob(top: Path, files: GitTree, path: str, allowed: set[str]) -> bytes | None:
    """Return a file's bytes. Follow a symbolic link only to an allowed path."""
    for _ in range(8):
        data = git(top, "cat-file", "blob", files[path][1])
        if data is None or files[path][0] != _SYMLINK_MODE:
            return data
        path = posixpath.normpath(posixpath.join(posixpath.dirname(path), os.fsdecode(data)))
        if path not in allowed:
            break
    return None
