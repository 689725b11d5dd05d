"""The saved party is the truth about characters between fights."""

import errno
import re
import shutil
from pathlib import Path

import pytest

from engine.play.machine import Refused
from engine.record.sheet import Sheet
from saves import book, fights, library, writing
from saves.party import store
from tests.saves.by_hand import files_in, save_party
from tests.saves.evening import crew, enter, here, kill_after, opened, play, saved
from tests.saves.test_faults import running
from tui.main import main

GOLDEN = Path(__file__).parents[1] / "golden" / "format-1" / "paused" / "home"
BEGIN = ("join crew", "add rat", "start")


@pytest.fixture
def party():
    crew()


def test_a_prepared_fight_takes_the_party_as_it_stands_and_keeps_what_was_set_in_it(party):
    play("Two", "join crew", "set Ana ac=19", "cond Bo poisoned", "init Ana 7")
    play("One", *BEGIN, "Ana 12", "set Ana ac=12", "uncond Bo poisoned", "end", "level Ana hp=0")
    two = play("Two")
    ana = here(two)
    assert (ana.health.hp, ana.sheet.level, ana.sheet.ac, ana.initiative) == (18, 5, 19, 7)
    assert list(here(two, "Bo").readout.conditions) == ["poisoned"]
    assert len(play("Two").encounter.history.entries) == len(two.encounter.history.entries)
    play("Two", "start", "Ana 1", "end")
    assert (saved().health.hp, saved().sheet.level, saved().sheet.ac) == (17, 5, 12)


def test_a_fight_left_open_catches_up_as_it_starts_with_newcomers_but_not_the_removed(party):
    with opened("Two") as two:
        enter(two, "join crew", "remove Bo")
        play("One", "join crew", "Ana 5", "pc Cy hp=9 party=crew")
        enter(two, "start")
    assert [(each.name, each.health.hp) for each in two.state.fighters] == [("Ana", 25), ("Cy", 9)]


def test_undo_and_redo_in_an_old_fight_leave_later_play_alone(party):
    play("One", *BEGIN, "Ana 12", "set Ana ac=16", "end")
    play("Two", "join crew", "rest long", "set Ana ac=18", "Ana 3")
    for line in ("undo", "redo", "undo", "end"):
        play("One", line)
        assert (saved().health.hp, saved().sheet.ac) == (27, 18)


def test_hp_and_counters_take_both_changes_within_bounds_and_the_gm_is_told(party):
    cast = ("Ana: cast mage armor Ana",) * 2
    play("One", *BEGIN, *cast, "Ana 20", "set Bo ac=11", "arm Bo dagger")
    play("Two", *BEGIN, *cast, "Ana 15", "set Bo ac=12", "arm Bo club", "end")
    told = " ".join(play("One", "end").take_notices())
    assert (saved().health.hp, saved().health.status, saved().spent) == (0, "down", {"slot-1": 3})
    assert (saved(1).sheet.ac, {each.name for each in saved(1).sheet.weapons}) == (11, {"Club", "Dagger"})
    assert 'Ana\'s HP also changed in "Two"' in told and 'Bo\'s AC also changed in "Two", to 12' in told
    play("One", "undo")
    assert (saved().health.hp, saved().health.status, saved(1).sheet.ac) == (15, "up", 12)


def test_a_member_is_the_same_under_any_name(party):
    play("One", *BEGIN, "Ana 4")
    play("Two", *BEGIN, "set Ana name=Zed", "set Bo name=Ana", "end")
    play("One", "end")
    assert [(each.name, each.health.hp) for each in library.party("crew")] == [("Zed", 26), ("Ana", 30)]


def test_a_refresh_is_played_again_under_an_amendment(party):
    play("Two", "join crew", "Ana 4")
    play("One", *BEGIN, "Ana 10", "end")
    two = play("Two", "start", "amend #2 + 2")
    assert (here(two).health.hp, saved().health.hp) == (14, 14)


def test_a_kill_before_the_party_is_written_is_repaired_when_any_fight_opens(party, monkeypatch):
    play("Two", "join crew")
    play("One", *BEGIN, "Ana 12")
    kill_after("One", "end", monkeypatch)
    assert saved().health.hp == 30
    assert here(play("Two")).health.hp == 18
    assert fights.unsettled() == []


def test_a_party_saved_in_combat_does_not_take_those_wounds_again(party):
    with opened("One") as one:
        enter(one, *BEGIN, "Ana 12")
        one.save_party("crew", [1, 2])
        enter(one, "Ana 1", "end")
    assert saved().health.hp == 17


def test_a_member_taken_out_of_its_party_keeps_its_wounds_to_the_fight(party):
    play("One", *BEGIN, "Ana 12", 'set Ana party=""', "end")
    assert saved().health.hp == 30


def test_a_restored_state_stays_and_can_itself_be_taken_back(party):
    play("One", *BEGIN, "Ana 12", "end")
    store.restore("crew", store.read("crew").earlier[-1])
    play("One", "undo", "redo")
    assert saved().health.hp == 30
    store.restore("crew", store.read("crew").earlier[-1])
    assert saved().health.hp == 18


