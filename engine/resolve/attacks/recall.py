"""Aims that a simulation has taken before. It makes the same few attacks thousands of times."""

from functools import lru_cache

from msgspec.structs import replace

from engine.resolve.attacks import attack_roll
from engine.resolve.attacks.attack_roll import Aim
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core.options import Options
from engine.resolve.core.run import Run

# The same attack is made alone and in company, and on its own turn and off it.
_EARLIER = 3


@lru_cache(maxsize=8192)
def _taken(
    wielder: object, victim: object, attacker: int, target: int, name: str
) -> list[tuple[object, Aim]]:
    """For the last few such attacks: how things stood, and the aim."""
    return []


def take_aim(
    run: Run, attacker: int, target: int, strike: Strike, options: Options, opportunity: bool
) -> Aim:
    """With no map and no log, an aim follows from the two profiles and what `situation` lists."""
    state = run.state
    if not run.quiet or state.board is not None:
        return attack_roll.take_aim(run, attacker, target, strike, options, opportunity)
    own, other = state.creatures[attacker], state.creatures[target]
    sources = []
    for each in own.conditions:
        if each.source != attacker and each.source in state.creatures:
            sources.append(run.profile(each.source).likeness)
    situation = (
        strike, options, run.options, opportunity, sources, own.label, other.label,
        own.turn.attacks_made, state.active == attacker, state.light,
    )  # fmt: skip
    wielder, victim = run.profile(attacker).likeness, run.profile(target).likeness
    taken = _taken(wielder, victim, attacker, target, strike.name)
    for then, aim in taken:
        if then == situation:
            return _fresh(aim)
    aim = attack_roll.take_aim(run, attacker, target, strike, options, opportunity)
    taken[:] = (situation, aim), *taken[:_EARLIER]
    return _fresh(aim)


def _fresh(aim: Aim) -> Aim:
    """Triggers add to the test as it is rolled."""
    return replace(aim, test=replace(aim.test, parts=aim.test.parts.copy()))
