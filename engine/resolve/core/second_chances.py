"""Odds with what is sure to change a d20 once it is rolled: a die added, a reroll, a miss made a hit.

The real triggers are played on the side, once for each way in which their dice can fall.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from functools import lru_cache
from itertools import islice, product
from math import prod
from random import Random

from engine.distribution import Distribution
from engine.errors import Refusal
from engine.record.action import Step, Trigger
from engine.record.binding import names_in, steps_in
from engine.record.events import Outcome
from engine.record.history import Answer
from engine.resolve.core import offers, triggers
from engine.resolve.core.asking import Asker
from engine.resolve.core.prompts import Prompt
from engine.resolve.core.rolls import Roll, Test, judge
from engine.resolve.core.run import Run
from engine.resolve.core.scene import Cue, Scene

Faces = tuple[int, ...]
Ending = tuple[int, int, Outcome | None, float]
"""A natural, a total, their outcome and the chance of it."""

_MOST_PLAYINGS = 4000


def chance_of(natural: int, sides: int, extra: int) -> float:
    """`extra` dice are rolled: positive to keep the highest, negative the lowest."""
    rank, count = natural if extra >= 0 else sides + 1 - natural, abs(extra) + 1
    return float((rank**count - (rank - 1) ** count) / sides**count)


class SecondChances:
    """It notes how things stand in the run, and works nothing out until it is called."""

    def __init__(self, run: Run, extra: int, edge_facts: AbstractSet[str]) -> None:
        self._state, self._referee, self._options, self._lent = run.state, run.referee, run.options, run.lent
        self._reacted, self._extra, self._edge_facts = frozenset(run.reacted), extra, edge_facts
        self._playings = 0

    def may_come(self, test: Test) -> bool:
        return bool(self._cues(self._aside(_Given(())), Roll(test, "")))

    def __call__(self, test: Test, added: Distribution) -> Iterator[Ending]:
        """`added` is all that is added to the die."""
        self._playings, least = 0, test.least("least-face")
        cues = self._cues(self._aside(_Given(())), Roll(test, ""))
        later = [each for each in cues if not _is_luck(each.trigger)]
        by_each_die = any(step.reroll == "lowest" for cue in later for step in steps_in(cue.trigger))
        rolls: dict[Faces, float] = defaultdict(float)
        for natural, spare, chance in self._after_luck(test, lucky=len(later) < len(cues)):
            rolls[natural, *[spare if by_each_die else natural] * abs(self._extra)] += chance
        endings: dict[tuple[int, int, Outcome | None], float] = defaultdict(float)
        for (faces, chance), (bonus, likely) in product(rolls.items(), added.items()):
            total = max(faces[0], least) + bonus
            if not later:
                endings[faces[0], total, judge(test, faces[0], total)] += chance * likely
            for roll, share in self._endings(test, faces, total) if later else ():
                endings[roll.natural or faces[0], roll.total or 0, roll.outcome] += chance * likely * share
        return ((*ending, chance) for ending, chance in endings.items())

    def _after_luck(self, test: Test, lucky: bool) -> Iterator[tuple[int, int, float]]:
        """The die that counts and the lowest other one. It is summed, since playing it is slow."""
        faces, extra = range(1, test.sides + 1), self._extra
        is_pooled = self._referee.rules.advantage.whole_pool
        thrown_again = [face for face in faces if lucky and self._is_unlucky(test, face)]
        for natural in faces:
            for spare, share in _spare(natural, test.sides, extra):
                chance, kept = chance_of(natural, test.sides, extra) * share, max(natural, spare)
                if (natural if is_pooled else min(natural, spare)) not in thrown_again:
                    yield natural, spare, chance
                    continue
                if is_pooled:
                    yield from ((face, face, chance * chance_of(face, test.sides, extra)) for face in faces)
                    continue
                for face in faces:
                    first, second = sorted((kept if extra else face, face), reverse=extra > 0)
                    yield first, second, chance / test.sides

    def _is_unlucky(self, test: Test, face: int) -> bool:
        scene = self._scene(Roll(test, "", natural=face, faces=(face,)))
        cues = triggers.sure_cues(self._aside(_Given(())), scene)
        return any(_is_luck(cue.trigger) and cue.name not in self._options.ignore for cue in cues)

    def _endings(self, test: Test, faces: Faces, total: int) -> Iterator[tuple[Roll, float]]:
        waiting: list[tuple[tuple[Faces, ...], float]] = [((), 1.0)]
        while waiting:
            dice, chance = waiting.pop()
            self._playings += 1
            if self._playings + len(waiting) > _MOST_PLAYINGS:
                raise Refusal("That has too many dice to work out exactly.")
            roll = Roll(test, "", "", faces[0], total, judge(test, faces[0], total), faces=faces)
            run = self._aside(_Given(dice))
            try:
                cues = (each for each in self._cues(run, roll) if not _is_luck(each.trigger))
                triggers.play(run, [each for each in cues if not offers.throws_away(run, each)])
                yield roll, chance
            except _Wanted as wanted:
                waiting += [((*dice, each), chance * share) for each, share in _falls(wanted.prompt)]

    def _aside(self, asker: Asker) -> Run:
        run = Run(self._state, self._referee, asker, quiet=True)
        run.options, run.lent, run.reacted = self._options, self._lent, set(self._reacted)
        return run

    def _scene(self, roll: Roll) -> Scene:
        test = roll.test
        other = test.source if test.target is None else test.target
        return Scene("rolled", test.who, other, {*test.facts, *self._edge_facts}, test=test, roll=roll)

    def _cues(self, run: Run, roll: Roll) -> list[Cue]:
        """A save's odds are those of not having to spend what simply passes it."""
        test = roll.test
        return [
            cue
            for cue in triggers.cues_of(run, self._scene(roll))
            if not cue.trigger.choice or offers.is_sure(run, cue.owner, cue.name)
            if test.kind == "attack" or not (cue.trigger.choice and any(e.outcome for e in cue.trigger.do))
        ]


