"""Two weapons that each deal half, when their attacks are entered one at a time."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from engine.record.events import Event, Rolled
from engine.resolve.attacks import light_weapons
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import economy, marks
from engine.resolve.core.run import Run

MAIN_HAND, UNHALVED = "main-hand", "unhalved"
# Followed by the words that the latest attack's line lacks, should a second weapon follow it.
_FIRST = "first-weapon:"
_SECOND_CAME_FIRST = "second-weapon-first"
_PAIR_MADE = "pair-made"


def attack(run: Run, who: int, strike: Strike, make: Callable[[Strike], None]) -> None:
    """`make` pays for the attack and plays it."""
    if not strike.off_hand and light_weapons.is_the_extra_attack(run, who, strike):
        strike = replace(strike, off_hand=True)
    held, start = run[who].turn.marks, len(run.events)
    lacks = next((each.removeprefix(_FIRST).split() for each in held if each.startswith(_FIRST)), None)
    if strike.off_hand:
        _warn_of_the_turn(run, who, lacks is not None)
    elif strike.main_hand or _SECOND_CAME_FIRST in held:
        light_weapons.warn_unless_light(run, who, strike)
        strike = replace(strike, halved=True, paired=True)
    make(strike)
    hit = _has_hit(run.events[start:], who)
    in_doubt = hit and strike.called is not None and not strike.unhalved
    marks.forget(run, who, _FIRST)
    if strike.off_hand:
        _settle_with_the_first(run, who, strike, lacks, in_doubt)
    elif _SECOND_CAME_FIRST in held:
        marks.forget(run, who, _SECOND_CAME_FIRST)
        note_pair(run, who, both_made=True)
        if in_doubt:
            _tell_of_called_damage(run, who)
    else:
        words = [MAIN_HAND] if hit and not strike.halved else []
        marks.mark(run, who, _FIRST + " ".join([*words, UNHALVED] if in_doubt else words))


def note_pair(run: Run, who: int, both_made: bool) -> None:
    """The first is halved already, so a second that is still to come has nothing to put right."""
    marks.forget(run, who, _FIRST)
    marks.mark(run, who, _PAIR_MADE if both_made else _FIRST)
    if both_made:
        light_weapons.note_extra_attack(run, who)


def _has_hit(events: Iterable[Event], who: int) -> bool:
    rolls = (each for each in events if type(each) is Rolled and each.kind == "attack")
    return any(each.who == who and each.outcome != "miss" for each in rolls)


def _warn_of_the_turn(run: Run, who: int, has_a_first: bool) -> None:
    """The second weapon costs nothing, so paying for it checks nothing."""
    held, name = run[who].turn.marks, run[who].name
    if not run.in_combat:
        run.remind(f"The other weapon's damage is halved too: add {MAIN_HAND} to its line.", who)
    elif not has_a_first and (_PAIR_MADE in held or _SECOND_CAME_FIRST in held):
        run.warn(f"{name} has already attacked with a second weapon.", who)
    elif has_a_first and who == run.state.active:
        economy.warn_of_a_move_between(run, who)


def _settle_with_the_first(
    run: Run, who: int, strike: Strike, lacks: list[str] | None, in_doubt: bool
) -> None:
    is_called = UNHALVED in (lacks or ()) and not strike.unhalved
    if lacks is not None:
        marks.mark(run, who, _PAIR_MADE)
    elif _PAIR_MADE not in run[who].turn.marks:
        marks.mark(run, who, _SECOND_CAME_FIRST)
    if lacks and not is_called:
        run.first_weapon = run.first_weapon or (who, " ".join(lacks))
    if lacks is not None and not (is_called or in_doubt):
        run.say("With two weapons, the damage of both attacks is halved", who)
    if is_called or in_doubt:
        _tell_of_called_damage(run, who)


def _tell_of_called_damage(run: Run, who: int) -> None:
    offer = f"amend {UNHALVED}"
    told = "Each of two weapons deals half, and called damage is taken as halved already."
    run.remind(f"{told} If it was not: {offer}", who, offer=offer)
