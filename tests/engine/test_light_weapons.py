"""The extra attack with a light weapon, when nobody has said beforehand that it is coming."""

import pytest

from tests.table import Table


def after_a_shortsword(keys="", rules="5e-2024", what="class=cleric:1"):
    arms = (f"arm Ana {each}" for each in ("shortsword", "dagger", "rapier"))
    ana = f"pc Ana hp=30 ac=15 dex=18 {what} init=20 {keys}"
    return Table(ana, *arms, "add ogre hp=100 init=1", "start", "a ogre shortsword / 1", rules=rules)


def bonus_actions(t):
    return t.encounter.state.creatures[1].readout.counters["bonus-action"]


@pytest.mark.parametrize(
    ("rules", "keys", "left"), [("5e", "", 0), ("5e-2024", "", 0), ("5e-2024", "mastery=dagger", 1)]
)
def test_another_light_weapon_makes_it_once_and_adds_no_modifier(rules, keys, left):
    t = after_a_shortsword(keys, rules)
    t("a ogre dagger / 15 / 3")
    assert (t.warnings, t["Ogre"]["hp"], bonus_actions(t)) == ("", 97, left)
    t("a ogre dagger / 1")
    assert "no action left" in t.warnings


@pytest.mark.parametrize("weapon", ["shortsword", "rapier"])
def test_the_same_weapon_or_a_heavier_one_does_not(weapon):
    t = after_a_shortsword()
    t(f"a ogre {weapon} / 15 / 3")
    assert ("no action left" in t.warnings, t["Ogre"]["hp"]) == (True, 93)


def test_one_with_no_class_keeps_its_whole_attack_and_is_offered_the_other_hand():
    t = after_a_shortsword(rules="5e", what="level=1")
    t("a ogre dagger / 15 / 3")
    assert (t["Ogre"]["hp"], "amend off-hand" in t.log) == (93, True)
    t("amend off-hand")
    assert (t.warnings, t["Ogre"]["hp"], bonus_actions(t)) == ("", 97, 0)


def test_the_attack_action_is_used_up_first():
    t = after_a_shortsword("attacks=2")
    t("a ogre dagger / 15 / 3")
    assert (t["Ogre"]["hp"], bonus_actions(t)) == (93, 1)


def test_a_second_called_hit_is_the_other_weapons():
    t = after_a_shortsword("mastery=shortsword,dagger")
    t("hit ogre 20 3")
    assert (t.warnings, "Nick" in t.log, "vexed" in t.log) == ("", True, False)


def test_the_same_weapon_again_may_be_its_twin():
    t = after_a_shortsword()
    t("a ogre shortsword / 15 / 3")
    assert "If that is a second Shortsword: amend off-hand" in t.log
    t("amend off-hand")
    assert (t.warnings, t["Ogre"]["hp"]) == ("", 97)


@pytest.mark.parametrize("last", ["shortsword", "dagger", "rapier"])
def test_nick_is_made_when_its_weapon_is_and_leaves_the_other_attack(last):
    t = after_a_shortsword("attacks=2 mastery=dagger")
    t("a ogre dagger / 15 / 3")
    assert (t["Ogre"]["hp"], "Nick" in t.log) == (97, True)
    t(f"a ogre {last} / 15 / 3")
    assert (t.warnings, t["Ogre"]["hp"], bonus_actions(t)) == ("", 90, 1)


def test_nick_is_found_among_called_hits():
    t = after_a_shortsword("attacks=2 mastery=dagger")
    t("hit ogre 20 3 dagger", "hit ogre 20 7 shortsword")
    assert (t.warnings, bonus_actions(t)) == ("", 1)


def test_with_nick_declined_the_log_tells_of_the_bonus_action():
    t = after_a_shortsword("attacks=2 mastery=dagger")
    t("a ogre dagger ignore=nick / 15 / 3")
    assert t["Ogre"]["hp"] == 93
    t("a ogre shortsword / 15 / 3")
    assert (t["Ogre"]["hp"], "as a bonus action" in t.log, bonus_actions(t)) == (90, True, 0)
