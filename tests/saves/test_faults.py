"""Kills, full disks, read-only folders and other processes."""

import errno
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from engine.errors import Refusal
from engine.record.events import Said
from engine.record.sheet import Sheet
from saves import fights, library
from saves.home import log_crash
from tests.saves.by_hand import blow, brawl, files_in, play

# Segments are small here, so that kills often land between a segment and its header.
WRITER = """
from saves import fights, writing
from tests.saves.by_hand import blow
writing.SEGMENT_ENTRIES = 3
fight = fights.open_fight("Ambush")
while True:
    blow(fight.history, fight)
    print(len(fight.history.entries), flush=True)
"""
IMPORTER = """
import sys
from engine.record.sheet import Sheet
from saves import library
for number in range(15):
    library.add([Sheet(f"{sys.argv[1]} {number}")])
"""


@contextmanager
def running(script, *arguments):
    command = [sys.executable, "-c", script, *arguments]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_kill_at_any_moment_loses_nothing_that_was_shown():
    fights.create("Ambush", brawl(1)).close()
    chance = random.Random(7)
    for _ in range(10):
        with running(WRITER) as writer:
            shown = writer.stdout.readline()
            time.sleep(chance.uniform(0, 0.03))
            writer.kill()
            shown = int((shown + writer.stdout.read()).split()[-1])
        with fights.open_fight("Ambush") as fight:
            count = len(fight.history.entries)
            assert count in (shown, shown + 1)
            assert (fight.history.entries, fight.history.cursor.head) == (brawl(count).entries, count - 1)
            assert fight.notices == []


def test_while_another_process_writes_a_watcher_follows_and_a_second_writer_is_told_who():
    fights.create("Ambush", brawl(1)).close()
    follower = fights.Follower("Ambush")
    with running(WRITER) as writer:
        writer.stdout.readline()
        with pytest.raises(Refusal, match=r"another Roundkeeper \(process \d+ on"):
            fights.open_fight("Ambush")
        counts = []
        for _ in range(40):
            while (history := follower.poll()) is None:
                assert writer.stdout.readline()
            counts.append(len(history.entries))
            assert (history.entries, history.cursor.head) == (brawl(counts[-1]).entries, counts[-1] - 1)
        assert counts == sorted(counts)
        assert fights.read("Ambush").notices == []


def test_two_processes_add_to_the_library_and_neither_loses_anything():
    with running(IMPORTER, "Imp") as one, running(IMPORTER, "Elf") as two:
        assert (one.wait(60), two.wait(60)) == (0, 0)
    assert len(library.monster_names()) == 30


@contextmanager
def disk_full(monkeypatch, after=0):
    """The disk takes `after` more files, and half of the next."""
    room = iter(range(after))
    fsync = os.fsync

    def sync(file):
        if os.path.isfile(file) and next(room, None) is None:
            os.ftruncate(file, os.fstat(file).st_size // 2)
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(file)

    with monkeypatch.context() as patch, pytest.raises(Refusal, match="the disk is full"):
        patch.setattr(os, "fsync", sync)
        yield


@pytest.mark.parametrize(("entries", "files_that_fit"), [(5, 0), (99, 0), (99, 1)])
def test_a_full_disk_leaves_the_fight_whole_and_a_later_write_works(
    entries, files_that_fit, monkeypatch, home
):
    with fights.create("Ambush", brawl(entries)) as fight:
        with disk_full(monkeypatch, after=files_that_fit):
            play(fight.history, Said("Lost"), fight=fight)
        reading = fights.read("Ambush")
        assert (reading.history.entries, reading.notices) == (brawl(entries).entries, [])
        assert not list(home.rglob("*.draft"))
        blow(fight.history, fight)
    assert fights.read("Ambush").history.entries == brawl(entries + 1).entries


def test_a_full_disk_leaves_no_half_made_fight(monkeypatch, home):
    with disk_full(monkeypatch, after=1):
        fights.create("Ambush", brawl(250))
    assert list((home / "encounters").iterdir()) == []
    fights.create("Ambush", brawl(1)).close()


def test_a_full_disk_leaves_the_library_whole(monkeypatch):
    library.add([Sheet("Imp")])
    with disk_full(monkeypatch):
        library.add([Sheet("Elf")])
    assert library.monster_names() == ["Imp"]


@contextmanager
def read_only(home):
    paths = [home, *home.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    user = os.geteuid()
    # Permissions do not bind root, so it stands down for the while.
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        for path in paths:
            path.chmod(0o755)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no read-only mode for a folder")
def test_a_read_only_folder_can_be_replayed_refuses_writes_and_takes_them_again_later(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("ROUNDKEEPER_HOME", folder)
        fights.create("Other", brawl(3)).close()
        with fights.create("Ambush", brawl(3)) as fight:
            before = files_in(Path(folder))
            with read_only(Path(folder)):
                for act in (
                    lambda: blow(fight.history, fight),
                    lambda: fights.create("New", brawl(1)),
                    lambda: fights.delete("Other"),
                    lambda: library.add([Sheet("Imp")]),
                ):
                    with pytest.raises(Refusal, match="permission is denied"):
                        act()
                assert fights.read("Ambush").history.entries == brawl(3).entries
            assert files_in(Path(folder)) == before
            blow(fight.history, fight)
        assert fights.read("Ambush").history.entries == brawl(4).entries


def test_a_data_folder_that_is_a_file_is_refused(home):
    home.write_text("")
    with pytest.raises(Refusal, match="Could not"):
        fights.create("Ambush", brawl(1))


def test_crashes_are_added_to_one_log(home):
    log_crash(ValueError("first"))
    log = log_crash(KeyError("second"))
    assert log.parent == home
    assert "ValueError: first" in log.read_text() and "KeyError: 'second'" in log.read_text()


def test_a_crash_is_logged_elsewhere_if_the_data_folder_cannot_be_written(home, monkeypatch):
    home.write_text("")
    monkeypatch.setattr(tempfile, "tempdir", str(home.parent))
    assert "ValueError: boom" in log_crash(ValueError("boom")).read_text()
