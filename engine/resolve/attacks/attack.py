"""An attack from the aim to its last rider, with each of its moments."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.dice import parse_dice
from engine.record.action import Damage, Moment
from engine.record.events import TurnUseSet
from engine.resolve.attacks import (
    attack_roll,
    called_damage,
    defences,
    face_tricks,
    masteries,
    missing_dice,
    recall,
    weapon_dice,
)
from engine.resolve.attacks.attack_odds import AttackOdds, block_does_more, dodge_does_harm, dodge_outlook
from engine.resolve.attacks.attack_roll import Aim
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import d20, hands, knowing, listening, marks, scores, stats, triggers
from engine.resolve.core.holdings import HeldTrigger
from engine.resolve.core.offers import ASKED
from engine.resolve.core.options import Options
from engine.resolve.core.rolls import Roll, Test
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Scene, cue_of, damage_values
from engine.resolve.effects import afflict, damage, damage_rolls, reminders, save_effects, untyped
from engine.resolve.effects.damage import Harm
from engine.text import in_words, slug


def attack(
    run: Run, attacker: int, target: int, strike: Strike, options: Options, opportunity: bool = False
) -> bool:
    """Resolve one attack that is already paid for, and return whether it hit."""
    run.make_rolls_due()
    key, lent = run.key(f"attack:{attacker}>{target}"), run.lent
    if run[target].dead:
        run.warn(f"{run[target].name} is already dead.", target)
    strike = masteries.with_mastery(run, attacker, strike)
    aim, scene = recall.take_aim(run, attacker, target, strike, options, opportunity), None
    for moment in ("attacking", "targeted"):
        who = attacker if moment == "attacking" else target
        extra = attack_roll.of_the_weapon(aim, moment) if moment == "attacking" else _dodging(run, aim)
        if extra or (moment in run.heard_of[who] and listening.is_awake(run, moment, who, aim.facts)):
            scene = recall.fire(run, attack_roll.scene_of(run, aim, moment, key), extra)
            if scene.redirected is not None:
                aim, scene = attack_roll.turned_on(run, aim, scene.redirected), None
                break
            if scene.settled:
                break
            if scene.fired:
                aim = recall.take_aim(run, attacker, target, strike, options, opportunity)
    if scene and scene.settled:
        run.say(f"{scene.stopped_by} stops {run[attacker].name}'s attack", attacker, target)
        hit = False
    elif scene and scene.decoy:
        hit = _at_a_decoy(run, aim, scene, key)
    else:
        hit = _make(run, aim, bool(scene and defences.DODGE in scene.fired), key)
    run.lent = lent
    if hit and strike.cleave is not None:
        attack(run, attacker, strike.cleave, masteries.follow_through(run, attacker, target, strike), options)
    elif hit and run[attacker].sheet.masteries and not run.quiet:
        masteries.remind(run, attacker, target, strike)
    return hit


def _dodging(run: Run, aim: Aim) -> list[HeldTrigger]:
    """Its odds are worked out only where somebody will be asked."""
    if not (held := defences.dodging(run, aim)):
        return held
    if not run.quiet:
        defences.recall_the_step(run, aim)
    if run.asker.asking == "script" or run[aim.target].habit(defences.DODGE) not in ASKED:
        return held
    if (says := dodge_outlook(run, aim)) is None:
        return held if run.options.names(defences.DODGE, aim.target) else []
    needless = block_does_more(run, aim) if aim.strike.called else dodge_does_harm(run, aim)
    return [replace(each, trigger=replace(each.trigger, says=says), needless=needless) for each in held]


def _make(run: Run, aim: Aim, dodging: bool, key: str) -> bool:
    target = aim.target
    if run.stakes is not None and aim.strike.called is None:
        odds = AttackOdds(run, aim, dodging, _unasked(run, aim))
        run.stakes.append(replace(d20.stake(run, aim.test), odds=odds, odds_at_ac=odds))
    if dodging:
        result, dodge = defences.against_a_dodge(run, aim, f"{key}:roll")
    else:
        result, dodge = d20.roll(run, aim.test, f"{key}:roll"), None
    d20.verdict(run, result, f"{run[target].name}'s AC is unknown")
    stopped_by = ""
    if result.succeeded and not dodging and (run.hears("about-to-be-hit", target) or run.options.reactions):
        aim, stopped_by = defences.answer_the_hit(run, aim, result)
        target = aim.target
    d20.tell(run, result, target, tone="action")
    if result.test.called is not None and not run.quiet:
        _remind_of_the_edge(run, result.test)
    if dodge is not None:
        run.say(f"{dodge.test.title}: {dodge}", target)
    share = aim.options.shares.get(target)
    if stopped_by and share in (None, "none"):
        run.say(f"{stopped_by} stops the hit", target)
        _note_attack(run, aim, result, key)
        return False
    hit = result.succeeded if share is None else share != "none"
    if share is not None:
        run.say(f"{run[target].name}'s result is overruled: {share}", target)
    # What the hit brings is settled first, since a condition that brings it may end with this very attack.
    scene = _result(run, aim, "hit" if hit else "miss", result, key)
    again_at = _note_attack(run, aim, result, key)
    if hit:
        _land(run, aim, result, scene, key)
    else:
        if aim.strike.attack.half and share is None:
            _splash(run, aim, key)
        if scene:
            triggers.take_steps(run, cue_of(aim.origin, target, scene), aim.strike.attack.miss)
    if dodge is not None:
        defences.after_dodge(run, aim, dodge.succeeded)
    if again_at is not None:
        attack(run, aim.attacker, again_at, replace(aim.strike, called=None), aim.options.aside())
    return hit


def _remind_of_the_edge(run: Run, test: Test) -> None:
    """A called total is final, so only its roller knows whether the second die was rolled."""
    extra = d20.edge(run.rules.advantage.mode, test)
    kind = "advantage" if extra > 0 else "disadvantage"
    reasons = dict.fromkeys(in_words(name) for name in test.named(kind) if name != "GM")
    if extra and reasons and run.asker.asking != "script":
        told = f"{run[test.who].name} had {kind} ({', '.join(reasons)})"
        run.remind(f"{told}. The call is taken to include it.", test.who)


def _splash(run: Run, aim: Aim, key: str) -> None:
    """Half of its own dice, with nothing that only a hit adds."""
    harm = damage.roll_harm(run, key, aim.strike.attack.damage, aim.strike.name, aim.attacker)
    harm = damage_rolls.as_bent(run, harm, aim.attacker, aim.target, aim.facts, key)
    damage.hurt(run, aim.target, harm, aim.attacker, aim.facts, "half")


def _at_a_decoy(run: Run, aim: Aim, scene: Scene, key: str) -> bool:
    assert scene.decoy is not None
    ac, cue, steps = scene.decoy
    test = replace(aim.test, dc=ac, against=f"a decoy's AC {ac}")
    result = d20.roll(run, test, f"{key}:roll")
    d20.tell(run, result, aim.target, tone="action")
    _note_attack(run, aim, result, key)
    triggers.take_steps(run, cue, steps if result.succeeded else ())
    return False


def _unasked(run: Run, aim: Aim) -> frozenset[str]:
    """The variants that its attacker's wounds, or their own facts, pick."""
    if not (variants := aim.strike.attack.variants):
        return frozenset()
    creature, cue = run[aim.attacker], cue_of(aim.origin, aim.target)
    names = {slug(each.name) for each in variants if each.when and knowing.holds(run, cue, each.when)}
    hp, most = creature.health.hp, stats.max_hp(run.profile(creature.id), creature) or 0
    return frozenset(names | {"bloodied"} if hp is not None and hp * 2 <= most else names)


