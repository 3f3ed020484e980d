"""Make a block narrower beside a side box, as browsers do. WeasyPrint would move it below."""

from collections.abc import Callable
from math import inf
from typing import Any

Layout = Callable[..., Any]


def narrowed_by_floats(block_box_layout: Layout) -> Layout:
    """Wrap WeasyPrint's function that lays out a block."""

    def lay_out(context: Any, box: Any, space: Any, skip: Any, container: Any, *rest: Any) -> Any:
        floats = context.excluded_shapes
        if floats and box.width == "auto" and box.establishes_formatting_context():
            edges = (
                other.position_x
                for other in floats
                if other.style["float"] == "right"
                and other.position_y + other.margin_height() > box.position_y
            )
            right = box.position_x + container.width
            if box.margin_right != "auto":
                box.margin_right = max(box.margin_right, right - min(edges, default=inf) + 0.01)
        return block_box_layout(context, box, space, skip, container, *rest)

    return lay_out
