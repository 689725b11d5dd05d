"""An attack as a player calls it: "23 to hit, 14 slashing"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language.args import Args
from engine.language.called_numbers import strikes_with_weapons
from engine.language.feature_words import takes_a_slot
from engine.language.readings import AssumedWeapon
from engine.language.table import Plan, verb
from engine.language.verbs.attacks import (
    GROUP,
    OFF_HAND,
    first_that_reaches,
    in_hand,
    reaches,
    read_cleave,
    read_hand,
    read_weapon,
    striking,
)
from engine.language.verbs.equipment import read_property
from engine.language.verbs.harm import read_late_words
from engine.language.words import Word
from engine.record.action import Action, Attack, Damage
from engine.record.sheet import Weapon
from engine.resolve.attacks import light_weapons, strikes
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core.rolls import Call
from engine.resolve.core.run import Run
from engine.terms import SQUARE_FEET
from engine.text import quote, slug

# With no weapon known, no distance can be said to be too far.
_ANY_ATTACK = Attack(0, reach=SQUARE_FEET, range=10_000)
_NATURAL = 20
_HITS = {"hit": True, "miss": False}
_LOW_SLOTS = ("1", "2", "3", "4", "5")


@verb(
    "hit WHO TOTAL [DAMAGE [TYPE]...] [crit|hit|miss] [WEAPON] [off-hand] [options]",
    "An attack as a player calls it: `hit ogre 23 14`. Both numbers are final",
    GROUP,
    "action",
    yields=True,
)
def hit(args: Args) -> Plan:
    target = _target(args)
    strike, action = read_called_strike(args, target)
    plan = striking(args, args.actor.id, [target], strike, action)
    doubts = list(_doubts(args, target))

    def doubted(run: Run) -> None:
        for doubt in doubts:
            run.warn(doubt, args.actor.id)
        plan(run)

    return doubted if doubts else plan


def _doubts(args: Args, target: int) -> Iterator[str]:
    """Where a feature on the line was likely meant in another way."""
    named, profile = args.options.reactions, args.referee.profile(args.actor)
    for action in profile.actions.values():
        if slug(action.name) in named and strikes_with_weapons(action):
            line = f"use {quote(action.name)} {quote(args.state.creatures[target].name)} 18 7 9 0"
            yield f"{action.name} makes its own attacks, and is not spent here. With its totals: {line}"
    triggers = [each for queue in profile.triggers.values() for each in queue]
    slotted = [each.name for each in triggers if named.get(each.name) == "" and takes_a_slot(args, each)]
    for word, after in pairwise(args.words):
        if after.plain in _LOW_SLOTS and any(word.plain in (each, *each.split("-")) for each in slotted):
            yield f"{after.text} is taken as damage. For the slot, write {word.text}={after.text}"


def read_called_strike(args: Args, target: int) -> tuple[Strike, Action | None]:
    """From the total to hit on, with the stat block action that it is."""
    args.is_called = True
    start, leading = args.at, _leading_weapon(args)
    face = _face(args)
    total, critical = (face, face == _NATURAL) if face else _total(args)
    choice: Weapon | Action | None = None
    parts: list[Damage] = []
    properties: dict[str, int] = {}
    cleave = None
    outcome, hands = "crit" if critical else "", set[str]()
    while args.more():
        if said := args.flag("crit", *_HITS):
            outcome = said
        elif read_hand(args, hands):
            continue
        elif part := args.damage():
            if part.dice.startswith("-"):
                raise Refusal("The damage cannot be negative.")
            parts.append(part)
        elif read_late_words(args, [target], parts):
            continue
        elif (another := read_cleave(args, properties)) is not None:
            cleave = another
        elif choice is None and (found := read_weapon(args)):
            choice = found
        elif not (read_property(args, properties) or _read_speech(args)):
            raise args.stray([*args.rules.damage.types, "crit"])
    choice, kind = choice or leading, parts[0].type if parts else ""
    if choice is None and (choice := _likely_weapon(args, target, kind)) and OFF_HAND not in hands:
        args.assumed_weapon = AssumedWeapon(
            args.words[start].start, choice.name, _as_likely(args, target, kind)
        )
    strike = Strike("", _ANY_ATTACK) if choice is None else strikes.of(choice)
    strike = replace(
        in_hand(strike, hands),
        extra=tuple(parts),
        properties=strike.properties | properties,
        cleave=cleave,
        called=Call(total, outcome == "crit", _HITS.get(outcome), natural=bool(face)),
    )
    return strike, choice if isinstance(choice, Action) else None


def _read_speech(args: Args) -> bool:
    """The words between the numbers of `23 to hit, for 9 slashing and 5 fire`."""
    word, after = [*args.words[args.at : args.at + 2], None][:2]
    if word is None or after is None:
        return False
    if word.plain == "to" and (said := re.fullmatch(r"hit(?:, *(\w*))?", after.plain)):
        # A comma joins what follows it to the same word.
        rest = [Word(said[1], after.end - len(said[1]), after.end, parts=(said[1],))] if said[1] else []
        args.words = [*args.words[: args.at], *rest, *args.words[args.at + 2 :]]
        return True
    is_a_link = word.plain in ("for", "and") and after.plain.isdecimal()
    args.at += is_a_link
    return is_a_link


def _leading_weapon(args: Args) -> Weapon | Action | None:
    """Before the total, where a suggested line has it. One that is named after the total overrules it."""
    word = args.peek()
    if word is None or not word.text[:1].isalpha() or re.fullmatch(r"crit|nat(ural)?[0-9]*", word.plain):
        return None
    return read_weapon(args)


def _face(args: Args) -> int:
    """`nat 19` or `natural 1` in place of the total, or else 0."""
    first = [word.plain for word in args.words[args.at : args.at + 2]]
    for count in (1, 2):
        if found := re.fullmatch(r"nat(?:ural)? ?([1-9]|1[0-9]|20)", " ".join(first[:count])):
            args.at += count
            return int(found[1])
    return 0


def _total(args: Args) -> tuple[int, bool]:
    """And whether it is a critical hit. `crit` may stand in place of the total."""
    first = [word.plain for word in args.words[args.at : args.at + 3]]
    taken = int(first[:1] == ["crit"])
    args.at += taken
    if taken and not (first[2:] and "".join(first[1:]).isdecimal()):
        return _NATURAL, True
    return args.number("The total to hit", -100, 1000), bool(taken)


def _target(args: Args) -> int:
    if args.selected == args.actor.id:
        args.selected = None
    word = args.peek()
    names = (each.name.split()[0] for each in args.state.creatures.values())
    if args.selected is None and word and word.plain.isdecimal() and word.plain not in names:
        raise Refusal(f"Who is missing: hit WHO {args.rest()}")
    return args.creature(spare=1)


def _likely_weapon(args: Args, target: int, kind: str) -> Weapon | Action | None:
    """The actor's first, or else its first that deals this type. Fists count only if a feature arms them.

    With only the extra attack of a light weapon left, it is one that can make that.
    """
    *arsenal, fists = strikes.choices(args.rules, args.actor.sheet)
    first = first_that_reaches(args, target)
    choices = (*_seconds(args), *(arsenal if first == fists else (first, *arsenal)))
    if kind and strikes.skill_with(args.referee.profile(args.actor), strikes.unarmed(args.rules), "die"):
        choices += (fists,)
    return next((each for each in choices if _deals(each, kind)), None)


def _as_likely(args: Args, target: int, kind: str) -> tuple[str, ...]:
    """The weapons that deal this type and reach the target. Out of its turn, they are for melee."""
    is_a_reaction = args.actor.id != args.state.active and args.state.active is not None
    return tuple(
        each.name
        for each in _seconds(args) or args.actor.sheet.weapons
        if _deals(each, kind) and reaches(args, each, target) and not (is_a_reaction and each.ranged)
    )


def _seconds(args: Args) -> list[Weapon]:
    return light_weapons.left_to_use(args.rules, args.actor) if args.actor.id == args.state.active else []


def _deals(choice: Weapon | Action, kind: str) -> bool:
    dealt = [part.type for part in strikes.of(choice).attack.damage]
    return bool(dealt) and kind in ("", *dealt)
