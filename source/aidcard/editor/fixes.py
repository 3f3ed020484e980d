"""Finds the part of a game that a finding is about, and the fixes that one click can make."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

import msgspec

from aidcard.diagnostics import CODES, Finding
from aidcard.editing import EditableGame
from aidcard.editor.actions import Action
from aidcard.editor.actions.base import model_of
from aidcard.editor.actions.blocks import AddBlock, PlaceBlock
from aidcard.editor.actions.items import AddItem, Delete, SetValue
from aidcard.editor.remedies import remedies
from aidcard.loader.source_tree import TreeNode
from aidcard.model.base import Element, block_of, heading
from aidcard.model.placeholders import MEANING
from aidcard.web.rich import JsonObject

_REMOVED_BY = {
    "unsure": "I am sure now",
    "unused-waiver": "Remove it",
    "unused-footnote": "Remove it",
}


class Fixer:
    def __init__(self, game: EditableGame | None, findings: Iterable[Finding] = ()) -> None:
        self._game, self._findings = game, findings

    @cached_property
    def _overflowing(self) -> set[str]:
        return {finding._overflow.face for finding in self._findings if finding._overflow}

    @cached_property
    def _starts(self) -> dict[str, list[tuple[tuple[int, int], TreeNode]]]:
        """For each file, its nodes by where they start. A node comes before those inside it."""
        starts = defaultdict(list)
        for node in self._game.tree.nodes.values() if self._game else ():
            span = node.key_span or node.span
            starts[span.source.name].append(((span.line + 1, span.column + 1), node))
        return {name: sorted(nodes, key=lambda pair: pair[0]) for name, nodes in starts.items()}

    def node_of(self, finding: Finding) -> TreeNode | None:
        nodes = self._starts.get(finding.file, [])
        n = bisect_right(nodes, (finding.line, finding.column), key=lambda pair: pair[0])
        return nodes[n - 1][1] if n and finding._excerpt else None

    def fixes(self, finding: Finding) -> Iterator[JsonObject]:
        """Yield fixes. Each has a label, and either an action or a new text for the line."""
        yield from _retypings(finding)
        if self._game and (node := self.node_of(finding)):
            for label, action in _actions(self._game, finding, node, self._overflowing):
                yield {"label": label, "action": msgspec.to_builtins(action)}


def _retypings(finding: Finding) -> Iterator[JsonObject]:
    line, start = finding._excerpt, finding.column - 1
    if meant := re.match(r"did you mean `([^`]+)`", finding.hint):
        for wrong in re.findall(r"`([^`]+)`", finding.message):
            if found := re.compile(rf"(?<![\w-]){re.escape(wrong)}(?![\w-])").search(line, start):
                text = line[: found.start()] + meant[1] + line[found.end() :]
                yield {"label": f"Change to “{meant[1]}”", "was": line, "line": text}
                break
    elif (quoted := re.search(r"in quotes: ([\"'])(.+)\1$", finding.hint)) and quoted[2] in line:
        text = line.replace(quoted[2], f"{quoted[1]}{quoted[2]}{quoted[1]}", 1)
        yield {"label": "Put it in quotes", "was": line, "line": text}


def _actions(
    game: EditableGame, finding: Finding, node: TreeNode, overflowing: set[str]
) -> Iterator[tuple[str, Action]]:
    code, block = finding.code, block_of(node.at)
    around = [node, *node.ancestors()]
    owner = next((n for n in around if n.shape and issubclass(n.shape, Element)), None)
    if "/grid/" in node.at and (key := re.search(r"write (.+?) here", finding.hint)):
        yield f"Change to “{key[1]}”", SetValue(at=node.at, value=key[1].strip("`"))
    if finding._overflow:
        yield from remedies(model_of(game), finding._overflow, overflowing)
    elif code == "missing-key" and block.startswith("cards/"):
        yield from _first_block(game, block)
    elif code == "unplaced":
        for card in model_of(game).cards[:3]:
            for name, face in card.faces.items():
                title = heading(card).source + (f" ({name})" if name else "")
                at = f"{card.at}/{name}" if name else face.at
                yield f"Put it on {title}", PlaceBlock(at=at, block=block.partition("/")[2])
    elif code == "roll-off-table":
        nearest = SetValue(at=f"{block}/beyond/all", value="nearest")
        yield "Use the nearest result", nearest
    elif code == "dead-end" and owner:
        yield "End the chart here", SetValue(at=f"{owner.at}/end", value="true")
    elif code == "unknown-code" and (named := re.search("`([^`]+)`", finding.message)):
        entry = AddItem(at=f"{block}/legend", name=named[1], value=MEANING)
        yield f"Add {named[1]} to the legend", entry
    elif code in _REMOVED_BY:
        yield _REMOVED_BY[code], Delete(at=node.at)
    if CODES[code].waivable and code not in _REMOVED_BY and owner:
        # A finding about a grid, a list or a whole game is allowed on what contains it.
        at = f"{owner.at}/allow".lstrip("/")
        yield "This is intended", AddItem(at=at, name=code, value="This is intended.")


def _first_block(game: EditableGame, at: str) -> Iterator[tuple[str, Action]]:
    """Yield the fixes for a card that has nothing on its front."""
    nodes = game.tree.nodes
    if any(nodes[key].children for key in (f"{at}/front/blocks", f"{at}/blocks") if key in nodes):
        return
    face = at if f"{at}/blocks" in nodes else f"{at}/front"
    back = nodes.get(f"{at}/back/blocks")
    if back and back.children and (block := nodes.get(f"{back.children[0].at}/block")):
        move = PlaceBlock(at=face, block=block.value, source=back.children[0].at)
        yield "Move a block from the back", move
    yield "Add a note to it", AddBlock(at=face, kind="note", title="Notes")
    yield "Delete the card", Delete(at=at)
