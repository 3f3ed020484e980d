"""The server's routes. They are not a public API.

| Module | Routes |
|---|---|
| `viewing` | The application, the state, pages, and the game's source |
| `changing` | Edits, undo, uploads and releases |
| `opening` | The start screen, and files to download |
| `importing` | Imports, their sources, and corrections |
| `translating` | A translation beside its pages |
| `extending` | Overrides, and new expansions |
"""

from aidcard.editor.routes import changing, extending, importing, opening, translating, viewing  # noqa: F401
from aidcard.editor.routes.base import blueprint, http_error

__all__ = ["blueprint", "http_error"]
