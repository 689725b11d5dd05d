"""What the GM should be told at the right moment, without being stopped."""

from engine.record.action import Cost
from engine.record.creature import Creature
from engine.resolve import counters, economy
from engine.resolve.run import Run
from engine.text import quote, slug


def of_traits(run: Run, who: int, moment: str) -> None:
    """Traits that the engine does not play."""
    if not run.quiet:
        creature = run[who]
        for trait in creature.sheet.traits:
            if trait.moment == moment and slug(trait.name) not in run.rules.traits:
                run.remind(f"{creature.name}, {trait.name}: {trait.text}", who)


def at_start_of_combat(run: Run) -> None:
    for creature in run.state.fighters:
        for effect in () if creature.dead else creature.sheet.regional:
            run.remind(f"{creature.name}'s regional effect: {effect}", creature.id)


def at_death(run: Run, who: int) -> None:
    of_traits(run, who, "death")
    if run[who].sheet.regional:
        run.remind(f"{run[who].name}'s regional effects end.", who)


def after_turn(run: Run, ended: int) -> None:
    """Who could take a legendary action now."""
    if run.quiet or run[ended].lair:
        return
    for who, creature in run.state.creatures.items():
        left = creature.sheet.legendary and counters.left(run, who, "legendary")
        if left and who != ended and economy.may_act_apart(run, who):
            choices = _choices(creature, "legendary", left)
            run.remind(f"{creature.name} may take a legendary action ({left} left){choices}", who)


def before_turn(run: Run, who: int) -> None:
    if run.quiet:
        return
    if run[who].lair:
        _of_lair(run, run[who])
    of_traits(run, who, "turn-start")
    for creature in run.state.creatures.values():
        for condition in creature.conditions:
            if condition.name == economy.READIED:
                run.remind(f"{creature.name} has readied: {condition.note}", creature.id)


def _of_lair(run: Run, lair: Creature) -> None:
    if lair.lair_of is None:
        run.remind("A lair action may be taken.", lair.id)
        return
    owner = run[lair.lair_of]
    if economy.may_act_apart(run, owner.id):
        run.remind(f"{owner.name} may take a lair action{_choices(owner, 'lair', 1)}", lair.id, owner.id)
    else:
        run.say(f"No lair action: {owner.name} is surprised or cannot act", lair.id, owner.id)


def _choices(creature: Creature, cost: Cost, left: int) -> str:
    actions = [each for each in creature.sheet.actions if each.cost == cost and each.legendary_cost <= left]
    names = [each.name + (f" ({each.legendary_cost})" if each.legendary_cost > 1 else "") for each in actions]
    return (
        f": {', '.join(names)}."
        if names
        else f": spend {quote(creature.name)} legendary."
        if cost != "lair"
        else "."
    )
