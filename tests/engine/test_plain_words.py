"""What a GM says in plain words, and what lasts or follows from it."""

import pytest

from engine.experience import award
from tests.table import Table

WIZARD = 'pc Wiz class=wizard:9 int=18 hp=40 init=20 spells="toll the dead,mage armor,animate dead"'
PALADIN = ("pc Lan class=paladin:6 str=16 cha=14 init=20", "arm Lan longsword", "add ogre init=1", "start")


def goblins(*lines):
    return Table(WIZARD, "add 2 goblin init=1", "start", *lines)


def test_dead_kills_though_a_spell_has_the_word_in_its_name():
    table = goblins("dead g1")
    assert table["Goblin 1"]["status"] == "dead" and "casts" not in table.log


@pytest.mark.parametrize("line", ["drink potion 7", "quaff a potion 7", "Wiz: drink potion 7"])
def test_a_potion_is_drunk(line):
    assert goblins("Wiz 20", line)["Wiz"]["hp"] == 27


@pytest.mark.parametrize(
    ("lines", "xp"),
    [
        (["flee g1"], 0),
        (["g1 flees"], 0),
        (["g1: flee"], 0),
        (["g1 fled", "amend xp"], 50),
        (["surrender g1"], 50),
        (["g1 surrenders"], 50),
    ],
)
def test_one_who_flees_or_surrenders_leaves_and_only_a_surrender_earns_xp_by_itself(lines, xp):
    state = goblins(*lines).encounter.state
    assert [each.name for each in state.fighters] == ["Wiz", "Goblin 2"]
    assert award(state).defeated.xp == xp


@pytest.mark.parametrize(
    ("words", "hp", "slot"),
    [
        ("22 11 smite 2", 48, "slot-2"),
        ("22 11 slashing 14 radiant smite 2", 34, "slot-2"),
        ("22 smite 2", 57, "slot-1"),
        ("22 11 smite 2 radiant", 46, "slot-1"),
    ],
)
def test_a_number_after_a_smite_is_its_slot_unless_it_is_wanted_as_damage(words, hp, slot):
    table = Table(*PALADIN, f"hit ogre {words}")
    assert table["Ogre"]["hp"] == hp and slot in table.encounter.state.creatures[1].spent


@pytest.mark.parametrize(
    "slot",
    [
        "smite 2nd",
        "smite level 2",
        "smite level=2",
        "smite at 2nd level",
        "smite 2nd-level",
        "2nd level smite",
        "level 2 smite",
        "divine smite 2nd",
    ],
)
@pytest.mark.parametrize("line", ["hit ogre 22 11 {}", "hit ogre 22 {} 11", "opp ogre 22 11 {}"])
def test_a_smites_slot_may_be_said_as_a_spells_level_is(line, slot):
    table = Table(*PALADIN, line.format(slot))
    spent = table.encounter.state.creatures[1].spent
    assert table["Ogre"]["hp"] == 48 and "slot-2" in spent and "slot-1" not in spent


@pytest.mark.parametrize(
    "lines", [["a ogre smite 2nd / 15 / 4 / 1 1 1"], ["a ogre / 15 / 4", "amend smite 2nd / 1 1 1"]]
)
def test_a_spoken_slot_gives_a_rolled_smite_its_dice(lines):
    assert Table(*PALADIN, *lines)["Ogre"]["hp"] == 59 - 7 - 3


def test_an_ordinal_that_begins_a_name_is_no_slot():
    table = Table(*PALADIN, 'add "2nd Guard" hp=30 ac=10 init=2', "a 2nd smite / 15 / 4 / 1 1")
    assert table["2nd Guard"]["hp"] == 21 and "slot-1" in table.encounter.state.creatures[1].spent


def test_a_level_with_no_feature_that_takes_a_slot_is_refused():
    assert "2nd" in Table(*PALADIN).refuses("hit ogre 22 11 2nd level")


