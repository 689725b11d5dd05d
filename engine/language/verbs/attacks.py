"""Attacks, and a stat block's actions."""

import re
from functools import partial

from msgspec.structs import replace

from engine.errors import Refusal
from engine.grid.spaces import read_square
from engine.language import matching, values
from engine.language.amounts import for_each_slot, give_amounts, read_slots, telling_of_unused
from engine.language.args import Args
from engine.language.called_numbers import LIKELY_EXTRA, CalledNumbers
from engine.language.own_choices import (
    check_form,
    read_monster,
    read_own_choice,
    takes_a_form,
    takes_a_number,
)
from engine.language.table import Plan, verb
from engine.language.verbs.equipment import read_property
from engine.language.verbs.mapping import at_square
from engine.record.action import Action, Damage
from engine.record.binding import bound
from engine.record.board import Square
from engine.record.sheet import Sheet, Weapon
from engine.resolve.actions import actions, gear, spells
from engine.resolve.actions.multiattacks import SPELLCASTING
from engine.resolve.attacks import attack_action, halves, light_weapons, opportunity, strikes
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import position
from engine.resolve.core.options import SHARES
from engine.resolve.core.run import Run
from engine.resolve.core.scores import ATTACK_BONUS
from engine.resolve.effects import forms
from engine.resolve.movement import walking
from engine.terms import SQUARE_FEET
from engine.text import quote, slug, title_of

GROUP = "Attacks and actions"
OFF_HAND = "off-hand"
SPREAD = "spread"


def _arsenal(args: Args) -> dict[str, Weapon | Action]:
    """With the attacks that its features and conditions grant."""
    granted = [each for each in args.referee.profile(args.actor).actions.values() if each.attack]
    choices: list[Weapon | Action] = [*strikes.choices(args.rules, args.actor.sheet), *granted]
    return {each.name: each for each in reversed(choices)}


def _read_variant(args: Args, sheet: Sheet) -> bool:
    names = {slug(variant.name) for each in sheet.actions if each.attack for variant in each.attack.variants}
    name = args.flag(*sorted(names))
    args.options.variants.update([name] if name else [])
    return name is not None


def read_weapon(args: Args) -> Weapon | Action | None:
    """One that the actor has, or else any of the ruleset's, picked up for the one attack."""
    arsenal = _arsenal(args)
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
            second = strikes.of(_arsenal(args)[matching.require(name, _arsenal(args), "weapon")])
        elif choice is None and not parts and (found := read_weapon(args)):
            choice = found
        elif choice is not None and (other := args.name(_arsenal(args), loosely=False)):
            # An amendment that adds dice names the weapon, which the line may have done already.
            if other != choice.name or (part := args.damage()) is None:
                raise Refusal(f"For a second weapon, add off={quote(other)}.")
            parts.append(part)
        elif share := args.flag(*SHARES):
            args.options.shares.update({who: each for who in targets for each in SHARES if each == share})
        elif not (_read_variant(args, args.actor.sheet) or read_property(args, properties)):
            raise args.stray([*_arsenal(args), *args.rules.damage.types, *args.rules.properties])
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
        targets = [_own_target(args, targets)]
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


def _own_target(args: Args, targets: list[int]) -> int:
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


def read_targets(args: Args) -> list[int] | None:
    """Targets among the options. A name may come twice, for two rays or two attacks at it."""
    return args.maybe_creatures() if args.more() else None


def or_selected(args: Args, targets: list[int] | None, harmful: bool) -> list[int]:
    """With no target named, the selected creature is it, but nobody harms itself by default."""
    if targets is not None:
        return targets
    return [] if args.selected is None or (harmful and args.selected == args.actor.id) else [args.selected]


