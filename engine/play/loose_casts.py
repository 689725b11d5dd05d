"""A reaction spell cast with nothing to answer, just after an action that it could have answered."""

from msgspec.structs import replace

from engine.play import amending, interruptions
from engine.play.machine import Done
from engine.record.events import Event, Said, Used
from engine.record.history import Command, Entry, History
from engine.record.state import State
from engine.resolve.core.referee import Referee
from engine.text import slug


def _first_cast(events: tuple[Event, ...]) -> Used | None:
    used = next((each for each in events if isinstance(each, Used)), None)
    return used if used and used.kind == "spell" else None


def reaction_in(done: Done, referee: Referee) -> Used | None:
    """The casting, if it is of a spell that does nothing except as an answer."""
    used = _first_cast(done.events)
    spell = referee.spell(used.what) if used else None
    return used if spell and spell.triggers and spell.effect is None else None


def with_an_offer(
    done: Done, used: Used, state: State, action: Command, number: int | None, rehearse: "amending.Replay"
) -> Done:
    """`action` starts from `state`, and is the entry of that `number`, or else is half finished."""
    late = replace(done, late=(used.who, slug(used.what)))
    if not (option := amending.late_option(state, action, late, rehearse, may_learn=True)):
        return done
    offer = f"amend #{number} {option}" if number else f"amend {option}"
    said = Said(f"It has changed nothing yet: {offer}", "reminder", offer=offer)
    return replace(done, events=(*done.events, said))


def standing_offer(history: History, paused: bool) -> Said | None:
    """The last entry's offer. One about a half-finished action stands only while that is as it was."""
    head, pending = history.head, history.cursor.pending
    just_ahead = paused and pending is not None and interruptions.came_last(pending)
    for each in (each for each in head.log if each.offer):
        of_the_waiting = "#" not in each.offer and taken_up(head, each.offer.removeprefix("amend "))
        if just_ahead if of_the_waiting else not paused:
            return each
    return None


def taken_up(entry: Entry, words: str) -> str | None:
    """What the entry offers to amend, if it is such a casting and the words say so, even with no `#N`."""
    used = _first_cast(entry.events)
    if used is None or f"{slug(used.what)}=" not in words.casefold():
        return None
    offers = (each.offer.removeprefix("amend ") for each in entry.log)
    return next((each for each in offers if each.casefold().endswith(words.casefold())), None)
