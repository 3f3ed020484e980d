"""Reads Mermaid's flowcharts. `mermaid_states` shares some of this code."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress

from aidcard.importers.limits import ImportLimit
from aidcard.importers.parts import Box, CannotImport, Graph, ImportLocation
from aidcard.importers.readers.appearance import Visible
from aidcard.importers.readers.labels import mermaid_label
from aidcard.importers.readers.mermaid_states import read_states
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.text import literal

_FRONT = (
    r"\s*+(?:---[ \t]*\n(?P<front>(?:.*\n)*?)[ \t]*---\s*\n)?"
    r"(?>(?:\s++|%%\{(?:[^%]|%(?!%))*\}%%|%%.*\n)*)"
)
OPENING = re.compile(
    rf"{_FRONT}(?:(?:flowchart(?:-elk)?|graph)(?:[ \t]+(?:T[BD]|BT|LR|RL))?[ \t]*(?=[;\n]|%%|$)"
    r"(?!\s*\{)|(?P<states>stateDiagram(?:-v2)?))",
    re.I,
)
_ID = re.compile(r"[ \t]*((?:[\w!#$'*+?/`\\]|%(?!%))(?:[\w!#$'*+?/`\\]|%(?!%)|[-.](?=\w))*)")
_SHAPES = {
    **{"(((": ")))", "([": "])", "[[": "]]", "[(": ")]", "((": "))", "{{": "}}"},
    **{"[/": "/]", "[\\": "\\]", "[": "]", "(": ")", "{": "}", ">": "]"},
}
_HEAD = r"[>ox]"
_ARROW = re.compile(
    rf"\s*(?:(?P<name>\w+)@)?(?P<back><)?[ox]?(?:(?P<line>-{{2,}}{_HEAD}|={{2,}}{_HEAD}|-\.+-{_HEAD}?"
    rf"|-{{3,}}|={{3,}}|~{{3,}})(?:[ \t]*\|(?P<piped>\s*\"[^\"]*\"\s*|[^|\n]*)\|)?"
    rf"|(?:--|==|-\.)(?P<inner>\s*\"[^\"]*\"\s*|.+?)"
    rf"(?P<end>-{{2,}}{_HEAD}|={{2,}}{_HEAD}|(?<!\.\.)\.++-{_HEAD}?|-{{3,}}|={{3,}}))\s*"
)
_LOOKS = re.compile(r"(classDef|class|style|linkStyle|click|accTitle|accDescr)(?=[ :]+[\w{])")
_REST = re.compile(r"accDescr\s*\{[^}]*\}?|.*")
_GAP = re.compile(r"(?:[\s;]|%%.*)*")
_KEYWORD = re.compile(
    r"subgraph[ \t]+(?P<group>(?:\"[^\"]*\"|\[[^\]\n]*\]|[^;\n])*)"
    r"|(?P<end>end)[ \t]*(?=[;\n]|%%|$)|direction \w\w"
)
_DATA = re.compile(r'@\{((?:"[^"]*"|[^}"])*)\}')
_ARROW_DATA = re.compile(r"(\w+)@\{[^}]*\}")
_AFTER = re.compile(r"(?::::[\w-]+)?[ \t]*(&)?")
_LONGEST_LABEL = 5000
_BRACKET = re.compile(r"[][(){}]|[/\\](?=])")
_QUOTED = re.compile(r'\s*"[^"]*"\s*')


def read(text: str, at: ImportLocation, remarks: ImportNotes) -> list[Graph]:
    ImportLimit.CHART_TEXT.check(len(text), at)
    opening = OPENING.match(text)
    if not opening:
        hint = "a chart starts with `flowchart TD` or `stateDiagram-v2`"
        raise CannotImport(at, "this is not a Mermaid flowchart or state diagram", hint)
    graph = Graph(at)
    if title := re.search(r"(?m)^title:(.*)", opening["front"] or ""):
        typed = title[1].strip()
        if typed[:1] == typed[-1:] == "'":
            typed = typed[1:-1].replace("''", "'")
        elif typed[:1] == typed[-1:] == '"':
            with suppress(ValueError):
                typed = json.loads(typed)
        graph.title = literal(typed)
    first = max(at.line, 1) + text.count("\n", 0, opening.end())
    if opening["states"]:
        read_states(text[opening.end() :], at.on(first), graph, remarks)
    else:
        _Flowchart(text[opening.end() :], at.on(first), graph, remarks).read()
    return [graph]


class _Flowchart:
    def __init__(self, text: str, at: ImportLocation, graph: Graph, remarks: ImportNotes) -> None:
        self.text, self.first, self.graph, self.remarks = text, at, graph, remarks
        # The position in the text, and the number of arrows so far.
        self.place = self.count = 0
        self.line_ends = [match.start() for match in re.finditer("\n", text)]
        self.open: list[str] = []
        # The names of arrows.
        self.named: set[str] = set()

    @property
    def at(self) -> ImportLocation:
        return self.first.on(self.first.line + bisect_left(self.line_ends, self.place))

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.place):
            self.place = match.end()
        return match

    def read(self) -> None:
        while self.take(_GAP) and self.place < len(self.text):
            if looks := _LOOKS.match(self.text, self.place):
                self.remarks.gather(
                    self.first,
                    "not used, because the theme sets the style",
                    looks[1],
                    Kind.LEFT_OUT,
                )
                self.take(_REST)
            elif (styled := _ARROW_DATA.match(self.text, self.place)) and styled[1] in self.named:
                self.place = styled.end()
            elif not (keyword := self.take(_KEYWORD)):
                self._chain()
            elif keyword["group"]:
                self._group(keyword["group"].strip("; \t"))
            elif keyword["end"]:
                if not self.open:
                    raise CannotImport(self.at, "this `end` closes no subgraph", "remove it")
                self.open.pop()
        if self.open:
            raise CannotImport(
                self.at, f"the subgraph `{self.open[-1]}` is not closed", "add `end`"
            )

    def _lines(self, label: str, *, keep_indents: bool = False) -> list[str]:
        return mermaid_label(label, Visible(self.remarks), self.at, keep_indents=keep_indents)

    def _group(self, typed: str) -> None:
        named = re.fullmatch(r"([\w.-]+)\s*\[(.*)\]", typed)
        name, title = named.groups() if named else (typed, typed)
        around = self.open[-1] if self.open else ""
        self.graph.groups.setdefault(name, Box(title=" ".join(self._lines(title)), group=around))
        self.open.append(name)
        ImportLimit.LEVELS.check(len(self.open), self.at)

    def _chain(self) -> None:
        sources = list(self._nodes())
        while arrow := self.take(_ARROW):
            self.named.add(arrow["name"])
            targets = list(self._nodes())
            label = " ".join(filter(None, self._lines(arrow["piped"] or arrow["inner"] or "")))
            line = arrow["line"] or arrow["end"]
            self.count += len(sources) * len(targets) * (1 + bool(arrow["back"]))
            ImportLimit.ARROWS.check(self.count, self.at)
            for pair in ((source, target) for source in sources for target in targets):
                if "~" in line:
                    continue
                if line[-1] in "-=":
                    words = "lines with no head were read as arrows"
                    self.remarks.gather(self.first, words, " to ".join(pair))
                self.graph.arrows.append((*pair, label))
                if arrow["back"]:
                    self.graph.arrows.append((pair[1], pair[0], label))
            sources = targets
        if self.text[self.place : self.place + 1] not in ";\n%":
            raise self._unread()

    def _unread(self) -> CannotImport:
        rest = self.text[self.place :].partition("\n")[0].strip()[:40]
        message = f"cannot read `{rest}`" if rest else "an arrow leads to nothing"
        return CannotImport(self.at, message, 'write nodes and arrows like `a["Text"] -->|Yes| b`')

    def _nodes(self) -> Iterator[str]:
        while True:
            if not (named := self.take(_ID)):
                raise self._unread()
            box = self.graph.boxes.setdefault(named[1], Box())
            # The subgraph that closes first keeps a node, so an inner one takes it from an outer.
            if self.open and box.group in ("", *self.open):
                box.group = self.open[-1]
            # Some of these may be names of groups.
            ImportLimit.NODES.check(len(self.graph.boxes) // 2, self.first)
            flag = self.text.startswith(">", self.place)
            if (label := self._label()) is not None:
                lines, box.away = self._lines(label, keep_indents=True), flag
                if box.lines and box.lines != lines:
                    words = f"`{named[1]}` has two texts; “{' '.join(box.lines)}” was not used"
                    self.remarks.say(self.at, words, Kind.LEFT_OUT)
                box.lines = lines
            yield named[1]
            if not (after := self.take(_AFTER)) or not after[1]:
                return

    def _label(self) -> str | None:
        if data := self.take(_DATA):
            label = re.search(r"""label:\s*(?:'((?:[^']|'')*)'|("[^"]*"|[^,\n]*))""", data[1])
            return label and (label[1].replace("''", "'") if label[1] else label[2])
        text = self.text
        start = self.place + (text[self.place : self.place + 2] in (" [", " (", " {"))
        for opener, closer in _SHAPES.items():
            if text.startswith(opener, start):
                inside = start + len(opener)
                closers = ("/]", "\\]") if opener[1:] in ("/", "\\") else (closer,)
                if (end := self._end(inside, closers)) is not None:
                    self.place = end + len(closer)
                    return text[inside:end]
        if text[start : start + 1] in tuple("[({"):
            raise CannotImport(self.at, "a node's bracket is not closed", "close it")
        return None

    def _end(self, start: int, closers: tuple[str, ...]) -> int | None:
        """Return where a label ends. Brackets inside it come in pairs, unless it is quoted."""
        quoted = _QUOTED.match(self.text, start)
        if quoted and self.text.startswith(closers, quoted.end()):
            return quoted.end()
        close = closers[0][0] if closers[0][0] in ")]}" else "]"
        depth, opener = 0, "([{"[")]}".index(close)]
        for sign in _BRACKET.finditer(self.text, start, start + _LONGEST_LABEL):
            place = sign.start()
            if not depth and self.text.startswith(closers, place):
                return place
            depth += (self.text[place] == opener) - (self.text[place] == close)
            if not 0 <= depth <= ImportLimit.LEVELS.most:
                break
        return None
