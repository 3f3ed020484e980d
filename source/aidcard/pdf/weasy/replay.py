"""Paint a kept panel by repeating the PDF operators from last time. See `reuse.py`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pydyf

from aidcard.pdf.weasy.embedding import embedded
from aidcard.pdf.weasy.reuse import results_of
from aidcard.text.font_file import Font

Draw = Callable[[Any, Any], None]
# These name a resource that the stream numbers as it goes, so they cannot be repeated.
_NUMBERED = re.compile(rb" (Do|sh|scn|SCN)$|^/s\d+ gs$", re.M)
_OPACITY = re.compile(rb"^/(\S+) gs$", re.M)


@dataclass(frozen=True)
class _Recording:
    state: tuple[object, ...]
    # Operators, and the box and tag of each marked content.
    items: list[bytes | tuple[Any, dict[str, Any]]]
    # The name of the PDF font for each font, glyph and text.
    glyphs: dict[tuple[Font, int, str], str]
    opacities: dict[str, Any]

    def fits(self, stream: Any) -> bool:
        """This registers the glyphs, as painting them would."""
        return self.state == _state(stream) and all(
            embedded(stream, font).use(glyph, text)[0] == name
            for (font, glyph, text), name in self.glyphs.items()
        )

    def play(self, stream: Any) -> None:
        stream._resources["ExtGState"].update(self.opacities)
        # The operators start with `q` and end with `Q`, and the stream must forget its colours.
        with stream.stacked():
            for item in self.items:
                if isinstance(item, bytes):
                    stream.stream.append(item)
                else:
                    mark = len(stream._tags)
                    stream._tags[item[0]] = item[1] | {"mcid": mark}
                    stream.stream.append(pydyf.Dictionary({"MCID": mark}))


def replayed(draw: Draw) -> Draw:
    """Wrap WeasyPrint's `draw_stacking_context`."""

    def draw_or_replay(stream: Any, context: Any) -> None:
        if (results := results_of(context.box)) is None:
            draw(stream, context)
        elif (recording := results.get("painting")) and recording.fits(stream):
            recording.play(stream)
        else:
            results["painting"] = _record(draw, stream, context)

    return draw_or_replay


def _state(stream: Any) -> tuple[object, ...]:
    current = (value for name, value in vars(stream).items() if name.startswith("_current_"))
    return *stream.ctm.values, *current


def _record(draw: Draw, stream: Any, context: Any) -> _Recording | None:
    state, start, first_mark = _state(stream), len(stream.stream), len(stream._tags)
    glyphs = stream.aidcard_glyphs = dict[tuple[Font, int, str], str]()
    draw(stream, context)
    del stream.aidcard_glyphs
    marks = iter(list(stream._tags.items())[first_mark:])
    items: list[Any] = [
        next(marks) if isinstance(item, dict) else pydyf._to_bytes(item)
        for item in stream.stream[start + 1 : -1]
    ]
    operators = b"\n".join(item for item in items if isinstance(item, bytes))
    # Glyph 0 is reported as missing each time that it is painted.
    if _NUMBERED.search(operators) or not all(glyph for _, glyph, _ in glyphs):
        return None
    states = stream._resources["ExtGState"]
    opacities = {name: states[name] for name in map(bytes.decode, _OPACITY.findall(operators))}
    return _Recording(state, items, glyphs, opacities)
