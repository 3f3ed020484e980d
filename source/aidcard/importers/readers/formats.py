"""Detects the format of a file from its name and its content."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePath

from aidcard.importers.limits import ImportBudget, ImportLimit
from aidcard.importers.parts import CannotImport, ImportLocation
from aidcard.importers.readers import archive, mermaid, plain
from aidcard.importers.records import ImportNotes, Kind
from aidcard.model.base import ParseError
from aidcard.syntax.files import StrayByte, decode_text, encoding_warning, unfenced

FORMATS = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), "delimited"),
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mdx"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xltx"), "xlsx"),
    **dict.fromkeys((".mmd", ".mermaid"), "mermaid"),
    **dict.fromkeys((".gv", ".dot"), "dot"),
    ".docx": "word",
    ".pdf": "pdf",
    ".txt": "",
}
OFFICE = {"xlsx": ("an Excel workbook", ".xlsx"), "word": ("a Word document", ".docx")}
_OTHERS = {
    b"\xd0\xcf\x11\xe0": (
        "an old or a locked Office file",
        "save it as .xlsx or .docx, with no password",
    ),
    b"{\\rtf": ("an RTF document", "save it as .docx"),
    b"\x89PNG": ("an image", "import a file that has text"),
    b"\xff\xd8\xff": ("an image", "import a file that has text"),
}
_KINDS = "PDF, CSV, TSV, text, XLSX, Markdown, HTML, Word, Mermaid and DOT can be imported"
_DOT = re.compile(
    r'(?>(?:\s++|//.*|#.*|/\*(?s:.*?)\*/)*)(?:strict\s+)?(?:di)?graph\s*+(?:\w+|"[^"]*")?\s*\{',
    re.I,
)
_HTML = re.compile(r"\s*<(?:!doctype|html|table|body|meta|div|h[1-6]|[ou]l|p)\b", re.I)
_MARKDOWN = re.compile(r"^(?:#{1,6} \S|```|[ :]*-+[ :]*\|[ |:-]*$|\|[ :]*-[ |:-]*$)", re.M)
_PICTURE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{60,}")
_UNSHOWN = re.compile(r"<(script|style)\b.*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)", re.I | re.DOTALL)
_VALUE = r"""=\s*+(?:"[^"]*"|'[^']*')"""
_TAG = re.compile(rf"</?[a-zA-Z](?>(?:{_VALUE}|[^>=]++|=)*)>?")


@dataclass(frozen=True)
class Opened:
    """A file that is within the limits, but has not been parsed yet."""

    at: ImportLocation
    kind: str
    text: str = ""
    # A PDF, or for an Office file a copy with only its XML and pictures.
    packed: bytes = b""


def opened(name: str, data: bytes, remarks: ImportNotes, budget: ImportBudget) -> Opened:
    """Detect a file's format, and refuse it quickly if it is too large."""
    at, suffix = ImportLocation(name), PurePath(name).suffix.lower()
    named = FORMATS.get(suffix, "")
    for start, (what, hint) in _OTHERS.items():
        if data.startswith(start):
            raise CannotImport(at, f"this is {what}", hint)
    if data.lstrip().startswith(b"%PDF-") or (named == "pdf" and b"%PDF-" in data[:1024]):
        if named != "pdf" and suffix:
            raise _misnamed(at, "a PDF", ".pdf")
        return Opened(at, "pdf", packed=data)
    if named == "pdf":
        hint = "download it again, or rename it to end in its format"
        raise CannotImport(at, "this is not a PDF, in spite of its name", hint)
    if data.startswith(b"PK\x03\x04"):
        kind, packed = archive.repacked(data, at, budget)
        if named != kind and suffix:
            raise _misnamed(at, *OFFICE[kind])
        return Opened(at, kind, packed=packed)
    text = _text(data, at, remarks)
    if named in OFFICE:
        hint = "rename it to end in its format, such as .csv or .txt"
        raise CannotImport(at, f"this is plain text, and not {OFFICE[named][0]}", hint)
    if suffix in (".yaml", ".yml", ".json", ".xml"):
        raise CannotImport(at, f"{suffix} files are not imported", _KINDS)
    if named != "markdown" and text.count("```") == 2:
        text = unfenced(text)
    kind = _kind(text, at, named)
    # Pictures count only towards the bytes.
    _count(_PICTURE.sub("", text) if kind in ("html", "markdown") else text, kind, at, budget)
    return Opened(at, kind, text)


