"""Other shapes. A creature keeps its label, place and conditions, and takes another's stat block."""

from collections.abc import Collection
from typing import TypeVar

from msgspec.structs import replace

from engine.record.action import Action, Feature, Keeps, Step, Trigger
from engine.record.creature import Form, Health
from engine.record.events import FormSet, HealthSet, SheetSet
from engine.record.sheet import Sheet
from engine.resolve.core import conditions, durations, stats
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Origin
from engine.resolve.placing import tokens
from engine.rules.schema import Rules
from engine.terms import Ability
from engine.text import slug

NONE = "none"
_MENTAL: tuple[Ability, ...] = ("int", "wis", "cha")
_BODILY: tuple[Ability, ...] = ("str", "dex")
_ADDED_TO = ("resist", "immune", "vuln", "condition_immune", "traits")
_Thing = TypeVar("_Thing")
# What a shape takes from the creature's own sheet, by what it keeps.
_KEPT: dict[Keeps | None, tuple[str, ...]] = {
    None: ("player", "notes", "attuned"),
    "wounds": (),
    "type": ("type", "alignment"),
    "nature": ("type", "languages"),
    "actions": (),
    "classes": (),
    "spells": ("slots", "pact_slots", "spells", "caster_level"),
    "hp": ("hp", "hp_dice", "hit_die", "cr"),
    "mind": ("alignment", "ranks", "expertise", "level", "hit_die", "casting", "spell_dc", "spell_attack"),
    "features": (
        "classes",
        "species",
        "granted",
        "pact_slots",
        "feats",
        "slots",
        "spells",
        "caster_level",
        "legendary_resistance",
        "lair",
        "in_lair",
        "luck",
        "attacks",
    ),
}
_ENDS_THE_FORM = Feature(
    "the form lasts as long as this does", triggers=(Trigger("ending", (Step(form=NONE),)),)
)


def _is_kept(action: Action) -> bool:
    """A counter of the GM's own, or the action by which it changes shape again."""
    return bool(action.limit and not action.text) or any(step.form for step in action.do)


def _once_each(things: list[_Thing]) -> tuple[_Thing, ...]:
    """The first of each name."""
    found: dict[object, _Thing] = {}
    for each in things:
        found.setdefault(getattr(each, "name", each), each)
    return tuple(found.values())


def _shaped(own: Sheet, shape: Sheet, keep: Collection[Keeps]) -> Sheet:
    kept = {field: getattr(own, field) for what in (None, *keep) for field in _KEPT[what]}
    if "mind" in keep:
        kept["scores"] = shape.scores | {each: own.score(each) for each in _MENTAL}
    if "features" in keep:
        retained = [each for each in own.actions if "actions" in keep or _is_kept(each)]
        gained = [each for each in shape.actions if each.cost not in ("legendary", "lair")]
        actions = _once_each([*retained, *gained]) if "actions" in keep else (*gained, *retained)
        kept |= {"actions": actions, "legendary": 0, "borrowed": True}
    if "nature" in keep:
        kept |= {each: _once_each([*getattr(own, each), *getattr(shape, each)]) for each in _ADDED_TO}
        kept["scores"] = own.scores | {each: shape.score(each) for each in _BODILY}
        kept["bonuses"] = shape.bonuses | own.bonuses
    return replace(shape, **kept)


def _without_species(run: Run, sheet: Sheet) -> Sheet:
    """What was picked for one of its species' traits goes with that trait. A feat stays."""
    catalog = run.referee.catalog and run.referee.catalog.in_edition(sheet.edition)
    species = catalog.progression("species", sheet.species) if catalog and sheet.species else None
    lost = {each.name for each in sheet.granted if not (each.by or each.chosen)}
    for trait, picks in species.options.items() if species else ():
        lost.update(picks if trait in lost else ())
    return replace(
        sheet,
        species="",
        granted=tuple(each for each in sheet.granted if each.name not in lost),
        feats=tuple(name for name in sheet.feats if name not in lost),
    )


def _proficiencies(rules: Rules, sheet: Sheet) -> dict[str, int]:
    """Its ranks, with those that its stated bonuses show by their size."""
    stated = (name for name in sheet.bonuses if name in rules.skills or name.endswith("-save"))
    return {
        name: 1
        for name in stated
        if sheet.bonuses[name] - sheet.mod(stats.ability_of(rules, name.removesuffix("-save")))
        >= stats.proficiency(rules, sheet)
    } | sheet.ranks


