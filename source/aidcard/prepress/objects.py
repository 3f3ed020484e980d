"""Make pypdf's objects from plain values."""

import zlib
from typing import Any

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DictionaryObject,
    EncodedStreamObject,
    FloatObject,
    NameObject,
    NumberObject,
    PdfObject,
    TextStringObject,
)


def pdf_object(value: Any) -> Any:
    """Convert a value and all that it holds. A string is a name, such as `/Page`."""
    match value:
        case PdfObject():
            return value
        case bool():
            return BooleanObject(value)
        case int():
            return NumberObject(value)
        case float():
            return FloatObject(round(value, 6))
        case str():
            return NameObject(value)
        case dict():
            return DictionaryObject({NameObject(k): pdf_object(v) for k, v in value.items()})
    return ArrayObject(map(pdf_object, value))


def pdf_text(text: str) -> Any:
    return TextStringObject(text)


def add(writer: PdfWriter, value: Any) -> Any:
    """Add an object to a file, and return its reference. pypdf has no public way to do that."""
    return writer._add_object(pdf_object(value))


def pdf_stream(data: bytes, entries: dict[str, Any], compress: bool = True) -> Any:
    stream = EncodedStreamObject()
    stream._data = zlib.compress(data, 4) if compress else data
    stream.update(pdf_object(entries | ({"/Filter": "/FlateDecode"} if compress else {})))
    return stream


def own_entries(stream: Any, *others: str) -> dict[str, Any]:
    """Return a stream's entries, without `others` and those that say how its data are stored."""
    left_out = {"/Filter", "/DecodeParms", "/Length", *others}
    return {key: value for key, value in stream.items() if key not in left_out}


def numbers(*values: float) -> bytes:
    return b" ".join((b"%.7f" % value).rstrip(b"0").rstrip(b".") for value in values)
