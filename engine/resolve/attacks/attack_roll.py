"""Lining up an attack: the facts of the situation, the d20 test, and the dice that a hit would roll."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Dice, parse_dice
from engine.formula import summed
from engine.record.action import Damage, Moment
from engine.record.binding import bound
from engine.record.events import Said
from engine.resolve.attacks import imbuing, short_senses, strikes, weapon_dice
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import d20, hands, position, sight, stats, targeting
from engine.resolve.core.holdings import Held, HeldTrigger
from engine.resolve.core.options import Options
from engine.resolve.core.profile import Effect, Profile, far, ignored_by, without_ignored
from engine.resolve.core.prompts import Part
from engine.resolve.core.rolls import Roll, Test
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Origin, Scene
from engine.resolve.effects.damage import mitigate
from engine.terms import ABILITIES, SQUARE_FEET
from engine.text import slug

_OF_THE_TARGET = ("targeted", "about-to-be-hit", "attacked", "struck")
_BEFORE_A_FALL: tuple[Moment, ...] = ("about-to-take-damage", "dropping")
_SEEING = {
    (True, True): frozenset({"sees", "seen"}),
    (True, False): frozenset({"sees"}),
    (False, True): frozenset({"seen"}),
    (False, False): frozenset[str](),
}


Extra = Sequence[tuple[Cue, Damage]]
"""The damage that features add to a hit, each part with the cue that it came from."""


class Aim(Struct, frozen=True):
    """An attack about to be rolled. The real roll and the odds both start from this.

    `damages` keeps what `damage_parts` has worked out. A forecast notes the `least` that its weapon deals.
    """

    attacker: int
    target: int
    strike: Strike
    options: Options
    facts: set[str]
    test: Test
    wielder: Profile
    victim: Profile
    damages: dict[tuple[bool, frozenset[str], int], list[Damage]] = {}
    least: int = 0

    @property
    def origin(self) -> Origin:
        return self.strike.origin or Origin(self.attacker, self.strike.name)


def take_aim(
    run: Run, attacker: int, target: int, strike: Strike, options: Options, opportunity: bool = False
) -> Aim:
    wielder, victim = run.profile(attacker), run.profile(target)
    if "two-handed" in options.facts or "two-handed" in strike.properties:
        strike = strikes.in_two_hands(run.rules, strike)
        if "holds-shield" in wielder.tags and not run.quiet:
            hands.warn_of_a_shield(run, attacker, strike.name)
        if not run.quiet:
            hands.remind_of_the_grip(run, attacker, strike.name)
    if run[attacker].conditions:
        strike = imbuing.imbued(run, attacker, strike)
    on_map = position.distance(run.state, run[attacker], run[target])
    facts, feet = _facts(run, attacker, target, strike, options, on_map)
    ours, theirs = sight.view(run, attacker, target, feet), sight.view(run, target, attacker, feet)
    wielder, victim = sight.as_sensing(wielder, feet), sight.as_sensing(victim, feet)
    facts.update([ours.light, "unseen"] if theirs.light == "dark" else [ours.light])
    facts |= _who_sees(ours, theirs)
    facts.update(strikes.facts_of(wielder, strike), ["opportunity"] if opportunity else ())
    parts = strikes.to_hit(wielder, strike)
    own = wielder.find("attack", facts, victim, target, strike.properties)
    hints = [each for each in own if each.modifier.effect == "remind"]
    parts += d20.effect_parts(run, attacker, [each for each in own if each not in hints] if hints else own)
    if victim.affects("attacked"):
        from_its_side = facts - _who_sees(ours, theirs) | _who_sees(theirs, ours)
        from_its_side.update(["enemy"] if run[target].opposes(run[attacker]) else ())
        effects = without_ignored(victim.find("attacked", from_its_side, wielder, attacker), own)
        parts += d20.effect_parts(run, attacker, effects, "target ")
    penalty = run.rules.attacks.multi_attack_penalty * run[attacker].turn.attacks_made
    if penalty and not opportunity:
        parts.append(Part("multi-attack", value=-penalty))
    parts = d20.with_options(parts, attacker, options)
    if not run.quiet and feet is None:
        short_senses.tell_of_reach(run, attacker, target, strike, facts)
    if hints and not run.quiet:
        d20.effect_parts(run, attacker, [each for each in hints if _is_news(run, each, parts)])
    widened = wielder.sheet.crit_range + sum(
        [p.value for p in parts if p.on and p.effect == "critical-range"]
    )
    dc, against = _armor(run, attacker, target, options, own)
    test = Test(
        who=attacker,
        kind="attack",
        what=strike.name,
        title=f"{run[attacker].name} attacks {run[target].name}"
        + (f" with {strike.name}" if strike.name else ""),
        parts=parts,
        dc=dc,
        against=against,
        target=target,
        naturals=run.rules.naturals.attacks,
        critical_from=max(2, run.rules.attacks.critical_from - widened),
        keep=options.keep,
        called=strike.called,
        facts=facts,
    )
    if wielder.affects("damage") and any(
        each.modifier.effect == "halve" and slug(each.name) not in options.ignore
        for each in wielder.find("damage", facts, victim, target)
    ):
        strike = replace(strike, halved=True)
    aim = Aim(attacker, target, strike, options, facts, test, wielder, victim)
    return replace(aim, least=_least_damage(aim)) if run.simulated else aim


def turned_on(run: Run, aim: Aim, target: int) -> Aim:
    """The same attack at another, whom it reaches wherever that one is."""
    options = replace(aim.options, distance=SQUARE_FEET, thrown="ranged" in aim.facts)
    options.adjacent = "adjacent" in aim.facts
    return take_aim(run, aim.attacker, target, aim.strike, options, "opportunity" in aim.facts)


def _who_sees(own: sight.View, other: sight.View) -> frozenset[str]:
    return _SEEING[own.sees, other.sees]


def scene_of(run: Run, aim: Aim, moment: Moment, key: str, roll: Roll | None = None) -> Scene:
    """A moment of the attacker's, or of its target's."""
    facts = aim.facts | d20.edge_facts(run, aim.test)
    if roll and roll.outcome == "crit":
        facts.add("critical")
    if moment == "attacking" and aim.test.named("disadvantage"):
        facts.add("hindered")
    who, other = (aim.target, aim.attacker) if moment in _OF_THE_TARGET else (aim.attacker, aim.target)
    scene = Scene(moment, who, other, facts, key, about="" if roll else aim.test.title, roll=roll)
    if moment in ("hit", "miss"):
        scene.values = {"attack_mod": aim.wielder.numbers[next(filter(facts.__contains__, ABILITIES), "mod")]}
    if moment in ("hit", "miss", "struck") and (parts := aim.strike.attack.damage):
        scene.damage_type = parts[0].type
    if moment == "hit" and (aim.strike.called is not None or run.asker.called):
        scene.fatal = _is_fatal(run, aim, _called_parts(run, aim), scene.damage_type)
    elif moment == "hit" and aim.least and aim.least >= (run[aim.target].health.hp or 0):
        scene.fatal = _is_fatal(run, aim, [Damage(str(aim.least))], scene.damage_type)
    return scene


def amount_on_the_line(run: Run, aim: Aim) -> int | None:
    """The 13 of `fire bolt ogre 22 13`, where one number stands for all of this hit's damage."""
    line = run.asker.called
    if line is None or line.who != aim.attacker or len(line.amounts) != 1 or aim.strike.attack.damage[1:]:
        return None
    return line.amounts[0]


