"""Describes the format as JSON, from which the browser makes a form for every key."""

import inspect
from dataclasses import fields
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from aidcard.checks.books import SMALLEST_PAGE
from aidcard.editor.actions.new_items import recipes_for
from aidcard.editor.shops import shops_json
from aidcard.loader.keys import keys_of, noun_for
from aidcard.loader.schema import example_values
from aidcard.model.base import BY_NAME, ByKey, ColourRef, File, Ref, Shape, key_of
from aidcard.model.colours import BUILT_IN, Colour
from aidcard.model.game import Game
from aidcard.model.placeholders import PICTURE, PLACEHOLDER
from aidcard.model.scalars import PAPERS, Paper
from aidcard.model.sequence import Period, Series
from aidcard.model.table import Grid
from aidcard.model.text import Line, PictureLine, Prose
from aidcard.model.theme import THEMES, Theme
from aidcard.resources import font_families, theme_settings
from aidcard.theme.palette import palette_of
from aidcard.web.rich import JsonObject

# The kind of field for each type of value. Any other type is typed as a plain word.
_FIELDS: dict[object, str] = {
    Line: "line",
    Prose: "prose",
    PictureLine: "picture",
    bool: "bool",
    int: "number",
    Colour: "colour",
    ColourRef: "colour",
    File: "file",
    Ref: "ref",
    Grid: "grid",
    Series: "series",
    Paper: "paper",
}


@cache
def format_json() -> JsonObject:
    describer = _Describer()
    describer.type_of(Game)
    papers = {name: Paper.parse(name) for name in PAPERS}
    return {
        "shapes": describer.shapes,
        "colours": {name: Colour.parse(name).hex for name in BUILT_IN if name != "gray"},
        "paleColours": {name: Colour.parse(f"pale-{name}").hex for name in BUILT_IN},
        "papers": {name: (paper.width, paper.height) for name, paper in papers.items()},
        "smallestPage": SMALLEST_PAGE,
        "themes": {name: _theme(Theme(base=name)) for name in THEMES},
        "placeholderPicture": PICTURE,
        "placeholder": PLACEHOLDER.pattern,
        "shops": shops_json(),
        "fonts": {name: files[-1].name for name, files in font_families().items()},
    }


def _theme(theme: Theme) -> JsonObject:
    palette = palette_of(theme)
    font = theme_settings(theme.base).get("title-font", "FiraSansCondensed").partition("-")[0]
    colours = palette.primary.solid, palette.accent.solid, palette.paper, palette.primary.tint
    return dict(zip(("primary", "accent", "paper", "tint"), colours, strict=True)) | {"font": font}


class _Describer:
    def __init__(self) -> None:
        self.shapes: dict[str, JsonObject] = {}

    def type_of(self, kind: Any) -> JsonObject:
        origin, arguments = get_origin(kind), get_args(kind)
        if kind == tuple[Period, ...]:
            return self._named(Period, BY_NAME)
        if origin is Annotated:
            return self._named(get_args(arguments[0])[0], arguments[1])
        if origin is tuple:
            return {"field": "list", "item": self.type_of(arguments[0])}
        if origin in (Union, UnionType):
            options = [self.type_of(option) for option in arguments if option is not NoneType]
            return {"field": "either", "options": options} if options[1:] else options[0]
        if origin is Literal:
            return {"field": "choice", "choices": [word for word in arguments if word != "gray"]}
        if issubclass(kind, Shape):
            return {"field": "shape", "shape": self._shape(kind)}
        return {"field": _FIELDS.get(kind, "word")}

    def _named(self, shape: type[Shape], by: ByKey) -> JsonObject:
        return {"field": "list", "item": self.type_of(shape), "by": key_of(by.field)}

    def _shape(self, shape: type[Shape]) -> str:
        if (name := shape.__name__) in self.shapes:
            return name
        # Shapes can contain themselves, so the name is taken first.
        described = self.shapes[name] = {
            "noun": noun_for(shape),
            "about": inspect.getdoc(shape),
            "short": shape.SHORT,
            "needs": shape.NEEDS,
            "recipes": [{"label": each.label, "asks": each.asks} for each in recipes_for(shape)],
            "either": shape.EITHER,
            "with": shape.WITH,
        }
        declared = {field.name: field for field in fields(shape)}
        described["keys"] = [
            {
                "name": name,
                "about": key.description,
                "required": key.required,
                "type": self.type_of(key.kind),
                "usual": _usual(declared[key.field].default, declared[key.field].metadata),
                "examples": example_values(key.kind, key.description),
            }
            for name, key in keys_of(shape).items()
        ]
        return name


def _usual(default: object, metadata: Any) -> str:
    if isinstance(default, bool):
        return str(default).lower()
    is_plain = isinstance(default, str | int)
    return metadata.get("default_text") or (str(default) if is_plain else "")
