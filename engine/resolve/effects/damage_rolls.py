"""Damage that has just been rolled, and has fallen on nobody yet."""

from collections.abc import Set as AbstractSet

from engine.resolve.core import listening, triggers
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Scene, damage_values
from engine.resolve.effects.damage import Harm


def as_bent(run: Run, harm: Harm, who: int | None, other: int | None, facts: AbstractSet[str]) -> Harm:
    """After the triggers at `damage-rolled` of `who`, who rolled it."""
    if "damage-rolled" not in run.heard or not harm.amounts or who is None or who not in run.state.creatures:
        return harm
    if not run.hears("damage-rolled", who):
        return harm
    # It is counted even if nothing comes of it, so that a later prompt keeps its key.
    key = run.key(f"damage-rolled:{who}")
    if not listening.is_awake(run, "damage-rolled", who):
        return Harm(harm.amounts, harm.working) if harm.faces else harm
    values = damage_values(harm.amounts)
    scene = Scene("damage-rolled", who, other, {*facts, *harm.amounts}, key, values)
    scene.amounts, scene.faces = dict(harm.amounts), list(harm.faces)
    triggers.fire(run, scene)
    return Harm(scene.amounts, ", ".join(filter(None, [harm.working, *scene.workings])))
