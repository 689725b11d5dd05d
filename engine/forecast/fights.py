"""Playing a lineup to the end, again and again."""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import islice
from random import Random

from engine.forecast.lineup import Lineup, standing
from engine.forecast.tactics import Brawl, Playbook
from engine.forecast.tally import Tally
from engine.resolve.core.asking import Asker
from engine.resolve.core.options import Options
from engine.resolve.core.referee import Referee
from engine.resolve.core.run import Run
from engine.resolve.effects import dying
from engine.resolve.fight import turns
from engine.rules.loader import from_plain

ROUND_LIMIT = 100
# Fights that are played abreast take about so many steps between them, which is half a second.
_STEPS_ABREAST = 8_000
_GROWTH = 4

_Fight = Generator[int | None, None, Tally]
"""Before each step it gives whose turn that is, or None if it is the passing of the turn."""


class _FairDice(Asker):
    def unasked(self, sides: Iterable[int]) -> tuple[int, ...] | None:
        return None if self.karma else tuple([self._rng.randrange(each) + 1 for each in sides])


def play(lineup: Lineup, seed: str, numbers: Iterable[int]) -> Iterator[Tally]:
    """A tally for each fight. Its dice depend only on the seed and its number, not on who plays it."""
    referee = Referee(from_plain(lineup.state.rules), state=lineup.state)
    playbook = Playbook(lineup, referee)
    left, size = iter(numbers), 1
    while dice := [Random(f"{seed}:{number}") for number in islice(left, size)]:
        brawls = (Brawl(Run(lineup.state, referee, _FairDice(e), simulated=True), playbook, e) for e in dice)
        tallies, steps = _abreast([_fight(each) for each in brawls])
        yield from tallies
        size = max(1, min(size * _GROWTH, size * _STEPS_ABREAST // steps))


def _abreast(fights: Sequence[_Fight]) -> tuple[list[Tally], int]:
    """Their tallies, and how many steps they took.

    One creature's turn is played in all the fights that wait for it, while the processor has that code at
    hand. A whole fight runs more of the engine than its caches hold, and most of all with classes.
    """
    waiting = defaultdict[int | None, list[int]](list, {None: list(range(len(fights)))})
    tallies, steps = [Tally()] * len(fights), 0
    while waiting:
        for number in waiting.pop(max(waiting, key=lambda step: len(waiting[step]))):
            steps += 1
            try:
                waiting[next(fights[number])].append(number)
            except StopIteration as end:
                tallies[number] = end.value
    return tallies, steps


def _fight(brawl: Brawl) -> _Fight:
    run = brawl.run
    party = [each.id for each in run.state.fighters if each.label.side == "party" and not each.dead]
    if not run.in_combat:
        turns.start(run, Options())
        brawl.take_stock()
    first = run.state.round
    while not brawl.over and run.state.round < first + ROUND_LIMIT:
        if (who := run.state.active) is not None:
            yield who
            brawl.take_turn(who)
        if not brawl.over:
            yield None
            turns.next_turn(run)
            brawl.take_stock()
    rounds, lost = min(ROUND_LIMIT, run.state.round - first + 1), not standing(run.state, "party")
    party = [who for who in party if who in run.state.creatures]
    for who in party if lost else ():
        _leave_to_fate(run, who)
    return Tally(
        fights=1,
        attacks=brawl.attacks,
        wins=int(brawl.over and not lost),
        stalemates=int(not brawl.over),
        rounds={rounds: 1},
        drops={who: 1 for who in party if who in brawl.dropped},
        deaths={who: 1 for who in party if run[who].dead},
        used=frozenset(brawl.used),
    )


def _leave_to_fate(run: Run, who: int) -> None:
    """No ruleset needs more saves than its successes and failures together."""
    for _ in range(run.rules.dying.successes + run.rules.dying.failures):
        dying.death_save(run, who)
