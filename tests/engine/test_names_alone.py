"""What the app cannot count or add, because nobody gave it the number."""

import pytest

from tests.table import Table

FIGHT = ("pc Ana init=20", "add Grik init=10", "add ogre init=5", "start")


def with_a_caster(keys="class=druid:7"):
    lines = (f"pc Fern {keys} init=20", "pc Bo hp=30 init=9", "add ogre init=1", "start", "Bo 20")
    return Table(*lines, asking="players")


@pytest.mark.parametrize("line", ["down grik", "kill grik", "grik dies", "Grik dead", "down grik dead"])
def test_a_foe_with_no_hp_dies_when_the_gm_says_so(line):
    table = Table(*FIGHT, "grik 37", line)
    assert table["Grik"]["status"] == "dead"
    table("undo")
    assert (table["Grik"]["status"], table["Grik"]["damage_taken"]) == ("up", 37)


def test_a_character_who_is_downed_is_dying_until_healed_or_killed():
    table = Table(*FIGHT, "conc Ana bless", "down Ana")
    assert (table["Ana"]["status"], table["Ana"]["concentration"]) == ("down", None)
    table("down Ana")
    assert table.warnings == "Ana is down already."
    table("heal Ana 4")
    assert table["Ana"]["status"] == "up"
    table("kill Ana")
    assert table["Ana"]["status"] == "dead"


def test_one_who_is_downed_has_no_hp_left():
    table = Table("pc Bo hp=30", "temp Bo 5", "down Bo")
    assert (table["Bo"]["hp"], table["Bo"]["temp_hp"], table["Bo"]["status"]) == (0, 0, "down")


def test_a_name_that_begins_like_down_still_takes_damage():
    assert Table("pc Downy hp=30", "down 7")["Downy"]["hp"] == 23


@pytest.mark.parametrize("keys", ["class=druid:7", "class=druid:7 spell_dc=15"])
def test_a_spell_that_adds_an_unknown_modifier_asks_for_it_once(keys):
    table = with_a_caster(keys)
    table("cast healing word Bo")
    assert "Wisdom" in table.prompt.title
    table("18", "3")
    assert table["Bo"]["hp"] == 17
    table("cast cure wounds Bo / 2")
    assert table["Bo"]["hp"] == 23


def test_a_called_total_of_healing_needs_no_modifier():
    table = with_a_caster()
    table("cast healing word Bo 7")
    assert table["Bo"]["hp"] == 17


def test_a_caster_who_is_only_a_name_is_told_that_the_dice_lack_its_modifier():
    table = with_a_caster("")
    table("cast healing word Bo", "3")
    assert "dice lack Fern's modifier" in table.log


def test_damage_is_asked_for_only_once_a_lone_foe_has_failed_a_save_that_would_leave_none():
    table = with_a_caster("class=bard:7 spell_dc=1")
    table("cast vicious mockery ogre bonus=+5")
    assert table.encounter.paused is None
    table("set Fern spell_dc=30", "cast vicious mockery ogre", "2 3")
    assert table["Ogre"]["hp"] == 54


def test_one_healed_from_0_is_offered_the_drop_on_losing_that_much():
    table = Table(*FIGHT, "Ana 6", "down Ana", "heal Ana 3", "heal Ana 2", "Ana 4", asking="players")
    assert "down Ana" not in table.log
    table("Ana 1")
    assert [each.offer for each in table.encounter.history.head.log if each.offer] == ["down Ana"]
    assert table["Ana"]["status"] == "up"


@pytest.mark.parametrize(
    "lines", [("Ana 6", "heal Ana 3"), ("down Ana", "heal Ana 3", "end", "rest long Ana")]
)
def test_no_drop_is_offered_while_the_hp_left_is_unknown(lines):
    assert "down Ana" not in Table(*FIGHT, *lines, "Ana 8", asking="players").log


@pytest.mark.parametrize(("who", "way"), [("Ana", "amend / =TOTAL"), ("Grik", "amend bonus=N")])
def test_a_miss_by_a_bare_die_says_how_to_give_the_bonus(who, way):
    table = Table(*FIGHT, f"{who}: attack ogre 1d6", asking="all")
    assert table.prompt.lacks_bonus and table.prompt.formula != "d20"
    table("8")
    assert table.roll["outcome"] == "miss" and way in table.log
    table(way.replace("TOTAL", "12").replace("N", "4"), "3")
    assert (table.roll["total"], table["Ogre"]["hp"]) == (12, 56)


@pytest.mark.parametrize("rest", ["/ =8", "/ 1", "+0 1d6 / 8", "1d6 / 15 / 3"])
def test_an_attack_that_no_untold_bonus_could_turn_has_no_reminder(rest):
    assert "lacks" not in Table(*FIGHT, f"attack ogre {rest}", asking="players").log
