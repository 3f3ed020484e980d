"""Imports a graph as a flow chart. The arrows of a node decide whether it is a question."""

import re
from functools import cache

from aidcard.editing.writer import OneLine
from aidcard.importers.draft import GameDraft, Ids, Keys
from aidcard.importers.limits import ImportLimit
from aidcard.importers.parts import Box, CannotImport, Graph
from aidcard.importers.records import Kind, quoted
from aidcard.importers.text import definition, literal, run_on, words_of
from aidcard.model.base import ID

_LISTED = re.compile(r"(?:([-•*]|\\\*)|\d{1,3}[.)]) ")
# Node names such as `B`, `S12` and `7`, which would make poor ids.
_CODE = re.compile(r"[A-Z]{1,3}\d*[a-z]?|\d.*")
_LEGEND = re.compile(r"\b(?:legend|key|legende|légende|leyenda|legenda)\b", re.I)
_ENDS = re.compile(r"\b(?:ends?|over|done|stop|finish\w*|wins?|exit|ende|fin|fine)\b", re.I)
# YAML allows at most 1,024 characters in a key.
_LONGEST_KEY, _LONGEST_ID = 60, 200

Arrows = dict[str, list[tuple[str, str]]]


def add_flow(graph: Graph, title: str, draft: GameDraft) -> str:
    _resolve_groups(graph, draft)
    ImportLimit.NODES.check(len(graph.boxes), graph.at)
    if not graph.boxes:
        raise CannotImport(graph.at, "this chart has no nodes", "add some, or name another file")
    notes = _legends(graph, draft)
    arrows: Arrows = {name: [] for name in graph.boxes}
    for source, target, label in graph.arrows:
        arrows[source].append((target, label))
    order = _order(graph, arrows, draft)
    ids = Ids()
    names = {name: _id(name, graph.boxes[name], ids) for name in order}
    stems = {name: _id(name, box, Ids()) for name, box in graph.groups.items()}
    groups = {name: ids.keep(f"{s}-group" if s in ids.taken else s) for name, s in stems.items()}
    flow: Keys = {"title": graph.title or title}
    if groups:
        flow["groups"] = {}
    for name, box in graph.groups.items():
        words = box.title or literal(name)
        long = OneLine(title=words, group=groups[box.group]) if box.group else None
        flow["groups"][groups[name]] = long or words
    flow["nodes"] = {}
    for name in order:
        box = graph.boxes[name]
        if away := box.away and not arrows[name]:
            draft.remarks.gather(graph.at, "read these flags as off-page connectors", name)
        node = _wording(box, name, len(arrows[name]) > 1, away)
        node |= {"aside": box.asides} if box.asides else {}
        node |= {"group": groups[box.group]} if box.group else {}
        ways = [(names[to], label) for to, label in arrows[name]]
        flow["nodes"][names[name]] = node if "elsewhere" in node else node | _ways(ways)
    _name_dead_ends(graph, arrows, draft)
    flow["notes"] = notes
    if _has_separate_frames(graph, order[0]):
        flow["allow"] = {"unreachable-node": "Each frame is a chart of its own."}
    return draft.add("flows", flow["title"], flow)


def _has_separate_frames(graph: Graph, start: str) -> bool:
    """Return whether the only other starts are in frames that no arrow enters from outside."""
    group = {name: box.group for name, box in graph.boxes.items()}
    entered = {group[to] for source, to, _ in graph.arrows if group[source] != group[to]}
    targets = {to for _, to, _ in graph.arrows}
    starts = [group[name] for name in group if name not in targets and name != start]
    is_once = len(set(starts)) == len(starts)
    return (
        bool(starts)
        and is_once
        and entered.isdisjoint(starts)
        and not {"", group[start]} & set(starts)
    )


