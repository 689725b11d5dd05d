"""What answers an attack. Dodge and Block are settings, which come to their moments as triggers."""

from msgspec.structs import replace

from engine.record.action import Feature, Step, Trigger
from engine.record.creature import Condition
from engine.resolve.attacks import attack_roll
from engine.resolve.attacks.attack_roll import Aim
from engine.resolve.attacks.strikes import reach
from engine.resolve.core import d20, hands, marks, position, saving, sight, stats, triggers
from engine.resolve.core.holdings import Held, HeldTrigger
from engine.resolve.core.options import Options
from engine.resolve.core.rolls import Roll, Test, judge
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Scene
from engine.resolve.effects import afflict
from engine.resolve.placing import forced
from engine.terms import SQUARE_FEET
from engine.text import in_words, listed, slug

DODGE, BLOCK = "dodge", "block"
_NOTHING = Feature()


def _reaction(
    run: Run, aim: Aim, name: str, trigger: Trigger, costs_reaction: bool, lacks: str
) -> HeldTrigger:
    if not (lacks or costs_reaction) and aim.victim.incapacitated:
        lacks = "it has no reaction"
    trigger = replace(trigger, choice=True, cost=("reaction",) if costs_reaction else ())
    return HeldTrigger(Held(name, _NOTHING), trigger, lacks)


def dodging(run: Run, aim: Aim) -> list[HeldTrigger]:
    """Declared before the attack is rolled."""
    rule, target = run.rules.dodge, run[aim.target]
    if not rule.enabled and DODGE not in run.options.reactions:
        return []
    will_block = target.habit(BLOCK) == "always" and not cannot_block(run, aim)
    if will_block and DODGE not in target.label.habits and not run.options.names(DODGE, aim.target):
        return []  # The two share a reaction, and it is spoken for.
    lacks = "" if rule.enabled else "they have no Dodge reaction"
    if aim.victim.deaf and not sight.sees(run, aim.target, aim.attacker):
        lacks = "it can neither see nor hear the attacker"
    return [_reaction(run, aim, DODGE, Trigger("targeted"), rule.costs_reaction, lacks)]


def blocking(run: Run, aim: Aim) -> list[HeldTrigger]:
    rule = run.rules.block
    if not rule.enabled and BLOCK not in run.options.reactions:
        return []
    value, working = block_value(run, aim)
    stops = Trigger("about-to-take-damage", (Step(reduce=str(value)),), says=working)
    return [_reaction(run, aim, BLOCK, stops, rule.costs_reaction, cannot_block(run, aim))]


def answer_the_hit(run: Run, aim: Aim, attack: Roll) -> tuple[Aim, str]:
    """The hit is judged again after each trigger that raises AC, or that turns it on another.

    Also returns what has stopped it, if anything has, so that it neither lands nor misses.
    """
    scene, who = attack_roll.scene_of(run, aim, "about-to-be-hit", attack.key, attack), aim.target
    counted = stats.armor_class(run.profile(who)) or 0

    def judge_again(cue: Cue) -> None:
        nonlocal counted
        test, ac = attack.test, (stats.armor_class(run.profile(who)) or 0) + scene.ac
        bonus, counted = ac - counted, ac
        if test.dc is None and attack.succeeded:
            told = f"if {cue.title} turns the hit, overrule it with none="
            run.remind(f"{run[who].name}'s AC is unknown: {told}.", who)
        elif bonus and test.dc is not None:
            stands = attack.succeeded and not attack.turns_with(-bonus)
            d20.decide(run, attack, stands, test.dc + bonus, f"{test.against}{bonus:+} {cue.title}")
        scene.settled = bool(scene.stopped_by) or not attack.succeeded or scene.redirected is not None

    scene.after_each = judge_again
    if (onto := triggers.fire(run, scene).redirected) is None:
        if scene.fired and not (attack.succeeded or scene.stopped_by) and "rolled" in run.heard:
            _answer_the_miss(run, attack)
        return aim, scene.stopped_by
    aim = attack_roll.turned_on(run, aim, onto)
    attack.test = replace(aim.test, parts=attack.test.parts)
    if attack.total is not None:
        attack.outcome = judge(attack.test, attack.natural, attack.total)
    d20.verdict(run, attack, f"{run[onto].name}'s AC is unknown")
    d20.restate(run, attack)
    return aim, ""


