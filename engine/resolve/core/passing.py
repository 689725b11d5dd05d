"""Offers that are passed over unasked. Each is told in one line, with the amendment that takes it."""

from msgspec import Struct
from msgspec.structs import replace

from engine.record.binding import steps_in
from engine.resolve.core import marks, spell_limits
from engine.resolve.core.outlook import is_only_a_save
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue
from engine.text import quote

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
    if _declined_mark(run, cue) in run[cue.owner].turn.marks:
        return Pass("declined for this turn")
    if _as_declined(cue, told) in run.declined:
        return Pass("just declined", pressing=False)
    if "called" in cue.scene.facts and any(step.forgo for step in steps_in(cue.trigger)):
        return Pass("the total was called", pressing=False)
    if "called" in cue.scene.facts and cue.scene.moment == "attacking":
        return Pass("the total was called")
    return None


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
