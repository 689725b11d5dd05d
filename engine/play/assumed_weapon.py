"""A called hit that names no weapon is with the last one used. Its line is made to say so.

A script's line keeps its meaning, the first weapon, and a saved line means the same whatever is undone.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.language.parse import as_read, verb_of
from engine.language.words import without_actors
from engine.play import recall
from engine.record.creature import Creature
from engine.record.events import Event, Rolled
from engine.record.history import Command, History
from engine.record.state import State
from engine.resolve.core.referee import Referee
from engine.rules.schema import Rules
from engine.text import quote


def named(
    history: History, state: State, referee: Referee, command: Command, latest: Sequence[Event] = ()
) -> Command:
    """The command starts from `state`. Attacks among the `latest` events count before the history's."""
    if verb_of(without_actors(command.line)) is not verb_of("hit"):
        return command
    args = as_read(state, referee, command.line, command.selected)
    assumed = args.assumed_weapon
    if assumed is None or args.group:
        return command
    weapon = last_weapon(history, referee.rules, args.actor, latest)
    if weapon == assumed.name or weapon not in assumed.others:
        return command
    # With no target before it, a weapon's name could be read as a creature's.
    target = [] if args.mentioned or args.selected is None else [state.creatures[args.selected].name]
    words = " ".join(map(quote, [*target, weapon]))
    return replace(command, line=f"{command.line[: assumed.at]}{words} {command.line[assumed.at :]}")


def last_weapon(history: History, rules: Rules, actor: Creature, latest: Sequence[Event] = ()) -> str:
    """That of its own turn, sooner than a reaction's. Of two light weapons it is the main hand's."""
    turn = recall.last_turn(history, actor.id) if actor.id in history.state.creatures else None
    earlier = (_weapons_in(rolls, actor) for _, rolls in recall.past_attacks(history, actor.id))
    used = _weapons_in([*(turn.rolls if turn else ()), *latest], actor) or next(filter(None, earlier), [""])
    light = {
        each.name
        for each in actor.sheet.weapons
        if any(rules.item_property(name).off_hand for name in each.properties)
    }
    return used[0] if light.issuperset(used) else used[-1]


def _weapons_in(events: Iterable[Event], actor: Creature) -> list[str]:
    own = {each.name for each in actor.sheet.weapons}
    rolls = (each for each in events if type(each) is Rolled and each.kind == "attack")
    return [each.what for each in rolls if each.who == actor.id and each.what in own]
