"""Modifiers, triggers and the switches of conditions and properties, put into words for the reference."""

from collections.abc import Iterable

from engine.record.action import Alter, Feature, Inflict, Row, Save, Step, Trigger
from engine.record.binding import NEVER
from engine.record.modifier import Modifier, Selector
from engine.rules import comparisons, denials
from engine.rules.facts import CREATURE_KINDS, CREATURE_TYPES, FACTS, NAMING_FACTS, TAGS, Clause, clauses
from engine.rules.moments import MOMENTS
from engine.rules.schema import ConditionRule, PropertyRule, Rules
from engine.rules.step_kinds import STEP_KINDS, kind_of
from engine.terms import ABILITY_NAMES
from engine.text import in_words, listed

SUBJECTS: dict[Selector, str] = {
    "attack": "its attacks",
    "attacked": "attacks against it",
    "save": "its saves",
    "check": "its checks",
    "checked": "checks against it",
    "initiative": "its initiative",
    "damage": "the damage it deals",
    "damaged": "the damage it takes",
    "dropped": "on dropping to 0 HP",
    "healing": "the healing it gets",
    "healing-dice": "the dice of the healing it gets",
    "healing-given": "the healing that its spells give",
    "approach": "its opportunity attacks at those who come into its reach (1 is any)",
    "damage-dice": "the dice of the damage it deals",
    "temp-hp": "the temporary HP it gets",
    "condition": "conditions",
    "ac": "its AC",
    "speed": "its speed",
    "movement": "its movement in a turn",
    "jump-feet": "the feet that it jumps",
    "hindrance": "what would slow or block its movement",
    "benefit": "what it would gain by a rest, a lowered maximum's recovery or a teleport",
    "walk": "its walking speed alone",
    "weapon": "the weapon it attacks with",
    "second-turn": "how far down the first round's order it has a second turn",
    "max-hp": "its maximum HP",
    "save-dc": "its save DCs",
    "forced-dc": "the DC of every save that it forces",
    "group": "how many of a group it can use at once",
    "first-cost": "what the first choice on each of its turns costs",
    "block": "its Block value",
    "reach": "its reach",
    "cover": "its cover bonus",
    "action": "its actions",
    "bonus-action": "its bonus actions",
    "reaction": "its reactions",
    "opportunity": "its opportunity attacks",
    "legendary": "its legendary actions",
    "darkvision": "the feet of its darkvision",
    "blindsight": "the feet of its blindsight",
    "truesight": "the feet of its truesight",
    "see-invisible": "the feet within which it sees the invisible",
    "see-in-darkness": "the feet within which it sees in any darkness",
    "hover": "its hovering (1 is so)",
    "flyby": "its flight provoking nobody (1 is so, and 2 is any move)",
    "obscured": "the fog round it (1 is light, 2 heavy)",
    "darkened": "the magical darkness round it (1 is any)",
    "bright-light": "the feet of bright light round it",
    "dim-light": "the feet to which it sheds dim light",
    "fly": "the feet of its flying speed",
    "swim": "the feet of its swimming speed",
    "climb": "the feet of its climbing speed",
    "jump": "what its jumps are multiplied by",
    "both-actions": "taking both an action and a bonus action (0 forbids it)",
    "most-attacks": "the most attacks that its Multiattack makes",
    "spare-action": "what its last action of a turn is spent on",
    "outlined": "the glow that shows it though invisible (1 is any)",
    "turn-start": "as its turn starts",
    "turn-end": "as its turn ends",
}
EFFECTS = {
    "advantage": "advantage",
    "disadvantage": "disadvantage",
    "add": "{signed}",
    "fail": "automatic failure",
    "succeed": "automatic success",
    "critical": "any hit is critical",
    "critical-range": "critical range wider by {value}",
    "die-step": "die size {signed}",
    "die": "its die is at least a d{value}",
    "more-dice": "{value} more of the weapon's dice",
    "reroll": "the weapon's dice that show up to {value} are rolled again",
    "finesse": "it may use Dexterity",
    "strength": "it uses Strength where it could choose another ability",
    "ability": "it may use {text}",
    "magical": "it counts as magical",
    "no-advantage": "no advantage",
    "least-face": "a die counts as at least {value}",
    "either-type": "it may be {type} instead",
    "overcome": "no resistance to {type} counts",
    "mastery": "its mastery may be {text} instead",
    "least-total": "the total is at least {value}",
    "ignore": "no hindrance from {text}",
    "pierce-block": "{value} of a Block is ignored",
    "resist": "resistance",
    "immune": "immunity",
    "vulnerable": "vulnerability",
    "halve": "halved",
    "halve-up": "halved, rounding up",
    "double": "doubled",
    "walking": "as many as it walks",
    "maximise": "the most that they can roll",
    "set": "{value}",
    "at-least": "at least {value}",
    "base": "{value} + Dexterity, if that is better",
    "damage": "it takes {value} damage",
    "heal": "it regains {value} HP",
    "save": "it stays at 1 HP on a Constitution save against {value} + the damage",
    "remind": "{text}",
    "warn": "{text}",
}
ABILITY_TITLES: dict[str, str] = {short: name.title() for name, short in ABILITY_NAMES.items()}
_WHOSE = {
    "self": "it",
    "source": "its source",
    "allies": "an ally",
    "enemies": "an enemy",
    "others": "another creature",
    "anyone": "anyone",
}
_WHOM: dict[str | None, str] = {
    "source": "its source",
    "captives": "those it holds",
    "inside": "those in its area",
    "allies": "allies",
    "enemies": "enemies",
    "others": "everyone else",
    "anyone": "everyone",
}
_PRICES = {"action": "an action", "bonus-action": "a bonus action", "reaction": "a reaction"}
_ENDINGS = {
    "attack": "it attacks",
    "attacked": "it is attacked",
    "check": "it makes a check",
    "damage": "it takes damage",
    "long-rest": "it finishes a long rest",
}
_REROLLS = {"lowest": "one d20 is thrown again", "all": "a reroll", "best": "another d20, if that is better"}
_ONCE = {"target": "once a turn on each target", "each-spell": "once for each spell"}


