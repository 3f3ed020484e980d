"""Cards, and which blocks go on them."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from aidcard.model.base import Element, Item, Ref
from aidcard.model.scalars import Paper
from aidcard.model.text import Line


@dataclass(frozen=True, kw_only=True)
class Face(Element):
    SHORT = "blocks"

    blocks: tuple[Ref, ...]
    landscape: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Card(Item):
    NEEDS = ("front", "blocks")
    EITHER = (NEEDS,)
    WITH: ClassVar = {"back": ("front",), "pages": ("blocks",)}

    title: Line | None = None
    size: Paper = field(default=Paper.parse("letter"))
    landscape: bool | None = None
    front: Face | None = None
    back: Face | None = None
    blocks: tuple[Ref, ...] = ()
    pages: int | None = None
    order: Literal["fixed", "any"] = "any"
    terms: bool = True

    @property
    def placed(self) -> tuple[Ref, ...]:
        faces = [face for face in (self.front, self.back) if face]
        return (*self.blocks, *(block for face in faces for block in face.blocks))
