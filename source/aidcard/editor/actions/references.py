"""Keeps references pointing at the same things when ids, numbers, rows and columns change."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

from aidcard.analysis.index import Cited, GameIndex, Named
from aidcard.analysis.odds.results import read_cell
from aidcard.editing import Edit, EditableGame, Remove, Set
from aidcard.editing.writer import OneLine
from aidcard.editor.actions.base import find, model_of, new_id, node_at
from aidcard.model.base import ID, Item, Ref
from aidcard.model.book import Rule
from aidcard.model.markup import LINK
from aidcard.model.table import Area, Table, TableGroup
from aidcard.model.text import Line
from aidcard.model.walk import walk

Axis = Literal["row", "column"]
# The browser names a target that has no id yet by its address, after `@`.
_UNNAMED = re.compile(r"(?:^|(?<=\[\[))@((?:books|sequences)/[^\s\]|]+)")
_NUMBER = re.compile(r"[A-Z]*\d+(?:\.\w+)*")
# The keys that name each kind of thing that a link cannot.
_KEYS_NAMING = {
    "clocks": ("each", "advance", "follows", "bands"),
    "sides": ("side",),
    "groups": ("group",),
}


def with_new_ids(game: EditableGame, text: str) -> tuple[str, list[Edit]]:
    """Return a text with ids in place of addresses, and the edits that give out those ids."""
    ids: dict[str, str] = {}

    def name(match: re.Match[str]) -> str:
        if match[1] not in ids:
            item = find(game, Item, match[1])
            words = getattr(item, "title", None) or getattr(item, "text", None) or Line("")
            ids[match[1]] = item.id or new_id(game, words.source, ids.values())
        return ids[match[1]]

    text = _UNNAMED.sub(name, text)
    return text, [Set(f"{at}/id", name) for at, name in ids.items()]


def with_named_rule(game: EditableGame, at: str, text: str) -> str:
    """Turn a rule's number in an erratum's `about` into its address, for `with_new_ids`.

    A number there cannot follow its rule, since it may mean a rule of the earlier revision.
    """
    if not re.match(r"errata/changes/[^/]+/about", at):
        return text
    found = GameIndex(model_of(game)).link(text, at) if _NUMBER.fullmatch(text) else None
    return f"@{found.rule.at}" if isinstance(found, Cited) and found.rule else text


def links_to(game: EditableGame, at: str) -> list[str]:
    """Return the addresses, outside `at`, that refer to it or to something in it."""
    index, found = GameIndex(model_of(game)), []

    def is_inside(address: str) -> bool:
        return f"{address}/".startswith(f"{at}/")

    def note(name: str, source: str) -> str:
        link = index.link(name, source)
        cited = (link, *link.parts, *link.last) if isinstance(link, Cited) else ()
        things = [link.thing] if isinstance(link, Named) else [c.rule for c in cited if c.rule]
        if not is_inside(source) and any(is_inside(thing.at) for thing in things):
            found.append(source)
        return name

    list(_rewritten(game, note))
    return found


def following_code(game: EditableGame, table: Table, old: str, new: str) -> list[Edit]:
    """Return the edits that give a legend's code its new name in the table's results."""
    if not (grid := table.grid):
        return []
    cells = [cell for row in grid.rows for cell in row.cells]
    if table.roll and table.roll_in == "cells":
        cells = [row.key for row in grid.rows] if table.result_in == "rows" else [*grid.keys]
    known = [entry.name for entry in (*table.legend, *table.footnotes)]
    codes = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    # Links, pictures, settings and tags are matched first, so that they stay as they are.
    whole = r"(?<![0-9])[0-9]+(?![0-9])" if old.isdigit() else "(?!)"
    tokens = re.compile(rf"\[\[.*?\]\]|!\[.*?\)|\{{.*?\}}|<\w+ ?/?>|{whole}|{codes}")
    edits: list[Edit] = []
    for cell in cells:
        plain = "".join(run.text for run in cell.runs if not (run.link or run.image))
        # In a cell that has other words too, the code counts only as a whole word.
        has_words = read_cell(plain, known).unknown
        pattern = re.compile(rf"(?<![\w\[=/:]){re.escape(old)}(?!\w)") if has_words else tokens
        text = pattern.sub(lambda match: new if match[0] == old else match[0], cell.source)
        edits += [Set(cell.at, text.strip())] if text != cell.source else []
    return edits


def _rewritten(game: EditableGame, rewrite: Callable[[str, str], str]) -> Iterator[Edit]:
    """Yield edits that pass each reference's name and address through `rewrite`."""

    def in_link(at: str, link: re.Match[str]) -> str:
        return link[0].replace(link[1].strip(), rewrite(link[1].strip(), at), 1)

    for part in walk(model_of(game), object):
        if isinstance(part, Ref) and (name := rewrite(part.name, part.at)) != part.name:
            yield Set(part.at, name)
        elif isinstance(part, Line) and "[[" in part.source:
            text = LINK.sub(partial(in_link, part.at), part.source)
            yield from [Set(part.at, text)] if text != part.source else []


