"""What of a creature lasts between fights, and how two sets of changes to it combine.

A creature is taken apart into fields such as `health.hp` and `sheet.scores.str`, found by looking at its
records, so a new field of a sheet needs nothing here.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import UNSET, Struct, structs

from engine.record.base import Record
from engine.record.creature import Condition, Creature, Expiry

Fields = dict[str, Any]
"""Plain values by path. A field that has its default is left out."""

HP, MAX_HP, STATUS = "health.hp", "health.max_hp", "health.status"
# A sheet's HP and name only repeat the maximum and the label, and its features its classes or feats, so the
# GM is not told of them.
REPEATS = ("sheet.hp", "sheet.name", "sheet.granted", "sheet.only_kept")
# These come back every turn or round, so they mean nothing between fights.
SPENT_FOR_A_ROUND = frozenset({"action", "bonus-action", "reaction", "opportunity", "legendary"})


class Change(Record, frozen=True):
    """One field going from `was` to `now`. `most` is the full amount of a counter."""

    path: str
    was: Any = UNSET
    now: Any = UNSET
    most: int | None = None

    @property
    def amount(self) -> int | None:
        """By how much, if it is HP or a counter, which take everyone's changes."""
        was, now = _count(self.path, self.was), _count(self.path, self.now)
        return None if was is None or now is None else now - was

    def reversed(self) -> "Change":
        return structs.replace(self, was=self.now, now=self.was)


def _count(path: str, value: Any) -> int | None:
    if path != HP and path != "health.taken" and not path.startswith("spent."):
        return None
    # HP that is left out is unknown, and not 0.
    return value if isinstance(value, int) else 0 if value is UNSET and path != HP else None


def lasting_form(condition: Condition) -> Condition | None:
    """A condition as it is between fights, if it has no ending of its own or that is hours away."""
    expiry = condition.expiry
    if condition.tied or condition.held or condition.inside or (expiry and not _lasts_for_hours(condition)):
        return None
    # Every fight counts its rounds from the beginning, so the same round is as far away in the next.
    expiry = expiry and Expiry(expiry.round, distant=True)
    return structs.replace(condition, source=None, against=None, expiry=expiry)


def _lasts_for_hours(condition: Condition) -> bool:
    """Not if it has a hold on this fight: a zone, a save each turn, or a form or a side that ends with it."""
    triggers = condition.effect.triggers if condition.effect else ()
    holds = any(step.form or step.leave or step.side for each in triggers for step in each.do)
    is_bound = holds or condition.casting or condition.save or condition.against is not None
    return bool(condition.expiry and condition.expiry.distant) and not is_bound


def between_fights(creature: Creature) -> Creature:
    creature = creature.in_own_shape
    conditions = tuple(filter(None, map(lasting_form, creature.conditions)))
    spent = {name: used for name, used in creature.spent.items() if used and name not in SPENT_FOR_A_ROUND}
    label, health = creature.label, structs.replace(creature.health, at_most=None)
    label = structs.replace(label, party="", arrives=None, side=label.own_side, turned_from=None)
    if health.hp and health.max_hp and not conditions:
        # Only a condition lifts HP above the maximum.
        health = structs.replace(health, hp=min(health.hp, health.max_hp))
    return Creature(0, label, creature.sheet, health, conditions=conditions, spent=spent)


@cache
def _defaults(kind: type[Struct]) -> list[tuple[str, str, Any]]:
    return [
        (
            each.name,
            each.encode_name,
            each.default if each.default_factory is msgspec.NODEFAULT else each.default_factory(),
        )
        for each in structs.fields(kind)
    ]


