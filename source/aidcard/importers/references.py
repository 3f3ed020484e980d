"""Resolves links between imported files. A link whose target was not imported becomes text."""

import posixpath
import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from aidcard.editing.writer import BarGrid
from aidcard.importers.draft import GameDraft, Ids, Target
from aidcard.importers.parts import ImportLocation
from aidcard.importers.records import Kind
from aidcard.importers.text import UNRESOLVED, escaped, words_of

_SOUGHT = re.compile(rf"\[\[{UNRESOLVED}([^\[\]|]*)\|([^\[\]]*)\]\]")
_ENDING = re.compile(r"\.(?:md|markdown|html?|docx)$", re.I)
_RULE_NUMBER = re.compile(r"[A-Z]?\d+(?:\.\d+)+[a-z]?")
_CHART = re.compile(r"[\w’' -]+ (?:Table|Chart)|(?:Tabelle|Tableau|Table|Tabla|Tabella) [\w’' -]+")
_MAX_NAMED = 40


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def _path(path: str) -> str:
    return _ENDING.sub("", posixpath.normpath(path.replace("\\", "/")))


class _Targets:
    """Finds the heading that a link means. An ambiguous link has no target."""

    def __init__(self, targets: list[Target]) -> None:
        self.first: dict[str, Target] = {}
        self.files: dict[str, list[str]] = defaultdict(list)
        # The key is the kind of name, the file ("" for any file), and the name.
        self.named: dict[tuple[str, str, str], list[Target]] = defaultdict(list)
        for target in targets:
            heading, file = target.heading, _path(target.heading.at.file)
            if self.first.setdefault(file, target) is target:
                self.files[_key(PurePosixPath(file).name)].append(file)
            names = {("anchor", name) for name in heading.names}
            names |= {
                ("text", _key(words_of(heading.text))),
                ("title", _key(words_of(target.title))),
            }
            for kind, name in names:
                self.named[kind, file, name].append(target)
                self.named[kind, "", name].append(target)

    def find(self, here: str, typed: str) -> Target | None:
        path, _, anchor = typed.partition("#")
        if not path:
            return self.heading(_path(here), anchor) or self.heading("", anchor)
        beside = _path(posixpath.join(posixpath.dirname(_path(here)), path))
        files = self.files.get(_key(PurePosixPath(_path(path)).name), [])
        if beside in self.first:
            files = [beside]
        elif len(files) > 1:
            files = [file for file in files if f"/{file}".endswith(f"/{_path(path).lstrip('/')}")]
        elif not files and not anchor:
            # `[[Fire]]` means the file of that name, or else the heading.
            return self.heading("", PurePosixPath(_path(path)).name)
        if len(files) != 1:
            return None
        return self.heading(files[0], anchor) if anchor else self.first[files[0]]

    def heading(self, file: str, anchor: str) -> Target | None:
        for kind, name in (("anchor", anchor), ("text", _key(anchor)), ("title", _key(anchor))):
            if name and (found := self.named.get((kind, file, name))):
                # Within a file, Markdown's viewers go to the first heading with that text.
                return found[0] if len(found) == 1 or (file and kind == "text") else None
        return None


def _names_another(words: str, target: Target) -> bool:
    """Return whether a link's text has a rule number that differs from its target's."""
    numbers = {number.removesuffix(".0") for number in _RULE_NUMBER.findall(words)}
    heading = words_of(target.heading.text)
    target_numbers = {
        number.removesuffix(".0") for number in (target.number, *_RULE_NUMBER.findall(heading))
    }
    return bool(numbers and target.number) and not numbers & target_numbers


def _link_titles(draft: GameDraft) -> None:
    """Link the places where a rule names a table or a chart, as in "on the Rally Table"."""
    blocks = [
        (keys["title"], name)
        for s in ("tables", "flows")
        for name, keys in draft.sections[s].items()
    ]
    counts = Counter(title for title, _ in blocks)
    ids = {title: name for title, name in blocks if counts[title] == 1 and _CHART.fullmatch(title)}
    titles = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    # A link or a picture is matched first, so that nothing inside it changes.
    named = re.compile(rf"\[+[^\[\]]*\]|(?<![\w\\])({titles})(?!\w)")

    def linked(text: str) -> str:
        return named.sub(lambda match: f"[[{ids[match[1]]}]]" if match[1] else match[0], text)

    def link(rules: list[Any]) -> None:
        for n, rule in enumerate(rules):
            if isinstance(rule, str):
                rules[n] = linked(rule)
            else:
                rule["text"] = linked(rule["text"])
                link(rule["rules"])

    for book in draft.sections["books"].values() if ids else ():
        link(book["rules"])


def resolve(draft: GameDraft, at: ImportLocation) -> None:
    ids, targets = Ids(draft.ids.taken), _Targets(draft.targets)
    lost: dict[str, None] = {}
    printed = next(iter(draft.source_numbers.values())) if len(draft.source_numbers) == 1 else set()

    def linked(match: re.Match[str]) -> str:
        here, _, typed = unquote(match[1]).partition("\n")
        found = targets.find(here, typed)
        if found is None:
            lost[typed] = None
            return escaped(match[2])
        if _names_another(match[2], found):
            words = "these links give one rule's number and lead to another, so they were dropped"
            draft.remarks.gather(
                ImportLocation(here), words, f"`{match[2]}` to {found.number}", Kind.CHECK
            )
            return escaped(match[2])
        target = found.became
        if isinstance(target, dict):
            target["id"] = target["id"] or ids.new(
                target["title"] or target["text"][:60], "rule", 6 if target["title"] else 3
            )
            if match[2] == found.number and found.number.removesuffix(".0") in printed:
                # Without a label, the link follows when the rule gets another number.
                return f"[[{target['id']}]]"
        return f"[[{target if isinstance(target, str) else target['id']}|{match[2]}]]"

    def walk(value: Any) -> Any:
        if isinstance(value, str):
            return _SOUGHT.sub(linked, value) if UNRESOLVED in value else value
        if isinstance(value, BarGrid):
            walk(value.rows)
        elif isinstance(value, tuple):
            return tuple(map(walk, value))
        elif isinstance(value, list):
            value[:] = map(walk, value)
        elif isinstance(value, dict):
            for key in value:
                value[key] = walk(value[key])
        return value

    walk(draft.sections)
    _link_titles(draft)
    draft.title = words_of(draft.title) if UNRESOLVED in draft.title else draft.title
    if lost:
        named = ", ".join(list(lost)[:_MAX_NAMED]) + (", …" if len(lost) > _MAX_NAMED else "")
        words = f"links to {len(lost)} missing or ambiguous places are now plain words: {named}"
        draft.remarks.say(at, words, Kind.CHECK)
