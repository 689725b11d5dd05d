"""A newer copy of a member's own sheet. What changed since the last copy comes in, and all else stays."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from engine.errors import Refusal
from engine.record import lasting
from engine.record.creature import Creature, Health, Label
from engine.record.lasting import HP, MAX_HP, Change, Fields
from engine.record.sheet import Sheet
from engine.text import listed, slug, title_of
from saves.names import key
from saves.party import store
from saves.party.ledger import WHOLE, Changes, Write
from saves.party.store import Draft, Party

_BECAUSE = "Importing sheets"
# What gaining a level here changes. If the sheet has gained it too, the sheet has the last word.
_OF_A_LEVEL = ("level", "classes", "granted", "slots", "pact_slots", "attacks")
# No file says these, so a member's own are the GM's.
_THE_GMS_OWN = (
    "notes",
    "luck",
    "poise",
    "saddle",
    "ac_bonus",
    "dc_bonus",
    "dex_cap",
    "crit_range",
    "only_kept",
)
_ADDED_TO = ("weapons", "feats", "spells", "actions", "traits", "attuned", "masteries")
_UNTOLD = ("sheet.hp", "sheet.name", "sheet.source", "sheet.speed_stated", "sheet.ac_note", "sheet.level", HP)


class Update(NamedTuple):
    """`changes` and `kept` are in the GM's words. `kept` are its edits that the sheet disagrees with."""

    name: str
    is_new: bool = False
    changes: Sequence[str] = ()
    kept: Sequence[str] = ()


def rested(number: int, sheet: Sheet) -> Creature:
    return Creature(number, Label(sheet.name, "party", death_saves=True), sheet, Health(sheet.hp, sheet.hp))


def _member(party: Party, sheet: Sheet) -> Creature | None:
    """By the name on its last sheet, since the GM may have renamed it, or else by its own."""
    by_name = {key(each.name): each for each in party.members}
    by_name |= {key(last.name): each for each in party.members if (last := party.imported.get(each.member))}
    return by_name.get(key(sheet.name))


def party_of(sheets: Sequence[Sheet], name: str) -> str | None:
    """The party that these are members of: the one of that name, or else the one with most of them.

    In another party a namesake must have a class in common, and at least half of the sheets must be there.
    """
    pages, found = store.book.pages(), []
    for each in store.book.names():
        with suppress(Refusal):
            party = store.read(each, pages)
            pairs = [(member.sheet, sheet) for sheet in sheets if (member := _member(party, sheet))]
            if pairs and key(each) == key(name):
                return party.name
            alike = sum(
                bool({e.name for e in old.classes} & {e.name for e in new.classes}) for old, new in pairs
            )
            if alike and 2 * alike >= len(sheets):
                found.append((alike, max((state.until for state in party.earlier), default=0), party.name))
    return max(found)[-1] if found else None


def update(name: str, sheets: Sequence[Sheet], dry_run: bool = False) -> list[Update]:
    """Whoever is not yet in the party joins it. Those with no sheet here are left as they are."""
    with store.book.changing(dry_run) as pages, store.changing(pages, name, _BECAUSE) as party:
        step: Changes = {}
        updates, members = [], party.members()
        for sheet in sheets:
            member = _member(party.found, sheet)
            if member and not sheet.source:
                # A row of a table says too little to update anyone.
                continue
            if member is None or member.member in step:
                identity = party.new_identity(sheet.name, step)
                step[identity] = (Change(WHOLE, now=lasting.fields_of(rested(0, sheet))),)
                updates.append(Update(sheet.name, is_new=True))
            else:
                identity, before = member.member, members[member.member]
                after, kept = _merged(before, member, party.imported.get(identity), sheet)
                step[identity] = tuple(lasting.differences(before, after))
                updates.append(Update(member.name, False, list(_described(step[identity])), kept))
            party.imported[identity] = sheet
        _write(party, step)
    return updates


def _write(party: Draft, step: Changes) -> None:
    """As a fight's write is made, so that a wound from before it can still be undone."""
    if changed := {member: changes for member, changes in step.items() if changes}:
        party.ledger.append(Write(_BECAUSE.lower(), {os.urandom(6).hex(): changed}))


