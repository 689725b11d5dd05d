"""The features that a sheet has, found and bound to its numbers, and a trigger as a creature holds it."""

from functools import cached_property

from msgspec import Struct

from engine.record.action import Feature, Trigger
from engine.record.creature import Condition
from engine.record.spell import Spell
from engine.text import in_words, slug, title_of


class Held(Struct, frozen=True, dict=True):
    """A feature under its slug. `rank` is a trait's number or a condition's level.

    A trait has the `title` and `text` of its stat block. `conditions` are the instances that it stands for.
    """

    name: str
    feature: Feature
    rank: int = 1
    title: str = ""
    text: str = ""
    spell: Spell | None = None
    conditions: tuple[Condition, ...] = ()
    of_the_sheet: bool = False

    @cached_property
    def called(self) -> str:
        return self.title or title_of(self.name)


class HeldTrigger(Struct, frozen=True, dict=True):
    """`lacks` is why it cannot be used just now, for one that a mechanic brings along, as Block is.

    `needless` is why it would do no good, so that it is not offered.
    """

    held: Held
    trigger: Trigger
    lacks: str = ""
    needless: str = ""

    @cached_property
    def name(self) -> str:
        return self.trigger.name or self.held.name

    @property
    def is_shy(self) -> bool:
        """Whether it comes up only when it is named, or is a habit."""
        return not (self.trigger.offered or self.trigger.hint)

    @cached_property
    def title(self) -> str:
        """A condition's trigger that has a name of its own is called by that."""
        held, name = self.held, self.trigger.name
        return title_of(name) if name and held.conditions else held.called

    @cached_property
    def called(self) -> str:
        """Its name beside its dice in the log, which is one that `ignore=` takes."""
        held = self.held
        if held.conditions and not self.trigger.name:
            return in_words(self.name)
        return held.title if slug(held.title) == self.name else title_of(self.name)


class Holdings(Struct, frozen=True):
    """`numbers` are the sheet's, for formulas. `features` and `spells` are for the fight to record."""

    held: tuple[Held, ...]
    numbers: dict[str, int]
    features: dict[str, Feature]
    spells: dict[str, Spell]

    def spell(self, name: str) -> Spell | None:
        """One of the sheet's, whichever edition it is recorded under."""
        wanted = slug(name)
        return next((each for key, each in self.spells.items() if key.rpartition(":")[2] == wanted), None)