def _called_parts(run: Run, aim: Aim) -> Sequence[Damage]:
    """The damage that came with a called hit, or that the line has for this shot."""
    if aim.strike.called is not None:
        return aim.strike.extra
    amount = amount_on_the_line(run, aim)
    return () if amount is None or aim.strike.halved else [Damage(str(amount), "")]


def _least_damage(aim: Aim) -> int:
    """What the weapon's own dice deal on their lowest faces, or 0 if that depends on more than the aim."""
    own = aim.strike.attack
    if not own.damage or own.variants or aim.strike.halved:
        return 0
    return parse_dice(damage_parts(aim, False, frozenset())[0].dice).bounds[0]


def _is_fatal(run: Run, aim: Aim, parts: Sequence[Damage], own_type: str) -> bool:
    """Anything that might keep the target up, such as a trigger of its own, leaves it in doubt."""
    target = run[aim.target]
    if target.health.hp is None or not all(e.dice.isdecimal() for e in parts):
        return False
    if target.label.death_saves or target.form or aim.options.shares or _may_stay_up(run, aim):
        return False
    taken = (mitigate(aim.victim, int(e.dice), e.type or own_type, aim.facts, "full")[0] for e in parts)
    return sum(taken) >= target.health.hp + target.health.temp_hp


def _may_stay_up(run: Run, aim: Aim) -> bool:
    """A trigger that waits for a word on the line, as a knock-out does, counts only with that word."""
    unsaid = set(run.rules.circumstances) - aim.options.facts
    waiting = (each for moment in _BEFORE_A_FALL for each in aim.victim.triggers.get(moment, ()))
    return any(unsaid.isdisjoint(each.trigger.when) for each in waiting)


