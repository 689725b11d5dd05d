"""Totals called with a spell, and corrections to what was called some turns ago."""

import pytest

from engine.play.correcting import offer_to_retype
from tests.table import Table


def fight(**how):
    table = Table(
        "pc Ana class=cleric:9 hp=60 wis=16 int=16 init=20", "pc Bo class=fighter:3 hp=40 init=15", **how
    )
    table("add 3 ogre init=10", "start")
    return table


def last(table):
    history = table.encounter.history
    return history.number(history.head.id)


@pytest.mark.parametrize("asking", ["script", "players"])
@pytest.mark.parametrize(
    ("line", "who", "hp"),
    [
        ("cast cure wounds Bo 9", "Bo", 19),
        ("cast fireball o1 28 dc=30", "Ogre 1", 31),
        ("cast fireball o1 28 fire dc=30", "Ogre 1", 31),
        ("cast ice storm o1 10 14 dc=30", "Ogre 1", 35),
        ("cast fire bolt o1 22 13", "Ogre 1", 46),
        ("cast fire bolt o1 9 13", "Ogre 1", 59),
        ("Bo: second wind 8", "Bo", 18),
        ("Bo: hit o1 nat 20 25", "Ogre 1", 34),
        ("Bo: hit o1 crit 25", "Ogre 1", 34),
        ("Bo: hit o1 crit 25 14", "Ogre 1", 45),
    ],
)
def test_a_plain_number_is_the_total_that_was_called(line, who, hp, asking):
    table = fight(asking=asking)
    table("Bo 30", line)
    assert table.encounter.paused is None and table[who]["hp"] == hp


@pytest.mark.parametrize("asking", ["script", "players"])
@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("magic missile o1 11", [11, 0]),
        ("magic missile o1 4 3 5", [12, 0]),
        ("magic missile o1,o2 7 4", [7, 4]),
        ("magic missile o2 7 o1 4", [4, 7]),
        ("magic missile o1,o2 2 3 4 5 level=2", [6, 8]),
        ("scorching ray o1 18 7 9 0 22 5", [12, 0]),
        ("scorching ray o1,o2,o1 9 12 18 7 22 5", [5, 7]),
        ("eldritch blast o1,o2 18 7 19 3", [7, 3]),
    ],
)
def test_darts_and_rays_take_their_called_totals(line, lost, asking):
    table = Table("pc Wiz level=5 slots=4,3 int=16 init=20", "add 2 ogre init=1", "start", asking=asking)
    table(f"cast {line}")
    assert table.encounter.paused is None
    assert [59 - table[name]["hp"] for name in ("Ogre 1", "Ogre 2")] == lost


def test_rays_that_were_not_called_are_asked_for_and_spare_numbers_are_told():
    table = Table("pc Wiz level=1 slots=4,3 int=16 init=20", "add ogre init=1", "start", asking="players")
    table("cast scorching ray ogre 9 6", "=18")
    assert table.prompt.kind == "dice"
    assert table("=5", "miss") and table["Ogre"]["hp"] == 54
    assert table("cast eldritch blast ogre 18 4 19 3") and "no shot for 19 3" in table.warnings
    assert table("cast magic missile ogre 11", "amend 12") and table["Ogre"]["hp"] == 38


def test_darts_that_a_shield_stops_take_their_total_with_them():
    table = Table(
        "pc Wiz level=5 slots=4", "pc Bo hp=30 slots=2 spells=shield reactions=shield:always", "add ogre"
    )
    table("Wiz: cast magic missile Bo,Ogre 7 4")
    assert (table["Bo"]["hp"], table["Ogre"]["hp"]) == (30, 55)


def test_a_signed_number_or_another_type_adds_to_the_dice():
    table = fight()
    table("cast fireball o1 +5 dc=30 / =20", "cast fireball o2 5 cold dc=30 / =20")
    table("Bo 30", "cast cure wounds Bo +2 / 4")
    assert [table[who]["hp"] for who in ("Ogre 1", "Ogre 2", "Bo")] == [34, 34, 19]


def test_a_number_with_no_clear_place_does_no_harm():
    table = fight()
    assert "bludgeoning, cold" in table.refuses("cast ice storm o1 24")
    assert "each target" in table.refuses("cast magic missile o1,o2 11")
    assert "0 for a miss" in table.refuses("cast scorching ray o1 18 7 9")
    table("cast bless Bo 2")
    assert "2 was left out" in table.warnings and table["Bo"]["hp"] == 40


def test_a_called_spell_is_amended_by_its_number_or_its_result():
    table = fight()
    table("cast fireball o1 28 dc=30", "amend 30", "cast fire bolt o2 22 13", "amend miss")
    assert (table["Ogre 1"]["hp"], table["Ogre 2"]["hp"]) == (29, 59)


def test_an_old_save_is_corrected_by_name():
    table = fight()
    table("cast fireball Bo,o1 dc=15 / =26 / =9 / =3")
    number = last(table)
    table("next", "o2 5", "next", f"amend #{number} Bo 19")
    assert [table[who]["hp"] for who in ("Bo", "Ogre 1", "Ogre 2")] == [27, 33, 54]
    assert "2 saves" in table.refuses(f"amend #{number} success")


