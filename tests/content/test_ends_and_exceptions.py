"""When an effect ends, when it does not, and whom a feature may not take."""

import pytest

from tests.content.martial import ROUND, dealt, fight, has
from tests.table import Table

both_editions = pytest.mark.parametrize("rules", ["5e", "5e-2024"])


def hunter(rules):
    lines = ("add Orc blank hp=50 ac=12 init=1",)
    return fight("class=ranger:5 feats=horde-breaker dex=16", *lines, weapons="longbow", rules=rules)


@both_editions
@pytest.mark.parametrize(("second", "warned"), [("Brute", True), ("Orc", False)])
def test_horde_breaker_needs_a_different_creature(rules, second, warned):
    table = hunter(rules)
    table("attack Brute / 2", f"use horde-breaker {second} / 2")
    assert ("the target must be" in table.warnings) == warned


@pytest.mark.parametrize(("rules", "warned"), [("5e", False), ("5e-2024", True)])
def test_only_the_2024_horde_breaker_bars_everyone_attacked_this_turn(rules, warned):
    table = hunter(rules)
    table("attack Brute / 2", "attack Orc / 2", "use horde-breaker Brute / 2")
    assert bool(table.warnings) == warned


@both_editions
def test_horde_breaker_forgets_the_last_turns_targets(rules):
    table = hunter(rules)
    table("attack Brute / 2", *ROUND, "next", "attack Orc / 2", "use horde-breaker Brute / 2")
    assert not table.warnings


@both_editions
def test_magic_weapon_is_for_whatever_is_wielded_but_not_for_fists(rules):
    table = fight("class=wizard:5 str=10 dex=10", "Ana: cast magic weapon Ana", rules=rules)
    assert dealt(table, "attack Brute unarmed / 15") == 1 and table.roll["total"] == 18
    assert dealt(table, "attack Brute +5 1d8 slashing free / 15 / 3") == 4


@pytest.mark.parametrize(("weapons", "warned"), [("", True), ("dagger", False)])
def test_true_strike_needs_a_weapon(weapons, warned):
    table = fight("class=wizard:1 int=16", weapons=weapons, rules="5e-2024")
    table("cast true strike Brute / 2")
    assert ("needs a weapon" in table.warnings) == warned


@both_editions
@pytest.mark.parametrize(("armor", "kept"), [("leather", False), ("none", True), ("shield", True)])
def test_donning_armour_ends_mage_armor(rules, armor, kept):
    table = fight("class=wizard:1 dex=10", "Ana: cast mage armor Ana", rules=rules)
    table(f"wear Ana {armor}")
    assert has(table, "Ana", "mage-armor") == kept


@pytest.mark.parametrize(
    ("rules", "armor", "kept", "warned"),
    [("5e-2024", "plate", False, False), ("5e-2024", "hide", True, False), ("5e", "plate", True, True)],
)
def test_donning_heavy_armour_ends_a_2024_rage_and_spoils_a_2014_one(rules, armor, kept, warned):
    table = fight("class=barbarian:3", rules=rules)
    table("use rage", f"wear Ana {armor}")
    assert (has(table, "Ana", "raging"), bool(table.warnings)) == (kept, warned)


@both_editions
def test_the_revived_have_what_has_not_run_out(rules):
    table = fight("class=cleric:5", "Bo: cast mage armor Bo", rules=rules)
    table("cond Bo poisoned 10", "cond Bo blinded 1", "cond Bo deafened save=con:15", "kill Bo")
    table("next", "next")
    assert "blinded" not in table.log
    assert not table["Bo"]["conditions"]
    table("cast revivify Bo")
    assert set(table["Bo"]["conditions"]) - {"prone"} == {"mage-armor", "poisoned", "deafened"}


@both_editions
@pytest.mark.parametrize(("lapse", "kept"), [("note nothing", True), ("unconc Ana", False)])
def test_haste_outlasts_a_death_while_its_caster_concentrates(rules, lapse, kept):
    table = fight("class=wizard:5", rules=rules)
    table("cast haste Bo", "kill Bo", lapse, "Brute: cast revivify Bo")
    assert set(table["Bo"]["conditions"]) - {"prone"} == ({"hasted"} if kept else set())


def test_death_ends_a_hold_and_a_domination():
    table = fight("class=wizard:9 int=18")
    table("set Brute type=humanoid", "cast dominate person Brute / 1 1", "Bo: grapple Brute / 20 / 1")
    assert table["Brute"]["side"] == "party" and has(table, "Brute", "grappled")
    table("kill Brute")
    assert table["Brute"]["side"] == "foes" and not has(table, "Brute", "grappled")


@both_editions
@pytest.mark.parametrize("parting", ["release", "kill Bo", "Bo: free Bo / 20"])
def test_an_attached_darkmantle_has_no_speed(rules, parting):
    table = fight("", "add darkmantle init=30", rules=rules)
    table("attack Bo crush / hit")
    assert table["Darkmantle"]["speed"] == 0 and "falls" not in table.log
    table(parting)
    assert table["Darkmantle"]["speed"] == 10


@pytest.mark.parametrize("picks", ["daze", "trip,daze"])
def test_a_pick_that_a_feature_lacks_is_named_as_that(picks):
    table = fight("class=rogue:7 dex=16", weapons="rapier", rules="5e-2024")
    told = table.refuses(f"attack Brute adv cunning={picks}")
    assert told == 'Cunning Strike has no "daze" here. Choose trip, poison or withdraw.'
    table("attack Brute adv cunning=Ana")


@pytest.mark.parametrize("monster", ["giant crab", "crocodile"])
def test_one_that_a_reaction_to_its_hit_kills_holds_nobody(monster):
    warlock = 'pc Ana class=warlock:3 hp=90 ac=5 cha=16 spells="hellish rebuke" reactions=always'
    table = Table(warlock, f"add {monster} name=Beast hp=1", "Beast: attack Ana / 15")
    assert table["Beast"]["status"] == "dead" and not table["Ana"]["conditions"]
