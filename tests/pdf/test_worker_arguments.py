"""One thread pickles a worker's arguments while another prints from the same objects."""

import io
import pickle
from dataclasses import fields, is_dataclass
from functools import cached_property

import pytest

import aidcard
from aidcard.model.text import Line
from aidcard.pdf import card
from aidcard.pdf.book import scheduler, whole
from aidcard.resources import GAMES
from aidcard.runtime.workers import WorkerPool, WorkerStopped


def self_changing_types(value):
    """Return the types in a value's pickle that store results on first use, and pickle them."""
    types = set()

    class TypeCollector(pickle.Pickler):
        def reducer_override(self, item):
            types.add(type(item))
            return NotImplemented

    def stores_results(kind):
        members = (member for base in kind.__mro__ for member in vars(base).values())
        has_extra_fields = is_dataclass(kind) and not all(field.init for field in fields(kind))
        return has_extra_fields or any(isinstance(member, cached_property) for member in members)

    def pickles_everything(kind):
        return kind.__reduce__ is object.__reduce__ and kind.__getstate__ is object.__getstate__

    TypeCollector(io.BytesIO()).dump(value)
    return {kind for kind in types if stores_results(kind) and pickles_everything(kind)}


def test_a_cached_property_is_detected():
    assert self_changing_types([{"a": Line("text")}]) == {Line}


@pytest.mark.parametrize("game", sorted(file.parent.name for file in GAMES.glob("*/game.yaml")))
def test_nothing_that_is_sent_to_a_worker_changes_itself(game, tmp_path, monkeypatch):
    sent = []

    def record_face(pool, function, *arguments, may_spawn):
        sent.append(arguments)
        return card.PrintedFace(None, (), (), (WorkerStopped.problem,), card.CardRecord())

    def record_book(self):
        sent.append((self.book, self.format))
        return scheduler.PrintedText([], [], 0, 0, {}, None)

    monkeypatch.setattr(WorkerPool, "call", record_face)
    monkeypatch.setattr(scheduler.ChunkScheduler, "run", record_book)
    monkeypatch.setattr(whole, "merge", lambda *_: b"")
    with pytest.raises(aidcard.GameError, match="background process"):
        aidcard.build(game, tmp_path, only="pdf")
    assert sent and self_changing_types(sent) == set()
