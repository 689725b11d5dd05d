"""The engine's catalog: the SRD, the GM's library, and the GM's own rulesets."""

from collections.abc import Sequence
from contextlib import suppress

from bestiary import srd
from engine.errors import Refusal
from engine.record.action import Spell
from engine.record.creature import Creature
from engine.record.sheet import Sheet
from engine.rules.loader import Ruleset, bundled_names, load_ruleset
from saves import library
from saves.home import rules_folder


def rule_choices() -> list[tuple[str, str]]:
    """Each ruleset's name and summary. A file that does not load is listed with its fault."""
    names = bundled_names()
    with suppress(OSError):
        names += sorted(path.stem for path in rules_folder().glob("*.toml") if path.stem not in names)
    choices = []
    for name in names:
        try:
            choices.append((name, load_ruleset(name, rules_folder()).rules.summary))
        except Refusal as refusal:
            choices.append((name, str(refusal)))
    return choices


class Books:
    """A `Catalog`. The library never holds a name of the SRD's, so the two lists do not overlap."""

    def monster_names(self) -> Sequence[str]:
        return [*srd.monster_names(), *library.monster_names()]

    def monster(self, name: str) -> Sheet:
        return srd.monster(name) if self.is_built_in(name) else library.monster(name)

    def is_built_in(self, monster: str) -> bool:
        return monster in srd.monster_names()

    def spell_names(self) -> Sequence[str]:
        return srd.spell_names()

    def spell(self, name: str) -> Spell:
        return srd.spell(name)

    def party_names(self) -> Sequence[str]:
        return library.party_names()

    def party(self, name: str) -> Sequence[Creature]:
        return library.party(name)

    def ruleset(self, name: str) -> Ruleset:
        return load_ruleset(name, rules_folder())
