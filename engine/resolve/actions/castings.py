"""One casting of a spell: its numbers, and what keeps it going afterwards."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from engine.grid.spaces import Space
from engine.record.action import Action, Feature, Step, Trigger
from engine.record.binding import bound, names_in, steps_in
from engine.record.creature import Casting, Condition, Creature
from engine.record.events import ConcentrationSet, ConditionsSet, Rolled, Used
from engine.record.spell import Spell
from engine.resolve.actions import altering
from engine.resolve.core import (
    conditions,
    costs,
    durations,
    position,
    scores,
    spell_abilities,
    stats,
    triggers,
)
from engine.resolve.core.options import Options
from engine.resolve.core.profile import Profile
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Loan, Origin, Scene
from engine.resolve.effects import damage_rolls
from engine.resolve.placing import clashing, zones
from engine.rules.meanings import ABILITY_TITLES
from engine.rules.shorthands import THIS, striking
from engine.text import quote, slug


class Given(Struct, frozen=True):
    """What the GM says of one casting. For a cantrip, `level` stands for the caster's.

    `dc` and `to_hit` replace the caster's own. `inside` are in its zone, and it passes over the `spared`.
    The zone goes with whoever it lies `on`. It is cast `by` a stat block's action, which may have been
    `paid` for already. With `not_yet`, its targets are inside the zone and are not struck as it appears.
    """

    level: int | None = None
    dc: int | None = None
    to_hit: int | None = None
    anew: bool = False
    inside: tuple[int, ...] = ()
    spared: tuple[int, ...] = ()
    on: int | None = None
    by: Action | None = None
    paid: bool = False
    not_yet: bool = False


def facts_of(spell: Spell) -> frozenset[str]:
    effect = spell.effect or Action()
    so = {"cantrip": not spell.level, "harmful": effect.needs_target, "area": effect.area}
    so |= {"verbal": spell.components.startswith("V"), "one-action": spell.cost == "action"}
    return frozenset({"spell", f"named:{slug(spell.name)}", f"school:{spell.school}", *filter(so.get, so)})


@lru_cache(maxsize=512)
def lists_of(caster: Profile, spell: Spell) -> frozenset[str]:
    """The facts that say whose spell it is. A species' own spell has its own ability."""
    sheet = caster.sheet
    if not sheet.classes:
        return frozenset(f"list:{slug(name)}" for name in spell.classes)
    known = costs.known_spell(sheet, spell)
    granted = bool(known and known.granted and not known.ability)
    own = [each.name for each in sheet.classes] if granted or not spell.classes else []
    lists = frozenset(f"list:{slug(name)}" for name in (*spell.classes, *own))
    return lists | {"granted"} if granted else lists


def leave_lasting(run: Run, caster: int, spell: Spell, lasting: Sequence[Loan]) -> None:
    """What was lent for the casting stays with whomever the spell can still touch.

    A modifier that asks for a spell is for this one alone.
    """
    for loan in lasting:
        who, lent = loan.who, loan.condition
        if loan.first_save and (run.quiet or _has_saved(run, who, spell)):
            continue
        touched = any((each.spell, each.source) == (spell.name, caster) for each in run[who].conditions)
        goes_on = run[caster].concentration if spell.concentration else spell.rounds
        if (
            lent.effect
            and goes_on
            and not run[who].dead
            and (who == caster or touched or spell.zone or spell.again)
        ):
            its_own = (f"named:{slug(spell.name)}",)
            modifiers = (
                replace(e, when=e.when + its_own * ("spell" in e.when)) for e in lent.effect.modifiers
            )
            expiry = None if spell.concentration else durations.after_rounds(run.state, spell.rounds or 1)
            used_up = (Trigger("rolled", (Step(end=(THIS,)),), ("save", *its_own)),)
            effect = replace(
                lent.effect, modifiers=tuple(modifiers), triggers=used_up if loan.first_save else ()
            )
            conditions.add(
                run, who, replace(lent, effect=effect, tied=spell.concentration, expiry=expiry), quietly=True
            )


