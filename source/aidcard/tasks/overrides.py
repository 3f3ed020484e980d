"""`overrides`: lists what a game changes in its base, and accepts the base's own changes."""

from pathlib import Path

from aidcard.diagnostics import GameError
from aidcard.model.base import ParseError
from aidcard.project.games import load_and_check
from aidcard.project.overrides import OverrideStatus, new_record, override_statuses, save_record
from aidcard.project.saving import cannot_save


def overrides(game: str, root: Path | None, *, accept: bool) -> list[OverrideStatus]:
    """Return the game's overrides as they were before `accept`, or raise `GameError`."""
    checked = load_and_check(game, root)
    loaded = checked.loaded
    if not loaded.base:
        hint = "give it a line such as `extends: ../series`"
        raise cannot_save(loaded.file, "this game extends no other", hint, "missing-key")
    # What could not be merged would drop out of the record.
    if accept and (errors := [f for f in loaded.findings if f.severity == "error"]):
        raise GameError(errors)
    try:
        statuses = override_statuses(loaded)
        save_record(new_record(loaded, None) if accept else {})
    except ParseError as error:
        raise cannot_save(loaded.file, str(error), error.hint, error.code) from error
    except OSError as error:
        message = f"cannot write to `{error.filename}`: {error.strerror}"
        raise cannot_save(loaded.file, message, "check that you may change the folder") from error
    return [status for status in statuses if status.is_listed]
