"""Handle pictures in text: their size and colour, and the words that belong with them."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from aidcard.document.inline import Body, Bullets, Inline, Inlines, Paragraph, Picture, inlines_of
from aidcard.model.assets import Image
from aidcard.model.base import ParseError
from aidcard.model.bundled_pictures import bundled_picture
from aidcard.model.colours import Colour
from aidcard.model.pictures import PictureLength, PictureLook

# The height of a picture that stands beside text and has no size.
_BESIDE = PictureLength(ems=2.4)


def picture_of(image: Image, look: PictureLook, own_size: bool = False) -> Picture:
    """`own_size` says whether the picture may print as large as its image, if it has no size."""
    height = look.height_of(image.aspect) or (_BESIDE if look.side else None)
    return Picture(image, height, look.side, own_size and not height)


def bundled_image(name: str, colour: Colour | None) -> Image | None:
    """Return one of our icons or dice, or None for a wrong name, which a draft can have."""
    try:
        return bundled_picture(name, colour)
    except ParseError:
        return None


def keep_counts_with_icons(inlines: list[Inline]) -> Inlines:
    """Put a no-break space between a number and the image after it."""
    for n, (inline, after) in enumerate(pairwise(inlines)):
        is_in_line = after.image and not after.image.side
        if is_in_line and not inline.image and re.search(r"\d $", inline.text):
            inlines[n] = replace(inline, text=f"{inline.text[:-1]}\xa0")
    return tuple(inlines)


def split_leading_icon(body: Body) -> tuple[Inlines, Body] | None:
    """Split a line such as `[[coin]] Money` into its image and the rest, or return None."""
    match body:
        case (Paragraph((icon, words, *more)), *rest) if icon.image and not words.image:
            if words.text.startswith(" ") and words.text.strip() and not icon.image.side:
                return (icon,), (Paragraph((replace(words, text=words.text[1:]), *more)), *rest)
    return None


@dataclass(frozen=True)
class Beside:
    """Some paragraphs of a text, with the pictures that stand at their left and right."""

    left: Inlines
    body: Body
    right: Inlines
    # The paragraphs with the pictures still in them.
    typed: Body


def set_beside(body: Body, whole: bool = False) -> list[Beside]:
    """Cut a text into runs of paragraphs, and take out the pictures that stand beside each.

    A picture stands beside its paragraph and the lists under that. Alone in its paragraph, or if
    `whole` is set, it stands beside everything up to the next picture on the same side.
    """
    body = _out_of_lists(body) if whole else body
    if not any(map(_sides, body)):
        return [Beside((), body, (), body)]
    runs: list[list[Paragraph | Bullets]] = []
    taken: set[str] = set()
    for part in body:
        sides = _sides(part)
        has_text = bool(runs) and any(map(_without_pictures, runs[-1]))
        if not runs:
            joins = False
        elif sides:
            joins = not has_text or (whole and not sides & taken)
        else:
            joins = whole or not taken or isinstance(part, Bullets)
            joins = joins or not _without_pictures(runs[-1][0])
        if not joins:
            runs.append([])
            taken = set()
        runs[-1].append(part)
        taken |= sides
    return [_beside(tuple(run)) for run in runs]


def _out_of_lists(body: Body) -> Body:
    """Move the pictures at the sides of list items to a paragraph of their own before the list."""
    parts: list[Paragraph | Bullets] = []
    for part in body:
        pictures = tuple(w for w in inlines_of((part,)) if w.image and w.image.side)
        if isinstance(part, Bullets) and pictures:
            items = tuple(
                (marker, tuple(filter(None, map(_without_pictures, _out_of_lists(item)))))
                for marker, item in part.items
            )
            parts += Paragraph(pictures), replace(part, items=items)
        else:
            parts.append(part)
    return tuple(parts)


def _beside(typed: Body) -> Beside:
    words = [word for part in typed if isinstance(part, Paragraph) for word in part.words]
    left, right = (
        tuple(word for word in words if word.image and word.image.side == side)
        for side in ("left", "right")
    )
    return Beside(left, tuple(filter(None, map(_without_pictures, typed))), right, typed)


def _sides(part: Paragraph | Bullets) -> set[str]:
    words = part.words if isinstance(part, Paragraph) else ()
    return {word.image.side for word in words if word.image and word.image.side}


def _without_pictures(part: Paragraph | Bullets) -> Paragraph | Bullets | None:
    """Return a paragraph without the pictures at its sides, or None if nothing else is in it."""
    if not isinstance(part, Paragraph) or not _sides(part):
        return part
    words: list[Inline] = []
    for word in (word for word in part.words if not (word.image and word.image.side)):
        if not word.image and (not words or words[-1].text.endswith((" ", "\n"))):
            word = replace(word, text=word.text.lstrip(" " if words else " \n"))
        words += [word] if word.text or word.image else []
    while words and not words[-1].image and not words[-1].text.strip():
        words.pop()
    return Paragraph(tuple(words)) if words else None
