"""What followed an amended entry, played again on top of it with the same dice."""

from collections.abc import Callable, Sequence

from engine.language.parse import verb_of
from engine.language.table import Plan
from engine.language.words import without_actors
from engine.play.amending import Replay, unasked
from engine.play.correcting import rolled_for_players
from engine.play.machine import Done
from engine.play.resolving import unasked_events
from engine.record.apply import fold
from engine.record.events import BoardSet, Event, RulesSet, Said
from engine.record.history import Command, Entry, History
from engine.record.state import State
from engine.resolve.core.referee import Referee
from engine.resolve.core.run import Run
from engine.resolve.fight import parties, rulebook
from engine.resolve.placing import tokens
from engine.rules.loader import Ruleset, from_plain

_JOINING = ("add", "join")
# The GM's own business, which is no part of the turn that it was typed in.
_IN_ANY_TURN = (*_JOINING, "pc", "lair", "init", "light", "rest", "hitdie", "level", "rank", "end")
_LONGEST_NOTE = 1000


class LaterEntries:
    """Each command stays with the creature whose turn it was.

    A creature that now lives has its turn passed, and the turn of one that is now dead is left out.
    Nothing is asked. So where players roll their own dice, `first` is the number that the first of these
    entries will have, and each die that is rolled for them is told.
    """

    def __init__(
        self, state: State, replay: Replay, referee_for: Callable[[State], Referee], first: int | None = None
    ) -> None:
        self._first = first
        self._state = state
        self._replay = replay
        self._referee_for = referee_for
        self._played: list[Done] = []
        self._notes: list[str] = []

    def play(self, history: History, later: Sequence[Entry]) -> list[Done]:
        """The entries that still apply, and then a note of whatever was passed or left out."""
        for entry in later:
            then = history.state_at(entry.parent or 0)
            self._catch_up(then)
            if _still_comes(entry, self._state, then):
                command = unasked(entry.command)
                self._play(command, self._as_recorded(entry, then))
            elif _verb(entry) != "next":
                line = entry.command.line
                self._notes.append(f'"{line}" was in a turn that no longer comes, and was left out.')
        if not self._notes:
            return self._played
        warnings = tuple(Said(note, "warning") for note in self._notes)
        note = Command(f"note {' '.join(self._notes)[:_LONGEST_NOTE]}")
        return [*self._played, Done(warnings, note, "correction")]

    def _catch_up(self, then: State) -> None:
        while _is_behind(self._state, then) and self._state.active is not None:
            name = self._state.creatures[self._state.active].name
            self._notes.append(f"{name} now has a turn in round {self._state.round}, which was passed.")
            if not self._play(Command("next")):
                break

    def _play(self, command: Command, recorded: Done | None = None) -> bool:
        result = recorded or self._replay(self._state, command)
        if not isinstance(result, Done):
            self._notes.append(f'"{command.line}" no longer applies, and was left out.')
            return False
        if self._first is not None and recorded is None:
            state, number = self._state, self._first + len(self._played)
            self._notes += rolled_for_players(
                state, self._referee_for(state), command, result.command, number
            )
        self._state = fold(result.events, self._state)
        self._played.append(result)
        return True

    def _as_recorded(self, entry: Entry, then: State) -> Done | None:
        """Rules, a map or newcomers come from the entry, since their files may have changed or gone."""
        state, verb = self._state, _verb(entry)
        if verb == "join" and "combat" not in (then.phase, state.phase):
            after = fold(entry.events, then)
            events = self._events(lambda run: parties.play_again(run, then, after))
            return Done(events or tuple(entry.log), entry.command, "step")
        if verb in _JOINING and _roster(state) == _roster(then):
            return Done(entry.events, entry.command, "step")
        if verb not in ("rules", "map"):
            return None

        def plan(run: Run) -> None:
            for event in entry.events:
                if isinstance(event, RulesSet):
                    rulebook.change_rules(run, Ruleset(event.name, from_plain(event.rules)))
                elif isinstance(event, BoardSet) and state.board == then.board:
                    tokens.set_board(run, event.board)

        events = self._events(plan)
        return Done(events, entry.command, "correction") if events else None

    def _events(self, plan: Plan) -> tuple[Event, ...]:
        return unasked_events(self._state, self._referee_for(self._state), plan)


def _verb(entry: Entry) -> str | None:
    row = verb_of(without_actors(entry.command.line))
    return row.name if row else None


def _roster(state: State) -> object:
    """All that decides a newcomer's id, name, numbers and place in the order."""
    places = [(each.id, each.name, each.initiative) for each in state.ordered]
    return places, state.next_id, state.numbers, state.phase, state.rules


def _is_behind(state: State, then: State) -> bool:
    """Whether the turn that was under way `then` is still to come."""
    if state.phase != "combat" or then.active not in state.creatures or state.creatures[then.active].dead:
        return False
    return state.round < then.round or (state.round == then.round and then.active not in state.acted)


def _still_comes(entry: Entry, state: State, then: State) -> bool:
    """Whether an entry typed `then` has a place now."""
    if entry.correction or then.active is None or _verb(entry) in _IN_ANY_TURN:
        return True
    if state.round != then.round or state.active is None:
        return False
    if state.active == then.active:
        return True
    # A group plays all its turns in its first member's, and the others still have theirs.
    group, line = then.creatures[then.active].group, entry.command.line
    for_the_group = without_actors(line) != line or (_verb(entry) == "next" and "group" in line.casefold())
    return for_the_group and group is not None and state.creatures[state.active].group == group
