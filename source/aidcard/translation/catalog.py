"""Reads and writes one gettext file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import polib

from aidcard.diagnostics import GameError, Source, Span
from aidcard.model.base import ParseError
from aidcard.syntax import files, lengths
from aidcard.syntax.budget import GameTooLarge
from aidcard.syntax.nodes import Scalar

MAX_ENTRIES = 50_000
# Starts the comment that gives an entry's address in the game.
ADDRESS = "At: "
# polib would silently drop the last character of a text whose closing quote is missing.
_VALID_LINE = re.compile(r'(#~\s*)?(msg\w+(\[\d\])?\s+)?"([^"\\]|\\.)*+"|#(?!~\s+\S).*|')
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
_SYNTAX_HINT = (
    'each text starts and ends with a straight " on its own line, and has \\" for a quote inside;'
    " a program such as Poedit writes that for you"
)


class Key(NamedTuple):
    text: str
    # Tells apart equal texts that need different translations.
    context: str = ""


@dataclass(frozen=True)
class Entry:
    key: Key
    translation: str = ""
    # The translation needs checking. If the source has changed, `previous` is what it was.
    fuzzy: bool = False
    previous: str = ""
    # Its text is no longer in the game.
    obsolete: bool = False
    # What the translator wrote, which we never change.
    comment: str = ""
    flags: tuple[str, ...] = ()
    # What we write for the translator, and the files and lines where the text is typed.
    notes: tuple[str, ...] = ()
    lines: tuple[tuple[str, int], ...] = ()
    span: Span | None = field(default=None, compare=False)

    @property
    def addresses(self) -> list[str]:
        return [note.removeprefix(ADDRESS) for note in self.notes if note.startswith(ADDRESS)]

    def listed(self, name: str) -> list[str]:
        """Return the items that the translator lists in a comment such as `allow: a, b`."""
        lists = re.findall(rf"(?im)^\s*{name}\s*:(.*)", self.comment)
        return [item.strip() for items in lists for item in items.split(",") if item.strip()]


@dataclass(frozen=True)
class Catalog:
    path: Path
    entries: dict[Key, Entry] = field(default_factory=dict)
    header: dict[str, str] = field(default_factory=dict)
    # The comment at the top of the file.
    comment: str = ""
    # The bytes that it was read from.
    data: bytes = field(default=b"", repr=False)

    def dumped(self) -> bytes:
        file = polib.POFile(wrapwidth=0)
        file.header = self.comment
        file.metadata = self.header | {"Content-Type": "text/plain; charset=UTF-8"}
        file.extend(map(_to_po, self.entries.values()))
        return str(file).encode()


def read_catalog(path: Path, data: bytes) -> Catalog:
    """Parse a gettext file, or raise `GameError`."""
    try:
        text = _CONTROLS.sub(" ", files.decode(data)[0])
    except ParseError as error:
        span = error.span(str(path)) if isinstance(error, files.StrayByte) else None
        raise _error(span or Span(Source(str(path))), str(error), error.hint) from error
    source = Source(str(path), tuple(text.split("\n")))
    if text.count("msgid") > 2 * MAX_ENTRIES:
        limit = f"a translation has at most {MAX_ENTRIES:,} entries"
        raise _error(Span(source), "this file is too large", limit, "too-large")
    for n, line in enumerate(source.lines):
        if not _VALID_LINE.fullmatch(line.strip()):
            raise _error(_line(source, n), "this line is not valid in a .po file", _SYNTAX_HINT)
    try:
        # Without the line break, polib would take a file of one line for the name of a file.
        file = polib.pofile(f"{text}\n", encoding="utf-8")
    except (OSError, ValueError) as error:
        number = re.search(r"line (\d+)", str(error))
        span = _line(source, int(number[1]) - 1 if number else 0)
        hint = "each entry is a `msgid` line and then a `msgstr` line"
        raise _error(span, "this line is out of place", hint) from error
    entries = [_from_po(entry, source) for entry in file if entry.msgid]
    try:
        texts = [Scalar(e.span, t) for e in entries for t in (e.key.text, e.translation) if e.span]
        for scalar in texts:
            lengths.check_text(scalar.value, scalar.span)
        lengths.check_marks(texts[1::2])
    except GameTooLarge as error:
        raise GameError([error.finding]) from error
    return Catalog(path, _by_key(entries), dict(file.metadata), file.header, data)


def _by_key(entries: Iterable[Entry]) -> dict[Key, Entry]:
    found: dict[Key, Entry] = {}
    for entry in sorted(entries, key=lambda entry: entry.obsolete):
        first = found.setdefault(entry.key, entry)
        if not first.translation and entry.translation:
            found[entry.key] = entry
        elif not entry.obsolete and entry.translation not in ("", first.translation):
            assert entry.span and first.span
            message = f"this text has another translation on line {first.span.line + 1}"
            raise _error(entry.span, message, "keep one of the two entries", "duplicate-key")
    return found


def _from_po(entry: polib.POEntry, source: Source) -> Entry:
    start = max((entry.linenum or 0) - 1, 0)
    lines = range(start, len(source.lines))
    line = next((n for n in lines if source.lines[n].lstrip("#~ \t").startswith("msgstr")), start)
    # A long translation starts on the line below.
    line += bool(entry.msgstr) and source.line(line).rstrip().endswith('msgstr ""')
    return Entry(
        Key(entry.msgid, entry.msgctxt or ""),
        entry.msgstr.strip(),
        fuzzy="fuzzy" in entry.flags,
        previous=entry.previous_msgid or "",
        obsolete=bool(entry.obsolete),
        comment=entry.tcomment,
        flags=tuple(flag for flag in entry.flags if flag != "fuzzy"),
        notes=tuple(entry.comment.splitlines()),
        span=_line(source, line),
    )


def _to_po(entry: Entry) -> polib.POEntry:
    return polib.POEntry(
        msgid=entry.key.text,
        msgctxt=entry.key.context or None,
        msgstr=entry.translation,
        flags=[*(["fuzzy"] if entry.fuzzy else []), *entry.flags],
        previous_msgid=entry.previous if entry.fuzzy and entry.previous else None,
        obsolete=entry.obsolete,
        tcomment=entry.comment,
        comment="\n".join(" ".join(note.split()) for note in entry.notes),
        occurrences=[(re.sub(r"\s", "_", file), str(line)) for file, line in entry.lines],
    )


def _line(source: Source, index: int) -> Span:
    return Span(source).on_line(index, 0, len(source.line(index)))


def _error(span: Span, message: str, hint: str, code: str = "syntax") -> GameError:
    return GameError([span.finding(code, message, hint)])
