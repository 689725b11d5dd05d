"""Who can see whom, and what stands between them. Every sense and all obscurement go through `view`."""

from copy import copy
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.grid.spaces import Space
from engine.record.modifier import Selector
from engine.resolve.core import insides, position, surroundings
from engine.resolve.core.options import Options
from engine.resolve.core.profile import Profile, out_of_sight
from engine.resolve.core.run import Run
from engine.rules.schema import ConditionRule
from engine.terms import Light

TOTAL_COVER = "total"
NO_COVER = "none"
_GRANTED: tuple[Selector, ...] = ("darkvision", "blindsight", "truesight", "see-invisible", "see-in-darkness")
SENSES = frozenset({*_GRANTED, "tremorsense"})
_LIGHTLY, _HEAVILY = 1, 2


class View(NamedTuple):
    """How well lit one creature is to another's eyes, and whether it is seen."""

    light: Light
    sees: bool


_PLAIN_VIEW = View("bright", True)


class _Visibility(Struct, frozen=True):
    """What a creature's profile says of seeing and being seen. With `plain`, only light and walls matter."""

    senses: dict[str, int]
    unaware: bool
    invisible: bool
    lurking: bool
    obscured: int
    darkened: bool
    plain: bool


@lru_cache(maxsize=1024)
def _visibility(profile: Profile) -> _Visibility:
    senses = dict(profile.sheet.senses)
    senses |= {on: profile.number(on, senses.get(on, 0)) for on in _GRANTED if profile.affects(on)}
    kinds = [profile.rules.condition(name) for name in profile.conditions]
    unaware = any(kind.unaware for kind in kinds)
    invisible = any(kind.conceals and not kind.by_stealth for kind in kinds)
    outlined = profile.number("outlined", 0)
    # Where hiding is a way of being invisible, a glow spoils it too.
    lurking = any(
        kind.conceals and kind.by_stealth and not (outlined and _implies_unseen(profile, kind))
        for kind in kinds
    )
    obscured, darkened = profile.number("obscured", 0), bool(profile.number("darkened", 0))
    return _Visibility(
        {name: feet for name, feet in senses.items() if feet},
        unaware,
        invisible and not outlined,
        lurking,
        obscured,
        darkened,
        plain=not (profile.blind or unaware or invisible or lurking or obscured or darkened),
    )


def _implies_unseen(profile: Profile, kind: ConditionRule) -> bool:
    return any(profile.rules.condition(name).conceals for name in kind.implies)


def apart(run: Run, a: int, b: int) -> int | None:
    """In feet: what the map measures, or else what the line declares."""
    feet = 0 if a == b else position.distance(run.state, run[a], run[b])
    return run.options.distance if feet is None else feet


def is_unaware(profile: Profile) -> bool:
    return _visibility(profile).unaware


def reach_of(profile: Profile, sense: str) -> int:
    return _visibility(profile).senses.get(sense, 0)


def senses_at(profile: Profile, feet: int | None) -> frozenset[str]:
    """Those of its senses that reach so far. At an unknown distance they all do."""
    return frozenset(name for name, reach in _visibility(profile).senses.items() if reach >= (feet or 0))


def as_sensing(profile: Profile, feet: int | None) -> Profile:
    """The profile whose tags have just the senses that reach so far, for a fact like `other:blindsight`."""
    if not profile.sheet.senses and not _visibility(profile).senses:
        return profile
    return _with_senses(profile, senses_at(profile, feet))


@lru_cache(maxsize=1024)
def _with_senses(profile: Profile, senses: frozenset[str]) -> Profile:
    if senses == profile.sheet.senses.keys():
        return profile
    narrowed = copy(profile)
    narrowed.tags = profile.tags - profile.sheet.senses.keys() | senses
    return narrowed


