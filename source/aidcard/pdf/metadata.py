"""The XMP metadata of a PDF."""

import re
from collections.abc import Mapping
from html import escape

_NAMESPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "pdf": "http://ns.adobe.com/pdf/1.3/",
    "pdfuaid": "http://www.aiim.org/pdfua/ns/id/",
    "pdfxid": "http://www.npes.org/pdfx/ns/id/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "xmpMM": "http://ns.adobe.com/xap/1.0/mm/",
}
_PACKET = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about=""{namespaces}>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
{properties}</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="r"?>"""
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def xmp_packet(title: str, properties: Mapping[str, str]) -> bytes:
    """Return a metadata stream's content. A property's name has its prefix: `pdf:Trapped`."""
    properties = {"xmp:CreatorTool": "aidcard", **properties}
    prefixes = sorted({"dc", *(name.partition(":")[0] for name in properties)})
    return _PACKET.format(
        namespaces="".join(f' xmlns:{prefix}="{_NAMESPACES[prefix]}"' for prefix in prefixes),
        title=escape(_NOT_XML.sub(" ", title)),
        properties="".join(f"<{k}>{escape(v)}</{k}>\n" for k, v in properties.items()),
    ).encode()
