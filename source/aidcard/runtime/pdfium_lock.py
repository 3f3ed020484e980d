"""PDFium must not be called from two threads at once, and the editor's server has many."""

from threading import RLock

PDFIUM_LOCK = RLock()
