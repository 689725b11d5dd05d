"""A fight being played: what a line means just now, be it a command, an answer or a taking back."""

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language.parse import arguments, name_first, verb_of
from engine.language.words import quote_double_name, split_answers, tidy
from engine.play import (
    amending,
    assumed_weapon,
    at_a_prompt,
    called_saves,
    correcting,
    early_dice,
    interruptions,
    late_actions,
    late_initiative,
    loose_casts,
    recall,
)
from engine.play.machine import Done, Paused, Refused, Result
from engine.play.playhead import Playhead
from engine.record.apply import fold
from engine.record.events import ConcentrationSet, Offered, Said
from engine.record.history import Answer, Command, Cursor, Entry, History, Pending
from engine.resolve.core.asking import Asker
from engine.resolve.core.offers import NONE
from engine.resolve.core.prompts import Prompt, match_choice, read_choice, read_roll
from engine.rules.loader import Ruleset, rules_event


def new_history(ruleset: Ruleset) -> History:
    return History([Entry(0, None, Command(""), (rules_event(ruleset),), correction=True)])


def _may_differ_in_order(result: Done | Paused) -> bool:
    """Whether a concentration save that was made late has failed, or still could."""
    return isinstance(result, Paused) or any(
        isinstance(each, ConcentrationSet) and each.concentration is None for each in result.events
    )


