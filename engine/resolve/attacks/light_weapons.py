"""The extra attack with a second light weapon, which a player names only after making the first."""

from msgspec.structs import replace

from engine.record.creature import Creature
from engine.record.sheet import Sheet, Weapon
from engine.resolve.attacks import masteries, strikes
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import counters, marks
from engine.resolve.core.run import Run
from engine.rules.schema import Rules
from engine.text import title_of

# Followed by the name of a light weapon that this turn's Attack action has used.
_USED = "light:"
_EXTRA_MADE = "light-extra"
_TWO_IN_HAND = "two-in-hand"


def is_light(rules: Rules, strike: Strike) -> bool:
    light = any(rules.item_property(name).off_hand for name in strike.properties)
    return light and (rules.attacks.light_ranged or strike.attack.reach is not None)


def _is_halved(rules: Rules) -> bool:
    return rules.attacks.two_weapons == "halved"


def sparing(rules: Rules, sheet: Sheet, strike: Strike) -> list[str]:
    """Its properties by which the extra attack takes no bonus action."""
    names = [*strike.properties, masteries.mastered(rules, sheet, strike.name)]
    return [name for name in names if rules.item_property(name).spares_bonus_action]


def is_free(run: Run, who: int, strike: Strike) -> bool:
    return not run.options.ignore.issuperset(sparing(run.rules, run[who].sheet, strike))


def remind_of_a_twin(run: Run, who: int, strike: Strike) -> None:
    """A sheet lists a pair of daggers once, so only the GM knows of the second."""
    turn = run[who].turn
    again = any(each.startswith(_USED) for each in turn.marks) and _EXTRA_MADE not in turn.marks
    if not (again and is_light(run.rules, strike)) or strike.paired:
        return
    if not (run.options.cost or turn.attacks_left or counters.left(run, who, "action")):
        what = f"a second {strike.name}" if _USED + strike.name in turn.marks else "its other hand"
        run.remind(f"If that is {what}: amend off-hand", who, offer="amend off-hand")


def note_attack(run: Run, who: int, strike: Strike) -> None:
    in_turn = strike.weapon and who == run.state.active and run.options.cost is None
    if in_turn and is_light(run.rules, strike):
        marks.mark(run, who, _USED + strike.name)


def note_extra_attack(run: Run, who: int) -> None:
    if any(each.startswith(_USED) for each in run[who].turn.marks):
        marks.mark(run, who, _EXTRA_MADE)


def _used(creature: Creature) -> set[str]:
    """The light weapons that have earned an extra attack which is still to be made."""
    if _EXTRA_MADE in creature.turn.marks:
        return set()
    return {each.removeprefix(_USED) for each in creature.turn.marks if each.startswith(_USED)}


def has_used_both(creature: Creature) -> bool:
    return _EXTRA_MADE in creature.turn.marks


def left_to_use(rules: Rules, creature: Creature) -> list[Weapon]:
    """The weapons that could make the extra attack, once no other attack is left on the creature's turn."""
    used, left = _used(creature), creature.readout.counters
    if not used or creature.turn.attacks_left or left.get("action"):
        return []
    return [
        each
        for each in creature.sheet.weapons
        if used - {each.name} and is_light(rules, strike := strikes.of(each))
        if left.get("bonus-action") or _is_halved(rules) or sparing(rules, creature.sheet, strike)
    ]


def is_the_extra_attack(run: Run, who: int, strike: Strike) -> bool:
    """One with no class may well have another attack that nobody has told of, so it is only reminded."""
    known = run[who].turn.marks and run[who].sheet.classes
    if not known or who != run.state.active or run.options.cost or strike.paired:
        return False
    return strike.weapon in left_to_use(run.rules, run[who]) or _comes_free(run, who, strike)


def _comes_free(run: Run, who: int, strike: Strike) -> bool:
    """One that takes no bonus action is made when its weapon is, since a later weapon may not spare that."""
    earned = bool(_used(run[who]) - {strike.name})
    return earned and is_light(run.rules, strike) and is_free(run, who, strike)


def note_both_hands(run: Run, who: int, told_late: bool) -> None:
    """If the second weapon is `told_late`, the first has had whatever needs the other hand empty."""
    earlier = {each.removeprefix(_USED) for each in run[who].turn.marks if each.startswith(_USED)}
    if marks.mark(run, who, _TWO_IN_HAND) or not told_late:
        return
    profile, lost = run.profile(who), dict[str, int]()
    for weapon in (each for each in profile.sheet.weapons if each.name in earlier):
        facts = set(strikes.facts_of(profile, strikes.of(weapon)))
        kept = profile.find("damage", facts | {"paired"})
        lost |= {e.name: e.number for e in profile.find("damage", facts) if e not in kept}
    for name, amount in lost.items():
        told = f"{title_of(name)} needs the other hand empty."
        run.remind(f"{told} If an earlier hit this turn had its {amount:+}, heal that back.", who)


def as_held(run: Run, who: int, strike: Strike) -> Strike:
    return replace(strike, paired=True) if _TWO_IN_HAND in run[who].turn.marks else strike


def warn_unless_light(run: Run, attacker: int, strike: Strike) -> None:
    """Of a called attack, the weapon is only the app's guess."""
    if not is_light(run.rules, strike) and strike.called is None:
        kind = "light" if run.rules.attacks.light_ranged else "light melee"
        run.warn(
            f"Two-weapon fighting takes {kind} weapons, and {strike.name or 'that'} is not one.",
            attacker,
        )
