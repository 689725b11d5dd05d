"""What features do to a weapon's own damage dice: a larger die, more of them, and low faces rolled again."""

from collections.abc import Iterable
from collections.abc import Set as AbstractSet

from msgspec.structs import replace

from engine.dice import Dice, Pool, parse_dice
from engine.record.action import Damage
from engine.resolve.core.profile import Effect, Profile
from engine.resolve.core.run import Run
from engine.resolve.effects.damage import Harm, mitigate
from engine.text import in_words

_A_FAIR_BLOW = 20


def with_more(dice: Dice, effects: Iterable[Effect]) -> Dice:
    more = sum([effect.number for effect in effects if effect.modifier.effect == "more-dice"])
    if not (more and dice.pools):
        return dice
    first, *others = dice.pools
    return Dice((replace(first, count=max(1, first.count + more)), *others), dice.flat)


def with_larger_dice(effects: list[Effect]) -> list[Effect]:
    """The dice that one effect adds, at the size that another names it for."""
    sizes = {each.modifier.text: each.number for each in effects if each.modifier.effect == "die"}

    def resized(effect: Effect) -> Effect:
        if effect.name not in sizes or not isinstance(effect.modifier.value, str):
            return effect
        dice = parse_dice(effect.modifier.value)
        pools = tuple(replace(each, sides=max(each.sides, sizes[effect.name])) for each in dice.pools)
        return replace(effect, modifier=replace(effect.modifier, value=str(Dice(pools, dice.flat))))

    return list(map(resized, effects))


def best_type(victim: Profile, own: str, effects: Iterable[Effect], facts: AbstractSet[str]) -> str:
    """Its own, unless more of another that it may deal would get through."""
    kinds = [own, *(each.modifier.type for each in effects if each.modifier.effect == "either-type")]
    return max(kinds, key=lambda kind: mitigate(victim, _A_FAIR_BLOW, kind, facts, "full")[0])


def rerolling(effects: Iterable[Effect]) -> Effect | None:
    """Its number is the highest face that is rolled again."""
    found = [effect for effect in effects if effect.modifier.effect == "reroll"]
    return max(found, key=lambda effect: effect.number, default=None)


def rerolled(run: Run, key: str, harm: Harm, part: Damage, effect: Effect, roller: int) -> Harm:
    """`part` is the first of the damage that `key` rolled. A typed total has had its rerolls."""
    answer, dice = run.asker.used.get(f"{key}:damage0"), parse_dice(part.dice)
    faces = list(answer.faces) if answer else []
    low = [number for number, face in enumerate(faces) if face <= effect.number]
    if not low:
        return harm
    sizes = [dice.sides[number] for number in low]
    again = Dice(tuple(Pool(sizes.count(sides), sides) for sides in dict.fromkeys(sizes)))
    old = [faces[number] for number in low]
    title = f"{in_words(effect.name)}: roll {old} again"
    total, working = run.roll_alone(f"{key}:reroll", again, title, roller)
    gain = max(0, dice.total(faces) + total - sum(old)) - max(0, dice.total(faces))
    amounts = harm.amounts | {part.type: harm.amounts[part.type] + gain}
    return replace(
        harm, amounts=amounts, working=f"{harm.working}, {in_words(effect.name)} {old} → {working}"
    )
