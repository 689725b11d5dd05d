"""One step of the state machine: a command and its answers against a state. It keeps nothing."""

from random import Random

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language.parse import arguments, parse
from engine.language.table import Plan
from engine.play.machine import Done, Paused, Refused, Result
from engine.record.events import Event
from engine.record.history import Answer, Command
from engine.record.state import State
from engine.resolve.core import learning, scores
from engine.resolve.core.asking import Asker, Pause
from engine.resolve.core.referee import Referee
from engine.resolve.core.run import Run, Stake
from engine.resolve.fight import arrivals
from engine.resolve.fight.aftermath import wrap_up
from engine.resolve.fight.turns import close_turn
from engine.resolve.placing import zones


def resolve(state: State, referee: Referee, command: Command, asker: Asker) -> Result:
    run = Run(state, referee, asker)
    stakes: list[Stake] = []
    run.stakes = stakes
    try:
        scores.recall(run)
        if run.events:
            zones.settle(run)  # An aura may add the score that has just been told.
        if command.after_turn:
            close_turn(run)
        args = arguments(command.line, run.state, referee, command.selected)
        row, plan = parse(args)
        run.options = args.options
        learning.learn_named_spells(run)
        plan(run)
        wrap_up(run, state)
        if row.kind == "action":
            arrivals.warn_of_the_absent(run, state)
    except Pause as pause:
        so_far = replace(command, answers={**asker.kept, **asker.used})
        return Paused(pause.prompt, tuple(run.events), tuple(stakes), so_far)
    except Refusal as refusal:
        return Refused.of(refusal)
    answered = replace(command, answers=asker.used)
    return Done(
        tuple(run.events),
        answered,
        row.kind,
        run.value,
        run.odds,
        tuple(stakes),
        late=run.late,
        reacted=frozenset(run.reacted),
        first_weapon=run.first_weapon,
        singling_out=frozenset(run.options.singled_out),
    )


def closed_turn(state: State, referee: Referee, command: Command) -> tuple[State, dict[str, Answer]]:
    """A rehearsal of the turn's end with the command's answers: the state after it, and those it needs."""
    run = Run(state, referee, Asker(Random(0), "script", command.answers))
    close_turn(run)
    return run.state, run.asker.used


def unasked_events(state: State, referee: Referee, plan: Plan) -> tuple[Event, ...]:
    """What comes of a plan that needs no dice and no choices."""
    run = Run(state, referee, Asker(Random(0)))
    plan(run)
    wrap_up(run, state)
    return tuple(run.events)
