"""The one kind of error that a GM is meant to read."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Input that makes no sense, or a thing that cannot be done. The message is one line for the GM.

    A screen acts on the rest, and never reads the message. `brief` is the message without its lesson in what
    to type, `field` the key whose value is at fault, and `suggestion` what to type instead.
    """

    def __init__(self, message: str, *, brief: str = "", field: str = "", suggestion: str = "") -> None:
        super().__init__(message)
        self.brief = brief or message
        self.field = field
        self.suggestion = suggestion


@contextmanager
def about_field(field: str) -> Iterator[None]:
    """Whatever is refused in here is the fault of this key's value."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = field
        raise


@contextmanager
def within_memory(name: str) -> Iterator[None]:
    """A file within every limit may still be too much for a small machine."""
    try:
        yield
    except MemoryError:
        raise Refusal(f"{name} is too large to read in the memory that is free.") from None


def nearest(word: str, choices: Iterable[str], likeness: int = 55) -> str | None:
    """The choice that `word` is most likely a slip for, if any has that `likeness` out of 100."""
    # Imported here because only mistakes need it, and start-up should not pay.
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        word[:80], list(choices), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=likeness
    )
    return found[0] if found else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a refusal, or nothing."""
    match = nearest(word, choices)
    return f' Did you mean "{match}"?' if match else ""
