"""Files of features, spells, classes and so on, which play under any ruleset: bundled ones and the GM's."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.errors import Refusal
from engine.formula import parse_formula
from engine.limits import MAX_NESTING
from engine.record.action import Action, Feature, Inflict, Trigger
from engine.record.picks import CHOSEN, variants
from engine.record.spell import Spell
from engine.rules.feature_checks import Checker, Place, known
from engine.rules.loader import BASE, converted, load_ruleset
from engine.rules.progression import KINDS, Progression, check_progression
from engine.rules.shape import REPLACE, BadKey, conform, field_name
from engine.rules.shorthands import ITS_TEXT
from engine.text import one_line, slug
from engine.toml_files import read_toml

R = TypeVar("R")
_EFFECT_KEYS = frozenset(Action.__struct_fields__) - frozenset(Spell.__struct_fields__)
_MOST_PARTS = 5_000


class Content(Struct, frozen=True):
    """Each by its slug."""

    features: dict[str, Feature] = {}
    conditions: dict[str, Feature] = {}
    spells: dict[str, Spell] = {}
    classes: dict[str, Progression] = {}
    subclasses: dict[str, Progression] = {}
    species: dict[str, Progression] = {}


def read_content(
    path: Path,
    elsewhere: Callable[[], Iterable[str]] | None = None,
    base: Path | None = None,
    as_written: bool = False,
) -> Content:
    """`elsewhere` gives the conditions and features of other files, which this one may name.

    Without it the file is not checked: a test does that for the bundled ones, so that play need not.
    With a `base`, the file holds only its differences from that one.
    One that is read `as_written` has yet to be made `self_contained`.
    """
    table = read_toml(path, "file of features")
    if base is not None:
        table = _changed(read_toml(base, "file of features"), table)
    try:
        content = converted(conform(_with_effects_apart(table), Content), Content)
        if elsewhere is not None:
            _check(content, elsewhere)
        return content if as_written else self_contained(content, {})
    except BadKey as error:
        raise Refusal(one_line(f"{path.name}: {error}".replace(".effect.", ".", _is_spell(error)))) from None


def finished(spell: Spell) -> Spell:
    """With what its effect has from being a spell's. A reminder of `{text}` is the whole text."""
    effect = spell.effect
    if effect is None:
        return spell
    reminder = effect.reminder.replace(ITS_TEXT, spell.text.replace("\n", " "))
    reminder = f"{slow_casting(spell)} {reminder}".strip()
    attack = effect.attack and replace(effect.attack, spell=True, magical=True)
    effect = replace(effect, name=spell.name, cost=spell.cost, magical=True, attack=attack, reminder=reminder)
    return replace(spell, effect=effect)


def slow_casting(spell: Spell) -> str:
    """What is said of one that takes longer than a turn."""
    slow = spell.cost == "action" and "action" not in spell.casting_time.casefold()
    return f"It takes {spell.casting_time} to cast." if slow else ""


