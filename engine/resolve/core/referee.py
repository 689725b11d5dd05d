"""The rules in force with the features that go beside them, and the profiles worked out under both."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from engine.catalog import Catalog
from engine.record.action import Feature
from engine.record.binding import bound, steps_in
from engine.record.creature import Condition, Creature
from engine.record.sheet import Sheet, Trait
from engine.record.spell import Spell
from engine.record.state import State
from engine.resolve.core import stats
from engine.resolve.core.holdings import Held, HeldTrigger, Holdings
from engine.resolve.core.namesakes import kept_apart
from engine.resolve.core.profile import Profile
from engine.rules import shorthands
from engine.rules.schema import Rules
from engine.terms import Edition
from engine.text import slug

T = TypeVar("T")

AURA = "aura"
FACES = "faces"
"""It is `heard` if a trigger may want the faces of damage dice."""
_TRAIT = "trait:"
_CACHED_PROFILES = 4096
_NO_STATE = State()
_NOTHING = Feature()


class Referee:
    """What `state` has recorded comes before the catalog, unless the catalog is to be read `afresh`.

    `heard` has every moment that some trigger of some profile so far waits for, `heard_by` those of each
    creature's, and `overheard` those of other creatures' moments. `watchers` are all who have had such a
    trigger, and `glowing` all who have shed light. A moment that nobody waits for costs one look-up.
    `heard_of` has each creature's moments at which a trigger of anyone's could fire without being named.
    """

    def __init__(
        self, rules: Rules, catalog: Catalog | None = None, state: State = _NO_STATE, afresh: bool = False
    ) -> None:
        self.rules = rules
        self.catalog = catalog and catalog.in_edition(rules.books.edition)
        self.heard: set[str] = {
            trigger.at for rule in rules.properties.values() for trigger in shorthands.triggers_of(rule)
        }
        self.heard_by: defaultdict[int, set[str]] = defaultdict(set)
        self.overheard: set[str] = set()
        self._watched_unasked: set[str] = set()
        self.heard_of: defaultdict[int, set[str]] = defaultdict(self._watched_unasked.copy)
        self.watchers: set[int] = set()
        self.glowing: set[int] = set()
        self.radiating: set[int] = set()
        self._recorded, self._afresh = state, afresh
        self._profiles: dict[object, Profile] = {}
        self._likenesses: dict[object, object] = {}
        self._holdings: dict[int, tuple[Sheet, Holdings]] = {}
        self._met: Mapping[int, Creature] = {}

    def meet(self, state: State) -> None:
        """Learn what everyone waits for."""
        if state.creatures is not self._met:
            known, self._met = self._met, state.creatures
            for who, creature in state.creatures.items():
                if known.get(who) is not creature:
                    self.profile(creature)

    def profile(
        self, creature: Creature, mount: Creature | None = None, lent: tuple[Condition, ...] = ()
    ) -> Profile:
        status = creature.health.status
        saddled = None if mount is None else mount.sheet.saddle
        # A sheet cannot be hashed. Its id stays its own because the cached profile keeps it alive.
        key = (id(creature.sheet), creature.conditions, status, saddled, lent)
        profile = self._profiles.get(key)
        if profile is None:
            if len(self._profiles) >= _CACHED_PROFILES:
                self._profiles.clear()
                self._likenesses.clear()
                self._holdings.clear()
            borne, down = creature.conditions + lent, status in ("down", "stable")
            if down and self.rules.dying.condition:
                borne += (Condition(self.rules.dying.condition),)
            tags = {
                "dead": status == "dead",
                "down": down,
                "mounted": saddled is not None,
                "bareback": saddled is False,
            }
            holdings = self.holdings(creature.sheet)
            profile = Profile(self.rules, creature.sheet, holdings, borne, [tag for tag in tags if tags[tag]])
            self.heard.update(profile.triggers, [AURA] if profile.auras else ())
            self.overheard.update(profile.watches)
            if _throws_dice_again(profile):
                self.heard.add(FACES)
            self._profiles[key] = profile
            untimed = tuple(replace(each, expiry=None) for each in creature.conditions)
            profile.likeness = self._likenesses.setdefault((key[0], untimed, *key[2:]), profile.likeness)
        if creature.id not in profile.bearers:
            self._note_bearer(creature, profile)
        return profile

    def _note_bearer(self, creature: Creature, profile: Profile) -> None:
        who = creature.id
        profile.bearers.add(who)
        self.heard_by[who].update(profile.triggers)
        self.heard_of[who].update(_unasked(creature, profile.triggers))
        if profile.auras:
            self.radiating.add(who)
        if profile.glows:
            self.glowing.add(who)
        if profile.watches:
            self.watchers.add(who)
            watched = _unasked(creature, profile.watches)
            for moments in (self._watched_unasked, *self.heard_of.values()):
                moments.update(watched)

    def feature(self, name: str, edition: Edition | None = None) -> Feature | None:
        """With no `edition` it is the fight's, here and below."""
        return self.rules.feature(name) or self._find(
            self._recorded.features, name, edition, lambda catalog: catalog.feature(name)
        )

    def spell(self, name: str, edition: Edition | None = None) -> Spell | None:
        """One that a caster's own edition lacks is the fight's."""
        found = self._find(self._recorded.spells, slug(name), edition, lambda c: c.find_spell(name))
        return found if found or edition in (None, self.rules.books.edition) else self.spell(name)

    def _key(self, name: str, edition: Edition | None) -> str:
        """What the fight records it under. Both editions' Rage may be in one fight."""
        edition = edition or self.rules.books.edition
        return name if edition == 2014 else f"{edition}:{name}"

    def _find(
        self,
        recorded: Mapping[str, T],
        name: str,
        edition: Edition | None,
        ask: Callable[[Catalog], T | None],
    ) -> T | None:
        key = self._key(name, edition)
        if self.catalog is None or (key in recorded and not self._afresh):
            return recorded.get(key)
        return ask(self.catalog.in_edition(edition)) or recorded.get(key)

    def holdings(self, sheet: Sheet) -> Holdings:
        if id(sheet) not in self._holdings:
            found = Holdings((), stats.sheet_numbers(self.rules, sheet), {}, {})
            held = (
                replace(
                    each,
                    feature=bound(
                        stats.with_class_dc(self.rules, sheet, each.name, each.feature),
                        found.numbers | stats.class_numbers(sheet, each.name),
                    ),
                    of_the_sheet=True,
                )
                for each in self._gather(sheet, found)
            )
            self._holdings[id(sheet)] = (sheet, replace(found, held=tuple(kept_apart(sheet, [*held]))))
        return self._holdings[id(sheet)][1]

    def _gather(self, sheet: Sheet, found: Holdings) -> Iterator[Held]:
        """Whatever does not come from the rules or the sheet itself is noted in `found`."""
        traits = {slug(trait.name): trait for trait in sheet.traits}
        if sheet.legendary_resistance:
            traits.setdefault("legendary-resistance", Trait("Legendary Resistance"))
        for name in sheet.features:
            if name not in traits and (feature := self.feature(name, sheet.edition)):
                if self.rules.feature(name) is None:
                    found.features[self._key(name, sheet.edition)] = feature
                yield Held(name, feature)
        for name, trait in traits.items():
            yield from self._of_trait(name, trait, sheet.edition, found)
        for action in sheet.actions:
            if action.triggers:
                feature = Feature(triggers=action.triggers)
                yield Held(slug(action.name), feature, title=action.name, text=action.text)
        for known in sheet.spells:
            if spell := self.spell(known.name, sheet.edition):
                found.spells[self._key(slug(known.name), sheet.edition)] = spell
                offered = (
                    self.rules.magic.reaction_spells == "all" or slug(spell.name) in self.rules.reactions
                )
                if spell.triggers and offered:
                    yield as_held(spell)

    def _of_trait(self, name: str, trait: Trait, edition: Edition | None, found: Holdings) -> Iterator[Held]:
        named, key = self.rules.feature(name), _TRAIT + name
        if named is None and (named := self._find(self._recorded.features, key, edition, _trait(name))):
            found.features[self._key(key, edition)] = named
        own, named = trait.effect or _NOTHING, None if trait.differs else named
        # What its name does replaces what was read from its text, unless the text only gave that a number.
        if trait.effect and (trait.value or not named):
            yield Held(name, own, trait.value, trait.name, trait.text)
        if named:
            feature = replace(named, while_down=named.while_down or own.while_down)
            yield Held(name, feature, trait.value, trait.name, trait.text)


def _unasked(owner: Creature, triggers: Mapping[str, list[HeldTrigger]]) -> list[str]:
    """The moments at which one of these could fire without being named."""
    habits = owner.label.habits
    return [
        moment
        for moment, waiting in triggers.items()
        if any(not each.is_shy or habits.get(each.name) == "always" for each in waiting)
    ]


def _throws_dice_again(profile: Profile) -> bool:
    held = (*profile.triggers.get("damage-rolled", ()), *profile.watches.get("damage-rolled", ()))
    return any(step.reroll_damage or step.damage_twice for each in held for step in steps_in(each.trigger))


def _trait(name: str) -> Callable[[Catalog], Feature | None]:
    return lambda catalog: catalog.trait(name)


def as_held(spell: Spell) -> Held:
    triggers = tuple(shorthands.as_a_casting(trigger, spell.name) for trigger in spell.triggers)
    return Held(slug(spell.name), Feature(triggers=triggers), title=spell.name, spell=spell)
