"""Saves and the players' view, on fights played by the real engine."""

from random import Random

from engine.play.encounter import Encounter, new_history
from engine.play.machine import Paused, Refused
from engine.record.history import Command, Cursor, Pending
from engine.review.players import player_log, player_state
from engine.rules.loader import load_ruleset
from saves import fights
from saves.export import export
from saves.playing import Fight
from tests.table import Table
from tui.catalog import Books

SCRIPT = """
pc Ana hp=30 ac=16 init=20
add Brute hp={hp} ac={ac} init={init}
add {spy} hp=9 ac=12 init=10 hidden=yes
place {spy} @{lair}
place Ana @c3
place Brute @d3
note {note}
start
attack Brute +5 1d8+3 slashing / ={total} / ={damage}
set Brute ac={later_ac}
next
attack Ana +{bonus} 1d6 slashing / 18 / 4
next
attack Ana +{bonus} 1d4 piercing / 17 / 3
move @{flight}
cond {spy} {condition}
check Ana perception {dc} / {die}
next
save Ana con {dc} poisoned / failure
remove {spy}
"""
ONE = {
    "spy": "Spy", "note": "the mayor did it", "condition": "prone", "hp": 137, "damage": 71,
    "ac": 19, "later_ac": 21, "total": 24, "init": 17, "bonus": 6, "dc": 23, "die": 2,
    "lair": "e5", "flight": "f6",
}  # fmt: skip
ANOTHER = {
    "spy": "Lurker", "note": "the cook did it", "condition": "blinded", "hp": 16, "damage": 9,
    "ac": 11, "later_ac": 12, "total": 14, "init": 13, "bonus": 2, "dc": 9, "die": 19,
    "lair": "z30", "flight": "ab31",
}  # fmt: skip


def playing(name, secrets):
    """Yields after each line, once it is saved."""
    with fights.create(name, new_history(load_ruleset("5e"))) as fight:
        encounter = Encounter(fight.history, Books(), Random(1), fight)
        for line in SCRIPT.format(**secrets).strip().splitlines():
            result = encounter.submit(line)
            assert not isinstance(result, Refused), (line, result)
            yield encounter


def all_that_players_get(name, secrets, folder):
    seen, follower = [], None
    for _ in playing(name, secrets):
        follower = follower or fights.Follower(name)
        history = follower.poll()
        files = (
            export("Ambush", history, folder / file, True, overwrite=True) for file in ("a.md", "a.html")
        )
        recaps = [path.read_text(encoding="utf-8") for path in files]
        seen.append((player_state(history.state), player_log(history), recaps))
    return seen


def test_two_fights_that_differ_only_in_secrets_look_the_same_to_players_at_every_step(tmp_path):
    seen = all_that_players_get("One", ONE, tmp_path)
    assert seen == all_that_players_get("Another", ANOTHER, tmp_path)
    assert {"Ana hits Brute", "Brute looks bloodied", "Ana takes 3 damage"} <= set(seen[-1][1])
    for_the_gm = export("One", fights.read("One").history, tmp_path / "gm.md").read_text(encoding="utf-8")
    for secret in ("Spy", "mayor", "137"):
        assert secret in for_the_gm and secret not in repr(seen)


def test_a_played_fight_is_read_back_as_it_was_played():
    for encounter in playing("Ambush", ONE):
        reading = fights.read("Ambush")
        assert (reading.history.entries, reading.notices) == (encounter.history.entries, [])
        assert reading.history.state == encounter.state


def test_an_attack_is_finished_after_reopening_at_every_die():
    list(playing("Ambush", ONE))
    paused = []
    for line in ("Brute: attack Ana +5 1d8 slashing dis", "19 18", "6"):
        with fights.open_fight("Ambush") as fight:
            result = Encounter(fight.history, Books(), Random(1), fight, asking="all").submit(line)
            paused.append(isinstance(result, Paused))
    assert paused == [True, True, False]
    assert fights.read("Ambush").history.state.creatures[1].health.hp == 30 - 4 - 3 - 6


def left_at(line):
    """A save as an older release might leave it, stopped for a question that this one does not ask."""
    list(playing("Ambush", ONE))
    with fights.open_fight("Ambush") as saved:
        saved.write([], Cursor(saved.history.cursor.head, pending=Pending(Command(line))))
    with fights.open_fight("Ambush") as saved:
        notices = Fight("Ambush", Encounter(saved.history, Books(), Random(1), saved)).opening_notices
    return notices, fights.read("Ambush").history


def test_an_action_that_has_nothing_left_to_ask_is_carried_out_on_opening():
    notices, history = left_at("Ana 5")
    assert notices == ['"Ana 5" had nothing left to ask, and has been carried out.']
    assert (history.state.creatures[1].health.hp, history.cursor.pending) == (30 - 4 - 3 - 5, None)


def test_a_saved_action_that_is_now_refused_is_named_as_it_is_dropped():
    (notice,), history = left_at("Nobody 5")
    assert notice.startswith('"Nobody 5" was dropped.') and history.cursor.pending is None


def test_a_save_that_came_before_its_damage_resumes_at_the_same_offer():
    table = Table(
        "pc Ana class=bard:5 cha=16 init=20", "add adult red dragon init=1", "start", asking="players"
    )
    table("cast vicious mockery dragon dc=40")
    reopened = Encounter(table.encounter.history, Books(), Random(1), asking="players")
    assert "Legendary Resistance" in table.prompt.title and reopened.paused.prompt == table.prompt
