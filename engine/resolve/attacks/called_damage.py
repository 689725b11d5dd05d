"""A hit's damage as one number that the table calls, with every die and feature in it already."""

from collections import Counter
from collections.abc import Callable, Sequence
from collections.abc import Set as AbstractSet
from functools import reduce

from msgspec.structs import replace

from engine.dice import Dice, parse_dice
from engine.formula import summed
from engine.record.action import Damage
from engine.record.binding import names_in
from engine.resolve.attacks import attack_roll, unnamed_features
from engine.resolve.attacks.attack_roll import Aim
from engine.resolve.core import offers, scores
from engine.resolve.core.asking import CalledTotals, Pause
from engine.resolve.core.prompts import Prompt
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.resolve.effects import damage, damage_rolls
from engine.resolve.effects.damage import Harm
from engine.resolve.effects.untyped import taken_of
from engine.terms import ABILITIES
from engine.text import listed, quote, title_of

Extra = Sequence[tuple[Cue, Damage]]

_WHOLE = ":whole"
_NO_DICE = "added no dice to the called total. If it lacked them"


def harm_of(
    run: Run, aim: Aim, critical: bool, extra: Extra, key: str, by_the_dice: Callable[[], Harm | None]
) -> tuple[Harm | None, AbstractSet[str]]:
    """The damage, and the other types that are in its numbers, for triggers such as a troll's."""
    called, kept = aim.strike.called, run.asker.kept
    if critical and run.asker.called and called is None:
        _tell_of_a_lines_critical_dice(run, aim, extra, run.asker.called)
    by_totals = _is_one_number(run, aim) and f"{key}:damage0" not in kept
    if called is None and not (by_totals or _key(key, 0) in kept):
        return _part_by_part(run, aim, critical, extra, key, by_the_dice), frozenset()
    parts = _all_parts(aim, extra, critical)
    if called is not None:
        if critical and not (called.critical or called.natural):
            _tell_of_critical_dice(run, aim, extra)
        unrolled = _late_dice(run, aim, extra, parts, critical)
        _tell_of_late_bonuses(run, aim)
        _tell_of_a_stepped_die(run, aim, critical)
        unnamed_features.account_for(run, aim, _all_parts(_bare(aim), extra, critical), key)
        return _as_called(run, aim, parts, unrolled, critical, key)
    if not aim.strike.attack.damage:
        return _asked_amount(run, aim, "", critical, _key(key, 0)), {part.type for part in parts}
    if not parts[1:] or aim.strike.halved:
        return _part_by_part(run, aim, critical, extra, key, by_the_dice), frozenset()
    return _asked_as_one(run, aim, parts, key, by_the_dice)


def _part_by_part(
    run: Run, aim: Aim, critical: bool, extra: Extra, key: str, by_the_dice: Callable[[], Harm | None]
) -> Harm | None:
    """The first part's prompt names a score that is missing, and may be answered for the whole."""
    try:
        return by_the_dice()
    except Pause as pause:
        if pause.prompt.key == f"{key}:damage0":
            title = pause.prompt.title + _plus_the_unknown(run, aim)
            pause.prompt = replace(pause.prompt, title=title, whole=_whole(run, aim, critical, extra, key))
        raise


def _whole(run: Run, aim: Aim, critical: bool, extra: Extra, key: str) -> Prompt | None:
    """One prompt for all the hit's dice, if it has several rolls and the target takes them alike."""
    attack, parts = aim.strike.attack, _all_parts(aim, extra, critical)
    groups = _taken_alike(aim, parts)
    is_plain = attack.damage and not (aim.strike.halved or attack.variants or attack.explodes or attack.leaps)
    if not is_plain or groups[1:] or sum(bool(parse_dice(part.dice).pools) for part in parts) < 2:
        return None
    dice = _all_dice(parts)
    title = _title(aim, "all") + _plus_the_unknown(run, aim)
    return Prompt(_key(key, 0), "dice", title, aim.attacker, dice.sides, str(dice))


def _plus_the_unknown(run: Run, aim: Aim) -> str:
    """A score that nobody has given is missing from the formula, and belongs in a total."""
    adds_it = aim.strike.weapon and not aim.strike.off_hand
    unknown = [each for each in scores.unknown_in(run, aim.test) if adds_it and each in ABILITIES]
    return f" plus {unknown[0].title()}" if unknown else ""


