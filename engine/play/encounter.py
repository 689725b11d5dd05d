"""A fight being played: what a line means just now, be it a command, an answer or a taking back."""

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language import parse
from engine.language.words import quote_double_name, split_answers, tidy
from engine.play import (
    amending,
    at_a_prompt,
    called_saves,
    correcting,
    early_dice,
    interruptions,
    late_actions,
    recall,
)
from engine.play.machine import Done, Paused, Refused, Result
from engine.play.performer import Performer
from engine.record.apply import fold
from engine.record.history import Answer, Command, Entry, History, Pending
from engine.resolve.core.asking import Asker
from engine.resolve.core.prompts import NONE, Prompt, match_choice, read_choice, read_roll
from engine.rules.loader import Ruleset, rules_event


def new_history(ruleset: Ruleset) -> History:
    return History([Entry(0, None, Command(""), (rules_event(ruleset),), correction=True)])


class Encounter(Performer):
    """While an action is half finished, the next line answers it, or goes ahead of it."""

    _awaited: tuple[Paused | None, list[Prompt]] = (None, [])

    @property
    def awaited(self) -> list[Prompt]:
        """The saves that may be called by name just now."""
        paused, pending = self.paused, self.history.cursor.pending
        if paused is None or pending is None or not paused.prompt.is_roll or paused.prompt.test == "attack":
            return []
        if self._awaited[0] is not paused:
            state, ahead = fold(paused.events, self.base_of(pending)), self._tests_ahead(pending)
            from_all = pending.ask_all or self.asking == "all"
            self._awaited = paused, called_saves.awaited(paused.prompt, ahead, state, from_all)
        return self._awaited[1]

    def calls_in(self, text: str) -> list[tuple[Prompt, Answer]]:
        """The awaited saves or initiatives that a line such as `Mira 12 Bo 18` answers. May refuse."""
        if self.paused is None or (not text[:1].isalpha() and text[:1] != '"'):
            return []
        waiting = [each.who for each in self.awaited if each.test in called_saves.CALLED]
        calls = called_saves.read_calls(self.state, text, waiting) if waiting else []
        is_call = any(who in waiting for who, _ in calls)
        return called_saves.matched(self.state, calls, self.awaited, called_saves.CALLED) if is_call else []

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
            text, typed = split_answers(parse.name_first(line, self.state))
            selected = self.meant(text, selected)
            row = parse.verb_of(text)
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

    def early_die(self, text: str) -> "early_dice.EarlyDie | None":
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
        if self.asking == "script":
            return Pending(command, typed)
        if self.paused is not None:
            return self._with_last_weapon(Pending(command, typed), self.paused.events)
        history, referee = self.history, self.referee_for(self.state)
        if earlier := late_actions.before_the_turn(
            history, referee, command, self.rehearse, self._earlier_moment
        ):
            return self._with_last_weapon(Pending(earlier, typed, history.cursor.head, goes_before=True))
        command = late_actions.after_the_turn(self.state, referee, command, self.rehearse, typed)
        return self._with_last_weapon(Pending(command, typed))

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

    def _take_back(self, name: str, words: str, typed: tuple[str, ...], ask_all: bool) -> Result:
        if name in ("amend", "reroll"):
            return self._amend(words, typed, name == "reroll" and not self._rerolls_named(words), ask_all)
        if name == "undo" and (named := amending.numbered_entry(self.history, words)) and not named[1]:
            if self.paused is not None and (pending := self.history.cursor.pending):
                raise interruptions.half_finished(pending)
            return self._play(Pending(correcting.struck_out(self.history, named[0]), typed, named[0].id))
        if words or typed:
            raise Refusal(f"{name} takes nothing after it.")
        return {"undo": self._undo, "redo": self._redo, "cancel": self._cancel}[name]()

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
        self, pending: Pending, offer: Prompt, early: "early_dice.EarlyDie", text: str, typed: tuple[str, ...]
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
        return self._play(self._with_last_weapon(attack))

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
        return self._play(self._with_last_weapon(first), ahead_of=waiting)

    def _are_options(self, text: str) -> bool:
        if at_a_prompt.names_an_action(self.state, self.referee_for(self.state), text):
            return False
        args = parse.arguments(text, self.state, self.referee_for(self.state), None)
        return bool(args.words) and not args.more()
