"""The numbers typed with a feature that spends an amount, and whose each is."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language import values
from engine.language.args import Args
from engine.language.own_choices import shares_out
from engine.language.table import Plan
from engine.record.action import Action
from engine.record.binding import names_in, steps_in
from engine.resolve.core.options import Options
from engine.resolve.core.run import Run
from engine.text import listed

_MOST_SLOTS = 20


def give_amounts(
    options: Options, action: Action, targets: Sequence[int], typed: Sequence[tuple[int, int]]
) -> None:
    """Each of `typed` is how many targets were named before a number, and that number.

    One target's last number stands, so that `amend 12` corrects it.
    """
    places, numbers = [place for place, _ in typed], [number for _, number in typed]
    if not typed:
        return
    if not targets[1:] or (not numbers[1:] and places[0] in (0, len(targets))):
        options.amount = numbers[-1]
    elif not shares_out(action):
        if numbers[1:] and len(set(places)) > 1:
            raise Refusal(f"{action.name} takes one number. Use it once for each target.")
        options.amount = numbers[-1]
    elif len(numbers) == len(targets):
        options.portions = dict(zip(targets, numbers, strict=True))
    elif len(set(places)) == len(places) and places[0]:
        for first, last, number in zip([0, *places], places, numbers, strict=False):
            options.portions |= dict.fromkeys(targets[first:last], number)
    else:
        raise Refusal(f"Give {action.name} one number for all, or one after each name.")


def _regains_slots(action: Action) -> bool:
    return "amount" in names_in(action) and any("slot" in step.regain for step in steps_in(action))


def read_slots(args: Args, action: Action) -> list[int]:
    """`3,1`, if that is next and the action gives back a slot of the level that is named."""
    word = args.peek()
    if word is None or not (word.parts[1:] and word.plain[:1].isdecimal() and _regains_slots(action)):
        return []
    if len(word.parts) > _MOST_SLOTS:
        raise Refusal(f"Name at most {_MOST_SLOTS} slots.")
    args.at += 1
    return [values.number(each.strip(), "A slot's level", 1, 9) for each in word.parts]


def for_each_slot(plan: Plan, levels: Sequence[int]) -> Plan:
    def repeated(run: Run) -> None:
        for level in levels:
            run.options = replace(run.options, amount=level)
            plan(run)

    return repeated


def telling_of_unused(plan: Plan, args: Args, action: Action, typed: Sequence[tuple[int, int]]) -> Plan:
    """Of several numbers only the last counts. Those before it may each have been meant as a slot."""
    numbers, amount, actor = [str(number) for _, number in typed], args.options.amount, args.actor
    if not numbers[1:] or amount is None:
        return plan
    told = f"{action.name} takes one number, so it is {amount} and not {listed(numbers[:-1], 'or')}."
    every = f"amend {','.join(numbers)}" if _regains_slots(action) else ""

    def telling(run: Run) -> None:
        plan(run)
        run.remind(f"{told} For a slot of each: {every}" if every else told, actor.id, offer=every)

    return telling
