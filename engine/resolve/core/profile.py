"""Everything that modifies a creature just now, gathered from its conditions, traits and gear."""

import re
from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import parse_dice
from engine.record.action import Action, Attack, Feature, Limit, Trigger
from engine.record.binding import bound
from engine.record.creature import Condition, resized
from engine.record.modifier import Modifier, Selector
from engine.record.sheet import Sheet
from engine.resolve.core.holdings import Held, HeldTrigger, Holdings
from engine.rules.facts import CREATURE_KINDS, CREATURE_TYPES, MAGIC, Clause, clauses
from engine.rules.schema import Rules
from engine.rules.shorthands import repeated_save, triggers_of
from engine.text import slug

NO_FACTS: frozenset[str] = frozenset()
# A weapon's property reaches these only through an attack with that weapon.
WEAPON_SELECTORS = ("attack", "damage", "reach")
WEAPON_MOMENTS = ("attacking", "hit", "miss")
# These depend on the effect being tested, so the caller does not supply them.
_FACTS_OF_THE_EFFECT = ("source", "source-out-of-sight", "source-far", "weak")


# These selectors are short ways to write triggers.
_TIMED = ("turn-start", "turn-end", "dropped")
_PLAIN = Feature()
_METAL = re.compile(r"chain|mail|plate\b|splint", re.IGNORECASE)
_INORGANIC = re.compile(
    r"(stone|iron|clay|crystal) golem|animated armor|flying sword|earth elemental|gargoyle|shield guardian",
    re.IGNORECASE,
)
_EVIL = re.compile(r"(?<!non-)evil", re.IGNORECASE)


class Effect(Struct, frozen=True):
    """A modifier in force, and where it comes from. `level` is a condition's, or a property's number.

    It cannot apply without one of the facts in `needs`, which rules most effects out at a glance.
    """

    name: str
    modifier: Modifier
    clauses: tuple[Clause, ...]
    level: int = 1
    source: int | None = None
    against: int | None = None
    needs: frozenset[str] = NO_FACTS
    stacks: bool = True
    instance: Feature | None = None

    def rivals(self, other: "Effect") -> bool:
        """Of two instances of one condition only the stronger counts."""
        if self.stacks or self.name != other.name:
            return False
        ours, theirs = self.modifier, other.modifier
        alike = (ours.effect, ours.when, ours.type) == (theirs.effect, theirs.when, theirs.type)
        return ours is theirs or (alike and self.instance is not other.instance)

    @property
    def number(self) -> int:
        value = self.modifier.value
        return 0 if isinstance(value, str) else value * self.level if self.modifier.scaled else value