@lru_cache(maxsize=64)
def _is_luck(trigger: Trigger) -> bool:
    """Whether all that it does is to throw a die again, for free, and by its face alone."""
    by_face = names_in(trigger) == {"lowest"} and not re.search("success|failure", " ".join(trigger.when))
    return by_face and trigger == Trigger("rolled", (Step(reroll="lowest"),), trigger.when)


class _Wanted(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class _Given(Asker):
    """Gives these dice in turn, and then raises `_Wanted`."""

    _UNUSED = Random(0)

    def __init__(self, dice: Iterable[Faces]) -> None:
        super().__init__(self._UNUSED)
        self._dice = iter(dice)

    def roll(self, prompt: Prompt, by_player: bool) -> Answer:
        if (faces := next(self._dice, None)) is None:
            raise _Wanted(prompt)
        return Answer(faces=faces, sides=prompt.sides, by_app=True)


def _falls(prompt: Prompt) -> list[tuple[Faces, float]]:
    """Of several d20s, only the one that counts matters."""
    sides = prompt.sides
    if prompt.kind == "d20":
        extra = (len(sides) - 1) * (-1 if prompt.keeps_lowest else 1)
        return [((n,) * len(sides), chance_of(n, sides[0], extra)) for n in range(1, sides[0] + 1)]
    every = product(*(range(1, each + 1) for each in sides))
    return [(faces, 1 / prod(sides)) for faces in islice(every, _MOST_PLAYINGS)]


def _spare(natural: int, sides: int, extra: int) -> list[tuple[int, float]]:
    """Each face that the lowest of the dice that do not count may show, and its chance."""
    if not extra:
        return [(natural, 1.0)]
    count, whole = abs(extra) + 1, chance_of(natural, sides, extra)
    if extra > 0:
        faces = range(1, natural + 1)
        at_least = [((n + 1) ** count - n**count) / sides**count for n in reversed(range(natural))]
    else:
        faces = range(natural, sides + 1)
        at_least = [whole, *(count * n ** (count - 1) / sides**count for n in range(sides - natural, 0, -1))]
    return [(f, (p - q) / whole) for f, p, q in zip(faces, at_least, [*at_least[1:], 0], strict=True)]
