"""The engine's catalog: the SRD, the GM's library, and the GM's own rulesets."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from bestiary import content, editions, srd
from engine.errors import Refusal
from engine.record.action import Feature
from engine.record.creature import Creature
from engine.record.sheet import Sheet
from engine.record.spell import Spell
from engine.rules.loader import Ruleset, bundled_names, load_ruleset
from engine.rules.progression import Kind, Progression
from engine.terms import Edition
from engine.text import slug
from saves import library, spellbook
from saves.home import rules_folder
from tui import own_content


def _own() -> "own_content.OwnContent":
    return own_content.own_content()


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


def _imported(name: str) -> Spell | None:
    """One that is damaged in the library is kept by name, so that the pickers and a fight go on."""
    try:
        return spellbook.find(name)
    except Refusal as refusal:
        return Spell(name, text=str(refusal))


class Books(Struct, frozen=True):
    """A `Catalog`. The GM's own features and spells come before bundled ones of the same name."""

    edition: Edition = 2014

    def in_edition(self, edition: Edition | None) -> "Books":
        return Books(edition) if edition else self

    def successor(self, monster: str) -> str:
        return editions.successor(monster, self.edition)

    def monster_names(self) -> Sequence[str]:
        built_in = editions.monsters(self.edition)
        return [*built_in, *library.names_beside(built_in)]

    def monster_names_like(self, types: Sequence[str], slugs: Sequence[str]) -> Sequence[str]:
        unlike = {name for name, each in editions.monsters(self.edition).items() if each.type not in types}
        names = [name for name in self.monster_names() if not (types and name in unlike)]
        return [name for name in names if not slugs or slug(name) in slugs]

    def monster(self, name: str) -> Sheet:
        built_in = editions.monsters(self.edition)
        if (renamed := self.successor(name)) in built_in:
            return editions.monster(renamed, self.edition)
        return library.monster(library.names_beside(built_in).get(name, name))

    def is_built_in(self, monster: str) -> bool:
        return monster in editions.monsters(self.edition)

    def spell_names(self) -> Sequence[str]:
        own = _own().content.spells
        bundled = [name for key, name in editions.spells(self.edition).items() if key not in own]
        taken = editions.spells(self.edition)
        imported = [name for key, name in spellbook.names().items() if key not in own and key not in taken]
        return [*bundled, *(each.name for each in own.values()), *imported]

    def spell(self, name: str) -> Spell:
        return self.find_spell(name) or srd.spell(name)

    def find_spell(self, name: str) -> Spell | None:
        own = _own().content.spells
        called = next((each for each in own.values() if slug(each.name) == slug(name)), None)
        return called or own.get(slug(name)) or editions.find_spell(name, self.edition) or _imported(name)

    def feature_names(self) -> Sequence[str]:
        return list(content.features(self.edition) | _own().content.features)

    def own_feature_names(self) -> Sequence[str]:
        return list(_own().content.features)

    def feature(self, slug: str) -> Feature | None:
        return _own().content.features.get(slug) or content.feature(slug, self.edition)

    def trait(self, slug: str) -> Feature | None:
        return _own().content.features.get(slug) or content.traits(self.edition).get(slug)

    def condition(self, slug: str) -> Feature | None:
        return _own().content.conditions.get(slug) or content.conditions(self.edition).get(slug)

    def progression_names(self, kind: Kind) -> Sequence[str]:
        bundled = content.progression_names(kind, self.edition)
        return list(dict.fromkeys([*bundled, *getattr(_own().content, kind)]))

    def progression(self, kind: Kind, slug: str) -> Progression | None:
        own: dict[str, Progression] = getattr(_own().content, kind)
        return own.get(slug) or content.progression(kind, slug, self.edition)

    def subclasses_of(self, name: str) -> dict[str, Progression]:
        found = content.subclasses_beside(name, self.edition) | _own().content.subclasses
        return {slug: each for slug, each in found.items() if each.of == name}

    def problems(self) -> Sequence[str]:
        return _own().problems

    def doubts(self, slug: str) -> Sequence[str]:
        return [told for name, told in _own().doubts if name == slug]

    def party_names(self) -> Sequence[str]:
        return library.party_names()

    def party(self, name: str) -> Sequence[Creature]:
        return library.party(name)

    def ruleset(self, name: str) -> Ruleset:
        return load_ruleset(name, rules_folder())
