"""One fight played twice: with the party's scores typed in, and with each told only when it is asked for.

To search further than the tests do: python -m tests.sweeps.untold_scores FIRST_SEED LAST_SEED
"""

import re
import sys
from random import Random

from engine.play.encounter import Encounter, new_history
from engine.play.machine import Done
from engine.record.events import Said
from engine.resolve.core import stats
from engine.rules.loader import load_ruleset
from engine.text import quote
from saves.playing import Fight
from tests.sweeps.lineups import SCORES, opening
from tests.sweeps.random_fight import EDITIONS
from tests.sweeps.random_gm import RandomGM
from tui.catalog import Books

LINES = 24
ASIDES = (
    "save Ana con 17",
    "save Bo dex 15",
    "save Cy wis 14",
    "check Bo athletics 15",
    "save party dex 15 4d6 fire half",
    "save party wis 14 frightened",
    "Mob: attack Ana",
    "Nob: attack Bo",
)
_A_SCORE = re.compile(rf" ({'|'.join(SCORES)})=\d+")


class Player:
    """Rolls the same dice for each line, and tells a score when asked."""

    def __init__(self, rules):
        self.dice, self.numbers = Random(), {}
        self.encounter = Encounter(new_history(load_ruleset(rules)), Books(), self.dice, None, "none")

    def submit(self, line, seed):
        self.dice.seed(seed)
        result = self.encounter.submit(line)
        while (paused := self.encounter.paused) and paused.prompt.key.startswith(("score:", "spell-dc:")):
            result = self.encounter.submit(str(self.numbers[paused.prompt.key]))
        return result

    @property
    def standing(self):
        if paused := self.encounter.paused:
            return paused.prompt.key, paused.prompt.choices
        return [
            (e.name, e.health.hp, e.health.temp_hp, e.spent, [c.name for c in e.conditions])
            for e in self.encounter.state.fighters
        ]


def numbers_of(encounter):
    """By the keys of the prompts that ask for them."""
    referee = encounter.referee_for(encounter.state)
    for each in encounter.state.fighters:
        yield f"spell-dc:{each.id}", stats.save_dc(referee.profile(each), "spell")
        yield f"score:{each.id}:attack", 0
        yield from ((f"score:{each.id}:{name}", score) for name, score in each.sheet.scores.items())


def owns_up(result):
    """Whether the log says that a score was assumed."""
    said = [each.text for each in result.events if isinstance(each, Said)] if isinstance(result, Done) else []
    return any("To give it: set" in each for each in said)


def first_difference(seed):
    """The lines up to where the two fights part in silence, and how each then stands."""
    rng, rules = Random(seed), EDITIONS[seed % 2]
    typed, asked = Player(rules), Player(rules)
    gm = RandomGM(rng, Fight("", typed.encounter))
    *lines, _ = opening(rng, typed.encounter.catalog, seed // 2, rng.random() < 0.3)
    for number, line in enumerate(lines):
        # Only one is asked for a finesse weapon, and the other is taken to be no better.
        typed.submit(re.sub(r"str=\d+ dex=(\d+)", r"str=\1 dex=\1", line), number)
        asked.submit(_A_SCORE.sub("", line), number)
    asked.numbers = dict(numbers_of(typed.encounter))
    coming = [f"init {quote(each.name)} {30 - each.id}" for each in gm.fight.state.fighters] + ["start"]
    for number in range(LINES + len(coming)):
        if coming:
            line = coming.pop(0)
        elif paused := typed.encounter.paused:
            line = rng.choice(paused.prompt.choices or ["3"])
        else:
            line = rng.choice([gm.action(), gm.action(), gm.action(), "next", "next", rng.choice(ASIDES)])
        lines.append(line)
        typed.submit(line, number)
        if owns_up(asked.submit(line, number)):
            break
        if typed.standing != asked.standing:
            return lines, typed.standing, asked.standing
    return None


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        if found := first_difference(seed):
            print(seed, *found[0], *found[1:], "", sep="\n")