def _as_if_imported(typed: Sheet, new: Sheet) -> Sheet:
    """Of a member that never had a file, whatever the file has something to say about."""

    def name(item: Any) -> str:
        return slug(getattr(item, "name", item))

    blank = Sheet("")
    lists = {
        field: tuple(each for each in getattr(typed, field) if name(each) in map(name, getattr(new, field)))
        for field in _ADDED_TO
    }
    own = {field: getattr(blank, field) for field in _THE_GMS_OWN}
    unsaid = {field: None for field in ("ac", "hp") if getattr(new, field) is None}
    return replace(typed, **(lists | own | unsaid))


def _merged(before: Fields, member: Creature, last: Sheet | None, new: Sheet) -> tuple[Fields, list[str]]:
    is_first, last = last is None, last or _as_if_imported(member.sheet, new)
    changes = lasting.differences(*(lasting.fields_of(rested(0, each)) for each in (last, new)))
    changes = [e for e in changes if e.path.startswith("sheet.") and e.path not in ("sheet.hp", "sheet.name")]
    raised_here = member.sheet.level != last.level
    final = [each for each in changes if raised_here and each.path.split(".")[1] in _OF_A_LEVEL]
    after = dict(before)
    lasting.merge(after, final)
    met = lasting.merge(after, [each for each in changes if each not in final], give_way=True)
    kept = [_disagreement(each, after) for each in met if each.path not in _UNTOLD]
    health = member.health
    if new.hp is not None and (new.hp != last.hp or is_first):
        own = 0 if raised_here or is_first or not (health.max_hp and last.hp) else health.max_hp - last.hp
        most = after[MAX_HP] = after["sheet.hp"] = max(1, new.hp + own)
        kept += [f"your {own:+} to its maximum HP"] if own else []
        wounds = health.taken if health.hp is None else (health.max_hp or 0) - health.hp
        after[HP] = max(1, most - wounds) if health.status == "up" else 0
        after.pop("health.taken", None)
    return after, kept


def _disagreement(change: Change, fields: Fields) -> str:
    path, what = change.path, lasting.field_name(change.path)
    if isinstance(change.now, list) or isinstance(change.was, list) or path == "sheet.notes":
        return f"your changes to its {what}"
    ours, theirs = (lasting.field_value(path, each) for each in (fields.get(path, UNSET), change.now))
    return f"your {what} {ours}, where the sheet has {theirs}"


def _by_name(items: Any) -> dict[str, Any]:
    named = ((each.get("name", "") if isinstance(each, dict) else each, each) for each in items or ())
    return {title_of(name) if name == slug(name) else name: each for name, each in named}


def _described(changes: Sequence[Change]) -> Iterator[str]:
    gained: list[str] = []
    lost: list[str] = []
    altered: list[str] = []
    for change in sorted(changes, key=lambda each: (each.path != "sheet.classes", each.path != MAX_HP)):
        path, (_, field, *rest) = change.path, change.path.split(".")
        if path in _UNTOLD or field in ("taken", "pact_slots"):
            continue
        if field == "ranks":
            (gained if change.now else lost).append(f"proficiency in {title_of(rest[0])}")
        elif field == "notes":
            altered.append("notes")
        elif field == "slots":
            yield f"level {rest[0]} slots {change.was or 0} → {change.now or 0}"
        elif (
            field != "classes"
            and list in (type(change.was), type(change.now))
            and field not in ("resist", "immune", "vuln")
        ):
            was, now = _by_name(change.was), _by_name(change.now)
            how = {"masteries": "mastery of ", "expertise": "expertise in ", "attuned": "attunement to "}.get(
                field, ""
            )
            gained += [how + name for name in now if name not in was]
            lost += [how + name for name in was if name not in now]
            altered += [name for name in now if was.get(name, now[name]) != now[name]]
        else:
            yield (
                lasting.described([change])
                .removeprefix("classes ")
                .removeprefix("scores ")
                .replace("init bonus", "initiative")
            )
    moved = set(gained) & set(lost)
    for verb, names in (("gains", gained), ("loses", lost), ("changes to", altered)):
        if names := [each for each in dict.fromkeys(names) if each not in moved]:
            yield f"{verb} {listed(names)}"
