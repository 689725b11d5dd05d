"""One core's share of a forecast: a job on standard input, and a line of tally for every few fights.

If whoever started it has gone, its next line cannot be written, and that ends it.
"""

import gc
import sys
from itertools import islice

from msgspec import Struct, json

from engine.errors import Refusal
from engine.forecast.fights import play
from engine.forecast.lineup import Lineup
from engine.forecast.tally import Tally

_CREATURES_A_LINE = 200


class Job(Struct, frozen=True):
    """`numbers` are the start, stop and step of the fights to play."""

    lineup: Lineup
    seed: str
    numbers: tuple[int, int, int]


def collect_seldom() -> None:
    """Fights make next to no cycles, and those played abreast keep enough alive to set off a search."""
    gc.set_threshold(100_000)


def main() -> None:
    collect_seldom()
    job = json.decode(sys.stdin.buffer.read(), type=Job)
    tallies = play(job.lineup, job.seed, range(*job.numbers))
    batch = max(1, _CREATURES_A_LINE // len(job.lineup.state.creatures))
    try:
        while (tally := sum(islice(tallies, batch), Tally())).fights:
            sys.stdout.buffer.write(json.encode(tally) + b"\n")
            sys.stdout.buffer.flush()
    except Refusal as refusal:
        sys.exit(str(refusal))


if __name__ == "__main__":
    main()
