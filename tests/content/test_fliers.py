"""The app keeps no heights, so it says when one that may be in the air would fall."""

import pytest

from tests.table import Table

EDITIONS = ["5e", "5e-2024"]


def fight(monster, rules):
    return Table(
        "pc Wiz class=wizard:9 hp=50 int=18 init=20", f"add {monster} name=It init=1", "start", rules=rules
    )


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("condition", ["prone", "restrained", "grappled", "paralyzed", "stunned"])
def test_a_flier_that_is_brought_down_is_told_of_once(rules, condition):
    table = fight("harpy", rules)
    table(f"cond It {condition}")
    assert table.log.count("If It is aloft it falls: fall It FEET") == 1
    table("cond It unconscious")
    assert "aloft" not in table.log


@pytest.mark.parametrize(("rules", "falls"), [("5e", False), ("5e-2024", True)])
def test_being_incapacitated_brings_a_flier_down_only_in_2024(rules, falls):
    table = fight("harpy", rules)
    table("cond It incapacitated")
    assert ("aloft" in table.log) == falls


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize(
    ("monster", "line"),
    [
        ("wraith", "cond It stunned"),
        ("ogre", "cond It prone"),
        ("wyvern", "fall It 20"),
        ("harpy", "kill It"),
    ],
)
def test_no_fall_is_brought_up_for_a_hoverer_a_walker_the_fallen_or_the_dead(rules, monster, line):
    table = fight(monster, rules)
    table(line)
    assert "aloft" not in table.log


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("spell", ["fly", "gaseous form"])
def test_a_spell_holds_one_up_until_it_ends(rules, spell):
    table = fight("ogre", rules)
    table(f"cast {spell} It", "cond It stunned")
    assert "aloft" not in table.log
    table("cond Wiz stunned")
    assert table.log.count("aloft") == 1
