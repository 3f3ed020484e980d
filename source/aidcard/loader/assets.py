"""The images and fonts that a game names."""

import io
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from aidcard.diagnostics import Problem, SourceMap
from aidcard.fonts import is_font
from aidcard.loader import files
from aidcard.model.base import Misread
from aidcard.model.game import Assets, Game, Image
from aidcard.model.text import Line
from aidcard.model.walk import walk

MOST_PIXELS = 50_000_000


def read_assets(game: Game, places: SourceMap, root: Path) -> tuple[Assets, list[Problem]]:
    problems = []
    images: dict[tuple[str, str], Image] = {}
    known: dict[Path, Image] = {}
    fonts = []

    def find(name: str, at: str) -> Path:
        return files.inside(root, Path(places.span(at).source.name).parent, name)

    for line in walk(game, Line):
        for typed in (run.image for run in line.runs if run.image):
            try:
                path = find(unquote(typed), line.at)
                images[line.at, typed] = known[path] = known.get(path) or _image(path)
            except Misread as misread:
                problems.append(Problem(misread.code, line.at, str(misread), misread.hint, typed))
    for file in game.theme.extra_fonts:
        try:
            data = files.read_bytes(find(file.name, file.at), files.LARGEST_ASSET)
            if not is_font(data):
                raise Misread(f"`{file.name}` is not a font", "name a .ttf or .otf file")
            fonts.append(data)
        except Misread as misread:
            problems.append(Problem(misread.code, file.at, str(misread), misread.hint))
    return Assets(images, tuple(fonts)), problems


def _image(path: Path) -> Image:
    from PIL import Image as pillow

    data = files.read_bytes(path, files.LARGEST_ASSET)
    too_large = Misread(
        f"`{path.name}` is too large", f"an image has at most {MOST_PIXELS:,} pixels", "too-large"
    )
    try:
        if path.suffix.lower() == ".svg":
            if ElementTree.fromstring(data).tag.endswith("svg"):
                return Image("image/svg+xml", data)
        else:
            with pillow.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"]) as picture:
                if picture.width * picture.height <= MOST_PIXELS:
                    picture.load()
                    return Image(f"image/{str(picture.format).lower()}", data)
            raise too_large
    except pillow.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, LookupError):
        pass
    raise Misread(f"`{path.name}` is not an image that can be read", "save it as PNG, JPEG or SVG")
