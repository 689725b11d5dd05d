"""Steps that undo harm and magic: reviving, curing and dispelling."""

from msgspec.structs import replace

from engine.errors import Refusal, did_you_mean
from engine.record.action import Step
from engine.record.creature import Condition, Creature
from engine.record.events import HealthSet
from engine.resolve.core import checks, conditions, knowing, saving, spell_abilities, stats
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.resolve.core.triggers import StepTaker, take_steps
from engine.rules.facts import AFFLICTIONS
from engine.text import in_words, slug

_DISPEL_DC = 10


def _revive(run: Run, cue: Cue, step: Step, who: int) -> None:
    creature = run[who]
    if not creature.dead:
        run.warn(f"{creature.name} is not dead.", who)
        return
    health, limit = creature.health, stats.max_hp(run.profile(who), creature)
    hp = None if health.hp is None else max(1, min(knowing.number(run, cue, step.revive or 1), limit or 1))
    run.emit(HealthSet(who, replace(health, hp=hp, status="up", successes=0, failures=0), "healing", hp or 0))
    run.say(f"{creature.name} lives again" + (f" · {hp}/{limit} HP" if hp else ""), who)
    for each in run[who].conditions:
        if run.rules.condition(each.name).revival_lowers:
            conditions.lower(run, who, each)
    take_steps(run, cue.at(who), step.then)


def _kinds_of(run: Run, condition: Condition) -> set[str]:
    """A condition that the GM called `mummy's curse` is a curse."""
    names = conditions.with_implied(run, condition.name, condition.effect)
    if conditions.drains(condition):
        names.add("drain")
    return names | {kind for kind in AFFLICTIONS if any(kind in name for name in names)}


def _lets_go(run: Run, who: int, condition: Condition) -> bool:
    ability = condition.effect and condition.effect.clings
    if not ability or condition.dc is None or run[who].dead:
        return True
    test = saving.save_test(
        run, who, ability, condition.dc, run.options.aside(), facts=_kinds_of(run, condition)
    )
    test.title += f" to be cured of {condition.name}"
    return saving.saving_throw(run, test, run.key(f"cure:{condition.name}:{who}")).succeeded


def _is_bodily(condition: Condition) -> bool:
    """Being inside another creature, or having one latched on."""
    return condition.effect is not None and bool(condition.effect.encloses or condition.effect.carrier)


def _short_of_freeing(run: Run, cue: Cue, step: Step, who: int, found: list[Condition]) -> list[Condition]:
    """Those that a cure can end while whoever has hold of the patient keeps it."""
    curable = []
    for each in found:
        if _is_bodily(each) and each.name not in step.cure:
            run.remind(f"{run[who].name} is still {in_words(each.name)}: {cue.title} does not end that.", who)
        else:
            curable.append(each)
    return curable


def _part_from_the_hold(run: Run, who: int, condition: Condition) -> Condition:
    """Otherwise its ending would end the grapple that it came with."""
    if not condition.held:
        return condition
    parted = replace(condition, held=False)
    conditions.change(run, who, condition, parted)
    return parted


def _cure(run: Run, cue: Cue, step: Step, who: int) -> None:
    asked = run.options.picks.intersection(step.cure) or set(step.cure)
    found = [each for each in run[who].conditions if not each.inside and asked & _kinds_of(run, each)]
    frees = conditions.GRAPPLED in step.cure
    if found and not frees and not (found := _short_of_freeing(run, cue, step, who, found)):
        return
    names = tuple(dict.fromkeys(each.name for each in found))
    if step.one and names[1:]:
        title = f"{cue.title}: end which of {run[who].name}'s?"
        choice, _ = run.choose(cue.key(f"cure:{who}"), title, names, cue.owner)
        found = [each for each in found if each.name == choice]
    if found and not (found := [each for each in found if _lets_go(run, who, each)]):
        return
    if not frees:
        found = [_part_from_the_hold(run, who, each) for each in found]
    if step.one and found and found[0].level > 1 and run.rules.condition(found[0].name).levels > 1:
        conditions.change(run, who, found[0], replace(found[0], level=found[0].level - 1))
        run.say(f"{run[who].name} has {found[0].name} {found[0].level - 1}", who)
    elif (
        not conditions.remove(run, who, found.__contains__)
        and cue.scene.moment is None
        and (step.one or not step.cure[1:])
    ):
        run.say(f"{run[who].name} has nothing that {cue.title} ends", who)


