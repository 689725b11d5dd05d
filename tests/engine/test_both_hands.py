"""A two-handed weapon needs both hands to attack with, and a shield has one of them."""

import pytest

from tests.table import RULESETS, Table

LINES = ("pc Ana hp=30 ac=15 str=16 dex=14 init=9", "add ogre init=1")


@pytest.mark.parametrize("order", [("shield", "greatsword"), ("greatsword", "shield")])
def test_taking_up_the_second_of_the_two_says_so(order):
    table = Table(*LINES, *(f"arm Ana {each}" for each in order))
    assert "Greatsword takes both hands" in table.log and not table.warnings
    table("arm Ana dagger")
    assert "both hands" not in table.log


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("line", ["a ogre maul", "a ogre longsword two-handed", "hit ogre 18 7 longbow"])
def test_an_attack_in_two_hands_warns_until_the_shield_is_stowed(rules, line):
    table = Table(*LINES, "arm Ana maul,longsword,longbow,shield", "start", line, rules=rules)
    [warning] = [each for each in table.last["warnings"] if "both hands" in each]
    table("undo", warning.rpartition(": ")[2], line)
    assert "both hands" not in table.warnings


@pytest.mark.parametrize("arms", ["longsword,shield", "Pavise 1d6 two-handed shield=1"])
def test_one_hand_or_a_weapon_that_is_itself_the_shield_needs_no_warning(arms):
    assert "both hands" not in Table(*LINES, f"arm Ana {arms}", "start", "a ogre").log
