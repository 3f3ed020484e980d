"""Text to a tree of nodes. Built from the parser's events, so that no scalar is converted."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from aidcard.diagnostics import Finding, Source, Span
from aidcard.loader import slips, traps
from aidcard.loader.nodes import Items, Node, Pairs, Scalar, quote_hint, rest_of_line

DEEPEST = 60
MOST_ALIASED = 100_000
MOST_SLIPS = 25


class _Refused(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


def parse(name: str, text: str) -> tuple[Node | None, list[Finding]]:
    """A file's tree, or None if it has none.

    Where a line can be mended as its hint says, parsing goes on with the mended line, so
    that one run finds all the slips. Findings still show what the author typed.
    """
    source = Source(name, tuple(text.split("\n")))
    lines = list(source.lines)
    findings: list[Finding] = []
    while True:
        try:
            builder = _build(source, "\n".join(lines))
        except _Refused as refusal:
            return None, [*findings, refusal.finding]
        except YAMLError as error:
            slip = slips.explain(error, lines, _first_error)
            span = Span(source).on_line(slip.line, slip.column, slip.length)
            findings.append(span.finding("syntax", slip.message, slip.hint))
            if not slip.mended or len(findings) >= MOST_SLIPS:
                return None, findings
            lines = slip.mended
        else:
            return builder.root, findings + builder.findings


def _build(source: Source, text: str) -> "_Builder":
    try:
        return _Builder(source, _events(text, pure=False))
    except YAMLError:
        # The fast parser refuses `[1:2]` and `[Why?, b]`, which are good YAML.
        return _Builder(source, _events(text, pure=True))


def _events(text: str, *, pure: bool) -> Iterator[Any]:
    try:
        yield from YAML(typ="safe", pure=pure).parse(text)
    except (ValueError, AssertionError, OverflowError) as error:
        # The parser lets these out for a wild escape in quotes, or for `%YAML 1.9`.
        raise YAMLError(str(error)) from error


def _first_error(lines: list[str]) -> YAMLError | None:
    try:
        _build(Source(""), "\n".join(lines))
    except YAMLError as error:
        return error
    except _Refused:
        pass
    return None


class _Builder:
    def __init__(self, source: Source, stream: Iterator[Any]) -> None:
        self.source, self.stream = source, stream
        self.findings: list[Finding] = []
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.unused: dict[str, Span] = {}
        self.count = self.aliased = 0
        self.root: Node = Scalar(Span(source), "")
        for event in stream:
            if isinstance(event, events.NodeEvent):
                node = self._node(event, 0)
                if isinstance(self.root, Scalar) and self.root.blank:
                    self.root = node
                elif not (isinstance(node, Scalar) and node.blank):
                    hint = "remove the `---` above, or move this part to a file under `include`"
                    self._slip(node.span, "a second YAML document starts here", hint)
        for anchor, span in self.unused.items():
            message = f"YAML takes `&{anchor}` for a label and drops it"
            self._slip(span, message, quote_hint(rest_of_line(span)))

    def _slip(self, span: Span, message: str, hint: str) -> None:
        self.findings.append(span.finding("syntax", message, hint))

    def _node(self, event: Any, depth: int) -> Node:
        start, end = event.start_mark, event.end_mark
        span = Span(self.source, start.line, start.column, end.line, end.column)
        if depth > DEEPEST:
            limit = f"lists and keys may stand at most {DEEPEST} deep"
            raise _Refused(span.finding("too-large", "this is nested too deeply", limit))
        if isinstance(event, events.AliasEvent):
            return self._alias(event.anchor, span)
        if event.tag is not None:
            message = "YAML takes a word that starts with `!` for a tag and drops it"
            self._slip(span, message, quote_hint(rest_of_line(span)))
        before = self.count
        self.count += 1
        node: Node
        if isinstance(event, events.ScalarEvent):
            node = Scalar(span, event.value, event.style or "")
            self.count += len(event.value) // 100
        else:
            node = self._collection(event, span, depth)
        if event.anchor:
            self.anchors[event.anchor] = node, self.count - before
            if isinstance(node, Scalar):
                self.unused[event.anchor] = span
        return node

    def _collection(self, event: Any, span: Span, depth: int) -> Node:
        nodes = []
        while not isinstance(inner := next(self.stream), events.CollectionEndEvent):
            nodes.append(self._node(inner, depth + 1))
        last = nodes[-1].span if nodes else span
        span = replace(span, end_line=last.end_line, end_column=last.end_column)
        if isinstance(event, events.SequenceStartEvent):
            items = Items(span, nodes, bool(event.flow_style))
            self.findings += filter(None, [traps.split_number(items)])
            return items
        pairs = Pairs(span, [], bool(event.flow_style))
        for key, value in zip(nodes[::2], nodes[1::2], strict=True):
            if isinstance(value, Scalar) and value.blank:
                # The parser puts an empty value at whatever comes next, often on a later line.
                after = self.source.line(key.span.end_line).find(":", key.span.end_column) + 1
                value.span = span.on_line(key.span.end_line, after or key.span.end_column, 0)
            if isinstance(key, Scalar):
                pairs.pairs.append((key, value))
            else:
                message = "YAML takes the brackets before this colon for a list"
                self._slip(key.span, message, quote_hint(rest_of_line(key.span)))
        return pairs

    def _alias(self, anchor: str, span: Span) -> Node:
        if anchor not in self.anchors:
            message = "YAML takes a text that starts with `*` for the name of a label"
            self._slip(span, message, quote_hint(rest_of_line(span)))
            return Scalar(span, span.typed(), '"')
        node, size = self.anchors[anchor]
        self.unused.pop(anchor, None)
        self.count += size
        self.aliased += size
        if self.aliased > MOST_ALIASED:
            limit = f"aliases may repeat at most {MOST_ALIASED:,} values in one file"
            raise _Refused(span.finding("too-large", "this alias repeats too much", limit))
        return node
