"""What an attack is made with: a weapon, a stat block's attack, a spell, or numbers given on the spot."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Dice, Pool, parse_dice
from engine.record.action import Action, Attack, Damage
from engine.record.sheet import Sheet, Weapon
from engine.resolve.core import scores, stats
from engine.resolve.core.profile import Effect, Profile, gripped
from engine.resolve.core.prompts import Part
from engine.resolve.core.rolls import Call
from engine.resolve.core.scene import Origin
from engine.rules.schema import Rules
from engine.terms import ABILITIES, SQUARE_FEET, Ability
from engine.text import slug

UNARMED = "Unarmed strike"
KINDS = ("weapon", "melee", "ranged")
# A weapon with this property has the finished numbers from a character sheet, so its wielder adds nothing.
STATED = "to-hit"
MATERIALS = frozenset({"magical", "silvered", "adamantine"})


class Strike(Struct, frozen=True):
    """`attack` holds reach, range, damage and riders. With a `weapon`, the wielder's numbers are added.

    `extra` is further damage that the GM named, and `to_hit` a bonus given in place of the usual one.
    An `off_hand` attack is the second of two weapons, and a `halved` one deals half its damage.
    A `main_hand` one is said to be the first of two, and an `unhalved` one's called damage is still whole.
    One that is `called` rolls nothing, and its `extra` is all its damage. A hit may `cleave` into
    another creature, with an attack that `follows_through`. Its dice are noted in `faces`, if given.
    `ability` is one that a spell has put in place of the usual, and is in its numbers already.
    """

    name: str
    attack: Attack
    weapon: Weapon | None = None
    properties: dict[str, int] = {}
    extra: tuple[Damage, ...] = ()
    to_hit: int | None = None
    origin: Origin | None = None
    off_hand: bool = False
    main_hand: bool = False
    halved: bool = False
    unhalved: bool = False
    paired: bool = False
    imbued: bool = False
    ability: Ability | None = None
    bonus_unknown: bool = False
    called: Call | None = None
    cleave: int | None = None
    follows_through: bool = False
    faces: list[int] | None = None


def unarmed(rules: Rules) -> Weapon:
    return Weapon(UNARMED, (Damage(rules.attacks.unarmed, "bludgeoning"),))


def with_weapon(weapon: Weapon) -> Strike:
    reach = None if weapon.ranged else SQUARE_FEET
    attack = Attack(reach=reach, range=weapon.range, long_range=weapon.long_range, damage=weapon.damage)
    return Strike(weapon.name, attack, weapon, weapon.properties)


def described(to_hit: int, damage: tuple[Damage, ...], properties: dict[str, int]) -> Strike:
    return Strike("", Attack(to_hit, reach=SQUARE_FEET, damage=damage), properties=properties)


def choices(rules: Rules, sheet: Sheet) -> list[Weapon | Action]:
    """What a creature can attack with: its weapons, then its stat block's attacks, then its fists."""
    found: list[Weapon | Action] = [weapon for weapon in sheet.weapons if weapon.damage or weapon.ranged]
    found += [action for action in sheet.actions if action.attack and action.cost != "legendary"]
    return [*found, unarmed(rules)]


def granted(profile: Profile) -> list[Action]:
    """What its features put in its hands, to use wherever it could a weapon."""
    free = (
        each for each in profile.actions.values() if each.cost == "action" and not (each.spend or each.needs)
    )
    return [each for each in free if each.attack and each.attack.abilities]


def of(choice: Weapon | Action) -> Strike:
    if isinstance(choice, Weapon):
        return with_weapon(choice)
    return Strike(choice.name, choice.attack or Attack())


def first_of_kind(arsenal: list[Weapon | Action], kind: str) -> Weapon | Action:
    """With none that fits, it is the last: the fists."""

    def fits(attack: Attack) -> bool:
        return kind == "weapon" or (attack.reach if kind == "melee" else attack.range) is not None

    return next((each for each in arsenal if fits(of(each).attack)), arsenal[-1])


def melee(profile: Profile, dropped: Collection[str] = ()) -> list[Strike]:
    """What an opportunity attack can be made with. Limited attacks are not spent on one."""
    arsenal = (*granted(profile), *choices(profile.rules, profile.sheet))
    usable = [each for each in arsenal if isinstance(each, Weapon) or each.limit is None]
    return [
        strike for strike in map(of, usable) if strike.attack.reach is not None and strike.name not in dropped
    ]


def reach(profile: Profile, strike: Strike) -> int:
    """In feet. A swarm's reach of 0 is its own square."""
    return profile.number("reach", strike.attack.reach or 0, weapon=strike.properties)


def in_two_hands(rules: Rules, strike: Strike) -> Strike:
    """Where two hands raise a weapon's numbers, they lengthen its throw too."""
    further = SQUARE_FEET * sum(rules.item_property(name).two_handed_bonus for name in strike.properties)
    attack = replace(strike.attack, range=strike.attack.range and strike.attack.range + further)
    return replace(strike, attack=attack, properties=gripped(rules, strike.properties, two_handed=True))