def _changed(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge, unless one says `replace = true`. `false` takes out a key that the base has."""
    merged = {} if changes.pop(REPLACE, False) else dict(base)
    for key, value in changes.items():
        was = merged.get(key)
        if value is False and not isinstance(was, bool | None):
            del merged[key]
        elif isinstance(value, dict):
            merged[key] = _changed(was if isinstance(was, dict) else {}, value)
        else:
            merged[key] = value
    return merged


def _is_spell(error: BadKey) -> bool:
    return str(error).casefold().startswith("spells.") and str(error).split(".")[2:3] == ["effect"]


def _with_effects_apart(table: dict[str, Any]) -> dict[str, Any]:
    """A spell's table has the keys of its effect among its own."""
    for key, spells in table.items():
        for spell in spells.values() if field_name(key) == "spells" and isinstance(spells, dict) else ():
            if isinstance(spell, dict) and (keys := [k for k in spell if field_name(k) in _EFFECT_KEYS]):
                spell["effect"] = {key: spell.pop(key) for key in keys}
    return table


def _check(content: Content, elsewhere: Callable[[], Iterable[str]]) -> None:
    rules = load_ruleset(BASE).rules
    checker = Checker(rules, [*content.features, *content.conditions, *content.spells], elsewhere)
    for kind in KINDS:
        for name, each in getattr(content, kind).items():
            check_progression(f"{kind}.{name}", kind, each, rules, [*content.features, *elsewhere()])
    for name, feature in content.features.items():
        checker.feature(Place(f"features.{name}"), feature)
    for name, feature in content.conditions.items():
        # What a condition's modifiers may use depends on whatever gives it.
        checker.feature(Place(f"conditions.{name}").with_numbers("slot", "tier", "amount", "damage"), feature)
    for name, spell in content.spells.items():
        place = Place(f"spells.{name}").with_numbers("slot", "tier")
        _check_numbers(place, spell)
        if spell.effect:
            checker.action(place, spell.effect)
        picks = _picks_of(spell)
        for zone in variants(spell.zone, picks) if spell.zone else ():
            checker.zone(place.at("zone"), zone)
        for borne in variants(spell.bears, picks) if spell.bears else ():
            checker.feature(place.at("bears"), borne)
        for number, trigger in enumerate(spell.triggers, 1):
            checker.trigger(place.at(f"triggers[{number}]"), trigger)


def _check_numbers(place: Place, spell: Spell) -> None:
    if not 0 <= spell.level <= 9:
        raise BadKey(f"{place.key}.level", "should be from 0 to 9.")
    for key in ("targets", "shots"):
        try:
            formula = parse_formula(getattr(spell, key) or "1")
        except Refusal as refusal:
            raise BadKey(f"{place.key}.{key}", str(refusal)) from None
        known(f"{place.key}.{key}", formula.names, ("slot", "tier"), "number")
        if formula.rolls:
            raise BadKey(f"{place.key}.{key}", "takes a whole number, and not dice.")


def _picks_of(item: Struct) -> tuple[str, ...]:
    chooser = item.effect if isinstance(item, Spell) else item
    return chooser.picks if isinstance(chooser, Action | Trigger) else ()


def self_contained(content: Content, shared: Mapping[str, Feature]) -> Content:
    """Whatever gives one of the file's conditions carries it along, so that a fight needs nothing else.

    So it does one that is `shared` by another file, unless that only adds to one of the rules' own.
    """

    def inlined(item: Any, key: str, within: tuple[str, ...], picks: tuple[str, ...]) -> Any:
        if isinstance(item, tuple):
            return tuple(inlined(each, key, within, picks) for each in item)
        if not isinstance(item, Struct):
            return item
        parts[key], picks = parts.get(key, 0) + 1, _picks_of(item) or picks
        if isinstance(item, Inflict) and item.effect is None:
            if item.condition == CHOSEN:
                item = replace(item, by_pick=tuple(Inflict(each) for each in picks if slug(each) in defined))
            elif (name := slug(item.condition)) in defined:
                within = (*within, name)
                if name in within[:-1] or len(within) > MAX_NESTING or parts[key] > _MOST_PARTS:
                    raise BadKey(key, f"its conditions give each other without end: {' → '.join(within)}.")
                item = replace(item, condition=name, effect=defined[name])
        fields = msgspec.structs.asdict(item).items()
        return replace(item, **{name: inlined(value, key, within, picks) for name, value in fields if value})

    def each_of(table: str, entries: dict[str, R]) -> dict[str, R]:
        return {name: inlined(each, f"{table}.{name}", (), ()) for name, each in entries.items()}

    parts: dict[str, int] = {}
    ruled = load_ruleset(BASE).rules.conditions if shared else {}
    defined = {name: each for name, each in shared.items() if name not in ruled}
    defined |= content.conditions
    if not defined:
        return content
    return Content(*(each_of(table, getattr(content, table)) for table in Content.__struct_fields__))
