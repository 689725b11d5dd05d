"""One step of the state machine: a command and its answers against a state. It keeps nothing."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine.errors import Refusal
from engine.language.parse import arguments, parse
from engine.language.table import Kind, Plan
from engine.record.events import Event
from engine.record.history import Answer, Command
from engine.record.state import State
from engine.resolve.core import learning, scores
from engine.resolve.core.asking import Asker, Pause
from engine.resolve.core.prompts import Prompt
from engine.resolve.core.referee import Referee
from engine.resolve.core.run import Odds, Run, Stake
from engine.resolve.fight import arrivals


class Done(Struct, frozen=True):
    """`command` holds the answers that were used. A `query` has only its log, a `value` or `odds`.

    `earlier` is the number of the entry that was amended, if others follow it in the log.
    `said_before` is what its log said until now.
    `late` is a creature and a feature that may belong to an earlier action, and `reacted` those that played.
    `first_weapon` is a creature whose earlier attack this one halves, and the words that amend that attack.
    `singling_out` are the features that the line tells whom to fall on.
    """

    events: tuple[Event, ...]
    command: Command
    kind: Kind = "history"
    value: int | None = None
    odds: Odds | None = None
    stakes: tuple[Stake, ...] = ()
    earlier: int | None = None
    late: tuple[int, str] | None = None
    reacted: frozenset[tuple[int, str]] = frozenset()
    said_before: frozenset[str] = frozenset()
    first_weapon: tuple[int, str] | None = None
    singling_out: frozenset[str] = frozenset()


class Paused(Struct, frozen=True):
    """A die or a choice is needed. `events` and `stakes` are how far it got; none of that is kept yet."""

    prompt: Prompt
    events: tuple[Event, ...]
    stakes: tuple[Stake, ...]
    command: Command


class Refused(Struct, frozen=True):
    """Nothing has changed. The fields after `reason` are those of a `Refusal`."""

    reason: str
    brief: str = ""
    field: str = ""
    suggestion: str = ""

    @classmethod
    def of(cls, refusal: Refusal) -> "Refused":
        return cls(str(refusal), refusal.brief, refusal.field, refusal.suggestion)

    @property
    def refusal(self) -> Refusal:
        """To raise, with nothing lost."""
        return Refusal(self.reason, brief=self.brief, field=self.field, suggestion=self.suggestion)


Result = Done | Paused | Refused


def resolve(state: State, referee: Referee, command: Command, asker: Asker) -> Result:
    run = Run(state, referee, asker)
    stakes: list[Stake] = []
    run.stakes = stakes
    try:
        scores.recall(run)
        if run.events:
            from engine.resolve.placing import zones

            zones.settle(run)  # An aura may add the score that has just been told.
        if command.after_turn:
            _close_turn(run)
        args = arguments(command.line, run.state, referee, command.selected)
        row, plan = parse(args)
        run.options = args.options
        learning.learn_named_spells(run)
        plan(run)
        _wrap_up(run, state)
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


def _wrap_up(run: Run, before: State) -> None:
    from engine.resolve.fight.aftermath import wrap_up  # A fight opens without it.

    wrap_up(run, before)


def _close_turn(run: Run) -> None:
    from engine.resolve.fight.turns import close_turn  # A fight opens without it.

    close_turn(run)


def closed_turn(state: State, referee: Referee, command: Command) -> tuple[State, dict[str, Answer]]:
    """A rehearsal of the turn's end with the command's answers: the state after it, and those it needs."""
    run = Run(state, referee, Asker(Random(0), "script", command.answers))
    _close_turn(run)
    return run.state, run.asker.used


def unasked_events(state: State, referee: Referee, plan: Plan) -> tuple[Event, ...]:
    """What comes of a plan that needs no dice and no choices."""
    run = Run(state, referee, Asker(Random(0)))
    plan(run)
    _wrap_up(run, state)
    return tuple(run.events)
