"""Who a creature is, whose body it is in, and what it has left."""

import pytest

from tests.content.test_monster_clauses import fight


@pytest.mark.parametrize(("species", "saves"), [("elf", 0), ("high-elf", 0), ("half-elf", 1), ("dwarf", 1)])
def test_a_ghoul_spares_a_character_who_is_an_elf(species, saves):
    table = fight("ghoul", f"set Bo species={species}")
    assert len([each for each in table("attack Bo claws / hit")["rolls"] if each["who"] == "Bo"]) == saves


@pytest.mark.parametrize("ending", ["cond It turned", "uncond Bo possessed", "It 99 force"])
def test_possession_ends_whole(ending):
    table = fight("ghost")
    table("use possession Bo / failure")
    assert {"possessed", "incapacitated"} <= set(table["Bo"]["conditions"])
    table(ending)
    assert not table["Bo"]["conditions"]


def test_a_ghost_is_out_of_reach_until_the_body_drops_and_cannot_take_it_again():
    table = fight("ghost")
    table("use possession Bo / failure", "next", "cast fire bolt It / miss")
    assert "only what turns undead" in table.warnings
    table("Bo 200")
    assert "possessed" not in table["Bo"]["conditions"]
    table("heal Bo 5", "It: use possession Bo")
    assert "Bo is immune" in table.log


def test_moonbeam_forces_a_true_form_and_holds_it():
    table = fight("werewolf")
    table("next", "cast moonbeam It / =5 / failure")
    assert (table["It"]["ac"], table["It"]["hp"]) == (11, 53)
    table("It: use change wolf")
    assert "cannot take another form" in table.warnings
    table = fight("imp")
    table("use change raven", "next", "cast moonbeam It / =2 / failure")
    assert "raven-form" not in table["It"]["conditions"]


def test_a_manticore_counts_its_spikes():
    table = fight("manticore")
    table("use multiattack Ana routine=2")
    assert table["It"]["counters"]["tail-spikes"] == 21


def test_mage_armor_ends_on_one_who_dons_armour():
    table = fight("orc")
    table("next", "cast mage armor Bo", "wear Bo leather", "next")
    assert "mage-armor" not in table["Bo"]["conditions"]


def test_what_the_app_cannot_see_is_asked_for():
    assert "Water Susceptibility" in fight("fire elemental").log
    table = fight("knight")
    table("use leadership")
    assert "enter WHO leadership" in table.log


def test_how_to_pull_someone_from_a_cube_is_told_as_they_are_engulfed():
    table = fight("gelatinous cube")
    table("use engulf Bo / =5 / failure")
    assert table.log.count("another can pull it out: free WHO") == 1
