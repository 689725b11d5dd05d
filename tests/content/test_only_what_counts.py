"""Features that must fall on the right roll, weapon or creature, and on no other."""

import pytest

from engine.forecast.moves import moves_of
from tests.table import Table

EVOKER = "pc Wiz class=wizard:17 subclass=evocation hp=80 ac=12 con=10 int=20 init=24"
FIGHTER = "pc Fig class=fighter:9 hp=80 ac=18 str=18 dex=10 wis=10 init=15"
either_edition = pytest.mark.parametrize("rules", ["5e", "5e-2024"])


def fight(*setup, **how):
    return Table(*setup, "add ogre init=5 hp=200", "start", **how)


def taken(table):
    return 200 - table["Ogre"]["hp"]


@either_edition
@pytest.mark.parametrize(("immune", "asked"), [("radiant", False), ("fire", True)])
def test_a_smite_is_not_offered_against_an_immunity(rules, immune, asked):
    paladin = "pc Pal class=paladin:5 hp=40 str=16 cha=14 init=20"
    table = fight(paladin, "arm Pal mace", rules=rules, asking="players")
    table(f"set ogre immune={immune}", "attack ogre mace / 15")
    assert ("Divine Smite" in table.prompt.title) == asked
    if not asked:
        table("4")
        assert "Divine Smite not offered (immune to radiant)" in table.log


@pytest.mark.parametrize(("weapon", "asked"), [("dagger", False), ("dagger silvered", True)])
def test_sneak_attack_is_offered_only_if_the_weapon_gets_through(weapon, asked):
    rogue = "pc Rog class=rogue:5 hp=40 dex=16 init=20"
    table = fight(rogue, f"arm Rog {weapon}", "add werewolf init=1", asking="players")
    table("attack werewolf dagger adv / 15 15")
    assert ("Sneak Attack" in table.prompt.title) == asked


@pytest.mark.parametrize(("level", "asked"), [(4, False), (5, True)])
def test_sneak_attack_is_still_offered_for_its_cunning_strike(level, asked):
    rogue = f"pc Rog class=rogue:{level} hp=40 dex=16 init=20"
    table = fight(rogue, "arm Rog dagger", rules="5e-2024", asking="players")
    table("set ogre immune=piercing", "attack ogre dagger adv / 15 15")
    assert ("Sneak Attack" in table.prompt.title) == asked


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["save Fig wis 10 heroic / 15"], 1),
        (["save Fig wis 10 heroic / 5 / 15"], 0),
        (["save Fig wis 10 heroic=anyway / 15 / 2"], 0),
        (["save Fig wis 10 / 15", "reroll heroic / 2"], 0),
        (["save Fig wis 10 / 15", "amend heroic / 2"], 0),
    ],
)
def test_a_reroll_named_beforehand_spares_a_success(lines, left):
    table = fight(FIGHTER, "set Fig heroic=yes", rules="5e-2024")
    table(*lines)
    assert table["Fig"]["counters"]["heroic-inspiration"] == left


def test_seeking_spell_waits_for_a_miss():
    table = fight("pc Sor class=sorcerer:4 hp=30 cha=18 feats=seeking-spell init=20", rules="5e-2024")
    table("cast fire bolt ogre seeking-spell / 15 / 6")
    assert (taken(table), table["Sor"]["counters"]["sorcery-points"]) == (6, 4)


@either_edition
def test_an_empty_wall_of_fire_is_empowered_once(rules):
    table = fight(EVOKER, rules=rules)
    table("cast wall of fire", "next", "enter ogre wall of fire / =20")
    assert taken(table) == 25
    table("next / =20")
    assert taken(table) == 45


@either_edition
def test_a_wall_of_fire_that_strikes_as_it_appears_is_not_empowered_again(rules):
    table = fight(EVOKER, rules=rules)
    table("cast wall of fire ogre / =20 / 1", "next", "next / =20")
    assert taken(table) == 45


@either_edition
def test_fire_shield_is_empowered_once_however_often_it_is_cast(rules):
    table = fight(EVOKER, rules=rules)
    table("cast fire shield warm", "cast fire shield warm", "next")
    table("attack Wiz greatclub / 15 / =5 / =9", "attack Wiz greatclub / 15 / =5 / =9")
    assert taken(table) == 9 + 5 + 9


@pytest.mark.parametrize(("rules", "feat"), [("5e", "red-ancestor"), ("5e-2024", "fire-affinity")])
@pytest.mark.parametrize(("pick", "damage"), [("warm", 13), ("chill", 9)])
def test_an_affinity_waits_only_for_its_own_type(rules, feat, pick, damage):
    table = fight(
        f"pc Sor class=sorcerer:7 subclass=draconic feats={feat} hp=50 ac=10 cha=18 init=20", rules=rules
    )
    table(f"cast fire shield {pick}", "next", "attack Sor greatclub / 15 / =5 / =9")
    assert taken(table) == damage