def _taken_alike(aim: Aim, parts: list[Damage]) -> list[list[Damage]]:
    groups: dict[int, list[Damage]] = {}
    for part in parts:
        groups.setdefault(taken_of(aim.victim, part.type, aim.facts), []).append(part)
    return list(groups.values())


def _all_dice(parts: list[Damage]) -> Dice:
    return reduce(summed, (parse_dice(part.dice) for part in parts), Dice())


def _title(aim: Aim, kinds: str) -> str:
    return f"{aim.strike.name or 'The hit'}, {kinds} damage"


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


def _is_one_number(run: Run, aim: Aim) -> bool:
    """As its player always calls it, or as the line has it in `fire bolt ogre 22 13`."""
    return _is_on_the_line(run, aim) or (run.asker.totals and run[aim.attacker].sheet.player)


def _is_on_the_line(run: Run, aim: Aim) -> bool:
    line = run.asker.called
    return line is not None and line.has_one_amount(aim.attacker) and not aim.strike.attack.damage[1:]


def _tell_of_critical_dice(run: Run, aim: Aim, extra: Extra) -> None:
    """Its player called a plain hit, so is unlikely to have rolled them. A late feature offers its own."""
    if not aim.strike.extra or run.rules.attacks.critical_dice == 1:
        return
    known = [pair for pair in extra if not _came_late(run, pair[0])]
    lacking = _critical_dice(_bare(aim), known)
    kinds = {"", *(part.type for part in lacking)}
    if any(part.type in kinds and not (part.type and part.dice.isdecimal()) for part in aim.strike.extra[1:]):
        return
    told = f"The critical hit {_NO_DICE}"
    if not aim.strike.attack.damage:
        run.remind(f"{told}, add what they roll: amend N", aim.attacker)
    elif lacking:
        offer = f"amend {_as_typed(lacking)}"
        run.remind(f"{told}: {offer}", aim.attacker, offer=offer)


def _tell_of_a_lines_critical_dice(run: Run, aim: Aim, extra: Extra, line: CalledTotals) -> None:
    """As for `fire bolt ogre 22 13`. Dice that were added to that line would be doubled in their turn."""
    if line.who == aim.attacker and line.amounts and (lacking := _critical_dice(aim, extra)):
        how = "amend N" if line.shots is None and not line.amounts[1:] else "amend instead LINE"
        told = f"The critical hit {_NO_DICE}, add {_as_typed(lacking)} and give the new total: {how}"
        run.remind(told, aim.attacker)


def _critical_dice(aim: Aim, extra: Extra) -> list[Damage]:
    """Those that a critical hit has and a plain one has not."""
    critical, plain = (
        Counter((sides, part.type) for part in parts for sides in parse_dice(part.dice).sides)
        for parts in (_all_parts(aim, extra, True), _all_parts(aim, extra, False))
    )
    return [Damage(f"{count}d{sides}", kind) for (sides, kind), count in (critical - plain).items()]


def _bare(aim: Aim) -> Aim:
    """Without the damage that was called."""
    return replace(aim, strike=replace(aim.strike, extra=()), damages={})


def _all_parts(aim: Aim, extra: Extra, critical: bool) -> list[Damage]:
    own = attack_roll.damage_parts(aim, critical, frozenset())
    return own + [part for _, more in attack_roll.feature_damage(aim, extra, own, critical) for part in more]


def _as_typed(parts: Sequence[Damage]) -> str:
    return " ".join(f"{part.dice} {part.type}".strip() for part in parts)


