"""Check the names of colours and bundled pictures, the `{…}` in texts, and image files."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from aidcard.analysis.index import Named
from aidcard.analysis.pictures import picture_uses
from aidcard.checks.context import CheckContext
from aidcard.diagnostics import Problem, nearest, suggest
from aidcard.model.assets import Image
from aidcard.model.base import ColourRef, File, ParseError
from aidcard.model.book import Figure
from aidcard.model.bundled_pictures import bundled_picture
from aidcard.model.colours import Colour
from aidcard.model.diagram import DiagramPicture
from aidcard.model.markup import ATTRIBUTES, BUNDLED, Run
from aidcard.model.pictures import USUAL_SIZE, PictureLength
from aidcard.model.scalars import MM
from aidcard.model.text import Line, PictureLine
from aidcard.model.theme import LOGO_HEIGHT, WORDMARK_HEIGHT, Icon
from aidcard.model.walk import walk

MIN_DPI = 150
_FOR_PICTURES = ("height", "width", "left", "right")
_THEME_COLOURS = ("primary", "accent", "paper")
_FLAGS = ("left", "right", "small-caps")
_LIKE_ATTRIBUTES = re.compile(r"[\])]\{\s*\.?([\w-]{4,20})[^{}]{0,200}\}")
# In points: the width of a usual column, and the most that a picture with no size is tall.
_COLUMN, _TALLEST = 85 * MM, 20 * USUAL_SIZE
_POINTS_PER_PIXEL = 72 / 96
# An image, its printed height in points, the address of the use, and the file's name.
_Use = tuple[Image | None, float, str, str]


def check_colours(context: CheckContext) -> Iterator[Problem]:
    for ref in context.every(ColourRef):
        try:
            Colour.parse(ref.name, context.game.colour_names)
        except ParseError as error:
            yield Problem(error.code, ref.at, str(error), error.hint)
    for entry in context.game.theme.cmyk:
        if entry.name not in _THEME_COLOURS and not context.game.colour(entry.name):
            names = *_THEME_COLOURS, *context.game.colour_names
            hint = suggest(entry.name, names, f"write {', '.join(names)}, or hex digits in quotes")
            yield Problem("bad-value", entry.at, f"`{entry.name}` is not a colour", hint)


def check_attributes(context: CheckContext) -> Iterator[Problem]:
    for source, lines in context.texts.items():
        marked_up = "{" in source or ("[" in source and ":" in source)
        for line in (line for line in lines if marked_up or isinstance(line, PictureLine)):
            problems = (p for run in line.runs for p in _run_problems(context, run, line))
            yield from dict.fromkeys(problems)
            for match in _LIKE_ATTRIBUTES.finditer(source):
                is_known = match[1].lower() in ATTRIBUTES
                if not is_known and (near := nearest(match[1], ATTRIBUTES, 0.7)):
                    message = f"`{match[1]}` is not a setting, so the braces would print"
                    yield Problem(
                        "unknown-setting", line.at, message, f"did you mean `{near}`?", match[1]
                    )


def _run_problems(context: CheckContext, run: Run, line: Line) -> Iterator[Problem]:
    try:
        if BUNDLED.fullmatch(run.image):
            bundled_picture(run.image)
    except ParseError as error:
        yield Problem(error.code, line.at, str(error), error.hint, run.image)
    found = context.index.link(run.link, line.at) if run.link else None
    is_icon = isinstance(found, Named) and isinstance(found.thing, Icon)
    for name, value in run.attributes:
        try:
            _check_value(context, name, value)
        except ParseError as error:
            yield Problem(error.code, line.at, str(error), error.hint, value)
        # A link to nothing is reported already.
        is_words = not run.image and (not run.link or (isinstance(found, Named) and not is_icon))
        if name in _FOR_PICTURES and is_words:
            hint = "write it directly after a picture or an icon, or remove it"
            yield Problem("bad-value", line.at, f"`{name}` is only for pictures", hint, name)


def _check_value(context: CheckContext, name: str, value: str) -> None:
    if name in _FLAGS:
        if value:
            hint = f"the settings are {', '.join(dict.fromkeys(ATTRIBUTES.values()))}"
            raise ParseError(f"`{value}` after `{name}` is not a setting", hint)
    elif name in ("height", "width"):
        PictureLength.parse(value)
    elif value or name == "colour":
        Colour.parse(value, context.game.colour_names)


def check_descriptions(context: CheckContext) -> Iterator[Problem]:
    """Report each image file once, at the first place that does not say what it shows."""
    if not (context.assets.images or context.assets.pictures):
        return
    labelled = (p.image for p in context.every(DiagramPicture) if p.title or p.callouts)
    described = {line.at for line in (*labelled, *(i.text for i in context.game.theme.icons))}
    found: dict[str, tuple[str, str]] = {}
    for line in (line for line in context.every(Line) if line.at not in described):
        for name in (unquote(run.image) for run in line.runs if run.image and not run.text):
            hint = f"describe it, as in ![A red flag]({name}); ![ ]({name}) marks mere decoration"
            found.setdefault(name, (line.at, hint))
    for figure in (figure for figure in context.every(Figure) if not figure.caption):
        found.setdefault(figure.image.name, (figure.image.at, "give the figure a `caption`"))
    for name, (at, hint) in found.items():
        message = f"`{name}` has no description, so a screen reader cannot say what it shows"
        yield Problem("undescribed-picture", at, message, hint, name)


def check_resolutions(context: CheckContext) -> Iterator[Problem]:
    """Report each image file once, at the place where it prints largest."""
    worst: dict[Image, tuple[float, str, str]] = {}
    for image, height, at, name in _printed_heights(context):
        if image and not image.is_vector and height > worst.get(image, (0,))[0]:
            worst[image] = height, at, name
    for image, (height, at, name) in worst.items():
        if (dpi := round(image.height / height * 72)) < MIN_DPI:
            message = f"`{name}` would print at {dpi} dpi, and look blurred"
            hint = (
                f"use an image that is at least {round(height / 72 * MIN_DPI)} pixels tall, or an "
                f"SVG; or print it at most {image.height / MIN_DPI * 25.4:.1f} mm tall"
            )
            yield Problem("low-resolution", at, message, hint, name)


def _printed_heights(context: CheckContext) -> Iterator[_Use]:
    """Yield each use of an image.

    Where the height depends on the layout, it is that for a usual column and font size.
    """
    game, assets = context.game, context.assets

    def own_height(image: Image) -> float:
        return min(image.height * _POINTS_PER_PIXEL, _COLUMN / image.aspect)

    def filling(file: File | None, width: float, height: float = 0, cover: bool = False) -> _Use:
        if not file or not (image := assets.picture(file)):
            return None, 0, "", ""
        heights = filter(None, (width / image.aspect, height))
        return image, max(heights) if cover else min(heights), file.at, file.name

    for use in picture_uses(game) if assets.images else ():
        if image := assets.images.get(use.key):
            length = use.look.height_of(image.aspect) or PictureLength(ems=1.1)
            height = min(own_height(image), _TALLEST) if use.own_size else length.at(USUAL_SIZE)
            yield image, height, use.line.at, unquote(use.key[1])
    if not assets.pictures:
        return
    theme = game.theme
    for book in game.books:
        yield filling(book.cover, book.size.width * 0.85, book.size.height * 0.55)
        for art in (book.front_cover, book.back_cover):
            yield filling(art, book.size.width, book.size.height, cover=True)
        for figure in walk(book, Figure):
            image = assets.picture(figure.image)
            width = own_height(image) * image.aspect if image else 0
            yield filling(figure.image, figure.width.points if figure.width else width)
    for card in game.printed_cards:
        for name, face in card.faces.items():
            width, height = card.face_size(name)
            yield filling(face.banner or theme.banner, width)
            yield filling(theme.background, width, height, cover=True)
    yield filling(theme.wordmark, 0, WORDMARK_HEIGHT)
    yield from (filling(logo, 0, LOGO_HEIGHT) for logo in (theme.logo, *theme.footer_logos))
