"""Between fights: rests, Hit Dice and levels."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from engine.dice import Dice, Pool, parse_dice
from engine.record.action import Moment
from engine.record.creature import Creature, Expiry
from engine.record.events import ConcentrationSet, ConditionsSet, HealthSet, InuredSet, SheetSet
from engine.record.sheet import ClassLevel, Sheet
from engine.resolve.core import conditions, counters, durations, pact_slots, scores, stats, triggers
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Scene
from engine.resolve.effects import forms, healing
from engine.resolve.fight import characters
from engine.rules.facts import WEAKENED
from engine.rules.schema import Rules
from engine.text import listed, slug, title_of

HIT_DICE = "hit-dice"


def hit_die(rules: Rules, sheet: Sheet) -> int:
    pools = parse_dice(sheet.hp_dice).pools if sheet.hp_dice else ()
    return sheet.hit_die or (pools[0].sides if pools else rules.levels.default_hit_die)


def _hit_dice(rules: Rules, sheet: Sheet, count: int) -> list[int]:
    """The sizes of that many, by its classes in their order, unless a size was typed."""
    usual = hit_die(rules, sheet)
    classes = sheet.classes if sheet.classes and sheet.classes[0].hit_die in (usual, None) else ()
    by_level = [each.hit_die or usual for each in classes for _ in range(each.level)]
    return [*by_level[:: rules.levels.hit_die_every], *[usual] * count][:count]


def derived_hp(rules: Rules, sheet: Sheet) -> int:
    """What `hp=auto` gives: a stat block's average, or a character's first level and fixed later ones."""
    if stats.is_stat_block(sheet) and sheet.hp_dice:
        return max(1, parse_dice(sheet.hp_dice).average)
    count, con = 1 if rules.levels.hp == "typed" else counters.hit_dice(rules, sheet), sheet.mod("con")
    first, *later = _hit_dice(rules, sheet, count)
    return max(1, (rules.levels.first_hp or first) + con) + sum(max(1, die // 2 + 1 + con) for die in later)


def rest(run: Run, resters: Mapping[int, int], long: bool) -> None:
    """`resters` has how many Hit Dice each spends on a short rest."""
    run.announce(
        f"A {'long' if long else 'short'} rest: {', '.join(run[who].name for who in resters)}", *resters
    )
    if run.in_combat:
        run.warn("The fight is still on.")
    rounds = durations.ROUNDS_IN_AN_HOUR * (8 if long else 1)
    horizon = run.state.round + rounds + 1
    for who, dice in resters.items():
        creature = run[who]
        if creature.dead:
            continue
        if long and creature.health.status != "up":
            run.warn(f"{creature.name} needs at least 1 HP to gain from a long rest.", who)
        timed = [each for each in creature.conditions if each.expiry and each.expiry.round <= horizon]
        over = [each for each in timed if not conditions.is_suspended(run, who, each)]
        conditions.remove(
            run, who, [*over, *(each for each in creature.conditions if each.held)].__contains__
        )
        spell = creature.concentration
        if long or (spell and spell.expiry and spell.expiry.round <= horizon):
            conditions.end_concentration(run, who)
        _pass_time(run, who, rounds, horizon)
        if denials := run.profile(who).find("benefit", {"long-rest" if long else "short-rest"}):
            _rest_in_vain(run, who, "long-rest" if long else "short-rest", {each.name for each in denials})
        elif long:
            _long_rest(run, who)
        else:
            _short_rest(run, who, dice)


def _pass_time(run: Run, who: int, rounds: int, horizon: int) -> None:
    """A rest moves no round on, so what outlasts it ends that much sooner."""

    def sooner(expiry: Expiry) -> Expiry:
        return replace(expiry, round=expiry.round - rounds)

    borne = tuple(
        replace(each, expiry=sooner(each.expiry))
        if each.expiry and each.expiry.round > horizon and not conditions.is_suspended(run, who, each)
        else each
        for each in run[who].conditions
    )
    if borne != run[who].conditions:
        run.emit(ConditionsSet(who, borne))
    if (spell := run[who].concentration) and spell.expiry:
        run.emit(ConcentrationSet(who, replace(spell, expiry=sooner(spell.expiry))))


def _rest_in_vain(run: Run, who: int, moment: Moment, causes: set[str]) -> None:
    """Only what denies it the rest takes its course."""
    run.say(f"{run[who].name} gains nothing from the rest ({listed(sorted(causes))})", who)
    cues = triggers.cues_of(run, Scene(moment, who, key=f"{moment}:{who}"))
    triggers.play(run, [cue for cue in cues if cue.source.held.name in causes])


def _short_rest(run: Run, who: int, dice: int) -> None:
    short = [
        name
        for name, limit in counters.limits(run.profile(who)).items()
        if limit.rest in ("short", "round") or limit.recharge
    ]
    counters.refill(run, who, [*short, "poise"])
    pact_slots.regain(run, who)
    triggers.happens(run, "short-rest", who)
    if dice:
        spend_hit_dice(run, who, dice)
    elif (left := counters.left(run, who, HIT_DICE)) and run[who].health.hp != run[who].health.max_hp:
        run.remind(f"{run[who].name} has {left} Hit Dice to spend: hitdie WHO.", who)


def hit_dice_left(rules: Rules, creature: Creature) -> list[int]:
    """Their sizes, in the order of spending, which is the largest first. With none left, the last one's."""
    sizes = sorted(_hit_dice(rules, creature.sheet, counters.hit_dice(rules, creature.sheet)), reverse=True)
    return sizes[creature.spent.get(HIT_DICE, 0) :] or sizes[-1:]


