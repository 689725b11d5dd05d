"""Which ability a spell is cast with, for a caster who has more than one."""

from functools import lru_cache

from engine.record.spell import Spell
from engine.resolve.core import costs, stats
from engine.resolve.core.profile import Profile
from engine.resolve.core.run import Run
from engine.terms import Ability
from engine.text import slug


@lru_cache(maxsize=512)
def possible(caster: Profile, spell: Spell) -> list[Ability]:
    """That which its sheet gives the spell, or those of the classes that give or list it, the best first."""
    sheet = caster.sheet
    if (known := costs.known_spell(sheet, spell)) and known.ability:
        return [known.ability]
    own, lists = (
        sheet.casting_abilities or [stats.casting_ability(sheet)],
        {*map(slug, spell.classes), known and known.of},
    )
    listing = {each.casting for each in sheet.classes if each.name in lists}
    return sorted([each for each in own if each in listing] or own, key=lambda each: -sheet.score(each))


def for_spell(run: Run, caster: int, name: str) -> Ability:
    """What is no spell goes by the main one."""
    profile = run.profile(caster)
    spell = run.referee.spell(name, profile.sheet.edition) if name else None
    return possible(profile, spell)[0] if spell else stats.casting_ability(profile.sheet)


def dc_and_bonus(caster: Profile, spell: Spell) -> tuple[int | None, int | None]:
    """None where the caster's usual one holds. A number that was typed holds for all its classes' spells."""
    sheet, ability = caster.sheet, possible(caster, spell)[0]
    if ability == stats.casting_ability(sheet):
        return None, None
    typed_holds = not ((known := costs.known_spell(sheet, spell)) and known.ability)
    bonus = stats.proficiency(caster.rules, sheet) + sheet.mod(ability)
    dc = caster.number("save-dc", caster.rules.save_dcs.base + bonus + sheet.dc_bonus, facts={"spell"})
    return (
        None if typed_holds and sheet.spell_dc else dc,
        None if typed_holds and sheet.spell_attack is not None else bonus,
    )
