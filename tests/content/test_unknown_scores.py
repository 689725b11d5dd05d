import pytest

from engine.play.preview import preview
from tests.content.martial import fight
from tests.table import Table


@pytest.mark.parametrize("answer", ["18", "+4", "4"])
def test_a_score_is_asked_for_once_and_the_die_is_kept(answer):
    table = fight("class=rogue:7", asking="players")
    table("save Ana dex 15")
    assert table.prompt.formula == "d20+3+Dex"
    table("10")
    assert "Dexterity" in table.prompt.title
    assert table(answer) and table.roll["total"] == 17
    assert table("save Ana dex 15 / 9") and table.roll["total"] == 16
    assert "dex" not in table.encounter.state.creatures[1].sheet.unknown_scores


def test_a_total_needs_no_score_and_nor_does_a_script():
    assert fight("class=rogue:7", asking="players")("save Ana dex 15 / =17")["rolls"][0]["total"] == 17
    assert fight("class=rogue:7")("save Ana dex 15 / 10")["rolls"][0]["total"] == 13


def test_a_wild_answer_is_refused_and_the_roll_still_waits():
    table = fight("class=rogue:7", asking="players")
    table("save Ana dex 15 / 10")
    assert "Give a score" in table.refuses("180")
    assert table("18") and table.roll["total"] == 17


def test_a_rogue_is_asked_for_dexterity_and_the_dice_typed_ahead_are_kept():
    table = fight("class=rogue:1", weapons="rapier", asking="players")
    table("attack Brute sneak / 10 / 4 / 5")
    assert "Dexterity" in table.prompt.title
    assert table("16") and table["Brute"]["hp"] == 188


def test_a_features_own_number_is_asked_for():
    table = fight("class=paladin:6 subclass=devotion wis=10", asking="players")
    table("save Ana wis 15 / 10")
    assert "Charisma" in table.prompt.title
    assert table("18") and table.roll["total"] == 17
    table("pc Cy class=paladin:3 subclass=devotion init=1", "Cy: use sacred-weapon", "16")
    assert "+3 to hit" in table.log


def test_no_chance_is_shown_from_an_unknown_score():
    table = fight("class=rogue:7", weapons="rapier", asking="players")
    assert preview(table.encounter, "attack Brute").text.endswith("d20+3+Dex vs AC 12")
    table("set Ana dex=18")
    assert "80%" in preview(table.encounter, "attack Brute").text


def test_a_character_with_no_weapon_is_asked_for_its_bonus_once():
    table = fight("class=rogue:1", asking="players")
    table("attack Brute sneak / 10")
    assert "bonus to hit" in table.prompt.title
    assert table("+7", "8", "3") and (table.roll["total"], table["Brute"]["hp"]) == (17, 189)
    assert table("attack Brute free / 2") and table.roll["total"] == 9


def test_odds_say_what_they_assume():
    table = fight("class=rogue:7", weapons="rapier")
    assert table("odds attack Brute") and "Ana's dex is unknown" in table.log


def stated(weapon, sheet="class=fighter:5", asking="players"):
    table = Table(f"pc Ana {sheet} level=5 init=20 mastery={weapon.split()[0]}", rules="5e-2024")
    table(
        f"arm Ana {weapon} hit=7", "add Brute blank hp=50 ac=15 con=10 init=2", "add Lout blank hp=50 ac=15"
    )
    table("start")
    table.encounter.asking = asking
    return table


def test_graze_with_a_sheets_own_numbers_asks_for_strength_on_a_miss():
    table = stated("greatsword 2d6+4 slashing")
    assert "65% to hit" in preview(table.encounter, "attack Brute").text
    table("attack Brute / 15 / 1 1")
    assert table["Brute"]["hp"] == 44
    table("attack Brute / 2")
    assert "Strength" in table.prompt.title and "Graze" in table.prompt.title
    assert table("+4") and table["Brute"]["hp"] == 40


def test_topple_asks_for_strength_before_its_dc_is_set():
    table = stated("maul 2d6+4 bludgeoning")
    table("attack Brute / 15 / 1 1", "18")
    assert "vs DC 15" in table.log


@pytest.mark.parametrize(("sheet", "asking"), [("", "players"), ("class=fighter:5", "script")])
def test_where_nobody_is_asked_a_mastery_says_what_it_lacks(sheet, asking):
    table = stated("greatsword 2d6+4 slashing", sheet, asking)
    table("attack Brute / 2")
    assert "Graze takes Ana's Strength for 10. To give it: set Ana str=N" in table.log
    table("set Ana str=18", "attack Brute / 2")
    assert table["Brute"]["hp"] == 46 and "for 10" not in table.log


def test_a_cleave_with_a_sheets_own_numbers_asks_for_the_modifier_that_it_leaves_out():
    table = stated("greataxe 1d12+4 slashing")
    table("attack Brute cleave=Lout / 15 / 5 / 15 / 5", "18")
    assert (table["Brute"]["hp"], table["Lout"]["hp"]) == (41, 45)


def test_a_cleave_asks_even_if_only_totals_to_hit_were_called():
    table = stated("greataxe 1d12+4 slashing")
    table("hit Brute 20 9", "amend cleave=Lout / =20 / 5")
    assert "Strength" in table.prompt.title
    assert table("18") and table["Lout"]["hp"] == 45


@pytest.mark.parametrize(("sheet", "asking"), [("", "players"), ("class=fighter:5", "script")])
def test_where_nobody_is_asked_a_cleave_says_what_it_lacks(sheet, asking):
    table = stated("greataxe 1d12+4 slashing", sheet, asking)
    table("attack Brute cleave=Lout / 15 / 5 / 15 / 5")
    assert "set Ana str=N" in table.log
    table("undo", "set Ana str=18", "attack Brute cleave=Lout / 15 / 5 / 15 / 5")
    assert table["Lout"]["hp"] == 45 and "str=N" not in table.log


def test_a_jump_says_what_it_assumes():
    assert "unknown Strength" in fight("class=rogue:1")("jump Ana long")["log"][0]


def test_a_feature_that_adds_a_score_to_damage_asks_for_it():
    table = fight("class=warlock:2 feats=agonizing-blast", asking="players")
    table("cast eldritch blast Brute / =20 / 5", "14")
    assert "Charisma" in table.prompt.title
    assert table("18") and table["Brute"]["hp"] == 191


def test_an_armour_class_that_a_feature_makes_of_a_score_asks_for_it():
    table = Table("pc Ana class=barbarian:3 dex=14 hp=30", "add ogre", asking="players")
    table("Ogre: attack Ana / 7")
    assert "Constitution" in table.prompt.title
    assert table("16") and (table.roll["dc"], table.roll["outcome"]) == (15, "miss")
