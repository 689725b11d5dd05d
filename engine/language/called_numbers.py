"""Totals that a player calls with a spell or a feature: `cast fireball foes 28`, `second wind 8`."""

from collections.abc import Sequence

from engine.dice import is_dice, parse_dice
from engine.errors import Refusal
from engine.language import matching
from engine.language.args import Args
from engine.language.table import Plan
from engine.record.action import Action, Damage
from engine.resolve.core.asking import CalledTotals
from engine.resolve.core.run import Run
from engine.text import listed

# A number above this is more likely a total than extra damage.
LIKELY_EXTRA = 10


def _parts(action: Action) -> list[Damage]:
    rolled = action.attack or action.save
    return [*action.damage, *(rolled.damage if rolled else ())]


def _rolled_types(action: Action) -> list[str]:
    return [each.type for each in _parts(action) if not each.dice.isdecimal()]


def _fits_one_dart(action: Action, number: int) -> bool:
    dice = [each.dice for each in _parts(action)]
    return all(map(is_dice, dice)) and number <= sum(parse_dice(each).bounds[1] for each in dice)


def strikes_with_weapons(action: Action) -> bool:
    """Whether it is several attacks of the actor's own."""
    return action.shots > 1 and _swings(action)


def _swings(action: Action) -> bool:
    return any(step.attack for step in action.do)


def with_total(
    plan: Plan, actor: int, total: int | None, tests: tuple[str, ...] = ("attack", "contest")
) -> Plan:
    """With a total, if one was called, for the actor's first roll of those kinds."""

    def called(run: Run) -> None:
        run.asker.called = totals = CalledTotals(actor, "", total, [], tests=tests)
        plan(run)
        run.asker.called = None
        if totals.to_hit is not None:
            run.warn(f"{run[actor].name} made no roll, so {total} was left out.", actor)

    return plan if total is None else called


class CalledNumbers:
    """A plain number is the total of the action's own dice. One with a `+` or another type is more.

    So is a small one with any type, as it is in an attack.
    """

    def __init__(self, name: str, action: Action | None, several: bool = False) -> None:
        """With `several`, it may have more rays or darts than one."""
        self._name, self._action, self._several = name, action, several
        self._numbers: list[int] = []
        self._typed, self._added = False, ""

    def read(self, args: Args) -> bool:
        action, word, start = self._action, args.peek(), args.at
        if action is None or action.routines or word is None or not word.plain.isdecimal():
            return False
        part = args.damage()
        pick = part and matching.exact(part.type, action.picks)
        own = {"", *(each.type for each in _parts(action))}
        if part is None or not part.dice.isdecimal() or not (pick or part.type in own):
            args.at = start
            return False
        if part.type and not (pick or self._numbers) and int(part.dice) <= LIKELY_EXTRA:
            args.at, self._added = start, f"{part.dice} {part.type}"
            return False
        if pick:
            args.options.picks.add(pick)
        self._numbers.append(int(part.dice))
        self._typed = bool(part.type)
        return True

    def given_to(self, plan: Plan, actor: int, targets: Sequence[int] = (), darts: int = 0) -> Plan:
        """`darts` is how many go round the `targets`, if the casting has more than the action says."""

        def doubted(run: Run) -> None:
            plan(run)
            run.remind(f"{self._added} is added to the dice. For a called total, leave out the type.", actor)

        if not self._numbers or self._action is None:
            return doubted if self._added else plan
        action = self._action
        several = self._several or action.shots > 1
        weapons = _swings(action)
        by_shot = weapons or (several and action.attack and self._numbers[1:])
        shots = self._by_shot(action) if by_shot else None
        by_target = several and not (action.attack or weapons)
        shares = self._by_target(action, targets, darts or action.shots) if by_target else {}
        to_hit, amounts = (None, []) if shots or shares else self._sorted(action)

        passed_over = self._numbers[to_hit is not None : -len(amounts)] if amounts else []
        if len(shares) == 1 and sum(shares.values()) != sum(self._numbers):
            passed_over = self._numbers[:-1]
        # A miss needs no damage, so only an attack that never has any can be said to leave it out.
        may_miss = to_hit is not None and bool(_parts(action))

        def called(run: Run) -> None:
            name = "" if weapons else self._name
            totals = CalledTotals(actor, name, to_hit, list(amounts), shots and list(shots), dict(shares))
            run.asker.called = totals
            plan(run)
            run.asker.called = None
            if totals.shots:
                spare = " ".join(str(number) for shot in totals.shots for number in shot)
                run.warn(f"{self._name} had no shot for {spare}, which was left out.", actor)
            elif not (shots or may_miss) and (left := [*totals.amounts, *totals.darts.values()]):
                unused = [str(each) for each in (*passed_over, *left)]
                told = f"{listed(unused)} {'were' if unused[1:] else 'was'} left out"
                run.warn(f"Nothing was rolled for {self._name}, so {told}.", actor)
            elif passed_over:
                last, earlier = self._numbers[-1], listed(map(str, passed_over))
                run.remind(f"{self._name}'s total is taken to be {last}, and not {earlier}.", actor)

        return called

    def _by_shot(self, action: Action) -> list[list[int]]:
        """A miss has its damage too, or nothing could tell the next total to hit from it."""
        numbers, size = self._numbers, 1 + max(1, len(_rolled_types(action)))
        if len(numbers) % size and not (self._several or action.shots > 1):
            raise Refusal(f"Give {self._name} its total to hit and then its damage: 18 7")
        if len(numbers) % size:
            raise Refusal(
                f"Give each shot of {self._name} its total to hit and then its damage, with 0 for a miss's:"
                " 18 7 9 0"
            )
        return [numbers[first : first + size] for first in range(0, len(numbers), size)]

    def _by_target(self, action: Action, targets: Sequence[int], darts: int) -> dict[int, int]:
        """One total for each target or each dart, or one roll for all. A lone target's last one counts."""
        numbers, struck = self._numbers, list(dict.fromkeys(targets))
        if action.save or len(_rolled_types(action)) != 1 or not struck:
            raise Refusal(
                f"{self._name} has a roll for each shot. Name its targets, or leave the numbers out."
            )
        if len(numbers) == len(struck) or (not struck[1:] and len(numbers) < darts):
            return dict(zip(struck, numbers[-len(struck) :], strict=True))
        if not numbers[1:] and _fits_one_dart(action, numbers[0]):
            numbers = numbers * darts
        if len(numbers) != darts:
            raise Refusal(
                f"Give {self._name} a total for each target in order, or one for each of {darts} darts."
            )
        return {
            who: sum(each for n, each in enumerate(numbers) if targets[n % len(targets)] == who)
            for who in struck
        }

    def _sorted(self, action: Action) -> tuple[int | None, list[int]]:
        """The total to hit, and the amounts. Of too many the last count, so that `amend 30` corrects one."""
        amounts, to_hit = list(self._numbers), None
        if action.attack and amounts[1:]:
            to_hit = amounts.pop(0)
        elif action.attack and not self._typed:
            return amounts[0], []
        parts = _rolled_types(action)
        if len(amounts) < len(parts):
            raise Refusal(f"{self._name} needs a total for each part, in order: {', '.join(parts)}.")
        return to_hit, amounts[-max(1, len(parts)) :]
