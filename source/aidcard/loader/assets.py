"""Read the images, fonts and layouts that a game uses."""

from collections.abc import Callable, Iterable
from math import inf
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

from aidcard.analysis.pictures import picture_uses
from aidcard.diagnostics import Problem, SourceMap
from aidcard.loader.layouts import read_layouts
from aidcard.loader.pictures.images import Images, font_faces
from aidcard.loader.pictures.reducing import pixels_needed, reduced
from aidcard.model.assets import Assets, CustomFonts, Image
from aidcard.model.base import File, ParseError
from aidcard.model.book import Figure
from aidcard.model.card import Steering
from aidcard.model.game import Game
from aidcard.model.markup import BUNDLED
from aidcard.model.translation import PictureSwap
from aidcard.model.walk import walk
from aidcard.syntax import files

T = TypeVar("T")
Faces = dict[tuple[bool, bool], bytes]


def read_assets(
    game: Game, places: SourceMap, root: Path, swaps: Iterable[PictureSwap] = ()
) -> tuple[Assets, list[Problem]]:
    """Read the files that a game names. `swaps` are those of the language that it is in."""
    layouts, problems = read_layouts(game.theme.layouts, places, root)
    reader = Images(root)
    # Errors are cached too, so that a large damaged file is not read again for each use.
    results: dict[Path, Image | ParseError] = {}

    def read(name: str, at: str, parse: Callable[[Path], T], needle: str = "") -> T | None:
        try:
            return parse(files.first_inside(root, places.folders(at), name))
        except ParseError as error:
            problems.append(Problem(error.code, at, str(error), error.hint, needle))
            return None

    swapped: dict[Path, Path] = {}

    def image(path: Path) -> Image:
        path = swapped.get(path.resolve(), path)
        if (real := path.resolve()) not in results:
            try:
                results[real] = reader.of_file(path)
            except ParseError as error:
                results[real] = error
        if isinstance(found := results[real], ParseError):
            raise found
        return found

    def faces(file: File | None) -> Faces:
        return (read(file.name, file.at, _faces) if file else None) or {}

    def checked_path(path: Path) -> Path:
        image(path)
        return path.resolve()

    pairs = [[read(f.name, f.at, checked_path) for f in (s.name, s.file)] for s in swaps]
    swapped |= {old: new for old, new in pairs if old and new}
    images: dict[tuple[str, str], Image | None] = {}
    # For each image, the most pixels of height that any use needs.
    needed: dict[Image, float] = {}
    for use in (use for use in picture_uses(game) if not BUNDLED.fullmatch(use.key[1])):
        if use.key not in images:
            at, typed = use.key
            images[use.key] = read(unquote(typed), at, image, typed)
        if found := images[use.key]:
            height = inf if use.own_size else pixels_needed(use.look, found)
            needed[found] = max(needed.get(found, 0), height)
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
    picture_files = [theme.logo, theme.wordmark, theme.banner, theme.background]
    picture_files += (*theme.footer_logos, *(book.cover for book in game.books))
    picture_files += (art for book in game.books for art in (book.front_cover, book.back_cover))
    picture_files += (page.banner for page in walk(game, Steering))
    picture_files += (figure.image for book in game.books for figure in walk(book, Figure))
    pictures = {f.at: found for f in picture_files if f and (found := read(f.name, f.at, image))}
    needed |= dict.fromkeys(pictures.values(), inf)
    small = {found: reduced(found, height) for found, height in needed.items()}
    in_texts = {key: small[found] for key, found in images.items() if found}
    return Assets(in_texts, pictures, fonts, layouts), problems


def _faces(path: Path) -> Faces:
    return font_faces(files.read_bytes(path, files.LARGEST_ASSET), f"`{path.name}`")
