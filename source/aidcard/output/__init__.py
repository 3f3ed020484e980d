"""Writes a command's files, all or none, and never overwrites a file that the user made."""

import errno
import re
import sys
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from aidcard.diagnostics import NOWHERE, Finding, GameError, Problem
from aidcard.output.manifest import MANIFEST
from aidcard.output.origin import Origin, without_case
from aidcard.output.update import Cleanup, CleanupPolicy, FolderUpdate
from aidcard.project.games import finding_without_line, sorted_findings
from aidcard.runtime.replacing import locked, remove_temporary_files, replace_all
from aidcard.syntax.files import disk_name

__all__ = [
    "MANIFEST",
    "Cleanup",
    "CleanupPolicy",
    "Origin",
    "without_case",
    "write_files",
    "write_outputs",
]

_WINDOWS = sys.platform == "win32"
# Device names, characters that Windows forbids, and endings that it drops.
_INVALID_ON_WINDOWS = re.compile(
    r'(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\..*)?|.*[<>:"|?*\\].*|.*[ .]', re.I
)
_DEFAULT_HINT = "close any program that has the file open, check that you may write there"
_HINTS = {
    errno.ENOSPC: "make room on the disk",
    errno.EDQUOT: "make room on the disk",
    errno.EROFS: "make the disk writable",
    errno.EDEADLK: "wait until it has finished",
    errno.ENAMETOOLONG: "shorten the id or the game's name",
    errno.EISDIR: "rename the folder that has this name",
    errno.EEXIST: "rename the file that has this name",
    errno.ENOTDIR: "rename the file that has the name of this folder",
}


def write_outputs(
    out: Path,
    folder: Path,
    files: Mapping[str, bytes],
    origin: Origin,
    policy: CleanupPolicy,
    *,
    subfolder: str = "",
    private: Collection[str] = (),
    force: bool = False,
    findings: Iterable[Finding] = (),
) -> Cleanup:
    """Write files to a game's `folder` inside the user's `out`, and remove outdated files.

    `private` names the files that players must not get. If writing is not possible, change
    nothing, and raise `GameError` with the cause and `findings`.
    """
    folder = out / disk_name(str(folder.relative_to(out)))
    target = folder / (subfolder or origin.language)
    files = {disk_name(name): data for name, data in files.items()}
    try:
        if not files and not folder.is_dir():
            return Cleanup()
        if problem := _bad_name(target, out, files) or _linked_folder(target, out):
            problems = [problem]
        else:
            folder.mkdir(parents=True, exist_ok=True)
            with locked([folder]):
                remove_temporary_files(target)
                update = FolderUpdate(folder, target, files, origin, force)
                if not (problems := update.conflicts()):
                    return update.write(policy, private)
    except OSError as error:
        problems = [_os_problem(error, target)]
    causes = (finding_without_line(problem, str(origin.file or folder)) for problem in problems)
    raise GameError(sorted_findings([*findings, *causes]))


def write_files(folder: Path, files: Mapping[str, bytes], *, out: Path) -> Problem | None:
    """Write files that the user will edit. They get no manifest, and replace what is there."""
    files = {disk_name(name): data for name, data in files.items()}
    try:
        if problem := _bad_name(folder, out, files) or _linked_folder(folder, out):
            return problem
        folder.mkdir(parents=True, exist_ok=True)
        with locked([folder]):
            replace_all({folder / name: data for name, data in files.items()})
    except OSError as error:
        return _os_problem(error, folder)
    return None


def _os_problem(error: OSError, folder: Path) -> Problem:
    hint = f"{_HINTS.get(error.errno or 0, _DEFAULT_HINT)}, or use another `-o`"
    return _cannot_write(error.filename or folder, str(error.strerror), hint)


def _bad_name(folder: Path, out: Path, names: Collection[str]) -> Problem | None:
    hint = "change the id, or the name of the game's file"
    seen: dict[str, str] = {}
    for name in names:
        if Path(name).name != name or name in ("", "..") or "\0" in name:
            return _cannot_write(name, "it is not the name of a file", hint)
        if (first := seen.setdefault(without_case(name), name)) != name:
            return _cannot_write(
                folder / name, f"on most disks it is the same file as `{first}`", hint
            )
    for name in (*folder.relative_to(out).parts, *names) if _WINDOWS else ():
        if name != ".." and _INVALID_ON_WINDOWS.fullmatch(name):
            return _cannot_write(name, "Windows does not allow this file name", hint)
    return None


def _linked_folder(folder: Path, out: Path) -> Problem | None:
    """Return a problem if the path to `folder` has a symbolic link that `-o` did not name.

    A downloaded game could contain a link named `build` that points anywhere.
    """
    for path in (folder, *folder.parents):
        if (path == Path("build") or len(path.parts) > len(out.parts)) and path.is_symlink():
            hint = "remove the link, or give `-o` the real folder that you want"
            return _cannot_write(path, f"it is a link to `{path.readlink()}`", hint)
    return None


def _cannot_write(path: object, why: str, hint: str) -> Problem:
    return Problem("cannot-write", NOWHERE, f"cannot write to `{path}`: {why}", hint)
