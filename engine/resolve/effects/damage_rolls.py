"""Damage that has just been rolled, and has fallen on nobody yet."""

from collections.abc import Callable, Sequence
from collections.abc import Set as AbstractSet

from engine.record.action import Damage
from engine.record.creature import Condition
from engine.resolve.core import listening, triggers
from engine.resolve.core.asking import OWN_FEATURES
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Scene, damage_values
from engine.resolve.effects.damage import Harm, roll_harm, tell_of_addition
from engine.text import slug


def as_bent(
    run: Run, harm: Harm, who: int | None, other: int | None, facts: AbstractSet[str], asked_as: str
) -> Harm:
    """After the triggers at `damage-rolled` of `who`, who rolled it under the key `asked_as`."""
    if who is None or "damage-rolled" not in run.heard_of[who] or who not in run.state.creatures:
        return harm
    if not (harm.amounts and run.hears("damage-rolled", who)):
        return harm
    # It is counted even if nothing comes of it, so that a later prompt keeps its key.
    key = run.key(f"damage-rolled:{who}")
    if not listening.is_awake(run, "damage-rolled", who):
        return Harm(harm.amounts, harm.working) if harm.faces else harm
    values = damage_values(harm.amounts)
    scene = Scene("damage-rolled", who, other, {*facts, *harm.amounts}, key, values)
    scene.amounts, scene.faces = dict(harm.amounts), list(harm.faces)
    said = None if run.quiet else run.asker.used.get(f"{asked_as}:damage0")
    if said is not None and said.total is not None:
        scene.after_each = _telling_of_additions(run, scene, said.total, OWN_FEATURES in said.includes)
    triggers.fire(run, scene)
    return Harm(scene.amounts, ", ".join(filter(None, [harm.working, *scene.workings])))


def roll_once(run: Run, cue: Cue, parts: Sequence[Damage], title: str, roller: int | None) -> Harm:
    """One roll serves all whom a step strikes at one moment."""
    bursts, burst = cue.scene.bursts, (cue.key(""), *parts)
    if burst not in bursts or not cue.several:
        harm = roll_harm(run, cue.key(cue.scene.key), parts, title, roller)
        if cue.origin.slot is not None and "damage-rolled" in run.heard:
            harm = _with_the_spells_bonus(run, cue, harm)
        bursts[burst] = (harm.amounts, harm.working)
    return Harm(*bursts[burst])


def _with_the_spells_bonus(run: Run, cue: Cue, harm: Harm) -> Harm:
    """Of the caster's triggers, a step's damage has only those that are for one roll of its spell."""
    origin = cue.origin
    if origin.source is None or origin.source not in run.state.creatures or not harm.amounts:
        return harm
    facts, key = {*origin.damage_facts, *harm.amounts}, cue.key(f"{cue.scene.key}:damage-rolled")
    scene = Scene("damage-rolled", origin.source, cue.target, facts, key, damage_values(harm.amounts))
    scene.amounts = dict(harm.amounts)
    being_cast = cue.scene.moment is None
    cues = [
        each
        for each in triggers.cues_of(run, scene)
        if (being_cast and each.trigger.once == "spell")
        or any(is_owed(e, origin.name) for e in each.conditions)
    ]
    triggers.play(run, cues)
    return Harm(scene.amounts, ", ".join(filter(None, [harm.working, *scene.workings])))


def is_owed(condition: Condition, spell: str) -> bool:
    """Whether it keeps a bonus for the first damage that is rolled for that spell."""
    waiting = condition.effect.triggers if condition.effect else ()
    return any(each.at == "damage-rolled" and f"named:{slug(spell)}" in each.when for each in waiting)


def _telling_of_additions(run: Run, scene: Scene, total: int, is_final: bool) -> Callable[[Cue], None]:
    """A total stands for the dice that were asked for, but its caller may have counted more.

    A final one has the features on its roller's sheet in it, so what they add is taken back.
    """
    before, told = dict(scene.amounts), 0

    def tell(cue: Cue) -> None:
        nonlocal before, told
        gain = sum(scene.amounts.values()) - sum(before.values())
        if gain > 0 and not cue.trigger.choice:
            if is_final and cue.owner == scene.who and not cue.conditions:
                scene.amounts = before
                scene.values |= damage_values(before)
                scene.workings[told:] = [f"{cue.called} included"]
            else:
                tell_of_addition(run, cue.owner, cue.name, gain, total)
        before, told = dict(scene.amounts), len(scene.workings)

    return tell


def halved(run: Run, harm: Harm) -> Harm:
    halves = {kind: (amount + run.rules.damage.round_up) // 2 for kind, amount in harm.amounts.items()}
    return Harm(halves, f"{harm.working or sum(harm.amounts.values())}, halved")
