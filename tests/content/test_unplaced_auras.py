"""With no map, an aura that changes rolls asks who is in it."""

from tests.table import Table

ASKS = 'With no map, say who is in it: enter WHO "aura of authority"'
BAND = "pc Ana hp=90 ac=15 init=1", 'add "hobgoblin captain" name=Cap init=20', "add 2 goblin init=10"


def test_an_aura_asks_at_the_start_and_once_a_round_until_someone_is_in_it():
    table = Table(*BAND, "start", rules="5e-2024")
    assert ASKS in table.log
    asked = [ASKS in "\n".join(table("next")["log"]) for _ in range(5)]
    assert asked == [True, False, False, False, True]
    table('enter g1 "aura of authority"', "attack Ana")
    assert "adv (in aura of authority)" in table.log
    assert not any(ASKS in "\n".join(table("next")["log"]) for _ in range(5))


def test_an_aura_on_the_map_asks_nothing():
    assert "no map" not in Table(*BAND, "place Cap @a1", "start", rules="5e-2024").log


def test_an_aura_that_is_offered_at_the_roll_asks_nothing():
    table = Table("pc Pal class=paladin:10 cha=16 init=20", "pc Ana init=10", "add ogre", "start")
    assert "no map" not in table.log