@pytest.mark.parametrize("line", ["ogre 7", "ogre 7 fire", "hit ogre 22 11", "a ogre / 15 / 4"])
def test_amend_damage_replaces_the_amount(line):
    assert Table(*PALADIN, line, "next", "amend #5 damage 29")["Ogre"]["hp"] == 30


def test_amend_damage_replaces_a_spells_called_total():
    table = Table(WIZARD, "add ogre init=1", "start", "cast fireball ogre 20 / 1", "amend 29 damage")
    assert table["Ogre"]["hp"] == 30


def test_amend_damage_does_not_guess_among_several_amounts():
    table = Table(*PALADIN, "hit ogre 22 11 slashing 4 fire")
    assert "instead" in table.refuses("amend damage 29")


def test_counterspell_is_offered_only_while_the_fight_is_on():
    table = Table(WIZARD, "add mage init=1", "wiz: cast mage armor", asking="players")
    assert table.encounter.paused is None
    table("start", "cast mage armor")
    assert "Counterspell" in table.prompt.title


def borne(table, who=1):
    return {each.name for each in table.encounter.state.creatures[who].conditions}


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_the_end_of_a_fight_ends_what_passes_and_tells_what_stays(rules):
    table = Table("pc Ana hp=9 init=9", "add ogre init=1", "start", rules=rules)
    table(*(f"c Ana {each}" for each in ("prone", "grappled", "restrained", "frightened", "poisoned")), "end")
    assert borne(table) == {"poisoned"} and "Ana keeps this after the fight: poisoned" in table.log


def test_one_who_is_down_does_not_stand_up_when_the_fight_ends():
    assert "prone" in borne(Table("pc Ana hp=9 init=9", "add ogre init=1", "start", "Ana 9", "end"))


@pytest.mark.parametrize(
    "blows", [["troll 90 fire"], ["troll 90", "troll 1 acid"], ["troll 1 fire", "troll 90"]]
)
def test_a_burnt_troll_dies_only_as_its_turn_starts(blows):
    table = Table("pc Ana init=20", "add troll init=1", "start", *blows)
    assert table["Troll"]["status"] == "down"
    table("next")
    assert table["Troll"]["status"] == "dead"


def test_a_burnt_troll_that_is_healed_before_its_turn_lives():
    table = Table("pc Ana init=20", "add troll init=1", "start", "troll 90 fire", "troll +5", "next")
    assert (table["Troll"]["hp"], borne(table, 2)) == (5, {"prone"})


def test_a_passive_score_says_whose_ability_is_unknown():
    log = Table("pc Ana", "pc Bo wis=14", "passive party").log
    assert "Ana's Wisdom for 10" in log and "Bo's" not in log


MONK = ("pc Mo class=monk:4 dex=16 hp=30 init=20", "add 2 ogre init=1", "start")


@pytest.mark.parametrize(
    ("line", "selected", "hp"),
    [
        ("flurry 18 7 21 6", 1, [41, 59]),
        ("use flurry of blows 18 7 21 6", 1, [41, 59]),
        ("flurry o2 18 7 21 6", 1, [54, 46]),
        ("flurry 18 7 21 6", 3, [54, 46]),
    ],
)
def test_a_flurry_with_no_name_goes_to_the_selected_foe_or_else_the_last_target(line, selected, hp):
    table = Table(*MONK, "hit o1 18 5")
    table.submit(line, selected)
    assert [table["Ogre 1"]["hp"], table["Ogre 2"]["hp"]] == hp


def test_a_flurry_with_no_last_target_asks_for_one():
    assert "Name a target" in Table(*MONK).submit("flurry 18 7 21 6", 1).reason


def test_other_lines_with_no_name_still_mean_the_selected_actor():
    table = Table(*MONK, "hit o1 18 5")
    table.submit("7", 1)
    assert (table["Mo"]["hp"], table["Ogre 1"]["hp"]) == (23, 54)
