"""Offers that are passed over unasked. Each is told in one line, with the amendment that takes it."""

from msgspec import Struct
from msgspec.structs import replace

from engine.record.binding import steps_in
from engine.resolve.core import marks, spell_limits, stats
from engine.resolve.core.outlook import is_only_a_save, joins_the_hit, steps_ahead
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.text import listed, quote

NOT_THIS_TURN = "not this turn"
# Those that come round again with each attack.
_REPEATING = ("targeted", "hit", "damage-rolled")


class Pass(Struct, frozen=True):
    """With no `why`, the GM has just seen it in another prompt. A `pressing` one is offered to one key."""

    why: str = ""
    pressing: bool = True


def is_small(cue: Cue) -> bool:
    """Whether it answers a failed save on which little hangs, or a foe's cantrip."""
    if cue.scene.moment == "casting":
        return cue.trigger.whose == "enemies" and cue.scene.values.get("spell_level") == 0
    roll = cue.scene.roll
    if roll is None or roll.outcome != "failure":
        return False
    return roll.test.risk.small if roll.test.risk else roll.test.kind == "concentration"


def may_repeat(run: Run, cue: Cue) -> bool:
    return run.in_combat and cue.scene.moment in _REPEATING


def pass_of(run: Run, cue: Cue, told: str) -> Pass | None:
    """Why it needs no asking, if it does not. A script passes on offers in any case."""
    if run.asker.asking == "script":
        return None
    if (cue.name, "") in cue.scene.ridden:
        return Pass()
    if why := spell_limits.why_no_room(run, cue) or spell_limits.why_forbidden(run, cue):
        return Pass(why, pressing=False)
    if cue.source.needless:
        return Pass(cue.source.needless, pressing=False)
    if run[cue.owner].habit(cue.name) == "big" and is_small(cue):
        return Pass("little is at stake")
    if cue.scene.fatal and is_only_a_save(cue.trigger.do):
        return Pass("the hit kills", pressing=False)
    if cue.scene.moment == "hit" and (kinds := _types_wasted(run, cue)):
        return Pass(f"immune to {listed(kinds)}", pressing=False)
    if _declined_mark(run, cue) in run[cue.owner].turn.marks:
        return Pass("declined for this turn")
    if _as_declined(cue, told) in run.declined:
        return Pass("just declined", pressing=False)
    if "called" in cue.scene.facts and any(step.forgo for step in steps_in(cue.trigger)):
        return Pass("the total was called", pressing=False)
    if "called" in cue.scene.facts and cue.scene.moment == "attacking":
        return Pass("the total was called")
    return None


def _types_wasted(run: Run, cue: Cue) -> list[str]:
    """Those of its damage, if that is all that it brings and the one who is hit is immune to it all."""
    scene = cue.scene
    if scene.other is None or cue.trigger.picks:
        return []
    victim = run.profile(scene.other)
    if not (victim.sheet.immune or victim.affects("damaged")):
        return []

    def is_immune(kind: str) -> bool:
        effects = victim.find("damaged", {*scene.facts, kind})
        stated = stats.covers(victim.sheet.immune, kind, scene.facts)
        return stated or any(each.modifier.effect == "immune" for each in effects)

    steps = steps_ahead(run, cue, cue.trigger.do)
    kinds = list(dict.fromkeys(step.type or scene.damage_type for step in steps))
    wasted = all(joins_the_hit(cue, step) for step in steps) and all(map(is_immune, kinds))
    return kinds if wasted and not _may_come_to_more(run, cue) else []


def _may_come_to_more(run: Run, cue: Cue) -> bool:
    """Whether its owner can change the type, or has a trigger that follows it or its casting."""
    owner = run.profile(cue.owner)
    return "either-type" in owner.verbs or any(
        trigger.after == cue.name
        or (trigger.at == "cast" and f"named:{cue.name}" in trigger.when)
        or (trigger.at == "damage-rolled" and any(step.retype for step in trigger.do))
        for queue in owner.triggers.values()
        for trigger in (each.trigger for each in queue)
    )


def tell(run: Run, cue: Cue, passed: Pass) -> None:
    if not passed.why:
        return
    name = run[cue.owner].name
    command = f"amend {cue.name}" + ("" if cue.owner == run.state.active else f"={quote(name)}")
    told = f"{cue.title} not offered ({passed.why}): {command}"
    line = run.line(told, cue.owner, tone="reminder")
    line = replace(line, offer=command if passed.pressing else "", fleeting=True)
    if line not in run.events:
        run.events.append(line)


def note_refusal(run: Run, cue: Cue, told: str, answer: str) -> None:
    """A plain no holds for the command's other hits on that target, if they would bring just the same."""
    if answer == NOT_THIS_TURN:
        marks.mark(run, cue.owner, _declined_mark(run, cue))
    elif cue.scene.moment == "hit":
        run.declined += (_as_declined(cue, told),)


def _as_declined(cue: Cue, told: str) -> object:
    return cue.scene.moment, cue.owner, cue.name, cue.other, told


def _declined_mark(run: Run, cue: Cue) -> str:
    return f"declined:{cue.name}:{run.state.round}:{run.state.active}"
