"""Splits a line of text into runs of one font, script and direction, and shapes them to glyphs."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, groupby, pairwise
from typing import Literal, NamedTuple

import uharfbuzz as hb

from aidcard.text import unicode
from aidcard.text.font_file import Font
from aidcard.text.selection import Face, Features

# A paragraph's direction or, with `all-`, that of a text whose bidi level is known already.
Direction = Literal["ltr", "rtl", "all-ltr", "all-rtl"]

# For a style that a font lacks: how far glyphs lean per em of height, and the em added to stems.
SLANT, THICKENING = 0.2, 0.03
# Latin letters, digits and punctuation: text that needs no splitting if one font has it all.
_PLAIN = re.compile("[ -~\xa0-\xac\xae-\u024f\u2010-\u2027\u2212]*")
# They steer line breaking or direction, and have done so before the text is shaped.
_CONTROLS = frozenset(
    "\0\n\r\f\x85\xad\u061c\u200b\u200e\u200f\u2028\u2029\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2066\u2067\u2068\u2069\ufeff"
)
_CURSIVE = frozenset({"Arab", "Syrc", "Mong", "Nkoo", "Adlm", "Mand", "Rohg"})
_INDIC = frozenset({"Deva", "Beng", "Guru", "Gujr", "Orya", "Taml", "Telu", "Knda", "Mlym"})
_NEED_SUBSTITUTIONS = _CURSIVE | _INDIC | {"Sinh", "Khmr", "Mymr", "Tibt"}
_LIGATURES_OFF = (("liga", 0), ("clig", 0), ("dlig", 0), ("hlig", 0))
# Features that an upper-case letter at a smaller size can imitate.
_LOWER_TO_SMALL, _UPPER_TO_SMALL = ("smcp", "pcap"), ("c2sc", "c2pc", "unic")
# How many characters on either side of a run HarfBuzz looks at.
_CONTEXT = 5
_MAX_WORDS = 10_000
# One of `_CONTROLS`, which ends a word that a space follows.
_BEFORE_SPACE = "\r"


class Glyph(NamedTuple):
    """One shaped glyph. Lengths are in em of the text's size, with y upwards."""

    number: int
    # What it copies as. It is empty for a further glyph of a character that has several.
    text: str
    advance: float
    x_offset: float
    y_offset: float
    # Letter spacing may follow it: it ends a character, and is not joined to the next.
    spaced: bool


@dataclass(frozen=True, eq=False)
class Run:
    """Glyphs of one font, from left to right. Glyph 0 is a character that no font has."""

    font: Font
    glyphs: tuple[Glyph, ...]
    rtl: bool
    # Less than 1 for made-up small capitals.
    scale: float
    # The font lacks the style that is asked for, so the code that draws the glyphs must imitate it.
    embolden: bool
    slant: bool

    @cached_property
    def width(self) -> float:
        return sum([glyph.advance for glyph in self.glyphs])


class _Item(NamedTuple):
    face: Face
    script: str
    level: int
    small: bool


