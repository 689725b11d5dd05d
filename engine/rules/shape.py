"""Checks a ruleset file's keys and values against the schema, forgiving letter case."""

import re
from functools import cache
from typing import Any

from msgspec import inspect as mi

from engine.errors import Refusal, did_you_mean
from engine.limits import MAX_NUMBER
from engine.record.action import Area, Check, Damage, Inflict, Save, Summon
from engine.record.binding import FORMULAS
from engine.record.sheet import KnownSpell
from engine.rules.schema import Rules
from engine.text import clean, listed, slug

REPLACE = "replace"
# Strings shown to the GM keep their case; every other string is a name or dice.
PROSE = {
    *("summary", "text", "refused", "spell", "unit", "notes", "circumstances", "remind", "reminder", "name"),
    *("says", "for_players"),
    *("casting_time", "range", "components", "duration", "note"),
}
_DEEPEST_KEY = 60
# These are never merged with an inherited one, so what they lack is missing.
_WHOLE = (Inflict, Save, Check, Area)
# A formula that is only a number needs no quotes.
_MAY_BE_BARE = FORMULAS | {"targets", "shots"}


class BadKey(Refusal):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")


@cache
def _schema(kind: type) -> mi.Type:
    return mi.type_info(kind)


def conform(table: dict[str, Any], kind: type = Rules) -> dict[str, Any]:
    """One file's table with its keys and names in their own spelling. Keys may be missing."""
    conformed: dict[str, Any] = _conform(table, _schema(kind), "", prose=False)
    return conformed


def field_name(written: str) -> str:
    return slug(written).replace("-", "_").replace("armour", "armor")


def _in_full(value: Any, kind: mi.StructType) -> Any:
    """A condition or a known spell may be written as its name, and damage as `2d6 fire`."""
    if isinstance(value, str) and kind.cls is Inflict:
        return {"condition": value}
    if isinstance(value, str) and kind.cls is KnownSpell:
        return {"name": value}
    if isinstance(value, str) and kind.cls is Summon:
        return {"monster": value}
    if isinstance(value, str | int) and kind.cls is Damage:
        typed = re.fullmatch(r"(.*[\w)]) +([A-Za-z-]+)", str(value).strip())
        return {"dice": typed[1], "type": typed[2]} if typed else {"dice": value}
    return value


def _conform(value: Any, kind: mi.Type, key: str, prose: bool) -> Any:
    match kind:
        case mi.StructType():
            return _settings(_in_full(value, kind), kind, key)
        case mi.DictType():
            return _entries(value, kind, key, prose)
        case mi.VarTupleType():
            items = value if isinstance(value, list) else [value]
            return [_conform(item, kind.item_type, f"{key}[{n}]", prose) for n, item in enumerate(items, 1)]
        case mi.UnionType():
            return _conform(value, _fitting(value, kind), key, prose)
        case mi.LiteralType():
            return _choice(value, kind.values, key)
        case mi.BoolType() if not isinstance(value, bool):
            raise BadKey(key, f"{value!r} should be true or false, without quotes.")
        case mi.IntType():
            _check_number(value, kind, key)
        case mi.StrType():
            if type(value) is int and field_name(key.rpartition(".")[2]) in _MAY_BE_BARE:
                return str(value)
            if not isinstance(value, str):
                raise BadKey(key, f"{value!r} should be text in quotes.")
            return clean(value) if prose else clean(value).strip().casefold()
    return value


def _fitting(value: Any, union: mi.UnionType) -> mi.Type:
    kinds = [each for each in union.types if not isinstance(each, mi.NoneType)]
    if all(isinstance(each, mi.LiteralType) for each in kinds):
        return mi.LiteralType(tuple(word for each in kinds for word in getattr(each, "values", ())))
    wanted: dict[type, tuple[type, ...]] = {list: (mi.VarTupleType,), str: (mi.StrType, mi.LiteralType)}
    return next((each for each in kinds if isinstance(each, wanted.get(type(value), mi.IntType))), kinds[0])


def _table(value: Any, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadKey(key, f"should be a table of keys, and is {value!r}.")
    return value


def _settings(value: Any, kind: mi.StructType, key: str) -> dict[str, Any]:
    if key.count(".") > _DEEPEST_KEY:
        raise BadKey(key[:80], "nests too deep.")
    fields = {field.name: field.type for field in kind.fields}
    conformed: dict[str, Any] = {}
    for written, item in _table(value, key).items():
        name = field_name(written)
        path = f"{key}.{written}".lstrip(".")
        if name in conformed:
            raise BadKey(path, "is given twice.")
        if name == REPLACE and key and not key.endswith("]"):
            conformed[name] = _conform(item, mi.BoolType(), path, prose=False)
        elif name in fields:
            conformed[name] = _conform(item, fields[name], path, prose=name in PROSE)
        else:
            hint = did_you_mean(name, fields) or f" The keys here are {listed(fields)}."
            raise BadKey(path, f"there is no such key.{hint}")
    for field in kind.fields if key.endswith("]") or kind.cls in _WHOLE else ():
        if field.required and field.name not in conformed:
            raise BadKey(key, f'the key "{field.name}" is missing.')
    return conformed


def _entries(value: Any, kind: mi.DictType, key: str, prose: bool) -> dict[str, Any]:
    """A table of things that the GM names. `false` removes an inherited one."""
    conformed = {}
    for written, item in _table(value, key).items():
        name = slug(clean(written))
        if not name or name in conformed:
            raise BadKey(f"{key}.{written}", "is given twice." if name else "needs a name.")
        item_kind = mi.BoolType() if name == REPLACE or item is False else kind.value_type
        conformed[name] = _conform(item, item_kind, f"{key}.{written}", prose)
    return conformed


def _choice(value: Any, choices: tuple[Any, ...], key: str) -> Any:
    names = {str(choice): choice for choice in choices}
    if isinstance(value, str | int) and not isinstance(value, bool) and slug(str(value)) in names:
        return names[slug(str(value))]
    raise BadKey(key, f"{value!r} is not one of {listed(names, 'or')}.{did_you_mean(str(value), names)}")


def _check_number(value: Any, kind: mi.IntType, key: str) -> None:
    if not isinstance(value, int) or isinstance(value, bool):
        raise BadKey(key, f"{value!r} should be a whole number, without quotes.")
    low, high = -1000 if kind.ge is None else kind.ge, 1000 if kind.le is None else kind.le
    if kind.le is None and key.casefold().endswith(".rounds"):
        low, high = 1, MAX_NUMBER
    if not low <= value <= high:
        raise BadKey(key, f"{value} should be from {low} to {high}.")