def _result(run: Run, aim: Aim, moment: Moment, result: Roll, key: str) -> Scene | None:
    own = aim.strike.attack.hit if moment == "hit" else aim.strike.attack.miss
    if moment not in run.heard and not own:
        return None
    of_the_weapon = attack_roll.of_the_weapon(aim, moment)
    heard = moment in run.heard_of[aim.attacker]
    if not (own or of_the_weapon or (heard and listening.is_awake(run, moment, aim.attacker, aim.facts))):
        return None
    scene = attack_roll.scene_of(run, aim, moment, key, result)
    if own and moment == "hit":
        triggers.join_the_hit(run, cue_of(aim.origin, aim.target, scene), own)
    return recall.fire(run, scene, of_the_weapon)


def _note_attack(run: Run, aim: Aim, result: Roll, key: str) -> int | None:
    """Returns whom it must be made at again, if anyone."""
    attacker, strike, again_at = aim.attacker, aim.strike, None
    for moment in ("attack", "attacked"):
        who = attacker if moment == "attack" else aim.target
        if moment in run.heard_of[who] and listening.is_awake(run, moment, who, aim.facts):
            scene = attack_roll.scene_of(run, aim, moment, f"{key}:{moment}", result)
            again_at = recall.fire(run, scene).redirected
    if run.rules.attacks.multi_attack_penalty and run.in_combat and "opportunity" not in aim.facts:
        turn = run[attacker].turn
        run.emit(TurnUseSet(attacker, replace(turn, attacks_made=turn.attacks_made + 1)))
    if strike.properties:
        _note_loading(run, attacker, strike)
    if (
        run[attacker].turn.marks
        and attacker != run.state.active
        and strike.name in hands.dropped(run, attacker)
    ):
        run.warn(f"{run[attacker].name} dropped {strike.name}, and picks it up only on its turn.", attacker)
    return again_at


