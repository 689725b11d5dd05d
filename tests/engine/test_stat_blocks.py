"""SRD stat blocks, played through commands."""

import pytest

from bestiary import srd
from engine.play.machine import Done
from engine.record.sheet import Sheet
from engine.text import quote
from saves import library
from tests.table import Table

PARTY = ("pc Ana hp=200 ac=15 init=20", "pc Bo hp=200 ac=12 init=15")


def against(monster, *lines, init=25, **settings):
    """The monster is Mob."""
    return Table(*PARTY, f"add {quote(monster)} init={init} name=Mob", "start", *lines, **settings)


def targets(table):
    return [line.split()[2] for line in table.last["log"] if " attacks " in line[:14]]


def test_every_action_of_every_monster_can_be_used(sample):
    table = Table("pc Ana hp=900 ac=1 init=20", "pc Bo ac=30 init=15", "start")
    start = table.encounter.history.cursor.head
    for name in sample(srd.monster_names(), 30):
        table.encounter.submit(f"add {quote(name)} init=1 name=Mob")
        for action in srd.monster(name).actions:
            for routine in range(1, len(action.routines) + 1) or [1]:
                whom = "wolf" if any(step.form for step in action.do) else "Ana,Bo"
                result = table.encounter.submit(f"Mob: use {quote(action.name)} {whom} routine={routine}")
                assert isinstance(result, Done), (name, action.name, result)
                assert any(getattr(event, "tone", "") == "action" for event in result.events)
                table.encounter.submit("undo")
        table.encounter.go_to(start)


def test_a_multiattack_takes_a_target_for_each_attack_and_the_last_takes_the_rest():
    table = against("troll", "use multiattack Ana,Bo,Ana")
    assert (targets(table), table.warnings) == (["Ana", "Bo", "Ana"], "")
    table("undo", "use multiattack Ana,Bo")
    assert targets(table) == ["Ana", "Bo", "Bo"]


def test_a_target_too_many_warns():
    assert "no attack left for Ana" in against("owlbear", "use multiattack Ana,Bo,Ana").warnings


def test_an_attack_left_over_by_a_kill_is_still_paid_for():
    table = against("owlbear", "add Rat hp=1 ac=1 init=1", "use multiattack Rat / 10")
    assert "left for another target" in table.log
    assert table("attack Ana claws")["warnings"] == []
    assert "no action left" in table("attack Ana claws")["warnings"][0]


def test_the_gm_picks_a_routine_and_a_script_is_told_of_the_others():
    assert "routine=2 Frightful Presence" in against("adult red dragon", "use multiattack Ana").log
    table = against("adult red dragon", "use multiattack Ana routine=2 / 1")
    assert "frightened" in table["Ana"]["conditions"]
    assert len(against("adult red dragon", "use multiattack Ana", asking="none").prompt.choices) == 2


def test_two_hands_pick_the_versatile_damage():
    assert against("guard", "attack Ana spear two-handed / 15 / 8")["Ana"]["hp"] == 191


def test_a_charge_is_offered_once_and_brings_its_damage_and_its_save():
    table = against("boar", "attack Ana tusk / 15 / 2")
    assert (table["Ana"]["hp"], table.log.count("straight toward")) == (197, 1)
    table("amend charge / 4 / 1")
    assert (table["Ana"]["hp"], table["Ana"]["conditions"]) == (193, {"prone": 1})


def test_a_charge_is_not_offered_with_another_attack():
    assert "straight toward" not in against("unicorn", "attack Ana hooves / 15").log


def test_a_save_follows_a_hit_and_is_repeated_as_turns_end():
    table = against("ghoul", "attack Ana claws / 15 / 1 1 / 2")
    assert "paralyzed" in table["Ana"]["conditions"]
    table("next", "next / 15")
    assert "paralyzed" not in table["Ana"]["conditions"]


def test_a_grapple_is_escaped_against_its_dc():
    table = against("giant constrictor snake", "attack Ana constrict / 15", "next", "escape / 15")
    assert (table.roll["dc"], set(table["Ana"]["conditions"])) == (16, {"grappled", "restrained"})
    table("escape / 16")
    assert table["Ana"]["conditions"] == {}


def test_a_dragons_breaths_share_one_recharge():
    table = against("young gold dragon", 'use "fire breath" Ana', "next", "next", "next / 4")
    table('use "weakening breath" Ana')
    assert "left" in table.warnings


def test_uses_a_day_run_out_and_come_back_with_a_long_rest():
    table = against("dretch", "use fetid Ana")
    assert table["Mob"]["counters"]["fetid-cloud"] == 0
    table("end", "rest long all")
    assert table["Mob"]["counters"]["fetid-cloud"] == 1


def test_legendary_actions_are_offered_as_far_as_they_can_be_paid_for():
    table = against("adult red dragon", "Mob: use wing Ana", "next", init=1)
    assert "(1 left): Detect, Tail Attack." in table.log
    table("next")
    assert table["Mob"]["counters"]["legendary"] == 3


@pytest.mark.parametrize(
    ("monster", "attack", "left"), [("adult red dragon", "tail", 2), ("lich", "paralyzing touch", 1)]
)
def test_out_of_turn_an_attack_is_used_as_its_legendary_action(monster, attack, left):
    table = against(monster, f"Mob: use {attack} Ana", init=1)
    assert (table["Mob"]["counters"]["legendary"], table.warnings) == (left, "")


def test_legendary_resistance_is_offered_and_never_spent_unasked():
    table = against("adult red dragon", "save Mob wis 25 stunned / 2", init=1)
    assert table.last["offers"] == [{"who": "Mob", "reaction": "legendary-resistance", "taken": False}]
    assert table["Mob"]["counters"]["legendary-resistance"] == 3
    table("amend legendary-resistance")
    assert (table["Mob"]["counters"]["legendary-resistance"], table["Mob"]["conditions"]) == (2, {})


