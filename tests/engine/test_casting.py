"""SRD spells, cast through commands."""

import pytest

from bestiary import srd
from engine.play.machine import Done
from engine.text import quote
from tests.table import Table


def fight(*lines, **settings):
    return Table(
        "pc Ana hp=50 ac=15 level=5 wis=16 slots=4,3,2 init=20",
        "pc Bo hp=50 ac=12 spells=shield slots=1,1 init=15",
        "add 2 Brute hp=60 ac=12 init=10",
        "start",
        *lines,
        **settings,
    )


ROUND = ("next",) * 4


def slots(table, who="Ana"):
    return [left for name, left in table[who]["counters"].items() if name.startswith("slot-")]


def test_every_spell_can_be_cast_at_its_own_level_and_the_highest(sample):
    encounter = fight().encounter
    for name in sample(srd.spell_names(), 20):
        for level in ("", "level=9"):
            result = encounter.submit(f"cast {quote(name)} b1,Bo {level}")
            assert isinstance(result, Done), (name, result)
            assert result.events[0].text.startswith(f"Ana casts {name}")
            encounter.submit("undo")


def test_a_spell_spends_its_slot_and_upcasting_adds_dice():
    table = fight("Bo 20", 'cast "cure wounds" Bo level=3 / 1 2 3')
    assert (table["Bo"]["hp"], slots(table)) == (39, [4, 3, 1])


def test_a_caster_with_only_higher_slots_uses_those():
    table = fight("set Ana slots=0,0,2", "cast burning hands b1 / 1 1 1 1 1 / 1")
    assert (table["Brute 1"]["hp"], slots(table), table.warnings) == (55, [1], "")


@pytest.mark.parametrize(("level", "faces"), [(4, "1"), (5, "1 1"), (11, "1 1 1"), (17, "1 1 1 1")])
def test_a_cantrip_grows_with_its_caster(level, faces):
    table = fight(f"set Ana level={level}", f"cast fire bolt b1 / 15 / {faces}")
    assert (table["Brute 1"]["hp"], slots(table)) == (60 - faces.count("1"), [4, 3, 2])


def test_a_stat_block_casts_with_its_own_numbers_and_uses():
    table = fight("add mage init=1", "Mage: cast fireball Ana / =20 / 13")
    assert (table.roll["dc"], table["Ana"]["hp"], table["Mage"]["counters"]["slot-3"]) == (14, 30, 2)
    table("add drow init=1", "Drow: cast faerie fire Ana")
    assert table["Drow"]["counters"]["faerie-fire"] == 0


def test_bless_adds_a_die_after_the_d20_until_concentration_ends():
    table = fight("cast bless Ana,Bo", "save Bo wis 12 / 9 / 3")
    assert (table.roll["total"], table.roll["outcome"]) == (12, "success")
    table("Ana 4 / 1 / 1")
    assert (table["Ana"]["concentration"], table["Bo"]["conditions"]) == (None, {})


def test_bane_takes_a_die_from_those_who_fail():
    table = fight("cast bane b1,b2 / 1 / 20", "b1: attack Ana +5 1 / 12 / 3")
    assert (table.roll["total"], table["Brute 2"]["conditions"]) == (14, {})


def test_shield_is_offered_only_when_it_would_turn_the_hit():
    assert fight("b1: attack Bo +0 5 / 16").last["offers"] == [
        {"who": "Bo", "reaction": "shield", "taken": False}
    ]
    assert fight("b1: attack Bo +0 5 / 17").last["offers"] == []
    assert fight("b1: attack Bo +0 5 / 16", asking="none").prompt.kind == "offer"


@pytest.mark.parametrize(
    "lines", [["b1: attack Bo +0 5 shield / 16"], ["b1: attack Bo +0 5 / 16", "amend shield"]]
)
def test_shield_named_or_late_turns_the_hit_and_lasts_until_the_casters_turn(lines):
    table = fight(*lines)
    bo = table["Bo"]
    assert (bo["hp"], bo["ac"], bo["counters"]["reaction"], slots(table, "Bo")) == (50, 17, 0, [0, 1])
    assert table("next")["state"]["creatures"]["Bo"]["ac"] == 12


def test_shield_is_not_offered_without_a_slot():
    assert fight("spend Bo slot-1", "spend Bo slot-2", "b1: attack Bo +0 5 / 16").last["offers"] == []


def test_magic_missile_shares_its_darts_and_never_misses():
    table = fight("cast magic missile b1,b2,b1 / 1 2 / 4")
    assert (table["Brute 1"]["hp"], table["Brute 2"]["hp"], table.last["rolls"]) == (55, 55, [])
    assert fight("cast magic missile b1 level=3 / 1 1 1 1 1")["Brute 1"]["hp"] == 50


