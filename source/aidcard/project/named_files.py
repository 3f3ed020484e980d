"""Lists the files that a game is made of. Some of them may be missing."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from aidcard.diagnostics import Source, Span
from aidcard.loader import LoadedGame
from aidcard.loader.extending.layers import OVERRIDES, TRANSLATIONS
from aidcard.loader.includes import IncludeReader
from aidcard.loader.pictures.images import Images
from aidcard.model.assets import Image
from aidcard.model.base import File, ParseError
from aidcard.model.markup import BUNDLED
from aidcard.model.text import Line
from aidcard.model.walk import walk
from aidcard.resources import layout_names
from aidcard.syntax import files


def named_by(file: Path, root: Path, loaded: LoadedGame | None) -> Iterator[Path]:
    """Yield the paths of a game's YAML files, pictures, fonts and templates.

    If loading crashed, pass None as `loaded` to get only the YAML files.
    """
    yield file
    if not loaded:
        (includes := IncludeReader(root, {})).gather(file, Span(Source("")))
        yield from includes.files
        return
    yield from loaded.files
    for layer in loaded.layers:
        folder = layer.beside(TRANSLATIONS)
        yield from (layer.beside(OVERRIDES), folder, *folder.glob("*.po"))
    if not (game := loaded.game):
        return

    def locate(name: str, at: str) -> Iterator[Path]:
        with suppress(ParseError):
            yield files.first_inside(root, loaded.places.folders(at), name)

    assets = _AssetLister(root)
    for node in walk(game, object):
        if isinstance(node, File):
            assets.add(locate(node.name, node.at))
        elif isinstance(node, Line):
            for image in (
                run.image for run in node.runs if run.image and not BUNDLED.fullmatch(run.image)
            ):
                assets.add(locate(unquote(image), node.at))
    yield from assets.paths
    layouts = game.theme.layouts or File("layouts")
    for folder in locate(layouts.name, layouts.at):
        # Folders are listed too, because a folder's date changes when a file is added to it.
        subfolders = [path for path in folder.glob("*") if path.is_dir()]
        yield from (folder, *subfolders)
        yield from (path for name in layout_names() if (path := folder / name).parent in subfolders)


class _AssetLister(Images):
    """Collects the paths of images, including those that an SVG refers to."""

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.paths: set[Path] = set()

    def add(self, paths: Iterator[Path]) -> None:
        for path in paths:
            with suppress(ParseError):
                self.of_file(path)

    def of_file(self, path: Path, depth: int = 0, looks: object = None) -> Image:
        is_new = path not in self.paths
        self.paths.add(path)
        if is_new and path.suffix.lower() == ".svg":
            super().of_file(path, depth)
        return Image("image/png", b"")
