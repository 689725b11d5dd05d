"""An attack's exact odds, from the same test, dice and defences that the real roll uses."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from collections.abc import Set as AbstractSet
from contextlib import suppress
from functools import cache, cached_property
from itertools import product
from math import prod
from random import Random

from msgspec.structs import replace

from engine.dice import Dice, parse_dice
from engine.distribution import (
    Distribution,
    better_of_two,
    check_size,
    combine,
    distribution,
    mean,
    with_rerolls,
)
from engine.errors import Refusal
from engine.record.action import Damage
from engine.resolve.attacks import attack_roll, defences, foresight, weapon_dice
from engine.resolve.attacks.attack_roll import Aim
from engine.resolve.attacks.strikes import MATERIALS, reach
from engine.resolve.core import d20, position, scores
from engine.resolve.core.asking import Asker
from engine.resolve.core.odds import percent
from engine.resolve.core.options import Share
from engine.resolve.core.rolls import Test, judge, outcome_of
from engine.resolve.core.run import Odds, Run
from engine.resolve.core.second_chances import SecondChances
from engine.resolve.effects import damage

# What one roll of the attack costs to judge at every AC, in the distribution's steps.
_STEPS_A_ROLL = 50
_NONE = Dice()


class AttackOdds:
    """Call it for the odds, or with an AC to replace the target's.

    It notes how things stand in the run, and works nothing out until it is called.
    """

    def __init__(self, run: Run, aim: Aim, dodging: bool, unasked: frozenset[str]) -> None:
        target = aim.target
        self._aim, self._unasked = aim, unasked
        health = run[target].health
        self._to_drop = None if health.hp is None else max(1, health.hp + health.temp_hp)
        self._dodge = defences.dodge_test(run, aim, 0) if dodging else None
        self._then = d20.second_chances(run, aim.test)
        self._dodge_then = d20.second_chances(run, self._dodge) if self._dodge else None
        self._guard = 0 if dodging else foresight.ac_gained(run, aim)
        self._foreseen = {critical: foresight.of_a_hit(run, aim, critical) for critical in (False, True)}
        self._on_a_miss = foresight.of_a_miss(run, aim) if "miss" in run.heard else []
        self._state, self._referee = run.state, run.referee
        self._after_a_hit = cache(self._work_out)

    @cached_property
    def _run(self) -> Run:
        """A run of its own, since the real one will have moved on by the time that this is called."""
        run = Run(self._state, self._referee, Asker(Random(0)), quiet=True)
        run.options = self._aim.options.aside()
        return run

    def __call__(self, ac: int | None = None) -> Odds | None:
        ac = self._aim.test.dc if ac is None else ac
        ac = None if ac is None else ac + self._guard
        chances = _outcomes(self._aim, self._dodge, ac, self._then, self._dodge_then)
        if chances is None:
            return None
        expected = drop = 0.0
        for outcome in ("hit", "crit"):
            dealt, drops = self._after_a_hit(outcome == "crit")
            expected += chances[outcome] * dealt
            drop += chances[outcome] * drops
        hit = min(1.0, chances["hit"] + chances["crit"])
        drop = min(hit, drop)
        if self._on_a_miss or self._aim.strike.attack.half:
            dealt, drops = self._after_a_miss()
            expected, drop = expected + (1 - hit) * dealt, drop + (1 - hit) * drops
        return Odds(hit, chances["crit"], expected, None if self._to_drop is None else drop)

    def _after_a_miss(self) -> tuple[float, float]:
        facts = {damage.EFFECT, *MATERIALS.intersection(self._aim.facts)}
        dealt, clings = (
            _dealt(self._aim, self._on_a_miss, facts, "full"),
            self._clinging(self._on_a_miss, facts),
        )
        if (attack := self._aim.strike.attack).half and self._aim.target not in self._aim.options.shares:
            dealt = combine(dealt, _dealt(self._aim, attack.damage, self._aim.facts, "half"))
        return mean(dealt), sum(p * (1 - clings(n)) for n, p in dealt.items() if n >= (self._to_drop or 0))

    def _work_out(self, critical: bool) -> tuple[float, float]:
        """The mean damage of a hit, and its chance to drop the target."""
        aim, needed = self._aim, self._to_drop or 0
        parts, foreseen = attack_roll.damage_parts(aim, critical, self._unasked), self._foreseen[critical]
        parts += [
            e for _, more in attack_roll.feature_damage(aim, foreseen.extra, parts, critical) for e in more
        ]
        facts = aim.facts | {"critical"} if critical else aim.facts
        share = aim.options.shares.get(aim.target, foreseen.share)
        again = weapon_dice.rerolling(attack_roll.damage_effects(aim, critical))
        faces = (again.number if again else 0, attack_roll.least_face(aim, critical))
        first = _dealt(
            aim,
            parts,
            facts,
            share,
            foreseen.reduced,
            aim.strike.halved,
            *faces,
            foreseen.twice,
            share == "half",
        )
        clings = self._clinging(parts, facts)
        then, clings_then = self._riders(foreseen.riders)
        check_size(len(first) * len(then))
        drops = 0.0
        for total, chance in first.items():
            stands, left = (clings(total), 1) if total >= needed else (1.0, needed - total)
            falls_then = sum(p * (1 - clings_then(more)) for more, p in then.items() if more >= left)
            drops += chance * (1 - stands + stands * falls_then)
        return mean(first) + mean(then), drops

    def _riders(self, riders: list[foresight.Rider]) -> tuple[Distribution, Callable[[int], float]]:
        """The damage of the saves that follow a hit, and the chance to cling on through it."""
        if not riders:
            return {0: 1.0}, lambda total: 0.0
        whole: Distribution = {0: 1.0}
        for rider in riders:
            saved, failing = self._saves(rider.test), (*rider.damage, *rider.on_a_failure)
            dealt: Distribution = defaultdict(float)
            for chance, totals in (
                (1 - saved, _dealt(self._aim, failing, rider.facts, "full")),
                (saved, _dealt(self._aim, rider.damage, rider.facts, "half" if rider.half else "none")),
            ):
                for total, part in totals.items():
                    dealt[total] += chance * part
            check_size(len(whole) * len(dealt))
            whole = combine(whole, dealt)
        return whole, self._clinging(failing, rider.facts)

    def _clinging(self, parts: Iterable[Damage], facts: AbstractSet[str]) -> Callable[[int], float]:
        """The chance that some trigger keeps the target up, by the damage dealt."""
        facts = {*facts, *(part.type for part in parts)}
        return cache(lambda total: foresight.stays_up(self._run, self._aim, facts, total))

    def _saves(self, test: Test) -> float:
        odds = d20.success_odds(self._run.rules.advantage.mode, test, d20.second_chances(self._run, test))
        return odds.success if odds else 0.0


def dodge_outlook(run: Run, aim: Aim) -> str | None:
    """What a Dodge rolls, and the chance to be hit with it and without, as far as those are known.

    It is `None` if a called total leaves nothing to gain: it misses anyway, or no Dodge can reach it.
    """
    dodge = defences.dodge_test(run, aim, 0)
    unknown = scores.unknown_in(run, dodge)
    told = [d20.formula(run.rules.advantage.mode, dodge, unknown)]
    call = aim.strike.called
    if call is not None and call.hits is None:
        if not call.critical and judge(aim.test, None, call.total) == "miss":
            return None
        dodge = defences.dodge_test(run, aim, call.total)
        mode, then = run.rules.advantage.mode, d20.second_chances(run, dodge)
        with suppress(Refusal):  # There may be too many dice to work out.
            if not unknown and (odds := d20.success_odds(mode, dodge, then)):
                if not odds.success:
                    return None
                told.append(f"{percent(odds.success)} to dodge the {call.total}")
    elif call is None and not (unknown or scores.unknown_in(run, aim.test)):
        both = [d20.second_chances(run, each) for each in (aim.test, dodge)]
        with suppress(Refusal):  # There may be too many dice to work out.
            for test, words in ((dodge, "to be hit"), (None, "without")):
                if (chances := _outcomes(aim, test, aim.test.dc, *both)) is not None:
                    told.append(f"{percent(chances['hit'] + chances['crit'])} {words}")
    return ", ".join(told)


def dodge_does_harm(run: Run, aim: Aim) -> str:
    """The chances to be hit, if they are known and a Dodge leaves its maker no better off."""
    dodge = defences.dodge_test(run, aim, 0)
    if scores.unknown_in(run, dodge) or scores.unknown_in(run, aim.test):
        return ""
    then = [d20.second_chances(run, each) for each in (aim.test, dodge)]
    try:
        dodging, standing = (_outcomes(aim, each, aim.test.dc, *then) for each in (dodge, None))
    except Refusal:  # There may be too many dice to work out.
        return ""
    if dodging is None or standing is None:
        return ""
    # A critical hit counts as two, and a step out of reach spares it the attacker's other blows.
    blows = aim.wielder.sheet.attacks if _steps_out_of_reach(run, aim) else 1
    if dodging["hit"] + 2 * dodging["crit"] < (standing["hit"] + 2 * standing["crit"]) * blows:
        return ""
    with_it, without = (percent(each["hit"] + each["crit"]) for each in (dodging, standing))
    return f"{with_it} to be hit, {without} without"


def block_does_more(run: Run, aim: Aim) -> str:
    """Against a called hit, what the same reaction is sure to stop, if a Dodge would stop less on average."""
    call, said, rules = aim.strike.called, aim.strike.extra, run.rules
    if call is None or call.hits is not None or not (said and all(e.dice.isdecimal() for e in said)):
        return ""
    is_either = (
        rules.block.costs_reaction and rules.dodge.costs_reaction and not defences.cannot_block(run, aim)
    )
    dodge = defences.dodge_test(run, aim, call.total)
    if not is_either or run[aim.target].habit(defences.BLOCK) == "never" or scores.unknown_in(run, dodge):
        return ""
    try:
        odds = d20.success_odds(rules.advantage.mode, dodge, d20.second_chances(run, dodge))
    except Refusal:  # There may be too many dice to work out.
        return ""
    total, hp = sum(int(each.dice) for each in said), run[aim.target].health.hp
    stopped = min(total, defences.block_value(run, aim)[0])
    # One who would fall even so has only the Dodge to hope for.
    if odds is None or odds.success * total > stopped or (hp is not None and total - stopped >= hp):
        return ""
    return f"{percent(odds.success)} to dodge, and Block stops {stopped}"


def _steps_out_of_reach(run: Run, aim: Aim) -> bool:
    feet = position.distance(run.state, run[aim.attacker], run[aim.target])
    if feet is None or "melee" not in aim.facts:
        return False
    return feet + run.rules.dodge.distance > reach(aim.wielder, aim.strike)


def _outcomes(
    aim: Aim, dodge: Test | None, ac: int | None, then: SecondChances | None, dodge_then: SecondChances | None
) -> dict[str, float] | None:
    """`dodge` is the target's Dodge against a total of 0, if it is declared."""
    mode, test = aim.wielder.rules.advantage.mode, replace(aim.test, dc=ac)
    chances: dict[str, float] = defaultdict(float)
    if test.named("fail"):
        return chances
    if dodge is None and test.dc is None:
        return None
    rolls = list(d20.endings(mode, test, then))
    check_size(len(rolls) * _STEPS_A_ROLL * (1 if dodge is None else dodge.sides))

    @cache
    def to_dodge(total: int) -> Odds | None:
        assert dodge is not None
        return d20.success_odds(mode, replace(dodge, dc=total + (dodge.dc or 0)), dodge_then)

    for natural, total, outcome, chance in rolls:
        if dodge is None:
            chances[outcome or "miss"] += chance
        elif dodged := to_dodge(total):
            landed = None if aim.wielder.rules.dodge.replaces_ac else outcome
            chances[landed or outcome_of(test, natural, met=True)] += chance * (1 - dodged.success)
    return chances