def _late_dice(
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


def _tell_of_late_bonuses(run: Run, aim: Aim) -> None:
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


def _tell_of_a_stepped_die(run: Run, aim: Aim, critical: bool) -> None:
    """One that goes by the target's state is not on the player's sheet."""
    for each in attack_roll.damage_effects(aim, critical) if aim.strike.extra else ():
        if each.modifier.effect == "die-step" and any("other:" in fact for fact in each.modifier.when):
            dice = _as_typed(attack_roll.damage_parts(_bare(aim), critical, frozenset())[:1])
            told = f"{title_of(each.name)} makes the damage {dice} against {run[aim.target].name}."
            run.remind(f"{told} If the total was not rolled so: amend damage N", aim.attacker)


def _came_late(run: Run, cue: Cue) -> bool:
    """At an offer, or by an amendment."""
    before = run.asker.taken_before
    is_new = before is not None and (cue.owner, cue.name) not in before
    if not cue.trigger.choice:
        return is_new and run.options.names(cue.name, cue.owner)
    return is_new or not offers.is_sure(run, cue.owner, cue.name)


def _key(key: str, number: int) -> str:
    return f"{key}{_WHOLE}{number}"


def is_for_the_whole(prompt: Prompt) -> bool:
    """If the app is to roll that, it throws each part afresh."""
    return _WHOLE in prompt.key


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
        run.remind(f"{told} {run[aim.target].name}. Call each type: 9 {first} 5 {unlike[0]}", aim.target)
    alike = [kind for kind in others if kind not in unlike]
    _tell_of_a_count(run, aim, first, alike)
    return harm, set(alike)


def _tell_of_a_count(run: Run, aim: Aim, first: str, within: list[str]) -> None:
    """One number that holds several types misleads a trigger that counts how much there was of one."""
    counted = {name for each in aim.victim.triggers.get("damaged", ()) for name in names_in(each.trigger)}
    if within and any(f"damage.{kind}" in counted for kind in (first, *within)):
        told = f"It was all taken as {first}, and {run[aim.target].name} counts the types apart."
        run.remind(f"{told} Call each type: 9 {first} 5 {within[0]}", aim.target)


def _asked_as_one(
    run: Run, aim: Aim, parts: list[Damage], key: str, by_the_dice: Callable[[], Harm | None]
) -> tuple[Harm | None, AbstractSet[str]]:
    """Types that the target takes differently cannot share a number, so each kind of them has a prompt."""
    groups = _taken_alike(aim, parts)
    if groups[1:] and _is_on_the_line(run, aim):
        return _shared_out(run, aim, groups, key), frozenset()
    amounts, workings = {}, []
    for number, group in enumerate(groups):
        dice = _all_dice(group)
        kinds = listed(dict.fromkeys(part.type for part in group)) if len(groups) > 1 else "all"
        title, total = _title(aim, kinds) + ("" if number else _plus_the_unknown(run, aim)), dice.flat
        if dice.pools:
            answer = run.ask(Prompt(_key(key, number), "dice", title, aim.attacker, dice.sides, str(dice)))
            if answer.by_app and not number:
                return _rolled_by_the_app(run, by_the_dice), frozenset()
            total = dice.total(answer.faces) if answer.total is None else answer.total
            run.doubt(title, total, dice.bounds, aim.attacker)
            within = list(dict.fromkeys(part.type for part in group if part.type not in ("", group[0].type)))
            workings.append(f"{dice} = {total}" + (f", with its {listed(within)}" if within else ""))
            _tell_of_a_count(run, aim, group[0].type, within)
        amounts[group[0].type] = max(0, total)
    # A type among the facts meets its defence for every amount, so only like types can be told.
    return Harm(amounts, ", ".join(workings)), {part.type for part in parts if len(groups) == 1}


def _shared_out(run: Run, aim: Aim, groups: list[list[Damage]], key: str) -> Harm:
    """The line's one number holds every type. Those that the target takes differently come out of it."""
    dice, title = _all_dice([part for group in groups for part in group]), _title(aim, "all")
    answer = run.ask(Prompt(_key(key, 0), "dice", title, aim.attacker, dice.sides, str(dice)))
    total = max(0, dice.total(answer.faces) if answer.total is None else answer.total)
    run.doubt(title, total, dice.bounds, aim.attacker)
    first = groups[0][0].type
    amounts = {first: total}
    for number, group in enumerate(groups[1:], 1):
        own, kinds = _all_dice(group), listed(dict.fromkeys(part.type for part in group))
        title, amount, guessed = f"{_title(aim, kinds)} in the {total}", own.flat, False
        if own.pools:
            answer = run.ask(Prompt(_key(key, number), "dice", title, aim.attacker, own.sides, str(own)))
            amount, guessed = own.total(answer.faces) if answer.total is None else answer.total, answer.by_app
            run.doubt(title, amount, own.bounds, aim.attacker)
        amounts[group[0].type] = amount = max(0, min(amount, amounts[first]))
        amounts[first] -= amount
        if guessed:
            told = f"{kinds.capitalize()} differs for {run[aim.target].name}, so the app rolled how much"
            run.remind(
                f"{told} of the {total} it was: {amount}. To give that die, put it after a /", aim.target
            )
    return Harm(amounts, f"{dice} = {total}")


def _rolled_by_the_app(run: Run, by_the_dice: Callable[[], Harm | None]) -> Harm | None:
    """Part by part, so that each keeps its type and whatever rerolls it."""
    asking = run.asker.asking
    run.asker.asking = "script" if asking == "script" else "none"
    harm = by_the_dice()
    run.asker.asking = asking
    return harm
