"""Movement and mounts."""

import re
from contextlib import suppress

from engine.errors import Refusal
from engine.grid.spaces import read_square
from engine.language import matching, values
from engine.language.args import Args
from engine.language.option_words import option_names
from engine.language.table import Plan, verb
from engine.language.verbs.mapping import at_square
from engine.record.board import Square
from engine.resolve.actions import actions
from engine.resolve.core.run import Run
from engine.resolve.movement import mapless, walking
from engine.resolve.placing import mounts, movement

GROUP = "Movement"


@verb(
    "move N|@d4... [difficult] [climb|swim|fly|burrow] [past=WHO] [options]",
    "Move by way of squares on the map, or by distances (`move 10 20 swim`), provoking those in `past=`",
    GROUP,
    "action",
    aliases=("m",),
)
def move(args: Args) -> Plan:
    if any(word.plain.startswith("@") for word in args.words[args.at :]) or _at_a_bare_square(args):
        return _move_on_the_map(args)
    actor, legs = args.actor.id, [mapless.Leg(args.feet("The distance"))]
    past: list[int] = []
    while args.more():
        if args.flag("difficult"):
            legs[-1].difficult = True
        elif args.words[args.at].plain[:1].isdecimal():
            legs.append(mapless.Leg(args.feet("The distance")))
        elif (text := args.keyed("past")) is not None:
            past += [
                who for name in values.items(text) for who in matching.creatures_required(args.state, name)
            ]
        else:
            legs[-1].mode = args.required_name(movement.MODES, "way of moving")
    return _as_timed(actor, lambda run: mapless.stride(run, actor, legs, past))


def _as_timed(mover: int, plan: Plan) -> Plan:
    def timed(run: Run) -> None:
        actions.before_a_move(run, mover)
        plan(run)

    return timed


def _at_a_bare_square(args: Args) -> bool:
    """`move c5` needs no `@`, unless that is also someone's name, as `g1` may be."""
    word = args.peek()
    if word is None or not re.fullmatch("[a-z]{1,3}[0-9]+", word.plain):
        return False
    with suppress(Refusal):
        if matching.creatures_named(args.state, word.text, False) is None:
            return True
    return False


def _move_on_the_map(args: Args) -> Plan:
    """The mover may be named first, as in `move g1 @d4`."""

    def on_a_square() -> bool:
        return at_square(args) or _at_a_bare_square(args)

    word = args.words[args.at]
    unnamed = on_a_square() or word.plain in (*movement.MODES, "difficult", *option_names(args.rules))
    who, mode, difficult = args.actor.id if unnamed else args.creature(), None, False
    waypoints: list[Square] = []
    while args.more():
        if on_a_square():
            waypoints.append(read_square(args.take("The square").text))
        elif args.flag("difficult"):
            difficult = True
        else:
            mode = args.required_name(movement.MODES, "way of moving")
    if not waypoints:
        raise args.missing("The square")
    return _as_timed(who, lambda run: walking.walk(run, who, waypoints, mode, difficult))


def read_shift(args: Args, actor: int) -> Plan:
    """The rest of `do shift`."""
    square = read_square(args.take("The square").text) if args.more() else None
    return lambda run: walking.shift(run, actor, square)


@verb("stand", "Get up from prone", GROUP)
def stand(args: Args) -> Plan:
    who = args.creature() if args.peek() else args.actor.id
    return lambda run: movement.stand(run, who)


@verb("mount WHO", "Get on a mount", GROUP)
def mount(args: Args) -> Plan:
    actor, steed = args.actor.id, args.creature()
    return lambda run: mounts.mount(run, actor, steed)


@verb("dismount", "Get off a mount", GROUP)
def dismount(args: Args) -> Plan:
    actor = args.actor.id
    return lambda run: mounts.dismount(run, actor)