def _answer_the_miss(run: Run, attack: Roll) -> None:
    """What overrules a roll had no miss to answer until now. What only adds to one has had its moment."""
    cues = _choices_left(run, attack, "turned")
    triggers.play(run, [cue for cue in cues if any(step.outcome or step.face for step in cue.trigger.do)])


def _choices_left(run: Run, attack: Roll, since: str) -> list[Cue]:
    test = attack.test
    facts = {*test.facts, *d20.edge_facts(run, test)}
    scene = Scene("rolled", test.who, test.target, facts, f"{attack.key}:{since}", test=test, roll=attack)
    cues = triggers.cues_of(run, scene)
    return [cue for cue in cues if cue.trigger.choice and (cue.owner, cue.name) not in run.reacted]


def dodge_test(run: Run, aim: Aim, attack_total: int | None) -> Test:
    """The Dodge as a save whose DC is the attack's total."""
    rule, aside = run.rules.dodge, run.options.aside()
    dc = None if attack_total is None else attack_total + (not rule.wins_ties)
    options = Options(aside.advantage, aside.disadvantage, cover=aim.options.cover, ignore=aside.ignore)
    test = saving.save_test(run, aim.target, rule.ability, dc, options, kind="dodge", source=aim.attacker)
    test.naturals = rule.naturals
    return test


def against_a_dodge(run: Run, aim: Aim, key: str) -> tuple[Roll, Roll]:
    """The attack and the Dodge. Where AC does not count, what could turn the attack is offered after both."""
    waits = run.rules.dodge.replaces_ac
    attack = d20.roll(run, replace(aim.test, idle=waits), key)
    result = _dodge(run, aim, attack)
    if waits and "rolled" in run.heard and None not in (attack.total, result.total):
        _turn_the_attack(run, attack, result)
    return attack, result


def _turn_the_attack(run: Run, attack: Roll, dodge: Roll) -> None:
    # Only the totals are compared. A Dodge that its own natural or a feature decided cannot be turned.
    if dodge.succeeded != ((attack.total or 0) < (attack.test.dc or 0)):
        return
    attack.test = replace(attack.test, idle=False, naturals=False)
    cues, before = _choices_left(run, attack, "dodged"), attack.total or 0
    triggers.play(run, cues)
    if cues and cues[0].scene.fired and dodge.test.dc is not None:
        dc = dodge.test.dc + (attack.total or 0) - before
        d20.decide(run, dodge, not attack.succeeded, dc, f"DC {dc}")


def _dodge(run: Run, aim: Aim, attack: Roll) -> Roll:
    """Roll the Dodge, which decides the attack in place of AC."""
    result = d20.roll(run, dodge_test(run, aim, attack.total), f"{attack.key}:dodge")
    if result.outcome is None:
        d20.decide(run, result, not attack.succeeded)
    if not (result.succeeded or run.rules.dodge.replaces_ac):
        return result
    to_beat = None if result.total is None else result.total + run.rules.dodge.wins_ties
    d20.decide(run, attack, not result.succeeded, to_beat, against="a Dodge")
    return result


def after_dodge(run: Run, aim: Aim, dodged: bool) -> None:
    rule = run.rules.dodge
    if run[aim.target].dead:
        return
    if not dodged and (rule.distance or rule.failure):
        run.say(f"{run[aim.target].name} pays for the failed Dodge", aim.target)
    if rule.distance:
        (forced.free_step if dodged else forced.push)(run, aim.target, aim.attacker, rule.distance)
        if not run.quiet and _is_left_apart(run, aim, dodged):
            marks.mark(run, aim.attacker, _parted_mark(run, aim))
    if rule.failure and not dodged:
        afflict.afflict_unless_immune(run, aim.target, Condition(rule.failure))