def _gained(rules: Rules, shape: Sheet, sheet: Sheet) -> dict[str, int]:
    """The shape's proficiencies, at its own proficiency bonus, with any better score that was kept."""

    def gain(name: str) -> int:
        ability = stats.ability_of(rules, name.removesuffix("-save"))
        return max(0, sheet.mod(ability) - shape.mod(ability))

    return sheet.bonuses | {name: n + gain(name) for name, n in shape.bonuses.items()}


def _with_better_bonuses(rules: Rules, sheet: Sheet) -> Sheet:
    """A shape's stated bonus to a skill or a save gives way to the creature's own, if that is higher."""
    unstated = replace(sheet, bonuses={})

    def own(name: str) -> int:
        ability = stats.ability_of(rules, name.removesuffix("-save"))
        return sum(part.value for part in stats.bonus_parts(rules, unstated, ability, name))

    return replace(sheet, bonuses={name: n for name, n in sheet.bonuses.items() if n > own(name)})


def take(run: Run, who: int, shape: Sheet, keep: Collection[Keeps], origin: Origin | None = None) -> bool:
    """With an `origin` it lasts as that does. A shapechanger's own other form keeps its HP.

    Returns whether the shape holds, which one that a drain leaves no HP does not.
    """
    last = run[who].health.hp if "wounds" in keep and run[who].form else None
    revert(run, who, quietly=True)
    creature, own = run[who], run[who].sheet
    if "," in shape.name and slug(shape.name.partition(",")[0]) == slug(own.name.partition(",")[0]):
        keep = {*keep, "hp"}
    lasts_with = slug(origin.name) if origin else ""
    run.emit(FormSet(who, Form(shape.name, own, None if "hp" in keep else creature.health, lasts_with)))
    if "classes" in keep and "features" not in keep:
        own, keep = _without_species(run, own), {*keep, "features"}
    sheet = _shaped(own, shape, keep)
    if "mind" in keep and "features" in keep:
        sheet = replace(sheet, ranks=_proficiencies(run.rules, own), bonuses=_gained(run.rules, shape, sheet))
    run.emit(SheetSet(who, _with_better_bonuses(run.rules, sheet) if "mind" in keep else sheet))
    if "hp" not in keep:
        run.emit(HealthSet(who, Health(shape.hp, shape.hp, creature.health.temp_hp)))
        _set_hp(run, who, last)
    if stats.max_hp(run.profile(who), run[who]) == 0:
        run.announce(f"{creature.name} takes the form of {shape.name}", who)
        run.warn(f"With its maximum lowered, {creature.name} has no HP in that form, and loses it.", who)
        revert(run, who)
        return False
    run.announce(f"{creature.name} takes the form of {shape.name}{_standing(run, who)}", who)
    _fit_in(run, who)
    if origin:
        expiry = durations.after_rounds(run.state, origin.rounds) if origin.rounds else None
        held = replace(origin.condition(lasts_with), expiry=expiry, effect=_ENDS_THE_FORM)
        conditions.add(run, who, held, quietly=True)
    return True


def revert(run: Run, who: int, quietly: bool = False) -> None:
    form, own = run[who].form, run[who].in_own_shape
    if form is None:
        return
    run.emit(FormSet(who, None))
    run.emit(SheetSet(who, own.sheet))
    if own.health != run[who].health:
        run.emit(HealthSet(who, own.health))
        if own.health.hp:
            _set_hp(run, who, own.health.hp)
    if not quietly:
        run.say(f"{own.name} is in its own form again{_standing(run, who)}", who)
    _fit_in(run, who)
    conditions.remove(run, who, lambda each: each.name == form.condition)


def _set_hp(run: Run, who: int, at_most: int | None) -> None:
    """To this shape's maximum, as its conditions raise or lower that."""
    health, full = run[who].health, stats.max_hp(run.profile(who), run[who])
    if full and (hp := min(full, at_most or full)) != health.hp:
        run.emit(HealthSet(who, replace(health, hp=hp)))


def _standing(run: Run, who: int) -> str:
    hp, most = run[who].health.hp, stats.max_hp(run.profile(who), run[who])
    return "" if hp is None or not most else f" · {hp}/{most} HP"


def _fit_in(run: Run, who: int) -> None:
    """A larger shape may need more of the map, and has triggers of its own to be waited for."""
    run.profile(who)
    if (square := run[who].position) is not None:
        tokens.put(run, who, square)
        for objection in tokens.objections(run.state, who, square):
            run.warn(objection, who)
