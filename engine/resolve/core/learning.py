"""A reaction spell that a line gives to someone whose sheet lacks it, as in `counterspell=Mira`."""

from msgspec.structs import replace

from engine.record.events import SheetSet
from engine.record.sheet import KnownSpell
from engine.resolve.core import costs
from engine.resolve.core.run import Run


def learn_named_spells(run: Run) -> None:
    """It stays on the sheet, so that the next time it is offered."""
    for name, reactors in run.options.reactors.items():
        for who in sorted(reactors):
            sheet = run[who].sheet
            # Anyone may name a reaction of the ruleset's, but only a character who casts is taken to know it.
            is_new = name not in run.profile(who).choices
            learns = sheet.player and sheet.slots if name in run.rules.reactions else is_new
            spell = run.referee.spell(name, sheet.edition) if learns else None
            if spell and spell.triggers and costs.known_spell(sheet, spell) is None:
                run.emit(SheetSet(who, replace(sheet, spells=(*sheet.spells, KnownSpell(spell.name)))))
                run.say(f"{run[who].name} has {spell.name}, and will be offered it", who)
                run.referee.meet(run.state)
