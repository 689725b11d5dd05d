"""Weapon mastery: a property that a weapon has only in the hands of one who has mastered its kind."""

from msgspec.structs import replace

from engine.record.sheet import Sheet
from engine.resolve.attacks import strikes
from engine.resolve.attacks.strikes import Strike
from engine.resolve.core import marks, position, scores
from engine.resolve.core.profile import Profile
from engine.resolve.core.run import Run
from engine.rules.schema import Rules
from engine.terms import SQUARE_FEET
from engine.text import quote, slug, title_of


def mastered(rules: Rules, sheet: Sheet, weapon: str) -> str:
    """The property that it gets from a weapon, if any. A `Longsword +1` is a longsword."""
    kinds = (kind for kind in sheet.masteries if f"-{kind}-" in f"-{slug(weapon)}-" and kind in rules.weapons)
    return next((rules.weapons[kind].mastery for kind in kinds), "")


def swaps(profile: Profile, strike: Strike) -> set[str]:
    """The masteries that it may use in place of the weapon's own."""
    found = strikes.skill_with(profile, strike.weapon, "mastery")
    return {name.strip() for each in found for name in each.modifier.text.split(",")}


def with_mastery(run: Run, attacker: int, strike: Strike) -> Strike:
    """One that is on the line is the GM's word, and plays with a warning if it is not mastered."""
    sheet, rules = run[attacker].sheet, run.rules
    if not (sheet.masteries or strike.properties):
        return strike
    own = mastered(rules, sheet, strike.name)
    if strike.weapon and strike.properties != strike.weapon.properties:
        named = strike.properties.keys() - strike.weapon.properties.keys() - {own}
        if own and named & swaps(run.profile(attacker), strike):
            return strike
        for name in sorted(named & {each.mastery for each in rules.weapons.values()}):
            run.warn(f"{run[attacker].name} has no {title_of(name)} mastery with {strike.name}.", attacker)
    if not own or own in run.options.ignore or rules.item_property(own).when_named:
        return strike
    return replace(strike, properties=strike.properties | {own: 1})


def first_this_turn(run: Run, who: int, name: str) -> bool:
    return not marks.mark(run, who, _mark(run, name))


def _mark(run: Run, name: str) -> str:
    return f"{name}:{run.state.round}:{run.state.active}"


def follow_through(run: Run, attacker: int, first: int, strike: Strike) -> Strike:
    """The second blow of a Cleave, which has none of the first's own extras."""
    second = strike.cleave
    assert second is not None
    if not first_this_turn(run, attacker, "cleave"):
        run.warn(f"{run[attacker].name} has already used Cleave this turn.", attacker)
    if second == first or not _side_by_side(run, first, second):
        run.warn(f"Cleave takes a second creature, beside {run[first].name}.", attacker, second)
    scores.require_for_attack(run, attacker, strikes.stated_ability(run.profile(attacker), strike), "Cleave")
    return replace(strike, cleave=None, follows_through=True, extra=(), called=None)


def _side_by_side(run: Run, one: int, other: int) -> bool:
    return (position.distance(run.state, run[one], run[other]) or 0) <= SQUARE_FEET


def remind(run: Run, attacker: int, target: int, strike: Strike) -> None:
    """After a hit, of a mastery that plays only when it is named."""
    name = mastered(run.rules, run[attacker].sheet, strike.name)
    rule = run.rules.item_property(name)
    passed = swaps(run.profile(attacker), strike).intersection(strike.properties)
    if not rule.when_named or passed or name in (*strike.properties, *run.options.ignore):
        return
    options = [] if run[target].dead else [name]
    if rule.cleaves:
        spent = _mark(run, "cleave") in run[attacker].turn.marks
        options = (
            [] if spent else [f"{name}={quote(each)}" for each in _beside(run, attacker, target, strike)]
        )
    if options:
        how = f"amend {name}=WHO" if options[1:] else f"amend {options[0]}"
        run.remind(f"{title_of(name)} is mastered: {how}", attacker, offer="" if options[1:] else how)


def _beside(run: Run, attacker: int, target: int, strike: Strike) -> list[str]:
    reach = strikes.reach(run.profile(attacker), strike)
    return [
        each.name
        for each in run.state.fighters
        if each.id != target and each.opposes(run[attacker]) and not each.out_of_play
        if _side_by_side(run, target, each.id)
        and (position.distance(run.state, run[attacker], each) or 0) <= reach
    ]