@pytest.mark.parametrize(("option", "hp"), [("", 42), ("silvered", 39), ("magical", 39)])
def test_silver_and_magic_get_past_a_resistance(option, hp):
    assert against("wight", f"attack Mob +5 6 slashing {option} / 15", init=1)["Mob"]["hp"] == hp


def test_magic_resistance_helps_only_against_magic():
    assert len(against("imp", "cast bane Mob", init=1).roll["faces"]) == 2
    assert len(against("imp", "save Mob cha 10", init=1).roll["faces"]) == 1


def test_fire_stops_regeneration_for_one_turn():
    table = against("troll", "Mob 30 fire", "next", "next", init=1)
    assert table["Mob"]["hp"] == 54
    table("next", "next", "next")
    assert table["Mob"]["hp"] == 64


def test_a_troll_at_0_hp_gets_up_again():
    table = against("troll", "Mob 500 slashing", "Mob 9", "Mob 9", "Mob 9", init=1)
    assert (table["Mob"]["status"], table["Mob"]["death_saves"]["failures"]) == ("down", 0)
    table("next", "next")
    assert (table["Mob"]["status"], table["Mob"]["hp"], table.last["rolls"]) == ("up", 10, [])


def test_a_troll_that_is_burnt_with_no_fight_on_has_no_turn_to_wait_for():
    assert against("troll", "Mob 90", "end", "Mob 1 fire", init=1)["Mob"]["status"] == "dead"


def test_other_regeneration_needs_a_hit_point():
    assert against("oni", "Mob 110", init=1)["Mob"]["status"] == "dead"
    table = against("oni", "set Mob death_saves=yes", "Mob 110", "next", "next / 10", init=1)
    assert (table["Mob"]["hp"], table["Mob"]["status"]) == (0, "down")


def test_undead_fortitude_is_a_save_that_radiance_and_criticals_deny():
    table = against("zombie", "Mob 20", "Mob 5 / 7", init=1)
    assert (table["Mob"]["hp"], table.roll["dc"], "Undead Fortitude" in table.log) == (1, 10, True)
    for blow in ("Mob 1 radiant", "attack Mob +5 1 slashing / 20"):
        assert table(blow)["state"]["creatures"]["Mob"]["status"] == "dead"
        table("undo")


def test_pack_tactics_reminds_until_the_gm_says_that_an_ally_is_near():
    table = against("kobold", "attack Ana dagger / 3")
    assert "ally-near" in table.log
    table("amend ally-near / 18")
    assert table.roll["outcome"] == "hit"


def test_an_aura_comes_up_once_as_an_enemys_turn_starts():
    table = Table(*PARTY, "add 3 ghast init=1", "start")
    assert table.log.count("Stench:") == 1
    table("next", "next")
    assert "Stench" not in table.log


@pytest.mark.parametrize(
    ("attack", "offered"),
    [("/ 9", True), ("/ 10", True), ("/ 11", False), ("/ 8", False), ("ranged / 9", False), ("/ 20", False)],
)
def test_a_parry_is_offered_only_when_it_would_turn_a_melee_hit(attack, offered):
    offers = against("knight", f"attack Mob +9 1 {attack}", init=1).last["offers"]
    assert [each["reaction"] for each in offers] == ["parry"] * offered


def test_a_parry_turns_the_hit_and_costs_the_reaction():
    table = against("knight", "attack Mob +9 5 parry / 10", init=1)
    assert (table.roll["outcome"], table.roll["dc"], table["Mob"]["counters"]["reaction"]) == ("miss", 20, 0)
    assert table("attack Mob +9 5 / 10")["offers"] == []


def test_nobody_parries_what_they_cannot_see():
    assert not against("knight", "cond Mob blinded", "attack Mob +9 1 / 9 9", init=1).last["offers"]


def test_frightful_presence_is_faced_only_once_a_day():
    table = against(
        "adult red dragon", "pc Cy hp=9 init=1", "use frightful Ana,Bo / 20 / 1", "uncond Bo frightened"
    )
    assert [roll["who"] for roll in table("use frightful party")["rolls"]] == ["Cy"]
    assert "Ana is immune" in table.log
    assert len(table("use frightful party ignore=immunity")["rolls"]) == 3
    assert len(table('add "adult red dragon" init=1', "Adult: use frightful party")["rolls"]) == 3
    assert len(table("end", "rest long", "Mob: use frightful party")["rolls"]) == 3


def test_only_those_who_saved_are_immune_to_a_stench():
    table = against("ghast", "use stench Ana,Bo / 20 / 1")
    assert [roll["who"] for roll in table("use stench Ana,Bo")["rolls"]] == ["Bo"]


def test_what_is_not_understood_is_shown_without_the_damage_that_was_dealt():
    assert "Bites: If the target is killed" in against("gibbering mouther", "use bites Ana / 15").log


@pytest.mark.parametrize("metal", ["bronze", "gold", "silver"])
def test_three_adult_dragons_can_change_shape(metal):
    assert "form=MONSTER" in against(f"adult {metal} dragon", "use change shape").log
    assert against(f"adult {metal} dragon", "use change shape wolf")["Mob"]["form"] == "Wolf"


def test_an_imported_offshoot_leaves_a_short_name_to_the_built_in_monster():
    library.add([Sheet("Goblin Boss"), Sheet("Kobra")])
    table = Table("add gob", "add goblin b", "add kob")
    assert list(table.last["state"]["creatures"]) == ["Goblin", "Goblin Boss", "kob"]
    assert "could be several monsters" in table.log
