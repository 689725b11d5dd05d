"""What a creature has in its hands. Weapons that it lets fall lie there until its turn."""

from functools import lru_cache

from engine.resolve.core import marks
from engine.resolve.core.profile import WEAPON_SELECTORS, Profile, gripped
from engine.resolve.core.run import Run
from engine.text import in_words, listed, quote, slug

DROPPED = "dropped-weapons"


def _weapons(profile: Profile) -> list[str]:
    """A shield is strapped on. A stat block's weapons are known by their names."""
    rules, sheet = profile.rules, profile.sheet
    held = [each.name for each in sheet.weapons if each.damage or each.ranged]
    return held + [each.name for each in sheet.actions if each.attack and slug(each.name) in rules.weapons]


@lru_cache(maxsize=1024)
def _is_limp(profile: Profile) -> bool:
    return any(profile.rules.condition(name).drops_held for name in profile.conditions)


def _called(names: list[str]) -> str:
    return "its weapons" if names[1:] else names[0]


def let_fall(run: Run, who: int) -> None:
    profile = run.profile(who)
    names = _weapons(profile) if _is_limp(profile) and not run[who].dead else []
    if names and not marks.mark(run, who, DROPPED):
        run.say(f"{run[who].name} drops {_called(names)}", who)


def drop_everything(run: Run, who: int) -> None:
    names = _weapons(run.profile(who))
    if names:
        marks.mark(run, who, DROPPED)
    run.say(f"{run[who].name} drops {_called(names) if names else 'whatever it holds'}", who)


def dropped(run: Run, who: int) -> list[str]:
    return _weapons(run.profile(who)) if DROPPED in run[who].turn.marks else []


def pick_up(run: Run, who: int) -> None:
    """As the turn of one that has dropped them begins."""
    profile = run.profile(who)
    if profile.incapacitated:
        marks.mark(run, who, DROPPED)
    elif names := _weapons(profile):
        run.remind(
            f"{run[who].name} dropped {_called(names)}. Picking one up is this turn's free use of an object.",
            who,
        )


def shield_beside(run: Run, who: int, weapon: str) -> str | None:
    """The name of a shield that it wields, other than that weapon itself."""
    for each in run[who].sheet.weapons:
        if each.name != weapon and any(run.rules.item_property(n).blocks_missiles for n in each.properties):
            return each.name
    return None


def warn_of_a_shield(run: Run, who: int, weapon: str) -> None:
    """As it attacks with both hands."""
    if shield := shield_beside(run, who, weapon):
        name = run[who].name
        told = f"{weapon or 'That'} takes both hands, and {name}'s AC counts a shield"
        run.warn(f"{told}: stow {quote(name)} {quote(shield)}", who)


def remind_of_the_grip(run: Run, who: int, weapon: str) -> None:
    """Two hands for one attack do not raise what the weapon does between attacks."""
    own = next((each.properties for each in run[who].sheet.weapons if each.name == weapon), {})
    raised = (name for name, number in gripped(run.rules, own, True).items() if number != own[name])
    lasting = [
        in_words(name)
        for name in raised
        if any(
            on not in WEAPON_SELECTORS for e in run.rules.item_property(name).modifiers for on in e.selectors
        )
    ]
    if lasting and "two-handed" not in own:
        told = f"Between attacks, {weapon} is {listed(lasting)} as in one hand"
        run.remind(f"{told}. To keep both on it, arm it again with two-handed.", who)
