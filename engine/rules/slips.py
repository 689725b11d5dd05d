"""What a GM's file says that loads, but is unlikely to do what was meant. The file still plays."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct

from engine.errors import did_you_mean, nearest
from engine.record.action import Counter, Feature, Inflict, Limit, Trigger
from engine.record.binding import CLAUSES, PRICES, price_of
from engine.record.modifier import Modifier
from engine.record.picks import CHOSEN
from engine.rules import facts
from engine.rules.content import Content
from engine.rules.loader import BASE, bundled_names, load_ruleset
from engine.rules.schema import Rules
from engine.text import slug

# Any word may be a condition or a house rule's property, so only a close likeness to a known one is doubted.
_CLOSE = 80
_OF_EVERYONE = (
    *("action", "bonus-action", "reaction", "opportunity", "hit-dice", "poise", "slot", "pact-slot"),
    *("legendary", "legendary-resistance", *(f"slot-{level}" for level in range(1, 10))),
)
_NEED_A_VALUE = ("add", "critical-range", "die-step", "more-dice", "least-face", "least-total")


def _parts(key: str, item: Any) -> Iterator[tuple[str, Struct]]:
    if isinstance(item, tuple):
        for number, each in enumerate(item, 1):
            yield from _parts(f"{key}[{number}]", each)
    elif isinstance(item, Struct):
        yield key, item
        for name in item.__struct_fields__:
            # A spell's table has the keys of its effect among its own.
            is_flat = name == "effect" and key.startswith("spells.") and key.count(".") == 1
            yield from _parts(key if is_flat else f"{key}.{name}", getattr(item, name))


def _entries(content: Content) -> Iterator[tuple[str, str, Struct]]:
    for table in Content.__struct_fields__:
        for name, entry in getattr(content, table).items():
            yield name, f"{table}.{name}", entry


class _Names:
    """What some files define."""

    def __init__(self, files: Iterable[Content]) -> None:
        self.counters: set[str] = set()
        self.conditions: set[str] = set()
        self.given: set[str] = set()
        for content in files:
            self.conditions.update(content.conditions)
            for name, key, entry in _entries(content):
                for _, part in _parts(key, entry):
                    self._note(name, part)

    def _note(self, name: str, part: Struct) -> None:
        if isinstance(part, Counter):
            self.counters.add(slug(part.name or name))
        elif isinstance(part, Limit):
            self.counters.add(part.counter)
        elif isinstance(part, Inflict):
            self.given.add(part.condition)
            self.conditions.update([part.condition] if part.effect else ())
            self.counters.update([part.condition] if part.effect and part.effect.counters else ())


class Slips:
    """`own` are all of the GM's files. The `bundled` ones are read only for a name that those lack."""

    def __init__(self, own: Iterable[Content], bundled: Callable[[], Iterable[Content]]) -> None:
        self._own, self._read_bundled = _Names(own), bundled
        self._base = load_ruleset(BASE).rules

    @cached_property
    def _bundled(self) -> _Names:
        return _Names(self._read_bundled())

    @cached_property
    def _rulesets(self) -> list[Rules]:
        return [load_ruleset(name).rules for name in bundled_names()]

    def of(self, content: Content) -> Iterator[tuple[str, str]]:
        """Each with the slug of the feature, condition or spell that has it."""
        for name, top, entry in _entries(content):
            for key, part in _parts(top, entry):
                yield from ((name, f"{key}{told}") for told in self._of_part(part))
        for name, feature in content.features.items():
            # One feature's headings, spelt in two ways, make one with the summary and one with the rest.
            others = [key for key, each in content.features.items() if key != name and not each.summary]
            if feature == Feature(feature.summary) and (meant := nearest(name, others, _CLOSE)):
                yield name, f'features.{name}: it does nothing, and "{meant}" is another feature.'

    def _of_part(self, part: Struct) -> Iterator[str]:
        if isinstance(part, Modifier) and part.effect in _NEED_A_VALUE and not part.value:
            yield f': "{part.effect}" does nothing without a value.'
        if isinstance(part, Trigger) and part == Trigger(part.at, when=part.when):
            yield ": it has no steps. Add do = [...]."
        if isinstance(part, Inflict) and part.effect is None and (meant := self._condition(part.condition)):
            yield f': "{part.condition}" is a condition that does nothing. Did you mean "{meant}"?'
        for key in part.__struct_fields__:
            texts = getattr(part, key)
            if key in PRICES and isinstance(texts, tuple):
                yield from (f".{key}: {told}" for text in texts if (told := self._counter(price_of(text)[1])))
            elif key in CLAUSES:
                named = (fact for clause in facts.clauses(texts) for fact in sorted(clause.facts))
                yield from (f".{key}: {told}" for fact in named if (told := self._fact(fact)))

    def _counter(self, name: str) -> str:
        if name in _OF_EVERYONE or name in self._own.counters or name in self._bundled.counters:
            return ""
        hint = did_you_mean(name, sorted({*self._own.counters, *_OF_EVERYONE}))
        return f'no feature has a counter "{name}".{hint or " Add it to counters."}'

    def _condition(self, name: str, also: Collection[str] = ()) -> str | None:
        """The one that was meant, if this is not one."""
        known = {*self._base.conditions, *self._own.conditions, *also}
        if name == CHOSEN or slug(name) in self._own.conditions or name in known:
            return None
        known.update(*(rules.conditions for rules in self._rulesets))
        meant = None if name in known else nearest(name, sorted(known), _CLOSE)
        return meant if meant and name not in self._bundled.conditions else None

    def _fact(self, fact: str) -> str:
        prefix, _, name = fact.partition(":")
        meant = None
        if prefix in ("gave", "got"):
            is_respelt = name != slug(name) and slug(name) in self._own.conditions
            meant = slug(name) if is_respelt else self._condition(name, self._own.given)
        elif prefix == "with" and name not in self._base.properties:
            known = {each for rules in self._rulesets for each in rules.properties}
            meant = None if name in known else nearest(name, sorted(known), _CLOSE)
        elif prefix == "named" and name != slug(name):
            meant = slug(name)
        return f'"{fact}" is never so. Did you mean "{prefix}:{meant}"?' if meant else ""
