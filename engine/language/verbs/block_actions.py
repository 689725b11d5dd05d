"""Using a stat block's action, a feature or an item."""

from msgspec.structs import replace

from engine.errors import Refusal
from engine.grid.spaces import read_square
from engine.language import values
from engine.language.amounts import for_each_slot, give_amounts, read_slots, telling_of_unused
from engine.language.args import Args
from engine.language.called_numbers import CalledNumbers
from engine.language.own_choices import (
    check_form,
    read_monster,
    read_own_choice,
    takes_a_form,
    takes_a_number,
)
from engine.language.table import Plan, verb
from engine.language.verbs.attacks import GROUP, SPREAD, arsenal_of, own_target, read_variant
from engine.language.verbs.mapping import at_square
from engine.record.action import Action
from engine.record.binding import bound
from engine.record.board import Square
from engine.resolve.actions import actions, spells
from engine.resolve.actions.multiattacks import SPELLCASTING
from engine.resolve.attacks import strikes
from engine.resolve.core.run import Run
from engine.resolve.effects import forms
from engine.resolve.movement import walking
from engine.text import title_of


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
    args.options.weapon = args.name(arsenal_of(args), loosely=False)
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
            or read_variant(args, actor.sheet)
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
        targets = [own_target(args, targets)]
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