def _misnamed(at: ImportLocation, what: str, suffix: str) -> CannotImport:
    return CannotImport(
        at, f"this is {what}, in spite of its name", f"rename it to end in {suffix}"
    )


def _text(data: bytes, at: ImportLocation, remarks: ImportNotes) -> str:
    ImportLimit.TEXT_BYTES.check(len(data), at)
    try:
        text, encoding = decode_text(data)
    except StrayByte as stray:
        raise CannotImport(
            ImportLocation(at.file, stray.line + 1), str(stray), stray.hint
        ) from stray
    except ParseError:
        text, encoding = "\0", ""
    # Remove the colour codes of a terminal.
    text = re.sub("\x1b\\[[\\d;]*m", "", text)
    if len(re.findall("[\0-\x08\x0e-\x1f]", text)) * 100 > len(text):
        raise CannotImport(at, "this is not a text file, a workbook or a Word document", _KINDS)
    if not text.strip():
        raise CannotImport(at, "this file is empty", "save it again, or name another")
    if warning := encoding_warning(at.file, text, encoding):
        remarks.say(
            ImportLocation(at.file, warning.line), f"{warning.message}; {warning.hint}", Kind.CHECK
        )
    # A spreadsheet may save a million empty rows below the last full one.
    text = text[: text.find("\n", len(text.rstrip(",;\t \n"))) + 1 or None]
    return re.sub("[\xa0\u2007\u2009\u202f]", " ", text)


def _kind(text: str, at: ImportLocation, named: str) -> str:
    charted = mermaid.OPENING.match(text)
    if charted and named in ("", "markdown", "delimited"):
        return "mermaid"
    if named == "mermaid" and "```" in text and not charted:
        return "markdown"
    if named not in ("", "delimited"):
        return named
    for start, kind, what, suffix in (
        (_DOT, "dot", "a DOT graph", ".gv"),
        (_HTML, "html", "HTML", ".html"),
    ):
        if start.match(text):
            if named:
                raise _misnamed(at, what, suffix)
            return kind
    if not named and _MARKDOWN.search(text):
        return "markdown"
    return "delimited" if named or plain.is_delimited(text) else "plain"


def _count(text: str, kind: str, at: ImportLocation, budget: ImportBudget) -> None:
    if kind in ("html", "markdown"):
        shown = _UNSHOWN.sub("", text)
        budget.add(ImportLimit.TAGS, shown.count("<") - shown.count("</") + shown.count("="), at)
    if kind == "html":
        tags = Counter(re.findall(r"<(li|p|t[dh])[\s>]", shown.lower()))
        # A paragraph inside a cell or a list item does not count as a separate part.
        loose = max(tags["li"], tags["p"]) - tags["td"] - tags["th"]
        budget.add(ImportLimit.PARAGRAPHS, max(loose, 0), at)
        text = re.sub(r"\s+", " ", _TAG.sub("", shown))
    budget.text(text, at)
    budget.add(ImportLimit.LINES, text.count("\n"), at)


def check_tags(html: str, at: ImportLocation) -> None:
    """Refuse a tag with very many attributes, on which the parser takes quadratic time."""
    for tag in _TAG.finditer(_UNSHOWN.sub("", html)):
        if tag.end() - tag.start() > ImportLimit.ATTRIBUTES.most:
            names = re.findall(r"[^\s/]+", re.sub(_VALUE, " ", tag[0]))
            ImportLimit.ATTRIBUTES.check(len(names) - 1, at)
