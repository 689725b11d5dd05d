"""How many spells one turn can hold."""

from engine.record.action import Cost
from engine.record.spell import Spell
from engine.resolve.core import marks
from engine.resolve.core.run import Run

_SWIFT, _WEIGHTY = "cast-swiftly", "cast-more-than-a-cantrip"


def count(run: Run, caster: int, spell: Spell, cost: Cost, takes_slot: bool) -> None:
    """Note a casting, and warn if the turn had no room for it. A `free` one is not counted."""
    rule, name, noun = run.rules.magic.spells_a_turn, run[caster].name, run.rules.words.spell
    if cost == "free" or not run.in_combat or (cost == "reaction" and marks.is_between_turns(run)):
        return
    if rule == "one-slot":
        if takes_slot and marks.mark(run, caster, f"slot:{run.state.round}:{run.state.active}"):
            run.warn(f"{name} has already spent a slot on a {noun} this turn.", caster)
    elif rule == "bonus-action" and caster == run.state.active:
        earlier, swift = run[caster].turn.marks, cost == "bonus-action"
        weighty = bool(spell.level) or cost != "action"
        if (weighty and _SWIFT in earlier) or (swift and _WEIGHTY in earlier):
            run.warn(
                f"Beside a bonus action {noun}, {name} may cast only a one-action cantrip this turn.", caster
            )
        if swift:
            marks.mark(run, caster, _SWIFT)
        if weighty:
            marks.mark(run, caster, _WEIGHTY)
