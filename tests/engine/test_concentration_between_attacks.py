"""A spell that one attack breaks is gone for the next, though both are one command."""

import pytest

from tests.table import Table

WARD = "pc Tom class=cleric:9 ac=16 hp=66 con=10 wis=18 init=20"


def warded(foe, asking="script"):
    lines = WARD, f"add {foe} name=Foe init=1", "start", "cast shield of faith Tom", "next"
    return Table(*lines, rules="5e-2024", asking=asking)


def outcomes(table):
    return [(roll["kind"], roll["outcome"]) for roll in table.last["rolls"]]


def test_the_save_is_asked_before_the_next_attack_of_a_multiattack():
    table = warded("owlbear", "all")
    table("multiattack Tom", "15", "2 2")
    assert table.prompt.test == "concentration"
    table("2", "9", "2 2")
    assert "= 16 vs AC 16: hit" in table.log


def test_the_save_is_asked_between_two_rays():
    table = warded("priest", "all")
    table("cast scorching ray Tom", "19", "2 2")
    assert table.prompt.test == "concentration"


def test_the_save_is_asked_before_a_part_that_is_no_attack():
    table = warded("adult green dragon", "all")
    table("multiattack Tom routine=2", "2", "15", "2 2", "2 2")
    assert table.prompt.test == "concentration"


@pytest.mark.parametrize("face, hits", [(2, 2), (15, 1)])
def test_a_save_typed_last_on_the_line_counts_from_when_it_was_due(face, hits):
    table = warded("owlbear")
    table(f"multiattack Tom / 15 / 2 2 / 9 / {face}")
    assert outcomes(table).count(("attack", "hit")) == hits


def test_answers_that_follow_the_save_go_to_the_next_attack():
    table = warded("owlbear", "all")
    table("multiattack Tom", "15", "2 2", "2 / 9", "2 2")
    assert outcomes(table) == [("attack", "hit"), ("concentration", "failure"), ("attack", "hit")]


def test_a_death_save_typed_last_on_the_line_counts_from_when_it_was_due():
    table = Table("pc Tom hp=40 ac=10 init=1", "add owlbear init=20", "start", "Tom 40", rules="bg3")
    table("multiattack Tom / 15 15 / 2 2 / 15 15 / 2 2 2 2 / 5 / 5")
    assert [kind for kind, _ in outcomes(table)] == ["attack", "death-save"] * 2
