"""Steps that bend what is under way: a spell as it is cast, damage just rolled, an attack's aim."""

from msgspec.structs import replace

from engine.dice import Dice, Pool
from engine.record.action import Step
from engine.resolve.actions import altering
from engine.resolve.core import knowing
from engine.resolve.core.outlook import worth_rerolling
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Face, damage_values
from engine.resolve.core.triggers import StepTaker


def _alter(run: Run, cue: Cue, step: Step, who: int) -> None:
    how, scene = step.alter, cue.scene
    assert how is not None and scene.spell is not None
    scene.spell = altering.altered(scene.spell, how, knowing.number(run, cue, how.feet or 0))
    scene.values["range"] = altering.range_feet(scene.spell)
    scene.free, scene.hidden = scene.free or how.free, not altering.is_noticed(scene.spell)
    scene.raised += how.higher


def _retype(run: Run, cue: Cue, step: Step, who: int) -> None:
    scene = cue.scene
    if scene.spell is not None:
        scene.spell = altering.retyped(scene.spell, step.retype, step.type)
        return
    before, scene.amounts = scene.amounts, {}
    for kind, amount in before.items():
        new = step.type if kind in step.retype else kind
        scene.amounts[new] = scene.amounts.get(new, 0) + amount
    scene.faces = [
        replace(each, type=step.type) if each.type in step.retype else each for each in scene.faces
    ]


def _redirect(run: Run, cue: Cue, step: Step, who: int) -> None:
    if who != cue.scene.who:
        cue.scene.redirected, cue.scene.settled = who, True
        run.say(f"{cue.title} turns the attack on {run[who].name}", who, cue.owner)


def _change(cue: Cue, kind: str, amount: int) -> None:
    """What one type cannot lose comes off the others."""
    scene = cue.scene
    for each in dict.fromkeys((kind, *scene.amounts)):
        before = scene.amounts.get(each, 0)
        scene.amounts[each] = max(0, before + amount)
        amount = min(0, before + amount)
    scene.values |= damage_values(scene.amounts)


def _add_damage(run: Run, cue: Cue, step: Step, who: int) -> None:
    dice = knowing.dice(run, cue, step.add_damage or 0)
    amount, _ = run.roll(cue.key(cue.scene.key), dice, cue.title, cue.owner)
    _change(cue, step.type or next(iter(cue.scene.amounts)), amount)
    cue.scene.workings.append(f"{amount:+} {cue.called}")


def _thrown_again(run: Run, cue: Cue, old: list[Face]) -> tuple[int, str, tuple[int, ...]]:
    sizes = [each.sides for each in old]
    dice = Dice(tuple(Pool(sizes.count(sides), sides) for sides in dict.fromkeys(sizes)))
    return run.throw(cue.key(cue.scene.key), dice, cue.title, cue.owner, alone=True)


def _damage_twice(run: Run, cue: Cue, step: Step, who: int) -> None:
    if not (own := [each for each in cue.scene.faces if each.own]):
        run.remind(
            f"Roll again for {cue.title} yourself, and amend the total: no faces were given.", cue.owner
        )
        return
    total, working, faces = _thrown_again(run, cue, own)
    gain = (sum(max(own[0].least, face) for face in faces) or total) - sum(each.face for each in own)
    _change(cue, own[0].type, max(0, gain))
    cue.scene.workings.append(f"{cue.called} {working} {'instead' if gain > 0 else 'is no better'}")


def _reroll_damage(run: Run, cue: Cue, step: Step, who: int) -> None:
    scene = cue.scene
    if not scene.faces:
        run.remind(f"Reroll for {cue.title} yourself, and amend the total: no faces were given.", cue.owner)
    if not (poor := worth_rerolling(run, cue, step)):
        return
    total, working, faces = _thrown_again(run, cue, poor)
    for old, new in zip(poor, faces or (total, *[0] * len(poor)), strict=False):
        _change(cue, old.type, new - old.face)
        scene.faces.remove(old)
    scene.workings.append(f"{cue.called} {[each.face for each in poor]} → {working}")


STEPS: dict[str, StepTaker] = {
    "alter": _alter,
    "retype": _retype,
    "redirect": _redirect,
    "damage_twice": _damage_twice,
    "add_damage": _add_damage,
    "reroll_damage": _reroll_damage,
}
