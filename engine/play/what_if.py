"""Which options would change a command, found by rehearsing it with and without them."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from engine.play.machine import Done
from engine.play.resolving import resolve
from engine.record.events import HealthSet, Rolled, Said
from engine.record.history import Answer, Command
from engine.record.state import State
from engine.resolve.core.asking import Asker
from engine.resolve.core.d20 import D20_KEY
from engine.resolve.core.prompts import Prompt
from engine.resolve.core.referee import Referee

_ANY_AMOUNT = 2


class _Loaded(Asker):
    """New d20s all go the actor's way, or all against it. Other dice are low, so that nobody drops early."""

    def __init__(self, kept: Mapping[str, Answer], lucky: bool, actor: int | None) -> None:
        super().__init__(Random(0), "script", kept)
        self._lucky, self._actor = lucky, actor
        self.asked: list[str] = []

    def _rolled(self, prompt: Prompt) -> Answer:
        self.asked.append(prompt.formula)
        if not prompt.sides:
            return Answer(total=_ANY_AMOUNT)
        high = prompt.key.startswith(D20_KEY) and (prompt.who == self._actor) == self._lucky
        faces = [sides if high else 1 for sides in prompt.sides[len(prompt.held) :]]
        return Answer(faces=(*prompt.held, *faces), sides=prompt.sides, by_app=True)


class _Trial(NamedTuple):
    """`whole` is everything but the log's words, and `result` only who hit, who saved and their HP."""

    whole: object
    result: object
    warnings: int
    had_new_dice: bool


class WhatIf:
    """The command's kept answers stay as they are. The dice that it has yet to roll are tried both ways."""

    def __init__(self, state: State, referee: Referee, command: Command, actor: int | None) -> None:
        self._state, self._referee, self._command, self._actor = state, referee, command, actor
        lucky = self._try("", True)
        self._usual = {True: lucky} if lucky else {}
        if lucky and lucky.had_new_dice and (unlucky := self._try("", False)):
            self._usual[False] = unlucky

    def _try(self, words: str, lucky: bool) -> _Trial | None:
        asker = _Loaded(self._command.answers, lucky, self._actor)
        command = replace(self._command, line=f"{self._command.line} {words}".strip())
        done = resolve(self._state, self._referee, command, asker)
        if not isinstance(done, Done):
            return None
        tests = [(each.formula, each.parts) for each in done.stakes]
        result = [each.outcome for each in done.events if isinstance(each, Rolled)]
        return _Trial(
            (tests, asker.asked, [each for each in done.events if not isinstance(each, Said)]),
            (result, [each for each in done.events if isinstance(each, HealthSet)]),
            sum(isinstance(each, Said) and each.tone == "warning" for each in done.events),
            bool(asker.asked),
        )

    def changes(self, words: str) -> bool:
        """Whether anything would be rolled otherwise, or come out otherwise."""
        trials = ((usual, self._try(words, lucky)) for lucky, usual in self._usual.items())
        return any(trial and trial.whole != usual.whole for usual, trial in trials)

    def allows(self, words: str, for_the_result: bool = False) -> bool:
        """Whether it would change something, with nothing in the rules against it."""
        for lucky, usual in self._usual.items():
            trial = self._try(words, lucky)
            differs = trial and (
                trial.result != usual.result if for_the_result else trial.whole != usual.whole
            )
            if trial and differs and trial.warnings <= usual.warnings:
                return True
        return False

    def that_matter(self, words: Sequence[str]) -> list[str]:
        """Of words that do not overrule each other. Most change nothing, so they are tried by halves."""
        if not words or not self.changes(" ".join(words)):
            return []
        half = len(words) // 2
        return [*self.that_matter(words[:half]), *self.that_matter(words[half:])] if half else [*words]
