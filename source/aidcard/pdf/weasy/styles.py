"""Reads CSS's font properties and `@font-face` rules for the text engine."""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import Any

from aidcard.pdf.weasy.package import LOGGER, module
from aidcard.text.font_file import Font
from aidcard.text.fonts import Fonts
from aidcard.text.lines import Type
from aidcard.text.selection import Face, FontSet, Request
from aidcard.text.shaping import Direction, Style

# A computed style of WeasyPrint's: a dictionary that also has a `font_config`.
Css = Any
# Our own key in such a style, for the level of a text box in its paragraph.
BIDI_LEVEL = "aidcard_bidi_level"

_STRETCHES = {
    "ultra-condensed": 50,
    "extra-condensed": 62.5,
    "condensed": 75,
    "semi-condensed": 87.5,
    "normal": 100,
    "semi-expanded": 112.5,
    "expanded": 125,
    "extra-expanded": 150,
    "ultra-expanded": 200,
}
WEIGHTS = {"normal": 400, "bold": 700}
_FONT_PROPERTIES = itemgetter(
    "font_family",
    "font_weight",
    "font_style",
    "font_stretch",
    "font_variation_settings",
    "font_kerning",
    "font_variant_ligatures",
    "font_variant_position",
    "font_variant_caps",
    "font_variant_numeric",
    "font_variant_alternates",
    "font_variant_east_asian",
    "font_feature_settings",
    "font_language_override",
    "lang",
    "direction",
)


class FontConfiguration:
    """A game's fonts, and those that its style sheets and pictures embed."""

    # WeasyPrint passes it on for form fields, which our pages cannot have.
    font_map = None

    def __init__(self, fonts: Fonts | None = None) -> None:
        fonts = fonts or Fonts()
        self.language = fonts.language
        self._faces = FontSet(fonts.faces.fallbacks)
        self._rules: set[str] = set()
        self._styles: dict[object, Style] = {}

    def add_font_face(self, rule: Mapping[str, Any], url_fetcher: object) -> None:
        if (key := repr(rule)) in self._rules:
            return
        fonts = (Font(rule["font_family"], data) for data in self._sources(rule, url_fetcher))
        if not (font := next((font for font in fonts if font.characters), None)):
            LOGGER.warning("Font-face %r cannot be loaded", rule["font_family"])
            return
        weight, italic, stretch = font.design
        weight = rule.get("font_weight", weight)
        variants = {
            expanded[0][0].replace("-", "_"): expanded[0][1]
            for expanded in rule.get("font_variant", ())
        }
        face = Face(
            font,
            WEIGHTS.get(str(weight), weight),
            rule["font_style"] != "normal" if "font_style" in rule else italic,
            _STRETCHES.get(rule.get("font_stretch", ""), stretch),
            tuple(_features({**rule, **variants})),
            tuple((span.start, span.end) for span in rule.get("unicode_range", ())),
        )
        self._faces.add(face)
        self._rules.add(key)
        self._styles.clear()

    def _sources(self, rule: Mapping[str, Any], url_fetcher: object) -> Iterator[bytes]:
        urls = module("urls")
        for kind, address in rule["src"]:
            if kind == "local":
                fonts = (face.font for face in self._faces.fallbacks)
                yield from (font.data for font in fonts if address in (font.name(4), font.name(6)))
            elif kind == "external" and address:
                try:
                    with urls.fetch(url_fetcher, address) as response:
                        data = response.read()
                except urls.URLFetchingError:
                    continue
                yield data

    def style(self, css: Css) -> Style:
        level = css.get(BIDI_LEVEL)
        key = _FONT_PROPERTIES(css), level
        if key not in self._styles:
            constants, variations = module("text.constants"), css["font_variation_settings"]
            request = Request(
                tuple(css["font_family"]),
                css["font_weight"],
                css["font_style"] != "normal",
                _STRETCHES.get(css["font_stretch"], 100),
                () if variations == "normal" else tuple(variations),
            )
            language = css["lang"] or ""
            if (override := css["font_language_override"]) != "normal":
                language = constants.LST_TO_ISO.get(override.lower(), override)
            direction: Direction = css["direction"]
            if level is not None:
                direction = "all-rtl" if level % 2 else "all-ltr"
            capitals = tuple(constants.CAPS_KEYS.get(css["font_variant_caps"], ()))
            faces, features = self._faces.select(request), tuple(_features(css))
            self._styles[key] = Style(faces, features, language, direction, capitals)
        return self._styles[key]


def _features(css: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
    """Yield the OpenType features that a CSS style sets, as (tag, value).

    General properties come first, since a later value overrides an earlier one.
    """
    constants = module("text.constants")

    def keywords(name: str) -> tuple[Any, ...]:
        value = css.get(name, "normal")
        return () if value == "normal" else (value,) if isinstance(value, str) else tuple(value)

    if css.get("font_kerning") == "none":
        yield "kern", 0
    for keyword in keywords("font_variant_ligatures"):
        for kind, tags in constants.LIGATURE_KEYS.items():
            if keyword in (kind, f"no-{kind}", "none"):
                yield from ((tag, int(keyword == kind)) for tag in tags)
    for keyword in keywords("font_variant_caps"):
        yield from ((tag, 1) for tag in constants.CAPS_KEYS[keyword])
    single = {"sub": "subs", "super": "sups", "historical-forms": "hist"}
    single |= constants.NUMERIC_KEYS | constants.EAST_ASIAN_KEYS
    for name in ("position", "numeric", "alternates", "east_asian"):
        yield from ((single[key], 1) for key in keywords(f"font_variant_{name}") if key in single)
    yield from keywords("font_feature_settings")


def style_of(css: Css) -> Style:
    """Return the text engine's `Style` for a CSS style.

    It is cached on `css`, since a page asks thousands of times. A copy of `css` has no cached
    value.
    """
    style: Style | None = getattr(css, "aidcard_style", None)
    if style is None:
        style = css.aidcard_style = css.font_config.style(css)
    return style


def type_of(css: Css) -> Type:
    found: Type | None = getattr(css, "aidcard_type", None)
    if found is None:
        style, size, spacing = style_of(css), css["font_size"], css["letter_spacing"]
        spacing = 0 if spacing == "normal" else spacing
        words, tab = css["word_spacing"], css["tab_size"]
        if isinstance(tab, int):
            tab *= style.width(" ") * size + spacing + words
        else:
            tab = tab.value
        found = css.aidcard_type = Type(style, size, spacing, words, tab)
    return found