def title_of(name: str) -> str:
    return in_words(name).capitalize()


def distance(rules: Rules, feet: int) -> str:
    return f"{feet // rules.words.unit_feet} {rules.words.unit}"


def _fact(rules: Rules, name: str) -> str:
    if name in FACTS:
        return FACTS[name].replace("spell", rules.words.spell)
    prefix, colon, rest = name.partition(":")
    if colon:
        return NAMING_FACTS[prefix + colon].format(in_words(rest))
    if told := rules.circumstances.get(name):
        return told[0].lower() + told[1:]
    return ABILITY_TITLES.get(name) or (f"{name} damage" if name in rules.damage.types else title_of(name))


def _tag(rules: Rules, name: str) -> str:
    giver, _, feature = name.rpartition(":")
    if giver:
        return f"has {feature} as a {giver}"
    if name in CREATURE_TYPES or name in CREATURE_KINDS:
        return f"is {'an' if name[0] in 'aeiou' else 'a'} {name}"
    return TAGS.get(name) or (f"has {name}" if rules.feature(name) else f"is {name}")


def modifier_text(rules: Rules, modifier: Modifier, unit: str) -> str:
    """`unit` is what a scaled value is multiplied by."""
    value = str(modifier.value)
    if isinstance(modifier.value, int) and modifier.value and {"speed", "reach"} & set(modifier.selectors):
        value = distance(rules, modifier.value)
    value += (f" {modifier.type}" if modifier.type else "") + (f" × {unit}" if modifier.scaled else "")
    signed = value if value.startswith("-") else f"+{value}"
    words = {"value": value, "signed": signed, "text": modifier.text, "type": modifier.type}
    subjects = listed(SUBJECTS[on] for on in modifier.selectors)
    text = f"{subjects}: {EFFECTS[modifier.effect].format(**words)}"
    if modifier.from_level > 1:
        text = f"from level {modifier.from_level}, {text}"
    return _sentence(text + _provided(rules, modifier.when))


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def _ways_to_meet(rules: Rules, clause: Clause) -> list[str]:
    """Its alternatives in words. A subject that they share is said once."""
    either = [_fact(rules, name) for name in sorted(clause.facts)]
    either += [f"it {_tag(rules, name)}" for name in sorted(clause.own)]
    either += [f"the other {_tag(rules, name)}" for name in sorted(clause.other)]
    either += map(comparisons.in_words, clause.written)
    subject = "the other is "
    if all(each.startswith(subject) for each in either):
        either[1:] = [each.removeprefix(subject) for each in either[1:]]
    return either or ["its numbers say so"]


