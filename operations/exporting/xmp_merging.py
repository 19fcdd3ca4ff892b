"""Writing Tessera's fields into another program's sidecar, whose other fields stay as they are.

This uses minidom because it keeps a document's own prefixes, which ElementTree renames.
"""

from typing import Any
from xml.dom import XMLNS_NAMESPACE
from xml.parsers.expat import ExpatError

from defusedxml.minidom import parseString

from albums.media.sidecar_privacy import RECORD_NAMESPACE
from operations.exporting.xmp import FIELDS, NAMESPACES

_RDF = NAMESPACES["rdf"]
_OURS = {(NAMESPACES[field.split(":")[0]], field.split(":")[1]) for field in FIELDS}


def merged(ours: bytes, theirs: bytes) -> bytes:
    """Just `ours`, if `theirs` is no XMP or has nothing to add."""
    try:
        document = parseString(theirs.strip(b"\0 \t\r\n"))
        rdf = document.getElementsByTagNameNS(_RDF, "RDF")[0]
        for description in _elements(rdf):
            if not _strip_our_fields(description):
                rdf.removeChild(description)
        if not _elements(rdf):
            return ours
        record = parseString(ours).getElementsByTagNameNS(RECORD_NAMESPACE, "Record")[0]
        rdf.appendChild(document.importNode(record.parentNode, True))
        # Else each export to the same folder would add the blank lines of what it removed.
        for node in [node for node in rdf.childNodes if node.nodeType == node.TEXT_NODE]:
            rdf.removeChild(node)
        return bytes(document.documentElement.toxml("utf-8"))
    except (ExpatError, ValueError, LookupError, RecursionError):
        return ours


def _elements(parent: Any) -> list[Any]:
    return [node for node in parent.childNodes if node.nodeType == node.ELEMENT_NODE]


def _strip_our_fields(description: Any) -> bool:
    """Returns whether any field is left. RDF writes one as an attribute or as a child."""
    left = False
    for field in [*description.attributes.values(), *_elements(description)]:
        if (field.namespaceURI, field.localName) not in _OURS:
            left |= field.namespaceURI not in (_RDF, XMLNS_NAMESPACE)
        elif field.nodeType == field.ATTRIBUTE_NODE:
            description.removeAttributeNode(field)
        else:
            description.removeChild(field)
    return left