def _dealt(
    aim: Aim,
    parts: Iterable[Damage],
    facts: AbstractSet[str],
    share: Share,
    blocked: Dice = _NONE,
    halved: bool = False,
    rerolls: int = 0,
    least: int = 0,
    twice: bool = False,
    halves_all: bool = False,
) -> Distribution:
    """What gets through, as `damage.hurt` takes it. `halves_all` is for a feature that halves the blow."""
    by_type: dict[str, Distribution] = {}
    steps, facts = 0, {*facts, *damage.overcoming(aim.wielder)}
    if any(each.modifier.effect == "maximise" for each in aim.wielder.find("damage-dice")):
        parts = [replace(part, dice=str(parse_dice(part.dice).bounds[1])) for part in parts]
    for number, part in enumerate(parts):
        rolled: Distribution = defaultdict(float)
        for total, chance in with_rerolls(parse_dice(part.dice), 0 if number else rerolls, least).items():
            rolled[max(0, total)] += chance
        if twice and not number:
            rolled = better_of_two(rolled)
        earlier = by_type.get(part.type, {0: 1.0})
        steps += len(earlier) * len(rolled)
        check_size(steps)
        by_type[part.type] = combine(earlier, rolled)
    if halved:
        by_type = {kind: _halved(aim, totals) for kind, totals in by_type.items()}
    as_one = halves_all and aim.target not in aim.options.shares
    dealt: Distribution = defaultdict(float)
    for case in _evened(by_type) if as_one else [by_type]:
        for (_, total), chance in _taken(aim, case, facts, share, blocked).items():
            dealt[total] += chance
    return dealt


