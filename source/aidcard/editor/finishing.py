"""Makes the files that the editor offers to download, and marks revisions as released.

Each job runs in a worker, and writes only to a temporary folder.
"""

import io
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

import msgspec

from aidcard import api
from aidcard.diagnostics import GameError
from aidcard.editing import EditableGame, EditError, Insert
from aidcard.editor.actions import Action, Done
from aidcard.editor.actions.base import model_of, unique
from aidcard.editor.uploads import safe_name
from aidcard.errata.comparing import compare
from aidcard.errata.listing import lines_of
from aidcard.layout.card.record import RECORD_FILE
from aidcard.model.base import ParseError
from aidcard.project.games import load_valid
from aidcard.project.named_files import named_by
from aidcard.syntax import files
from aidcard.tasks.errata import ErrataOptions, errata
from aidcard.tasks.export import ExportOptions, export
from aidcard.tasks.impose import CannotImpose, ImposeOptions, impose

_RELEASES = "releases"


@dataclass(frozen=True)
class Made:
    files: dict[str, bytes] = field(default_factory=dict, repr=False)
    remarks: tuple[str, ...] = ()
    # Why nothing was made.
    errors: tuple[str, ...] = ()
    # What may print badly.
    warnings: tuple[str, ...] = ()


class Job(msgspec.Struct, tag=True, tag_field="make", kw_only=True, forbid_unknown_fields=True):
    language: str | None = None

    def run(self, game: Path, root: Path | None) -> Iterator[Made]:
        with tempfile.TemporaryDirectory() as out:
            try:
                yield self._make(game, root, Path(out))
            except GameError as error:
                errors = (f for f in error.findings if f.severity == "error")
                yield Made(errors=tuple(f"{f.message}; {f.hint}" for f in errors))
            except (CannotImpose, ValueError) as error:
                yield Made(errors=(str(error),))

    def _make(self, game: Path, root: Path | None, out: Path) -> Made:
        raise NotImplementedError


class Pdfs(Job, kw_only=True):
    paper: Literal["letter", "a4"] | None = None
    bleed: str | None = None
    ink_saver: bool = False

    def _make(self, game: Path, root: Path | None, out: Path) -> Made:
        theme: Literal["ink-saver"] | None = "ink-saver" if self.ink_saver else None
        built = api.build(
            game,
            out,
            paper=self.paper,
            bleed=self.bleed,
            theme=theme,
            only="pdf",
            language=self.language,
            root=root,
        )
        pdfs = [output.path for output in built.outputs if output.path.suffix == ".pdf"]
        return Made(_contents(pdfs), _remarks(built))


class ShopFiles(Job, kw_only=True):
    shop: str
    paper: Literal["letter", "a4"] | None = None
    crop_marks: bool = False
    profile: bytes | None = None

    def _make(self, game: Path, root: Path | None, out: Path) -> Made:
        # No game's output folder has a name that starts with a dot.
        profile = out / ".profile.icc" if self.profile else None
        if profile and self.profile:
            profile.write_bytes(self.profile)
        try:
            built = api.build(
                game,
                out,
                paper=self.paper,
                shop=self.shop,
                language=self.language,
                profile=profile,
                crop_marks=self.crop_marks,
                root=root,
            )
        except ParseError as error:
            message = str(error).replace(f"`{profile}`", "the chosen file")
            return Made(errors=(f"{message}; {error.hint}",))
        paths = [output.path for output in built.outputs]
        are_pictures = any(path.suffix == ".png" for path in paths)
        name = f"{paths[0].parent.name}-{self.shop}" if paths else ""
        # The editor shows the game's own warnings already.
        known = api.check(game, root=root)
        found = (f for f in built.findings if f.severity == "warning" and f not in known)
        return Made(
            _zipped(paths, name) if are_pictures else _contents(paths),
            _remarks(built),
            warnings=tuple(f"{finding.message}; {finding.hint}" for finding in found),
        )


class Website(Job, kw_only=True):
    single_file: bool = False

    def _make(self, game: Path, root: Path | None, out: Path) -> Made:
        language = self.language if self.single_file else "all"
        built = api.build(
            game, out, public=True, single_file=self.single_file, language=language, root=root
        )
        paths = [output.path for output in built.outputs if output.path.name != RECORD_FILE]
        return Made(_zipped(paths, f"{paths[0].parent.name}-web"), _remarks(built))


