"""Weapons that a condition makes magical, and may change besides."""

from msgspec.structs import replace

from engine.dice import Dice, Pool, parse_dice
from engine.record.action import Damage, Imbue
from engine.resolve.attacks import strikes
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import scores, spell_abilities
from engine.resolve.core.run import Run
from engine.terms import ABILITIES, Ability
from engine.text import slug


def imbued(run: Run, who: int, strike: Strike) -> Strike:
    """By the newest that fits. An attack that is given as numbers is taken for one with a chosen weapon."""
    if strike.attack.spell:
        return strike
    for each in reversed(run[who].conditions):
        imbue = each.effect.imbues if each.effect else None
        if imbue and _fits(imbue, strike):
            if imbue.casting and strikes.insists_on_strength(run.profile(who), strike.weapon):
                imbue = replace(imbue, casting=False)
            return changed(run, who, strike, imbue, each.spell)
    return strike


def _fits(imbue: Imbue, strike: Strike) -> bool:
    """Fists are no weapon, so they must be named."""
    if not imbue.weapons:
        return strike.name != strikes.UNARMED
    return slug(strike.name) in imbue.weapons or not (strike.name or imbue.die)


def _require_scores(run: Run, who: int, strike: Strike, casting: Ability | None) -> None:
    """They go into one finished bonus, in which the roll cannot see that one is missing."""
    asker, profile = run.asker, run.profile(who)
    if not (strike.called or asker.called or asker.totals):
        needed = [part.name for part in strikes.to_hit(profile, strike)]
        if casting:
            needed += [casting, *strikes.stated_ability(profile, strike)]
        scores.require_on_screen(run, who, needed, strike.name or "The attack")


def changed(run: Run, who: int, strike: Strike, imbue: Imbue, spell: str) -> Strike:
    casting = spell_abilities.for_spell(run, who, spell) if imbue.casting else None
    _require_scores(run, who, strike, casting)
    profile, attack, weapon = run.profile(who), strike.attack, strike.weapon
    bonus = max(0, int(imbue.bonus) - (weapon.bonus if weapon else 0))
    if casting and not strike.imbued:
        usual = next(filter(strikes.facts_of(profile, strike).__contains__, ABILITIES), "str")
        gain = profile.numbers[casting] - profile.numbers[usual]
        if gain > 0 or (imbue.must and casting in profile.sheet.scores):
            bonus, strike = bonus + gain, replace(strike, ability=casting)
    damage, properties = list(attack.damage), strike.properties
    if damage:
        dice = parse_dice(damage[0].dice)
        if imbue.die:
            dice = Dice((Pool(int(imbue.number), int(imbue.die)),), dice.flat if dice.pools else 0)
            properties = {name: n for name, n in properties.items() if name != "versatile"}
        dice = dice if dice.pools else strikes.with_own_die(profile, strike, dice)
        damage[0] = Damage(str(dice.plus(bonus)), imbue.type or damage[0].type)
    return replace(
        strike,
        attack=replace(attack, magical=True, damage=tuple(damage)),
        to_hit=sum(part.value for part in strikes.to_hit(profile, strike)) + bonus,
        properties=properties,
        imbued=strike.imbued or strike.to_hit is None,
    )
