"""Attacks, with a weapon, a stat block's attack or numbers given on the spot."""

import re
from functools import partial

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language import matching
from engine.language.args import Args
from engine.language.called_numbers import LIKELY_EXTRA
from engine.language.table import Plan, verb
from engine.language.verbs.equipment import read_property
from engine.record.action import Action, Damage
from engine.record.sheet import Sheet, Weapon
from engine.resolve.actions import actions, gear
from engine.resolve.attacks import attack_action, halves, light_weapons, opportunity, strikes
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import position
from engine.resolve.core.options import SHARES
from engine.resolve.core.run import Run
from engine.resolve.core.scores import ATTACK_BONUS
from engine.terms import SQUARE_FEET
from engine.text import quote, slug

GROUP = "Attacks and actions"
OFF_HAND = "off-hand"
SPREAD = "spread"


def arsenal_of(args: Args) -> dict[str, Weapon | Action]:
    """With the attacks that its features and conditions grant."""
    granted = [each for each in args.referee.profile(args.actor).actions.values() if each.attack]
    choices: list[Weapon | Action] = [*strikes.choices(args.rules, args.actor.sheet), *granted]
    return {each.name: each for each in reversed(choices)}


def read_variant(args: Args, sheet: Sheet) -> bool:
    names = {slug(variant.name) for each in sheet.actions if each.attack for variant in each.attack.variants}
    name = args.flag(*sorted(names))
    args.options.variants.update([name] if name else [])
    return name is not None


def read_weapon(args: Args) -> Weapon | Action | None:
    """One that the actor has, or else any of the ruleset's, picked up for the one attack."""
    arsenal = arsenal_of(args)
    if name := args.name(reversed(arsenal)):
        return arsenal[name]
    name = (
        args.name(args.rules.weapons)
        if (word := args.peek()) and word.plain not in args.rules.properties
        else None
    )
    return gear.listed_weapon(args.rules, name) if name else None


def first_that_reaches(args: Args, target: int) -> Weapon | Action:
    """The actor's first attack, or on the map its first that reaches the target."""
    arsenal = strikes.choices(args.rules, args.actor.sheet)
    return next((each for each in arsenal if reaches(args, each, target)), arsenal[0])


def reaches(args: Args, choice: Weapon | Action, target: int) -> bool:
    """With no map, anything does."""
    feet = position.distance(args.state, args.actor, args.state.creatures[target]) or 0
    if feet <= SQUARE_FEET:
        return True
    strike, profile = strikes.of(choice), args.referee.profile(args.actor)
    return feet <= max(strikes.reach(profile, strike), strike.attack.long_range or strike.attack.range or 0)


def read_cleave(args: Args, properties: dict[str, int]) -> int | None:
    """The second creature, if a property that takes one is next."""
    word = args.peek()
    name = (word.key or word.plain) if word else ""
    if word is None or not args.rules.item_property(name).cleaves:
        return None
    if not word.key:
        raise Refusal(f"Say who else is attacked: {name}=WHO")
    args.at += 1
    properties[name] = 1
    return matching.one_creature(args.state, word.value)


def read_hand(args: Args, hands: set[str]) -> bool:
    """A word that makes the attack one of two weapons', if it is next."""
    of_halves = (halves.MAIN_HAND, halves.UNHALVED) if args.rules.attacks.two_weapons == "halved" else ()
    word = args.flag(OFF_HAND, *of_halves)
    hands.update([word] if word else [])
    return word is not None


def in_hand(strike: Strike, hands: set[str]) -> Strike:
    if not hands:
        return strike
    first, whole = halves.MAIN_HAND in hands, halves.UNHALVED in hands
    return replace(strike, off_hand=OFF_HAND in hands, main_hand=first, unhalved=whole)


def _read_strike(
    args: Args, targets: list[int], melee: bool = False
) -> tuple[Strike, Action | None, Strike | None]:
    """The attack, the stat block action that it is, and the second weapon's attack."""
    choice: Weapon | Action | None = None
    to_hit: int | None = None
    parts: list[Damage] = []
    properties: dict[str, int] = {}
    second, cleave, hands = None, None, set[str]()
    while args.more():
        if to_hit is None and not parts and re.fullmatch(r"[+-][0-9]+", args.words[args.at].text):
            to_hit = args.number("The bonus to hit", -100, 100)
        elif part := args.damage():
            parts.append(part)
        elif read_hand(args, hands) or (args.group and args.flag(SPREAD)):
            continue
        elif (another := read_cleave(args, properties)) is not None:
            cleave = another
        elif (name := args.keyed("off")) is not None:
            second = strikes.of(arsenal_of(args)[matching.require(name, arsenal_of(args), "weapon")])
        elif choice is None and not parts and (found := read_weapon(args)):
            choice = found
        elif choice is not None and (other := args.name(arsenal_of(args), loosely=False)):
            # An amendment that adds dice names the weapon, which the line may have done already.
            if other != choice.name or (part := args.damage()) is None:
                raise Refusal(f"For a second weapon, add off={quote(other)}.")
            parts.append(part)
        elif share := args.flag(*SHARES):
            args.options.shares.update({who: each for who in targets for each in SHARES if each == share})
        elif not (read_variant(args, args.actor.sheet) or read_property(args, properties)):
            raise args.stray([*arsenal_of(args), *args.rules.damage.types, *args.rules.properties])
    if choice is None and to_hit is None and len(parts) == 1 and _is_bare(parts[0]):
        number = parts[0].dice
        raise Refusal(
            f'For {number} to hit, write "/ ={number}". For {number} damage, give its type, or +0 before it.',
            brief=f"{number} alone could be to hit or damage. Give the hit bonus, or the damage's type.",
            field="hit",
        )
    sheet = args.actor.sheet
    # A character with a class has weapons on paper, unless its fists are its weapons.
    brawls = args.referee.profile(args.actor).affects("weapon") if sheet.classes else bool(sheet.scores)
    only_a_name = not (melee or brawls or sheet.weapons or sheet.actions)
    if choice is None and (to_hit is not None or parts or only_a_name):
        to_hit = sheet.bonuses.get(ATTACK_BONUS) if to_hit is None else to_hit
        strike = strikes.described(to_hit or 0, tuple(parts), properties)
        return in_hand(replace(strike, cleave=cleave, bonus_unknown=to_hit is None), hands), None, second
    if choice is None and OFF_HAND in hands:
        choice = _second_light_weapon(args)
    if choice is None and not melee:
        choice = first_that_reaches(args, targets[0])
    if choice is None:
        feet = position.distance(args.state, args.actor, args.state.creatures[targets[0]])
        strike = opportunity.usual_strike(args.referee.profile(args.actor), feet)
    else:
        strike = strikes.of(choice)
    strike = replace(strike, extra=tuple(parts), to_hit=to_hit, properties=strike.properties | properties)
    return (
        in_hand(replace(strike, cleave=cleave), hands),
        choice if isinstance(choice, Action) else None,
        second,
    )


