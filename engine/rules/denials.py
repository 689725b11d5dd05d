"""A need that is not met, said as what is so: "the other is not a humanoid"."""

import re
from collections.abc import Sequence

from engine.text import listed

# The first of these that a statement holds is replaced.
_OPPOSITES = {
    "its movement this turn is 0": "it has moved this turn",
    "the roll has ": "the roll lacks ",
    " is at most ": " is more than ",
    " is at least ": " is less than ",
    " is less than ": " is at least ",
    " is more than ": " is at most ",
    " is not ": " is ",
    " is ": " is not ",
    " are ": " are not ",
    " can see ": " cannot see ",
    " has spent some ": " has spent no ",
}
_ONE_STATEMENT = re.compile(r"(?!.*\b(?:and|that|if)\b)(?:its?|the)\b[^,:]*")
_SHARED_SUBJECT = re.compile(r"(?:an? )?[\w-]+")


def of_all(ways: Sequence[str]) -> str:
    """None of these ways to meet it holds. What has no plain opposite is given as a need."""
    first, *others = ways
    told = listed(ways, "or")
    shares_its_subject = first.startswith("the other is ") and all(map(_SHARED_SUBJECT.fullmatch, others))
    if _ONE_STATEMENT.fullmatch(first) and (shares_its_subject or not others):
        for words, opposite in _OPPOSITES.items():
            if words in first:
                return told.replace(words, opposite, 1)
    return f"it needs {'one of these' if others else 'this'}: {told}"
