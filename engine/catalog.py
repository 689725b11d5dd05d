"""What the engine may look up outside the fight. The entry point supplies it."""

from collections.abc import Sequence
from typing import Protocol

from engine.record.action import Feature
from engine.record.creature import Creature
from engine.record.sheet import Sheet
from engine.record.spell import Spell
from engine.rules.loader import Ruleset
from engine.rules.progression import Kind, Progression
from engine.terms import Edition


class Catalog(Protocol):
    """Each look-up takes a name exactly as its list gives it, and must be cheap until it is called."""

    @property
    def edition(self) -> Edition:
        """Whose monsters, spells and classes come first. A later one also has all that it did not replace."""

    def in_edition(self, edition: Edition | None) -> "Catalog":
        """With None it is this one."""

    def successor(self, monster: str) -> str:
        """What this edition calls a monster of the first."""

    def monster_names(self) -> Sequence[str]: ...

    def monster_names_like(self, types: Sequence[str], slugs: Sequence[str]) -> Sequence[str]:
        """Less those known, unread, to be of another type or name. An empty list rules out none."""

    def monster(self, name: str) -> Sheet: ...

    def is_built_in(self, monster: str) -> bool: ...

    def spell_names(self) -> Sequence[str]: ...

    def spell(self, name: str) -> Spell: ...

    def find_spell(self, name: str) -> Spell | None:
        """By its name in any spelling, a book's too."""

    def feature_names(self) -> Sequence[str]: ...

    def own_feature_names(self) -> Sequence[str]:
        """Those in the GM's own files."""

    def feature(self, slug: str) -> Feature | None:
        """One that a character may have."""

    def trait(self, slug: str) -> Feature | None:
        """What a stat block's trait of this name does."""

    def condition(self, slug: str) -> Feature | None:
        """One that a spell or a feature gives, and that no ruleset need have."""

    def progression_names(self, kind: Kind) -> Sequence[str]: ...

    def progression(self, kind: Kind, slug: str) -> Progression | None:
        """A class, a subclass or a species."""

    def subclasses_of(self, name: str) -> dict[str, Progression]: ...

    def problems(self) -> Sequence[str]:
        """What is wrong with the GM's own files of features and spells. A file at fault is left out."""

    def doubts(self, slug: str) -> Sequence[str]:
        """Those of the problems that are about one feature or spell, which plays all the same."""

    def party_names(self) -> Sequence[str]: ...

    def party(self, name: str) -> Sequence[Creature]:
        """Its members as they last stood, each with only what lasts between fights."""

    def ruleset(self, name: str) -> Ruleset:
        """A bundled ruleset or the GM's own, by name or by path. Raises Refusal."""