def view(run: Run, viewer: int, seen: int, feet: int | None = None, past_stealth: bool = False) -> View:
    """With `past_stealth`, hiding does not count: the viewer is searching, or is in on it."""
    state, profile = run.state, run.profile(viewer)
    eyes, other = _visibility(profile), _visibility(run.profile(seen))
    if state.board is None and state.light == "bright" and eyes.plain and other.plain:
        return _PLAIN_VIEW
    senses = senses_at(profile, apart(run, viewer, seen) if feet is None and eyes.senses else feet)
    fog, darkness = surroundings.between(run, run[viewer], run[seen]) if state.board else (0, False)
    if fog or darkness:
        other = replace(other, obscured=max(fog, other.obscured), darkened=darkness or other.darkened)
    light = _light(run, surroundings.light_on(run, run[seen]), senses, eyes, other)
    if eyes.unaware or position.walled_off(state, run[viewer], run[seen]):
        return View(light, False)
    if "blindsight" in senses:
        return View(light, True)
    if (other.invisible or other.lurking) and _is_located(run, viewer, seen):
        return View(light, not profile.blind and light != "dark")
    veiled = (other.invisible and "see-invisible" not in senses) or (other.lurking and not past_stealth)
    return View(light, not profile.blind and light != "dark" and (not veiled or "truesight" in senses))


def _is_located(run: Run, viewer: int, seen: int) -> bool:
    """Whether it is outlined to this viewer, and perhaps to no other."""
    return any(each.modifier.when for each in run.profile(seen).find("outlined", other_id=viewer))


def _light(run: Run, light: Light, senses: frozenset[str], eyes: _Visibility, other: _Visibility) -> Light:
    """Fog and magical darkness hide those inside from others, and others from them."""
    if "blindsight" in senses:
        return "bright"
    if max(eyes.obscured, other.obscured) >= _HEAVILY:
        return "dark"
    darkened = eyes.darkened or other.darkened
    if "truesight" in senses or ("see-in-darkness" in senses and (darkened or light == "dark")):
        light = "bright"
    elif darkened:
        light = "dark"
    elif light != "bright" and "darkvision" in senses:
        light = "bright" if light == "dim" else run.rules.sight.darkvision_sees_dark_as
    return "dim" if light == "bright" and other.obscured >= _LIGHTLY else light


def sees(run: Run, viewer: int, seen: int) -> bool:
    return view(run, viewer, seen).sees


def is_known_not_to_see(run: Run, viewer: int, seen: int) -> bool:
    """A hiding ally is no secret, and a creature that is only a name may well have darkvision."""
    sheet, friendly = run[viewer].sheet, run[viewer].label.side == run[seen].label.side
    if viewer == seen or view(run, viewer, seen, past_stealth=friendly).sees:
        return False
    described = bool(sheet.senses or sheet.scores or sheet.cr)
    return described or not (_visibility(run.profile(viewer)).plain and _visibility(run.profile(seen)).plain)


def lost_sources(run: Run, who: int) -> set[str]:
    """A fact for each source of one of its conditions that it cannot see."""
    return {
        out_of_sight(source)
        for each in run[who].conditions
        if (source := each.source) in run.state.creatures and source and not sees(run, who, source)
    }


def cover(run: Run, target: int, origin: int | None, options: Options) -> tuple[str, int]:
    """The target's cover and its bonus: as the GM says, or else the best that the map or its gear gives."""
    bonuses = run.rules.cover
    name = options.cover.get(target) or options.cover.get(None)
    if name is None:
        origin = options.aimed_by if origin is None else origin
        if insides.are_parted(run.state, target, origin):
            name = TOTAL_COVER
        elif origin is not None and run.state.board:
            here, there = (position.space(run.state, run[each]) for each in (origin, target))
            name = surroundings.cover_between(run, here, there, position.suggested_cover(run, origin, target))
        elif options.area is not None:
            name, there = (
                position.cover_from_area(run, options.area, target),
                position.space(run.state, run[target]),
            )
            if there and not options.area.path:
                name = surroundings.cover_between(run, Space(*options.area.origin), there, name)
        name = name or NO_COVER
        carried = run.profile(target).number("cover", 0)
        if name != TOTAL_COVER and carried > bonuses.get(name, 0):
            return next((each for each in bonuses if bonuses[each] == carried), "some"), carried
    return name, bonuses.get(name, 0)