def clause_text(rules: Rules, clause: Clause) -> str:
    return f"{'only' if clause.wanted else 'unless'}: {listed(_ways_to_meet(rules, clause), 'or')}"


def obstacle_text(rules: Rules, unmet: Clause) -> str:
    """Why something cannot be done: what is so and must not be, or else what is not so and must be."""
    ways = _ways_to_meet(rules, unmet)
    return denials.of_all(ways) if unmet.wanted else listed(ways, "or")


def _provided(rules: Rules, when: tuple[str, ...]) -> str:
    needs = [clause_text(rules, clause) for clause in clauses(when) if not (clause.certain and clause.wanted)]
    return f" ({'; '.join(needs)})" if needs else ""


def _given_text(rules: Rules, given: Inflict) -> str:
    told = given.effect and effect_text(rules, given.effect)
    return given.condition + (f" ({told})" if told else "")


def _save_text(rules: Rules, save: Save) -> str:
    dc = "" if save.dc is None else f"DC {save.dc} "
    failed = [f"{part.dice} {part.type}".strip() for part in save.damage]
    failed += [_given_text(rules, each) for each in save.conditions]
    failed += [f"pushed {distance(rules, save.push)}"] if save.push else []
    failed += [steps_text(rules, save.failed)] if save.failed else []
    saved = filter(None, ["half damage" if save.half else "", steps_text(rules, save.saved)])
    return _outcomes_text(f"a {dc}{ABILITY_TITLES[save.ability]} save", ", ".join(failed), ", ".join(saved))


def _outcomes_text(roll: str, failed: str, passed: str) -> str:
    outcomes = [f"{word}: {told}" for word, told in (("failure", failed), ("success", passed)) if told]
    return f"{roll} ({'; '.join(outcomes)})" if outcomes else roll


def _alter_text(how: Alter) -> str:
    told = {
        f"takes one {(how.cost or '').replace('-', ' ')}": how.cost,
        f"has {how.more_targets} more to target": how.more_targets,
        f"reaches {how.feet} ft": how.feet,
        f"lasts {how.longer} times as long": how.longer > 1,
        "needs no words or gestures": how.silent,
        "takes no slot": how.free,
        "deals half on a save": how.half,
        "deals half on a miss": how.half_on_a_miss,
        "needs no free material": how.bare,
        f"counts as {how.higher} level higher": how.higher,
        f"lasts {how.unheld} rounds with no concentration": how.unheld,
        f"may bring {listed(how.forms, 'or')}": how.forms,
    }
    return listed(text for text in told if told[text])


def _step_value(rules: Rules, step: Step, kind: str) -> str:
    if step.alter:
        return _alter_text(step.alter)
    if step.give:
        return _given_text(rules, step.give)
    if step.save:
        return _save_text(rules, step.save)
    if check := step.check:
        failed, passed = steps_text(rules, check.failed), steps_text(rules, check.passed)
        roll = f"a contest of {check.skill}" if check.against else f"a DC {check.dc} {check.skill} check"
        return _outcomes_text(roll, failed, passed)
    if step.retype:
        return f"{listed(step.retype, 'or')} becomes {step.type}"
    if step.reroll:
        return _REROLLS[step.reroll]
    if step.summon:
        return step.summon.monster
    if step.modify:
        return _modifiers_text(rules, step.modify)
    if kind == "then":
        return steps_text(rules, step.then)
    value = getattr(step, kind)
    if isinstance(value, tuple):
        return listed("it" if each in ("this", "everyone") else each.removeprefix("gave:") for each in value)
    return f"{value} {step.type}".strip()


