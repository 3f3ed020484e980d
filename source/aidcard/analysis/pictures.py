"""List the places where a game's texts print a picture, and how each is meant to look."""

from collections.abc import Iterator
from dataclasses import dataclass

from aidcard.model.diagram import Diagram, DiagramBox, DiagramPicture
from aidcard.model.display import Size
from aidcard.model.game import Game
from aidcard.model.markup import Run
from aidcard.model.pictures import PictureLength, PictureLook
from aidcard.model.text import Cell, Line, PictureLine, Prose
from aidcard.model.theme import Icon
from aidcard.model.walk import walk


@dataclass(frozen=True)
class PictureUse:
    # The text that prints the picture.
    line: Line
    # The picture's key in `Assets.images`: the address of the text that names it, and the name.
    key: tuple[str, str]
    look: PictureLook
    # It has no size, and prints as large as the image itself is.
    own_size: bool = False


def picture_uses(game: Game) -> Iterator[PictureUse]:
    icons = {icon.id: icon for icon in game.theme.icons}
    keys = {icon.text.at: PictureLook.of(icon) for icon in game.theme.icons}
    fallbacks: dict[str, PictureLook] = {}
    for diagram in game.diagrams:
        for picture, counter in _with_counters(diagram, diagram.counter):
            keys[picture.image.at] = PictureLook.of(picture)
            height = None if picture.callouts else PictureLength(counter.height)
            fallbacks[picture.image.at] = PictureLook(height)
    for line in walk(game, Line):
        if "[" not in line.source and not isinstance(line, PictureLine):
            continue
        for run in line.runs:
            for key, look in _pictures_of(run, line, icons.get(run.link)):
                look = keys.get(line.at, look).over(look).over(fallbacks.get(line.at, look))
                is_large = line.at in fallbacks or (not run.link and _is_figure(run, line))
                own_size = is_large and not (look.height or look.width or look.side)
                yield PictureUse(line, key, look, own_size)


def _pictures_of(
    run: Run, line: Line, icon: Icon | None
) -> Iterator[tuple[tuple[str, str], PictureLook]]:
    if run.image:
        yield (line.at, run.image), PictureLook.typed(run.attributes)
    elif icon:
        outer = PictureLook.typed(run.attributes).over(PictureLook.of(icon))
        for inner in (inner for inner in icon.text.runs if inner.image):
            yield (icon.text.at, inner.image), outer.over(PictureLook.typed(inner.attributes))


def _is_figure(run: Run, line: Line) -> bool:
    """Return whether a picture is alone in a paragraph of a `text`."""
    if not isinstance(line, Prose) or isinstance(line, Cell):
        return False
    runs = (Run("\n"), *line.runs, Run("\n"))
    return any(runs[n - 1].text == runs[n + 1].text == "\n" for n, r in enumerate(runs) if r is run)


def _with_counters(
    holder: Diagram | DiagramBox, counter: Size
) -> Iterator[tuple[DiagramPicture, Size]]:
    yield from ((picture, counter) for picture in holder.pictures)
    for box in holder.boxes:
        yield from _with_counters(box, box.counter or counter)
