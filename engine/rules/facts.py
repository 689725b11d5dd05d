"""Facts: the words of `when`, which hold or do not, and the names that formulas may use."""

from functools import lru_cache

from msgspec import Struct

from engine.formula import Formula, is_comparison, parse_formula
from engine.record.binding import ALWAYS, NEVER

# Facts that the engine works out. Abilities, skills, damage types and circumstances are facts too.
FACTS = {
    "melee": "a melee attack",
    "ranged": "a ranged attack",
    "weapon": "a weapon attack",
    "spell": "a spell",
    "cantrip": "a cantrip",
    "unarmed": "an unarmed strike",
    "off-hand": "the second of two weapons",
    "paired": "either of two weapons",
    "no-modifier": "a second weapon that leaves out its ability modifier",
    "melee-weapon": "a melee weapon, even if thrown",
    "ranged-weapon": "a ranged weapon",
    "stated": "the attack's numbers are finished ones",
    "stated-bonus": "its bonus to hit is a finished one",
    "described": "the attack names no weapon",
    "called": "the table called the attack's totals",
    "captive": "it holds the other",
    "proficient": "it adds its proficiency",
    "expert": "it has expertise",
    "falling": "a fall",
    "curse": "a curse",
    "escape": "an escape from a grapple",
    "dragging": "dragging a captive no larger than itself",
    "hindered": "something gives it disadvantage, even if that is cancelled",
    "shadowed": "it stands in dim light or darkness",
    "disease": "a disease",
    "outright": "the damage kills outright",
    "declared": "the line names the feature",
    "sees-third": "it can see the other party to that creature's moment",
    "short-rest": "a short rest",
    "long-rest": "a long rest",
    "recovery": "the return of a lowered maximum",
    "teleport": "a teleport",
    "climb": "a climb",
    "swim": "a swim",
    "difficult": "difficult terrain",
    "larger": "a larger creature's space",
    "barring": "a foe in its way",
    "occupied": "stopping in another's space",
    "entered": "another's stopping in its space",
    "wall": "a wall",
    "burrow": "burrowing",
    "push": "a push or a pull",
    "running": "a jump after a run",
    "long": "a long jump",
    "opportunity": "an opportunity attack",
    "adjacent": "the two are adjacent",
    "critical": "a critical hit",
    "mapped": "both are on the map",
    "source": "the other is its source",
    "source-out-of-sight": "it cannot see its source",
    "source-far": "its source is on the map and not next to the other",
    "sees": "it can see the other",
    "seen": "the other can see it",
    "dim": "what it looks at is in dim light",
    "dark": "what it looks at is in darkness",
    "unseen": "darkness hides it from the other",
    "maneuver": "a grapple or a shove",
    "death-save": "a death save",
    "concentration": "a concentration save, or a spell that needs concentration",
    "weak": "its Strength is below the number",
    "unwieldy": "the wielder lacks the weapon's `least_score`",
    "attack": "an attack",
    "save": "a saving throw",
    "check": "an ability check",
    "initiative": "an initiative roll",
    "advantage": "the roll has advantage",
    "disadvantage": "the roll has disadvantage",
    "success": "the roll succeeds",
    "failure": "the roll fails",
    "halves": "a save halves the damage",
    "harmful": "it would do harm",
    "area": "an area",
    "line": "an area that is a line",
    "darts": "darts that never miss",
    "ally": "the other is an ally",
    "enemy": "the other is an enemy",
    "own-turn": "it is its own turn",
    "in-combat": "the fight is on",
    "involved": "it is the other party to that creature's moment",
    "expired": "it has run its full time",
    "suspended": "the feature is suspended",
    "expiring": "the condition runs out as this turn ends",
    "source-side": "the other is its source, or on that side",
    "concentrating": "it is concentrating",
    "aloft": "it flies",
    "rider": "the other rides it",
    "another": "the other is someone else",
    "drain": "a lowered maximum",
    "somatic": "the spell has gestures",
    "verbal": "the spell is spoken",
    "one-action": "the spell takes one action",
    "holds-nobody": "it holds nobody",
    "first-round": "it is the first round",
    "yet-to-act": "the other has yet to take a turn this round",
    "effect": "the damage is not an attack's",
    "oneself": "the other is itself",
    "touch": "its range is touch",
    "healing": "it restores HP",
    "one-target": "it can have only one target, and its range is not self",
    "damaging": "it deals damage",
    "gains-targets": "a higher slot would give it another target",
    "granted": "a class of the caster's always has it prepared",
    "skill": "a check of a skill",
    "slotted": "a slot paid for it",
}
# Facts that end in a name.
NAMING_FACTS = {
    "with:": "the weapon has the property {}",
    "deals:": "its own damage is {}",
    "named:": "it is {}",
    "school:": "the spell is of {}",
    "list:": "it is a {} spell: on that list or on none, or always prepared by such a caster",
    "chose:": "{} was picked",
    "used:": "{} was used on it",
    "keeping:": "the save is to keep {} going",
    "spent:": "it has spent some {}",
    "gave:": "the other is {} by it",
    "by:": "{} makes the attack",
    "noted:": "it has {} since its last turn",
    "did:": "it has {} the other since its last turn",
    "out-of:": "it has no {} left",
    "immune:": "it is immune to {}",
    "got:": "it is {} by the other",
}
# Facts about a creature, written `self:NAME` or `other:NAME`. So are conditions, sizes, types and features.
TAGS = {
    "immobile": "has no speed",
    "mounted": "is mounted",
    "bareback": "rides without a saddle",
    "armored": "wears armour",
    "heavy-armor": "wears heavy armour",
    "metal-armor": "wears metal armour",
    "swims": "has a swimming speed",
    "inorganic": "is made of stone, crystal or metal",
    "evil": "is evil",
    "holds-shield": "holds a shield",
    "stated-ac": "has an AC that was given as a number",
    "stated-initiative": "has a bonus to initiative that was given as a number",
    "stated-speed": "has a speed that was given as a number",
    "darkvision": "has darkvision",
    "blindsight": "has blindsight",
    "truesight": "has truesight",
    "tremorsense": "has tremorsense",
    "see-invisible": "sees the invisible",
    "see-in-darkness": "sees in any darkness",
    "no-action": "can take no action",
    "no-reaction": "can take no reaction",
    "no-healing": "can regain no HP",
    "down": "is at 0 HP and alive",
    "dead": "is dead",
}
# What `suppresses` may name besides conditions: every one that is magical.
MAGIC = "magic"
# What `cure` may name besides conditions. A condition is one if its name, or one that it implies, says so.
WEAKENED = "weakened"
AFFLICTIONS = ("curse", "disease", "drain", WEAKENED)
CREATURE_TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant"),
    *("humanoid", "monstrosity", "ooze", "plant", "undead", "swarm"),
)
# Written in brackets after a type, as in `humanoid (elf)`.
CREATURE_KINDS = (
    *("shapechanger", "demon", "devil", "titan", "goblinoid", "elf", "dwarf", "gnome", "halfling", "human"),
    *("orc", "gnoll", "kobold", "lizardfolk", "merfolk", "sahuagin", "grimlock"),
)