def _note_loading(run: Run, attacker: int, strike: Strike) -> None:
    for rule in map(run.rules.item_property, strike.properties):
        fired = f"{marks.THIS_ACTION if rule.reloads else ''}fired:{slug(strike.name)}"
        if rule.once_per_turn and marks.mark(run, attacker, fired):
            often = "for each action" if rule.reloads else "a turn"
            run.warn(f"{strike.name or 'A loading weapon'} can be fired only once {often}.", attacker)


def _land(run: Run, aim: Aim, result: Roll, scene: Scene | None, key: str) -> None:
    attacker, target, attack = aim.attacker, aim.target, aim.strike.attack
    critical, dealt = result.outcome == "crit", {}
    extra = missing_dice.still_to_roll(run, aim, critical, scene.extra, key) if scene else ()
    harm, within = called_damage.harm_of(
        run, aim, critical, extra, key, lambda: _rolled_damage(run, aim, critical, extra, key)
    )
    if harm:
        facts = aim.facts | within | {"critical"} if critical else aim.facts | within
        guards: Iterable[HeldTrigger] = defences.blocking(run, aim)
        dealt = damage.suffer(run, target, harm, attacker, facts, aim.options.shares.get(target), key, guards)
        if "" in harm.amounts:
            untyped.remind_of_defences(run, target, harm, facts)
    if not run.quiet:
        reminders.after_hit(run, attacker, target, attack, aim.facts)
    if (attack.conditions or attack.save) and not run[target].dead:
        cue = cue_of(aim.origin, target).at(target, damage_values(dealt))
        for condition in attack.conditions:
            afflict.inflict(run, target, condition, cue)
        if attack.save:
            save_effects.rider(run, target, attack.save, cue, aim.options.aside(), key)
    if scene:
        if scene.afterwards:
            scene.values |= damage_values(dealt)
        for cue, step in scene.afterwards:
            triggers.take_steps(run, cue, [step])
        # These cues refer back to the scene, a cycle that would be left to the garbage collector.
        scene.extra, scene.afterwards = [], []
    if "struck" in run.heard_of[target] and listening.is_awake(run, "struck", target, aim.facts):
        struck = attack_roll.scene_of(run, aim, "struck", f"{key}:struck", result)
        triggers.fire(run, replace(struck, values=damage_values(dealt)))


def _is_a_total(run: Run, key: str) -> bool:
    answer = run.asker.used.get(f"{key}:damage0")
    return answer is not None and answer.total is not None


def _rolled_damage(
    run: Run, aim: Aim, critical: bool, extra: Iterable[tuple[Cue, Damage]], key: str
) -> Harm | None:
    """The weapon's dice, and then one roll for each feature."""
    attacker, strike = aim.attacker, aim.strike
    parts = attack_roll.damage_parts(aim, critical, _unasked(run, aim))
    if not strike.name and not strike.attack.damage:
        title = f"Damage to {run[aim.target].name}" + (", a critical hit" if critical else "")
        parts.insert(0, Damage(run.amount(f"{key}:amount", title, attacker)))
    if not parts and not extra:
        return None
    least, noted = attack_roll.least_face(aim, critical), bool(strike.attack.explodes or strike.attack.leaps)
    title = strike.name or f"{run[attacker].name}'s attack"
    harm = damage.roll_harm(run, key, parts, title, attacker, least, noted)
    if harm.faces:
        own = len(parse_dice(parts[0].dice).sides)
        harm = replace(harm, faces=tuple(replace(each, own=n < own) for n, each in enumerate(harm.faces)))
    if noted and parts:
        harm = face_tricks.by_its_faces(run, key, harm, parts[0], strike, attacker)
    if parts and not any(harm.amounts.values()) and attack_roll.loses_dice(aim):
        harm = Harm(harm.amounts | {parts[0].type: 1}, f"{harm.working}, at least 1")
    if run.asker.asking != "script" and not _is_a_total(run, key):
        scores.require(run, attacker, scores.unknown_in(run, aim.test))
    if not run.quiet and run[attacker].sheet.unknown_scores and not _is_a_total(run, key):
        scores.require_for_damage(run, attacker, aim.facts, attack_roll.damage_effects(aim, critical))
    if parts and "reroll" in aim.wielder.verbs:
        effect = weapon_dice.rerolling(attack_roll.damage_effects(aim, critical))
        harm = weapon_dice.rerolled(run, key, harm, parts[0], effect, attacker) if effect else harm
    for cue, more in attack_roll.feature_damage(aim, extra, parts, critical) if extra else ():
        harm = harm.plus(damage.roll_harm(run, cue.key(key), more, cue.title, cue.owner, least), cue.called)
    facts = aim.facts | {"critical"} if critical else aim.facts
    harm = damage_rolls.as_bent(run, harm, attacker, aim.target, facts, key)
    return damage_rolls.halved(run, harm) if strike.halved else harm