def _row_text(rules: Rules, row: Row) -> str:
    again = f"{row.rerolls} more rolls" if row.rerolls else "nothing"
    return f"up to {row.up_to}: {steps_text(rules, row.do) or again}"


def steps_text(rules: Rules, steps: Iterable[Step], brief: bool = False) -> str:
    """With `brief`, the steps are known to be taken, so what they hang on is left out."""
    told: list[str] = []
    for step in steps:
        if NEVER in step.when and not brief:
            told += filter(None, [steps_text(rules, step.otherwise)])
            continue
        kind = kind_of(step)
        text = STEP_KINDS[kind].words.format(_step_value(rules, step, kind))
        text += f" ({'; '.join(_row_text(rules, row) for row in step.table)})" if step.table else ""
        if step.then and kind != "then":
            text += f", then {steps_text(rules, step.then)}"
        if step.most:
            text = f"up to {step.most} chosen: {text}"
        elif step.to in _WHOM:
            text = (
                f"{_WHOM[step.to]}{f' within {distance(rules, step.within)}' if step.within else ''}: {text}"
            )
        if not brief:
            text += _provided(rules, step.when)
            text += f", or else {steps_text(rules, step.otherwise)}" if step.otherwise else ""
        told += [text.removesuffix(".")] if kind != "note" else []
    return "; ".join(told)


def trigger_text(rules: Rules, trigger: Trigger) -> str:
    near = "" if trigger.within is None else f" within {distance(rules, trigger.within)}"
    terms = ["by choice" if trigger.offered else "when named"] if trigger.choice else []
    terms += [f"for {listed(trigger.cost)}"] if trigger.cost else []
    terms += [_ONCE.get(trigger.once, f"once a {trigger.once}")] if trigger.once else []
    when = f"when {_WHOSE[trigger.whose]}{near} {MOMENTS[trigger.at].words}"
    opening = ", ".join([when + _provided(rules, (*trigger.when, *trigger.needs)), *terms])
    return _sentence(f"{opening}: {steps_text(rules, trigger.do)}")


def _modifiers_text(rules: Rules, modifiers: Iterable[Modifier]) -> str:
    return _run_together(modifier_text(rules, each, "its level") for each in modifiers)


def _run_together(sentences: Iterable[str]) -> str:
    return "; ".join(each[0].lower() + each[1:].removesuffix(".") for each in sentences if each)


def effect_text(rules: Rules, feature: Feature) -> str:
    """A condition's own effect, in one line."""
    also = [f"Also {listed(feature.implies)}"] if feature.implies else []
    told = _run_together([feature.summary] if feature.summary else [*also, *feature_lines(rules, feature)])
    if told or not feature.actions:
        return told
    names = [each.name for each in feature.actions if each.name]
    return f"to use: {listed(names)}" if names else "an action to use"


def feature_lines(rules: Rules, feature: Feature, unit: str = "its number") -> list[str]:
    lines = [feature.summary, *(modifier_text(rules, modifier, unit) for modifier in feature.modifiers)]
    lines += [trigger_text(rules, trigger) for trigger in feature.triggers]
    if feature.suppresses:
        lines.append(f"While it lasts, being {listed(feature.suppresses, 'or')} does nothing.")
    if feature.grows:
        lines.append(f"It is {'larger' if feature.grows > 0 else 'smaller'} in size.")
    if imbue := feature.imbues:
        gains = [
            "magical",
            *([f"+{imbue.bonus}"] if imbue.bonus else []),
            *([f"a d{imbue.die}"] if imbue.die else []),
        ]
        lines.append(f"Its {listed(imbue.weapons, 'or').replace('-', ' ') or 'weapon'} is {listed(gains)}.")
    if feature.unslowed:
        lines.append("Magic does not lower its speed.")
    if way := feature.escape:
        who = {"self": "It", "others": "Someone else", "anyone": "Anyone"}[way.by]
        check = (
            f" and a check of {listed((_fact(rules, each) for each in way.check), 'or')}" if way.check else ""
        )
        check += f" and a {ABILITY_TITLES[way.save]} save" if way.save else ""
        lines.append(f"{who} can end it with {_PRICES.get(way.cost, 'no action')}{check}.")
    if (aura := feature.aura) and aura.area and aura.effect:
        near = f"{_WHOM[aura.whose]} within {distance(rules, aura.feet)}{_provided(rules, aura.when)}"
        lines.append(_sentence(f"{near}: {effect_text(rules, aura.effect)}"))
    return lines