def skill_with(profile: Profile, weapon: Weapon | None, verb: str) -> list[Effect]:
    """What its wielder's features make of a weapon."""
    if weapon is None or not profile.affects("weapon"):
        return []
    facts = {f"named:{slug(weapon.name)}", *(f"with:{name}" for name in weapon.properties), _kind(weapon)}
    return [each for each in profile.find("weapon", facts) if each.modifier.effect == verb]


def _kind(weapon: Weapon) -> str:
    return "unarmed" if weapon.name == UNARMED else "ranged-weapon" if weapon.ranged else "melee-weapon"


def with_own_die(profile: Profile, strike: Strike, dice: Dice) -> Dice:
    """A feature's die stands in for a smaller one, or for none."""
    found = skill_with(profile, strike.weapon, "die")
    if not found or STATED in strike.properties:
        return dice
    own = Dice((Pool(1, max(2, *(each.number for each in found))),), dice.flat if dice.pools else 0)
    return own if sum(own.bounds) > sum(dice.bounds) else dice


def insists_on_strength(profile: Profile, weapon: Weapon | None) -> bool:
    """Whether its wielder passes over any other ability that it may choose."""
    if "strength" not in profile.verbs or weapon is None or STATED in weapon.properties:
        return False
    return bool(skill_with(profile, weapon, "strength"))


def _ability(profile: Profile, weapon: Weapon) -> tuple[Ability, bool]:
    """The ability that a weapon attacks with, and whether that was the wielder's choice."""
    usual, chosen = _usual_ability(profile, weapon)
    if "ability" not in profile.verbs or insists_on_strength(profile, weapon):
        return usual, chosen
    sheet, allowed = profile.sheet, {each.modifier.text for each in skill_with(profile, weapon, "ability")}
    # With no score known to beat it, the feature's ability is taken to be the better.
    best = max([*(each for each in ABILITIES if each in allowed), usual], key=sheet.mod)
    # Of two that are known to be equal it is the usual one, which Rage and the like reward.
    if usual in sheet.scores and best in sheet.scores and sheet.mod(best) == sheet.mod(usual):
        best = usual
    return best, chosen or best != usual


def _usual_ability(profile: Profile, weapon: Weapon) -> tuple[Ability, bool]:
    sheet, rule = profile.sheet, profile.rules.item_property
    nimble = weapon.name == UNARMED and "dextrous-attacks" in profile.tags
    if (
        nimble
        or any(rule(name).finesse for name in weapon.properties)
        or skill_with(profile, weapon, "finesse")
    ):
        if "strength" in profile.verbs and insists_on_strength(profile, weapon):
            return "str", True
        # With neither score known, one whose class trains Dexterity is taken to use it.
        likely = "dex-save" in sheet.ranks and bool(sheet.classes) and "str" not in sheet.scores
        return ("dex" if sheet.mod("dex") + likely > sheet.mod("str") else "str"), True
    return ("dex" if weapon.ranged else "str"), False


def facts_of(profile: Profile, strike: Strike) -> list[str]:
    """What it is made with. A stat block's attack uses Strength in melee, unless its numbers differ."""
    weapon, sheet = strike.weapon, profile.sheet
    facts = [f"named:{slug(strike.name)}", *[f"with:{name}" for name in strike.properties]]
    if weapon is not None:
        facts.append(strike.ability or _ability(profile, weapon)[0])
        facts += ["unwieldy"] if _is_unwieldy(profile, weapon) else []
    elif strike.attack.abilities:
        facts += [
            strike.ability or max(strike.attack.abilities, key=sheet.mod),
            *(f"with:{e}" for e in strike.attack.properties),
        ]
    elif not strike.attack.spell:
        nimble = (
            strike.name and sheet.mod("dex") > sheet.mod("str") and strike.attack.to_hit != _brawn(profile)
        )
        facts.append(strike.ability or ("dex" if nimble or strike.attack.reach is None else "str"))
    facts += [f"deals:{part.type}" for part in strike.attack.damage]
    facts += _arms(profile, strike)
    return [*facts, *strike.origin.facts] if strike.origin else facts


def _is_unwieldy(profile: Profile, weapon: Weapon) -> bool:
    """A score that was never given is taken to be enough."""
    score = profile.sheet.scores.get("dex" if weapon.ranged else "str")
    rule = profile.rules.item_property
    return score is not None and any(score < rule(name).least_score for name in weapon.properties)