def following_id(game: EditableGame, item: Item, new: str) -> list[Edit]:
    """Return the edits that make every reference to `item` use its new id."""
    index = GameIndex(model_of(game))
    keys = _KEYS_NAMING.get(item.at.split("/")[-2], ())

    def rewrite(name: str, at: str) -> str:
        key = at.rstrip("0123456789").rstrip("/").rpartition("/")[2]
        if key == "from" or (key == "to" and at.startswith("tables/")):
            return name

        def token(match: re.Match[str]) -> str:
            home, dot, inner = match[0].rpartition(".")
            found = index.link(match[0], at)
            if key in keys or (isinstance(found, Named) and found.thing is item):
                return f"{home}{dot}{new}" if inner == item.id else match[0]
            is_home = isinstance(found, Named) and found.home is item and home == item.id
            return f"{new}.{inner}" if is_home else match[0]

        is_other_kind = any(key in names for names in _KEYS_NAMING.values()) and key not in keys
        pattern = rf"{ID.pattern}(?:\.{ID.pattern})?"
        return re.sub(pattern, token, name) if item.id in name and not is_other_kind else name

    return list(_rewritten(game, rewrite))


def following_numbers(old: EditableGame, new: EditableGame) -> EditableGame:
    """Correct the references that name a rule by a number, if rules have got new numbers."""
    before, after = GameIndex(model_of(old)), GameIndex(model_of(new))

    def rules(index: GameIndex) -> dict[object, list[Rule]]:
        by_words: dict[object, list[Rule]] = defaultdict(list)
        for book in index.game.books:
            for rule in walk(book, Rule):
                by_words[book.id, rule.id, rule.title, rule.text].append(rule)
        return by_words

    now = rules(after)
    moved = {
        rule.at: (before.numbers[rule.at], after.numbers[same.at])
        for words, alike in rules(before).items()
        for rule, same in zip(alike, now[words], strict=False)
        if before.numbers[rule.at] != after.numbers[same.at] and after.numbers[same.at]
    }

    def rewrite(name: str, at: str) -> str:
        cited = before.link(name, at)
        if not isinstance(cited, Cited) or not cited.typed or not cited.book:
            return name
        if at.startswith("errata/") or re.search(r"/(from|to)$", at):
            return name
        numbers = before.book_numbers[cited.book.at]

        def number(match: re.Match[str]) -> str:
            typed = match[0].removeprefix(numbers.book.prefix)
            rule = numbers.known.get(numbers.find(typed) or typed)
            prefix = match[0].removesuffix(typed)
            return prefix + moved[rule.at][1] if rule and rule.at in moved else match[0]

        return _NUMBER.sub(number, name)

    edits = list(_rewritten(new, rewrite)) if moved else []
    return new.edited(*edits) if edits else new


def key_names(table: Table, axis: Axis) -> list[str]:
    assert table.grid
    keys = table.grid.keys if axis == "column" else [row.key for row in table.grid.rows]
    # A key with pictures or several lines is named by the words of its first line.
    words = ("".join(r.text or r.link for r in key.runs if not r.image) for key in keys)
    return [text.strip().partition("\n")[0] for text in words]


def stretch(names: Sequence[str], indexes: Sequence[int]) -> object:
    """Return the YAML value that names some rows or columns."""
    if len(indexes) > 2 and indexes[-1] - indexes[0] == len(indexes) - 1:
        return OneLine({"from": names[indexes[0]], "to": names[indexes[-1]]})
    return tuple(names[n] for n in indexes) if indexes[1:] else names[indexes[0]]


def following_lines(
    old: EditableGame, new: EditableGame, grid: str, axis: Axis, order: Sequence[int]
) -> EditableGame:
    """Make marks, spans and groups cover the same rows or columns as before.

    `order` has the old index of each row or column that the grid now has.
    """
    if not grid.startswith("tables/"):
        return new
    before, after = (find(game, Table, grid.rpartition("/")[0]) for game in (old, new))

    def areas(table: Table) -> list[Area]:
        return [*walk(table, Area), *(group.area for group in table.groups)]

    def covered(table: Table, area: Area) -> list[int]:
        only = TableGroup(row=area.row) if axis == "row" else TableGroup(column=area.column)
        return sorted(table.members(only))

    edits: list[Edit] = []
    emptied = set()
    for was, area in zip(areas(before), areas(after), strict=True):
        members = covered(before, was) if getattr(was, axis) else []
        wanted = [n for n, origin in enumerate(order) if origin in members]
        if members and not wanted:
            emptied.add(node_at(new, area.at))
        elif members and wanted != covered(after, area):
            edits.append(Set(f"{area.at}/{axis}", stretch(key_names(after, axis), wanted)))
    for node in [*emptied]:
        # A mark goes with its last area, and a list with its last item.
        for outer in node.ancestors():
            if outer.at == after.at or not (outer.shape or emptied >= set(outer.children)):
                break
            emptied.add(outer)
    edits += (Remove(node.at) for node in emptied if emptied.isdisjoint(node.ancestors()))
    return new.edited(*sorted(edits, key=repr)) if edits else new
