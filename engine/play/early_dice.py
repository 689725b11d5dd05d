"""A d20 that is called while an offer still stands before its roll."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from engine.play.at_a_prompt import both_totals
from engine.play.machine import Paused
from engine.play.resolving import resolve
from engine.record.history import Answer, Command
from engine.record.state import State
from engine.resolve.core.asking import Asker
from engine.resolve.core.d20 import D20_KEY
from engine.resolve.core.prompts import NONE, Prompt, is_answer
from engine.resolve.core.referee import Referee


class EarlyDie(Struct, frozen=True):
    """The `roll` that a number is for, and the `choice` that it makes at the offer."""

    choice: str
    roll: Prompt


class _Onlooker(Asker):
    """Passes on further offers, and notes the dice that the table would be asked for."""

    def __init__(self, command: Command, totals: bool, from_all: bool) -> None:
        super().__init__(Random(0), "script", command.answers)
        self._calls_totals, self._from_all = totals, from_all
        self.asked: list[Prompt] = []

    def roll(self, prompt: Prompt, by_player: bool) -> Answer:
        if prompt.key not in self.kept and (by_player or self._from_all):
            self.asked.append(replace(prompt, totals=self._calls_totals and by_player))
        if prompt.key not in self.kept and prompt.kind == "d20":
            # A natural 1 or 20 would leave out a roll that opposes it.
            return Answer(faces=tuple(sides // 2 for sides in prompt.sides), sides=prompt.sides)
        return super().roll(prompt, by_player)


def read(
    paused: Paused, state: State, referee: Referee, text: str, totals: bool, from_all: bool
) -> EarlyDie | None:
    """It declines the offer if the table rolls either way, and takes one that alone brings a roll."""
    offer = paused.prompt
    if not (offer.offers and text.removeprefix("nat").lstrip("= ")[:1].isdecimal()):
        return None
    scope = D20_KEY + offer.key.partition(f":{offer.offers[0].name}:")[0]
    if any(_is_within(key, scope) for key in paused.command.answers):
        return None
    for choice in (NONE, "yes") if "yes" in offer.choices else (NONE,):
        command = with_choice(paused.command, offer, choice)
        onlooker = _Onlooker(command, totals, from_all)
        resolve(state, referee, command, onlooker)
        if onlooker.asked and _is_within((roll := onlooker.asked[0]).key, scope):
            return EarlyDie(choice, roll) if is_answer(roll, text) or both_totals(roll, text) else None
    return None


def with_choice(command: Command, offer: Prompt, choice: str) -> Command:
    return replace(command, answers={**command.answers, offer.key: Answer(choice=choice)})


def _is_within(key: str, scope: str) -> bool:
    return f"{key}:".startswith((f"{scope}:", f"{scope}@"))