@dataclass(frozen=True, eq=False)
class Style:
    """The fonts and settings that decide a text's glyphs at any size. It caches shaped words."""

    faces: tuple[Face, ...]
    features: Features = ()
    language: str = ""
    direction: Direction = "ltr"
    # Small capitals that are asked for by name, and so are made up in a font without them.
    capitals: tuple[str, ...] = ()

    @cached_property
    def without_ligatures(self) -> "Style":
        """This style with ligatures turned off, for text whose letters are spaced out."""
        return replace(self, features=(*_LIGATURES_OFF, *self.features))

    def face_for(self, text: str) -> Face | None:
        """Return the first face that has all the characters of `text`, or None."""
        return next((face for face in self.faces if face.characters.issuperset(text)), None)

    @cached_property
    def font(self) -> Font:
        """The main font, which sets the height of an empty line and the place of underlines."""
        return (self.face_for(" ") or self.faces[0]).font

    def width(self, text: str) -> float:
        """Return the width of one line of text, in em."""
        return sum(map(self._word_width, self._words(text)))

    def height(self, text: str) -> tuple[float, float]:
        """Return the largest ascent and descent among the fonts of a text, in em."""
        fonts = [run.font.metrics for run in self.shape(text)] or [self.font.metrics]
        return max(font.ascent for font in fonts), max(font.descent for font in fonts)

    def shape(self, text: str) -> list[Run]:
        """Shape one line of text, and return its runs from left to right."""
        return list(chain.from_iterable(map(self._word_runs, self._words(text))))

    def _words(self, text: str) -> list[str]:
        """Split text before each space. Words recur, so each is shaped only once."""
        if self.direction.endswith("rtl") or unicode.has_rtl(text):
            return [text]
        return text.replace(" ", f"{_BEFORE_SPACE}\0 ").split("\0")

    @cached_property
    def _word_width(self) -> Callable[[str], float]:
        return lru_cache(_MAX_WORDS)(lambda word: sum(run.width for run in self._word_runs(word)))

    @cached_property
    def _word_runs(self) -> Callable[[str], list[Run]]:
        return lru_cache(_MAX_WORDS)(self._shape_word)

    def _shape_word(self, word: str) -> list[Run]:
        text = word.removesuffix(_BEFORE_SPACE)
        if text != word:
            # A font may kern a letter with the space after it, which belongs to the next word.
            *runs, last = self._shape_word(f"{text} ")
            if last.glyphs and last.glyphs[-1].text == " ":
                return [*runs, replace(last, glyphs=last.glyphs[:-1])] if last.glyphs[1:] else runs
        shaped = list(self._shaped(text))
        order = unicode.visual_order([item.level for item, _, _ in shaped])
        return [self._run(*shaped[index]) for index in order]

    def _shaped(self, text: str) -> Iterator[tuple[_Item, list[str], "hb.Buffer"]]:
        """Yield each run of `text`, the text to copy for each character, and the shaped glyphs."""
        items = list(self._items(text))
        texts = [typed.upper() if item.small else typed for item, typed in items]
        # A run is shaped with its neighbours in view, so that letters join across a change of font.
        points, start = list(map(ord, "".join(texts))), 0
        for (item, typed), shown in zip(items, texts, strict=True):
            buffer = hb.Buffer()
            before = min(start, _CONTEXT)
            window = points[start - before : start + len(shown) + _CONTEXT]
            buffer.add_codepoints(window, before, len(shown))
            buffer.direction = "rtl" if item.level % 2 else "ltr"
            buffer.script = item.script
            buffer.cluster_level = hb.BufferClusterLevel.MONOTONE_CHARACTERS
            buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
            if self.language:
                buffer.language = self.language
            hb.shape(item.face.font.shaper, buffer, dict(item.face.features + self.features))
            yield item, [""] * before + list(typed if len(typed) == len(shown) else shown), buffer
            start += len(shown)

    def _items(self, text: str) -> Iterator[tuple[_Item, str]]:
        first, rtl = self.faces[0], self.direction.endswith("rtl")
        is_plain = not rtl and not self.capitals and _PLAIN.fullmatch(text)
        if text and is_plain and first.characters.issuperset(text):
            yield _Item(first, "Latn", 0, False), text
            return
        for item, group in groupby(self._characters(text, rtl), lambda pair: pair[0]):
            yield item, "".join(characters for _, characters in group)

    def _characters(self, text: str, rtl: bool) -> Iterator[tuple[_Item, str]]:
        is_resolved = self.direction.startswith("all-")
        levels = [int(rtl)] * len(text) if is_resolved else unicode.bidi_levels(text, rtl)
        scripts = (unicode.script(character) for character in text)
        script = next((found for found in scripts if found != unicode.COMMON), unicode.COMMON)
        face, start = self.faces[0], 0
        for grapheme in unicode.graphemes(text):
            level, start = levels[start], start + len(grapheme)
            if grapheme[0] in _CONTROLS:
                continue
            if (own_script := unicode.script(grapheme[0])) != unicode.COMMON:
                script = own_script
            whole = self._face_for_grapheme(grapheme, face)
            for part in [grapheme] if whole else grapheme:
                face = whole or self._face_for_grapheme(part, face) or self.faces[0]
                yield _Item(face, script, level, self._is_made_small(face, part)), part

    def _face_for_grapheme(self, grapheme: str, previous: Face) -> Face | None:
        visible = "".join(c for c in grapheme if not unicode.is_ignorable(c))
        if not visible:
            return previous
        if "\ufe0f" in grapheme:
            for face in self.faces:
                if face.font.has_colour and face.characters.issuperset(visible):
                    return face
        # HarfBuzz makes every kind of space to suit the text's font, which a fallback's may not.
        return self.face_for(visible if any(map(unicode.needs_glyph, visible)) else " ")

    def _is_made_small(self, face: Face, grapheme: str) -> bool:
        if not self.capitals or grapheme.upper() == grapheme.lower():
            return False
        wanted = _LOWER_TO_SMALL if grapheme != grapheme.upper() else _UPPER_TO_SMALL
        return any(tag in wanted and tag not in face.font.substitutions for tag in self.capitals)

    def _run(self, item: _Item, characters: list[str], buffer: "hb.Buffer") -> Run:
        face, rtl, scale = item.face, bool(item.level % 2), _scale(item)
        unit, infos = scale / face.font.units, buffer.glyph_infos
        clusters = [info.cluster for info in infos]
        texts = _glyph_texts(clusters, characters, rtl)
        places, may_space = buffer.glyph_positions or (), item.script not in _CURSIVE
        # An accent has no advance, and follows its letter in the direction of the text.
        spaced = [may_space and place.x_advance != 0 for place in places]
        if not rtl and not all(spaced) and may_space:
            spaced = [*spaced[1:], True]
        glyphs = tuple(
            Glyph(
                info.codepoint,
                text,
                at.x_advance * unit,
                at.x_offset * unit,
                at.y_offset * unit,
                gap,
            )
            for info, text, at, gap in zip(infos, texts, places, spaced, strict=True)
        )
        # Thickening or slanting would distort a symbol from a fallback font, such as a die's face.
        restyle = (face.lacks_bold or face.lacks_italic) and (
            face is self.faces[0] or any(map(unicode.is_letter, "".join(texts)))
        )
        embolden, slant = restyle and face.lacks_bold, restyle and face.lacks_italic
        return Run(face.font, glyphs, rtl, scale, embolden, slant)


