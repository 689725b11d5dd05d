"""The Attack action: paying for it, with one weapon or two."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.resolve.attacks import attack, halves, light_weapons, masteries, opportunity, strikes
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import counters, economy, position
from engine.resolve.core.options import Options
from engine.resolve.core.run import Run
from engine.resolve.core.sight import NO_COVER
from engine.text import title_of


def swing(run: Run, attacker: int, target: int, strike: Strike, options: Options) -> bool:
    """An attack, after any opportunity attack that making it provokes. Returns whether it hit."""
    if _is_shot(run, attacker, target, strike, options) and opportunity.is_up(run, attacker):
        opportunity.before_a_shot(run, attacker, target, options)
        if not opportunity.is_up(run, attacker):
            run.say(f"{run[attacker].name}'s attack is lost", attacker)
            return False
    if strike.attack.past_cover:
        options = replace(options, cover={None: NO_COVER, **options.cover})
    return attack.attack(run, attacker, target, strike, options)


def volley(run: Run, attacker: int, targets: Sequence[int], strike: Strike, options: Options) -> list[bool]:
    """One attack at each. Those that are left when the attacker is struck down are lost."""
    began_able, hits = opportunity.is_up(run, attacker), []
    for each in targets:
        if run.asker.called:
            run.asker.called.begin_shot(attacker)
        is_able = not began_able or opportunity.is_up(run, attacker)
        hits.append(is_able and swing(run, attacker, each, strike, options))
    return hits


def _is_shot(run: Run, attacker: int, target: int, strike: Strike, options: Options) -> bool:
    if strike.attack.reach is None or options.thrown:
        return True
    if not strike.attack.range:
        return False
    feet = position.distance(run.state, run[attacker], run[target])
    return bool(feet and feet > strikes.reach(run.profile(attacker), strike))


def attack_action(run: Run, attacker: int, target: int, strike: Strike, options: Options) -> None:
    if strike.off_hand:
        light_weapons.warn_unless_light(run, attacker, strike)
        _second_weapon(run, attacker, target, strike, options)
        return
    if light_weapons.is_the_extra_attack(run, attacker, strike):
        price = "" if light_weapons.is_free(run, attacker, strike) else ", as a bonus action"
        run.say(f"{strike.name} is the extra attack with a second light weapon{price}", attacker)
        _second_weapon(run, attacker, target, strike, options)
        return
    light_weapons.remind_of_a_twin(run, attacker, strike)
    economy.pay_attack(run, attacker)
    light_weapons.note_attack(run, attacker, strike)
    swing(run, attacker, target, strike, options)


def two_weapons(
    run: Run, attacker: int, target: int, first: Strike, second: Strike, options: Options
) -> None:
    halved = run.rules.attacks.two_weapons == "halved"
    for strike in (first, second):
        light_weapons.warn_unless_light(run, attacker, strike)
    attack_action(run, attacker, target, replace(first, halved=halved, paired=True), options)
    is_spared = run[target].dead or not opportunity.is_up(run, attacker)
    if halved and not run.quiet:
        halves.note_pair(run, attacker, both_made=not is_spared)
    if is_spared:
        run.remind(f"{run[attacker].name}'s second weapon was not used.", attacker)
        return
    _second_weapon(run, attacker, target, second, options, alone=False)


def _second_weapon(
    run: Run, attacker: int, target: int, strike: Strike, options: Options, alone: bool = True
) -> None:
    halved = run.rules.attacks.two_weapons == "halved"
    free = halved or _spares_bonus_action(run, attacker, strike)
    light_weapons.note_extra_attack(run, attacker)
    if not (run.quiet or _is_shot(run, attacker, target, strike, options)):
        light_weapons.note_both_hands(run, attacker, told_late=alone and not halved)
    if alone:
        economy.pay(run, attacker, "free" if free else "bonus-action")
    elif not free and run.in_combat:
        counters.spend(run, attacker, "bonus-action")
    swing(run, attacker, target, replace(strike, halved=halved, off_hand=True), options)


def _spares_bonus_action(run: Run, attacker: int, strike: Strike) -> bool:
    for name in light_weapons.sparing(run.rules, run[attacker].sheet, strike):
        if name not in run.options.ignore:
            if not masteries.first_this_turn(run, attacker, name):
                run.warn(
                    f"{run[attacker].name} has had this turn's extra attack with a Light weapon.", attacker
                )
                return False
            run.say(f"{title_of(name)}: the extra attack takes no bonus action", attacker)
            return True
    return False
