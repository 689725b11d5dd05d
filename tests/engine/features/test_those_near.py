"""A trigger that strikes all who are near, where there is no map to say who is."""

from tests.table import Table

SPORES = """
[[features.spores.triggers]]
at = "damaged"
do = [{ damage = "3", type = "poison", to = "others", within = 10 }]

[[features.flare.triggers]]
at = "damaged"
choice = true
do = [{ damage = "4", type = "fire", to = "others", within = 10 }]
"""


def test_the_reminder_says_how_to_name_those_who_are_near(fight):
    table = fight(SPORES, "set Brute feats=spores", "Brute 5")
    assert "To play it: amend spores=WHO" in table.log
    table("amend spores=Ana")
    assert [table[name]["hp"] for name in ("Ana", "Bo", "Brute")] == [37, 40, 195]
    assert "To play it" not in table.log


def test_after_a_choice_its_owner_takes_it_and_any_other_is_struck(fight):
    table = fight(SPORES, "set Brute feats=flare", "attack Brute flare=Brute / 15 / 1")
    assert "amend flare=WHO" in table.log and table["Brute"]["hp"] == 196
    table("amend flare=Ana,Bo")
    assert [table[name]["hp"] for name in ("Ana", "Bo", "Brute")] == [36, 36, 196]


def test_a_stat_blocks_burst_is_named_in_the_same_way():
    table = Table("pc Ana hp=30 init=20", "add magma mephit init=5", "start", "magma 30")
    table("amend death-burst=Ana")
    assert table["Ana"]["hp"] < 30
