"""Users' text, made safe to show and easy to compare."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from engine.errors import Refusal

# Controls, line separators, direction overrides and lone surrogates: each can wreck a terminal or a file.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# What a terminal colours text with. Without its escape, the rest would be left as `[32m`.
COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]{0,40}[mK]")
_SMALL_WORDS = frozenset({"a", "and", "from", "in", "of", "on", "the", "to", "with"})
# What a key has lost: a word's apostrophe where it owns the next, and the hyphen between two words.
_OWNERS = {
    word.replace("'", ""): word
    for word in """artificer's artisan's cloud's devil's dragon's fire's frost's heroes' hill's
    hunter's land's monk's nature's navigator's one's paladin's poisoner's stone's storm's
    thief's thieves'""".split()  # noqa: SIM905
}
_HYPHENATED = re.compile(
    r"\b(?:ki empowered|off hand|second story|self \w+|three quarters|two (?:handed|weapon))\b"
)
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

FORM = re.compile(r"(.+), (.+) Form")


def clean(text: str) -> str:
    """Text without control characters. Line breaks stay and tabs become spaces."""
    return UNSAFE.sub("", COLOUR_CODE.sub("", text)).replace("\t", " ")


def one_line(text: str) -> str:
    """Clean text with each run of white space as one space, fit for a name."""
    return " ".join(unicodedata.normalize("NFC", clean(text)).split())


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """The key for a name: `Fire Breath` is `fire-breath`, and `Hunter's Mark` is `hunters-mark`."""
    folded = re.sub("['’]", "", text.casefold())
    return re.sub(r"[\W_]+", "-", folded).strip("-") or folded


@lru_cache(maxsize=4096)
def in_words(key: str) -> str:
    """A key as it is read in a sentence: `hunters-mark` is `hunter's mark`. Its `slug` is the key again."""
    if "-" not in key:
        return key
    words = key.split("-")
    spelt = [word if after in _SMALL_WORDS else _OWNERS.get(word, word) for word, after in pairwise(words)]
    return _HYPHENATED.sub(lambda pair: pair[0].replace(" ", "-"), " ".join([*spelt, words[-1]]))


@lru_cache(maxsize=4096)
def title_of(slug: str) -> str:
    """The name of a feature: `lay-on-hands` is `Lay on Hands`."""
    if " " in slug:  # Already words, as a summoned creature's name is.
        return slug.replace("-", " ").capitalize()
    return " ".join(
        word if n and word in _SMALL_WORDS else "-".join(map(str.capitalize, word.split("-")))
        for n, word in enumerate(in_words(slug).split(" "))
    )


def quote(word: str) -> str:
    """`word` as the command language reads it back as one word."""
    if re.fullmatch(r"\w[\w'+.-]*", word):
        return word
    return '"' + word.replace('"', '""') + '"'


@lru_cache(maxsize=1024)
def unnumbered(label: str) -> str:
    """`Goblin`, of `Goblin 3`."""
    return re.sub(r" [0-9]+$", "", label)


def without_form(name: str) -> str:
    """`Vampire`, of `Vampire, Bat Form`."""
    return form[1] if (form := FORM.fullmatch(name)) else name


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def abridged(words: Sequence[str], most: int = 6) -> str:
    """`a, b and 12 more`."""
    return listed([*words[:most], *([f"{len(words) - most:,} more"] if words[most:] else [])])


def json_marks(text: str | bytes) -> int:
    """No fewer than the keys and values in some JSON, counted without the memory that reading it takes."""
    return sum(map(text.count, ",:[{") if isinstance(text, str) else map(text.count, b",:[{"))


def decode(data: bytes) -> str:
    """A text file however it was saved: UTF-8, UTF-16 or Windows-1252, with any line ending."""
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8-sig")
    head = data[:400]
    if encoding == "utf-8-sig" and head.count(0) * 4 > len(head):
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8-sig":
            raise Refusal(f"This is not a text file, or its {encoding.upper()} is cut short.") from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
