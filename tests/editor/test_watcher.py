import os
import time
from threading import Event, Timer

from aidcard.editor.preview import watcher as watcher_module
from aidcard.editor.preview.watcher import Watcher
from aidcard.project.games import load_and_check, try_load_and_check
from aidcard.project.named_files import named_by
from helpers import write


def test_every_file_that_a_game_names_is_watched_even_if_missing(tmp_path):
    write(tmp_path, "include: [deep/gone.yaml]", "parts/more.yaml")
    file = write(tmp_path, "include: [parts/more.yaml]")
    named = set(named_by(file, tmp_path, try_load_and_check(file, None)))
    others = "parts/more.yaml", "parts/deep/gone.yaml", "translations", "overrides.json"
    assert named == {file, *(tmp_path / name for name in others)}
    write(
        tmp_path,
        "notes: {a: {text: '![x](art/a%20b.png) ![y](../../out.png)'}}",
        "parts/deep/gone.yaml",
    )
    write(tmp_path, "", "look/styles/extra.css")
    theme = "theme: {logo: logo.svg, font: [a.ttf], layouts: look}"
    write(
        tmp_path, f"include: [parts/more.yaml]\n{theme}\nnotes: {{b: {{text: '![z](../no.png)'}}}}"
    )
    named = set(named_by(file, tmp_path, load_and_check(file, None).loaded))
    wanted = ["parts/deep/art/a b.png", "parts/deep/../../out.png", "logo.svg", "a.ttf", "look"]
    wanted += ["look/styles", "look/styles/extra.css"]
    assert named >= {tmp_path / name for name in wanted}
    assert all(path.resolve().is_relative_to(tmp_path) for path in named)


def test_a_newly_named_file_may_have_changed_since_it_was_read(tmp_path, monkeypatch):
    monkeypatch.setattr(watcher_module, "_DATE_LAG", 0.01)
    old, watcher = write(tmp_path, "", "old.yaml"), Watcher([])
    time.sleep(0.03)
    watcher.reset()
    watcher.watch([old, tmp_path / "missing.yaml"])
    assert not watcher.has_changed()
    watcher.watch([old, write(tmp_path, "", "new.yaml")])
    assert watcher.wait_for_change(Event())


def test_a_file_that_is_moved_away_is_waited_for(tmp_path, monkeypatch):
    monkeypatch.setattr(watcher_module, "_SAVE_TIMEOUT", 60)
    watcher = Watcher([file := write(tmp_path, "notes: {}")])
    watcher.reset()
    backup = file.rename(tmp_path / "play.yaml~")
    Timer(0.05, backup.rename, [file]).start()
    assert watcher.wait_for_change(Event()) and file.exists()


def test_a_file_with_a_coarse_date_is_read_once_more(tmp_path, monkeypatch):
    now, watcher = int(time.time()), Watcher([file := write(tmp_path, "")])
    os.utime(file, (now, now))
    monkeypatch.setattr(time, "time", lambda: now + 0.5)
    watcher.reset()
    monkeypatch.setattr(time, "time", lambda: now + 2.5)
    assert watcher.has_changed()