def spend_hit_dice(run: Run, who: int, dice: int) -> None:
    """A total has Constitution in it, so only faces need the score."""
    sheet, sizes = run[who].sheet, hit_dice_left(run.rules, run[who])
    pools = Counter([*sizes, *sizes[-1:] * dice][:dice])
    counters.spend(run, who, HIT_DICE, dice)
    con, least = sheet.mod("con"), run.rules.rests.least_per_die
    lacks_con = scores.may_be_asked(run, who) and "con" in sheet.unknown_scores
    title = f"{run[who].name}'s Hit Dice" + (" plus Con" if lacks_con else "")
    rolls = [Dice(tuple(Pool(count, sides) for sides, count in pools.items()), dice * con)]
    if least and 1 + con < least:
        rolls = [Dice((Pool(1, sides),), con) for sides in pools.elements()]
    for roll in rolls:
        amount, working, faces = run.throw(f"hit-dice:{who}", roll, title, who, is_partial=lacks_con)
        if faces:
            scores.require(run, who, ["con"])
        healing.heal(run, who, max(least, amount) if least else amount, None, working)
    triggers.happens(run, "hit-dice", who)


def _long_rest(run: Run, who: int) -> None:
    forms.revert(run, who)
    triggers.happens(run, "long-rest", who)
    conditions.remove(run, who, lambda each: run.rules.condition(each.name).topples)
    if run.rules.rests.restores_maximum and not run.profile(who).find("benefit", {"recovery"}):
        lowering = {e.name for e in run.profile(who).find("max-hp") if e.number < 0}
        conditions.remove(run, who, lambda each: each.name in lowering)
    if run.rules.rests.restores_scores:
        conditions.remove(run, who, lambda each: each.name == WEAKENED)
    creature = run[who]
    health, full = creature.health, stats.max_hp(run.profile(who), creature)
    rested = replace(health, hp=full, temp_hp=0, taken=0, at_most=None, status="up", successes=0, failures=0)
    run.emit(HealthSet(who, rested, "healing", max(0, (full or 0) - (health.hp or 0))))
    kept = [name for name, limit in counters.limits(run.profile(who)).items() if limit.rest == "never"]
    counters.refill(run, who, [name for name in creature.spent if name not in (HIT_DICE, *kept)])
    if creature.inured:
        run.emit(InuredSet(who, ()))
    total = counters.hit_dice(run.rules, creature.sheet)
    back = {"all": total, "half": max(1, total // 2), "none": 0}[run.rules.rests.hit_dice_back]
    counters.spend(run, who, HIT_DICE, -back)
    run.say(f"{creature.name} is rested, with {counters.left(run, who, HIT_DICE)} of {total} Hit Dice", who)


def _class_to_raise(run: Run, who: int) -> str:
    names = tuple(each.name for each in run[who].sheet.classes)
    if not names[1:]:
        return "".join(names)
    name, chosen = run.choose(f"class:{who}", f"Which class does {run[who].name} raise?", names, who)
    if not chosen:
        run.remind(f"{run[who].name} raised {name}. For another: amend class={names[1]}", who)
    return name


def _raised(run: Run, before: Sheet, name: str) -> Sheet:
    """A character that has had no class until now has all of its levels in this one."""
    level, classes = (before.level or 1) + 1, before.classes
    if name and all(each.name != name for each in classes):
        classes += (ClassLevel(name, 0 if classes else level - 1),)
    classes = tuple(replace(each, level=each.level + (each.name == name)) for each in classes)
    sheet = replace(before, level=level, classes=classes)
    return characters.fitted(run.referee.catalog, before, sheet, ("class", "level"))


def level_up(run: Run, who: int, rank: str | None, hp: int | None, in_class: str = "") -> None:
    """`rank` is what the new rank of proficiency goes to, and `hp` a gain that the GM states."""
    forms.revert(run, who)
    rule, before, in_class = run.rules.levels, run[who].sheet, in_class or _class_to_raise(run, who)
    sheet = _raised(run, before, in_class)
    level, name = stats.level(sheet), run[who].name
    run.emit(SheetSet(who, sheet))
    classes = "".join(f", {each.name} {each.level}" for each in sheet.classes if sheet.classes[1:])
    run.announce(f"{name} reaches level {level}{classes}", who)
    if gained := [title_of(each) for each in sheet.features if each not in before.features]:
        run.say(f"{name} gains {listed(gained)}", who)
    characters.tell_of_choices(run, name, before, sheet)
    for change in characters.left_to_type(run.referee.catalog, before, sheet) if run.referee.catalog else ():
        run.remind(f"{name}: {change}. Type it with set, and max_hp too if Constitution rises.", who)
    if level > len(run.rules.proficiency.by_level):
        run.warn(f"These rules stop at level {len(run.rules.proficiency.by_level)}.", who)
    gains_die = level % rule.hit_die_every == 0
    if hp is None and rule.hp == "typed":
        run.remind(f"Type in {name}'s new maximum: set WHO max_hp=N.", who)
    elif hp is not None or gains_die:
        _gain_hp(run, who, _rolled_hp(run, who, before, in_class) if hp is None else hp)
    elif extra := _extra_hp(run, before, sheet):
        _gain_hp(run, who, extra)
    earned = rule.rank_on_other_levels and not gains_die
    if rank is not None:
        if not earned:
            run.warn(f"Level {level} brings no rank of proficiency.", who)
        gain_rank(run, who, rank)
    elif earned:
        run.remind(f"{name} gains a rank of proficiency: rank WHO WHAT.", who)
    if level == run.rules.attacks.deadly_strike_level:
        run.say(f"{name} gains Deadly Strike", who)


def _rolled_hp(run: Run, who: int, before: Sheet, in_class: str) -> int:
    sheet, method = run[who].sheet, run.rules.levels.hp
    later_class = next((each.hit_die for each in sheet.classes[1:] if each.name == in_class), None)
    die = later_class or hit_die(run.rules, sheet)
    scores.require(run, who, ["con"])
    gain = die // 2 + 1
    if method != "fixed":
        rolled, working = run.roll(
            f"level:{who}", Dice((Pool(1, die),)), f"{run[who].name}'s new Hit Die", who
        )
        run.say(f"Hit Die: {working}", who)
        gain = max(gain, rolled) if method == "roll-or-fixed" else rolled
    return max(1, gain + sheet.mod("con")) + _extra_hp(run, before, sheet)


def _extra_hp(run: Run, before: Sheet, sheet: Sheet) -> int:
    """What a species or a subclass adds at each level, whether or not it brings a Hit Die."""
    catalog = run.referee.catalog
    return characters.extra_hp(catalog, sheet) - characters.extra_hp(catalog, before)


def _gain_hp(run: Run, who: int, gain: int) -> None:
    health = run[who].health
    run.say(f"{run[who].name} gains {gain} HP", who)
    if health.hp is not None and health.max_hp is not None:
        hp = health.hp + gain if health.status == "up" else health.hp
        run.emit(HealthSet(who, replace(health, hp=hp, max_hp=health.max_hp + gain)))
        run.emit(SheetSet(who, replace(run[who].sheet, hp=health.max_hp + gain)))


def gain_rank(run: Run, who: int, what: str) -> None:
    """`what` is a wielded weapon's slug, a skill, a tool, a save such as `dex-save`, or a kind of armour."""
    sheet, highest = run[who].sheet, len(run.rules.proficiency.ranks)
    wielded = [weapon.rank for weapon in sheet.weapons if slug(weapon.name) == what]
    rank = max([sheet.ranks.get(what, 0), *wielded]) + 1
    if rank > highest:
        run.warn(f"{run[who].name} has the highest rank in {what}, and may take another instead.", who)
        return
    weapons = tuple(replace(each, rank=rank) if slug(each.name) == what else each for each in sheet.weapons)
    run.emit(SheetSet(who, replace(sheet, weapons=weapons, ranks={**sheet.ranks, what: rank})))
    run.say(f"{run[who].name} has rank {rank} in {what}", who)
