"""Totals that hold what their caller's own features add."""

import pytest

from tests.table import Table

PARTY = (
    "pc Wiz class=wizard subclass=evoker level=10 int=20 hp=100 ac=10 init=20",
    "pc Odo class=cleric subclass=life level=10 wis=20 hp=100 ac=10 init=15",
    "add ogre hp=100 init=1",
    "start",
    "Odo 50",
)


def table(rules="5e-2024", asking="none", final=True):
    t = Table(*PARTY, rules=rules, asking=asking)
    t.encounter.totals, t.encounter.final_totals = True, final
    return t


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
@pytest.mark.parametrize(
    ("line", "who", "hp"),
    [
        ("fireball ogre 27 / failure", "Ogre", 73),
        ("magic missile ogre 19", "Ogre", 81),
        ("fire bolt ogre 22 13", "Ogre", 87),
        ("Odo: healing word Odo 12 free", "Odo", 62),
    ],
)
def test_a_final_total_is_neither_raised_nor_doubted(rules, line, who, hp):
    t = table(rules)
    t(line)
    assert (t[who]["hp"], t.warnings) == (hp, "")
    assert "included" in t.log
    assert "had it already" not in t.log


@pytest.mark.parametrize(("asking", "final"), [("none", False), ("script", True)])
def test_plain_totals_and_scripts_add_the_feature(asking, final):
    t = table(asking=asking, final=final)
    t("magic missile ogre 11", "Odo: healing word Odo 10")
    assert (t["Ogre"]["hp"], t["Odo"]["hp"]) == (84, 63)


def test_dice_that_the_app_rolls_still_gain_the_feature():
    t = table()
    t("magic missile ogre")
    assert "+5 Empowered Evocation" in t.log


def test_a_total_far_above_the_dice_is_still_doubted():
    t = table()
    t("magic missile ogre 91")
    assert "the dice give 6 to 15" in t.warnings


def test_a_final_total_stays_so_when_an_earlier_entry_is_amended():
    t = table()
    t("ogre 5")
    number = t.encounter.history.number(t.encounter.history.cursor.head)
    t("magic missile ogre 19")
    t.encounter.final_totals = False
    t(f"amend #{number} instead ogre 6")
    assert (t["Ogre"]["hp"], t.warnings) == (75, "")


def test_a_forgotten_bonus_is_mended_by_the_right_total():
    t = table()
    t("Odo: healing word Odo 10", "amend 13")
    assert t["Odo"]["hp"] == 63


def test_a_total_given_at_the_prompt_is_final_too():
    t = table(asking="players")
    t("magic missile ogre", "16")
    assert t["Ogre"]["hp"] == 84