def of_the_weapon(aim: Aim, moment: str) -> list[HeldTrigger]:
    """The triggers of its properties, which only an attack with it sets off."""
    found = []
    for name, number in aim.strike.properties.items():
        rule = aim.wielder.rules.item_property(name)
        if (
            rule.triggers
            and any(each.at == moment for each in rule.triggers)
            and name not in aim.options.ignore
        ):
            held = Held(name, bound(rule, aim.wielder.numbers), number)
            found += [HeldTrigger(held, each) for each in held.feature.triggers if each.at == moment]
    return found


def all_parts(aim: Aim, extra: Extra, critical: bool) -> list[Damage]:
    """The attack's own damage, and then what features add."""
    own = damage_parts(aim, critical, frozenset())
    return own + [part for _, more in feature_damage(aim, extra, own, critical) for part in more]


def feature_damage(
    aim: Aim, extra: Iterable[tuple[Cue, Damage]], own: list[Damage], critical: bool
) -> list[tuple[Cue, list[Damage]]]:
    """What each feature adds to a hit, its like dice together. With no type it has the weapon's."""
    factor = aim.wielder.rules.attacks.critical_dice if critical else 1
    found: dict[tuple[str, int], tuple[Cue, tuple[Damage, ...]]] = {}
    for cue, part in extra:
        if cue.name not in aim.options.ignore:
            first, parts = found.get((cue.name, cue.owner), (cue, ()))
            found[cue.name, cue.owner] = first, (*parts, part)
    own_type = own[0].type if own else ""
    return [(cue, list(_together(parts, own_type, factor))) for cue, parts in found.values()]


@lru_cache(maxsize=1024)
def _together(parts: tuple[Damage, ...], own_type: str, factor: int) -> tuple[Damage, ...]:
    kinds: dict[str, Dice] = {}
    for part in parts:
        kind = part.type or own_type
        kinds[kind] = summed(kinds.get(kind, Dice()), parse_dice(part.dice))
    return tuple(Damage(str(dice.times(factor)), kind) for kind, dice in kinds.items())


def _is_news(run: Run, hint: Effect, parts: list[Part]) -> bool:
    """A group is told once, and nobody is told of a way to an advantage that would add nothing."""
    if any(type(each) is Said and each.text.endswith(d20.wording(hint)) for each in run.events):
        return False
    feature = run.rules.feature(hint.name)
    gives = {each.effect for each in feature.modifiers} if feature else set()
    has_it = any(part.on and part.effect == "advantage" for part in parts)
    return not (has_it and run.rules.advantage.mode == "cancel" and gives == {"advantage", "remind"})


def _armor(
    run: Run, attacker: int, target: int, options: Options, own: list[Effect]
) -> tuple[int | None, str]:
    ac, (cover, bonus) = stats.armor_class(run.profile(target)), sight.cover(run, target, attacker, options)
    if cover == sight.TOTAL_COVER:
        targeting.warn_of_total_cover(run, target)
    if ac is None:
        return None, ""
    if bonus and f"{cover}-cover" in ignored_by(own):
        bonus = 0
    return ac + bonus, f"AC {ac}+{bonus} {cover} cover" if bonus else f"AC {ac}"


