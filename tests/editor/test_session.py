"""No edit is lost: not to another editor, another tab, a full disk or a killed process."""

import errno
import os
import subprocess
import sys

import pytest

from aidcard.diagnostics import GameError
from aidcard.editing import EditError
from aidcard.editor.actions import Delete, SetValue
from aidcard.editor.session import Session
from helpers import write
from previewing import Client

GAME = "title: T\nnotes:\n  a: One  # why\n  b: Two\n"


@pytest.fixture
def session(tmp_path):
    return Session(write(tmp_path, GAME), None)


def set_text(session, note, text, version=None):
    session.apply(
        SetValue(at=f"notes/{note}/text", value=text), version or session.current().version
    )


def test_an_outside_edit_elsewhere_is_kept(session):
    seen = session.current().version
    session.file.write_text(GAME.replace("Two", "Deux"), "utf-8", newline="\n")
    set_text(session, "a", "Uno", seen)
    assert session.file.read_text("utf-8") == GAME.replace("Two", "Deux").replace("One", "Uno")


@pytest.mark.parametrize("action", [SetValue(at="notes/a/text", value="Uno"), Delete(at="notes/a")])
def test_an_edit_to_what_someone_else_changed_is_refused(session, action):
    seen = session.current().version
    set_text(session, "a", "Eins")
    with pytest.raises(EditError) as refusal:
        session.apply(action, seen)
    assert refusal.value.code == "conflict" and "Eins" in session.file.read_text("utf-8")


def test_undo_never_takes_back_an_outside_edit(session):
    set_text(session, "a", "Uno")
    session.file.write_text(text := GAME.replace("Two", "Deux"), "utf-8")
    with pytest.raises(EditError, match="another program"):
        session.undo()
    assert session.file.read_text("utf-8") == text


def test_a_full_disk_leaves_the_file_and_the_history_as_they_were(session, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = session.file.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(GameError, match="No space"):
        patch.setattr(os, "fsync", full)
        set_text(session, "a", "Uno")
    assert session.file.read_bytes() == before and not session.undoable
    assert list(session.file.parent.iterdir()) == [session.file]
    set_text(session, "a", "Uno")
    assert "Uno  # why" in session.file.read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_broken_file_is_repaired_in_its_own_encoding(session, encoding):
    good = "title: Été à la mer, déjà célèbre\r\nnotes:\r\n  a: [Très bientôt\r\n"
    session.file.write_bytes(good.encode(encoding))
    assert session.current().game is None
    text = session.text_of(session.file)
    with pytest.raises(EditError):
        session.write(session.file, "", "what another tab saw")
    session.write(session.file, text.replace("[", ""), text)
    assert session.file.read_bytes() == good.replace("[", "").encode(encoding)
    assert session.current().game


def test_only_the_games_own_files_can_be_written(session):
    other = write(session.file.parent, "", "other.yaml")
    with pytest.raises(EditError):
        session.write(other, "x", other.read_text("utf-8"))


def test_an_accepted_edit_outlasts_a_killed_process(session):
    call = [sys.executable, "-m", "aidcard", "edit", session.file, "--port", "0", "--no-browser"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True) as process:
        try:
            answer = Client(process.stdout.readline().strip()).act(
                "SetValue", "notes/a/text", value="Uno"
            )
        finally:
            process.kill()
    assert answer["select"] and "a: Uno  # why" in session.file.read_text("utf-8")
