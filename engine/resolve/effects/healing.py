"""HP regained and temporary HP: rolling them, what features add, and giving them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.dice import Dice
from engine.record.events import HealthSet
from engine.resolve.core import stats, triggers
from engine.resolve.core.options import SHARES, Share
from engine.resolve.core.profile import Effect
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Origin, Scene
from engine.resolve.effects import dying
from engine.resolve.effects.damage import at_most, is_final, maximises, standing, tell_of_addition
from engine.text import in_words, listed, title_of


def roll_temp_hp(run: Run, key: str, dice: Dice, title: str, roller: int | None) -> tuple[int, str]:
    most = roller is not None and maximises(run, roller, "temp-hp")
    return at_most(dice) if most else run.roll(key, dice, title, roller)


def roll_healing(
    run: Run, key: str, dice: Dice, title: str, roller: int | None, healed: Iterable[int]
) -> dict[int, tuple[int, str]]:
    """Each one's amount and working. One roll does for all, and none is made if all get the maximum."""
    supreme = roller is not None and maximises(run, roller, "healing-given")
    maximised = {who: supreme or maximises(run, who, "healing-dice") for who in healed}
    rolled = at_most(dice) if all(maximised.values()) else run.roll(key, dice, title, roller)
    return {who: at_most(dice) if most else rolled for who, most in maximised.items()}


def healing_gifts(run: Run, healer: int | None, origin: Origin) -> list[Effect]:
    """What a caster's features add to each creature's share of a spell's healing."""
    if healer is None or origin.slot is None:
        return []
    found = run.profile(healer).find("healing-given", origin.facts)
    return [each for each in found if each.number and each.name not in run.options.ignore]


def _gifts_in_working(gifts: Sequence[Effect], included: bool) -> list[str]:
    if included:
        return [f"{title_of(each.name)} included" for each in gifts]
    return [f"{each.number:+} {title_of(each.name)}" for each in gifts]


def tell_of_gifts(run: Run, key: str, origin: Origin) -> None:
    """A total stands for the spell's own dice and modifier, but its caller may have counted more."""
    said = run.asker.used.get(key)
    if said is not None and said.total is not None and not is_final(run, key):
        for each in healing_gifts(run, origin.source, origin):
            tell_of_addition(run, origin.source, each.name, each.number, said.total)


def heal(
    run: Run,
    who: int,
    amount: int,
    source: int | None,
    working: str = "",
    share: Share = "full",
    origin: Origin | None = None,
    rolled_as: str = "",
) -> None:
    """`rolled_as` is the key of the amount's roll, whose total may hold the healer's gifts."""
    creature, profile = run[who], run.profile(who)
    if origin and (gifts := healing_gifts(run, source, origin)):
        included = is_final(run, rolled_as)
        amount += 0 if included else sum(each.number for each in gifts)
        working = ", ".join(filter(None, [working, *_gifts_in_working(gifts, included)]))
    offered = amount
    before, amount = creature.health, profile.number("healing", max(0, amount) * SHARES[share] // 4)
    if creature.dead:
        run.warn(f"{creature.name} was dead. By the rules, healing would not bring it back.", who)
    if before.hp is None:
        had = before.at_most if before.status == "up" else 0
        left = None if had is None else had + amount
        health = replace(before, taken=max(0, before.taken - amount), at_most=left)
        gained = amount
    else:
        gained = max(0, min(amount, (stats.max_hp(profile, creature) or 0) - before.hp))
        health = replace(before, hp=before.hp + gained)
    if gained:
        failures = 0 if creature.dead else dying.lasting_failures(run, who)
        health = replace(health, status="up", successes=0, failures=failures)
    run.emit(HealthSet(who, health, "healing", gained, source))
    hindered = (
        listed(dict.fromkeys(in_words(each.name) for each in profile.find("healing")))
        if amount < offered
        else ""
    )
    pieces = [f"{creature.name} regains {gained} HP" + (f" ({hindered})" if hindered else ""), working]
    run.say(" · ".join(filter(None, [*pieces, standing(run, who)])), who, source)
    if "healed" in run.heard and amount:
        facts = origin.damage_facts if origin else run.options.facts
        values = {"healed": gained, "spell_level": (origin and origin.slot) or 0}
        triggers.fire(run, Scene("healed", who, source, facts, f"healed:{who}", values))


def give_temp_hp(run: Run, who: int, amount: int, working: str = "", giver: str = "") -> None:
    health, amount = run[who].health, run.profile(who).number("temp-hp", amount)
    temp_hp = health.temp_hp + amount if run.rules.damage.temp_hp_stacks else max(health.temp_hp, amount)
    giver = health.temp_from if temp_hp == health.temp_hp else giver
    run.emit(HealthSet(who, replace(health, temp_hp=temp_hp, temp_from=giver)))
    verb = "keeps its" if temp_hp == health.temp_hp else "has"
    run.say(" · ".join(filter(None, [f"{run[who].name} {verb} {temp_hp} temporary HP", working])), who)


def lose_temp_hp(run: Run, who: int, giver: str) -> None:
    health = run[who].health
    if health.temp_hp and health.temp_from == giver:
        run.emit(HealthSet(who, replace(health, temp_hp=0, temp_from="")))
        run.say(f"{run[who].name} loses {health.temp_hp} temporary HP", who)
