"""Decide whether two cards print the same, without laying them out."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from aidcard.document.card import CardDocument, FaceContent
from aidcard.document.inline import Inline

# These fields identify things and are not printed.
_UNPRINTED = {"at", "id", "anchor", "anchors", "printed", "may_turn", "data"}


def printed_content(content: Any) -> object:
    """Return everything that a part of a document prints, as plain values that can be compared."""
    if isinstance(content, str | int | float | range | frozenset | None):
        return content
    if isinstance(content, tuple | list):
        is_text = content and all(isinstance(item, Inline) for item in content)
        return _styled_text(content) if is_text else [printed_content(item) for item in content]
    if isinstance(content, dict):
        return [(printed_content(key), printed_content(value)) for key, value in content.items()]
    if not is_dataclass(content):
        return None
    names = (field.name for field in fields(content) if field.name[0] != "_")
    return [printed_content(getattr(content, name)) for name in names if name not in _UNPRINTED]


def _styled_text(words: Any) -> object:
    """Merge runs of equal style, so that text which became a link or a value compares equal."""
    runs: list[list[object]] = []
    for inline in words:
        style = [
            inline.bold,
            inline.italic,
            inline.image,
            inline.colour,
            inline.highlight,
            inline.small_caps,
            "" if inline.role == "link" else inline.role,
        ]
        if runs and runs[-1][1:] == style:
            runs[-1][0] += inline.text
        else:
            runs.append([inline.text, *style])
    return runs


def printed_frame(card: CardDocument) -> object:
    """Return the title band and footer without the revision name, which never forces a reprint."""
    return printed_content(replace(card.frame, revision=(), footer=card.frame.unrevised))


def outdated_faces(old: CardDocument | None, new: CardDocument, restyled: bool) -> list[str]:
    """Return the changed faces: `front`, `inside`, `back`, or `pages` for a card with `blocks`."""

    def printed(card: CardDocument, face: FaceContent) -> object:
        return printed_content((face, card.terms.panel(card.terms.used_in(face.panels))))

    earlier = {}
    if old and not restyled and printed_frame(old) == printed_frame(new):
        earlier = {face.options.key: printed(old, face) for face in old.faces}
    stale = (face for face in new.faces if earlier.get(face.options.key) != printed(new, face))
    return [face.options.key or "pages" for face in stale]
