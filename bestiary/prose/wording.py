"""Prose made regular, and the small phrases that every part of the parser looks for."""

import re

from engine.dice import parse_dice
from engine.errors import Refusal
from engine.terms import ABILITIES, ABILITY_NAMES, Ability
from engine.text import clean

# Far longer than any printed passage. Past it, text is kept as a reminder, so no search can take long.
MAX_PARSED = 5_000
DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
CONDITIONS = (
    *("blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS, start=1)}

DAMAGE_TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
CONDITION = f"(?:{'|'.join(CONDITIONS)})"
ABILITY = f"(?:{'|'.join(ABILITY_NAMES)}|{'|'.join(ABILITY_NAMES.values())})"
SIZE = "(?:tiny|small|medium|large|huge|gargantuan)"
FEET = r"[ -]{0,3}(?:ft\b\.?|feet|foot)"
DICE = r"\d{1,4}d\d{1,4}(?: ?[+-] ?\d{1,4}(?:d\d{1,4})?){0,4}"
# `7 (2d6)`, `15 (1d12 + 4 plus 1d8)`, `2d6` or `7`.
AMOUNT = rf"(?:(?:\d{{1,5}} ?)?\( ?{DICE}(?: plus {DICE})? ?\)|{DICE}|\d{{1,5}})"

_PUNCTUATION = str.maketrans({"−": "-", "–": "-", "‐": "-", "‑": "-", "’": "'", "\xad": None})
_MISREAD_DIGITS = str.maketrans("lISO", "1150")
_MISREAD = re.compile(r"(?<=\()[\dlISO]{1,3} ?d ?[\dlIO]{1,3}(?=[ )+-])|(?<=DC )[\dlI][\dlIOS]\b")
_SPACING = (
    (re.compile(r"(?<=\S) (?=[.,;:](?: |$))", re.M), ""),
    (re.compile(r"(?<![\w/])([+-]) (?=\d+(?: to hit|,))"), r"\1"),
    (re.compile(r"(?<=Attack:)(?=[+-])|(?<=Hit:)(?=\w)|(?<=\bDC)(?=\d)"), " "),
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}


def pattern(source: str) -> re.Pattern[str]:
    """Books differ in what they capitalise, so no phrase depends on it."""
    return re.compile(source, re.IGNORECASE | re.ASCII)


def tidy(text: str) -> str:
    """`text` with plain dashes and spaces, and the slips of scanned books put right. Paragraphs stay."""
    lines = (" ".join(line.split()) for line in clean(text).translate(_PUNCTUATION).split("\n"))
    text = "\n".join(line for line in lines if line)
    for slip, fixed in _SPACING:
        text = slip.sub(fixed, text)
    return _MISREAD.sub(lambda slip: slip[0].translate(_MISREAD_DIGITS).replace(" ", ""), text)


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text.replace("\n", " ")) if text else []


def dice_in(amount: str) -> str | None:
    """The expression for an `AMOUNT`, or `None` if it cannot be rolled."""
    rolled = pattern(DICE).search(amount.replace(" plus ", " + "))
    try:
        return str(parse_dice(rolled[0] if rolled else amount))
    except Refusal:
        return None


def number_after(phrase: str, text: str) -> int | None:
    """The number that `phrase` captures in `text`."""
    found = pattern(phrase).search(text)
    return int(found[1]) if found else None


def rounds_in(duration: str) -> int | None:
    """`1 minute` is 10 rounds."""
    found = re.search(r"(\d{1,3}) (round|minute|hour|day)", duration.lower())
    return int(found[1]) * _ROUNDS[found[2]] if found else None


def ability_named(word: str) -> Ability:
    """The ability that an `ABILITY` names."""
    return next(short for short in ABILITIES if word.casefold().startswith(short))
