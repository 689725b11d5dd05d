"""Attacks a second in a forecast of four against six, on one core.

Run it from the project's folder: `python -m tests.benchmarks.forecast`. It counts CPU time, so other
work on the machine matters little.
"""

from statistics import median
from time import process_time

from engine.forecast.fights import play
from engine.forecast.lineup import line_up
from engine.forecast.tally import Tally
from engine.forecast.worker import collect_seldom
from tests.table import Table
from tui.catalog import Books

TARGET = 7_500
FIGHTS = 300
RUNS = 5
ROSTER = (
    "pc Ana level=3 hp=31 ac=18 str=16",
    "arm Ana longsword",
    "pc Bo level=3 hp=35 ac=14 str=17",
    "arm Bo greataxe",
    "pc Cy level=3 hp=24 ac=15 dex=17",
    "arm Cy longbow",
    "pc Di level=3 hp=24 ac=16 dex=16",
    "arm Di rapier",
    "add 4 goblin",
    "add 2 orc",
)


def attacks_a_second(lineup, seed):
    began = process_time()
    tally = sum(play(lineup, seed, range(FIGHTS)), Tally())
    return tally.attacks / (process_time() - began)


if __name__ == "__main__":
    collect_seldom()
    lineup = line_up(Table(*ROSTER).encounter.state, Books())
    rates = [attacks_a_second(lineup, str(run)) for run in range(RUNS)]
    print(f"{median(rates):,.0f} attacks a second, the median of {RUNS} runs of {FIGHTS} fights")
    print(f"slowest {min(rates):,.0f}, fastest {max(rates):,.0f}, target {TARGET:,}")