def _is_left_apart(run: Run, aim: Aim, dodged: bool) -> bool:
    """Of two who were adjacent, where no map will remember it. Those in a hold move together."""
    attacker, target, profile = run[aim.attacker], run[aim.target], run.profile(aim.target)
    if "adjacent" not in aim.facts or position.distance(run.state, attacker, target) is not None:
        return False
    stays = "immobile" in profile.tags if dodged else profile.find("hindrance", {"push"})
    return not (stays or target.is_held_by(attacker.id) or attacker.is_held_by(target.id))


def _parted_mark(run: Run, aim: Aim) -> str:
    """It lapses when the attacker moves, or the turn passes."""
    return f"parted:{aim.target}:{run.state.round}:{run.state.active}:{run[aim.attacker].turn.moved_feet}"


def recall_the_step(run: Run, aim: Aim) -> None:
    """With no map, a melee attacker is taken to be adjacent, even after a Dodge has moved its target."""
    is_assumed = "adjacent" in aim.facts and aim.options.adjacent is None and aim.options.distance is None
    if not is_assumed or _parted_mark(run, aim) not in run[aim.attacker].turn.marks:
        return
    feet, name = SQUARE_FEET + run.rules.dodge.distance, run[aim.target].name
    where = f"{name}'s Dodge left it {run.state.unit.show(feet)} from {run[aim.attacker].name}"
    if reach(aim.wielder, aim.strike) >= feet:
        run.remind(f"{where}, if it had room. Add far, or the attack is taken as adjacent.", aim.target)
    else:
        run.warn(f"{where}: out of reach, unless it had no room or stepped aside.", aim.target)


def block_value(run: Run, aim: Aim) -> tuple[int, str]:
    """And its working."""
    rule, sheet = run.rules.block, aim.victim.sheet
    ability, proficiency = max(0, sheet.mod(rule.ability)), stats.proficiency(run.rules, sheet)
    single = aim.victim.number("block", ability + proficiency)
    doubled = 0 < rule.doubles_at <= (sheet.level or 0)
    pierced = [
        e.number for e in attack_roll.damage_effects(aim, False) if e.modifier.effect == "pierce-block"
    ]
    value = max(0, (2 * single if doubled else single) - sum(pierced))
    if run.quiet:
        return value, ""
    working = [f"{rule.ability.title()} {ability} + proficiency {proficiency}"]
    if other := single - ability - proficiency:
        names = dict.fromkeys(in_words(each.name) for each in aim.victim.find("block"))
        working.append(f"{other:+} {listed(names)}")
    working += ["doubled"] if doubled else []
    working += [f"{sum(pierced)} ignored"] if pierced else []
    return value, f"less {value}: {', '.join(working)}"


def cannot_block(run: Run, aim: Aim) -> str:
    """Why the target has nothing to block with, if it has not. A stat block's gear is read from its words."""
    rules, sheet = run.rules, aim.victim.sheet
    if not rules.block.enabled:
        return "they have no Block reaction"
    dropped = hands.dropped(run, aim.target)
    wielded = [weapon for weapon in sheet.weapons if weapon.rank > 0 and weapon.name not in dropped]
    properties = [name for weapon in wielded for name in weapon.properties]
    shielded = "shield" in sheet.ac_note.casefold() or any(
        rules.item_property(name).blocks_missiles for name in properties
    )
    if "ranged" in aim.facts and rules.block.missiles == "never":
        return "missiles cannot be blocked"
    if "ranged" in aim.facts and rules.block.missiles == "shield" and not shielded:
        return "only a shield blocks missiles"
    if shielded or not rules.block.needs_weapon:
        return ""
    armed = wielded or (not dropped and any(slug(action.name) in rules.weapons for action in sheet.actions))
    return "" if armed else "it wields no weapon or shield that it is proficient with"