# Numbers of the sheet. They are those of whoever has the feature or casts the spell, and are put in early.
SHEET_NUMBERS = {
    "level": "its level, or its challenge rating",
    "class_level": "its level in the class that gave the feature, or else its level",
    "prof": "its proficiency bonus",
    "str_score": "its Strength score",
    "dex_score": "its Dexterity score",
    "mod": "the modifier of its casting ability",
    **dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), "that ability's modifier"),
}
# After `self.` or `other.`, these and the sheet's numbers are read as the step is taken.
CREATURE_NUMBERS = {
    "hp": "its HP",
    "max_hp": "its maximum HP",
    "temp_hp": "its temporary HP",
    "wounds": "the HP that it lacks, known even if its HP is not",
    "speed": "its speed",
    "moved": "the feet that it has moved this turn",
    "size": "its size, from 0 for tiny to 5 for gargantuan",
    "cr_eighths": "its challenge rating in eighths, so that 1/2 is 4",
    "spell_dc": "the DC of its spells",
    "int_score": "its Intelligence score",
}
# Numbers that any step may use.
STEP_NUMBERS = {
    "rank": "the condition's level, or the trait's or property's number",
    "count": "the number that the condition keeps",
    "dc": "the DC of the spell or feature",
    "slot": "the level of the slot that paid for it",
    "tier": "a cantrip's 1 to 4",
    "other_feet": "how far the other creature is on the map, or 0",
    "source_feet": "how far the condition's source is on the map, or 0",
    "amount": "the number typed after it",
    "rolled": "the total of the `roll` that the step is under",
}
# Numbers that some moments have. Steps under a save or a check have those of its roll and its damage.
MOMENT_NUMBERS = {
    "natural": "the face of the d20 that counts, or 0 if only a total was typed",
    "lowest": "the lowest face of the roll",
    "total": "the roll's total",
    "margin": "the total less the DC or AC",
    "damage": "the damage. After a hit, it is what was dealt",
    "damage.TYPE": "that of one type, as in `damage.fire`",
    "attack_mod": "the ability modifier that the attack is made with",
    "overflow": "the damage past 0 HP",
    "healed": "the HP regained",
    "spell_level": "the level that the spell is cast at",
    "most_targets": "how many targets it takes, or else as many as it has been given",
    "targets": "how many targets it has been given",
    "range": "its range in feet, with 5 for touch and 0 for self",
    "rounds": "how many rounds it lasts",
    "base_level": "the spell's own level, whatever the slot",
    "form_hp": "under a `form`, the HP of that stat block",
    "summoned_cr_eighths": "in a summons' `number`, the challenge rating of what comes, in eighths",
    "feet": "the distance moved",
}


class Clause(Struct, frozen=True):
    """One item of `when`, its alternatives sorted by whom they are about. `written` are comparisons."""

    wanted: bool
    facts: frozenset[str]
    own: frozenset[str]
    other: frozenset[str]
    written: tuple[str, ...] = ()
    certain: bool = False

    @property
    def comparisons(self) -> list[Formula]:
        return [parse_formula(each) for each in self.written]


@lru_cache(maxsize=4096)
def clauses(when: tuple[str, ...]) -> tuple[Clause, ...]:
    return tuple(_clause(text) for text in when)


def alternatives(text: str) -> list[str]:
    return [name.strip() for name in text.strip().casefold().removeprefix("not ").split("|")]


def _clause(text: str) -> Clause:
    either = alternatives(text)
    names = [name for name in either if not is_comparison(name)]
    return Clause(
        wanted=not text.strip().casefold().startswith("not "),
        facts=frozenset(name for name in names if not name.startswith(("self:", "other:"))),
        own=frozenset(name.removeprefix("self:") for name in names if name.startswith("self:")),
        other=frozenset(name.removeprefix("other:") for name in names if name.startswith("other:")),
        written=tuple(each for each in either if each not in (*names, ALWAYS, NEVER)),
        certain=ALWAYS in either,
    )