class Encounter(Playhead):
    """While an action is half finished, the next line answers it, or goes ahead of it."""

    _awaited: tuple[Paused | None, list[Prompt]] = (None, [])

    @property
    def awaited(self) -> list[Prompt]:
        """The saves that may be called by name just now."""
        paused, pending = self.paused, self.history.cursor.pending
        if (
            paused is None
            or pending is None
            or not (paused.prompt.is_roll and paused.prompt.test != "attack")
        ):
            return []
        if self._awaited[0] is not paused:
            state, from_all = (
                fold(paused.events, self.base_of(pending)),
                pending.ask_all or self.asking == "all",
            )
            self._awaited = paused, called_saves.awaited(paused.prompt, self._ahead(pending), state, from_all)
        return self._awaited[1]

    def calls_in(self, text: str) -> list[tuple[Prompt, Answer]]:
        """The awaited saves that a line such as `Mira 12 Bo 18` answers. May refuse."""
        if self.paused is None or (not text[:1].isalpha() and text[:1] != '"'):
            return []
        waiting = [each.who for each in self.awaited if each.test in called_saves.SAVES]
        calls = called_saves.read_calls(self.state, text, waiting) if waiting else []
        is_call = any(who in waiting for who, _ in calls)
        return called_saves.matched(self.state, calls, self.awaited) if is_call else []

    def _ahead(self, pending: Pending) -> list[Prompt]:
        state = self.base_of(pending)
        return called_saves.tests_ahead(state, self.referee_for(state), pending.command)

    def _with_calls(self, pending: Pending) -> Pending:
        """Totals by name after a `/` become the answers to those creatures' saves."""
        state = self.base_of(pending)
        if not any(called_saves.is_worded(text) for text in pending.typed):
            return pending
        ahead = self._ahead(pending)
        heard = [called_saves.read_calls(state, text, [e.who for e in ahead]) for text in pending.typed]
        if not ahead and isinstance(self.rehearse(state, pending.command), Refused):
            return pending
        found = called_saves.matched(state, [call for calls in heard for call in calls], ahead)
        typed = tuple(text for text, calls in zip(pending.typed, heard, strict=True) if not calls)
        return replace(pending, command=called_saves.with_answers(pending.command, found, False), typed=typed)

    def as_meant(self, line: str) -> str:
        """A typed line, ready to be split. A note is left as it is."""
        line = tidy(line)
        is_note = line.casefold().startswith("note ")
        return line if is_note else quote_double_name(line, lambda: self.catalog.spell_names())

    def submit(self, line: str, selected: int | None = None, ask_all: bool = False) -> Result:
        """Carry out a line, or answer the half-finished action with it. `ask_all` stops for every die."""
        try:
            line = self.as_meant(line)
            text, typed = split_answers(line)
            if (pending := self.history.cursor.pending) and (calls := self.calls_in(text)):
                command = called_saves.with_answers(pending.command, calls, True)
                return self._play(replace(pending, command=command, typed=pending.typed + typed))
            text, typed = split_answers(name_first(line, self.state))
            selected = self.meant(text, selected)
            row = verb_of(text)
            if row is not None and row.kind == "history":
                return self._take_back(row.name, "".join(text.split(maxsplit=1)[1:]), typed, ask_all)
            if self.paused is not None:
                return self._answer(self.paused, text, typed, selected)
            return self._play(replace(self.placed(Command(text, selected), typed), ask_all=ask_all))
        except Refusal as refusal:
            return Refused.of(refusal)

    def meant(self, text: str, selected: int | None) -> int | None:
        """Who a line means if it names nobody. A hit that waits on an offer is the last one."""
        if self.paused and self.moves_on(text) and selected in (None, self.paused.prompt.who):
            return at_a_prompt.target_of(self.paused, self.state, self.referee_for(self.state))
        return recall.meant(self.history, self.referee_for, text, selected)

    def moves_on(self, text: str) -> bool:
        """Whether the line declines the open offer by being its owner's next attack."""
        return at_a_prompt.moves_on(self.paused, self.state, self.referee_for(self.state), text)

    def early_die(self, text: str) -> early_dice.EarlyDie | None:
        """What a number means at an offer that comes before a d20."""
        paused, pending = self.paused, self.history.cursor.pending
        if paused is None or pending is None or self.asking == "script":
            return None
        state, from_all = self.base_of(pending), pending.ask_all or self.asking == "all"
        if not from_all and self.asking == "none":
            return None
        return early_dice.read(paused, state, self.referee_for(state), text, self.totals, from_all)

    def placed(self, command: Command, typed: tuple[str, ...] = ()) -> Pending:
        """A new command, at the moment that it belongs to. A script's lines stay in their order."""
        if self.asking == "script" or self.paused is not None:
            return Pending(command, typed)
        history, referee = self.history, self.referee_for(self.state)
        if earlier := late_actions.before_the_turn(
            history, referee, command, self.rehearse, self._earlier_moment
        ):
            return Pending(earlier, typed, history.cursor.head, goes_before=True)
        return Pending(late_actions.after_the_turn(self.state, referee, command, self.rehearse, typed), typed)

    def answer(self, prompt: Prompt, text: str) -> Result:
        """Answer the half-finished action's prompt, or one ahead of it. With no `text`, the app rolls."""
        paused, pending = self.paused, self.history.cursor.pending
        try:
            if paused is None or pending is None:
                raise Refusal("Nothing is being asked.")
            if prompt.key == paused.prompt.key:
                return self._answer(paused, text, (), None)
            asker, karma = Asker(self._rng, typed=[text]), self.rules.karmic_dice
            asker.karma, asker.streak = karma if karma.enabled else None, self.state.streak
            answer = asker.roll(prompt, by_player=True)
            command = called_saves.with_answers(pending.command, [(prompt, answer)], True)
            return self._play(replace(pending, command=command))
        except Refusal as refusal:
            return Refused.of(refusal)

    def go_to(self, entry_id: int) -> Result:
        """Make any entry the head, such as the tip of a branch that undo left behind."""
        try:
            self._save([], Cursor(entry_id))
        except Refusal as refusal:
            return Refused.of(refusal)
        return _told(f"Returned to #{self.history.number(entry_id)}")

    def return_to(self, cursor: Cursor) -> Result:
        """Go back to an earlier moment, with the half-finished action that it had."""
        try:
            self._save([], cursor, self._stopped_at(cursor.pending))
        except Refusal as refusal:
            return Refused.of(refusal)
        return self.paused or _told(f"Returned to #{self.history.number(cursor.head)}")

    def _take_back(self, name: str, words: str, typed: tuple[str, ...], ask_all: bool) -> Result:
        if name in ("amend", "reroll"):
            return self._amend(
                words, typed, name == "reroll" and not self._reroll_by_themselves(words), ask_all
            )
        if name == "undo" and (named := amending.numbered_entry(self.history, words)) and not named[1]:
            if self.paused is not None and (pending := self.history.cursor.pending):
                raise interruptions.half_finished(pending)
            return self._play(Pending(correcting.struck_out(self.history, named[0]), typed, named[0].id))
        if words or typed:
            raise Refusal(f"{name} takes nothing after it.")
        return {"undo": self._undo, "redo": self._redo, "cancel": self._cancel}[name]()

    def _undo(self) -> Result:
        cursor, head = self.history.cursor, self.history.head
        pending = cursor.pending if self.paused else None
        if pending is not None and not interruptions.came_last(pending):
            return self._unanswer(pending)
        self._step_back()
        return _told(f"Undid {head.command.line if head.replaces is None else 'the amendment'}")

    def _step_back(self) -> None:
        cursor, head = self.history.cursor, self.history.head
        pending = cursor.pending if self.paused else None
        if head.parent is None:
            raise Refusal("There is nothing to undo.")
        back = head.parent if head.replaces is None else head.replaces
        waiting = interruptions.taken_back((*cursor.waiting, pending)) if pending else ()
        self._move([], Cursor(back, (*cursor.redo, head.id)), waiting)

    def _redo(self) -> Result:
        redo = self.history.cursor.redo
        if self.paused is not None or not redo:
            raise Refusal(
                "Finish or cancel this action first." if self.paused else "There is nothing to redo."
            )
        self._save([], Cursor(redo[-1], redo[:-1]))
        return _told(f"Redid {self.history.head.command.line}")

    def _cancel(self) -> Result:
        if self.paused is None:
            raise Refusal("There is no half-finished action to cancel.")
        line, cursor = self.paused.command.line, self.history.cursor
        self._move([], Cursor(cursor.head, cursor.redo), cursor.waiting)
        return _told(f"Cancelled {line}")

    def _unanswer(self, pending: Pending) -> Result:
        """Back to the last prompt that the GM answered, or out of the action if there is none."""
        answers, asked = list(pending.command.answers.items()), interruptions.answered(pending)
        if not asked:
            return self._cancel()
        undone, before = answers[asked[-1]][0], dict(answers[: asked[-1]])
        # An amendment goes back to its entry's dice, unless they would answer the prompt, as in a reroll.
        original = {} if pending.amends is None else self.history.entries[pending.amends].command.answers
        restored = {key: replace(answer, asked=False) for key, answer in original.items()} | before
        for kept in (restored, before):
            earlier = replace(pending, command=replace(pending.command, answers=kept), typed=())
            paused = self._stopped_at(earlier)
            if paused is not None and (kept is before or paused.prompt.key == undone):
                self._save([], replace(self.history.cursor, pending=earlier), paused)
                return paused
        return self._cancel()

    def _amend(self, words: str, typed: tuple[str, ...], reroll: bool, ask_all: bool) -> Result:
        if not reroll and (offered := loose_casts.taken_up(self.history.head, words)):
            self._step_back()  # The spell is not paid for twice.
            words = offered
        pending = self.history.cursor.pending
        if self.paused is not None and pending is not None:
            if words.startswith("#"):
                raise interruptions.half_finished(pending)
            command = amending.rerolled(pending.command, self.rules) if reroll else pending.command
            line = correcting.new_line(words)
            command = replace(command, line=line) if line else amending.amended(command, words)
            return self._play(replace(pending, command=command, typed=pending.typed + typed))
        if not reroll and correcting.new_line(words):
            entry, options = correcting.latest_to_retype(self.history), words
        else:
            entry, options = amending.choose_entry(self.history, words, reroll, self.rehearse)
        if not reroll and (corrected := self._corrected(entry, options, typed)):
            return self._play(Pending(amending.unasked(corrected), typed, entry.id, ask_all))
        if not options and not reroll:
            raise Refusal("Say what to change, such as: amend cover=half")
        # In a script or after a /, the answers given are for whatever is asked anew.
        anew = typed or self.asking == "script"
        command = entry.command if anew else amending.with_dropped_dice(self.history, entry)
        command = amending.unasked(amending.rerolled(command, self.rules) if reroll else command)
        result = self._play(Pending(amending.amended(command, options), typed, entry.id, ask_all))
        if isinstance(result, Refused) and correcting.is_only_a_name(self.state, options):
            retype = f"To change who, retype the line: amend #{self.history.number(entry.id)} instead LINE"
            return replace(result, reason=f"{result.brief or result.reason} {retype}")
        return result

    def _corrected(self, entry: Entry, words: str, typed: tuple[str, ...]) -> Command | None:
        """The entry's command, if the words replace its line or some of its answers."""
        line = correcting.new_line(words)
        if line or (typed and not words):
            command = correcting.retyped(self.history, entry, line) if line else entry.command
            return correcting.without_the_tables_dice(command) if typed else command
        state = self.history.state_at(entry.parent or 0)
        return correcting.with_results(state, self.referee_for(state), entry.command, words)

    def _answer(self, paused: Paused, text: str, typed: tuple[str, ...], selected: int | None) -> Result:
        pending, prompt = self.history.cursor.pending, paused.prompt
        assert pending is not None
        if not text and typed and self.calls_in(typed[0]):
            return self.submit(" / ".join(typed), selected)
        if not text and typed:
            text, typed = typed[0], typed[1:]
        if prompt.sides and not text:
            return self._play(replace(pending, typed=("", *typed)), asked=prompt.key)
        if prompt.whole and (total := at_a_prompt.whole_total(prompt, text)):
            whole = [(prompt.whole, read_roll(prompt.whole, total))]
            command = called_saves.with_answers(pending.command, whole, True)
            return self._play(replace(pending, command=command, typed=pending.typed + typed))
        if early := self.early_die(text):
            return self._answer_early(pending, prompt, early, text, typed)
        if totals := at_a_prompt.both_totals(prompt, text):
            state = self.base_of(pending)
            both = correcting.with_hit_and_damage(
                state, self.referee_for(state), pending.command, prompt, *totals
            )
            return self._play(replace(pending, command=both, typed=pending.typed + typed), asked=prompt.key)
        try:
            answer = read_roll(prompt, text) if prompt.is_roll else read_choice(prompt, text)
        except Refusal:
            if self._are_options(text):
                return self._amend(text, typed, reroll=False, ask_all=False)
            first = self.interruption(text, selected)
            if first is None:
                raise
            if self.moves_on(text):
                return self._decline_for(Pending(first, typed))
            return self._go_ahead(paused, pending, Pending(first, typed))
        command = replace(pending.command, answers={**pending.command.answers, prompt.key: answer})
        return self._play(replace(pending, command=command, typed=pending.typed + typed), asked=prompt.key)

    def _answer_early(
        self, pending: Pending, offer: Prompt, early: early_dice.EarlyDie, text: str, typed: tuple[str, ...]
    ) -> Result:
        """The die is kept under its own key, since another creature's offer may still come before it."""
        command, state = early_dice.with_choice(pending.command, offer, early.choice), self.base_of(pending)
        if totals := at_a_prompt.both_totals(early.roll, text):
            command = correcting.with_hit_and_damage(
                state, self.referee_for(state), command, early.roll, *totals
            )
            # One line was typed, so one undo takes it all back.
            unasked = replace(command.answers[early.roll.key], asked=False)
            command = replace(command, answers={**command.answers, early.roll.key: unasked})
        else:
            command = called_saves.with_answers(command, [(early.roll, read_roll(early.roll, text))], False)
        return self._play(replace(pending, command=command, typed=pending.typed + typed), asked=offer.key)

    def interruption(self, text: str, selected: int | None) -> Command | None:
        """The command that `text` is, if it does not answer or amend the half-finished action."""
        if self.paused is None or match_choice(self.paused.prompt, text) or self._are_options(text):
            return None
        if self.calls_in(text):
            return None
        if at_a_prompt.is_a_deed(self.state, self.referee_for(self.state), text):
            return Command(text, selected)
        return interruptions.as_command(self.history, text, selected, self.rehearse)

    def _decline_for(self, attack: Pending) -> Result:
        """The offers lapse, their hit lands, and the attack follows. A bad line declines nothing."""
        if self.paused is not None and at_a_prompt.is_passing_the_turn(self.paused):
            return self._answer(self.paused, NONE, (), None)
        if isinstance(trial := self.rehearse(self.state, attack.command), Refused):
            return trial
        while self.paused is not None and self.moves_on(attack.command.line):
            if isinstance(declined := self._answer(self.paused, NONE, (), None), Refused):
                return declined
            if self.paused is not None and at_a_prompt.holds_up(self.paused, attack.command.line):
                raise Refusal(f"The offer is declined. First: {self.paused.prompt.title}")
        if self.paused is not None and (waiting := self.history.cursor.pending):
            return self._go_ahead(self.paused, waiting, attack)
        return self._play(attack)

    def _go_ahead(self, paused: Paused, waiting: Pending, first: Pending) -> Result:
        trial = self.rehearse(self.state, first.command)
        if isinstance(trial, Done) and trial.late:
            if option := amending.late_option(self.base_of(waiting), paused.command, trial, self.rehearse):
                return self._amend(option, first.typed, reroll=False, ask_all=False)
            if not trial.events:
                raise amending.no_moment(self.state, trial.late)
        # A script would roll the dice that the table is still being asked for.
        if self.asking == "script":
            raise interruptions.half_finished(waiting)
        if isinstance(trial, Done):
            interruptions.check_can_wait(self.history, waiting, paused, trial, self.rehearse)
        return self._play(first, ahead_of=waiting)

    def _reroll_by_themselves(self, words: str) -> bool:
        """Whether the words name a feature that throws a die again, so that the first dice stand."""
        args = arguments(words, self.state, self.referee_for(self.state), None)
        args.more()
        named = [
            p.choices[name] for p in args.profiles for name in args.options.reactions if name in p.choices
        ]
        return any(step.reroll for each in named for step in each.trigger.do)

    def _are_options(self, text: str) -> bool:
        if at_a_prompt.names_an_action(self.state, self.referee_for(self.state), text):
            return False
        args = arguments(text, self.state, self.referee_for(self.state), None)
        return bool(args.words) and not args.more()

    def _play(self, pending: Pending, asked: str | None = None, ahead_of: Pending | None = None) -> Result:
        """`asked` is the prompt that the GM has just answered. `ahead_of` is an action that is to wait."""
        pending = self._with_calls(pending)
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
                result = self._offering_initiative(self._offering_its_moment(result, waiting))
                result = self._offering_the_last_weapon(result)
            return self._commit(result, state, pending, waiting)
        return result

    def _offering_initiative(self, done: Done) -> Done:
        is_typed_damage = self.asking != "script" and verb_of(done.command.line) is None
        said = late_initiative.offer(self.history, done.command.line) if is_typed_damage else None
        return replace(done, events=(*done.events, said)) if said else done

    def _offering_the_last_weapon(self, done: Done) -> Done:
        said = assumed_weapon.offer(self.history, done, self.rehearse) if self.asking != "script" else None
        return replace(done, events=(*done.events, said)) if said else done

    def _offering_its_moment(self, done: Done, waiting: interruptions.Waiting) -> Done:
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


def _told(text: str) -> Done:
    return Done((Said(text),), Command(""))
