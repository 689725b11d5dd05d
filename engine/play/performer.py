"""Playing a command, or an amendment of one, until it is done or needs an answer."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language import matching, parse
from engine.play import (
    amending,
    assumed_weapon,
    called_saves,
    correcting,
    interruptions,
    late_actions,
    late_initiative,
    loose_casts,
)
from engine.play.machine import Done, Paused, Refused, Result
from engine.play.rewinder import Rewinder
from engine.record.events import ConcentrationSet, Event, Offered, Rolled, Said
from engine.record.history import Command, Entry, Pending
from engine.resolve.core.asking import Asker
from engine.resolve.core.options import ANYWAY
from engine.resolve.core.prompts import Prompt


def _may_differ_in_order(result: Done | Paused) -> bool:
    """Whether a roll that was made late was a death save, or has broken a spell, or still could."""
    return isinstance(result, Paused) or any(
        (isinstance(each, ConcentrationSet) and each.concentration is None)
        or (isinstance(each, Rolled) and each.kind == "death-save")
        for each in result.events
    )


class Performer(Rewinder):
    """A reaction that comes late is played as an amendment of the action that it answers."""

    def _play(self, pending: Pending, asked: str | None = None, ahead_of: Pending | None = None) -> Result:
        """`asked` is the prompt that the GM has just answered. `ahead_of` is an action that is to wait."""
        pending = self._with_called_saves(pending)
        state, cursor = self.base_of(pending), self.history.cursor
        waiting = (*cursor.waiting, *filter(None, [ahead_of])) if self.paused else ()
        asker = Asker(
            self._rng, "all" if pending.ask_all else self.asking, pending.command.answers, pending.typed
        )
        if pending.amends is not None and not pending.goes_before:
            before = self.history.entries[pending.amends].events
            asker.taken_before = {(e.who, e.reaction) for e in before if isinstance(e, Offered) and e.taken}
        result = self._resolve(state, self._stamped(pending.command), asker)
        if isinstance(result, Refused):
            return result
        if asker.out_of_order and not asker.typed and _may_differ_in_order(result):
            # Each typed die now has its key, so they can be played in the order of the rules.
            command = replace(result.command, answers={**asker.kept, **asker.used})
            return self._play(replace(pending, command=command, typed=()), asked, ahead_of)
        if isinstance(result, Paused):
            answers = dict(result.command.answers)
            if asked in answers:
                answers[asked] = replace(answers[asked], asked=True)
            pending = replace(
                pending, command=replace(result.command, answers=answers), typed=tuple(asker.typed)
            )
            self._save([], replace(cursor, pending=pending, waiting=waiting), result)
            return result
        if result.late and self.paused is None and pending.amends is None:
            if words := self._earlier_moment(result):
                return self._amend(words, pending.typed, reroll=False, ask_all=pending.ask_all)
            if not result.events:
                raise amending.no_moment(state, result.late)
        if asker.typed:
            unused = f'Nothing asked for "/ {asker.typed[0]}"'
            if self.paused is None or ahead_of is not None:
                return Refused(f"{unused}, so the line was not carried out.")
            result = replace(
                result, events=(*result.events, Said(f"{unused}, so it was left out.", "warning"))
            )
        if result.kind != "query":
            if pending.amends is None:
                result = self._offering_initiative(self._offering_it_as_a_reaction(result, waiting))
            return self._commit(result, state, pending, waiting)
        return result

    def _tests_ahead(self, pending: Pending) -> list[Prompt]:
        state = self.base_of(pending)
        return called_saves.tests_ahead(state, self.referee_for(state), pending.command)

    def _with_called_saves(self, pending: Pending) -> Pending:
        """Totals by name after a `/` become the answers to those creatures' saves."""
        state = self.base_of(pending)
        if not any(called_saves.is_worded(text) for text in pending.typed):
            return pending
        ahead = self._tests_ahead(pending)
        heard = [called_saves.read_calls(state, text, [e.who for e in ahead]) for text in pending.typed]
        if not ahead and isinstance(self.rehearse(state, pending.command), Refused):
            return pending
        found = called_saves.matched(state, [call for calls in heard for call in calls], ahead)
        typed = tuple(text for text, calls in zip(pending.typed, heard, strict=True) if not calls)
        return replace(pending, command=called_saves.with_answers(pending.command, found, False), typed=typed)

    def _with_last_weapon(self, pending: Pending, latest: Sequence[Event] = ()) -> Pending:
        """At the table, a called hit is with the last weapon used."""
        if self.asking == "script":
            return pending
        state = self.base_of(pending)
        command = assumed_weapon.named(self.history, state, self.referee_for(state), pending.command, latest)
        return replace(pending, command=command)

    def _offering_initiative(self, done: Done) -> Done:
        is_typed_damage = self.asking != "script" and parse.verb_of(done.command.line) is None
        said = late_initiative.offer(self.history, done.command.line) if is_typed_damage else None
        return replace(done, events=(*done.events, said)) if said else done

    def _offering_it_as_a_reaction(self, done: Done, waiting: "interruptions.Waiting") -> Done:
        head, used = self.history.head, loose_casts.reaction_in(done, self.referee_for(self.state))
        if used is None or head.parent is None:
            return done
        if waiting:
            state, action, number = self.base_of(waiting[-1]), waiting[-1].command, None
        else:
            state, action, number = (
                self.history.state_at(head.parent),
                head.command,
                self.history.number(head.id),
            )
        return loose_casts.with_an_offer(done, used, state, action, number, self.rehearse)

    def _earlier_moment(self, late: Done) -> str | None:
        """The amendment that a late reaction comes to: of the last entry, or the one before a new turn."""
        history = self.history
        entries = [history.head]
        if self.asking != "script" and late_actions.passes_the_turn(history.head):
            entries.append(history.entries[history.head.parent or 0])
        for entry in (each for each in entries if each.parent is not None):
            state = history.state_at(entry.parent or 0)
            if option := amending.late_option(state, entry.command, late, self.rehearse):
                return f"#{history.number(entry.id)} {option}"
        return None

    def _amend(self, words: str, typed: tuple[str, ...], reroll: bool, ask_all: bool) -> Result:
        if not reroll and (offered := loose_casts.taken_up(self.history.head, words)):
            self._step_back()  # The spell is not paid for twice.
            words = offered
        pending = self.history.cursor.pending
        if self.paused is not None and pending is not None:
            pending = replace(pending, typed=pending.typed + typed)
            return self._amend_unfinished(self.paused, pending, words, reroll)
        if not reroll and correcting.new_line(words):
            entry, options = correcting.latest_to_retype(self.history), words
        else:
            entry, options = amending.choose_entry(self.history, words, reroll, self.rehearse)
        if not reroll and (corrected := self._corrected(entry, options, typed)):
            again = Pending(amending.unasked(corrected), typed, entry.id, ask_all)
            if correcting.new_line(options):
                again = self._with_last_weapon(again, entry.events)
            return self._play(again)
        if not options and not reroll:
            raise Refusal("Say what to change, such as: amend cover=half")
        # In a script or after a /, the answers given are for whatever is asked anew.
        anew = typed or self.asking == "script"
        command = entry.command if anew else amending.with_dropped_dice(self.history, entry)
        command = amending.unasked(amending.rerolled(command, self.rules) if reroll else command)
        meant = self._knowingly(options, entry.events)
        result = self._play(Pending(amending.amended(command, meant), typed, entry.id, ask_all))
        return self._pointing_to_instead(result, entry, options) if isinstance(result, Refused) else result

    def _amend_unfinished(self, paused: Paused, pending: Pending, words: str, reroll: bool) -> Result:
        if words.startswith("#"):
            raise interruptions.half_finished(pending)
        command = amending.rerolled(pending.command, self.rules) if reroll else pending.command
        if line := correcting.new_line(words):
            retyped = replace(pending, command=replace(command, line=line))
            return self._play(self._with_last_weapon(retyped, paused.events))
        state = self.base_of(pending)
        aimed = correcting.aimed_anew(state, self.referee_for(state), command, words)
        meant = self._knowingly(words, paused.events)
        return self._play(replace(pending, command=aimed or amending.amended(command, meant)))

    def _pointing_to_instead(self, refused: Refused, entry: Entry, words: str) -> Refused:
        """For words that are no options, but a creature or a whole line."""
        instead = f"amend #{self.history.number(entry.id)} instead"
        if matching.surely_named(self.state, words):
            retype = f"To change who, retype the line: {instead} LINE"
            return replace(refused, reason=f"{refused.brief or refused.reason} {retype}")
        before, as_a_line = (
            self.history.state_at(entry.parent or 0),
            replace(entry.command, line=words, answers={}),
        )
        if words[:1].isalpha() and " " in words and isinstance(self.rehearse(before, as_a_line), Done):
            return replace(
                refused, reason=f"That is a whole line. To put it in the entry's place: {instead} {words}"
            )
        return refused

    def _corrected(self, entry: Entry, words: str, typed: tuple[str, ...]) -> Command | None:
        """The entry's command, if the words replace its line or some of its answers."""
        line = correcting.new_line(words)
        if line or (typed and not words):
            command = correcting.retyped(self.history, entry, line) if line else entry.command
            return correcting.without_the_tables_dice(command) if typed else command
        state = self.history.state_at(entry.parent or 0)
        said = state, self.referee_for(state), entry.command, words
        return correcting.aimed_anew(*said) or correcting.with_results(*said)

    def _rerolls_named(self, words: str) -> list[str]:
        """The features among the words that throw a die again, so that the first dice stand."""
        args = parse.arguments(words, self.state, self.referee_for(self.state), None)
        args.more()
        return [
            name
            for name in args.options.reactions
            if any(e.reroll for p in args.profiles if name in p.choices for e in p.choices[name].trigger.do)
        ]

    def _knowingly(self, words: str, events: Sequence[Event]) -> str:
        """A reroll that is named after nothing but successes have been seen is meant for one of those."""
        outcomes = {each.outcome for each in events if isinstance(each, Rolled)}
        if outcomes and outcomes.isdisjoint(("miss", "failure", None)):
            with suppress(Refusal):
                return " ".join([words, *(f"{name}={ANYWAY}" for name in self._rerolls_named(words))])
        return words
