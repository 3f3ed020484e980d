"""Reads Mermaid's state diagrams."""

import re
from collections import Counter

from aidcard.importers.limits import ImportLimit
from aidcard.importers.parts import Box, CannotImport, Graph, ImportLocation
from aidcard.importers.readers.appearance import Visible
from aidcard.importers.readers.labels import mermaid_label
from aidcard.importers.records import ImportNotes, Kind

_STATE = r"(\[\*\]|\w+(?:[-.]\w+)*)(?::::[\w-]+)?"
_ARROW = re.compile(rf"{_STATE}\s*-->\s*{_STATE}\s*(?::(.*))?")
_DECLARED = re.compile(r'state\s+(?:"(.*)"\s+as\s+)?([\w.-]+)\s*+(?:<<\w+>>|\[\[\w+\]\])?\s*(\{)?')
_DESCRIBED = re.compile(rf"{_STATE}\s*(?::(.*))?")
_NOTE = re.compile(r"note\s+(?:left|right)\s+of\s+([\w.-]+)\s*(?::(.*))?", re.I)
_LOOKS = re.compile(r"(classDef|class|style|accTitle|accDescr|hide|scale)[ :].*|(--)")


def read_states(text: str, first: ImportLocation, graph: Graph, remarks: ImportNotes) -> None:
    around: list[str] = []
    # By group, the arrows that leave its `[*]`, and those that lead to it.
    starts: dict[str, list[tuple[str, str]]] = {}
    ends: list[tuple[str, str, str]] = []

    def box(name: str) -> Box:
        return graph.boxes.setdefault(name, Box(group=around[-1] if around else ""))

    def label_lines(label: str) -> list[str]:
        return mermaid_label(label, Visible(remarks), first.on(number))

    lines = enumerate(text.split("\n"), first.line)
    for number, typed in lines:
        line, group = typed.strip(), around[-1] if around else ""
        ImportLimit.ARROWS.check(len(graph.arrows) + len(ends), first.on(number))
        ImportLimit.LEVELS.check(len(around), first.on(number))
        if not line or line.startswith(("%%", "direction ")):
            continue
        if looks := _LOOKS.fullmatch(line):
            remarks.gather(
                first,
                "not used, because the theme sets the style",
                looks[1] or looks[2],
                Kind.LEFT_OUT,
            )
        elif note := _NOTE.fullmatch(line):
            said = [note[2]] if note[2] else []
            while not note[2] and (more := next(lines, (0, "end note"))[1].strip()) != "end note":
                said.append(more)
            box(note[1]).asides.append(" ".join(label_lines("\n".join(said))))
        elif arrow := _ARROW.fullmatch(line):
            source, target, label = arrow[1], arrow[2], " ".join(label_lines(arrow[3] or ""))
            for name in (end for end in (source, target) if end != "[*]"):
                box(name)
            if source == target == "[*]":
                remarks.say(
                    first.on(number),
                    "an arrow from the start to the end was not used",
                    Kind.LEFT_OUT,
                )
            elif source == "[*]":
                starts.setdefault(group, []).append((target, label))
            elif target == "[*]":
                ends.append((source, group, label))
            else:
                graph.arrows.append((source, target, label))
        elif state := _DECLARED.fullmatch(line):
            box(state[2]).lines += label_lines(state[1]) if state[1] else []
            if state[3]:
                graph.groups.setdefault(state[2], Box(group=group))
                around.append(state[2])
        elif line == "}" and around:
            around.pop()
        elif described := _DESCRIBED.fullmatch(line):
            described_box = box(described[1])
            if described[2] and described_box.lines and not described_box.title:
                described_box.title, described_box.lines = " ".join(described_box.lines), []
            described_box.lines += label_lines(described[2]) if described[2] else []
        else:
            hint = "write states and arrows like `Move --> Fire: when done`"
            raise CannotImport(first.on(number), f"cannot read `{line[:40]}`", hint)
    if around:
        raise CannotImport(first, f"the state `{around[-1]}` is not closed", "add `}`")
    _terminals(graph, starts, ends)


def _terminals(
    graph: Graph, starts: dict[str, list[tuple[str, str]]], ends: list[tuple[str, str, str]]
) -> None:
    """Add Start and End boxes for `[*]` where needed: for a labelled arrow, or a branch."""
    for group, arrows in starts.items():
        entry = arrows[0][0]
        if len(arrows) > 1 or arrows[0][1]:
            entry = f"{group} start".strip()
            graph.boxes[entry] = Box(["Start"], group=group)
            graph.arrows += [(entry, target, label) for target, label in arrows]
        if group:
            graph.groups[group].entry = entry
        else:
            graph.start = entry
    sources = Counter(arrow[0] for arrow in (*graph.arrows, *ends))
    for source, group, label in ends:
        last = source
        if label or sources[source] > 1 or source in graph.groups:
            last = f"{group} end".strip()
            graph.boxes.setdefault(last, Box(["End"], group=group))
            graph.arrows.append((source, last, label))
        if group and last not in graph.groups[group].exits:
            graph.groups[group].exits.append(last)