def condition_lines(rules: Rules, rule: ConditionRule) -> list[str]:
    causes = (listed(_tag(rules, name) for name in cause) for cause in rule.caused_by)
    ends = listed((_ENDINGS[moment] for moment in rule.ends_on), "or") + _provided(rules, rule.ends_when)
    told = {
        f"It is also {listed(rule.implies)}.": rule.implies,
        f"It becomes {listed(rule.inflicts)}, and stays so afterwards.": rule.inflicts,
        f"A creature has this whenever it {', or '.join(causes)}.": rule.caused_by,
        f"It cannot be {listed(rule.immune_to, 'or')}.": rule.immune_to,
        f"Being {listed(rule.suspends, 'or')} does nothing meanwhile, and its time waits.": rule.suspends,
        "It drops the weapons that it holds.": rule.drops_held,
        "It cannot act, concentrate or keep hold of anyone.": rule.incapacitates,
        "It cannot see.": rule.blinds,
        "It cannot hear.": rule.deafens,
        "Others cannot see it without a special sense.": rule.conceals,
        "A search can find it.": rule.by_stealth,
        "It notices nothing.": rule.unaware,
        "It may unseat a rider.": rule.topples,
        "Being revived takes a level off.": rule.revival_lowers,
        "A character is rid of it when the fight ends.": rule.passing,
        f"It has {rule.levels} levels.": rule.levels > 1,
        "Each instance counts.": rule.stacks,
        f"Each new level costs {rule.costs_hp} HP.": rule.costs_hp,
        f"At level {rule.dies_at} it dies.": rule.dies_at,
        f"Rounds that it lasts: {rule.rounds}.": rule.rounds,
        f"It ends when {ends}.": rule.ends_on and (rule.levels == 1 or rule.ends_on != ("long-rest",)),
        "A long rest takes off one level.": rule.levels > 1 and "long-rest" in rule.ends_on,
        f"When it ends, the creature is {rule.afterwards} for a turn.": rule.afterwards,
        f"Also called {listed(rule.aliases, 'or')}.": rule.aliases,
    }
    return [*feature_lines(rules, rule, "its level"), *(text for text in told if told[text])]


def property_lines(rules: Rules, rule: PropertyRule) -> list[str]:
    told = {
        "Attack and damage use the better of Strength and Dexterity.": rule.finesse,
        "It suits fighting with two weapons.": rule.off_hand,
        f"It can be fired once {'for each action' if rule.reloads else 'a turn'}.": rule.once_per_turn,
        "It can be drawn or stowed once a turn. Dropping it is free.": rule.slow_to_draw,
        "No ability modifier is added to its damage.": rule.no_damage_modifier,
        "It can Block ranged attacks.": rule.blocks_missiles and rules.block.enabled,
        f"In two hands, the weapon's numbered properties rise by {rule.two_handed_bonus}.": (
            rule.two_handed_bonus
        ),
        f"It is unwieldy below Strength {rule.least_score}, or Dexterity if it is ranged.": rule.least_score,
        "As a mastery, it plays only when it is named on the line.": rule.when_named,
        "Once a turn, a hit brings an attack on a second creature beside the first, with no positive"
        " ability modifier on its damage.": rule.cleaves,
        "Once a turn, the extra attack with it takes no bonus action.": rule.spares_bonus_action,
        "Only the best one counts.": not rule.stacks,
    }
    return [*feature_lines(rules, rule), *(text for text in told if told[text])]
