"""Dice that a total from the table may lack, or may hold already. Each doubt is told with its amendment."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from engine.dice import parse_dice
from engine.record.action import Damage
from engine.resolve.attacks import attack_roll
from engine.resolve.attacks.attack_roll import Aim, Extra, all_parts
from engine.resolve.core import offers
from engine.resolve.core.asking import CalledTotals
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.text import quote, title_of

_NO_DICE = "added no dice to the called total. If it lacked them"


def still_to_roll(run: Run, aim: Aim, critical: bool, extra: Extra, key: str) -> Extra:
    """Less the dice of a feature named after the damage, if that total is too high to be without them."""
    kept = run.asker.kept
    said = kept.get(f"{key}:damage0") if extra and not run.asker.typed else None
    if said is None or said.total is None or not run[aim.attacker].sheet.scores:
        return extra
    own = attack_roll.damage_parts(aim, critical, frozenset())
    if not (own and aim.strike.weapon) or said.total <= parse_dice(own[0].dice).bounds[1]:
        return extra
    for cue, parts in attack_roll.feature_damage(aim, extra, own, critical):
        is_rolled = any(each.startswith(f"{key}@{cue.name}:") for each in kept)
        is_alike = all(part.type == own[0].type for part in parts)
        if is_alike and run.options.names(cue.name, cue.owner) and not is_rolled:
            extra = [pair for pair in extra if pair[0].name != cue.name]
            if not aim.strike.extra:
                offer = f"amend {quote(aim.strike.name)} {_as_typed(parts)}"
                told = f"{cue.title} is taken to be in the {said.total}. If it was not: {offer}"
                run.remind(told, cue.owner, offer=offer)
    return extra


def tell_of_critical_dice(run: Run, aim: Aim, extra: Extra) -> None:
    """Its player called a plain hit, so is unlikely to have rolled them. A late feature offers its own."""
    if not aim.strike.extra or run.rules.attacks.critical_dice == 1:
        return
    known = [pair for pair in extra if not _came_late(run, pair[0])]
    lacking = _critical_dice(uncalled(aim), known)
    kinds = {"", *(part.type for part in lacking)}
    if any(part.type in kinds and not (part.type and part.dice.isdecimal()) for part in aim.strike.extra[1:]):
        return
    told = f"The critical hit {_NO_DICE}"
    if not aim.strike.attack.damage:
        run.remind(f"{told}, add what they roll: amend N", aim.attacker)
    elif lacking:
        offer = f"amend {_as_typed(lacking)}"
        run.remind(f"{told}: {offer}", aim.attacker, offer=offer)


def tell_of_a_lines_critical_dice(run: Run, aim: Aim, extra: Extra, line: CalledTotals) -> None:
    """As for `fire bolt ogre 22 13`. Dice that were added to that line would be doubled in their turn."""
    if line.who == aim.attacker and line.amounts and (lacking := _critical_dice(aim, extra)):
        how = "amend N" if line.shots is None and not line.amounts[1:] else "amend instead LINE"
        told = f"The critical hit {_NO_DICE}, add {_as_typed(lacking)} and give the new total: {how}"
        run.remind(told, aim.attacker)


def _critical_dice(aim: Aim, extra: Extra) -> list[Damage]:
    """Those that a critical hit has and a plain one has not."""
    critical, plain = (
        Counter((sides, part.type) for part in parts for sides in parse_dice(part.dice).sides)
        for parts in (all_parts(aim, extra, True), all_parts(aim, extra, False))
    )
    return [Damage(f"{count}d{sides}", kind) for (sides, kind), count in (critical - plain).items()]


def uncalled(aim: Aim) -> Aim:
    """Without the damage that was called."""
    return replace(aim, strike=replace(aim.strike, extra=()), damages={})


def _as_typed(parts: Sequence[Damage]) -> str:
    return " ".join(f"{part.dice} {part.type}".strip() for part in parts)


def late_dice(
    run: Run, aim: Aim, extra: Extra, own: list[Damage], critical: bool
) -> list[tuple[Cue, list[Damage]]]:
    """Those taken at an offer, which the total cannot have. An amendment's may be in it, so are told of."""
    added, unrolled = {part.type for part in aim.strike.extra[1:]}, []
    for cue, parts in attack_roll.feature_damage(aim, extra, own, critical) if aim.strike.extra else ():
        if not _came_late(run, cue) or added >= {part.type for part in parts}:
            continue
        if cue.trigger.choice and not offers.is_sure(run, cue.owner, cue.name):
            unrolled.append((cue, parts))
        else:
            offer = f"amend {_as_typed(parts)}"
            run.remind(f"{cue.title} {_NO_DICE}: {offer}", cue.owner, offer=offer)
    return unrolled


def tell_of_late_bonuses(run: Run, aim: Aim) -> None:
    """Of a feature that an amendment has added, and that modifies this attack."""
    before = run.asker.taken_before
    if before is None or not aim.strike.extra:
        return
    for lent in run.lent.get(aim.attacker, ()):
        for each in lent.effect.modifiers if lent.effect and (aim.attacker, lent.name) not in before else ():
            if each.effect == "add" and "damage" in each.selectors:
                offer = f"amend {each.value} {each.type or ''}".strip()
                told = f"{title_of(lent.name)} added nothing to the called total. If it lacked that: {offer}"
                run.remind(told, aim.attacker, offer=offer)


def tell_of_a_stepped_die(run: Run, aim: Aim, critical: bool) -> None:
    """One that goes by the target's state is not on the player's sheet."""
    for each in attack_roll.damage_effects(aim, critical) if aim.strike.extra else ():
        if each.modifier.effect == "die-step" and any("other:" in fact for fact in each.modifier.when):
            dice = _as_typed(attack_roll.damage_parts(uncalled(aim), critical, frozenset())[:1])
            told = f"{title_of(each.name)} makes the damage {dice} against {run[aim.target].name}."
            run.remind(f"{told} If the total was not rolled so: amend damage N", aim.attacker)


def _came_late(run: Run, cue: Cue) -> bool:
    """At an offer, or by an amendment."""
    before = run.asker.taken_before
    is_new = before is not None and (cue.owner, cue.name) not in before
    if not cue.trigger.choice:
        return is_new and run.options.names(cue.name, cue.owner)
    return is_new or not offers.is_sure(run, cue.owner, cue.name)