def test_the_tables_dice_are_given_afresh():
    table = fight()
    table("arm Ana mace", "a o1 / =17 / =3")
    table("next", f"amend #{last(table)} / =18 / =6")
    assert table["Ogre 1"]["hp"] == 53


def test_an_old_entry_is_retyped_or_taken_back_alone():
    table = fight()
    table("o1 7")
    number = last(table)
    table("next", "o3 5", f"amend #{number} instead o2 12")
    assert [table[f"Ogre {n}"]["hp"] for n in (1, 2, 3)] == [59, 47, 54]
    table(f"undo #{number}")
    assert [table[f"Ogre {n}"]["hp"] for n in (1, 2, 3)] == [59, 59, 54]
    table("undo")
    assert table["Ogre 2"]["hp"] == 47 and table.last["state"]["active"] == "Bo"
    assert "has to stay" in table.refuses(f"undo #{number + 1}")
    assert "has to stay" in table.refuses("amend #3 instead add orc")


def test_with_no_number_it_is_the_last_line_that_is_retyped():
    table = fight()
    table("o1 7", "c o1 prone", "next", "amend instead c o2 prone")
    assert table["Ogre 1"]["hp"] == 52 and not table["Ogre 1"]["conditions"]
    assert "prone" in table["Ogre 2"]["conditions"]


def offered(table):
    return next(each.offer for each in table.encounter.history.head.log if each.offer)


def test_a_number_still_adds_and_one_key_puts_it_in_the_old_ones_place():
    table = fight()
    table("hit o1 19 15")
    table("next", f"amend #{last(table)} 12")
    assert table["Ogre 1"]["hp"] == 32
    table(offered(table))
    assert table["Ogre 1"]["hp"] == 47


def test_the_dc_of_hide_can_be_made_its_total():
    table = fight()
    table("hide 17 / 2")
    assert table.roll["dc"] == 17
    table(offered(table))
    assert table.roll["total"] == 17 and "hiding" in table["Ana"]["conditions"]


@pytest.mark.parametrize("line", ["hide 19", "escape 19", "Ana: escape 19", "search 19", "do search inv 19"])
def test_a_number_taken_as_a_dc_can_be_made_the_total_before_anything_is_rolled(line):
    table = Table(
        "pc Ana hp=30 init=20", "add ogre init=1", "start", "c Ana grappled escape=18", asking="players"
    )
    table(line)
    assert table.prompt.test == "check"
    table(offer_to_retype(table.encounter.paused).offer)
    assert table.encounter.paused is None
    assert table.roll["total"] == 19 and table.roll["dc"] != 19
    assert ("grappled" in table["Ana"]["conditions"]) == ("escape" not in line)


def test_a_number_that_is_named_as_the_dc_is_not_doubted():
    table = Table("pc Ana hp=30 init=20", "add ogre init=1", "start", "hide dc 19", asking="players")
    assert table.prompt.test == "check" and offer_to_retype(table.encounter.paused) is None


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize("rest", ["short", "long"])
def test_nobody_hides_through_a_rest(rules, rest):
    table = fight(rules=rules)
    table("hide / =20", "end", f"rest {rest}")
    assert not table["Ana"]["conditions"]


def test_a_plural_names_all_of_a_kind_who_are_in_play():
    table = fight()
    table("add ogre zombie init=1", "add 2 wolf init=1", "o3 59", "ogres 4", "wolves 11")
    assert [table[who]["hp"] for who in ("Ogre 1", "Ogre 2", "Ogre Zombie")] == [55, 55, 85]
    assert len(table("ogres: a Ana / 2 / 2")["rolls"]) == 2
    assert "None of the wolves" in table.refuses("wolves 3")


def test_a_name_of_several_words_needs_no_verb():
    table = Table("pc Lan class=paladin:5 cha=14 init=9", "pc Bo hp=30 init=1", "start", "Bo 20")
    table("lay on hands Bo 5", "set Lan spells=cure-wounds", "cure wounds Bo 6")
    assert table["Bo"]["hp"] == 21


def test_a_refusal_gives_the_line_that_would_work():
    table = fight()
    assert "hit WHO 18 9" in table.refuses("hit 18 9")


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_one_who_drops_is_no_longer_hiding(rules):
    table = Table("pc Bo hp=30 ac=10 init=19", "add orc init=1", "start", "do hide / 20", "Bo 5", rules=rules)
    assert "hiding" in table["Bo"]["conditions"]
    table("Bo 30")
    assert "hiding" not in table["Bo"]["conditions"]


def test_a_small_number_with_a_type_is_more_damage_for_a_spell_as_for_an_attack():
    table = Table("pc Wiz level=1 int=16 init=19", "add ogre hp=50 init=1", "start")
    table("cast fire bolt ogre 3 fire / 18 / 4")
    assert (table["Ogre"]["hp"], "leave out the type" in table.log) == (43, True)
