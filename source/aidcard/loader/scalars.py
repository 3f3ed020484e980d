"""Converts the text of a scalar to the type that its key takes."""

import re
from typing import Any, Literal, get_args, get_origin

from aidcard.diagnostics import suggest
from aidcard.loader.keys import any_of
from aidcard.model.base import ColourRef, File, ParseError, Ref
from aidcard.model.text import Line, PictureLine, Prose

_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")


def convert(kind: Any, text: str, at: str) -> Any:
    if kind is Prose:
        return Prose(text.rstrip("\n"), at)
    text = text.strip()
    if kind in (Line, PictureLine, Ref, File, ColourRef):
        return kind(text, at)
    if kind is str:
        return text
    if kind is bool:
        if text.casefold() not in _YES + _NO:
            raise ParseError(f"`{text}` is neither true nor false", "write `true` or `false`")
        return text.casefold() in _YES
    if kind is int:
        if not re.fullmatch(r"0*[1-9][0-9]{0,5}", text):
            raise ParseError(f"`{text}` is not a count", "write a whole number, 1 or more")
        return int(text)
    if get_origin(kind) is Literal:
        if text.casefold() not in (choices := get_args(kind)):
            hint = suggest(text, choices, f"write {any_of(choices)}")
            raise ParseError(f"`{text}` is not one of {', '.join(choices)}", hint)
        return text.casefold()
    return kind.parse(text)
