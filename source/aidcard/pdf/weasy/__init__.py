"""The only package that uses WeasyPrint, and the typed interface that other code sees.

WeasyPrint runs with our text engine in place of Pango, and has no access to the machine's fonts,
its files or the network.
"""

from aidcard.pdf.weasy.backend import LaidOutDocument, WeasyBackend
from aidcard.pdf.weasy.environment import picture_name, weasy
from aidcard.pdf.weasy.fragment import PdfFragment
from aidcard.pdf.weasy.slicing import LaidOutText, TextSlice

__all__ = [
    "LaidOutDocument",
    "LaidOutText",
    "PdfFragment",
    "TextSlice",
    "WeasyBackend",
    "picture_name",
    "weasy",
]