def _level_of(run: Run, spell: str, slot: int | None) -> int:
    if slot is None and (known := run.referee.spell(spell)):
        return known.level
    return slot or 0


def _spells_on(run: Run, creature: Creature) -> dict[tuple[int | None, str], int]:
    """Each by its caster and name, with its level. An area counts only if it goes with the creature."""
    found: dict[tuple[int | None, str], int] = {}
    for each in creature.conditions:
        held = run[each.source].concentration if each.tied and each.source in run.state.creatures else None
        spell = each.spell or (held.spell if held else "")
        if spell and not each.inside and not (each.casting and each.casting.zone):
            found[each.source, spell] = _level_of(run, spell, each.slot)
    for casting in creature.castings:
        if casting.zone and casting.zone.area and casting.zone.area.from_self:
            found[creature.id, casting.spell] = casting.level
    return found


def _spell_called(run: Run, name: str, near: int) -> dict[tuple[int | None, str], int]:
    """One effect, wherever it is: that of the creature named, or on it, before any other."""
    everywhere: dict[tuple[int | None, str], int] = {}
    for creature in (run[near], *run.state.fighters):
        everywhere |= {(creature.id, each.spell): each.level for each in creature.castings}
        everywhere |= _spells_on(run, creature)
        if held := creature.concentration:
            everywhere.setdefault((creature.id, held.spell), _level_of(run, held.spell, None))
    found = [key for key in everywhere if slug(key[1]).startswith(slug(name))]
    if not found:
        hint = did_you_mean(name, [spell for _, spell in everywhere])
        raise Refusal(f'No {run.rules.words.spell} called "{name}" is in force.{hint}')
    return {found[0]: everywhere[found[0]]}


def _dispel(run: Run, cue: Cue, step: Step, who: int) -> None:
    named, sure = run.options.spell, knowing.number(run, cue, step.dispel or 0)
    found = _spell_called(run, named, who) if named else _spells_on(run, run[who])
    if not found:
        run.say(f"There is no {run.rules.words.spell} on {run[who].name}. For an area: amend spell=NAME", who)
    if step.one and len(found) > 1:
        names = {spell: (caster, spell) for caster, spell in found}
        choice, _ = run.choose(cue.key(f"dispel:{who}"), f"{cue.title}: end which?", tuple(names), cue.owner)
        found = {names[choice]: found[names[choice]]}
    for (caster, spell), level in found.items():
        known = run.referee.spell(spell)
        if known and sure < known.dispelled_from:
            how = f" below level {known.dispelled_from}" if known.dispelled_from <= 9 else ""
            run.say(f"{cue.title} does not end {spell}{how}", who)
        elif level <= sure or _overcomes(run, cue, spell, level):
            run.say(f"{spell} is dispelled", who)
            _lift(run, caster, spell, None if named else who)


def _overcomes(run: Run, cue: Cue, spell: str, level: int) -> bool:
    ability = spell_abilities.for_spell(run, cue.owner, cue.origin.name)
    test = checks.check_test(run, cue.owner, ability, _DISPEL_DC + level, run.options.aside())
    test.title += f" to dispel {spell}"
    return checks.make_check(run, test, cue.key(f"dispel:{slug(spell)}")).succeeded


def _lift(run: Run, caster: int | None, spell: str, bearer: int | None) -> None:
    """From one creature. The casting goes on for as long as it has another, or an area of its own."""
    master = run.state.creatures.get(caster) if caster is not None else None
    held = master is not None and master.concentration is not None and master.concentration.spell == spell

    def is_of_it(each: Condition) -> bool:
        return each.source == caster and not each.inside and (each.spell == spell or (held and each.tied))

    if bearer is not None:
        conditions.remove(run, bearer, is_of_it)
        area = master is not None and any(each.zone and each.spell == spell for each in master.castings)
        others = any(is_of_it(each) for creature in run.state.fighters for each in creature.conditions)
        if (bearer != caster) if area else others:
            return
    conditions.end_spell(run, caster, spell)


STEPS: dict[str, StepTaker] = {"revive": _revive, "cure": _cure, "dispel": _dispel}