def _halved(aim: Aim, totals: Distribution) -> Distribution:
    halves: Distribution = defaultdict(float)
    for total, chance in totals.items():
        halves[(total + aim.wielder.rules.damage.round_up) // 2] += chance
    return halves


def _evened(by_type: dict[str, Distribution]) -> Iterator[dict[str, Distribution]]:
    """A case for each way that the amounts can be odd or even. The cases' chances add up to 1."""
    remainders = [{total % 2 for total in totals} for totals in by_type.values()]
    check_size(prod(map(len, remainders)) * sum(map(len, by_type.values())) * _STEPS_A_ROLL)
    for each in product(*remainders):
        before = dict(zip(by_type, each, strict=True))
        after = damage.evened(before)
        yield {
            kind: {n - before[kind] + after[kind]: p for n, p in totals.items() if n % 2 == before[kind]}
            for kind, totals in by_type.items()
        }


def _taken(
    aim: Aim, by_type: dict[str, Distribution], facts: AbstractSet[str], share: Share, blocked: Dice
) -> dict[tuple[int, int], float]:
    """The chances of what is left of a Block and what got through. The types use it up in turn."""
    states: dict[tuple[int, int], float] = defaultdict(float)
    for total, chance in distribution(blocked).items():
        states[max(0, total), 0] += chance
    for kind, totals in by_type.items():
        check_size(len(states) * len(totals) * 10)
        following: dict[tuple[int, int], float] = defaultdict(float)
        for (block_left, so_far), chance in states.items():
            for amount, share_of_rolls in totals.items():
                stopped = min(amount, block_left)
                through, _ = damage.mitigate(aim.victim, amount - stopped, kind, facts, share)
                following[block_left - stopped, so_far + through] += chance * share_of_rolls
        states = following
    return states
