"""Reads a ruleset, bundled or the GM's own: `extends`, then `borrow`, then the file's own keys."""

import re
from collections import deque
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from engine import toml_files
from engine.errors import Refusal, did_you_mean
from engine.limits import MAX_BORROWED, MAX_TOML_BYTES
from engine.record.events import RulesSet
from engine.record.state import Unit
from engine.rules.borrowing import Raw, with_borrowed
from engine.rules.name_checks import check_references
from engine.rules.older import upgraded
from engine.rules.schema import Rules
from engine.rules.shape import REPLACE, BadKey, conform
from engine.text import listed, one_line, slug

T = TypeVar("T")

BUNDLED = Path(__file__).parent / "bundled"
BASE = "5e"
NOTHING = "nothing"
MAX_DEPTH = 20

# Checking is most of a load, and a fight's rules are loaded again to play, to forecast and to serve it.
_checked: deque[Rules] = deque(maxlen=8)


class Ruleset(msgspec.Struct, frozen=True):
    """Rules and what to call them on screen."""

    name: str
    rules: Rules


def bundled_names() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.toml"))


def load_ruleset(name: str, folder: Path | None = None) -> Ruleset:
    """`name` is a bundled ruleset, a TOML file's path, or the name of a file in `folder`."""
    path = _find(name, [Path(), *([folder] if folder else [])])
    return _bundled(path) if path.parent == BUNDLED else _load(path, {})


def converted(table: Raw, kind: type[T]) -> T:
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        problem, _, key = str(error).partition(" - at `$.")
        problem = re.sub(r"Object missing required field `(\w+)`", r'the key "\1" is missing', problem)
        raise BadKey(key.rstrip("`") or "rules", f"{problem}.") from None


def from_plain(table: Raw) -> Rules:
    """Rules from merged plain data, such as a save embeds."""
    rules = converted(upgraded(table), Rules)
    if rules not in _checked:
        check_references(rules)
        _checked.appendleft(rules)
    return rules


def rules_event(ruleset: Ruleset) -> RulesSet:
    rules = ruleset.rules
    unit = Unit(rules.words.unit, rules.words.unit_feet, rules.movement.diagonals == "alternating")
    return RulesSet(ruleset.name, to_plain(rules), unit)


def to_plain(rules: Rules) -> Raw:
    # Through JSON, so that it equals itself after a save: tuples become lists.
    table: Raw = msgspec.json.decode(msgspec.json.encode(rules))
    return table


def to_toml(rules: Rules) -> str:
    """A whole ruleset as a file that stands alone."""
    import tomli_w

    return tomli_w.dumps({"extends": NOTHING, **to_plain(rules)})


@cache
def _bundled(path: Path) -> Ruleset:
    return _load(path, {})


@cache
def _bundled_table(path: Path) -> Raw:
    """Nearly every ruleset extends one of these."""
    return _merge_file(path, (path,), {})


def _load(path: Path, done: dict[Path, Raw]) -> Ruleset:
    table = _merged(path, (), done)
    try:
        return Ruleset(one_line(path.stem), from_plain(table))
    except BadKey as error:
        # Names are checked once all is merged, so the fault may be inherited. Parents come first in `done`.
        culprit = next((each for each, raw in done.items() if _fault(raw) == str(error)), path)
        raise Refusal(one_line(f"{culprit.name}: {error}")) from None


def _fault(table: Raw) -> str:
    try:
        from_plain(table)
    except BadKey as error:
        return str(error)
    return ""


def _find(name: str, folders: list[Path]) -> Path:
    if name.casefold() in bundled_names():
        return BUNDLED / f"{name.casefold()}.toml"
    try:
        for folder in folders:
            for path in (folder / Path(name).expanduser(), folder / f"{name}.toml"):
                if path.is_file():
                    return path.resolve()
    except (OSError, ValueError, RuntimeError):
        pass  # Too long or too odd to be a path, which the refusal below covers.
    hint = did_you_mean(name, bundled_names()) or f" The bundled ones are {listed(bundled_names())}."
    raise Refusal(f'There is no ruleset or file "{one_line(name)}".{hint}')


def _merged(path: Path, chain: tuple[Path, ...], done: dict[Path, Raw]) -> Raw:
    if path.parent == BUNDLED:
        return _bundled_table(path)
    if path in chain:
        circle = " → ".join(each.name for each in (*chain[chain.index(path) :], path))
        raise Refusal(f"These rulesets extend or borrow from each other in a cycle: {circle}.")
    if len(chain) >= MAX_DEPTH:
        raise Refusal(f"{path.name}: rulesets extend each other at most {MAX_DEPTH} deep.")
    if path not in done:
        try:
            done[path] = _merge_file(path, (*chain, path), done)
        except BadKey as error:
            raise Refusal(one_line(f"{path.name}: {error}")) from None
    return done[path]


def _merge_file(path: Path, chain: tuple[Path, ...], done: dict[Path, Raw]) -> Raw:
    def other(key: str, name: Any) -> Raw:
        if not isinstance(name, str):
            raise BadKey(key, "should name a ruleset, in quotes.")
        try:
            found = _find(name, [path.parent])
        except Refusal as refusal:
            raise BadKey(key, str(refusal)) from None
        return _merged(found, chain, done)

    table = toml_files.read_toml(path, "ruleset")
    if sum(each.stat().st_size for each in (*chain, *done) if each.parent != BUNDLED) > MAX_TOML_BYTES:
        raise Refusal(f"{chain[0].name} and the files it names are over {MAX_TOML_BYTES:,} bytes in all.")
    parent, borrowed = _take(table, "extends", BASE), _take(table, "borrow", {})
    merged = {} if str(parent).casefold() == NOTHING else other("extends", parent)
    if not isinstance(borrowed, dict):
        raise BadKey("borrow", 'should be a table, such as block = "block-and-dodge" under [borrow].')
    parts = _flattened(borrowed)
    if len(parts) > MAX_BORROWED:
        raise BadKey("borrow", f"takes at most {MAX_BORROWED} parts. Borrow a whole table instead.")
    for part, lender in parts:
        key = f"borrow.{part}"
        merged = with_borrowed(merged, other(key, lender), part.split("."), key)
    return _overlay(merged, conform(table))


def _take(table: Raw, key: str, default: Any) -> Any:
    """Remove one of the two keys that are about the file and not the rules."""
    for written in list(table):
        if slug(written) == key:
            return table.pop(written)
        if slug(written) in (key[:-1], key + "s"):
            raise BadKey(written, f'there is no such key. Did you mean "{key}"?')
    return default


def _flattened(table: Raw, depth: int = 0) -> list[tuple[str, Any]]:
    """`conditions.dazed = "x"` whether or not the dotted key was quoted."""
    pairs = []
    for key, value in table.items():
        inner = _flattened(value, depth + 1) if isinstance(value, dict) and depth < 3 else [("", value)]
        pairs += [(f"{key}.{rest}".rstrip("."), lender) for rest, lender in inner]
    return pairs


def _overlay(base: Raw, changes: Raw, named: bool = False, depth: int = 0) -> Raw:
    """Tables merge key by key and everything else is replaced. `named` is a table of named things."""
    merged = {} if changes.get(REPLACE) else dict(base)
    for key, value in changes.items():
        if isinstance(value, dict):
            merged[key] = _overlay(merged.get(key, {}), value, depth == 0 and key in _NAMED, depth + 1)
        elif named and value is False:
            merged.pop(key, None)
        elif key != REPLACE:
            merged[key] = value
    return merged


_NAMED = {
    field.name for field in msgspec.structs.fields(Rules) if getattr(field.type, "__origin__", None) is dict
}
