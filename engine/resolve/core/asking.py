"""The one door that every die and choice goes through.

A resolution that needs the GM stops by raising `Pause`, and later runs again from the top with the answers
so far. That is why a half-finished action is only a command and its answers.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.record.creature import Creature
from engine.record.history import Answer
from engine.resolve.core.karma import karmic_d20
from engine.resolve.core.prompts import ALL, YES_NO, Prompt, match_choice, read_roll
from engine.rules.schema import KarmicDice
from engine.text import slug

# The end of an offer's key has a feature and its owner for each that it offers.
_OFFERS = "(?::[^:]+:[0-9]+)*"

Asking = Literal["script", "none", "players", "all"]
"""Whose dice stop a resolution. A `script` never stops; the others also stop for every choice."""


# Among what a total `includes`: all that its roller's own features add by themselves.
OWN_FEATURES = "own-features"
_FEATURE_OR_COUNT = re.compile(r"@[^:]*:[0-9]+|#[0-9]+")


class Pause(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class CalledTotals(Struct):
    """Totals that stand on the line, for the first attack of `who` and for the dice of the action `name`.

    Several rays each have their own in `shots`, the total to hit first. `darts` has one for each target.
    With no `name`, the damage is that of whatever weapon strikes. `to_hit` is for the first of its `tests`.
    """

    who: int
    name: str
    to_hit: int | None
    amounts: list[int]
    shots: list[list[int]] | None = None
    darts: dict[int, int] = {}
    tests: tuple[str, ...] = ("attack",)

    def begin_shot(self, who: int) -> None:
        """The damage that was called for a shot that missed goes to no other."""
        if who == self.who and self.shots is not None:
            shot = self.shots.pop(0) if self.shots else []
            self.to_hit, self.amounts = next(iter(shot), None), shot[1:]

    def _is_its_own(self, prompt: Prompt) -> bool:
        return slug(prompt.title).startswith(slug(self.name)) if self.name else prompt.who == self.who

    def take(self, prompt: Prompt) -> Answer | None:
        total = None
        if prompt.who == self.who and prompt.test in self.tests:
            total, self.to_hit = self.to_hit, None
        elif prompt.kind == "dice" and not prompt.is_a_natural and self._is_its_own(prompt):
            struck = next((who for who in self.darts if f"certain:{who}:" in prompt.key), 0)
            total = self.amounts.pop(0) if self.amounts else self.darts.pop(struck, None)
        return None if total is None else read_roll(prompt, f"={total}")


class Asker:
    """Answers from, in turn: those `kept` from an earlier run, those `typed` after a `/`, the GM, the app."""

    def __init__(
        self,
        rng: Random,
        asking: Asking = "script",
        kept: Mapping[str, Answer] | None = None,
        typed: Iterable[str] = (),
    ) -> None:
        self.asking = asking
        self.kept = kept or {}
        self.typed = list(typed)
        self.used: dict[str, Answer] = {}
        self.out_of_order = False  # Whether a roll that was due has waited for those typed.
        self.passes_over = True  # Whether a choice that has its answer already goes unasked.
        self.totals = False  # Whether players call totals, and not faces.
        self.final_totals = False  # Whether those hold what their own features add.
        self.called: CalledTotals | None = None
        # In an amendment, each creature and choice that the action had taken before it.
        self.taken_before: set[tuple[int, str]] | None = None
        # Whether the GM is at the screen. A preview is too, though it asks as a script does.
        self.on_screen = False
        # Which of these routines a creature, or else its kind, made last.
        self.last_routine: Callable[[int, tuple[str, ...]], str] | None = None
        # Whether a total has been said before to hit or to miss that creature.
        self.known_verdict: Callable[[Creature, int], str | None] | None = None
        self.karma: KarmicDice | None = None
        self.streak: tuple[int, ...] = ()
        self._rng = rng
        self._taken: set[str] = set()

    def roll(self, prompt: Prompt, by_player: bool) -> Answer:
        answer = self.kept.get(prompt.key) or self._kept_without_feature(prompt.key)
        if self.called and (called := self.called.take(prompt)) and not (answer and answer.outcome):
            answer = called
        if answer is not None:
            answer, prompt = _refitted(answer, prompt)
        if answer is None:
            text = self.typed.pop(0) if self.typed else None
            if self.totals and by_player and _has_a_total(prompt):
                prompt = replace(prompt, totals=True)
            by_table = by_player and self.asking == "players"
            if text is None and (
                self.asking == "all" or by_table or (not prompt.sides and self.asking != "script")
            ):
                raise Pause(prompt)
            answer = read_roll(prompt, text) if text else self._rolled(prompt)
        elif answer.by_app and prompt.kind == "d20":
            self._remember(answer.faces, answer.sides)
        self.used[prompt.key] = answer
        return answer

    def note_if_final(self, key: str, answer: Answer, by_player: bool) -> bool:
        """Of a total that was just given. Its answer says so, and plays again alike under any setting."""
        was_final = key in self.kept and OWN_FEATURES in self.kept[key].includes
        if is_final := was_final or (self.final_totals and by_player):
            self.used[key] = replace(answer, includes=(OWN_FEATURES,))
        return is_final

    def _kept_without_feature(self, key: str) -> Answer | None:
        """Format 1 did not say which feature a die was for. Only playing the entry again can tell."""
        if "@" not in key or not self.kept:
            return None
        bare = _FEATURE_OR_COUNT.sub("", key)
        spare = (
            old for old in self.kept if "@" not in old and old not in self.used and old not in self._taken
        )
        found = next((old for old in spare if _FEATURE_OR_COUNT.sub("", old) == bare), None)
        if found is None:
            return None
        self._taken.add(found)
        return self.kept[found]

    def fact(self, prompt: Prompt) -> int | None:
        """A number that is no die, so a `/` never answers it. A script does without."""
        answer = self.kept.get(prompt.key)
        if answer is None and self.asking != "script":
            raise Pause(prompt)
        self.used[prompt.key] = answer = answer or Answer()
        return answer.total

    def choose(self, prompt: Prompt) -> tuple[str, bool]:
        """The choice, and whether somebody made it: a script only falls back on the default."""
        answer = self.kept.get(prompt.key)
        if answer is None or (answer.choice not in prompt.choices and answer.choice not in prompt.also):
            # A `/` is for dice, so a choice takes one only if it plainly answers it.
            choice = match_choice(prompt, self.typed[0], asked=False) if self.typed else None
            if choice is not None:
                self.typed.pop(0)
            elif prompt.unasked and self.passes_over:
                return prompt.unasked, False
            elif self.asking != "script" and (choice := self._as_among_several(prompt)) is None:
                raise Pause(prompt)
            answer = Answer(choice=choice or prompt.default, by_app=choice is None)
        self.used[prompt.key] = answer
        return answer.choice or prompt.default, not answer.by_app

    def _as_among_several(self, prompt: Prompt) -> str | None:
        """What was said of these offers when they were asked beside one that has since been named."""
        tails = [f":{each.name}:{each.who}" for each in prompt.offers]
        stem, joined, repeat = prompt.key.rpartition("".join(tails)) if tails else ("", "", "")
        among = f"{re.escape(stem)}{_OFFERS}{_OFFERS.join(map(re.escape, tails))}{_OFFERS}{re.escape(repeat)}"
        for key, answer in self.kept.items() if joined else ():
            if answer.choice and key not in self.used and re.fullmatch(among, key):
                if answer.choice in prompt.choices:
                    return answer.choice
                if not tails[1:] and slug(answer.choice) in (ALL, prompt.offers[0].name):
                    return YES_NO[0]
        return None

    def unasked(self, sides: Iterable[int]) -> tuple[int, ...] | None:
        """A d20's faces with no prompt and no record, which only a simulation can do without."""
        return None

    def _rolled(self, prompt: Prompt) -> Answer:
        faces = list(prompt.held)
        for sides in prompt.sides[len(faces) :]:
            if self.karma and sides == 20 and prompt.kind == "d20":
                faces.append(karmic_d20(self._rng, self.streak, self.karma))
                self._remember(faces[-1:], [sides])
            else:
                faces.append(self._rng.randrange(sides) + 1)
        return Answer(faces=tuple(faces), sides=prompt.sides, by_app=True)

    def _remember(self, faces: Iterable[int], sides: Iterable[int]) -> None:
        if self.karma:
            d20s = [face for face, size in zip(faces, sides, strict=False) if size == 20]
            self.streak = (*self.streak, *d20s)[-self.karma.streak :]


def _has_a_total(prompt: Prompt) -> bool:
    """A death save goes by its face, and a die that is taken away is called as it shows."""
    return prompt.test != "death-save" and not (prompt.is_one_die or prompt.formula.startswith("-"))


def _refitted(answer: Answer, prompt: Prompt) -> tuple[Answer | None, Prompt]:
    """A kept answer against a prompt that an amend changed: spare dice go, and missing ones are asked."""
    if answer.outcome is not None:
        return (answer if answer.outcome in prompt.choices else None), prompt
    if answer.total is not None:
        return (answer if answer.sides == prompt.sides else None), prompt
    spare = list(zip(answer.sides, answer.faces, strict=False))
    held: list[int] = []
    for sides in prompt.sides:
        die = next((die for die in spare if die[0] == sides and 1 <= die[1] <= sides), None)
        if die is None:
            return None, replace(prompt, held=tuple(held))
        spare.remove(die)
        held.append(die[1])
    keep = answer.keep if prompt.may_keep and answer.keep in held else None
    return replace(answer, faces=tuple(held), sides=prompt.sides, keep=keep), prompt
