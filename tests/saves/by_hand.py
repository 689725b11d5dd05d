"""Histories built from events, so that storage is tested apart from the rules."""

from engine.record import events as ev
from engine.record.creature import Creature, Health, Label, Readout
from engine.record.history import Command, Cursor, Entry, History
from engine.record.sheet import Sheet
from engine.record.state import Unit
from saves.party import store


def creature(who, name, side="foes", hp=20, hidden=False, ac=13, **fields):
    label, readout = Label(name, side, hidden), Readout(ac=ac, max_hp=hp)
    return Creature(who, label, Sheet(name, hp=hp), Health(hp, hp), readout=readout, **fields)


def hurt(who, hp, amount, source=None, most=20, **health):
    return ev.HealthSet(who, Health(hp, most, **health), "damage", amount, source)


def begun(*creatures):
    rules = ev.RulesSet("table rules", {"cover": {"half": 2}}, Unit())
    return History([Entry(0, None, Command(""), (rules, *map(ev.Joined, creatures)))])


def play(history, *events, fight=None, line="", correction=False):
    entry = Entry(len(history.entries), history.cursor.head, Command(line), events, correction)
    if fight:
        fight.write([entry], Cursor(entry.id))
    history.extend([entry], Cursor(entry.id))
    return history


def blow(history, fight=None):
    """One more entry, which is the same whenever it has that number."""
    number = len(history.entries)
    return play(history, hurt(1, number % 20, 1), ev.Said(f"Blow {number}"), fight=fight, line="ogre 1")


def brawl(entries):
    history = begun(creature(1, "Ogre"), creature(2, "Ana", "party"))
    while len(history.entries) < entries:
        blow(history)
    return history


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.json") if path.is_file()}


def save_party(name, creatures):
    """As it would be saved with no fight open."""
    with store.saving(name) as draft:
        draft.become("saving the party", draft.identified(creatures))