def _legends(graph: Graph, draft: GameDraft) -> list[str]:
    """Remove each frame that no arrow enters or leaves and that is a key, and return its texts."""
    notes = []
    for name, group in list(graph.groups.items()):
        members = [node for node, box in graph.boxes.items() if box.group == name]
        ways = [way for way in graph.arrows if way[0] in members or way[1] in members]
        is_apart = all(way[0] in members and way[1] in members for way in ways)
        is_key = _LEGEND.search(group.title or name) or (not ways and graph.arrows)
        nests = any(inner.group == name for inner in graph.groups.values())
        if is_apart and is_key and not nests and len(members) < len(graph.boxes):
            boxes = [graph.boxes.pop(node) for node in members]
            texts = [
                run_on([b.title, *b.lines, *b.asides]).strip() or literal(n)
                for n, b in zip(members, boxes, strict=True)
            ]
            title = graph.groups.pop(name).title or literal(name.strip())
            notes.append(
                definition(title, "; ".join([*texts, *filter(None, (w[2] for w in ways))]))
            )
            graph.arrows = [way for way in graph.arrows if way not in ways]
            graph.start = "" if graph.start in members else graph.start
            draft.remarks.gather(graph.at, "frames that no arrow leads to became notes", title)
    return notes


def _name_dead_ends(graph: Graph, arrows: Arrows, draft: GameDraft) -> None:
    """Where one last node says that it is the end, the others may lack an arrow."""
    boxes = {name: box for name, box in graph.boxes.items() if not arrows[name] and not box.away}
    texts = [words_of(" ".join([b.title, *b.lines])).strip() or name for name, b in boxes.items()]
    for text in texts if any(map(_ENDS.search, texts)) else ():
        if not _ENDS.search(text):
            words = "no arrow leaves these nodes, so they are ends; see if one is missing"
            draft.remarks.gather(graph.at, words, f"“{quoted(text)}”", Kind.CHECK)


def _resolve_groups(graph: Graph, draft: GameDraft) -> None:
    """Make arrows to a group end at its first box, and arrows from it start at its last boxes."""
    for name, group in graph.groups.items():
        if named := graph.boxes.pop(name, None):
            said = [named.title, *named.lines, *named.asides]
            group.title = group.title or " ".join(filter(None, said))
    members: dict[str, list[str]] = {name: [] for name in graph.groups}
    for name, box in graph.boxes.items():
        around, seen = box.group, set()
        while around and around not in seen:
            seen.add(around)
            members[around].append(name)
            around = graph.groups[around].group
    for name in [name for name, inside in members.items() if not inside]:
        graph.boxes[name] = graph.groups.pop(name)
        draft.remarks.gather(graph.at, "empty frames became nodes", name)
    for box in (*graph.boxes.values(), *graph.groups.values()):
        box.group = box.group if box.group in graph.groups else ""

    def first(name: str) -> str:
        if name not in graph.groups:
            return name
        entry = graph.groups[name].entry
        return entry if entry in graph.boxes else members[entry if members.get(entry) else name][0]

    going = {source for source, _, _ in graph.arrows}

    @cache
    def lasts(name: str) -> list[str]:
        if name not in graph.groups:
            return [name]
        exits = [box for box in graph.groups[name].exits if box in graph.boxes]
        return exits or [box for box in members[name] if box not in going] or members[name][-1:]

    arrows = []
    for source, target, label in graph.arrows:
        arrows += [(last, first(target), label) for last in lasts(source)]
        ImportLimit.ARROWS.check(len(arrows), graph.at)
        for name in {source, target} & graph.groups.keys():
            words = "arrows now meet the first or the last nodes in these frames"
            draft.remarks.gather(graph.at, words, name)
    graph.arrows, graph.start = arrows, first(graph.start)


def _order(graph: Graph, arrows: Arrows, draft: GameDraft) -> list[str]:
    """Return the nodes in the typed order if the start comes first, or else by following arrows."""

    def reached(start: str) -> dict[str, None]:
        found, waiting = dict[str, None](), [start]
        while waiting:
            if (name := waiting.pop()) not in found:
                found[name] = None
                waiting += [target for target, _ in reversed(arrows[name])]
        return found

    typed = list(graph.boxes)
    entered = {target for _, target, _ in graph.arrows}
    roots = [name for name in typed if name not in entered and arrows[name]]
    # The first node is the start if only its own loops lead to it, even if other nodes have no
    # arrows in.
    rival = next((name for name in roots if typed[0] in reached(name)), None)
    start = graph.start or rival or (typed[0] if arrows[typed[0]] or not roots else roots[0])
    found = reached(start)
    if start != typed[0] and not graph.start:
        draft.remarks.say(graph.at, f"chose `{start}` as the start, because no arrow leads to it")
    if cut_off := [name for name in typed if name not in found]:
        heads = ", ".join(name for name in cut_off if name not in entered) or cut_off[0]
        words = f"no arrow leads from the start to {len(cut_off)} of the nodes; see {heads}"
        draft.remarks.say(graph.at, words, Kind.CHECK)
    return typed if start == typed[0] else [*found, *cut_off]


