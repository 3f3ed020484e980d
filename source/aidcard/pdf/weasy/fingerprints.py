"""Hash each page of a PDF, so the preview can see which pages changed without drawing them."""

import re
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

import pydyf

# Operators that use a named resource. All pages share one dictionary of resources.
_USES_RESOURCE = re.compile(rb"^/(\S+) (?:\S+ )?(Do|gs|sh|scn|SCN|Tf)$", re.M)
_KINDS = {b"Do": "XObject", b"gs": "ExtGState", b"sh": "Shading", b"Tf": "Font"}
_REFERENCE = re.compile(rb"(\d+) 0 R")


def fingerprints_of(pdf: Any) -> Iterator[tuple[str, tuple[float, float]]]:
    """Yield the hash of each page of a pydyf PDF, and its width and height in points."""

    def resolved(value: Any) -> Any:
        match = isinstance(value, bytes) and _REFERENCE.fullmatch(value)
        return pdf.objects[int(match[1])] if match else value

    def parts(value: Any, resources: Any) -> Iterator[bytes]:
        """Yield the bytes of an object and of every resource that it uses."""
        value = resolved(value)
        if isinstance(value, pydyf.Stream):
            resources = resolved(value.extra.get("Resources", resources))
            yield (data := b"\n".join(map(pydyf._to_bytes, value.stream)))
            yield from parts({k: v for k, v in value.extra.items() if k != "Resources"}, resources)
            uses = () if value.extra.get("Subtype") == "/Image" else _USES_RESOURCE.findall(data)
            for name, operator in dict.fromkeys(uses):
                named = resolved(resources.get(_KINDS.get(operator, "Pattern"))) or {}
                yield from parts(named.get(name.decode()), resources)
        elif isinstance(value, dict) and "BaseFont" in value:
            # A font has only the glyphs in use, so a new letter would change every page's hash.
            yield value["BaseFont"].partition("+")[2].encode()
        elif isinstance(value, dict | list | tuple):
            for inner in value.items() if isinstance(value, dict) else value:
                yield from parts(inner, resources)
        else:
            yield pydyf._to_bytes(value)

    for page in map(resolved, pdf.page_references):
        contents = parts([page["MediaBox"], page["Contents"]], resolved(page["Resources"]))
        left, bottom, right, top = page["MediaBox"]
        yield sha256(b" ".join(contents)).hexdigest(), (right - left, top - bottom)
