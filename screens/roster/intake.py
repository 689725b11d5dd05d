"""Putting what an import found into the library, and saying what became of it. It draws nothing."""

from typing import NamedTuple

from bestiary import srd
from bestiary.importers import Found
from engine.limits import MAX_NAME
from engine.text import listed, one_line
from saves import library

_MOST_NAMED = 6


class Outcome(NamedTuple):
    """`lines` are for the GM to read. `monsters` are the names that came in, and `party` the party's."""

    lines: list[str]
    monsters: list[str]
    party: str


def _counted(names: list[str], noun: str) -> str:
    rest = [f"{len(names) - _MOST_NAMED:,} more"] if names[_MOST_NAMED:] else []
    return f"{len(names):,} {noun}{'s' * (len(names) != 1)}: {listed([*names[:_MOST_NAMED], *rest])}"


def doubts(found: Found) -> list[str]:
    """What was skipped and why, and the readers' notes."""
    skipped = [f'Skipped "{each.name}": {each.reason}' for each in found.skipped]
    return skipped + [f"Note: {note}" for note in found.notes]


def contents(found: Found) -> list[str]:
    """What is there to import, in a line for monsters and one for characters."""
    groups = {
        noun: [sheet.name for sheet in found.sheets if sheet.player == player]
        for noun, player in (("monster", False), ("character", True))
    }
    return [f"Found {_counted(names, noun)}." for noun, names in groups.items() if names]


def keep(found: Found, party_name: str) -> Outcome:
    """Monsters go to the library, and player characters become a party."""
    monsters = [sheet for sheet in found.sheets if not sheet.player]
    players = [sheet for sheet in found.sheets if sheet.player]
    lines, remarks, added, party = [], [], [], ""
    if monsters:
        report = library.add(monsters, reserved=srd.monster_names())
        added, remarks = report.added, report.remarks()
        lines += [f"Imported {_counted(added, 'monster')}."] if added else []
    if players:
        report = library.add_party(one_line(party_name)[:MAX_NAME] or "Party", players)
        remarks += report.remarks()
        for party in report.added:
            lines.append(f'Saved the party "{party}", of {_counted([s.name for s in players], "character")}.')
    return Outcome([*(lines or ["Nothing new came in."]), *remarks, *doubts(found)], added, party)