class Sheets(Job, kw_only=True):
    card: str | None = None
    layout: Literal["grid", "fold", "booklet", "poster"] = "grid"
    paper: Literal["letter", "a4", "tabloid", "a3"] | None = None
    copies: Annotated[int, msgspec.Meta(ge=1, le=100)] = 1

    def _make(self, game: Path, root: Path | None, out: Path) -> Made:
        options = ImposeOptions(
            layout=self.layout, paper=self.paper, copies=self.copies, language=self.language
        )
        made = impose(game, self.card, options, out, root)
        sides = f"on both sides, flipped on the {made.flip} edge" if made.flip else "on one side"
        advice = f"print at 100% on {made.paper.capitalize()} paper, {sides}"
        return Made(_contents([made.path]), (advice, *made.remarks))


class Export(Job, kw_only=True):
    to: Literal["json", "csv", "markdown", "mermaid", "png", "foundry", "vassal", "tts"]
    base_url: str = ""

    def _make(self, game: Path, root: Path | None, out: Path) -> Made:
        language = None if self.to == "json" else self.language
        url = self.base_url and self.base_url.removesuffix("/") + "/"
        made = export(
            game, ExportOptions(to=self.to, base_url=url or None, language=language), out, root
        )
        if not made.paths:
            return Made(errors=("the game has nothing that this format can hold",))
        # The other remarks are about the command's options and the temporary folder.
        remarks = tuple(f"left out: {line}" for line in made.left_out)
        return Made(_zipped(list(made.paths), f"{made.paths[0].parts[-3]}-{self.to}"), remarks)


class Changes(Job, kw_only=True):
    since: str

    def _make(self, game: Path, root: Path | None, out: Path) -> Made:
        return Made(remarks=tuple(filter(None, lines_of(compare(self.since, str(game), root)))))


class Errata(Job, kw_only=True):
    since: str
    strike: bool = False

    def _make(self, game: Path, root: Path | None, out: Path) -> Made:
        made = errata(
            game, self.since, out, ErrataOptions(strike=self.strike, language=self.language), root
        )
        return Made(_contents([output.path for output in made.outputs]), made.remarks)


class ReleaseCopy(Job):
    """Copy the game's files, its main one first, with the record of panels that patches need."""

    def _make(self, game: Path, root: Path | None, out: Path) -> Made:
        loaded = load_valid(game, root).loaded
        paths = {path.resolve() for path in named_by(game, loaded.root, loaded) if path.is_file()}
        # The copy of a game in a series has what it uses of the others too.
        folder = Path(os.path.commonpath([path.parent for path in paths]))
        main = game.resolve().relative_to(folder)
        built = api.build(game, out, only="pdf", root=root)
        record = (output.path for output in built.outputs if output.path.name == RECORD_FILE)
        copies = {main: game} | {path.relative_to(folder): path for path in paths}
        copies |= {main.with_name(RECORD_FILE): path for path in record}
        return Made({name.as_posix(): path.read_bytes() for name, path in copies.items()})


AnyJob: TypeAlias = Pdfs | ShopFiles | Website | Sheets | Export | Changes | Errata


class _ListRevision(Action, kw_only=True):
    name: str
    source: str

    def apply(self, game: EditableGame) -> Done:
        if any(release.name.source == self.name for release in model_of(game).revisions):
            raise EditError(f"“{self.name}” is released already", "give this revision a new name")
        return Done(game.edited(Insert("revisions", self.source, self.name)), "")


def store_release(game: Path, name: str, copy: Made) -> tuple[Path, Action]:
    """Write a copy of the game. Return its folder, and the action that lists it as a revision."""
    releases = files.inside(game.parent, game.parent, _RELEASES)
    releases.mkdir(exist_ok=True)
    folder = releases / unique(
        safe_name(name, "release"), {p.name for p in releases.iterdir()}, "-"
    )
    folder.mkdir()
    try:
        for path, data in copy.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    source = f"{_RELEASES}/{folder.name}/{next(iter(copy.files))}"
    return folder, _ListRevision(at="revisions", name=name, source=source)


def _remarks(built: api.Build) -> tuple[str, ...]:
    """Say so if a translation is incomplete, since the editor may be showing another language."""
    is_incomplete = any(finding.code.endswith("-translation") for finding in built.findings)
    warning = "a translation is not up to date, so some source text prints in it; see Translate"
    return (warning, *built.remarks) if is_incomplete else built.remarks


def _contents(paths: list[Path]) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in paths}


def _zipped(paths: list[Path], name: str) -> dict[str, bytes]:
    """Return one file as it is, and several as a ZIP file."""
    if len(paths) == 1:
        return _contents(paths)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path in paths:
            archive.write(path, f"{name}/{path.relative_to(paths[0].parent).as_posix()}")
    return {f"{name}.zip": data.getvalue()}
