import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tinydb import TinyDB

from engine.errors import Refusal
from engine.record import events as ev
from engine.record.history import Answer, Command, Cursor, Entry, Pending
from engine.text import one_line
from saves import database, fights
from saves.names import folder_name
from tests.saves.by_hand import blow, brawl, creature, files_in, play


def save(name, entries=3):
    fights.create(name, brawl(entries)).close()


def test_a_fight_comes_back_with_its_branches_its_redo_and_its_half_finished_action():
    pending = Pending(Command("attack ogre", 2, {"d20": Answer((17, 4), (20, 20))}), typed=("6",))
    with fights.create("Ambush", brawl(3)) as fight:
        fight.history.extend([], Cursor(1))
        while len(fight.history.entries) < 230:
            blow(fight.history, fight)
        fight.write([], Cursor(1, (229, 2), pending))
    with fights.open_fight("ambush") as again:
        assert (again.name, again.notices) == ("Ambush", [])
        assert again.history.entries == fight.history.entries
        assert again.history.cursor == Cursor(1, (229, 2), pending)


def test_stock_tinydb_reads_every_file(home):
    save("Ambush", 250)
    counts = []
    for path in sorted((home / "encounters" / "Ambush").iterdir()):
        with TinyDB(path, access_mode="r", encoding="utf-8") as database:
            assert database.table("about").all()[0]["format"] == 2
            counts.append(len(database.table("entries")))
    assert counts == [50, 100, 100]


def test_a_write_is_as_small_in_a_long_fight_as_in_a_short_one(monkeypatch):
    written = []
    replace_file = database.replace_file
    monkeypatch.setattr(
        database, "replace_file", lambda *file: (written.append(len(file[1])), replace_file(*file))
    )
    costs = []
    for entries in (50, 2050):
        with fights.create(f"Fight {entries}", brawl(entries)) as fight:
            written.clear()
            blow(fight.history, fight)
            costs.append(sum(written))
    assert costs[1] < costs[0] * 1.1


def test_a_large_entry_is_not_written_again_with_every_later_one(home):
    with fights.create("Horde", brawl(2)) as fight:
        play(fight.history, ev.Said("x" * 200_000), fight=fight)
        blow(fight.history, fight)
    assert (home / "encounters" / "Horde" / "fight.json").stat().st_size < 1000
    assert fights.read("Horde").history.entries == fight.history.entries


@pytest.mark.parametrize(
    "event", [ev.Left(99), ev.Mounted(1, 99), ev.RoundBegan(1.5), ev.RoundBegan(10**20), ev.Said("\ud800")]
)
def test_what_could_not_be_read_back_is_never_written(event):
    with fights.create("Ambush", brawl(2)) as fight:
        with pytest.raises(Refusal):
            play(fight.history, event, fight=fight)
        blow(fight.history, fight)
    assert fights.read("Ambush").history.entries == brawl(3).entries


def test_a_closed_fight_takes_no_writes():
    fight = fights.create("Ambush", brawl(1))
    fight.close()
    with pytest.raises(Refusal, match="closed"):
        blow(fight.history, fight)


@pytest.mark.parametrize("twin", ["ZOË", "zoe\u0308", " Zoë "])
def test_a_name_is_taken_however_it_is_spelt(twin):
    save("Zoë")
    with pytest.raises(Refusal, match="already a fight"):
        save(twin)
    assert fights.free_name("zoë") == "zoë 2"


@pytest.mark.parametrize("name", ["", " \x1b ", "x" * 61])
def test_an_empty_or_endless_name_is_refused(name):
    with pytest.raises(Refusal, match="name"):
        save(name)


@pytest.mark.parametrize(
    "name", ["../x", "..", ".", "/tmp/x", "a\\b", "C:x", "CON", "竜", "🐉" * 60, "%2E", "a."]
)
def test_any_name_stays_inside_the_data_folder(name, home):
    save(name)
    assert [row.name for row in fights.listing()] == [name]
    assert fights.read(name).history.entries == brawl(3).entries
    assert [path.parent.parent for path in home.parent.rglob("*.json")] == [home / "encounters"]


