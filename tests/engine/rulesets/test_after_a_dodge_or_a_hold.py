"""In `block-and-dodge`: the two ways out of a hold, and where a Dodge leaves its maker with no map."""

import pytest

from tests.table import Table

ANA = "pc Ana hp=90 ac=15 str=16 dex=16 init=1"


def against(monster, *lines):
    return Table(ANA, f"add {monster} name=Foe init=9", "start", *lines, rules="block-and-dodge")


def has_its_action(table):
    return not table.encounter.state.creatures[1].spent.get("action")


def wrestled():
    """Ana is restrained, and by losing her first try is grappled too."""
    return against("ogre", "grapple Ana restrain / 18 / 2", "next", "escape / 2 / 18", "next", "next")


@pytest.mark.parametrize("line", ["escape", "escape grapple"])
def test_the_free_try_ends_a_grapple_and_the_restraint_that_comes_with_it(line):
    table = against("crocodile", "attack Ana bite / 18", "next", f"{line} / 19")
    assert not table["Ana"]["conditions"] and has_its_action(table)


def test_the_try_at_the_restraint_follows_a_failed_free_one_and_takes_the_action():
    table = against("crocodile", "attack Ana bite / 18", "next", "escape / 2")
    assert has_its_action(table) and "may still spend its action" in table.log
    table("escape / 19")
    assert not (table["Ana"]["conditions"] or table.warnings or has_its_action(table))


def test_the_free_try_leaves_a_restraint_that_was_won_apart():
    table = wrestled()
    table("escape grapple / 19 / 2")
    assert has_its_action(table) and not table.warnings
    assert "restrained" in table["Ana"]["conditions"] and "restraining" in table["Foe"]["conditions"]
    assert "grappled" not in {*table["Ana"]["conditions"], *table["Foe"]["conditions"]}
    assert "not grappled" in table.refuses("escape grapple")


def test_a_try_at_the_restraint_says_that_the_free_one_was_passed_over():
    table = wrestled()
    table("escape / 2 / 19")
    assert not has_its_action(table)
    table(table.log.partition("at the grapple: ")[2].splitlines()[0])
    assert has_its_action(table)


@pytest.mark.parametrize("dice", ["18 / 2", "2 / 18"])
def test_the_next_blow_after_a_dodge_warns_that_its_target_has_been_moved(dice):
    table = against("brown bear", f"attack Ana bite dodge / {dice}", "attack Ana claws")
    assert "Ana's Dodge left it 2 yd from Foe: out of reach" in table.warnings
    assert "Dodge left it" in against("brown bear", f"multiattack Ana dodge / {dice}").warnings


def test_a_longer_reach_is_told_that_its_target_is_no_longer_adjacent():
    table = against("hill giant", "attack Ana dodge / 18 / 2", "attack Ana")
    assert "Add far" in table.log and not table.warnings


@pytest.mark.parametrize("lines", [("move 1", "attack Ana"), ("next", "next", "attack Ana"), ("a Ana near",)])
def test_the_step_is_forgotten_once_the_attacker_may_have_closed_it(lines):
    assert "Dodge left it" not in against("brown bear", "attack Ana bite dodge / 18 / 2", *lines).log
