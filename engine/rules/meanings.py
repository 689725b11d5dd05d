"""Modifiers and the switches of conditions and properties, put into words for the reference."""

from engine.rules.modifiers import FACTS, TAGS, Modifier, Selector, clauses
from engine.rules.schema import ConditionRule, Feature, PropertyRule, Rules
from engine.terms import ABILITY_NAMES
from engine.text import listed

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
    "ac": "its AC",
    "speed": "its speed",
    "max-hp": "its maximum HP",
    "save-dc": "its save DCs",
    "block": "its Block value",
    "reach": "its reach",
    "cover": "its cover bonus",
    "action": "its actions",
    "bonus-action": "its bonus actions",
    "reaction": "its reactions",
    "opportunity": "its opportunity attacks",
    "legendary": "its legendary actions",
    "turn-start": "as its turn starts",
    "turn-end": "as its turn ends",
}
EFFECTS = {
    "advantage": "advantage",
    "disadvantage": "disadvantage",
    "add": "{signed}",
    "fail": "automatic failure",
    "critical": "any hit is critical",
    "critical-range": "critical range wider by {value}",
    "die-step": "die size {signed}",
    "pierce-block": "{value} of a Block is ignored",
    "resist": "resistance",
    "immune": "immunity",
    "vulnerable": "vulnerability",
    "halve": "halved",
    "halve-up": "halved, rounding up",
    "double": "doubled",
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
_ENDINGS = {
    "attack": "it attacks",
    "attacked": "it is attacked",
    "check": "it makes a check",
    "damage": "it takes damage",
    "long-rest": "it finishes a long rest",
}


def title_of(name: str) -> str:
    return name.replace("-", " ").capitalize()


def distance(rules: Rules, feet: int) -> str:
    return f"{feet // rules.words.unit_feet} {rules.words.unit}"


def _fact(rules: Rules, name: str) -> str:
    if name in FACTS:
        return FACTS[name].replace("spell", rules.words.spell)
    if told := rules.circumstances.get(name):
        return told[0].lower() + told[1:]
    return ABILITY_TITLES.get(name) or (f"{name} damage" if name in rules.damage.types else title_of(name))


def _tag(rules: Rules, name: str) -> str:
    return TAGS.get(name) or (f"has {name}" if name in rules.traits else f"is {name}")


def modifier_text(rules: Rules, modifier: Modifier, unit: str) -> str:
    """`unit` is what a scaled value is multiplied by."""
    value = str(modifier.value)
    if isinstance(modifier.value, int) and modifier.value and {"speed", "reach"} & set(modifier.selectors):
        value = distance(rules, modifier.value)
    value += f" {modifier.type}" * bool(modifier.type) + f" × {unit}" * modifier.scaled
    signed = value if value.startswith("-") else f"+{value}"
    subjects = listed(SUBJECTS[on] for on in modifier.selectors)
    text = f"{subjects}: {EFFECTS[modifier.effect].format(value=value, signed=signed, text=modifier.text)}"
    if modifier.from_level > 1:
        text = f"from level {modifier.from_level}, {text}"
    needs = []
    for clause in clauses(modifier.when):
        either = [_fact(rules, name) for name in sorted(clause.facts)]
        either += [f"it {_tag(rules, name)}" for name in sorted(clause.own)]
        either += [f"the other {_tag(rules, name)}" for name in sorted(clause.other)]
        needs.append(f"{'only' if clause.wanted else 'unless'}: {listed(either, 'or')}")
    return text[0].upper() + text[1:] + (f" ({'; '.join(needs)})." if needs else ".")


def feature_lines(rules: Rules, feature: Feature, unit: str = "its number") -> list[str]:
    return [feature.summary, *(modifier_text(rules, modifier, unit) for modifier in feature.modifiers)]


def condition_lines(rules: Rules, rule: ConditionRule) -> list[str]:
    causes = (listed(_tag(rules, name) for name in cause) for cause in rule.caused_by)
    ends = listed((_ENDINGS[moment] for moment in rule.ends_on), "or")
    told = {
        f"It is also {listed(rule.implies)}.": rule.implies,
        f"It becomes {listed(rule.inflicts)}, and stays so afterwards.": rule.inflicts,
        f"A creature has this whenever it {', or '.join(causes)}.": rule.caused_by,
        f"It cannot be {listed(rule.immune_to, 'or')}.": rule.immune_to,
        "It cannot act, concentrate or keep hold of anyone.": rule.incapacitates,
        "It cannot see.": rule.blinds,
        "It cannot hear.": rule.deafens,
        "Others cannot see it without a special sense.": rule.conceals,
        "It may unseat a rider.": rule.topples,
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
        "It can be fired once a turn.": rule.once_per_turn,
        "It can be drawn or stowed once a turn. Dropping it is free.": rule.slow_to_draw,
        "No ability modifier is added to its damage.": rule.no_damage_modifier,
        "It can Block ranged attacks.": rule.blocks_missiles and rules.block.enabled,
        f"In two hands, the weapon's numbered properties rise by {rule.two_handed_bonus}.": (
            rule.two_handed_bonus
        ),
        "Only the best one counts.": not rule.stacks,
    }
    return [*feature_lines(rules, rule), *(text for text in told if told[text])]
