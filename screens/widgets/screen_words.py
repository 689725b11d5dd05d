"""Lines that the command bar answers with a dialog, since they are no commands: `export`, `help amend`."""

from engine.errors import Refusal
from engine.language import matching
from saves.playing import Fight

_EXPORT_WORDS = ("export", "recap")


def asks_to_export(fight: Fight, line: str) -> bool:
    """For a line that is no command, and is not about a creature of that name."""
    word = line.strip().partition(" ")[0].casefold()
    names = (each.name.casefold() for each in fight.state_so_far.creatures.values())
    return word in _EXPORT_WORDS and not any(word in name.split() for name in names)


def helps_nobody(fight: Fight, line: str) -> bool:
    """With nobody named, the word is the Help action only if another creature is selected."""
    word, *rest = line.split() or [""]
    if word.casefold() != "help" or fight.selected != fight.state.active:
        return False
    try:
        return not any("=" in e or '"' in e or matching.creatures_named(fight.state, e) for e in rest)
    except Refusal:  # It may be several creatures.
        return False


def help_wanted(fight: Fight, line: str) -> str | None:
    """What a refused line asks about. `help Bo` is the Help action, so its refusal stands."""
    word, _, topic = line.strip().partition(" ")
    if word.casefold() != "help":
        return None
    first, state = topic.strip().partition(" ")[0].casefold(), fight.state
    names = (each.name.casefold().split() for each in state.creatures.values())
    return None if any(first in name for name in names) else topic.strip()
