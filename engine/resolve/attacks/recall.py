"""Aims and triggers that a simulation has met before. It makes the same few attacks over and over."""

from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from engine.resolve.attacks import attack_roll
from engine.resolve.attacks.attack_roll import Aim
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import repeating, triggers
from engine.resolve.core.holdings import HeldTrigger
from engine.resolve.core.options import Options
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Scene

# The same attack is made alone and in company, on its own turn and off it, and with boons from friends.
_EARLIER = 7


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


def fire(run: Run, scene: Scene, extra: Sequence[HeldTrigger] = ()) -> Scene:
    """As `triggers.fire`, for a scene that `attack_roll.scene_of` has set."""
    if not run.simulated or extra or scene.extra or scene.afterwards or scene.other is None:
        return triggers.fire(run, scene, extra)
    what = (scene.moment, frozenset(scene.facts), scene.damage_type, scene.fatal, *scene.values.items())
    then = repeating.repeated(run, what, scene.who, scene.other, partial(_played_apart, scene))
    if then is None:
        return triggers.fire(run, scene)
    scene.fired += then.fired
    for cue, part in then.extra:
        scene.extra.append((replace(cue, scene=scene, values=cue.values.copy()), part))
    for cue, step in then.afterwards:
        scene.afterwards.append((replace(cue, scene=scene, values=cue.values.copy()), step))
    return scene


def _played_apart(scene: Scene, trial: Run) -> Scene | None:
    """A copy of the scene once it is played, if it has gained only what `fire` repeats."""
    played = Scene(scene.moment, scene.who, scene.other, scene.facts, scene.key, scene.values.copy())
    played.about, played.damage_type, played.fatal = scene.about, scene.damage_type, scene.fatal
    played.roll = scene.roll and repeating.WITHHELD
    triggers.fire(trial, played)
    the_rest = replace(played, roll=scene.roll, fired=[], groups=[], extra=[], afterwards=[])
    return played if the_rest == scene else None
