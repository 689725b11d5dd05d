"""Checks that a feature could play: every fact is supplied, every name known, every step in its place."""

from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import Refusal, did_you_mean
from engine.formula import parse_formula
from engine.limits import MAX_NESTING
from engine.record.action import (
    Action,
    Attack,
    Check,
    Damage,
    Feature,
    Inflict,
    Moment,
    Row,
    Save,
    Step,
    Summon,
    Trigger,
    Zone,
)
from engine.record.binding import CLAUSES, FORMULAS, PRICES, formulas_in, price_of
from engine.record.modifier import Modifier
from engine.record.picks import variants
from engine.rules import facts, moments
from engine.rules.modifiers import EFFECTS_OF, TAKES_DICE
from engine.rules.moments import MOMENTS
from engine.rules.schema import Rules
from engine.rules.shape import BadKey
from engine.rules.step_kinds import STEP_KINDS, kinds_of
from engine.terms import ABILITIES, SIZES
from engine.text import listed

T = TypeVar("T")

_OF_CREATURES = frozenset(
    f"{whose}.{name}" for whose in ("self", "other") for name in facts.SHEET_NUMBERS | facts.CREATURE_NUMBERS
)
_OF_THE_SHEET = frozenset(facts.SHEET_NUMBERS)
_WIDEST_MARGIN = 60
_OF_SPELLS = frozenset({"slot", "tier"})
_ENDS = ("this", "everyone", "spell", "nobody", "temp-hp", "concentration")


class Place(Struct, frozen=True):
    """Where in a file something stands, and the facts and numbers that it has there."""

    key: str
    where: str = "here"
    moment: Moment | None = None
    facts: frozenset[str] = frozenset()
    numbers: frozenset[str] = _OF_THE_SHEET
    depth: int = 0

    def at(self, key: str) -> "Place":
        return replace(self, key=f"{self.key}.{key}")

    def with_numbers(self, *numbers: str) -> "Place":
        return replace(self, numbers=self.numbers.union(numbers))

    def on(self, occasion: moments.Occasion, where: str, moment: Moment | None = None) -> "Place":
        numbers = {*facts.SHEET_NUMBERS, *facts.STEP_NUMBERS, *_OF_CREATURES, *occasion.numbers}
        supplied = occasion.facts | moments.OF_ANY_TRIGGER
        return replace(self, where=where, moment=moment, facts=supplied, numbers=frozenset(numbers))


def known(key: str, names: Iterable[str], choices: Collection[str], what: str) -> None:
    for name in names:
        if name and name not in choices:
            raise BadKey(key, f'there is no {what} "{name}".{did_you_mean(name, sorted(choices))}')


