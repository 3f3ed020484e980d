"""Write a PDF/X file: its pages' boxes, its output intent and its metadata."""

import io
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any
from uuid import UUID

from pypdf import PdfWriter

from aidcard.pdf.metadata import xmp_packet
from aidcard.prepress.cmyk import TRANSPARENCY_GROUP
from aidcard.prepress.inks import description_of
from aidcard.prepress.objects import add, pdf_object, pdf_stream, pdf_text
from aidcard.prepress.pages import ShopPage
from aidcard.prepress.shops import ShopOrder

# The version of PDF that each standard builds on, and its own name.
_VERSIONS = {"pdf-x1a": ("1.4", "PDF/X-1a:2003"), "pdf-x4": ("1.6", "PDF/X-4")}


class PdfXFile:
    def __init__(self, order: ShopOrder) -> None:
        self.writer, self._order, self._digest = PdfWriter(), order, sha256(order.profile)

    def add_page(self, page: ShopPage, data: bytes, resources: dict[str, Any]) -> None:
        entries = {
            "/MediaBox": (0, 0, *page.size),
            "/BleedBox": page.bleed,
            "/TrimBox": page.trim,
            "/Resources": resources,
            "/Contents": add(self.writer, pdf_stream(data, {})),
        }
        if self._order.shop.format == "pdf-x4":
            entries["/Group"] = TRANSPARENCY_GROUP
        self.writer.add_blank_page(*page.size).update(pdf_object(entries))
        self._digest.update(data)

    def finish(self, title: str) -> bytes:
        writer: Any = self.writer
        now = datetime.now(UTC).replace(microsecond=0)
        version, standard = _VERSIONS[self._order.shop.format]
        title, date = " ".join(title.split()), f"D:{now:%Y%m%d%H%M%S}+00'00'"
        writer.pdf_header = f"%PDF-{version}"
        texts = {"/Title": title, "/Creator": "aidcard", "/Producer": "aidcard"}
        texts |= {"/CreationDate": date, "/ModDate": date, "/GTS_PDFXVersion": standard}
        writer.add_metadata(texts)
        # pypdf would write this name as a text.
        writer._info.update(pdf_object({"/Trapped": "/False"}))
        identity = self._digest.digest()[:16]
        properties = {
            **{f"xmp:{event}Date": now.isoformat() for event in ("Create", "Modify", "Metadata")},
            "pdf:Producer": "aidcard",
            "pdf:Trapped": "False",
            "pdfxid:GTS_PDFXVersion": standard,
            "xmpMM:DocumentID": f"uuid:{UUID(bytes=identity)}",
            "xmpMM:VersionID": "1",
            "xmpMM:RenditionClass": "default",
        }
        entries = {"/Type": "/Metadata", "/Subtype": "/XML"}
        metadata = add(writer, pdf_stream(xmp_packet(title, properties), entries, compress=False))
        catalog = {"/Metadata": metadata, "/OutputIntents": [self._output_intent()]}
        writer.root_object.update(pdf_object(catalog))
        writer.generate_file_identifiers()
        writer.write(file := io.BytesIO())
        return file.getvalue()

    def _output_intent(self) -> dict[str, Any]:
        order = self._order
        intent = {
            "/Type": "/OutputIntent",
            "/S": "/GTS_PDFX",
            "/OutputConditionIdentifier": pdf_text(order.condition or "Custom"),
            "/Info": pdf_text(description_of(order.profile) or "Custom"),
            "/DestOutputProfile": add(self.writer, pdf_stream(order.profile, {"/N": 4})),
        }
        if order.condition:
            intent["/RegistryName"] = pdf_text("http://www.color.org")
        return intent
