"""Draw crop marks outside a page's bleed."""

from typing import Any

from aidcard.impose.marks import crop_marks
from aidcard.prepress.objects import numbers
from aidcard.prepress.pages import ShopPage

# The registration colour, which prints on every plate.
_TINT = {"/FunctionType": 2, "/Domain": [0, 1], "/N": 1, "/C0": [0] * 4, "/C1": [1] * 4}
_REGISTRATION = ["/Separation", "/All", "/DeviceCMYK", _TINT]


def draw_crop_marks(page: ShopPage, bleed: float) -> tuple[bytes, dict[str, Any]]:
    """Return the operators, and the resources that they use."""
    lines = crop_marks([page.trim], page.size, front=False, bleed=bleed)
    path = b" ".join(b"%s m %s l" % (numbers(*line.start), numbers(*line.end)) for line in lines)
    return b"\nq /All CS 1 SCN 0.25 w %s S Q" % path, {"/ColorSpace": {"/All": _REGISTRATION}}
