"""Facts that a creature keeps until its next turn, such as having fired its crossbow."""

from msgspec.structs import replace

from engine.record.events import TurnUseSet
from engine.resolve.core.run import Run

# Followed by the feature's slug and the reason. The turn that it stops is the next, so it outlasts the rest.
SUSPENDED = "suspended:"
ANOTHER_TURN = "another-turn"
# Its turn has ended, and the next has yet to begin.
TURN_OVER = "turn-over"
# Followed by what can be done once for each action that is paid for.
THIS_ACTION = "this-action:"
# Followed by what a feature has noted. It lasts until the creature's turn ends.
NOTED = "noted:"


def mark(run: Run, who: int, name: str) -> bool:
    """Returns whether it was noted already."""
    turn = run[who].turn
    if name not in turn.marks and run.in_combat:
        run.emit(TurnUseSet(who, replace(turn, marks=(*turn.marks, name))))
    return name in turn.marks


def noted_of(name: str, other: int) -> str:
    """The mark of a note that is about another creature."""
    return f"{NOTED}{name}:{other}"


def is_between_turns(run: Run) -> bool:
    return run.state.active is not None and TURN_OVER in run[run.state.active].turn.marks


def new_action(run: Run, who: int) -> None:
    forget(run, who, THIS_ACTION)


def why_suspended(run: Run, who: int, feature: str) -> str | None:
    start = f"{SUSPENDED}{feature}:"
    return next((each.removeprefix(start) for each in run[who].turn.marks if each.startswith(start)), None)


def forget(run: Run, who: int, start: str) -> None:
    """Every mark that starts so."""
    turn = run[who].turn
    kept = tuple([each for each in turn.marks if not each.startswith(start)])
    if kept != turn.marks:
        run.emit(TurnUseSet(who, replace(turn, marks=kept)))
