"""The fonts and phrases that layout needs besides the document."""

from dataclasses import dataclass

from aidcard.document.inline import Body, Inline
from aidcard.layout.text import MeasuredText
from aidcard.model.phrases import Phrases
from aidcard.model.pictures import USUAL_SIZE
from aidcard.text.fonts import Fonts

# In em: the space beside a picture, and the padding of a highlight or a result code.
_IMAGE_SPACE, _PADDING = 0.2, 0.4
# The width of small capitals, as a share of that of capitals.
_SMALL_CAPS = 0.95


@dataclass(frozen=True)
class LayoutContext:
    fonts: Fonts
    # For words that only layout can add, such as "part 2 of 3".
    say: Phrases
    # The font size in points. It matters only for pictures that have a fixed size.
    size: float = USUAL_SIZE
    # The most that a picture and its call-outs may take, in em. A phone has little more room.
    widest_picture: float = 1e3

    def width(self, inline: Inline, bold: bool = False, text: str | None = None) -> float:
        """Return the width of an inline in running text, in em; or that of `text` in its style."""
        if inline.image:
            return inline.image.ems(self.size)[0] + _IMAGE_SPACE
        text, bold = inline.text if text is None else text, bold or inline.bold
        if inline.small_caps:
            return self.fonts.width(text.upper(), bold, inline.italic) * _SMALL_CAPS
        padding = _PADDING if inline.highlight or inline.role == "code" else 0
        return self.fonts.width(text, bold, inline.italic) + padding

    def text(self, body: Body) -> MeasuredText:
        return MeasuredText(self.fonts, body, self.size)
