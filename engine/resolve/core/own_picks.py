"""A feature's own choice, such as which of Open Hand's effects: named, usual, or asked for."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.errors import Refusal
from engine.record.action import Trigger
from engine.record.binding import NEVER
from engine.record.picks import CHOSE, picked
from engine.resolve.core import knowing
from engine.resolve.core.choosing import own_title
from engine.resolve.core.outlook import is_futile
from engine.resolve.core.prompts import NONE
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.text import listed


def ridden(cue: Cue) -> str:
    return next((answer for name, answer in cue.scene.ridden if name == cue.name), "")


def workable(run: Run, cue: Cue) -> tuple[str, ...]:
    return tuple(pick for pick in cue.trigger.picks if not is_futile(run, as_picked(cue, [pick])))


def pick_of(run: Run, cue: Cue, picks: tuple[str, ...], usual: tuple[str, ...]) -> str:
    """The one named, or else the first usual one whose fact holds, or else the GM's answer."""
    named = run.options.reactions.get(cue.name, "") or (ridden(cue) if cue.scene.ridden else "")
    if pick := next((each for each in picks if each in run.options.picks or each == named), None):
        return pick
    if named and not named.isdecimal():
        raise Refusal(f'{cue.title} has no "{named}". Choose {listed(picks, "or")}.')
    for pick, _, when in (each.partition(" if ") for each in usual):
        if not when or knowing.holds(run, cue, (when,)):
            return pick
    shown, hidden = _shown(run, cue, picks)
    key, title = cue.key("pick"), f"{cue.title}: which?"
    pick, chosen = run.choose(
        key, title, shown or picks, cue.owner, also=shown and hidden, what=own_title(cue)
    )
    if not chosen and picks[1:] and cue.scene.moment is None:
        run.remind(f"{cue.title} took the first of these: {listed(picks, 'or')}.", cue.owner)
    return pick


def _shown(run: Run, cue: Cue, picks: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those that are listed, and those of a trigger's that could not work, which may still be typed."""
    if run.asker.asking == "script" or not cue.trigger.picks:
        return tuple(picks), ()
    able = workable(run, cue)
    return tuple(e for e in picks if e in able), tuple(e for e in picks if e not in able)


def named_picks(run: Run, cue: Cue) -> list[str]:
    """Those after its name on the line, as in `cunning=trip,poison`."""
    words = run.options.reactions.get(cue.name, "").split(",") if cue.trigger.picks else []
    return words if set(words).issubset(cue.trigger.picks) else []


def as_picked(cue: Cue, picks: Sequence[str]) -> Cue:
    """Each is the fact `chose:NAME`, and a lone one is written into the trigger."""
    if not picks:
        return cue
    origin = replace(cue.origin, facts=cue.origin.facts.union([CHOSE + pick for pick in picks]))
    return replace(cue.with_trigger(_settled(cue.trigger, *picks)), origin=origin)


@lru_cache(maxsize=512)
def _settled(trigger: Trigger, *picks: str) -> Trigger:
    plain = replace(trigger, picks=(), usual=())
    if picks[1:]:
        return plain
    plain = picked(plain, picks[0], trigger.picks)
    possible = tuple(each for each in plain.do if each.otherwise or NEVER not in each.when)
    return replace(plain, do=possible or plain.do)


def with_pick(run: Run, cue: Cue) -> Cue:
    """With the trigger's own choice made."""
    picks = cue.trigger.picks
    if not picks:
        return cue
    found, most = named_picks(run, cue), knowing.number(run, cue, cue.trigger.most or 1)
    if len(found) > most:
        run.warn(f"{cue.title} takes {most} of those {len(found)}.", cue.owner)
    found = found or [pick_of(run, cue, picks, cue.trigger.usual)]
    while len(found) < min(most, len(picks)):
        left, hidden = _shown(run, cue, [each for each in picks if each not in found])
        key, title = cue.key(f"pick{len(found)}"), f"{cue.title}: another?"
        unasked = "" if left else NONE
        more, _ = run.choose(
            key, title, (*left, NONE), cue.owner, NONE, also=hidden, unasked=unasked, what=own_title(cue)
        )
        if more == NONE:
            break
        found.append(more)
    return as_picked(cue, found)
