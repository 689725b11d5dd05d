"""A feature that was passed at its offer, and is then asked for after all."""

import pytest

from tests.content.martial import fight, has, offered

SORCERER = "class=sorcerer:5 cha=16 feats=careful-spell,heightened-spell,empowered-spell"
MONK = "class=monk:17 subclass=open-hand dex=16 wis=16"
ORC = "add Orc blank hp=50 ac=12 init=1"


@pytest.mark.parametrize("line", ["Ana: superior", "amend superior=Ana", "Ana: superior=Orc"])
def test_a_late_strike_at_another_creature_does_not_fall_on_its_owner(line):
    table = fight("class=ranger:11 subclass=hunter dex=16", ORC, weapons="longbow", rules="5e-2024")
    table("cast hunters mark Brute", "attack Brute / 15 / 4 / 4", f"{line} / 3")
    assert (table["Ana"]["hp"], table["Orc"]["hp"]) == (100, 47)


def test_a_late_careful_spell_spares_the_friends_in_it():
    table = fight(SORCERER)
    table("cast burning hands Brute,Bo / 4 4 4 / 1 / 1", "Ana: careful")
    assert table["Bo"]["hp"] == 34


def test_a_sorcerer_may_still_be_careful_of_herself():
    table = fight(SORCERER)
    table("cast burning hands Ana,Bo careful=Ana / 4 4 4")
    assert table["Ana"]["hp"] == 94


def test_a_late_heightened_spell_is_on_its_target():
    table = fight(SORCERER, "set Brute type=humanoid")
    table("cast hold person Brute / 20", "Ana: heightened / 1")
    assert has(table, "Brute", "paralyzed")


def test_a_late_frenzy_spends_no_second_rage():
    table = fight("class=barbarian:3 subclass=berserker")
    table("use rage", "Ana: frenzy")
    assert has(table, "Ana", "frenzied") and table["Ana"]["counters"]["rage"] == 2 and not table.warnings


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_quivering_palm_straight_after_the_hit_sets_it_up_and_later_ends_it(rules):
    table = fight(MONK, rules=rules)
    table("attack Brute unarmed / 15 / 1", "Ana: quivering")
    assert has(table, "Brute", "quivering")
    table("Ana: quivering Brute")
    assert not has(table, "Brute", "quivering")


@pytest.mark.parametrize(("answer", "quivers"), [("no", False), ("Quivering Palm", True)])
def test_naming_one_of_several_offers_later_does_not_ask_the_others_again(answer, quivers):
    table = fight(MONK, asking="players")
    table("attack Brute unarmed", "15", answer, "5", "amend stunning")
    assert not table.encounter.paused and "stunning-strike" in offered(table)
    assert has(table, "Brute", "quivering") == quivers


def test_an_amendment_takes_no_dice_from_a_line_that_was_undone():
    table = fight("str=10", weapons="longsword", asking="players")
    table("attack Brute", "15", "8", "undo")
    table("attack Brute longsword", "2", "amend bonus=10")
    assert table.prompt.sides == (8,)


@pytest.mark.parametrize(("line", "warned"), [("attack Ana greatclub / 18", True), ("Ana 9", False)])
def test_deflect_missiles_against_a_melee_attack_is_warned_of(line, warned):
    table = fight("class=monk:3 dex=16", "add ogre init=30")
    table(line, "Ana: deflect")
    assert ("only for a ranged" in table.warnings) == warned


@pytest.mark.parametrize(
    ("keys", "line", "chance"),
    [
        ("heroic=yes dex=10", "check Ana dex 11 heroic", 0.75),
        ("heroic=yes dex=10", "check Ana dex 11 adv heroic", 0.875),
        ("class=sorcerer:3 cha=16 feats=seeking-spell", "cast fire bolt Brute seeking", 0.91),
    ],
)
def test_the_odds_keep_a_reroll_for_a_failure(keys, line, chance):
    odds = fight(keys, rules="5e-2024")(f"odds {line}")["odds"]
    assert odds.get("success", odds.get("hit")) == pytest.approx(chance)


def test_the_odds_say_that_they_leave_out_damage_thrown_again():
    table = fight(SORCERER)
    table("odds cast fire bolt Brute empowered")
    assert "Empowered Spell is not in the mean damage" in table.log


def test_hellish_rebuke_is_offered_with_its_dice():
    table = fight("class=warlock:5 cha=16 spells=hellish-rebuke", "add ogre init=30", asking="players")
    table("hit Ana 20 9")
    assert "4d10 fire" in table.prompt.title


@pytest.mark.parametrize(
    ("defence", "damage", "before", "after"),
    [
        ("resist=slashing", "26 slashing", 13, 6),
        ("vuln=slashing", "11 slashing", 22, 10),
        ("resist=fire", "16 slashing 8 fire", 20, 10),
        ("immune=fire", "16 slashing 8 fire", 16, 8),
    ],
)
def test_an_offer_shows_the_damage_that_would_be_taken(defence, damage, before, after):
    for answer, taken in (("no", before), ("yes", after)):
        table = fight(f"class=rogue:5 {defence}", asking="players")
        table(f"Brute: hit Ana 20 {damage}")
        assert f"{before} → {after} damage" in table.prompt.title
        assert table(answer) and table["Ana"]["hp"] == 100 - taken


def test_no_reaction_is_offered_against_damage_that_would_do_nothing():
    table = fight("class=rogue:5 immune=slashing", asking="players")
    table("Brute: hit Ana 20 9 slashing")
    assert not table.encounter.paused


def test_a_feature_passed_at_initiative_can_be_added():
    table = fight("class=monk:2 dex=16", "Ana 10", rules="5e-2024")
    table("amend uncanny / 3")
    assert table["Ana"]["hp"] == 95
