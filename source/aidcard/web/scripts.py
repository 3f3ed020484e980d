"""Bundle the pages' scripts, because a page opened from a folder cannot import modules."""

import hashlib
import json
import re
from collections.abc import Mapping
from functools import cache

from markupsafe import Markup

from aidcard.resources import LAYOUTS

WORKER = "aidcard.offline.js"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w-]+)\.js";$', re.M)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (\w+))", re.M)


@cache
def script(entry: str) -> Markup:
    """Bundle a module after the modules that it imports, each in its own scope."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        if name in modules:
            return
        text = _read(name)
        for _, other in _IMPORT.findall(text):
            add(other)
        names = ", ".join(name for _, name in _EXPORT.findall(text))
        text = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', text))
        modules[name] = f'modules["{name}"] = (() => {{\n{text}return {{ {names} }};\n}})();\n'

    add(entry)
    return Markup("const modules = {};\n" + "".join(modules.values()))


def as_json(data: object) -> Markup:
    """Return JSON for a `<script>`. No text in it can look like a tag or an attribute."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return Markup(text.replace("<", "\\u003c").replace(">", "\\u003e").replace("=", "\\u003d"))


def offline_worker(files: Mapping[str, bytes]) -> bytes:
    """Return a service worker that caches the files. It changes whenever a file changes."""
    hasher = hashlib.sha256()
    for data in files.values():
        hasher.update(data)
    version = hasher.hexdigest()[:16]
    edition = json.dumps({"version": version, "files": list(files)})
    return f"self.edition = {edition};\n\n{_read('worker')}".encode()


def _read(name: str) -> str:
    return (LAYOUTS / "scripts" / f"{name}.js").read_text("utf-8")
