"""An attack's exact odds, from the same test, dice and defences that the real roll uses."""

from collections import defaultdict
from functools import cache

from msgspec.structs import replace

from engine.dice import parse_dice
from engine.distribution import Distribution, at_least, check_size, combine, distribution, mean
from engine.record.creature import Creature
from engine.resolve import attack_roll, d20, damage
from engine.resolve.attack_roll import Aim
from engine.resolve.d20 import Test
from engine.resolve.run import Odds

# What one roll of the attack costs to judge at every AC, in the distribution's steps.
_STEPS_A_ROLL = 50


class AttackOdds:
    """Call it for the odds, or with an AC to replace the target's. Nothing is worked out until then.

    `dodge` is the target's Dodge against a total of 0, if it is declared.
    """

    def __init__(self, aim: Aim, target: Creature, bloodied: bool, dodge: Test | None, blocked: int) -> None:
        self._aim = aim
        self._dodge = dodge
        health = target.health
        self._to_drop = None if health.hp is None else max(1, health.hp + health.temp_hp)
        self._dealt = cache(lambda critical: _dealt(aim, critical, bloodied, blocked))

    def __call__(self, ac: int | None = None) -> Odds | None:
        chances = _outcomes(self._aim, self._dodge, ac)
        if chances is None:
            return None
        expected = drop = 0.0
        for outcome in ("hit", "crit"):
            dealt = self._dealt(outcome == "crit")
            expected += chances[outcome] * mean(dealt)
            drop += chances[outcome] * at_least(dealt, self._to_drop or 0)
        hit = min(1.0, chances["hit"] + chances["crit"])
        return Odds(hit, chances["crit"], expected, None if self._to_drop is None else drop)


def _outcomes(aim: Aim, dodge: Test | None, ac: int | None) -> dict[str, float] | None:
    mode, test = aim.wielder.rules.advantage.mode, aim.test if ac is None else replace(aim.test, dc=ac)
    chances: dict[str, float] = defaultdict(float)
    if test.named("fail"):
        return chances
    if dodge is None and test.dc is None:
        return None
    rolls = list(d20.possibilities(mode, test))
    check_size(len(rolls) * _STEPS_A_ROLL * (1 if dodge is None else dodge.sides))
    for natural, total, chance in rolls:
        if dodge is None:
            chances[d20.judge(test, natural, total) or "miss"] += chance
        elif dodged := d20.success_odds(mode, replace(dodge, dc=total + (dodge.dc or 0))):
            landed = None if aim.wielder.rules.dodge.replaces_ac else d20.judge(test, natural, total)
            chances[landed or d20.outcome_of(test, natural, met=True)] += chance * (1 - dodged.success)
    return chances


def _dealt(aim: Aim, critical: bool, bloodied: bool, blocked: int) -> Distribution:
    """Types are taken in turn, each using up what is left of a Block, as `damage.hurt` takes them."""
    by_type: dict[str, Distribution] = {}
    steps = 0
    for part in attack_roll.damage_parts(aim, critical, bloodied):
        rolled: Distribution = defaultdict(float)
        for total, chance in distribution(parse_dice(part.dice)).items():
            rolled[max(0, total)] += chance
        earlier = by_type.get(part.type, {0: 1.0})
        steps += len(earlier) * len(rolled)
        check_size(steps)
        by_type[part.type] = combine(earlier, rolled)
    facts = aim.facts | {"critical"} if critical else aim.facts
    share = aim.options.shares.get(aim.target, "full")
    states = {(blocked, 0): 1.0}
    for kind, totals in by_type.items():
        check_size(len(states) * len(totals) * 10)
        following: dict[tuple[int, int], float] = defaultdict(float)
        for (block_left, so_far), chance in states.items():
            for total, share_of_rolls in totals.items():
                amount = (total + aim.wielder.rules.damage.round_up) // 2 if aim.strike.halved else total
                stopped = min(amount, block_left)
                through, _ = damage.mitigate(aim.victim, amount - stopped, kind, facts, share)
                following[block_left - stopped, so_far + through] += chance * share_of_rolls
        states = following
    dealt: Distribution = defaultdict(float)
    for (_, total), chance in states.items():
        dealt[total] += chance
    return dealt
