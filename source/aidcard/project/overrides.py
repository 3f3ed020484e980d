"""Notices when a base changes under a game that extends it.

A file beside the game records what the base said at each override, when the author last saw it.
"""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import msgspec

from aidcard.diagnostics import Finding, Problem, Source, Span
from aidcard.diff.matching import word_changes
from aidcard.loader import LoadedGame
from aidcard.loader.extending.layers import OVERRIDES, Layer
from aidcard.loader.extending.overrides import Override
from aidcard.model.base import ParseError
from aidcard.resources import GAMES
from aidcard.runtime.replacing import locked, replace_all
from aidcard.syntax import files

# For each game, by its path from this one: what the base said at each override, or None.
Record = dict[str, dict[str, str | None]]
State = Literal["same", "changed", "gone", "unrecorded"]
_OWN = "."
_ACCEPT = "run `aidcard overrides` with `--accept`"


@dataclass(frozen=True)
class OverrideStatus:
    override: Override
    state: State
    # The game that has the override, as the record names it, and what the record has for it.
    owner: str
    recorded: str | None

    @property
    def is_own(self) -> bool:
        return self.owner == _OWN

    @property
    def is_flagged(self) -> bool:
        return self.state in ("changed", "gone")

    @property
    def is_listed(self) -> bool:
        """Whether the author needs to see it."""
        return self.is_flagged or (self.is_own and self.override.kind != "names")

    @property
    def change(self) -> str:
        return word_changes(self.recorded or "", self.override.base_text or "")


def override_statuses(loaded: LoadedGame) -> list[OverrideStatus]:
    """Compare each override with its record. Raise `ParseError` if a record cannot be read."""
    found = []
    outermost = _read(loaded.layers[-1], loaded.root) if loaded.base else {}
    for layer in loaded.layers[1:]:
        owner = _OWN if layer is loaded.layers[-1] else _name(layer, loaded.layers[-1])
        record = _read(layer, loaded.root).get(_OWN, {}) | outermost.get(owner, {})
        for override in {override.name: override for override in layer.overrides}.values():
            was, state = record.get(override.name), _state(override, record)
            found.append(OverrideStatus(override, state, owner, was))
    return found


def _state(override: Override, record: dict[str, str | None]) -> State:
    if override.name not in record:
        return "unrecorded"
    if record[override.name] == override.base_text:
        return "same"
    return "gone" if override.base_text is None else "changed"


def override_findings(loaded: LoadedGame) -> Iterator[Finding]:
    try:
        statuses = override_statuses(loaded)
    except ParseError as error:
        span = Span(Source(str(loaded.layers[-1].beside(OVERRIDES))))
        yield span.finding(error.code, str(error), error.hint)
        return
    for status in statuses:
        override, base = status.override, status.override.base_span
        name = override.name.rpartition("/")[2]
        if status.state == "gone":
            hint = f"remove it, or name what the base has now; to keep it as an addition, {_ACCEPT}"
            message = f"the base no longer has the `{name}` that this changes"
            yield override.span.finding("override-gone", message, hint)
        elif status.state == "changed" and base:
            what = "now has this too" if status.recorded is None else "has changed here"
            message = f"the base {what}" + (f": {status.change}" if status.change else "")
            hint = f"see {base.source.name}:{base.line + 1}, correct this to match, and {_ACCEPT}"
            yield override.span.finding("base-changed", message, hint)
    new = [s.override for s in statuses if s.state == "unrecorded" and s.is_own]
    if new := [override for override in new if override.kind in ("changes", "removes")]:
        more = f" or {len(new) - 1} more" if len(new) > 1 else ""
        message = f"there is no record yet of what the base says under this override{more}"
        hint = "build the game once; aidcard can then tell you when the base changes"
        yield new[0].span.finding("unrecorded-override", message, hint)


def explain_removal(problem: Problem, loaded: LoadedGame) -> Problem:
    """Say why an id is unknown, if the game itself has removed it from its base."""
    name = re.fullmatch(r".* `([^`]+)`", problem.message) if loaded.removed else None
    if not name or not problem.code.startswith("unknown-") or name[1] not in loaded.removed:
        return problem
    span = loaded.removed[name[1]]
    hint = f"{span.source.name}:{span.line + 1} removes it, so override or remove this there too"
    return replace(problem, hint=hint)


def new_record(loaded: LoadedGame, accepted: Collection[str] | None = ()) -> dict[Path, bytes]:
    """Return the file that records all new overrides, unless the one on disk does so already.

    An override whose base has changed keeps its old record, unless its name is in `accepted`.
    None accepts them all.
    """
    # What could not be merged would drop out of the record.
    if any(finding.code == "override-gone" for finding in loaded.findings):
        return {}
    if not loaded.base or (path := loaded.layers[-1].beside(OVERRIDES)).is_relative_to(GAMES):
        return {}
    old, record = _read(loaded.layers[-1], loaded.root), Record()
    for status in override_statuses(loaded):
        name, before = status.override.name, old.get(status.owner, {})
        if status.is_flagged and accepted is not None and name not in accepted:
            kept = {n: was for n, was in before.items() if f"{n}/".startswith(f"{name}/")}
            record.setdefault(status.owner, {}).update(kept)
        elif status.is_own or status.is_flagged or name in before:
            record.setdefault(status.owner, {})[name] = status.override.base_text
    data = msgspec.json.format(msgspec.json.encode(record, order="sorted"), indent=1) + b"\n"
    return {path: data} if record != old else {}


def save_record(record: dict[Path, bytes]) -> None:
    """Raise `OSError` if the record cannot be written."""
    with locked(path.parent for path in record):
        replace_all(record)


def record_quietly(record: dict[Path, bytes]) -> None:
    """A game in a folder that cannot be written still builds, and `check` notes the lack."""
    with suppress(OSError):
        save_record(record)


def _name(layer: Layer, outermost: Layer) -> str:
    return Path(os.path.relpath(layer.file, outermost.file.parent)).as_posix()


def _read(layer: Layer, root: Path) -> Record:
    if not os.path.lexists(path := layer.beside(OVERRIDES)):
        return {}
    data = files.read_bytes(files.inside(root, path.parent, path.name), files.LARGEST_ASSET)
    try:
        return msgspec.json.decode(files.decode_text(data)[0], type=Record)
    except (msgspec.MsgspecError, RecursionError) as error:
        hint = "restore it from a copy; or delete it, build the game, and review its overrides"
        raise ParseError(f"`{path}` is damaged", hint, "syntax") from error
