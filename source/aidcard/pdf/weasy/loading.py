"""Imports WeasyPrint with our modules in place of those for Pango, Fontconfig and tags."""

import sys
from functools import cache
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from types import ModuleType
from typing import Any

import cssselect2

from aidcard.pdf.weasy import (
    bidi,
    cascade,
    embedding,
    floats,
    painting,
    parsing,
    replay,
    selectors,
    shortcuts,
    styles,
    svg_text,
    tags,
    text_layout,
    vector_pictures,
)
from aidcard.pdf.weasy.package import NAME, module


def _unavailable(*arguments: object) -> None:
    raise NotImplementedError("this part of WeasyPrint needs Pango")


class _Library:
    """A stand-in for the C libraries that WeasyPrint uses to call Pango.

    WeasyPrint reads their constants on import and allocates structs, but only Pango would use
    those.
    """

    def __getattr__(self, name: str) -> Any:
        return _unavailable

    def new(self, declaration: str) -> None:
        return None


# Each replaced module, with the names that the rest of WeasyPrint imports from it.
_REPLACED: dict[str, dict[str, object]] = {
    "text.ffi": dict.fromkeys(("ffi", "gobject", "pango", "FROM_UNITS", "TO_UNITS"), _Library()),
    "text.fonts": {
        "FontConfiguration": styles.FontConfiguration,
        "get_font_description": _unavailable,
        "get_hb_object_data": _unavailable,
        "get_pango_font_key": _unavailable,
    },
    "text.line_break": {
        "can_break_text": text_layout.can_break_text,
        "character_ratio": text_layout.character_ratio,
        "create_layout": text_layout.create_layout,
        "get_last_word_end": _unavailable,
        "split_first_line": text_layout.split_first_line,
        "strut": text_layout.strut,
    },
    "pdf.fonts": {"Font": _unavailable, "build_fonts_dictionary": embedding.build_fonts_dictionary},
    "pdf.tags": {"add_tags": tags.add_tags},
    "svg.text": {"text": svg_text.draw},
}


@cache
def load() -> Any:
    installed = find_spec("weasyprint")
    spec = installed and spec_from_file_location(NAME, installed.origin)
    if not spec or not spec.loader:
        raise ModuleNotFoundError("No module named 'weasyprint'", name="weasyprint")
    for name, contents in _REPLACED.items():
        replacement = sys.modules[f"{NAME}.{name}"] = ModuleType(f"{NAME}.{name}")
        vars(replacement).update(contents)
    package = sys.modules[NAME] = module_from_spec(spec)
    # Importing WeasyPrint parses its own style sheets.
    usual = cssselect2.compile_selector_list
    cssselect2.compile_selector_list = selectors.compile_selector_list
    try:
        spec.loader.exec_module(package)
    finally:
        cssselect2.compile_selector_list = usual
    for name in _REPLACED:
        parent, _, child = name.partition(".")
        vars(module(parent)).setdefault(child, module(name))
    module("draw.text").draw_first_line = painting.draw_first_line
    document, inline = module("document"), module("layout.inline")
    document.build_formatting_structure = bidi.with_levels(document.build_formatting_structure)
    inline.get_next_linebox = bidi.in_visual_order(inline.get_next_linebox)
    block = module("layout.block")
    block.block_box_layout = floats.narrowed_by_floats(block.block_box_layout)
    css = module("css")
    css.StyleFor.__init__ = cascade.find_styles
    for style in (css.ComputedStyle, css.AnonymousStyle):
        style.__init__ = cascade.with_defaults(style.__init__)
    draw = module("draw")
    draw.draw_stacking_context = replay.replayed(draw.draw_stacking_context)
    resolve = module("layout.percent").resolve_percentages
    resolve_once = cascade.once_for_each_style(resolve)
    for name in ("block", "inline", "table"):
        module(f"layout.{name}").resolve_percentages = resolve_once
    handlers, svg = module("html").HTML_HANDLERS, f"{parsing.SVG}svg"
    handlers[svg] = parsing.with_drawing(handlers[svg])
    shortcuts.install()
    svg_image = module("images").SVGImage
    svg_image.draw = vector_pictures.drawn_once(svg_image.draw)
    return package
