"""Reads Graphviz's DOT. We parse it ourselves, since pydot is very slow on nested braces."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from aidcard.importers.limits import ImportBudget, ImportLimit
from aidcard.importers.parts import Box, Graph, ImportLocation
from aidcard.importers.readers.appearance import Visible
from aidcard.importers.readers.dot_tokens import Token, tokens_of, unreadable
from aidcard.importers.readers.labels import convert_tags, visible_source
from aidcard.importers.records import ImportNotes, Kind
from aidcard.importers.text import bounded, literal, run_on

Keys = dict[str, Token]
_LABELS = ("label", "xlabel", "taillabel", "headlabel")
_LOOKS = {"shape": "shapes", "color": "colours", "fillcolor": "colours"}
_FIELD = re.compile(r"\s*+(?:<([^<>]*)>)?\s*+(.*)", re.S)
_USED = {*_LABELS, *_LOOKS, "dir", "style", "cluster"}


@dataclass
class _Scope:
    """The settings that apply inside a pair of braces."""

    group: str
    # The graph or group that gets its title from a `label` in this scope.
    titled: Graph | Box
    nodes: Keys
    edges: Keys
    depth: int = 0
    name: str = ""
    clustered: bool = False


def read(text: str, at: ImportLocation, remarks: ImportNotes) -> Iterator[Graph]:
    ImportLimit.CHART_TEXT.check(len(text), at)
    reader = _Reader(tokens_of(text, at), at, remarks)
    yield reader.whole()
    while reader.token.kind:
        yield reader.whole()


class _Reader:
    def __init__(self, tokens: Iterator[Token], at: ImportLocation, remarks: ImportNotes) -> None:
        self.tokens, self.token, self.remarks = tokens, next(tokens), remarks
        self.graph, self.budget = Graph(at), ImportBudget()
        # The graph's name, the nodes of each named subgraph, and the fields of each record by port.
        self.title, self.subgraphs = "", dict[str, list[str]]()
        self.fields: dict[str, dict[str, str]] = {}
        # The port that was named last, and the nodes that are records.
        self.port, self.records = "", set[str]()

    def take(self, *kinds: str) -> Token | None:
        if (token := self.token).kind not in kinds:
            return None
        self.token = next(self.tokens)
        return token

    def need(self, *kinds: str) -> Token:
        if not (token := self.take(*kinds)):
            raise unreadable(self.token.at)
        return token

    def name(self) -> Token:
        parts = [self.need("name", "html")]
        while self.take("+"):
            parts.append(self.need("name"))
        return parts[0]._replace(text="".join(part.text for part in parts))

    def whole(self) -> Graph:
        graph = self.graph = Graph(self.graph.at)
        strict = self.take("strict")
        if self.need("graph", "digraph").kind == "graph":
            self.remarks.say(graph.at, "this graph's lines have no heads, and were read as arrows")
        named = self.take("name", "html")
        self.title, self.subgraphs, self.fields = named.text if named else "", {}, {}
        self.body(_Scope("", graph, {}, {}))
        self.take(";")
        if strict:
            graph.arrows = list({way[:2]: way for way in graph.arrows}.values())
        return graph

    def body(self, scope: _Scope) -> list[str]:
        """Parse the statements between braces, and return the nodes that they name."""
        ImportLimit.LEVELS.check(scope.depth, self.need("{").at)
        named: list[str] = []
        while not self.take("}"):
            if default := self.take("graph", "node", "edge"):
                self.defaults(default.kind, self.keys(), scope)
            elif not self.take(";", ","):
                named += self.statement(scope)
        return list(dict.fromkeys(named))

    def defaults(self, kind: str, keys: Keys, scope: _Scope) -> None:
        if kind == "node":
            scope.nodes = scope.nodes | keys
        elif kind == "edge":
            scope.edges = scope.edges | keys
        elif "label" in keys:
            scope.titled.title = self.line(keys["label"], G=scope.name or self.title)
        if kind == "graph" and "cluster" in keys:
            scope.clustered = keys["cluster"].text.lower() in ("true", "yes", "1")

    def keys(self) -> Keys:
        keys = {}
        while self.take("["):
            while not self.take("]"):
                key = self.name()
                keys[key.text] = self.name() if self.take("=") else key._replace(text="")
                self.take(",", ";")
        return {key: value for key, value in keys.items() if key in _USED}

    def statement(self, scope: _Scope) -> list[str]:
        first = self.name() if self.token.kind in ("name", "html") else None
        if first and self.take("="):
            self.defaults("graph", {first.text: self.name()}, scope)
            return []
        ends = [self.end(scope, first)]
        port = self.port if first else ""
        while self.take("->", "--"):
            ends.append(self.end(scope, None))
        keys = self.keys()
        # An arrow from a field of a record is labelled by that field.
        if first and (words := self.fields.get(first.text, {}).get(port)):
            keys.setdefault("label", first._replace(text=words))
        for sources, targets in pairwise(ends):
            self.arrows(sources, targets, scope.edges | keys)
        for name in ends[0] if first and len(ends) == 1 else ():
            self.describe(name, keys)
        return [name for end in ends for name in end]

    def end(self, scope: _Scope, first: Token | None) -> list[str]:
        """Parse one end of an arrow: a node, several nodes with commas, or a subgraph."""
        if not first and self.token.kind in ("subgraph", "{"):
            return self.subgraph(scope)
        names = [self.node(first or self.name(), scope)]
        while self.take(",") and self.token.kind in ("name", "html"):
            names.append(self.node(self.name(), scope))
        return names

    def subgraph(self, scope: _Scope) -> list[str]:
        named = self.take("subgraph") and self.token.kind != "{"
        name, inner = (
            self.name().text if named else "",
            replace(scope, titled=Box(group=scope.group)),
        )
        inner = replace(inner, name=name, clustered=False, depth=scope.depth + 1)
        # The space keeps the group's name different from a node's.
        group = (re.sub("(?i)^cluster", "", name).strip("_") or name) + " "
        if name.lower().startswith("cluster"):
            assert isinstance(inner.titled, Box)
            inner.group, inner.titled = group, self.graph.groups.setdefault(group, inner.titled)
        nodes = self.body(inner)
        if inner.clustered and inner.group != group and isinstance(inner.titled, Box):
            self.graph.groups[group] = inner.titled
            for box in (self.graph.boxes[node] for node in nodes):
                box.group = group if box.group == scope.group else box.group
        if name:
            # A subgraph that is named again has its earlier nodes too.
            nodes = self.subgraphs[name] = list(dict.fromkeys(self.subgraphs.get(name, []) + nodes))
        return nodes

    def node(self, token: Token, scope: _Scope) -> str:
        self.port = self.name().text if self.take(":") else ""
        if self.take(":"):
            self.name()
        name, boxes = token.text.replace('\\"', '"'), self.graph.boxes
        if name not in boxes:
            ImportLimit.NODES.check(len(boxes) + 1, token.at)
            boxes[name] = Box(self.lines(token, ""))
            self.describe(
                name, {key: setting for key, setting in scope.nodes.items() if key != "xlabel"}
            )
        boxes[name].group = boxes[name].group or scope.group
        return name

    def describe(self, name: str, keys: Keys) -> None:
        box = self.graph.boxes[name]
        if "shape" in keys and keys["shape"].text.lower() in ("record", "mrecord"):
            self.records.add(name)
        if (label := keys.get("label")) and name in self.records and label.kind != "html":
            fields = [_FIELD.fullmatch(f) for f in re.split(r"(?<!\\)[{}|]", bounded(label.text))]
            self.fields[name] = {f[1].strip(): f[2] for f in fields if f and f[1]}
            label = label._replace(text="\\n".join(f[2] for f in fields if f and f[2].strip()))
        if label:
            box.lines = self.lines(label, name)
        if "xlabel" in keys and (aside := self.line(keys["xlabel"], name)):
            box.asides.append(aside)
        for looks in (looks for key, looks in _LOOKS.items() if key in keys):
            words = "shapes and styles were not used; the arrows and the theme decide those"
            self.remarks.gather(self.graph.at, words, looks, Kind.LEFT_OUT)

    def arrows(self, sources: list[str], targets: list[str], keys: Keys) -> None:
        way, style = (keys[key].text if key in keys else "" for key in ("dir", "style"))
        if "invis" in style:
            return
        count = len(sources) * len(targets) * (1 + (way == "both"))
        ImportLimit.ARROWS.check(len(self.graph.arrows) + count, self.token.at)
        for source, target in ((a, b) for a in sources for b in targets):
            names = {"T": source, "H": target, "E": f"{source}->{target}"}
            lines = (self.line(keys[key], **names) for key in _LABELS if key in keys)
            label = run_on(list(filter(None, lines)))
            self.graph.arrows += [(source, target, label)] if way != "back" else []
            self.graph.arrows += [(target, source, label)] if way in ("back", "both") else []

    def line(self, label: Token, name: str = "", **names: str) -> str:
        return run_on([line for line in self.lines(label, name, **names) if line])

    def lines(self, label: Token, name: str, **names: str) -> list[str]:
        """`name` is the node's, and `names` has what other letters after a backslash stand for."""
        names = {"N": name, "G": self.title} | names
        # A default, and a node's name in it, count each time that they are used.
        self.budget.text(bounded(label.text), label.at)
        self.budget.add(
            ImportLimit.CHARACTERS,
            sum(len(n) * label.text.count(f"\\{k}") for k, n in names.items()),
            label.at,
        )
        if label.kind == "html":
            source = visible_source(label.text, Visible(self.remarks), label.at)
            # A tag inside a number must not split the number, but a cell's tag separates words.
            source = re.sub(r"(?i)</?(?:font|u|o)\b[^<>]*>", "", source)
            lines = re.split(r"(?i)<br\b[^<>]*>|</tr>", source)
            bare = (re.sub(r"(?i)<(?!/?[bi]>)[^<>]*>", " ", line) for line in lines)
            return [convert_tags(line, entities=True) for line in bare]
        text = re.sub(r"\\(.)", lambda match: names.get(match[1], match[0]), label.text)
        text = re.sub(r"\\(.)", lambda match: "\n" if match[1] in "nlr" else match[1], text)
        text = re.sub(r"&#?\w{1,31};", lambda match: html.unescape(match[0]), text)
        return [literal(line) for line in text.strip("\n").split("\n")]