def _facts(
    run: Run, attacker: int, target: int, strike: Strike, options: Options, on_map: int | None
) -> tuple[set[str], int | None]:
    """With how far apart the two are at the least, if anything is known of that."""
    attack = strike.attack
    feet = on_map if options.distance is None else options.distance
    too_far = feet is not None and feet > max(SQUARE_FEET, strikes.reach(run.profile(attacker), strike))
    throws = attack.range is not None and (
        too_far or options.adjacent is False or "long-range" in options.facts
    )
    ranged = attack.reach is None or options.thrown or throws
    adjacent = options.adjacent
    if adjacent is None:
        adjacent = not ranged if feet is None else feet <= SQUARE_FEET
    facts = {"attack", "ranged" if ranged else "melee", "spell" if attack.spell else "weapon", *options.facts}
    if run[attacker].conditions:
        facts.update(sight.lost_sources(run, attacker))
        facts.update(far(e.source) for e in run[attacker].conditions if position.is_far(run.state, e, target))
    facts.update(strikes.MATERIALS.intersection(strike.properties))
    magical = attack.magical or attack.spell or bool(strike.weapon and strike.weapon.bonus > 0)
    flags = {
        "adjacent": adjacent,
        "magical": magical or bool(strike.origin and strike.origin.magical),
        "two-handed": "two-handed" in strike.properties,
        "long-range": ranged and feet is not None and feet > (attack.range or feet),
        "mapped": on_map is not None,
        "own-turn": run.state.active == attacker,
        "captive": bool(run[target].conditions) and run[target].is_held_by(attacker),
    }
    if ranged:
        if on_map is not None:
            beside = position.neighbours(run, attacker)
        else:
            beside = [run[target]] if adjacent else []
        flags["crowded"] = any(_spoils_aim(run, attacker, foe.id) for foe in beside)
    if on_map is not None:
        side = run[attacker].label.side
        flags["ally-near"] = any(
            c.id != attacker and c.label.side == side for c in position.neighbours(run, target)
        )
    if feet is not None and ranged:
        targeting.check_range(run, attacker, target, feet, attack.long_range or attack.range or feet, "range")
    elif feet is not None and too_far:
        targeting.check_range(run, attacker, target, feet, SQUARE_FEET, "reach")
    elif on_map and attack.reach == 0 and "opportunity" not in facts:
        targeting.check_range(run, attacker, target, feet or 0, 0, "reach")
    elif "long-range" in options.facts and attack.range:
        feet = attack.range + SQUARE_FEET
    facts.update([fact for fact, true in flags.items() if true])
    return facts, feet


def _spoils_aim(run: Run, archer: int, foe: int) -> bool:
    return (
        run[foe].opposes(run[archer]) and not run.profile(foe).incapacitated and sight.sees(run, foe, archer)
    )


def damage_effects(aim: Aim, critical: bool) -> list[Effect]:
    facts = aim.facts | {"critical"} if critical else aim.facts
    if aim.wielder.affects("damage") and (edge := d20.edge(aim.wielder.rules.advantage.mode, aim.test)):
        facts = facts | {"advantage" if edge > 0 else "disadvantage"}
    effects = aim.wielder.find("damage", facts, aim.victim, aim.target, aim.strike.properties)
    marks = aim.victim.find("damaged", facts, aim.wielder, aim.attacker)
    effects += [effect for effect in marks if isinstance(effect.modifier.value, str)]
    effects = [effect for effect in effects if slug(effect.name) not in aim.options.ignore]
    return weapon_dice.with_larger_dice(effects) if "die" in aim.wielder.verbs else effects


def least_face(aim: Aim, critical: bool) -> int:
    """What each of a hit's damage dice counts as, at the least."""
    effects = damage_effects(aim, critical) if "least-face" in aim.wielder.verbs else ()
    return max((each.number for each in effects if each.modifier.effect == "least-face"), default=0)


