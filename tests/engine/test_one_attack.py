"""A creature that an effect limits to one attack."""

import pytest

from engine.play.suggestions import suggestions
from tests.table import Table

WIZARD = "pc Wiz class=wizard level=10 int=20 con=30 wis=10 hp=500 ac=10 init=20"


def slowed(rules="5e-2024", asking="none"):
    t = Table(WIZARD, 'add "adult green dragon" name=D init=9', rules=rules, asking=asking)
    t("set D legendary_resistance=0", "start", "slow D / failure", "next")
    return t


def attacks(t):
    return sum(each["kind"] == "attack" for each in t.last["rolls"])


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_on_screen_a_slowed_multiattack_makes_one_attack_unless_overruled(rules):
    t = slowed(rules)
    t("multiattack Wiz routine=1")
    assert (attacks(t), t.warnings) == (1, "")
    assert "To overrule that: amend ignore=slow-spell" in t.log
    t("amend ignore=slow-spell")
    assert attacks(t) == 3


def test_a_spell_in_place_of_an_attack_is_the_one_attack():
    t = slowed()
    t("multiattack Wiz routine=2")
    assert attacks(t) == 0
    assert "casts Mind Spike" in t.log


def test_a_stat_blocks_slow_limits_a_multiattack_too():
    t = Table(WIZARD, "add stone golem init=30", "add troll init=25", "start", asking="none")
    t("use slow troll / failure", "next", "multiattack Wiz")
    assert attacks(t) == 1


def test_a_script_makes_every_attack_with_a_warning():
    t = slowed(asking="script")
    t("multiattack Wiz routine=1")
    assert attacks(t) == 3
    assert "only one attack" in t.warnings


def test_no_second_attack_is_suggested():
    t = slowed()
    t("attack Wiz")
    assert suggestions(t.encounter, None) == []