def _id(name: str, box: Box, ids: Ids) -> str:
    typed_id = name.strip("_").replace("_", "-")
    if ID.fullmatch(typed_id) and typed_id == typed_id.lower() and len(typed_id) <= _LONGEST_ID:
        return ids.keep(typed_id)
    words = box.title or " ".join(box.lines)
    if words and (_CODE.fullmatch(name) or not re.fullmatch(r"[^\W\d_]+", name)):
        return ids.new(words, "node", most=4)
    return ids.new(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name), "node")


def _wording(box: Box, name: str, asks: bool, away: bool) -> Keys:
    title, lines = box.title, box.lines
    if not title and lines and (bold := re.fullmatch(r"\*\*([^*]+)\*\*", lines[0])):
        title, lines = bold[1], lines[1:]
    paragraphs = _paragraphs(lines) or ([] if title else [literal(name) or "?"])
    keys: Keys = {"title": title} if title else {}
    last: Keys = {}
    if paragraphs and "\n" not in paragraphs[-1] and not _LISTED.match(paragraphs[-1]):
        if away:
            last["elsewhere"] = paragraphs.pop()
        elif asks and (len(paragraphs) == 1 or paragraphs[-1].endswith("?")):
            last["ask"] = paragraphs.pop()
    if paragraphs:
        text = "\n\n".join(paragraphs)
        # A list needs at least two items, so a single item loses its bullet.
        keys["text"] = text.removeprefix("- ") if title and "\n" not in text else text
    return keys | last


def _paragraphs(lines: list[str]) -> list[str]:
    """Join lines that were only wrapped to fit a box. Sentences and list items stay apart."""
    if len(lines) == 1:
        return [line.strip() for line in lines if line.strip()]
    # Each paragraph has one chunk, or one for each list item. A chunk is its indented marker and
    # its lines.
    paragraphs: list[list[tuple[str, list[str]]]] = [[]]
    # For each open list item: its indentation in the chart, and that of its content in the new
    # text.
    hangs: list[tuple[int, int]] = []
    for typed in lines:
        line, chunks = typed.lstrip(), paragraphs[-1]
        item, listed = _LISTED.match(line), bool(chunks and chunks[0][0])
        ended = bool(chunks) and chunks[-1][1][-1].endswith((".", "?", "!", ":"))
        ended = ended or (listed and line.endswith("?"))
        if not line or (not listed if item else ended and not line[0].islower()):
            paragraphs.append(chunks := [])
            hangs = []
        if item:
            indent, marker = len(typed) - len(line), "- " if item[1] else item[0]
            hangs = [hang for hang in hangs if hang[0] < indent][: ImportLimit.LEVELS.most]
            lead = " " * (hangs[-1][1] if hangs else 0) + marker
            hangs.append((indent, len(lead)))
            chunks.append((lead, [line[item.end() :]]))
        elif line and chunks:
            chunks[-1][1].append(line)
        elif line:
            chunks.append(("", [line]))
    return [
        "\n".join(lead + run_on(texts) for lead, texts in chunks) for chunks in paragraphs if chunks
    ]


def _ways(arrows: list[tuple[str, str]]) -> Keys:
    long = [OneLine(to=target, label=label) if label else target for target, label in arrows]
    if len(arrows) < 2:
        return {"next": long[0]} if arrows else {"end": "true"}
    labels = {label for _, label in arrows if 0 < len(label) <= _LONGEST_KEY}
    if len(labels) < len(arrows):
        return {"exits": long}
    return {"exits": OneLine((label, target) for target, label in arrows)}
