"""Write PDF objects as a file. pydyf's matching writer is several times slower for a long book."""

import zlib
from collections.abc import Mapping
from io import BytesIO
from itertools import accumulate
from struct import Struct
from typing import Any

# Each of these kinds gets its own object streams, so a reader that ignores it need not unpack it.
_PACKED = b"<</Type /StructElem", b"<</Type /Annot"
_MAX_PER_STREAM = 2000
# An entry of the cross-reference table: free, at an offset, or in an object stream.
_ENTRY = Struct(">BIH")


def serialise(pdf: Any, streams: Mapping[int, bytes]) -> bytes:
    """Return the bytes of a PDF file. An object that is `bytes` is serialised already.

    `streams` has the data of those that are streams, which may be too large to copy.
    """
    objects = [b"", *(obj if type(obj) is bytes else obj.data for obj in pdf.objects[1:])]
    entries = {0: _ENTRY.pack(0, 0, 65535)}
    for kind in _PACKED:
        matching = [n for n, data in enumerate(objects) if data.startswith(kind)]
        for start in range(0, len(matching), _MAX_PER_STREAM):
            numbers = matching[start : start + _MAX_PER_STREAM]
            entries |= {n: _ENTRY.pack(2, len(objects), k) for k, n in enumerate(numbers)}
            objects.append(_object_stream(numbers, [objects[n] for n in numbers]))
    (file := BytesIO()).write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
    for n, data in enumerate(objects):
        if n not in entries:
            entries[n] = _ENTRY.pack(1, file.tell(), 0)
            stream = (b"\nstream\n", streams[n], b"\nendstream") if n in streams else ()
            file.writelines((b"%d 0 obj\n" % n, data, *stream, b"\nendobj\n"))
    last, roots = len(objects), (pdf.catalog.reference, pdf.info.reference)
    entries[last] = _ENTRY.pack(1, file.tell(), 0)
    keys = b"/Type /XRef/W [1 4 2]/Size %d/Root %s/Info %s" % (last + 1, *roots)
    table = _stream(keys, b"".join(entries[n] for n in range(last + 1)))
    file.write(b"%d 0 obj\n%s\nendobj\nstartxref\n%d\n%%%%EOF\n" % (last, table, file.tell()))
    return file.getvalue()


def _object_stream(numbers: list[int], objects: list[bytes]) -> bytes:
    offsets = accumulate((len(obj) + 1 for obj in objects), initial=0)
    index = b" ".join(b"%d %d" % pair for pair in zip(numbers, offsets, strict=False))
    keys = b"/Type /ObjStm/N %d/First %d" % (len(numbers), len(index) + 1)
    return _stream(keys, b"\n".join([index, *objects]))


def _stream(keys: bytes, content: bytes) -> bytes:
    data = zlib.compress(content, 3)
    return b"<<%s/Filter /FlateDecode/Length %d>>\nstream\n%s\nendstream" % (keys, len(data), data)
