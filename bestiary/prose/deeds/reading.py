"""The table of deeds, and an action as it is read by one of its rows."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bestiary.prose.phrases import Phrases
from bestiary.prose.saves import find_save
from bestiary.prose.wording import sentences
from engine.record.action import (
    Action,
    Inflict,
    Step,
)
from engine.text import slug


class Deed(Struct):
    """`ac` is the stat block's. `rest` reads the sentences that follow, and returns those that it cannot."""

    action: Action
    ac: int | None
    rest: Callable[[list[str]], list[str]] = list

    @property
    def name(self) -> str:
        return slug(self.action.name.partition(" (")[0])

    def does(self, *steps: Step, **terms: object) -> None:
        self.action = replace(self.action, do=steps, **terms)

    def gives(self, given: Inflict, **terms: object) -> None:
        self.action = replace(self.action, conditions=(given,), **terms)


DEEDS = Phrases[Deed](r"(?:\.+ ?|$)")
NEXT_TURN = r"until the end of (?:its|MONSTER's) next turn"


def read_deed(action: Action, ac: int | None) -> Action | None:
    deed, text = Deed(action, ac), action.reminder
    end = DEEDS.read(deed, text)
    if end is None:
        return None
    unread = deed.rest(sentences(text[end:]))
    if find_save(unread) is not None:
        return None
    return replace(deed.action, reminder=" ".join(unread), magical="magic" in text[:end])
