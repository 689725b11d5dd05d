"""Concentration on a spell that holds nobody. It lasts by the rules, but the table is not asked about it."""

from msgspec.structs import replace

from engine.record.events import ConcentrationSet, Used
from engine.record.spell import Spell
from engine.resolve.core import saving
from engine.resolve.core.run import Run
from engine.text import quote


def note_castings(run: Run) -> None:
    """Only of a spell cast here at someone. Where the GM typed the concentration, it may hold anything."""
    for cast in [each for each in run.events if type(each) is Used and each.kind == "spell" and each.targets]:
        caster = run.state.creatures.get(cast.who)
        if caster and (held := caster.concentration) and held.spell == cast.what and not held.casting:
            spell = run.referee.spell(held.spell, caster.sheet.edition)
            if spell and (_is_only_for_those_who_fail(spell) or _changes_a_shape(spell)):
                run.emit(ConcentrationSet(caster.id, replace(held, only_tied=True)))


def _is_only_for_those_who_fail(spell: Spell) -> bool:
    """What is left to the GM about an area may go on whoever saved."""
    effect = spell.effect
    if effect is None or effect.save is None or effect.reminder or (effect.area and spell.note):
        return False
    return bool(effect.save.conditions or effect.save.failed)


def _changes_a_shape(spell: Spell) -> bool:
    effect = spell.effect
    return effect is not None and not effect.reminder and any(step.form for step in effect.do)


def is_empty(run: Run, who: int) -> bool:
    held = run[who].concentration
    if held is None or not held.only_tied:
        return False
    living = (each for each in run.state.creatures.values() if not each.dead)
    borne = (each for creature in living for each in creature.conditions)
    return not any(each.source == who and (each.tied or each.spell == held.spell) for each in borne)


def keeps(run: Run, who: int, spell: str, dc: int, facts: set[str]) -> bool:
    """The app rolls the save, and nothing is offered for it."""
    asker, ability, name = run.asker, run.rules.concentration.ability, run[who].name
    test = saving.save_test(run, who, ability, dc, run.options.aside(), kind="concentration", facts=facts)
    test.idle, before = True, set(asker.used)
    asking, asker.asking = asker.asking, "none"
    kept = saving.saving_throw(run, test, f"concentration:{ability}:{who}").succeeded
    asker.asking = asking
    is_the_tables = asking == "all" or (asking == "players" and run[who].sheet.player)
    if is_the_tables and any(answer.by_app for key, answer in asker.used.items() if key not in before):
        run.remind(f"{spell} holds nobody, so the app rolled. To call it: amend {quote(name)} N", who)
    return kept
