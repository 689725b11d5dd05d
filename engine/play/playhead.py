"""Where a fight stands in its history, and how that moves: every entry is saved before it counts."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from engine.catalog import Catalog
from engine.errors import Refusal
from engine.language.table import Plan
from engine.play import amending, correcting, interruptions, late_initiative, recall, resolving
from engine.play.machine import Done, Paused, Refused, Result
from engine.record.apply import fold
from engine.record.events import Event, Said
from engine.record.history import Command, Cursor, Entry, History, Journal, Pending
from engine.record.state import State
from engine.resolve.core.asking import Asker, Asking
from engine.resolve.core.referee import Referee
from engine.rules.loader import from_plain
from engine.rules.schema import Rules


class Playhead:
    """`paused` is the half-finished action, if any.

    `new_stamp` gives each command its stamp. Whoever keeps the fight supplies it, since it must be unique.
    """

    def __init__(
        self,
        history: History,
        catalog: Catalog,
        rng: Random,
        journal: Journal | None = None,
        asking: Asking = "script",
    ) -> None:
        self.history = history
        self._catalog = catalog
        self.journal = journal
        self.asking: Asking = asking
        self._totals = False
        self.final_totals = False  # Whether players' totals hold what their own features add.
        self.new_stamp: Callable[[], str] = str
        self._rng = rng
        self._referees: dict[tuple[int, ...], tuple[State, Referee]] = {}
        self.referee_for(self.state)
        self.paused = self._stopped_at(history.cursor.pending)

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def rules(self) -> Rules:
        return self.referee_for(self.state).rules

    @property
    def totals(self) -> bool:
        """Whether a bare number at a player's prompt is a total, and a hit's damage is asked as one."""
        return self._totals

    @totals.setter
    def totals(self, wanted: bool) -> None:
        if wanted != self._totals:
            self._totals = wanted
            self.paused = self._stopped_at(self.history.cursor.pending)

    @property
    def catalog(self) -> Catalog:
        return self._catalog.in_edition(self.rules.books.edition)

    def referee_for(self, state: State) -> Referee:
        # The state is kept beside its referee so that none of these ids can be reused.
        key = (id(state.rules), *map(id, state.features.values()), *map(id, state.spells.values()))
        if key not in self._referees:
            rules = next((each.rules for (of, *_), (_, each) in self._referees.items() if of == key[0]), None)
            try:
                self._referees[key] = (state, Referee(rules or from_plain(state.rules), self._catalog, state))
            except Refusal as refusal:
                raise Refusal(f"The rules saved with this fight are damaged. {refusal}") from None
        return self._referees[key][1]

    def enter(self, line: str, plan: Plan) -> Done | None:
        """Log what a plan with no dice does, if anything, ahead of a half-finished action. May refuse."""
        state, cursor = self.state, self.history.cursor
        events = resolving.unasked_events(state, self.referee_for(state), plan)
        if not events:
            return None
        waiting = (*cursor.waiting, cursor.pending) if self.paused and cursor.pending else ()
        return self._commit(Done(events, Command(line), "step"), state, Pending(Command(line)), waiting)

    def finish_unasked(self) -> list[str]:
        """Play out a saved action that no longer stops where it did, as after an upgrade. May refuse.

        Returns what the GM should be told.
        """
        cursor = self.history.cursor
        if cursor.pending is None or self.paused is not None:
            return []
        events = self._move([], Cursor(cursor.head, cursor.redo), (*cursor.waiting, cursor.pending))
        warnings = [each.text for each in events if isinstance(each, Said) and each.tone == "warning"]
        done = f'"{cursor.pending.command.line}" had nothing left to ask, and has been carried out.'
        return [done, *warnings] if self.history.cursor.head != cursor.head else warnings

    def _stamped(self, command: Command) -> Command:
        return command if command.stamp else replace(command, stamp=self.new_stamp())

    def base_of(self, pending: Pending) -> State:
        """The state that a pending action starts from."""
        if pending.amends is None:
            return self.state
        return self.history.state_at(self.history.entries[pending.amends].parent or 0)

    def with_memory(self, asker: Asker) -> Asker:
        """On screen, a choice that was made before need not be asked again."""
        asker.on_screen = self.asking != "script"
        asker.last_routine = partial(recall.last_routine, self.history) if asker.on_screen else None
        asker.known_verdict = partial(recall.known_verdict, self.history) if asker.on_screen else None
        return asker

    def _resolve(self, state: State, command: Command, asker: Asker) -> Result:
        asker.totals = self.totals and asker.asking != "script"
        asker.final_totals = asker.totals and self.final_totals
        return resolving.resolve(state, self.referee_for(state), command, self.with_memory(asker))

    def _stopped_at(self, pending: Pending | None) -> Paused | None:
        """Where a saved action had got to: every earlier answer is kept, so it is the first thing asked."""
        if pending is None:
            return None
        asker = Asker(self._rng, "all", pending.command.answers, pending.typed)
        asker.passes_over = pending.passes_over
        result = self._resolve(self.base_of(pending), pending.command, asker)
        return result if isinstance(result, Paused) else None

    def _commit(self, done: Done, state: State, pending: Pending, waiting: "interruptions.Waiting") -> Done:
        """Enter a finished command. An amendment starts a new branch, with what followed it played again."""
        history, results, amends = self.history, [done], pending.amends
        parent = history.cursor.head if amends is None else history.entries[amends].parent or 0
        later: list[Entry] = []
        waiting = interruptions.overtaken(waiting)
        if amends is not None and pending.goes_before:
            followed = self._played_after(done, state, history.entries[amends])
            if isinstance(followed, Done):
                results.append(followed)
            elif isinstance(followed, Paused):
                waiting = (*waiting, Pending(followed.command))
        elif amends is not None:
            later = self._entries_after(amends, done)
            results += self._replayed_after(done, state, amends, later)
            if advice := self._advice_on(history.entries[amends], done):
                results[-1] = replace(results[-1], events=(*results[-1].events, advice))
                done = replace(done, events=(*done.events, advice))
        warnings = [event for result in results[1:] for event in result.events if _is_warning(event)]
        replaces = None if amends is None else history.cursor.head
        if self.rules.attacks.two_weapons == "halved":
            from engine.play import first_weapon  # A fight opens without it.

            if again := first_weapon.played_again(history, parent, results, self._replay, self.referee_for):
                done, replaces = again[1][-len(results)], history.cursor.head
                parent, results = again
                warnings += filter(_is_warning, results[0].events)
        entries = self._as_entries(results, parent, replaces)
        resumed = self._move(entries, Cursor(entries[-1].id), waiting)
        earlier = history.number(amends) if amends is not None and later else None
        before = frozenset(each.text for each in (history.entries[amends].log if amends else ()))
        events = (*done.events, *warnings, *resumed)
        return replace(done, events=events, earlier=earlier, said_before=before)

    def _played_after(self, done: Done, state: State, overtaken: Entry) -> Result:
        """The entry that a late command has gone ahead of. It may now have something to ask."""
        command = amending.unasked(overtaken.command)
        return self._resolve(
            fold(done.events, state), command, Asker(self._rng, self.asking, command.answers)
        )

    def _entries_after(self, amends: int, done: Done) -> list[Entry]:
        history, path = self.history, self.history.path()
        later = path[[entry.id for entry in path].index(amends) + 1 :]
        return late_initiative.without_those_taken(history, history.entries[amends], done.events, later)

    def _replayed_after(self, done: Done, state: State, amends: int, later: list[Entry]) -> list[Done]:
        from engine.play.later_entries import LaterEntries  # A fight opens without it.

        first = self.history.number(amends) + 1 if self.asking in ("players", "all") else None
        replaying = LaterEntries(fold(done.events, state), self._replay, self.referee_for, first)
        return replaying.play(self.history, later)

    def _advice_on(self, amended: Entry, done: Done) -> Said | None:
        """Another amendment that the GM may have meant, or else a word that this one changed nothing."""
        history = self.history
        offer = correcting.offer_to_replace(history, amended, done.command.line)
        referee = self.referee_for(history.state_at(amended.parent or 0))
        offer = offer or correcting.offer_of_a_split(history, referee, amended, done.command.line)
        offer = offer or amending.offer_of_an_outcome(history, amended, done)
        if offer is None and self.asking != "script":
            return amending.word_of_no_change(history, amended, done)
        return offer

    def _as_entries(self, results: Sequence[Done], parent: int, replaces: int | None) -> list[Entry]:
        """Each follows the one before. The last says which head it `replaces`, for undo to go back to."""
        entries: list[Entry] = []
        for number, result in enumerate(results, len(self.history.entries)):
            is_correction = result.kind == "correction"
            entries.append(Entry(number, parent, self._stamped(result.command), result.events, is_correction))
            parent = number
        if replaces is not None:
            entries[-1] = replace(entries[-1], replaces=replaces)
        return entries

    def rehearse(self, state: State, command: Command) -> Result:
        """Resolve a command with its kept answers, and keep nothing. Any new dice are throwaway ones."""
        return self._resolve(state, command, Asker(Random(0), "script", command.answers))

    def _replay(self, state: State, command: Command) -> Result:
        return self._resolve(state, command, Asker(self._rng, "script", command.answers))

    def _move(
        self, entries: Sequence[Entry], cursor: Cursor, waiting: "interruptions.Waiting"
    ) -> tuple[Event, ...]:
        """Go to a new head, and take up the latest action that was `waiting`. Returns what came of that."""
        if not waiting:
            self._save(entries, cursor)
            return ()
        pending, waiting = replace(waiting[-1], passes_over=True), waiting[:-1]
        was_an_offer = bool(entries) and self.paused is not None and not self.paused.prompt.is_roll
        self._save(entries, replace(cursor, pending=pending, waiting=waiting))
        self.paused, state = self._stopped_at(pending), self.base_of(pending)
        if self.paused is None:
            # It needs no more dice, as when the creature that was to make a death save has been healed.
            result = self._resolve(
                state, pending.command, Asker(self._rng, self.asking, pending.command.answers)
            )
            if isinstance(result, Paused):
                result = self._replay(state, pending.command)
        elif was_an_offer and self.paused.prompt.is_roll and not pending.ask_all:
            # A new habit has answered the offer, and the dice that follow may be the app's to roll.
            asker = Asker(self._rng, self.asking, pending.command.answers, pending.typed)
            result = self._resolve(state, pending.command, asker)
            if isinstance(result, Paused):
                pending = replace(pending, command=result.command, typed=tuple(asker.typed))
                self._save([], replace(cursor, pending=pending, waiting=waiting), result)
                return ()
        else:
            return ()
        try:
            if isinstance(result, Done):
                return self._commit(result, state, pending, waiting).events
            reason = result.reason if isinstance(result, Refused) else ""
            later = self._move([], cursor, waiting)
        except Refusal as refusal:
            reason, later = str(refusal), ()
        return Said(f'"{pending.command.line}" was dropped. {reason}', "warning"), *later

    def _save(self, entries: Sequence[Entry], cursor: Cursor, paused: Paused | None = None) -> None:
        """The disk first: if it refuses, nothing here has changed either."""
        if paused is not None and cursor.pending is not None:
            cursor = replace(cursor, pending=replace(cursor.pending, passes_over=True))
        if self.journal is not None:
            self.journal.write(entries, cursor)
        self.history.extend(entries, cursor)
        self.paused = paused


def _is_warning(event: object) -> bool:
    return isinstance(event, Said) and event.tone == "warning"