def _read_action(args: Args, known: dict[str, Action]) -> Action:
    """One of the actor's own, or else an item that anyone may use, by its name or its slug."""
    # The start of a name does not find its legendary namesake, which is picked by whose turn it is.
    apart = [
        each for each in reversed(known) if each.removesuffix(" (Legendary)") not in known.keys() - {each}
    ]
    if name := args.name(reversed(known), loosely=False) if len(apart) < len(known) else None:
        return known[name]
    if name := args.name(apart):
        return known[name]
    found = {name: args.referee.feature(name) for name in args.catalog.feature_names()}
    items = {name: each.actions[0] for name, each in found.items() if each and each.item and each.actions}
    items = {name: replace(each, name=each.name or title_of(name)) for name, each in items.items()}
    for table in ({each.name: each for each in items.values()}, items):
        if name := args.name(table):
            return bound(table[name], args.referee.profile(args.actor).numbers)
    if not known:
        raise Refusal(f"{args.actor.name} has no stat block actions. Try attack, cast or do.")
    return known[args.required_name(reversed(known), f"action of {args.actor.name}'s called")]


def _read_own_weapon(args: Args, action: Action) -> bool:
    """For a feature whose attacks are made with any weapon."""
    if args.options.weapon or not any(step.attack in strikes.KINDS for step in action.do):
        return False
    args.options.weapon = args.name(_arsenal(args), loosely=False)
    return args.options.weapon is not None


@verb(
    "use ACTION [WHO] [N] [routine=N] [options]",
    "Use a stat block's action or a feature. Multiattack takes a target for each attack",
    GROUP,
    "action",
)
def use(args: Args) -> Plan:
    actor = args.actor
    granted = args.referee.profile(actor).actions.values()
    known = {action.name: action for action in reversed([*actor.sheet.actions, *granted])}
    return using(args, _read_action(args, known))


def using(args: Args, action: Action) -> Plan:
    actor, routine = args.actor, None
    if action.casts or (action.name == SPELLCASTING and actor.sheet.spells):
        # Imported here because casting reads its targets as this module does.
        from engine.language.verbs.magic import by_an_action

        return by_an_action(args, action)
    args.own_area = action.area
    if takes_a_form(action) and (word := args.peek()) and not word.key:
        args.options.form = args.flag(forms.NONE) or read_monster(args)
    targets: list[int] | None = None
    amounts: list[tuple[int, int]] = []
    slots: list[int] = []
    square: Square | None = None
    spread = False
    called = CalledNumbers(action.name, None if takes_a_number(action) else action)
    while (picked := read_own_choice(args, action)) or args.more():
        if picked:
            continue
        if (text := args.keyed("routine")) is not None:
            routine = values.number(text, "routine", 1, 100)
        elif args.group and args.flag(SPREAD):
            spread = True
        elif actions.only_moves(action) and at_square(args):
            square = read_square(args.take("The square").text)
        elif takes_a_number(action) and (amount := args.maybe_number("The amount", 1, 10_000)):
            amounts.append((len(targets or ()), amount))
            slots = []
        elif levels := read_slots(args, action):
            amounts, slots = [], levels
        elif args.peek() and not (
            read_own_choice(args, action)
            or _read_variant(args, actor.sheet)
            or _read_own_weapon(args, action)
            or called.read(args)
        ):
            more = args.maybe_creatures()
            if more is None:
                raise args.stray(creature.name for creature in args.state.fighters)
            targets = [*(targets or ()), *more]
    if action not in actor.sheet.actions:
        check_form(args, action)
    if spread and targets:
        targets = [_own_target(args, targets)]
    if targets is None and not action.zone:
        targets = args.around_the_actor()
    chosen = or_selected(args, targets, True) if action.needs_target or action.routines else targets or []
    give_amounts(args.options, action, chosen, amounts)
    if action.zone:
        return lambda run: spells.lay_by_action(run, actor.id, action, chosen, run.options)

    def plan(run: Run) -> None:
        actions.use(run, actor.id, actions.as_timed(run, actor.id, action), chosen, run.options, routine)
        if square is not None:
            walking.walk(run, actor.id, [square], None, False)

    if slots:
        return for_each_slot(plan, slots)
    return called.given_to(telling_of_unused(plan, args, action, amounts), actor.id)
