"""Attacks a second in a forecast with four level 5 characters of different classes, beside plain ones.

Run it from the project's folder: `python -m tests.benchmarks.forecast_classes`. It counts CPU time, so
other work on the machine matters little.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median
from time import thread_time

from engine.forecast.fights import play
from engine.forecast.lineup import line_up
from engine.forecast.runner import DEFAULT_FIGHTS
from engine.forecast.worker import collect_seldom
from tests.table import Table
from tui.catalog import Books

TARGET = 0.7
# A forecast plays one lineup alone, so each has the processor for a while.
TURN_SECONDS = 0.05
FOES = ("add 2 ogre", "add 4 orc", "add 2 hobgoblin")
# Each has what a plain character may have too, and then what its class adds.
CHARACTERS = {
    "fighter": ("hp=44 ac=18 str=18", "longsword", "attacks=2", "subclass=champion feats=dueling"),
    "barbarian": ("hp=55 ac=15 str=18", "greataxe", "attacks=2", "subclass=berserker"),
    "paladin": ("hp=44 ac=18 str=18 cha=14", "longsword", "attacks=2", "subclass=devotion feats=defense"),
    "rogue": ("hp=38 ac=16 dex=18", "rapier", "", "subclass=thief"),
    "cleric": ('hp=38 ac=18 str=14 wis=18 spells="guiding bolt"', "mace", "slots=4,3,2", "subclass=life"),
    "wizard": (
        'hp=32 ac=13 int=18 spells="fire bolt,fireball"',
        "dagger",
        "slots=4,3,2",
        "subclass=evocation",
    ),
    "bard": (
        'hp=33 ac=15 dex=16 cha=18 spells="vicious mockery,healing word,shatter"',
        "rapier",
        "slots=4,3,2",
        "subclass=lore",
    ),
    "druid": (
        'hp=38 ac=16 wis=18 spells="produce flame,thunderwave,cure wounds"',
        "scimitar",
        "slots=4,3,2",
        "subclass=land",
    ),
    "sorcerer": (
        'hp=32 ac=13 cha=18 spells="fire bolt,scorching ray,fireball"',
        "dagger",
        "slots=4,3,2",
        "subclass=draconic",
    ),
    "warlock": (
        'hp=38 ac=14 cha=18 spells="eldritch blast,shatter"',
        "dagger",
        "slots=0,0,2",
        "subclass=fiend feats=agonizing-blast",
    ),
    "monk": ("hp=38 ac=16 dex=18 wis=14", "shortsword", "attacks=2", "subclass=open-hand"),
    "ranger": (
        "hp=44 ac=16 dex=18 wis=14",
        "longbow",
        "attacks=2",
        "subclass=hunter feats=archery,colossus-slayer",
    ),
}
USUAL = ("fighter", "rogue", "cleric", "wizard")
DEALS = 3
# These bring the most features to each roll.
BUSIEST = (("barbarian", "paladin", "rogue", "bard"), ("barbarian", "paladin", "monk", "bard"))


def parties():
    """The usual one, all the classes dealt at random into parties of four, and the busiest."""
    yield USUAL
    rng, classes = Random(1), sorted(CHARACTERS)
    for _ in range(DEALS):
        rng.shuffle(classes)
        yield from (classes[first : first + 4] for first in range(0, len(classes), 4))
    yield from BUSIEST


def lineup_of(party, with_classes):
    table = Table(*FOES)
    for name in party:
        numbers, weapon, plain, more = CHARACTERS[name]
        keys = f"class={name}:5 {more}" if with_classes else f"level=5 {plain}"
        table(f"pc {name.title()} {numbers} {keys}", f"arm {name.title()} {weapon}")
    return line_up(table.encounter.state, Books())


def work_of(lineup):
    """The attacks in a forecast, and the seconds that it takes."""
    began = thread_time()
    attacks = sum(each.attacks for each in play(lineup, "1", range(DEFAULT_FIGHTS)))
    return attacks, thread_time() - began


def side_by_side(lineups):
    """As threads they take short turns, so that a slow spell falls on all alike."""
    collect_seldom()
    sys.setswitchinterval(TURN_SECONDS)
    with ThreadPoolExecutor() as threads:
        return list(threads.map(work_of, lineups))


if __name__ == "__main__":
    shares = []
    for party in parties():
        lineups = [lineup_of(party, with_classes) for with_classes in (False, True)]
        (plain_attacks, plain_seconds), (attacks, seconds) = side_by_side(lineups)
        shares.append(attacks / seconds / (plain_attacks / plain_seconds))
        rate = f"{attacks / seconds:,.0f} attacks a second, {shares[-1]:.0%} of plain"
        print(f"{', '.join(party)}: {rate}, and the forecast takes {seconds / plain_seconds:.2f}x as long")
    print(f"The median is {median(shares):.0%}, against a target of {TARGET:.0%}")