def _arms(profile: Profile, strike: Strike) -> list[str]:
    weapon, attack, facts = strike.weapon, strike.attack, []
    if weapon is not None:
        facts.append(_kind(weapon))
    elif not attack.spell:
        facts.append("melee-weapon" if attack.reach is not None else "ranged-weapon")
        facts += [] if strike.name else ["described"]
    stated = weapon is None or STATED in strike.properties
    if stated or (strike.to_hit is not None and not strike.imbued):
        facts += ["stated", "stated-bonus"] if stated else ["stated-bonus"]
    if strike.called is not None:
        facts.append("called")
    if strike.paired or strike.off_hand:
        facts.append("paired")
    if strike.off_hand:
        keeps = stated and not _stated_modifier(profile, weapon)
        facts += ["off-hand"] if keeps or strike.halved else ["off-hand", "no-modifier"]
    return [*facts, "magical"] if skill_with(profile, weapon, "magical") else facts


def _stated_modifier(profile: Profile, weapon: Weapon | None) -> int:
    """The ability modifier in a finished weapon's damage. With less than that added, it was left out."""
    if weapon is None or not weapon.damage:
        return 0
    modifier, dice = profile.sheet.mod(_ability(profile, weapon)[0]), parse_dice(weapon.damage[0].dice)
    return modifier if dice.pools and 0 < modifier <= dice.flat else 0


def stated_ability(profile: Profile, strike: Strike) -> list[str]:
    """The one whose modifier is inside a finished weapon's numbers, if it is such a weapon."""
    weapon = strike.weapon
    return [_ability(profile, weapon)[0]] if weapon and STATED in weapon.properties else []


def _brawn(profile: Profile) -> int:
    return profile.numbers["str"] + profile.numbers["prof"]


def to_hit(profile: Profile, strike: Strike) -> list[Part]:
    sheet, weapon = profile.sheet, strike.weapon
    stated = strike.attack.to_hit if strike.to_hit is None else strike.to_hit
    if strike.bonus_unknown:
        return [Part(scores.ATTACK_BONUS)]
    if weapon is None or stated is not None:
        return [Part("to hit", value=stats.spell_attack(profile.rules, sheet) if stated is None else stated)]
    if STATED in weapon.properties:
        return [Part("to hit", value=weapon.properties[STATED])]
    ability, _ = _ability(profile, weapon)
    named = {
        ability: sheet.mod(ability),
        "proficiency": stats.proficiency(profile.rules, sheet, weapon.rank),
        "weapon bonus": weapon.bonus,
    }
    return [Part(name, value=value) for name, value in named.items() if value or name == ability]


def damage_bonus(profile: Profile, strike: Strike) -> int:
    """What the wielder adds to a weapon's dice."""
    rules, sheet, weapon = profile.rules, profile.sheet, strike.weapon
    bare = (strike.off_hand and rules.attacks.two_weapons != "halved") or strike.follows_through
    if weapon is None or STATED in weapon.properties:
        return -_stated_modifier(profile, weapon) if strike.follows_through or (bare and sheet.classes) else 0
    ability, chosen = _ability(profile, weapon)
    modifier = sheet.mod(ability)
    if any(rules.item_property(name).no_damage_modifier for name in weapon.properties):
        modifier = 0
    elif weapon.ranged and not chosen:
        by_rule = {"dex": modifier, "str-if-positive": max(0, sheet.mod("str")), "none": 0}
        modifier = by_rule[rules.attacks.ranged_damage]
    flat = weapon.name != UNARMED and not any("d" in part.dice for part in weapon.damage)
    if flat and not rules.attacks.modifier_on_flat_damage:
        modifier = 0
    if bare:
        modifier = min(modifier, 0)
    return modifier + weapon.bonus


def as_wielded(profile: Profile, weapon: Weapon) -> Attack:
    """A weapon with its wielder's numbers, as a stat block would print it. With no score, it is bare."""
    strike = with_weapon(weapon)
    if STATED not in weapon.properties and _ability(profile, weapon)[0] in profile.sheet.unknown_scores:
        return strike.attack
    damage = list(weapon.damage)
    if damage:
        dice = with_own_die(profile, strike, parse_dice(damage[0].dice)).times(
            2 if is_deadly(profile, strike) else 1
        )
        damage[0] = Damage(str(dice.plus(damage_bonus(profile, strike))), damage[0].type)
    return replace(
        strike.attack,
        to_hit=sum(part.value for part in to_hit(profile, strike)),
        reach=strike.attack.reach and reach(profile, strike),
        damage=tuple(damage),
    )


def is_deadly(profile: Profile, strike: Strike) -> bool:
    """Deadly Strike, for a wielded weapon in the hands of a creature with a level."""
    rule, sheet = profile.rules.attacks, profile.sheet
    if not rule.deadly_strike_level or STATED in strike.properties:
        return False
    if rule.deadly_strike_stat_blocks and stats.is_stat_block(sheet):
        return not strike.attack.spell and stats.level(sheet) >= rule.deadly_strike_level
    is_wielded = strike.weapon is not None or bool(strike.attack.abilities)
    return is_wielded and (sheet.level or 0) >= rule.deadly_strike_level
