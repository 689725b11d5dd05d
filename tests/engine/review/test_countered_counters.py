"""A spell that survives a duel of counterspells keeps the credit for what it does."""

from engine.review.deeds import Chronicle
from tests.table import Table


def test_damage_is_the_spells_and_not_that_of_the_counterspell_that_saved_it():
    table = Table(
        "pc Wiz class=wizard:9 int=18 hp=90 init=1 spells=counterspell", "add mage init=20", "start"
    )
    table.encounter.asking = "players"
    table("cast fireball Wiz 20", "yes", "yes", "failure")
    deeds = Chronicle(table.encounter.history, for_players=False).turns[-1].deeds
    assert [(each.name, bool(each.damage)) for each in deeds] == [
        ("Fireball", True),
        ("Counterspell", False),
        ("Counterspell", False),
    ]
