"""The part of a panel that is printed in one place."""

from dataclasses import dataclass, replace

from aidcard.document.inline import plain
from aidcard.layout.panel import PanelLayout

# What a panel's border takes from its width, in points.
BORDERS = 1.2
# In em: the most that a letter of a title takes on average, and the room for ornaments.
_LETTER_WIDTH, _ORNAMENTS = 0.65, 8


@dataclass(frozen=True)
class PanelPiece:
    """A whole panel, or the units of a panel that are printed in one column."""

    panel: PanelLayout
    units: range
    shape: object
    continued: bool = False
    context: str = ""
    # Draw only empty boxes of the right size, which is enough for measuring.
    hollow: bool = False
    # The title bar has room to spare, which a theme may fill with ornaments.
    has_roomy_title: bool = False

    @classmethod
    def of(
        cls,
        panel: PanelLayout,
        units: range,
        width: float,
        size: float,
        room: float,
        extra: float = 0,
    ) -> "PanelPiece":
        content = panel.content
        shape = content.limit_to(content.shape(width - BORDERS, size, room, extra), units)
        continued = units.start > 0 or panel.part > 0
        letters = len(plain(panel.title)) + len(plain(panel.rule)) + len(plain(panel.badge))
        is_roomy = letters * _LETTER_WIDTH + _ORNAMENTS < width / size
        return cls(panel, units, shape, continued, content.context(units.start), False, is_roomy)

    def hollowed(self) -> "PanelPiece":
        return replace(self, hollow=True)
