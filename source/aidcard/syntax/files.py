"""Reads and decodes a game's files, and refuses files outside its folder."""

import codecs
import os
import re
import stat
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from aidcard.diagnostics import Finding, Source, Span, suggest
from aidcard.model.base import ParseError

LARGEST_YAML = 10_000_000
LARGEST_ASSET = 50_000_000
_LARGEST_PLAIN = 20 * LARGEST_ASSET
T = TypeVar("T")
SERIES_MARKER = "aidcard-series.txt"
_DEEPEST_IN_SERIES = 3
# The encodings that editors and spreadsheets save in. Each further one makes a wrong guess more
# likely.
_ENCODINGS = {
    **{name: name.upper() for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    **{f"cp{page}": f"Windows-{page}" for page in range(1250, 1258)},
    "cp932": "Shift-JIS",
    "gb18030": "GB 18030",
    "cp949": "Windows-949",
    "big5hkscs": "Big5",
}
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
# The start of a line, up to its value: indent, hyphens, and a key with its colon.
_LAYOUT = re.compile(r"^[ \xa0]*(?:-[ \xa0]+)*(?:[\w.-]+:[ \xa0]+)?", re.MULTILINE)


class StrayByte(ParseError):
    """A UTF-8 file has a byte in another encoding, so no single encoding can decode it."""

    def __init__(self, text: str, place: int) -> None:
        self.lines = tuple(_STRAY_BYTE.sub("\ufffd", text).split("\n"))
        self.line = text.count("\n", 0, place)
        self.column = place - text.rfind("\n", 0, place) - 1
        shown = self.lines[self.line][max(self.column - 40, 0) : self.column + 40].strip()
        message = f"this file is UTF-8, but line {self.line + 1} has a byte that is not: `{shown}`"
        super().__init__(message, "type that character again, and save the file as UTF-8", "syntax")

    def span(self, name: str) -> Span:
        return Span(Source(name, self.lines)).on_line(self.line, self.column, 1)


def root_of(file: Path, root: Path | None = None) -> Path:
    """Return the folder whose files a game may read: `root`, its series' folder, or its own."""
    return root or series_folder(file) or file.parent


def series_folder(file: Path) -> Path | None:
    """Return the nearest folder above a game's that has the marker file of a series."""
    with suppress(OSError, RuntimeError):
        for folder in file.parent.resolve().parents[:_DEEPEST_IN_SERIES]:
            if (folder / SERIES_MARKER).is_file():
                return None if is_general(folder) else folder
    return None


def is_general(folder: Path) -> bool:
    """Return whether a download may be unpacked straight into a folder that has private files."""
    import tempfile

    import platformdirs

    usual = platformdirs.user_downloads_path, platformdirs.user_documents_path
    general = [path() for path in (*usual, platformdirs.user_desktop_path, Path.home)]
    general.append(Path(tempfile.gettempdir()))
    is_named_so = folder.name.casefold() in ("downloads", "documents", "desktop")
    return is_named_so or any(path.resolve().is_relative_to(folder) for path in general)


def first_inside(root: Path, folders: Sequence[Path], name: str) -> Path:
    """Like `inside`, in the first of the folders that has the file, or else in the very first."""
    first = inside(root, folders[0], name)
    for folder in folders[1:] if not os.path.lexists(first) else ():
        with suppress(ParseError):
            if os.path.lexists(path := inside(root, folder, name)):
                return path
    return first


def inside(root: Path, folder: Path, name: str) -> Path:
    """Return the path that `name` means in `folder`.

    Raise `ParseError` if a game may not read it.
    """
    # On Windows even a look at `//host/share` would use the network.
    if re.match(r"\w\w+:|[/\\]{2}|[/\\]\?", name):
        hint = "a build never uses the network: save the file beside the game and name that"
        raise ParseError(f"`{name}` is not a file", hint, "missing-file")
    path = folder / disk_name(name.replace("\\", "/"))
    confine(root, path, name, folder)
    return path


def confine(root: Path, path: Path, name: str, folder: Path) -> None:
    """Raise `ParseError` if a file that is named in `folder` is hidden or is outside the root."""
    try:
        real, home = path.resolve(), folder.resolve()
        within = real.is_relative_to(root.resolve())
    except (OSError, RuntimeError, ValueError) as error:
        raise ParseError(f"`{name}` cannot be read", "check the name", "missing-file") from error
    if not within:
        hint = (
            "move the file into the game's folder, or give `--root` a folder that holds both; for"
            f" a series, keep its games in a folder of their own, with a file `{SERIES_MARKER}`"
        )
        raise ParseError(f"`{name}` is outside the game's folder", hint, "missing-file")
    # A finding quotes its line, and `.git/config` or `.env` may hold a password.
    steps = (step for step in (real, *real.parents) if not home.is_relative_to(step))
    if any(step.name.startswith(".") for step in steps):
        hint = "a game reads no file or folder whose name starts with a dot; rename it"
        raise ParseError(f"`{name}` is a hidden file", hint, "missing-file")


def disk_name(name: str) -> str:
    """Return a file name for the operating system, in UTF-8 if the locale cannot encode it."""
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        return os.fsdecode(name.encode("utf-8", "surrogatepass"))
    return name


def readable(name: str) -> str:
    """Return a file name as printable text, even if the locale could not decode it."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def read_bytes(path: Path, largest: int) -> bytes:
    try:
        if not path.is_file():
            if path.exists():
                message = f"`{path}` is {'a folder' if path.is_dir() else 'a pipe or a device'}"
                raise ParseError(message, "name an ordinary file", "missing-file")
            beside = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
            hint = suggest(path.name, set(beside) - {path.name}, "check the name, or add the file")
            raise ParseError(f"there is no file `{path}`", hint, "missing-file")
        if path.stat().st_size > largest:
            limit = f"the limit for such a file is {largest // 1_000_000} MB"
            raise ParseError(f"`{path}` is too large", limit, "too-large")
        return path.read_bytes()
    except OSError as error:
        message = f"`{path}` cannot be read: {error.strerror}"
        raise ParseError(message, "check that you may read it", "missing-file") from error


def plain_file(path: Path, largest: int = _LARGEST_PLAIN) -> bytes | None:
    """Return a file's bytes, or None if it is a link, a device, too large or unreadable."""
    return read_plain(path, lambda file: file.read(), largest)


def read_plain(
    path: Path, read: Callable[[BinaryIO], T], largest: int = _LARGEST_PLAIN
) -> T | None:
    """Like `plain_file`, but return what `read` makes of the open file."""
    try:
        status = path.lstat()
        if not stat.S_ISREG(status.st_mode) or status.st_size > largest:
            return None
        with path.open("rb") as file:
            return read(file)
    except (OSError, ValueError):
        return None


def decode(data: bytes) -> tuple[str, str]:
    r"""Return a game file's text with `\n` line ends, and its encoding."""
    text, encoding = decode_text(data)
    return _tidied(text), encoding


def decode_text(data: bytes) -> tuple[str, str]:
    text = data.decode("utf-8", "surrogateescape")
    if "\0" not in text:
        strays = len(text) - len(data.decode("utf-8", "ignore"))
        if not strays:
            return _plain_ends(text), "utf-8"
        good = len(text) - strays - len(text.encode("ascii", "ignore"))
        if good >= strays or text.startswith("\ufeff"):
            text = _plain_ends(text)
            raise StrayByte(text, next(_STRAY_BYTE.finditer(text)).start())
    # Importing it at the top would make every command start about 5% slower.
    import chardet

    encoding = chardet.detect(
        data, max_bytes=len(data), include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    if encoding in ("utf-16", "utf-32"):
        # With an explicit byte order, the codec keeps the byte order mark, so edits keep it too.
        encoding += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
    with suppress(UnicodeDecodeError):
        if encoding and "\0" not in (text := data.decode(encoding)):
            return _plain_ends(text), encoding
    hint = "save the file as plain text, in the UTF-8 encoding"
    raise ParseError("this is not a text file", hint, "syntax")


def encode_like(text: str, data: bytes, encoding: str) -> bytes:
    """Encode `text` as the file's old bytes, `data`, were encoded.

    May raise `UnicodeEncodeError`.
    """
    if data.decode(encoding).encode(encoding) == data:
        return text.encode(encoding)
    # Shift-JIS and Big5 have two codes for some characters, and the file keeps the one it had.
    decoder, start = codecs.getincrementaldecoder(encoding)(), 0
    codes = {}
    for end in range(1, len(data) + 1):
        if character := decoder.decode(data[end - 1 : end]):
            codes[character], start = data[start:end], end
    return b"".join(codes.get(character) or character.encode(encoding) for character in text)


def encoding_name(encoding: str) -> str:
    return _ENCODINGS.get(encoding, encoding)


def encoding_warning(name: str, text: str, encoding: str) -> Finding | None:
    """Warn about a file that is not Unicode, and show the line that reveals a wrong guess best."""
    if encoding.startswith("utf"):
        return None
    lines = tuple(text.split("\n"))
    counts = [len(line) - len(line.encode("ascii", "ignore")) for line in lines]
    index = counts.index(max(counts))
    column = next((n for n, letter in enumerate(lines[index]) if not letter.isascii()), 0)
    shown = lines[index][max(column - 30, 0) : column + 50].strip()
    message = f"this file is not Unicode, and was read as {encoding_name(encoding)}: `{shown}`"
    hint = "check the letters in this line, and save the file as UTF-8 so that no guess is needed"
    return Span(Source(name, lines)).on_line(index, column, 1).finding("encoding", message, hint)


def _plain_ends(text: str) -> str:
    text = re.sub("\r(?<!\r\r)\r*+\n", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    return text.replace("\r", "\n")


def _tidied(text: str) -> str:
    """Undo what editors and web pages do to YAML's white space. Line numbers stay the same."""
    # YAML would break lines at these, where an editor shows none.
    for unseen in "\x0b\x0c\x85\u2028\u2029":
        text = text.replace(unseen, " ")
    if "\xa0" in text:
        text = _LAYOUT.sub(lambda match: match[0].replace("\xa0", " "), text)
    return unfenced(text)


def unfenced(text: str) -> str:
    """Remove the code fence that a chat or forum puts around a file. Line numbers stay the same."""
    fenced = re.fullmatch(r"(\s*)```\w*(\n.*\n)```\s*", text, re.DOTALL)
    return fenced[1] + fenced[2] if fenced else text
