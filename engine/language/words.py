"""A line as words and `/` answers. Quotes group words, and `""` inside them is a quotation mark."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct

from engine.errors import Refusal
from engine.limits import MAX_LINE
from engine.text import clean

KILLING = ("kill", "slay", "dead", "dies")
# What may stand between a name and its total: `Mira got a 12`.
ROLLING = "(?:got|gets|rolled)(?: an?)?"
GIVING_UP = {
    **dict.fromkeys(("flee", "flees", "fled"), "flee"),
    **dict.fromkeys(("surrender", "surrenders", "surrendered"), "surrender"),
}

_QUOTED = r""""(?:[^"]|"")*"|“[^”]*”|(?<![^\s=,])'[^']*'(?![^\s,:/])"""
# A slash between digits is text in these two values: cr=1/4 and range=80/320.
_FRACTION = r"(?i:\b(?:cr|range)=[0-9]+/[0-9]+)"
# These are left for `re` to compile when first used, since a fight is shown before any line is read.
_TOKEN = rf'/|(?:{_FRACTION}|{_QUOTED}|[^\s/"“])+|["“]'
_DOUBLE_NAME = r"(?i)(?<=\bcast )[a-z]+/[a-z]+\b"
_PIECE = rf"(?s)({_QUOTED})|(,)|(.)"


class Word(Struct, frozen=True):
    """`parts` is the text split at commas outside quotes. `key` is what stands before an unquoted `=`."""

    text: str
    start: int
    end: int
    quoted: bool = False
    parts: tuple[str, ...] = ()
    key: str = ""
    colon: bool = False

    @property
    def plain(self) -> str:
        """For comparing with the language's own words, which a quoted word never is."""
        return "" if self.quoted else self.text.casefold()

    @property
    def value(self) -> str:
        return self.text[len(self.key) + 1 :]


def tidy(line: str) -> str:
    if len(line) > MAX_LINE:
        raise Refusal(f"A line has at most {MAX_LINE:,} characters.")
    return clean(line).replace("\n", " ").strip()


def quote_double_name(line: str, spells: Callable[[], Iterable[str]]) -> str:
    """The slash in a spell's own name begins no answer."""
    found = re.search(_DOUBLE_NAME, line)
    if found is None or all(each.casefold() != found[0].casefold() for each in spells()):
        return line
    return f'{line[: found.start()]}"{found[0]}"{line[found.end() :]}'


def split_answers(line: str) -> tuple[str, tuple[str, ...]]:
    """The command, and the text after each `/`. A note is all text, and so is a file's path."""
    if re.match(r"(note|rules|map)\s", line, re.IGNORECASE):
        return line, ()
    slash = next((token for token in re.finditer(_TOKEN, line) if token[0] == "/"), None)
    if slash is None:
        return line, ()
    return line[: slash.start()].strip(), tuple(each.strip() for each in line[slash.end() :].split("/"))


def without_actors(line: str) -> str:
    """What follows `Brute: `, or the whole line if it names no actor."""
    return re.sub(r'^(?:"[^"]*"|[^":=])*: ', "", line)


def split_words(line: str) -> list[Word]:
    """The words of a command. White space after a comma does not end a word."""
    spans: list[tuple[int, int]] = []
    for token in re.finditer(_TOKEN, line):
        if token[0] in '"“':
            raise Refusal("A quotation mark is not closed.")
        if spans and line[spans[-1][1] - 1] == "," and "=" not in token[0]:
            spans[-1] = (spans[-1][0], token.end())
        else:
            spans.append(token.span())
    return [_word(line[start:end], start, end) for start, end in spans]


def _word(raw: str, start: int, end: int) -> Word:
    key = re.match(r"([A-Za-z][A-Za-z_-]*)=", raw)
    colon = raw.endswith(":") and not key
    parts, quoted = [""], False
    for inside, comma, character in re.findall(_PIECE, raw[:-1] if colon else raw):
        if comma:
            parts.append("")
        else:
            parts[-1] += inside[1:-1].replace('""', '"') if inside else character
            quoted = quoted or bool(inside)
    stripped = tuple(part.strip() for part in parts)
    return Word(",".join(parts), start, end, quoted, stripped, key[1].casefold() if key else "", colon)
