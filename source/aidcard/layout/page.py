"""A card's page: its margins, and the size of its title band and QR code."""

from dataclasses import dataclass
from itertools import groupby

from aidcard.document.frame import Frame
from aidcard.document.inline import plain
from aidcard.model.card import SMALL_CARD
from aidcard.model.scalars import MM
from aidcard.model.theme import WORDMARK_HEIGHT
from aidcard.text.fonts import Fonts

# The width of the blank border around a QR code, in modules.
_QUIET_ZONE = 3
# How far the title band's text may shrink to keep both titles on one line, or just the game's.
_MIN_SCALE, _MIN_STACKED_SCALE = 0.75, 0.65


@dataclass(frozen=True)
class PageSize:
    width: float
    height: float

    @property
    def small(self) -> bool:
        return min(self.width, self.height) < SMALL_CARD

    @property
    def margin(self) -> float:
        """Return the margin that a home printer needs; less on a card cut from a sheet."""
        return 3.5 * MM if self.small else 7 * MM

    @property
    def gap(self) -> float:
        return 3.0 if self.small else 5.0

    @property
    def measure(self) -> float:
        """Return the width between the margins."""
        return self.width - 2 * self.margin

    def turned(self) -> "PageSize":
        return PageSize(self.height, self.width)


@dataclass(frozen=True)
class QrCode:
    """A QR code. `side` and `path` are measured in modules, the code's small squares."""

    url: str
    side: int
    path: str

    @property
    def points(self) -> float:
        """Return the printed size. A phone can read modules of 0.4 mm from a home printer."""
        return self.side * 0.4 * MM


@dataclass(frozen=True, kw_only=True)
class FrameLayout(Frame):
    code: QrCode | None
    # In the title band's em: the game's title with its logo, and the card's title.
    title_widths: tuple[float, float]

    def fitted(self, page: PageSize, code: float) -> tuple[float, bool]:
        """Return the scale of the title band's text, and whether the titles take two lines."""
        room = (page.measure - code) / (12 if page.small else 17) - 1.4
        game, card = self.title_widths
        if (scale := room / (game + card or 1)) >= _MIN_SCALE:
            return min(scale, 1), False
        return max(min(room / (game or 1), 1), _MIN_STACKED_SCALE), True


def lay_out_frame(frame: Frame, fonts: Fonts) -> FrameLayout:
    game = fonts.title_width(plain(frame.game)) * fonts.band_scale
    if frame.wordmark:
        game = frame.wordmark.aspect * WORDMARK_HEIGHT / 17
    if frame.logo:
        game += 2.6
    if frame.draft:
        game += 4
    card = 0.8 * fonts.width(plain(frame.title)) + 0.6 if frame.title else 0
    code = _qr_code(frame.url) if frame.url else None
    return FrameLayout(**vars(frame), code=code, title_widths=(game, card))


def _qr_code(url: str) -> QrCode:
    import segno

    rows = segno.make_qr(url, error="m").matrix
    path = ""
    for y, row in enumerate(rows, _QUIET_ZONE):
        x = _QUIET_ZONE
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                path += f"M{x} {y}h{length}v1h-{length}z"
            x += length
    return QrCode(url, len(rows) + 2 * _QUIET_ZONE, path)
