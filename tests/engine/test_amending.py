"""An old entry is amended, and what followed it is played again."""

import pytest

from tests.engine.rulesets.duel import house
from tests.table import Table

OPENING = (
    "pc Ana hp=90 ac=15 init=20",
    "add 3 Mook hp=5 ac=12 init=10",
    "add Brute hp=50 ac=12 init=5",
    "start",
)
NEAR_MISS = "attack m1 +5 8 / 6"
NOW_IT_KILLS = "amend #5 bonus=1"


@pytest.fixture
def table():
    return Table(*OPENING, NEAR_MISS)


def test_a_fight_that_ended_in_a_lost_turn_still_ends(table):
    table("next", "Ana 4", "end", "Ana +1", "Brute 9", NOW_IT_KILLS)
    assert (table.last["state"]["phase"], table["Ana"]["hp"], table["Brute"]["hp"]) == ("ended", 90, 41)


def test_those_who_joined_in_a_lost_turn_still_join(table):
    table("next", "add Straggler hp=9 init=1", "light dark", "next", "Straggler 2", NOW_IT_KILLS)
    assert (table["Straggler"]["hp"], table.encounter.state.light) == (7, "dark")


def test_a_group_keeps_its_turn_when_its_first_member_now_dies(table):
    table("next", "m1-3: attack Ana +5 10 / hit / hit / hit", "m3: Ana 1", "next group", NOW_IT_KILLS)
    assert (table["Ana"]["hp"], table.last["state"]["active"]) == (69, "Brute")
    assert "left out" not in table.warnings


def test_an_unnamed_attack_does_not_pass_to_the_next_of_the_group(table):
    table("next", "attack Ana +5 10 / hit", "next", NOW_IT_KILLS)
    assert (table["Ana"]["hp"], table.last["state"]["active"]) == (90, "Mook 2")


def test_rules_from_a_file_are_played_again_as_they_were(table, tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('extends = "bg3"\n')
    table(f"rules {path}")
    rules = table.encounter.state.rules
    path.unlink()
    table(NOW_IT_KILLS)
    assert (table.encounter.state.rules, table["Mook 1"]["hp"]) == (rules, 0)


def test_a_map_from_a_file_is_played_again_as_it_was(table, tmp_path):
    path = tmp_path / "cave.txt"
    path.write_text("....\n.#..\n....\n")
    table(f"map load {path}", "place Ana @d3")
    board = table.encounter.state.board
    path.write_text("#\n")
    table(NOW_IT_KILLS)
    assert table.encounter.state.board == board


def test_a_monster_that_has_left_the_library_joins_again_as_it_was(table, monkeypatch):
    table("add goblin")
    monkeypatch.setattr(type(table.encounter.catalog), "monster_names", lambda _: [])
    table(NOW_IT_KILLS)
    assert table["Goblin"]["hp"] == 7


def test_undo_within_an_amendment_keeps_the_dice_of_the_entry():
    table = Table(*OPENING, "attack Brute +5 1d8 / 12 / 4", asking="players")
    table("amend adv", "20", "undo")
    assert table.prompt.held == (12,)
    table("3")
    assert (table.encounter.paused, table["Brute"]["hp"]) == (None, 46)


def test_undo_within_a_reroll_asks_for_the_new_die_again():
    table = Table(*OPENING, NEAR_MISS.replace("8", "1d8"), asking="players")
    table("reroll", "15", "undo")
    assert (table.prompt.kind, table.prompt.held) == ("d20", ())


def test_an_old_entry_waits_for_the_half_finished_action():
    table = Table(*OPENING, NEAR_MISS, "attack Brute +5 1d8", asking="players")
    assert "half finished" in table.refuses(NOW_IT_KILLS)


def test_amendments_cannot_grow_a_line_past_the_limit(table):
    table("amend" + " near" * 300)
    assert "2,000 characters" in table.refuses("amend" + " near" * 300)


@pytest.mark.parametrize("hit", ["Brute: attack Ana +5 1d8 / 11", "attack Bo +5 1d8 / 11"])
def test_shield_cast_while_the_hit_is_half_finished_turns_it(hit):
    table = Table(*OPENING, "pc Bo hp=90 ac=15 init=1", "conc Ana bless", hit, asking="players")
    target = "Ana" if "Ana" in hit else "Bo"
    table(f"{target}: cast shield")
    assert (table.encounter.paused, table.roll["outcome"], table[target]["hp"]) == (None, "miss", 90)


def test_a_house_rule_rerolls_only_the_lowest_d20(tmp_path):
    rules = house(tmp_path, 'extends = "5e"\n[advantage]\nreroll = "lowest"')
    table = Table(*OPENING, "check Ana str 10 dis / 2 15", "reroll / 11", rules=rules)
    assert (table.roll["faces"], table.roll["total"]) == ([15, 11], 11)
    assert table("check Ana str 10 / 2", "reroll / 9")["rolls"][0]["faces"] == [9]


@pytest.fixture
def after_the_ogres_hit():
    t = Table("pc Ana hp=95 ac=15 init=5 class=monk:5", "arm Ana mace", "add ogre init=10", "start")
    t("attack Ana greatclub / 12 / 8 8", "next")
    return t


@pytest.mark.parametrize(
    "called", ["hit ogre 19 5", "hit ogre 3 0", "hit ogre crit 9", "flurry ogre 18 4 19 5"]
)
def test_an_amendment_stays_with_a_called_attack_that_it_does_not_alter(after_the_ogres_hit, called):
    t = after_the_ogres_hit
    t(called, "amend dis")
    assert ("Greatclub" in t.log, t["Ana"]["hp"]) == (False, 75)


def test_an_amendment_that_a_called_total_leaves_idle_offers_the_other_outcome(after_the_ogres_hit):
    t = after_the_ogres_hit
    t("hit ogre 19 5", "amend dis")
    assert "The roll was called, so that changed nothing. If it now misses: amend #7 miss" in t.log
    t("amend #7 miss")
    assert (t["Ogre"]["hp"], t["Ana"]["hp"]) == (59, 75)
    t("hit ogre 3 5", "amend adv")
    assert "If it now hits: amend #8 hit" in t.log
    t("amend #8 hit")
    assert t["Ogre"]["hp"] == 54


def test_an_amendment_that_alters_a_called_hit_offers_nothing(after_the_ogres_hit):
    after_the_ogres_hit("hit ogre 12 5", "amend cover=half")
    assert "changed nothing" not in after_the_ogres_hit.log
    assert after_the_ogres_hit["Ogre"]["hp"] == 59