@pytest.mark.parametrize("name", ["CON", "nul.txt", "Com1", "aux .x", "end.", 'a<>:"|?*b'])
def test_a_folder_is_named_as_windows_allows(name):
    folder = folder_name(name)
    assert folder.split(".")[0].strip().upper() not in ("CON", "NUL", "COM1", "AUX")
    assert not folder.endswith(".") and not set(folder) & set('<>:"|?*')


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(st.text(max_size=20).filter(one_line))
def test_any_text_names_a_fight(text):
    name = fights.free_name(text)
    save(name, 1)
    assert fights.read(name).name == name


def test_a_slip_in_a_name_gets_a_suggestion():
    save("Goblin ambush")
    with pytest.raises(Refusal, match='Did you mean "Goblin ambush"'):
        fights.read("goblin ambsh")


def test_the_list_is_newest_first_and_says_how_each_fight_stands(home):
    assert fights.listing() == []
    save("Old")
    os.utime(home / "encounters" / "Old" / "fight.json", (1e9, 1e9))
    with fights.create("New", brawl(1)) as fight:
        events = ev.PhaseSet("combat"), ev.RoundBegan(4), ev.Joined(creature(3, "Lair", lair=True))
        play(fight.history, *events, fight=fight)
    rows = [
        (row.name, row.phase, row.round, row.rules, row.creatures, row.problem) for row in fights.listing()
    ]
    assert rows == [("New", "combat", 4, "table rules", 2, None), ("Old", "setup", 0, "table rules", 2, None)]


def test_renaming_never_replaces_another_fight():
    save("One")
    save("Two", 5)
    with pytest.raises(Refusal, match="already"):
        fights.rename("One", "two")
    assert fights.rename("One", "ONE") == "ONE"
    fights.rename("Two", "a/b")
    assert {row.name for row in fights.listing()} == {"ONE", "a/b"}
    assert len(fights.read("a/b").history.entries) == 5


def test_a_duplicate_goes_its_own_way():
    save("Ambush")
    assert [fights.duplicate("Ambush"), fights.duplicate("Ambush")] == ["Ambush copy", "Ambush copy 2"]
    with fights.open_fight("Ambush copy") as copy:
        blow(copy.history, copy)
    assert len(fights.read("Ambush").history.entries) == 3


def test_a_fork_is_the_path_to_one_entry_and_leaves_the_original_alone(home):
    history = brawl(4)
    history.extend([Entry(4, 1, Command("amend"), (ev.Left(1),), replaces=3)], Cursor(4))
    fights.create("Ambush", play(history, ev.Left(2))).close()
    before = files_in(home / "encounters" / "Ambush")
    fork = fights.read(fights.fork(history, 4, "What if")).history
    assert [(entry.id, entry.parent, entry.replaces) for entry in fork.entries] == [
        (0, None, None),
        (1, 0, None),
        (2, 1, None),
    ]
    assert fork.state == history.state_at(4)
    assert files_in(home / "encounters" / "Ambush") == before


def test_a_deleted_fight_comes_back_even_if_its_name_has_been_taken():
    save("Ambush", 7)
    fights.delete("Ambush")
    assert not fights.exists("Ambush")
    assert [row.name for row in fights.deleted()] == ["Ambush"]
    save("Ambush")
    assert fights.restore("ambush") == "Ambush 2"
    assert len(fights.read("Ambush 2").history.entries) == 7
    assert fights.deleted() == []


@pytest.mark.parametrize("act", [fights.open_fight, fights.delete, lambda name: fights.rename(name, "Other")])
def test_an_open_fight_is_left_to_its_holder(act):
    with fights.create("Ambush", brawl(1)), pytest.raises(Refusal, match=f"process {os.getpid()}"):
        act("AMBUSH")
    act("Ambush")


def test_a_follower_sees_new_entries_undo_and_a_replaced_fight():
    with fights.create("Ambush", brawl(98)) as fight:
        follower = fights.Follower("Ambush")
        first = follower.poll()
        assert follower.poll() is None
        for burst in (1, 1, 1, 250):
            for _ in range(burst):
                blow(fight.history, fight)
            assert follower.poll() is first
            assert first.entries == fight.history.entries
        fight.write([], Cursor(7, (8,)))
        assert follower.poll().state == fight.history.state_at(7)
    fights.delete("Ambush")
    assert follower.poll() is None
    fights.create("Ambush", play(brawl(400), ev.Left(1))).close()
    assert follower.poll().entries == fights.read("Ambush").history.entries
