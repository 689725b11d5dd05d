"""Reads a TOML file that may come from anyone."""

import re
from pathlib import Path
from typing import Any

from engine.errors import Refusal
from engine.limits import MAX_LINE, MAX_TOML_BYTES, MAX_TOML_DEPTH, MAX_TOML_WORD
from engine.text import decode, one_line

# Every branch matches to the end of a string that is never closed, so no text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\"]|"(?!""))*+"{0,5}|"(?:\\.|[^\\"\n])*+"?|'{3}(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*''',
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_TOML_DEPTH}}}")
_LONG_WORD = re.compile(rf"(?<!\w)\w{{{MAX_TOML_WORD + 1}}}")
# What a line may have wrong, outside its strings, and how to put that right.
_CAUSES = (
    (r"[“”‘’]", 'Use straight quotes ("), not curly ones.'),
    (r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", "Write true or false, in small letters."),
    (r"^\s*\[+[^\]=]*\w \w", "A name in a heading takes hyphens for its spaces."),
    (r"=\s*\[?\s*(?!(true|false)\b)([A-Za-z]|\d+ ?[A-Za-z])", "Words and dice go in quotes."),
    (r"\{[^}\[]*$", "What is between { and } must be on one line."),
    (r"[_\d\]}]\s+[\w-]+\s*=", "A comma is missing."),
)
_TOO_DEEP = f"keys and lists nest at most {MAX_TOML_DEPTH} deep."


def read_toml(path: Path, what: str) -> dict[str, Any]:
    """The file's table. `what` is what it should be, for the refusal: `ruleset`."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_TOML_BYTES + 1)
        if len(data) > MAX_TOML_BYTES:
            raise Refusal(f"a {what} is at most {MAX_TOML_BYTES:,} bytes.")
        return parse_toml(decode(data))
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(one_line(f"{path.name} is not a TOML {what}: {refusal}")) from None


def parse_toml(text: str) -> dict[str, Any]:
    """A table that is shallow enough to recurse over, and whose numbers are short enough to print."""
    import tomllib  # A saved fight holds its own rules, so it opens without.

    # tomllib's time and memory grow with the square of a dotted key's length, so look before it does.
    bare = _STRING_OR_COMMENT.sub("_", text)
    if _LONG_KEY.search(bare):
        raise Refusal(_TOO_DEEP)
    if _LONG_WORD.search(bare):
        raise Refusal(f"a key or a number is at most {MAX_TOML_WORD} characters.")
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        raise Refusal(f"{error}{_likely_cause(text, str(error))}") from None
    level: list[Any] = [table]
    for _ in range(MAX_TOML_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
    if level:
        raise Refusal(_TOO_DEEP)
    return table


def _likely_cause(text: str, error: str) -> str:
    """The parser says where it stopped, in words that mean little to a GM."""
    at = re.search(r"at line (\d+)", error)
    lines = text.rstrip().split("\n")
    line = lines[min(int(at[1]), len(lines)) - 1 if at else -1][:MAX_LINE]
    if line.count('"') % 2 and '"""' not in line:
        return ". A quotation mark is missing."
    bare = _STRING_OR_COMMENT.sub("_", line)
    return next((f". {cause}" for pattern, cause in _CAUSES if re.search(pattern, bare)), "")
