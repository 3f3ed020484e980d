"""Read the images, fonts and layouts that a game uses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

from aidcard.analysis.pictures import picture_uses
from aidcard.diagnostics import Problem, SourceMap
from aidcard.loader.layouts import read_layouts
from aidcard.loader.pictures.images import Images, font_faces
from aidcard.model.assets import Assets, CustomFonts, Image
from aidcard.model.base import File, ParseError
from aidcard.model.book import Figure
from aidcard.model.card import Steering
from aidcard.model.game import Game
from aidcard.model.markup import BUNDLED
from aidcard.model.pictures import PictureLength, PictureLook
from aidcard.model.translation import PictureSwap
from aidcard.model.walk import walk
from aidcard.runtime.cache import Cache
from aidcard.syntax import files

T = TypeVar("T")
Faces = dict[tuple[bool, bool], bytes]


def read_assets(
    game: Game, places: SourceMap, root: Path, swaps: Iterable[PictureSwap] = ()
) -> tuple[Assets, list[Problem]]:
    """Read the files that a game names. `swaps` are those of the language that it is in."""
    layouts, problems = read_layouts(game.theme.layouts, places, root)

    def read(name: str, at: str, parse: Callable[[Path], T], needle: str = "") -> T | None:
        try:
            return parse(files.first_inside(root, places.folders(at), name))
        except ParseError as error:
            problems.append(Problem(error.code, at, str(error), error.hint, needle))
            return None

    images = _ImageFiles(Images(root, Cache.usual()))
    pairs = [[read(f.name, f.at, images.checked) for f in (s.name, s.file)] for s in swaps]
    images.swapped = {old: new for old, new in pairs if old and new}
    uses = [use for use in picture_uses(game) if not BUNDLED.fullmatch(use.key[1])]
    named = list(_picture_files(game))
    wanted = [(unquote(use.key[1]), use.key[0], None if use.own_size else use.look) for use in uses]
    # A file is reduced as it is read, so all its uses must be known first.
    for name, at, look in (*wanted, *((file.name, file.at, look) for file, look in named)):
        with suppress(ParseError):
            images.add_use(files.first_inside(root, places.folders(at), name), look)
    keys = dict.fromkeys(use.key for use in uses)
    in_texts = {k: found for k in keys if (found := read(unquote(k[1]), k[0], images.read, k[1]))}
    pictures = {f.at: found for f, _ in named if (found := read(f.name, f.at, images.read))}

    def faces(file: File | None) -> Faces:
        return (read(file.name, file.at, _faces) if file else None) or {}

    theme = game.theme
    text: Faces = {}
    for file in theme.font:
        if (new_faces := faces(file)).keys() & text.keys():
            hint = "name one file each for regular, bold, italic and bold italic"
            message = f"`{file.name}` is in the same style as a font before it"
            problems.append(Problem("bad-value", file.at, message, hint))
        text |= new_faces
    if text and (False, False) not in text:
        hint = "add the regular file; a font for headings alone goes under `title-font`"
        problems.append(
            Problem("bad-value", theme.font[0].at, "this font has no regular style", hint)
        )
    fonts = CustomFonts(
        text=text,
        title=[b"", *faces(theme.title_font).values()][-1],
        extra=tuple(data for file in theme.extra_fonts for data in [*faces(file).values()][:1]),
    )
    return Assets(in_texts, pictures, fonts, layouts), problems


class _ImageFiles:
    """Reads each file once, at the size that its uses need."""

    def __init__(self, reader: Images) -> None:
        self._reader = reader
        self.swapped: dict[Path, Path] = {}
        self._looks: dict[Path, set[PictureLook | None]] = defaultdict(set)
        # Errors are kept too, so that a large damaged file is not read again for each use.
        self._results: dict[Path, Image | ParseError] = {}

    def checked(self, path: Path) -> Path:
        self._reader.of_file(path, looks=frozenset())
        return path.resolve()

    def add_use(self, path: Path, look: PictureLook | None) -> None:
        self._looks[self.swapped.get(real := path.resolve(), real)].add(look)

    def read(self, path: Path) -> Image:
        path = self.swapped.get(path.resolve(), path)
        if (real := path.resolve()) not in self._results:
            try:
                self._results[real] = self._reader.of_file(path, looks=frozenset(self._looks[real]))
            except ParseError as error:
                self._results[real] = error
        if isinstance(found := self._results[real], ParseError):
            raise found
        return found


def _picture_files(game: Game) -> Iterator[tuple[File, PictureLook | None]]:
    """Yield the pictures that are not in a text, each with its size if that is set."""
    theme = game.theme
    whole = [theme.logo, theme.wordmark, theme.banner, theme.background, *theme.footer_logos]
    whole += (art for book in game.books for art in (book.cover, book.front_cover, book.back_cover))
    whole += (page.banner for page in walk(game, Steering))
    yield from ((file, None) for file in whole if file)
    for figure in (figure for book in game.books for figure in walk(book, Figure)):
        look = PictureLook(width=PictureLength(figure.width.points)) if figure.width else None
        yield figure.image, look


def _faces(path: Path) -> Faces:
    return font_faces(files.read_bytes(path, files.LARGEST_ASSET), f"`{path.name}`")
