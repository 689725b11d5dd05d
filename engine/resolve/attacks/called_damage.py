"""A hit's damage as one number that the table calls, with every die and feature in it already."""

from collections.abc import Callable
from collections.abc import Set as AbstractSet

from engine.dice import parse_dice
from engine.record.action import Damage
from engine.resolve.attacks import missing_dice, unnamed_features, whole_damage
from engine.resolve.attacks.attack_roll import Aim, Extra, all_parts, amount_on_the_line
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.resolve.effects import damage, damage_rolls
from engine.resolve.effects.damage import Harm
from engine.resolve.effects.untyped import taken_of
from engine.text import listed


def harm_of(
    run: Run, aim: Aim, critical: bool, extra: Extra, key: str, by_the_dice: Callable[[], Harm | None]
) -> tuple[Harm | None, AbstractSet[str]]:
    """The damage, and the other types that are in its numbers, for triggers such as a troll's."""
    called, kept = aim.strike.called, run.asker.kept
    if critical and run.asker.called and called is None:
        missing_dice.tell_of_a_lines_critical_dice(run, aim, extra, run.asker.called)
    by_totals = _is_one_number(run, aim) and f"{key}:damage0" not in kept
    if called is None and not (by_totals or whole_damage.prompt_key(key, 0) in kept):
        return whole_damage.part_by_part(run, aim, critical, extra, key, by_the_dice), frozenset()
    parts = all_parts(aim, extra, critical)
    if called is not None:
        if critical and not (called.critical or called.natural):
            missing_dice.tell_of_critical_dice(run, aim, extra)
        unrolled = missing_dice.late_dice(run, aim, extra, parts, critical)
        missing_dice.tell_of_late_bonuses(run, aim)
        missing_dice.tell_of_a_stepped_die(run, aim, critical)
        unnamed_features.account_for(run, aim, all_parts(missing_dice.uncalled(aim), extra, critical), key)
        return _as_called(run, aim, parts, unrolled, critical, key)
    if not aim.strike.attack.damage:
        harm = _asked_amount(run, aim, "", critical, whole_damage.prompt_key(key, 0))
        return harm, {part.type for part in parts}
    if not parts[1:] or aim.strike.halved:
        return whole_damage.part_by_part(run, aim, critical, extra, key, by_the_dice), frozenset()
    return whole_damage.asked_as_one(run, aim, parts, key, by_the_dice)


def _is_one_number(run: Run, aim: Aim) -> bool:
    """As its player always calls it, or as the line has it in `fire bolt ogre 22 13`."""
    return amount_on_the_line(run, aim) is not None or (run.asker.totals and run[aim.attacker].sheet.player)


def _asked_amount(run: Run, aim: Aim, kind: str, critical: bool, key: str) -> Harm:
    title = f"Damage to {run[aim.target].name}" + (", a critical hit" if critical else "")
    dice = parse_dice(run.amount(key, title, aim.attacker))
    total, working = run.roll(f"{key}:damage", dice, title, aim.attacker)
    return Harm({kind: max(0, total)}, working)


def _as_called(
    run: Run,
    aim: Aim,
    parts: list[Damage],
    unrolled: list[tuple[Cue, list[Damage]]],
    critical: bool,
    key: str,
) -> tuple[Harm, AbstractSet[str]]:
    strike = aim.strike
    own = strike.attack.damage[0].type if strike.attack.damage else ""
    if strike.extra:
        said = [Damage(part.dice, part.type or own) for part in strike.extra]
        harm = damage.roll_harm(run, key, said, strike.name or "The hit", aim.attacker)
    else:
        harm = _asked_amount(run, aim, own, critical, f"{key}:amount")
    for cue, more in unrolled:
        harm = harm.plus(damage.roll_harm(run, cue.key(key), more, cue.title, cue.owner), cue.called)
    if strike.unhalved and strike.halved:
        harm = damage_rolls.halved(run, harm)
    first = next(iter(harm.amounts))
    others = [kind for kind in dict.fromkeys(part.type for part in parts) if kind not in {"", *harm.amounts}]
    taken = {kind: taken_of(aim.victim, kind, aim.facts) for kind in (first, *others)}
    if unlike := [kind for kind in others if taken[kind] != taken[first]]:
        told = f"It was all taken as {first or 'untyped'}, and {listed(unlike)} differs for"
        advice = whole_damage.way_to_split(run, aim, [first, *unlike])
        run.remind(f"{told} {run[aim.target].name}. {advice}", aim.target)
    alike = [kind for kind in others if kind not in unlike]
    whole_damage.tell_of_a_count(run, aim, first, alike)
    return harm, set(alike)