class Profile:
    """`conditions` maps each name, implied ones too, to its level. `tags` are what `self:` can test.

    `triggers` are by moment, and `watches` are those of them that wait for other creatures' moments.
    `choices`, `actions` and `limits` are what its features offer, let it do and count.
    `verbs` are the effects that its modifiers have. Profiles that differ only in when their conditions
    end have one `likeness`.
    """

    def __init__(
        self,
        rules: Rules,
        sheet: Sheet,
        holdings: Holdings,
        borne: tuple[Condition, ...],
        tags: Iterable[str],
    ) -> None:
        self.rules = rules
        self.sheet = sheet
        self.holdings = holdings
        self.likeness = object()
        self.bearers: set[int] = set()  # Those whom the referee has seen with it.
        self.numbers = holdings.numbers
        self.conditions: dict[str, int] = {}
        self.tags = {
            *tags,
            resized(sheet.size, borne),
            *sheet.senses,
            *sheet.feats,
            *kinds_of_creature(sheet.type),
            *_kinds_of_species(sheet.species),
        }
        self.capacities: dict[str, int] | None = None  # Filled in by `counters`, on first use.
        self.triggers: dict[str, list[HeldTrigger]] = {}
        self.watches: dict[str, list[HeldTrigger]] = {}
        self.choices: dict[str, HeldTrigger] = {}
        self.auras: list[Held] = []
        self.verbs: set[str] = set()
        effects = (*(each.effect for each in borne), *(each.effect for each in sheet.traits))
        self._unslowed = any(each and each.unslowed for each in effects)
        self.actions: dict[str, Action] = {}
        self.limits: dict[str, Limit] = {}
        self._effects: dict[str, list[Effect]] = {}
        self._active_properties = {name for name, rule in rules.properties.items() if rule.modifiers}
        for name, situation in rules.situations.items():
            self._hold(Held(name, bound(situation, self.numbers)))
        for held in holdings.held:
            self.tags.add(held.name)
            self._hold(held)
        self._add_gear()
        self.tags.update(_tags_from_words(sheet))
        self._borne = sorted(_in_force(borne), key=lambda each: -each.level)
        self.suspended = _suspended(rules, self._borne)
        for condition in self._borne:
            if self.suspended.isdisjoint((condition.name, condition.during)):
                self._add_condition(condition)
            else:
                self.conditions.setdefault(condition.name, condition.level)
        self._add_caused_conditions()
        if self.affects("healing") and not self.number("healing", sheet.hp or 1):
            self.tags.add("no-healing")
        kinds = [rules.condition(name) for name in self.conditions if name in self.tags]
        self.incapacitated = "dead" in self.tags or any(kind.incapacitates for kind in kinds)
        self.blind = any(kind.blinds for kind in kinds)
        self.deaf = any(kind.deafens for kind in kinds)
        self.glows = self.affects("bright-light") or self.affects("dim-light")

    def affects(self, on: Selector) -> bool:
        return on in self._effects

    def find(
        self,
        on: Selector,
        facts: AbstractSet[str] = NO_FACTS,
        other: "Profile | None" = None,
        other_id: int | None = None,
        weapon: dict[str, int] | None = None,
    ) -> list[Effect]:
        """The effects that apply. `weapon` holds the properties of the one being used."""
        candidates = self._effects.get(on, [])
        if weapon and not self._active_properties.isdisjoint(weapon):
            candidates = [*candidates, *self._weapon_effects(on, weapon)]
        found: list[Effect] = []
        for effect in candidates:
            if effect.needs and effect.needs.isdisjoint(facts):
                continue
            if (effect.against is None or effect.against == other_id) and self._holds(
                effect, facts, other, other_id
            ):
                twin = next((n for n, each in enumerate(found) if effect.rivals(each)), None)
                if twin is None:
                    found.append(effect)
                elif abs(effect.number) > abs(found[twin].number):
                    found[twin] = effect
        return without_ignored(found, found) if len(found) > 1 else found

    def number(
        self,
        on: Selector,
        base: int,
        unit: int = 1,
        weapon: dict[str, int] | None = None,
        facts: AbstractSet[str] = NO_FACTS,
    ) -> int:
        """`base` after every effect on it, never below 0. With a `unit`, halves are rounded in that unit."""
        effects = self.find(on, facts, weapon=weapon) if weapon or on in self._effects else None
        if not effects:
            return max(0, base)
        value = (base + sum(e.number for e in effects if e.modifier.effect == "add")) // unit
        verbs = [effect.modifier.effect for effect in effects]
        value *= 2 ** verbs.count("double")
        value //= 2 ** verbs.count("halve")
        value = -(-value // 2 ** verbs.count("halve-up")) * unit
        value = max([value, *(e.number for e in effects if e.modifier.effect == "at-least")])
        return max(0, min([e.number for e in effects if e.modifier.effect == "set"], default=value))

    def _holds(
        self, effect: Effect, facts: AbstractSet[str], other: "Profile | None", other_id: int | None
    ) -> bool:
        for clause in effect.clauses:
            true = (
                clause.certain
                or not clause.facts.isdisjoint(facts)
                or not clause.own.isdisjoint(self.tags)
                or (other is not None and not clause.other.isdisjoint(other.tags))
                or ("source" in clause.facts and other_id is not None and other_id == effect.source)
                or ("source-out-of-sight" in clause.facts and out_of_sight(effect.source) in facts)
                or ("source-far" in clause.facts and effect.against is None and far(effect.source) in facts)
                or ("weak" in clause.facts and self.sheet.score("str") < effect.level)
            )
            if true != clause.wanted:
                return False
        return True

    def _weapon_effects(self, on: Selector, properties: dict[str, int]) -> Iterator[Effect]:
        for name, number in properties.items():
            for modifier in bound(self.rules.item_property(name), self.numbers).modifiers:
                if on in modifier.selectors:
                    yield Effect(name, modifier, clauses(modifier.when), number)

    def sources(self) -> Iterator[str]:
        """The names of its modifiers and triggers."""
        for table in (self._effects, self.triggers, self.watches):
            yield from (slug(each.name) for found in table.values() for each in found)

    def _hold(self, held: Held, condition: Condition | None = None, skip: tuple[str, ...] = ()) -> None:
        """Take in a feature. It has its modifiers by way of `condition`, if it is one's."""
        feature, name, level = held.feature, held.name, held.rank
        source, against = (condition.source, condition.against) if condition else (None, None)
        unslowed = condition is not None and condition.magical and self._unslowed
        for modifier in feature.modifiers:
            if max(level, 1) >= modifier.from_level:
                when, stacks = clauses(modifier.when), feature.stacks or condition is None
                effect = Effect(name, modifier, when, level, source, against, _needed(when), stacks, feature)
                for on in modifier.selectors:
                    if (
                        on not in skip
                        and on not in _TIMED
                        and not (unslowed and on == "speed" and _slows(modifier))
                    ):
                        self._effects.setdefault(on, []).append(effect)
                        self.verbs.add(modifier.effect)
        # What the rules say of a condition fires once, for all its instances.
        if feature.stacks or not held.conditions or held.conditions[0] is condition:
            self._await(held, (each for each in triggers_of(feature) if each.at not in skip))
            self.auras += [held] if feature.aura else []
        for action in feature.actions:
            called = action.name or held.called
            if action.attack and action.attack.abilities:
                action = replace(action, attack=_wielded(action.attack, self.numbers))
            self.actions[called] = replace(action, name=called, text=action.text or feature.summary)
        for counter in feature.counters:
            counted = slug(counter.name or name)
            # Two classes that give one counter share it.
            had = self.limits[counted].uses if counted in self.limits else 0
            uses = max(0, int(counter.uses)) + had * counter.adds
            if uses >= had:
                self.limits[counted] = Limit(counted, uses, rest=counter.rest)

    def _await(self, held: Held, triggers: Iterable[Trigger], first: bool = False) -> None:
        for trigger in triggers:
            waiting, queue = HeldTrigger(held, trigger), self.triggers.setdefault(trigger.at, [])
            if trigger.picks and _joined(queue, waiting):
                continue
            queue.insert(self._saves_ahead(queue) if first or trigger.first else len(queue), waiting)
            if trigger.whose != "self":
                self.watches.setdefault(trigger.at, []).append(waiting)
            if trigger.choice:
                self.choices.setdefault(waiting.name, waiting)

    @staticmethod
    def _saves_ahead(queue: list[HeldTrigger]) -> int:
        return sum(each.held.feature is _PLAIN for each in queue)

    def _add_gear(self) -> None:
        armor, kinds = self.sheet.armor, self.rules.armor_kinds
        kind = kinds.get(armor.kind) if armor else None
        if kind and kind.worn:
            self.tags.add("armored")
            self.tags.update(["heavy-armor"] if armor and armor.kind == "heavy" else [])
        items: list[tuple[str, int, tuple[str, ...]]] = []
        items += [(name, number, ()) for name, number in (armor.properties if armor else {}).items()]
        for weapon in self.sheet.weapons:
            held = gripped(self.rules, weapon.properties, "two-handed" in weapon.properties)
            items += [(name, number, (*WEAPON_SELECTORS, *WEAPON_MOMENTS)) for name, number in held.items()]
        counted: set[str] = set()
        for name, number, skip in sorted(items, key=lambda item: -item[1]):
            rule = self.rules.item_property(name)
            if name not in counted:
                self._hold(Held(name, bound(rule, self.numbers), number), skip=skip)
                self.tags.update(["holds-shield"] if rule.blocks_missiles else [])
            if not rule.stacks:
                counted.add(name)

    def _add_condition(self, condition: Condition) -> None:
        implied = self._bear(condition)
        # A loop, because a house rule's chain of conditions may be longer than Python's stack.
        while implied:
            if (name := implied.pop()) not in self.conditions:
                implied += self._bear(Condition(name, source=condition.source))

    def _bear(self, condition: Condition) -> list[str]:
        """Add one condition, and return those it implies, last first."""
        name, level, own = condition.name, condition.level, condition.effect or _PLAIN
        rule = _PLAIN if own.supersedes else bound(self.rules.condition(name), self.numbers)
        self.conditions.setdefault(name, level)
        self.tags.add(name)
        alike = tuple(
            each for each in self._borne if each.name == name and (each is condition or not rule.stacks)
        )
        self._hold(Held(name, rule, level, conditions=alike), condition)
        if condition.effect:
            held = Held(name, bound(own, self.numbers), level, condition.spell, conditions=(condition,))
            self._hold(held, condition)
        if condition.save:
            self._await_save(condition, repeated_save(*condition.save))
        return list(reversed((*rule.implies, *own.implies)))

    def _await_save(self, condition: Condition, save: Trigger) -> None:
        """Conditions that one save ends have one save between them."""
        terms = (condition.save, condition.source, condition.expiry)
        active = (each for each in self._borne if self.suspended.isdisjoint((each.name, each.during)))
        shared = tuple(each for each in active if (each.save, each.source, each.expiry) == terms)
        if condition.source is None or not shared:
            shared = (condition,)
        if shared[0] is condition:
            # First, so that a condition that is shaken off does no more harm.
            self._await(Held(condition.name, _PLAIN, condition.level, conditions=shared), [save], True)

    def _add_caused_conditions(self) -> None:
        """Conditions that follow from a combination, as helpless does from prone and restrained."""
        while True:
            fastest = max([self.sheet.speed, *self.sheet.speeds.values()])
            amounts = {
                "immobile": self.number("speed", fastest, self.rules.words.unit_feet),
                "no-action": self.number("action", 1),
                "no-reaction": self.number("reaction", 1),
            }
            self.tags.update(tag for tag, amount in amounts.items() if not amount)
            caused = [
                name
                for name, rule in self.rules.conditions.items()
                if rule.caused_by
                and name not in self.conditions
                and any(map(self.tags.issuperset, rule.caused_by))
            ]
            if not caused:
                return
            for name in caused:
                self._add_condition(Condition(name))


def _joined(queue: list[HeldTrigger], more: HeldTrigger) -> bool:
    """A feature's trigger that has another's name adds its picks and their steps to that one."""
    for number, each in enumerate(queue):
        if each.name == more.name and each.trigger.picks and each.held.name != more.held.name:
            old, new = each.trigger, more.trigger
            says = ", ".join(filter(None, [old.says, new.says]))
            both = replace(old, picks=old.picks + new.picks, do=old.do + new.do, says=says)
            queue[number] = replace(each, trigger=both)
            return True
    return False


def _wielded(attack: Attack, numbers: dict[str, int]) -> Attack:
    best = max(numbers[each] for each in attack.abilities)
    first = [replace(part, dice=str(parse_dice(part.dice).plus(best))) for part in attack.damage[:1]]
    return replace(
        attack, to_hit=(attack.to_hit or 0) + numbers["prof"] + best, damage=(*first, *attack.damage[1:])
    )


def _in_force(borne: tuple[Condition, ...]) -> Iterable[Condition]:
    """One that is suppressed does nothing, nor does what hangs on it. Their time still runs."""
    stilled = {name for each in borne if each.effect for name in each.effect.suppresses}
    if MAGIC in stilled:
        borne = tuple(e for e in borne if not e.magical or (e.effect and MAGIC in e.effect.suppresses))
    return [each for each in borne if stilled.isdisjoint((each.name, each.during))] if stilled else borne


def _slows(modifier: Modifier) -> bool:
    return modifier.effect in ("set", "halve", "halve-up") or str(modifier.value).startswith("-")


def _suspended(rules: Rules, borne: Iterable[Condition]) -> frozenset[str]:
    """One that is suspended is still listed. It does nothing, and its time does not run."""
    names = [name for each in borne for name in (each.name, *(each.effect or _PLAIN).implies)]
    return frozenset(each for name in names for each in rules.condition(name).suspends)


def ignored_by(own: Iterable[Effect]) -> set[str]:
    return {
        slug(name)
        for each in own
        if each.modifier.effect == "ignore"
        for name in each.modifier.text.split(",")
    }


def without_ignored(effects: list[Effect], own: Iterable[Effect]) -> list[Effect]:
    """Less the hindrances whose names one of a creature's `own` effects ignores."""
    ignored = ignored_by(own)
    if not ignored:
        return effects
    return [
        each
        for each in effects
        if slug(each.name) not in ignored or not (each.modifier.effect == "disadvantage" or each.number < 0)
    ]


def _tags_from_words(sheet: Sheet) -> Iterator[str]:
    if sheet.ac is not None and not sheet.borrowed:
        yield "stated-ac"
    if sheet.classes[1:]:
        yield from (f"{each.by}:{each.name}" for each in sheet.granted if each.by)
    if sheet.init_bonus is not None and not sheet.borrowed:
        yield "stated-initiative"
    if sheet.speed_stated:
        yield "stated-speed"
    if _METAL.search(sheet.armor.name if sheet.armor else sheet.ac_note):
        yield "metal-armor"
    if sheet.cr is not None and _INORGANIC.search(sheet.name):
        yield "inorganic"
    if _EVIL.search(sheet.alignment):
        yield "evil"
    if sheet.speeds.get("swim"):
        yield "swims"


def out_of_sight(source: int | None) -> str:
    """The fact that makes `source-out-of-sight` true of the conditions that come from one creature."""
    return f"out-of-sight:{source}"


def far(source: int | None) -> str:
    """The fact that does the same for `source-far`."""
    return f"far:{source}"


def _needed(when: tuple[Clause, ...]) -> frozenset[str]:
    plain = (each for each in when if each.wanted and not (each.own or each.other or each.certain))
    return next((each.facts for each in plain if each.facts.isdisjoint(_FACTS_OF_THE_EFFECT)), NO_FACTS)


def gripped(rules: Rules, properties: dict[str, int], two_handed: bool) -> dict[str, int]:
    """A weapon's properties, with their numbers raised if two hands do that."""
    bonus = sum(rules.item_property(name).two_handed_bonus for name in properties)
    if not (bonus and two_handed):
        return properties
    return {name: n + bonus * rules.item_property(name).numbered for name, n in properties.items()}


@lru_cache(maxsize=512)
def kinds_of_creature(creature_type: str) -> frozenset[str]:
    """`humanoid (elf)` is both, and `swarm of Tiny beasts` a beast too. With no type it is a humanoid."""
    words = re.findall("[a-z]+", creature_type.casefold())
    found = {each.removesuffix("s") for each in words}.intersection((*CREATURE_TYPES, *CREATURE_KINDS))
    return frozenset(found if words else {"humanoid"})


@lru_cache(maxsize=512)
def _kinds_of_species(species: str) -> frozenset[str]:
    """A high elf is an elf, and so is a drow. A half-elf is not."""
    words = re.findall("[a-z]+", species.casefold().replace("drow", "elf"))
    return frozenset(() if "half" in words else words).intersection(CREATURE_KINDS)
