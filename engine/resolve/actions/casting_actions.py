"""A stat block's action that casts a spell, which then costs what that action does."""

from msgspec.structs import replace

from engine.record.action import Action, Cast, Inflict
from engine.record.sheet import Sheet
from engine.record.spell import Spell
from engine.resolve.actions import multiattacks
from engine.resolve.actions.castings import Given
from engine.resolve.core import costs, counters, economy, marks
from engine.resolve.core.run import Run
from engine.text import slug


def cast_of(action: Action, spell: Spell) -> Cast | None:
    return next((each for each in action.casts if slug(each.spell) == slug(spell.name)), None)


def in_place_of(sheet: Sheet, spell: Spell) -> Action | None:
    """A stat block's own version of a spell, which is played as an action."""
    known = costs.known_spell(sheet, spell)
    return next((each for each in sheet.actions if known and each.name == known.by and not each.casts), None)


def _usual_action(run: Run, caster: int, spell: Spell) -> Action | None:
    """Out of turn, a legendary one. Otherwise the one that casts it, unless Spellcasting lists it too."""
    sheet = run[caster].sheet
    able = [each for each in sheet.actions if each.casts and cast_of(each, spell)]
    if not able:
        return None
    legendary = [each for each in able if each.cost == "legendary"]
    readied = economy.READIED in run.profile(caster).conditions
    if legendary and run.state.active not in (None, caster) and not (run.options.cost or readied):
        return legendary[0]
    known = costs.known_spell(sheet, spell)
    return next((each for each in able if known and each.name == known.by), None)


def as_given(run: Run, caster: int, spell: Spell, given: Given) -> Given:
    """With the action that casts it, and that action's level and DC wherever the GM gave none."""
    action = given.by or _usual_action(run, caster, spell)
    cast = cast_of(action, spell) if action else None
    if cast is None:
        return given
    level = cast.level or spell.level or None if given.level is None else given.level
    return replace(given, by=action, level=level, dc=cast.dc if given.dc is None else given.dc)


def lasting(spell: Spell, given: Given) -> Spell:
    cast = cast_of(given.by, spell) if given.by else None
    if cast and cast.despite and (effect := spell.effect) and (save := effect.save):
        kept = tuple(_despite(each, cast.despite) for each in save.conditions)
        spell = replace(spell, effect=replace(effect, save=replace(save, conditions=kept)))
    return replace(spell, rounds=cast.rounds) if cast and cast.rounds else spell


def _despite(given: Inflict, action: str) -> Inflict:
    if given.effect is None:
        return given
    triggers = tuple(
        replace(each, when=(*each.when, f"not named:{slug(action)}")) for each in given.effect.triggers
    )
    return replace(given, effect=replace(given.effect, triggers=triggers))


def tell_the_rest(run: Run, caster: int, spell: Spell, given: Given) -> None:
    """What the stat block says of this spell, and nothing plays."""
    known = costs.known_spell(run[caster].sheet, spell)
    if given.by and given.by.reminder:
        run.remind(f"{given.by.name}: {given.by.reminder}", caster)
    elif known and known.note:
        run.remind(f"{run[caster].name}'s {spell.name}: {known.note}.", caster)


def pay(run: Run, caster: int, spell: Spell, given: Given) -> None:
    """The part of a turn that a casting takes, and the use of any action that casts it."""
    if given.by is None:
        if not multiattacks.pay_as_allowed(run, caster, spell) and not (
            spell.cost == "action"
            and multiattacks.pay_as_a_part(run, caster, spell.name, multiattacks.SPELLCASTING)
        ):
            economy.pay(run, caster, spell.cost)
    elif not given.paid:
        _pay_for_action(run, caster, given.by)
        _count_substitutes(run, caster, spell, given.by)
    elif given.by.limit:
        counters.spend(run, caster, given.by.limit.counter)


def _pay_for_action(run: Run, caster: int, action: Action) -> None:
    """One that casts several times is paid for by the first of them."""
    if action.shots > 1 and run.in_combat:
        numbers = range(action.shots)
        so_far = next((n for n in numbers if not marks.mark(run, caster, f"cast:{action.name}:{n}")), 0)
        if so_far + 1 < action.shots:
            run.remind(f"{action.name} casts another spell: cast SPELL WHO", caster)
        if so_far:
            return
    if not (action.cost == "action" and multiattacks.pay_as_a_part(run, caster, action.name)):
        economy.pay(run, caster, action.cost, action.legendary_cost)
    if action.limit:
        counters.spend(run, caster, action.limit.counter)


def _count_substitutes(run: Run, caster: int, spell: Spell, action: Action) -> None:
    cast = cast_of(action, spell)
    if cast and cast.substitute and marks.mark(run, caster, f"substituted:{action.name}"):
        run.warn(f"By the rules, {action.name} replaces only one {action.casts[0].spell}.", caster)
