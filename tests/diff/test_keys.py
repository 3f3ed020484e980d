"""Players have never seen the format, so the sheet has their words for each of its keys."""

from dataclasses import fields
from typing import Literal, get_args, get_origin, get_type_hints

from aidcard.diff.keys import is_layout, phrase_for
from aidcard.diff.revision import IGNORED_FIELDS
from aidcard.model.base import Shape, key_of
from aidcard.model.game import Game
from aidcard.model.phrases import Phrases

# What is in these is told by its own kind, or in a sentence.
UNNAMED = {"name", "from", "max", "per", "dice", "theme", "icons", "numbers"}
UNNAMED |= {"books", "cards", "displays", "flows", "sequences"}


def parts_of(hint):
    yield hint
    for each in get_args(hint) if get_origin(hint) is not Literal else ():
        yield from parts_of(each)


def test_each_key_and_each_of_its_words_has_a_phrase_or_is_layout():
    say, kinds, bare = Phrases("en", {}), [Game], set()
    for kind in kinds:
        hints = get_type_hints(kind)
        for name in {each.name for each in fields(kind)} - IGNORED_FIELDS:
            if is_layout(object.__new__(kind), key := key_of(name)):
                continue
            parts = list(parts_of(hints[name]))
            kinds += {p for p in parts if isinstance(p, type) and issubclass(p, Shape)} - {*kinds}
            words = [word for p in parts if get_origin(p) is Literal for word in get_args(p)]
            bare |= {each for each in (key, *words * (key != "plus")) if not phrase_for(say, each)}
    assert len(kinds) > 30 and bare == UNNAMED