def test_a_party_file_from_a_backup_gets_only_what_is_new(party):
    backup = store.book.path.read_bytes()
    with opened("One") as one:
        enter(one, *BEGIN, "Ana 12", "end")
        store.book.path.write_bytes(backup)
        enter(one, "Bo 1")
    assert (saved().health.hp, saved(1).health.hp) == (30, 29)
    assert "restored or replaced" in one.take_notices()[0]


def test_a_fight_and_a_party_of_format_1_carry_on_by_name(home):
    shutil.copytree(GOLDEN, home)
    play("One", *BEGIN, "Ana 12", "set Ana name=Zed", "end")
    assert here(play("Prepared"), "Zed").health.hp == 18
    play("Prepared", "start", "Zed 3", "end")
    assert [(each.name, each.health.hp) for each in library.party("crew")] == [("Zed", 15), ("Wiz", 17)]


def test_what_a_fight_wrote_before_there_were_ledgers_is_taken_back_and_never_written_twice(party, home):
    one = play("One", *BEGIN, "Ana 12", "end")
    library.remove_party("crew")
    save_party("crew", [here(one), here(one, "Bo")])
    path = home / "encounters" / "One" / "fight.json"
    path.write_text(
        re.sub(r',"(stamp|member)":"[^"]*"|,"account":\{[^}]*\}', "", path.read_text("utf-8")), "utf-8"
    )
    play(fights.duplicate("One"), "undo", "end", "undo")
    assert saved().health.hp == 18
    for line, hp in (("undo", 30), ("redo", 18), ("undo", 30), ("Ana 1", 30), ("end", 17)):
        play("One", line)
        assert saved().health.hp == hp


@pytest.mark.parametrize("what", ["fight.json", "segment-0001.json", "everything"])
def test_files_changed_under_an_open_fight_are_left_alone_and_both_are_kept(home, what, monkeypatch):
    monkeypatch.setattr(writing, "SEGMENT_ENTRIES", 3)
    folder = home / "encounters" / "One"
    with opened("One") as one:
        enter(one, "add ogre")
        backup = (folder / "fight.json").read_bytes()
        enter(one, "ogre 1", "ogre 2")
        if what == "everything":
            shutil.rmtree(folder)
        else:
            (folder / what).write_bytes(backup)
        before = files_in(folder)
        for _ in range(2):
            result = one.submit("ogre 4")
            assert isinstance(result, Refused) and '"One kept" as it is here' in result.reason
        assert files_in(folder) == before
    assert here(play("One kept"), "Ogre").health.hp == 56


def test_the_copy_command_takes_another_party_and_refuses_an_unknown_one(party):
    library.add_party("Others", [Sheet("Cy", player=True)])
    play("One", *BEGIN, "Ana 12", "end")
    assert main(["copy", "One", "Two", "--party", "otters"]) == 1 and not fights.exists("Two")
    assert main(["copy", "One", "Two", "--party", "others"]) == 0
    assert [each.name for each in play("Two").state.fighters] == ["Rat", "Cy"]


def test_a_rest_after_a_paused_fight_heals_the_party_as_it_stands(party):
    play("One", *BEGIN, "Ana 3")
    play("Two", *BEGIN, "Ana 12", "level Ana hp=7", "end")
    play("One", "end", "rest long")
    assert (saved().health.hp, saved().sheet.level) == (37, 5)


def test_a_party_that_cannot_be_written_is_written_at_the_next_command(party, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with opened("One") as one:
        enter(one, *BEGIN, "Ana 12")
        with monkeypatch.context() as patch:
            patch.setattr(book, "write_tables", full)
            enter(one, "end")
        assert "the disk is full" in one.take_notices()[0] and saved().health.hp == 30
        enter(one, "note later")
    assert saved().health.hp == 18


def test_a_fork_whose_members_leave_their_party_writes_nothing(party):
    play("One", *BEGIN, "Ana 12")
    play(fights.duplicate("One"), 'set party party=""', "Ana 5", "end")
    assert saved().health.hp == 30


def test_a_prepared_fight_catches_up_beneath_a_half_finished_start(party):
    with opened("Two") as two:
        two.encounter.asking = "all"
        enter(two, "join crew", "start", "15")
    play("One", *BEGIN, "Ana 12", "end")
    two = play("Two", "3")
    assert (two.state.phase, here(two).initiative, here(two).health.hp) == ("combat", 15, 18)


def test_two_processes_write_to_one_party_and_neither_loses_anything():
    crew(100)
    script = "import sys, tests.saves.evening as e; e.play(sys.argv[1], 'join crew', *['Ana 1'] * 15)"
    with running(script, "One") as one, running(script, "Two") as two:
        assert (one.wait(60), two.wait(60)) == (0, 0)
    assert saved().health.hp == 70


def test_one_who_has_left_the_party_is_not_put_back_by_an_older_fight(party):
    play("One", *BEGIN, "Bo 3")
    play("Two", "join crew")
    save_party("crew", [saved()])
    assert "Bo is no longer in crew" in play("One", "end").take_notices()[0]
    assert [each.name for each in (*library.party("crew"), *play("Two").state.fighters)] == ["Ana", "Ana"]