class Checker:
    """`names` are the conditions and features that stand beside the rules' own, and `elsewhere` gives more.

    A modifier whose fact is never supplied is refused if `strict`, and is otherwise noted in `doubts`.
    """

    def __init__(
        self, rules: Rules, names: Iterable[str] = (), elsewhere: Callable[[], Iterable[str]] = tuple
    ) -> None:
        self._rules, self._elsewhere = rules, elsewhere
        self._names = {*rules.conditions, *rules.traits, *rules.features, *names}
        self._tags = {*facts.TAGS, *SIZES, *facts.CREATURE_TYPES, *facts.CREATURE_KINDS}
        self._families: dict[str, Collection[str]] = {
            moments.ABILITY: ABILITIES,
            moments.SKILL: {*rules.skills, *rules.tools},
            moments.TYPE: rules.damage.types,
            moments.CIRCUMSTANCE: rules.circumstances,
            moments.CONDITION: self._names,
        }
        self.strict = True
        self.doubts: list[str] = []

    def feature(self, place: Place, feature: Feature) -> None:
        self._named(place.at("implies"), feature.implies)
        self._named(place.at("resisted_as"), feature.resisted_as)
        for at, modifier in _each(place, "modifiers", feature.modifiers):
            self._modifier(at, modifier)
        for at, trigger in _each(place, "triggers", feature.triggers):
            self.trigger(at, trigger)
        for at, counter in _each(place, "counters", feature.counters):
            self._keys(at, counter)
        for at, action in _each(place, "actions", feature.actions):
            self.action(at, action)
        self._named(place.at("suppresses"), (e for e in feature.suppresses if e != facts.MAGIC))
        if imbue := feature.imbues:
            self._keys(place.at("imbues"), imbue)
            known(f"{place.key}.imbues.type", [imbue.type], self._rules.damage.types, "damage type")
            if isinstance(imbue.die, int) and not 0 <= imbue.die <= 100:
                raise BadKey(f"{place.key}.imbues.die", "should be the sides of a die, such as 8.")
        if way := feature.escape:
            at = place.at("escape").on(moments.OF_AN_ACTION, "in an escape")
            known(f"{at.key}.check", way.check, {*ABILITIES, *self._rules.skills}, "skill")
            self._keys(at, way)
            self._steps(at, "then", way.then)
            self._steps(at, "failed", way.failed)
        if feature.aura:
            if feature.aura.area is None:
                raise BadKey(f"{place.key}.aura", 'needs an area, such as { shape = "sphere", size = 10 }.')
            self.zone(place.at("aura"), feature.aura)

    def zone(self, place: Place, zone: Zone) -> None:
        self._keys(place, zone)
        if zone.effect:
            self.feature(place.at("effect"), zone.effect)
        if zone.margin and zone.margin.effect:
            self.feature(place.at("margin.effect"), zone.margin.effect)
        if zone.margin and not 0 < zone.margin.feet <= _WIDEST_MARGIN:
            raise BadKey(f"{place.key}.margin.feet", f"should be from 1 to {_WIDEST_MARGIN}.")

    def trigger(self, place: Place, trigger: Trigger) -> None:
        place = place.on(MOMENTS[trigger.at], f'at "{trigger.at}"', trigger.at)
        if not (trigger.offered or trigger.choice):
            raise BadKey(f"{place.key}.offered", "goes with choice = true.")
        if trigger.hint and trigger.offered and not (trigger.choice and trigger.needs):
            raise BadKey(f"{place.key}.hint", "goes with offered = false, or with a choice that has needs.")
        self._keys(place, trigger)
        self._usual(place, trigger)
        for each in variants(trigger, trigger.picks):
            self._steps(place, "do", each.do)

    def _usual(self, place: Place, chooser: Action | Trigger) -> None:
        for pick, _, when in (each.partition(" if ") for each in chooser.usual):
            known(f"{place.key}.usual", [pick], chooser.picks, "pick")
            self._clauses(place.at("usual"), (when,) if when else ())

    def action(self, place: Place, action: Action) -> None:
        self._usual(place.on(moments.OF_AN_ACTION, "in an action"), action)
        for each in variants(action, action.picks):
            if each.zone:
                self.zone(place.at("zone"), each.zone)
            self._action(place, each)

    def _action(self, place: Place, action: Action) -> None:
        for at, modifier in _each(place, "modifiers", action.modifiers):
            self._modifier(at, modifier)
        # Its own dice are asked for, and weighed by the forecast, before any step has a number to give.
        head = place.with_numbers(*_OF_SPELLS, "amount")
        place = place.on(moments.OF_AN_ACTION, "in an action")
        self._keys(replace(place, numbers=place.numbers - _OF_CREATURES), action, but=CLAUSES)
        self._clauses(place.at("only"), action.only)
        self._clauses(place.at("needs"), action.needs)
        self._damage(head, action.damage)
        self._gives(place, action.conditions)
        self._steps(place, "do", action.do)
        if action.attack:
            self._damage(head.at("attack"), action.attack.damage)
            self._attack(place.at("attack"), action.attack)
        if action.save:
            self._damage(head.at("save"), action.save.damage)
            self._save(place.at("save"), action.save)
        for at, trigger in _each(place, "triggers", action.triggers):
            self.trigger(at, trigger)

    def _attack(self, place: Place, attack: Attack) -> None:
        if attack.reach is None and attack.range is None:
            raise BadKey(place.key, "needs a reach or a range.")
        known(f"{place.key}.properties", attack.properties, self._rules.properties, "property")
        if attack.properties and not attack.abilities:
            raise BadKey(f"{place.key}.properties", 'goes with abilities, such as ["str", "dex"].')
        self._keys(place, attack)
        on_a_hit = place.on(MOMENTS["hit"], "on a hit")
        self._gives(on_a_hit, attack.conditions)
        self._steps(on_a_hit, "hit", attack.hit)
        self._steps(place.on(MOMENTS["miss"], "on a miss"), "miss", attack.miss)
        if attack.save:
            self._save(on_a_hit.at("save"), attack.save)

    def _save(self, place: Place, save: Save) -> None:
        self._keys(place, save)
        self._named(place.at("against"), (e for e in save.against if e not in self._rules.damage.types))
        self._damage(place, save.damage)
        after = place.with_numbers(*moments.UNDER_A_ROLL)
        self._gives(after, save.conditions)
        self._steps(after, "failed", save.failed)
        self._steps(after, "saved", save.saved)

    def _check(self, place: Place, check: Check) -> None:
        known(f"{place.key}.skill", [check.skill], {"casting", *ABILITIES, *self._rules.skills}, "skill")
        known(f"{place.key}.against", check.against.split("|"), {*ABILITIES, *self._rules.skills}, "skill")
        if bool(check.dc) == bool(check.against):
            raise BadKey(place.key, "needs a dc, or else what it is against.")
        self._keys(place, check)
        self._steps(place.with_numbers(*moments.UNDER_A_ROLL), "passed", check.passed)
        self._steps(place.with_numbers(*moments.UNDER_A_ROLL), "failed", check.failed)

    def _damage(self, place: Place, parts: tuple[Damage, ...]) -> None:
        for at, part in _each(place, "damage", parts):
            self._keys(at, part, rolls=True)
            known(at.key, [part.type], self._rules.damage.types, "damage type")

    def _gives(self, place: Place, given: tuple[Inflict, ...]) -> None:
        for at, each in _each(place, "conditions", given):
            self._give(at, each)

    def _give(self, place: Place, given: Inflict) -> None:
        self._keys(place, given)
        self._named(place.at("during"), filter(None, [given.during]))
        for at, each in _each(replace(place, depth=place.depth + 1), "by_pick", given.by_pick):
            self._give(at, each)
        if given.effect:
            self.feature(replace(place.at("effect"), depth=place.depth + 1), given.effect)

    def _steps(self, place: Place, key: str, steps: tuple[Step, ...]) -> None:
        if steps and place.depth >= MAX_NESTING:
            raise BadKey(place.key, f"steps nest at most {MAX_NESTING} deep.")
        for at, step in _each(replace(place, depth=place.depth + 1), key, steps):
            self._step(at, step)

    def _step(self, place: Place, step: Step) -> None:
        names = kinds_of(step)
        if len(names) != 1:
            found = f"has {listed(names)}" if names else f"needs one of {listed(STEP_KINDS, 'or')}"
            raise BadKey(place.key, f"a step does one thing, and this {found}.")
        name, kind = names[0], STEP_KINDS[names[0]]
        if kind.at and place.moment not in kind.at:
            raise BadKey(f"{place.key}.{name}", f"works at {listed(kind.at, 'or')}, and not {place.where}.")
        for key in (
            "unstoppable",
            "beyond",
            "tops_up",
            "lasting",
            "out_of",
            "allowed",
            "imbues",
            "table",
            "type",
            "keep",
            "one",
            "unseen",
            "then",
        ):
            if getattr(step, key) and key not in (name, *kind.takes):
                raise BadKey(f"{place.key}.{key}", f'"{name}" does not take it.')
        amount, _, last = (step.damage or "").rpartition(" ")
        if amount and last in self._rules.damage.types:
            raise BadKey(f"{place.key}.damage", f'in a step, write damage = "{amount}", type = "{last}".')
        self._keys(place, step, rolls=kind.rolls)
        known(f"{place.key}.type", [step.type], self._rules.damage.types, "damage type")
        known(f"{place.key}.retype", step.retype, self._rules.damage.types, "damage type")
        if step.retype and not step.type:
            raise BadKey(f"{place.key}.retype", 'needs the new type, such as type = "cold".')
        if step.lasting and place.moment != "casting":
            raise BadKey(f"{place.key}.lasting", 'works at "casting".')
        self._named(place.at("end"), (e.removeprefix("gave:") for e in step.end if e not in _ENDS))
        self._named(place.at("cure"), (each for each in step.cure if each not in facts.AFFLICTIONS))
        if step.give:
            self._give(place.at("give"), step.give)
        if step.save:
            self._save(place.at("save"), step.save)
        if step.check:
            self._check(place.at("check"), step.check)
        if step.imbues:
            self.feature(place, Feature(imbues=step.imbues))
        if step.alter:
            self._keys(place.at("alter"), step.alter)
        if step.in_sight and not step.most:
            raise BadKey(f"{place.key}.in_sight", "goes with most.")
        if step.most and step.to not in ("allies", "enemies", "others", "anyone"):
            raise BadKey(f"{place.key}.most", 'goes with to = "allies", "enemies", "others" or "anyone".')
        if step.summon:
            self._summon(place.at("summon"), step.summon)
        if allowed := step.allowed:
            self._keys(place.at("allowed"), allowed)
            types = (*facts.CREATURE_TYPES, *facts.CREATURE_KINDS)
            known(f"{place.key}.allowed", (*allowed.types, *allowed.barred), types, "creature type")
        for at, row in _each(place, "table", step.table):
            self._row(at, row, step.table)
        if step.form:
            place = place.with_numbers("form_hp")
        if step.reappear:
            place = place.with_numbers("feet")
        for at, modifier in _each(place, "modify", step.modify):
            self._modifier(at, modifier)
        self._steps(place.with_numbers("damage") if step.damage else place, "then", step.then)
        self._steps(place, "otherwise", step.otherwise)
        self._steps(place, "blocked", step.blocked)

    def facts_at(self, place: Place, moment: Moment, when: tuple[str, ...]) -> None:
        self._clauses(place.on(moments.MOMENTS[moment], f'at "{moment}"', moment), when)

    def _summon(self, place: Place, summon: Summon) -> None:
        self._formula(place.with_numbers("summoned_cr_eighths").at("number"), summon.number, rolls=True)
        self._keys(place, summon, but=("number",))
        if summon.ac is None and (
            summon.scores or summon.actions or summon.traits or summon.resist or summon.immune
        ):
            raise BadKey(place.key, "needs an ac, since it gives its own stat block.")
        if len(summon.scores) not in (0, len(ABILITIES)):
            raise BadKey(f"{place.key}.scores", "should be all six, from Strength to Charisma.")
        known(f"{place.key}.resist", summon.resist, self._rules.damage.types, "damage type")
        self._named(place.at("immune"), (e for e in summon.immune if e not in self._rules.damage.types))
        if summon.traits:
            self.feature(place.at("traits"), summon.traits)
        for at, action in _each(place, "actions", summon.actions):
            self.action(at, action)

    def _row(self, place: Place, row: Row, table: tuple[Row, ...]) -> None:
        if any(earlier.up_to >= row.up_to for earlier in table[: table.index(row)]):
            raise BadKey(f"{place.key}.up_to", "should be higher than that of the rows before it.")
        if not 0 <= row.rerolls <= MAX_NESTING:
            raise BadKey(f"{place.key}.rerolls", f"should be from 0 to {MAX_NESTING}.")
        self._steps(place, "do", row.do)

    def _modifier(self, place: Place, modifier: Modifier) -> None:
        known(f"{place.key}.type", [modifier.type], self._rules.damage.types, "damage type")
        for on in modifier.selectors:
            if modifier.effect not in EFFECTS_OF[on]:
                allowed = listed(EFFECTS_OF[on], "or")
                raise BadKey(f"{place.key}.effect", f'"{on}" takes {allowed}, and not "{modifier.effect}".')
            if modifier.effect == "ability":
                known(f"{place.key}.text", [modifier.text or "?"], ABILITIES, "ability")
            if isinstance(modifier.value, str):
                self._formula(place.at("value"), modifier.value, rolls=True)
                formula = parse_formula(modifier.value)
                if (on, modifier.effect) not in TAKES_DICE and (formula.rolls or not formula.names):
                    raise BadKey(f"{place.key}.value", f'"{modifier.effect}" on "{on}" takes a whole number.')
                if modifier.scaled and formula.names:
                    raise BadKey(f"{place.key}.scaled", "goes with a number or dice, and not a formula.")
        if not modifier.when:
            return
        supplied = moments.OF_ANY_MODIFIER.union(
            *(moments.SELECTOR_FACTS.get(on, ()) for on in modifier.selectors)
        )
        where = f"on {listed((f'{on!r}' for on in modifier.selectors), 'or')}".replace("'", '"')
        self._clauses(replace(place.at("when"), where=where, facts=supplied), modifier.when, self.strict)

    def _keys(self, place: Place, record: Struct, rolls: bool = False, but: Collection[str] = ()) -> None:
        """The record's own formulas, prices and facts."""
        for key in record.__struct_fields__:
            value, at = getattr(record, key), place.at(key)
            if key in but or value is None:
                continue
            if key in FORMULAS and isinstance(value, str):
                self._formula(at, value, rolls or key in ("healing", "temp_hp", "pool"))
            elif key in CLAUSES:
                self._clauses(at, value)
            elif key in PRICES and isinstance(value, tuple):
                for price in value:
                    if "," in price_of(price)[0] and "(" not in price:
                        each = ", ".join(f'"{part.strip()}"' for part in price.split(","))
                        raise BadKey(at.key, f"several counters are a list: [{each}].")
                    self._formula(at, price_of(price)[0], rolls=False)

    def _formula(self, place: Place, text: str, rolls: bool) -> None:
        try:
            formula = parse_formula(text)
        except Refusal as refusal:
            raise BadKey(place.key, str(refusal)) from None
        if formula.rolls and not rolls:
            raise BadKey(place.key, f'"{text}" has dice, and this takes a whole number.')
        by_type = {f"damage.{kind}" for kind in self._rules.damage.types if "damage.TYPE" in place.numbers}
        for name in sorted(formula.names - place.numbers - by_type):
            hint = did_you_mean(name, sorted(place.numbers | by_type))
            raise BadKey(place.key, f'there is no number "{name}" {place.where}.{hint}')

    def _clauses(self, place: Place, when: tuple[str, ...], strict: bool = True) -> None:
        try:
            comparisons = [each for text in when for each in formulas_in("when", text)]
        except Refusal as refusal:
            raise BadKey(place.key, str(refusal)) from None
        for comparison in comparisons:
            self._formula(place, comparison, rolls=False)
        for clause in facts.clauses(when):
            # A feature may follow the class that gave it, as in `monk:evasion`.
            tags = {each.rpartition(":")[2] for each in clause.own | clause.other}
            self._named(place, sorted(tags - self._tags))
            for fact in sorted(clause.facts):
                if not self._supplies(place.facts, fact) and moments.CONDITION in place.facts:
                    self._names.update(self._elsewhere())
                if not self._supplies(place.facts, fact):
                    self._unsupplied(place, fact, strict)

    def _supplies(self, supplied: Collection[str], fact: str) -> bool:
        prefix, colon, _ = fact.partition(":")
        return (prefix + colon) in supplied or any(
            family in supplied and fact in members for family, members in self._families.items()
        )

    def _unsupplied(self, place: Place, fact: str, strict: bool) -> None:
        plain = (members for family, members in self._families.items() if family != moments.CONDITION)
        everything = {*facts.FACTS}.union(*plain)
        if fact.partition(":")[0] + ":" not in facts.NAMING_FACTS:
            known(place.key, [fact], everything, "fact")
        fault = BadKey(place.key, f'"{fact}" is never so {place.where}.')
        if strict:
            raise fault
        self.doubts.append(str(fault))

    def _named(self, place: Place, names: Iterable[str]) -> None:
        for name in names:
            # Being inside a zone is a condition, named for whatever spell or aura that is.
            if name not in self._names and not name.startswith("in-"):
                self._names.update(self._elsewhere())
                known(place.key, [name], self._names | self._tags, "condition or trait")


def _each(place: Place, key: str, items: tuple[T, ...]) -> list[tuple[Place, T]]:
    return [(place.at(f"{key}[{number}]"), item) for number, item in enumerate(items, 1)]