def leave_owed(run: Run, caster: int, spell: Spell, level: int) -> None:
    """A bonus to one damage roll that the casting has not used waits on the caster for a later one."""
    if not (run[caster].concentration if spell.concentration else spell.rounds):
        return
    harms = altering.harms_later(spell)
    if not (harms or any(step.summon for step in steps_in(spell))):
        return
    facts = facts_of(spell) | lists_of(run.profile(caster), spell) | altering.traits(spell, level)
    for cue in triggers.sure_cues(run, Scene("damage-rolled", caster, None, facts)):
        if cue.trigger.once != "spell" or cue.owner != caster or cue.name in run.options.ignore:
            continue
        if harms:
            conditions.add(run, caster, _owed(run, cue, spell), quietly=True)
            run.say(f"{cue.title} waits for {spell.name}'s first damage roll", caster)
        else:
            run.remind(f"{cue.title} adds to one of {spell.name}'s damage rolls. Add that yourself.", caster)


def _owed(run: Run, cue: Cue, spell: Spell) -> Condition:
    """Only the type of damage is still to be asked. For a spell that strikes as it ends, it outlasts that."""
    types = (each for each in cue.trigger.when if set(each.split("|")) <= set(run.rules.damage.types))
    over = Step(end=(THIS,))
    waiting = [Trigger("damage-rolled", (*cue.trigger.do, over), (f"named:{slug(spell.name)}", *types))]
    tied = spell.concentration and not altering.harms_as_it_ends(spell)
    if spell.concentration and not tied:
        waiting.append(Trigger("turn-end", (over,), (f"not self:{slug(spell.name)}",)))
    return Condition(
        cue.name,
        source=cue.owner,
        tied=tied,
        expiry=None if spell.concentration else durations.after_rounds(run.state, spell.rounds or 1),
        effect=Feature(summary=f"Adds to {spell.name}'s next damage roll.", triggers=tuple(waiting)),
    )


def _has_saved(run: Run, who: int, spell: Spell) -> bool:
    """Since the casting began."""
    for event in reversed(run.events):
        if isinstance(event, Used) and event.what == spell.name:
            break
        if isinstance(event, Rolled) and (event.who, event.kind) == (who, "save"):
            return True
    return False


def _learn_numbers(run: Run, caster: int, spell: Spell, given: Given) -> None:
    """Those that are fixed as it is cast, and that nobody has given."""
    sheet, asker = run[caster].sheet, run.asker
    scores.require_on_screen(run, caster, names_in(spell), spell.name)
    later = steps_in(spell.zone) if spell.zone and given.dc is None else ()
    if any(step.save and step.save.dc is None for step in later):
        scores.require_for_dc(run, Origin(caster, spell.name))
    grows = not spell.level and "tier" in names_in(spell) and given.level == 1
    rolled = asker.asking != "script" and not (asker.totals or asker.called)
    if grows and rolled and not (sheet.level or sheet.caster_level):
        name = run[caster].name
        run.remind(f"{spell.name} takes {name}'s level for 1. To give it: set {quote(name)} level=N", caster)


def with_its_ability(run: Run, caster: int, spell: Spell, given: Given) -> Given:
    """With the numbers of a spell that is not cast with its caster's main ability."""
    profile = run.profile(caster)
    ability, *others = spell_abilities.possible(profile, spell)
    dc, to_hit = spell_abilities.dc_and_bonus(profile, spell)
    if dc is None and to_hit is None and not others:
        return given
    traits = altering.traits(spell, given.level or spell.level)
    saved = "save" in traits and given.dc is None
    aimed = spell.effect is not None and spell.effect.attack is not None and given.to_hit is None
    if (saved and dc is not None) or (aimed and to_hit is not None):
        scores.require_on_screen(run, caster, [ability], spell.name)
    if others and (saved or aimed or "mod" in names_in(spell)):
        run.say(f"It is cast with {ABILITY_TITLES[ability]}, the better of its classes' abilities", caster)
    given = replace(given, dc=dc) if given.dc is None else given
    return replace(given, to_hit=to_hit) if given.to_hit is None else given


def numbers_for(caster: Profile, spell: Spell) -> dict[str, int]:
    return caster.numbers | {"mod": caster.numbers[spell_abilities.possible(caster, spell)[0]]}


