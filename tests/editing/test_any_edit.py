"""Random edits of real games. The model, which `editing` never looks at, is the oracle."""

import re
from collections import Counter
from difflib import SequenceMatcher
from random import Random

import pytest

from aidcard.editing import EditableGame, Insert, Move, Remove, Set
from aidcard.loader.source_tree import Kind
from aidcard.model.text import Cell, Line
from aidcard.model.walk import walk
from aidcard.resources import GAMES

NAMES = sorted(folder.name for folder in GAMES.iterdir())
WORDS = [
    "Roll",
    "a: b",
    "#1",
    "x # y",
    "[[link]]",
    "it's",
    '"so"',
    "a, b",
    "{c}",
    "é≥",
    "-",
    "*b*",
    "\\",
]
EDITS = 12


def load(name):
    return EditableGame(name, GAMES / name / "game.yaml")


def texts(game):
    return [line.source for line in walk(game.loaded.game, Line)]


def comments(game):
    return sorted(re.findall(r"(?m)^ *(# .*)", b"\n".join(game.contents.values()).decode()))


def changed_lines(old, new):
    count = 0
    for before, after in new.changes_since(old).values():
        lines = before.splitlines(), after.splitlines()
        opcodes = SequenceMatcher(None, *lines, autojunk=False).get_opcodes()
        count += sum(end - start for tag, start, end, *_ in opcodes if tag != "equal")
    return count


def lists(game):
    # The steps of a procedure are tables, not texts.
    nodes = (n for n in game.tree.nodes.values() if not n.at.startswith("procedures/"))
    return [n for n in nodes if n.kind is Kind.LIST and n.name in ("steps", "rules", "notes")]


@pytest.mark.parametrize("name", NAMES)
def test_every_text_of_the_model_has_a_node(name):
    game = load(name)
    tree = game.tree
    for line in walk(game.loaded.game, Line):
        if line.at in tree.keys:
            assert tree.keys[line.at].name == line.source
        elif line.at in tree.columns:
            assert {cell.name for cell in tree.columns[line.at]} == {line.source}
        elif line.at in tree.substrings:
            node, start, end = tree.substrings[line.at]
            assert node.value[start:end] == line.source
        elif line.source or line.at in tree.nodes:
            node = tree.nodes[line.at]
            typed = (node.children[0] if node.children else node).value
            is_list = node.children and isinstance(line, Cell)
            assert typed.strip() == line.source.strip() or is_list or "/icons/" in line.at, line.at


@pytest.mark.parametrize("name", NAMES)
def test_any_text_can_be_set(name):
    game, random = load(name), Random(name)
    lines = [line for line in walk(game.loaded.game, Line) if "/icons/" not in line.at]
    # A text that an alias repeats, or a range of values, is several texts that are typed once.
    uses = Counter(game.loaded.places.span(line.at) for line in lines)
    wanted = {}
    for line in random.sample(lines, min(len(lines), 150)):
        if line.at in game.tree.nodes and uses[game.loaded.places.span(line.at)] == 1:
            words = line.source.split(" ")
            words[random.randrange(len(words))] = random.choice(WORDS) + str(len(wanted))
            wanted[line.at] = " ".join(words).strip()
    new = game.edited(*(Set(at, text) for at, text in wanted.items()))
    expected = [wanted.get(line.at, line.source) for line in walk(game.loaded.game, Line)]
    assert texts(new) == expected and comments(new) == comments(game)


@pytest.mark.parametrize("name", NAMES)
def test_an_insertion_changes_no_line_and_its_removal_restores_the_bytes(name):
    game, random = load(name), Random(name)
    explicit = [n for n in lists(game) if n.children and not n.children[0].implicit]
    for parent in random.sample(explicit, min(len(explicit), EDITS)):
        before = random.choice([None, *(child.at for child in parent.children)])
        item = {"id": "added", "text": random.choice(WORDS) + " added"}
        new = game.edited(Insert(parent.at, item, before=before))
        assert sorted(texts(new)) == sorted([*texts(game), item["text"]])
        assert changed_lines(game, new) <= (1 if parent.syntax.bracketed else 0)
        (at,) = (at for at in new.tree.nodes if at.endswith("/added"))
        assert new.edited(Remove(at)).contents == game.contents


@pytest.mark.parametrize("name", NAMES)
def test_a_move_keeps_every_text_and_comment(name):
    game, random = load(name), Random(name)
    original = sorted(texts(game)), comments(game)
    for _ in range(EDITS if lists(game) else 0):
        source = random.choice([parent for parent in lists(game) if parent.children])
        node = random.choice(source.children)
        alike = (n for n in lists(game) if n.name == source.name and node not in n.ancestors())
        target = random.choice(list(alike))
        before = random.choice([None, *(child.at for child in target.children)])
        game = game.edited(Move(node.at, target.at, before))
        assert (sorted(texts(game)), comments(game)) == original
