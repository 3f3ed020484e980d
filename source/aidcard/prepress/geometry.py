"""The matrices of PDF, applied to boxes."""

from math import inf, sqrt
from typing import NamedTuple

from aidcard.impose.geometry import Point, SheetBox

EVERYWHERE = SheetBox(-inf, -inf, inf, inf)


class Matrix(NamedTuple):
    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def then(self, other: "Matrix") -> "Matrix":
        a, b, c, d, _, _ = other
        return Matrix(
            self.a * a + self.b * c,
            self.a * b + self.b * d,
            self.c * a + self.d * c,
            self.c * b + self.d * d,
            *other.point(self.e, self.f),
        )

    def point(self, x: float, y: float) -> Point:
        return x * self.a + y * self.c + self.e, x * self.b + y * self.d + self.f

    def box(self, left: float, bottom: float, right: float, top: float) -> SheetBox:
        return box_around([self.point(x, y) for x in (left, right) for y in (bottom, top)])

    @property
    def scale(self) -> float:
        return sqrt(abs(self.a * self.d - self.b * self.c))

    def inverse(self) -> "Matrix":
        """The `scale` must not be zero."""
        a, b, c, d, e, f = self
        size = a * d - b * c
        return Matrix(*(n / size for n in (d, -b, -c, a, c * f - d * e, b * e - a * f)))


def box_around(points: list[Point]) -> SheetBox:
    xs, ys = zip(*points, strict=True)
    return SheetBox(min(xs), min(ys), max(xs), max(ys))


def contains(outer: SheetBox, inner: SheetBox) -> bool:
    return outer.grown(0.01).intersection(inner) == inner
