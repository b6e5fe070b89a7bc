"""Bytes to text."""

from resiliparse.parse.encoding import bytes_to_str, detect_encoding, map_encoding_to_html5


def decoded(data: bytes, declared: str | None = None) -> str:
    """In the `declared` encoding, or else UTF-8 if it is valid: the detector takes some short UTF-8 for Windows-1252."""
    found = detect_encoding(data, from_html_meta=True) or "utf-8"
    first = found if found.startswith("iso2022") else "utf-8"  # seven-bit, and so always valid UTF-8
    return bytes_to_str(
        data, (declared and map_encoding_to_html5(declared, False)) or first, fallback_encodings=[found]
    )
