"""Spells that are cast on a hit whose damage the table has called."""

import pytest

from tests.table import Table

PALADIN = 'pc Pal class=paladin:6 str=16 cha=16 hp=50 init=20 spells="searing smite"'


def fight(*foes):
    return Table(
        PALADIN,
        "arm Pal longsword",
        *(f"add {each} init=1" for each in foes),
        "start",
        rules="5e-2024",
        asking="players",
    )


def test_a_countered_smite_warns_that_the_total_may_hold_its_dice():
    table = fight("ogre", "mage")
    table("hit ogre 22 27 divine-smite", "yes", "failure")
    assert "If it has Divine Smite's dice in it: amend damage N" in table.warnings
    table("amend damage 9")
    assert table["Ogre"]["hp"] == table["Ogre"]["max_hp"] - 9


def test_a_smite_that_is_not_stopped_needs_no_warning():
    table = fight("ogre", "mage")
    table("hit ogre 22 27 divine-smite", "no")
    assert not table.warnings


@pytest.mark.parametrize(("damage", "offered"), [(14, True), (15, False)])
def test_no_smite_is_offered_when_the_called_damage_kills(damage, offered):
    table = fight("ogre hp=15")
    table(f"hit ogre 22 {damage}")
    assert (table.encounter.paused is not None) == offered
