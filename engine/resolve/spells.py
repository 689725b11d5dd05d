"""Casting: the action, the slot, concentration, Wild Magic, and then the spell's effect."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.dice import Dice, Pool, parse_dice
from engine.record.action import Action, Cost, Damage, Spell
from engine.record.sheet import KnownSpell
from engine.resolve import actions, conditions, counters, economy, stats
from engine.resolve.afflict import Origin
from engine.resolve.options import Options
from engine.resolve.run import Run
from engine.text import slug


def cast(
    run: Run,
    caster: int,
    spell: Spell,
    targets: Sequence[int],
    options: Options,
    level: int | None = None,
    dc: int | None = None,
    to_hit: int | None = None,
) -> None:
    """For a cantrip, `level` stands for the caster's. `dc` and `to_hit` replace the caster's own."""
    sheet, noun = run[caster].sheet, run.rules.words.spell
    known = next((each for each in sheet.spells if slug(each.name) == slug(spell.name)), None)
    if spell.level and level is not None and level < spell.level:
        run.warn(f"{spell.name} is a level {spell.level} {noun}.", caster)
    if level is None:
        level = (known and known.level) or spell.level or sheet.caster_level or sheet.level or 1
    upcast = f" at level {level}" if spell.level and level != spell.level else ""
    at = " on " + ", ".join(run[who].name for who in dict.fromkeys(targets)) if targets else ""
    run.announce(f"{run[caster].name} casts {spell.name}{upcast}{at}", caster, *targets)
    if sheet.spells and known is None and not sheet.player:
        run.warn(f"{spell.name} is not a {noun} that {run[caster].name} has.", caster)
    economy.pay(run, caster, _cost(spell))
    _spend_slot(run, caster, spell, known, level)
    if spell.concentration:
        conditions.concentrate(run, caster, spell.name, spell.rounds)
    effect = spell.effect_at(level)
    if effect is None:
        run.remind(f"{spell.name}: {spell.text}", caster)
    else:
        dc = stats.save_dc(run.profile(caster), "spell") if dc is None else dc
        origin = Origin(caster, spell.name, dc, magical=True, tied=spell.concentration, rounds=spell.rounds)
        actions.play(run, _as_cast_by(run, caster, effect, to_hit), targets, origin, options)
    if slug(spell.name) == "shield":
        run.remind("To turn a hit that has already landed: undo, then amend shield.", caster)
    if spell.level:
        _wild_magic(run, caster)


def _cost(spell: Spell) -> Cost:
    time = spell.casting_time.casefold()
    return "reaction" if "reaction" in time else "bonus-action" if "bonus" in time else "action"


def _spend_slot(run: Run, caster: int, spell: Spell, known: KnownSpell | None, level: int) -> None:
    """Slots are counted only for a creature that has been given some."""
    if known and known.limit:
        counters.spend(run, caster, known.limit.counter)
    elif (
        spell.level
        and run[caster].sheet.slots
        and not (known and known.at_will)
        and run.options.cost != "free"
    ):
        counters.spend(run, caster, f"slot-{level}")


def _as_cast_by(run: Run, caster: int, effect: Action, to_hit: int | None) -> Action:
    attack, sheet = effect.attack, run[caster].sheet
    if attack is None:
        return effect
    if effect.adds_casting_modifier and attack.damage:
        first, *rest = attack.damage
        dice = parse_dice(first.dice).plus(sheet.mod(stats.casting_ability(sheet)))
        attack = replace(attack, damage=(Damage(str(dice), first.type), *rest))
    return replace(effect, attack=attack if to_hit is None else replace(attack, to_hit=to_hit))


def _wild_magic(run: Run, caster: int) -> None:
    if run.rules.wild_magic.enabled and "wild-magic" in run.profile(caster).tags:
        surge_check(run, caster)


def surge_check(run: Run, who: int) -> None:
    rule, name = run.rules.wild_magic, run[who].name
    total, working = run.roll(f"surge:{who}", Dice((Pool(1, rule.die),)), f"{name}'s Wild Magic", who)
    run.say(f"{name}'s Wild Magic: {working}: {'a surge' if total >= rule.surge_from else 'no surge'}", who)
    if total >= rule.surge_from:
        run.remind(f"{name}'s magic surges: roll on your surge table.", who)