def keep_going(run: Run, caster: int, spell: Spell, options: Options, given: Given, pick: str) -> Casting:
    """A spell that lasts in use is kept with the concentration, or else as a condition on its caster."""
    level = spell.level if given.level is None else given.level
    casting = Casting(spell.name, level, spell.again or "free", given.dc, given.to_hit, pick=pick)
    if run[caster].sheet.unknown_scores:
        _learn_numbers(run, caster, spell, given)
    numbers = numbers_for(run.profile(caster), spell) | spell.values_at(level)
    if spell.zone:
        zone = bound(striking(spell.zone, spell.effect), numbers)
        if zone.area and zone.area.widens:
            zone = replace(zone, area=spell.area_at(level))
        at, path = (options.area.aim, options.area.path) if options.area else (None, ())
        on = caster if zone.here == "follows" else given.on
        at = run[caster].position if zone.here else at
        casting = replace(casting, zone=zone, at=at, path=path, spared=given.spared, on=on)
    if spell.concentration:
        conditions.concentrate(run, caster, spell.name, spell.rounds)
        if (spell.again or spell.zone) and (held := run[caster].concentration):
            run.emit(ConcentrationSet(caster, replace(held, casting=casting)))
    if spell.rounds and "damage-rolled" in run.heard:
        conditions.remove(run, caster, lambda each: damage_rolls.is_owed(each, spell.name))
    keeps_it = not spell.concentration and bool(spell.zone or (spell.again and spell.rounds))
    if keeps_it or spell.bears:
        name = slug(spell.name)
        conditions.remove(run, caster, lambda each: each.name == name)
        lasting = replace(
            origin_of(run, caster, spell, casting).condition(name),
            expiry=durations.after_rounds(run.state, spell.rounds) if spell.rounds else None,
            casting=casting if keeps_it else None,
            effect=spell.bears and bound(spell.bears, numbers),
        )
        conditions.add(run, caster, lasting, quietly=bool(spell.zone and spell.zone.fleeting))
    return casting


def lay_zone(run: Run, caster: int, spell: Spell, creatures: Sequence[int]) -> None:
    """`creatures` are those that the GM says are in it."""
    if spell.zone is None:
        return
    zones.settle(run)
    if spell.zone.here and run[caster].position is None and spell.zone.whose != "others":
        creatures = (caster, *creatures)
    for field in zones.fields(run):
        for who in dict.fromkeys(creatures) if (field.owner, field.name) == (caster, spell.name) else ():
            if not run[who].dead and not any(map(field.is_borne_as, run[who].conditions)):
                zones.enter(run, who, field.condition, moving=False)
    clashing.tell_of_the_unmeasured(run, caster, spell.name)
    if spell.zone.fleeting:
        kept = (each for each in run[caster].conditions if not each.casting or each.spell != spell.name)
        run.emit(ConditionsSet(caster, tuple(kept)))


def still_going(run: Run, caster: int, spell: Spell) -> Casting | None:
    """A mark moves for nothing only once its bearer has dropped."""
    if spell.again is None and not (spell.zone and spell.zone.move):
        return None
    if spell.moves and any(each.health.status == "up" for each in bearers(run, caster)):
        return None
    return next((each for each in run[caster].castings if each.spell == spell.name), None)


def bearers(run: Run, caster: int) -> list[Creature]:
    return [
        creature
        for creature in run.state.creatures.values()
        if any(each.tied and each.source == caster for each in creature.conditions)
    ]


def move_zone(run: Run, caster: int, going: Casting, moved: Casting) -> None:
    creature, most = run[caster], going.zone and going.zone.move_feet
    if most and going.at and moved.at:
        feet, unit = position.feet_between(run.state, Space(*going.at), Space(*moved.at)), run.state.unit
        if feet > most:
            run.warn(f"{going.spell} moves {unit.show(most)} at most, and that is {unit.show(feet)}.", caster)
    if creature.concentration and creature.concentration.casting == going:
        run.emit(ConcentrationSet(caster, replace(creature.concentration, casting=moved)))
    for each in creature.conditions:
        if each.casting == going:
            conditions.change(run, caster, each, replace(each, casting=moved))


def origin_of(run: Run, caster: int, spell: Spell, casting: Casting) -> Origin:
    profile = run.profile(caster)
    dc = stats.save_dc(profile, "spell") if casting.dc is None else casting.dc
    values = spell.values_at(casting.level)
    values["mod"] = profile.numbers[spell_abilities.possible(profile, spell)[0]]
    lasts = (spell.concentration, spell.rounds)
    return Origin(
        caster,
        spell.name,
        dc,
        True,
        *lasts,
        values["slot"],
        facts_of(spell) | lists_of(profile, spell),
        values,
    )
