"""The prompts that ask for all of a hit's dice as one number."""

from collections.abc import Callable
from collections.abc import Set as AbstractSet
from functools import reduce

from msgspec.structs import replace

from engine.dice import Dice, parse_dice
from engine.formula import summed
from engine.record.action import Damage
from engine.record.binding import names_in
from engine.resolve.attacks.attack_roll import Aim, Extra, all_parts, amount_on_the_line
from engine.resolve.core import scores
from engine.resolve.core.asking import Pause
from engine.resolve.core.prompts import Prompt
from engine.resolve.core.run import Run
from engine.resolve.effects.damage import Harm
from engine.resolve.effects.untyped import taken_of
from engine.terms import ABILITIES
from engine.text import listed, quote

_WHOLE = ":whole"


def prompt_key(key: str, number: int) -> str:
    return f"{key}{_WHOLE}{number}"


def _prompt(aim: Aim, key: str, number: int, title: str, dice: Dice) -> Prompt:
    return Prompt(prompt_key(key, number), "dice", title, aim.attacker, dice.sides, str(dice))


def is_for_the_whole(prompt: Prompt) -> bool:
    """If the app is to roll that, it throws each part afresh."""
    return _WHOLE in prompt.key


def part_by_part(
    run: Run, aim: Aim, critical: bool, extra: Extra, key: str, by_the_dice: Callable[[], Harm | None]
) -> Harm | None:
    """The first part's prompt names a score that is missing, and may be answered for the whole."""
    try:
        return by_the_dice()
    except Pause as pause:
        if pause.prompt.key == f"{key}:damage0":
            title = pause.prompt.title + _plus_the_unknown(run, aim)
            pause.prompt = replace(pause.prompt, title=title, whole=_whole(run, aim, critical, extra, key))
        raise


def _whole(run: Run, aim: Aim, critical: bool, extra: Extra, key: str) -> Prompt | None:
    """One prompt for all the hit's dice, if it has several rolls and the target takes them alike."""
    attack, parts = aim.strike.attack, all_parts(aim, extra, critical)
    groups = _taken_alike(aim, parts)
    is_plain = attack.damage and not (aim.strike.halved or attack.variants or attack.explodes or attack.leaps)
    if not is_plain or groups[1:] or sum(bool(parse_dice(part.dice).pools) for part in parts) < 2:
        return None
    dice = _all_dice(parts)
    title = _title(aim, "all") + _plus_the_unknown(run, aim)
    return _prompt(aim, key, 0, title, dice)


def asked_as_one(
    run: Run, aim: Aim, parts: list[Damage], key: str, by_the_dice: Callable[[], Harm | None]
) -> tuple[Harm | None, AbstractSet[str]]:
    """Types that the target takes differently cannot share a number, so each kind of them has a prompt."""
    groups = _taken_alike(aim, parts)
    if groups[1:] and amount_on_the_line(run, aim) is not None:
        return _shared_out(run, aim, groups, key), frozenset()
    amounts, workings = {}, []
    for number, group in enumerate(groups):
        dice = _all_dice(group)
        kinds = listed(dict.fromkeys(part.type for part in group)) if len(groups) > 1 else "all"
        title, total = _title(aim, kinds) + ("" if number else _plus_the_unknown(run, aim)), dice.flat
        if dice.pools:
            answer = run.ask(_prompt(aim, key, number, title, dice))
            if answer.by_app and not number:
                return _rolled_by_the_app(run, by_the_dice), frozenset()
            total = dice.total(answer.faces) if answer.total is None else answer.total
            run.doubt(title, total, dice.bounds, aim.attacker)
            within = list(dict.fromkeys(part.type for part in group if part.type not in ("", group[0].type)))
            workings.append(f"{dice} = {total}" + (f", with its {listed(within)}" if within else ""))
            tell_of_a_count(run, aim, group[0].type, within)
        amounts[group[0].type] = max(0, total)
    # A type among the facts meets its defence for every amount, so only like types can be told.
    return Harm(amounts, ", ".join(workings)), {part.type for part in parts if len(groups) == 1}


def _shared_out(run: Run, aim: Aim, groups: list[list[Damage]], key: str) -> Harm:
    """The line's one number holds every type. Those that the target takes differently come out of it."""
    dice, title = _all_dice([part for group in groups for part in group]), _title(aim, "all")
    answer = run.ask(_prompt(aim, key, 0, title, dice))
    total = max(0, dice.total(answer.faces) if answer.total is None else answer.total)
    run.doubt(title, total, dice.bounds, aim.attacker)
    first = groups[0][0].type
    amounts = {first: total}
    for number, group in enumerate(groups[1:], 1):
        own, kinds = _all_dice(group), listed(dict.fromkeys(part.type for part in group))
        title, amount, guessed = f"{_title(aim, kinds)} in the {total}", own.flat, False
        if own.pools:
            answer = run.ask(_prompt(aim, key, number, title, own))
            amount, guessed = own.total(answer.faces) if answer.total is None else answer.total, answer.by_app
            run.doubt(title, amount, own.bounds, aim.attacker)
        amounts[group[0].type] = amount = max(0, min(amount, amounts[first]))
        amounts[first] -= amount
        if guessed:
            told = f"{kinds.capitalize()} differs for {run[aim.target].name}, so the app rolled how much"
            run.remind(
                f"{told} of the {total} it was: {amount}. To give that die, put it after a /", aim.target
            )
    return Harm(amounts, f"{dice} = {total}")


def _rolled_by_the_app(run: Run, by_the_dice: Callable[[], Harm | None]) -> Harm | None:
    """Part by part, so that each keeps its type and whatever rerolls it."""
    asking = run.asker.asking
    run.asker.asking = "script" if asking == "script" else "none"
    harm = by_the_dice()
    run.asker.asking = asking
    return harm


def tell_of_a_count(run: Run, aim: Aim, first: str, within: list[str]) -> None:
    """One number that holds several types misleads a trigger that counts how much there was of one."""
    counted = {name for each in aim.victim.triggers.get("damaged", ()) for name in names_in(each.trigger)}
    if within and any(f"damage.{kind}" in counted for kind in (first, *within)):
        told = f"It was all taken as {first}, and {run[aim.target].name} counts the types apart."
        run.remind(f"{told} {way_to_split(run, aim, [first, *within])}", aim.target)


def way_to_split(run: Run, aim: Aim, kinds: list[str]) -> str:
    """Only a called hit has its damage on the line, where an amendment can replace it."""
    amounts = " ".join(f"N {kind}".rstrip() for kind in kinds)
    if aim.strike.called:
        return f"Give each type: amend damage {amounts}"
    return f"To give each type, undo and call it: hit {quote(run[aim.target].name)} TOTAL {amounts}"


def _plus_the_unknown(run: Run, aim: Aim) -> str:
    """A score that nobody has given is missing from the formula, and belongs in a total."""
    adds_it = aim.strike.weapon and not aim.strike.off_hand
    unknown = [each for each in scores.unknown_in(run, aim.test) if adds_it and each in ABILITIES]
    return f" plus {unknown[0].title()}" if unknown else ""


def _taken_alike(aim: Aim, parts: list[Damage]) -> list[list[Damage]]:
    groups: dict[int, list[Damage]] = {}
    for part in parts:
        groups.setdefault(taken_of(aim.victim, part.type, aim.facts), []).append(part)
    return list(groups.values())


def _all_dice(parts: list[Damage]) -> Dice:
    return reduce(summed, (parse_dice(part.dice) for part in parts), Dice())


def _title(aim: Aim, kinds: str) -> str:
    return f"{aim.strike.name or 'The hit'}, {kinds} damage"