def _scale(item: _Item) -> float:
    if not item.small:
        return 1
    metrics = item.face.font.metrics
    return metrics.x_height / metrics.cap_height if metrics.x_height < metrics.cap_height else 0.8


def _glyph_texts(clusters: list[int], characters: list[str], rtl: bool) -> list[str]:
    """Return the text that each glyph gives when it is copied from a PDF.

    `clusters` has each glyph's index into `characters`. Glyphs with the same index share that
    cluster's characters, in reading order.
    """
    starts = [*sorted(set(clusters)), len(characters)]
    if len(starts) - 1 == len(clusters) == len(characters) - starts[0]:
        return [characters[cluster] for cluster in clusters]
    left = {
        start: "".join(characters[start:end]).strip(unicode.JOINER)
        for start, end in pairwise(starts)
    }
    ordered, texts = clusters[::-1] if rtl else clusters, []
    for cluster, following in pairwise([*ordered, None]):
        assert cluster is not None
        count = 1 if cluster == following else len(left[cluster])
        texts.append(left[cluster][:count])
        left[cluster] = left[cluster][count:]
    return texts[::-1] if rtl else texts


def can_shape(font: Font, character: str) -> bool:
    """Return False if `character` needs joined or combined forms that `font` lacks."""
    script = unicode.script(character)
    if script not in _NEED_SUBSTITUTIONS or not unicode.is_letter(character):
        return True
    if font.has_apple_shaping:
        return True
    if script in _CURSIVE:
        # HarfBuzz can also join Arabic with the presentation forms of an old font.
        has_forms = script == "Arab" and "\ufe91" in font.characters
        return has_forms or bool(font.substitutions & {"init", "medi", "fina"})
    return bool(font.substitutions & {"akhn", "blwf", "blws", "abvs", "pres", "psts", "half"})
