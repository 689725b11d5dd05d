"""A forecast's short cuts change none of its fights."""

from collections import defaultdict
from itertools import product
from random import Random

import pytest

from engine.forecast import fights
from engine.forecast.lineup import line_up
from engine.resolve.core import repeating, triggers
from engine.resolve.core.run import Run
from engine.text import quote
from tests.benchmarks.forecast_classes import CHARACTERS
from tests.table import Table
from tui.catalog import Books

EDITIONS = {"5e": 2014, "5e-2024": 2024, "bg3": 2014, "block-and-dodge": 2014}
TAKEN = {
    "fighter": "feats=great-weapon-fighting mastery=longsword",
    "ranger": "subclass=hunter feats=colossus-slayer,horde-breaker",
}


def lineup_of(*lines, rules="5e"):
    return line_up(Table(*lines, rules=rules).encounter.state, Books())


def dealt(rules, level, third):
    """Four of the twelve classes, against three monsters and something that lasts."""
    rng, classes = Random(f"{rules}{level}"), sorted(CHARACTERS)
    rng.shuffle(classes)
    party = [
        f"pc {name.title()} class={name}:{level} hp={12 * level} ac=15 {TAKEN.get(name, CHARACTERS[name][3])}"
        for name in classes[third::3]
    ]
    monsters = Random(f"{rules}{level}{third}").sample(Books(EDITIONS[rules]).monster_names(), 3)
    return lineup_of(*party, "add 2 ogre", *(f"add {quote(each)}" for each in monsters), rules=rules)


def endings(lineup, monkeypatch, count=12):
    """The whole state in which each fight ends."""
    runs, begin = [], Run.__init__

    def noted(run, *args, **keys):
        begin(run, *args, **keys)
        runs.extend([run] if type(run) is Run and run.simulated else [])

    with monkeypatch.context() as patch:
        patch.setattr(Run, "__init__", noted)
        tallies = list(fights.play(lineup, "1", range(count)))
    return tallies, [run.state for run in runs]


def hear_everything(monkeypatch):
    adopt = Run.adopt

    def adopted(run, referee):
        adopt(run, referee)
        run.heard_of = defaultdict(lambda: referee.heard)

    monkeypatch.setattr(Run, "adopt", adopted)


def test_fights_end_as_they_would_if_played_one_by_one_and_in_full(monkeypatch, sample):
    for rules, level, third in sample(product(EDITIONS, (2, 5, 11, 20), range(3)), 5):
        lineup = dealt(rules, level, third)
        with monkeypatch.context() as patch:
            patch.setattr(repeating, "_TIMES_BEFORE_A_TRIAL", 1)
            quick = endings(lineup, patch)
        with monkeypatch.context() as patch:
            patch.setattr(repeating, "repeated", lambda *_: None)
            patch.setattr(fights, "_STEPS_ABREAST", 1)
            hear_everything(patch)
            assert endings(lineup, patch) == quick, (rules, level, third)


@pytest.mark.parametrize(
    ("character", "is_repeated"),
    [("class=paladin:5", True), ("class=ranger:5 subclass=hunter feats=colossus-slayer", False)],
)
def test_a_trigger_is_repeated_unless_it_depends_on_wounds(character, is_repeated, monkeypatch):
    lineup = lineup_of(f"pc Ana {character} hp=50 ac=30", "add Dummy hp=60 ac=5")
    played, fire = [], triggers.fire
    monkeypatch.setattr(triggers, "fire", lambda run, *rest: played.append(run) or fire(run, *rest))
    attacks = sum(each.attacks for each in fights.play(lineup, "1", range(100)))
    assert (len(played) < attacks / 10) == is_repeated