def test_a_waiting_bonus_is_for_no_other_spell_and_ends_with_its_own():
    table = fight(EVOKER)
    table("cast wall of fire", "cast fire bolt ogre / 15 / =10")
    assert taken(table) == 15 and "empowered-evocation" in table["Wiz"]["conditions"]
    table("unconc Wiz")
    assert not table["Wiz"]["conditions"]


@either_edition
@pytest.mark.parametrize(("words", "club", "staff"), [("", 8, 4), ("weapon=quarterstaff", 4, 8)])
def test_shillelagh_is_on_one_weapon(rules, words, club, staff):
    table = fight(
        "pc Dru class=druid:4 hp=30 str=10 wis=18 init=20", "arm Dru club,quarterstaff", rules=rules
    )
    table(f"cast shillelagh {words}", "attack ogre club / 15 / 4")
    assert taken(table) == club
    table("attack ogre quarterstaff / 15 / 4")
    assert taken(table) == club + staff


def test_a_monks_larger_die_keeps_shillelaghs_ability():
    table = fight(
        "pc Mo class=monk:17,druid:1 hp=90 str=10 dex=14 wis=20 init=20", "arm Mo club", asking="players"
    )
    table("cast shillelagh", "attack ogre club / 15 / no")
    assert table.prompt.formula == "1d10+5"


@pytest.mark.parametrize(
    ("rules", "level", "stopped"), [("5e", 6, True), ("5e-2024", 5, True), ("5e-2024", 6, False)]
)
def test_only_the_older_globe_stops_a_spell_cast_with_a_higher_slot(rules, level, stopped):
    table = fight(EVOKER, FIGHTER, "add mage init=1", rules=rules)
    table("cast globe of invulnerability inside=Fig")
    table(f"mage: cast fireball Fig level={level}")
    assert (table["Fig"]["hp"] == 80) == stopped


@either_edition
@pytest.mark.parametrize(("words", "hp"), [("/ =25 / 1 / 1", 50), ("sculpt=Fig / =25 / 1", 80)])
def test_sculpt_spells_needs_sight(rules, words, hp):
    table = fight(EVOKER, FIGHTER, rules=rules)
    table("cond Fig invisible", f"cast fireball Fig,ogre {words}")
    assert table["Fig"]["hp"] == hp and "Wiz cannot see Fig" in table.log + table.warnings


@either_edition
def test_a_delayed_blast_is_empowered_as_it_ends(rules):
    table = fight(EVOKER, rules=rules)
    table("cast delayed blast fireball inside=ogre", "unconc Wiz / =40 / 1")
    assert taken(table) == 45 and not table["Wiz"]["conditions"]
    table("cast delayed blast fireball", "unconc Wiz", "next")
    assert not table["Wiz"]["conditions"]


def test_damage_in_a_spells_steps_is_empowered():
    table = fight(EVOKER)
    table("cast prismatic spray ogre / 1 / =30 / 1")
    assert taken(table) == 35


def test_a_summoned_hand_brings_a_reminder_of_the_bonus():
    table = fight(EVOKER)
    table("cast arcane hand")
    assert "Empowered Evocation adds to one of Arcane Hand's damage rolls" in table.log


OWN_SPELLS = """
[spells.lesser-ward]
level = 4
rounds = 10
targets = "1"

[[spells.lesser-ward.conditions]]
condition = "lesser-ward"
effect.triggers = [{ at = "affected", when = ["spell", "base_level <= 1"], do = [{ cancel = true }] }]

[spells.jolt]
level = 1
targets = "1"
do = [{ damage = "(slot + 1)d6", type = "force" }, { save = { ability = "con", damage = ["1d4 cold"] } }]
"""


@pytest.fixture
def own_spells(home):
    (home / "content").mkdir(parents=True)
    (home / "content" / "mine.toml").write_text(OWN_SPELLS)


@pytest.mark.parametrize(("spell", "stopped"), [("burning hands", True), ("fireball", False)])
def test_in_a_spells_condition_base_level_is_the_incoming_spells(own_spells, spell, stopped):
    table = fight(EVOKER, FIGHTER, "add mage init=1")
    table("cast lesser ward Fig", f"mage: cast {spell} Fig level=3")
    assert (table["Fig"]["hp"] == 80) == stopped


def test_a_forecast_weighs_the_damage_in_a_spells_steps(own_spells):
    encounter = fight("pc Ana hp=20 int=16 slots=1,1 spells=jolt").encounter
    ana = next(each for each in encounter.state.creatures.values() if each.name == "Ana")
    moves = moves_of(encounter.referee_for(encounter.state).profile(ana))
    assert [move.worth(1) for move in moves if move.name == "Jolt"] == [7 + 2.5, 10.5 + 2.5]
