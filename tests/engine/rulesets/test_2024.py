"""The 2024 rules, past what the scenarios hold."""

import pytest

from bestiary.challenge import by_budget
from tests.table import Table


@pytest.fixture
def table():
    return Table(
        "pc Ana hp=60 ac=15 init=20 level=5 str=16 dex=14 con=14 skills=athletics",
        "pc Bo hp=60 ac=12 init=15",
        "add Brute hp=100 ac=12 init=10",
        "add Zed hp=100 ac=12 init=5 int=18",
        "start",
        rules="5e-2024",
    )


def roll(table, line):
    return table(line)["rolls"][0]


def told(table):
    return " ".join(table.last["log"])


def test_heavy_does_not_hinder_one_whose_scores_were_never_given(table):
    assert roll(table, "Bo: attack Brute greatsword free / 1")["total"] < 5


def test_a_mastery_goes_by_the_kind_of_weapon(table):
    table('arm Ana "Longsword +1" 1d8 slashing', "set Ana mastery=longsword", "attack Brute / 15 / 4")
    assert "sapped" in table["Brute"]["conditions"]


def test_a_mastery_that_is_named_but_not_had_plays_with_a_warning(table):
    table("attack Brute mace sap / 15 / 4")
    assert "sapped" in table["Brute"]["conditions"]
    assert "no Sap mastery" in table.last["warnings"][0]


def test_graze_has_the_weapons_type(table):
    table("set Ana mastery=greatsword", "set Brute resist=slashing", "attack Brute greatsword / 2")
    assert table["Brute"]["hp"] == 99


def test_slow_and_vex_need_damage(table):
    table("set Ana mastery=club,rapier attacks=2", "set Brute immune=bludgeoning,piercing")
    table("attack Brute club / 15 / 1", "attack Brute rapier / 15 / 1")
    assert not table["Brute"]["conditions"]


def test_a_hit_tells_of_cleave_and_an_amendment_plays_it(table):
    table("set Ana mastery=greataxe attacks=2", "attack Brute greataxe / 15 / 7")
    assert "amend cleave=Zed" in told(table)
    table("amend cleave=Zed / 15 / 5")
    assert (table["Brute"]["hp"], table["Zed"]["hp"]) == (90, 95)
    table("attack Brute greataxe / 15 / 7")
    assert "cleave" not in told(table)
    assert table("amend cleave=Zed / 15 / 5")["warnings"]


def test_a_blowgun_adds_no_modifier_and_a_fist_does(table):
    table("attack Brute blowgun / 15", "attack Zed unarmed / 15")
    assert (table["Brute"]["hp"], table["Zed"]["hp"]) == (99, 96)


def test_help_is_first_aid_to_the_dying_and_needs_training_on_a_check(table):
    assert not table("do help Bo athletics")["warnings"]
    assert table("do help Bo stealth free")["warnings"]
    table("Bo 60", "do help Bo free / 10")
    assert table["Bo"]["status"] == "stable"


def test_help_with_a_skill_waits_for_that_check(table):
    table("do help Bo athletics")
    assert roll(table, "Bo: attack Brute +0 1d4 fire free / 2")["faces"] == [2]
    assert roll(table, "check Bo stealth 10 / 2")["faces"] == [2]
    assert roll(table, "check Bo athletics 10 / 2 15")["faces"] == [2, 15]
    assert "helped" not in table["Bo"]["conditions"]


def test_help_with_a_tool_serves_a_skill_check_that_uses_it(table):
    table("do help Bo thieves-tools")
    assert roll(table, "check Bo sleight-of-hand 10 tool=thieves-tools / 2 15")["faces"] == [2, 15]


def test_help_against_a_foe_serves_any_ally(table):
    table("do help Ana Brute")
    assert roll(table, "Bo: attack Brute +0 1d4 fire free / 2 3")["total"] == 3


@pytest.mark.parametrize(("whom", "dc"), [("", 15), ("Brute", 15), ("Zed", 18)])
def test_influence_is_against_15_or_the_intelligence_score(table, whom, dc):
    assert roll(table, f"do influence {whom} intimidation / 10")["dc"] == dc


def test_hiding_ends_with_a_spoken_spell_or_a_search_that_meets_it(table):
    table("do hide / 14", "cast light free")
    assert "invisible" not in table["Ana"]["conditions"]
    table("do hide free / 14", "Brute: do search free / 16")
    assert "invisible" not in table["Ana"]["conditions"]


def test_underwater_spares_a_piercing_weapon_and_a_swimmer(table):
    table("cond Ana submerged")
    assert roll(table, "attack Brute mace free / 5 2")["total"] == 8
    assert roll(table, "attack Brute spear free / 2")["total"] == 8
    table("set Ana swim=30", "Ana 10 fire")
    assert table["Ana"]["hp"] == 55
    assert roll(table, "attack Brute mace free / 2")["total"] == 8


def test_burning_hurts_until_its_bearer_drops_prone(table):
    table("cond Bo burning", "next / 3")
    assert table["Bo"]["hp"] == 57
    table("escape")
    assert list(table["Bo"]["conditions"]) == ["prone"]


def test_heroic_inspiration_does_not_return_with_a_rest(table):
    table("set Ana heroic=yes", "check Ana str 15 heroic / 2 / 3", "end", "rest long")
    assert table["Ana"]["counters"]["heroic-inspiration"] == 0
    assert table("set Ana heroic=yes") and table["Ana"]["counters"]["heroic-inspiration"] == 1


def test_each_hit_die_heals_at_least_1(table):
    table("set Ana con=4 hp=10", "end", "rest short Ana 2 / 1 / 8")
    assert table["Ana"]["hp"] == 16


def test_an_allys_space_costs_no_more_than_the_floor(table):
    table("place Ana @a1", "place Bo @b1", "move @b1 @c1")
    assert table["Ana"]["movement"] == 20


@pytest.mark.parametrize(
    ("ratings", "word"), [(["5"], "low"), (["6"], "moderate"), (["8", "2"], "high"), (["9"], "over high")]
)
def test_difficulty_is_plain_xp_against_the_budgets(ratings, word):
    assert by_budget([5] * 4, ratings).word == word


def test_a_called_hit_can_cleave(table):
    table("set Ana mastery=greataxe", "hit Brute 20 9 greataxe", "amend cleave=Zed / 15 / 5")
    assert "Zed takes 5 slashing" in table.log
