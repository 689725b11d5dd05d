"""Writing a choice into an action or a trigger, so that the conditions and zones that it makes keep it."""

from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.record.action import Inflict, Trigger
from engine.record.binding import CLAUSES, NEVER
from engine.record.modifier import Modifier
from engine.text import slug

R = TypeVar("R", bound=Struct)

CHOSEN = "chosen"
CHOSE = "chose:"
_TAKE_THE_WORD = ("type", "condition")


def picked(record: R, pick: str, picks: tuple[str, ...]) -> R:
    """`chosen` becomes the word, each `chose:WORD` is settled, and what could never apply is left out."""
    result: R = _picked(record, pick, picks) if pick else record
    return result


def variants(record: R, picks: tuple[str, ...]) -> list[R]:
    return [picked(record, pick, picks) for pick in picks] or [record]


@lru_cache(maxsize=1024)
def _picked(record: Any, pick: str, picks: tuple[str, ...]) -> Any:
    def rebuilt(key: str, item: Any) -> Any:
        if key in CLAUSES:
            return tuple(filter(None, (_settled(each, pick, picks) for each in item)))
        if isinstance(item, tuple):
            parts = (rebuilt(key, each) for each in item)
            return tuple(e for e in parts if not (isinstance(e, Modifier | Trigger) and NEVER in e.when))
        if isinstance(item, Struct):
            return _picked(item, pick, picks)
        if key == "summary":
            return item.replace(CHOSEN.upper(), pick)
        return pick if key in _TAKE_THE_WORD and item == CHOSEN else item

    if isinstance(record, Inflict) and record.by_pick:
        effect = next((each.effect for each in record.by_pick if each.condition == slug(pick)), None)
        record = replace(record, effect=effect, by_pick=())
    return replace(record, **{key: rebuilt(key, getattr(record, key)) for key in record.__struct_fields__})


def _settled(clause: str, pick: str, picks: tuple[str, ...]) -> str:
    """Nothing, if it is now sure to hold."""
    negated = clause.startswith("not ")
    either = [each.strip() for each in clause.removeprefix("not ").split("|")]
    if CHOSE + pick in either:
        return NEVER if negated else ""
    left = [
        each.removesuffix(CHOSEN) + pick if each.rpartition(":")[2] == CHOSEN else each
        for each in either
        if not (each.startswith(CHOSE) and each.removeprefix(CHOSE) in picks)
    ]
    if not left:
        return "" if negated else NEVER
    return ("not " if negated else "") + "|".join(left)
