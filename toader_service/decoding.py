"""Text files, as editors save them."""

import json

from toader_service.errors import UsageError


def decode(data: bytes, name: object) -> str:
    """UTF-8, 16 or 32, with or without a byte-order mark, and with any line endings."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UsageError(f"line {line} of {name} is not Unicode text; save it as UTF-8") from None
    if "\0" in text:
        raise UsageError(f"{name} is not Unicode text; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")
