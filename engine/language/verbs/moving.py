"""Movement, mounts and light."""

from engine.language import matching, values
from engine.language.args import Args
from engine.language.table import Plan, verb
from engine.record.events import LightSet
from engine.resolve import mounts, movement, striding
from engine.resolve.run import Run
from engine.terms import LIGHTS

GROUP = "Movement"


@verb(
    "move N [difficult] [climb|swim|fly|burrow] [past=WHO] [options]",
    "Move a distance. `past=` names the foes that it provokes",
    GROUP,
    "action",
    aliases=("m",),
)
def move(args: Args) -> Plan:
    actor, feet, mode, difficult = args.actor.id, args.feet("The distance"), "walk", False
    past: list[int] = []
    while args.more():
        if args.flag("difficult"):
            difficult = True
        elif (text := args.keyed("past")) is not None:
            past += [
                who for name in values.items(text) for who in matching.creatures_required(args.state, name)
            ]
        else:
            mode = args.required_name(movement.MODES, "way of moving")
    return lambda run: striding.stride(run, actor, feet, mode, difficult, past)


def read_shift(args: Args, actor: int) -> Plan:
    """The rest of `do shift`."""
    return lambda run: movement.spend_all_to_shift(run, actor)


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


@verb("light bright|dim|dark", "Set the light", GROUP)
def light(args: Args) -> Plan:
    name = args.required_name(LIGHTS, "light")
    level = next(each for each in LIGHTS if each == name)

    def plan(run: Run) -> None:
        run.emit(LightSet(level))
        run.announce(f"The light is {level}")

    return plan
