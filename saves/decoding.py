"""Documents to records. A file may come from anyone, so types, text and numbers are all checked."""

import re
from typing import Any, TypeVar

import msgspec
from msgspec import Raw

from engine.text import UNSAFE, clean

T = TypeVar("T")

MAX_DIGITS = 15
# These are shown in a row of a table, where a line break would do harm.
_ONE_LINE = frozenset({"name", "spell", "what"})
_ESCAPE = re.compile(rb'\\[^"]')
_PRINTABLE = bytes(range(0x20, 0x7F))
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"000000000")
_TOO_LONG = b"0" * (MAX_DIGITS + 1)


def decoded(raw: Raw | bytes, kind: type[T], vetted: bool = False) -> T:
    """The record in `raw`, without control characters. Raises one of `tables.UNREADABLE`.

    It is `vetted` if the file that it is part of `is_plain`.
    """
    if vetted:
        return msgspec.json.decode(raw, type=kind)
    content = bytes(raw)
    if _needs_a_closer_look(content):
        content = msgspec.json.encode(_cleaned(msgspec.json.decode(content)))
    return msgspec.json.decode(content, type=kind)


def is_plain(file: bytes) -> bool:
    """Whether none of its documents has anything to clean. One look at them all is quicker than many."""
    try:
        return not _needs_a_closer_look(file)
    except UnicodeDecodeError:
        return False


def _needs_a_closer_look(content: bytes) -> bool:
    """Walking every value is some twenty times slower than decoding, and few documents need it."""
    return bool(
        (b"\\" in content and _ESCAPE.search(content))
        or UNSAFE.search(content.translate(None, _PRINTABLE).decode())
        or _TOO_LONG in content.translate(_DIGITS_AS_ZERO)
    )


def _cleaned(value: Any, one_line: bool = False) -> Any:
    if isinstance(value, str):
        return clean(value).replace("\n", " ") if one_line else clean(value)
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    if isinstance(value, dict):
        return {_cleaned(key, True): _cleaned(item, key in _ONE_LINE) for key, item in value.items()}
    if isinstance(value, int) and abs(value) >= 10**MAX_DIGITS:
        raise ValueError("a number is too large")
    return value
