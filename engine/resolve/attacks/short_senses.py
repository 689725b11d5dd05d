"""At an unknown distance every sense is taken to reach. A shot that this changes says so."""

from collections.abc import Set as AbstractSet

from engine.record.events import Said
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import sight
from engine.resolve.core.run import Run
from engine.terms import SQUARE_FEET

# Darkvision would be told of at every shot in a dungeon, and few rooms are longer than it reaches.
_SENSES = ("blindsight", "truesight")


def tell_of_reach(run: Run, attacker: int, target: int, strike: Strike, facts: AbstractSet[str]) -> None:
    if "ranged" not in facts or "adjacent" in facts or strike.called is not None:
        return
    for viewer, seen in ((target, attacker), (attacker, target)):
        for sense in _SENSES:
            reach = sight.reach_of(run.profile(viewer), sense)
            beyond = reach + SQUARE_FEET
            if not reach or beyond > (strike.attack.range or beyond):
                continue
            fooled = viewer == attacker and _is_fooled_beyond(run, attacker, target, reach, facts)
            if (
                fooled
                or sight.view(run, viewer, seen, reach).sees > sight.view(run, viewer, seen, beyond).sees
            ):
                _tell(run, viewer, seen, sense, reach)


def _is_fooled_beyond(run: Run, attacker: int, target: int, reach: int, facts: AbstractSet[str]) -> bool:
    """By something such as a blur, which the sense sees through."""
    near, far = (sight.as_sensing(run.profile(attacker), feet) for feet in (reach, reach + SQUARE_FEET))
    victim = run.profile(target)
    return victim.find("attacked", facts, near, attacker) != victim.find("attacked", facts, far, attacker)


def _tell(run: Run, viewer: int, seen: int, sense: str, reach: int) -> None:
    unit = run.state.unit
    offer = f"amend distance={reach // unit.feet + max(1, SQUARE_FEET // unit.feet)}"
    told = (
        f"{run[seen].name} is taken to be within {run[viewer].name}'s {sense}, {unit.show(reach)}. "
        f"If it is further: {offer}"
    )
    if not any(type(each) is Said and each.text == told for each in run.events):
        run.remind(told, viewer, seen, offer=offer)