def _parts(record: Struct, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for attribute, name, default in _defaults(type(record)):
        value = getattr(record, attribute)
        if value == default:
            continue
        if isinstance(value, dict):
            yield from ((f"{prefix}{name}.{key}", item) for key, item in value.items())
        elif isinstance(value, Struct) and not prefix and default is not None:
            yield from _parts(value, f"{name}.")
        else:
            yield prefix + name, value


def fields_of(creature: Creature) -> Fields:
    # Through JSON, so that a value equals itself when it has been saved and read.
    fields: Fields = msgspec.json.decode(msgspec.json.encode(dict(_parts(between_fights(creature)))))
    return fields


def creature_of(fields: Fields) -> Creature:
    """Raises ValueError if the fields make no creature."""
    whole: dict[str, Any] = {}
    try:
        for path, value in fields.items():
            *tables, name = path.split(".", 1 if path.startswith("spent.") else 2)
            table = whole
            for each in tables:
                table = table.setdefault(each, {})
            table[name] = value
        return msgspec.json.decode(msgspec.json.encode(whole), type=Creature)
    except (TypeError, AttributeError, msgspec.MsgspecError) as error:
        raise ValueError(str(error)) from None


def differences(was: Fields, now: Fields) -> list[Change]:
    pairs = ((path, was.get(path, UNSET), now.get(path, UNSET)) for path in was | now)
    return [Change(path, old, new) for path, old, new in pairs if old != new]


def changes_between(was: Creature, now: Creature) -> list[Change]:
    if was is now or between_fights(was) == between_fights(now):
        return []
    full = {f"spent.{name}": most for name, most in (was.readout.capacity | now.readout.capacity).items()}
    found = differences(fields_of(was), fields_of(now))
    return [structs.replace(each, most=full.get(each.path)) for each in found]


def net(changes: Iterable[Change]) -> list[Change]:
    """One change for each field that a run of changes leaves different."""
    total: dict[str, Change] = {}
    for change in changes:
        if first := total.get(change.path):
            now, so_far, amount = change.now, _count(change.path, first.now), change.amount
            if so_far is not None and amount is not None:
                now = so_far + amount
            change = Change(change.path, first.was, now, change.most or first.most)
        total[change.path] = change
    return [each for each in total.values() if each.was != each.now and each.amount != 0]


def put(fields: Fields, path: str, value: Any) -> None:
    if value is UNSET or value == [] or (path != HP and _count(path, value) == 0):
        fields.pop(path, None)
    else:
        fields[path] = value


def merge(fields: Fields, changes: Iterable[Change], give_way: bool = False) -> list[Change]:
    """Make changes to `fields`, which may have changed in other ways since. Returns those that met another.

    HP and counters take both, within their bounds. Anything else takes the new value, unless `give_way`.
    """
    met = []
    # The maximum first, since it bounds HP.
    for change in sorted(changes, key=lambda each: each.path != MAX_HP):
        found = fields.get(change.path, UNSET)
        value, clash = _merged(change, found, fields, give_way)
        put(fields, change.path, value)
        if clash:
            met.append(change)
    _make_health_agree(fields)
    return met


def _merged(change: Change, found: Any, fields: Fields, give_way: bool) -> tuple[Any, bool]:
    if found == change.was:
        return change.now, False
    count, amount = _count(change.path, found), change.amount
    if count is not None and amount is not None:
        most = fields.get(MAX_HP) if change.path == HP else change.most
        total = max(0, count + amount)
        return min(total, max(most, count)) if isinstance(most, int) else total, True
    if found == change.now:
        return found, False
    lists: list[Any] = [[] if each is UNSET else each for each in (change.was, change.now, found)]
    if all(isinstance(each, list) for each in lists):
        return _merged_list(lists[0], lists[1], lists[2], give_way)
    # Only a fight that knew of a death can undo it.
    return found if give_way or (change.path, found) == (STATUS, "dead") else change.now, True


def _by_name(items: list[Any]) -> dict[str, list[Any]]:
    named: dict[str, list[Any]] = {}
    for item in items:
        named.setdefault(str(item.get("name", item) if isinstance(item, dict) else item), []).append(item)
    return named


def _merged_list(was: list[Any], now: list[Any], found: list[Any], give_way: bool) -> tuple[list[Any], bool]:
    """Item by item, so that a sword from one fight and a bow from another are both kept."""
    old, new, merged, clash = _by_name(was), _by_name(now), _by_name(found), False
    for name in old | new:
        if old.get(name) != new.get(name):
            met = merged.get(name) not in (old.get(name), new.get(name))
            clash = clash or met
            if not (met and give_way):
                merged[name] = new.get(name, [])
    return [item for items in merged.values() for item in items], clash


def _make_health_agree(fields: Fields) -> None:
    hp, most, status = fields.get(HP), fields.get(MAX_HP), fields.get(STATUS, "up")
    if not isinstance(hp, int):
        return
    if status == "dead":
        fields[HP] = 0
    elif hp <= 0 and most != 0:
        fields[HP], fields[STATUS] = 0, "down" if status == "up" else status
    elif hp > 0 and status != "up":
        for path in (STATUS, "health.successes", "health.failures"):
            fields.pop(path, None)
    if isinstance(most, int) and "conditions" not in fields:
        fields[HP] = min(fields[HP], most)


def field_name(path: str) -> str:
    """A path in the GM's words."""
    words = {HP: "HP", MAX_HP: "maximum HP", "sheet.ac": "AC", "health.taken": "damage taken"}
    table, _, rest = path.partition(".")
    name = words.get(path) or (rest or table).replace("_", " ").replace(".", " ").replace("-", " ")
    return f"{name} spent" if table == "spent" else name


def field_value(path: str, value: Any) -> str:
    if value is UNSET:
        return "up" if path == STATUS else "0" if _count(path, value) == 0 else "none"
    if isinstance(value, list):
        return ", ".join(field_value("", item) for item in value)[:60]
    if isinstance(value, dict):
        return f"{value.get('name', 'other')} {value.get('level', '')}".strip()
    return str(value)[:60].replace("\n", " ")


def described(changes: Iterable[Change]) -> str:
    """Such as `HP 30 → 18, level 4 → 5`."""
    shown = [each for each in changes if each.path not in REPEATS]
    return ", ".join(
        f"{field_name(c.path)} {field_value(c.path, c.was)} → {field_value(c.path, c.now)}" for c in shown
    )
