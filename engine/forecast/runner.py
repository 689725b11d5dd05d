"""Shares a forecast's fights among the cores.

The workers are plain child processes. `multiprocessing` cannot start while a screen has taken over
standard error, and its workers outlive a parent that is killed.
"""

import os
import sys
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from subprocess import PIPE, Popen
from threading import Thread

from msgspec import json

from engine.errors import Refusal
from engine.forecast import worker
from engine.forecast.lineup import Lineup
from engine.forecast.tally import Tally
from engine.text import one_line

DEFAULT_FIGHTS = 2_000
MAX_FIGHTS = 1_000_000
DEFAULT_SEED = 1
# Starting a worker costs about as much as playing this many fights.
_FEWEST_FOR_A_CORE = 50


class Runner:
    """`cancel` may be called from any thread."""

    def __init__(self, fights: int, seed: int, cores: int | None = None) -> None:
        if not 1 <= fights <= MAX_FIGHTS:
            raise Refusal(f"A forecast plays from 1 to {MAX_FIGHTS:,} fights.")
        count = cores or max(1, min(_usable_cores(), fights // _FEWEST_FOR_A_CORE))
        self._shares = [(first, fights, count) for first in range(count)]
        self._seed = str(seed)
        # A tally, why a worker failed, or None when one has finished.
        self._news: SimpleQueue[Tally | str | None] = SimpleQueue()
        self._cancelled = False

    def cancel(self) -> None:
        self._cancelled = True
        self._news.put(None)

    def play(self, lineup: Lineup) -> Generator[Tally, None, None]:
        """The tally so far, as it grows. Closing the generator ends the workers."""
        crew: list[tuple[Popen[bytes], Thread]] = []
        try:
            for share in self._shares:
                process, job = _start_worker(), worker.Job(lineup, self._seed, share)
                listener = Thread(target=self._listen, args=(process, job), daemon=True)
                listener.start()
                crew.append((process, listener))
            total, working = Tally(), len(crew)
            while working and not self._cancelled:
                news = self._news.get()
                if isinstance(news, str):
                    raise Refusal(f"The forecast stopped: {news}")
                if news is None:
                    working -= 1
                else:
                    total += news
                    yield total
        finally:
            for process, _ in crew:
                process.kill()
            for _, listener in crew:
                listener.join()

    def _listen(self, process: Popen[bytes], job: worker.Job) -> None:
        assert process.stdin and process.stdout and process.stderr
        with process:
            # A worker that dies before it has read its job says why below.
            with suppress(OSError), process.stdin:
                process.stdin.write(json.encode(job))
            for line in process.stdout:
                if line.endswith(b"\n"):
                    self._news.put(json.decode(line, type=Tally))
            last_words = process.stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
        self._news.put((one_line(last_words) or "a worker was ended.") if process.returncode else None)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> Popen[bytes]:
    """It imports this very copy of the engine, whatever the working folder holds."""
    path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(path), "PYTHONIOENCODING": "utf-8"}
    try:
        return Popen(
            [sys.executable, "-P", "-m", worker.__name__],
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=environment,
        )
    except OSError as error:
        raise Refusal(f"The forecast could not start: {error.strerror}.") from None
