"""How many spells one turn can hold, and what forbids one."""

from msgspec.structs import replace

from engine.record.action import Cost
from engine.record.spell import Spell
from engine.resolve.core import costs, knowing, marks
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Scene
from engine.text import in_words

_SWIFT, _WEIGHTY = "cast-swiftly", "cast-more-than-a-cantrip"
_CLASHING = {_SWIFT: _WEIGHTY, _WEIGHTY: _SWIFT}


def marks_of(run: Run, caster: int, spell: Spell, cost: Cost, takes_slot: bool) -> list[str]:
    """What a casting takes of the turn. A `free` one takes nothing."""
    rule = run.rules.magic.spells_a_turn
    if cost == "free" or not run.in_combat or (cost == "reaction" and marks.is_between_turns(run)):
        return []
    if rule == "one-slot":
        return [f"slot:{run.state.round}:{run.state.active}"] if takes_slot else []
    if rule != "bonus-action" or caster != run.state.active:
        return []
    if cost == "bonus-action":
        return [_SWIFT, _WEIGHTY]
    return [_WEIGHTY] if spell.level or cost != "action" else []


def _clashes(run: Run, who: int, wanted: list[str]) -> bool:
    """With what it has cast this turn, or is still casting."""
    earlier = {*run[who].turn.marks, *(mark for caster, mark in run.being_cast if caster == who)}
    return any(_CLASHING.get(each, each) in earlier for each in wanted)


def count(run: Run, caster: int, spell: Spell, cost: Cost, takes_slot: bool) -> None:
    """Note a casting, and warn if the turn had no room for it."""
    wanted = marks_of(run, caster, spell, cost, takes_slot)
    if not run.quiet and _clashes(run, caster, wanted):
        name, noun = run[caster].name, run.rules.words.spell
        if run.rules.magic.spells_a_turn == "one-slot":
            run.warn(f"{name} has already spent a slot on a {noun} this turn.", caster)
        else:
            run.warn(
                f"Beside a bonus action {noun}, {name} may cast only a one-action cantrip this turn.", caster
            )
    for each in wanted:
        marks.mark(run, caster, each)


def why_no_room(run: Run, cue: Cue) -> str:
    """For a spell that is a trigger."""
    spell, who = cue.source.held.spell, cue.owner
    if spell is None or not (run.being_cast or run[who].turn.marks):
        return ""
    known = costs.as_payable(run, who, spell, level_named=False)
    slotted = costs.is_a_slot(costs.counter_for(run[who].sheet, spell, known, spell.level))
    if not _clashes(run, who, marks_of(run, who, spell, spell.cost, slotted)):
        return ""
    if run.rules.magic.spells_a_turn == "one-slot":
        return "a second slot this turn"
    return f"beside a bonus action {run.rules.words.spell}"


def why_forbidden(run: Run, cue: Cue) -> str:
    """For a spell that is a trigger: the condition of its caster's that would warn against casting it."""
    if (spell := cue.source.held.spell) is None:
        return ""
    facts = {"spell", "verbal"} if "V" in spell.components else {"spell"}
    casting = replace(cue, scene=Scene("casting", cue.owner, facts=facts))
    for each in run.profile(cue.owner).triggers.get("casting", ()):
        trigger = each.trigger
        forbids = each.held.conditions and trigger.whose == "self" and all(step.warn for step in trigger.do)
        if forbids and knowing.holds(run, casting, trigger.when):
            return in_words(each.held.name)
    return ""
