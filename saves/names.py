"""Any name as the name of a folder that is safe on every system, and back."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from engine.errors import Refusal
from engine.limits import MAX_NAME
from engine.text import one_line

# Separators and wildcards, a dot at either end, and the first letter of a device's name on Windows.
_UNSAFE = re.compile(
    r'[<>:"/\\|?*%~]|^\.|\.$|^(?=(?:con|conin\$|conout\$|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(?:\.|$)).',
    re.IGNORECASE,
)


def checked_name(name: str) -> str:
    name = one_line(name)
    if not name:
        raise Refusal("A name cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name has at most {MAX_NAME} characters, and that has {len(name)}.")
    return name


def key(name: str) -> str:
    """Names with one key are the same name, as they would be to a disk that ignores case."""
    return one_line(name).upper().casefold()


def numbered(stem: str, ending: str = " {}") -> Iterator[str]:
    """`stem`, `stem 2`, `stem 3` and so on, each cut to the length of a name."""
    stem = one_line(stem)
    for end in itertools.chain([""], map(ending.format, itertools.count(2))):
        yield stem[: MAX_NAME - len(end)].rstrip() + end


def folder_name(name: str) -> str:
    return _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", name)


def name_of(folder: Path) -> str:
    return one_line(unquote(folder.name))
