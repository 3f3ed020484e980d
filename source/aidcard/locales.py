"""What ICU knows about each language: its name, its alphabetical order and its plural forms."""

import ctypes
import re
import sys
from ctypes import c_char_p, c_int32, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

import icu4py
from icu4py import breakers
from icu4py.messageformat import MessageFormat

CODE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,4}")
_CATEGORIES = "zero", "one", "two", "few", "many", "other"
# The numbers from which a language's plural forms are found.
_USUAL_COUNTS = range(120)


@cache
def icu_function(name: str, result: Any, *arguments: Any) -> Any:
    """Return a C function from the ICU library that comes with icu4py, which wraps only a few."""
    file = Path(breakers.__file__)
    if sys.platform == "win32":
        # Windows does not look for a function in the libraries that a module links to.
        library = "icuin*.dll" if name.startswith("ucol_") else "icuuc*.dll"
        file = next(file.parent.with_name("icu4py.libs").glob(library))
    prototype = ctypes.CFUNCTYPE(result, *arguments)
    return prototype((f"{name}_{icu4py.icu_version_info[0]}", ctypes.CDLL(str(file))))


def _locale(language: str) -> bytes:
    # For a code that it does not know, ICU would use the machine's language.
    code = language.replace("-", "_").encode() if CODE.fullmatch(language) else b""
    return code if code.lower().partition(b"_")[0] in _known() else b"en"


@cache
def _known() -> frozenset[bytes]:
    name = icu_function("uloc_getAvailable", c_char_p, c_int32)
    return frozenset(map(name, range(icu_function("uloc_countAvailable", c_int32)())))


def is_known(language: str) -> bool:
    return _locale(language) != b"en" or language.casefold() == "en"


def name_of(language: str, spoken_in: str = "") -> str:
    """Return a language's name, in that language unless `spoken_in` gives another."""
    if not is_known(language):
        return language
    arguments = c_char_p, c_char_p, c_void_p, c_int32, c_void_p
    display_name = icu_function("uloc_getDisplayName", c_int32, *arguments)
    buffer, status = ctypes.create_string_buffer(400), ctypes.byref(c_int32())
    length = display_name(_locale(language), _locale(spoken_in or language), buffer, 200, status)
    name = buffer.raw[: 2 * length].decode("utf-16-le")
    return name[:1].upper() + name[1:]


@cache
def _collator(language: str) -> int:
    open_ = icu_function("ucol_open", c_void_p, c_char_p, c_void_p)
    return int(open_(_locale(language), ctypes.byref(c_int32())))


def sort_key(text: str, language: str) -> list[bytes]:
    """Return what sorts a text in a language: by letters, then by accents, then by case."""
    arguments = c_void_p, c_char_p, c_int32, c_void_p, c_int32
    write = icu_function("ucol_getSortKey", c_int32, *arguments)
    data = text.encode("utf-16-le", "surrogatepass")
    buffer = ctypes.create_string_buffer(write(_collator(language), data, len(data) // 2, None, 0))
    write(_collator(language), data, len(data) // 2, buffer, len(buffer))
    return buffer.value.split(b"\x01")


@cache
def spelled_out(number: int, language: str) -> str:
    return MessageFormat("{n,spellout}", _locale(language).decode()).format({"n": number})


def _category(number: float, language: str) -> str:
    pattern = "{n,plural," + "".join(f"{name}{{{name}}}" for name in _CATEGORIES) + "}"
    return MessageFormat(pattern, _locale(language).decode()).format({"n": number})


@cache
def plural_examples(language: str) -> dict[str, int]:
    """Return a number for each of a language's plural forms. The forms are in Unicode's order."""
    first = {_category(n, language): n for n in (0, *reversed(_USUAL_COUNTS[1:]))}
    return {name: first[name] for name in _CATEGORIES if name in first}


def plural_form(number: float, language: str) -> int:
    """Return which form of a word goes with a number. Any other form counts as the last."""
    forms, category = list(plural_examples(language)), _category(number, language)
    return forms.index(category) if category in forms else len(forms) - 1