def loses_dice(aim: Aim) -> bool:
    """Dice that come off a hit leave it at least 1."""
    values = (each.modifier.value for each in damage_effects(aim, False) if each.modifier.effect == "add")
    return any(isinstance(value, str) and parse_dice(value).bounds[1] < 0 for value in values)


def damage_parts(aim: Aim, critical: bool, unasked: frozenset[str]) -> list[Damage]:
    """Each part of a hit's damage, with its dice as they are to be rolled."""
    key = (critical, unasked, d20.edge(aim.wielder.rules.advantage.mode, aim.test))
    if key not in aim.damages:
        aim.damages[key] = _damage_parts(aim, critical, unasked)
    return aim.damages[key].copy()


def _damage_parts(aim: Aim, critical: bool, unasked: frozenset[str]) -> list[Damage]:
    rules, strike = aim.wielder.rules, aim.strike
    parts = [(parse_dice(part.dice), part.type) for part in _chosen_damage(aim, unasked)]
    effects = damage_effects(aim, critical)
    if parts:
        steps = sum([effect.number for effect in effects if effect.modifier.effect == "die-step"])
        dice = strikes.with_own_die(
            aim.wielder, strike, _stepped(parts[0][0], steps, rules.attacks.die_steps)
        )
        kind = parts[0][1]
        if "either-type" in aim.wielder.verbs:
            kind = weapon_dice.best_type(aim.victim, kind, effects, aim.facts)
        parts[0] = (dice.plus(strikes.damage_bonus(aim.wielder, strike)), kind)
        if strikes.is_deadly(aim.wielder, strike):
            own = len(parts) - len(strike.extra)
            parts[:own] = [(dice.times(2), kind) for dice, kind in parts[:own]]
    for effect in effects:
        if effect.modifier.effect == "add":
            value, kind = effect.modifier.value, effect.modifier.type or (parts[0][1] if parts else "")
            if isinstance(value, str) and parts and parse_dice(value).bounds[1] < 0:
                parts[0] = (summed(parts[0][0], parse_dice(value)), parts[0][1])
            elif isinstance(value, str):
                parts.append((parse_dice(value).times(effect.level if effect.modifier.scaled else 1), kind))
            elif parts and kind == parts[0][1]:
                parts[0] = (parts[0][0].plus(effect.number), kind)
            else:
                parts.append((Dice(flat=effect.number), kind))
    factor = rules.attacks.critical_dice if critical else 1
    parts = [(dice.times(factor), kind) for dice, kind in parts]
    if effects and parts:
        parts[0] = (weapon_dice.with_more(parts[0][0], effects), parts[0][1])
    return [Damage(str(dice), kind) for dice, kind in parts]


def _chosen_damage(aim: Aim, unasked: frozenset[str]) -> list[Damage]:
    attack, parts = aim.strike.attack, list(aim.strike.attack.damage)
    if attack.variants:
        chosen = {
            *unasked,
            *aim.options.variants,
            *aim.wielder.conditions,
            *aim.facts.intersection(("two-handed", "ranged")),
        }
        if d20.edge(aim.wielder.rules.advantage.mode, aim.test) > 0:
            chosen.add("advantage")
        if attack.reach is not None and "ranged" in aim.facts:
            # A second hand adds nothing to a throw.
            chosen.discard("two-handed")
        for variant in sorted(attack.variants, key=lambda each: each.extra):
            if slug(variant.name) in chosen - aim.options.ignore:
                parts = [*parts, *variant.damage] if variant.extra else list(variant.damage)
    first = parts[0].type if parts else ""
    return parts + [Damage(part.dice, part.type or first) for part in aim.strike.extra]


def _stepped(dice: Dice, steps: int, ladder: tuple[int, ...]) -> Dice:
    if not steps:
        return dice
    top = len(ladder) - 1
    pools = [
        replace(pool, sides=ladder[max(0, min(top, ladder.index(pool.sides) + steps))])
        if pool.sides in ladder
        else pool
        for pool in dice.pools
    ]
    return Dice(tuple(pools), dice.flat)
