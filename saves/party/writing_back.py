"""Making a party hold exactly the writes of a fight as it now stands. Doing it twice changes nothing."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from engine.errors import Refusal
from engine.record import lasting
from engine.record.history import Entry, History
from engine.record.lasting import Change
from saves.layout import Account
from saves.names import key
from saves.party import identities, ledger, reading, store
from saves.party.reading import Part


class WriteBack:
    """A write is known by the id of the entry that finishes its stretch."""

    def __init__(self, name: str, history: History, account: Account) -> None:
        self._by = f'"{name}"' if name else "a script"
        self._history = history
        self._parts: dict[int, tuple[Sequence[Entry], list[Part]]] = {}
        self._writes: dict[int, tuple[int, ...]] = {}
        self._inherited = self._writes_to(account.began)
        self.account = replace(account, written=self._inherited) if account.written is None else account

    def _writes_to(self, tip: int) -> tuple[int, ...]:
        if tip not in self._writes:
            parent, history = self._history.entries[tip].parent, self._history
            # Nothing is written in combat, so a long one is not gone through again at each command.
            if parent is not None and parent in self._writes and history.state_at(tip).phase == "combat":
                self._writes[tip] = self._writes[parent]
            else:
                self._writes[tip] = self._writes_on(history.path(tip))
        return self._writes[tip]

    def _writes_on(self, path: Sequence[Entry]) -> tuple[int, ...]:
        if not any(map(reading.names_a_party, path)):
            return ()
        finished = reading.stretches(path)[0]
        for stretch in finished:
            if stretch[-1].id not in self._parts:
                self._parts[stretch[-1].id] = stretch, reading.parts(self._history, stretch)
        return tuple(stretch[-1].id for stretch in finished if self._parts[stretch[-1].id][1])

    def _parts_in(self, entry: int, party: str) -> list[Part]:
        return [part for part in self._parts[entry][1] if key(part.creature.label.party) == key(party)]

    @property
    def is_settled(self) -> bool:
        return self._writes_to(self._history.cursor.head) == self.account.written

    def settle(self, because: str) -> list[str]:
        """Returns what the GM must be told. Raises Refusal, and can then be tried again."""
        wanted, written = self._writes_to(self._history.cursor.head), self.account.written or ()
        if wanted == written:
            return []
        moved = set(wanted) ^ set(written)
        for entry in moved - self._parts.keys():
            self._writes_to(entry)
        labels = (part.creature.label for entry in moved for part in self._parts.get(entry, ((), []))[1])
        notices = []
        with store.book.changing() as pages:
            for name in {key(label.party): label.party for label in labels}.values():
                if key(name) in pages.cards:
                    with store.changing(pages, name, because) as party:
                        notices += self._settle(party, wanted, written)
                elif pages.notice:
                    raise Refusal(pages.notice)
                else:
                    notices.append(f"There is no saved party called {name}, so this stays in the fight.")
        self.account = replace(self.account, written=wanted)
        return notices

    def _settle(self, party: "store.Draft", wanted: Sequence[int], written: Collection[int]) -> list[str]:
        entries = self._history.entries
        notices: list[str] = []
        self._enter_old_writes(party, wanted)
        held = set()
        for place, write in enumerate(party.ledger):
            # One whose entry is not here was made by a later version of this fight, and stays.
            is_here = 0 < write.entry < len(entries) and entries[write.entry].command.stamp == write.stamp
            if write.fight == self.account.fight and is_here:
                held.add(write.entry)
                if write.entry not in wanted or write.entry not in written:
                    party.ledger[place] = replace(write, stands=write.entry in wanted)
        first_new = len(party.ledger)
        for entry in wanted:
            if entry in held or not self._parts_in(entry, party.name):
                continue
            if entry not in written:
                party.ledger.append(self._write(party, entry))
                notices += self._strangers(party, entry)
            elif entry not in self._inherited:
                party.ledger.append(replace(self._write(party, entry), stands=False))
                notices.append(
                    f"{party.name} has been restored or replaced, and lacks earlier changes of this fight."
                    " They were not written again. To write them, undo them and redo them."
                )
        return list(dict.fromkeys([*notices, *_clashes(party, first_new)]))

    def _strangers(self, party: "store.Draft", entry: int) -> Iterator[str]:
        members = party.members()
        for creature, _, _ in self._parts_in(entry, party.name):
            if identities.member_of(party, self._history, entry, creature) not in members:
                yield f"{creature.name} is no longer in {party.name}, so its changes stay in this fight."

    def _enter_old_writes(self, party: "store.Draft", wanted: Sequence[int]) -> None:
        for entry in self._inherited:
            stamp = self._history.entries[entry].command.stamp
            if not stamp.startswith(reading.OLD) or not self._parts_in(entry, party.name):
                continue
            place = next((n for n, each in enumerate(party.ledger) if each.old and each.stamp == stamp), None)
            if place is None:
                # Straight after the party as it was first found, which they are part of.
                place = 1
                party.ledger.insert(place, replace(self._write(party, entry, old=True), fight="", old=True))
            if not self.account.copied:
                party.ledger[place] = replace(party.ledger[place], stands=entry in wanted)

    def _write(self, party: "store.Draft", entry: int, old: bool = False) -> "ledger.Write":
        stretch, history = self._parts[entry][0], self._history
        stamp = stretch[-1].command.stamp
        parts: dict[str, dict[str, tuple[Change, ...]]] = {}
        for part in self._parts_in(entry, party.name):
            member = identities.member_of(party, history, entry, part.creature)
            if part.new and not old and member not in party.members():
                whole = Change(ledger.WHOLE, now=lasting.fields_of(part.creature))
                parts[member or identities.admit(party, history, entry, part.creature)] = {stamp: (whole,)}
            elif member:
                parts[member] = part.steps
        return ledger.Write(self._by, _by_stamp(stretch, parts), self.account.fight, entry, stamp)

    def save_party(self, name: str, members: Sequence[int]) -> None:
        """Make a party of some creatures as they are now. The rest of the combat adds only what is new."""
        history, head = self._history, self._history.cursor.head
        combat = reading.stretches(history.path())[1]
        with store.saving(name) as party:
            creatures = [history.state.creatures[who] for who in members]
            creatures = party.identified(
                replace(each, member=identities.member_of(party, history, head, each) or "")
                for each in creatures
            )
            member_by_id = {each.id: each.member for each in creatures}
            party.known |= {reading.origin(history, head, who).mark: member_by_id[who] for who in members}
            so_far = [part for part in reading.parts(history, combat, members) if part.creature.id in members]
            if so_far:
                steps = _by_stamp(combat, {member_by_id[part.creature.id]: part.steps for part in so_far})
                party.ledger.append(ledger.Write(self._by, steps))
            party.become(f"saving it in {self._by}", creatures)


def _by_stamp(
    stretch: Sequence[Entry], parts: dict[str, dict[str, tuple[Change, ...]]]
) -> dict[str, "ledger.Changes"]:
    stamps = (entry.command.stamp for entry in stretch)
    steps = {stamp: {who: own[stamp] for who, own in parts.items() if stamp in own} for stamp in stamps}
    return {stamp: changes for stamp, changes in steps.items() if changes}


def _clashes(party: "store.Draft", first_new: int) -> Iterator[str]:
    members, clashes = ledger.fold(party.ledger)
    for place, member, change, found, other in clashes:
        if place >= first_new and member in members and change.path not in lasting.REPEATS:
            fields, path = members[member], change.path
            name, now = fields.get("label.name"), lasting.field_value(path, fields.get(path, UNSET))
            what = f"{name}'s {lasting.field_name(path)} also changed in {other}"
            if change.amount is None:
                earlier = lasting.field_value(path, found)
                yield f"{what}, to {earlier}. {party.name} now has {now}, and keeps the other in its history."
            else:
                yield f"{what}. {party.name} takes both changes, which makes {now}."
