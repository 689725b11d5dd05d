"""A script keeps its order, so a legendary action after `next` is part of the new turn."""

from tests.table import Table

BURST, LATE = "Drg: use freezing Fig / =7 / 1", "play it before next"


def fight():
    party = "pc Wiz hp=90 init=20", "pc Fig hp=90 con=10 init=15"
    return Table(*party, 'add "adult white dragon" name=Drg init=1', "start", rules="5e-2024")


def test_an_effect_that_outlasts_the_turn_just_begun_is_told_of():
    table = fight()
    table("next", BURST)
    assert LATE in table.log


def test_before_next_the_effect_ends_with_the_coming_turn():
    table = fight()
    table(BURST)
    assert LATE not in table.log
    table("next", "next")
    assert not table["Fig"]["conditions"]


def test_nothing_is_said_once_the_creature_has_acted():
    table = fight()
    table("next", "do dodge", BURST)
    assert LATE not in table.log
