"""What a fight's history has to say about its parties. It depends on the history alone."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.language import parse
from engine.record import lasting
from engine.record.creature import Creature
from engine.record.events import Joined, Labelled, PhaseSet
from engine.record.history import Entry, History
from engine.record.lasting import Change
from engine.record.state import State
from saves.names import key

OLD = "old-"
# What these change is the party's own progress, and no part of setting a fight up.
PROGRESS = ("rest", "level", "rank")


class Part(NamedTuple):
    """A party member's part in a stretch of entries: how it ends, and its changes by their command's stamp.

    It is `new` if the stretch put it in the party by some other way than `join`.
    """

    creature: Creature
    steps: dict[str, tuple[Change, ...]]
    new: bool


def stamp_old_entries(history: History) -> None:
    """Entries saved without a stamp get one from all that led to them, so that copies still agree."""
    entries = history.entries
    for entry in entries[1:]:
        if not entry.command.stamp:
            words = [entries[entry.parent or 0].command.stamp, entry.command.line]
            digest = hashlib.sha256("\n".join([*words, *(line.text for line in entry.log)]).encode())
            stamp = OLD + digest.hexdigest()[:12]
            entries[entry.id] = replace(entry, command=replace(entry.command, stamp=stamp))


def verb_name(entry: Entry) -> str:
    row = parse.verb_of(entry.command.line)
    return row.name if row else ""


def names_a_party(entry: Entry) -> bool:
    return any(
        (type(event) is Joined and event.creature.label.party)
        or (type(event) is Labelled and event.label.party)
        for event in entry.events
    )


def stretches(path: Sequence[Entry]) -> tuple[list[list[Entry]], list[Entry]]:
    """Each finished combat and each command outside combat, and then the combat that is still on."""
    finished: list[list[Entry]] = []
    stretch: list[Entry] = []
    fighting = False
    for entry in path[1:]:
        stretch.append(entry)
        for event in entry.events:
            if type(event) is PhaseSet:
                fighting = event.phase == "combat"
        if not fighting:
            finished.append(stretch)
            stretch = []
    return finished, stretch


def _steps(history: History, entries: Sequence[Entry]) -> Iterator[tuple[Entry, State, State]]:
    before = history.state_at(entries[0].parent or 0) if entries else State()
    for entry in entries:
        after = history.state_at(entry.id)
        yield entry, before, after
        before = after


def parts(history: History, stretch: Sequence[Entry], also: Sequence[int] = ()) -> list[Part]:
    """Those who end a stretch, or leave it, in a party and changed. `also` are counted as in one."""
    steps = [step for step in _steps(history, stretch) if verb_name(step[0]) != "join"]
    last: dict[int, Creature] = {}
    for _, before, after in steps:
        last |= before.creatures | after.creatures
    found = []
    for who, creature in last.items():
        if creature.lair or not (creature.label.party or who in also):
            continue
        changes, new = {}, False
        for entry, before, after in steps:
            was, now = before.creatures.get(who), after.creatures.get(who)
            if now is not None and now is not was:
                new = new or was is None or key(was.label.party) != key(now.label.party)
                if was is not None and (changed := lasting.changes_between(was, now)):
                    changes[entry.command.stamp] = tuple(changed)
        if changes or new:
            found.append(Part(creature, changes, new))
    return found


def set_up_here(history: History, who: int) -> list[Change]:
    """What the GM has set on a member in this fight, apart from its wounds and counters."""
    changes: dict[str, Change] = {}
    for entry, before, after in _steps(history, history.path()[1:]):
        was, now = before.creatures.get(who), after.creatures.get(who)
        if was is None or now is None or not was.label.party:
            continue
        for change in lasting.changes_between(was, now):
            earlier = changes.pop(change.path, None)
            if verb_name(entry) not in ("join", *PROGRESS):
                changes[change.path] = replace(change, was=earlier.was) if earlier else change
            elif earlier and isinstance(change.now, list):
                changes[change.path] = earlier
    wounds = ("health.", "spent.")
    return [
        c for c in lasting.net(changes.values()) if c.path == lasting.MAX_HP or not c.path.startswith(wounds)
    ]


class Origin(NamedTuple):
    """Where a creature came from. `mark` is the same in every copy of the fight."""

    mark: str
    names: list[str]
    old: bool


def origin(history: History, tip: int, who: int) -> Origin:
    """`names` are those that it has had in a party, the first first."""
    stamp, labels = "", []
    for entry in history.path(tip):
        for event in entry.events:
            if type(event) is Joined and event.creature.id == who:
                stamp, labels = entry.command.stamp, [event.creature.label]
            elif type(event) is Labelled and event.who == who:
                labels.append(event.label)
    names = [each.name for each in labels if each.party] or [labels[-1].name]
    return Origin(f"{stamp}:{who}", names, stamp.startswith(OLD))
