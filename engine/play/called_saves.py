"""Saves as the table calls them: totals by name, in any order."""

import re
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from engine.errors import Refusal
from engine.language import matching
from engine.language.table import VERBS
from engine.language.words import ROLLING
from engine.play.resolving import resolve
from engine.record.history import Answer, Command
from engine.record.state import State
from engine.resolve.core.asking import Asker
from engine.resolve.core.prompts import SAVES, Prompt, read_roll
from engine.resolve.core.referee import Referee

CALLED = (*SAVES, "initiative")
_CALL = re.compile(
    r'[ ,]*"?([^\W\d][^\d"=]*?(?:[0-9]+)?)"? +'
    f"(?:{ROLLING} +)?"
    r"(=?[0-9]+|=-[0-9]+|pass|fail|success|failure)"
    r"(?=[ ,]+[^\d ,]|[ ,]*$)",
    re.IGNORECASE,
)
Calls = list[tuple[int, str]]
"""Who called, and the answer as it would be typed at their prompt."""


class _Foresight(Asker):
    """Every attack hits and every save fails, for the least damage, so that every save comes up."""

    def __init__(self, command: Command) -> None:
        super().__init__(Random(0), "script", command.answers)
        self.tests: list[Prompt] = []

    def roll(self, prompt: Prompt, by_player: bool) -> Answer:
        # A roll-off goes on until its dice differ.
        if prompt.key in self.kept or prompt.test == "roll-off":
            return super().roll(prompt, by_player)
        if prompt.test in (*SAVES, "attack"):
            self.tests.append(prompt)
            return Answer(outcome="hit" if prompt.test == "attack" else "failure")
        if prompt.test == "initiative":
            self.tests.append(prompt)
        return Answer(faces=(1,) * len(prompt.sides), sides=prompt.sides)


def tests_ahead(state: State, referee: Referee, command: Command) -> list[Prompt]:
    """The attacks, saves and initiative rolls that a command has yet to ask for."""
    foresight = _Foresight(command)
    resolve(state, referee, command, foresight)
    return foresight.tests


def awaited(now: Prompt, ahead: Sequence[Prompt], state: State, from_all: bool) -> list[Prompt]:
    """The saves that the table is about to be asked for: none behind an attack, or of a later kind."""
    kind, found = now.test or "save", []
    for prompt in ahead:
        if prompt.test == "attack":
            break
        if prompt.test == kind and (from_all or state.creatures[prompt.who or 0].sheet.player):
            found.append(prompt)
    return found


def is_worded(text: str) -> bool:
    """Whether it has the shape of a call, which no die or total has."""
    return _CALL.match(text) is not None


def read_calls(state: State, text: str, among: Sequence[int | None] = ()) -> Calls:
    """`Mira 12 Bo 18`, or nothing if the text is anything else. A prefix prefers those `among`."""
    calls, at = [], 0
    while text[at:].strip(" ,"):
        call = _CALL.match(text, at)
        who = call and _caller(state, call[1].strip(), among)
        if call is None or who is None:
            return []
        calls.append((who, f"={call[2]}" if call[2].isdecimal() else call[2]))
        at = call.end()
    return calls


def _caller(state: State, name: str, among: Sequence[int | None]) -> int | None:
    folded = matching.fold(name)
    exact = [each.id for each in state.creatures.values() if each.name.casefold() == folded]
    if not exact and folded[1:] and folded in VERBS:
        return None
    # One who is only now joining is not yet in the fight.
    awaited = (state.creatures[who] for who in among if who in state.creatures)
    begun = {each.id for each in awaited if each.name.casefold().startswith(folded)}
    if exact or len(begun) == 1:
        return (exact or list(begun))[0]
    found = matching.creatures_named(state, name) or []
    return found[0] if len(found) == 1 else None


def matched(
    state: State, calls: Calls, prompts: Sequence[Prompt], tests: Sequence[str] = SAVES
) -> list[tuple[Prompt, Answer]]:
    """Each call with the first of that creature's saves that is still open."""
    left, found = [each for each in prompts if each.test in tests], []
    for who, text in calls:
        prompt = next((each for each in left if each.who == who), None)
        if prompt is None:
            roll = "initiative" if {each.test for each in prompts} == {"initiative"} else "save"
            raise Refusal(f"No {roll} of {state.creatures[who].name}'s is awaited here.")
        left.remove(prompt)
        found.append((prompt, read_roll(prompt, text)))
    return found


def with_answers(command: Command, found: Sequence[tuple[Prompt, Answer]], asked: bool) -> Command:
    """If the GM was `asked`, one undo takes back all that the line called."""
    answers = {prompt.key: replace(answer, asked=asked and not n) for n, (prompt, answer) in enumerate(found)}
    return replace(command, answers={**command.answers, **answers})