def _second_light_weapon(args: Args) -> Weapon | None:
    rule = args.rules.item_property
    light = [
        each for each in args.actor.sheet.weapons if any(rule(name).off_hand for name in each.properties)
    ]
    return light[:2][-1] if light else None


@verb(
    "attack WHO [WEAPON] [+N] [DICE TYPE...] [off=WEAPON|off-hand] [spread] [properties] [options]",
    "Attack with a weapon or a stat block's attack, or with a bonus and damage given on the spot",
    GROUP,
    "action",
    aliases=("a",),
)
def attack(args: Args) -> Plan:
    actor = args.actor
    if args.selected in (actor.id, *args.group):
        args.selected = None
    targets = args.creatures()
    spread = any(word.plain == SPREAD for word in args.words[args.at :])
    if args.group and spread:
        targets = [own_target(args, targets)]
    strike, action, second = _read_strike(args, targets)
    plan = striking(args, actor.id, targets, strike, action, second)
    if args.group and actor.id == args.group[-1] and len(targets) > actor.sheet.attacks:
        plan = _offering_to_spread(plan)
    numbers = [
        part.dice for part in (strike.extra if strike.name else strike.attack.damage) if _is_bare(part)
    ]
    has_a_bonus = any(word.text[:1] in ("+", "-") for word in args.words)
    if has_a_bonus or not numbers or int(numbers[0]) <= LIKELY_EXTRA:
        return plan
    called = f"hit {quote(args.state.creatures[targets[0]].name)} {' '.join(numbers)}"

    def doubted(run: Run) -> None:
        run.warn(f"{numbers[0]} is taken as damage. For a total that was called: {called}", actor.id)
        plan(run)

    return doubted


def own_target(args: Args, targets: list[int]) -> int:
    """Of a group that takes one target each, in turn."""
    return targets[args.group.index(args.actor.id) % len(targets)]


def _offering_to_spread(plan: Plan) -> Plan:
    def offering(run: Run) -> None:
        plan(run)
        run.remind(f"Each attacks every target. For one target each: amend {SPREAD}", offer=f"amend {SPREAD}")

    return offering


def _is_bare(part: Damage) -> bool:
    return part == Damage(part.dice) and part.dice.isdecimal()


def striking(
    args: Args,
    actor: int,
    targets: list[int],
    strike: Strike,
    action: Action | None,
    second: Strike | None = None,
) -> Plan:
    if strike.off_hand and second is not None:
        raise Refusal("off-hand is the second weapon's attack alone, and off= is both. Use one of them.")
    if "opp" in args.options.reactions and actor != args.state.active:
        return _opportunity(actor, targets[0], strike)

    def make(run: Run, target: int, strike: Strike) -> None:
        if action is not None and not strike.off_hand:
            actions.attack_with(run, actor, action, target, strike)
        else:
            held = light_weapons.as_held(run, actor, strike)
            attack_action.attack_action(run, actor, target, held, run.options)

    def plan(run: Run) -> None:
        for target in targets:
            if target == actor:
                run.warn(f"{run[actor].name} is attacking itself.", actor)
            if second is not None:
                attack_action.two_weapons(run, actor, target, strike, second, run.options)
            elif not run.quiet and run.rules.attacks.two_weapons == "halved":
                halves.attack(run, actor, strike, partial(make, run, target))
            else:
                make(run, target, strike)

    return plan


def _opportunity(actor: int, target: int, strike: Strike) -> Plan:
    return lambda run: opportunity.opportunity_attack(run, actor, target, strike, run.options)


@verb("opp WHO [WEAPON] [options]", "Declare an opportunity attack: `Brute: opp Ana`", GROUP, "action")
def opp(args: Args) -> Plan:
    actor, target = args.actor.id, args.creature()
    if actor == target:
        raise Refusal(f"Say who makes the attack: WHO: opp {args.actor.name}")
    first, second, *_ = [*(word.plain for word in args.words[args.at :]), "", ""]
    if (first.isdecimal() or first in ("nat", "crit")) and second.isdecimal():
        # Imported here because a called hit reads its weapon as this module does.
        from engine.language.verbs.called import read_called_strike

        return _opportunity(actor, target, read_called_strike(args, target)[0])
    return _opportunity(actor, target, _read_strike(args, [target], melee=True)[0])
