"""The numbers typed with a feature that spends an amount, and whose each is."""

from collections.abc import Sequence

from engine.errors import Refusal
from engine.language.own_choices import shares_out
from engine.record.action import Action
from engine.resolve.core.options import Options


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
