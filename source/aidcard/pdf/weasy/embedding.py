"""The fonts of a PDF: subsets, glyph widths, and the text that each glyph copies as."""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import pydyf

from aidcard.text.font_file import Font
from aidcard.text.shaping import Run

_SYMBOLIC, _ITALIC = 4, 64
_MAX_MAPPINGS_IN_A_BLOCK = 100
_CMAP = """/CIDInit /ProcSet findresource begin
12 dict begin
begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def
/CMapType 2 def
1 begincodespacerange
<0000> <ffff>
endcodespacerange
{}
endcmap
CMapName currentdict /CMap defineresource pop
end
end"""
# The codes of a run's glyphs, in pieces that each have a PDF font, a rise, and text or none. Then
# how far they move the pen, and the PDF font of each font, glyph and text.
EncodedRun = tuple[
    list[tuple[tuple[str, float, bool], str]], float, dict[tuple[Font, int, str], str]
]


def number(value: float) -> str:
    """Format a number for a PDF, with at most three decimals and no trailing zeros."""
    return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")


class EmbeddedFont:
    """What one PDF uses of a font.

    A PDF font gives each glyph one text, but a glyph may stand for several, such as a space and a
    no-break space. So a font file may serve several PDF fonts, each with its own texts.
    """

    def __init__(self, font: Font, index: int) -> None:
        self.font, self._index = font, index
        self.texts: dict[str, dict[int, str]] = {}
        self._uses: dict[tuple[int, str], tuple[str, float]] = {}
        # By font size, letter spacing and word spacing.
        self.encoded: dict[tuple[float, float, float], dict[Run, EncodedRun]] = {}

    def use(self, glyph: int, text: str) -> tuple[str, float]:
        """Record that `glyph` is used for `text`.

        Return the PDF font's name and the advance. Copying the glyph from that PDF font gives
        `text`.
        """
        if (glyph, text) not in self._uses:
            free = (name for name, texts in self.texts.items() if glyph not in texts)
            name = next(free, f"F{self._index}v{len(self.texts)}")
            self.texts.setdefault(name, {})[glyph] = text
            self._uses[glyph, text] = name, self.font.advance(glyph)
        return self._uses[glyph, text]


def embedded(stream: Any, font: Font) -> EmbeddedFont:
    """Return the `EmbeddedFont` for `font`, which all the streams of a document share."""
    fonts: dict[Font, EmbeddedFont] = stream._fonts
    if font not in fonts:
        fonts[font] = EmbeddedFont(font, len(fonts))
    return fonts[font]


def build_fonts_dictionary(
    pdf: Any, fonts: Mapping[Font, EmbeddedFont], compress: bool, subset: bool, options: object
) -> Any:
    def add(thing: Any) -> Any:
        pdf.add_object(thing)
        return thing.reference

    resources = pydyf.Dictionary()
    for font, used in fonts.items():
        if not (glyphs := sorted({glyph for texts in used.texts.values() for glyph in texts})):
            continue
        data = font.outlines(glyphs)
        name, is_cff = _name(font, data), data.startswith(b"OTTO")
        keys = {"Subtype": "/OpenType"} if is_cff else {"Length1": len(data)}
        descriptor = _descriptor(font, name, glyphs)
        file = pydyf.Stream([data], pydyf.Dictionary(keys), compress=compress)
        descriptor["FontFile3" if is_cff else "FontFile2"] = add(file)
        widths = (f"{glyph} [{number(1000 * font.advance(glyph))}]" for glyph in glyphs)
        outlines = {
            "Type": "/Font",
            "Subtype": "/CIDFontType0" if is_cff else "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": "<</Registry (Adobe)/Ordering (Identity)/Supplement 0>>",
            "W": pydyf.Array(widths),
            "FontDescriptor": add(descriptor),
        }
        if not is_cff:
            outlines["CIDToGIDMap"] = "/Identity"
        descendant = add(pydyf.Dictionary(outlines))
        for resource, texts in used.texts.items():
            entries = {
                "Type": "/Font",
                "Subtype": "/Type0",
                "BaseFont": name,
                "Encoding": "/Identity-H",
                "DescendantFonts": pydyf.Array([descendant]),
                "ToUnicode": add(pydyf.Stream([_to_unicode(texts)], compress=compress)),
            }
            resources[resource] = add(pydyf.Dictionary(entries))
    return resources


def _name(font: Font, subset: bytes) -> str:
    """Return a subset's PDF font name, whose six-letter prefix tells it from other subsets."""
    tag = "".join(chr(ord("A") + byte % 26) for byte in sha256(subset).digest()[:6])
    weight, slants, _ = font.design
    parts = ["aidcard", font.family.removeprefix("aidcard-")]
    if font.bold or weight >= 550:
        parts.append("Bold")
    if font.italic or slants:
        parts.append("Italic")
    return f"/{tag}+{re.sub('[^A-Za-z0-9]+', '-', '-'.join(parts))}"


def _descriptor(font: Font, name: str, glyphs: list[int]) -> Any:
    metrics, slants = font.metrics, font.design[1]
    ascent, descent = round(1000 * metrics.ascent), -round(1000 * metrics.descent)
    widest = round(1000 * max(map(font.advance, glyphs)))
    return pydyf.Dictionary(
        {
            "Type": "/FontDescriptor",
            "FontName": name,
            "FontFamily": pydyf.String(font.family),
            "Flags": _SYMBOLIC | (_ITALIC if slants else 0),
            "FontBBox": pydyf.Array([0, descent, widest, ascent]),
            "ItalicAngle": -12 if slants else 0,
            "Ascent": ascent,
            "Descent": descent,
            "CapHeight": round(1000 * metrics.cap_height),
            "StemV": 80,
        }
    )


def _to_unicode(texts: Mapping[int, str]) -> bytes:
    lines = [f"<{glyph:04x}> <{texts[glyph].encode('utf-16-be').hex()}>" for glyph in sorted(texts)]
    blocks: list[str] = []
    for start in range(0, len(lines), _MAX_MAPPINGS_IN_A_BLOCK):
        block = lines[start : start + _MAX_MAPPINGS_IN_A_BLOCK]
        blocks += f"{len(block)} beginbfchar", *block, "endbfchar"
    return _CMAP.format("\n".join(blocks)).encode()
