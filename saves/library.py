"""The GM's own monsters and parties. Nothing is read until it is asked for, and names ignore case."""

from collections.abc import Iterable

import msgspec
from msgspec import structs

from engine.errors import Refusal
from engine.record.creature import Creature
from engine.record.sheet import Sheet
from engine.text import one_line
from saves import spellbook
from saves.book import Book, Card
from saves.decoding import decoded
from saves.names import checked_name, key, numbered
from saves.namesakes import Namer, Report
from saves.party import store
from saves.party.store import Party
from saves.tables import UNREADABLE, encoded

_monsters = Book("monsters", "monster", Sheet)
_parties = store.book


def notices() -> list[str]:
    """What is wrong with the library's files, if anything."""
    return [
        pages.notice
        for pages in (_monsters.pages(), _parties.pages(), spellbook.book.pages())
        if pages.notice
    ]


def monster_names() -> list[str]:
    return _monsters.names()


def names_beside(built_in: Iterable[str]) -> dict[str, str]:
    """Each monster's name in a list with `built_in`, and its own. They differ if that list has it already."""
    own = monster_names()
    clashes = set(map(key, built_in)).intersection(map(key, own)) if own else set()
    taken = set(map(key, own))

    def free(name: str) -> str:
        return next(each for each in numbered(name, " ({})") if key(each) not in taken)

    return {free(name) if key(name) in clashes else name: name for name in own}


def index() -> list[Card]:
    """Each monster's name, CR, type and size."""
    return list(_monsters.pages().cards.values())


def monster(name: str) -> Sheet:
    return _monsters.get(_monsters.pages(), name)


def add(sheets: Iterable[Sheet], reserved: Iterable[str] = (), dry_run: bool = False) -> Report:
    """Add monsters without replacing any. `reserved` names are taken too, by the SRD."""
    with _monsters.changing(dry_run) as pages:
        namer = Namer(pages, set(map(key, reserved)), lambda name: _likeness(_monsters.get(pages, name)))
        for offered in sheets:
            try:
                sheet = _checked(offered)
            except Refusal as refusal:
                namer.report.refused.append((one_line(offered.name), str(refusal)))
                continue
            if name := namer.name(sheet.name, _likeness(sheet)):
                pages.put(encoded(structs.replace(sheet, name=name)))
    return namer.report


def replace(sheet: Sheet, name: str | None = None) -> None:
    """Put `sheet` in place of the monster called `name`, or of its namesake if it has one."""
    sheet = _checked(sheet)
    checked_name(sheet.name)
    with _monsters.changing() as pages:
        if name is not None and key(name) != key(sheet.name):
            _monsters.require(pages, name)
            if key(sheet.name) in pages.cards:
                raise Refusal(f'The library already has a monster called "{sheet.name}".')
            pages.remove(name)
        pages.put(encoded(sheet))


def remove(name: str) -> None:
    with _monsters.changing() as pages:
        _monsters.require(pages, name)
        pages.remove(name)


def party_names() -> list[str]:
    return _parties.names()


def party(name: str) -> list[Creature]:
    """Its members as they last stood."""
    return list(store.read(name).members)


def add_party(name: str, sheets: Iterable[Sheet], dry_run: bool = False) -> Report:
    """Add a rested party without replacing any. One with the same sheets is left as it stands."""
    from saves.party.updating import rested  # A fight opens without it.

    members = tuple(rested(number, _checked(sheet)) for number, sheet in enumerate(sheets, 1))
    offered = Party(checked_name(name), members)
    if not members:
        raise Refusal("A party needs at least one member.")
    with _parties.changing(dry_run) as pages:
        namer = Namer(pages, (), lambda name: _party_likeness(_parties.get(pages, name)))
        if given := namer.name(offered.name, _party_likeness(offered)):
            imported = {store.identity(given, e.name): e.sheet for e in reversed(members) if e.sheet.source}
            pages.put(encoded(Party(given, members, imported=imported)))
    return namer.report


def remove_party(name: str) -> None:
    with _parties.changing() as pages:
        _parties.require(pages, name)
        pages.remove(name)


def _checked(sheet: Sheet) -> Sheet:
    """The sheet as it will be when it is read back."""
    if not one_line(sheet.name):
        raise Refusal("It has no name.")
    try:
        return decoded(encoded(structs.replace(sheet, name=one_line(sheet.name))), Sheet)
    except UNREADABLE as error:
        raise Refusal(f"It could not be read back ({error}).") from None


def _likeness(sheet: Sheet) -> bytes:
    return _canonical(structs.replace(sheet, name=""))


def _party_likeness(found: Party) -> bytes:
    return _canonical([member.sheet for member in found.members])


def _canonical(value: object) -> bytes:
    """The same bytes for equal values, whatever the order of their tables."""
    return msgspec.json.encode(msgspec.to_builtins(value, str_keys=True), order="deterministic")