def test_shield_stops_magic_missile_for_the_one_who_has_it():
    table = fight("cast magic missile b1,Bo / 1 1 / 1")
    assert table.last["offers"] == [{"who": "Bo", "reaction": "shield", "taken": False}]
    table("amend shield")
    assert (table["Bo"]["hp"], table["Brute 1"]["hp"], slots(table, "Bo")) == (50, 56, [0, 1])


def test_hold_person_is_saved_against_again_as_each_turn_ends():
    table = fight("cast hold person b1 / 13", "next", "next", "next / 13")
    assert "paralyzed" in table["Brute 1"]["conditions"]
    table("next", "next", "next", "next / 14")
    assert table["Brute 1"]["conditions"] == {}


def test_hold_person_warns_of_a_target_too_many_or_of_the_wrong_kind():
    assert "takes 1 of those 2" in fight("cast hold person b1,b2").warnings
    assert fight("cast hold person b1,b2 level=3").warnings == ""
    assert "the other is not a humanoid" in fight("add wolf init=1", "cast hold person wolf").warnings


def test_haste_quickens_and_then_costs_a_turn():
    table = fight("cast haste Bo")
    assert (table["Bo"]["ac"], table["Bo"]["speed"], table["Bo"]["counters"]["action"]) == (14, 60, 2)
    table("unconc Ana", "next")
    assert (table["Bo"]["speed"], table["Bo"]["counters"]["action"]) == (0, 0)


def test_hunters_mark_adds_a_die_to_its_casters_weapon_hits_alone():
    table = fight("cast hunter b1", "attack b1 +5 1d8 piercing / 15 / 2 / 6", "Bo: attack b1 +5 1 / 15")
    assert table["Brute 1"]["hp"] == 51
    assert "Name a target" in table.refuses("cast hunter")


def test_hunters_mark_moves_for_nothing_once_its_bearer_drops():
    table = fight("cast hunter b1", *ROUND)
    assert "again" not in table.log
    table("b1 60", "cast hunter b2")
    assert (table["Brute 2"]["conditions"], slots(table)) == ({"hunters-mark": 1}, [3, 3, 2])
    assert table["Ana"]["counters"]["bonus-action"] == 0
    table("cast hunter Bo")
    assert (table["Brute 2"]["conditions"], slots(table)) == ({}, [2, 3, 2])


def test_a_zone_strikes_again_as_it_was_cast_for_nothing():
    table = fight("cast moonbeam level=3 dc=18", "next", "next")
    assert 'enter "Brute 1" Moonbeam' in table.log
    table("Ana: cast moonbeam b1 / 1 2 3 / 17")
    assert (table["Brute 1"]["hp"], slots(table), table.warnings) == (54, [4, 3, 1], "")
    assert table["Ana"]["concentration"] == "Moonbeam"


def test_a_zone_used_again_keeps_those_that_it_already_holds():
    table = fight("cast web b1 / 1", "cast web b2 / 1")
    assert [table[name]["conditions"] for name in ("Brute 1", "Brute 2")] == [
        {"in-web": 1, "restrained": 1}
    ] * 2


@pytest.mark.parametrize("between", [["cast moonbeam b1 anew"], ["unconc Ana", "cast moonbeam b1"]])
def test_a_spell_cast_afresh_costs_another_slot(between):
    assert slots(fight("cast moonbeam b1", *between)) == [4, 1, 2]


def test_spiritual_weapon_attacks_again_beside_a_spell_that_needs_concentration():
    table = fight("cast spiritual weapon b1 / 1", "cast spirit guardians", *ROUND)
    assert "Spiritual Weapon again" in table.log
    table("cast spiritual weapon b1 / 15 / 4")
    assert (table["Brute 1"]["hp"], slots(table), table.warnings) == (53, [4, 2, 1], "")
    assert (table["Ana"]["concentration"], table["Ana"]["counters"]["bonus-action"]) == (
        "Spirit Guardians",
        0,
    )


def test_guiding_bolt_gives_advantage_once_and_mockery_disadvantage():
    table = fight("cast guiding bolt b1 / 15", "cast vicious mockery b2 / 1 1 / 1")
    for attack in ("Bo: attack b1 +0 1", "b2: attack Ana +0 1"):
        assert [len(table(attack)["rolls"][0]["faces"]) for _ in range(2)] == [2, 1]


def test_spare_the_dying_stabilises():
    assert fight("Bo 50", "cast spare the dying Bo")["Bo"]["status"] == "stable"


def test_a_spell_that_stuns_its_own_caster_ends_on_its_later_targets_too():
    table = fight("cast hypnotic pattern b1,Ana,b2 / 1 / 1 / 1")
    assert [table[each]["conditions"] for each in ("Brute 1", "Ana", "Brute 2")] == [{}, {}, {}]
