"""Times the real app in a pseudo-terminal, beside a bare Textual app. It needs a POSIX system.

Run it by hand on an idle machine: python -m tests.benchmarks.terminal
"""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path
from random import Random
from statistics import median

COLUMNS, ROWS = 120, 40
BUILDS, STARTS, PRESSES = 3, 25, 30
QUIET_SECONDS = 0.12
APP = [sys.executable, "-m", "tui"]
BARE = [sys.executable, str(Path(__file__).with_name("bare.py"))]
CLASSES = ("barbarian", "paladin", "cleric", "wizard")
HERO = "hp=90000 ac=16 str=16 dex=14 con=14 int=16 wis=16 cha=14"
UNDO, F4 = "\x1a", "\x1bOS"


class Terminal:
    def __init__(self, command, ready):
        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        began = time.perf_counter()
        self.process = subprocess.Popen(command, stdin=child, stdout=child, stderr=child, env=environment)
        os.close(child)
        seen = b""
        while ready.encode() not in seen:
            if not select.select([self.fd], [], [], 30)[0]:
                raise TimeoutError(f"{ready!r} never showed")
            seen += os.read(self.fd, 1 << 16)
        self.start = time.perf_counter() - began
        self.press("")

    def press(self, keys):
        """The time to the last byte of the repaint that follows."""
        began = last = time.perf_counter()
        os.write(self.fd, keys.encode())
        while select.select([self.fd], [], [], 2 if keys and last == began else QUIET_SECONDS)[0]:
            os.read(self.fd, 1 << 16)
            last = time.perf_counter()
        return last - began

    def enter(self, line):
        self.press(line)
        return self.press("\r")

    def close(self):
        """The most memory that it held, in MB."""
        self.process.kill()
        peak = os.wait4(self.process.pid, 0)[2].ru_maxrss
        os.close(self.fd)
        return peak / (2**20 if sys.platform == "darwin" else 2**10)


def play(rng, creatures):
    """One of the commands that a fight is made of."""
    foe, hero = f"Orc {rng.randint(1, creatures - 4)}", f"Hero{rng.randint(1, 4)}"
    return rng.choice(
        [
            "next",
            "next",
            f'"{foe}": attack {hero}',
            f'"{foe}": attack {hero} adv',
            f'"{foe}" 7',
            f"{hero} +5",
            f'cond "{foe}" poisoned 2',
            f'save "{foe}" dex 13 12 fire',
        ]
    )


def build(name, creatures, commands):
    """Save a fight, and return the seconds and the bytes that it took."""
    lines = [f"pc Hero{n} class={each}:7 {HERO} init={n}" for n, each in enumerate(CLASSES, 1)]
    lines += [f"add {creatures - 4} orc hp=90000", "start"]
    rng = Random(1)
    lines += [play(rng, creatures) for _ in range(commands - len(lines))]
    began = time.perf_counter()
    command = [*APP, "run", "-", "--seed", "1", "--save", name]
    subprocess.run(command, input="\n".join(lines), text=True, stdout=subprocess.DEVNULL, check=True)
    seconds = time.perf_counter() - began
    folder = max(
        Path(os.environ["ROUNDKEEPER_HOME"], "encounters").iterdir(), key=lambda each: each.stat().st_mtime
    )
    return seconds, sum(file.stat().st_size for file in folder.iterdir())


def measure(name, creatures):
    """The two apps take turns, so that a busy moment falls on both."""
    times = {key: [] for key in ("bare start", "bare enter", "start", "enter", "undo", "jump")}
    for attempt in range(STARTS):
        bare, ours = Terminal(BARE, "Ready"), Terminal([*APP, "play", name], "Orc")
        times["bare start"].append(bare.start)
        times["start"].append(ours.start)
        if attempt == 0:
            rng = Random(2)
            for line in (play(rng, creatures) for _ in range(PRESSES)):
                times["bare enter"].append(bare.enter(line))
                times["enter"].append(ours.enter(line))
            times["undo"] = [ours.press(UNDO) for _ in range(PRESSES)]
            ours.press(F4)
            time.sleep(1)
            ours.press("")
            times["jump"] = [ours.press("17395"[n % 5]) for n in range(PRESSES)]
            memory = ours.close()
        else:
            ours.close()
        bare.close()
    return {key: median(values) * 1000 for key, values in times.items()}, memory


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROUNDKEEPER_HOME"] = home
        # An installed app has its bytecode, as Textual does.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        build("small", 10, 300)
        pairs = [(build(f"tenth {n}", 100, 500), build(f"large {n}", 100, 5000)) for n in range(BUILDS)]
        tenth, whole = (sorted(builds)[BUILDS // 2] for builds in zip(*pairs, strict=True))
        for name, creatures in (("small", 10), ("large 0", 100)):
            ms, memory = measure(name, creatures)
            print(f"{creatures} creatures: peak {memory:.0f} MB")
            for key in ("start", "enter", "undo", "jump"):
                bare = ms["bare start" if key == "start" else "bare enter"]
                print(f"  {key:6}{ms[key]:7.1f} ms, bare {bare:6.1f} ms: {ms[key] / bare:.2f}x")
        for commands, (seconds, size) in ((500, tenth), (5000, whole)):
            print(f"{commands} commands: {seconds:.2f} s, {size / 1e6:.2f} MB")
        print(f"  {whole[0] / tenth[0]:.1f}x the time, {whole[1] / tenth[1]:.1f}x the disk")


if __name__ == "__main__":
    main()
